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
    let (shell, oj) = (rate(peers::shell_loop(&stored)), peers::oj_test(&stored).map(rate));
    table.figure("a shell loop with `cmp`", shell, "inputs/s");
    oj.into_iter().for_each(|oj| table.figure("`oj test`", oj, "inputs/s"));

    let lab = Lab::shipped();
    let proof = prove(&lab, PLAIN);
    let ours = DOMAIN / proof.seconds;
    table.figure("`golf prove bike-lock/modular`", ours, "inputs/s");
    table.target("… against the shell loop", ours / shell, "×", AtLeast(1000.0));
    match oj {
        Ok(oj) => table.target("… against `oj test`", ours / oj, "×", AtLeast(5000.0)),
        Err(why) => table.unmeasured("… against `oj test`", why),
    }
    table.target("… the harness's peak memory", proof.mebibytes, "MiB", AtMost(100.0));

    cores(table, &lab);

    let shortest = format!("bike-lock/{}", shortest(&lab));
    let what = format!("`golf prove {shortest}`, the shortest, against the shell loop");
    table.target(&what, DOMAIN / prove(&lab, &shortest).seconds / shell, "×", AtLeast(700.0));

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

/// In alternating runs, so that a machine whose speed drifts slows both sides alike.
fn cores(table: &mut Table, lab: &Lab) {
    let what = "… all cores against one";
    let mut one_core = lab.command("taskset", &["-c", "0", GOLF, "prove", PLAIN, "--rerun"]);
    if measure_any(&mut one_core, |status| status == Some(0)).is_err() {
        return table.unmeasured(what, "it needs `taskset`");
    }
    let ratio = || measure(&mut one_core).seconds / lab.golf(&["prove", PLAIN, "--rerun"]).seconds;
    table.target(what, median_by(11, ratio, |&ratio| ratio), "×", AtLeast(1.7));
}

/// With the programs built and nothing else cached.
fn prove(lab: &Lab, selector: &str) -> Measured {
    lab.golf(&["prove", selector]);
    let measured = median(5, || lab.golf(&["prove", selector, "--rerun"]));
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
