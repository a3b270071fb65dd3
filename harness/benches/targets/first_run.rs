//! `make check` in a fresh clone, against the same in the first release.

use crate::lab::{FIRST_RELEASE, Lab, make_in, measure_any};
use crate::table::Goal::AtMost;
use crate::table::Table;

pub fn run(table: &mut Table) {
    let what = format!("… against {FIRST_RELEASE}");
    // That release's time limits are too short for a slow machine, and its work counts all the same.
    let Ok(before) = first_check(FIRST_RELEASE, |status| status.is_some()) else {
        return table.unmeasured(&what, "it needs git, and this repository's whole history");
    };
    let now = first_check("HEAD", |status| status == Some(0)).unwrap();
    table.figure(&format!("the first `make check` at {FIRST_RELEASE}"), before, "processor s");
    table.figure("the first `make check` at the last commit", now, "processor s");
    table.target(&what, now / before, "×", AtMost(0.5));
}

/// The processor seconds of building and checking, without those of downloading.
fn first_check(commit: &str, is_fine: fn(Option<i32>) -> bool) -> Result<f64, String> {
    let lab = Lab::checkout(commit)?;
    measure_any(&mut lab.command("cargo", &["fetch", "--locked"]), |status| status == Some(0))?;

    let mut make = make_in(&lab.path(""));
    make.arg("check").env_remove("CARGO_TARGET_DIR").env("RUSTC_WRAPPER", "");
    let start = seconds_of_children();
    measure_any(&mut make, is_fine)?;
    Ok(seconds_of_children() - start)
}

/// The processor time of every descendant that has been waited for.
fn seconds_of_children() -> f64 {
    // SAFETY: all zeroes is a valid `rusage`, which the call fills in.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime].iter().map(|t| t.tv_sec as f64 + t.tv_usec as f64 / 1e6).sum()
}
