//! The signature of a function answer is free, so it can do the conversions.

use golf_judge::signature::Type;
use ra_ap_parser::SyntaxKind::*;

use super::chains::collected;
use super::exits::results;
use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{applied, definition, dereferenced};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.3 other_argument: "//: fn(&str) -> u8\n|s|s.as_bytes()[0]" => "//: fn(&[u8]) -> u8\n|s|s[0]";
    0.5 other_result: "//: fn(u8) -> Vec<u8>\n|n|(0..n).collect()"
        => "//: fn(u8) -> impl Iterator<Item = u8>\n|n|0..n";
    0.8 print_result: "//: fn(u8) -> String\n|n|format!(\"<{}\",n)"
        => "//: fn(u8)\n|n|print!(\"<{}\",n)";
    0.7 result_in_place: "//: fn(&[u8]) -> Vec<u8>\n|v|v.iter().map(|x|x/2).collect()"
        => "//: fn(&mut Vec<u8>)\n|v|for item0 in v{*item0/=2}";
    0.7 overwrite_items: "//: fn(&[u8], &mut Vec<u8>)\n|v,w|for x in v{w.push(x/2)}"
        => "//: fn(&mut Vec<u8>)\n|v|for x in v{*x/=2}";
};

/// Calls that give the same items in another form: those that own or borrow them, and the rest.
const GATHERING: [&str; 7] =
    ["as_bytes", "into_bytes", "to_vec", "to_string", "to_owned", "clone", "collect"];
const ITERATING: [&str; 6] = ["chars", "bytes", "iter", "into_iter", "copied", "cloned"];
/// Methods that need their iterator to be mutable.
const ADVANCING: [&str; 6] = ["all", "any", "find", "position", "next", "nth"];

/// A closure, and the types of its signature as text.
#[derive(Clone)]
struct Answer<'a> {
    closure: Node<'a>,
    lifetimes: String,
    parameters: Vec<String>,
    returned: Option<String>,
}

impl<'a> Answer<'a> {
    fn of(program: &'a ParsedSource) -> Option<Self> {
        let signature = program.signature.as_ref()?;
        let closure =
            program.nodes().next()?.operands().last().filter(|it| it.kind() == CLOSURE_EXPR)?;
        Some(Self {
            closure,
            lifetimes: signature.to_string().split_once("fn(")?.0.into(),
            parameters: signature.parameters.iter().map(Type::to_string).collect(),
            returned: signature.returned.as_ref().map(Type::to_string),
        })
    }

    fn taking(&self, position: usize, parameter: &str) -> Self {
        let mut changed = self.clone();
        changed
            .parameters
            .splice(position..self.parameters.len().min(position + 1), [parameter.into()]);
        changed
    }

    fn giving(&self, returned: Option<&str>) -> Self {
        Self { returned: returned.map(String::from), ..self.clone() }
    }

    fn signs(&self, edit: Edit) -> Edit {
        let returned = self.returned.as_deref().unwrap_or("()");
        edit.retyped(format!("{}fn({})->{returned}", self.lifetimes, self.parameters.join(",")))
    }
}

/// Other types that take the same values.
fn alternatives(of: &Type) -> Vec<String> {
    let (items, texts) = match (of.referent(), of.item()) {
        (Type::Str | Type::String, _) => {
            (vec!["u8".into(), "char".into()], &["&str", "String"][..])
        }
        (_, Some(item)) => {
            let inner = alternatives(item)
                .into_iter()
                .filter(|it| it.starts_with(['&', 'V']) && !it.contains("mut"));
            (inner.chain([item.to_string()]).collect(), &[][..])
        }
        _ => return Vec::new(),
    };
    let lists = |item: &String| {
        ["IntoIter<_>", "Vec<_>", "&[_]", "&mut[_]"].map(|it| it.replace('_', item))
    };
    items.iter().flat_map(lists).chain(texts.iter().map(|it| it.to_string())).collect()
}

/// The conversions around a value, innermost first.
fn conversions(value: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut inner = value;
    value.ancestors().filter(|up| up.kind() != ARG_LIST).take_while(move |up| {
        let from = up.receiver(&GATHERING).or(up.receiver(&ITERATING)).or(collected(*up));
        from == Some(std::mem::replace(&mut inner, *up))
    })
}

fn other_argument(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let Some((answer, signature)) = Answer::of(program).zip(program.signature.as_ref()) else {
        return;
    };
    let is_reference =
        |it: &Node| it.kind() == REF_PAT || it.kind() == PREFIX_EXPR && it.text().starts_with('*');
    let marks = answer.closure.subtree().filter(is_reference).map(|it| it.start()..it.start() + 1);
    let by_value = Edit::default().replace_all(marks, " ");
    for (at, (parameter, of)) in
        answer.closure.list().into_iter().zip(&signature.parameters).enumerate()
    {
        let binding = parameter.pattern().and_then(|it| program.declared_by(it));
        let mut values = binding.and_then(|it| program.uses(it)).unwrap_or_default();
        if of.item().is_some() {
            values.extend(
                program.expressions().filter_map(|it| it.receiver(&["as_bytes", "bytes", "chars"])),
            );
        }
        let is_looped_over = values.len() == 1 && values[0].is_in(FOR_EXPR);
        for keeps_iterators in [false, true] {
            let is_last = |it: &Node| !keeps_iterators || it.receiver(&ITERATING).is_none();
            let spared = Vec::from_iter(
                values
                    .iter()
                    .filter_map(|it| Some((*it, conversions(*it).filter(is_last).last()?))),
            );
            let mut edit = spared.iter().fold(Edit::default(), |edit, (value, whole)| {
                edit.replace(whole.span(), value.text())
            });
            if spared.iter().any(|(_, whole)| {
                whole.parent().is_some_and(|up| up.receiver(&ADVANCING).is_some())
            }) {
                edit = edit.insert(parameter.start(), "mut");
            }
            for other in alternatives(of).iter().filter(|_| !spared.is_empty() || is_looped_over) {
                edits.extend(
                    [edit.clone(), edit.clone().and(&by_value)]
                        .map(|it| answer.taking(at, other).signs(it)),
                );
            }
        }
    }
}

/// A result before its last conversion, and the types that it may have then.
fn unconverted<'a>(result: Node<'a>, of: &Type) -> Option<(Node<'a>, Vec<String>)> {
    let item = of.item().map_or("char".into(), Type::to_string);
    let (inner, types): (_, &[&str]) = match (result.kind(), result.method(), result.binary()) {
        _ if let Some(items) = collected(result) => {
            (items, &["impl Iterator<Item=ITEM>", "impl Iterator<Item=&ITEM>"])
        }
        (_, Some((inner, "unwrap", _)), _) => (inner, &["Option<SAME>"]),
        (_, Some((inner, "into_iter", _)), _) => (inner, &["Vec<ITEM>"]),
        (_, Some((inner, "to_vec", _)), _) => (inner, &["&[ITEM]"]),
        (_, Some((inner, "to_string" | "to_owned" | "into", _)), _) => {
            (inner, &["&str", "&'static str"])
        }
        (PREFIX_EXPR, ..) if result.text().starts_with('*') => {
            (result.operands().next()?, &["&SAME"])
        }
        (CAST_EXPR, ..) | (_, _, Some((_, ">" | "!=", _))) => {
            (result.operands().next()?, &["usize", "i32", "u32", "u8", "i64", "u64"])
        }
        _ => return None,
    };
    Some((
        inner,
        types.iter().map(|it| it.replace("ITEM", &item).replace("SAME", &of.to_string())).collect(),
    ))
}

fn other_result(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let returned = program.signature.as_ref().and_then(|it| it.returned.as_ref());
    let Some((answer, returned)) = Answer::of(program).zip(returned) else { return };
    let (mut edit, mut types) = (Edit::default(), Vec::new());
    for result in results(answer.closure) {
        if let Some((inner, own)) = unconverted(result, returned) {
            (edit, types) = (edit.and(&Edit::swap(result, inner.grouped())), own);
        }
    }
    edits.extend(types.iter().map(|it| answer.giving(Some(it)).signs(edit.clone())));
}

fn print_result(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let Some(answer) = Answer::of(program) else { return };
    let joint = match answer.returned.as_deref() {
        Some("String") => "",
        Some("Vec<String>") => ".join(\"\n\")",
        _ => return,
    };
    let print = |it: Node| Edit::swap(it, format!("print!(\"{{}}\",{}{joint})", it.grouped()));
    let prints =
        results(answer.closure).into_iter().fold(Edit::default(), |all, it| all.and(&print(it)));
    edits.push(answer.giving(None).signs(prints));
}

/// The result is left in an argument: the one that it was made from, or one more.
fn result_in_place(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let Some(answer) = Answer::of(program) else { return };
    edits.extend([true, false].into_iter().filter_map(|it| left_in_place(program, &answer, it)));
}

/// A variable that becomes an argument keeps its first value, unless that `is_default`.
fn left_in_place(program: &ParsedSource, answer: &Answer, is_default: bool) -> Option<Edit> {
    let [result] = results(answer.closure)[..] else { return None };
    let (parameters, place) =
        (answer.closure.list(), format!("&mut {}", answer.returned.as_ref()?));
    let stage = collected(result).and_then(|items| items.before(&["copied", "cloned"]).method());
    let source = stage.as_ref().map_or(result, |(items, ..)| items.before(&ITERATING));
    let binding = program.named_by(source)?;
    let (name, item) = (&binding.name, program.fresh_name("item"));
    let change = match stage.as_ref().map(|(_, method, arguments)| (*method, &arguments[..])) {
        None => String::new(),
        Some(("map", [map])) => {
            format!("for {item} in {name}{{*{item}={}}}", applied(*map, &format!("*{item}")))
        }
        Some(("filter", [test])) => format!("{name}.retain(|&{item}|{})", applied(*test, &item)),
        Some(("rev", [])) => format!("{name}.reverse()"),
        _ => return None,
    };
    let mut edit = Edit::new(result.span(), change);
    for used in program.uses(binding)?.into_iter().filter(|it| !result.covers(&it.span())) {
        let is_followed =
            used.after().starts_with(['.', '[']) && answer.returned.as_ref()?.len() > "usize".len();
        edit = edit.replace_all((!is_followed).then(|| used.span()), &format!("(*{name})"));
    }
    let own = parameters.iter().position(|it| it.covers(&binding.declaration));
    let edit = match own {
        Some(at) => edit.replace(parameters[at].span(), name),
        None => {
            let (statement, first) = definition(program, binding)?;
            let start =
                if is_default { String::new() } else { format!("*{name}={};", first.text()) };
            edit.replace(statement.span(), start)
                .insert(parameters.last()?.end(), format!(",{name}"))
        }
    };
    Some(answer.taking(own.unwrap_or(parameters.len()), &place).giving(None).signs(edit))
}

/// A loop that pushes a result for each item of an argument can put it in the item's place, and one
/// that pushes some of the items can drop the others.
fn overwrite_items(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(Answer::of(program).and_then(|mut answer| {
        let parameters = answer.closure.list();
        let (last, inputs) = parameters.split_last()?;
        let [result] = program.uses(program.declared_by(last.pattern()?)?)?[..] else {
            return None;
        };
        let push = result.parent().filter(|up| up.receiver(&["push"]).is_some())?;
        let it = push.ancestors().find_map(ForLoop::of)?;
        let source = it.iterator.before(&ITERATING).text();
        let at =
            inputs.iter().position(|input| input.text().trim_start_matches("mut ") == source)?;
        let item = it.pattern.text().trim_start_matches('&');
        let (pushed, end) = (*push.list().first()?, it.body.children().last()?.action());
        let edit = match end.operands().collect::<Vec<_>>()[..] {
            [test, then]
                if end.kind() == IF_EXPR && pushed.text().trim_start_matches('*') == item =>
            {
                let rest = Edit::delete(push.span()).applied_to(then);
                let kept = format!("{}&&{{{rest};true}}", test.grouped());
                let body = Edit::new(end.span(), kept).applied_to(it.body);
                Edit::swap(it.node, format!("{source}.retain(|&{item}|{body});"))
            }
            _ => {
                let reads = dereferenced(it.body, item, &format!("*{item}"));
                let write = format!("*{item}={}", reads.applied_to(pushed));
                let head = it.pattern.start()..it.iterator.end();
                reads.replace(push.span(), write).replace(head, format!("{item} in {source}"))
            }
        };
        let edit = edit.replace(program.with_comma(last.span()), "");
        let place = answer.parameters.pop()?;
        Some(answer.taking(at, &place).signs(edit))
    }));
}
