//! One value, and how it is printed.

use std::fmt;

use super::number::Number;
use super::parse::truth;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// Written without quotes. Whatever it meets decides if it is a number, a truth value or text.
    Word(String),
    Text(String),
    /// In `[]` or `()`, which are not told apart.
    List(Vec<Value>),
    /// What a function returned as `f32` or `f64`.
    Float {
        value: f64,
        is_single: bool,
    },
    /// What a function returned as `u8`s, which may be numbers or a string.
    Bytes(Vec<u8>),
    /// What a function returned as `None` or `Err`.
    Nothing,
}

impl Value {
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// Whether it looks like a number.
    pub(crate) fn is_number(&self) -> bool {
        matches!(self, Self::Word(word) if Number::parse(word).is_some())
    }

    pub(crate) fn as_number(&self) -> Option<Number> {
        Number::parse(self.as_text()?)
    }

    /// `1` and `0` stand for true and false.
    pub fn as_truth(&self) -> Option<bool> {
        match self {
            Self::Word(word) if word == "1" || word == "0" => Some(word == "1"),
            Self::Word(word) => truth(word),
            _ => None,
        }
    }

    /// Whether it is how a question says that there is no value.
    pub fn is_absence(&self) -> bool {
        const WORDS: [&str; 8] =
            ["", "none", "null", "nil", "nothing", "undefined", "error", "err"];
        let is_named = |text: &str| WORDS.iter().any(|word| word.eq_ignore_ascii_case(text));
        matches!(self, Self::Nothing)
            || matches!(self, Self::Word(word) if is_named(word) || truth(word) == Some(false))
    }

    /// A string's content, or a word as it is written.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Word(text) | Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The string that it is, or that its bytes or characters make.
    pub fn as_string(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Bytes(bytes) => String::from_utf8(bytes.clone()).ok(),
            Self::List(items) => {
                let letter = |item: &Self| match item {
                    Self::Text(text) => text.parse::<char>().ok(),
                    _ => None,
                };
                items.iter().map(letter).collect()
            }
            _ => None,
        }
    }

    /// Its items, if it is a list or bytes.
    pub fn into_items(self) -> Result<Vec<Self>, Self> {
        match self {
            Self::List(items) => Ok(items),
            Self::Bytes(bytes) => Ok(bytes.iter().map(|it| Self::Word(it.to_string())).collect()),
            other => Err(other),
        }
    }

    /// All that it holds, at any depth, that is no list.
    pub fn leaves(&self) -> Vec<&Self> {
        match self {
            Self::List(items) => items.iter().flat_map(Self::leaves).collect(),
            leaf => vec![leaf],
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Float { value, is_single: true } => write!(f, "{:?}", *value as f32),
            Self::Float { value, .. } => write!(f, "{value:?}"),
            Self::Bytes(bytes) => write!(f, "{bytes:?}"),
            Self::Nothing => f.write_str("None"),
            Self::List(items) => {
                f.write_str("[")?;
                for (index, item) in items.iter().enumerate() {
                    write!(f, "{}{item}", if index > 0 { ", " } else { "" })?;
                }
                f.write_str("]")
            }
        }
    }
}
