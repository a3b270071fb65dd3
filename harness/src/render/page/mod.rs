//! The leaderboard as one HTML file that runs nothing and loads nothing.

mod answer;
mod chart;
mod overview;
mod statement;
mod text;

use golf_judge::report::{PuzzleReport, SolutionReport};
use golf_judge::visible::counted;
use golf_judge::workspace::{CompilerFlags, Delivery, Form, Measure, Selected};
use maud::{DOCTYPE, Markup, PreEscaped, html};
use text::text;

use crate::app::report::Page;
use crate::app::summary::Summary;

/// A second line of defence, behind the escaping.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/// Whether a file that starts so is a page that golf wrote.
pub fn is_own_page(start: &str) -> bool {
    start.contains(&format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}">"#))
        && start.contains("<title>Rust golf</title>")
}

pub fn page(page: &Page) -> String {
    let summary = Summary::of(&page.report);
    let solved = summary.puzzles.iter().map(|standing| page.index_of(&standing.puzzle));
    let has_answers =
        |&index: &usize| page.report.puzzles[index].solutions.iter().any(|it| !it.reference);
    let (failing, untried): (Vec<_>, Vec<_>) =
        summary.unsolved.iter().map(|name| page.index_of(name)).partition(has_answers);
    let markup = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "Rust golf" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                (page.header(&summary))
                main {
                    @for index in solved.chain(failing) { (page.puzzle(index)) }
                    @if !untried.is_empty() {
                        details.untried {
                            summary { (counted(untried.len() as u64, "puzzle")) " with no answer yet" }
                            @for index in untried { (page.puzzle(index)) }
                        }
                    }
                }
                (page.footer())
            }
        }
    };
    markup.into_string() + "\n"
}

impl Page {
    fn index_of(&self, puzzle: &str) -> usize {
        self.report
            .puzzles
            .iter()
            .position(|it| it.name == puzzle)
            .expect("the summary is of this report")
    }

    fn header(&self, summary: &Summary) -> Markup {
        let answers = self.report.solutions().filter(|solution| !solution.reference).count();
        let failed = self.report.solutions().filter(|solution| !solution.passed()).count();
        html! {
            header {
                h1 { "Rust golf" }
                p.quiet {
                    (counted(answers as u64, "answer")) " to "
                    (counted(self.report.puzzles.len() as u64, "puzzle")) " · "
                    @if failed == 0 { b.good { "all pass" } } @else { b.bad { (failed) " failing" } }
                }
                (self.overview(summary))
            }
        }
    }

    fn puzzle(&self, index: usize) -> Markup {
        let puzzle = &self.report.puzzles[index];
        let selected = self.selection.puzzles.iter().find(|s| s.puzzle.name == puzzle.name);
        let groups = puzzle.solutions.chunk_by(|a, b| a.form == b.form && !b.reference);
        html! {
            section id=(anchor(index)) {
                h2 {
                    (text(&puzzle.name))
                    @if let Some(category) = &puzzle.category { " " small.quiet { (text(category)) } }
                    @if let Some(record) = puzzle.record { " " small.quiet { "record " (record) } }
                }
                @if puzzle.measure == Measure::Chars { p.quiet { "Scores are characters." } }
                @if puzzle.flags != CompilerFlags::default() {
                    p.quiet { "Built as on " (puzzle.flags) ", with " (flags(puzzle.flags)) "." }
                }
                @if let Some(markdown) = &self.statements[index] {
                    details.statement {
                        summary { "Statement" }
                        div { (statement::statement(markdown)) }
                    }
                }
                @for group in groups {
                    @if group[0].reference {
                        div.answers.reference { (answer::answer(puzzle, &group[0], None)) }
                    } @else if let Some(selected) = selected {
                        (self.form(selected, puzzle, group))
                    }
                }
            }
        }
    }

    /// The answers that compete with each other, and how their record fell.
    fn form(&self, selected: &Selected, puzzle: &PuzzleReport, group: &[SolutionReport]) -> Markup {
        let name = &group[0].form;
        let form = selected.puzzle.config.forms.iter().find(|form| form.name == *name);
        let longest =
            puzzle.solutions.iter().filter(|s| !s.reference).map(|s| s.size(puzzle.measure)).max();
        // The best of a few selected answers need not be the record.
        let records = self.records(puzzle, name).filter(|_| selected.whole);
        html! {
            h3.form {
                (text(name)) " " span.quiet { (described(form)) }
                @if let Some(holder) = puzzle.leader(name).and_then(|leader| self.holder(puzzle, leader)) {
                    " " span.quiet { "· held by " (text(holder)) }
                }
            }
            div.board {
                div.answers { @for solution in group { (answer::answer(puzzle, solution, longest)) } }
                @if let Some(records) = records { (chart::chart(&records, puzzle.measure)) }
            }
        }
    }

    fn footer(&self) -> Markup {
        html! {
            footer.quiet {
                @for note in &self.report.notes { p { "Note: " (text(note)) } }
                p {
                    "Judged with " (text(&self.report.compiler)) ". Unless a puzzle says otherwise, scores are "
                    "UTF-8 bytes and the flags are " (flags(CompilerFlags::default())) ". "
                    "Earlier records are sizes from git history, and were not judged again."
                }
            }
        }
    }
}

fn flags(flags: CompilerFlags) -> Markup {
    let args = flags.args();
    html! { @if args.is_empty() { "no flags" } @else { code { (args.join(" ")) } } }
}

fn anchor(index: usize) -> String {
    format!("puzzle-{}", index + 1)
}

/// The one form that a puzzle does not list is that of functions with their own signature.
fn described(form: Option<&Form>) -> Markup {
    let Some(form) = form else {
        return html! { "functions of any type; the line that states it is not counted" };
    };
    html! {
        @match (&form.function, form.delivery) {
            (Some(function), _) => { "functions of type " code { (text(&function.signature())) } }
            (None, Delivery::Stdin) => "programs that read stdin",
            (None, Delivery::Args) => "programs that take arguments",
        }
        @match (form.input.is_plain(), form.output.is_plain()) {
            (true, true) => {}
            (false, true) => ", with respelled input",
            (true, false) => ", with respelled output",
            (false, false) => ", with respelled input and output",
        }
    }
}
