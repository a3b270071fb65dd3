//! Puzzles that have changed since a commit. A change may let a wrong answer pass.

use std::collections::HashSet;

use anyhow::{Context, Result};
use golf_judge::check::{Plan, check_puzzle};
use golf_judge::report::{Report, SolutionReport};
use golf_judge::session::Session;
use golf_judge::workspace::{Puzzle, Selected, Selection, Source, StoredCase};
use serde::Serialize;

use super::history::OldPuzzles;

#[derive(Serialize)]
pub struct ChangedPuzzle {
    pub puzzle: String,
    /// Such as `cases` and `judge`. Added cases are no change.
    pub parts: Vec<&'static str>,
    /// The answers that pass today and fail the old puzzle. Only `--strict` looks for them.
    pub failures: Vec<SolutionReport>,
}

pub fn changed_puzzles(
    session: &Session,
    selection: &Selection,
    report: &mut Report,
    commit: &str,
    plan: Option<Plan>,
) -> Result<Vec<ChangedPuzzle>> {
    let old = OldPuzzles::read(&session.workspace, commit)?;
    let names = old.workspace.puzzle_names(&mut Default::default());
    let mut changed = Vec::new();
    for Selected { puzzle, solutions, .. } in selection.puzzles.iter().filter(|it| it.sound) {
        if !names.contains(&puzzle.name) {
            continue;
        }
        let at_commit = || format!("cases/{} as it was at {commit:.7}", puzzle.name);
        let mut before = match old.workspace.puzzle(&puzzle.name) {
            Ok(before) => before,
            Err(_) => {
                report.notes.push(format!("{} is broken, so it is not compared", at_commit()));
                continue;
            }
        };
        let parts = changed_parts(&before, puzzle);
        let mut failures = Vec::new();
        if let Some(plan) = plan.filter(|_| !parts.is_empty()) {
            let is_new = |name: &str| before.config.forms.iter().all(|form| form.name != name);
            let new_forms =
                Vec::from_iter(puzzle.config.forms.iter().filter(|it| is_new(&it.name)).cloned());
            before.config.forms.extend(new_forms);
            let checked = report.puzzles.iter().filter(|it| it.name == puzzle.name);
            let is_ranked = |name: &str| {
                checked.clone().any(|it| it.solution(name).is_some_and(|it| it.rank.is_some()))
            };
            let answers = solutions.iter().filter(|it| is_ranked(&it.name));
            let answers =
                answers.map(|it| before.solution(&it.name, Source::new(&it.source.saved())));
            let answers = answers.collect::<Result<Vec<_>>>()?;
            failures = check_puzzle(&session.tools, &before, &answers, plan)
                .with_context(at_commit)?
                .solutions;
            failures.retain(|answer| !answer.passed());
        }
        changed.extend((!parts.is_empty()).then(|| ChangedPuzzle {
            puzzle: puzzle.name.clone(),
            parts,
            failures,
        }));
    }
    Ok(changed)
}

fn changed_parts(old: &Puzzle, new: &Puzzle) -> Vec<&'static str> {
    fn content(case: &StoredCase) -> impl Eq + std::hash::Hash {
        (&case.input, &case.args, &case.output, case.spelling as u8)
    }
    let kept: HashSet<_> = new.cases.iter().map(content).collect();
    let [was, is] = [old, new]
        .map(|it| [&it.domain, &it.random, &it.judge].map(|code| code.as_ref().map(|it| &it.text)));
    let reference = |it: &Puzzle| it.reference().map(|it| it.source.saved());
    let parts = [
        ("cases", old.cases.iter().any(|case| !kept.contains(&content(case)))),
        ("generators", was[..2] != is[..2] || !new.config.has_inputs_of(&old.config)),
        ("reference", reference(old).is_some_and(|source| Some(source) != reference(new))),
        ("judge", was[2] != is[2]),
        ("way of comparing", !new.config.judges_as(&old.config)),
    ];
    parts.into_iter().filter(|(_, has_changed)| *has_changed).map(|(name, _)| name).collect()
}
