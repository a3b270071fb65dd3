//! Rust's integer types, and the two others that cast to them.

use std::fmt;
use std::str::FromStr;

/// Values of every type travel as `i128`; a `u128` above `i128::MAX` travels as `value as i128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType(u8);

const NAMES: [&str; 12] =
    ["u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize"];
const BITS: [u32; 6] = [8, 16, 32, 64, 128, usize::BITS];

impl IntType {
    pub const U8: Self = Self(0);
    pub const U32: Self = Self(2);
    pub const USIZE: Self = Self(5);
    /// What rustc picks for an integer that nothing gives a type.
    pub const I32: Self = Self(8);
    pub const I128: Self = Self(10);

    pub fn all() -> [Self; NAMES.len()] {
        std::array::from_fn(|index| Self(index as u8))
    }

    pub fn name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    pub fn bits(self) -> u32 {
        BITS[usize::from(self.0) % BITS.len()]
    }

    pub fn is_signed(self) -> bool {
        usize::from(self.0) >= BITS.len()
    }

    pub fn min_value(self) -> i128 {
        if self.is_signed() { !self.max_value() } else { 0 }
    }

    pub fn max_value(self) -> i128 {
        (u128::MAX >> (128 - self.bits() + u32::from(self.is_signed()))) as i128
    }

    pub fn holds(self, value: i128) -> bool {
        self.bits() == 128 || (self.min_value()..=self.max_value()).contains(&value)
    }

    /// `value as Self`.
    pub fn wrap(self, value: i128) -> i128 {
        let spare = 128 - self.bits();
        if self.is_signed() { value << spare >> spare } else { value & self.max_value() }
    }

    /// A key that sorts values as this type does.
    pub fn rank(self, value: i128) -> u128 {
        value.wrapping_sub(self.min_value()) as u128
    }

    /// Writes a value in decimal.
    pub fn show_value(self, value: i128) -> String {
        if self.bits() == 128 && !self.is_signed() {
            (value as u128).to_string()
        } else {
            value.to_string()
        }
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for IntType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::all().into_iter().find(|int_type| int_type.name() == name);
        found.ok_or_else(|| format!("not an integer type; use one of {}", NAMES.join(", ")))
    }
}

/// The type of a variable. A `bool` is 0 or 1, and a `char` its code point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Int(IntType),
    Bool,
    Char,
}

impl ValueType {
    /// One more than the greatest `index`.
    pub const COUNT: usize = NAMES.len() + 2;

    pub fn index(self) -> usize {
        match self {
            Self::Int(IntType(index)) => index.into(),
            Self::Bool => NAMES.len(),
            Self::Char => NAMES.len() + 1,
        }
    }

    pub fn integer(self) -> Option<IntType> {
        if let Self::Int(int_type) = self { Some(int_type) } else { None }
    }

    /// An integer type that holds every value of this one.
    pub fn container(self) -> IntType {
        self.integer().unwrap_or(IntType::U32)
    }
}

impl From<IntType> for ValueType {
    fn from(int_type: IntType) -> Self {
        Self::Int(int_type)
    }
}

impl fmt::Display for ValueType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Int(int_type) => int_type.name(),
            Self::Bool => "bool",
            Self::Char => "char",
        })
    }
}

impl FromStr for ValueType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        match name {
            "bool" => Ok(Self::Bool),
            "char" => Ok(Self::Char),
            _ => name.parse().map(Self::Int).map_err(|error| error + ", bool, char"),
        }
    }
}
