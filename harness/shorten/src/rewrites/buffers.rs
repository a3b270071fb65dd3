//! Strings and vectors that are filled only to be used once.

use ra_ap_parser::SyntaxKind::*;

use super::chains::joined;
use super::looping::{Count, ForLoop};
use super::rewrite::{Rewrite, rewrites};
use super::substitution::definition;
use crate::edit::Edit;
use crate::formats::{Format, Piece, Placeholder};
use crate::names::Binding;
use crate::parsed::ParsedSource;
use crate::strings::encode;
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.85 print_at_once: r#"let mut w=String::new();for _ in 0..a{w.push('*')}print!("<{}>",w)"#
        => r#"print!("<");for _ in 0..a{print!("*")}print!(">")"#;
    0.7 print_between:
        r#"f(a);let mut w=vec![];for n in 2..5{w.push(n.to_string())}print!("{}",w.join("+"))"#
        => r#"f(a);for n in 2..5{print!("{:.2$}{}","+",n,n-2)}"#;
};

/// A use of a buffer that adds to it: the whole expression, and what it adds.
fn addition(buffer: Node) -> Option<(Node, Node)> {
    let user = buffer.parent()?;
    match (user.method(), user.assignment()) {
        (Some((to, "push" | "push_str", added)), _) if to == buffer => {
            Some((user, *added.first()?))
        }
        (_, Some((to, "+", added))) if to == buffer => Some((user, added)),
        _ => None,
    }
}

/// How the separator of a joined list gets between its printed items.
#[derive(Clone, Copy, PartialEq)]
enum Joint {
    /// After every item, since space at the end of a line is rarely judged.
    After,
    /// Before every item, but cut to nothing in the loop's first round. The count may need a cast.
    Cut { cast: &'static str },
    /// Before every item, from a variable that is empty at first.
    Variable,
}

fn print_at_once(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|buffer| printed(program, buffer, Joint::After)));
}

fn print_between(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for joint in [Joint::Cut { cast: "" }, Joint::Cut { cast: "as usize" }, Joint::Variable] {
        edits.extend(program.bindings().filter_map(|buffer| printed(program, buffer, joint)));
    }
}

/// `separator`, with a precision that is zero in the first round of the loop around `addition`.
fn cut(separator: &str, addition: Node, declaration: Node, cast: &str) -> Option<Piece> {
    let loops = addition.ancestors().take_while(|up| !up.covers(&declaration.span()));
    let it = loops.filter(|up| up.kind() == FOR_EXPR).find_map(ForLoop::of)?;
    let count = Count::of(it.iterator.before(&["filter"])).filter(|count| !count.is_reversed)?;
    let rounds = Sum::named(it.name()?).plus(-1, &count.start);
    let precision =
        Some(format!("({}){cast}", Sum::default().plus(separator.len() as i128, &rounds)));
    Some(Piece::Slot(Placeholder { value: encode(separator), precision, ..Placeholder::default() }))
}

fn printed(program: &ParsedSource, buffer: &Binding, joint: Joint) -> Option<Edit> {
    let (declaration, first) = definition(program, buffer)?;
    let uses = program.uses(buffer)?;
    let (last, additions) = uses.split_last().filter(|(_, additions)| !additions.is_empty())?;
    let (call, Format { pieces, .. }) = (last.ancestors().filter(|up| up.kind() == CALL_EXPR))
        .find_map(|call| Some((call, Format::printed_by(call)?)))?;
    let (at, separator) = pieces.iter().enumerate().find_map(|(at, piece)| {
        let (list, separator) = joined(Format::argument(call, piece)?)?;
        (list.before(&["collect", "iter", "into_iter"]) == *last).then_some((at, separator))
    })?;
    if joint != Joint::After && separator.trim().is_empty() {
        return None;
    }
    let (between, name) = (separator, &buffer.name);
    let separator = Piece::text(if joint == Joint::After { &between } else { "" });
    let print = |pieces: &[&[Piece]]| Format::print(pieces.concat()).open();
    let contents = match first.kind() {
        _ if first.text().contains("::with_capacity(") || first.text() == "Vec::new()" => {
            Vec::new()
        }
        ARRAY_EXPR => {
            first.operands().flat_map(|it| [Piece::of(it), separator.clone()].concat()).collect()
        }
        _ => Piece::of(first),
    };
    let after = pieces[at + 1..].strip_prefix(&separator[..]).unwrap_or(&pieces[at + 1..]);
    let variable =
        if joint == Joint::Variable { format!("let mut {name}=\"\";") } else { "".into() };
    let start = format!("{};{variable}", print(&[&pieces[..at], &contents]));
    let mut edit = Edit::new(declaration.span(), start).replace(call.span(), print(&[after]));
    for used in additions {
        // A test of the buffer only asks whether a separator is due.
        let asks = used.parent().filter(|up| up.receiver(&["is_empty", "len"]).is_some());
        if let Some(question) = asks {
            edit = edit.and(&Edit::swap(
                question,
                if question.text().ends_with("len()") { "1" } else { "false" },
            ));
            continue;
        }
        let write = used.ancestors().nth(1).filter(|call| call.text().starts_with("write!"));
        let (whole, pieces) = match write.and_then(|call| Some((call, Format::of(call)?))) {
            Some((call, format)) => {
                let opened = call.parent().filter(|up| up.receiver(&["unwrap"]).is_some());
                (opened.unwrap_or(call), format.pieces)
            }
            None => addition(*used).map(|(whole, added)| (whole, Piece::of(added)))?,
        };
        let text = match joint {
            Joint::After => print(&[&pieces, &separator]),
            Joint::Cut { cast } => print(&[&[cut(&between, whole, declaration, cast)?], &pieces]),
            Joint::Variable => {
                format!(
                    "{{{};{name}={}}}",
                    print(&[&[Piece::value(name)], &pieces]),
                    encode(&between)
                )
            }
        };
        edit = edit.replace(whole.span(), text);
    }
    Some(edit)
}
