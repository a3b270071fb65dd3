//! `golf prove`: a check of the whole domain, and its counterexamples as stored cases.

use anyhow::Result;
use golf_compare::Compare;

use super::Session;
use crate::cache::Key;
use crate::case::Input;
use crate::check::{Oracle, Plan};
use crate::inputs::Shard;
use crate::report::Report;
use crate::visible::{thousands, visible};
use crate::workspace::{
    Existing, MAX_CASE, MAX_DOMAIN, Puzzle, Selection, VERBATIM, Workspace, survives_saving,
};

impl Session {
    pub fn prove(&self, selection: &Selection, plan: Plan, pins: bool) -> Result<Report> {
        let mut report = self.check(selection, plan)?;
        for puzzle in selection.puzzles.iter().map(|selected| &selected.puzzle) {
            report.notes.extend(why_unproved(puzzle).map(visible));
        }
        if let Shard { index, count: count @ 2.. } = plan.shard() {
            report
                .notes
                .push(format!("this was shard {}/{count}; a proof needs all of them", index + 1));
        }
        if pins {
            // A counterexample that cannot be saved is still to be shown.
            let pinned = pin(self, selection, plan, &mut report);
            self.tools.cancel.check()?;
            report.problems.keep(pinned);
        }
        Ok(report)
    }
}

fn why_unproved(puzzle: &Puzzle) -> Option<String> {
    let name = &puzzle.name;
    if puzzle.is_endless() {
        return Some(format!("the output of {name} is endless, so only its start is compared"));
    }
    let instead = match puzzle.reference() {
        _ if puzzle.has_domain() || puzzle.has_no_input() => return None,
        _ if puzzle.random.is_some() => "it was fuzzed",
        Some(_) if puzzle.derives_inputs() => "inputs were derived from its cases",
        _ => "only its stored cases ran",
    };
    let lack = match (&puzzle.config.inputs, puzzle.reference()) {
        (Some(_), None) => "no reference".into(),
        (Some(_), _) => format!("more than {} `inputs`", thousands(MAX_DOMAIN)),
        (None, _) => "no domain.rs or `inputs`".into(),
    };
    Some(format!("{name} has {lack}, so nothing is proved: {instead}"))
}

fn pin(session: &Session, selection: &Selection, plan: Plan, report: &mut Report) -> Result<()> {
    for puzzle in selection.puzzles.iter().map(|selected| &selected.puzzle) {
        let solutions =
            report.puzzles.iter().filter(|p| p.name == puzzle.name).flat_map(|p| &p.solutions);
        let failures = solutions.filter_map(|solution| solution.failure.as_ref());
        for failure in failures.filter(|failure| failure.has_input() && failure.case.is_none()) {
            let (packed, oracle) =
                (failure.packed_input(), Oracle::new(&session.tools, puzzle, plan)?);
            let input = Input::unpack(&packed);
            let expected = oracle.expected_in_a_case(&session.tools, input)?;
            report.notes.extend(save_case(&session.workspace, puzzle, input, &expected)?);
        }
    }
    Ok(())
}

/// Saves a case that reads back as these bytes, unless it is there. The result is a note.
fn save_case(
    workspace: &Workspace,
    puzzle: &Puzzle,
    input: Input,
    expected: &[u8],
) -> Result<Option<String>> {
    let Puzzle { name, config, .. } = puzzle;
    let listed = input.list().map(|list| serde_json::to_string(&list)).transpose()?;
    let (listed, ending) =
        (listed.map(|list| list + "\n"), if input.args.is_some() { "args" } else { "in" });
    let input = listed.as_ref().map_or(input.text, String::as_bytes);
    if input.len().max(expected.len()) as u64 > MAX_CASE.0 {
        return Ok(Some(visible(format!(
            "a counterexample of {name} is not pinned: a case holds {MAX_CASE} at most"
        ))));
    }
    let ignores_last_newline = config.compare != Compare::Exact;
    let is_text = survives_saving(input)
        && (survives_saving(expected)
            || ignores_last_newline && survives_saving(&[expected, b"\n"].concat()));
    let mut stem = format!("cases/{name}/pinned-{:.8}", Key::of(input).to_string());
    if !is_text && !config.verbatim {
        stem = format!("{stem}.{VERBATIM}");
    }
    if workspace.root().join(format!("{stem}.{ending}")).exists() {
        return Ok(None);
    }
    let [input_file, output_file] = [ending, "out"].map(|ending| format!("{stem}.{ending}"));
    workspace.save(&output_file, expected, Existing::Replace)?;
    workspace.save(input_file, input, Existing::Keep).inspect_err(|_| {
        // Half a case would break the puzzle.
        let _ = std::fs::remove_file(workspace.root().join(output_file));
    })?;
    Ok(Some(visible(format!("pinned {stem}.{ending}"))))
}
