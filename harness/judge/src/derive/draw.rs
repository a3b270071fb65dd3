//! Fresh pieces: at random, or the smallest in order.

use fastrand::Rng;

use super::Reach;
use super::literals::Literals;
use super::pattern::{Layout, Pattern};
use super::piece::{Class, Piece};

/// How many times larger than in the examples a far input's numbers may be, at each level.
const GROWTH: [i128; 6] = [1, 4, 30, 1000, 100_000, 100_000_000_000];
/// The same for its rows. The longest pass what a byte can count.
const LENGTHENING: [i128; 5] = [1, 2, 3, 6, 40];
const LONGEST_ROW: i128 = 300;
/// What a far string may hold besides letters and digits, unless the examples have many signs.
const COMMON_SIGNS: &str = " .,-";

/// The choices that hold throughout one input. Inputs that each dwell on something find more
/// than those that mix everything.
pub struct Mood<'a> {
    pub rng: Rng,
    pub reach: Reach,
    pub keeps_facts: bool,
    pub literals: &'a Literals,
    growth: usize,
    lengthening: usize,
    /// Whether numbers, rows and alphabets are as small as they can be, so that much repeats.
    has_few_values: bool,
    has_short_rows: bool,
    has_negatives: bool,
    has_new_letters: bool,
    /// In a sparse input, all but one item in so many are the same. Only then are gaps and runs long.
    sparseness: u32,
    /// Chooses that item among the examples'.
    background: u32,
    /// The numbers drawn so far.
    recent: Vec<i128>,
    /// How many more items may be drawn.
    room: i128,
}

impl<'a> Mood<'a> {
    pub fn plain(reach: Reach, rng: Rng, literals: &'a Literals) -> Self {
        Self {
            rng,
            reach,
            keeps_facts: reach == Reach::Near,
            literals,
            growth: 0,
            lengthening: 0,
            has_few_values: false,
            has_short_rows: false,
            has_negatives: false,
            has_new_letters: false,
            sparseness: 1,
            background: 0,
            recent: Vec::new(),
            room: 4 * LONGEST_ROW,
        }
    }

    pub fn random(reach: Reach, mut rng: Rng, literals: &'a Literals) -> Self {
        let is_far = reach == Reach::Far && rng.u8(..4) > 0;
        let mut level = |odds: &[u32]| {
            let roll = rng.u32(..100);
            odds.iter().take_while(|&&below| is_far && roll >= below).count()
        };
        let (growth, lengthening) = (level(&[35, 62, 80, 90, 96]), level(&[45, 75, 92, 98]));
        Self {
            keeps_facts: !is_far || rng.bool(),
            growth,
            lengthening,
            has_few_values: rng.u8(..4) == 0,
            has_short_rows: lengthening == 0 && rng.u8(..3) == 0,
            has_negatives: is_far && rng.u8(..8) == 0,
            has_new_letters: is_far && rng.bool(),
            sparseness: if is_far && rng.u8(..4) == 0 { 4 << rng.u32(..5) } else { 1 },
            background: if is_far { rng.u32(..) } else { 0 },
            ..Self::plain(if is_far { Reach::Far } else { Reach::Near }, rng, literals)
        }
    }

    pub fn level(&self) -> usize {
        usize::from(self.reach == Reach::Far) + self.growth.max(self.lengthening)
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn any<'t, T>(&mut self, all: &'t [T]) -> Option<&'t T> {
        (!all.is_empty()).then(|| &all[self.index(all.len())])
    }

    /// The same on every machine, which a random `usize` is not.
    pub fn index(&mut self, count: usize) -> usize {
        self.rng.u32(..count.max(1) as u32) as usize
    }
}

impl Pattern {
    pub fn draw(&self, mood: &mut Mood) -> Piece {
        let is_listed = mood.reach == Reach::Near || !mood.has_new_letters || !mood.one_in(3);
        if let Some(word) = mood.any(&self.vocabulary).filter(|_| is_listed) {
            return word.clone();
        }
        match &self.layout {
            Layout::Number(digits) => {
                Piece::Number(self.draw_number(10_i128.pow(digits.places), mood))
            }
            Layout::Letter(letters) => Piece::Letter(draw_letter(letters, mood)),
            Layout::Fixed(_) => Piece::Row(Vec::new()),
            Layout::Fields(fields) => {
                Piece::Row(fields.iter().map(|(_, it)| it.draw(mood)).collect())
            }
            Layout::Items { item, .. } => {
                let literals = mood.literals;
                match mood.any(&literals.words).filter(|_| self.is_text() && mood.one_in(10)) {
                    Some(word) => word.clone(),
                    None => self.draw_row(item, mood),
                }
            }
        }
    }

    /// `one` is the piece for the number 1.
    fn draw_number(&self, one: i128, mood: &mut Mood) -> i128 {
        let [mut low, mut high] = self.bounds;
        if mood.reach == Reach::Far {
            high = high.max(-low).max(4 * one) * GROWTH[mood.growth];
            low = if mood.has_negatives || low < 0 { -high } else { 0 };
        }
        let start = 0.clamp(low, high);
        let (literals, step) = (mood.literals, mood.rng.i128(-1..=1));
        let number = match mood.rng.u8(..10) {
            _ if mood.has_few_values && mood.growth == 0 => {
                Some(start + mood.rng.i128(-3..=3) * one)
            }
            0 | 1 => {
                let at = mood.index(mood.recent.len());
                mood.recent.get(at).map(|it| it + step)
            }
            2 => mood.any(&literals.numbers).map(|it| it * one + step),
            3 => {
                mood.any(&literals.numbers).map(|it| it * one * mood.rng.i128(-2..30) + step * step)
            }
            4 => mood.any(&self.seen).map(|it| it.size() + step),
            5 => {
                let base = [2, 10][mood.index(2)];
                Some(i128::pow(base, mood.rng.u32(..=high.max(1).ilog(base))) + step)
            }
            6 | 7 => Some(mood.rng.i128(low..=high) >> mood.rng.u32(..=high.max(1).ilog2())),
            _ => None,
        };
        let fallback =
            if mood.has_few_values && mood.growth == 0 { start } else { mood.rng.i128(low..=high) };
        let number = number.filter(|it| (low..=high).contains(it)).unwrap_or(fallback);
        mood.recent.push(number);
        number
    }

    fn draw_row(&self, item: &Self, mood: &mut Mood) -> Piece {
        let [mut least, mut most] = self.bounds;
        if mood.reach == Reach::Far {
            // Most words of a sentence stay words.
            let is_word = self.seen.len() > 12 && !mood.one_in(4);
            let lengthening = if is_word { mood.lengthening.min(1) } else { mood.lengthening };
            most = (most.max(3) * LENGTHENING[lengthening]).min(most.max(LONGEST_ROW));
            least = i128::from(least > 0 && !mood.one_in(8));
        }
        let most = if mood.has_short_rows { most.min(least + 3) } else { most };
        let length = mood.rng.i128(least..=most.min(mood.room).max(least));
        mood.room -= length;
        let (mut items, mut last) = (Vec::new(), Class::Edge);
        let background = item.seen.get(mood.background as usize % item.seen.len().max(1));
        let background =
            background.filter(|it| mood.sparseness > 1 && !matches!(it, Piece::Row(_)));
        for left in (0..length).rev() {
            if let Some(background) = background.filter(|_| !mood.one_in(mood.sparseness)) {
                last = background.class();
                items.push(background.clone());
                continue;
            }
            let fits = |next: &Piece| {
                self.neighbours.contains(&[last, next.class()])
                    && (left > 0 || self.neighbours.contains(&[next.class(), Class::Edge]))
            };
            let tries =
                if mood.keeps_facts && item.seen.first().is_some_and(|it| it.items().is_empty()) {
                    12
                } else {
                    0
                };
            let next =
                (0..tries).map(|_| item.draw(mood)).find(fits).unwrap_or_else(|| item.draw(mood));
            last = next.class();
            items.push(next);
        }
        Piece::Row(items)
    }

    /// About `count` pieces, the smallest first.
    pub fn smallest(&self, reach: Reach, count: usize) -> Vec<Piece> {
        let ([low, high], is_far) = (self.bounds, reach == Reach::Far);
        let all: Vec<_> = match &self.layout {
            _ if !self.vocabulary.is_empty() => self.vocabulary.clone(),
            Layout::Number(digits) => {
                let (one, start) =
                    (10_i128.pow(digits.places), if is_far { 0 } else { 0.clamp(low, high) });
                let around = (0..count as i128)
                    .flat_map(|step| [start + step * one, start - (step + 1) * one]);
                let is_wanted =
                    |it: &i128| (low..=high).contains(it) || is_far && (*it >= -2 || low < 0);
                around.filter(is_wanted).take(count).map(Piece::Number).collect()
            }
            Layout::Letter(letters) => letters.iter().copied().map(Piece::Letter).collect(),
            Layout::Fixed(_) => vec![Piece::Row(Vec::new())],
            Layout::Fields(fields) => {
                let free =
                    fields.iter().filter(|(_, it)| !matches!(it.layout, Layout::Fixed(_))).count();
                let each = (1..)
                    .take_while(|it: &usize| it.saturating_pow(free.max(1) as u32) <= count)
                    .count();
                rows(&Vec::from_iter(fields.iter().map(|(_, it)| it.smallest(reach, each))))
            }
            Layout::Items { item, .. } => {
                let of_length = |length: usize| {
                    let each = (1..)
                        .take_while(|it: &usize| {
                            it.saturating_pow(length.max(1) as u32) <= count / 4
                        })
                        .count();
                    rows(&vec![item.smallest(reach, each.max(1)); length])
                };
                let least = if is_far { 0 } else { low as usize };
                (least..least + 4).flat_map(of_length).collect()
            }
        };
        all.into_iter().take(count).collect()
    }
}

/// Every row with one of each of `choices`.
fn rows(choices: &[Vec<Piece>]) -> Vec<Piece> {
    let rows = choices.iter().fold(vec![Vec::new()], |rows, next| {
        let longer = |row: &Vec<Piece>| {
            Vec::from_iter(next.iter().map(|it| [&row[..], std::slice::from_ref(it)].concat()))
        };
        rows.iter().flat_map(longer).collect()
    });
    rows.into_iter().map(Piece::Row).collect()
}

fn draw_letter(letters: &[char], mood: &mut Mood) -> char {
    let literals = mood.literals;
    let usual = match mood.has_few_values {
        true => &letters[..letters.len().min(3)],
        false => letters,
    };
    let usual = mood.any(usual).copied().unwrap_or('a');
    if !mood.has_new_letters {
        return usual;
    }
    let has_many_signs = letters.iter().filter(|it| it.is_ascii_punctuation()).count() > 3;
    let new = match (mood.rng.u8(..16), usual) {
        (0, _) => mood.any(&literals.letters).copied(),
        (1, _) if has_many_signs => Some(mood.rng.char(' '..='~')),
        (1, _) if letters.iter().any(|it| it.is_alphabetic()) => {
            let others = [mood.rng.lowercase(), mood.rng.uppercase(), mood.rng.digit(10)];
            let all = Vec::from_iter(others.into_iter().chain(COMMON_SIGNS.chars()));
            mood.any(&all).copied()
        }
        (2..10, 'a'..='z') => Some(mood.rng.lowercase()),
        (2..10, 'A'..='Z') => Some(mood.rng.uppercase()),
        (2..10, '0'..='9') => Some(mood.rng.digit(10)),
        _ => None,
    };
    new.unwrap_or(usual)
}
