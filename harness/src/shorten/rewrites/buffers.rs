//! Strings and vectors that are filled only to be used once.

use ra_ap_parser::SyntaxKind::*;

use super::chains::joined;
use super::looping::ForLoop;
use super::rewrite::Rewrite;
use super::substitution::{definition, dereferenced};
use crate::shorten::edit::Edit;
use crate::shorten::formats::{Format, Piece};
use crate::shorten::names::Binding;
use crate::shorten::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
    Rewrite::new(
        0.85,
        print_at_once,
        [
            r#"let mut w=String::new();for _ in 0..a{w.push('*')}print!("<{}>",w)"#,
            r#"print!("<");for _ in 0..a{print!("*")}print!(">")"#,
        ],
    ),
    Rewrite::new(
        0.8,
        use_at_once,
        [
            "let mut w=vec![];for n in 0..3{w.push(n*2)}for x in&w{a+=x}",
            "for n in 0..3{let x=n*2;a+=x}",
        ],
    ),
];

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

fn print_at_once(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|buffer| printed(program, buffer)));
}

fn printed(program: &ParsedSource, buffer: &Binding) -> Option<Edit> {
    let (declaration, first) = definition(program, buffer)?;
    let uses = program.uses(buffer)?;
    let (last, additions) = uses.split_last().filter(|(_, additions)| !additions.is_empty())?;
    let (call, Format { pieces, .. }) = (last.ancestors().filter(|up| up.kind() == CALL_EXPR))
        .find_map(|call| Some((call, Format::printed_by(call)?)))?;
    let (at, separator) = pieces.iter().enumerate().find_map(|(at, piece)| {
        let (list, separator) = joined(Format::argument(call, piece)?)?;
        (list.before(&["collect", "iter", "into_iter"]) == *last).then_some((at, separator))
    })?;
    let separator = Piece::text(&separator);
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
    let mut edit = Edit::new(declaration.span(), print(&[&pieces[..at], &contents]) + ";")
        .replace(call.span(), print(&[after]));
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
        edit = edit.replace(whole.span(), print(&[&pieces, &separator]));
    }
    Some(edit)
}

fn use_at_once(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(ForLoop::all(program).filter_map(|reader| {
        let buffer = program.named_by(reader.iterator.before(&["iter", "into_iter"]))?;
        let (declaration, _) = definition(program, buffer)?;
        let uses = program.uses(buffer)?;
        let (_, additions) = uses.split_last()?;
        let [(push, added)] =
            additions.iter().map(|it| addition(*it)).collect::<Option<Vec<_>>>()?[..]
        else {
            return None;
        };
        let item = reader.pattern.text().trim_start_matches('&');
        let body = dereferenced(reader.body, item, item).applied_to(reader.body);
        // What the reader declares for itself must now come before the additions.
        let before = std::iter::successors(reader.node.statement(), |s| s.previous_sibling());
        let own: Vec<_> = before.skip(1).take_while(|s| s.start() > push.end()).collect();
        let moved: String = own.iter().rev().map(|statement| statement.text()).collect();
        let edit = Edit::swap(push, format!("{{let {item}={};{body}}}", added.text()));
        let gone = own.iter().chain([&reader.node]).map(|node| node.span());
        Some(edit.replace(declaration.span(), moved).replace_all(gone, " "))
    }));
}
