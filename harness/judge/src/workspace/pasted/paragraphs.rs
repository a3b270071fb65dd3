//! An input on a line of its own, and its output on the lines below. Nothing marks such a block, so
//! whatever looks unlike the rest is refused.

use std::collections::HashSet;

use super::ambiguity::{is_prose, without_remark};
use super::cells::VERBS;
use super::draft::DraftCase;
use super::frame::{Framed, comes_again, framed};
use super::label::{self, has_digit, is_fence, words};
use super::paste::Paste;
use super::picture::{is_rectangle, width};
use super::{arrow, title};
use crate::value::values;

const LAYOUT: &str = "inputs above their outputs";
const FOREIGN: &str = "it may be no part of the output above it; remove it, or label each side \
                       with `Input:` and `Output:`";

/// A line with an input, and all up to the next.
#[derive(Clone, Copy)]
struct Entry<'a> {
    index: usize,
    input: &'a str,
    below: &'a [&'a str],
}

/// `None` for a block that is not like that.
pub fn read(lines: &[&str]) -> Option<Paste> {
    let is_heading = |line: &str| {
        title::is_about_cases(line) && !has_digit(line)
            || title::is_remark(line)
                && !comes_again(line, lines)
                && !(is_caption(line) && framed(line).is_some())
            || label::is_ruler(line)
            || label::is_comment(line) && is_prose(line)
            || label::label(line, false)
                .is_some_and(|(_, text)| text.is_empty() && !has_digit(line))
    };
    let start = lines.iter().position(|line| !is_blank(line) && !is_heading(line))?;
    // A sentence after the last picture is about all of them.
    let last = lines.iter().rposition(|line| !is_blank(line))?;
    let is_drawn = |line: &&str| words(line).all(|word| word.len() < 3);
    let ends_in_remark =
        title::is_remark(lines[last]) && lines[..last].iter().rev().take(3).all(is_drawn);
    let lines = &lines[..if ends_in_remark && last > start + 3 { last } else { lines.len() }];
    let titles = Vec::from_iter((lines.len() == last).then_some(last + 1));
    let mut paste = Paste { has_cases: true, titles, ..Paste::of(LAYOUT) };
    if let Some(drafts) = above_last_lines(lines, start)
        .or_else(|| above_labels(lines, start))
        .or_else(|| around_arrows(lines, start))
        .or_else(|| lone_case(lines, start))
    {
        return Some(paste.settle_unmarked(drafts));
    }
    let mut entries = by_frame(lines, start)
        .or_else(|| by_drawing(lines, start))
        .or_else(|| by_paragraph(lines, start))
        .or_else(|| by_gap_below(lines, start))?;
    drop_dividers(&mut entries);
    let mut drafts = Vec::new();
    let are_single = entries.iter().all(|entry| entry.rows().len() == 1);
    for entry @ Entry { index, input, below } in entries {
        let output = Vec::from_iter(below.iter().copied().filter(|it| !is_fence(it))).join("\n");
        let output = without_remark(output.trim_matches('\n'));
        match entry.foreign_line(are_single) {
            _ if output.is_empty() => paste.refuse(index, "no output stands below it; add one"),
            Some(at) => paste.refuse(index + 1 + at, FOREIGN),
            None => drafts.push(DraftCase::new(index, without_remark(input.trim()), output)),
        }
    }
    Some(paste.settle_unmarked(drafts)).filter(Paste::is_consistent)
}

/// Each paragraph has as many rows that are alike, and then one value that is unlike them.
fn above_last_lines(lines: &[&str], start: usize) -> Option<Vec<DraftCase>> {
    let paragraphs = paragraphs(lines, start);
    let draft = |&Entry { index, input, below }: &Entry| {
        let (output, rest) = below.split_last().filter(|(_, rest)| !rest.is_empty())?;
        let rows = [&[input], rest].concat();
        let is_one_value =
            |row: &str| matches!(values(row).as_deref(), Ok([one]) if !one.is_list());
        let is_case = is_one_value(output)
            && is_rectangle(&rows)
            && !rows.iter().any(|row| is_one_value(row) || is_prose(row));
        is_case.then(|| DraftCase::new(index, rows.join("\n"), *output))
    };
    paragraphs.iter().map(draft).collect::<Option<Vec<_>>>().filter(|all| all.len() > 2)
}

/// Each paragraph ends in its only label, which is that of its output.
fn above_labels(lines: &[&str], start: usize) -> Option<Vec<DraftCase>> {
    let draft = |&Entry { index, input, below }: &Entry| {
        let (last, rest) = below.split_last()?;
        let named = last.replacen(" = ", ": ", 1);
        let (label::Label::Output, output) = label::label(&named, false)? else { return None };
        let rows = [&[input], rest].concat();
        let is_data = |row: &&str| !row.contains(':') && !title::is_about_cases(row);
        (!output.is_empty() && rows.iter().all(is_data))
            .then(|| DraftCase::new(index, rows.join("\n"), without_remark(output)))
    };
    paragraphs(lines, start).iter().map(draft).collect()
}

/// Each case is three lines, of which the second is only an arrow.
fn around_arrows(lines: &[&str], start: usize) -> Option<Vec<DraftCase>> {
    let rows = Vec::from_iter((start..lines.len()).filter(|&at| !is_blank(lines[at])));
    let draft = |rows: &[usize]| {
        let &[input, between, output] = rows else { return None };
        let are_values = [input, output].iter().all(|&at| values(lines[at]).is_ok());
        (are_values && arrow::strip(lines[between].trim()) == Some(""))
            .then(|| DraftCase::new(input, lines[input].trim(), lines[output].trim()))
    };
    rows.chunks(3).map(draft).collect()
}

/// The whole block is a line of several values above a line of one.
fn lone_case(lines: &[&str], start: usize) -> Option<Vec<DraftCase>> {
    let [Entry { index, input, below: &[output] }] = paragraphs(lines, start)[..] else {
        return None;
    };
    let is_case = values(input).ok()?.len() > 1 && values(output).ok()?.len() == 1;
    is_case.then(|| vec![DraftCase::new(index, input, output)])
}

fn paragraphs<'a>(lines: &'a [&'a str], start: usize) -> Vec<Entry<'a>> {
    let (mut paragraphs, mut index) = (Vec::new(), start);
    for rows in lines[start..].split(|line| is_blank(line)) {
        paragraphs.extend(rows.split_first().map(|(&input, below)| Entry { index, input, below }));
        index += rows.len() + 1;
    }
    paragraphs
}

/// A line of dashes after every output but the last is no part of them.
fn drop_dividers(entries: &mut [Entry]) {
    let Some((last, others)) = entries.split_last_mut() else { return };
    let ending = |entry: &Entry| entry.rows().last().map(|row| row.to_string());
    let is_dashes = |row: &String| row.len() > 1 && row.chars().all(|c| "-=_".contains(c));
    let divider = others.first().and_then(ending).filter(is_dashes);
    let stands_apart = |it: &Entry| {
        let mut rows = it.below.iter().rev().skip_while(|line| is_blank(line));
        ending(it).is_some_and(|row| is_dashes(&row)) && rows.nth(1) == Some(&"")
    };
    if divider.is_some()
        && others.iter().all(|it| ending(it) == divider || stands_apart(it))
        && ending(last) != divider
    {
        for Entry { below, .. } in others {
            *below = &below[..below.iter().rposition(|line| !is_blank(line)).unwrap_or(0)];
        }
    }
}

fn is_blank(line: &str) -> bool {
    line.is_empty() || is_fence(line)
}

impl<'a> Entry<'a> {
    fn rows(&self) -> Vec<&'a str> {
        self.below.iter().copied().filter(|line| !is_blank(line)).collect()
    }

    /// Only outputs that `are_single` lines may be sentences.
    fn foreign_line(&self, are_single: bool) -> Option<usize> {
        let start = self.below.iter().position(|line| !is_blank(line))?;
        let end = self.below.iter().rposition(|line| !is_blank(line))?;
        (start..=end).find(|&at| {
            let line = self.below[at];
            let is_apart = at > start && is_blank(self.below[at - 1])
                || at < end && is_blank(self.below[at + 1]);
            // A drawing may be made of a letter or two.
            let is_spelled = |word: &&str| HashSet::<_>::from_iter(word.chars()).len() > 2;
            let has_words = words(line).filter(is_spelled).count() > 1;
            let is_remark = has_words && (has_digit(line) || line.contains('(') || is_prose(line));
            let is_named =
                line.split_once(" = ").is_some_and(|(name, _)| words(name).next().is_some());
            label::label(line.split(" (").next().unwrap_or(line), false).is_some()
                || title::is_introduction(line)
                || title::is_aside(line)
                || line.starts_with('(') && line.ends_with(").")
                || !are_single
                    && (is_remark
                        || is_named
                        || line.starts_with('"')
                        || is_apart && has_digit(line))
                || line.contains("://")
                || label::is_ruler(line)
                    && at < end
                    && values(self.below[at + 1]).is_ok()
                    && has_digit(self.below[at + 1])
                || has_digit(line)
                    && line.split_once("s ").is_some_and(|(verb, _)| label::is_among(verb, VERBS))
                || arrow::split(line).is_some() && line.contains(char::is_alphanumeric)
        })
    }
}

/// Every input stands in the same words as the first, as in `n = 3`, `Size 3:` or `>> 3`.
fn by_frame<'a>(lines: &'a [&'a str], start: usize) -> Option<Vec<Entry<'a>>> {
    let first = framed(lines[start])?;
    // After a few words, a colon may come and go.
    let has_words = words(first.before).count() > 1;
    let is_optional = |c: char| c == ' ' || c == ':' && has_words;
    let same = |a: &str, b: &str| {
        a.replace(is_optional, "").eq_ignore_ascii_case(&b.replace(is_optional, ""))
    };
    let head = |index: usize| {
        let Framed { before, input, after } = framed(lines[index])?;
        let are_captions =
            has_words && is_caption(lines[index]) && [after, first.after] == [":"; 2];
        (are_captions || same(before, first.before) && same(after, first.after))
            .then_some((index, input))
    };
    let entries = entries(lines, &Vec::from_iter((start..lines.len()).filter_map(head)));
    let only_numbers_cases = title::is_about_cases(lines[start])
        || first.before.is_empty() && [".", ")"].contains(&first.after);
    if only_numbers_cases {
        let entries: Vec<_> = entries.into_iter().map(first_line_apart).collect::<Option<_>>()?;
        return Some(entries).filter(|all| are_told_apart(all));
    }
    let is_labelled = label::label(lines[start], false).is_some()
        || is_caption(lines[start]) && first.before.ends_with(" input ");
    (entries.len() > 1 || is_labelled && entries[0].below.len() > 1).then_some(entries)
}

/// Such as `Here is size 3:`.
fn is_caption(line: &str) -> bool {
    line.ends_with(':') && words(line).count() > 1
}

/// Each input is values above a blank line, and the next one follows its output at once. Text that
/// is copied from a page comes so.
fn by_gap_below<'a>(lines: &'a [&'a str], start: usize) -> Option<Vec<Entry<'a>>> {
    let paragraphs = paragraphs(lines, start);
    let [first, middle @ .., _] = &paragraphs[..] else { return None };
    let head = |it: &Entry<'a>| {
        let (last, above) = (*it.below.last()?, lines[it.index + it.below.len() - 1]);
        (values(last).is_ok() && last.len() < above.len())
            .then_some((it.index + it.below.len(), last))
    };
    let heads = [Some((first.index, first.input))].into_iter().chain(middle.iter().map(head));
    let heads: Vec<_> = heads.collect::<Option<_>>()?;
    let is_such = first.below.is_empty() && values(first.input).is_ok() && heads.len() > 2;
    is_such.then(|| entries(lines, &heads))
}

/// The inputs are numbers, and no drawing between them has a letter or a digit.
fn by_drawing<'a>(lines: &'a [&'a str], start: usize) -> Option<Vec<Entry<'a>>> {
    let heads = (start..lines.len())
        .filter(|&at| lines[at].contains(char::is_alphanumeric) && !is_fence(lines[at]));
    let heads = Vec::from_iter(heads.map(|at| (at, lines[at])));
    let entries = entries(lines, &heads);
    let is_drawn =
        |it: &Entry| values(it.input).is_ok() && it.rows().iter().any(|row| values(row).is_err());
    let has_arrow = lines.iter().any(|line| arrow::strip(line.trim()) == Some(""));
    (heads.len() > 1 && heads[0].0 == start && !has_arrow && entries.iter().all(is_drawn))
        .then_some(entries)
}

/// `heads` has the index and the input of each.
fn entries<'a>(lines: &'a [&'a str], heads: &[(usize, &'a str)]) -> Vec<Entry<'a>> {
    let ends = heads.iter().skip(1).map(|(index, _)| *index).chain([lines.len()]);
    let entry = |(&(index, input), end)| Entry { index, input, below: &lines[index + 1..end] };
    heads.iter().zip(ends).map(entry).collect()
}

/// Each paragraph starts with an input, or is one, with its output as the next paragraph.
fn by_paragraph<'a>(lines: &'a [&'a str], start: usize) -> Option<Vec<Entry<'a>>> {
    let paragraphs = paragraphs(lines, start);
    if paragraphs.iter().step_by(2).any(|it| !it.below.is_empty()) || paragraphs.len() % 2 == 1 {
        return Some(paragraphs).filter(|all| are_told_apart(all));
    }
    let entry = |pair: &[Entry<'a>]| Entry {
        below: &lines[pair[0].index + 1..=pair[1].index + pair[1].below.len()],
        ..pair[0]
    };
    let entries = Vec::from_iter(paragraphs.chunks(2).map(entry));
    let are_alike = paragraphs.iter().all(|it| {
        it.below.is_empty() && values(it.input).is_ok() == values(paragraphs[0].input).is_ok()
    });
    let is_drawing = |it: &Entry| {
        values(it.input).is_ok() && it.rows().len() > 1 && values(&it.rows().join("\n")).is_err()
    };
    Some(entries)
        .filter(|all| (all.len() > 1 || is_drawing(&all[0])) && !are_alike && are_inputs(all))
}

fn first_line_apart<'a>(Entry { index, below, .. }: Entry<'a>) -> Option<Entry<'a>> {
    let at = below.iter().position(|line| !is_blank(line))?;
    Some(Entry { index: index + 1 + at, input: below[at], below: &below[at + 1..] })
}

/// Whether no first line is more likely a title.
fn are_inputs(entries: &[Entry]) -> bool {
    let is_value = |it: &Entry| values(without_remark(it.input)).is_ok();
    let (are_single, are_values) =
        (entries.iter().all(|it| it.rows().len() == 1), entries[1..].iter().all(is_value));
    let is_input = |it: &Entry| {
        (it.input.contains(char::is_alphanumeric) || is_value(it))
            && label::label(it.input, false).is_none()
            && label::heading(it.input).is_none()
            && !it.input.ends_with(':')
            && arrow::split(it.input).is_none()
            && (is_value(it) || are_single || words(it.input).count() < 2 || has_digit(it.input))
    };
    let is_lead_in =
        |it: &Entry| words(it.input).any(|word| label::is_among(word, "input output return"));
    entries.iter().all(is_input)
        && !entries.iter().any(|it| !is_value(it) && is_lead_in(it))
        && (entries.len() > 2 || entries.iter().all(is_value))
        && (is_value(&entries[0]) || !are_values)
}

/// Whether there are several, and the line below each input cannot be more of that input.
fn are_told_apart(entries: &[Entry]) -> bool {
    let is_value = |line: &str| values(without_remark(line)).is_ok();
    let tall = Vec::from_iter(entries.iter().filter(|it| it.rows().len() > 1));
    // A last line that is one value below rows of more is the output, and those rows the input.
    let ends_in_result = |rows: &[&str]| {
        let last = rows[rows.len() - 1];
        !is_rectangle(rows)
            && (matches!(values(without_remark(last)).as_deref(), Ok([_]))
                || is_value(rows[0]) && !is_value(last))
    };
    let goes_on = |it: &&Entry| {
        let first = it.rows()[0];
        width(it.input) == width(first) && is_value(it.input) == is_value(first)
    };
    let is_uneven = |rows: &[&str]| {
        rows.len() == entries[0].rows().len()
            && rows.iter().any(|row| is_value(row))
            && !is_rectangle(rows)
    };
    let all = |is: &dyn Fn(&[&str]) -> bool| tall.iter().all(|it| is(&it.rows()));
    entries.len() > 1
        && are_inputs(entries)
        && (tall.is_empty()
            || !(all(&is_uneven) || all(&ends_in_result) || tall.iter().all(goes_on)))
}
