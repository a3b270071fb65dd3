//! One solution on its way through a trial.

use std::sync::Mutex;

use anyhow::{Result, anyhow, bail};

use super::trial::Lazy;
use super::{Checker, Plan, Trial};
use crate::build::{Built, Program, Rejection, Settings, Site, Unit};
use crate::cache::Key;
use crate::exec::Runner;
use crate::report::{Failure, Verdict};
use crate::workspace::{Puzzle, Solution};

pub struct Entry<'a> {
    pub solution: &'a Solution,
    /// Identifies its program and its form.
    pub key: Key,
    /// Whether it is the puzzle's reference as saved; another source by that name is an answer.
    pub is_reference: bool,
    unit: Unit,
    settings: Settings,
    program: Lazy<Built<Program>>,
    pub batching: Mutex<Batching>,
}

/// How well the batch runtime has served a program so far.
#[derive(Default)]
pub struct Batching {
    pub served: u64,
    pub deferred: u64,
    /// Why inputs went to fresh processes, continuing "The program ...".
    pub reason: Option<String>,
    /// An input on which the batch and the plain binary disagreed.
    pub disagreement: Option<String>,
}

impl Batching {
    /// A batch that defers most inputs only doubles their cost.
    pub fn is_worthwhile(&self) -> bool {
        self.disagreement.is_none() && (self.deferred < 8 || self.deferred < self.served)
    }
}

impl<'a> Entry<'a> {
    pub fn new(solution: &'a Solution, checker: &Checker, puzzle: &Puzzle, plan: Plan) -> Self {
        let is_reference = (puzzle.reference())
            .is_some_and(|saved| saved.path == solution.path && saved.source == solution.source);
        // The reference defines the puzzle, which is the same puzzle on every site.
        let site = if is_reference { Site::default() } else { plan.site };
        let settings = Settings::new(site, &puzzle.config);
        let unit = Unit::answer(solution.source.text(), &solution.form);
        let key = Key::of((checker.builder.key(&unit, settings), &solution.form));
        Self {
            solution,
            key,
            is_reference,
            unit,
            settings,
            program: Lazy::default(),
            batching: Mutex::default(),
        }
    }
}

impl Trial<'_> {
    pub fn entry<'s>(&self, solution: &'s Solution) -> Entry<'s> {
        Entry::new(solution, self.checker, self.puzzle, self.plan)
    }

    /// The entry's program, or the failure that stands in for one.
    pub fn program<'e>(&self, entry: &'e Entry) -> Result<Result<&'e Program, Failure>> {
        let built = entry.program.get(|| {
            let built = self.checker.builder.build(&entry.unit, entry.settings)?;
            if let Err(rejection) = &built {
                self.excuse(entry, rejection)?;
            }
            Ok(built)
        })?;
        Ok(built.as_ref().map_err(|Rejection { is_loophole, message, is_lasting, .. }| {
            let verdict = if *is_loophole { Verdict::Loophole } else { Verdict::CompileError };
            Failure { by_chance: !is_lasting, ..Failure::new(verdict, message.clone()) }
        }))
    }

    /// For an entry that is known to build.
    pub fn runner<'e>(&'e self, entry: &'e Entry) -> Result<Runner<'e>> {
        let Solution { path, form, .. } = entry.solution;
        let program = (self.program(entry)?).map_err(|failure| {
            anyhow!("{path}: it no longer builds; check again\n{}", failure.message)
        })?;
        Ok(Runner::new(&self.checker.stage, program, form, &self.puzzle.config))
    }

    /// An error where a failed build is the puzzle's fault rather than an answer's.
    fn excuse(&self, entry: &Entry, rejection: &Rejection) -> Result<()> {
        let Solution { path, form, .. } = entry.solution;
        if entry.is_reference {
            bail!(
                "{path}: the reference is broken: it does not build; fix it\n{}",
                rejection.message
            );
        }
        if form.function.is_some() && !rejection.is_loophole {
            let blank = Unit::answer("(|| loop {})()", form);
            if let Err(broken) = self.checker.builder.type_check(&blank, Settings::default())? {
                bail!(
                    "cases/{}/puzzle.toml: the driver of the form `{}` does not build; \
                     fix its `type` or `call`\n{}",
                    self.puzzle.name,
                    form.name,
                    broken.message
                );
            }
        }
        Ok(())
    }
}
