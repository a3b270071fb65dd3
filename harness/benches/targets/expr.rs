//! `golf expr` on a question that has no answer within reach.

use crate::lab::{GOLF, Lab, Measured, measure, measure_any};
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

const QUESTION: [&str; 5] = [
    "expr",
    "--type=i32",
    "--var=n=48,50,54,56",
    "--goal=20011,17,160637,9035",
    "--max-literal=99",
];

pub fn run(table: &mut Table) {
    let lab = Lab::empty();
    let search = |limit| {
        measure_any(lab.command(GOLF, &QUESTION).arg(limit), |status| status == Some(1)).unwrap()
    };
    let short = search("--max-length=9");
    assert_eq!(number_after(&short, "up to "), 9.0);
    table.target("`golf expr`, everything up to 9 bytes", short.seconds, "s", AtMost(5.0));
    let long = search("--budget=60s");
    table.figure("… fully searched in a minute", number_after(&long, "up to "), "bytes");
    let rate = number_after(&long, "tried ") / long.seconds / 1e6;
    table.figure("… expressions covered in that minute", rate, "million/s");

    let what = "… up to 13 bytes, speed beside lynn/pysearch";
    let Some(pysearch) = std::env::var_os("PYSEARCH") else {
        return table.skipped(what, "set PYSEARCH as docs/expr.md says");
    };
    let theirs = measure(&mut lab.command(pysearch, &[]));
    let mut lengths = theirs.stdout.lines().filter(|line| line.starts_with("Finding length"));
    assert_eq!(
        lengths.next_back(),
        Some("Finding length 13..."),
        "PYSEARCH is set to another search"
    );
    let mut command = lab.command(GOLF, &QUESTION);
    let ours =
        measure_any(command.args(["--max-length=13", "--budget=1h"]), |status| status == Some(1))
            .unwrap();
    assert_eq!(number_after(&ours, "up to "), 13.0);
    table.target(what, theirs.seconds / ours.seconds, "times", AtLeast(8.0));
}

fn number_after(search: &Measured, label: &str) -> f64 {
    let rest = search.stderr.split_once(label).unwrap().1;
    rest.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}
