//! From the sides that a reader has cut out to cases, each seen beside the others.

use std::collections::HashSet;

use super::ambiguity;
use super::column::ColumnStyle;
use super::label::has_digit;
use super::paste::{Doubted, Paste, PastedCase, Refusal};
use crate::value::{masked, values};

const MAY_BE_CALL: &str =
    "it may be a call or a string; write only its arguments, or put it in quotes";

/// A case whose sides are not checked yet. Each pair is of its input and its output.
pub(super) struct DraftCase {
    pub lines: [usize; 2],
    pub sides: [String; 2],
    /// Whether its output comes from a heading.
    pub is_headed: bool,
}

impl DraftCase {
    /// `index` counts lines from 0.
    pub fn new(index: usize, input: impl Into<String>, output: impl Into<String>) -> Self {
        Self { lines: [index + 1; 2], sides: [input.into(), output.into()], is_headed: false }
    }
}

impl Paste {
    /// As [`Self::settle`], where no arrow or label says that a line is a case. Signs that would
    /// be data between those may here be a part of some other layout.
    pub(super) fn settle_unmarked(mut self, mut drafts: Vec<DraftCase>) -> Self {
        let has = |side: &str, marks: &[&str]| {
            let outside = masked(side);
            !side.contains('\n')
                && values(side).is_err()
                && marks.iter().any(|it| outside.contains(it))
        };
        for DraftCase { lines, sides: [input, output], .. } in &drafts {
            let have_asides = [input, output].iter().all(|it| ambiguity::ends_in_brackets(it));
            let output = ambiguity::without_sure_aside(output);
            if has(input, &["<-"]) || has(output, &["<-", " = ", " - "]) || have_asides {
                self.refuse(lines[0] - 1, ambiguity::MAY_BE_REMARK);
            }
        }
        for mark in ["    ", "> ", ": "] {
            if drafts.iter().all(|it| it.sides[1].starts_with(mark) && !it.sides[1].contains('\n'))
            {
                drafts.iter_mut().for_each(|it| it.sides[1].replace_range(..mark.len(), ""));
            }
        }
        if let Some(line) = keep_arguments(&mut drafts) {
            self.refuse(line - 1, MAY_BE_CALL);
        }
        for side in [0, 1] {
            let sides =
                drafts.iter().map(|draft| ambiguity::without_sure_aside(&draft.sides[side]));
            let sides = Vec::from_iter(sides);
            if let Err(reason) = ambiguity::check_column(&sides, side == 1) {
                self.refuse(drafts[0].lines[side] - 1, reason);
            }
        }
        self.settle(drafts)
    }

    /// Makes a case or a refusal of each draft.
    pub(super) fn settle(mut self, mut drafts: Vec<DraftCase>) -> Self {
        drop_indentation(&mut drafts);
        drop_backticks(&mut drafts);
        if first_names_parts(&drafts) {
            self.titles.push(drafts.remove(0).lines[0]);
        }
        drop_numbering(&mut drafts);
        let open = drafts.extract_if(.., |it| ambiguity::is_left_open(&it.sides[1], &it.sides[0]));
        self.left_open.extend(open.map(|draft| draft.lines[0]));
        let unread = keep_arguments(&mut drafts).filter(|_| drafts.len() > 1);
        self.doubts.extend(unread.map(|line| Doubted { line, reason: MAY_BE_CALL }));
        drafts.iter_mut().for_each(|draft| respell(&mut draft.sides[1]));
        let drafts = &drafts;
        let styles =
            [0, 1].map(|side| ColumnStyle::of(drafts.iter().map(move |draft| &*draft.sides[side])));
        for draft in drafts {
            match self.settled(draft, &styles) {
                Ok(case) => self.cases.push(case),
                Err(refusal) => self.refusals.push(refusal),
            }
        }
        self.asides.dedup();
        self.refusals.sort_by_key(|refusal| refusal.line);
        self.refusals.dedup_by_key(|refusal| refusal.line);
        self
    }

    fn settled(
        &mut self,
        draft: &DraftCase,
        styles: &[ColumnStyle; 2],
    ) -> Result<PastedCase, Refusal> {
        let mut sides = draft.sides.each_ref().map(String::as_str);
        if are_choices(sides, &styles[1]) && ambiguity::check_side(sides[0]).is_ok() {
            let [input, output] = draft.sides.clone();
            return Ok(PastedCase { line: draft.lines[0], input, output, has_choices: true });
        }
        let last = usize::from(!draft.is_headed);
        let refusal = |side: usize| move |reason| Refusal { line: draft.lines[side], reason };
        for side in [0, 1] {
            let explained = || ambiguity::explained(sides[1], sides[0]).filter(|_| side == 1);
            if let Some(meant) = styles[side].without_words(sides[side]).or_else(explained) {
                sides[side] = meant;
                self.asides.push(draft.lines[side]);
            }
            styles[side].check(sides[side], draft.is_headed).map_err(refusal(side))?;
        }
        if styles[1].values > 0 && ambiguity::is_explanation(sides[1], sides[0])
            || styles[1].is_odd_one(sides[1], sides[0])
        {
            return Err(refusal(1)(ambiguity::DESCRIBES.into()));
        }
        for side in [0, 1] {
            styles[side].check_beside(sides[side], sides[1 - side]).map_err(refusal(side))?;
        }
        ambiguity::check_ending(sides[last], if draft.is_headed { "" } else { sides[0] })
            .map_err(refusal(last))?;
        let [input, output] = sides.map(String::from);
        Ok(PastedCase { line: draft.lines[0], input, output, has_choices: false })
    }
}

/// Where every side is one line, and all are indented alike.
fn drop_indentation(drafts: &mut [DraftCase]) {
    let indent = |side: &String| {
        (!side.contains('\n')).then(|| side.len() - side.trim_start_matches(' ').len())
    };
    let indents = HashSet::<_>::from_iter(drafts.iter().flat_map(|it| &it.sides).map(indent));
    if let [Some(indent)] = Vec::from_iter(indents)[..] {
        drafts
            .iter_mut()
            .flat_map(|it| &mut it.sides)
            .for_each(|side| side.replace_range(..indent, ""));
    }
}

/// Where Markdown makes every side a piece of code.
fn drop_backticks(drafts: &mut [DraftCase]) {
    let inside = |side: &str| {
        Some(side.strip_prefix('`')?.strip_suffix('`')?.to_owned()).filter(|it| !it.contains('`'))
    };
    if drafts.iter().flat_map(|it| &it.sides).all(|side| inside(side).is_some()) {
        drafts
            .iter_mut()
            .flat_map(|it| &mut it.sides)
            .for_each(|side| *side = inside(side).unwrap_or_default());
    }
}

/// Such as `(x, y) -> kind`, above inputs that are all numbers.
fn first_names_parts(drafts: &[DraftCase]) -> bool {
    let [DraftCase { sides: [input, output], .. }, others @ ..] = drafts else { return false };
    let has_letter = |side: &str| side.contains(char::is_alphabetic);
    input.starts_with(['(', '[', '{'])
        && [input, output]
            .iter()
            .all(|it| has_letter(it) && !has_digit(it) && !it.contains(['"', '\'']))
        && others.len() > 2
        && others.iter().all(|it| !has_letter(&it.sides[0]) && it.sides[1] != *output)
}

/// Where the inputs start with `1.`, `2.` and so on.
fn drop_numbering(drafts: &mut [DraftCase]) {
    let unnumbered = |(number, draft): (usize, &DraftCase)| {
        let rest = draft.sides[0].strip_prefix(&number.to_string())?;
        Some(rest.strip_prefix(". ").or(rest.strip_prefix(") "))?.trim_start().to_owned())
    };
    let inputs: Option<Vec<_>> = (1..).zip(&*drafts).map(unnumbered).collect();
    for (draft, input) in
        drafts.iter_mut().zip(inputs.filter(|all| all.len() > 1).unwrap_or_default())
    {
        draft.sides[0] = input;
    }
}

/// Where every input calls the same function. Gives the line of one whose arguments are no values.
fn keep_arguments(drafts: &mut [DraftCase]) -> Option<usize> {
    let calls: Vec<_> = drafts.iter().map(|it| call(&it.sides[0])).collect::<Option<_>>()?;
    if calls.iter().any(|call| call.name != calls[0].name) {
        return None;
    }
    if let Some(at) = calls.iter().position(|call| !call.has_values()) {
        return Some(drafts[at].lines[0]);
    }
    for DraftCase { sides: [input, output], .. } in drafts {
        *input = call(input)?.arguments.into();
        output.truncate(output.trim_end_matches(';').len());
    }
    None
}

struct Call<'a> {
    name: &'a str,
    arguments: &'a str,
}

impl Call<'_> {
    fn has_values(&self) -> bool {
        values(self.arguments).is_ok_and(|values| !values.is_empty())
    }
}

/// Such as `f(1, 2)`.
fn call(side: &str) -> Option<Call<'_>> {
    let side = side.trim_start_matches(['>', ' ']).trim_start_matches("assert ");
    let (name, arguments) = side.strip_suffix(')')?.split_once('(')?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some(Call { name, arguments: arguments.trim() })
}

/// Whether `output` is such as `0 or 4`. A string could hold the word, so it is a choice only if
/// another case has it as its whole output, and the input has no `or`.
fn are_choices([input, output]: [&str; 2], outputs: &ColumnStyle) -> bool {
    let may_be_data = input.contains("or");
    let is_word = |it| !may_be_data && values(it).is_err() && outputs.has(it);
    output.contains(" or ") && output.split(" or ").all(|it| is_plain_value(it) || is_word(it))
}

fn is_plain_value(text: &str) -> bool {
    values(text).is_ok_and(|values| values.len() == 1) && !text.starts_with(['"', '\''])
}

/// Gives `~ 3` and `0 OR 4 # a tie` the one spelling that the rest knows.
fn respell(output: &mut String) {
    let joined = output.replace("~ ", "~").replace("≈ ", "≈");
    let lowered = output.split(" #").next().unwrap_or_default().trim_end().replace(" OR ", " or ");
    if values(&joined).is_ok() && values(output).is_err() {
        *output = joined;
    } else if lowered.contains(" or ") && lowered.split(" or ").all(is_plain_value) {
        *output = lowered;
    }
}
