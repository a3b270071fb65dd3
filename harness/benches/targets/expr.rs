//! `golf expr` on a question that has no answer within reach.

use crate::lab::{GOLF, Lab, Measured, measure_any};
use crate::table::Goal::AtMost;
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
}

fn number_after(search: &Measured, label: &str) -> f64 {
    let rest = search.stderr.split_once(label).unwrap().1;
    rest.split(' ').next().unwrap().replace(',', "").parse().unwrap()
}
