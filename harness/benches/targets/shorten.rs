//! `golf shorten`, for its default minute, on plain programs and on each reference; and how fast
//! it screens.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::lab::{FIRST_RELEASE, GOLF, Lab, measure, measure_any};
use crate::plain;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

const RUSTMINIFY: &str = "rustminify-cli@0.1.0";

pub fn holes(table: &mut Table) {
    with_records(table, "holes", 1.15);
}

pub fn other_holes(table: &mut Table) {
    with_records(table, "other-holes", 1.3);
}

pub fn held_out_holes(table: &mut Table) {
    with_records(table, "held-out-holes", 1.3);
}

fn with_records(table: &mut Table, folder: &str, goal: f64) {
    let lab = Lab::empty();
    let ratio = |(hole, answer): &(String, String)| {
        let (ours, record) = (shortened(&lab, answer), plain::record(hole));
        table.figure(&format!("{hole}, whose record is {record}"), ours, "bytes");
        ours / record
    };
    let ratios: Vec<_> = plain::puzzles(&lab, folder).iter().map(ratio).collect();
    table.target("… geometric mean, times the record", geometric_mean(&ratios), "×", AtMost(goal));
}

pub fn tuned(table: &mut Table) {
    without_records(table, "tuned");
}

pub fn unseen(table: &mut Table) {
    without_records(table, "unseen");
}

fn without_records(table: &mut Table, folder: &str) {
    let lab = Lab::empty();
    let share = |(task, answer): &(String, String)| {
        let (ours, before) = (shortened(&lab, answer), lab.read(answer).trim_end().len());
        table.figure(&format!("{task}, from {before} bytes"), ours, "bytes");
        ours / before as f64
    };
    let shares: Vec<_> = plain::puzzles(&lab, folder).iter().map(share).collect();
    let what = format!("… geometric mean of the {folder} tasks, of their plain length");
    table.figure(&what, 100.0 * geometric_mean(&shares), "%");
}

fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

/// Candidates a second over whole runs, beside the baseline's and beside rustc's alone.
pub fn rate(table: &mut Table) {
    let lab = Lab::empty();
    let holes = plain::puzzles(&lab, "holes");
    let rate = |golf: &Path| {
        let (mut candidates, mut seconds) = (0.0, 0.0);
        for (_, answer) in holes.iter().skip(1).step_by(4) {
            let run = measure(&mut lab.command(golf, &["shorten", answer, "--budget=20s"]));
            let (before, _) = run.stderr.rsplit_once(" candidate").unwrap();
            candidates +=
                before.rsplit(' ').next().unwrap().replace(',', "").parse::<f64>().unwrap();
            seconds += run.seconds;
        }
        candidates / seconds
    };
    let ours = rate(GOLF.as_ref());
    table.figure("`golf shorten` screens", ours, "candidates a second");
    let what = format!("… times the rate of {FIRST_RELEASE}");
    match build_baseline() {
        Some(baseline) => table.target(&what, ours / rate(&baseline), "×", AtLeast(5.0)),
        None => table.unmeasured(&what, "that commit could not be built"),
    }
    let floor = compiler_rate(&lab, &lab.read(&holes[1].1));
    table.figure("… rustc alone, checking and then building crates of 96", floor, "a second");
}

/// A round costs a check, which finds the candidates that do not compile, and a build.
fn compiler_rate(lab: &Lab, source: &str) -> f64 {
    const COUNT: usize = 96;
    let modules = (0..COUNT).map(|n| format!("mod m{n} {{ {source} pub fn run() {{ main() }} }}"));
    let calls: String = (0..COUNT).map(|n| format!("m{n}::run();")).collect();
    lab.write("many.rs", format!("{} fn main() {{ {calls} }}", modules.collect::<String>()));
    let rustc = |emit| {
        let flags = ["--edition=2024", "-Awarnings", "-Cdebug-assertions=off", "-Ccodegen-units=1"];
        measure(lab.command("rustc", &flags).args([emit, "many.rs"])).seconds
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    (cores * COUNT) as f64 / (rustc("--emit=metadata") + rustc("--emit=link"))
}

/// Built under `target/` on first use.
fn build_baseline() -> Option<PathBuf> {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(FIRST_RELEASE);
    let golf = root.join("release/golf");
    if !golf.exists() {
        let checkout = Lab::checkout(FIRST_RELEASE).ok()?;
        let mut build = checkout.command(env!("CARGO"), &["build", "--release", "--locked"]);
        measure_any(build.arg("--target-dir").arg(root), |status| status == Some(0)).ok()?;
    }
    Some(golf)
}

pub fn references(table: &mut Table) {
    let (lab, rustminify) = (Lab::shipped(), install_rustminify());
    for puzzle in lab.names_in("cases") {
        from_reference(table, &lab, &puzzle, rustminify.as_deref());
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
