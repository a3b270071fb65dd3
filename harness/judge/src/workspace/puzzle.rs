//! One puzzle, in memory.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};

use super::accepts::Accepts;
use super::{Config, Samples, Solution, Source, StoredCase, Truth};
use crate::problem::{Problems, suggest};
use crate::value::Value;

#[derive(Debug)]
pub struct Puzzle {
    pub name: String,
    pub config: Config,
    pub cases: Vec<StoredCase>,
    /// The answers and the reference, by name.
    pub solutions: Vec<Solution>,
    pub judge: Option<Code>,
    pub domain: Option<Code>,
    pub random: Option<Code>,
    pub known_wrong: KnownWrong,
    /// What was skipped in reading it.
    pub notes: Vec<String>,
}

/// A puzzle's `judge.rs`, `domain.rs` or `random.rs`.
#[derive(Debug, Hash)]
pub struct Code {
    pub path: String,
    pub text: String,
    /// For a judge that takes values.
    pub(crate) accepts: Option<Accepts>,
}

/// What `solutions/<puzzle>/wrong/` holds: proof that the cases and the judge have teeth.
#[derive(Debug, Default)]
pub struct KnownWrong {
    pub programs: Vec<Solution>,
    /// Legal inputs, each with an output that must be rejected.
    pub outputs: Vec<StoredCase>,
    /// Inputs that the reference must refuse.
    pub inputs: Vec<StoredCase>,
}

impl Puzzle {
    pub fn reference(&self) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.is_reference())
    }

    pub fn saved(&self, name: &str) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.name == name)
    }

    /// Whether the empty input is its only one, so that a stored case is a proof.
    pub fn has_no_input(&self) -> bool {
        let is_empty =
            |case: &StoredCase| case.input.is_empty() && case.args.iter().all(Vec::is_empty);
        self.domain.is_none() && self.random.is_none() && self.cases.iter().all(is_empty)
    }

    /// The first case with each output, up to three. `1` and `true` are one output.
    pub(crate) fn distinct_outputs(&self) -> Vec<&StoredCase> {
        let meaning = |case: &StoredCase| {
            let text = String::from_utf8_lossy(case.output.trim_ascii()).into_owned();
            Value::Word(text.clone()).as_truth().ok_or(text)
        };
        let mut seen = HashSet::new();
        self.cases.iter().filter(|case| seen.insert(meaning(case))).take(3).collect()
    }

    /// The case that runs first.
    pub fn cheapest_case(&self) -> Option<&StoredCase> {
        self.cases.iter().min_by_key(|case| case.size_class())
    }

    /// The stored case with this name or, failing that, this file name or path.
    pub fn case(&self, wanted: &str) -> Result<&StoredCase> {
        let named = self.cases.iter().find(|case| case.name == wanted.trim_end_matches('/'));
        let is_at =
            |case: &&StoredCase| !wanted.is_empty() && Path::new(&case.path).ends_with(wanted);
        named.or_else(|| self.cases.iter().find(is_at)).with_context(|| {
            let advice = suggest(wanted, self.cases.iter().map(|case| case.name.as_str()));
            format!("there is no case `{wanted}` in cases/{}; {advice}", self.name)
        })
    }

    /// A solution of this puzzle that need not exist as a file.
    pub fn solution(&self, name: &str, source: Source) -> Result<Solution> {
        let path = format!("solutions/{}/{name}.rs", self.name);
        Solution::new(name, path, source, &self.config, &self.cases)
    }

    pub(super) fn validate(&self, problems: &mut Problems) {
        let name = &self.name;
        if self.config.samples == Samples::All && self.domain.is_none() {
            problems.add(format!(
                "cases/{name}/puzzle.toml: `samples = \"all\"` needs a domain.rs; \
                 add one, or give a number"
            ));
        }
        let truth = self.config.truth;
        let mut outputs = self
            .cases
            .iter()
            .map(|case| Value::Word(String::from_utf8_lossy(case.output.trim_ascii()).into()));
        if truth == Truth::Nonzero && !outputs.all(|output| output.as_truth().is_some())
            || truth == Truth::TwoValues && self.distinct_outputs().len() != 2
        {
            problems.add(format!(
                "cases/{name}/puzzle.toml: `truth` needs cases that are true and false, and no others; \
                 change the cases, or remove it"
            ));
        }
        for table in self.config.cases.keys() {
            if !self.cases.iter().any(|case| Path::new(&case.name).starts_with(table)) {
                problems.add(format!(
                    "cases/{name}/puzzle.toml: `{table}` is no case or folder of cases; \
                     rename or remove its table"
                ));
            }
        }
        let generators = self.domain.iter().chain(&self.random).map(|code| &code.path);
        let wrong = self.known_wrong.outputs.iter().chain(&self.known_wrong.inputs);
        for path in generators.chain(wrong.map(|case| &case.path)) {
            if self.reference().is_none() {
                problems.add(format!(
                    "{path}: only a reference can say what is right for these inputs; \
                     add solutions/{name}/reference.rs"
                ));
            }
        }
    }
}
