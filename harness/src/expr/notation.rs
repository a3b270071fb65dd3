//! Querys as they are typed: columns of values, and goals written like Rust's patterns.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};

use super::{Allowed, Goal, IntType, Variable};
use crate::syntax::{Kind, tokens};

/// The most rows that a column may expand to.
const MOST_ROWS: usize = 100_000;

/// Words that the tokenizer takes for names, but `let` does not.
const RESERVED: &str = "_ abstract become box do final gen macro override priv try typeof unsized \
    virtual yield None Some Ok Err";

/// Reads `n=1,2,5..=9`.
pub fn parse_variable(int_type: IntType, text: &str) -> Result<Variable> {
    let (name, column) = text.split_once('=').context("write it as NAME=VALUES, like n=1,2,3")?;
    let name = name.trim();
    let kinds: Vec<Kind> = tokens(name).into_iter().map(|token| token.kind).collect();
    if kinds == [Kind::Keyword] || RESERVED.split(' ').any(|word| word == name) {
        bail!("`{name}` is a keyword or is reserved; choose another name");
    }
    let is_name = kinds == [Kind::Name] && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    ensure!(is_name, "`{name}` is not a Rust name; write it as NAME=VALUES, like n=1,2,3");

    let mut values = Vec::new();
    for cell in column.split(',') {
        let (start, end) = range(int_type, cell)?.into_inner();
        let steps = end.wrapping_sub(start) as u128;
        ensure!(
            steps < (MOST_ROWS - values.len()) as u128,
            "`{name}` has more than {MOST_ROWS} values; use a sample of them"
        );
        values.extend((0..=steps as i128).map(|step| start.wrapping_add(step)));
    }
    Ok(Variable { name: name.into(), values })
}

/// Reads `0,2|3,5..=9,_` or `true,false`.
pub fn parse_goal(int_type: IntType, text: &str, modulus: Option<&str>) -> Result<Goal> {
    let cells = || text.split(',').map(str::trim);
    if cells().any(|cell| truth(cell).is_some()) {
        ensure!(modulus.is_none(), "a truth value has no remainder; drop --modulo");
        let mixed = |cell| format!("`{cell}` stands among truth values; write `true` or `false`");
        let truths = cells().map(|cell| truth(cell).with_context(|| mixed(cell)));
        return truths.collect::<Result<_>>().map(Goal::Truths);
    }
    let choices = |cell: &str| cell.split('|').map(|choice| range(int_type, choice)).collect();
    let allowed = cells().map(|cell| Result::map(choices(cell), Allowed)).collect::<Result<_>>()?;
    Ok(match modulus {
        Some(text) => Goal::Remainders { modulus: value(int_type, text)?, allowed },
        None => Goal::Integers(allowed),
    })
}

fn truth(text: &str) -> Option<bool> {
    match text {
        "true" | "t" => Some(true),
        "false" | "f" => Some(false),
        _ => None,
    }
}

/// One value, `_` for all, or any of Rust's ranges.
fn range(int_type: IntType, text: &str) -> Result<RangeInclusive<i128>> {
    let text = text.trim();
    let Some((start, end)) = (if text == "_" { ".." } else { text }).split_once("..") else {
        return value(int_type, text).map(|value| value..=value);
    };
    let start = if start.is_empty() { int_type.min_value() } else { value(int_type, start)? };
    let (end, is_inclusive) = match end.strip_prefix('=') {
        Some(end) => (value(int_type, end)?, true),
        None if end.is_empty() => (int_type.max_value(), true),
        None => (value(int_type, end)?, false),
    };
    let has_values = int_type.rank(start) < int_type.rank(end) || is_inclusive && start == end;
    ensure!(has_values, "the range `{text}` is empty; write it from low to high");
    Ok(start..=end.wrapping_sub((!is_inclusive).into()))
}

fn value(int_type: IntType, text: &str) -> Result<i128> {
    let text = text.trim();
    ensure!(!text.is_empty(), "a value is missing; look for a stray comma");
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(is_number, "`{text}` is not a decimal integer; write values like 1,2,3");
    int_type.parse_value(text).with_context(|| {
        let [min, max] =
            [int_type.min_value(), int_type.max_value()].map(|v| int_type.show_value(v));
        format!("{text} is out of range for {int_type} ({min} to {max}); choose another --type")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_mean_what_they_do_in_rust() {
        let int_type = "i8".parse().unwrap();
        assert_eq!(
            parse_variable(int_type, "n=-2..1, 5..=6,126..").unwrap().values,
            [-2, -1, 0, 5, 6, 126, 127]
        );
        let allowed = parse_goal(int_type, "1|..0,_", None).unwrap().allowed();
        assert_eq!(allowed, [Allowed(vec![1..=1, -128..=-1]), Allowed(vec![-128..=127])]);
    }

    #[test]
    fn the_whole_of_u128_can_be_written() {
        let int_type: IntType = "u128".parse().unwrap();
        let values = parse_variable(int_type, &format!("n={}..", u128::MAX - 1)).unwrap().values;
        assert_eq!(values.iter().map(|&value| value as u128).collect::<Vec<_>>(), [!1, !0]);
        assert!(parse_variable(int_type, "n=_").is_err());
    }
}
