//! Code that is written several times with other values: as a loop, a `map` or a closure.

use std::collections::BTreeMap;

use ra_ap_parser::SyntaxKind::*;

use super::looping::{Count, ForLoop};
use super::rewrite::{Rewrite, rewrites};
use super::variables::first_holder;
use crate::edit::Edit;
use crate::formats::Format;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 into_loop: "f(a+1);f(b+2);f(c+3);" => "for(each0_0,each0_1)in[(a,1),(b,2),(c,3)]{f(each0_0+each0_1);}";
    0.7 into_map: "let x=f(a*2);let y=f(b*2);x-y" => "let[x,y]=[a,b].map(|each0_0|f(each0_0*2));x-y";
    0.8 join_loops: "for m in 1..=3{f(m);}for n in(1..3).rev(){f(n);}"
        => "for step0 in 1..6{let m=step0.min(6-step0);f(m);}";
    0.5 into_closure: "v[0].pow(2).min(b)+v[2].pow(2).min(b)"
        => "let same0=|each0_0:usize|v[each0_0].pow(2).min(b);same0(0)+same0(2)";
};

/// The most places in which copies may differ.
const MOST_HOLES: usize = 4;

/// The smallest expressions in which these nodes differ: for each, its node in every one.
/// An expression with more than `most` of them differs as a whole.
pub fn differences<'a>(nodes: &[Node<'a>], most: usize) -> Option<Vec<Vec<Node<'a>>>> {
    let first = nodes[0];
    if nodes.iter().all(|node| node.text() == first.text()) {
        return Some(Vec::new());
    }
    let frame = |node: Node| {
        let frame = Edit::default().replace_all(node.children().map(Node::span), "_");
        (node.kind(), frame.applied_to(node))
    };
    let inner = || {
        let child =
            |at| nodes.iter().filter_map(|node| node.children().nth(at)).collect::<Vec<_>>();
        let parts = (0..first.children().count()).map(|at| differences(&child(at), most));
        Some(parts.collect::<Option<Vec<_>>>()?.concat())
    };
    let is_alike = nodes.iter().all(|node| frame(*node) == frame(first));
    let is_format = first.is_in(ARG_LIST)
        && first.previous_sibling().is_none()
        && first.ancestors().nth(1).and_then(Format::of).is_some();
    let is_value = nodes.iter().all(|node| node.is_expression() && !node.is_unit()) && !is_format;
    let within = is_alike.then(inner).flatten().filter(|parts| parts.len() <= most || !is_value);
    within.or_else(|| is_value.then(|| vec![nodes.to_vec()]))
}

/// What some copies share, in terms of `names`, and the values that each copy has for those.
struct Common {
    code: String,
    names: Vec<String>,
    rows: Vec<String>,
}

impl Common {
    fn of(program: &ParsedSource, copies: &[Node]) -> Option<Self> {
        let holes = differences(copies, MOST_HOLES)
            .filter(|it| it.len() <= MOST_HOLES && it.first().is_none_or(|it| it != copies))?;
        let (stem, mut columns, mut edit) =
            (program.fresh_name("each"), Vec::new(), Edit::default());
        for hole in holes {
            let column = Vec::from_iter(hole.iter().map(|it| it.text()));
            let at = columns.iter().position(|known| *known == column).unwrap_or(columns.len());
            columns.extend((at == columns.len()).then_some(column));
            edit = edit.and(&Edit::swap(hole[0], format!("{stem}_{at}")));
        }
        let row = |copy| Vec::from_iter(columns.iter().map(|it: &Vec<&str>| it[copy])).join(",");
        let names = (0..columns.len()).map(|at| format!("{stem}_{at}")).collect();
        Some(Self {
            code: edit.applied_to(copies[0]),
            names,
            rows: (0..copies.len()).map(row).collect(),
        })
    }

    fn pattern(&self) -> String {
        match &self.names[..] {
            [] => "_".into(),
            [only] => only.clone(),
            names => format!("({})", names.join(",")),
        }
    }

    fn array(&self) -> String {
        match self.names.is_empty() {
            true => format!("[0;{}]", self.rows.len()),
            false => format!("[({})]", self.rows.join("),(")),
        }
    }
}

/// Each run of statements whose parts are alike, with those parts.
fn runs<'a>(
    program: &'a ParsedSource,
    part: fn(Node<'a>) -> Option<Node<'a>>,
) -> Vec<(Vec<Node<'a>>, Common)> {
    let common = |run: &[Node<'a>]| {
        Common::of(program, &run.iter().copied().map(part).collect::<Option<Vec<_>>>()?)
    };
    let mut found = Vec::new();
    for statements in program.nodes().filter(|it| it.is_block()).map(Node::statements) {
        let runs = statements.chunk_by(|one, other| common(&[*one, *other]).is_some());
        found.extend(
            runs.filter(|run| run.len() > 1).filter_map(|run| Some((run.to_vec(), common(run)?))),
        );
    }
    found
}

fn into_loop(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (run, common) in runs(program, |it| Some(it.action()).filter(|it| it.is_expression())) {
        let text = format!("for {} in {}{{{};}}", common.pattern(), common.array(), common.code);
        edits.push(Edit::new(run[0].start()..run[run.len() - 1].end(), text));
    }
}

/// Two loops with one body, most often up and then down again.
fn join_loops(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let anonymous = |it: ForLoop| {
        let own =
            (0..).zip(program.bindings().filter(|binding| it.node.covers(&binding.declaration)));
        let edit = own.fold(Edit::default(), |edit, (number, binding)| {
            edit.replace_all(
                binding.mentions().filter(|at| it.body.covers(at)),
                &format!("${number}"),
            )
        });
        edit.applied_to(it.body)
    };
    for first in ForLoop::all(program) {
        let second = first.node.statement().and_then(Node::next_sibling).and_then(ForLoop::of);
        let Some(second) = second.filter(|it| anonymous(*it) == anonymous(first)) else { continue };
        let (pattern, body, step) =
            (first.pattern.text(), first.body.inside(), program.fresh_name("step"));
        let mut heads = vec![format!(
            "{pattern} in {}.chain({}){{",
            first.iterator.grouped(),
            second.iterator.text()
        )];
        if let Some((one, other)) = Count::of(first.iterator).zip(Count::of(second.iterator))
            && let (Some(end), Some(other_end), Some(more)) = (&one.end, &other.end, other.length())
            && one.is_reversed != other.is_reversed
        {
            // The steps go on from where the rising loop ends, or lead up to where it starts.
            let (steps, pivot, pick) = match one.length().filter(|_| one.is_reversed) {
                None => (
                    Count::new(one.start.clone(), end.clone().plus(1, &more)),
                    end.clone().plus(1, other_end),
                    "min",
                ),
                Some(fewer) => (
                    Count::new(other.start.clone().plus(-1, &fewer), other_end.clone()),
                    one.start.clone().plus(1, &other.start),
                    "max",
                ),
            };
            heads.push(format!(
                "{step} in {steps}{{let {pattern}={step}.{pick}({}-{step});",
                pivot.offset(-1)
            ));
        }
        let span = first.node.start()..second.node.end();
        edits.extend(
            heads.iter().map(|head| Edit::new(span.clone(), format!("for {head}{body}}}"))),
        );
    }
}

fn into_map(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (run, common) in runs(program, |it| it.operands().next().filter(|_| it.kind() == LET_STMT))
    {
        let names =
            Vec::from_iter(run.iter().filter_map(|it| Some(it.pattern()?.text()))).join(",");
        let (pattern, code) = (common.pattern(), &common.code);
        let mut maps = vec![format!("{}.map(|{pattern}|{code})", common.array())];
        // The copies may take the items of one array in turn.
        for list in run[0]
            .subtree()
            .filter(|it| it.kind() == INDEX_EXPR)
            .filter_map(|it| it.operands().next())
        {
            let item = format!("{}[ ({pattern}) ]", list.text());
            maps.extend(code.contains(&item).then(|| {
                format!("{}.map(|{pattern}|{})", list.text(), code.replace(&item, &pattern))
            }));
        }
        let span = run[0].start()..run[run.len() - 1].end();
        let typed = run[0].annotation().map(|of| format!(":[{};_]", of.text()));
        for of in typed.into_iter().chain([String::new()]) {
            let lets = maps.iter().map(|map| format!("let[{names}]{of}={map};"));
            edits.extend(lets.map(|text| Edit::new(span.clone(), text)));
        }
    }
}

fn into_closure(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let mut alike: BTreeMap<Vec<&str>, Vec<Node>> = BTreeMap::new();
    for node in
        program.expressions().filter(|it| (16..200).contains(&it.text().len()) && !it.is_body())
    {
        let methods = node
            .subtree()
            .filter(|it| it.kind() == METHOD_CALL_EXPR)
            .filter_map(|it| it.child(NAME_REF));
        let operator = node.binary().map(|(_, operator, _)| operator);
        let copies = alike.entry(methods.map(Node::text).chain(operator).collect()).or_default();
        copies.extend(copies.last().is_none_or(|last| last.end() <= node.start()).then_some(node));
    }
    let name = program.fresh_name("same");
    for copies in alike.values().filter(|it| it.len() > 1) {
        let places = Vec::from_iter(copies.iter().map(|it| it.span()));
        let Some((common, holder)) =
            Common::of(program, copies).zip(first_holder(program, &places).next())
        else {
            continue;
        };
        let calls = copies.iter().zip(&common.rows).fold(Edit::default(), |edit, (copy, row)| {
            edit.and(&Edit::swap(*copy, format!("{name}({row})")))
        });
        for of in ["", ":usize", ":i32", ":&str"] {
            let parameters =
                Vec::from_iter(common.names.iter().map(|it| format!("{it}{of}"))).join(",");
            edits.push(
                calls
                    .clone()
                    .insert(holder.start(), format!("let {name}=|{parameters}|{};", common.code)),
            );
        }
    }
}
