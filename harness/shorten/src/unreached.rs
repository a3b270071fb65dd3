//! Finds the branches and table entries that no test reaches. They are not known to be dead, so
//! the search must leave them as they are.

use anyhow::Result;
use ra_ap_parser::SyntaxKind::*;

use super::edit::Edit;
use super::parsed::ParsedSource;
use super::verifier::Verifier;
use crate::syntax::Node;

/// Spoils the output of any program or function that runs it.
const TRAP: &str = r#"println!("@trap");None::<()>.unwrap();"#;
/// Code that only refuses an input may go.
const REFUSALS: [&str; 5] =
    ["panic!", "unreachable!", "unimplemented!", "todo!", "std::process::exit("];
/// Parts beyond so many are taken to be unreached.
const MOST_PARTS: usize = 400;

/// One branch or entry.
struct Part {
    /// A change that any test would notice if it came here.
    spoiled: Edit,
    /// The texts that must stay if none does.
    kept: Vec<String>,
}

/// The texts of `program` that must stay.
pub fn unreached(program: &ParsedSource, verifier: &mut dyn Verifier) -> Result<Vec<String>> {
    let parts = Vec::from_iter(
        program.nodes().flat_map(|node| branch(node).into_iter().chain(entries(node))),
    );
    let mutants = Vec::from_iter(
        parts.iter().take(MOST_PARTS).map(|it| program.typed(&it.spoiled.splice(program.source()))),
    );
    let survived = verifier.survivors(&mutants)?;
    let survived = survived.into_iter().chain(std::iter::repeat(true));
    let mut kept =
        Vec::from_iter(parts.into_iter().zip(survived).filter(|it| it.1).flat_map(|it| it.0.kept));
    kept.dedup();
    Ok(kept)
}

fn branch(body: Node) -> Option<Part> {
    let parent = body.parent()?;
    let is_refusal = |it: &Node| REFUSALS.iter().any(|start| it.action().text().starts_with(start));
    if body.statements().last().is_some_and(is_refusal) {
        return None;
    }
    let between = |start, end| body.source()[start..end].to_owned();
    let kept = match (parent.kind(), body.kind()) {
        (MATCH_ARM, _) if body.is_expression() => vec![between(parent.start(), body.end())],
        (IF_EXPR, BLOCK_EXPR) if parent.operands().nth(2) == Some(body) => {
            let then = parent.operands().nth(1)?;
            vec![between(parent.start(), then.start() + 1), between(then.end(), body.end())]
        }
        (IF_EXPR | WHILE_EXPR | FOR_EXPR, BLOCK_EXPR) if body.is_body() => {
            vec![between(parent.start(), body.end())]
        }
        // Its right side is a branch, unless it is a `let` of a chain.
        (BIN_EXPR, _) if matches!(parent.binary(), Some((_, "&&" | "||", right)) if right == body && body.kind() != LET_EXPR) =>
        {
            vec![parent.text().into()]
        }
        _ => return None,
    };
    Some(Part { spoiled: Edit::new(body.span(), format!("{{{TRAP}{}}}", body.text())), kept })
}

/// Those of an array of literals, or of a byte string that is indexed.
fn entries(table: Node) -> Vec<Part> {
    let lookup = table.parent().filter(|it| it.kind() == INDEX_EXPR && it.start() == table.start());
    let kept = vec![lookup.unwrap_or(table).text().to_owned()];
    let spoiled: Vec<Edit> = match table.kind() {
        ARRAY_EXPR if !table.inside().contains(';') || table.children().count() > 2 => {
            let literals =
                table.children().flat_map(|it| it.subtree().find(|it| it.kind() == LITERAL));
            literals.filter_map(|it| Some(Edit::new(it.span(), another(it.text())?))).collect()
        }
        LITERAL
            if lookup.is_some()
                && table.text().starts_with("b\"")
                && !table.text().contains('\\') =>
        {
            let other = |at: usize| if table.source().as_bytes()[at] == b'@' { "A" } else { "@" };
            let places = table.start() + 2..table.end() - 1;
            places
                .map(|at| Edit::default().replace_all(std::iter::once(at..at + 1), other(at)))
                .collect()
        }
        _ => Vec::new(),
    };
    spoiled.into_iter().map(|spoiled| Part { spoiled, kept: kept.clone() }).collect()
}

/// A literal of the same type with another value.
fn another(literal: &str) -> Option<String> {
    let (prefix, quoted) = literal.split_at(literal.find(['"', '\'']).unwrap_or(0));
    match quoted.chars().next()? {
        '"' if prefix.is_empty() => Some(format!("\"@{}", &quoted[1..])),
        '\'' => Some(format!("{prefix}'{}'", if quoted == "'@'" { 'A' } else { '@' })),
        _ => literal.parse::<u128>().ok().map(|number| (number ^ 1).to_string()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_keeps_what_leads_to_it() {
        let source = "|n|{if n<1{a}else{b};match n{1=>c,_=>panic!()};[4,5][n]}";
        let program = ParsedSource::parse(source).unwrap();
        let parts = program.nodes().flat_map(|node| branch(node).into_iter().chain(entries(node)));
        let kept = Vec::from_iter(parts.map(|part| part.kept.join(" ")));
        assert_eq!(kept, ["if n<1{a}", "if n<1{ else{b}", "1=>c", "[4,5][n]", "[4,5][n]"]);
    }
}
