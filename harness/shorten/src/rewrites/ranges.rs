//! Other numbers for a loop to count through.

use ra_ap_parser::SyntaxKind::*;

use super::looping::{Count, ForLoop};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::KnownValues;
use crate::edit::Edit;
use crate::formats::Format;
use crate::parsed::ParsedSource;
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.7 shift: "for n in 1..4{f(n-1);}" => "for n in 0..3{f(n);}";
    0.6 mirror: "for n in(1..4).rev(){f(n);}" => "for n in-3..0{f(-n);}";
    0.6 scale: "for n in(8..21).step_by(4){f(n);}" => "for n in 2..6{f(n*4);}";
    0.9 raise_start: "for n in 1..5{if n>2&&n<9{f(n);}}" => "for n in 3..5{if n<9{f(n);}}";
    0.5 loosen_end: "(2..=a/2).all(|n|a%n>0)" => "(2..a).all(|n|a%n>0)";
    0.2 widen_past_guard: "(||{if a<1{return false}(1..9).any(|n|n*n==a)})()"
        => "(||(0..9).any(|n|n*n==a))()";
    0.6 peel_last: r#"for n in 1..=a{print!("{} ",n)}print!(".")"#
        => r#"for n in 1..a{print!("{} ",n)}print!("{} ",a);print!(".")"#;
    0.8 join_twins: "for m in 1..3{f(m);}for n in 7..9{f(n);}"
        => "for m in(1..3).chain(7..9){f(m);}";
    0.7 up_and_down: "for n in(1..4).chain((1..3).rev()){f(n);}"
        => "for n in-2i8..3{f(3-n.abs()as i32);}";
    0.4 fuse: "for m in 1..3{a+=m}for n in 1..3{f(n);}" => "for m in 1..3{a+=m;f(m);}";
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

/// Starts a loop past the numbers that a condition turns away.
fn raise_start(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, name, count) in ForLoop::counting(program) {
        for test in it.body.subtree() {
            let Some((left, ">", right)) = test.binary() else { continue };
            let Some((both, least)) = test.parent().zip(right.integer()) else { continue };
            let Some((first, "&&", second)) = both.binary() else { continue };
            let raised = Count { start: (least + 1).into(), ..count.clone() };
            let kept = Edit::swap(both, if first == test { second } else { first }.text());
            edits.extend(
                (left.text() == name).then(|| kept.replace(it.iterator.span(), raised.to_string())),
            );
        }
    }
}

/// A computed end, such as a square root, often only saves time.
fn loosen_end(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for range in program.all(RANGE_EXPR).filter(|range| !range.is_in(INDEX_EXPR)) {
        let Some((start, end)) = range.operands().next().zip(range.operands().nth(1)) else {
            continue;
        };
        let names = end.subtree().filter(|node| node.kind() == PATH_EXPR && *node != end).take(2);
        edits.extend(names.map(|n| Edit::new(start.end()..end.end(), format!("..{}", n.text()))));
    }
}

/// One more round of a loop may do what a guard before it does.
fn widen_past_guard(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for guard in program.all(IF_EXPR).filter(|it| it.operands().count() == 2 && it.jumps()) {
        let later = program.all(RANGE_EXPR).filter(|range| range.start() >= guard.end()).take(2);
        for (range, count) in later.filter_map(|range| Some((range, Count::of(range)?))) {
            let lower = Count { start: count.start.offset(-1), ..count.clone() };
            let higher = Count { end: count.end.as_ref().map(|end| end.offset(1)), ..count };
            edits.extend(
                [lower, higher].map(|wider| {
                    Edit::delete(guard.span()).replace(range.span(), wider.to_string())
                }),
            );
        }
    }
}

/// Takes out the last round, so that what it prints can join what is printed next.
fn peel_last(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, name, count) in ForLoop::counting(program).filter(|(.., count)| count.is_plain()) {
        let (Some(end), Some(next)) = (&count.end, it.next()) else { continue };
        if Format::printed_by(next).is_none() || it.body.jumps() {
            continue;
        }
        let shorter = Count::new(count.start.clone(), end.offset(-1)).to_string();
        let prints =
            it.body.subtree().filter(|n| n.is_expression() && Format::printed_by(*n).is_some());
        for part in prints.take(1).chain([it.body]) {
            let last = KnownValues::one(name, end.offset(-1)).in_node(part);
            edits.push(Edit::new(it.iterator.span(), &shorter).insert(next.start(), last + ";"));
        }
    }
}

/// Each loop with the next, and the body of that one in terms of the first's variable.
fn neighbours(program: &ParsedSource) -> impl Iterator<Item = (ForLoop<'_>, ForLoop<'_>, String)> {
    ForLoop::all(program).filter_map(|first| {
        let second = ForLoop::of(first.next()?)?;
        let uses = program.declared_by(second.pattern).map(|binding| binding.uses.clone());
        let renamed = Edit::default().replace_all(uses.unwrap_or_default(), first.name()?);
        Some((first, second, renamed.applied_to(second.body)))
    })
}

fn join_twins(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (first, second, body) in neighbours(program) {
        if body == first.body.text() {
            let both = format!("{}.chain({})", first.iterator.grouped(), second.iterator.text());
            edits.push(Edit::new(first.iterator.span(), both).replace(second.node.span(), ""));
        }
    }
}

/// A count up and back down is a distance from the top.
fn up_and_down(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for it in ForLoop::all(program) {
        let Some((up, "chain", down)) = it.iterator.method() else { continue };
        let counts = Count::of(up).zip(down.first().copied().and_then(Count::of));
        let Some(((up, down), name)) = counts.zip(it.name()) else { continue };
        let (Some(one), Some(other)) = (&up.end, &down.end) else { continue };
        if !up.is_plain() || !down.is_reversed {
            continue;
        }
        let is_first_longer = one.clone().plus(-1, other).value() == Some(1);
        let top = if is_first_longer { one } else { other }.offset(-1);
        let twice = top.clone().plus(1, &top);
        let whole = Count::new(up.start.clone(), twice.clone().plus(-1, &down.start).offset(1));
        let folded = [format!("({})", twice.plus(-1, &Sum::named(name))), name.into()];
        let (from, to) = (up.start.clone().plus(-1, &top), top.clone().plus(-1, &down.start));
        let typed = from.value().map_or_else(|| from.clone(), |n| Sum::named(&format!("{n}i8")));
        let ways = [
            (whole.clone(), format!("{}.min({})", folded[1], folded[0])),
            (whole, format!("{top}-({top}).abs_diff({name})")),
            (Count::new(from, to.offset(1)), format!("{top}-{name}.max(-{name})")),
            (Count::new(typed.clone(), to.offset(1)), format!("{top}-{name}.abs()")),
            (Count::new(typed.clone(), to.offset(1)), format!("{top}-{name}.abs()as i32")),
            (Count::new(typed, to.offset(1)), format!("{top}-{name}.abs()as usize")),
        ];
        for (count, value) in ways {
            let named = format!("let {name}={value};");
            edits.push(
                Edit::new(it.iterator.span(), count.to_string()).insert(it.body.start() + 1, named),
            );
            edits.push(recount(it, name, &count, value));
        }
    }
}

fn fuse(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (first, second, body) in neighbours(program) {
        if Count::of(first.iterator).is_none() || Count::of(second.iterator).is_none() {
            continue;
        }
        let (one, head) = (first.body.inside(), first.pattern.text());
        for iterator in [first.iterator.text(), second.iterator.text()] {
            for both in [format!("{one};{body}"), format!("{body};{one}")] {
                let fused = format!("for {head} in {iterator}{{{both}}}");
                edits.push(Edit::new(first.node.start()..second.node.end(), fused));
            }
        }
    }
}
