//! The short spellings that are always right, and would only hide things from the rewrites.

use ra_ap_parser::SyntaxKind::*;

use super::brackets::{COMPARISON, demanded};
use super::edit::Edit;
use super::formats::Format;
use super::parsed::ParsedSource;
use crate::syntax::Node;

pub fn finish(program: &ParsedSource) -> Option<ParsedSource> {
    let mut finished = spell(program)?;
    // A call inside another is reached once the outer one has nothing left to change.
    while let Some(next) = spell(&finished).filter(|next| next.source() != finished.source()) {
        finished = next;
    }
    Some(finished)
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
    use crate::shorten::candidate::Candidate;

    #[test]
    fn the_text_has_the_short_spellings_and_the_program_keeps_the_plain_ones() {
        let source = r#"|a|{print!("{}{}",a,g(format!("{}!",a)));print!("{}",a);g(true,a==false)}"#;
        let start = &Candidate::first(source);
        assert_eq!(start.program.source(), source);
        let short = r#"|a|{print!("{a}{}",g(format!("{a}!")));print!{"{a}"}g(1>0,a==false)}"#;
        assert_eq!(start.text, short);
    }
}
