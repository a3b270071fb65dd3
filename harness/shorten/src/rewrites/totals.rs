//! A vector that is only counted or added up, as running totals.

use super::chains::{collected, each};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{applied, definition, dereferenced};
use crate::edit::Edit;
use crate::names::Binding;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.7 keep_running: "let mut w=vec![];for n in 1..4{w.push(n)}w.len()as i32+w.iter().sum::<i32>()"
        => "let mut w_0=0;let mut w_1=0;for n in 1..4{w_0+=1;w_1+=n}w_0 as i32+w_1";
};

fn keep_running(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|list| as_totals(program, list)));
}

/// The call that sums up a list, and the statement that adds `item` to a variable `total` for it.
fn reduction<'a>(list: Node<'a>, total: &str, item: &str) -> Option<(Node<'a>, String)> {
    let (mut call, mut item) = (list, format!("({item})"));
    loop {
        call = call.parent()?;
        let (_, method, arguments) = call.method()?;
        let step = match (method, &arguments[..]) {
            ("iter" | "into_iter" | "copied" | "cloned", []) => continue,
            ("map", &[map]) => {
                item = format!("({})", applied(map, &item));
                continue;
            }
            ("len" | "count", []) => format!("{total}+=1;"),
            ("sum", []) => format!("{total}+={item};"),
            ("fold", &[zero, step])
                if zero.text() == "0"
                    && let [sum, each] = step.list()[..] =>
            {
                let (body, each) = (step.operands().last()?, each.text().trim_start_matches('&'));
                let edit =
                    dereferenced(body, sum.text(), total).and(&dereferenced(body, each, &item));
                format!("{total}={};", edit.applied_to(body))
            }
            ("max", []) => return Some((call.parent()?, format!("{total}={total}.max({item});"))),
            _ => return None,
        };
        return Some((call, step));
    }
}

fn as_totals(program: &ParsedSource, list: &Binding) -> Option<Edit> {
    let (declaration, first) = definition(program, list)?;
    let is_push = |used: &Node| used.parent().is_some_and(|up| up.receiver(&["push"]).is_some());
    let (pushes, reads): (Vec<_>, Vec<_>) = program.uses(list)?.into_iter().partition(is_push);
    let totals = Vec::from_iter((0..reads.len()).map(|at| format!("{}_{at}", list.name)));
    let mut edit = Edit::default();
    for (read, total) in reads.iter().zip(&totals) {
        edit = edit.replace(reduction(*read, total, "")?.0.span(), total);
    }
    let add = |item: &str| -> String {
        let steps =
            reads.iter().zip(&totals).filter_map(|(read, total)| reduction(*read, total, item));
        format!("{{{}}}", steps.map(|(_, step)| step).collect::<String>())
    };
    for call in pushes.iter().filter_map(|used| used.parent()) {
        edit = edit.and(&Edit::swap(call, add(call.list().first()?.text())));
    }
    let filling = match collected(first) {
        Some(items) => each(items, &program.fresh_name("item"), &add),
        None => ["vec![]", "Vec::new()"].contains(&first.text()).then(String::new)?,
    };
    let zeros: String = totals.iter().map(|total| format!("let mut {total}=0;")).collect();
    Some(edit.replace(declaration.span(), zeros + &filling))
}
