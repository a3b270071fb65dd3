//! Code with values in place of its variables.

use ra_ap_parser::SyntaxKind::*;

use crate::edit::Edit;
use crate::names::{Binding, Role};
use crate::parsed::ParsedSource;
use crate::syntax::Node;

/// Values double in length with each assignment that uses them twice.
const LONGEST_VALUE: usize = 600;

/// What some variables hold after a run of statements, in terms of what they held before.
#[derive(Clone, Default)]
pub struct KnownValues<'a>(Vec<(&'a str, String)>);

impl<'a> KnownValues<'a> {
    pub fn one(name: &'a str, value: impl ToString) -> Self {
        Self(vec![(name, value.to_string())])
    }

    /// Gives `None` unless the statements only compute and assign.
    pub fn after(mut self, statements: &[Node<'a>]) -> Option<Self> {
        for statement in statements {
            let changes = self.changes(statement.action())?;
            if changes.iter().any(|(_, value)| value.len() > LONGEST_VALUE) {
                return None;
            }
            self.0.retain(|(name, _)| changes.iter().all(|(changed, _)| changed != name));
            self.0.extend(changes);
        }
        Some(self)
    }

    fn changes(&self, action: Node<'a>) -> Option<Vec<(&'a str, String)>> {
        if action.kind() == IF_EXPR {
            let condition = action.operands().next().filter(|it| it.kind() != LET_EXPR)?;
            let branch = |at| action.operands().nth(at).map(Node::statements).unwrap_or_default();
            let (then, other) = (self.clone().after(&branch(1))?, self.clone().after(&branch(2))?);
            let names = then.names().chain(other.names().filter(|n| then.names().all(|t| t != *n)));
            let choose = |name| {
                let (test, then, other) =
                    (self.in_node(condition), then.get(name), other.get(name));
                (then != other).then(|| (name, format!("if {test}{{{then}}}else{{{other}}}")))
            };
            return condition.is_pure().then(|| names.filter_map(choose).collect());
        }
        let (target, operator, value) = match action.kind() {
            LET_STMT => (action.pattern()?.child(NAME)?, "", action.operands().next()?),
            _ => action.assignment()?,
        };
        let pairs: Vec<_> = match (target.kind(), value.kind()) {
            (TUPLE_EXPR, TUPLE_EXPR) => target.operands().zip(value.operands()).collect(),
            _ => vec![(target, value)],
        };
        let change = |(target, value): (Node<'a>, Node)| {
            let old = if operator.is_empty() { "".into() } else { self.get(target.text()) };
            let is_simple = matches!(target.kind(), NAME | PATH_EXPR) && value.is_pure();
            is_simple.then(|| (target.text(), format!("{old}{operator}({})", self.in_node(value))))
        };
        pairs.into_iter().map(change).collect()
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        self.0.iter().map(|(name, _)| *name)
    }

    pub fn get(&self, name: &str) -> String {
        let known = self.0.iter().find(|(known, _)| *known == name);
        known.map_or_else(|| name.to_owned(), |(_, value)| format!("({value})"))
    }

    pub fn edit(&self, node: Node) -> Edit {
        let paths = node.subtree().filter(|node| node.kind() == PATH_EXPR);
        let changed = paths.filter(|path| self.names().any(|name| name == path.text()));
        changed.fold(Edit::default(), |edit, path| edit.replace(path.span(), self.get(path.text())))
    }

    pub fn in_node(&self, node: Node) -> String {
        self.edit(node).applied_to(node)
    }
}

/// What a closure or a function gives for an argument. A reference to it counts as the argument.
pub fn applied(function: Node, argument: &str) -> String {
    let (parameters, body) = (function.list(), function.operands().last());
    let (CLOSURE_EXPR, [parameter], Some(body)) = (function.kind(), &parameters[..], body) else {
        return format!("{}({argument})", function.grouped());
    };
    let pattern = parameter.pattern().map_or("_", Node::text).trim_start_matches('&');
    if let Some(edit) = parameter.pattern().and_then(|it| by_parts(it, argument, body)) {
        return edit.applied_to(body);
    }
    if !pattern.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return format!("{{let {pattern}={argument};{}}}", body.text());
    }
    dereferenced(body, pattern, argument).applied_to(body)
}

/// Puts the parts of a tuple for the names in a pattern that takes it apart.
fn by_parts(pattern: Node, tuple: &str, body: Node) -> Option<Edit> {
    let names = pattern.subtree().find(|it| it.kind() == TUPLE_PAT)?;
    let tuple = ParsedSource::parse(tuple)?;
    let parts = tuple.expressions().next().map(Node::bare).filter(|it| it.kind() == TUPLE_EXPR)?;
    let pairs = names.children().zip(parts.operands());
    let put = |(name, part): (Node, Node)| {
        dereferenced(body, name.text().trim_start_matches('&'), part.text())
    };
    Some(pairs.map(put).fold(Edit::default(), |all, edit| all.and(&edit)))
}

/// Puts a value for a variable that held a reference to it.
pub fn dereferenced(node: Node, name: &str, value: &str) -> Edit {
    let stars = node
        .subtree()
        .filter(|it| it.kind() == PREFIX_EXPR && it.text().trim_start_matches('*') == name);
    let edit = KnownValues::one(name, value).edit(node);
    edit.replace_all(stars.map(|star| star.start()..star.start() + 1), " ")
}

/// The statement that gives a binding its value, and that value.
pub fn definition<'a>(
    program: &'a ParsedSource,
    binding: &Binding,
) -> Option<(Node<'a>, Node<'a>)> {
    let node = program.declaration(binding);
    let statement = match binding.role {
        Role::Variable => node.parent().filter(|up| up.kind() == LET_STMT)?,
        Role::Constant => node,
        Role::Function => return None,
    };
    Some((statement, statement.operands().next()?))
}

/// The value behind a variable that is used only here, and the edit that deletes the variable.
/// Any other expression is its own value.
pub fn origin<'a>(program: &'a ParsedSource, node: Node<'a>) -> (Node<'a>, Edit) {
    let binding = program.named_by(node).filter(|binding| binding.uses.len() == 1);
    match binding.and_then(|binding| definition(program, binding)) {
        Some((statement, value)) => (value, Edit::delete(statement.span())),
        None => (node, Edit::default()),
    }
}
