//! The types that a case's values can take.

use std::fmt;

use crate::value::Notation;

#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Signature {
    /// The function pointer type, as the answer spells it.
    pub(super) written: String,
    pub(super) parameters: Vec<SignatureType>,
    /// `None` also for `-> ()`.
    pub(super) returned: Option<SignatureType>,
    /// That of the cases that it is called on.
    pub(super) notation: Notation,
}

#[derive(Clone, Debug, Hash, PartialEq)]
pub enum SignatureType {
    Integer(&'static str),
    Float(&'static str),
    Bool,
    Char,
    Str,
    String,
    Slice(Box<SignatureType>),
    Vec(Box<SignatureType>),
    Array(Box<SignatureType>, usize),
    Tuple(Vec<SignatureType>),
    Reference { is_mutable: bool, to: Box<SignatureType> },
}

impl SignatureType {
    /// The type behind any references.
    pub fn referent(&self) -> &Self {
        match self {
            Self::Reference { to, .. } => to.referent(),
            _ => self,
        }
    }

    /// The items' type, for a slice, a `Vec` or an array.
    pub fn item(&self) -> Option<&Self> {
        match self.referent() {
            Self::Slice(item) | Self::Vec(item) | Self::Array(item, _) => Some(item),
            _ => None,
        }
    }

    pub fn is_mutable(&self) -> bool {
        matches!(self, Self::Reference { is_mutable: true, .. })
    }

    pub fn is_bytes(&self) -> bool {
        self.item() == Some(&Self::Integer("u8"))
    }

    pub fn is_chars(&self) -> bool {
        self.item() == Some(&Self::Char)
    }
}

impl Signature {
    pub fn written(&self) -> &str {
        &self.written
    }

    /// What is compared: the returned value, or else the `&mut` arguments. With neither, it is
    /// what the function prints.
    pub(super) fn result(&self) -> Option<SignatureType> {
        let changed: Vec<_> = self.parameters.iter().filter(|t| t.is_mutable()).cloned().collect();
        self.returned.clone().or_else(|| match &changed[..] {
            [] => None,
            [one] => Some(one.clone()),
            _ => Some(SignatureType::Tuple(changed)),
        })
    }
}

impl fmt::Display for SignatureType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Integer(name) | Self::Float(name) => f.write_str(name),
            Self::Bool => f.write_str("bool"),
            Self::Char => f.write_str("char"),
            Self::Str => f.write_str("str"),
            Self::String => f.write_str("String"),
            Self::Slice(item) => write!(f, "[{item}]"),
            Self::Vec(item) => write!(f, "Vec<{item}>"),
            Self::Array(item, length) => write!(f, "[{item}; {length}]"),
            Self::Tuple(parts) => f.write_str(&tuple(parts.iter().map(Self::to_string))),
            Self::Reference { is_mutable: true, to } => write!(f, "&mut {to}"),
            Self::Reference { to, .. } => write!(f, "&{to}"),
        }
    }
}

/// Rust's spelling of a tuple of `parts`, be they types or expressions.
pub fn tuple(parts: impl Iterator<Item = String>) -> String {
    let parts: Vec<String> = parts.collect();
    format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
}
