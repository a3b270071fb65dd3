//! A quick look at a program that is probably wrong. Nothing is cached, replayed or explained.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::feed::{Chunk, Feed, Stream};
use super::ruling::Appeals;
use super::{Question, Trial};
use crate::exec::{Frames, Runner};
use crate::process::{End, Outcome};
use crate::verdict::calls;
use crate::workspace::{Case, Form};

/// A sample stops growing once it has taken this long, or holds this many bytes.
const SAMPLING_TIME: Duration = Duration::from_millis(500);
const SAMPLE_BYTES: usize = 4 << 20;

/// An input and one right output for it, both in the puzzle's own spelling.
#[derive(Clone)]
pub struct Example {
    pub input: Vec<u8>,
    pub expected: Vec<u8>,
}

impl From<&Case> for Example {
    fn from(case: &Case) -> Self {
        Self { input: case.input.clone(), expected: case.output.clone() }
    }
}

pub struct Screened {
    /// The first example that the program got wrong, or took too long over.
    pub miss: Option<usize>,
    pub cpu: Duration,
}

impl Trial<'_> {
    /// Up to `count` inputs from each generator: the first that a proof would try.
    pub fn sample(&self, count: u64) -> Result<Vec<Example>> {
        let mut examples = Vec::new();
        let streams =
            [(Stream::Domain, &self.puzzle.domain), (Stream::Random, &self.puzzle.random)];
        for (stream, _) in streams.into_iter().filter(|(_, code)| code.is_some()) {
            let mut feed = Feed::new(self, stream);
            let end = if stream == Stream::Domain { count.min(feed.domain_size()?) } else { count };
            let (mut spent, mut bytes) = (Duration::ZERO, 0);
            while feed.position < end && spent < SAMPLING_TIME && bytes < SAMPLE_BYTES {
                let mut chunk = feed.take((3 * feed.position + 4).min(end - feed.position))?;
                let started = Instant::now();
                self.expect(&mut chunk)?;
                (spent, bytes) = (spent + started.elapsed(), bytes + chunk.expected.size());
                let pairs = chunk.inputs.iter().zip(chunk.expected.iter());
                examples
                    .extend(pairs.map(|(i, e)| Example { input: i.into(), expected: e.into() }));
            }
        }
        Ok(examples)
    }

    /// Runs `examples` up to the first miss, with `prefix` before each input.
    pub fn screen(
        &self,
        runner: Runner,
        form: &Form,
        prefix: &[u8],
        examples: &[&Example],
    ) -> Result<Screened> {
        let inputs: Frames = examples.iter().map(|example| &example.input).collect();
        let given: Frames =
            inputs.iter().map(|input| [prefix, &form.input.apply(input)].concat()).collect();
        let chunk =
            Chunk { start: 0, inputs, expected: examples.iter().map(|e| &e.expected).collect() };
        let (mut next, mut cpu, mut batches) = (0, Duration::ZERO, self.can_batch());
        while next < given.len() {
            if batches {
                let (doubted, batched) = self.first_doubt(runner, form, &chunk, &given, next)?;
                let is_deferred = batched.deferred.is_some();
                let hung = (is_deferred && batched.end == End::Timeout).then_some(batched.reached);
                batches = batched.reached > next;
                (next, cpu) = (batched.reached, cpu + batched.cpu);
                if let Some(miss) = doubted.or(hung) {
                    return Ok(Screened { miss: Some(miss), cpu });
                }
                if !is_deferred {
                    continue;
                }
            }
            let outcome = runner.fresh(&given[next])?;
            cpu += outcome.cpu;
            if !self.accepts(form, chunk.question(next), &outcome)? {
                return Ok(Screened { miss: Some(next), cpu });
            }
            next += 1;
        }
        Ok(Screened { miss: None, cpu })
    }

    fn accepts(&self, form: &Form, question: Question, outcome: &Outcome) -> Result<bool> {
        let is_over_limit =
            matches!(outcome.end, End::Timeout | End::OutputLimit | End::MemoryLimit);
        let Some(outputs) = calls(&outcome.stdout, form).filter(|_| !is_over_limit) else {
            return Ok(false);
        };
        let mut appeals = Appeals::default();
        for output in
            outputs.filter(|output| !self.is_plainly_right(form, question.expected, output))
        {
            appeals.add(0, question, output, form);
        }
        Ok(self.decide(form, &appeals)?.is_none())
    }
}
