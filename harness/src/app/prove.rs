//! `golf prove`: a check of the whole domain, and its counterexamples as stored cases.

use anyhow::Result;

use super::session::Session;
use crate::cache::Key;
use crate::check::{Oracle, Plan};
use crate::inputs::Shard;
use crate::report::Report;
use crate::visible::visible;
use crate::workspace::{Existing, Puzzle, Selection};

pub fn prove(session: &Session, selection: &Selection, plan: Plan, pins: bool) -> Result<Report> {
    let mut report = session.check(selection, plan)?;
    for Puzzle { name, domain, random, .. } in
        selection.puzzles.iter().map(|selected| &selected.puzzle)
    {
        if domain.is_none() {
            let instead =
                if random.is_some() { "it was fuzzed" } else { "only its stored cases ran" };
            report
                .notes
                .push(visible(format!("{name} has no domain.rs, so nothing is proved: {instead}")));
        }
    }
    if let Shard { index, count: count @ 2.. } = plan.shard() {
        report
            .notes
            .push(format!("this was shard {}/{count}; a proof needs all of them", index + 1));
    }
    if pins {
        pin(session, selection, plan, &mut report)?;
    }
    Ok(report)
}

fn pin(session: &Session, selection: &Selection, plan: Plan, report: &mut Report) -> Result<()> {
    for puzzle in selection.puzzles.iter().map(|selected| &selected.puzzle) {
        let oracle = Oracle::new(&session.tools, puzzle, plan);
        let solutions =
            report.puzzles.iter().filter(|p| p.name == puzzle.name).flat_map(|p| &p.solutions);
        let failures = solutions.filter_map(|solution| solution.failure.as_ref());
        for failure in failures.filter(|failure| failure.has_input() && failure.case.is_none()) {
            let input = failure.input.as_bytes();
            let stem = format!("cases/{}/pinned-{:.8}", puzzle.name, Key::of(input).to_string());
            if session.workspace.root().join(format!("{stem}.in")).exists() {
                continue;
            }
            // The input comes last, so that a pin that was cut short is made again.
            let expected = oracle.expected(input.into())?;
            session.workspace.save(format!("{stem}.out"), &expected, Existing::Replace)?;
            session.workspace.save(format!("{stem}.in"), input, Existing::Keep)?;
            report.notes.push(visible(format!("pinned {stem}.in")));
        }
    }
    Ok(())
}
