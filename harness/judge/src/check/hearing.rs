//! Holding another answer to what a witness gave.

use std::time::Duration;

use anyhow::Result;
use golf_compare::Tolerance;
use serde::{Deserialize, Serialize};

use super::answer::BuiltAnswer;
use super::confirm::{CaseOrigin, Confirmer};
use super::oracle::UNAUDITED;
use super::plan::Plan;
use super::tester::Tester;
use super::witness::{MOST_SLOW, Testimony, Witness, in_parts};
use crate::case::{Case, Input};
use crate::derive::Reach;
use crate::exec::{Mode, Runner};
use crate::value::Kind;
use crate::verdict::{Failure, Verdict};
use crate::workspace::{Config, Solution};

/// How many times as long as the witness another answer may take for one input.
const SLOWDOWN: u32 = 6;
/// Decimals that were worked out in another order differ by this much.
const ROUNDING: Tolerance = Tolerance { absolute: 1e-5, relative: 1e-5 };
const MOST_SHRINKING_STEPS: usize = 40;
const MOST_SIMPLER: usize = 150;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Hearing {
    /// On how many inputs the two agreed.
    pub agreed: u64,
    /// The place of the first on which the answer took too long to tell.
    pub slow: Option<usize>,
    /// The place of the first on which they differ, and how.
    pub difference: Option<(usize, Failure)>,
}

impl Witness<'_> {
    /// Runs `solution`, which is settled and builds, on as much of `testimony` as fits in `time`.
    pub fn hold(
        &self,
        solution: &Solution,
        testimony: &[Testimony],
        time: Duration,
    ) -> Result<Hearing> {
        let answer = BuiltAnswer::new(self.tools, self.oracle.puzzle, solution, Plan::default());
        self.hold_built(&answer, testimony, time)
    }

    pub(super) fn hold_built(
        &self,
        answer: &BuiltAnswer,
        testimony: &[Testimony],
        time: Duration,
    ) -> Result<Hearing> {
        let (config, mut rule) = (self.forgiving_config(), answer.rule());
        rule.config = &config;
        let runner = Runner { time_cap: Some(self.time_cap * SLOWDOWN), ..answer.runner()? };
        let truth = &|input: Input| {
            let recorded = || testimony.iter().map(Testimony::as_case).find(|it| it.input == input);
            Ok(self
                .output_for(input)?
                .or_else(|| Some(recorded()?.expected.into()))
                .unwrap_or_default())
        };
        let origin = CaseOrigin::Generated { start: UNAUDITED, truth };
        let confirmer = Confirmer {
            tester: Tester { name: &answer.solution.path, ..self.oracle.tester(runner, rule) },
            chance: answer.chance,
            origin,
            spare_time: Duration::ZERO,
        };

        let (mut hearing, mut slow) = (Hearing::default(), 0);
        in_parts(testimony.len(), time, |mut part| {
            let mut spent = Duration::ZERO;
            while !part.is_empty() && slow < MOST_SLOW && hearing.difference.is_none() {
                let cases: Vec<Case> =
                    testimony[part.clone()].iter().map(Testimony::as_case).collect();
                let outcome = confirmer.tester.test(&cases, Mode::Batch)?;
                let passed = outcome.first.as_ref().map_or(cases.len(), |it| it.index);
                let at = part.start + passed;
                (hearing.agreed, spent, part.start) =
                    (hearing.agreed + passed as u64, spent + outcome.cpu, at + 1);
                let failure = match outcome.first {
                    Some(found) if found.failure.verdict == Verdict::Timeout => Some(found.failure),
                    Some(_) => confirmer
                        .first_failure(&cases[passed..=passed], &mut |_, _| {})?
                        .map(|it| it.failure),
                    None => None,
                };
                match failure {
                    Some(failure) if failure.verdict == Verdict::Timeout => {
                        hearing.slow.get_or_insert(at);
                        slow += 1;
                    }
                    failure => hearing.difference = failure.map(|failure| (at, failure)),
                }
            }
            Ok((spent, slow < MOST_SLOW && hearing.difference.is_none()))
        })?;
        Ok(hearing)
    }

    /// The failure on an input that is as simple as small steps from `start` can make it.
    pub(super) fn simplest(
        &self,
        answer: &BuiltAnswer,
        start: &Testimony,
        mut failure: Failure,
        time: Duration,
    ) -> Result<Failure> {
        let mut current = start.derived.clone();
        for _ in 0..MOST_SHRINKING_STEPS {
            let mut simpler = self.deriver.as_ref().map_or(Vec::new(), |it| it.simpler(&current));
            simpler.truncate(MOST_SIMPLER);
            let heard = self.hear(&simpler, false)?;
            let Some((at, found)) = self.hold_built(answer, &heard.testimony, time)?.difference
            else {
                break;
            };
            (current, failure) = (heard.testimony[at].derived.clone(), found);
            if heard.time > time / 4 {
                break;
            }
        }
        Ok(failure)
    }

    fn forgiving_config(&self) -> Config {
        fn has_decimals(kind: &Kind) -> bool {
            match kind {
                Kind::List(item) => has_decimals(item),
                Kind::Tuple(parts) => parts.iter().any(has_decimals),
                kind => *kind == Kind::Decimal,
            }
        }
        let config = &self.oracle.puzzle.config;
        let rounds = self.reach == Reach::Near && has_decimals(&config.shape.output.kind);
        Config { tolerance: config.tolerance.or(rounds.then_some(ROUNDING)), ..config.clone() }
    }
}
