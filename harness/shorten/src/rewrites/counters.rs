//! Loops that keep their own count.

use ra_ap_parser::SyntaxKind::*;

use super::looping::{Count, ForLoop};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{KnownValues, definition, dereferenced};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 while_to_for: "let mut n=2;while n<=a{f(n);n+=1}" => "for n in 2..=a{f(n);}";
    0.7 index_to_items: "for n in 1..v.len(){f(v[n]-v[n-1]);}"
        => "for n in v.windows(2){f(n[1]-n[0]);}";
    0.7 use_while_growing: "while v.len()<5{v.push(v[v.len()-1]+1)}for x in&v{f(*x);}"
        => "for at0 in 0..5{v.push(v[v.len()-1]+1);f(v[at0]);}v.truncate(5);";
    0.6 length_from_count: "let mut w=vec![1];for n in 0..3{w.push(w[w.len()-1]*2)}w"
        => "let mut w=vec![1];for n in 0..3{w.push(w[n]*2)}w";
};

fn while_to_for(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.nodes().filter(|node| matches!(node.kind(), WHILE_EXPR | LOOP_EXPR)) {
        let steps = node.operands().last().map(Node::statements).unwrap_or_default();
        edits.extend(
            steps.into_iter().filter_map(|step| count_with_for(program, node, step)).flatten(),
        );
    }
}

/// The loop as a `for` over the variable that `step` adds to.
fn count_with_for(program: &ParsedSource, node: Node, step: Node) -> Option<Vec<Edit>> {
    let (counter, sign @ ("+" | "-"), amount) = step.assignment()? else { return None };
    let (name, body) = (counter.text(), node.operands().last()?);
    let (declaration, first) = definition(program, program.named_by(counter)?)?;
    let condition = node.operands().next().filter(|condition| *condition != body);
    let (first, amount) = (Sum::of(first), Sum::of(amount));
    let up = |end| Count { start: first.clone(), end, step: amount.clone(), is_reversed: false };
    let down = |start| Count { start, is_reversed: true, ..up(Some(first.offset(1))) };
    let count = condition.and_then(Node::binary).and_then(|(left, operator, right)| {
        let limit = Sum::of(right);
        match (sign, operator) {
            _ if !left.mentions(name) => None,
            // A test such as `n*n<=limit` often only saves time.
            ("+", "<" | "<=") if left.text() != name => Some(up(Some(limit))),
            ("+", "<" | "!=") => Some(up(Some(limit))),
            ("+", "<=") => Some(up(Some(limit.offset(1)))),
            ("-", ">" | "!=") => Some(down(limit.offset(1))),
            ("-", ">=") => Some(down(limit)),
            _ => None,
        }
    });
    let stepped = KnownValues::one(name, format!("{name}{sign}({amount})"));
    let later = body.children().filter(|statement| statement.index > step.index);
    let edit = later.fold(Edit::delete(step.span()), |edit, s| edit.and(&stepped.edit(s)));
    let start = node.child(LABEL).map_or(node.start(), Node::end);
    let headed = |count: Count, test: &str| {
        let head = format!("for {name} in {count}{{{test}");
        edit.clone().replace(declaration.span(), "").replace(start..body.start() + 1, head)
    };
    Some(match (count, condition) {
        (Some(count), _) => vec![headed(count, "")],
        _ if sign == "-" => Vec::new(),
        (_, Some(test)) => vec![headed(up(None), &format!("if!{}{{break}}", test.grouped()))],
        _ => vec![headed(up(None), "")],
    })
}

/// A count that only indexes: one list, neighbours in it, or the same place in two.
fn index_to_items(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let ways = ForLoop::counting(program).filter_map(|(it, name, count)| {
        let mut places = Vec::new();
        for used in program.uses(program.declared_by(it.pattern)?)? {
            let place = used.ancestors().find(|up| up.kind() == INDEX_EXPR)?;
            let [list, index] = place.operands().collect::<Vec<_>>()[..] else { return None };
            let offset = Sum::of(index.uncast()).plus(-1, &Sum::named(name)).value()?;
            places.push((place.span(), list.grouped(), offset));
        }
        let (least, most) =
            (places.iter().map(|it| it.2).min()?, places.iter().map(|it| it.2).max()?);
        let (one, second) = (places[0].1.clone(), program.fresh_name("second"));
        let other = places.iter().map(|it| it.1.clone()).find(|list| *list != one);
        let order = if count.is_reversed { ".rev()" } else { "" };
        let heads = match &other {
            Some(other) => vec![format!("(&{name},&{second})in {one}.iter().zip({other}){order}")],
            None if least < most => {
                vec![format!("{name} in {one}.windows({}){order}", most - least + 1)]
            }
            None => vec![
                format!("{name} in {one}"),
                format!("&{name} in {one}.iter(){order}"),
                format!("&{name} in&{one}[{}..{}]", count.start, count.end?),
            ],
        };
        let edit =
            places.into_iter().fold(Edit::default(), |edit, (at, list, offset)| match other {
                None if least < most => edit.replace(at, format!("{name}[{}]", offset - least)),
                _ => edit.replace(at, if list == one { name } else { &second }),
            });
        let head = it.pattern.start()..it.iterator.end();
        Some(heads.into_iter().map(move |text| edit.clone().replace(head.clone(), text)))
    });
    edits.extend(ways.flatten());
}

/// One loop fills a vector and the next goes through it: each round can do both.
fn use_while_growing(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for reader in ForLoop::all(program) {
        edits.extend(merged_with_filler(program, reader).into_iter().flatten());
    }
}

fn merged_with_filler(program: &ParsedSource, reader: ForLoop) -> Option<Vec<Edit>> {
    let source = reader.iterator.before(&["iter", "into_iter", "take"]);
    let list = source.subtree().find(|node| node.kind() == PATH_EXPR)?.text();
    let earlier = std::iter::successors(reader.node.statement(), |s| s.previous_sibling()).skip(1);
    let changes = |node: Node| {
        let element = || node.assignment()?.0.operands().next();
        node.receiver(&["push"]).or_else(element).is_some_and(|changed| changed.text() == list)
    };
    let fills = |statement: &Node| statement.subtree().any(changes);
    let filler = earlier.take(3).find(fills)?.action();
    let (at, body) = (program.fresh_name("at"), filler.operands().last()?.inside());
    let item = reader.pattern.text().trim_start_matches('&');
    let reading = |index: &str| {
        dereferenced(reader.body, item, &format!("{list}[{index}]")).applied_to(reader.body)
    };
    let mut loops = Vec::new();
    if let Some(it) = ForLoop::of(filler) {
        let count = Count::of(it.iterator).filter(Count::is_plain)?;
        let (name, start) = (it.name().filter(|name| *name != "_").unwrap_or(&at), &count.start);
        let read = reading(&format!("{name}-({start})"));
        for extra in 0..4 {
            let count = Count::new(start.clone(), count.end.as_ref()?.offset(extra));
            loops.push(format!("for {name} in {count}{{{body};{read}}}"));
        }
    } else {
        let (_, "<", length) = filler.operands().next()?.binary()? else { return None };
        let merged = format!("for {at} in 0..{}{{{body};{}}}", length.text(), reading(&at));
        loops.extend([format!("{merged}{list}.truncate({});", length.text()), merged]);
    }
    let span = filler.start()..reader.node.end();
    Some(loops.into_iter().map(|text| Edit::new(span.clone(), text)).collect())
}

/// A vector that grows by one in each round is as long as the count says, and so is a counter.
fn length_from_count(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for it in ForLoop::all(program) {
        let Some(count) = Count::of(it.iterator).filter(Count::is_plain) else { continue };
        let fresh = program.fresh_name("round");
        let name = it.name().filter(|name| *name != "_").unwrap_or(&fresh);
        let rounds = Sum::named(name).plus(-1, &count.start);
        for step in it.body.children() {
            let grown = step.action().receiver(&["push"]);
            let added = step.assignment().filter(|(_, by, n)| *by == "+" && n.integer() == Some(1));
            let variable = grown.or(added.map(|(target, ..)| target));
            let Some(binding) = variable.and_then(|it| program.named_by(it)) else { continue };
            let Some((declaration, first)) = definition(program, binding) else { continue };
            let mut edit = Edit::new(it.pattern.span(), name);
            let (first, places) = if grown.is_some() {
                let length = format!("{}.len()", binding.name);
                let places = it.body.subtree().filter(|n| n.is_expression() && n.text() == length);
                (Sum::from(first.operands().count() as i128), places.map(Node::span).collect())
            } else {
                edit = edit.replace(declaration.span(), "").replace(step.span(), "");
                (Sum::of(first), binding.uses.clone())
            };
            for place in &places {
                let value = first.offset((place.start >= step.end()).into()).plus(1, &rounds);
                edit = edit.replace(place.clone(), format!("({value})"));
            }
            edits.extend((!places.is_empty()).then_some(edit));
        }
    }
}
