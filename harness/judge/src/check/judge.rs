//! Asking a puzzle's `judge.rs`.

use anyhow::Result;

use super::tester::Judge;
use crate::exec::Frames;
use crate::puzzle_code::PuzzleCode;
use crate::visible::around;

/// An input, its expected output and an output.
type Triple<'a> = [&'a [u8]; 3];

impl Judge for PuzzleCode<'_> {
    fn nearest(&self, frames: &Frames, author: &str) -> Result<Frames> {
        let triples: Vec<Triple> = (0..frames.len())
            .step_by(3)
            .map(|at| [0, 1, 2].map(|part| &frames[at + part]))
            .collect();
        let ask = |requests: &Frames, asked: &[Triple]| {
            self.replies_about(requests, asked.len(), &|at| {
                let [input, _, output] = asked[at].map(|it| around(it.trim_ascii_end(), 0, 100));
                format!(" on the input `{input}`, with the output `{output}` of {author}")
            })
        };
        let Some(judge) = &self.code.accepts else { return ask(frames, &triples) };
        // An output that is not of the judge's type is wrong without asking.
        let words =
            Vec::from_iter(triples.iter().map(|&it| judge.words(&self.config.shape, it).ok()));
        let asked = triples
            .iter()
            .zip(&words)
            .filter_map(|(&triple, words)| words.as_ref().and(Some(triple)));
        let replies = ask(&words.iter().flatten().collect(), &Vec::from_iter(asked))?;
        let mut verdicts = replies.iter().map(|reply| reply == b"true");
        let nearest = |([_, expected, output], words): ([_; 3], &Option<_>)| {
            if words.is_some() && verdicts.next() == Some(true) { output } else { expected }
        };
        Ok(triples.into_iter().zip(&words).map(nearest).collect())
    }
}
