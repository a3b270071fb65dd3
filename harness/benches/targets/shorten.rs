//! `golf shorten`, for its default minute, on each reference and on un-golfed answers.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::lab::{Lab, measure_any};
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;
use crate::ungolf::ungolf;

const RUSTMINIFY: &str = "rustminify-cli@0.1.0";

pub fn run(table: &mut Table) {
    let (lab, rustminify) = (Lab::shipped(), install_rustminify());
    for puzzle in lab.names_in("cases") {
        from_reference(table, &lab, &puzzle, rustminify.as_deref());
        from_ungolfed(table, &lab, &puzzle, None);
        from_ungolfed(table, &lab, &puzzle, Some("fn"));
    }
}

fn from_reference(table: &mut Table, lab: &Lab, puzzle: &str, rustminify: Option<&Path>) {
    let ours = shortened(lab, &format!("{puzzle}/reference"));
    table.figure(&format!("`golf shorten {puzzle}/reference`"), ours, "bytes");
    let what = "… shorter than `rustminify --remove-docs`, given no tests";
    let Some(rustminify) = rustminify else {
        return table.unmeasured(what, "`cargo install` could not install rustminify");
    };
    // It would keep the tests, and dropping those is no achievement.
    let reference = lab.read(format!("solutions/{puzzle}/reference.rs"));
    lab.write("untested.rs", reference.split("#[cfg(test)]").next().unwrap());
    let mut command = lab.command(rustminify, &["--remove-docs"]);
    let minified = command.stdin(File::open(lab.path("untested.rs")).unwrap()).output().unwrap();
    assert!(minified.status.success(), "rustminify failed on the reference of {puzzle}");
    let theirs = minified.stdout.trim_ascii_end().len() as f64;
    table.target(what, 100.0 * (1.0 - ours / theirs), "%", AtLeast(35.0));
}

/// The shortest answer in a form, or the shortest program.
fn from_ungolfed(table: &mut Table, lab: &Lab, puzzle: &str, form: Option<&str>) {
    let read = |file: &str| lab.read(format!("solutions/{puzzle}/{file}"));
    let is_in_form = |file: &String| {
        file.strip_suffix(".rs").is_some_and(|name| name.split_once('.').map(|(_, f)| f) == form)
    };
    let files = lab.names_in(format!("solutions/{puzzle}")).into_iter().filter(is_in_form);
    let Some(file) = files.min_by_key(|file| read(file).len()) else { return };
    let config: toml::Table = lab.read(format!("cases/{puzzle}/puzzle.toml")).parse().unwrap();
    let compiles = |source: &str| {
        lab.write(
            "typed.rs",
            match form.and_then(|form| config["forms"][form]["type"].as_str()) {
                Some(signature) => format!("fn main(){{let _:{signature}={{{source}}};}}"),
                None => source.to_owned(),
            },
        );
        let mut rustc = lab.command("rustc", &["--edition=2024", "--emit=metadata", "typed.rs"]);
        rustc.output().unwrap().status.success()
    };
    let (golfed, name) = (read(&file), file.trim_end_matches(".rs"));
    let ungolfed = ungolf(&golfed, &compiles);
    lab.write(format!("solutions/{puzzle}/ungolfed-{file}"), &ungolfed);
    let ours = shortened(lab, &format!("{puzzle}/ungolfed-{name}"));
    let original = golfed.trim_end().len();
    let what = format!(
        "{puzzle}/{name}, un-golfed from {original} to {} bytes and shortened",
        ungolfed.len()
    );
    table.figure(&what, ours, "bytes");
    table.target("… of the original", 100.0 * ours / original as f64, "%", AtMost(105.0));
}

fn shortened(lab: &Lab, solution: &str) -> f64 {
    lab.golf(&["shorten", solution, "--budget=60s"]).stdout.trim_end().len() as f64
}

/// Installed under `target/` on first use.
fn install_rustminify() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rustminify");
    if !root.join("bin/rustminify").exists() {
        let mut install = Command::new(env!("CARGO"));
        install.args(["install", "--debug", RUSTMINIFY, "--root"]).arg(&root);
        measure_any(&mut install, |status| status == Some(0)).ok()?;
    }
    Some(root.join("bin/rustminify"))
}
