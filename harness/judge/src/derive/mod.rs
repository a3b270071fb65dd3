//! New inputs for a puzzle that has no generator, made from its examples. Pure, and the same on
//! every run.
//!
//! The examples are taken apart into numbers, letters and rows ([`learn`]), and each place
//! remembers what all of them obey there ([`facts`]). A new input is a changed example
//! ([`mutate`]) or a fresh one ([`draw`]), mended until it obeys the same.

mod draw;
mod facts;
mod learn;
mod literals;
mod mutate;
mod pattern;
mod piece;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use draw::Mood;
use learn::Hints;
use literals::Literals;
use pattern::Pattern;
use piece::Piece;

use crate::case::Input;
use crate::value::{Kind, Value};
use crate::workspace::{Legal, Puzzle, Solution, StoredCase};

/// Larger examples are left out, unless there are no others.
const USUAL_EXAMPLE: usize = 4 << 10;
const LARGEST_EXAMPLE: usize = 64 << 10;
const MOST_EXAMPLES: usize = 200;
/// After so many tries that give nothing new, there is likely nothing more.
const PATIENCE: usize = 2000;
/// So few legal inputs are all listed.
const FEW: u128 = 20_000;

/// How far from the examples an input may be.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Reach {
    /// For a verdict, where an illegal input would cost a right answer its rank.
    Near,
    /// For shortening, where it costs a few bytes.
    Far,
}

pub struct Deriver<'a> {
    /// The first keeps every count that the examples share, and the second lets more of them vary.
    patterns: [Pattern; 2],
    literals: Literals,
    legal: Option<&'a Legal>,
    puzzle: &'a Puzzle,
    has_arguments: bool,
    longest: usize,
}

#[derive(Clone)]
pub struct Derived {
    /// Packed, as a generator would give it.
    pub input: Vec<u8>,
    /// 0 for one like the examples, and more as its numbers and lengths grow.
    pub level: usize,
    piece: Option<Piece>,
}

impl<'a> Deriver<'a> {
    /// `trusted` lends its literals. `None` if the examples are too large, or not text.
    /// With `are_apart`, each argument has an output of its own, whatever the others are.
    pub fn new(puzzle: &'a Puzzle, trusted: Option<&Solution>, are_apart: bool) -> Option<Self> {
        let has_arguments = puzzle.cases.iter().any(|case| case.args.is_some());
        let texts = if are_apart {
            arguments(&puzzle.cases)
        } else {
            examples(&puzzle.cases, has_arguments)
        }?;
        let texts = Vec::from_iter(texts.iter().map(String::as_str));
        let literals = Literals::of(trusted.map_or("", |it| it.source.text()));
        let signature = trusted.and_then(|it| it.form.own_signature());
        let hints = Hints {
            literals: &literals,
            is_string: signature.map_or_else(
                || !has_arguments && puzzle.config.shape.input.kind == Kind::Text,
                |signature| signature.takes_one_string(),
            ),
            is_typed: signature.is_some(),
            is_loose: false,
        };
        let learn = if are_apart { learn::apart } else { learn::pattern };
        let patterns = [false, true].map(|is_loose| learn(&texts, Hints { is_loose, ..hints }));
        let longest = USUAL_EXAMPLE.max(2 * texts.iter().map(|text| text.len()).max()?);
        let legal = puzzle.config.inputs.as_ref();
        Some(Self { patterns, literals, legal, puzzle, has_arguments, longest })
    }

    /// Whether [`Self::inputs`] are all the legal ones that are no example.
    pub fn lists_all(&self) -> bool {
        self.legal.and_then(Legal::size).is_some_and(|size| size <= FEW)
    }

    /// All that `inputs` states, if they are finite.
    pub fn legal_inputs(&self) -> impl Iterator<Item = Vec<u8>> {
        self.legal.into_iter().flat_map(Legal::all).map(|values| self.spell(values))
    }

    /// Inputs that are no example, each once. With the seed 0 the smallest are among the first.
    pub fn inputs(&self, reach: Reach, seed: u64) -> impl Iterator<Item = Derived> {
        let mut seen: HashSet<Vec<u8>> =
            self.puzzle.cases.iter().map(|case| case.as_case().input.packed().into()).collect();
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut smallest =
            self.patterns[0].smallest(reach, if seed == 0 { 1100 } else { 0 }).into_iter();
        let mut listed = Vec::from_iter(self.legal_inputs().take_while(|_| self.lists_all()));
        rng.shuffle(&mut listed);
        std::iter::from_fn(move || {
            if self.lists_all() {
                return std::iter::from_fn(|| listed.pop())
                    .find(|it| !seen.contains(it))
                    .map(Derived::plain);
            }
            (0..PATIENCE).find_map(|_| {
                let ordered = (rng.u8(..3) == 0).then(|| smallest.next()).flatten();
                let new = match ordered {
                    Some(piece) => {
                        self.finished(piece, 0, &mut Mood::plain(reach, rng.fork(), &self.literals))
                    }
                    None => self.random(reach, &mut rng),
                };
                new.filter(|new| seen.insert(new.input.clone()))
            })
        })
    }

    /// Inputs that are a step simpler, and as near to the examples. The simplest come first.
    pub fn simpler(&self, than: &Derived) -> Vec<Derived> {
        let mood = &mut Mood::plain(Reach::Near, fastrand::Rng::with_seed(0), &self.literals);
        let pieces = than.piece.iter().flat_map(|piece| self.patterns[0].simpler(piece));
        let mut all = Vec::from_iter(pieces.filter_map(|piece| self.finished(piece, 0, mood)));
        all.retain(|it| it.simplicity() < than.simplicity());
        all.sort_by(|a, b| a.simplicity().cmp(&b.simplicity()));
        all.dedup_by(|a, b| a.input == b.input);
        all
    }

    /// One value for each argument, written as the examples are.
    fn spell(&self, values: Vec<Value>) -> Vec<u8> {
        let whole = <[Value; 1]>::try_from(values).map_or_else(Value::List, |[only]| only);
        self.packed(&self.patterns[0].spell(&whole))
    }

    fn random(&self, reach: Reach, rng: &mut fastrand::Rng) -> Option<Derived> {
        if let Some(values) = self.legal.filter(|_| rng.bool()).and_then(|legal| legal.draw(rng)) {
            return Some(Derived { level: 1, ..Derived::plain(self.spell(values)) });
        }
        let mood = &mut Mood::random(reach, rng.fork(), &self.literals);
        let which = usize::from(mood.reach == Reach::Far && rng.u8(..4) == 0);
        let pattern = &self.patterns[which];
        let piece = match rng.bool() {
            true => pattern.draw(mood),
            false => pattern.mutant(mood),
        };
        self.finished(piece, which, mood)
    }

    /// `None` unless the piece can be made to obey what it must.
    fn finished(&self, mut piece: Piece, which: usize, mood: &mut Mood) -> Option<Derived> {
        let pattern = &self.patterns[which];
        pattern.mend(&mut piece, mood);
        let text = pattern.allows(&piece, mood.reach).then(|| pattern.write(&piece))?;
        let input = self.packed(&text);
        let is_legal = self.legal.is_none_or(|legal| legal.holds(Input::unpack(&input)));
        (is_legal && text.len() <= self.longest).then(|| Derived {
            input,
            level: mood.level(),
            piece: Some(piece).filter(|_| which == 0),
        })
    }

    fn packed(&self, text: &str) -> Vec<u8> {
        if self.has_arguments {
            return Input { text: b"", args: Some(format!("{text}\0").as_bytes()) }.packed().into();
        }
        let is_ended = self.puzzle.cases.iter().any(|case| case.input.ends_with(b"\n"));
        format!("{text}{}", if is_ended { "\n" } else { "" }).into()
    }
}

impl Derived {
    /// One that cannot be made simpler.
    pub fn plain(input: Vec<u8>) -> Self {
        Self { input, level: 0, piece: None }
    }

    /// The simpler input is the lesser.
    pub fn simplicity(&self) -> impl Ord + use<'_> {
        (self.input.len(), &self.input)
    }
}

/// The different arguments of all the cases.
fn arguments(cases: &[StoredCase]) -> Option<Vec<String>> {
    let mut seen = HashSet::new();
    let all = cases.iter().flat_map(|case| case.as_case().input.arguments());
    let small =
        all.filter(|it| it.len() <= USUAL_EXAMPLE && seen.insert(*it)).take(5 * MOST_EXAMPLES);
    small
        .map(|it| String::from_utf8(it.into()).ok())
        .collect::<Option<Vec<_>>>()
        .filter(|all| !all.is_empty())
}

/// The text of each small example without its final newline, or its arguments with NUL between.
fn examples(cases: &[StoredCase], has_arguments: bool) -> Option<Vec<String>> {
    let mut inputs = Vec::from_iter(cases.iter().map(|case| case.as_case().input));
    inputs.sort_by_key(|input| input.size());
    let most =
        if inputs.first()?.size() <= USUAL_EXAMPLE { USUAL_EXAMPLE } else { LARGEST_EXAMPLE };
    let text = |input: Input| {
        if !has_arguments {
            return String::from_utf8(input.text.strip_suffix(b"\n").unwrap_or(input.text).into())
                .ok();
        }
        let has_both = input.args.is_some() && !input.text.is_empty();
        String::from_utf8(Vec::from_iter(input.arguments()).join(&0)).ok().filter(|_| !has_both)
    };
    let small = inputs.into_iter().filter(|input| input.size() <= most).take(MOST_EXAMPLES);
    small.map(text).collect::<Option<Vec<_>>>().filter(|texts| !texts.is_empty())
}
