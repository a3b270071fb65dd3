//! `golf scores --summary`, for the terminal and as Markdown.

use Align::{Left, Right};
use golf_judge::report::Report;
use golf_judge::terminal::{Align, Cell, DIM, STRONG, Table, note, paint};
use golf_judge::visible::counted;

use super::imports::listed;
use super::leaderboard::remarks;
use super::markdown::{code, or_blank, section};
use crate::app::scores::Scores;
use crate::app::summary::{Summary, Totals};

const COLUMNS: [(&str, Align); 6] = [
    ("puzzle", Left),
    ("bytes", Right),
    ("chars", Right),
    ("record", Right),
    ("gap", Right),
    ("points", Right),
];

pub fn summary(scores: &Scores, summary: &Summary) -> String {
    let (mut table, mut rows) = (Table::new(COLUMNS), rows(summary, str::to_owned));
    let totals = rows.pop().unwrap_or_default();
    rows.into_iter().for_each(|row| table.add(row.iter().map(Cell::new)));
    table.add(totals.iter().map(|it| Cell::new(it).styled(STRONG)));
    let unsolved = unsolved(summary).map(|heading| listed(paint(DIM, heading), &summary.unsolved));
    let Report { notes, .. } = &scores.report;
    table.render()
        + &unsolved.unwrap_or_default()
        + &String::from_iter(notes.iter().cloned().chain(remarks(scores)).map(note))
}

pub fn summary_in_markdown(scores: &Scores, summary: &Summary) -> String {
    let names = Vec::from_iter(summary.unsolved.iter().map(|name| code(name))).join(", ");
    let unsolved = unsolved(summary).map(|heading| format!("\n{heading} {names}\n"));
    let remarks = String::from_iter(remarks(scores).map(|remark| format!("\nNote: {remark}.\n")));
    section("Summary", &COLUMNS, rows(summary, code), "") + &unsolved.unwrap_or_default() + &remarks
}

/// A row for each solved puzzle, and then the totals.
fn rows(summary: &Summary, name: fn(&str) -> String) -> Vec<Vec<String>> {
    let row = |name, bytes: usize, chars: usize, record, gap: Option<isize>, points| {
        let gap = gap.map(|gap| format!("{gap:+}"));
        vec![
            name,
            bytes.to_string(),
            chars.to_string(),
            or_blank(record),
            or_blank(gap),
            or_blank(points),
        ]
    };
    let Totals { solved, bytes, chars, record, gap, points } = summary.totals;
    let totals = row(format!("{solved} solved"), bytes, chars, record, gap, points);
    let puzzles = summary.puzzles.iter();
    puzzles
        .map(|it| row(name(&it.puzzle), it.bytes, it.chars, it.record, it.gap, it.points))
        .chain([totals])
        .collect()
}

fn unsolved(summary: &Summary) -> Option<String> {
    let count = Some(summary.unsolved.len() as u64).filter(|&count| count > 0)?;
    Some(format!("{}:", counted(count, "unsolved puzzle")))
}
