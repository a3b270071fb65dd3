//! Variables that change from round to round, as values that are passed on.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{KnownValues, definition};
use crate::edit::Edit;
use crate::names::Binding;
use crate::normal::is_target;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 loop_to_fold: "let mut x=0;let mut y=1;for _ in 0..5{f(x);let z=x+y;x=y;y=z}"
        => "(0..5).fold((0,1),|(x,y),_|{f(x);(y,x+y)});";
    0.7 assign_at_once: "f(a);let z=a+b;a=b;b=z" => "f(a);(a,b)=(b,a+b);";
};

fn tuple(parts: &[String]) -> String {
    if let [only] = parts { only.clone() } else { format!("({})", parts.join(",")) }
}

/// The variables from outside a node that are assigned inside it.
fn changed_in<'a>(program: &'a ParsedSource, node: Node<'a>) -> impl Iterator<Item = &'a Binding> {
    program.bindings().filter(move |binding| {
        let uses = binding.uses.iter().filter(|at| node.covers(at));
        !node.covers(&binding.declaration)
            && uses.filter_map(|at| program.expression_at(at)).any(is_target)
    })
}

fn loop_to_fold(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for it in ForLoop::all(program).filter(|it| !it.body.jumps()) {
        let block = it.node.statement().and_then(Node::parent);
        let state = changed_in(program, it.body).filter_map(|binding| {
            let (statement, first) = definition(program, binding)?;
            let is_fresh = binding.uses.iter().all(|at| at.start > it.body.start());
            (statement.parent() == block && is_fresh).then_some((binding, statement, first))
        });
        let state: Vec<_> = state.collect();
        let each = |text: &dyn Fn(&str) -> String| {
            tuple(&state.iter().map(|(binding, ..)| text(&binding.name)).collect::<Vec<_>>())
        };
        let firsts = tuple(&state.iter().map(|(.., first)| first.grouped()).collect::<Vec<_>>());
        let is_read = state.iter().flat_map(|(b, ..)| &b.uses).any(|at| at.start >= it.node.end());
        let (names, statements) = (each(&str::to_owned), it.body.statements());
        let kept = if is_read { format!("let {names}=") } else { String::new() };
        // The statements at the end become the closure's value: as many as can, or fewer.
        let endings = (0..=statements.len()).filter_map(|split| {
            let values = KnownValues::default().after(&statements[split..])?;
            let is_local = |name| it.body.subtree().any(|n| n.kind() == NAME && n.text() == name);
            let is_whole =
                values.names().all(|n| is_local(n) || state.iter().any(|s| s.0.name == n));
            is_whole.then_some((split, values))
        });
        for (split, values) in endings.take(if state.is_empty() { 0 } else { 2 }) {
            let before: String =
                statements[..split].iter().map(|s| s.text().to_owned() + ";").collect();
            let (pattern, next) = (it.pattern.text(), each(&|name| values.get(name)));
            let step = format!("|{names},{pattern}|{{{before}{next}}}");
            let edit = Edit::default().replace_all(state.iter().map(|(_, s, _)| s.span()), " ");
            for items in
                ["", ".iter()"].iter().take(1 + usize::from(it.iterator.kind() != RANGE_EXPR))
            {
                let fold = format!("{kept}{}{items}.fold({firsts},{step});", it.iterator.grouped());
                edits.push(edit.clone().replace(it.node.span(), fold));
            }
        }
    }
}

/// A run of assignments and temporaries as one assignment.
fn assign_at_once(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for block in program.nodes().filter(|node| node.is_block()) {
        let statements = block.statements();
        let runs = (1..=6).flat_map(|length| statements.windows(length));
        for run in runs.filter(|run| run.len() > 1 || run[0].action().kind() == IF_EXPR) {
            let Some(values) = KnownValues::default().after(run) else { continue };
            let is_local = |name: &str| {
                run.iter().flat_map(|s| s.subtree()).any(|n| n.kind() == NAME && n.text() == name)
            };
            let names: Vec<_> = values.names().filter(|n| !is_local(n)).map(String::from).collect();
            let new: Vec<_> = names.iter().map(|name| values.get(name)).collect();
            let span = run[0].start()..run[run.len() - 1].end();
            let text = format!("{}={};", tuple(&names), tuple(&new));
            edits.extend((!names.is_empty()).then(|| Edit::new(span, text)));
        }
    }
}
