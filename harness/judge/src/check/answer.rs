//! One solution and its program, which is built only if a result is not in the cache.

use anyhow::{Result, anyhow, bail, ensure};
use once_cell::sync::OnceCell;

use super::chance::Chance;
use super::plan::Plan;
use crate::build::{Built, Program, Rejection, Settings, Unit};
use crate::cache::Key;
use crate::exec::{Batching, Runner};
use crate::process::{Guards, lowered_limits};
use crate::tools::Tools;
use crate::verdict::{Failure, Rule, Verdict};
use crate::workspace::{Function, Puzzle, Solution, unfit_for_a_hole};

pub struct BuiltAnswer<'a> {
    tools: &'a Tools,
    pub puzzle: &'a Puzzle,
    pub solution: Solution,
    /// Identifies all that decides its verdict on a given case.
    pub key: Key,
    /// Whether it is the puzzle's reference as saved; another source by that name is an answer.
    pub is_reference: bool,
    pub chance: Chance,
    /// `None` if it gets fresh processes alone.
    pub batching: Option<Batching>,
    can_remember: bool,
    unit: Unit,
    settings: Settings,
    program: OnceCell<Built<Program>>,
}

impl<'a> BuiltAnswer<'a> {
    pub fn new(tools: &'a Tools, puzzle: &'a Puzzle, solution: &Solution, plan: Plan) -> Self {
        let is_reference = (puzzle.reference())
            .is_some_and(|saved| saved.path == solution.path && saved.source == solution.source);
        // The reference defines the puzzle, which is the same puzzle on every site.
        let flags = if is_reference { Default::default() } else { puzzle.config.flags(plan.site) };
        let settings = Settings::new(flags, &puzzle.config);
        let unit = Unit::answer(solution.source.text(), &solution.form)
            .starting_at(solution.source.first_line());
        let rules = (
            puzzle.config.rules(),
            solution.form.own_signature().map(|_| &puzzle.config.shape),
            &puzzle.judge,
            Guards::available(),
            lowered_limits(),
            is_reference,
        );
        let key = Key::of((tools.builder.key(&unit, settings), &solution.form, rules));
        let chance = if is_reference {
            Chance::default()
        } else {
            Chance::of_answer(solution.source.text(), &solution.form)
        };
        let chance = Chance { repeats: puzzle.config.repeats, ..chance };
        let batching = (tools.env.can_batch() && !plan.fresh_process).then(|| {
            match chance.reads_stale_memory {
                true => Batching::refused("may read memory that it has not written"),
                false => Batching::default(),
            }
        });
        let program = OnceCell::new();
        Self {
            tools,
            puzzle,
            solution: solution.clone(),
            key,
            is_reference,
            chance,
            batching,
            can_remember: Rule::can_remember(&solution.form, solution.source.text()),
            unit,
            settings,
            program,
        }
    }

    /// The same, built to panic where an integer overflows.
    pub fn checking_overflow(self) -> Self {
        Self { settings: self.settings.checking_overflow(), program: OnceCell::new(), ..self }
    }

    /// The program, or the failure that stands in for one.
    pub fn program(&self) -> Result<Result<&Program, Failure>> {
        let is_submitted = self.puzzle.config.hole && !self.is_reference;
        if is_submitted && let Some(reason) = unfit_for_a_hole(self.solution.source.text()) {
            return Ok(Err(Failure::new(Verdict::CompileError, reason.into())));
        }
        if let Some(Function::Untyped(cause)) = &self.solution.form.function {
            ensure!(!self.is_reference, "{}: {cause}", self.solution.path);
            return Ok(Err(Failure::new(Verdict::CompileError, cause.clone())));
        }
        let built = self.program.get_or_try_init(|| {
            let built = self.tools.builder.build(&self.unit, self.settings, &self.tools.cancel)?;
            built.as_ref().err().map_or(Ok(()), |rejection| self.blame_puzzle(rejection))?;
            anyhow::Ok(built)
        })?;
        Ok(built.as_ref().map_err(|Rejection { is_loophole, message, is_lasting, .. }| {
            let verdict = if *is_loophole { Verdict::Loophole } else { Verdict::CompileError };
            Failure { is_transient: !is_lasting, ..Failure::new(verdict, message.clone()) }
        }))
    }

    /// For an answer that is known to build.
    pub fn runner(&self) -> Result<Runner<'_>> {
        let Solution { path, form, .. } = &self.solution;
        let program = self.program()?.map_err(|failure| {
            anyhow!("{path}: it no longer builds; check again\n{}", failure.message)
        })?;
        let runner = self.tools.runner(program, form, &self.puzzle.config);
        Ok(Runner { batching: self.batching.as_ref(), ..runner })
    }

    pub fn rule(&self) -> Rule<'_> {
        let Solution { form, source, .. } = &self.solution;
        let mut rule = Rule::knowing(&self.puzzle.config, form, source.text(), self.can_remember);
        rule.must_succeed = self.is_reference;
        rule
    }

    /// An error where a failed build is the puzzle's fault rather than an answer's.
    fn blame_puzzle(&self, rejection: &Rejection) -> Result<()> {
        let Solution { path, form, .. } = &self.solution;
        if self.is_reference {
            let message = &rejection.message;
            bail!("{path}: the reference is broken: it does not build; fix it\n{message}");
        }
        let is_declared = matches!(form.function, Some(Function::Declared { .. }));
        if is_declared && !rejection.is_loophole {
            let (blank, tools) = (Unit::answer("(|| loop {})()", form), self.tools);
            if let Err(broken) =
                tools.builder.type_check(&blank, Settings::default(), &tools.cancel)?
            {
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
