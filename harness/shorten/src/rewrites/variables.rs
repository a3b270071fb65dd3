//! Variables and constants: fewer of them, or one more where it pays.

use std::collections::BTreeMap;

use golf_judge::tokens::Span;
use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use super::substitution::definition;
use crate::edit::Edit;
use crate::names::{Binding, Role};
use crate::normal::is_target;
use crate::parsed::ParsedSource;
use crate::sums::size;
use crate::syntax::Node;

pub const STRUCTURAL: &[Rewrite] = rewrites! {
    0.75 inline: "let n=b+1;n*n" => "(b+1)*(b+1)";
    0.5 extract: "v[i]*v[i]+v[i]" => "let the_vi0=v[i];the_vi0*the_vi0+the_vi0";
    0.9 never_read: "let mut n=0;for m in 0..3{n+=1;a+=m}" => "for m in 0..3{a+=m}";
    0.7 copy_in_pattern: "for n in 1..3{let mut m=n;m*=2;f(m+n);}"
        => "for n@mut m in 1..3{m*=2;f(m+n);}";
};

pub const LOCAL: &[Rewrite] = rewrites! {
    0.15 reuse: "let mut m=a;f(m);let n=b;f(n)" => "let mut m=a;f(m);m=b;f(m)";
};

/// Puts a value where a binding is used. Fails where it is named in a format string, unless the
/// value is a name or a width.
pub fn substitute(program: &ParsedSource, binding: &Binding, value: &str) -> Option<Edit> {
    let is_word = value.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_number = value.starts_with(|c: char| c.is_ascii_digit());
    binding.uses.iter().cloned().try_fold(Edit::default(), |edit, at| {
        let node = program.expression_at(&at);
        let is_token = node.is_some() || program.occurrences(&binding.name).any(|it| it == at);
        if is_word && is_number && program.source()[at.end..].starts_with('$') {
            let span = at.start..at.end + 1;
            Some(edit.replace_all([span], value))
        } else if node.is_some_and(|n| {
            n.parent().is_some_and(|up| up.kind() == RECORD_EXPR_FIELD && up.span() == at)
        }) {
            Some(edit.insert(at.end, format!(":{value}")))
        } else if is_word && (is_token || !is_number) {
            Some(edit.replace_all([at], value))
        } else {
            is_token.then(|| edit.replace(at, format!("({value})")))
        }
    })
}

fn is_assigned(program: &ParsedSource, binding: &Binding) -> bool {
    let is_changed = |used: Node| {
        let element =
            used.parent().filter(|up| up.kind() == INDEX_EXPR && up.start() == used.start());
        is_target(element.unwrap_or(used))
            || used.parent().is_some_and(|call| call.is_unit() && call.method().is_some())
    };
    binding.uses.iter().filter_map(|at| program.expression_at(at)).any(is_changed)
}

fn inline(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for binding in program.bindings().filter(|binding| !is_assigned(program, binding)) {
        let Some((statement, value)) = definition(program, binding) else { continue };
        let mut values = vec![value.text().to_owned()];
        // The type that the declaration gave may have to move into the value.
        match statement.annotation().map(Node::text) {
            Some(of) if value.text().parse::<u128>().is_ok() => {
                values.push(value.text().to_owned() + of)
            }
            Some(of) if value.text().ends_with(".collect()") => {
                values.push(value.text().replace(".collect()", &format!(".collect::<{of}>()")));
            }
            Some(of) => values.push(value.text().replace(".parse()", &format!(".parse::<{of}>()"))),
            None => {}
        }
        if let Some(of) = statement.annotation().filter(|_| value.text().ends_with(".sum()")) {
            values.push(value.text().replace(".sum()", &format!(".sum::<{}>()", of.text())));
        }
        let inlined = values.iter().filter_map(|value| substitute(program, binding, value));
        edits.extend(inlined.map(|edit| edit.replace(statement.span(), "")));
    }
}

/// A variable that is only ever assigned to.
fn never_read(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|binding| {
        let (statement, _) = definition(program, binding)?;
        let change = |used: &Node| {
            let up = used.ancestors().find(|up| up.is_expression() && up.is_unit())?;
            let target = up.assignment().map(|(target, ..)| target).or(up.receiver(&["push"]))?;
            (target.text() == binding.name).then(|| up.span())
        };
        let changes: Vec<_> = program.uses(binding)?.iter().map(change).collect::<Option<_>>()?;
        Some(Edit::delete(statement.span()).replace_all(changes, " "))
    }));
}

/// A copy of a variable is made by its pattern, or need not be made.
fn copy_in_pattern(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for copy in program.bindings() {
        let Some((statement, value)) = definition(program, copy) else { continue };
        let Some(original) = program.named_by(value) else { continue };
        let (gone, pattern) = (Edit::delete(statement.span()), program.declaration(copy).text());
        edits.push(gone.clone().insert(original.declaration.end, format!("@{pattern}")));
        let same = gone.replace_all(copy.uses.iter().cloned(), &original.name);
        edits.extend([same.clone().insert(program.declaration(original).start(), "mut"), same]);
    }
}

/// In each block around all of `places`, innermost first, the statement that holds the first.
pub fn first_holder<'a>(
    program: &'a ParsedSource,
    places: &[Span],
) -> impl Iterator<Item = Node<'a>> {
    let holds_first = |node: &Node| {
        let first = places.iter().min_by_key(|at| at.start);
        node.is_statement() && node.kind() != FN && first.is_some_and(|at| node.covers(at))
    };
    let sees_all =
        |node: &Node| node.parent().is_some_and(|b| places.iter().all(|at| b.covers(at)));
    let holders: Vec<_> = program.nodes().filter(holds_first).filter(sees_all).collect();
    holders.into_iter().rev()
}

/// Names an expression that is written more than once.
fn extract(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let mut repeats: BTreeMap<&str, Vec<Span>> = BTreeMap::new();
    for node in program.expressions().filter(|node| node.text().len() > 2 && !node.is_body()) {
        let is_format = node.previous_sibling().is_none() && node.text().starts_with('"');
        let is_value =
            !node.is_unit() && !is_format && !is_target(node) && node.kind() != PAREN_EXPR;
        if is_value && size(node.text()) > 2 || node.kind() == INDEX_EXPR {
            repeats.entry(node.text()).or_default().push(node.span());
        }
    }
    for (text, places) in repeats {
        // A name costs seven bytes and one for each use; brackets and `{}` may give a few back.
        if (places.len() - 1) * size(text) < 5 {
            continue;
        }
        // The name depends on the text alone, so that the edit is recognised when it comes again.
        let letters: String = text.chars().filter(char::is_ascii_alphanumeric).take(12).collect();
        let name = program.fresh_name(&format!("the_{letters}"));
        for (holder, binder) in
            first_holder(program, &places).take(1).flat_map(|h| [(h, ""), (h, "&mut")])
        {
            let edit =
                Edit::new(holder.start()..holder.start(), format!("let {name}={binder} {text};"));
            let used = if binder.is_empty() { name.clone() } else { format!("(*{name})") };
            if binder.is_empty() || text.ends_with(']') {
                edits.push(places.iter().fold(edit, |edit, at| edit.replace(at.clone(), &used)));
            }
        }
    }
}

/// The variables declared before a node, in a construct around it.
fn in_sight<'a>(program: &'a ParsedSource, node: Node<'a>) -> impl Iterator<Item = &'a Binding> {
    program.bindings().filter(move |binding| {
        let scopes =
            [BLOCK_EXPR, MACRO_STMTS, FN, CLOSURE_EXPR, FOR_EXPR, IF_EXPR, WHILE_EXPR, MATCH_ARM];
        let scope = program.declaration(binding).ancestors().find(|up| scopes.contains(&up.kind()));
        binding.role == Role::Variable
            && binding.declaration.end <= node.start()
            && scope.is_some_and(|scope| scope.covers(&node.span()))
    })
}

/// Assigns to an old variable in place of declaring a new one.
fn reuse(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for new in program.bindings().filter(|binding| binding.role == Role::Variable) {
        let Some((statement, value)) = definition(program, new) else { continue };
        for old in in_sight(program, statement) {
            let mut edit = Edit::new(statement.start()..value.start(), format!("{}=", old.name));
            if !program.declaration(old).text().starts_with("mut ") {
                edit = edit.insert(old.declaration.start, "mut");
            }
            edits.push(edit.replace_all(new.uses.iter().cloned(), &old.name));
        }
    }
}
