//! The guesses. None has to be right: the compiler and the verifier decide.
//!
//! A trick that can be written as "this becomes that" is one line in `idioms.rs`. Any other is a
//! function and a row in its file's `REWRITES`, whose example is its test.

mod delete;
mod exits;
mod functions;
mod idioms;
mod literals;
mod operators;
mod printing;
mod results;
mod rewrite;
mod statements;
mod structs;
mod tuples;
mod types;
mod variables;

use super::edit::Edit;
use super::parsed::ParsedSource;
use super::template::Matcher;
use rewrite::Rewrite;

const TABLES: &[&[Rewrite]] = &[
    delete::REWRITES,
    functions::REWRITES,
    literals::REWRITES,
    operators::REWRITES,
    printing::REWRITES,
    results::REWRITES,
    statements::REWRITES,
    structs::REWRITES,
    tuples::REWRITES,
    types::REWRITES,
    variables::REWRITES,
];

/// The edits that one rewrite or idiom proposes.
pub struct Proposal {
    pub chance: f64,
    pub edits: Vec<Edit>,
}

/// One proposal for each rewrite and idiom, always in the same order.
pub fn propose(program: &ParsedSource) -> Vec<Proposal> {
    let rewrites = TABLES.iter().copied().flatten().map(|rewrite| {
        let mut edits = Vec::new();
        (rewrite.propose)(program, &mut edits);
        Proposal { chance: rewrite.chance, edits }
    });
    let matcher = Matcher::new(program);
    let idioms = idioms::IDIOMS
        .iter()
        .map(|&(chance, from, to)| Proposal { chance, edits: matcher.rewrite(from, to) });
    rewrites.chain(idioms).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shorten::safe::tidy;
    use crate::shorten::template::fill;

    fn results(program: &ParsedSource, edits: &[Edit]) -> Vec<String> {
        let apply = |edit: &Edit| tidy(ParsedSource::parse(&edit.splice(program.source()))?);
        edits.iter().filter_map(apply).map(|result| result.source().to_owned()).collect()
    }

    #[test]
    fn every_rewrite_makes_its_example() {
        let mut misses = Vec::new();
        for Rewrite { propose, example: [before, after], .. } in TABLES.iter().copied().flatten() {
            let (program, mut edits) = (ParsedSource::parse(before).expect(before), Vec::new());
            propose(&program, &mut edits);
            let results = results(&program, &edits);
            if !results.iter().any(|result| result == after) {
                misses.push(format!("{before} should give {after}, but gives {results:?}"));
            }
        }
        assert!(misses.is_empty(), "{}", misses.join("\n"));
    }

    #[test]
    fn every_idiom_matches_its_own_pattern_and_gives_rust() {
        let letters = "abcdepqtuxy".split_inclusive(|_| true);
        let mut holes: Vec<_> = "abcdepqtuxy".chars().zip(letters).collect();
        holes.extend([('o', "+"), ('r', "r();"), ('s', "s();"), ('v', "")]);
        let mut misses = Vec::new();
        for (_, from, to) in idioms::IDIOMS {
            let parse = |text: String| tidy(ParsedSource::parse(&format!("{{{text}}}"))?);
            let works = parse(fill(from, &holes)).is_some_and(|program| {
                let results = results(&program, &Matcher::new(&program).rewrite(from, to));
                results.iter().any(|result| result != program.source())
            });
            misses.extend((!works).then(|| format!("{from}  =>  {to}")));
        }
        assert!(misses.is_empty(), "{}", misses.join("\n"));
    }

    #[test]
    fn no_damaged_source_makes_a_rewrite_panic() {
        let mut random = fastrand::Rng::with_seed(1);
        for rewrite in TABLES.iter().copied().flatten() {
            let mut program = ParsedSource::parse(rewrite.example[0]).unwrap();
            for _ in 0..30 {
                let edits: Vec<_> = propose(&program).into_iter().flat_map(|p| p.edits).collect();
                let Some(edit) = random.choice(edits) else { break };
                program = ParsedSource::parse(&edit.splice(program.source())).unwrap_or(program);
            }
            assert!(tidy(program).is_none_or(|p| ParsedSource::parse(p.source()).is_some()));
        }
    }
}
