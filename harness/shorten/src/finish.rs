//! The short spellings that are always right, and would only hide things from the rewrites.

use ra_ap_parser::SyntaxKind::*;

use super::brackets::{COMPARISON, demanded};
use super::edit::Edit;
use super::formats::Format;
use super::names::Binding;
use super::parsed::ParsedSource;
use crate::syntax::Node;

pub fn finish(program: &ParsedSource) -> Option<ParsedSource> {
    let mut finished = spell(program)?;
    // A call inside another is reached once the outer one has nothing left to change.
    while let Some(next) = spell(&finished).filter(|next| next.source() != finished.source()) {
        finished = next;
    }
    let tuples = finished.nodes().filter(|node| node.is_block()).map(|it| tuples(&finished, it));
    let edit = tuples.fold(Edit::default(), |all, step| all.and(&step));
    if edit.splices.is_empty() {
        return Some(finished);
    }
    ParsedSource::parse(&edit.splice(finished.source()))
}

/// Whether a `let` uses a variable, or declares another by its name.
fn is_involved(variable: &Binding, statement: Node) -> bool {
    variable.uses.iter().any(|at| statement.covers(at))
        || statement.subtree().any(|node| node.kind() == NAME && node.text() == variable.name)
}

/// One tuple for each run of `let`s that do not need each other.
fn tuples(program: &ParsedSource, block: Node) -> Edit {
    let mut runs: Vec<Vec<Node>> = Vec::new();
    for statement in block.children().filter(|it| it.plain_let().is_some()) {
        let can_join = |run: &&mut Vec<Node>| {
            let earlier = run[0].start()..run[run.len() - 1].end();
            let mut declared =
                program.bindings().filter(|it| earlier.contains(&it.declaration.start));
            earlier.end == statement.start() && !declared.any(|it| is_involved(it, statement))
        };
        match runs.last_mut().filter(can_join) {
            Some(run) => run.push(statement),
            None => runs.push(vec![statement]),
        }
    }
    runs.iter().filter(|run| run.len() > 1).fold(Edit::default(), |edit, run| {
        let sides = run.iter().filter_map(|statement| statement.plain_let());
        let (names, values): (Vec<_>, Vec<_>) = sides.map(|(n, v)| (n.text(), v.text())).unzip();
        let text = format!("let({})=({});", names.join(","), values.join(","));
        edit.replace(run[0].start()..run[run.len() - 1].end(), text)
    })
}

fn spell(program: &ParsedSource) -> Option<ParsedSource> {
    let steps = program.nodes().filter_map(|node| match node.kind() {
        CALL_EXPR => format(node),
        LITERAL => truth(node),
        _ => None,
    });
    let edit = steps.fold(Edit::default(), |all, step| all.and(&step));
    if edit.splices.is_empty() {
        return Some(program.clone());
    }
    ParsedSource::parse(&edit.splice(program.source()))
}

fn format(call: Node) -> Option<Edit> {
    let is_pure = |text: &str| call.list().iter().any(|a| a.text() == text && a.is_pure());
    let text = Format::of(call)?.tight(&is_pure);
    let nests = call.list().iter().flat_map(|a| a.subtree()).any(|a| a.text() == "format!");
    match (text.strip_prefix("print!("), call.statement()) {
        // With braces, a statement needs no semicolon.
        (Some(rest), Some(statement)) if statement != call && !nests => {
            Some(Edit::new(statement.span(), format!("print!{{{}}}", &rest[..rest.len() - 1])))
        }
        _ if text == "println!()" && call.is_in(EXPR_STMT) => {
            Some(Edit::new(call.parent()?.span(), "println!{}"))
        }
        _ => (text != call.text()).then(|| Edit::new(call.span(), text)),
    }
}

fn truth(literal: Node) -> Option<Edit> {
    let text = match literal.text() {
        "true" => "1>0",
        "false" => "1<0",
        _ => return None,
    };
    (literal.is_expression() && demanded(literal, literal.parent()?) <= COMPARISON)
        .then(|| Edit::new(literal.span(), text))
}

#[cfg(test)]
mod tests {
    use crate::candidate::Candidate;

    #[test]
    fn lets_share_a_tuple_unless_one_needs_another() {
        let start = Candidate::first("let(a,b)=(f(),g());let c=a+1;let d=2;h(a,b,c,d)");
        assert_eq!(start.program.source(), "let a=f();let b=g();let c=a+1;let d=2;h(a,b,c,d)");
        assert_eq!(start.text, "let(a,b)=(f(),g());let(c,d)=(a+1,2);h(a,b,c,d)");
    }

    #[test]
    fn the_text_has_the_short_spellings_and_the_program_keeps_the_plain_ones() {
        let source = r#"|a|{print!("{}{}",a,g(format!("{}!",a)));print!("{}",a);g(true,a==false)}"#;
        let start = &Candidate::first(source);
        assert_eq!(start.program.source(), source);
        let short = r#"|a|{print!("{a}{}",g(format!("{a}!")));print!{"{a}"}g(1>0,a==false)}"#;
        assert_eq!(start.text, short);
    }
}
