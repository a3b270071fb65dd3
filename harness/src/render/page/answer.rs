//! One solution: a row of the bar chart that opens to its source and its failure.

use golf_judge::report::{Failure, PuzzleReport, SolutionReport, Verdict};
use golf_judge::terminal::checked;
use golf_judge::verdict::Change;
use golf_judge::visible::first_lines;
use maud::{Markup, html};

use super::text::{highlighted, text};

const MOST_LINES: usize = 14;

/// `longest` is the size of a full bar. A reference has no bar.
pub fn answer(puzzle: &PuzzleReport, solution: &SolutionReport, longest: Option<usize>) -> Markup {
    let size = solution.size(puzzle.measure);
    let leads = solution.rank == Some(1);
    let leader = puzzle.leader(&solution.form).filter(|_| solution.rank > Some(1));
    let percent = longest.map(|longest| 100.0 * size as f64 / longest.max(1) as f64);
    html! {
        details.answer.leads[leads].fails[!solution.passed()] open[leads || !solution.passed()] {
            summary {
                span.rank {
                    @if let Some(rank) = solution.rank { (rank) } @else if !solution.passed() { "✗" }
                }
                span.name { (text(&solution.name)) }
                @if let Some(percent) = percent {
                    span.bar { span style=(format!("width:{percent:.1}%")) {} }
                }
                span.bytes { (size) }
                span.gap { @if let Some(leader) = leader { "+" (size - leader.size(puzzle.measure)) } }
            }
            div {
                pre.source.golfed[!solution.reference] { code { (highlighted(&solution.source.saved())) } }
                @match &solution.failure {
                    None => p.quiet { span.good { "✓ " } (text(&checked(puzzle, solution))) },
                    Some(failure) => (failed(failure)),
                }
                @for note in &solution.notes { p.quiet { (text(note)) } }
            }
        }
    }
}

fn failed(failure: &Failure) -> Markup {
    let label = match failure.verdict {
        Verdict::WrongAnswer if failure.diff.is_empty() || failure.other_output.is_some() => {
            "cause"
        }
        Verdict::WrongAnswer => "stderr",
        _ if failure.has_input() => "ended",
        _ => "rustc",
    };
    let class = |change| match change {
        Change::Same => "same",
        Change::Missing => "missing",
        Change::Extra => "extra",
        Change::Note => "quiet",
    };
    html! {
        p {
            b.bad { (failure.verdict.name()) }
            @if let Some(case) = &failure.case { " on the case " code { (text(case)) } }
        }
        dl {
            @if let Some(argument) = &failure.argument {
                dt { "argument" }
                dd { (excerpt(argument)) }
            } @else if let Some(args) = &failure.args {
                dt { "arguments" }
                dd { (excerpt(&format!("{args:?}"))) }
            }
            @if failure.has_input() {
                dt { "input" }
                dd { @if failure.input.is_empty() { "(empty)" } @else { (excerpt(&failure.input)) } }
            }
            @if let Some(call) = &failure.call {
                dt { "call" }
                dd { (excerpt(call)) }
            }
            @if !failure.diff.is_empty() {
                dt { "diff (- expected, + printed)" }
                dd { pre.diff {
                    @for line in &failure.diff {
                        span class=(class(line.change)) { (text(&line.to_string())) "\n" }
                    }
                } }
            }
            @if !failure.message.is_empty() {
                dt { (label) }
                dd { (excerpt(&failure.message)) }
            }
            @if let Some(other) = &failure.other_output {
                dt { "two outputs" }
                dd { (excerpt(&failure.output)) }
                dd { (excerpt(other)) }
            }
        }
    }
}

/// Inside `code`, as a browser drops a newline that directly follows `<pre>`.
fn excerpt(whole: &str) -> Markup {
    html! { pre { code { (first_lines(whole, MOST_LINES).join("\n")) } } }
}
