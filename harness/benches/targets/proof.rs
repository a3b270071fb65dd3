//! Whole bike-lock proofs against a shell loop and `oj test`.

use serde_json::Value;

use crate::lab::{GOLF, Lab, Measured, measure, measure_any, median, median_by};
use crate::peers;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

const DOMAIN: f64 = 999_000.0;
const PEER_CASES: usize = 200;
const PLAIN: &str = "bike-lock/modular";

pub fn run(table: &mut Table) {
    let stored = Lab::stored_bike_lock(PEER_CASES);
    let rate = |peer: Measured| PEER_CASES as f64 / peer.seconds;
    table.figure(
        "a shell loop with `cmp`",
        rate(median(5, || peers::shell_loop(&stored))),
        "inputs/s",
    );
    let oj = peers::oj_test(&stored).map(rate);
    oj.into_iter().for_each(|oj| table.figure("`oj test`", oj, "inputs/s"));

    let lab = Lab::shipped();
    // In alternating runs, so that a machine whose speed drifts slows both sides alike.
    let against_shell = |answer: &str| {
        let proof = || DOMAIN / prove(&lab, answer).seconds;
        median_by(11, || proof() / rate(peers::shell_loop(&stored)), |&ratio| ratio)
    };
    lab.golf(&["prove", PLAIN]);
    let proof = median(5, || prove(&lab, PLAIN));
    let ours = DOMAIN / proof.seconds;
    table.figure("`golf prove bike-lock/modular`", ours, "inputs/s");
    table.target("… against the shell loop", against_shell(PLAIN), "×", AtLeast(1000.0));
    match oj {
        Ok(oj) => table.target("… against `oj test`", ours / oj, "×", AtLeast(5000.0)),
        Err(why) => table.unmeasured("… against `oj test`", why),
    }
    table.target("… the harness's peak memory", proof.mebibytes, "MiB", AtMost(100.0));

    cores(table, &lab);

    let shortest = format!("bike-lock/{}", shortest(&lab));
    let what = format!("`golf prove {shortest}`, the shortest, against the shell loop");
    lab.golf(&["prove", &shortest]);
    table.target(&what, against_shell(&shortest), "×", AtLeast(700.0));

    let domain = "cases/bike-lock/domain.rs";
    let tenfold =
        "pub fn inputs() -> impl Iterator<Item = String> { (0..10).flat_map(|_| once::inputs()) }";
    lab.write(domain, format!("mod once {{\n{}}}\n{tenfold}", lab.read(domain)));
    let peak = lab.golf(&["prove", PLAIN]).mebibytes;
    table.target(
        "the harness's peak memory on a domain ten times larger",
        peak,
        "MiB",
        AtMost(100.0),
    );
}

/// In alternating runs too.
fn cores(table: &mut Table, lab: &Lab) {
    let what = "… all cores against one";
    let mut one_core = lab.command("taskset", &["-c", "0", GOLF, "prove", PLAIN, "--rerun"]);
    if measure_any(&mut one_core, |status| status == Some(0)).is_err() {
        return table.unmeasured(what, "it needs `taskset`");
    }
    let ratio = || measure(&mut one_core).seconds / lab.golf(&["prove", PLAIN, "--rerun"]).seconds;
    table.target(what, median_by(11, ratio, |&ratio| ratio), "×", AtLeast(1.7));
}

/// With the programs already built, and nothing else cached.
fn prove(lab: &Lab, selector: &str) -> Measured {
    let measured = lab.golf(&["prove", selector, "--rerun"]);
    assert!(
        measured.stdout.contains("all 999,000 inputs"),
        "{}{}",
        measured.stdout,
        measured.stderr
    );
    measured
}

fn shortest(lab: &Lab) -> String {
    let report: Value =
        serde_json::from_str(&lab.golf(&["check", "bike-lock", "--stored-only", "--json"]).stdout)
            .unwrap();
    report["puzzles"][0]["solutions"][0]["name"].as_str().unwrap().into()
}
