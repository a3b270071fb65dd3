//! `golf post`: what goes into a post about one answer.

use std::cmp::Reverse;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use golf_judge::check::Plan;
use golf_judge::report::Report;
use golf_judge::session::{KeptVersions, Session, Trust};
use golf_judge::workspace::{
    CompilerFlags, Function, Measure, Puzzle, Selected, Selection, Solution, StoredCase, Workspace,
};

use super::footer::footer;
use super::history::{AnswerId, History, Score, record_history};

/// A post has room for 65,536 characters, and a link is better far below that.
const LONGEST_INPUT: usize = 8 * 1024;

pub struct Post<'a> {
    pub solution: Solution,
    pub measure: Measure,
    pub flags: CompilerFlags,
    pub has_input: bool,
    /// The scores to strike out, longest first.
    pub earlier: Vec<usize>,
    /// What the link runs.
    pub case: Option<&'a StoredCase>,
    /// For a function, the statements that run it on the stored cases in place of that.
    pub calls: Option<String>,
    /// What the author should know.
    pub notes: Vec<String>,
}

/// The check of the one selected answer, and its post if it passed.
pub fn post<'a>(
    session: &Session,
    selection: &'a Selection,
    case: Option<&str>,
) -> Result<(Report, Option<Post<'a>>)> {
    let Selected { puzzle, solutions, .. } = &selection.puzzles[0];
    let named = case.map(|name| named_case(puzzle, name)).transpose()?;
    let case = named.or_else(|| short_case(puzzle));
    let report = session.check(selection, Plan::default())?;
    if !report.solutions().any(|solution| solution.passed()) {
        return Ok((report, None));
    }
    let form = report.puzzles[0].solutions[0].settled.clone();
    let (solution, mut notes) = (Solution { form, ..solutions[0].clone() }, Vec::new());
    // A declared form's driver reads a named case from the link's input.
    let function = solution
        .form
        .function
        .as_ref()
        .filter(|it| matches!(it, Function::Own(_)) || named.is_none());
    let cases = named.map_or(&puzzle.cases[..], std::slice::from_ref);
    let calls = function
        .map(|it| footer(&solution.form, it, &puzzle.config.shape, cases, &mut notes))
        .transpose()?;
    if case.is_none() && calls.is_none() {
        notes
            .push("the link has no input, as no stored case is short text; add one that is".into());
    }
    let earlier = earlier_scores(&session.workspace, puzzle, &solution, &mut notes);
    Ok((
        report,
        Some(Post {
            solution,
            measure: puzzle.config.score,
            has_input: !puzzle.has_no_input(),
            flags: puzzle.config.flags(None),
            earlier,
            case,
            calls,
            notes,
        }),
    ))
}

fn fits_a_link(case: &StoredCase) -> bool {
    case.as_case().input.size() <= LONGEST_INPUT && str::from_utf8(&case.input).is_ok()
}

fn named_case<'a>(puzzle: &'a Puzzle, name: &str) -> Result<&'a StoredCase> {
    let case = puzzle.case(name)?;
    ensure!(
        fits_a_link(case),
        "{}: a link holds up to {LONGEST_INPUT} bytes of UTF-8 input; choose another case",
        case.path
    );
    Ok(case)
}

/// The shortest case that prints something, from the puzzle's examples if it has any.
fn short_case(puzzle: &Puzzle) -> Option<&StoredCase> {
    puzzle.cases.iter().filter(|case| fits_a_link(case)).min_by_key(|case| {
        let is_example = ["example", "sample"].iter().any(|word| case.name.contains(word));
        (case.output.is_empty(), !is_example, case.input.len() + case.output.len())
    })
}

fn earlier_scores(
    workspace: &Workspace,
    puzzle: &Puzzle,
    solution: &Solution,
    notes: &mut Vec<String>,
) -> Vec<usize> {
    let measure = puzzle.config.score;
    let present = Score::at(SystemTime::now(), measure.of(solution.source.text()));
    let history = History::read(workspace).unwrap_or_else(|error| {
        notes.push(format!("no score comes from git: {error:#}"));
        History::default()
    });
    let mut scores = record_history(
        history.of_answer(&AnswerId::new(&puzzle.name, &solution.name), measure),
        present,
    );
    let kept = KeptVersions::of(workspace, &puzzle.name, &solution.name).versions(measure);
    scores.extend(
        kept.iter()
            .filter(|version| version.trust == Trust::Passed)
            .map(|version| Score::at(version.kept_at, measure.of(version.source.text()))),
    );
    // Only the longer ones are ordered by time: the present is last, whatever a clock said.
    scores.retain(|score| score.size > present.size);
    scores.sort_by_key(|score| (score.time, Reverse(score.size)));
    let sizes = record_history(scores, present).into_iter().map(|score| score.size);
    sizes.take_while(|&size| size > present.size).collect()
}
