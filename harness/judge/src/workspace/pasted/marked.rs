//! Cases that are marked out by arrows, by `Input:` and `Output:`, or by `Truthy:` and `Falsy:`.

use std::collections::HashMap;

use super::ambiguity::{self, Ambiguity};
use super::draft::DraftCase;
use super::label::{self, Label};
use super::paste::{Doubted, Paste};
use super::picture::{self, Grid};
use super::title::{self, ArrowCounts, ArrowLine};
use super::{arrow, block};
use crate::value::{truth, values};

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
    grids: HashMap<usize, Grid<'a>>,
    /// Whether the last line read was part of a case.
    is_among_cases: bool,
    /// Whether the last case ended in lines of output, of which more could follow.
    follows_block: bool,
    /// The last line that said how the cases are written.
    description: Option<String>,
    drafts: Vec<DraftCase>,
    paste: Paste,
}

const NO_CASE: &str = "this is no case; write it as `input -> output`, or start it with `# `";

pub fn read(lines: &[&str]) -> Paste {
    let lines = lines.to_vec();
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
        description: None,
        drafts: Vec::new(),
        paste: Paste::of("lines with arrows, labels or headings"),
    };
    while reader.next < reader.lines.len() {
        let (index, cases) = (reader.next, reader.drafts.len());
        reader.next += 1;
        let read = reader.read_from(index);
        reader.is_among_cases = reader.drafts.len() > cases;
        if let Err(reason) = read {
            reader.paste.refuse(index, reason);
        }
    }
    reader.paste.settle(reader.drafts)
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
            && values(ambiguity::without_remark(line)).is_err()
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
        if self.lines[indices[1]].split_once(':').is_some_and(|(label, _)| label.ends_with(')')) {
            let reason = "its label may say how to take the output; remove the words in brackets";
            self.paste.doubts.push(Doubted { line: indices[1] + 1, reason });
        }
        self.add(indices, ambiguity::without_remark(&input), &output);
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
            let counts_case = line == (self.drafts.len() + 1).to_string();
            let is_numbering = title::is_numbering(line)
                || counts_case && self.is_above_input() && !self.follows_block;
            if line.contains("-indexed") {
                self.describe(line)?;
            }
            if label::is_ruler(line) || is_title || is_numbering || heads_columns {
                return Ok(());
            }
            if self.explains_truth_value(index) {
                self.paste.titles.push(index + 1);
                return Ok(());
            }
            let (before, lines) = block::before_arrow(&self.lines[index..]);
            self.next = index + lines;
            let paragraph = &self.lines[index..self.next];
            // Words may be the start of the input below.
            let is_apart =
                self.lines.get(self.next).is_none_or(|next| arrow::split(next).is_none());
            let is_remark = paragraph.iter().all(|line| title::is_remark(line))
                || is_apart && title::are_remarks(paragraph);
            if before.is_none() && is_remark && !self.may_go_on() {
                self.paste.titles.extend(index + 1..=self.next);
                return Ok(());
            }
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

    /// Cases under two descriptions follow different rules, so no answer could pass them all.
    fn describe(&mut self, description: &str) -> Result<(), Ambiguity> {
        let words = description.to_lowercase().replace(' ', "");
        match self.description.replace(words.clone()) {
            Some(earlier) if earlier != words && !self.drafts.is_empty() => {
                Err("the cases below it may follow another rule than those above; keep one kind, \
                     or start this line with `# `"
                    .into())
            }
            _ => Ok(()),
        }
    }

    /// Whether the line is indented below `… -> true`, which nothing can go on from.
    fn explains_truth_value(&self, index: usize) -> bool {
        let is_unindented_case = |line: &str| {
            !line.starts_with(' ')
                && arrow::split(line).is_some_and(|(_, output)| truth(output.trim()).is_some())
        };
        self.is_among_cases
            && self.lines[index].starts_with("  ")
            && is_unindented_case(self.lines[index - 1])
    }

    /// Whether a line of words could be more of the last output.
    fn may_go_on(&self) -> bool {
        self.follows_block
            && self.drafts.last().is_some_and(|it| it.sides[1].contains(char::is_alphabetic))
    }

    fn is_above_input(&self) -> bool {
        let next = self.lines[self.next..].iter().find(|line| !line.is_empty());
        matches!(next.and_then(|line| label::label(line, false)), Some((Label::Input, _)))
    }

    fn read_arrow(&mut self, index: usize, input: &str, output: &str) -> Result<(), Ambiguity> {
        let is_underlined = self.drafts.is_empty()
            && self.lines.get(self.next).is_some_and(|line| label::is_ruler(line));
        let company = self.arrow_counts.company(!self.is_among_cases, is_underlined);
        let kind = title::classify(input, output, company, self.drafts.is_empty());
        if let ArrowLine::Title = kind {
            self.paste.titles.push(index + 1);
            return self.describe(input);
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
            hanging.as_ref().map_or(ambiguity::without_remark(output.trim()), |(rows, _)| rows);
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
        self.add([index; 2], ambiguity::without_remark(text.trim()), &heading.output.to_string());
        self.drafts.last_mut().expect("one was just added").is_headed = true;
    }

    fn add(&mut self, indices: [usize; 2], input: &str, output: &str) {
        let sides = [input, ambiguity::without_remark(output)].map(String::from);
        self.drafts.push(DraftCase {
            lines: indices.map(|index| index + 1),
            sides,
            is_headed: false,
        });
        self.follows_block = false;
    }
}
