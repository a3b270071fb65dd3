//! rustc's errors, cut down to what matters on one very long line.

use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::blame::{self, Blame};
use super::unit::Unit;
use crate::visible::{around, counted, visible};

const MOST_SHOWN: usize = 3;
/// How many bytes of the line are shown on each side of an error's start.
const BEFORE: usize = 30;
const AFTER: usize = 50;
/// The error for a value that cannot be dereferenced. rustc suggests nothing for it.
const NEEDLESS_STAR: &str = "E0614";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Diagnostic {
    /// Such as `E0308`.
    pub code: Option<String>,
    pub message: String,
    /// Byte offsets in the whole unit.
    pub span: Option<Range<usize>>,
    label: Option<String>,
    help: Option<String>,
    /// The first change that rustc suggests.
    #[serde(skip)]
    pub suggestion: Vec<Replacement>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Replacement {
    pub span: Range<usize>,
    pub text: String,
}

/// A line of `--error-format=json`.
#[derive(Deserialize)]
struct Message {
    message: String,
    level: String,
    code: Option<ErrorCode>,
    spans: Vec<RustcSpan>,
    children: Vec<Message>,
}

#[derive(Deserialize)]
struct ErrorCode {
    code: String,
}

#[derive(Deserialize)]
struct RustcSpan {
    file_name: String,
    byte_start: usize,
    byte_end: usize,
    is_primary: bool,
    label: Option<String>,
    suggested_replacement: Option<String>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct Expansion {
    span: RustcSpan,
}

impl RustcSpan {
    /// For an error inside one of std's macros, the place where it was called.
    fn in_unit(&self) -> Option<Range<usize>> {
        match self.file_name.as_str() {
            "<anon>" => Some(self.byte_start..self.byte_end),
            _ => self.expansion.as_ref()?.span.in_unit(),
        }
    }

    fn replacement(&self) -> Option<Replacement> {
        Some(Replacement { span: self.in_unit()?, text: self.suggested_replacement.clone()? })
    }
}

pub fn parse(stderr: &[u8]) -> Vec<Diagnostic> {
    let lines = stderr.split(|&byte| byte == b'\n');
    (lines.filter_map(|line| serde_json::from_slice::<Message>(line).ok()))
        .filter(|error| {
            error.level.starts_with("error") && !error.message.starts_with("aborting due to")
        })
        .map(|Message { message, code, spans, children, .. }| {
            // An unclosed bracket is reported at the end of the text; where it opens says more.
            let primary =
                spans.iter().find(|span| span.is_primary && span.byte_start < span.byte_end);
            let opening = || spans.iter().find(|span| span.label.is_some());
            let place = primary.or_else(opening).or(spans.first());
            let mut suggestions = children
                .iter()
                .map(|child| Vec::from_iter(child.spans.iter().filter_map(RustcSpan::replacement)));
            let (code, span) = (code.map(|code| code.code), place.and_then(RustcSpan::in_unit));
            let suggestion = match (code.as_deref(), &span) {
                (Some(NEEDLESS_STAR), Some(Range { start, .. })) => {
                    vec![Replacement { span: *start..start + 1, text: String::new() }]
                }
                _ => suggestions.find(|it| !it.is_empty()).unwrap_or_default(),
            };
            // A linker's complaint comes last, after its whole command line.
            let help = match place {
                Some(_) => children.into_iter().find(|child| {
                    child.level == "help" || child.message.starts_with("closure has signature")
                }),
                None => children.into_iter().rfind(|child| child.message.contains("error")),
            };
            Diagnostic {
                code,
                message,
                span,
                label: place.and_then(|span| span.label.clone()),
                help: help.map(|child| child.message),
                suggestion,
            }
        })
        .collect()
}

/// The first few errors, with positions in the user's own text.
pub fn explain(errors: &[Diagnostic], unit: &Unit) -> String {
    // rustc reads on into the driver, and finds fault with that.
    if let Some(open) = blame::unclosed(unit) {
        let message = "this is never closed".into();
        let error = Diagnostic { message, span: Some(open), ..Diagnostic::default() };
        return error.explain(unit).join("\n");
    }
    let mut lines: Vec<String> =
        errors.iter().take(MOST_SHOWN).flat_map(|e| e.explain(unit)).collect();
    if let Some(more @ 1..) = errors.len().checked_sub(MOST_SHOWN) {
        lines.push(format!("… and {}", counted(more as u64, "more error")));
    }
    lines.join("\n")
}

impl Diagnostic {
    fn explain(&self, unit: &Unit) -> Vec<String> {
        let short = |text: &str| around(text.lines().next().unwrap_or_default().as_bytes(), 0, 160);
        let code = self.code.as_ref().map(|code| format!("[{code}]")).unwrap_or_default();
        let (message, label) =
            (short(&self.message), short(self.label.as_deref().unwrap_or_default()));
        let source = unit.own_text();
        let mut help = self.help.as_deref();
        let mut lines = match self.span.as_ref().map(|span| blame::of(unit, span)) {
            None => vec![format!("error{code}: {message}")],
            Some(Blame::Driver) => {
                vec![format!("error{code} where the driver uses it: {message}"), label]
            }
            Some(Blame::Answer { span: Range { start, end }, is_moved }) => {
                // Such advice is about the driver's own brackets.
                help = help.filter(|_| !is_moved);
                let length = end - start;
                let (before, after) = source.split_at(source.floor_char_boundary(start));
                let line = before.matches('\n').count() + unit.first_line;
                let before = before.rsplit('\n').next().unwrap_or_default();
                let after = after.split('\n').next().unwrap_or_default();
                let column = before.chars().count() + 1;
                let [snippet, marks] = underline(before, after, length);
                let heading = format!("error{code} at {line}:{column}: {message}");
                vec![
                    heading,
                    format!("  {snippet}"),
                    format!("  {marks} {label}").trim_end().into(),
                ]
            }
        };
        lines.extend(help.map(|help| format!("  help: {}", short(help))));
        lines
    }
}

/// The text around a place in a line, and marks under the `length` bytes that follow it.
fn underline(before: &str, after: &str, length: usize) -> [String; 2] {
    let cut = |was_cut| if was_cut { "…" } else { "" };
    let start = before.ceil_char_boundary(before.len().saturating_sub(BEFORE));
    let end = after.floor_char_boundary(AFTER);
    let left = format!("{}{}", cut(start > 0), visible(&before[start..]));
    let marked = visible(&after[..after.floor_char_boundary(length.min(end))]);
    [
        format!("{left}{}{}", visible(&after[..end]), cut(end < after.len())),
        " ".repeat(left.width()) + &"^".repeat(marked.width().max(1)),
    ]
}
