//! `make check` and `make test` in a fresh clone, against the same in the last release.

use crate::lab::{Lab, make_in, measure_any, processor_seconds};
use crate::table::Goal::AtMost;
use crate::table::Table;

const RELEASE: &str = "bbc8943";

pub fn check(table: &mut Table) {
    compare(table, "check", 3, 0.8);
}

pub fn test(table: &mut Table) {
    compare(table, "test", 1, 0.5);
}

/// In alternating runs, so that a machine whose speed drifts slows both sides alike.
fn compare(table: &mut Table, target: &str, pairs: u8, goal: f64) {
    let what = format!("… times that of {RELEASE}");
    let (mut before, mut now) = (0.0, 0.0);
    for _ in 0..pairs {
        match first_run(RELEASE, target) {
            Ok(seconds) => before += seconds,
            Err(why) => return table.unmeasured(&what, why.lines().last().unwrap_or_default()),
        }
        now += first_run("HEAD", target).unwrap();
    }
    table.figure(
        &format!("a fresh clone's `make {target}`"),
        now / f64::from(pairs),
        "processor s",
    );
    table.figure(&format!("… at {RELEASE}"), before / f64::from(pairs), "processor s");
    table.target(&what, now / before, "×", AtMost(goal));
}

/// The processor seconds of building and running, without those of downloading.
fn first_run(commit: &str, target: &str) -> Result<f64, String> {
    let (lab, succeeds) = (Lab::checkout(commit)?, |status| status == Some(0));
    measure_any(&mut lab.command("cargo", &["fetch", "--locked"]), succeeds)?;
    let mut make = make_in(&lab.path(""));
    make.arg(target).env_remove("CARGO_TARGET_DIR").env("RUSTC_WRAPPER", "");
    let (seconds, made) = processor_seconds(|| measure_any(&mut make, succeeds));
    made.map(|_| seconds)
}
