//! A hole's fixed tests, and the runs that the site makes of them: many at a time, shuffled.

use std::collections::{HashMap, HashSet};

use golf_compare::OneOf;

use crate::import::cases::{ForeignCase, Given};

/// The site shuffles anew each time. A few fixed orders stand for all of those.
const SHUFFLES: u64 = 4;

/// One argument, and what is printed for it.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct FixedTest {
    pub input: String,
    pub output: String,
}

/// How the outputs of a run follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum OutputLayout {
    Lines,
    /// With a blank line after each. The site always gives such a hole all its tests.
    Blocks,
    /// The tests with one input list the outputs that are right for it.
    Choices(OneOf),
}

/// A line that starts with `<` is input, one with `>` is output, and any other ends a test.
pub fn parse_tests(text: &str) -> Vec<FixedTest> {
    let (mut tests, mut test) = (Vec::new(), FixedTest::default());
    for line in text.lines().chain([""]) {
        let (side, rest) = match line.split_at_checked(1) {
            Some(("<", rest)) => (&mut test.input, rest),
            Some((">", rest)) => (&mut test.output, rest),
            _ => {
                tests.push(std::mem::take(&mut test));
                continue;
            }
        };
        side.extend((!side.is_empty()).then_some('\n'));
        *side += rest.strip_prefix(' ').unwrap_or(rest);
    }
    tests.retain(|test| *test != FixedTest::default());
    tests
}

/// A case for each run. `None` if an output could be mistaken for a list of choices.
pub fn runs(tests: Vec<FixedTest>, layout: OutputLayout) -> Option<Vec<ForeignCase>> {
    let (mut tests, after_each) = match layout {
        OutputLayout::Lines => (tests, "\n"),
        OutputLayout::Blocks => (tests, "\n\n"),
        OutputLayout::Choices(one_of) => (gather_choices(tests, one_of)?, one_of.between_pieces()),
    };
    let reversed = tests.iter().rev().cloned().collect();
    let mut runs = vec![("in-order".to_owned(), tests.clone()), ("reversed".into(), reversed)];
    for seed in 1..=SHUFFLES {
        fastrand::Rng::with_seed(seed).shuffle(&mut tests);
        runs.push((format!("shuffle-{seed}"), tests.clone()));
        if layout != OutputLayout::Blocks {
            let (first, second) = tests.split_at(tests.len() / 2);
            runs.push((format!("shuffle-{seed}-first-half"), first.into()));
            runs.push((format!("shuffle-{seed}-second-half"), second.into()));
        }
    }
    let mut seen = HashSet::new();
    runs.retain(|(_, tests)| !tests.is_empty() && seen.insert(tests.clone()));
    let case = |(name, tests): (String, Vec<FixedTest>)| {
        let outputs = tests.iter().map(|test| &*test.output).filter(|output| !output.is_empty());
        let output = Vec::from_iter(outputs).join(after_each) + "\n";
        let arguments = tests.into_iter().map(|test| test.input).collect();
        ForeignCase::new(name, Given::Arguments(arguments), output)
    };
    Some(runs.into_iter().map(case).collect())
}

/// One test for each input, whose output lists all the right ones.
fn gather_choices(tests: Vec<FixedTest>, one_of: OneOf) -> Option<Vec<FixedTest>> {
    let (mut gathered, mut places) = (Vec::<FixedTest>::new(), HashMap::new());
    for test in tests {
        let marks = [one_of.between_choices(), one_of.between_pieces()];
        if test.output.is_empty() || marks.iter().any(|mark| test.output.contains(mark)) {
            return None;
        }
        let place = *places.entry(test.input.clone()).or_insert(gathered.len());
        match gathered.get_mut(place) {
            Some(first) => first.output.extend([one_of.between_choices(), &test.output]),
            None => gathered.push(test),
        }
    }
    Some(gathered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_takes_one_space_and_an_empty_side_gains_no_newline() {
        let tests = parse_tests("<\n<  a\n<\n<b\n> x\n\n\n<é\n>\n> y \né\n< c");
        let sides = Vec::from_iter(tests.iter().map(|test| (&*test.input, &*test.output)));
        assert_eq!(sides, [(" a\n\nb", "x"), ("é", "y "), ("c", "")]);
    }
}
