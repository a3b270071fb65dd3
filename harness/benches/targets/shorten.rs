//! `golf shorten`, for its default minute, on plain programs and on each reference.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use crate::lab::{Lab, measure_any};
use crate::plain;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

const RUSTMINIFY: &str = "rustminify-cli@0.1.0";

/// The targets are for a minute. `BUDGET=10s` gives a quicker look.
pub fn budget() -> Duration {
    humantime::parse_duration(&std::env::var("BUDGET").unwrap_or("60s".into())).expect("BUDGET")
}

pub fn holes(table: &mut Table) {
    with_records(table, "holes", 1.1);
}

pub fn other_holes(table: &mut Table) {
    with_records(table, "other-holes", 1.15);
}

pub fn held_out_holes(table: &mut Table) {
    with_records(table, "held-out-holes", 1.3);
}

/// A plain program's size, and that of its result. A wrong result saves nothing.
struct Sizes {
    task: String,
    plain: f64,
    shortened: f64,
}

fn sizes(table: &mut Table, folder: &str) -> Vec<Sizes> {
    let (lab, mut wrong) = (Lab::empty(), 0.0);
    let all = Vec::from_iter(plain::puzzles(&lab, folder).into_iter().map(|puzzle| {
        let (task, answer) = &puzzle;
        let (plain, result) = (lab.read(answer), shortened(table, &lab, task, answer, budget()));
        let is_right = plain::is_right(&lab, folder, &puzzle, &result);
        wrong += f64::from(!is_right);
        let counts_characters = lab.read(format!("cases/{task}/puzzle.toml")).contains("chars");
        let [plain, shortened] = [&plain, if is_right { &result } else { &plain }]
            .map(|it| it.trim_end())
            .map(|it| if counts_characters { it.chars().count() } else { it.len() } as f64);
        Sizes { task: puzzle.0, plain, shortened }
    }));
    table.target(&format!("`{folder}`: wrong results"), wrong, "", AtMost(0.0));
    all
}

fn with_records(table: &mut Table, folder: &str, goal: f64) {
    let mut ratios = Vec::new();
    for Sizes { task, shortened, .. } in sizes(table, folder) {
        let record = plain::record(&task);
        table.figure(&format!("{task}, whose record is {record}"), shortened, "bytes");
        ratios.push(shortened / record);
    }
    table.target("… geometric mean, times the record", geometric_mean(&ratios), "×", AtMost(goal));
}

pub fn tuned(table: &mut Table) {
    without_records(table, "tuned");
}

pub fn unseen(table: &mut Table) {
    without_records(table, "unseen");
}

fn without_records(table: &mut Table, folder: &str) {
    let mut shares = Vec::new();
    for Sizes { task, plain, shortened } in sizes(table, folder) {
        table.figure(&format!("{task}, from a score of {plain}"), shortened, "");
        shares.push(shortened / plain);
    }
    let what = format!("… geometric mean of the {folder} tasks, of their plain length");
    table.figure(&what, 100.0 * geometric_mean(&shares), "%");
}

pub fn geometric_mean(values: &[f64]) -> f64 {
    (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
}

pub fn references(table: &mut Table) {
    let (lab, rustminify) = (Lab::shipped(), install_rustminify());
    for puzzle in lab.names_in("cases") {
        from_reference(table, &lab, &puzzle, rustminify.as_deref());
    }
}

fn from_reference(table: &mut Table, lab: &Lab, puzzle: &str, rustminify: Option<&Path>) {
    let ours = shortened(table, lab, puzzle, &format!("{puzzle}/reference"), budget())
        .trim_end()
        .len() as f64;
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

/// A large source takes seconds to build, and the search must still end in time.
pub fn large(table: &mut Table) {
    const BYTES: usize = 64 << 10;
    let (lab, mut source, mut output) = (Lab::empty(), String::new(), String::new());
    for at in 0.. {
        if source.len() > BYTES {
            break;
        }
        source += &format!("    let value{at} = (0..{at}).filter(|n| n % 7 == 0).count();\n");
        source += &format!("    println!(\"line {at}: {{}}\", value{at});\n");
        output += &format!("line {at}: {}\n", usize::div_ceil(at, 7));
    }
    lab.write("solutions/large/plain.rs", format!("fn main() {{\n{source}}}"));
    lab.write("cases/large/all.in", "");
    lab.write("cases/large/all.out", output);
    // The second search finds the original's build in the cache.
    for seconds in [30, 45] {
        let run = lab.golf(&["shorten", "large/plain", &format!("--budget={seconds}s")]);
        let what = format!("a source of 64 KB with `--budget {seconds}s`, time over budget");
        table.target(&what, run.seconds / f64::from(seconds), "×", AtMost(1.05));
    }
}

/// `SHOW=1` also prints each search's steps and result.
pub fn shortened(
    table: &mut Table,
    lab: &Lab,
    task: &str,
    answer: &str,
    budget: Duration,
) -> String {
    let run = lab.golf(&["shorten", answer, &format!("--budget={}ms", budget.as_millis())]);
    table.earnings.add(task, &run.stderr);
    if std::env::var_os("SHOW").is_some() {
        eprintln!(
            "{answer}\n{}{}",
            &run.stderr[run.stderr.find("steps:").unwrap_or(0)..],
            run.stdout
        );
    }
    run.stdout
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
