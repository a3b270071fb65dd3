//! All that the examples show about one place in an input, and how a piece is written there.

use std::collections::BTreeSet;

use super::Reach;
use super::draw::Mood;
use super::facts::Fact;
use super::piece::{Class, Piece};
use crate::value::Value;

pub struct Pattern {
    pub layout: Layout,
    /// What stands around it, the innermost first.
    pub frames: Vec<Frame>,
    /// The piece of each example.
    pub seen: Vec<Piece>,
    /// The least and the greatest number, or length.
    pub bounds: [i128; 2],
    pub facts: Vec<Fact>,
    /// Those that the examples obey too often for chance. Not even a far input breaks them.
    pub firm_facts: Vec<Fact>,
    pub neighbours: BTreeSet<[Class; 2]>,
    /// The only words that it is likely to take, if it seems to have such a list.
    pub vocabulary: Vec<Piece>,
}

pub enum Layout {
    Number(Digits),
    /// Those that it is likely to take.
    Letter(Vec<char>),
    /// The same text in every example. Its piece is an empty row.
    Fixed(String),
    /// Any number of items of one kind.
    Items {
        separator: String,
        item: Box<Pattern>,
    },
    /// Each field follows its separator.
    Fields(Vec<(String, Pattern)>),
}

#[derive(Clone, Copy, Default)]
pub struct Digits {
    /// How many places a piece counts, and how many of them are written even as zeros.
    pub places: u32,
    pub least_places: usize,
    /// Zeros fill it to this.
    pub width: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Frame {
    Quotes(char),
    Brackets(char, char),
}

impl Pattern {
    pub fn new(layout: Layout, seen: Vec<Piece>) -> Self {
        let sizes = || seen.iter().map(Piece::size);
        let (facts, firm_facts) = Fact::obeyed_by(&layout, &seen);
        Self {
            bounds: [sizes().min().unwrap_or(0), sizes().max().unwrap_or(0)],
            neighbours: seen.iter().flat_map(Piece::neighbours).collect(),
            layout,
            seen,
            facts,
            firm_facts,
            frames: Vec::new(),
            vocabulary: Vec::new(),
        }
    }

    /// The pattern of the item at this place in its row.
    pub fn part(&self, at: usize) -> Option<&Self> {
        match &self.layout {
            Layout::Items { item, .. } => Some(item),
            Layout::Fields(fields) => fields.get(at).map(|(_, field)| field),
            _ => None,
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(&self.layout, Layout::Items { item, .. } if matches!(item.layout, Layout::Letter(_)))
    }

    /// Whether `piece` is as near to the examples as `reach` asks.
    pub fn allows(&self, piece: &Piece, reach: Reach) -> bool {
        let is_usual = || match &self.layout {
            _ if !self.vocabulary.is_empty() => self.vocabulary.contains(piece),
            Layout::Letter(letters) => letters.iter().any(|&it| *piece == Piece::Letter(it)),
            layout => {
                (self.bounds[0]..=self.bounds[1]).contains(&piece.size())
                    && self.facts.iter().all(|fact| fact.holds(piece))
                    && (!matches!(layout, Layout::Items { .. })
                        || piece.neighbours().all(|pair| self.neighbours.contains(&pair)))
            }
        };
        let allows_part = |(at, item): (usize, &Piece)| {
            self.part(at).is_some_and(|part| !part.vanishes_as(item) && part.allows(item, reach))
        };
        let is_whole = match &self.layout {
            Layout::Fields(fields) => fields.len() == piece.items().len(),
            _ => true,
        };
        self.vocabulary.contains(piece)
            || is_whole
                && (reach == Reach::Far || is_usual())
                && self.firm_facts.iter().all(|fact| fact.holds(piece))
                && piece.items().iter().enumerate().all(allows_part)
    }

    /// Whether nothing would be written for `piece`, as in no example.
    fn vanishes_as(&self, piece: &Piece) -> bool {
        self.frames.is_empty() && self.bounds[0] > 0 && *piece == Piece::Row(Vec::new())
    }

    /// Makes `piece` obey the facts again, as far as that is easy.
    pub fn mend(&self, piece: &mut Piece, mood: &mut Mood) {
        if self.vocabulary.contains(piece) {
            return;
        }
        if let Piece::Row(items) = piece {
            for (at, item) in items.iter_mut().enumerate() {
                self.part(at).inspect(|part| part.mend(item, mood));
            }
        }
        for fact in &self.facts {
            if (mood.keeps_facts || self.firm_facts.contains(fact)) && !fact.holds(piece) {
                fact.restore(piece);
            }
        }
    }

    pub fn write(&self, piece: &Piece) -> String {
        self.framed(match (&self.layout, piece) {
            (Layout::Fixed(text), _) => text.clone(),
            (Layout::Number(digits), Piece::Number(number)) => digits.write(*number),
            (_, Piece::Letter(letter)) => letter.to_string(),
            _ => self.joined(piece.items(), Self::write),
        })
    }

    /// A value in the same notation, as far as it has the same parts.
    pub fn spell(&self, value: &Value) -> String {
        match (&self.layout, value) {
            (Layout::Fields(fields), Value::List(items)) if fields.len() == items.len() => {
                self.framed(self.joined(items, Self::spell))
            }
            (Layout::Items { .. }, Value::List(items)) => {
                self.framed(self.joined(items, Self::spell))
            }
            (Layout::Fields(fields), Value::List(items)) => {
                let (separator, field) = &fields[fields.len() - 1];
                self.framed(Vec::from_iter(items.iter().map(|it| field.spell(it))).join(separator))
            }
            (_, Value::Text(text)) if !matches!(self.frames.last(), Some(Frame::Quotes(_))) => {
                text.clone()
            }
            (Layout::Number(digits), Value::Word(word)) => format!("{word:0>0$}", digits.width),
            _ => value.to_string(),
        }
    }

    fn joined<T>(&self, items: &[T], write: fn(&Self, &T) -> String) -> String {
        let mut text = String::new();
        for (at, item) in items.iter().enumerate() {
            let written = self.part(at).map(|part| write(part, item)).unwrap_or_default();
            text += match &self.layout {
                // No line stands for a last list of none.
                Layout::Fields(_) if written.is_empty() && self.has_no_last_line(at) => "",
                Layout::Fields(fields) => &fields[at].0,
                Layout::Items { separator, .. } if at > 0 => separator,
                _ => "",
            };
            text += &written;
        }
        text
    }

    fn has_no_last_line(&self, at: usize) -> bool {
        let Layout::Fields(fields) = &self.layout else { return false };
        at + 1 == fields.len()
            && matches!(&fields[at].1.layout, Layout::Items { separator, .. } if separator == "\n")
    }

    fn framed(&self, text: String) -> String {
        self.frames.iter().fold(text, |text, frame| match *frame {
            Frame::Brackets(open, close) => format!("{open}{text}{close}"),
            Frame::Quotes(quote) => {
                let text = text.replace('\\', r"\\").replace('\n', r"\n");
                format!("{quote}{}{quote}", text.replace(quote, &format!("\\{quote}")))
            }
        })
    }
}

impl Digits {
    fn write(self, number: i128) -> String {
        let (unit, sign) = (10_u128.pow(self.places), if number < 0 { "-" } else { "" });
        let (whole, rest) = (number.unsigned_abs() / unit, number.unsigned_abs() % unit);
        let fraction = format!("{rest:00$}", self.places as usize);
        let fraction = format!("{:0<1$}", fraction.trim_end_matches('0'), self.least_places);
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{whole:00$}{point}{fraction}", self.width)
    }
}
