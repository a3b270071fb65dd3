//! `golf post`: what goes into a post about one answer.

use std::cmp::Reverse;
use std::time::SystemTime;

use anyhow::Result;
use golf_judge::check::Plan;
use golf_judge::report::Report;
use golf_judge::session::{KeptVersions, Session, Trust};
use golf_judge::workspace::{
    CompilerFlags, Measure, Puzzle, Selected, Selection, Solution, StoredCase, Workspace,
};

use super::attempt::{attempt, is_short_text};
use super::history::{AnswerId, History, Score, record_history};

pub struct Post<'a> {
    pub solution: Solution,
    pub measure: Measure,
    pub flags: CompilerFlags,
    pub has_input: bool,
    /// The scores to strike out, longest first.
    pub earlier: Vec<usize>,
    /// What shows how its form spells a case.
    pub case: Option<&'a StoredCase>,
    pub link: String,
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
    let named = case.map(|name| puzzle.case(name)).transpose()?;
    let shown = puzzle.cases.iter().filter(|case| is_short_text(case) && !case.output.is_empty());
    let case = named.or_else(|| shown.min_by_key(|case| case.input.len() + case.output.len()));
    let report = session.check(selection, Plan::default())?;
    if !report.solutions().any(|solution| solution.passed()) {
        return Ok((report, None));
    }
    let form = report.puzzles[0].solutions[0].settled.clone();
    let (solution, mut notes) = (Solution { form, ..solutions[0].clone() }, Vec::new());
    let link = attempt(puzzle, &solution, named, &mut notes)?.link();
    notes.extend(puzzle.config.hole.then(|| {
        "code.golf keeps its answers secret; think twice before you publish this one".into()
    }));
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
            link,
            notes,
        }),
    ))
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
