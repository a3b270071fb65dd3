//! The tasks in `benches/tasks/`: what derived inputs catch, and whether shortened answers are right.
//! Each task's generator judges the results, in a workspace that the commands never see.

use std::fs;
use std::time::Duration;

use crate::lab::{Lab, repository};
use crate::shorten::{budget, geometric_mean, shortened};
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::Table;

struct Task {
    name: String,
    /// `.fn.rs` or `.rs`.
    ending: &'static str,
    /// The task as a golfer has it, and the same with its generator and reference.
    open: Lab,
    hidden: Lab,
}

impl Task {
    fn all(half: &str) -> impl Iterator<Item = Self> {
        let folder = repository().join("harness/benches/tasks").join(half);
        Lab::empty().names_in(&folder).into_iter().map(move |name| {
            let (open, hidden, folder) = (Lab::empty(), Lab::empty(), folder.join(&name));
            let ending = if folder.join("plain.rs").exists() { ".rs" } else { ".fn.rs" };
            for file in open.names_in(&folder) {
                let bytes = fs::read(folder.join(&file)).unwrap();
                let top = if file.ends_with(".rs") && file != "random.rs" {
                    "solutions"
                } else {
                    "cases"
                };
                hidden.write(
                    format!("{top}/{name}/{}", file.replace("plain.", "reference.")),
                    &bytes,
                );
                if file != "random.rs" {
                    open.write(format!("{top}/{name}/{file}"), &bytes);
                }
            }
            Self { name, ending, open, hidden }
        })
    }

    fn path(&self, answer: &str) -> String {
        format!("solutions/{}/{answer}{}", self.name, self.ending)
    }

    /// The size of the shortened answer, unless the generator shows it to be wrong.
    fn shortened(&self, table: &mut Table, answer: &str, budget: Duration) -> Option<f64> {
        let source = shortened(table, &self.open, &self.name, &self.path(answer), budget);
        self.hidden.write(self.path("result"), &source);
        let (result, _) = self.hidden.verdict(&["prove", &self.path("result"), "--budget=1s"]);
        (result["verdict"] == "pass").then(|| result["bytes"].as_f64().unwrap())
    }

    fn size(&self, answer: &str) -> f64 {
        let source = self.open.read(self.path(answer));
        let counted = source.strip_prefix("//:").and_then(|it| it.split_once('\n'));
        counted.map_or(&*source, |(_, text)| text).trim_end().len() as f64
    }
}

pub fn disputes(table: &mut Table, half: &str) {
    let (mut disputed, mut caught, mut added) = (0.0, 0.0, Vec::new());
    for task in Task::all(half) {
        fs::rename(task.open.path(task.path("plain")), task.open.path(task.path("reference")))
            .unwrap();
        let [golfed, rival] = ["golfed", "rival"].map(|answer| task.path(answer));
        task.open.verdict(&["check", &golfed, "--stored-only"]);
        let (right, seconds) = task.open.verdict(&["check", &golfed]);
        let (wrong, _) = task.open.verdict(&["check", &rival]);
        disputed += f64::from(right["verdict"] != "pass");
        caught += f64::from(wrong["verdict"] != "pass");
        added.push(seconds);
    }
    let (count, slowest) = (added.len() as f64, added.into_iter().fold(0.0, f64::max));
    table.target(
        &format!("{count} {half} tasks: right answers disputed"),
        100.0 * disputed / count,
        "%",
        AtMost(10.0),
    );
    table.target("… rivals caught", 100.0 * caught / count, "%", AtLeast(66.6));
    table.target("… the most that derived inputs add to a first check", slowest, "s", AtMost(1.2));
}

pub fn shorten(table: &mut Table, half: &str) {
    let (mut wrong, mut functions, mut programs) = (0, Vec::new(), Vec::new());
    for task in Task::all(half) {
        let from_plain = task.shortened(table, "plain", budget());
        // A golfed start is there to show wrong steps, which come early.
        let from_golfed = task.shortened(table, "golfed", budget() / 4);
        wrong += [from_plain, from_golfed].iter().filter(|size| size.is_none()).count();
        let ratios = if task.ending == ".rs" { &mut programs } else { &mut functions };
        ratios.push(from_plain.unwrap_or(task.size("plain")) / task.size("golfed"));
    }
    let results = 2 * (functions.len() + programs.len());
    table.target(
        &format!("{results} shortened {half} answers: wrong ones"),
        wrong as f64,
        "",
        AtMost(0.0),
    );
    let what =
        |count: usize, kind| format!("… {count} plain {kind}, times the model-golfed answer");
    table.target(
        &what(functions.len(), "functions"),
        geometric_mean(&functions),
        "×",
        AtMost(1.25),
    );
    if !programs.is_empty() {
        table.figure(&what(programs.len(), "programs"), geometric_mean(&programs), "×");
    }
}
