//! The inputs that candidates are screened on.

use std::time::{Duration, Instant};

use anyhow::Result;
use golf_judge::case::{Case, Input};
use golf_judge::check::Oracle;
use golf_judge::inputs::{Generator, InputStream, Shard};
use golf_judge::tools::Tools;
use golf_judge::verdict::Failure;
use golf_judge::workspace::StoredCase;

/// How many inputs from each generator the cheap tests may hold.
const SAMPLE: u64 = 300;
/// A sample stops growing once it holds this many bytes.
const SAMPLE_BYTES: usize = 4 << 20;

#[derive(Clone)]
pub enum Example<'a> {
    Stored(&'a StoredCase),
    /// The input is packed.
    Generated {
        input: Vec<u8>,
        expected: Vec<u8>,
    },
}

impl<'a> Example<'a> {
    pub fn as_case(&self) -> Case<'_> {
        match self {
            Self::Stored(case) => case.as_case(),
            Self::Generated { input, expected } => Case::new(Input::unpack(input), expected),
        }
    }

    pub fn of(case: Case) -> Self {
        Self::Generated { input: case.input.packed().into(), expected: case.expected.into() }
    }

    /// The stored cases, smallest first, and then a sample of the generated ones, for which each
    /// generator gets about `time`.
    pub fn all(tools: &Tools, oracle: &Oracle<'a>, time: Duration) -> Result<Vec<Self>> {
        let puzzle = oracle.puzzle;
        let mut stored = Vec::from_iter(&puzzle.cases);
        stored.sort_by_key(|case| case.input.len() + case.output.len());
        let mut sample = Vec::new();
        for generator in &Generator::all(tools, puzzle, Shard::WHOLE, 0) {
            let stream = InputStream::open(generator, oracle.key())?;
            let end = stream.domain_size().unwrap_or(SAMPLE).min(SAMPLE);
            let (mut next, mut spent, mut bytes) = (0, Duration::ZERO, 0);
            while next < end && spent < time && bytes < SAMPLE_BYTES {
                let (mut chunk, started) =
                    (stream.read(next..end.min(4 * next + 4))?, Instant::now());
                oracle.complete(&mut chunk)?;
                (next, spent, bytes) =
                    (chunk.end(), spent + started.elapsed(), bytes + chunk.size());
                let new = chunk
                    .cases()
                    .filter(|it| stored.iter().all(|old| old.as_case().input != it.input));
                sample.extend(new.map(Self::of));
            }
        }
        fastrand::Rng::with_seed(0).shuffle(&mut sample);
        Ok(stored.into_iter().map(Self::Stored).chain(sample).collect())
    }

    /// The input that a proof failed on, if there is one.
    pub fn behind(tools: &Tools, failure: Failure, oracle: &Oracle<'a>) -> Result<Option<Self>> {
        let cases = &oracle.puzzle.cases;
        if let Some(case) = cases.iter().find(|case| Some(&case.name) == failure.case.as_ref()) {
            return Ok(Some(Self::Stored(case)));
        }
        if !failure.has_input() || oracle.puzzle.reference().is_none() {
            return Ok(None);
        }
        let input = failure.packed_input();
        let expected = oracle.expected_in_a_case(tools, Input::unpack(&input))?;
        Ok(Some(Self::Generated { input, expected }))
    }
}
