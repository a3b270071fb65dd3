//! One failure: the input, the diff, what the program or compiler said, and how to see it again.

use std::fmt::Write;

use super::{BAD, DIM, GOOD, STRONG, paint};
use crate::build::Site;
use crate::report::{Failure, Report, SolutionReport, Verdict};
use crate::verdict::Change;
use crate::visible::{first_lines, is_printable, visible};

/// A longer input is not spelled out in a command.
const LONGEST_INLINE_INPUT: usize = 400;

/// What goes into a command that repeats a failure.
#[derive(Clone)]
pub struct RerunHint {
    /// How the user calls `golf`, with any `-C`.
    pub golf: Vec<String>,
    pub site: Site,
}

/// `hint` is `None` for a source that no file holds.
pub fn failure(puzzle: &str, solution: &SolutionReport, hint: Option<&RerunHint>) -> String {
    let Some(failure) = &solution.failure else { return String::new() };
    let selector = format!("{puzzle}/{}", solution.name);
    let mut text = heading(&selector, failure.verdict.name(), failure) + &input_and_diff(failure);
    let (label, most) = match failure.verdict {
        Verdict::CompileError => ("rustc", 14),
        Verdict::WrongAnswer => ("stderr", 7),
        _ => ("cause", 7),
    };
    text += &section(label, first_lines(&failure.message, most));
    if let Some(hint) = hint {
        text += &section("repeat", [hint.command(&selector, failure)]);
    }
    text
}

/// Why each piece of known-wrong material was rejected, without what varies between compilers.
pub fn known_wrong(report: &Report) -> String {
    let rejected = report.puzzles.iter().flat_map(|puzzle| &puzzle.known_wrong);
    let render = |crate::report::Rejected { path, failure }: &_| {
        let is_illegal_input = !path.to_lowercase().ends_with(".rs") && failure.diff.is_empty();
        let outcome = if is_illegal_input { "refused" } else { failure.verdict.name() };
        let refusal = if is_illegal_input { first_lines(&failure.message, 3) } else { Vec::new() };
        format!(
            "{}{}{}\n",
            heading(path, outcome, failure),
            input_and_diff(failure),
            section("stderr", refusal)
        )
    };
    rejected.map(render).collect()
}

fn heading(name: &str, outcome: &str, failure: &Failure) -> String {
    let case = failure.case.as_ref().map(|case| format!(" on the case {}", visible(case)));
    format!(
        "{} {}: {outcome}{}\n",
        paint(BAD, "✗"),
        paint(STRONG, visible(name)),
        case.unwrap_or_default()
    )
}

fn input_and_diff(failure: &Failure) -> String {
    let input = match first_lines(&failure.input, 6) {
        lines if lines.is_empty() && failure.has_input() => vec![paint(DIM, "(empty)")],
        lines => lines,
    };
    section("input", input) + &diff(failure)
}

pub(super) fn diff(failure: &Failure) -> String {
    let diff = failure.diff.iter().map(|line| match line.change {
        Change::Same => line.to_string(),
        Change::Missing => paint(GOOD, line),
        Change::Extra => paint(BAD, line),
        Change::Note => paint(DIM, line),
    });
    let legend = (!failure.diff.is_empty()).then(|| paint(DIM, "(- expected, + printed)"));
    section("diff", legend.into_iter().chain(diff))
}

/// Lines behind a gutter, so that none of them can pass for the report's own.
pub(super) fn section(label: &str, lines: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for (index, line) in lines.into_iter().enumerate() {
        let gutter = format!("{:<6} │", if index == 0 { label } else { "" });
        let _ = writeln!(text, "  {} {line}", paint(DIM, gutter));
    }
    text
}

impl RerunHint {
    fn command(&self, selector: &str, failure: &Failure) -> String {
        let site = (self.site != Site::default()).then(|| ["--site", self.site.name()]);
        let selector =
            if selector.starts_with('-') { &format!("solutions/{selector}") } else { selector };
        let golf = |words: &[&str]| {
            let all = self.golf.iter().map(String::as_str).chain(words.iter().copied());
            all.chain(site.into_iter().flatten()).map(quote).collect::<Vec<_>>().join(" ")
        };
        match &failure.case {
            _ if !failure.has_input() => golf(&["check", selector]),
            Some(case) if case.starts_with('-') => {
                golf(&["run", selector, &format!("--case={case}")])
            }
            Some(case) => golf(&["run", selector, "--case", case]),
            None if failure.input.len() > LONGEST_INLINE_INPUT => {
                golf(&["prove", selector, "--pin"])
            }
            None => format!("{} | {}", printf(&failure.input), golf(&["run", selector])),
        }
    }
}

/// One word for a POSIX shell, safe to print as well.
pub(super) fn quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./=".contains(c)) {
        word.into()
    } else if visible(word) == word {
        format!("'{}'", word.replace('\'', r"'\''"))
    } else {
        format!("\"$({})\"", printf(word))
    }
}

/// A shell command that prints exactly `text`.
fn printf(text: &str) -> String {
    let mut format = String::new();
    for (at, c) in text.char_indices() {
        match c {
            '\n' => format.push_str(r"\n"),
            '%' => format.push_str("%%"),
            _ if is_printable(c) && !"'\\#".contains(c) && (at, c) != (0, '-') => format.push(c),
            _ => format.extend(c.to_string().bytes().map(|byte| format!("\\{byte:03o}"))),
        }
    }
    format!("printf '{format}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_exactly_what_was_quoted() {
        for text in ["my sol (1)", "it's $(x) `y`", "-n 100% \\n\u{1b}1\u{202e}é", "a\n##[b]"] {
            let script = format!("{}; printf %s {}", printf(text), quote(text));
            assert_eq!(visible(&script), script);
            let printed = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
            assert_eq!(String::from_utf8(printed.stdout).unwrap(), text.repeat(2));
        }
    }
}
