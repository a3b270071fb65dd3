//! What a file of pasted cases holds, once each case has been seen beside the others.

use super::doubt::{self, Ambiguity};
use super::habit::ColumnStyle;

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
    pub reason: Ambiguity,
}

/// A case whose sides are not checked yet. Each pair is of its input and its output.
pub(super) struct DraftCase {
    pub lines: [usize; 2],
    pub sides: [String; 2],
    /// Whether its output comes from a heading.
    pub is_headed: bool,
}

impl Paste {
    /// Makes a case or a refusal of each draft.
    pub(super) fn settle(&mut self, drafts: &[DraftCase]) {
        let habits =
            [0, 1].map(|side| ColumnStyle::of(drafts.iter().map(move |draft| &*draft.sides[side])));
        for draft in drafts {
            match self.settled(draft, &habits) {
                Ok(case) => self.cases.push(case),
                Err(refusal) => self.refusals.push(refusal),
            }
        }
        self.asides.dedup();
        self.refusals.sort_by_key(|refusal| refusal.line);
    }

    fn settled(
        &mut self,
        draft: &DraftCase,
        habits: &[ColumnStyle; 2],
    ) -> Result<PastedCase, Refusal> {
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
        if habits[1].values > 0 && doubt::is_explanation(sides[1], sides[0])
            || habits[1].is_odd_one(sides[1], sides[0])
        {
            return Err(refusal(1)(doubt::DESCRIBES.into()));
        }
        habits[0].check_input(sides[0], sides[1]).map_err(refusal(0))?;
        doubt::check_ending(sides[last], if draft.is_headed { "" } else { sides[0] })
            .map_err(refusal(last))?;
        let [input, output] = sides.map(String::from);
        Ok(PastedCase { line: draft.lines[0], input, output })
    }
}
