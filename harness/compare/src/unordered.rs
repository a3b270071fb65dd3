//! Pairing the expected pieces with the printed ones, where their order is free.

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};

use crate::leeway::{Leeway, number};
use crate::pieces::tokens;

/// For each piece of the two sides, whether it has a partner on the other.
pub struct Paired {
    pub expected: Vec<bool>,
    pub output: Vec<bool>,
}

/// Whether the expected piece at one place matches the printed one at another.
type Matches<'a> = &'a dyn Fn(usize, usize) -> bool;

impl Paired {
    /// Everything is paired if that can be done.
    pub fn of<'a, I>(leeway: Leeway, expected: I, output: I) -> Self
    where
        I: Iterator<Item = &'a [u8]> + Clone,
    {
        if leeway.tolerance.is_some() {
            let expected: Vec<_> = expected.collect();
            // A flood is wrong anyway, so only its start is looked at.
            let start: Vec<_> = output.clone().take(2 * expected.len()).collect();
            let mut paired = Self::guided(leeway, &expected, &start, &|e, o| {
                leeway.matches(expected[e], start[o])
            });
            paired.output.resize(output.count(), false);
            return paired;
        }
        // Pieces that nobody expects are not stored, so a flood costs little memory.
        let (mut unpaired, mut wanted) = (HashMap::<_, usize>::new(), 0);
        for piece in expected.clone() {
            *unpaired.entry(leeway.case.fold(piece)).or_default() += 1;
            wanted += 1;
        }
        let mut take = |piece| {
            let count = unpaired.get_mut(&leeway.case.fold(piece)).filter(|count| **count > 0);
            count.map(|count| *count -= 1).is_some()
        };
        let output: Vec<bool> = output.map(&mut take).collect();
        // A proof sees millions of right outputs, which need no second look.
        if output.len() == wanted && !output.contains(&false) {
            return Self { expected: output.clone(), output };
        }
        Self { output, expected: expected.map(|piece| !take(piece)).collect() }
    }

    /// Pairs things of any kind. Two can match only if the texts that stand for them do.
    pub fn guided(leeway: Leeway, expected: &[&[u8]], output: &[&[u8]], matches: Matches) -> Self {
        by_nearness(leeway, expected, output, matches)
    }

    pub fn is_complete(&self) -> bool {
        !self.expected.contains(&false) && !self.output.contains(&false)
    }
}

/// A number may be near to several others, so this is a matching in a bipartite graph. Walking
/// both sides in order finds nearly all of it.
fn by_nearness(leeway: Leeway, expected: &[&[u8]], output: &[&[u8]], matches: Matches) -> Paired {
    let keys = sort_keys(leeway, &[expected, output].concat());
    let (of_expected, of_output) = keys.split_at(expected.len());
    let [wanted, printed] = [of_expected, of_output].map(|keys| {
        let mut places = Vec::from_iter(0..keys.len());
        places.sort_by_key(|&at| &keys[at]);
        places
    });
    let mut matching =
        Matching { of_expected: vec![None; expected.len()], of_output: vec![None; output.len()] };
    let (mut wanted, mut printed) = (&wanted[..], &printed[..]);
    while let ([e, later_wanted @ ..], [o, later_printed @ ..]) = (wanted, printed) {
        if matches(*e, *o) {
            matching.join(*e, *o);
            (wanted, printed) = (later_wanted, later_printed);
        } else if of_expected[*e] < of_output[*o] {
            wanted = later_wanted;
        } else {
            printed = later_printed;
        }
    }
    // One piece that can have no partner settles the verdict.
    let _ = (0..expected.len()).all(|e| matching.make_room(e, matches));
    let flags = |partners: Vec<Option<usize>>| partners.iter().map(Option::is_some).collect();
    Paired { expected: flags(matching.of_expected), output: flags(matching.of_output) }
}

#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    words: Vec<Word<'a>>,
    /// For each number, its place among all those of its column.
    ranks: Vec<usize>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Word<'a> {
    Text(Cow<'a, [u8]>),
    /// Numbers that are near each other are in one cluster.
    Cluster(usize),
}

/// Keys by which pieces that match are neighbours. By their bare numbers, an error in the first
/// column would scatter them.
fn sort_keys<'a>(leeway: Leeway, pieces: &[&'a [u8]]) -> Vec<SortKey<'a>> {
    let (mut keys, mut numbers) = (Vec::new(), Vec::new());
    for (at, &piece) in pieces.iter().enumerate() {
        let columns = tokens(piece).enumerate();
        numbers.extend(columns.filter_map(|(column, word)| Some((column, number(word)?, at))));
        let words = tokens(piece).map(|word| Word::Text(leeway.case.fold(word))).collect();
        keys.push(SortKey { words, ..SortKey::default() });
    }
    numbers.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let is_near = |a, b| leeway.tolerance.is_some_and(|it| it.accepts(a, b) || it.accepts(b, a));
    let (mut cluster, mut rank, mut last) = (0, 0, f64::NAN);
    for (column, value, at) in numbers {
        cluster += usize::from(!is_near(last, value));
        rank += usize::from(last != value);
        last = value;
        keys[at].words[column] = Word::Cluster(cluster);
        keys[at].ranks.push(rank);
    }
    keys
}

/// The partner of each piece, by its place.
struct Matching {
    of_expected: Vec<Option<usize>>,
    of_output: Vec<Option<usize>>,
}

impl Matching {
    /// Gives the former partner of the expected piece.
    fn join(&mut self, expected: usize, output: usize) -> Option<usize> {
        self.of_output[output] = Some(expected);
        self.of_expected[expected].replace(output)
    }

    /// Whether the expected piece `start` has a partner, once others have changed theirs.
    fn make_room(&mut self, start: usize, matches: impl Fn(usize, usize) -> bool) -> bool {
        if self.of_expected[start].is_some() {
            return true;
        }
        let (mut wanted_by, mut seekers) = (HashMap::new(), VecDeque::from([start]));
        let mut unseen = Vec::from_iter(0..self.of_output.len());
        while let Some(seeker) = seekers.pop_front() {
            for output in unseen.extract_if(.., |output| matches(seeker, *output)) {
                wanted_by.insert(output, seeker);
                if let Some(holder) = self.of_output[output] {
                    seekers.push_back(holder);
                    continue;
                }
                let mut free = Some(output);
                while let Some(output) = free {
                    free = self.join(wanted_by[&output], output);
                }
                return true;
            }
        }
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Tolerance;

    fn in_some_order(leeway: Leeway, expected: &[&[u8]], output: &[&[u8]]) -> bool {
        let [first, rest @ ..] = expected else { return output.is_empty() };
        (0..output.len()).any(|at| {
            leeway.matches(first, output[at])
                && in_some_order(leeway, rest, &[&output[..at], &output[at + 1..]].concat())
        })
    }

    #[test]
    fn a_grid_with_small_errors_is_paired_with_one_comparison_a_point() {
        let mut rng = fastrand::Rng::with_seed(6);
        let sides = [0.0, 1e-7].map(|error| {
            let point = |n: u32| format!("{} {}", f64::from(n / 40) + error * rng.f64(), n % 40);
            Vec::from_iter((0..1600).map(point))
        });
        let [expected, output] =
            sides.each_ref().map(|side| Vec::from_iter(side.iter().map(String::as_bytes)));
        let leeway = Leeway {
            tolerance: Some(Tolerance { absolute: 1e-6, relative: 0.0 }),
            ..Leeway::default()
        };
        let comparisons = std::cell::Cell::new(0);
        let paired = Paired::guided(leeway, &expected, &output, &|e, o| {
            comparisons.set(comparisons.get() + 1);
            leeway.matches(expected[e], output[o])
        });
        assert_eq!((paired.is_complete(), comparisons.get()), (true, 1600));
    }

    #[test]
    fn points_are_all_paired_exactly_when_some_order_matches() {
        let mut rng = fastrand::Rng::with_seed(5);
        for round in 0..4000 {
            let tolerance = (round % 4 > 0).then_some(Tolerance { absolute: 1.0, relative: 0.0 });
            let (leeway, count) = (Leeway { tolerance, ..Leeway::default() }, rng.usize(..6));
            let mut point = |_| format!("{} {}", rng.u8(..4), rng.u8(..4));
            let sides = [count, count].map(|count| Vec::from_iter((0..count).map(&mut point)));
            let [expected, output] =
                sides.each_ref().map(|side| Vec::from_iter(side.iter().map(String::as_bytes)));
            assert_eq!(
                Paired::of(leeway, expected.iter().copied(), output.iter().copied()).is_complete(),
                in_some_order(leeway, &expected, &output),
                "{sides:?}"
            );
        }
    }
}
