//! Cases that take several lines. Each function starts at the first of `lines`, and says how
//! many it took.

use super::ambiguity::Ambiguity;
use super::label::{self, Label};
use super::{arrow, picture, title};
use crate::value::{NotValues, values};

/// An `Input:` and the `Output:` after it.
pub struct Labelled {
    pub sides: Result<[String; 2], Ambiguity>,
    pub lines: usize,
    /// Which of the lines has the `Output:`, if one has.
    pub output_at: Option<usize>,
    /// Whether the output stands below its label.
    pub ends_in_block: bool,
}

pub fn labelled(lines: &[&str], by_arrow: bool) -> Labelled {
    let label_at = |index: usize| label::label(lines[index], by_arrow);
    let beside_input = label_at(0).map_or("", |(_, text)| text);
    let done = |sides: Result<_, &str>, lines, output_at, ends_in_block| Labelled {
        sides: sides.map_err(Ambiguity::from),
        lines,
        output_at,
        ends_in_block,
    };
    if let Some((input, output)) = label::split_at_output(beside_input) {
        return done(Ok([input.trim().into(), output.into()]), 1, Some(0), false);
    }
    let next_label = (1..lines.len()).find_map(|index| Some((index, label_at(index)?)));
    let Some((at, (Label::Output, beside_output))) = next_label else {
        return done(Err("this input has no `Output:` below it; add one"), 1, None, false);
    };
    // Markdown indents a whole block of code, labels and all.
    let indent = lines[0].len() - lines[0].trim_start_matches([' ', '\t']).len();
    let below_input = joined(&lines[1..at], margin(&lines[1..at], indent));
    let (output, taken) = if beside_output.is_empty() {
        let (block, taken) = output_block(&lines[at + 1..], by_arrow);
        (joined(block, margin(&lines[at + 1..][..taken], indent)), taken + 1)
    } else if let Some((rows, taken)) = picture::hanging(&lines[at..], beside_output) {
        (rows, taken + 1)
    } else {
        let taken = list_lines(beside_output, &lines[at + 1..]);
        ([&[beside_output], &lines[at + 1..][..taken]].concat().join("\n"), taken + 1)
    };
    let input = [beside_input, &below_input].join("\n").trim_matches('\n').to_owned();
    let is_split = !beside_input.is_empty() && !below_input.is_empty();
    let sides = if is_split && values(&input).is_err() {
        Err("lines stand between this input and its output; start the input below its label, \
             or remove them")
    } else {
        Ok([input, output])
    };
    done(sides, at + taken, Some(at), beside_output.is_empty())
}

/// The indentation of the lines `below` a label that is no part of them: the label's own, and four
/// more if they are a block of code in Markdown.
fn margin(below: &[&str], label_indent: usize) -> usize {
    let code = " ".repeat(label_indent + 4);
    let is_code = below.first() == Some(&"")
        && below
            .iter()
            .all(|line| line.is_empty() || line.starts_with(&code) && !label::is_fence(line));
    if is_code { code.len() } else { label_indent }
}

/// The lines below an `Output:`: all within a fence, or else one paragraph.
fn output_block<'a>(lines: &'a [&'a str], by_arrow: bool) -> (&'a [&'a str], usize) {
    let start = lines.iter().take_while(|line| line.is_empty()).count();
    let is_fenced = lines.get(start).is_some_and(|line| label::is_fence(line));
    let start = start + usize::from(is_fenced);
    let is_input = |line: &str| matches!(label::label(line, by_arrow), Some((Label::Input, _)));
    let ends = |index: usize| {
        let line = lines[index];
        let mut below = lines[index + 1..].iter().filter(|line| !line.is_empty());
        let is_title = !is_fenced
            && index > start
            && title::is_introduction(line)
            && !lines[start].ends_with(':');
        let is_next_case = is_input(line)
            || title::is_surely_about_cases(line)
            || is_title && below.next().is_some_and(|line| is_input(line));
        label::is_fence(line) || is_next_case || line.is_empty() && !is_fenced
    };
    let end = (start..lines.len()).find(|&index| ends(index)).unwrap_or(lines.len());
    (&lines[start..end], end)
}

/// The first line, with those below it if it leaves a list open that they close.
pub fn whole_lists(lines: &[&str]) -> (String, usize) {
    let last_side = arrow::split(lines[0]).map_or(lines[0], |(_, output)| output);
    let mut taken = 1 + list_lines(last_side, &lines[1..]);
    // The line that closes the input's list may open the output's.
    if let Some((_, output)) = arrow::split(lines[taken - 1]).filter(|_| taken > 1) {
        taken += list_lines(output, &lines[taken..]);
    }
    (lines[..taken].join("\n"), taken)
}

/// A list is given up after this many lines, so that many open ones are still read quickly.
const LONGEST_LIST: usize = 100;

/// How many of the lines `below` it takes to close a list that `start` leaves open.
fn list_lines(start: &str, below: &[&str]) -> usize {
    let is_of_brackets = start.trim().chars().all(|c| "()[]".contains(c)) && start.trim() != "[";
    if is_of_brackets || values(start) != Err(NotValues::OpenList) {
        return 0;
    }
    let opened = |text: &str| {
        text.matches(['[', '(']).count() as isize - text.matches([']', ')']).count() as isize
    };
    let (mut depth, mut text) = (opened(start), start.to_owned());
    for (index, line) in below.iter().take(LONGEST_LIST).enumerate() {
        let split = arrow::split(line);
        let part = split.map_or(*line, |(input, _)| input);
        depth += opened(part);
        text.extend(["\n", part]);
        if depth <= 0 || split.is_some() || line.is_empty() {
            let is_closed = values(super::ambiguity::without_remark(&text)).is_ok();
            return if is_closed { index + 1 } else { 0 };
        }
    }
    0
}

/// An input whose arrow starts the line below it, and what follows that arrow. Without such an
/// arrow, the lines taken are those that are no case.
pub fn before_arrow<'a>(lines: &[&'a str]) -> (Option<(String, &'a str)>, usize) {
    let is_plain = |line: &&&str| {
        !line.is_empty()
            && arrow::split(line).is_none()
            && label::label(line, false).is_none()
            && label::heading(line).is_none()
            && !label::is_fence(line)
    };
    let taken = 1 + lines[1..].iter().take_while(is_plain).count();
    match lines.get(taken).and_then(|line| arrow::strip(line.trim_start())) {
        Some(output) => (Some((joined(&lines[..taken], 0), output)), taken + 1),
        None => (None, taken),
    }
}

/// The paragraph below an arrow that ends its line. There is none if it runs into another arrow, as
/// nothing then says where one case ends. But if `is_always_below`, the next input ends it, and
/// blank lines may come before it.
pub fn after_arrow(lines: &[&str], is_always_below: bool) -> (Option<String>, usize) {
    let is_text = |line: &&&str| !line.is_empty() && !label::is_fence(line);
    let gap = lines.iter().take_while(|line| is_always_below && line.is_empty()).count();
    let rows = lines[gap..].iter().take_while(is_text);
    let rows = rows.take_while(|line| arrow::split(line).is_none()).count();
    if rows == 0 {
        return (Some(String::new()), 0);
    }
    let taken = gap + rows;
    let has_end = lines.get(taken).filter(is_text).is_none_or(|next| {
        let starts_case = arrow::strip(next.trim_start()).is_none();
        is_always_below && starts_case && !label::is_ruler(lines[taken - 1])
    });
    (has_end.then(|| joined(&lines[..taken], 0)), taken)
}

/// Without fences, blank lines at either end, and `indent` columns of indentation.
fn joined(lines: &[&str], indent: usize) -> String {
    let unindented = lines.iter().filter(|line| !label::is_fence(line)).map(|line| {
        &line[line.bytes().take(indent).take_while(|byte| b" \t".contains(byte)).count()..]
    });
    unindented.collect::<Vec<_>>().join("\n").trim_matches('\n').into()
}
