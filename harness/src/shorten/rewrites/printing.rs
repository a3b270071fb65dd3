//! The formatting macros.

use std::collections::BTreeMap;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::Rewrite;
use crate::shorten::edit::Edit;
use crate::shorten::parsed::ParsedSource;
use crate::syntax::{Node, Span, placeholders};

pub const REWRITES: &[Rewrite] = &[
    Rewrite {
        chance: 0.95,
        propose: real_newline,
        example: [r#"println!("a")"#, "print!(\"a\n\")"],
    },
    Rewrite {
        chance: 0.9,
        propose: capture,
        example: [r#"|a|print!("{}{:2}",1,a)"#, r#"|a|print!("{}{a:2}",1)"#],
    },
    Rewrite {
        chance: 0.7,
        propose: embed,
        example: [r#"print!("<{}>",format!("{}!",a))"#, r#"print!("<{}!>",a)"#],
    },
    Rewrite {
        chance: 0.8,
        propose: join,
        example: [r#"print!("{}",a);print!("b");"#, r#"print!("{}b",a);"#],
    },
    Rewrite { chance: 0.15, propose: plain, example: [r#"print!("{:?}",a)"#, r#"print!("{}",a)"#] },
    Rewrite { chance: 0.7, propose: message, example: [r#"panic!("{}",a)"#, "panic!()"] },
    Rewrite {
        chance: 0.8,
        propose: unwrite,
        example: [
            r#"|o|{write!(o,"{}",a)?;writeln!(o).unwrap();write!(p,"b");}"#,
            r#"|o|{print!("{}",a);println!();write!(p,"b");}"#,
        ],
    },
    Rewrite {
        chance: 0.4,
        propose: unbuffer,
        example: [
            r#"|s|{s.push('a');s.push_str(b);s}"#,
            r#"|s|{print!("{}",'a');print!("{}",b);s}"#,
        ],
    },
];

/// A call of a formatting macro.
struct Call<'a> {
    node: Node<'a>,
    name: Node<'a>,
    string: Node<'a>,
    values: Vec<Node<'a>>,
}

impl<'a> Call<'a> {
    fn of(node: Node<'a>) -> Option<Self> {
        let name = node.child(PATH_EXPR).filter(|name| name.text().ends_with('!'))?;
        let mut arguments = node.list().into_iter().skip_while(|a| !a.text().starts_with('"'));
        let string = arguments.next().filter(|string| string.kind() == LITERAL)?;
        Some(Self { node, name, string, values: arguments.collect() })
    }

    fn text(&self) -> &'a str {
        let quoted = self.string.text();
        quoted[1..].strip_suffix('"').unwrap_or_default()
    }

    /// The arguments after the string, each with its comma.
    fn rest(&self) -> &'a str {
        &self.node.text()[self.string.end() - self.node.start()..self.node.text().len() - 1]
    }

    /// Each value, with the place in the string's literal of the placeholder that takes it.
    fn slots(&self) -> impl Iterator<Item = (Span, Node<'a>)> {
        let literal = self.string.text();
        let places = placeholders(literal).into_iter();
        let unnamed = places.filter(|at| literal[at.start..].starts_with([':', '}']));
        unnamed.zip(self.values.iter().copied())
    }

    /// Changes part of the string's literal.
    fn respell(&self, part: Span, text: &str) -> Edit {
        let mut literal = self.string.text().to_owned();
        literal.replace_range(part, text);
        Edit::new(self.string.span(), literal)
    }
}

fn calls(program: &ParsedSource) -> impl Iterator<Item = Call<'_>> {
    program.all(CALL_EXPR).filter_map(Call::of)
}

fn real_newline(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in calls(program) {
        if let Some(name) = call.name.text().strip_suffix("ln!") {
            let end = call.string.text().len() - 1;
            edits.push(call.respell(end..end, "\n").replace(call.name.span(), format!("{name}!")));
        }
    }
}

fn capture(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in calls(program) {
        for (slot, value) in call.slots() {
            let name = value.text().trim_start_matches(['&', '*']);
            if program.bindings().any(|binding| binding.name == name) {
                let edit = call.respell(slot.start..slot.start, name);
                edits.push(edit.replace(value.start() - 1..value.end(), ""));
            }
        }
        // A named argument, as in `width = n`.
        for value in &call.values {
            if let Some((name, "=", given)) = value.binary() {
                let literal = call.string.text().replace(name.text(), given.text());
                edits.push(
                    Edit::new(call.string.span(), literal)
                        .replace(value.start() - 1..value.end(), ""),
                );
            }
        }
    }
}

/// Writes a literal or an inner `format!` into the string.
fn embed(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in calls(program) {
        for (slot, value) in call.slots().filter(|(slot, _)| slot.is_empty()) {
            let (text, rest) = match Call::of(value) {
                Some(inner) => (inner.text(), inner.rest()),
                None if value.kind() == LITERAL => (value.text().trim_matches(['"', '\'']), ""),
                None => continue,
            };
            let edit = call.respell(slot.start - 1..slot.end + 1, text);
            edits.push(edit.replace(value.start() - 1..value.end(), rest));
        }
    }
}

fn join(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let prints: Vec<_> = calls(program).filter(|call| call.name.text() == "print!").collect();
    for (first, second) in prints.iter().zip(prints.iter().skip(1)) {
        if first.node.end() + 1 == second.node.start() && first.node.is_in(EXPR_STMT) {
            let (text, rest) = ([first.text(), second.text()], [first.rest(), second.rest()]);
            let joined = format!("print!(\"{}\"{})", text.concat(), rest.concat());
            edits.push(Edit::new(first.node.start()..second.node.end(), joined));
        }
    }
}

/// Drops a placeholder's options, all together or one character at a time.
fn plain(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in calls(program) {
        for place in placeholders(call.string.text()) {
            let Some(colon) = call.string.text()[place.clone()].find(':') else { continue };
            let options = place.start + colon..place.end;
            edits.push(call.respell(options.clone(), ""));
            let marks = call.string.text().match_indices(['<', '>', ' ', '0', '#', '?']);
            let marks = marks.map(|(at, _)| at).filter(|at| options.contains(at));
            edits.extend(marks.map(|at| call.respell(at..at + 1, "")));
        }
    }
}

/// Nobody reads the message of a panic or an error.
fn message(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for call in calls(program) {
        match call.name.text() {
            "panic!" | "unreachable!" | "todo!" => edits.push(Edit::swap(call.node, "panic!()")),
            "eprint!" | "eprintln!" => edits.push(Edit::swap(call.node, "()")),
            "format!" if call.text().contains(' ') => {
                edits.extend(["\"\"", "\"\".into()"].map(|text| Edit::swap(call.node, text)));
            }
            _ => {}
        }
    }
}

/// Prints what is written to one place. All its writes change together, to keep their order.
fn unwrite(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let mut by_place: BTreeMap<&str, Edit> = BTreeMap::new();
    for call in program.all(CALL_EXPR) {
        let name = call.child(PATH_EXPR).and_then(|name| name.text().strip_prefix("write"));
        let (Some(ending @ ("!" | "ln!")), [place, rest @ ..]) = (name, &call.list()[..]) else {
            continue;
        };
        let opens_result = |up: &Node| {
            matches!(up.kind(), TRY_EXPR | METHOD_CALL_EXPR) && up.start() == call.start()
        };
        let whole = call.parent().filter(opens_result).unwrap_or(call);
        let rest: Vec<_> = rest.iter().map(|argument| argument.text()).collect();
        let edit = by_place.entry(place.text()).or_default();
        *edit = Edit::swap(whole, format!("print{ending}({})", rest.join(","))).and(edit);
    }
    edits.extend(by_place.into_values());
}

/// Prints at once what is appended to a string, which then need not exist.
fn unbuffer(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let appends = |node: Node| {
        let (target, value, method) = match node.binary() {
            Some((target, "+=", value)) => (target, value, "push_str"),
            _ => (node.operands().next()?, *node.list().first()?, node.child(NAME_REF)?.text()),
        };
        let printed = match method {
            "push" | "push_str" => format!("print!(\"{{}}\",{})", value.text()),
            "extend" => format!("for piece in {}{{print!(\"{{piece}}\")}}", value.text()),
            _ => return None,
        };
        Some((target.text().trim_start_matches('*').to_owned(), Edit::swap(node, printed)))
    };
    let all: Vec<_> = program.expressions().filter_map(appends).collect();
    for binding in program.bindings() {
        let own = all.iter().filter(|(target, _)| *target == binding.name);
        let mut edit = own.fold(Edit::default(), |edit, (_, one)| edit.and(one));
        if edit.splices.is_empty() {
            continue;
        }
        edits.push(edit.clone());
        let prints = |call: &Call| binding.uses.iter().any(|at| call.node.covers(at));
        let declaration = program.declaration(binding).parent().filter(|up| up.kind() == LET_STMT);
        for gone in calls(program).filter(prints).map(|call| call.node).chain(declaration) {
            edit = edit.replace(gone.span(), "");
        }
        edits.push(edit);
    }
}
