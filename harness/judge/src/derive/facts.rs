//! What every example may obey at one place, and how to make a changed piece obey it again.

use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;

use super::pattern::Layout;
use super::piece::Piece;

/// With fewer different numbers, any of them could be odd or prime by chance.
const LEAST_NUMBERS: usize = 3;
/// A fact is firm once it had about this many chances to fail.
const FIRM: usize = 5;
/// How far a number is moved to make it obey.
const MOST_MOVE: i128 = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    /// Of a number, or of a row's length.
    Size(Arithmetic),
    Length(usize),
    Ascending,
    Descending,
    Distinct,
    NoRepeats,
    /// Its items count up from this, in any order.
    Permutation(i128),
    /// No number in it is above its length, as indices are not.
    Indices,
    /// Its first item is the number of the others.
    Counted,
    Rectangular,
    Square,
    Symmetric,
    /// Each of these opening brackets, with the closing one after it, nests properly.
    Balanced(&'static str),
    Has(Piece),
    HasOnce(Piece),
    /// Which of less, equal and greater the first may be.
    Relation([Measure; 2], [bool; 3]),
    /// The first field is an item of the second.
    Member([usize; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Arithmetic {
    Multiple(i128),
    Odd,
    NonZero,
    PowerOfTwo,
    Prime,
    Square,
}

/// A number that one field gives. `path` leads to it through nested fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Measure {
    path: Vec<usize>,
    what: Quantity,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Quantity {
    Value,
    Length,
    /// The length of the first item.
    Width,
    Greatest,
}

impl Fact {
    /// All that hold, and then the firm ones among them.
    pub fn obeyed_by(layout: &Layout, seen: &[Piece]) -> (Vec<Self>, Vec<Self>) {
        let mut facts = Self::candidates(layout, seen);
        facts.retain(|fact| seen.iter().all(|piece| fact.holds(piece)));
        let firm = facts.iter().filter(|fact| fact.is_firm(seen)).cloned().collect();
        (facts, firm)
    }

    /// In the order in which they are restored.
    fn candidates(layout: &Layout, seen: &[Piece]) -> Vec<Self> {
        use Arithmetic::*;
        let sizes = distinct(seen.iter().map(Piece::size));
        let varies = |all: &[Arithmetic]| {
            Vec::from_iter(all.iter().filter(|_| sizes >= LEAST_NUMBERS).map(|&it| Self::Size(it)))
        };
        let Some(first) = seen.first() else { return Vec::new() };
        match layout {
            Layout::Number(digits) if digits.places > 0 => {
                vec![Self::Size(Multiple(10)), Self::Size(NonZero)]
            }
            Layout::Number(_) => varies(&[
                Multiple(10),
                Multiple(5),
                Multiple(2),
                Odd,
                NonZero,
                PowerOfTwo,
                Prime,
                Square,
            ]),
            Layout::Letter(_) | Layout::Fixed(_) => Vec::new(),
            Layout::Fields(_) => relations(layout, seen),
            Layout::Items { item, .. } => {
                let mut all = varies(&[Multiple(2), Multiple(3), Odd, PowerOfTwo, Square]);
                all.push(Self::Length(first.items().len()));
                match item.layout {
                    Layout::Number(_) => all.extend([
                        Self::Permutation(0),
                        Self::Permutation(1),
                        Self::Indices,
                        Self::Counted,
                    ]),
                    Layout::Items { .. } => {
                        all.extend([Self::Rectangular, Self::Square, Self::Symmetric])
                    }
                    _ => {}
                }
                all.extend([Self::Distinct, Self::Ascending, Self::Descending]);
                let leaves = BTreeSet::from_iter(seen.iter().flat_map(Piece::leaves));
                let has_any =
                    |signs: &str| signs.chars().any(|it| leaves.contains(&Piece::Letter(it)));
                all.extend(
                    ["()[]{}", "<>"].into_iter().filter(|it| has_any(it)).map(Self::Balanced),
                );
                // Any few words share a letter, and most have no double one.
                let is_common = |leaf: &&Piece| matches!(leaf, Piece::Letter('a'..='z'));
                all.extend((!leaves.iter().any(is_common)).then_some(Self::NoRepeats));
                let marks = BTreeSet::from_iter(first.leaves())
                    .into_iter()
                    .filter(|it| !is_common(it) && seen.len() >= LEAST_NUMBERS);
                all.extend(marks.flat_map(|it| [Self::Has(it.clone()), Self::HasOnce(it.clone())]));
                all
            }
        }
    }

    fn is_firm(&self, seen: &[Piece]) -> bool {
        let different = HashSet::<&Piece>::from_iter(seen);
        let chances = match self {
            Self::Rectangular => {
                different.iter().map(|it| it.items().len().saturating_sub(1)).sum()
            }
            Self::Balanced(_) | Self::Length(2..) | Self::HasOnce(Piece::Letter(_)) => {
                different.len()
            }
            // A count that is right for lists of several lengths.
            Self::Counted => 2 * distinct(seen.iter().map(Piece::size)),
            Self::Relation([a, b], [false, true, false])
                if a.what != b.what || a.what != Quantity::Value =>
            {
                2 * distinct(seen.iter().map(|it| a.of(it))) + usize::from(a.what != b.what)
            }
            _ => 0,
        };
        chances >= FIRM
    }

    pub fn holds(&self, piece: &Piece) -> bool {
        let items = piece.items();
        let count = |wanted: &Piece| piece.leaves().into_iter().filter(|&it| it == wanted).count();
        match self {
            Self::Size(arithmetic) => arithmetic.holds(piece.size()),
            Self::Length(length) => items.len() == *length,
            Self::Ascending => items.is_sorted(),
            Self::Descending => items.iter().rev().is_sorted(),
            Self::Distinct => distinct(items) == items.len(),
            Self::NoRepeats => items.windows(2).all(|pair| pair[0] != pair[1]),
            Self::Permutation(first) => BTreeSet::from_iter(items.iter().map(Piece::size))
                .into_iter()
                .eq(*first..first + piece.size()),
            Self::Indices => items.iter().all(|item| item.size() <= piece.size()),
            Self::Counted => items.first().is_some_and(|count| count.size() + 1 == piece.size()),
            Self::Rectangular => items.iter().all(|row| row.size() == items[0].size()),
            Self::Square => items.iter().all(|row| row.size() == piece.size()),
            Self::Symmetric => (0..items.len())
                .all(|a| (0..a).all(|b| items[a].items().get(b) == items[b].items().get(a))),
            Self::Balanced(pairs) => {
                let leaves = Vec::from_iter(piece.leaves().into_iter().cloned());
                balanced(&leaves, pairs) == leaves
            }
            Self::Has(leaf) => count(leaf) > 0,
            Self::HasOnce(leaf) => count(leaf) == 1,
            Self::Relation([a, b], allowed) => {
                a.of(piece).zip(b.of(piece)).is_none_or(|(a, b)| allowed[place(a.cmp(&b))])
            }
            Self::Member([item, list]) => items[*list].items().contains(&items[*item]),
        }
    }

    /// Where there is no easy way, the piece stays as it is and is thrown away.
    pub fn restore(&self, piece: &mut Piece) {
        let size = piece.size();
        match (self, piece) {
            (Self::Size(arithmetic), piece) => {
                let nearest = (size..size + MOST_MOVE).find(|&it| arithmetic.holds(it));
                resize(piece, nearest.unwrap_or(size));
            }
            (Self::Length(length), piece) => resize(piece, *length as i128),
            (Self::Relation([a, b], [false, true, false]), piece) => {
                let (follows, leads) = if a.what == Quantity::Value { (a, b) } else { (b, a) };
                if let Some(size) = leads
                    .of(piece)
                    .filter(|_| matches!(follows.what, Quantity::Value | Quantity::Length))
                {
                    resize(follows.part(piece), size);
                }
            }
            (fact, Piece::Row(items)) => fact.restore_row(items),
            _ => {}
        }
    }

    fn restore_row(&self, items: &mut Vec<Piece>) {
        let length = items.len() as i128;
        match self {
            Self::Ascending => items.sort(),
            Self::Descending => items.sort_by(|a, b| b.cmp(a)),
            Self::Distinct => {
                let mut seen = BTreeSet::new();
                items.retain(|item| seen.insert(item.clone()));
            }
            Self::NoRepeats => items.dedup(),
            Self::Permutation(first) => {
                let mut order = Vec::from_iter(0..items.len());
                order.sort_by_key(|&at| items[at].clone());
                (*first..).zip(order).for_each(|(rank, at)| items[at] = Piece::Number(rank));
            }
            Self::Indices => items
                .iter_mut()
                .filter(|it| it.size() > length)
                .for_each(|it| resize(it, it.size() % length)),
            Self::Counted => items.iter_mut().take(1).for_each(|count| resize(count, length - 1)),
            Self::Rectangular | Self::Square => {
                let width = if *self == Self::Square { length } else { items[0].size() };
                items.iter_mut().for_each(|row| resize(row, width));
            }
            Self::Symmetric => {
                for (a, b) in (0..items.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    if let (Some(cell), Piece::Row(row)) =
                        (items[b].items().get(a).cloned(), &mut items[a])
                    {
                        row.get_mut(b).into_iter().for_each(|it| *it = cell.clone());
                    }
                }
            }
            Self::Balanced(pairs) if items.iter().all(|it| matches!(it, Piece::Letter(_))) => {
                *items = balanced(items, pairs)
            }
            Self::Member([item, list]) => {
                let all = items[*list].items();
                let chosen =
                    all.get(items[*item].size().unsigned_abs() as usize % all.len().max(1));
                items[*item] = chosen.unwrap_or(&items[*item]).clone();
            }
            _ => {}
        }
    }
}

impl Arithmetic {
    fn holds(self, number: i128) -> bool {
        match self {
            Self::Multiple(of) => number % of == 0,
            Self::Odd => number % 2 != 0,
            Self::NonZero => number != 0,
            Self::PowerOfTwo => number.count_ones() == 1,
            Self::Square => number >= 0 && number.isqrt().pow(2) == number,
            // A larger number with no small factor will do.
            Self::Prime => number > 1 && (2..=number.isqrt().min(1000)).all(|it| number % it != 0),
        }
    }
}

impl Measure {
    /// All that the fields of this layout give.
    fn all(layout: &Layout, path: &[usize]) -> Vec<Self> {
        let quantities: &[Quantity] = match layout {
            Layout::Number(_) => &[Quantity::Value],
            Layout::Items { item, .. } if matches!(item.layout, Layout::Items { .. }) => {
                &[Quantity::Length, Quantity::Width, Quantity::Greatest]
            }
            Layout::Items { .. } => &[Quantity::Length, Quantity::Greatest],
            Layout::Fields(fields) => {
                let each = (0..)
                    .zip(fields)
                    .map(|(at, (_, it))| Self::all(&it.layout, &[path, &[at]].concat()));
                return each.flatten().collect();
            }
            _ => &[],
        };
        quantities.iter().map(|&what| Self { path: path.into(), what }).collect()
    }

    fn of(&self, whole: &Piece) -> Option<i128> {
        let part = self.path.iter().try_fold(whole, |piece, &at| piece.items().get(at))?;
        match self.what {
            Quantity::Value | Quantity::Length => Some(part.size()),
            Quantity::Width => part.items().first().map(Piece::size),
            Quantity::Greatest => part.leaves().into_iter().filter_map(Piece::number).max(),
        }
    }

    /// For a whole that has it.
    fn part<'p>(&self, whole: &'p mut Piece) -> &'p mut Piece {
        self.path.iter().fold(whole, |piece, &at| match piece {
            Piece::Row(items) => &mut items[at],
            leaf => leaf,
        })
    }
}

/// How the measures of different fields compare in every example.
fn relations(layout: &Layout, seen: &[Piece]) -> Vec<Fact> {
    let (measures, mut all) = (Measure::all(layout, &[]), Vec::new());
    for (at, b) in measures.iter().enumerate() {
        for a in measures[..at].iter().filter(|a| a.path[0] != b.path[0]) {
            let mut allowed = [false; 3];
            let pairs = seen.iter().filter_map(|piece| a.of(piece).zip(b.of(piece)));
            pairs.for_each(|(a, b)| allowed[place(a.cmp(&b))] = true);
            let is_meant = a.what == b.what || [a.what, b.what].contains(&Quantity::Value);
            if is_meant && allowed.contains(&true) && !(allowed[0] && allowed[2]) {
                all.push(Fact::Relation([a.clone(), b.clone()], allowed));
            }
        }
    }
    let count = seen[0].items().len();
    let pairs = (0..count).flat_map(|item| (0..count).map(move |list| [item, list]));
    all.extend(pairs.map(Fact::Member));
    all
}

fn place(order: Ordering) -> usize {
    (order as i8 + 1) as usize
}

/// Sets a number, or repeats or cuts the items of a row.
fn resize(piece: &mut Piece, size: i128) {
    match piece {
        Piece::Number(number) => *number = size,
        Piece::Row(items) => *items = items.iter().cycle().take(size as usize).cloned().collect(),
        Piece::Letter(_) => {}
    }
}

/// `letters` without the brackets that close nothing, and with those that are missing at the end.
fn balanced(letters: &[Piece], pairs: &str) -> Vec<Piece> {
    let (mut kept, mut awaited) = (Vec::new(), Vec::new());
    for letter in letters {
        match pairs.chars().position(|it| *letter == Piece::Letter(it)) {
            Some(at) if at % 2 == 0 => awaited.extend(pairs.chars().nth(at + 1).map(Piece::Letter)),
            Some(_) if awaited.pop_if(|it| it == letter).is_none() => continue,
            _ => {}
        }
        kept.push(letter.clone());
    }
    kept.into_iter().chain(awaited.into_iter().rev()).collect()
}

/// How many different ones there are.
pub fn distinct<T: Hash + Eq>(all: impl IntoIterator<Item = T>) -> usize {
    HashSet::<T>::from_iter(all).len()
}
