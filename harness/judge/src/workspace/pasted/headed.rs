//! Inputs under `Truthy:` and `Falsy:` that are not one to a line: grids, and several to a line.

use super::draft::DraftCase;
use super::label::{self, is_fence};
use super::paste::Paste;
use super::picture::width;
use super::{arrow, title};
use crate::value::{masked, pieces, values};

/// So few values a line, and as many under each heading, may well be one input.
const MOST_OF_ONE_INPUT: usize = 4;

/// What stands under one heading.
struct Section<'a> {
    output: bool,
    paragraphs: Vec<Paragraph<'a>>,
}

struct Paragraph<'a> {
    index: usize,
    rows: Vec<&'a str>,
}

/// `None` for a block that has other lines, or one input to a line.
pub fn read(lines: &[&str]) -> Option<Paste> {
    let sections = sections(lines)?;
    several_to_a_line(&sections).or_else(|| grids(&sections))
}

fn sections<'a>(lines: &[&'a str]) -> Option<Vec<Section<'a>>> {
    let (mut sections, mut is_open) = (Vec::<Section>::new(), false);
    for (index, &line) in lines.iter().enumerate() {
        let beside = line
            .split_once(": ")
            .and_then(|(name, row)| Some((label::heading(&format!("{name}:"))?, row)));
        let heading = label::heading(line).map(|output| (output, "")).or(beside);
        sections.extend(heading.map(|(output, _)| Section { output, paragraphs: Vec::new() }));
        let row = heading.map_or(line, |(_, row)| row);
        if row.is_empty() || is_fence(row) || sections.is_empty() && title::is_about_cases(row) {
            is_open = false;
            continue;
        }
        let paragraphs =
            &mut sections.last_mut().filter(|_| arrow::split(row).is_none())?.paragraphs;
        if !std::mem::replace(&mut is_open, true) || heading.is_some() {
            paragraphs.push(Paragraph { index, rows: Vec::new() });
        }
        paragraphs.last_mut()?.rows.push(row);
    }
    Some(sections)
}

/// Each heading has one row of values, or rows that commas join.
fn several_to_a_line(sections: &[Section]) -> Option<Paste> {
    let (mut drafts, mut counts) = (Vec::new(), Vec::new());
    for Section { output, paragraphs } in sections {
        let [Paragraph { index, rows }] = &paragraphs[..] else { return None };
        let before = drafts.len();
        for (offset, row) in rows.iter().enumerate() {
            let row = row.strip_suffix(',').or(Some(*row).filter(|_| offset + 1 == rows.len()))?;
            values(row).ok().filter(|_| !masked(row).contains('='))?;
            let inputs = pieces(row).into_iter().map(|it| it.trim_matches([',', ' ', '\t']));
            drafts.extend(
                inputs.map(|input| DraftCase::new(index + offset, input, output.to_string())),
            );
        }
        counts.push(drafts.len() - before);
    }
    let look = |draft: &DraftCase| {
        let value = values(&draft.sides[0]).ok()?.pop()?;
        Some((std::mem::discriminant(&value), value.is_number()))
    };
    let are_alike = drafts.iter().all(|draft| look(draft) == look(&drafts[0]));
    let most = counts.iter().copied().max().filter(|&most| most > 1 && are_alike)?;
    let mut paste =
        Paste { has_cases: true, ..Paste::of("several inputs to a line, under headings") };
    if most <= MOST_OF_ONE_INPUT && counts.iter().all(|&count| count == most) {
        let reason =
            "it may be one input or several; put one on each line, or write each case with `->`";
        paste.refuse(sections[0].paragraphs[0].index, reason);
    }
    Some(paste.settle(drafts))
}

/// Some heading has several paragraphs, and most paragraphs have several rows that line up.
fn grids(sections: &[Section]) -> Option<Paste> {
    let all = Vec::from_iter(sections.iter().flat_map(|section| &section.paragraphs));
    let tall = Vec::from_iter(all.iter().filter(|it| it.rows.len() > 1));
    let is_row = |row: &&str| {
        !row.trim_start().starts_with(['"', '\'']) && !row.contains("[[") && !title::is_aside(row)
    };
    let common_width = |it: &Paragraph| {
        width(it.rows[0]).filter(|&first| it.rows.iter().all(|row| width(row) == Some(first)))
    };
    let is_drawn = |it: &Paragraph| {
        it.rows.iter().all(|row| !row.contains(char::is_alphanumeric) || row.starts_with(' '))
            && it.rows.iter().any(|row| row.contains(' '))
    };
    let is_one_list = |it: &Paragraph| {
        it.rows.iter().any(|row| values(row).is_err())
            && matches!(values(&it.rows.join("\n")).as_deref(), Ok([_]))
    };
    if all.len() <= sections.len()
        || 2 * tall.len() <= all.len()
        || tall.iter().any(|it| is_one_list(it) || !it.rows.iter().all(is_row))
    {
        return None;
    }
    let widths = Vec::from_iter(tall.iter().map(|it| common_width(it)));
    let is_square = |(it, width): (&&&Paragraph, &Option<usize>)| *width == Some(it.rows.len());
    let have_one_height = tall.iter().all(|it| it.rows.len() == tall[0].rows.len());
    let have_one_width = widths.iter().all(|width| *width == widths[0]);
    let are_grids = match widths.iter().filter(|width| width.is_none()).count() {
        // Rows of one width, in groups of any size, are inputs that are sorted into kinds.
        0 => {
            widths.iter().any(|&width| width > Some(1))
                && (!have_one_width || have_one_height || tall.iter().zip(&widths).all(is_square))
        }
        _ => {
            tall.iter().all(|it| is_drawn(it) || common_width(it).is_some())
                || have_one_height && tall.len() > 3
        }
    };
    let drafts = sections.iter().flat_map(|Section { output, paragraphs }| {
        paragraphs.iter().map(|it| DraftCase::new(it.index, it.rows.join("\n"), output.to_string()))
    });
    let paste = Paste { has_cases: true, ..Paste::of("grids under headings") };
    are_grids.then(|| paste.settle(drafts.collect()))
}
