//! How near the shipped answers come to their time limits, on their slowest stored cases.

use crate::lab::Lab;
use crate::table::Goal::AtLeast;
use crate::table::Table;

/// A case with fewer bytes than this has the puzzle's `small-timeout`, if there is one.
const SMALL: usize = 100;

struct Closest {
    headroom: f64,
    answer: String,
    case: String,
}

pub fn run(table: &mut Table) {
    let lab = Lab::shipped();
    for puzzle in lab.names_in("cases") {
        let Closest { headroom, answer, case } = closest(&lab, &puzzle);
        let what =
            format!("the least headroom in {puzzle}: `{answer}` on `{case}`, limit over time");
        table.target(&what, headroom, "×", AtLeast(6.0));
    }
}

fn closest(lab: &Lab, puzzle: &str) -> Closest {
    let stems = |top: &str, ending: &str| -> Vec<String> {
        let names = lab.names_in(format!("{top}/{puzzle}"));
        names.iter().filter_map(|name| Some(name.strip_suffix(ending)?.to_owned())).collect()
    };
    let mut runs = Vec::new();
    for case in stems("cases", ".in") {
        let limit = limit(lab, puzzle, &case);
        for answer in stems("solutions", ".rs") {
            let said = lab.golf(&["run", &format!("{puzzle}/{answer}"), "--case", &case]).stderr;
            let time = said.rsplit_once(" after ").and_then(|(_, time)| time.split_once(" ms"));
            let seconds = time.unwrap().0.parse::<f64>().unwrap() / 1e3;
            runs.push(Closest { headroom: limit / seconds, answer, case: case.clone() });
        }
    }
    runs.into_iter().min_by(|a, b| a.headroom.total_cmp(&b.headroom)).unwrap()
}

/// In seconds, for one call.
fn limit(lab: &Lab, puzzle: &str, case: &str) -> f64 {
    let read = |file: &str| lab.read(format!("cases/{puzzle}/{file}"));
    let config: toml::Table = read("puzzle.toml").parse().unwrap();
    let size = read(&format!("{case}.in")).len() + read(&format!("{case}.out")).len();
    let small = config.get("small-timeout").filter(|_| size < SMALL);
    let limit = small.or(config.get("timeout")).map_or("5s", |limit| limit.as_str().unwrap());
    humantime::parse_duration(limit).unwrap().as_secs_f64()
}
