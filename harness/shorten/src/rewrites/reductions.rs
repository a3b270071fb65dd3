//! Loops that search or add up, as the iterator methods that do so.

use ra_ap_parser::SyntaxKind::*;

use super::looping::ForLoop;
use super::rewrite::{Rewrite, rewrites};
use super::substitution::{KnownValues, definition};
use crate::edit::Edit;
use crate::names::Binding;
use crate::normal::is_target;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.6 search: "(||{for n in 2..c{let m=c%n;if m<1{return n}}0})()"
        => "(||(2..c).find(|n|c%n<1).unwrap_or(0))()";
    0.5 reduce: "let mut w=0;for n in 1..c{if c%n<1{w+=1}}f(w as i32)"
        => "let w=(1..c).filter(|n|c%n<1).count();f(w as i32)";
    0.5 ask_again: "let mut w=[false;9];for n in 1..3{w[n*n]=true}w[i]" => "(1..3).any(|n|n*n==i)";
};

/// What the body of a loop does with the items that pass its tests.
struct Pipeline<'a> {
    tests: Vec<String>,
    /// The innermost of those.
    last_test: Option<Node<'a>>,
    values: KnownValues<'a>,
    actions: Vec<Node<'a>>,
}

impl<'a> Pipeline<'a> {
    fn of(body: Node<'a>, mut tests: Vec<String>, values: KnownValues<'a>) -> Option<Self> {
        let statements = body.statements();
        let (lets, actions) =
            statements.split_at(statements.iter().position(|it| it.kind() != LET_STMT)?);
        let (values, actions) =
            (values.after(lets)?, Vec::from_iter(actions.iter().map(|it| it.action())));
        match (&actions[..], &actions[0].operands().collect::<Vec<_>>()[..]) {
            ([only], &[test, then]) if only.kind() == IF_EXPR => {
                tests.push(format!("({})", values.in_node(test)));
                let inner = Self::of(then, tests, values)?;
                Some(Self { last_test: inner.last_test.or(Some(test)), ..inner })
            }
            _ => Some(Self { tests, last_test: None, values, actions }),
        }
    }

    fn value(&self, node: Node) -> String {
        format!("({})", self.values.in_node(node))
    }
}

/// Each loop's pipeline, with each way in which its items may become an iterator.
fn pipelines(program: &ParsedSource) -> impl Iterator<Item = (ForLoop<'_>, Pipeline<'_>, String)> {
    ForLoop::all(program).flat_map(|it| {
        let is_iterator = matches!(it.iterator.bare().kind(), RANGE_EXPR | METHOD_CALL_EXPR);
        let calls: &[&str] = if is_iterator { &[""] } else { &["", ".iter()", ".into_iter()"] };
        calls.iter().filter_map(move |call| {
            let pipeline = Pipeline::of(it.body, Vec::new(), KnownValues::default())?;
            Some((it, pipeline, it.iterator.before(&[]).grouped() + call))
        })
    })
}

/// A loop that returns what it finds, and what follows it if it finds nothing.
fn search(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, pipeline, items) in pipelines(program) {
        let [exit] = pipeline.actions[..] else { continue };
        let found = exit
            .operands()
            .next()
            .filter(|_| exit.kind() == RETURN_EXPR && !pipeline.tests.is_empty());
        let Some(found) = found else { continue };
        let last = std::iter::successors(it.node.statement(), |it| it.next_sibling())
            .last()
            .unwrap_or(it.node);
        let rest = format!("{{{}}}", &program.source()[it.node.end()..last.end()]);
        let (pattern, test) = (it.pattern.text(), pipeline.tests.join("&&"));
        let mut ways = match found.text() {
            "true" => vec![format!("{items}.any(|{pattern}|{test})||{rest}")],
            "false" => vec![format!("{items}.all(|{pattern}|!({test}))&&{rest}")],
            _ => Vec::new(),
        };
        let mut searches =
            ["", "&"].map(|by| (format!("{items}.find(|{by}{pattern}|{test})"), pattern)).to_vec();
        if let (Some(list), [index, item]) =
            (it.iterator.receiver(&["enumerate"]), &it.pattern.children().collect::<Vec<_>>()[..])
        {
            searches
                .push((format!("{}.position(|{}|{test})", list.text(), item.text()), index.text()));
        }
        for (search, name) in
            searches.into_iter().filter(|_| found.kind() != LITERAL || found.integer().is_some())
        {
            ways.extend(
                match found.text() {
                    same if same == name => [".unwrap()".into(), format!(".unwrap_or({rest})")],
                    some if some == format!("Some({name})") => {
                        [String::new(), format!(".or({rest})")]
                    }
                    _ => {
                        let map = format!("|{name}|{}", pipeline.value(found));
                        [format!(".map({map}).unwrap()"), format!(".map_or({rest},{map})")]
                    }
                }
                .map(|ending| search.clone() + &ending),
            );
        }
        edits.extend(ways.into_iter().map(|text| Edit::new(it.node.start()..last.end(), text)));
    }
}

/// A loop that only builds up a variable, or keeps the best item in two.
fn reduce(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (it, pipeline, items) in pipelines(program) {
        for by in ["", "&"] {
            edits.extend(reduced(program, it, &pipeline, &items, by).into_iter().flatten());
        }
    }
}

/// `by` goes before the pattern of a closure that is given a reference.
fn reduced(
    program: &ParsedSource,
    it: ForLoop,
    pipeline: &Pipeline,
    items: &str,
    by: &str,
) -> Option<Vec<Edit>> {
    let actions = Vec::from_iter(pipeline.actions.iter().filter(|it| it.kind() != BREAK_EXPR));
    let (last, before) = actions.split_last()?;
    let (target, operator, value) = last.assignment().or_else(|| {
        last.method().and_then(|(to, name, added)| Some((to, name, *added.first()?)))
    })?;
    let (name, pattern, test) = (target.text(), it.pattern.text(), pipeline.tests.join("&&"));
    let (declaration, first) = definition(program, program.named_by(target)?)?;
    let kept = if test.is_empty() {
        items.into()
    } else {
        format!("{items}.filter(|{by}{pattern}|{test})")
    };
    let steps: String = before.iter().map(|it| pipeline.values.in_node(**it) + ";").collect();
    let mapped = format!("{kept}.map(|{pattern}|{{{steps}{}}})", pipeline.value(value));
    let (mut gone, first) = (Edit::delete(declaration.span()), first.grouped());
    let ways = match (operator, value.text()) {
        ("", "true") => vec![format!("{items}.any(|{pattern}|{test})")],
        ("", "false") => vec![format!("{items}.all(|{pattern}|!({test}))")],
        ("+", "1") => {
            vec![format!("{first}+{kept}.count()"), format!("{first}+{kept}.count()as i32")]
        }
        ("+", _) => {
            ["", "::<i32>", "::<u32>"].map(|of| format!("{first}+{mapped}.sum{of}()")).to_vec()
        }
        ("*", _) => vec![format!("{mapped}.product()")],
        ("push" | "push_str", _) => {
            ["Vec", "String"].map(|of| format!("{of}::from_iter({mapped})")).to_vec()
        }
        ("", _) if let Some((_, extreme @ ("max" | "min"), other)) = value.method() => {
            let other =
                other.into_iter().chain(value.operands().next()).find(|it| it.text() != name)?;
            vec![format!("{kept}.map(|{pattern}|{}).{extreme}().unwrap()", pipeline.value(other))]
        }
        ("", _) => {
            let assigned = Vec::from_iter(actions.iter().filter_map(|it| it.assignment()));
            let is_key =
                |side: &Node| assigned.iter().all(|(best, ..)| !side.mentions(best.text()));
            let key = pipeline.last_test?.operands().find(is_key)?;
            let mut kept = Vec::new();
            for (target, _, value) in &assigned {
                let binding = program.named_by(*target)?;
                let (declaration, first) = definition(program, binding)?;
                gone = gone.replace(declaration.span(), "");
                let is_read = binding.uses.iter().any(|at| at.start >= it.node.end());
                kept.extend(is_read.then(|| (target.text(), first.text(), pipeline.value(*value))));
            }
            let [(name, first, value)] = &kept[..] else { return None };
            // Of equals, `max` takes the last and `min` the first.
            let picks =
                [("max", ""), ("min", ""), ("min", "!"), ("max", "!")].map(|(extreme, not)| {
                    let best = format!(
                        "{items}.{extreme}_by_key(|{by}{pattern}|{not}{})",
                        pipeline.value(key)
                    );
                    format!("let {name}={best}.map_or({first},|{pattern}|{value});")
                });
            return Some(picks.map(|text| gone.clone().replace(it.node.span(), text)).to_vec());
        }
        _ => return None,
    };
    Some(
        ways.iter()
            .map(|way| gone.clone().replace(it.node.span(), format!("let mut {name}={way};")))
            .collect(),
    )
}

/// A table of flags or counts need not be kept: each read can go through what filled it.
fn ask_again(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for table in program.bindings() {
        edits.extend(["", "&"].into_iter().filter_map(|by| without_table(program, table, by)));
    }
}

/// A loop that fills a table.
struct Filler {
    items: String,
    /// A closure that asks whether an item goes to a key, up to that key.
    goes_to: String,
}

fn without_table(program: &ParsedSource, table: &Binding, by: &str) -> Option<Edit> {
    let (declaration, _) = definition(program, table).filter(|it| it.1.kind() == ARRAY_EXPR)?;
    let cells =
        program.uses(table)?.into_iter().map(|it| it.parent().filter(|up| up.kind() == INDEX_EXPR));
    let (writes, reads): (Vec<_>, Vec<_>) =
        cells.collect::<Option<Vec<_>>>()?.into_iter().partition(|it| is_target(*it));
    let (mut edit, mut fillers) = (Edit::delete(declaration.span()), Vec::new());
    let (_, operator, _) = writes.first()?.parent()?.assignment()?;
    for write in writes {
        let it = write.ancestors().find_map(ForLoop::of)?;
        let pipeline = Pipeline::of(it.body, Vec::new(), KnownValues::default())?;
        let tests = String::from_iter(pipeline.tests.iter().map(|test| format!("{test}&&")));
        let key = pipeline.value(write.operands().nth(1).filter(|_| pipeline.actions.len() == 1)?);
        let items = it.iterator.before(&[]);
        let items = items.grouped() + if items.kind() == PATH_EXPR { ".iter()" } else { "" };
        fillers
            .push(Filler { items, goes_to: format!("|{by}{}|{tests}{key}==", it.pattern.text()) });
        edit = edit.replace(it.node.span(), "");
    }
    for read in reads {
        let key = read.operands().nth(1)?.grouped();
        let each = |method: &str, end: &str, joint: &str| {
            let parts = fillers
                .iter()
                .map(|Filler { items, goes_to }| format!("{items}.{method}({goes_to}{key}){end}"));
            Vec::from_iter(parts).join(joint)
        };
        let (user, any) = (read.parent()?, each("any", "", "||"));
        edit = edit.and(&match &user.text()[read.end() - user.start()..] {
            ">0" => Edit::swap(user, any),
            "<1" => Edit::swap(user, format!("!({any})")),
            _ if operator.is_empty() => Edit::swap(read, any),
            _ => Edit::swap(read, each("filter", ".count()", "+")),
        });
    }
    Some(edit)
}
