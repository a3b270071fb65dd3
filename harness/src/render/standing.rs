//! Where one answer stands, for `add`, `restore` and `watch`.

use std::cmp::Ordering;

use golf_judge::report::{PuzzleReport, SolutionReport};
use golf_judge::terminal::{
    BAD, DIM, GOOD, RerunHint, STRONG, checked, failure, note, paint, problem, record_gap,
};
use golf_judge::visible::visible;
use golf_judge::workspace::Puzzle;

use crate::app::add::Added;
use crate::app::watch::News;

pub fn added(puzzle: &Puzzle, Added { answer, ranking, duplicate }: &Added) -> String {
    let Some(ranking) = ranking else { return failure(&puzzle.name, answer, None) + "not saved\n" };
    let before = puzzle.saved(&answer.name).map(|old| old.source.text());
    let mut text = standing(ranking, answer, before, ranking.rivals(answer).next());
    let passing = ranking.solutions.iter().filter(|solution| solution.passed()).count();
    let rank = answer.rank.map(|rank| format!(": rank {rank} of {passing}")).unwrap_or_default();
    text += &format!("saved {}{rank}\n", visible(&answer.path));
    if let Some((path, how)) = duplicate {
        text += &format!("it is a duplicate of {}{how}\n", visible(path));
    }
    text
}

pub fn restored(puzzle: &Puzzle, report: &PuzzleReport) -> String {
    let version = &report.solutions[0];
    if !version.passed() {
        return failure(&puzzle.name, version, None)
            + "no kept version passes; nothing was changed\n";
    }
    let before = puzzle.saved(&version.name).map(|old| old.source.text());
    standing(report, version, before, None) + "restored\n"
}

pub fn news(news: News, hint: &RerunHint) -> String {
    match news {
        News::Result { puzzle, solution, before, rival } => {
            standing(puzzle, solution, before.map(|before| before.source.text()), rival)
                + &failure(&puzzle.name, solution, Some(hint))
        }
        News::Note(text) => note(text),
        News::Problem(text) => problem(text),
        News::Mended => "the workspace is sound again\n".into(),
    }
}

/// `before` is its source at the last save, and `rival` the best other answer in its form.
fn standing(
    puzzle: &PuzzleReport,
    solution: &SolutionReport,
    before: Option<&str>,
    rival: Option<&SolutionReport>,
) -> String {
    let mark = if solution.passed() { paint(GOOD, "✓") } else { paint(BAD, "✗") };
    let name = paint(STRONG, visible(format!("{}/{}", puzzle.name, solution.name)));
    let (measure, size) = (puzzle.measure, solution.size(puzzle.measure));
    let change =
        before.map(|before| format!(" ({:+})", size as isize - measure.of(before) as isize));
    let distance = rival.filter(|_| !solution.reference).map(|rival| {
        let (gap, name) = (size.abs_diff(rival.size(measure)), visible(&rival.name));
        match size.cmp(&rival.size(measure)) {
            Ordering::Less => format!(", {gap} ahead of {name}"),
            Ordering::Equal => format!(", level with {name}"),
            Ordering::Greater => format!(", {gap} behind {name}"),
        }
    });
    let checked =
        paint(if solution.passed() { DIM } else { BAD }, visible(checked(puzzle, solution)));
    let (change, distance) = (change.unwrap_or_default(), distance.unwrap_or_default());
    let record = record_gap(puzzle, solution).map(|gap| format!(", {gap}")).unwrap_or_default();
    format!("{mark} {name}  {size} {}{change}{distance}{record}  {checked}\n", measure.name())
}
