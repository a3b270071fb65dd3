//! The speed and memory targets, measured side by side in one run: `make bench`.
//! `docs/performance.md` holds the method and the current figures.

mod check;
mod earnings;
mod expr;
mod first_run;
mod growth;
mod headroom;
mod lab;
mod peers;
mod plain;
mod proof;
mod scale;
mod shorten;
mod table;
mod tasks;
mod watch;

use table::Table;

type Group = fn(&mut Table);

const GROUPS: &[(&str, Group)] = &[
    ("first-check", first_run::check),
    ("first-test", first_run::test),
    ("check", check::run),
    ("headroom", headroom::run),
    ("scale", scale::run),
    ("growth", growth::run),
    ("proof", proof::run),
    ("watch", watch::run),
    ("disputes-studied", |table| tasks::disputes(table, "studied")),
    ("disputes-held-out", |table| tasks::disputes(table, "held-out")),
    ("shorten-studied-tasks", |table| tasks::shorten(table, "studied")),
    ("shorten-held-out-tasks", |table| tasks::shorten(table, "held-out")),
    ("shorten-holes", shorten::holes),
    ("shorten-other-holes", shorten::other_holes),
    ("shorten-held-out-holes", shorten::held_out_holes),
    ("shorten-tuned", shorten::tuned),
    ("shorten-unseen", shorten::unseen),
    ("shorten-references", shorten::references),
    ("shorten-large", shorten::large),
    ("expr", expr::run),
];

/// `shorten` picks `shorten-holes` and the other parts of that group.
fn picks(wanted: &str, group: &str) -> bool {
    group.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

fn main() -> std::process::ExitCode {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let names: Vec<&str> = GROUPS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.iter().any(|group| picks(name, group)))
    {
        eprintln!("there is no group `{unknown}`; choose from {}", names.join(", "));
        return 2.into();
    }
    let mut table = Table::start();
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| picks(wanted, name)) {
            run(&mut table);
        }
    }
    std::mem::take(&mut table.earnings).report(&mut table);
    table.finish()
}
