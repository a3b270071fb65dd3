//! The pure computations in a program: expressions, array look-ups and runs of statements.

use golf_expr::{Operator, Precedence, Side};
use golf_judge::tokens::{Kind, Span, code_tokens};
use ra_ap_parser::SyntaxKind::*;

use super::operands::{
    Excerpt, Grain, assigned_place, is_repeatable, is_table, macro_name, precedence,
};
use crate::brackets::precedence_demanded;
use crate::parsed::ParsedSource;
use crate::syntax::Node;

const MOST_OPERANDS: usize = 4;
/// In bytes of the working source. Longer code is hardly ever one computation.
const LONGEST: usize = 2000;
const MOST_STATEMENTS: usize = 5;
/// No expression as short as `n%3` can lose a byte, but by a plain deletion.
const LEAST_BYTES: usize = 4;

/// Source text, and about how many bytes it will take once names are letters.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Snippet {
    pub text: String,
    pub bytes: usize,
    pub precedence: Precedence,
}

pub struct Computation {
    /// The same for computations that are bound to give the same queries.
    pub key: String,
    /// What an answer replaces, and the bytes of that with any brackets around it.
    pub text: String,
    pub bytes: usize,
    /// The code to record around.
    pub probed: Span,
    /// What is read just before it runs.
    pub columns: Vec<Snippet>,
    /// The sets of columns that an answer may be a function of.
    pub views: Vec<Vec<usize>>,
    pub shape: ComputationShape,
}

pub enum ComputationShape {
    Value {
        precedence: Precedence,
        /// The arithmetic that uses the value, innermost first.
        uses: Vec<ValueUse>,
        /// Whether the grammar wants braces here.
        is_body: bool,
        /// Whether any integer type would do.
        is_printed: bool,
    },
    /// `[a,b][INDEX]`, of which the index is recorded.
    Element { elements: Vec<Snippet> },
    /// Statements that leave a value in one place, which is recorded afterwards.
    Statements {
        place: Snippet,
        /// `let` or `let mut`, if they declare it.
        declaration: Option<&'static str>,
    },
}

/// An operation with the computation as one operand.
pub struct ValueUse {
    pub operator: Operator,
    pub hole: Side,
    /// The column of the other operand.
    pub other: usize,
}

pub fn computations(program: &ParsedSource) -> Vec<Computation> {
    let mut all = Vec::new();
    for node in program.nodes() {
        if node.is_expression() {
            all.extend(value(program, node));
            all.extend(element(program, node));
        }
        if macro_name(node).is_some() {
            continue;
        }
        let statements: Vec<_> = node.children().filter(|child| child.is_statement()).collect();
        for start in 0..statements.len() {
            let ends = start + 1..=statements.len().min(start + MOST_STATEMENTS);
            all.extend(
                ends.filter_map(|end| run(&Excerpt { program, nodes: &statements[start..end] })),
            );
        }
    }
    all
}

fn snippet(program: &ParsedSource, text: &str) -> Snippet {
    let is_name = |text| program.bindings().any(|binding| binding.name == text);
    let saved = code_tokens(text).into_iter().filter(|t| t.kind == Kind::Name && is_name(t.text));
    Snippet {
        text: text.into(),
        precedence: Precedence::Postfix,
        bytes: text.len() - saved.map(|name| name.text.len() - 1).sum::<usize>(),
    }
}

fn operand(program: &ParsedSource, node: Node) -> Snippet {
    Snippet { precedence: precedence(node), ..snippet(program, node.text()) }
}

impl Computation {
    /// `whole` is to be replaced by a function of what `excerpt` reads.
    fn new(excerpt: &Excerpt, whole: &str, shape: ComputationShape) -> Option<Self> {
        if whole.len() > LONGEST {
            return None;
        }
        let Snippet { text, bytes, .. } = snippet(excerpt.program, whole);
        let (columns, views) = Default::default();
        let mut site =
            Self { key: text.clone(), text, bytes, probed: excerpt.span(), columns, views, shape };
        if bytes < LEAST_BYTES || excerpt.escapes() {
            return None;
        }
        let program = excerpt.program;
        let variables =
            excerpt.free_variables().iter().map(|name| snippet(program, name)).collect();
        let operands = |grain| {
            excerpt.operands(grain).into_iter().map(|node| operand(program, node)).collect()
        };
        let views: [Vec<_>; 3] = [variables, operands(Grain::Places), operands(Grain::Terms)];
        for view in views {
            if (1..=MOST_OPERANDS).contains(&view.len()) {
                let mut view: Vec<_> =
                    view.into_iter().map(|operand| site.column(operand)).collect();
                view.sort_unstable();
                site.views.push(view);
            }
        }
        site.views.dedup();
        (!site.views.is_empty()).then_some(site)
    }

    fn column(&mut self, operand: Snippet) -> usize {
        self.columns.iter().position(|column| *column == operand).unwrap_or_else(|| {
            self.columns.push(operand);
            self.columns.len() - 1
        })
    }

    pub fn is_expression(&self) -> bool {
        !matches!(self.shape, ComputationShape::Statements { .. })
    }
}

fn value(program: &ParsedSource, node: Node) -> Option<Computation> {
    let is_first_in =
        |kind| node.parent().is_some_and(|up| up.kind() == kind && up.start() == node.start());
    let may_be_scalar = match node.kind() {
        BIN_EXPR | IF_EXPR | MATCH_EXPR | CAST_EXPR | MACRO_EXPR | LOOP_EXPR => true,
        PREFIX_EXPR => !node.text().starts_with('*'),
        CALL_EXPR | METHOD_CALL_EXPR => !is_first_in(METHOD_CALL_EXPR) && !node.is_in(FOR_EXPR),
        BLOCK_EXPR => node.children().count() > 1 && node.operands().next().is_some(),
        _ => {
            is_table(node)
                && node.operands().all(|part| part.kind() != RANGE_EXPR)
                && !node.text().contains('&')
        }
    };
    let is_statement =
        node.is_in(EXPR_STMT) && node.ancestors().nth(1).and_then(macro_name).is_none();
    // A chain with `let` in it is no expression of its own.
    let binds = node.kind() == BIN_EXPR && node.subtree().any(|part| part.kind() == LET_EXPR);
    let excerpt = &Excerpt { program, nodes: &[node] };
    if !may_be_scalar
        || binds
        || is_statement
        || macro_name(node) == Some("format")
        || !excerpt.assigned().is_empty()
    {
        return None;
    }
    let place = bracketed(node);
    let mut site =
        Computation::new(excerpt, node.text(), ComputationShape::Element { elements: Vec::new() })?;
    site.bytes += place.text().len() - node.text().len();
    let (mut uses, mut inner) = (Vec::new(), place);
    while let Some((operator, hole, other)) = use_of(inner) {
        uses.push(ValueUse { operator, hole, other: site.column(operand(program, other)) });
        inner = bracketed(inner.parent()?);
        if operator.precedence() == Precedence::Comparison {
            break;
        }
    }
    site.key = format!("{} in {}", node.text(), inner.text());
    let user = place.ancestors().find(|up| !matches!(up.kind(), ARG_LIST | EXPR_STMT));
    let is_printed = user.and_then(macro_name).is_some_and(|name| name != "vec");
    let (precedence, is_body) = (precedence_demanded(place), node.is_body());
    Some(Computation {
        shape: ComputationShape::Value { precedence, uses, is_body, is_printed },
        ..site
    })
}

fn bracketed(node: Node) -> Node {
    node.parent().filter(|up| up.kind() == PAREN_EXPR).unwrap_or(node)
}

/// The arithmetic or comparison that `node` is an operand of, and its other operand.
fn use_of(node: Node) -> Option<(Operator, Side, Node)> {
    let (left, symbol, right) = node.parent()?.binary()?;
    let (operator, is_swapped) = Operator::binary(symbol)?;
    let hole = if (left == node) != is_swapped { Side::Left } else { Side::Right };
    let other = if left == node { right } else { left };
    // A shift amount has a type of its own.
    let is_alike = operator.precedence() >= Precedence::Comparison
        && !(operator.is_shift() && hole == Side::Right);
    (is_alike && is_repeatable(other)).then_some((operator, hole, other))
}

fn element(program: &ParsedSource, node: Node) -> Option<Computation> {
    let [array, index] = node.operands().collect::<Vec<_>>()[..] else { return None };
    let is_list = array.kind() == ARRAY_EXPR && array.operands().next()?.after().starts_with(',');
    let excerpt = &Excerpt { program, nodes: &[index] };
    if !is_table(node) || !is_list || index.kind() == RANGE_EXPR || !excerpt.assigned().is_empty() {
        return None;
    }
    let elements = array.operands().map(|element| snippet(program, element.text())).collect();
    let site = Computation::new(excerpt, node.text(), ComputationShape::Element { elements })?;
    Some(Computation { key: format!("element of {}", site.text), ..site })
}

/// Statements whose only lasting effect is the value of one variable or place.
fn run(excerpt: &Excerpt) -> Option<Computation> {
    let Excerpt { program, nodes } = *excerpt;
    let last = nodes[nodes.len() - 1];
    let has_effect = |node: &Node| {
        node.kind() == LET_STMT || node.subtree().any(|part| assigned_place(part).is_some())
    };
    if !nodes.iter().all(|node| has_effect(node) && node.kind() != FN)
        || last.is_expression() && !last.is_unit()
    {
        return None;
    }
    let named =
        |place: &Node| program.bindings().find(|binding| binding.uses.contains(&place.span()));
    let mut places = excerpt.assigned();
    places.retain(|place| named(place).is_none_or(|binding| excerpt.outlives(binding)));
    let declared = program
        .bindings()
        .filter(|b| excerpt.declares(b) && b.uses.iter().any(|at| at.start >= last.end()));
    let declared: Vec<_> = declared.collect();
    let (place, declaration) = match (&declared[..], &places[..]) {
        ([binding], []) if nodes.len() > 1 => {
            let mut later = program
                .expressions()
                .filter(|node| node.start() >= last.end())
                .filter_map(assigned_place);
            let is_mutable = later.any(|place| place.text() == binding.name);
            (binding.name.as_str(), Some(if is_mutable { "let mut" } else { "let" }))
        }
        ([], [place, ..])
            if places.iter().all(|other| other.text() == place.text())
                && excerpt.operands(Grain::Places).iter().any(|o| o.text() == place.text()) =>
        {
            (place.text(), None)
        }
        _ => return None,
    };
    let shape = ComputationShape::Statements { place: snippet(program, place), declaration };
    let mut site = Computation::new(excerpt, &program.source()[excerpt.span()], shape)?;
    if declaration.is_none() {
        site.column(snippet(program, place));
    }
    Some(site)
}
