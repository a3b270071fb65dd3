//! One puzzle, in memory.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use golf_compare::Compare;

use super::accepts::Accepts;
use super::{Config, Legal, MAX_DOMAIN, Samples, Solution, Source, StoredCase, Truth};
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
    /// The program, if there is also a function.
    pub fn reference(&self) -> Option<&Solution> {
        self.solutions.iter().filter(|it| it.is_reference()).min_by_key(|it| it.name.len())
    }

    /// `inputs`, where it takes the place of a `domain.rs`.
    pub(crate) fn stated_domain(&self) -> Option<&Legal> {
        let is_needed = self.domain.is_none() && self.reference().is_some();
        let is_listable = |legal: &&Legal| legal.size().is_some_and(|it| it <= MAX_DOMAIN.into());
        self.config.inputs.as_ref().filter(|_| is_needed).filter(is_listable)
    }

    pub fn has_domain(&self) -> bool {
        self.domain.is_some() || self.stated_domain().is_some()
    }

    pub fn has_generator(&self) -> bool {
        self.has_domain() || self.random.is_some()
    }

    pub fn is_endless(&self) -> bool {
        self.config.compare == Compare::Prefix
    }

    /// Whether its stored cases are only examples, and nothing else gives more.
    pub fn derives_inputs(&self) -> bool {
        self.config.derived.unwrap_or(!self.config.hole)
            && !self.has_generator()
            && (self.is_endless() || !self.has_no_input())
    }

    pub fn saved(&self, name: &str) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.name == name)
    }

    /// Whether the empty input is its only one.
    pub fn has_no_input(&self) -> bool {
        let is_empty =
            |case: &StoredCase| case.input.is_empty() && case.args.iter().all(Vec::is_empty);
        !self.has_generator() && self.cases.iter().all(is_empty)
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
        if self.config.samples == Some(Samples::All) && !self.has_domain() {
            problems.add(format!(
                "cases/{name}/puzzle.toml: `samples = \"all\"` needs a domain.rs; \
                 add one, or give a number"
            ));
        }
        let is_illegal = |case: &&StoredCase| {
            self.config.inputs.as_ref().is_some_and(|legal| !legal.holds(case.as_case().input))
        };
        if let Some(case) = self.cases.iter().find(is_illegal) {
            problems.add(format!(
                "{}: its input is not among the `inputs` of cases/{name}/puzzle.toml; \
                 correct the case, or give `inputs` one string for each argument",
                case.path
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
                     add solutions/{name}/reference.rs or reference.fn.rs"
                ));
            }
        }
    }
}
