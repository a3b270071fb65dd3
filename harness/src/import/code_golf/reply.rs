//! The site's reply to a submitted program. It holds the tests that were made for that run.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use golf_compare::agree;
use golf_judge::case::Input;
use golf_judge::workspace::{Puzzle, check_arguments};
use serde::Deserialize;

use super::catalog::ListedHole;
use super::saved;
use crate::import::cases::{ForeignCase, Given};

const ADVICE: &str = "give the reply of https://code.golf/solution, whole";

#[derive(Deserialize)]
pub struct Reply {
    runs: Vec<Run>,
    #[serde(skip)]
    shown: String,
}

#[derive(Deserialize)]
struct Run {
    /// One right output. The site fills it in whatever the program did, even if it did not build.
    answer: String,
    args: Option<Vec<String>>,
    multiset_item_delimiter: Option<String>,
}

impl Reply {
    pub fn read(file: &Path) -> Result<Self> {
        let reply = Self { shown: saved::shown(file), ..saved::read(file, ADVICE)? };
        ensure!(!reply.runs.is_empty(), "{}: it has no runs; {ADVICE}", reply.shown);
        for (number, Run { answer, args, .. }) in (1..).zip(&reply.runs) {
            let (args, run) =
                (args.as_deref().unwrap_or_default(), format!("{}: run {number}", reply.shown));
            check_arguments(args).context(run.clone())?;
            let is_text = |text: &String| !text.contains(['\0', char::REPLACEMENT_CHARACTER]);
            ensure!(
                args.iter().chain([answer]).all(is_text),
                "{run}: its test is not UTF-8 text; fetch another reply"
            );
            ensure!(
                !answer.trim().is_empty(),
                "{run}: its answer is blank, which never passes; {ADVICE}"
            );
        }
        Ok(reply)
    }

    /// Its runs as cases, but for those that the `present` puzzle has.
    pub fn new_cases(
        &self,
        hole: &ListedHole,
        present: Option<&Puzzle>,
    ) -> Result<Vec<ForeignCase>> {
        let mut cases: Vec<ForeignCase> = Vec::new();
        let is_free = |name: &String| {
            present.is_none_or(|puzzle| puzzle.cases.iter().all(|case| case.name != *name))
        };
        let mut names = (1..).map(|number| format!("run-{number}")).filter(is_free);
        let mut seen = std::collections::HashSet::new();
        for Run { answer, args, multiset_item_delimiter } in &self.runs {
            let another = || {
                format!(
                    "{}: it seems to be the reply for another hole than `{}`",
                    self.shown,
                    hole.id()
                )
            };
            let stated = multiset_item_delimiter.as_deref().unwrap_or_default();
            ensure!(
                stated == hole.multiset_item_delimiter.as_deref().unwrap_or_default(),
                "{}, as it is compared otherwise",
                another()
            );
            let (args, output) =
                (args.clone().unwrap_or_default(), format!("{}\n", answer.trim_end_matches('\n')));
            let joined = Input::joined(&args);
            let mut stored = present
                .into_iter()
                .flat_map(|puzzle| puzzle.cases.iter().map(move |case| (puzzle, case)));
            if let Some((puzzle, case)) =
                stored.find(|(_, case)| case.args.as_deref().unwrap_or_default() == joined)
            {
                let is_same = agree(puzzle.config.comparison(), &case.output, output.as_bytes());
                ensure!(is_same, "{}, as it disagrees with {}", another(), case.path);
            } else if seen.insert(joined) {
                cases.push(ForeignCase::new(
                    names.next().unwrap_or_default(),
                    Given::Arguments(args),
                    output,
                ));
            }
        }
        Ok(cases)
    }
}
