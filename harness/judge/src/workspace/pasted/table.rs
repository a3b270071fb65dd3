//! One case to a line, with something other than an arrow between its sides.

use std::ops::Range;

use super::cells::{cells, gaps, names_a_side, sides, spaces, verb, without_asides, without_comma};
use super::draft::DraftCase;
use super::label::{self, counts_up, has_digit, is_among, words};
use super::paste::Paste;
use super::title::{self, INPUT_NAMES, OUTPUT_NAMES};
use super::{ambiguity, arrow};
use crate::value::{Shape, masked, truth, values};

/// What may divide a row, the least likely to be data first.
#[rustfmt::skip]
const MARKS: [&str; 21] = [
    "<-->", "<->", "<=>", "↔", "\t", "|", "≈", " ~ ", "===", "==", " Output: ", ": ", "=", " - ", " — ",
    " – ", " >> ", " > ", "; ", " // ", " # ",
];
/// These mean that each side gives the other.
const BOTH_WAYS: usize = 4;
const LAYOUT: &str = "a table";
const NO_ROW: &str =
    "it does not divide as the other rows do; write it as they are, or start it with `# `";

#[derive(Clone, Copy)]
struct Row<'a> {
    index: usize,
    text: &'a str,
}

struct Table<'a> {
    /// The line that names the columns.
    heading: Option<Row<'a>>,
    rows: Vec<Row<'a>>,
    /// The lines that could be rows, but are sentences.
    remarks: Vec<Row<'a>>,
    has_blank_lines: bool,
}

/// `None` for a block that is not like a table.
pub fn read(lines: &[&str]) -> Option<Paste> {
    // A heading gives the outputs itself.
    let is_heading = |line: &&str| line.ends_with(':') && label::heading(line).is_some();
    // So do the words `The output for 20 is:`, and all below them is that output.
    let has_input = |line: &&str| {
        title::is_introduction(line) && has_digit(line) && names_a_side(line, "output")
    };
    let table =
        Table::of(lines).filter(|_| !lines.iter().any(|it| is_heading(it) || has_input(it)))?;
    if let Some(turned) = table.turned() {
        return Some(turned);
    }
    let by_gaps = || table.by_gaps().filter(Paste::is_consistent);
    let by_mark = verb(table.rows[0].text).into_iter().chain(MARKS).find_map(|mark| {
        let paste = table.divided(mark, &|row| cells(row, mark)).filter(Paste::is_consistent)?;
        // A sign within a column is data.
        let is_within = |row: &Row| matches!(&gaps(row.text)[..], [a, b] if [a, b].iter().any(|it| cells(it, mark).len() > 1));
        (mark == "\t" || !table.rows.iter().all(is_within)).then_some(paste)
    });
    match by_mark {
        Some(paste) if !paste.is_whole() => {
            // The sign may be data after all, if the columns have names.
            by_gaps().filter(|it| it.is_whole() && table.heading.is_some()).or(Some(paste))
        }
        found => found.or_else(by_gaps),
    }
}

/// Each row is divided at the last `separator` outside quotes and brackets.
pub fn with_separator(lines: &[&str], separator: &str) -> Paste {
    let halves = |row| {
        let at = masked(str::trim(row)).rfind(separator).filter(|_| !separator.is_empty());
        at.map_or(vec![row], |at| {
            vec![row.trim()[..at].trim(), row.trim()[at + separator.len()..].trim()]
        })
    };
    let table = Table::of(lines);
    table.as_ref().and_then(|table| table.divided("", &halves)).unwrap_or_else(|| {
        let mut paste = Paste { has_cases: true, ..Paste::of(LAYOUT) };
        let first = table.map_or(0, |table| table.rows[0].index);
        paste.refuse(first, format!("most lines have no {separator:?}; name another separator"));
        paste
    })
}

impl<'a> Table<'a> {
    fn of(lines: &[&'a str]) -> Option<Self> {
        let is_ruler = |line: &str| {
            label::is_ruler(&line.replace([':', '+'], "-")) && line.contains(['-', '=', '_'])
        };
        let (mut rows, mut remarks) = (Vec::<Row>::new(), Vec::new());
        for (index, &text) in lines.iter().enumerate() {
            // An indented `#` with a gap after it is in a column.
            let is_cell = text.starts_with(' ') && text.trim_start().starts_with("#  ");
            let is_comment = label::is_comment(text) && label::is_plain_comment(text) && !is_cell;
            let is_title = title::is_about_cases(text) || title::is_introduction(text);
            if title::is_remark(text)
                || is_title && !rows.is_empty() && !names_a_side(text, OUTPUT_NAMES)
            {
                remarks.push(Row { index, text });
            } else if !(text.is_empty()
                || label::is_fence(text)
                || is_ruler(text)
                || is_comment
                || is_title && !names_a_side(text, OUTPUT_NAMES))
            {
                rows.push(Row { index, text });
            }
        }
        let [first, others @ ..] = &rows[..] else { return None };
        let is_underlined = lines.get(first.index + 1).is_some_and(|line| is_ruler(line));
        let is_named =
            names_a_side(first.text, OUTPUT_NAMES) || names_a_side(first.text, INPUT_NAMES);
        let is_alone = |line: &str| {
            !others.iter().any(|row| row.text != line && names_a_side(row.text, OUTPUT_NAMES))
                && values(line).is_err()
        };
        let has_no_value = spaces(first.text).iter().all(|it| values(it).is_err());
        let stands_out = !first.text.contains(['"', '\''])
            && others.len() > 1
            && (!has_digit(first.text) && others.iter().all(|row| has_digit(row.text))
                || has_no_value && others.iter().all(|row| values(row.text).is_ok()));
        let is_usual = matches!(Vec::from_iter(words(first.text))[..], [a, b] if is_among(a, "input") && is_among(b, "output"));
        let has_heading = !others.is_empty()
            && first.text.contains(char::is_alphabetic)
            && (is_underlined || is_usual || is_named && is_alone(first.text) || stands_out);
        let heading = has_heading.then(|| rows.remove(0));
        rows.retain(|row| heading.is_none_or(|heading| heading.text != row.text));
        let has_blank_lines = lines[rows.first()?.index..rows.last()?.index].contains(&"");
        Some(Self { heading, rows, remarks, has_blank_lines })
    }

    /// A row of inputs that count up, above a row of their outputs. Each starts with its name.
    fn turned(&self) -> Option<Paste> {
        let rows = Vec::from_iter(self.heading.iter().chain(&self.rows));
        let [inputs, outputs] = rows[..] else { return None };
        let split = |row: &Row<'a>| cells(row.text, if row.text.contains('|') { "|" } else { " " });
        let ([_, above @ ..], [name, below @ ..]) = (&split(inputs)[..], &split(outputs)[..])
        else {
            return None;
        };
        let is_turned =
            above.len() == below.len() && values(name).is_err() && counts_up(&above.join(" "));
        let drafts = above.iter().zip(below).map(|(a, b)| DraftCase::new(inputs.index, *a, *b));
        let paste = Paste { has_cases: true, ..Paste::of("a table with a case in each column") };
        is_turned.then(|| paste.settle_unmarked(drafts.collect()))
    }

    /// By runs of spaces, or by the one space that each row has, or where the columns line up.
    fn by_gaps(&self) -> Option<Paste> {
        let count = |split: fn(&str) -> Vec<&str>| {
            let mut counts = self.rows.iter().map(|row| without_asides(split(row.text)).len());
            counts.next().filter(|&first| first > 1 && counts.all(|count| count == first))
        };
        let is_named = |split: fn(&str) -> Vec<&str>| {
            count(split)
                .is_some_and(|count| self.heading.is_some_and(|it| split(it.text).len() == count))
        };
        let has_values = |side: usize| {
            self.rows.iter().all(|row| {
                spaces(row.text).get(side).is_some_and(|it| values(without_comma(it)).is_ok())
            })
        };
        let is_plain = self.heading.is_some()
            || self.rows.len() > 2
                && !self.has_blank_lines
                && (self.rows.len() > 5
                    || has_values(0)
                    || has_values(1)
                    || self.rows.iter().any(|it| it.text.contains("  ")));
        if self.rows.len() < 2 && self.heading.is_none() {
            None
        } else if count(gaps) == Some(2) || is_named(gaps) {
            self.divided("", &gaps)
        } else if count(spaces) == Some(2) && is_plain || is_named(spaces) {
            self.divided("", &spaces)
        } else if let Some(column) = self.gutter() {
            self.divided("", &|row| {
                let (input, output) =
                    row.split_at(row.char_indices().nth(column).map_or(row.len(), |(at, _)| at));
                [input.trim(), output.trim()].into_iter().filter(|side| !side.is_empty()).collect()
            })
        } else {
            self.divided("", &gaps).or_else(|| {
                self.divided("", &spaces).filter(|it| !it.is_whole() && self.rows.len() > 2)
            })
        }
    }

    /// The column of the one widest gap that runs through all rows, and between two names if any.
    fn gutter(&self) -> Option<usize> {
        // For each column, how many rows have text in it.
        let mut filled = Vec::new();
        for row in &self.rows {
            let masked = masked(row.text);
            filled.resize(filled.len().max(row.text.chars().count()), 0);
            (0..).zip(row.text.char_indices()).for_each(|(column, (at, _))| {
                filled[column] += usize::from(masked.as_bytes()[at] != b' ')
            });
        }
        let mut gutters = Vec::<Range<usize>>::new();
        for column in (0..filled.len()).filter(|&column| filled[column] == 0) {
            match gutters.last_mut() {
                Some(last) if last.end == column => last.end += 1,
                _ => gutters.push(column..column + 1),
            }
        }
        gutters.retain(|gutter| gutter.start > 0);
        if let Some(heading) = self.heading {
            let [_, output] = gaps(heading.text)[..] else { return None };
            let start = heading.text.chars().count() - output.chars().count();
            return gutters
                .iter()
                .filter(|it| it.start <= start)
                .max_by_key(|it| (it.end.abs_diff(start) < 3, it.len()))
                .map(|it| it.start);
        }
        gutters.sort_by_key(|gutter| gutter.len());
        // The longest input may leave only one space.
        let is_mostly_wide = |gutter: &&Range<usize>| {
            5 * filled[gutter.start - 1] <= self.rows.len()
                && 5 * filled.get(gutter.end).unwrap_or(&0) >= 4 * self.rows.len()
        };
        let widest = match &gutters[..] {
            [.., next, widest] => Some(widest).filter(|it| it.len() > next.len() + 1),
            _ => gutters.last().filter(|it| it.len() > 1),
        };
        let aligned = Vec::from_iter(gutters.iter().filter(is_mostly_wide));
        let aligned = aligned.first().copied().filter(|_| aligned.len() == 1);
        Some(widest.or(aligned).filter(|_| !self.has_blank_lines)?.start)
    }

    /// Among the rows, a sentence that `divides` as they do may be one of them, and a caption may
    /// change the rule.
    fn skip_remarks(&self, paste: &mut Paste, divides: &dyn Fn(&'a str) -> bool) {
        for &Row { index, text } in &self.remarks {
            let is_among_rows = self.rows[0].index < index && text.contains(char::is_alphabetic);
            if is_among_rows && divides(text) && !title::is_explanation(text) {
                paste.refuse(
                    index,
                    "it may be a row or a remark; remove the remark in it, or start it with `# `",
                );
            } else if is_among_rows && text.ends_with(':') && title::is_remark(text) {
                paste.refuse(
                    index,
                    "the rows below it may follow another rule; start it with `# ` if not",
                );
            }
            paste.titles.push(index + 1);
        }
    }

    /// `None` unless most rows have several cells.
    fn divided(&self, mark: &str, split: &dyn Fn(&'a str) -> Vec<&'a str>) -> Option<Paste> {
        let rows = Vec::from_iter(
            self.rows.iter().map(|row| (row.index, without_asides(split(row.text)))),
        );
        let is_named = self.heading.is_some_and(|heading| split(heading.text).len() == 2);
        let is_case = |cells: &[&str]| {
            let is_data = |it: &&str| it.contains(char::is_alphanumeric) || values(it).is_ok();
            cells.len() > 1 && (is_named || cells.iter().any(is_data))
        };
        let mut counts = Vec::from_iter(
            rows.iter().filter(|(_, cells)| is_case(cells)).map(|(_, cells)| cells.len()),
        );
        counts.sort();
        let count = *counts.get(counts.len() / 2).filter(|_| 3 * counts.len() >= 2 * rows.len())?;
        let mut paste = Paste { has_cases: rows.len() > 1, ..Paste::of(LAYOUT) };
        self.skip_remarks(&mut paste, &|line| split(line).len() == count);
        paste.titles.extend(self.heading.map(|heading| heading.index + 1));
        let names =
            self.heading.map(|heading| split(heading.text)).filter(|names| names.len() == count);
        let is_list = |cell: &str| matches!(values(cell).as_deref(), Ok([one]) if one.is_list());
        let stands_out =
            |cells: &[&str]| cells.iter().position(|it| is_list(it)) == Some(count - 1);
        let ends_in_list = names.is_some() && rows.iter().all(|(_, cells)| stands_out(cells));
        let is_decided =
            |cells: &[&str]| cells.iter().position(|it| truth(it).is_some()) == Some(count - 1);
        let ends_in_truth = rows.iter().all(|(_, cells)| is_decided(cells));
        let by_look = (ends_in_list || ends_in_truth).then(|| [0..count - 1, count - 1..count]);
        let Some([inputs, outputs]) = sides(count, names.as_deref()).or(by_look) else {
            let reason = "nothing says which of its columns are the output; name them in a first \
                          row such as `a  b  Output`, or write `->` before the output";
            paste.refuse(rows[0].0, reason);
            return Some(paste);
        };
        let is_bare = |cell: &&str| {
            let cell = without_comma(cell);
            !cell.contains([' ', ',']) || values(cell).is_ok_and(|it| it.len() == 1)
        };
        let are_bare = rows.iter().all(|(_, cells)| cells.iter().all(is_bare));
        let mut drafts = Vec::new();
        for (index, cells) in &rows {
            let is_shaft = mark.starts_with('=') && cells.iter().any(|it| it.starts_with('>'));
            let has_arrow = is_shaft || cells.iter().any(|it| !arrow::outside(it).is_empty());
            if cells.len() != count
                || has_arrow
                || label::label(cells[0], false).is_some() && cells[0].len() > 3
            {
                paste.refuse(*index, NO_ROW);
                continue;
            }
            let cells = Vec::from_iter(cells.iter().copied().map(without_comma));
            let [input, output] = [&inputs, &outputs]
                .map(|side| cells[side.clone()].join(if are_bare { " " } else { "\n" }));
            let rough = if ["≈", " ~ "].contains(&mark) { "~" } else { "" };
            drafts.push(DraftCase::new(*index, input, format!("{rough}{output}")));
        }
        if drafts.iter().all(|it| it.sides[0].len() > 1 && it.sides[0].ends_with(','))
            && mark.is_empty()
        {
            drafts.iter_mut().for_each(|it| _ = it.sides[0].pop());
        }
        let is_written_out = |DraftCase { sides: [input, _], .. }: &DraftCase| {
            input.ends_with(')') && !input.contains(':') || values(input).is_ok()
        };
        if mark == "=" {
            keep_operands(&mut drafts);
        }
        let may_define = mark == "="
            && drafts.iter().any(|it| it.sides[0].parse::<char>().is_ok_and(char::is_alphabetic));
        let is_alone = rows.len() == 1 && self.heading.is_none() && !mark.is_empty();
        if may_define || is_alone && !drafts.iter().all(is_written_out) {
            return None;
        }
        let sides = drafts
            .iter()
            .map(|it| it.sides.each_ref().map(|side| ambiguity::without_sure_aside(side)));
        let Shape { input, output, .. } = Shape::of_pasted(&Vec::from_iter(sides));
        if MARKS[..BOTH_WAYS].contains(&mark) && input.kind == output.kind {
            let both = |it: DraftCase| {
                [DraftCase::new(it.lines[0] - 1, &it.sides[1], &it.sides[0]), it].into_iter().rev()
            };
            drafts = drafts.into_iter().flat_map(both).collect();
            drafts.dedup_by(|a, b| a.sides == b.sides);
        }
        let paste = paste.settle_unmarked(drafts);
        Some(Paste { has_cases: paste.has_cases || paste.is_whole(), ..paste })
    }
}

/// Where every row is such as `1 + 2 = 3`, the sign is the task and no part of the input.
fn keep_operands(drafts: &mut [DraftCase]) {
    let is_sign = |c: char| "+*×/^!&%⊕".contains(c);
    let signs = |it: &DraftCase| masked(&it.sides[0]).replace(|c| !is_sign(c), "");
    let operands = |it: &DraftCase| it.sides[0].replace(is_sign, " ").trim().to_owned();
    let is_operation = |it: &DraftCase| {
        signs(it) == signs(&drafts[0])
            && (!it.sides[0].contains('/') || it.sides[0].contains(" / "))
            && signs(it) == it.sides[0].replace(|c| !is_sign(c), "")
            && values(&operands(it)).is_ok()
    };
    if drafts.len() > 2 && drafts.iter().all(is_operation) {
        drafts.iter_mut().for_each(|it| it.sides[0] = operands(it));
    }
}
