//! Many a good step lacks only a `&`, a `*`, a `mut` or a `move`, and rustc says which.

use golf_judge::build::Replacement;
use golf_judge::tokens::{Kind, Token, code_tokens};
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::candidate::Candidate;
use crate::edit::Edit;

pub const REPAIR: &str = "repair";
/// One repair may uncover the need for another.
const MOST_IN_A_ROW: usize = 3;

/// `candidate` with the `advice`, which is about its scored text.
pub fn repaired(candidate: &Candidate, advice: &[Replacement]) -> Option<Candidate> {
    let is_hopeless = || {
        let steps = candidate.trail.steps();
        steps.iter().rev().take_while(|it| it.rule == REPAIR).count() == MOST_IN_A_ROW
    };
    if advice.is_empty() || is_hopeless() {
        return None;
    }
    let (scored, own) = (code_tokens(&candidate.text), Vec::from_iter(candidate.program.tokens()));
    let pairs = alike(&scored, &own);
    let mut edit = Edit::default();
    for Replacement { span, text } in advice {
        let starting = pairs.iter().find(|(it, _)| it.start == span.start).map(|(_, it)| it.start);
        let ending = pairs.iter().find(|(it, _)| it.end() == span.end).map(|(_, it)| it.end());
        let place = match span.is_empty() {
            true => starting.or(ending).map(|at| at..at)?,
            false => starting?..ending?,
        };
        let next = Edit::new(place, text);
        // Those that overlap are other ways to the same end.
        if !next.overlaps(&edit) {
            edit = edit.and(&next);
        }
    }
    candidate.edited(&edit)
}

/// The tokens that two spellings of a program share, whatever their variables are called.
fn alike<'a>(one: &[Token<'a>], other: &[Token<'a>]) -> Vec<(Token<'a>, Token<'a>)> {
    let shapes = |tokens: &[Token<'a>]| {
        Vec::from_iter(tokens.iter().map(|it| if it.kind == Kind::Name { "" } else { it.text }))
    };
    let mut pairs = Vec::new();
    for step in capture_diff_slices(Algorithm::Myers, &shapes(one), &shapes(other)) {
        if let DiffOp::Equal { old_index, new_index, len } = step {
            pairs.extend((0..len).map(|at| (one[old_index + at], other[new_index + at])));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn advice_on_the_scored_text_reaches_the_working_one() {
        let start =
            Candidate::first("|list|{let total=f(true);let next=g();h(*total,|x|list+next)}");
        let at = |part| start.text.find(part).unwrap();
        let advice = [(at("*")..at("*") + 1, ""), (at("|x")..at("|x"), "move ")]
            .map(|(span, text)| Replacement { span, text: text.into() });
        assert_eq!(
            repaired(&start, &advice).unwrap().program.source(),
            "|list|{let total=f(true);let next=g();h(total,move|x|list+next)}"
        );
    }
}
