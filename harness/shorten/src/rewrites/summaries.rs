//! Vectors of which only a sum, a count or the like is ever wanted.

use ra_ap_parser::SyntaxKind::*;

use super::chains::{collected, each, staged};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{KnownValues, definition, dereferenced};
use crate::edit::Edit;
use crate::names::Binding;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 keep_totals:
        "let mut w=vec![];for n in 1..4{w.push(n*a)}w.iter().sum::<i32>()+w.len()as i32"
        => "let mut w_0=0;let mut w_1=0;for n in 1..4{let item0=n*a;w_0+=item0;w_1+=1}w_0+w_1 as i32";
};

/// One question about a vector, answered by a variable that changes with each item.
struct Summary<'a> {
    question: Node<'a>,
    answer: String,
    declaration: String,
    update: String,
}

fn keep_totals(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|list| without_list(program, list)));
}

fn without_list(program: &ParsedSource, list: &Binding) -> Option<Edit> {
    let (statement, value) = definition(program, list)?;
    let (source, item) = (collected(value), program.fresh_name("item"));
    let is_empty = matches!(value.text(), "vec![]" | "Vec::new()");
    let (mut pushes, mut summaries) = (Vec::new(), Vec::new());
    for used in program.uses(list).filter(|_| is_empty || source.is_some())? {
        match used.parent()?.method() {
            Some((_, "push", added)) => pushes.push((used.parent()?, *added.first()?)),
            _ => {
                summaries.push(summary(used, &format!("{}_{}", list.name, summaries.len()), &item)?)
            }
        }
    }
    let updates: String = summaries.iter().map(|it| format!("{};", it.update)).collect();
    let add = |value: &str| format!("{{let {item}={value};{updates}}}");
    let mut start: String = summaries.iter().map(|it| it.declaration.as_str()).collect();
    start.extend(source.map(|source| each(source, &format!("{item}_each"), &add)));
    let added = pushes.iter().map(|(push, added)| Edit::swap(*push, add(added.text())));
    let answered = summaries.iter().map(|it| Edit::swap(it.question, &it.answer));
    let edit =
        added.chain(answered).fold(Edit::new(statement.span(), start), |all, it| all.and(&it));
    (!summaries.is_empty()).then_some(edit)
}

fn summary<'a>(list: Node<'a>, total: &str, item: &str) -> Option<Summary<'a>> {
    let passes_on = ["iter", "into_iter", "copied", "cloned", "map", "filter"];
    let question = list.ancestors().find(|up| up.receiver(&passes_on).is_none())?;
    let (items, method, arguments) =
        question.method().filter(|_| question.start() == list.start())?;
    let step = |item: &str| match (method, &arguments[..]) {
        ("len" | "count" | "is_empty", []) => Some(format!("{total}+=1")),
        ("sum", []) => Some(format!("{total}+=({item})")),
        ("product", []) => Some(format!("{total}*=({item})")),
        ("fold", [_, closure]) => folded(*closure, total, item),
        _ => None,
    };
    step(item)?;
    let first =
        arguments.first().map_or(if method == "product" { "1" } else { "0" }, |it| it.text());
    Some(Summary {
        question,
        answer: format!("{total}{}", if method == "is_empty" { "<1" } else { "" }),
        declaration: format!("let mut {total}={first};"),
        update: staged(items, item, &|item| step(item).unwrap_or_default()).body,
    })
}

fn folded(closure: Node, total: &str, item: &str) -> Option<String> {
    let [old, new] = closure.list()[..] else { return None };
    let body = closure.operands().last().filter(|_| closure.kind() == CLOSURE_EXPR)?;
    let edit = dereferenced(body, new.pattern()?.text().trim_start_matches('&'), item);
    let edit = edit.and(&KnownValues::one(old.pattern()?.text(), total).edit(body));
    Some(format!("{total}={}", edit.applied_to(body)))
}
