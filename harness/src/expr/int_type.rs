//! Rust's integer types.

use std::fmt;
use std::str::FromStr;

/// The type of a query's variables and of its answer.
///
/// Values of every type travel as `i128`; a `u128` above `i128::MAX` travels as `value as i128`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct IntType {
    name: &'static str,
    bits: u32,
}

impl IntType {
    /// What rustc picks for an integer that nothing gives a type.
    pub const I32: Self = Self { name: "i32", bits: 32 };

    pub const ALL: [Self; 12] = [
        Self { name: "u8", bits: 8 },
        Self { name: "u16", bits: 16 },
        Self { name: "u32", bits: 32 },
        Self { name: "u64", bits: 64 },
        Self { name: "u128", bits: 128 },
        Self { name: "usize", bits: usize::BITS },
        Self { name: "i8", bits: 8 },
        Self { name: "i16", bits: 16 },
        Self::I32,
        Self { name: "i64", bits: 64 },
        Self { name: "i128", bits: 128 },
        Self { name: "isize", bits: isize::BITS },
    ];

    pub fn bits(self) -> u32 {
        self.bits
    }

    pub fn is_signed(self) -> bool {
        self.name.starts_with('i')
    }

    pub fn min_value(self) -> i128 {
        if self.is_signed() { !self.max_value() } else { 0 }
    }

    pub fn max_value(self) -> i128 {
        (u128::MAX >> (128 - self.bits + u32::from(self.is_signed()))) as i128
    }

    pub fn holds(self, value: i128) -> bool {
        self.bits == 128 || (self.min_value()..=self.max_value()).contains(&value)
    }

    /// A key that sorts values as this type does.
    pub fn rank(self, value: i128) -> u128 {
        value.wrapping_sub(self.min_value()) as u128
    }

    /// Reads a decimal number, if this type can hold it.
    pub fn parse_value(self, text: &str) -> Option<i128> {
        let value =
            if self.is_signed() { text.parse().ok()? } else { text.parse::<u128>().ok()? as i128 };
        self.holds(value).then_some(value)
    }

    /// Writes a value in decimal.
    pub fn show_value(self, value: i128) -> String {
        if self.bits == 128 && !self.is_signed() {
            (value as u128).to_string()
        } else {
            value.to_string()
        }
    }
}

impl fmt::Display for IntType {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name)
    }
}

impl FromStr for IntType {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let names = || Self::ALL.map(|int_type| int_type.name).join(", ");
        let found = Self::ALL.into_iter().find(|int_type| int_type.name == name);
        found.ok_or_else(|| format!("not an integer type; use one of {}", names()))
    }
}
