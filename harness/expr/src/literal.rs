//! Rust's literals, read as values of a given type.

use anyhow::{Context, Result, bail, ensure};
use rustc_literal_escaper::{unescape_byte, unescape_byte_str, unescape_char, unescape_str};

use super::{IntType, ValueType};

pub fn truth(text: &str) -> Option<bool> {
    match text {
        "true" | "t" => Some(true),
        "false" | "f" => Some(false),
        _ => None,
    }
}

/// Reads one literal. A byte or a character may stand for its code in any type that holds it.
pub fn value(value_type: ValueType, text: &str) -> Result<i128> {
    ensure!(!text.is_empty(), "a value is missing; look for a stray comma");
    if value_type == ValueType::Bool {
        return truth(text)
            .map(i128::from)
            .with_context(|| format!("`{text}` is not `true` or `false`"));
    }
    let code = match (quoted(text, "b'"), quoted(text, "'"), value_type) {
        (Some(inside), ..) => unescape_byte(inside).map(u32::from),
        (_, Some(inside), _) => unescape_char(inside).map(u32::from),
        (.., ValueType::Int(int_type)) => return number(int_type, text),
        _ => {
            bail!("`{text}` is not a character; write it like 'a', in quotes that the shell keeps")
        }
    };
    let code = code.ok().with_context(|| format!("{text} is not one byte or character"))?;
    in_range(value_type.container(), text, Some(code.into()))
}

/// The values of a string or a byte string, one for each row. `None` if `text` is neither.
pub fn row_values(value_type: ValueType, text: &str) -> Result<Option<Vec<i128>>> {
    let mut codes = Vec::new();
    match (quoted(text, "b\""), quoted(text, "\"")) {
        _ if value_type == ValueType::Bool => return Ok(None),
        (Some(inside), _) => unescape_byte_str(inside, |_, byte| codes.push(byte.map(u32::from))),
        (_, Some(inside)) => unescape_str(inside, |_, each| codes.push(each.map(u32::from))),
        _ => return Ok(None),
    }
    let values = codes.into_iter().map(|code| {
        let code =
            code.ok().with_context(|| format!("{text} is not a string that Rust accepts"))?;
        in_range(value_type.container(), text, Some(code.into()))
    });
    values.collect::<Result<_>>().map(Some)
}

/// What stands between `open` and the same quote at the end.
fn quoted<'a>(text: &'a str, open: &str) -> Option<&'a str> {
    text.strip_prefix(open)?.strip_suffix(&open[open.len() - 1..])
}

fn number(int_type: IntType, text: &str) -> Result<i128> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let prefixed = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix)?, radix)));
    let (rest, radix) = prefixed.unwrap_or((unsigned, 10));
    let (digits, suffix) =
        rest.split_at(rest.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(rest.len()));
    let (digits, own) = (digits.replace('_', ""), suffix.parse::<IntType>().ok());
    ensure!(
        unsigned.starts_with(|c: char| c.is_ascii_digit())
            && !digits.is_empty()
            && (suffix.is_empty() || own.is_some()),
        "`{text}` is not a decimal integer or another integer literal; write values like 1,0x2f,b'a', in quotes that the shell keeps"
    );
    ensure!(
        own.is_none_or(|own| own == int_type),
        "{text} is not of type {int_type}; drop its suffix, or name that type"
    );
    let value =
        u128::from_str_radix(&digits, radix).ok().and_then(|size| match int_type.is_signed() {
            true if unsigned != text => 0i128.checked_sub_unsigned(size),
            true => size.try_into().ok(),
            false => (unsigned == text).then_some(size as i128),
        });
    in_range(int_type, text, value)
}

fn in_range(int_type: IntType, text: &str, value: Option<i128>) -> Result<i128> {
    value.filter(|&value| int_type.holds(value)).with_context(|| {
        let [min, max] =
            [int_type.min_value(), int_type.max_value()].map(|v| int_type.show_value(v));
        format!("{text} is out of range for {int_type} ({min} to {max}); choose another --type")
    })
}
