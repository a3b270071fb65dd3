//! What is asked of the search, and what can be wrong with it.

use std::collections::HashMap;
use std::fmt;
use std::hash::Hash;
use std::num::Wrapping;
use std::ops::RangeInclusive;

use super::operator::{Operator, Precedence, Side};
use super::word::Width;
use super::{IntType, ValueType};

/// A table with a column for each variable and one for the goal.
///
/// An integer answer is assumed to stand where rustc expects `int_type`, as in `let x: u8 = 1<<n`.
/// Before `as` or a `.`, nothing is expected, so it must have that type by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Query {
    pub int_type: IntType,
    pub variables: Vec<Variable>,
    pub goal: Goal,
    /// With one, only `(answer) % modulus` must meet the goal.
    pub modulus: Option<i128>,
    /// Operations around the answer, outermost first. Only their result must meet the goal.
    pub surroundings: Vec<Surrounding>,
    /// An answer that binds more loosely than this is given brackets, which count toward its
    /// length. `Precedence::LOOSEST` asks for none.
    pub precedence: Precedence,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// Any expression: `n`, `a[i]`, `y%4`.
    pub name: String,
    /// How tightly it binds.
    pub precedence: Precedence,
    pub value_type: ValueType,
    /// One for each row.
    pub values: Vec<i128>,
}

/// Arithmetic or a comparison on the query's type, with the answer as one operand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Surrounding {
    pub operator: Operator,
    pub hole: Side,
    /// The other operand on each row.
    pub values: Vec<i128>,
}

/// What the expression must give on each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    Integers(Vec<Allowed>),
    Truths(Vec<bool>),
    /// Any values, if rows of different classes get different ones. Classes are numbered from 0.
    Distinct(Vec<usize>),
    /// The text of the row's class. An answer is an array of the texts, with an index.
    Elements {
        classes: Vec<usize>,
        texts: Vec<String>,
    },
}

/// The values that are right for one row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Allowed(pub Vec<RangeInclusive<i128>>);

impl Allowed {
    pub fn one_of(values: impl IntoIterator<Item = i128>) -> Self {
        Self(values.into_iter().map(|value| value..=value).collect())
    }

    pub fn contains(&self, int_type: IntType, value: i128) -> bool {
        let rank = |value: &i128| int_type.rank(*value);
        self.0.iter().any(|range| (rank(range.start())..=rank(range.end())).contains(&rank(&value)))
    }
}

impl Goal {
    /// One right value for each row.
    pub fn exactly(values: impl IntoIterator<Item = i128>) -> Self {
        Self::Integers(values.into_iter().map(|value| Allowed::one_of([value])).collect())
    }

    /// The right values of each row, with `false` as 0 and `true` as 1. `None` if it has classes.
    pub fn allowed(&self) -> Option<Vec<Allowed>> {
        match self {
            Self::Integers(allowed) => Some(allowed.clone()),
            Self::Truths(truths) => {
                Some(truths.iter().map(|&truth| Allowed::one_of([truth.into()])).collect())
            }
            Self::Distinct(_) | Self::Elements { .. } => None,
        }
    }

    /// The class of each row, or nothing if it has values.
    pub fn classes(&self) -> &[usize] {
        match self {
            Self::Distinct(classes) | Self::Elements { classes, .. } => classes,
            Self::Integers(_) | Self::Truths(_) => &[],
        }
    }
}

/// Numbers `labels` in the order of their first appearance: the class of each, and the label of
/// each class.
pub fn classify<T: Clone + Eq + Hash>(labels: impl IntoIterator<Item = T>) -> (Vec<usize>, Vec<T>) {
    let (mut numbers, mut distinct) = (HashMap::new(), Vec::new());
    let classes = labels.into_iter().map(|label| {
        *numbers.entry(label).or_insert_with_key(|label| {
            distinct.push(label.clone());
            distinct.len() - 1
        })
    });
    (classes.collect(), distinct)
}

/// Why a query cannot be asked. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QueryError {
    NoRows,
    RepeatedName(String),
    LengthsDiffer { name: String, values: usize, goals: usize },
    NothingAllowed { row: usize },
    Contradiction { first_row: usize, row: usize },
}

impl fmt::Display for QueryError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NoRows => write!(f, "the goal is empty; give it at least one value"),
            Self::RepeatedName(name) => write!(f, "two variables are named `{name}`; rename one"),
            Self::LengthsDiffer { name, values, goals } => write!(
                f,
                "the lengths differ: {values} for `{name}` and {goals} for the goal; \
                 give each one value a row"
            ),
            Self::NothingAllowed { row } => write!(
                f,
                "no value can meet the goal of row {row}; write a range from low to high, \
                 and keep a remainder below its modulus"
            ),
            Self::Contradiction { first_row, row } => write!(
                f,
                "rows {first_row} and {row} have the same variables but goals that contradict; \
                 correct one, or add a variable that tells them apart"
            ),
        }
    }
}

impl std::error::Error for QueryError {}

impl Query {
    /// A query whose answer stands by itself.
    pub fn new(int_type: IntType, variables: Vec<Variable>, goal: Goal) -> Self {
        let (surroundings, precedence) = (Vec::new(), Precedence::LOOSEST);
        Self { int_type, variables, goal, modulus: None, surroundings, precedence }
    }

    /// The query whose goal is what `surroundings` make of `values`, unless they panic.
    pub fn surrounded(&self, surroundings: Vec<Surrounding>, values: &[i128]) -> Option<Self> {
        let width = Width::<Wrapping<u128>>::of(self.int_type);
        let result = |(row, &value): (usize, &i128)| {
            surroundings.iter().rev().try_fold(width.encode(value), |inner, outer| {
                let (left, right) = outer.hole.arrange(inner, width.encode(outer.values[row]));
                outer.operator.apply(width, left, right)
            })
        };
        let results: Vec<_> = values.iter().enumerate().map(result).collect::<Option<_>>()?;
        let results = results.into_iter().map(|result| width.decode(result));
        let goal = match surroundings.first()?.operator.precedence() {
            Precedence::Comparison => Goal::Truths(results.map(|truth| truth != 0).collect()),
            _ => Goal::exactly(results),
        };
        Some(Self { goal, surroundings, ..self.clone() })
    }

    pub fn goal_type(&self) -> ValueType {
        if matches!(self.goal, Goal::Truths(_)) { ValueType::Bool } else { self.int_type.into() }
    }

    pub fn answer_type(&self) -> ValueType {
        if self.surroundings.is_empty() { self.goal_type() } else { self.int_type.into() }
    }

    /// The size of the largest type that the query names.
    pub fn widest_bits(&self) -> u32 {
        let types = self.variables.iter().map(|variable| variable.value_type.container());
        types.map(IntType::bits).fold(self.int_type.bits(), u32::max)
    }

    pub fn validate(&self) -> Result<(), QueryError> {
        let goals = self.goal.allowed().map_or(self.goal.classes().len(), |allowed| allowed.len());
        if goals == 0 {
            return Err(QueryError::NoRows);
        }
        for (index, Variable { name, values, .. }) in self.variables.iter().enumerate() {
            if self.variables[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(QueryError::RepeatedName(name.clone()));
            }
            if values.len() != goals {
                let (name, values) = (name.clone(), values.len());
                return Err(QueryError::LengthsDiffer { name, values, goals });
            }
        }
        Ok(())
    }
}
