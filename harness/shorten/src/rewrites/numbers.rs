//! All the integer types of a program at once, since most changes to one alone do not build.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::strings::decode;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 infer_all: "let n:u32=1;let m:u32=n;[a,b][m as usize]" => "let n=1;let m=n;[a,b][m]";
    0.4 one_type: "fn g(n:u32)->u32{n+1}g(i as u32)" => "fn g(n:usize)->usize{n+1}g(i)";
    0.6 characters_to_bytes: "s.chars().filter(|&x|x=='a').count()"
        => "s.bytes().filter(|&x|x==97).count()";
};

const INTEGERS: [&str; 7] = ["i32", "u32", "usize", "i64", "u64", "i128", "u128"];

fn is_integer_type(name: &str) -> bool {
    name.strip_prefix(['i', 'u']).is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
}

/// Where the suffix of an integer literal begins.
fn suffix(literal: Node) -> Option<usize> {
    let text =
        Some(literal.text()).filter(|text| text.starts_with(|c: char| c.is_ascii_digit()))?;
    text.find(['i', 'u']).filter(|_| literal.kind() == LITERAL).map(|at| literal.start() + at)
}

/// The edit that removes every cast to an integer, but for those of truths and characters.
fn without_casts(program: &ParsedSource) -> Edit {
    let casts = program.all(CAST_EXPR).filter_map(|cast| {
        let (value, to) = (cast.operands().next()?, cast.annotation()?.text());
        let is_truth = value.bare().binary().is_some_and(|(_, operator, _)| {
            ["<", ">", "<=", ">=", "==", "!=", "&&", "||"].contains(&operator)
        });
        ((is_integer_type(to) || to == "_") && !is_truth).then(|| value.end()..cast.end())
    });
    Edit::default().replace_all(casts, " ")
}

/// The edit that removes every type that rustc might infer.
fn without_annotations(program: &ParsedSource) -> Edit {
    let places = program.nodes().filter_map(|node| {
        let is_optional = node.kind() == LET_STMT
            || node.kind() == PARAM && node.ancestors().nth(1)?.kind() == CLOSURE_EXPR;
        match node.pattern().zip(node.annotation()).filter(|_| is_optional) {
            Some((name, of)) => {
                let is_needed =
                    node.text().ends_with(".parse().unwrap();") || node.text().ends_with(".sum();");
                (is_integer_type(of.text()) && !is_needed).then(|| name.end()..of.end())
            }
            None => Some(suffix(node)?..node.end()),
        }
    });
    Edit::default().replace_all(places, " ")
}

fn infer_all(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let annotations = without_annotations(program);
    edits.extend([without_casts(program).and(&annotations), without_casts(program), annotations]);
}

fn one_type(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let named = program.all(PATH_TYPE).filter(|name| is_integer_type(name.text()));
    let suffixes = program.all(LITERAL).filter_map(|it| Some(suffix(it)?..it.end()));
    let places = Vec::from_iter(named.map(Node::span).chain(suffixes));
    let casts = without_casts(program);
    let all = |to| casts.clone().replace_all(places.iter().cloned(), to);
    let Some(line) = program.signature.as_ref().map(|it| it.to_string()) else {
        return edits.extend(["usize", "i32", "u8", "u128"].map(all));
    };
    // A signature gets no narrower type than its widest, since no test may show the need for that.
    let bits = |name: &str, of_usize| name[1..].parse().unwrap_or(of_usize);
    let widest = INTEGERS.iter().filter(|it| line.contains(**it)).map(|it| bits(it, 32)).max();
    let targets = INTEGERS.into_iter().filter(|to| Some(bits(to, 64)) >= widest);
    // Without casts to lose, only the tricks of signed numbers are to be gained.
    for to in targets.take(if casts.is_empty() && places.is_empty() { 1 } else { 4 }) {
        let line = INTEGERS.iter().fold(line.clone(), |line, from| line.replace(from, to));
        edits.push(all(to).retyped(line));
    }
}

fn characters_to_bytes(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let calls = program.all(METHOD_CALL_EXPR).filter(|call| call.receiver(&["chars"]).is_some());
    let mut edit = Edit::default()
        .replace_all(calls.filter_map(|it| Some(it.child(NAME_REF)?.span())), "bytes");
    let line = program.signature.as_ref().map(|it| it.to_string());
    if let Some(line) = line.as_ref().filter(|line| line.contains("char")) {
        edit = edit.retyped(line.replace("char", "u8"));
    }
    if edit.is_empty() && !line.as_ref().is_some_and(|line| line.contains("String")) {
        return;
    }
    for literal in program.all(LITERAL).filter(|literal| literal.text().starts_with('\'')) {
        let is_compared = literal.is_in(BIN_EXPR) || literal.is_in(LITERAL_PAT);
        let code =
            decode(literal.text()).and_then(|text| text.bytes().next()).filter(|_| is_compared);
        edit = edit.replace_all(code.map(|_| literal.span()), &format!(" {} ", code.unwrap_or(0)));
    }
    let digits = program.all(METHOD_CALL_EXPR).filter_map(|call| {
        Some((call, call.receiver(&["unwrap"])?.receiver(&["to_digit"])?.grouped()))
    });
    let digits: Vec<_> = digits.collect();
    for value in ["-48", "as u32-48", "as i32-48"] {
        let read = |edit: Edit, (call, byte): &(Node, String)| {
            edit.and(&Edit::swap(*call, [byte, value].concat()))
        };
        edits.push(digits.iter().fold(edit.clone(), read));
    }
    // A string of the result may be bytes too.
    if let Some(line) = line {
        let casts = program.all(CAST_EXPR).filter(|it| it.text().ends_with("char"));
        let casts = casts.filter_map(|it| Some(it.operands().next()?.end()..it.end()));
        let mut bytes =
            edit.clone().replace_all(casts, " ").replace_all(program.occurrences("String"), "Vec");
        for literal in program.all(LITERAL).filter(|literal| literal.text().starts_with('\'')) {
            bytes = bytes.replace(literal.span(), format!("b{}", literal.text()));
        }
        edits.push(bytes.retyped(line.replace("char", "u8").replace("String", "Vec<u8>")));
    }
    // A byte that is printed must be a character again.
    let loops = program
        .all(FOR_EXPR)
        .filter(|it| it.operands().take(1).any(|i| i.text().contains(".chars()")));
    let names: Vec<_> = loops.filter_map(Node::pattern).map(Node::text).collect();
    let is_printed =
        |node: &Node| node.ancestors().nth(1).is_some_and(|up| up.text().starts_with("print!"));
    let printed = program.all(PATH_EXPR).filter(|it| names.contains(&it.text())).filter(is_printed);
    edits.push(printed.fold(edit, |edit, byte| edit.insert(byte.end(), "as char")));
}
