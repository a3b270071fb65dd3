//! What is asked of the search, and what can be wrong with it.

use std::fmt;
use std::ops::RangeInclusive;

use super::{IntType, Precedence};

/// A table with a column for each variable and one for the goal.
///
/// An integer answer is assumed to stand where rustc expects `int_type`, as in `let x: u8 = 1<<n`.
#[derive(Clone, Debug)]
pub struct Query {
    pub int_type: IntType,
    pub variables: Vec<Variable>,
    pub goal: Goal,
    /// An answer that binds more loosely than this is given brackets, which count toward its
    /// length. `Precedence::LOOSEST` asks for none.
    pub precedence: Precedence,
}

#[derive(Clone, Debug)]
pub struct Variable {
    /// Any text that binds as tightly as a name: `n`, `a[i]`, `s.len()`.
    pub name: String,
    /// One for each row.
    pub values: Vec<i128>,
}

/// What the expression must give on each row.
#[derive(Clone, Debug)]
pub enum Goal {
    Integers(Vec<Allowed>),
    /// Only `(answer) % modulus` matters.
    Remainders {
        modulus: i128,
        allowed: Vec<Allowed>,
    },
    Truths(Vec<bool>),
}

/// The values that are right for one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Allowed(pub Vec<RangeInclusive<i128>>);

impl Allowed {
    pub fn one_of(values: impl IntoIterator<Item = i128>) -> Self {
        Self(values.into_iter().map(|value| value..=value).collect())
    }
}

impl Goal {
    /// One right value for each row.
    pub fn exactly(values: impl IntoIterator<Item = i128>) -> Self {
        Self::Integers(values.into_iter().map(|value| Allowed::one_of([value])).collect())
    }

    /// The right values of each row, with `false` as 0 and `true` as 1.
    pub fn allowed(&self) -> Vec<Allowed> {
        match self {
            Self::Integers(allowed) | Self::Remainders { allowed, .. } => allowed.clone(),
            Self::Truths(truths) => {
                truths.iter().map(|&truth| Allowed::one_of([truth.into()])).collect()
            }
        }
    }
}

/// Why a query cannot be asked. Rows count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum QueryError {
    NoRows,
    RepeatedName(String),
    LengthsDiffer { name: String, values: usize, goals: usize },
    OutOfRange { value: i128, int_type: IntType },
    ModulusNotPositive,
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
            Self::OutOfRange { value, int_type } => {
                write!(f, "{value} does not fit in {int_type}; use a wider type")
            }
            Self::ModulusNotPositive => write!(f, "the modulus must be at least 1"),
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
    pub(super) fn validate(&self) -> Result<(), QueryError> {
        let allowed = self.goal.allowed();
        let goals = allowed.len();
        if goals == 0 {
            return Err(QueryError::NoRows);
        }
        for (index, Variable { name, values }) in self.variables.iter().enumerate() {
            if self.variables[..index].iter().any(|earlier| earlier.name == *name) {
                return Err(QueryError::RepeatedName(name.clone()));
            }
            if values.len() != goals {
                let (name, values) = (name.clone(), values.len());
                return Err(QueryError::LengthsDiffer { name, values, goals });
            }
        }
        let int_type = self.int_type;
        if self.modulus().is_some_and(|modulus| int_type.rank(modulus) <= int_type.rank(0)) {
            return Err(QueryError::ModulusNotPositive);
        }
        let inputs = self.variables.iter().flat_map(|variable| variable.values.iter().copied());
        let ends = allowed.iter().flat_map(|row| &row.0).flat_map(|r| [*r.start(), *r.end()]);
        match inputs.chain(ends).chain(self.modulus()).find(|&value| !int_type.holds(value)) {
            Some(value) => Err(QueryError::OutOfRange { value, int_type }),
            None => Ok(()),
        }
    }

    pub fn modulus(&self) -> Option<i128> {
        match self.goal {
            Goal::Remainders { modulus, .. } => Some(modulus),
            _ => None,
        }
    }
}
