//! The speed and memory targets, measured side by side in one run: `make bench`.
//! `docs/performance.md` holds the method and the current figures.

mod check;
mod expr;
mod first_run;
mod headroom;
mod lab;
mod peers;
mod proof;
mod scale;
mod shorten;
mod table;
mod ungolf;
mod watch;

use table::Table;

type Group = fn(&mut Table);

const GROUPS: &[(&str, Group)] = &[
    ("first-run", first_run::run),
    ("check", check::run),
    ("headroom", headroom::run),
    ("scale", scale::run),
    ("proof", proof::run),
    ("watch", watch::run),
    ("shorten", shorten::run),
    ("expr", expr::run),
];

fn main() -> std::process::ExitCode {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let names: Vec<&str> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no group `{unknown}`; choose from {}", names.join(", "));
        return 2.into();
    }
    let mut table = Table::start();
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            run(&mut table);
        }
    }
    table.finish()
}
