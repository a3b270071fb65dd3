//! Other numbers for a loop to count through.

use ra_ap_parser::SyntaxKind::*;

use super::looping::{Count, ForLoop};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::KnownValues;
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.7 shift: "for n in 1..4{f(n-1);}" => "for n in 0..3{f(n);}";
    0.6 mirror: "for n in(1..4).rev(){f(n);}" => "for n in-3..0{f(-n);}";
    0.6 scale: "for n in(8..21).step_by(4){f(n);}" => "for n in 2..6{f(n*4);}";
};

/// The loop over other numbers, from which `value` gives the old ones.
fn recount(it: ForLoop, name: &str, count: &Count, value: impl ToString) -> Edit {
    KnownValues::one(name, value).edit(it.body).replace(it.iterator.span(), count.to_string())
}

/// The sums in a loop's body that hold its variable with this factor, without that term.
fn offsets(it: ForLoop, name: &str, factor: i128) -> Vec<Sum> {
    let sums = it.body.subtree().filter(|node| node.kind() == BIN_EXPR && node.mentions(name));
    let rests = sums.map(|sum| Sum::of(sum).plus(-factor, &Sum::named(name)));
    rests.filter(|rest| !rest.to_string().contains(name)).take(3).collect()
}

fn shift(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, name, count) in ForLoop::counting(program) {
        let to_zero = Sum::default().plus(-1, &count.start);
        for by in [1.into(), (-1).into(), to_zero].into_iter().chain(offsets(it, name, 1)) {
            let (start, end) = (count.start.clone().plus(1, &by), count.end.clone());
            let moved = Count { start, end: end.map(|end| end.plus(1, &by)), ..count.clone() };
            if by.value() != Some(0) {
                edits.push(recount(it, name, &moved, Sum::named(name).plus(-1, &by)));
            }
        }
    }
}

/// Counts the other way; or the same way, in case the order does not matter.
fn mirror(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, name, count) in ForLoop::counting(program) {
        let Some(end) = count.end.as_ref().filter(|_| count.step.value() == Some(1)) else {
            continue;
        };
        let mut pivots = offsets(it, name, -1);
        if count.is_reversed {
            pivots.extend([0.into(), end.offset(-1), end.clone()]);
        }
        for pivot in pivots {
            let past = pivot.offset(1);
            let plain = Count::new(past.clone().plus(-1, end), past.plus(-1, &count.start));
            let mirrored = Count { is_reversed: !count.is_reversed, ..plain };
            edits.push(recount(it, name, &mirrored, pivot.plus(-1, &Sum::named(name))));
        }
    }
}

/// Counts in ones and multiplies. A loop that tests `n%4` may need only the multiples of 4.
fn scale(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, name, count) in ForLoop::counting(program).filter(|(.., count)| !count.is_reversed) {
        let (Some(end), step) = (&count.end, &count.step) else { continue };
        let tests = it.body.subtree().filter_map(Node::binary);
        let tests = tests.filter(|(left, operator, _)| left.text() == name && *operator == "%");
        let divisors = tests.filter_map(|(.., right)| right.integer()).filter(|_| count.is_plain());
        for by in divisors.min().into_iter().chain(step.value()).filter(|by| *by > 1) {
            let Some((start, end)) = count.start.value().zip(end.value()) else { continue };
            let rest = if count.is_plain() { 0 } else { start.rem_euclid(by) };
            let scaled = |bound: i128| Sum::from((bound - rest + by - 1).div_euclid(by));
            let scaled = Count::new(scaled(start), scaled(end));
            edits.push(recount(it, name, &scaled, format!("{name}*{by}+{rest}")));
        }
        if step.value().is_none() {
            let times = (0..4).find(|n| count.start.clone().plus(-n, step).value() == Some(0));
            let first = times.map_or_else(|| step.clone(), Sum::from);
            let value = format!("{name}*({step})");
            for end in
                [end.clone(), Sum::named(&format!("({})/({step})", end.offset(-1))).offset(1)]
            {
                edits.push(recount(it, name, &Count::new(first.clone(), end), &value));
            }
        }
    }
}
