//! Several descents at once. Each dead end is a place to start others from, by a detour.

mod chains;
mod descent;
mod detours;
mod expressions;
mod knowledge;
mod memory;
mod repairs;
mod sketch;

use anyhow::Result;
pub use chains::Chains;
use descent::EditDescent;
use detours::Detours;
use expressions::ExpressionQueue;
use golf_judge::workspace::Source;
use knowledge::Knowledge;
pub use repairs::REPAIR;

use super::candidate::Candidate;
use super::rewrites::{LiteralOutputs, LoopEnds};
use super::steps::Step;
use super::unreached::unreached;
use super::verifier::{Coverage, Event, Verifier};

/// Every descent tries the guesses that are worth this much.
const LIKELY: f64 = 0.4;
/// The best tries those down to this.
const LONG_SHOT: f64 = 0.003;
/// How many dead ends are kept for long shots.
const MOST_SETTLED: usize = 40;
/// What a repair may cost where no one guess is to pay for it.
const FURTHER_REPAIR: isize = 8;
/// The search ends after this many rounds in a row with nothing new to screen.
const PATIENCE: usize = 60;

pub struct Search<'a> {
    known: Knowledge<'a>,
    tell: &'a mut dyn FnMut(Event),
    /// Each best so far, the shortest last.
    records: Vec<Candidate>,
    /// The shortest first.
    descents: Vec<EditDescent>,
    detours: Detours,
    expressions: ExpressionQueue,
    chains: Chains,
    idle_rounds: usize,
    screened: u64,
}

impl<'a> Search<'a> {
    /// Takes the safe steps. Gives `None` if even the mildest of them fails.
    pub fn start(
        source: &Source,
        seed: u64,
        verifier: &'a mut dyn Verifier,
        tell: &'a mut dyn FnMut(Event),
    ) -> Result<Option<Self>> {
        let mut known = Knowledge::new(verifier, seed);
        let mut starts = Candidate::starts(source);
        let mut start = loop {
            let Some(start) = starts.next() else { return Ok(None) };
            known.screen(vec![&start])?;
            if known.passed(&start) {
                break start;
            }
        };
        let saved = known.verifier.score(source.text()) as isize - known.score(&start) as isize;
        if saved > 0 {
            tell(Event::Gain(&start.text));
        }
        start = start.after((saved != 0).then(|| Step::tidy(saved)));
        if known.verifier.coverage() == Coverage::Guessed {
            let kept = unreached(&start.program, known.verifier)?;
            log::debug!("unreached: {kept:?}");
            start = start.keeping(kept);
        }
        let is_closed = start.program.is_closed();
        if is_closed || ["while", "loop", "..)", "..{"].iter().any(|it| start.text.contains(it)) {
            let output = known.verifier.outputs(&[start.source()])?.concat();
            known.bounds = LoopEnds::seen_in(&output);
            if is_closed {
                known.literal_outputs = LiteralOutputs::of(&output);
                known.packer.learn_output(&output);
            }
        }
        Ok(Some(Self {
            descents: vec![EditDescent::new(start.clone(), &mut known)],
            chains: Chains::for_answer(&start),
            known,
            tell,
            records: vec![start],
            detours: Detours::default(),
            expressions: ExpressionQueue::default(),
            idle_rounds: 0,
            screened: 0,
        }))
    }

    pub fn verifier(&mut self) -> &mut dyn Verifier {
        self.known.verifier
    }

    pub fn best(&self) -> Option<&Candidate> {
        self.records.last()
    }

    /// Leaves the machine to the last proof.
    pub fn rest(&mut self) {
        self.known.discoveries.searchers.stop();
    }

    /// Searches for some rounds, and says whether there is reason to go on.
    pub fn run(&mut self, rounds: usize) -> Result<bool> {
        for _ in 0..rounds {
            let Some(best) = self.records.last().map(|best| self.known.score(best)) else {
                return Ok(false);
            };
            let is_blind = self.known.verifier.coverage() == Coverage::Examples;
            if is_blind || self.known.verifier.is_late() || self.idle_rounds > PATIENCE {
                return Ok(false);
            }
            if self.idle_rounds > 0 {
                self.expressions.wait(&self.known);
            }
            for fruitful in self.expressions.harvest(&mut self.known) {
                self.descents.push(EditDescent::new(fruitful, &mut self.known));
            }
            self.hash_keys()?;
            self.expressions.look(&mut self.known)?;
            self.round(best)?;
        }
        Ok(!self.known.verifier.is_late())
    }

    /// A hash is right only for the keys that it was made for, so those must be all that there are.
    fn hash_keys(&mut self) -> Result<()> {
        let known = &mut self.known;
        if let Some(best) =
            self.records.last().filter(|_| known.verifier.coverage() != Coverage::Guessed)
            && known.hashed_choices.learn(&best.program, known.verifier)?
        {
            self.descents.insert(0, EditDescent::new(best.clone(), known));
        }
        Ok(())
    }

    /// Screens, all together, the trials of every descent and the first steps of new ones.
    fn round(&mut self, best: usize) -> Result<()> {
        let known = &mut self.known;
        // Compiling takes time in proportion to length, so a round holds a fixed amount of text.
        let size = (known.verifier.capacity() * 400 / (best + 250))
            .clamp(4, known.verifier.capacity().max(4));
        let mut room = size - size / 8;
        for (rank, descent) in self.descents.iter_mut().filter(|it| !it.is_settled).enumerate() {
            room -= descent.plan(
                room.min(if rank == 0 { size / 2 } else { size / 8 + 1 }),
                LIKELY,
                known,
            );
        }
        // Long shots get a third of the round, and whatever the detours leave.
        let moving = self.descents.iter().filter(|it| !it.is_settled).count();
        let for_detours =
            (room.saturating_sub(size / 3) + size / 8).min((size * 2 / 3).saturating_sub(moving));
        let steps = self.detours.choose(for_detours.max(1), best, known);
        room = (room + size / 8).saturating_sub(steps.len());
        for descent in self.descents.iter_mut().filter(|it| it.is_settled) {
            room -= descent.plan(room, least_worth(descent.score, best), known);
        }
        let (detours, mut starts) = (steps.len(), std::mem::take(&mut known.repaired));
        // Chains of the library fill the rest, once the first way down has ended.
        if self.descents.first().is_none_or(|it| it.is_settled) {
            starts
                .extend(self.chains.take(room.saturating_sub(starts.len()), |it| known.score(it)));
        }
        if known.verifier.is_late() {
            return Ok(());
        }
        let trials = self.descents.iter().flat_map(EditDescent::trials);
        let trials = trials.chain(steps.iter().map(|(_, it)| it)).chain(&starts);
        let screened = known.screen(trials.collect())?;
        self.idle_rounds = if screened == 0 { self.idle_rounds + 1 } else { 0 };

        self.descents.iter_mut().for_each(|descent| descent.advance(known));
        for (step, result) in steps {
            if !known.passed(&result) {
                known.memory.failed(&step);
                known.repair(&result, step.allowance());
            } else if known.visit(&result) {
                known.memory.passed(&step);
                self.descents.push(EditDescent::new(result, known));
            }
        }
        for start in starts {
            if !known.passed(&start) {
                known.repair(&start, FURTHER_REPAIR);
            } else if known.visit(&start) {
                self.descents.push(EditDescent::new(start, known));
            }
        }
        self.screened += screened as u64;
        (self.tell)(Event::Round { screened: self.screened, best });
        self.review(best);
        log::debug!("round: screened {screened}, moving {moving}, detours {detours}");
        Ok(())
    }

    /// Notes a new best and the new dead ends, and drops the descents that have nothing left.
    fn review(&mut self, mut best: usize) {
        let verified = self.descents.iter().map(EditDescent::verified);
        let shortest = verified.min_by_key(|it| self.known.score(it));
        if let Some(shortest) = shortest.filter(|it| self.known.score(it) < best) {
            best = self.known.score(shortest);
            (self.tell)(Event::Gain(&shortest.text));
            self.records.push(shortest.clone());
        }
        for descent in &mut self.descents {
            if !descent.is_settled && descent.is_verified() && !descent.has_guess_worth(LIKELY) {
                descent.is_settled = true;
                self.detours.add(descent);
                self.expressions.add(&descent.current, descent.score);
            }
        }
        self.descents
            .retain(|it| !it.is_settled || it.has_guess_worth(least_worth(it.score, best)));
        self.descents.sort_by_key(|descent| descent.score);
        let mut settled = 0..MOST_SETTLED;
        self.descents.retain(|descent| !descent.is_settled || settled.next().is_some());
    }

    /// Gives up the best source, and goes back to the latest that passes the tests as they are now.
    pub fn retreat(&mut self, original: &str) -> Result<()> {
        let known = &mut self.known;
        self.records.pop().inspect(|refuted| known.refute(refuted));
        while self.records.last().is_some_and(|last| !known.passed(last)) {
            let mut latest = self.records.split_off(self.records.len().saturating_sub(8));
            known.screen(latest.iter().collect())?;
            latest.retain(|record| known.verdict(record) != Some(false));
            self.records.extend(latest);
        }
        self.detours.screen(if known.verifier.is_late() { 0 } else { MOST_SETTLED }, known)?;
        self.descents =
            Vec::from_iter(self.records.last().map(|it| EditDescent::new(it.clone(), known)));
        self.expressions.clear();
        self.idle_rounds = 0;
        (self.tell)(Event::Setback(self.records.last().map_or(original, |best| &best.text)));
        Ok(())
    }
}

/// The nearer a dead end is to the best, the less likely the guesses that are tried on it.
fn least_worth(score: usize, best: usize) -> f64 {
    (LONG_SHOT * (score as f64 / best as f64).powi(60)).min(LIKELY)
}
