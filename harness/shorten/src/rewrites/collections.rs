//! Sets, maps and vectors of small numbers as arrays.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{applied, definition, dereferenced};
use crate::edit::Edit;
use crate::names::Binding;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 to_array: "let mut w=std::collections::HashSet::new();w.insert(i);w.contains(&1)"
        => "let mut w=[0;999];w[i]=1;w[1]>0";
    0.7 to_vector: "let mut w=std::collections::BTreeSet::new();w.insert(a);w.insert(b);for n in w{f(n);}"
        => "let mut w=vec![];w.push(a);w.push(b);w.sort();for n in w{f(n);}";
    0.7 truths_to_numbers: "let mut w=[true;3];w[i]=false;!w[1]" => "let mut w=[0;3];w[i]=1;w[1]>0";
    0.5 flags_to_bits: "let mut w=[0;9];w[b as usize]=1;w[3]" => "let mut w=0;w|=1<<b;w>>3&1";
};

/// The variables that hold a set or a map, each with the edit that drops its type and import.
fn keyed(program: &ParsedSource) -> impl Iterator<Item = (&Binding, Node<'_>, Edit)> {
    program.bindings().filter_map(|binding| {
        let (statement, value) = definition(program, binding)?;
        let kinds = ["HashSet", "HashMap", "BTreeSet", "BTreeMap"];
        let kind = kinds.into_iter().find(|kind| statement.text().contains(kind))?;
        let imports = program.all(USE).filter(|it| it.text().contains("collections"));
        let is_last = program.occurrences(kind).filter(|at| !statement.covers(at)).count() < 2;
        let edit = Edit::new(binding.declaration.end..value.start(), "=");
        Some((binding, value, edit.replace_all(imports.filter(|_| is_last).map(Node::span), " ")))
    })
}

fn to_array(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (binding, value, edit) in keyed(program) {
        // A map that holds zeros must hold each value plus one.
        let biases = if value.text().contains("Map") { 0..2 } else { 0..1 };
        for (cast, bias) in biases.flat_map(|bias| [("", bias), ("as usize", bias)]) {
            let indexed = |edit: Edit, used: Node| Some(edit.and(&indexing(used, cast, bias)?));
            let uses = program.uses(binding).unwrap_or_default();
            let Some(edit) = uses.into_iter().try_fold(edit.clone(), indexed) else { continue };
            let arrays = ["[0;999]", "[0;9999]", "[0;1<<17]"];
            edits.extend(arrays.map(|array| edit.clone().replace(value.span(), array)));
        }
    }
}

/// A vector has `contains` too, and is in order once it is sorted.
fn to_vector(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (binding, value, edit) in
        keyed(program).filter(|(_, value, _)| value.text().ends_with("Set::new()"))
    {
        let (name, uses) = (&binding.name, program.uses(binding).unwrap_or_default());
        let pushes = uses.iter().filter_map(|used| {
            let call = used.parent().filter(|up| up.receiver(&["insert"]).is_some())?;
            let item = call.list().first()?.grouped();
            Some(match call.statement() {
                Some(_) => Edit::swap(call, format!("{name}.push({item})")),
                None => {
                    Edit::swap(call, format!("!{name}.contains(&{item})&&{name}.push({item})==()"))
                }
            })
        });
        let edit = pushes.fold(edit.replace(value.span(), "vec![]"), |edit, push| edit.and(&push));
        let reader = uses.last().and_then(|it| it.ancestors().find(|up| up.is_statement()));
        for tidying in ["", "$.sort();", "$.sort();$.dedup();"] {
            edits.extend(
                reader.map(|it| edit.clone().insert(it.start(), tidying.replace('$', name))),
            );
        }
    }
}

/// One use of a set or a map, as a use of an array in which zero means absent.
fn indexing(used: Node, cast: &str, bias: u8) -> Option<Edit> {
    let (name, call) = (used.text(), used.parent()?);
    let place = |key: Node| format!("{name}[{}{cast}]", key.before(&[]).grouped());
    if call.kind() == INDEX_EXPR {
        return Some(Edit::swap(call, format!("{}-{bias}", place(call.operands().nth(1)?))));
    }
    if let Some(it) = used.ancestors().take(2).find_map(ForLoop::of) {
        let mut names = it.pattern.subtree().filter(|node| node.kind() == NAME).map(Node::text);
        let (key, value) = (names.next()?, names.next().unwrap_or("_"));
        let (test, body) =
            (format!("let {value}={name}[{key}];if {name}[{key}]>0"), it.body.text());
        return Some(Edit::swap(it.node, format!("for {key} in 0..{name}.len(){{{test}{body}}}")));
    }
    let (_, method, arguments) = call.method()?;
    let place = place(*arguments.first()?);
    let is_command = call.statement().is_some() || call.is_in(MATCH_ARM);
    let text = match (method, &arguments[1..]) {
        ("insert", []) if is_command => format!("{place}=1"),
        ("insert", []) => format!("{{{place}+=1;{place}<2}}"),
        ("insert", [value]) => format!("{place}={}+{bias}", value.grouped()),
        ("remove", []) => format!("{place}=0"),
        ("contains" | "contains_key", []) => format!("{place}>0"),
        ("entry" | "get" | "get_mut", []) => return Some(looked_up(call, &place, bias)),
        _ => return None,
    };
    Some(Edit::swap(call, text))
}

/// Replaces a look-up together with whatever opens its result.
fn looked_up(call: Node, place: &str, bias: u8) -> Edit {
    let opens = |up: &Node| {
        let methods = ["or_insert", "or_default", "unwrap", "unwrap_or", "copied", "cloned"];
        up.receiver(&methods).is_some() || up.kind() == PREFIX_EXPR && up.text().starts_with('*')
    };
    let whole = call.ancestors().take_while(opens).last().unwrap_or(call);
    if whole != call && whole.receiver(&["copied", "cloned"]).is_none() {
        return Edit::swap(whole, place);
    }
    let user = whole.parent().unwrap_or(whole);
    if let Some((_, "map_or", arguments)) = user.method()
        && let [absent, present] = arguments[..]
    {
        let present = applied(present, &format!("{place}-{bias}"));
        return Edit::swap(user, format!("if {place}>0{{{present}}}else{{{}}}", absent.text()));
    }
    let patterns = user.subtree().filter(|node| node.is_pattern() && node.start() < user.end());
    patterns.fold(Edit::swap(whole, place), |edit, pattern| match pattern.text() {
        "None" => edit.replace(pattern.span(), "_"),
        some if some.starts_with("Some(") => {
            let name = pattern.inside().trim_start_matches('&');
            let read = dereferenced(user, name, &format!("{name}-{bias}"));
            edit.replace(pattern.span(), format!("{name}@1..")).and(&read)
        }
        _ => edit,
    })
}

/// A flag or an array of flags, as numbers that start at zero.
fn truths_to_numbers(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.bindings().filter_map(|binding| {
        let (_, value) = definition(program, binding)?;
        let is_array = value.kind() == ARRAY_EXPR;
        let first = if is_array { value.operands().next()? } else { value };
        let start: bool = first.text().parse().ok()?;
        let mut edit = Edit::new(first.span(), "0");
        for used in program.uses(binding)? {
            let flag =
                if is_array { used.parent().filter(|up| up.kind() == INDEX_EXPR)? } else { used };
            let negation = flag.parent().filter(|up| up.kind() == PREFIX_EXPR);
            edit = match flag.parent()?.assignment().filter(|(target, ..)| *target == flag) {
                Some((.., new)) => edit.replace(
                    new.span(),
                    if new.text().parse::<bool>().ok()? == start { "0" } else { "1" },
                ),
                None => {
                    let test = if start == negation.is_none() { "<1" } else { ">0" };
                    edit.and(&Edit::swap(negation.unwrap_or(flag), [flag.text(), test].concat()))
                }
            };
        }
        Some(edit)
    }));
}

/// An array of zeros and ones, as the bits of one number.
fn flags_to_bits(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let as_bits = |binding| {
        let (_, array) =
            definition(program, binding).filter(|(_, it)| it.text().contains("[0;"))?;
        let mut uses = program.uses(binding)?.into_iter();
        let edit = uses.try_fold(Edit::default(), |edit, used| Some(edit.and(&as_bit(used)?)))?;
        Some(["0", "0u128"].map(|zero| edit.clone().replace(array.span(), zero)))
    };
    edits.extend(program.bindings().filter_map(as_bits).flatten());
}

/// One use of an array of flags, as a use of a bit.
fn as_bit(used: Node) -> Option<Edit> {
    let flag = used.parent().filter(|up| up.kind() == INDEX_EXPR)?;
    let (name, index, change) = (used.text(), flag.operands().nth(1)?, flag.parent()?);
    let bit = index.uncast().grouped();
    let assigned = change.assignment().filter(|(target, ..)| *target == flag);
    Some(match assigned.map(|(_, by, new)| (by, new.text())) {
        None => Edit::swap(flag, format!("{name}>>{bit}&1")),
        Some(("", "0")) => Edit::swap(change, format!("{name}&=!(1<<{bit})")),
        Some(("^", "1")) => Edit::swap(change, format!("{name}^=1<<{bit}")),
        Some((_, "1")) => Edit::swap(change, format!("{name}|=1<<{bit}")),
        Some(_) => return None,
    })
}
