//! The expressions over a query's variables: their grammar, and the short ones with their values.

use super::bucket::Term;
use super::grammar::{Grammar, Pricing};
use super::rows::Rows;
use super::spelling::Spelling;
use super::table::TermTable;
use super::typing::TypeKind;
use super::word::Word;
use super::{Query, QueryError, SearchLimits};

pub struct ExpressionSpace<W> {
    pub query: Query,
    pub rows: Rows<W>,
    pub grammar: Grammar<W>,
    pub table: TermTable<W>,
}

impl<W: Word> ExpressionSpace<W> {
    pub fn new(
        query: Query,
        roots: &[TypeKind],
        pricing: Pricing,
        limits: &SearchLimits,
    ) -> Result<Self, QueryError> {
        let rows = Rows::new(&query, limits.stored_rows)?;
        let grammar = Grammar::new(&query, roots, pricing, limits.max_literal);
        Ok(Self { query, rows, grammar, table: TermTable::default() })
    }

    /// Works out a value on any row, stored or not. `None` is a panic.
    pub fn value(&self, term: Term, row: usize) -> Option<W> {
        let operand = |id| self.value(self.table.term(id), row);
        let rule = |id| &self.grammar.rules[usize::from(id)];
        match term {
            Term::Literal(value) => Some(W::truncate(value.into())),
            Term::Variable(index) => Some(self.rows.variable(index as usize).at(row)),
            Term::Unary(id, only) => rule(id).apply(operand(only)?, W::ZERO),
            Term::Binary(id, left, right) => rule(id).apply(operand(left)?, operand(right)?),
        }
    }

    pub fn spell(&self, term: Term) -> Spelling {
        let operand = |id| self.spell(self.table.term(id));
        let operator = |id| self.grammar.rules[usize::from(id)].operator;
        match term {
            Term::Literal(value) => Spelling::atom(value),
            Term::Variable(index) => Spelling::variable(&self.query.variables[index as usize]),
            Term::Unary(id, only) => Spelling::operation(operator(id), operand(only), None),
            Term::Binary(id, left, right) => {
                Spelling::operation(operator(id), operand(left), Some(operand(right)))
            }
        }
    }
}
