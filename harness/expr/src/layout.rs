//! Goals that an expression meets by telling rows apart: its value picks the right entry of a table.

use super::operator::{Operator, Precedence};
use super::spelling::Spelling;

/// What is built around an index. Rows of one class want the same entry.
pub enum Layout {
    /// Nothing: any values will do.
    Bare,
    Cells(Cells),
    Bits(Bits),
}

/// `[a,b][INDEX]` or `b"ab"[INDEX]`.
pub struct Cells {
    /// The entry of each class.
    pub texts: Vec<String>,
    /// For a place that no row picks.
    pub filler: String,
    /// Before, between and after the entries.
    pub marks: [&'static str; 3],
    /// What is then done to the entry, with any literal operand.
    pub then: Vec<(Operator, Option<u128>)>,
}

/// `MASK>>INDEX&7`, or `MASK>>INDEX&1>0` for truths. Entries may overlap.
pub struct Bits {
    /// The entry of each class.
    pub values: Vec<u128>,
    pub is_truth: bool,
    /// The types to try for the mask, narrowest first.
    pub words: Vec<MaskType>,
    pub max_mask: u128,
}

pub struct MaskType {
    pub bits: u32,
    pub is_signed: bool,
    /// What gives the literal its type, if its surroundings do not.
    pub suffix: &'static str,
}

/// An index's value and the class of a row, or `None` if the index panics there.
pub type Pick = Option<(u128, usize)>;

impl Cells {
    fn cost(&self, text: &str) -> usize {
        text.len() + self.marks[1].len()
    }

    fn spell<'a>(&self, cells: impl Iterator<Item = &'a str>, index: Spelling) -> Spelling {
        let [open, separator, close] = self.marks;
        let table = [open, &cells.collect::<Vec<_>>().join(separator), close].concat();
        self.then.iter().fold(Spelling::element(&table, index), |inner, &(operator, literal)| {
            Spelling::operation(operator, inner, literal.map(Spelling::atom))
        })
    }
}

impl Bits {
    fn window(&self) -> u128 {
        let largest = self.values.iter().copied().max().unwrap_or(0).max(1);
        u128::MAX >> largest.leading_zeros()
    }

    /// The bits of the mask that the rows fix, and what to.
    fn solve(&self, word: &MaskType, picks: impl Iterator<Item = Pick>) -> Option<(u128, u128)> {
        let (window, mut known, mut ones) = (self.window(), 0, 0);
        let usable = u128::MAX >> (128 - word.bits + u32::from(word.is_signed));
        for pick in picks {
            let (index, class) = pick?;
            let (distance, value) = (index as u32 & (word.bits - 1), self.values[class]);
            let clashes = (ones ^ value << distance) & known & window << distance != 0;
            if clashes || value > usable >> distance {
                return None;
            }
            (known, ones) = (known | window << distance, ones | value << distance);
        }
        Some((known, ones))
    }

    fn spell(
        &self,
        word: &MaskType,
        (known, ones): (u128, u128),
        index: Spelling,
    ) -> Option<Spelling> {
        // Truths may as well be the zeros, if that makes a smaller number.
        let zeros = known & !ones;
        let is_inverted = self.is_truth && zeros < ones;
        let mask = Some(if is_inverted { zeros } else { ones }).filter(|&m| m <= self.max_mask)?;
        let mask = Spelling::atom(format!("{mask}{}", word.suffix));
        let shifted = Spelling::operation(Operator::Shr, mask, Some(index));
        let entry =
            Spelling::operation(Operator::And, shifted, Some(Spelling::atom(self.window())));
        Some(match (self.is_truth, is_inverted) {
            (false, _) => entry,
            (_, false) => Spelling::operation(Operator::Greater, entry, Some(Spelling::atom(0))),
            (_, true) => Spelling::operation(Operator::Greater, Spelling::atom(1), Some(entry)),
        })
    }
}

impl Layout {
    /// The fewest bytes that this adds to an index.
    pub fn overhead(&self) -> usize {
        let index = Spelling::atom("");
        match self {
            Self::Bare => 0,
            Self::Cells(cells) => {
                let texts = cells.texts.iter().map(String::as_str);
                cells.spell(texts, index).binding(Precedence::LOOSEST).len()
            }
            Self::Bits(bits) if bits.is_truth => "1>>&1>0".len(),
            Self::Bits(_) => "1>>&1".len(),
        }
    }

    /// The greatest index that fits in `spare` bytes beyond the overhead, if there is a limit.
    pub fn last_index(&self, spare: usize) -> Option<usize> {
        let Self::Cells(cells) = self else { return None };
        Some(cells.texts.len() - 1 + spare / cells.cost(&cells.filler))
    }
}

/// One thread's means to try an index in a layout.
pub struct Fitter<'a> {
    layout: &'a Layout,
    /// An open hash table of the values met and their classes. Those of an earlier round are void.
    places: Vec<(u64, u128, usize)>,
    /// The round in which each class was last met.
    classes: Vec<u64>,
    round: u64,
}

impl<'a> Fitter<'a> {
    pub fn new(layout: &'a Layout, rows: usize) -> Self {
        let places = vec![(0, 0, 0); (2 * rows).next_power_of_two().max(256)];
        let classes = if let Layout::Cells(cells) = layout { cells.texts.len() } else { 0 };
        Self { layout, places, classes: vec![0; classes], round: 0 }
    }

    /// The whole answer, if `index`, which makes these picks, fits in `spare` bytes beyond the overhead.
    pub fn fit(
        &mut self,
        picks: impl Iterator<Item = Pick> + Clone,
        spare: usize,
        index: impl Fn() -> Spelling,
    ) -> Option<Spelling> {
        self.round += 1;
        match self.layout {
            Layout::Bare => {
                picks.into_iter().all(|pick| pick.and_then(|p| self.place(p)).is_some()).then(index)
            }
            Layout::Bits(bits) => bits
                .words
                .iter()
                .find_map(|word| bits.spell(word, bits.solve(word, picks.clone())?, index())),
            Layout::Cells(cells) => {
                let mut table =
                    vec![cells.filler.as_str(); self.measure(cells, picks.clone(), spare)?];
                for (at, class) in picks.flatten() {
                    table[at as usize] = &cells.texts[class];
                }
                Some(cells.spell(table.into_iter(), index()))
            }
        }
    }

    /// How many cells the table needs, unless that takes more than `spare` bytes.
    fn measure(
        &mut self,
        cells: &Cells,
        picks: impl Iterator<Item = Pick>,
        spare: usize,
    ) -> Option<usize> {
        let (filler, last) = (cells.cost(&cells.filler), self.layout.last_index(spare)?);
        let (mut size, mut repeats) = (cells.texts.len(), 0);
        for pick in picks {
            let (at, class) = pick.filter(|&(at, _)| at <= last as u128)?;
            if self.place((at, class))? {
                if std::mem::replace(&mut self.classes[class], self.round) == self.round {
                    repeats += cells.cost(&cells.texts[class]).saturating_sub(filler);
                }
                size = size.max(at as usize + 1);
                if repeats + (size - cells.texts.len()) * filler > spare {
                    return None;
                }
            }
        }
        Some(size)
    }

    /// Gives a value to a class, and says whether that is news. `None` if another class has it.
    fn place(&mut self, (value, class): (u128, usize)) -> Option<bool> {
        let hash = (value as u64 ^ (value >> 64) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut at = (hash >> (64 - self.places.len().ilog2())) as usize;
        loop {
            match self.places[at] {
                (round, ..) if round != self.round => break,
                (_, met, owner) if met == value => return (owner == class).then_some(false),
                _ => at = (at + 1) & (self.places.len() - 1),
            }
        }
        self.places[at] = (self.round, value, class);
        Some(true)
    }
}
