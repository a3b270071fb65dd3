//! From any passing answer to a shorter one that passes. docs/shorten.md describes the method.
//!
//! The search builds and runs nothing itself: it is handed a [`Verifier`], such as a [`PuzzleVerifier`].

mod brackets;
mod candidate;
mod edit;
mod finish;
mod formats;
mod names;
mod normal;
mod parsed;
mod rename;
mod rewrites;
mod safe;
mod screening;
mod search;
mod strings;
mod sums;
mod syntax;
mod template;
mod unreached;
mod values;
mod verifier;

use std::collections::BTreeSet;

use anyhow::Result;
use rewrites::{LiteralOutputs, LoopEnds};
pub use screening::{Evidence, PuzzleVerifier};
use search::Search;
use values::Discoveries;
pub use verifier::{Coverage, Effort, Event, Verifier};

pub use crate::syntax::minify;

/// The name of every rule.
pub fn rule_names() -> BTreeSet<&'static str> {
    let learned = [Discoveries::RULE, LoopEnds::RULE, LiteralOutputs::RULE];
    rewrites::names().chain(learned.map(|rule| rule.name)).collect()
}

/// The shortest source found that `verifier` proves, or else `source`, which must pass.
/// The same seed and verdicts give the same steps, but for what the timed expression searches find.
pub fn shorten(
    source: &str,
    seed: u64,
    verifier: &mut dyn Verifier,
    tell: &mut dyn FnMut(Event),
) -> Result<String> {
    let Some(mut search) = Search::start(source, seed, verifier, tell)? else {
        let minified = minify(source);
        let passes =
            verifier.screen(&[&minified])? == [true] && verifier.prove(&minified, Effort::Last)?;
        return Ok(if passes { minified } else { source.to_owned() });
    };
    // Proofs along the way keep the search from building on a step that only looked right.
    let (mut rounds, mut vouched_for) = (6, source.to_owned());
    loop {
        let effort = if search.run(rounds)? { Effort::Interim } else { Effort::Last };
        if search.verifier().is_late() {
            search.rest();
        }
        let mut best = search.best().unwrap_or(source).to_owned();
        if search.verifier().score(&best) >= search.verifier().score(source) {
            best = source.to_owned();
        }
        if effort == Effort::Last && best == source {
            return Ok(best);
        }
        if effort == Effort::Interim && best == vouched_for {
            continue;
        }
        match search.verifier().prove(&best, effort)? {
            true if effort == Effort::Last => return Ok(best),
            true => (rounds, vouched_for) = (rounds * 2, best),
            false => search.retreat(source)?,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes a source for right if it holds certain words, and calls time after some rounds.
    struct Words {
        screened: &'static [&'static str],
        proved: &'static [&'static str],
        rounds_left: usize,
    }

    impl Verifier for Words {
        fn screen(&mut self, sources: &[&str]) -> Result<Vec<bool>> {
            self.rounds_left = self.rounds_left.saturating_sub(1);
            Ok(sources.iter().map(|s| self.screened.iter().all(|word| s.contains(word))).collect())
        }

        fn prove(&mut self, source: &str, _: Effort) -> Result<bool> {
            self.screened = self.proved;
            Ok(self.proved.iter().all(|word| source.contains(word)))
        }

        fn outputs(&mut self, sources: &[&str]) -> Result<Vec<String>> {
            Ok(vec![String::new(); sources.len()])
        }

        fn is_late(&self) -> bool {
            self.rounds_left == 0
        }
    }

    const SOURCE: &str = "fn main() { let unused = 1 + 2; one(); spare(unused); two(); }";
    const BOTH: &[&str] = &["fn main(){", "one()", "two()"];

    fn run(source: &str, screened: &'static [&str], rounds_left: usize) -> (String, Vec<String>) {
        let mut events = Vec::new();
        let verifier = &mut Words { screened, proved: BOTH, rounds_left };
        let best = shorten(source, 7, verifier, &mut |event| events.push(format!("{event:?}")));
        (best.unwrap(), events)
    }

    #[test]
    fn what_the_judge_does_not_need_goes_and_the_steps_repeat() {
        let (best, events) = run(SOURCE, BOTH, 60);
        assert_eq!(best, "fn main(){one();two()}");
        assert_eq!(events.last().unwrap(), &format!("{:?}", Event::Gain(&best)));
        assert_eq!(run(SOURCE, BOTH, 60).1, events);
    }

    #[test]
    fn a_failed_proof_sends_the_search_back() {
        let (best, events) = run(SOURCE, &BOTH[..2], 200);
        assert_eq!(best, "fn main(){one();two()}");
        assert!(events.iter().any(|event| event.starts_with("Setback")));
    }

    #[test]
    fn only_a_proved_source_is_returned_however_early_time_runs_out() {
        for rounds in 0..8 {
            let (best, _) = run(SOURCE, &BOTH[..2], rounds);
            assert!(best.contains("two()") && best.len() < SOURCE.len(), "{best}");
        }
    }

    #[test]
    fn a_source_that_defeats_the_safe_steps_loses_at_most_its_spaces() {
        assert_eq!(run(SOURCE, &["() {"], 9).0, SOURCE);
        assert_eq!(run("fn main ( ) { one() ? ? two()", BOTH, 9).0, "fn main(){one()??two()");
    }
}
