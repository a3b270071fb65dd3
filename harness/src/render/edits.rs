//! `golf diff`: the changes between two sources, token by token, each with its cost.

use std::ops::Range;
use std::time::{Duration, Instant};

use golf_judge::terminal::{BAD, DIM, GOOD, STRONG, paint};
use golf_judge::tokens::tokens;
use similar::{Algorithm, DiffTag, capture_diff_slices_deadline};

use super::anatomy::code;

/// Tokens shown on each side of a change.
const CONTEXT: usize = 5;
/// Changes with no more than this many bytes between them read better as one.
const NEAR: usize = 2;

/// Ranges of tokens.
struct TokenEdit {
    old: Range<usize>,
    new: Range<usize>,
}

pub fn edits(a: &str, b: &str) -> String {
    let [old, new] =
        [a, b].map(|source| tokens(source).iter().map(|token| token.text).collect::<Vec<_>>());
    let cost = |from: usize, to: usize| format!("{:+}", to as isize - from as isize);
    let mut text = String::new();
    for edit in find(&old, &new) {
        let (removed, added) = (old[edit.old.clone()].concat(), new[edit.new].concat());
        let before = old[edit.old.start.saturating_sub(CONTEXT)..edit.old.start].concat();
        let after = old[edit.old.end..old.len().min(edit.old.end + CONTEXT)].concat();
        let row = |cost: &str, sign, style, changed: &str| {
            let (before, after) = (paint(DIM, code(&before)), paint(DIM, code(&after)));
            format!(
                "{cost:>5} {sign} {before}{}{after}\n",
                paint(style, format!("«{}»", code(changed)))
            )
        };
        text += &row(&cost(removed.len(), added.len()), '-', BAD, &removed);
        text += &row("", '+', GOOD, &added);
    }
    let total = format!("{} → {} bytes ({})", a.len(), b.len(), cost(a.len(), b.len()));
    format!("{text}{}{}\n", paint(STRONG, total), if a == b { "; they are identical" } else { "" })
}

fn find(old: &[&str], new: &[&str]) -> Vec<TokenEdit> {
    // Past the deadline the alignment is coarser, but still right.
    let deadline = Instant::now() + Duration::from_secs(2);
    let mut edits: Vec<TokenEdit> = Vec::new();
    let (mut at_old, mut at_new) = (0, 0);
    for operation in capture_diff_slices_deadline(Algorithm::Myers, old, new, Some(deadline)) {
        let edit = TokenEdit {
            old: at_old..at_old + operation.old_range().len(),
            new: at_new..at_new + operation.new_range().len(),
        };
        (at_old, at_new) = (edit.old.end, edit.new.end);
        match edits.last_mut() {
            _ if operation.tag() == DiffTag::Equal => {}
            Some(last) if old[last.old.end..edit.old.start].concat().len() <= NEAR => {
                (last.old.end, last.new.end) = (at_old, at_new);
            }
            _ => edits.push(edit),
        }
    }
    edits
}
