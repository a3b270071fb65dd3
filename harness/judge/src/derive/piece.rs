//! An input, or a part of one, without the marks that stand between its parts.

/// Words and strings are rows of letters.
#[derive(Clone, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// A decimal is a whole number of its last place.
    Number(i128),
    Letter(char),
    Row(Vec<Piece>),
}

/// What sort of thing a piece is, or starts with. The examples show which may follow which.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// Before a row's first item, and after its last.
    Edge,
    Empty,
    Negative,
    Zero,
    Positive,
    Digit,
    Lower,
    Upper,
    Sign(char),
}

impl Piece {
    pub fn text(text: &str) -> Self {
        Self::Row(text.chars().map(Self::Letter).collect())
    }

    /// Its items, if it is a row.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Row(items) => items,
            _ => &[],
        }
    }

    pub fn number(&self) -> Option<i128> {
        match *self {
            Self::Number(number) => Some(number),
            _ => None,
        }
    }

    /// A number's value, or a row's length.
    pub fn size(&self) -> i128 {
        self.number().unwrap_or(self.items().len() as i128)
    }

    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::Row(items) => items.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }

    pub fn change_leaves(&mut self, change: &mut dyn FnMut(&mut Self)) {
        match self {
            Self::Row(items) => items.iter_mut().for_each(|item| item.change_leaves(change)),
            leaf => change(leaf),
        }
    }

    pub fn class(&self) -> Class {
        match *self {
            Self::Number(..0) => Class::Negative,
            Self::Number(0) => Class::Zero,
            Self::Number(_) => Class::Positive,
            Self::Letter('0'..='9') => Class::Digit,
            Self::Letter(letter) if letter.is_lowercase() => Class::Lower,
            Self::Letter(letter) if letter.is_uppercase() => Class::Upper,
            Self::Letter(sign) => Class::Sign(sign),
            Self::Row(ref items) => items.first().map_or(Class::Empty, Self::class),
        }
    }

    /// The classes of each two neighbours in a row, and of its ends.
    pub fn neighbours(&self) -> impl Iterator<Item = [Class; 2]> {
        let classes = || self.items().iter().map(Self::class);
        let before = [Class::Edge].into_iter().chain(classes());
        before.zip(classes().chain([Class::Edge])).map(Into::into)
    }
}
