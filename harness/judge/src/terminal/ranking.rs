//! A report for the terminal: one table a puzzle, then each failure, then a summary.

use super::failure::section;
use super::{Align, BAD, Cell, DIM, GOOD, RerunHint, STRONG, Table, WARN, failure, paint};
use crate::report::{PuzzleReport, Report, SolutionReport};
use crate::visible::{counted, first_lines, thousands, visible};

pub fn report(report: &Report, hint: &RerunHint) -> String {
    let mut text = String::new();
    let (puzzles, unanswered) = worth_a_table(report);
    for puzzle in puzzles {
        text += &format!("{}{}\n", table(puzzle), notes(puzzle));
        for solution in puzzle.solutions.iter().filter(|solution| !solution.passed()) {
            text += &(failure(&puzzle.name, solution, Some(hint)) + "\n");
        }
    }
    text.extend(unanswered.iter().chain(&report.notes).map(note));
    if !report.puzzles.is_empty() {
        text += &(compiler(report) + &summary(report));
    }
    text
}

/// The puzzles to show. Where many have no answer, a note stands for all of those.
pub fn worth_a_table(report: &Report) -> (Vec<&PuzzleReport>, Option<String>) {
    const MOST_UNANSWERED: usize = 3;
    let answered = Vec::from_iter(report.puzzles.iter().filter(|it| !it.solutions.is_empty()));
    match report.puzzles.len() - answered.len() {
        ..=MOST_UNANSWERED => (report.puzzles.iter().collect(), None),
        count => (answered, Some(format!("{count} puzzles have no answer yet"))),
    }
}

/// A puzzle's name, and whose flags it got unless they are the usual ones.
pub fn title(puzzle: &PuzzleReport) -> String {
    let flags =
        (puzzle.flags != Default::default()).then(|| paint(DIM, format!(" ({})", puzzle.flags)));
    paint(STRONG, visible(&puzzle.name)) + &flags.unwrap_or_default()
}

pub fn table(puzzle: &PuzzleReport) -> String {
    use Align::{Left, Right};
    let measure = puzzle.measure;
    let mut table = Table::new([
        ("rank", Right),
        ("name", Left),
        (measure.name(), Right),
        ("gap", Right),
        ("checked", Left),
    ]);
    let has_forms = puzzle.solutions.iter().any(|solution| solution.form != "stdin");
    let mut group = "stdin";
    for solution in &puzzle.solutions {
        let heading = if solution.reference { "unranked" } else { &solution.form };
        if std::mem::replace(&mut group, heading) != heading && (group != "unranked" || has_forms) {
            table.add([Cell::default(), Cell::new(format!("[{heading}]")).styled(DIM)]);
        }
        let size = solution.size(measure);
        let leader = puzzle.leader(&solution.form).filter(|_| solution.rank > Some(1));
        let (rank, style) = match solution.rank {
            Some(1) => (Cell::new(1).styled(GOOD), STRONG),
            Some(rank) => (Cell::new(rank), Default::default()),
            None if solution.passed() => (Cell::default(), DIM),
            None => (Cell::new("✗").styled(BAD), BAD),
        };
        table.add([
            rank,
            Cell::new(&solution.name).styled(style),
            Cell::new(size).styled(style),
            leader.map_or_else(Cell::default, |leader| {
                Cell::new(format!("+{}", size - leader.size(measure)))
            }),
            Cell::new(checked(puzzle, solution)).styled(if solution.passed() { DIM } else { BAD }),
        ]);
    }
    let rows = if puzzle.solutions.is_empty() {
        paint(DIM, "  no solutions yet") + "\n"
    } else {
        table.render()
    };
    let record = puzzle.best(measure).and_then(|best| Some((best, record_gap(puzzle, best)?)));
    let record = record.map(|(best, gap)| format!("  {} is {gap}\n", visible(&best.name)));
    format!("{}\n{rows}{}", title(puzzle), record.unwrap_or_default())
}

/// Such as `4 behind the record of 94`.
pub fn record_gap(puzzle: &PuzzleReport, solution: &SolutionReport) -> Option<String> {
    let record = puzzle.record.filter(|_| puzzle.record_applies_to(solution))?;
    let gap = match solution.size(puzzle.measure) {
        size if size == record => "level with".into(),
        size if size > record => format!("{} behind", size - record),
        size => format!("{} ahead of", record - size),
    };
    Some(format!("{gap} the record of {record}"))
}

/// Exactly what was shown of a solution, or its verdict if it failed.
pub fn checked(puzzle: &PuzzleReport, solution: &SolutionReport) -> String {
    if !solution.passed() {
        return solution.verdict.name().into();
    }
    let domain = solution.domain_size.map(|size| match &puzzle.domain {
        Some(words) if solution.complete => words.clone(),
        None if solution.complete => format!("all {}", counted(size, "input")),
        _ => format!("{} of {}", thousands(solution.generated - solution.random), thousands(size)),
    });
    let domain = domain.or(solution.complete.then(|| "its only input".into()));
    let random = (solution.random > 0).then(|| format!("{} random", thousands(solution.random)));
    let derived =
        (solution.derived > 0).then(|| format!("{} derived", thousands(solution.derived)));
    let parts: Vec<String> = [Some(counted(solution.stored, "case")), domain, random, derived]
        .into_iter()
        .flatten()
        .collect();
    parts.join(", ")
}

/// Each remark once, after the names that it applies to.
fn notes(puzzle: &PuzzleReport) -> String {
    let mut remarks = std::collections::BTreeMap::<&str, Vec<&str>>::new();
    for solution in &puzzle.solutions {
        solution
            .notes
            .iter()
            .for_each(|note| remarks.entry(note).or_default().push(&solution.name));
    }
    let line = |(note, names): (&str, Vec<&str>)| {
        paint(DIM, format!("  {}", visible(format!("{}: {note}", names.join(", "))))) + "\n"
    };
    remarks.into_iter().map(line).collect()
}

/// Such as `3 pass, 1 fail`.
pub fn tally(report: &Report) -> String {
    let passed = report.solutions().filter(|solution| solution.passed()).count();
    let failed = report.solutions().count() - passed;
    match report.solutions().filter(|solution| solution.unfinished).count() {
        0 => format!("{passed} pass, {failed} fail"),
        unfinished => {
            format!("{} pass, {unfinished} unfinished, {failed} fail", passed - unfinished)
        }
    }
}

pub fn note(text: impl AsRef<str>) -> String {
    format!("{} {}\n", paint(WARN, "note:"), visible(text.as_ref()))
}

pub fn compiler(report: &Report) -> String {
    paint(DIM, format!("judged with {}", visible(&report.compiler))) + "\n"
}

fn summary(report: &Report) -> String {
    let all_pass = report.solutions().all(|solution| solution.passed());
    let good = if report.solutions().any(|solution| solution.unfinished) { WARN } else { GOOD };
    let mut text = paint(if all_pass { good } else { BAD }, tally(report));
    if let rejected @ 1.. =
        report.puzzles.iter().map(|puzzle| puzzle.known_wrong.len()).sum::<usize>()
    {
        text += &format!("; {rejected} known-wrong rejected");
    }
    text + "\n"
}

/// One reason why a check could not be made. Its first line is ours; the rest is quoted.
pub fn problem(problem: &str) -> String {
    let (first, quoted) = problem.split_once('\n').unwrap_or((problem, ""));
    format!(
        "{} {}\n{}",
        paint(BAD.bold(), "error:"),
        visible(first),
        section("", first_lines(quoted, 16))
    )
}
