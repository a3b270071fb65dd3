//! The queries that a recorded computation gives, and how their answers go back into the program.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use golf_expr::{
    Goal, IntType, Operator, Query, SearchLimits, Surrounding, ValueType, Variable, classify,
};
use golf_judge::tokens::code_tokens;

use super::probe::Recording;
use super::sites::{Computation, ComputationShape, Snippet, ValueUse};

/// Below this, no table beats an expression.
const LEAST_TABLE: usize = 12;
/// Every order of up to this many elements is a query of its own.
const MOST_PERMUTED: usize = 4;
/// Text stands in a query as one of these letters, repeated to the length that it will have.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// One search for a shorter computation.
#[derive(Clone)]
pub struct Synthesis {
    pub query: Query,
    pub fingerprint: u64,
    pub max_length: usize,
    /// How many of its kind share one search's time.
    pub rivals: u32,
    /// Whether no other row is likely to occur, so that a table will do.
    pub has_every_row: bool,
    /// What the letters stand for.
    snippets: Vec<Snippet>,
    /// What goes before and after an answer.
    frame: [String; 2],
}

impl Synthesis {
    pub fn limits(&self) -> SearchLimits {
        SearchLimits {
            max_length: self.max_length,
            max_answers: 3,
            memory: 1 << 27,
            lookups: self.has_every_row,
            max_mask: u128::MAX,
            control_bytes: true,
            stored_rows: 32,
            side_share: 0.4,
            ..SearchLimits::default()
        }
    }

    pub fn spell(&self, answer: &str) -> String {
        let tokens = code_tokens(answer).into_iter().map(|token| {
            let at =
                (0..self.snippets.len()).find(|&at| word(at, &self.snippets[at]) == token.text);
            at.map_or_else(|| token.text.to_owned(), |at| format!("({})", self.snippets[at].text))
        });
        format!("{} {} {}", self.frame[0], tokens.collect::<Vec<_>>().join(" "), self.frame[1])
    }

    /// The same with `usize` for `i32`, which is what an integer is until it becomes an index.
    fn retyped(&self, result: IntType) -> Option<Self> {
        let mut query = Query { int_type: result, ..self.query.clone() };
        for variable in query.variables.iter_mut().filter(|v| v.value_type == IntType::I32.into()) {
            variable.value_type = IntType::USIZE.into();
            variable.values.iter().all(|&value| value >= 0).then_some(())?;
        }
        let mut goals = query.goal.allowed().into_iter().flatten().flat_map(|allowed| allowed.0);
        (query != self.query && goals.all(|goal| result.holds(*goal.start())))
            .then(|| Self { query, ..self.clone() })
    }
}

fn word(at: usize, snippet: &Snippet) -> String {
    LETTERS[at..=at].repeat(snippet.bytes)
}

pub fn syntheses(site: &Computation, recording: &Recording) -> Vec<Synthesis> {
    let mut all = Vec::new();
    for view in &site.views {
        let Some(plain) = plain(site, recording, view) else { continue };
        all.extend(variants(site, recording, plain).into_iter().flatten());
    }
    for task in &mut all {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        task.fingerprint = hasher.hash_one((&task.query, task.has_every_row));
    }
    all
}

fn column(recording: &Recording, at: usize) -> Vec<i128> {
    recording.rows.iter().map(|row| row[at]).collect()
}

/// The recorded result as a function of the columns of `view`.
fn plain(site: &Computation, recording: &Recording, view: &[usize]) -> Option<Synthesis> {
    let Recording { types, is_closed, is_complete, .. } = recording;
    let result_type = (*types.get(site.columns.len())?)?;
    let known: Vec<_> = view.iter().filter_map(|&at| Some((at, types[at]?))).collect();
    // With no input, the rows show for certain whether the other columns matter.
    if known.len() < view.len() && !(*is_closed && *is_complete) {
        return None;
    }
    let snippets: Vec<_> = known.iter().map(|&(at, _)| site.columns[at].clone()).collect();
    let variables =
        known.iter().zip(&snippets).enumerate().map(|(place, (&(at, value_type), snippet))| {
            Variable {
                name: word(place, snippet),
                precedence: snippet.precedence,
                value_type,
                values: column(recording, at),
            }
        });
    let results = column(recording, site.columns.len());
    let (int_type, goal) = match result_type {
        ValueType::Int(int_type) => (int_type, Goal::exactly(results)),
        ValueType::Bool => {
            let own = known.iter().find_map(|(_, value_type)| value_type.integer());
            (own.unwrap_or(IntType::U8), Goal::Truths(results.iter().map(|&n| n > 0).collect()))
        }
        ValueType::Char => return None,
    };
    let query = Query::new(int_type, variables.collect(), goal);
    let (max_length, has_every_row) = (site.bytes, *is_complete);
    Some(Synthesis {
        query,
        fingerprint: 0,
        rivals: 1,
        max_length,
        has_every_row,
        snippets,
        frame: Default::default(),
    })
}

/// The ways to ask for `plain` in the place where the computation stands.
fn variants(
    site: &Computation,
    recording: &Recording,
    mut plain: Synthesis,
) -> Vec<Option<Synthesis>> {
    let (int_type, results) = (plain.query.int_type, column(recording, site.columns.len()));
    let is_integer = matches!(plain.query.goal, Goal::Integers(_));
    match &site.shape {
        ComputationShape::Value { precedence, uses, is_printed, .. } => {
            plain.query.precedence = *precedence;
            let is_byte =
                *is_printed && is_integer && results.iter().all(|&n| IntType::U8.holds(n));
            let index_type = if int_type == IntType::I32 { IntType::USIZE } else { int_type };
            let retyped = plain
                .retyped(if is_byte { IntType::U8 } else { index_type })
                .filter(|_| is_integer && plain.has_every_row && plain.max_length >= LEAST_TABLE);
            let loosened =
                is_integer.then(|| loosened(&plain, uses, recording, &results)).flatten();
            vec![Some(plain), retyped, loosened]
        }
        ComputationShape::Element { elements } => {
            let picked: Option<Vec<_>> =
                results.iter().map(|&at| elements.get(at as usize)).collect();
            let (classes, used) = classify(picked.into_iter().flatten().cloned());
            let mut all = reordered(&plain, &classes, &used, elements);
            let first = plain.snippets.len();
            if plain.has_every_row && !classes.is_empty() && first + used.len() <= LETTERS.len() {
                let texts = used.iter().enumerate().map(|(at, element)| word(first + at, element));
                plain.query.goal = Goal::Elements { classes, texts: texts.collect() };
                plain.snippets.extend(used);
                all.extend([plain.retyped(IntType::USIZE), Some(plain)]);
            }
            all
        }
        ComputationShape::Statements { place, declaration } => {
            let assigning = |sign: &str, goal: Goal| {
                let keyword = declaration.unwrap_or_default();
                let fixed =
                    keyword.len() + usize::from(declaration.is_some()) + place.bytes + sign.len();
                Some(Synthesis {
                    query: Query { goal, ..plain.query.clone() },
                    max_length: site.bytes.checked_sub(fixed + 1).filter(|&length| length > 0)?,
                    frame: [format!("{keyword} {}{sign}", place.text), ";".into()],
                    ..plain.clone()
                })
            };
            let before =
                site.columns.iter().position(|column| column == place).filter(|_| is_integer);
            let changing = |sign, change: fn(i128, i128) -> i128| {
                let before =
                    Some(column(recording, before?)).filter(|all| all.iter().any(|&n| n != 0))?;
                let pairs = results.iter().zip(before);
                assigning(
                    sign,
                    Goal::exactly(
                        pairs.map(|(&after, before)| int_type.wrap(change(after, before))),
                    ),
                )
            };
            vec![
                assigning("=", plain.query.goal.clone()),
                changing("+=", i128::wrapping_sub),
                changing("-=", |after, before| before.wrapping_sub(after)),
                changing("^=", |after, before| after ^ before),
            ]
        }
    }
}

/// An exact index is found far faster than one that only tells elements apart, so each order of a
/// few `used` elements is asked for.
fn reordered(
    plain: &Synthesis,
    classes: &[usize],
    used: &[Snippet],
    elements: &[Snippet],
) -> Vec<Option<Synthesis>> {
    let array: usize = elements.iter().map(|element| element.bytes + 1).sum();
    let max_length = plain.max_length.saturating_sub(array + "[][".len());
    if !(2..=MOST_PERMUTED).contains(&used.len()) || max_length == 0 {
        return Vec::new();
    }
    let mut orders = vec![Vec::new()];
    for class in 0..used.len() {
        let grown = |order: &Vec<usize>, at| [&order[..at], &[class], &order[at..]].concat();
        orders =
            orders.iter().flat_map(|order| (0..=class).map(move |at| grown(order, at))).collect();
    }
    let task = |order: &Vec<usize>| {
        let places = classes
            .iter()
            .map(|class| order.iter().take_while(|&other| other != class).count() as i128);
        let texts: Vec<_> = order.iter().map(|&class| used[class].text.as_str()).collect();
        let task = Synthesis {
            query: Query { goal: Goal::exactly(places), ..plain.query.clone() },
            max_length,
            rivals: (orders.len() as u32).isqrt(),
            frame: [format!("[{}][", texts.join(",")), "]".into()],
            ..plain.clone()
        };
        Some(task.retyped(IntType::USIZE).unwrap_or(task))
    };
    orders.iter().map(task).collect()
}

/// A query that accepts any value which makes no difference to the arithmetic around it, as in
/// `n%VALUE==0`.
fn loosened(
    plain: &Synthesis,
    uses: &[ValueUse],
    recording: &Recording,
    results: &[i128],
) -> Option<Synthesis> {
    let is_lossy = |outer: &ValueUse| {
        !matches!(outer.operator, Operator::Add | Operator::Sub | Operator::Xor | Operator::Mul)
    };
    let uses = &uses[..=uses.iter().rposition(is_lossy)?];
    let surroundings = uses.iter().rev().map(|&ValueUse { operator, hole, other }| {
        recording.types[other].map(|_| Surrounding {
            operator,
            hole,
            values: column(recording, other),
        })
    });
    let query = plain.query.surrounded(surroundings.collect::<Option<_>>()?, results)?;
    Some(Synthesis { query, ..plain.clone() })
}
