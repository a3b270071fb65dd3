//! From a save to its verdict, against a bare build.

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Instant;

use crate::lab::{GOLF, Lab, measure, median, median_by};
use crate::table::Goal::AtMost;
use crate::table::Table;

const SAVES: usize = 9;

pub fn run(table: &mut Table) {
    let (lab, answer) = (Lab::shipped(), "solutions/bike-lock/modular.rs");
    lab.golf(&["check", "bike-lock"]);
    let build = ["--edition=2024", "-O", "-Awarnings", answer, "-o", "bare"];
    let bare = median(SAVES, || measure(&mut lab.command("rustc", &build))).seconds;

    let mut watch =
        lab.command(GOLF, &["watch", "bike-lock/modular"]).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut wait_for = |text: &str| assert!(lines.any(|line| line.contains(text)));
    let save = || {
        wait_for("all 999,000 inputs");
        let saved = Instant::now();
        lab.write(answer, format!(" {}", lab.read(answer)));
        wait_for("(+1)");
        saved.elapsed().as_secs_f64()
    };
    let delay = median_by(SAVES, save, |&seconds| seconds);
    watch.kill().and(watch.wait()).unwrap();
    table.figure("a bare `rustc -O`", bare, "s");
    table.target(
        "`golf watch`, from a save to the stored-case verdict, against that",
        delay / bare,
        "×",
        AtMost(1.5),
    );
}
