//! One spelling for each common thing, so that a rewrite need know only that one.
//!
//! These steps are nearly always right, and follow every edit without a trial of their own.

use ra_ap_parser::SyntaxKind::*;

use super::brackets::opposite_comparison;
use super::edit::Edit;
use super::formats::{Format, Piece};
use super::names::{Binding, Role};
use super::parsed::ParsedSource;
use super::sums::{Sum, size};
use crate::syntax::Node;

/// Every step that applies. Those inside another are lost, and found again in the next pass.
pub fn steps(program: &ParsedSource) -> Edit {
    let of_node = |node: Node| match node.kind() {
        CALL_EXPR => format(node),
        BLOCK_EXPR => braces(node),
        EXPR_STMT if node.action().kind() == LITERAL => Some(Edit::delete(node.span())),
        EXPR_STMT | ATTR if ["();", "#[derive()]"].contains(&node.text()) => {
            Some(Edit::delete(node.span()))
        }
        EXPR_STMT => semicolon(node),
        LET_STMT => apart(program, node).or_else(|| passed_on(node)),
        PAREN_PAT if node.is_in(LET_STMT) => Some(Edit::new(node.span(), node.inside())),
        PREFIX_EXPR => negation(node).or_else(|| arithmetic(node)),
        BIN_EXPR => arithmetic(node).or_else(|| bound(node)).or_else(|| compound(node)),
        RANGE_EXPR => bound(node),
        _ => None,
    };
    let variables = program.bindings().filter(|binding| binding.role == Role::Variable);
    let of_variables = variables.filter_map(|v| unused(program, v).or_else(|| mutable(program, v)));
    let blocks = program.nodes().filter(|node| node.is_block());
    let steps = program.nodes().filter_map(of_node).chain(of_variables).chain(blocks.map(gaps));
    steps.fold(Edit::default(), |all, step| all.and(&step))
}

/// Opens a format string, and writes into it the values that are themselves text.
fn format(call: Node) -> Option<Edit> {
    let Format { head, pieces } = Format::of(call)?;
    let embedded = |piece: &Piece| {
        let is_single = || pieces.iter().filter(|other| *other == piece).count() == 1;
        let argument = Format::argument(call, piece);
        match argument.filter(|value| is_single() || size(value.text()) < 5).map(Piece::of) {
            Some(inner) => inner,
            None => vec![piece.clone()],
        }
    };
    let format = Format { head, pieces: pieces.iter().flat_map(embedded).collect() };
    if let ("format!(", [only]) = (&*format.head, &format.pieces[..])
        && let Some(value) = only.plain()
    {
        return Some(Edit::swap(call, format!("({value}).to_string()")));
    }
    let text = format.open();
    if text == "print!(\"\")" && call.statement().is_some() {
        return Some(Edit::delete(call.span()));
    }
    (text != call.text()).then(|| Edit::new(call.span(), text))
}

/// Braces around one expression, or around statements among others.
fn braces(block: Node) -> Option<Edit> {
    if block.text().starts_with("print!{") || block.text().starts_with("println!{") {
        let (name, _) = block.text().split_once('{')?;
        return Some(Edit::swap(block, format!("{name}({})", block.inside())));
    }
    if !block.text().starts_with('{') || block.is_in(CONST_ARG) {
        return None;
    }
    let (open, close) = (block.start()..block.start() + 1, block.end() - 1..block.end());
    if let Some(statement) = block.statement() {
        let end = if statement == block { "" } else { ";" };
        return Some(Edit::delete(open).replace(close, end));
    }
    let only = block.only().filter(|only| only.is_statement())?;
    if block.is_body() {
        let is_else = block.is_in(IF_EXPR) && block.parent()?.operands().nth(2) == Some(block);
        return (is_else && only.kind() == IF_EXPR).then(|| Edit::delete(open).replace(close, ""));
    }
    let is_needed = block.parent()?.child(RET_TYPE).is_some();
    let lacks_comma = block.is_in(MATCH_ARM) && !block.after().starts_with([',', '}']);
    (!is_needed).then(|| Edit::new(open, "(").replace(close, if lacks_comma { ")," } else { ")" }))
}

/// A `let` for each part of a tuple, unless one name would then hide another.
fn apart(program: &ParsedSource, statement: Node) -> Option<Edit> {
    let (names, values) = statement.plain_let()?;
    let is_pair = (names.kind(), values.kind()) == (TUPLE_PAT, TUPLE_EXPR)
        && names.children().count() == values.children().count();
    let mut declared = program.bindings().filter(|it| names.covers(&it.declaration));
    if !is_pair || declared.any(|it| values.mentions(&it.name)) || names.text().contains("..") {
        return None;
    }
    let pairs = names.children().zip(values.children());
    let lets = pairs.map(|(name, value)| format!("let {}={};", name.text(), value.text()));
    Some(Edit::new(statement.span(), lets.collect::<String>()))
}

/// A variable that only becomes the value of its block.
fn passed_on(statement: Node) -> Option<Edit> {
    let (name, value) = statement.plain_let()?;
    let last =
        statement.next_sibling().filter(|it| it.is_expression() && it.text() == name.text())?;
    Some(Edit::new(statement.start()..last.end(), value.grouped()))
}

fn semicolon(statement: Node) -> Option<Edit> {
    let action = statement.action();
    let ends_itself = matches!(action.kind(), FOR_EXPR | WHILE_EXPR | IF_EXPR);
    let is_spare = action.is_unit() && (ends_itself || statement.after().starts_with('}'));
    (is_spare && action.end() < statement.end())
        .then(|| Edit::delete(action.end()..statement.end()))
}

/// Semicolons that end no statement.
fn gaps(block: Node) -> Edit {
    let ends = block.children().map(|statement| (statement.end(), statement.after()));
    let start = block.text().strip_prefix('{').map(|inside| (block.start() + 1, inside));
    let lone = ends.chain(start).filter(|(_, after)| after.starts_with(';'));
    let is_macro = !block.text().starts_with('{') && block.kind() == BLOCK_EXPR;
    Edit::default().replace_all(lone.filter(|_| !is_macro).map(|(at, _)| at..at + 1), " ")
}

fn negation(node: Node) -> Option<Edit> {
    let inner = node.operands().next().filter(|_| node.text().starts_with('!'))?.bare();
    if inner.kind() == PREFIX_EXPR && inner.text().starts_with('!') {
        return Some(Edit::swap(node, &inner.text()[1..]));
    }
    let (left, operator, right) = inner.binary()?;
    let operator = opposite_comparison(operator)?;
    Some(Edit::swap(node, [&left.grouped(), operator, &right.grouped()].concat()))
}

/// Only an integer literal shows that `+` adds integers.
fn is_integer_sum(node: Node) -> bool {
    match node.bare().binary() {
        Some((left, "+" | "-" | "*" | "/" | "%", right)) => {
            is_integer_sum(left) || is_integer_sum(right)
        }
        _ if node.bare().kind() == PREFIX_EXPR => node.bare().operands().any(is_integer_sum),
        _ => node.integer().is_some(),
    }
}

fn arithmetic(node: Node) -> Option<Edit> {
    if let Some((left, "/", last)) = node.binary()
        && let Some((first, "/", middle)) = left.bare().binary()
        && let Some((middle, last)) = middle.integer().zip(last.integer())
    {
        return Some(Edit::swap(node, format!("{}/{}", first.grouped(), middle * last)));
    }
    // A long chain is looked at once, from its top.
    let is_top = !node.parent()?.binary().is_some_and(|(_, up, _)| matches!(up, "+" | "-"));
    let text = (is_top && is_integer_sum(node)).then(|| Sum::of(node).to_string())?;
    (size(&text) < size(node.text()) && node.is_pure()).then(|| Edit::swap(node, text))
}

/// `<=9` or `<10`, `..=n` or `..n+1`: whichever is shorter.
fn bound(node: Node) -> Option<Edit> {
    let (left, right) = (node.operands().next()?, node.operands().nth(1)?);
    let operator = left.after()[..right.start() - left.end()].trim();
    let (other, step) = match operator {
        "<=" => ("<", 1),
        "<" => ("<=", -1),
        ">=" => (">", -1),
        ">" => (">=", 1),
        "..=" => ("..", 1),
        ".." => ("..=", -1),
        _ => return None,
    };
    // One more than the largest value of a type is no literal of that type.
    let is_largest = right.integer().is_some_and(|n| n > 100 && n & (n + 1) == 0);
    let moved = (is_integer_sum(right) && !is_largest).then(|| Sum::of(right).offset(step))?;
    let (old, new) = (size(right.text()) + operator.len(), size(&moved.to_string()) + other.len());
    (new < old).then(|| Edit::new(left.end()..right.end(), format!("{other}({moved})")))
}

fn compound(node: Node) -> Option<Edit> {
    let (target, "", value) = node.assignment()? else { return None };
    let (left, operator, right) = value.binary()?;
    let is_arithmetic = ["+", "-", "*", "/", "%", "^", "&", "|", "<<", ">>"].contains(&operator);
    // `s=s+&f(&s)` builds where `s+=&f(&s)` may not.
    (is_arithmetic && left.text() == target.text() && right.kind() != REF_EXPR)
        .then(|| Edit::new(target.end()..right.start(), format!("{operator}=")))
}

fn unused(program: &ParsedSource, variable: &Binding) -> Option<Edit> {
    let pattern = program.declaration(variable);
    if let Some(other) = pattern.pattern().filter(|_| variable.uses.is_empty() && !variable.pinned)
    {
        return Some(Edit::delete(pattern.start()..other.start()));
    }
    let statement = pattern.parent().filter(|up| up.kind() == LET_STMT)?;
    // A call may be there for its effect, and a type for what it tells about other variables.
    let is_inert = |node: Node| !matches!(node.kind(), CALL_EXPR | METHOD_CALL_EXPR | INDEX_EXPR);
    let is_idle = statement.annotation().is_none() && statement.subtree().all(is_inert);
    (variable.uses.is_empty() && is_idle && statement.is_pure())
        .then(|| Edit::delete(statement.span()))
}

/// `mut` where a variable is assigned, and none where nothing can change it.
fn mutable(program: &ParsedSource, variable: &Binding) -> Option<Edit> {
    let pattern = program.declaration(variable);
    let uses = || variable.uses.iter().map(|at| program.expression_at(at));
    if !pattern.text().starts_with("mut ") {
        let is_deferred = pattern.is_in(LET_STMT) && pattern.parent()?.operands().count() == 0;
        let is_plain = pattern.start() == variable.declaration.start && !pattern.is_in(REF_PAT);
        return (is_plain && !is_deferred && uses().flatten().any(is_target))
            .then(|| Edit::new(pattern.start()..pattern.start(), "mut"));
    }
    let is_read = |node: Node| {
        let user = node.ancestors().find(|up| up.kind() != PAREN_EXPR).map(Node::kind);
        let reads = [BIN_EXPR, ARG_LIST, RANGE_EXPR, CAST_EXPR, TUPLE_EXPR, BLOCK_EXPR, LET_STMT];
        let is_written_to = node.previous_sibling().is_none()
            && node.ancestors().nth(1).is_some_and(|call| call.text().starts_with("write"));
        user.is_some_and(|user| reads.contains(&user)) && !is_target(node) && !is_written_to
    };
    (uses().all(|node| node.is_some_and(is_read)))
        .then(|| Edit::delete(pattern.start()..variable.declaration.start))
}

/// Whether this expression is assigned to, alone or as part of a tuple or an array.
pub fn is_target(node: Node) -> bool {
    node.parent().is_some_and(|up| match up.kind() {
        TUPLE_EXPR | ARRAY_EXPR | PAREN_EXPR => is_target(up),
        _ => up.assignment().is_some_and(|(target, ..)| target == node),
    })
}

#[cfg(test)]
mod tests {
    use crate::candidate::Candidate;

    #[test]
    fn each_thing_has_one_spelling() {
        for (written, normal) in [
            (r#"println!("{x}{}",format!("<{y}>"));"#, "print!(\"{}<{}>\n\",x,y);"),
            (r#"|x|{print!{"a"}g(x)}"#, r#"|x|{print!("a");g(x)}"#),
            ("|x|{{g();h()};;for i in x{g(i);};}", "|x|{g();h();for i in x{g(i);}}"),
            ("|x|{let y=x+1;if!(x<=9-1){x=x*2;}}", "|mut x|if x>8{x*=2}"),
            (
                "|mut x,mut v|g(0..x+1,x/10/10,v.pop(),0..=255)",
                "|x,mut v|g(0..=x,x/100,v.pop(),0..=255)",
            ),
            ("|x@y|g(y)", "|y|g(y)"),
            ("|x|{true;();let y=g(x);y}", "|x|g(x)"),
            ("match a{0=>{b}_=>{c}}", "match a{0=>b,_=>c}"),
            (r#"print!("{}{}",&a,&b[1..])"#, r#"print!("{}{}",a,&b[1..])"#),
        ] {
            assert_eq!(Candidate::first(written).program.source(), normal);
        }
    }
}
