//! `golf check` and `make check` on this repository.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::lab::{Lab, make_in, measure, median, repository};
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

pub fn run(table: &mut Table) {
    let make = |target| measure(make_in(repository()).arg(target));
    make("judge");
    let _ = fs::remove_dir_all(repository().join("target/golf"));
    table.target("`make check`, empty cache", make("check").seconds, "s", AtMost(60.0));
    table.target(
        "`make check`, nothing changed",
        median(5, || make("check")).seconds,
        "s",
        AtMost(1.0),
    );

    let lab = Lab::shipped();
    let cold = lab.golf(&["check"]);
    table.figure("`golf check`, empty cache", cold.seconds, "s");
    table.target("… the harness's peak memory", cold.mebibytes, "MiB", AtMost(100.0));
    table.target(
        "`golf check`, nothing changed",
        median(9, || lab.golf(&["check"])).seconds,
        "s",
        AtMost(0.2),
    );

    one_edit(table, &lab);
    busy_machine(table, &lab);
    thousand_samples(table);
}

/// What a check costs before the puzzles ask for whole domains.
fn thousand_samples(table: &mut Table) {
    let lab = Lab::shipped();
    for puzzle in lab.names_in("cases") {
        let path = format!("cases/{puzzle}/puzzle.toml");
        let mut config: toml::Table = lab.read(&path).parse().unwrap();
        config.insert("samples".into(), 1000.into());
        lab.write(path, config.to_string());
    }
    let what = "`golf check` with `samples = 1000`, empty cache";
    table.target(what, lab.golf(&["check"]).seconds, "s", AtMost(30.0));
}

/// Every build and every result is written to the cache, so the writes show what was done again.
fn one_edit(table: &mut Table, lab: &Lab) {
    let answer = "solutions/bike-lock/modular.rs";
    lab.write(answer, format!(" {}", lab.read(answer)));
    let seconds = lab.golf(&["check"]).seconds;
    table.figure("`golf check` after editing one bike-lock answer", seconds, "s");
    let modified = |path: &Path| path.metadata().unwrap().modified().unwrap();
    let (edited, entries) = (modified(&lab.path(answer)), lab.path("target/golf/entries"));
    let is_new = |name: &&String| modified(&entries.join(name)) > edited;
    let written = lab.names_in(&entries).iter().filter(is_new).count();
    let what = "… cache entries written: its build, its stored cases and its proof";
    table.target(what, written as f64, "", AtMost(3.0));
}

fn busy_machine(table: &mut Table, lab: &Lab) {
    let check = || lab.golf(&["check", "--json", "--rerun", "--stored-only"]).stdout;
    let (quiet, is_over) = (check(), AtomicBool::new(false));
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let same = std::panic::catch_unwind(|| (0..20).filter(|_| check() == quiet).count());
        is_over.store(true, Ordering::Relaxed);
        let what = "checks of the stored cases, of 20 beside two spinners, with the usual verdicts";
        table.target(what, same.unwrap_or(0) as f64, "", AtLeast(20.0));
    });
}
