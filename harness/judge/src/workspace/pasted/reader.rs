//! The walk over the lines.

use std::collections::BTreeMap;

use super::doubt::{self, Ambiguity};
use super::label::{self, Label};
use super::paste::{DraftCase, Paste, Refusal};
use super::picture::{self, Grid};
use super::title::{self, ArrowCounts, ArrowLine};
use super::{arrow, block};
use crate::value::values;

/// A `Truthy:` or `Falsy:` that is in force.
#[derive(Clone, Copy)]
struct Heading {
    output: bool,
    /// Whether it is only `True` or `False`, which could also be an input.
    is_bare: bool,
    index: usize,
    /// Whether a blank line has followed its inputs.
    is_interrupted: bool,
}

struct PasteReader<'a> {
    lines: Vec<&'a str>,
    /// The index of the next line to read.
    next: usize,
    heading: Option<Heading>,
    /// Whether the file writes `Output => 9`.
    labels_have_arrows: bool,
    arrow_counts: ArrowCounts,
    grids: BTreeMap<usize, Grid<'a>>,
    /// Whether the last line read was part of a case.
    is_among_cases: bool,
    /// Whether the last case ended in lines of output, of which more could follow.
    follows_block: bool,
    drafts: Vec<DraftCase>,
    paste: Paste,
}

const NO_CASE: &str = "this is no case; write it as `input -> output`, or start it with `# `";

pub fn read(text: &str) -> Paste {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let is_output =
        |line: &str, by_arrow| matches!(label::label(line, by_arrow), Some((Label::Output, _)));
    let arrow_counts = ArrowCounts::of(&lines);
    let has_arrow_label = |line: &&str| is_output(line, true) && !is_output(line, false);
    let mut reader = PasteReader {
        labels_have_arrows: lines.iter().any(has_arrow_label)
            && lines.iter().filter(|line| label::label(line, true).is_some()).count()
                >= arrow_counts.all,
        grids: picture::grids(&lines),
        lines,
        next: 0,
        heading: None,
        arrow_counts,
        is_among_cases: false,
        follows_block: false,
        drafts: Vec::new(),
        paste: Paste::default(),
    };
    while reader.next < reader.lines.len() {
        let (index, cases) = (reader.next, reader.drafts.len());
        reader.next += 1;
        let read = reader.read_from(index);
        reader.is_among_cases = reader.drafts.len() > cases;
        if let Err(reason) = read {
            reader.paste.refusals.push(Refusal { line: index + 1, reason });
        }
    }
    reader.paste.settle(&reader.drafts);
    reader.paste
}

impl PasteReader<'_> {
    /// Reads the line at `index`, and any after it that belong to the same case.
    fn read_from(&mut self, index: usize) -> Result<(), Ambiguity> {
        let line = self.lines[index].trim_start();
        if line.is_empty() || label::is_fence(line) {
            if let Some(heading) = self.heading.as_mut().filter(|_| self.is_among_cases) {
                heading.is_interrupted = true;
            }
            return Ok(());
        }
        if let Some(grid) = self.grids.remove(&index).filter(|_| self.heading.is_none()) {
            self.next = index + grid.lines;
            return self.read_arrow(index, &grid.input, grid.output);
        }
        if let Some(output) = label::heading(line).filter(|_| arrow::split(line).is_none()) {
            return self.read_heading(index, output);
        }
        if self.heading.is_some_and(|heading| label::mentions(line, !heading.output))
            && arrow::split(line).is_none()
            && values(doubt::without_remark(line)).is_err()
        {
            return Err("it may be a heading; write `Truthy:` or `Falsy:`, or reword it".into());
        }
        if label::is_comment(line) {
            let may_be_data =
                self.heading.is_some() || self.follows_block || arrow::split(line).is_some();
            return match may_be_data && !label::is_plain_comment(line) {
                true => Err("it may be a comment or data; put data in quotes, and a space \
                             after a comment's `#`"
                    .into()),
                false => Ok(()),
            };
        }
        let is_word_under_heading = self.heading.is_some() && !line.contains(':');
        match label::label(line, self.labels_have_arrows).filter(|_| !is_word_under_heading) {
            // `Input:  Output:` above two columns.
            Some((Label::Input, rest))
                if label::label(rest, false) == Some((Label::Output, "")) =>
            {
                Ok(())
            }
            Some((Label::Input, _)) => self.read_labelled(index),
            Some((Label::Output, _)) => Err("this output has no `Input:` above it; add one".into()),
            None => self.read_unlabelled(index),
        }
    }

    fn read_heading(&mut self, index: usize, output: bool) -> Result<(), Ambiguity> {
        let line = self.lines[index].trim_start();
        let is_bare = label::is_among(line, "true false");
        match self.heading.filter(|_| is_bare) {
            Some(heading) if heading.output == output => {
                self.add_under(heading, index, line);
                Ok(())
            }
            Some(heading) if !heading.is_bare => {
                Err("it may be a heading or an input; add a colon, or write it with an arrow"
                    .into())
            }
            _ => {
                self.heading = Some(Heading { output, is_bare, index, is_interrupted: false });
                Ok(())
            }
        }
    }

    fn read_labelled(&mut self, index: usize) -> Result<(), Ambiguity> {
        let labelled = block::labelled(&self.lines[index..], self.labels_have_arrows);
        self.next = index + labelled.lines;
        self.paste.has_cases |= labelled.output_at.is_some();
        self.heading = None;
        let [input, output] = labelled.sides?;
        let indices = [index, index + labelled.output_at.unwrap_or(0)];
        self.add(indices, doubt::without_remark(&input), &output);
        self.follows_block = labelled.ends_in_block;
        Ok(())
    }

    fn read_unlabelled(&mut self, index: usize) -> Result<(), Ambiguity> {
        let line = self.lines[index].trim_start();
        let (text, lines) = block::whole_lists(&self.lines[index..]);
        self.next = index + lines;
        if let Some((input, output)) = arrow::split(&text) {
            return self.read_arrow(index, input, output);
        }
        let Some(heading) = self.heading else {
            let heads_columns = self.drafts.is_empty() && title::names_columns(line);
            let is_title = title::is_about_cases(line) || title::is_introduction(line);
            if label::is_ruler(line) || is_title || title::is_numbering(line) || heads_columns {
                return Ok(());
            }
            let (before, lines) = block::before_arrow(&self.lines[index..]);
            self.next = index + lines;
            let (input, output) = before.ok_or(NO_CASE)?;
            return self.read_arrow(index, &input, output);
        };
        if title::is_surely_about_cases(line) {
            self.heading = Some(heading).filter(|_| heading.index + 1 == index);
            Ok(())
        } else if label::is_ruler(line) && heading.index + 1 == index {
            Ok(())
        } else if label::is_ruler(line) || title::is_introduction(line) {
            Err("it may be a title or an input; start it with `# `, or put it in quotes".into())
        } else {
            self.add_under(heading, index, &text);
            Ok(())
        }
    }

    fn read_arrow(&mut self, index: usize, input: &str, output: &str) -> Result<(), Ambiguity> {
        let is_underlined = self.drafts.is_empty()
            && self.lines.get(self.next).is_some_and(|line| label::is_ruler(line));
        let company = self.arrow_counts.company(!self.is_among_cases, is_underlined);
        let kind = title::classify(input, output, company, self.drafts.is_empty());
        if let ArrowLine::Title = kind {
            self.paste.titles.push(index + 1);
            return Ok(());
        }
        self.paste.has_cases = true;
        if let ArrowLine::Unclear = kind {
            return Err(
                "it may be a title or a case; start it with `# `, or quote its sides".into()
            );
        }
        if input.ends_with('<') && !input.trim_end_matches('<').ends_with(char::is_alphabetic)
            || output.starts_with('>') && input.ends_with(' ')
        {
            return Err("its arrow has two heads; write one case a line, with `->`".into());
        }
        if output.trim().is_empty() {
            let is_always_below = self.arrow_counts.ends_every_line() && self.next == index + 1;
            let (below, lines) = block::after_arrow(&self.lines[self.next..], is_always_below);
            self.next += lines;
            let below =
                below.ok_or("nothing says where its output ends; add a blank line there")?;
            let input = if input.contains('\n') { input.trim_end() } else { input.trim() };
            self.add([index; 2], input, &below);
            self.follows_block = lines > 0;
            return Ok(());
        }
        let output = match label::label(output, false) {
            Some((Label::Output, text)) if !text.is_empty() => text,
            _ => output,
        };
        let hanging = picture::hanging(&self.lines[self.next - 1..], output);
        self.next += hanging.as_ref().map_or(0, |(_, rows)| *rows);
        let output =
            hanging.as_ref().map_or(doubt::without_remark(output.trim()), |(rows, _)| rows);
        if !arrow::outside(output).is_empty() {
            return Err("it has more than one arrow; put the side that holds one in quotes".into());
        }
        if let Some(heading) = self.heading {
            let is_truth =
                matches!(values(output).as_deref(), Ok([one]) if one.as_truth().is_some());
            if heading.is_interrupted {
                self.heading = None;
            } else if !is_truth {
                return Err("both its heading and its arrow give an output; put ` # ` before a \
                            remark, or the whole input in quotes"
                    .into());
            }
        }
        let input = if input.contains('\n') { input.trim_end() } else { input.trim() };
        self.add([index; 2], input, output);
        Ok(())
    }

    fn add_under(&mut self, heading: Heading, index: usize, text: &str) {
        self.paste.has_cases = true;
        self.add([index; 2], doubt::without_remark(text.trim()), &heading.output.to_string());
        self.drafts.last_mut().expect("one was just added").is_headed = true;
    }

    fn add(&mut self, indices: [usize; 2], input: &str, output: &str) {
        let sides = [input, doubt::without_remark(output)].map(String::from);
        self.drafts.push(DraftCase {
            lines: indices.map(|index| index + 1),
            sides,
            is_headed: false,
        });
        self.follows_block = false;
    }
}
