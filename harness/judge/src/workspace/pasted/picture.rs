//! A side of several rows that shares one of them with an arrow or a label.

use std::collections::HashMap;

use super::{ambiguity, arrow, label, title};
use crate::value::values;

/// A paragraph whose rows are one input, with the arrow beside any of them.
pub struct Grid<'a> {
    pub input: String,
    pub output: &'a str,
    pub lines: usize,
}

/// The grids by their first line. A row could also be a case that has lost its arrow, so there are
/// none unless there are several, and every case has a paragraph to itself.
pub fn grids<'a>(lines: &[&'a str]) -> HashMap<usize, Grid<'a>> {
    let (mut found, mut start) = (HashMap::new(), 0);
    let is_break = |line: &&str| {
        line.is_empty()
            || label::is_fence(line)
            || label::heading(line).is_some()
            || title::is_introduction(line)
            || title::is_surely_about_cases(line)
    };
    for paragraph in lines.split(is_break) {
        let mut outputs = paragraph.iter().filter_map(|line| Some(arrow::split(line)?.1));
        match (outputs.next(), outputs.next()) {
            (_, Some(_)) => return HashMap::new(),
            (Some(output), _) => found.extend(grid(paragraph, output).map(|grid| (start, grid))),
            _ => {}
        }
        start += paragraph.len() + 1;
    }
    if found.len() > 1 { found } else { HashMap::new() }
}

fn grid<'a>(paragraph: &[&str], output: &'a str) -> Option<Grid<'a>> {
    let row = |&line| arrow::split(line).map_or(line, |(input, _)| input).trim_end();
    let rows: Vec<&str> = paragraph.iter().map(row).collect();
    (is_rectangle(&rows) && !output.is_empty()).then(|| Grid {
        input: rows.join("\n"),
        output,
        lines: rows.len(),
    })
}

/// Spaces that fill the rows of a picture to one width are a part of it. `lines` start at its case.
pub fn restore_padding(picture: &mut String, lines: &[&str]) {
    let rows = Vec::from_iter(picture.lines());
    let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
    let is_written =
        |saved: &&[&str]| saved.iter().zip(&rows).all(|(line, row)| line.trim_end().ends_with(row));
    // A label, a blank line and a fence may come first.
    let saved = lines.windows(rows.len().max(2)).take(4).find(is_written).unwrap_or_default();
    let padded = saved.iter().zip(&rows).filter(|(line, _)| line.ends_with(' '));
    let widths = Vec::from_iter(
        padded.map(|(line, row)| row.chars().count() + line.len() - line.trim_end().len()),
    );
    if widths.len() > 1
        && widths.iter().filter(|it| **it == width).count() * 2 > widths.len()
        && widths.iter().all(|it| *it <= width)
        && values(picture).is_err()
    {
        *picture = Vec::from_iter(rows.iter().map(|row| format!("{row:width$}"))).join("\n");
    }
}

/// Whether there are several rows of one width.
pub fn is_rectangle(rows: &[&str]) -> bool {
    let first = rows.first().and_then(|row| width(row)).filter(|&width| width > 1);
    rows.len() > 1 && first.is_some() && rows.iter().all(|row| width(row) == first)
}

/// How many values a row has, or else how many characters, if it has no space.
pub fn width(row: &str) -> Option<usize> {
    match values(row).as_deref() {
        Ok([one]) if one.is_list() => {
            Some(row.split([' ', ',', '[', ']']).filter(|it| !it.is_empty()).count())
        }
        Ok(several @ [_, _, ..]) => Some(several.len()),
        _ if row.split(' ').all(|cell| cell.chars().count() == 1) => Some(row.split(' ').count()),
        _ => (!row.contains([' ', '"'])).then(|| row.chars().count()),
    }
}

/// An `output` that ends the first of `lines`, with the rows that hang below it, and their number.
pub fn hanging(lines: &[&str], output: &str) -> Option<(String, usize)> {
    let output = output.trim();
    let before = lines[0].strip_suffix(output).filter(|before| !before.contains('\t'))?;
    let margin = before.trim_end().chars().count();
    let indent = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
    let hangs = |line: &&&str| {
        indent(line) > margin
            && arrow::split(line).is_none()
            && !(label::is_comment(line) && label::is_plain_comment(line))
    };
    let first = " ".repeat(before.chars().count()) + output;
    let below = lines[1..].iter().take_while(hangs).copied();
    let rows: Vec<&str> = std::iter::once(&*first).chain(below).collect();
    // Lists, strings and words below an output are more often other outputs, or a remark.
    let is_drawn = |row: &&str| {
        let has_content = row.contains(char::is_alphanumeric);
        !(has_content && row.contains([',', '"', '\'', '[', '(', '=', '#']))
            && row.split(' ').filter(|it| label::words(it).any(|word| word.len() > 1)).count() < 2
            && !ambiguity::starts_with_or(row)
    };
    let kind = |row: &str| (row.contains(char::is_alphabetic), label::has_digit(row));
    let is_alike = rows.iter().all(|row| kind(row) == kind(output))
        || rows.len() > 2
            && rows.iter().all(|row| row.len() == first.len() && indent(row) == indent(&first));
    let cut = rows.iter().map(|row| indent(row)).min()?;
    (rows.len() > 1 && is_alike && rows.iter().all(is_drawn)).then(|| {
        (rows.iter().map(|row| &row[cut..]).collect::<Vec<_>>().join("\n"), rows.len() - 1)
    })
}
