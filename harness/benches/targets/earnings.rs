//! What each rule of the shortener saved, over all the searches of a run.

use std::collections::{BTreeMap, BTreeSet};

use crate::table::Table;

#[derive(Default)]
pub struct Earnings(BTreeMap<String, Earned>);

#[derive(Default)]
struct Earned {
    /// Those on whose way to the result it lies.
    tasks: BTreeSet<String>,
    bytes: i64,
}

impl Earnings {
    /// Reads the steps that `golf shorten` listed.
    pub fn add(&mut self, task: &str, stderr: &str) {
        for step in stderr.lines().skip_while(|line| *line != "steps:") {
            if let [change, rule, ..] = step.split_whitespace().collect::<Vec<_>>()[..]
                && change.starts_with(['+', '-'])
            {
                let earned = self.0.entry(rule.into()).or_default();
                earned.tasks.insert(task.into());
                earned.bytes -= change.parse::<i64>().unwrap();
            }
        }
    }

    pub fn report(mut self, table: &mut Table) {
        if self.0.is_empty() {
            return;
        }
        let (rules, mut rare) = (golf_shorten::rule_names(), 0.0);
        for &rule in &rules {
            let Earned { tasks, bytes } = self.0.remove(rule).unwrap_or_default();
            rare += f64::from(tasks.len() < 2);
            table.figure(
                &format!("`{rule}`, in {} tasks, saved", tasks.len()),
                bytes as f64,
                "bytes",
            );
        }
        table.figure(
            &format!("of {} rules, those in fewer than two tasks of this run", rules.len()),
            rare,
            "",
        );
    }
}
