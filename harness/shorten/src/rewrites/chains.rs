//! Chains of iterator methods as loops, which need no closures, types or buffers.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{KnownValues, applied, origin};
use crate::edit::Edit;
use crate::formats::{Format, Piece};
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.8 open_loop: "for n in(1..9).filter(|m|*m>6).map(|k|k*2){f(n);}"
        => "for n in 1..9{if n>6{f(n*2);}}";
    0.8 print_each: r#"print!("<{}>",(1..4).map(|n|n.to_string()).collect::<Vec<_>>().concat())"#
        => r#"print!("<");for item0 in 1..4{print!("{}",item0)}print!(">")"#;
};

/// Calls that pass the same items on.
const TRANSPARENT: [&str; 3] = ["collect", "copied", "cloned"];

/// A loop that does `action` to each item of an iterator, calling the first items `name`.
pub fn each(iterator: Node, name: &str, action: &dyn Fn(&str) -> String) -> String {
    let gathered = iterator.receiver(&["iter", "into_iter"]).unwrap_or(iterator);
    if let Some(inner) = gathered.receiver(&TRANSPARENT).or_else(|| collected(gathered)) {
        return each(inner, name, action);
    }
    let (inner, method, arguments) = iterator.method().unwrap_or((iterator, "", Vec::new()));
    match (method, &arguments[..]) {
        ("map", &[map]) => each(inner, name, &|item| action(&applied(map, item))),
        ("filter", &[test]) => {
            each(inner, name, &|item| format!("if({}){{{}}}", applied(test, item), action(item)))
        }
        ("take_while", &[test]) => each(inner, name, &|item| {
            format!("if!({}){{break}}{}", applied(test, item), action(item))
        }),
        ("flat_map", &[map]) => each(inner, name, &|item| {
            let part = format!("{name}_part");
            format!("for {part} in({}){{{}}}", applied(map, item), action(&part))
        }),
        ("enumerate", []) if let Some(list) = inner.receiver(&["iter", "into_iter"]) => {
            let list = list.grouped();
            let body = action(&format!("({name},{list}[{name}])"));
            format!("for {name} in 0..{list}.len(){{{body}}}")
        }
        _ => format!("for {name} in {}{{{}}}", iterator.grouped(), action(name)),
    }
}

/// The iterator behind `collect` or `from_iter`.
pub fn collected(node: Node) -> Option<Node> {
    let is_call = node.child(PATH_EXPR).is_some_and(|path| path.text().ends_with("::from_iter"));
    node.receiver(&["collect"]).or(node.list().first().copied().filter(|_| is_call))
}

fn has_stage(iterator: Node) -> bool {
    let chain = iterator.before(&["iter", "into_iter", "collect", "copied", "cloned"]);
    chain.receiver(&["map", "filter", "take_while", "flat_map"]).is_some()
}

fn open_loop(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for it in ForLoop::all(program) {
        let (iterator, edit) = origin(program, it.iterator.before(&["iter", "into_iter"]));
        let fresh = program.fresh_name("item");
        let (name, pattern) =
            (it.name().filter(|n| *n != "_").unwrap_or(&fresh), it.pattern.text());
        let named = |item: &str| match item == pattern {
            true => it.body.inside().to_owned(),
            false => format!("let {}={item};{}", pattern.trim_start_matches('&'), it.body.inside()),
        };
        let inlined = |item: &str| KnownValues::one(pattern, item).in_node(it.body);
        if has_stage(iterator) || collected(iterator).is_some() {
            let loops = [each(iterator, name, &inlined), each(iterator, &fresh, &named)];
            edits.extend(loops.map(|text| Edit::swap(it.node, text).and(&edit)));
        }
    }
}

/// Printed text, as the list that it was joined from and the separator.
pub fn joined(text: Node) -> Option<(Node, String)> {
    let text = text.before(&["trim_end", "trim", "as_str", "to_string"]);
    match text.method() {
        Some((list, "join", separator)) => Some((list, decode(separator.first()?.text())?)),
        Some((list, "concat", _)) => Some((list, String::new())),
        _ => Some((text, String::new())),
    }
}

/// Prints the items of a list or a string that is made only to be printed.
fn print_each(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in program.all(CALL_EXPR) {
        let Some(Format { pieces, .. }) = Format::printed_by(call) else { continue };
        for (at, piece) in pieces.iter().enumerate() {
            let Some((list, separator)) = Format::argument(call, piece).and_then(joined) else {
                continue;
            };
            let (list, edit) = origin(program, list);
            if separator.is_empty() && collected(list).is_none() {
                continue;
            }
            let print = |pieces: &[Piece]| Format::print(pieces.to_vec()).open();
            let item =
                |item: &str| print(&[vec![Piece::value(item)], Piece::text(&separator)].concat());
            let items = each(list, &program.fresh_name("item"), &item);
            let after = pieces[at + 1..].strip_prefix(&Piece::text(&separator)[..]);
            let (before, after) = (print(&pieces[..at]), print(after.unwrap_or(&pieces[at + 1..])));
            edits.push(Edit::swap(call, format!("{{{before};{items}{after}}}")).and(&edit));
            if !separator.trim().is_empty() {
                let (joint, separator) = (program.fresh_name("joint"), encode(&separator));
                let item = |item: &str| {
                    format!(
                        "{};{joint}={separator}",
                        print(&[joint.as_str(), item].map(Piece::value))
                    )
                };
                let items = each(list, &program.fresh_name("item"), &item);
                let text = format!("{{{before};let mut {joint}=\"\";{items}{after}}}");
                edits.push(Edit::swap(call, text).and(&edit));
            }
        }
    }
}
