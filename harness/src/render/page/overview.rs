//! The page's first screen: a row for each solved puzzle, with a bar that shows where it stands.

use golf_judge::visible::thousands;
use maud::{Markup, html};

use super::anchor;
use super::text::text;
use crate::app::report::Page;
use crate::app::summary::{Standing, Summary, Totals};

impl Page {
    pub(super) fn overview(&self, Summary { puzzles, totals, unsolved }: &Summary) -> Markup {
        let longest = puzzles.iter().map(Standing::size).max().unwrap_or(1);
        let Totals { solved, bytes, points, gap, .. } = *totals;
        html! {
            div.totals {
                p { strong { (solved) } " of " (solved + unsolved.len()) " solved" }
                p { strong { (thousands(bytes as u64)) } " bytes" }
                @if let Some(gap) = gap { p { strong { (format!("{gap:+}")) } " to the records" } }
                @if let Some(points) = points { p { strong { (thousands(points as u64)) } " points" } }
            }
            @if !puzzles.is_empty() {
                nav.overview.with-records[points.is_some()] {
                    div.row.quiet {
                        span { "puzzle" }
                        span.bar { @if points.is_some() { i {} " record " i.over {} " beyond it" } }
                        span.bytes { "score" }
                        @if points.is_some() { span { "record" } span { "gap" } span { "points" } }
                    }
                    @for group in puzzles.chunk_by(|a, b| a.category == b.category) {
                        @if group.len() < puzzles.len() || group[0].category.is_some() {
                            h3 { (text(group[0].category.as_deref().unwrap_or("Other"))) }
                        }
                        @for standing in group { (self.row(standing, longest, points.is_some())) }
                    }
                }
            }
        }
    }

    fn row(&self, standing: &Standing, longest: usize, has_records: bool) -> Markup {
        let index = self.index_of(&standing.puzzle);
        let (puzzle, size) = (&self.report.puzzles[index], standing.size());
        let failed = puzzle.solutions.iter().filter(|solution| !solution.passed()).count();
        let holder = puzzle.solution(&standing.answer).and_then(|best| self.holder(puzzle, best));
        let width =
            |part: usize| format!("width:{:.1}%", 100.0 * part as f64 / longest.max(1) as f64);
        let within = standing.record.map_or(size, |record| record.min(size));
        html! {
            a.row href={ "#" (anchor(index)) } {
                span.name {
                    (text(&puzzle.name))
                    @if let Some(holder) = holder { " " small.quiet { (text(holder)) } }
                    @if failed > 0 { " " small.bad { (failed) " failing" } }
                }
                span.bar { i style=(width(within)) {} i.over style=(width(size - within)) {} }
                span.bytes title=(standing.measure.name()) { (size) }
                @if has_records {
                    span { @if let Some(record) = standing.record { (record) } }
                    span { @if let Some(gap) = standing.gap { (format!("{gap:+}")) } }
                    span { @if let Some(points) = standing.points { (points) } }
                }
            }
        }
    }
}
