//! Many answers and many stored cases.

use crate::lab::{Lab, Measured, median};
use crate::peers;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

/// Ten times the work may cost this many times as much and still count as linear.
const LINEAR: f64 = 12.0;

pub fn run(table: &mut Table) {
    growth(table, "300 answers against 30, empty cache", [30, 300].map(many_answers));

    let labs = [200, 2000].map(Lab::stored_bike_lock);
    let runs = labs.each_ref().map(|lab| {
        lab.golf(&["check"]);
        median(9, || lab.golf(&["check", "--rerun"]))
    });
    let ours = runs[0].seconds;
    growth(table, "2,000 cases against 200", runs);
    table.figure("200 stored cases, contained", ours, "s");
    match peers::oj_test(&labs[0]) {
        Ok(oj) => table.target("… speed against `oj test`", oj.seconds / ours, "×", AtLeast(10.0)),
        Err(why) => table.unmeasured("… speed against `oj test`", why),
    }
}

fn many_answers(count: usize) -> Measured {
    let lab = Lab::stored_bike_lock(10);
    let source = lab.read("solutions/bike-lock/modular.rs");
    for copy in 1..count {
        lab.write(format!("solutions/bike-lock/{copy}.rs"), " ".repeat(copy) + &source);
    }
    lab.golf(&["check"])
}

fn growth(table: &mut Table, what: &str, [small, large]: [Measured; 2]) {
    table.target(&format!("{what}: time"), large.seconds / small.seconds, "×", AtMost(LINEAR));
    table.target(
        &format!("{what}: memory"),
        large.mebibytes / small.mebibytes,
        "×",
        AtMost(LINEAR),
    );
}
