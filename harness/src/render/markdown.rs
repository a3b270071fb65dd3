//! Scores as Markdown, for a README or a pull request.

use Align::{Left, Right};
use golf_judge::report::{PuzzleReport, SolutionReport, Verdict};
use golf_judge::terminal::{Align, checked, worth_a_table};
use golf_judge::visible::visible;

use super::leaderboard::{remarks, what_changed};
use crate::app::scores::{ScoreChanges, Scores};

pub fn markdown(scores: &Scores) -> String {
    let (puzzles, unanswered) = worth_a_table(&scores.report);
    let puzzles = puzzles.into_iter().map(|puzzle| ranking(scores, puzzle));
    let changes = scores.against.iter().map(changes);
    let remarks =
        unanswered.into_iter().chain(remarks(scores)).map(|remark| format!("Note: {remark}.\n"));
    let compiler = format!("Judged with {}.\n", code(&scores.report.compiler));
    changes.chain(puzzles).chain(remarks).chain([compiler]).collect::<Vec<_>>().join("\n")
}

fn ranking(scores: &Scores, puzzle: &PuzzleReport) -> String {
    let measure = puzzle.measure;
    let sites = if scores.other_sites.is_empty() { 0 } else { scores.sites().count() };
    let mut columns =
        vec![("form", Left), ("rank", Right), ("answer", Left), (measure.name(), Right)];
    columns.extend([("gap", Right), ("checked", Left)]);
    columns.extend(scores.sites().take(sites).map(|report| (report.site, Left)));
    let row = |solution: &SolutionReport| {
        let size = solution.size(measure);
        let leader = puzzle.leader(&solution.form).filter(|_| solution.rank > Some(1));
        let mut row = vec![
            code(&solution.form),
            solution.rank.map_or_else(|| "✗".into(), |rank| rank.to_string()),
            code(&solution.name),
            if solution.rank == Some(1) { format!("**{size}**") } else { size.to_string() },
            or_blank(leader.map(|leader| format!("+{}", size - leader.size(measure)))),
            plain(&checked(puzzle, solution)),
        ];
        let verdicts = scores.verdicts(&puzzle.name, &solution.name).take(sites);
        row.extend(verdicts.map(|verdict| or_blank(verdict.map(Verdict::name))));
        row
    };
    let shown = puzzle.solutions.iter().filter(|s| !(s.reference && s.passed()));
    let flags = (puzzle.flags != Default::default()).then(|| format!(" ({})", puzzle.flags));
    let heading = code(&puzzle.name) + &flags.unwrap_or_default();
    section(&heading, &columns, shown.map(row).collect(), "No answers yet.")
}

fn changes(
    against @ ScoreChanges { reference, commit, changes, puzzles }: &ScoreChanges,
) -> String {
    let [was, now] = [("was", Right), (against.unit(), Right)];
    let rows = changes.iter().map(|difference| {
        vec![
            code(&format!("{}/{}", difference.puzzle, difference.name)),
            or_blank(difference.before),
            or_blank(difference.after),
            difference.described(),
            or_blank(difference.verdict.map(Verdict::name)),
        ]
    });
    section(
        &format!("Against {} ({commit:.7})", code(reference)),
        &[("answer", Left), was, now, ("change", Left), ("verdict", Left)],
        rows.collect(),
        "No score changed.",
    ) + &String::from_iter(
        puzzles.iter().map(|it| format!("\n{} {}.\n", code(&it.puzzle), what_changed(it))),
    )
}

/// A heading above a table, or above `instead` if there are no rows.
pub(super) fn section(
    heading: &str,
    columns: &[(&str, Align)],
    rows: Vec<Vec<String>>,
    instead: &str,
) -> String {
    if rows.is_empty() {
        return format!("### {heading}\n\n{instead}\n");
    }
    let names = columns.iter().map(|&(name, _)| name.into()).collect();
    let rule = |align| if matches!(align, Right) { "--:" } else { "---" };
    let rules = columns.iter().map(|&(_, align)| rule(align).into()).collect();
    let line = |row: Vec<String>| {
        row.iter().map(|cell| format!("| {} ", cell.replace('|', r"\|"))).collect::<String>()
            + "|\n"
    };
    let table: String = [names, rules].into_iter().chain(rows).map(line).collect();
    format!("### {heading}\n\n{table}")
}

pub(super) fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// A code span: the one place where a site makes no link, mention or emoji of a name.
pub fn code(text: &str) -> String {
    let text = visible(text);
    let ticks = backticks_around(&text, 1);
    let padding = if text.starts_with(['`', ' ']) || text.ends_with('`') { " " } else { "" };
    format!("{ticks}{padding}{text}{padding}{ticks}")
}

/// Words as they are, unless they could be taken for markup.
fn plain(text: &str) -> String {
    let is_inert = |c: char| c.is_alphanumeric() || " ,-'".contains(c);
    if text.chars().all(is_inert) { text.into() } else { code(text) }
}

/// A run of at least `fewest` backticks, longer than any in `text`.
pub fn backticks_around(text: &str, fewest: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest + 1))
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{Event, Options, Parser};

    use super::*;

    #[test]
    fn a_name_stays_one_piece_of_text_in_a_heading_and_a_cell() {
        for name in ["a|b", r"a\|b", "`a``", " a ", "<b>*a*</b> [a](b) @a #1 &amp;", r"a\", "a #"] {
            let text = section(&code(name), &[("x", Left)], vec![vec![code(name)]], "");
            let mut events: Vec<_> = Parser::new_ext(&text, Options::ENABLE_TABLES).collect();
            events.retain(|event| !matches!(event, Event::Start(_) | Event::End(_)));
            let name = Event::Code(name.into());
            assert_eq!(events, [name.clone(), Event::Text("x".into()), name], "{text}");
        }
    }
}
