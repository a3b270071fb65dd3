//! What a file of pasted cases holds, once each case has been seen beside the others.

use std::collections::BTreeSet;

use super::doubt::{self, Doubt};
use crate::value::{Value, values};

#[derive(Debug, Default, PartialEq)]
pub struct Paste {
    pub cases: Vec<PastedCase>,
    /// The lines with an arrow that were taken for titles.
    pub titles: Vec<usize>,
    /// The lines where words in brackets were taken for a remark, or for something empty.
    pub asides: Vec<usize>,
    pub refusals: Vec<Refusal>,
    /// Whether any line has the shape of a case. If none has, the file holds notes.
    pub has_cases: bool,
}

/// Both sides are as they are written, less any remark.
#[derive(Debug, PartialEq)]
pub struct PastedCase {
    /// Where it starts, counted from 1.
    pub line: usize,
    pub input: String,
    pub output: String,
}

#[derive(Debug, PartialEq)]
pub struct Refusal {
    pub line: usize,
    pub reason: Doubt,
}

/// A case whose sides are not checked yet. Each pair is of its input and its output.
pub(super) struct DraftCase {
    pub lines: [usize; 2],
    pub sides: [String; 2],
    /// Whether its output comes from a heading.
    pub is_headed: bool,
}

/// How the file writes its inputs, or its outputs.
struct Habit {
    all: usize,
    values: usize,
    /// How many values a side may have.
    counts: BTreeSet<usize>,
    unquoted_strings: usize,
    /// Whether there are single numbers, and nothing else but such as `12,345`.
    is_of_numbers: bool,
    is_of_lists: bool,
}

impl Habit {
    fn of<'a>(sides: impl Iterator<Item = &'a str> + Clone) -> Self {
        let written =
            sides.clone().filter(|side| !side.is_empty() && !doubt::stands_for_nothing(side));
        let is_number = |side| matches!(values(side).as_deref(), Ok([Value::Number(_)]));
        let mut unmarked =
            written.clone().filter(|side| !doubt::may_have_thousands(side)).peekable();
        let is_list = |side| matches!(values(side).as_deref(), Ok([Value::List(_)]));
        let is_of_lists = written.clone().next().is_some() && written.clone().all(is_list);
        let unquoted_strings = written.clone().filter(|side| values(side).is_err()).count();
        Self {
            all: sides.count(),
            counts: written.clone().flat_map(values).map(|values| values.len()).collect(),
            values: written.count() - unquoted_strings,
            unquoted_strings,
            is_of_lists,
            is_of_numbers: unmarked.peek().is_some() && unmarked.all(is_number),
        }
    }

    /// What `side` means, if it has words in brackets that are not data.
    fn without_words<'a>(&self, side: &'a str) -> Option<&'a str> {
        let empty = (self.unquoted_strings > 0).then_some("").or(self.is_of_lists.then_some("[]"));
        doubt::without_aside(side, |count| self.counts.contains(&count))
            .or(empty.filter(|_| doubt::stands_for_nothing(side)))
    }

    fn check(&self, side: &str, is_headed: bool) -> Result<(), Doubt> {
        let doubt = if side.is_empty() && self.unquoted_strings == 0 {
            "a side is missing; write an empty one as \"\" or []"
        } else if doubt::may_have_thousands(side) && (self.is_of_numbers || side.contains(",0")) {
            "its commas may mark thousands; drop them, or add a space after each"
        } else if is_headed && doubt::is_prose(side) && self.values * 2 >= self.all {
            "it may be a sentence or an input; start it with `# `, or put it in quotes"
        } else {
            return doubt::check_side(side);
        };
        Err(doubt.into())
    }
}

impl Paste {
    /// Makes a case or a refusal of each draft.
    pub(super) fn settle(&mut self, drafts: &[DraftCase]) {
        let habits =
            [0, 1].map(|side| Habit::of(drafts.iter().map(move |draft| &*draft.sides[side])));
        for draft in drafts {
            match self.settled(draft, &habits) {
                Ok(case) => self.cases.push(case),
                Err(refusal) => self.refusals.push(refusal),
            }
        }
        self.asides.dedup();
        self.refusals.sort_by_key(|refusal| refusal.line);
    }

    fn settled(&mut self, draft: &DraftCase, habits: &[Habit; 2]) -> Result<PastedCase, Refusal> {
        let mut sides = draft.sides.each_ref().map(String::as_str);
        let last = usize::from(!draft.is_headed);
        let refusal = |side: usize| move |reason| Refusal { line: draft.lines[side], reason };
        for side in [0, 1] {
            if let Some(meant) = habits[side].without_words(sides[side]) {
                sides[side] = meant;
                self.asides.push(draft.lines[side]);
            }
            habits[side].check(sides[side], draft.is_headed).map_err(refusal(side))?;
        }
        if habits[1].values > 0 && doubt::is_explanation(sides[1], sides[0]) {
            let reason = "it may describe an output; write only the value, or put it in quotes";
            return Err(refusal(1)(reason.into()));
        }
        doubt::check_ending(sides[last], if draft.is_headed { "" } else { sides[0] })
            .map_err(refusal(last))?;
        let [input, output] = sides.map(String::from);
        Ok(PastedCase { line: draft.lines[0], input, output })
    }
}
