//! Learns the values that go into and come out of a pure computation, and searches for a shorter
//! expression that agrees with them.

mod operands;
mod probe;
mod searchers;
mod sites;
mod tasks;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use searchers::{BUDGETS, Searchers};
pub use sites::Computation;
use tasks::Synthesis;

use super::candidate::Candidate;
use super::edit::Edit;
use super::parsed::ParsedSource;
use super::rewrites::{Proposal, Rule};
use super::syntax::Node;
use super::verifier::{Coverage, Verifier};

/// How many new computations one run of the program records.
const PROBED_AT_ONCE: usize = 48;

/// The computations that have been looked at, and what was found to replace them.
pub struct Discoveries {
    /// By the computation's key.
    tasks: HashMap<String, Vec<Arc<Synthesis>>>,
    pub searchers: Searchers,
    /// Whether the inputs are guesses, which may not come near an edge.
    is_guessed: bool,
    /// By the text that they replace.
    expressions: HashMap<String, BTreeSet<String>>,
    statements: BTreeMap<String, BTreeSet<String>>,
}

impl Discoveries {
    pub const RULE: Rule = Rule::structural("values/expression", 0.5);

    pub fn new(verifier: &dyn Verifier) -> Self {
        let threads = if verifier.is_counted() { 0 } else { verifier.jobs() };
        let is_guessed = verifier.coverage() == Coverage::Guessed;
        Self { is_guessed, ..Self::with_searchers(Searchers::start(threads, BUDGETS)) }
    }

    fn with_searchers(searchers: Searchers) -> Self {
        let (tasks, expressions, statements) = Default::default();
        Self { tasks, searchers, is_guessed: false, expressions, statements }
    }

    /// Records those of a candidate's computations that are new, and sets the searchers on them all.
    /// Each time, they search deeper.
    pub fn explore(
        &mut self,
        current: &Candidate,
        verifier: &mut dyn Verifier,
    ) -> Result<Vec<Computation>> {
        let program = &current.program;
        let computations = sites::computations(program);
        let new = computations.iter().filter(|site| !self.tasks.contains_key(&site.key));
        let new: Vec<_> = new.take(PROBED_AT_ONCE).collect();
        for (site, record) in new.iter().zip(probe::record(program, &new, verifier)?) {
            let tasks = tasks::syntheses(site, &record).into_iter().map(Arc::new);
            self.tasks.insert(site.key.clone(), tasks.collect());
        }
        let tasks = computations.iter().filter_map(|site| self.tasks.get(&site.key)).flatten();
        self.searchers.want(tasks.cloned().collect());
        Ok(computations)
    }

    /// Spells the answers for these computations, and says whether any is new.
    pub fn collect(&mut self, computations: &[Computation]) -> bool {
        let mut is_new = false;
        for site in computations {
            for task in self.tasks.get(&site.key).into_iter().flatten() {
                let mut answers = self.searchers.answers(task);
                if self.is_guessed && !task.has_every_row {
                    answers.retain(|answer| !may_overshift(answer) || may_overshift(&site.text));
                }
                for answer in answers {
                    let known = match site.is_expression() {
                        true => self.expressions.entry(site.text.clone()).or_default(),
                        false => self.statements.entry(site.text.clone()).or_default(),
                    };
                    is_new |= known.insert(task.spell(&answer));
                }
            }
        }
        is_new
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let mut edits = Vec::new();
        for node in program.expressions() {
            let found = self.expressions.get(node.text()).into_iter().flatten();
            // `Edit::swap` would take an argument of `print!{..}` for a statement.
            let braces = if node.is_body() { ["{", "}"] } else { ["(", ")"] };
            edits.extend(found.map(|text| Edit::new(node.span(), braces.join(text))));
        }
        for (old, found) in &self.statements {
            for (start, _) in program.source().match_indices(old) {
                edits.extend(found.iter().map(|text| Edit::new(start..start + old.len(), text)));
            }
        }
        Proposal { rule: Self::RULE, edits }
    }
}

/// Whether `code` shifts by an amount that nothing bounds. A shift by 64 is one by 0, so `1>>x`
/// passes for `x==0` on nearly every input.
fn may_overshift(code: &str) -> bool {
    let is_bounded = |amount: Node| match amount.bare().binary() {
        Some((_, "%" | "&", limit)) => limit.integer().is_some_and(|limit| limit <= 32),
        _ => amount.integer().is_some(),
    };
    ParsedSource::parse(code).is_some_and(|code| {
        let mut operations = code.nodes().filter_map(Node::binary);
        operations.any(|(_, sign, amount)| ["<<", ">>"].contains(&sign) && !is_bounded(amount))
    })
}
