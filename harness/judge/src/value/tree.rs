//! One value, and how it is printed.

use std::fmt;

use super::number::Number;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Number),
    Truth(bool),
    Text(String),
    /// In `[]` or `()`, which are not told apart.
    List(Vec<Value>),
}

impl Value {
    pub fn is_list(&self) -> bool {
        matches!(self, Self::List(_))
    }

    /// `1` and `0` stand for true and false.
    pub fn as_truth(&self) -> Option<bool> {
        match self {
            Self::Truth(truth) => Some(*truth),
            Self::Number(number) if number.written() == "1" => Some(true),
            Self::Number(number) if number.written() == "0" => Some(false),
            _ => None,
        }
    }

    /// A string's content, or a number as it is written.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Number(number) => Some(number.written()),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => f.write_str(number.written()),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Text(text) => write!(f, "{text:?}"),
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
