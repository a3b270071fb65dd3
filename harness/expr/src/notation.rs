//! Queries as they are typed: columns of values, and goals written like Rust's patterns.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ra_ap_parser::{Edition, SyntaxKind};

use super::literal::{row_values, truth, value};
use super::{Allowed, Goal, IntType, Precedence, ValueType, Variable, classify};

/// The most rows that a column may expand to.
const MOST_ROWS: usize = 100_000;

/// Words that are no keywords, but that `let` does not take for names.
const RESERVED: [&str; 5] = ["_", "None", "Some", "Ok", "Err"];

/// Reads `n=1,2,5..=9`, which has `int_type`, or `c:u8=b'a',0x62`.
pub fn parse_variable(int_type: IntType, text: &str) -> Result<Variable> {
    let (name, column) = text.split_once('=').context("write it as NAME=VALUES, like n=1,2,3")?;
    let (name, value_type) = match name.split_once(':') {
        Some((name, own)) => (
            name.trim(),
            own.trim().parse().map_err(|error| anyhow!("`{}` is {error}", own.trim()))?,
        ),
        None => (name.trim(), int_type.into()),
    };
    ensure_name(name)?;

    let mut values = Vec::new();
    for cell in cells(column) {
        let room = (MOST_ROWS - values.len()) as u128;
        let too_many =
            || format!("`{name}` has more than {MOST_ROWS} values; use a sample of them");
        if let Some(spelled) = row_values(value_type, cell)? {
            ensure!(spelled.len() as u128 <= room, too_many());
            values.extend(spelled);
            continue;
        }
        let (start, end) = range(value_type, cell)?.into_inner();
        let steps = end.wrapping_sub(start) as u128;
        ensure!(steps < room, too_many());
        let all = (0..=steps as i128).map(|step| start.wrapping_add(step));
        // A range of characters skips the surrogates.
        values.extend(all.filter(|&code| {
            value_type != ValueType::Char || char::from_u32(code as u32).is_some()
        }));
    }
    Ok(Variable { name: name.into(), precedence: Precedence::Postfix, value_type, values })
}

/// Reads `s:&str="one",two` as a name and its strings. Gives `None` for a variable of another type.
pub fn parse_keys(text: &str) -> Result<Option<(&str, Vec<String>)>> {
    let Some(((name, of), column)) =
        text.split_once('=').and_then(|(head, column)| Some((head.split_once(':')?, column)))
    else {
        return Ok(None);
    };
    if !["&str", "str", "String"].contains(&of.trim()) {
        return Ok(None);
    }
    let name = name.trim();
    ensure_name(name)?;
    let key = |cell: &str| match row_values(ValueType::Char, cell)? {
        Some(codes) => {
            Ok(codes.into_iter().filter_map(|code| char::from_u32(code as u32)).collect())
        }
        None if cell.is_empty() || cell.contains(['"', '\'']) => {
            bail!("`{cell}` is not one string; put each in double quotes")
        }
        None => Ok(cell.to_owned()),
    };
    Ok(Some((name, cells(column).into_iter().map(key).collect::<Result<_>>()?)))
}

fn ensure_name(name: &str) -> Result<()> {
    if SyntaxKind::from_keyword(name, Edition::Edition2024).is_some() || RESERVED.contains(&name) {
        bail!("`{name}` is a keyword or is reserved; choose another name");
    }
    let is_name = ra_ap_rustc_lexer::is_ident(name);
    ensure!(is_name, "`{name}` is not a Rust name; write it as NAME=VALUES, like n=1,2,3");
    Ok(())
}

/// The entries of a column.
pub fn cells(column: &str) -> Vec<&str> {
    split(column, ",")
}

/// Reads the cells of `0,2|3,5..=9,_` or `true,false`.
pub fn parse_goal(int_type: IntType, cells: &[&str]) -> Result<Goal> {
    if cells.iter().any(|cell| truth(cell).is_some()) {
        let mixed = |cell| format!("`{cell}` stands among truth values; write `true` or `false`");
        let truths = cells.iter().map(|cell| truth(cell).with_context(|| mixed(cell)));
        return truths.collect::<Result<_>>().map(Goal::Truths);
    }
    let mut allowed = Vec::new();
    for cell in cells {
        if let Some(spelled) = row_values(int_type.into(), cell)? {
            allowed.extend(spelled.into_iter().map(|value| Allowed::one_of([value])));
            continue;
        }
        let choices = split(cell, "|").into_iter().map(|choice| range(int_type.into(), choice));
        allowed.push(Allowed(choices.collect::<Result<_>>()?));
    }
    Ok(Goal::Integers(allowed))
}

/// Reads cells that only say which rows belong together: values of any size, or any other words.
pub fn parse_classes(cells: &[&str]) -> Result<Goal> {
    let (widest, mut labels) = (ValueType::Int(IntType::I128), Vec::new());
    for &cell in cells {
        ensure!(!cell.is_empty(), "a value is missing; look for a stray comma");
        let is_single = cell != "_" && split(cell, "|").len() == 1 && split(cell, "..").len() == 1;
        ensure!(is_single, "`{cell}` allows several values; with --distinct, give each row one");
        let bytes =
            cell.starts_with("b\"").then(|| row_values(widest, cell)).transpose()?.flatten();
        let number = truth(cell).map(i128::from).or(value(widest, cell).ok());
        match bytes {
            Some(bytes) => labels.extend(bytes.into_iter().map(Ok)),
            None => labels.push(number.ok_or(cell)),
        }
    }
    Ok(Goal::Distinct(classify(labels).0))
}

pub fn parse_modulus(int_type: IntType, text: &str) -> Result<i128> {
    let modulus = value(int_type.into(), text.trim())?;
    ensure!(int_type.rank(modulus) > int_type.rank(0), "the modulus must be at least 1");
    Ok(modulus)
}

/// The trimmed parts of `text` between the `separator`s that stand outside quotes.
fn split<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut start, mut quote, mut is_escaped) = (Vec::new(), 0, None, false);
    for (at, character) in text.char_indices() {
        match (quote, character) {
            (Some(_), _) if is_escaped => is_escaped = false,
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) => quote = Some(open).filter(|&open| open != character),
            (None, '\'' | '"') => quote = Some(character),
            (None, _) if at >= start && text[at..].starts_with(separator) => {
                parts.push(text[start..at].trim());
                start = at + separator.len();
            }
            (None, _) => {}
        }
    }
    parts.push(text[start..].trim());
    parts
}

/// One value, `_` for all, or any of Rust's ranges.
fn range(value_type: ValueType, text: &str) -> Result<RangeInclusive<i128>> {
    let [start, end] = split(if text == "_" { ".." } else { text }, "..")[..] else {
        return value(value_type, text).map(|value| value..=value);
    };
    let int_type = value_type.container();
    let greatest = match value_type {
        ValueType::Int(int_type) => int_type.max_value(),
        ValueType::Bool => 1,
        ValueType::Char => u32::from(char::MAX).into(),
    };
    let start = if start.is_empty() { int_type.min_value() } else { value(value_type, start)? };
    let (end, is_inclusive) = match end.strip_prefix('=') {
        Some(end) => (value(value_type, end.trim())?, true),
        None if end.is_empty() => (greatest, true),
        None => (value(value_type, end)?, false),
    };
    let has_values = int_type.rank(start) < int_type.rank(end) || is_inclusive && start == end;
    ensure!(has_values, "the range `{text}` is empty; write it from low to high");
    Ok(start..=end.wrapping_sub((!is_inclusive).into()))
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
        let allowed = parse_goal(int_type, &cells("1|..0,_")).unwrap().allowed().unwrap();
        assert_eq!(allowed, [Allowed(vec![1..=1, -128..=-1]), Allowed(vec![-128..=127])]);
    }

    #[test]
    fn values_are_rust_literals() {
        let values = |text| parse_variable(IntType::I32, text).unwrap().values;
        assert_eq!(values("n=0x1F,-0b11,0o17,1_000,7i32,b'a'"), [31, -3, 15, 1000, 7, 97]);
        assert_eq!(
            values(r#"c:u8=b',',b'\'',b'\\',b'.'..=b'0',b"|,\"\n""#),
            [44, 39, 92, 46, 47, 48, 124, 44, 34, 10]
        );
        assert_eq!(
            values(r#" c : char ='é','\u{d7ff}'..='\u{e000}',"a=""#),
            [233, 0xd7ff, 0xe000, 97, 61]
        );
        assert_eq!(values("p:bool=true,f,_"), [1, 0, 0, 1]);
    }

    #[test]
    fn classes_compare_numbers_by_value_and_words_by_text() {
        let goal = parse_classes(&cells("10,Fizz,0xa,Buzz,Fizz,b'\\n'")).unwrap();
        assert_eq!(goal, Goal::Distinct(vec![0, 1, 0, 2, 1, 0]));
    }

    #[test]
    fn the_whole_of_u128_can_be_written() {
        let int_type: IntType = "u128".parse().unwrap();
        let values = parse_variable(int_type, &format!("n={}..", u128::MAX - 1)).unwrap().values;
        assert_eq!(values.iter().map(|&value| value as u128).collect::<Vec<_>>(), [!1, !0]);
        assert!(parse_variable(int_type, "n=_").is_err());
    }
}
