//! Variables and constants: fewer of them, or one more where it pays.

use std::collections::BTreeMap;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::Rewrite;
use crate::shorten::brackets::{ASSIGNMENT, level};
use crate::shorten::edit::Edit;
use crate::shorten::names::{Binding, Role};
use crate::shorten::parsed::ParsedSource;
use crate::syntax::{Node, Span};

pub const REWRITES: &[Rewrite] = &[
    Rewrite { chance: 0.7, propose: inline, example: ["let a=b+1;a*2", "(b+1)*2"] },
    Rewrite {
        chance: 0.7,
        propose: inline_captured,
        example: [r#"let a=f();print!("{a:2}")"#, r#"print!("{:2}",f())"#],
    },
    Rewrite {
        chance: 0.6,
        propose: constant_to_variable,
        example: ["const N:u8=f();N", "let N=f();N"],
    },
    Rewrite {
        chance: 0.4,
        propose: extract,
        example: ["f(a[i]);g(a[i])", "let part0=a[i];f(part0);g(part0)"],
    },
    Rewrite {
        chance: 0.15,
        propose: reuse,
        example: ["let mut a=1;let b=2;b", "let mut a=1;a=2;a"],
    },
    Rewrite {
        chance: 0.5,
        propose: dereference,
        example: ["for a in b{f(*a,*a)}", "for&a in b{f(a,a)}"],
    },
    Rewrite { chance: 0.01, propose: stand_in, example: ["|a|a+f(1)", "|a|a+a"] },
    Rewrite { chance: 0.01, propose: small_number, example: ["a+f(b)", "a+1"] },
];

/// The statement that gives a binding its value, and that value.
fn definition<'a>(program: &'a ParsedSource, binding: &Binding) -> Option<(Node<'a>, Node<'a>)> {
    let node = program.declaration(binding);
    let statement = match binding.role {
        Role::Variable => node.parent().filter(|up| up.kind() == LET_STMT)?,
        Role::Constant => node,
        Role::Function => return None,
    };
    Some((statement, statement.operands().next()?))
}

/// Puts a value where a binding is used. Fails where it is named in a format string, unless the
/// value is a name or a width.
pub fn substitute(program: &ParsedSource, binding: &Binding, value: &str) -> Option<Edit> {
    let is_word = value.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_number = value.starts_with(|c: char| c.is_ascii_digit());
    binding.uses.iter().cloned().try_fold(Edit::default(), |edit, at| {
        let is_token = program.occurrences(&binding.name).any(|token| token == at);
        let node = program.expression_at(&at);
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
    let targets = program
        .all(BIN_EXPR)
        .filter_map(Node::binary)
        .filter(|(_, operator, _)| level(operator) == Some(ASSIGNMENT));
    targets.map(|(target, ..)| target.span()).any(|target| binding.uses.contains(&target))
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
        let inlined = values.iter().filter_map(|value| substitute(program, binding, value));
        edits.extend(inlined.map(|edit| edit.replace(statement.span(), "")));
    }
}

/// Inlines a variable whose only use is in a format string without other arguments.
fn inline_captured(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for binding in program.bindings() {
        let (Some((statement, value)), [at]) = (definition(program, binding), &binding.uses[..])
        else {
            continue;
        };
        if let Some(string) = program.all(LITERAL).find(|string| string.covers(at)) {
            let edit = Edit::delete(statement.span()).replace_all([at.clone()], "");
            edits.push(edit.insert(string.end(), format!(",{}", value.text())));
        }
    }
}

fn constant_to_variable(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for binding in program.bindings().filter(|binding| binding.role == Role::Constant) {
        let Some((item, value)) = definition(program, binding) else { continue };
        let text = format!("let {}={};", binding.name, value.text());
        let first = first_holder(program, &binding.uses).next();
        edits.extend(first.map(|first| Edit::delete(item.span()).insert(first.start(), text)));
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
        if node.kind() != PATH_EXPR || node.text().contains("::") {
            repeats.entry(node.text()).or_default().push(node.span());
        }
    }
    let mut names = (0..).map(|n| format!("part{n}")).filter(|n| !program.source().contains(n));
    for (text, places) in repeats.into_iter().filter(|(_, places)| places.len() > 1) {
        let name = names.next().unwrap_or_default();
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

/// Dereferences once, in the pattern.
fn dereference(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for binding in program.bindings().filter(|binding| binding.role == Role::Variable) {
        let starred = |node: &Node| node.text().strip_prefix('*') == Some(&binding.name);
        let stars: Vec<_> = program.all(PREFIX_EXPR).filter(starred).map(Node::span).collect();
        let at = program.declaration(binding).start();
        if !stars.is_empty() {
            edits.push(Edit::new(at..at, "&").replace_all(stars, &format!(" {} ", binding.name)));
        }
    }
}

/// Expressions that could be a number.
fn values(program: &ParsedSource) -> impl Iterator<Item = Node<'_>> {
    let kinds =
        [BIN_EXPR, CALL_EXPR, CAST_EXPR, INDEX_EXPR, LITERAL, METHOD_CALL_EXPR, PREFIX_EXPR];
    program.expressions().filter(move |node| {
        let is_test = node.is_in(IF_EXPR) || node.is_in(WHILE_EXPR);
        kinds.contains(&node.kind())
            && !node.is_in(EXPR_STMT)
            && !is_test
            && !node.text().contains('"')
    })
}

/// A variable may happen to hold the value that is wanted.
fn stand_in(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in values(program).filter(|node| (2..12).contains(&node.text().len())) {
        edits.extend(in_sight(program, node).map(|binding| Edit::new(node.span(), &binding.name)));
    }
}

fn small_number(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in values(program).filter(|node| node.kind() != LITERAL) {
        edits.extend(["0", "1", "9"].map(|number| Edit::new(node.span(), number)));
    }
}
