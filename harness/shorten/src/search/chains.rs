//! Stages of the library, one after another, that lead from the arguments of a function answer to
//! its result. They owe nothing to its source, so each is tried only once.

use crate::candidate::Candidate;
use crate::edit::Edit;
use crate::rewrites::library::{STAGES, Stage, letter};
use crate::steps::Step;
use crate::template::fill;

const MOST_STAGES: usize = 4;
const MOST_CHAINS: usize = 900;

pub struct Chains {
    start: Candidate,
    /// Those that have not been tried, the shortest last.
    closures: Vec<String>,
}

impl Chains {
    pub const RULE: &str = "library/chain";

    pub fn for_answer(start: &Candidate) -> Self {
        let mut closures = Vec::new();
        if let Some(signature) = &start.program.signature
            && let Some(returned) = &signature.returned
        {
            let takes =
                String::from_iter(signature.parameters.iter().map(|it| letter(&it.to_string())));
            let head = if takes.len() == 1 { "|first|" } else { "|first,second|" };
            let chains = chains(&takes, "first", letter(&returned.to_string()), "");
            closures.extend(chains.into_iter().map(|chain| head.to_owned() + &chain));
        }
        closures.sort_by_key(|closure| !closure.len());
        closures.drain(..closures.len().saturating_sub(MOST_CHAINS));
        Self { start: start.clone(), closures }
    }

    /// Up to `room` new ones.
    pub fn take(&mut self, room: usize, score: impl Fn(&Candidate) -> usize) -> Vec<Candidate> {
        let Self { start, closures } = self;
        let tried = std::iter::from_fn(|| closures.pop()).filter_map(|closure| {
            let chain = start.edited(&Edit::new(0..start.program.source().len(), closure))?;
            let saved = score(start) as isize - score(&chain) as isize;
            let step = Step::between(Self::RULE, saved, &start.program, &chain.program);
            Some(chain.after([step]))
        });
        tried.take(room).collect()
    }
}

/// The ways from a `value` to the type `wanted`. A type that was `passed` comes again only at the end.
fn chains(takes: &str, value: &str, wanted: char, passed: &str) -> Vec<String> {
    let mut all = Vec::new();
    // A stage that names its argument twice would write all before it twice.
    let fits = |it: &&Stage| {
        it.takes == takes && (passed.is_empty() || it.body.matches("$a").count() == 1)
    };
    for Stage { gives, body, .. } in STAGES.iter().filter(fits) {
        let next = fill(body, &[('a', value), ('b', "second")]);
        let needs_signature = body.ends_with("collect()") || body.ends_with("as _");
        if passed.len() + 1 < MOST_STAGES && !passed.contains(*gives) && !needs_signature {
            all.extend(chains(&gives.to_string(), &next, wanted, &format!("{passed}{gives}")));
        }
        all.extend((*gives == wanted).then_some(next));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stages_follow_each_other_by_their_types_and_the_shortest_chain_comes_first() {
        let start = Candidate::first("//: fn(&[u8]) -> usize\n|v|0");
        let texts = Vec::from_iter(
            Chains::for_answer(&start).take(200, |it| it.text.len()).into_iter().map(|it| it.text),
        );
        assert_eq!(texts[0], "|f|f.iter().copied().count()as _");
        assert!(texts.contains(&"|f|f.windows(2).map(|r|r[1]-r[0]).max().unwrap()as _".into()));
    }
}
