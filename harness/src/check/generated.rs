//! One program on one chunk of generated inputs. The batch searches; the plain binary decides.

use anyhow::Result;

use super::entry::Entry;
use super::feed::Chunk;
use super::ruling::{Appeals, Miss};
use super::{Question, Trial};
use crate::exec::{Batched, Frames, Runner};
use crate::verdict::{agree, calls};
use crate::visible::around;
use crate::workspace::Form;

/// How many inputs go to fresh processes at a time, once the batch has been given up.
const FRESH_GROUP: usize = 256;

/// Whether the input at `position` is run both ways even though the batch passed it.
fn is_audited(position: u64) -> bool {
    (position + 1).is_power_of_two() && (position + 1).trailing_zeros().is_multiple_of(2)
        || position.is_multiple_of(65_536)
}

impl Trial<'_> {
    pub(super) fn can_batch(&self) -> bool {
        self.checker.stage.can_batch() && !self.plan.fresh_process
    }

    fn batches(&self, entry: &Entry) -> bool {
        self.can_batch() && entry.batching.lock().unwrap().is_worthwhile()
    }

    /// Has the reference supply the chunk's expected outputs.
    pub(super) fn expect(&self, chunk: &mut Chunk) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        let Chunk { start, inputs, expected } = chunk;
        while expected.len() < inputs.len() {
            let first = expected.len();
            if self.batches(reference) {
                let batched = self.runner(reference)?.batch(inputs, first, |printed| {
                    printed.succeeded.then(|| expected.push(printed.stdout)).is_some()
                })?;
                reference.tally(expected.len() - first, batched.deferred);
                for index in
                    (first..expected.len()).filter(|&index| is_audited(*start + index as u64))
                {
                    // With a judge, a reference may give any right output each time.
                    let plain = self.fresh_expected(&inputs[index])?;
                    if self.puzzle.judge.is_none()
                        && !agree(self.puzzle.config.compare, &plain, &expected[index])
                    {
                        reference.disagree(&inputs[index]);
                        *expected = Frames::default();
                        break;
                    }
                }
            }
            if expected.len() < inputs.len() {
                expected.push(&self.fresh_expected(&inputs[expected.len()])?);
            }
        }
        Ok(())
    }

    /// The entry's first failure from the input `first` on.
    pub(super) fn attempt(
        &self,
        entry: &Entry,
        chunk: &Chunk,
        mut first: usize,
    ) -> Result<Option<Miss>> {
        let spelling = &entry.solution.form.input;
        let respelled: Option<Frames> = (!spelling.is_plain())
            .then(|| chunk.inputs.iter().map(|input| spelling.apply(input)).collect());
        let given = respelled.as_ref().unwrap_or(&chunk.inputs);
        while first < given.len() {
            let search = if self.batches(entry) {
                self.search(entry, chunk, given, first)?
            } else {
                let next = given.len().min(first + FRESH_GROUP);
                Search { passed_until: first, doubted: None, next }
            };
            let audited = (first..search.passed_until)
                .filter(|&index| is_audited(chunk.start + index as u64));
            let replayed: Vec<usize> = audited.chain(search.passed_until..search.next).collect();
            let miss = self.replay(entry, chunk, &replayed)?;
            match (&miss, search.doubted) {
                (Some(miss), _) if miss.index < search.passed_until => {
                    entry.disagree(&chunk.inputs[miss.index])
                }
                (None, Some(index)) => entry.disagree(&chunk.inputs[index]),
                _ => {}
            }
            if miss.is_some() {
                return Ok(miss);
            }
            first = search.next;
        }
        Ok(None)
    }

    /// Runs one batch, and gives the first input that it fails. `given` is the chunk's inputs as
    /// the program takes them.
    pub(super) fn first_doubt(
        &self,
        runner: Runner,
        form: &Form,
        chunk: &Chunk,
        given: &Frames,
        first: usize,
    ) -> Result<(Option<usize>, Batched)> {
        let (mut appeals, mut doubted) = (Appeals::default(), None);
        let batched = runner.batch(given, first, |printed| {
            let question = chunk.question(printed.index);
            let Some(outputs) = calls(printed.stdout, form) else {
                doubted = Some(printed.index);
                return false;
            };
            let mut previous = None;
            for output in outputs.filter(|&output| previous.replace(output) != Some(output)) {
                if self.is_plainly_right(form, question.expected, output) {
                    continue;
                }
                if self.puzzle.judge.is_none() {
                    doubted = Some(printed.index);
                    return false;
                }
                appeals.add(printed.index, question, output, form);
            }
            !appeals.is_full()
        })?;
        let doubted = self.decide(form, &appeals)?.map(|mismatch| mismatch.index).or(doubted);
        Ok((doubted, batched))
    }

    /// Runs one batch, up to the first input that it fails or defers.
    fn search(&self, entry: &Entry, chunk: &Chunk, given: &Frames, first: usize) -> Result<Search> {
        let (runner, form) = (self.runner(entry)?, &entry.solution.form);
        let (doubted, batched) = self.first_doubt(runner, form, chunk, given, first)?;
        let deferred = batched.deferred.filter(|_| doubted.is_none());
        let passed_until = doubted.unwrap_or(batched.reached);
        let next = passed_until + usize::from(doubted.is_some() || deferred.is_some());
        entry.tally(passed_until - first, deferred);
        Ok(Search { passed_until, doubted, next })
    }

    /// Runs the inputs at `indices` in the plain binary.
    fn replay(&self, entry: &Entry, chunk: &Chunk, mut indices: &[usize]) -> Result<Option<Miss>> {
        loop {
            let questions: Vec<Question> =
                indices.iter().map(|&index| chunk.question(index)).collect();
            let Some(miss) = self.first_miss(entry, &questions)? else { return Ok(None) };
            // The expected output came from a batch too, so it is not yet the truth.
            let (index, question) = (indices[miss.index], questions[miss.index]);
            let expected = &self.fresh_expected(question.input)?;
            if expected == question.expected {
                return Ok(Some(Miss { index, ..miss }));
            }
            if let Some(miss) = self.first_miss(entry, &[Question { expected, ..question }])? {
                return Ok(Some(Miss { index, ..miss }));
            }
            indices = &indices[miss.index + 1..];
        }
    }
}

/// What one batch found. The inputs from `passed_until` up to `next` need the plain binary.
struct Search {
    passed_until: usize,
    /// An input that failed in the batch.
    doubted: Option<usize>,
    next: usize,
}

impl Entry<'_> {
    fn tally(&self, served: usize, deferred: Option<String>) {
        let mut batching = self.batching.lock().unwrap();
        batching.served += served as u64;
        batching.deferred += u64::from(deferred.is_some());
        batching.reason = batching.reason.take().or(deferred);
    }

    fn disagree(&self, input: &[u8]) {
        self.batching
            .lock()
            .unwrap()
            .disagreement
            .get_or_insert_with(|| around(input.trim_ascii_end(), 0, 60));
    }
}
