//! From text to values.

use super::number::Number;
use super::tree::Value;

/// How deep lists may nest. Everything that walks a value recurses.
pub const DEEPEST: usize = 128;

/// Why a text is not values.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NotValues {
    /// It ends inside a list.
    OpenList,
    /// It ends inside a string.
    OpenString,
    TooDeep,
    Other,
}

/// What becomes of text without quotes that is no number and no truth value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Unquoted {
    Refused,
    /// A string that ends at a space or a comma.
    Words,
    /// A string that ends at a comma.
    Phrases,
}

/// All of `text` as values, with commas or spaces between them, each perhaps named.
pub fn values(text: &str) -> Result<Vec<Value>, NotValues> {
    values_with(text, Unquoted::Refused)
}

pub(super) fn values_with(text: &str, unquoted: Unquoted) -> Result<Vec<Value>, NotValues> {
    let mut parser = ValueParser { rest: text.trim(), unquoted };
    let mut values = Vec::new();
    while !parser.rest.is_empty() {
        if !values.is_empty() && !parser.separator() {
            return Err(NotValues::Other);
        }
        values.push(parser.named()?);
    }
    Ok(values)
}

/// The values that `text` starts with, and all that follows the last of them.
pub fn leading_values(text: &str) -> (Vec<Value>, &str) {
    let mut parser = ValueParser { rest: text.trim_start(), unquoted: Unquoted::Refused };
    let (mut values, mut rest) = (Vec::new(), text);
    while values.is_empty() || parser.separator() {
        let Ok(value) = parser.named() else { break };
        values.push(value);
        rest = parser.rest;
    }
    (values, rest)
}

pub fn truth(word: &str) -> Option<bool> {
    let is_in = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let is_true = is_in(&["true", "truthy", "truey"]);
    (is_true || is_in(&["false", "falsy", "falsey"])).then_some(is_true)
}

/// If `text` starts with a quote: the string's content and what follows it.
pub fn quoted(text: &str) -> Option<Result<(String, &str), NotValues>> {
    let mut chars = text.chars();
    let close = match chars.next()? {
        quote @ ('"' | '\'') => quote,
        '“' => '”',
        '‘' => '’',
        _ => return None,
    };
    let mut content = String::new();
    while let Some(c) = chars.next() {
        if c == close {
            return Some(Ok((content, chars.as_str())));
        }
        // A backslash that starts no escape stands for itself.
        match (c == '\\').then(|| escape(chars.as_str())).flatten() {
            Some((escaped, rest)) => {
                content.push(escaped);
                chars = rest.chars();
            }
            None => content.push(c),
        }
    }
    Some(Err(NotValues::OpenString))
}

/// The character that `text` stands for after a backslash, and the rest.
fn escape(text: &str) -> Option<(char, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let (hex, rest) = match letter {
        "n" => return Some(('\n', rest)),
        "t" => return Some(('\t', rest)),
        "r" => return Some(('\r', rest)),
        "0" => return Some(('\0', rest)),
        "\\" | "\"" | "'" => return Some((letter.chars().next()?, rest)),
        "u" if rest.starts_with('{') => {
            let end = rest.bytes().take(8).position(|byte| byte == b'}')?;
            (&rest[1..end], &rest[end + 1..])
        }
        "u" => rest.split_at_checked(4)?,
        "x" => rest.split_at_checked(2)?,
        _ => return None,
    };
    Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest))
}

struct ValueParser<'a> {
    rest: &'a str,
    unquoted: Unquoted,
}

impl ValueParser<'_> {
    /// Passes spaces and at most one comma, and says whether there were any.
    fn separator(&mut self) -> bool {
        let spaced = self.rest.trim_start();
        let rest = spaced.strip_prefix(',').unwrap_or(spaced).trim_start();
        std::mem::replace(&mut self.rest, rest).len() > rest.len()
    }

    fn named(&mut self) -> Result<Value, NotValues> {
        if self.rest.starts_with(char::is_alphabetic) {
            let after = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
            self.rest = after.trim_start().strip_prefix('=').map_or(self.rest, str::trim_start);
        }
        self.value(0)
    }

    fn value(&mut self, depth: usize) -> Result<Value, NotValues> {
        if let Some(string) = quoted(self.rest) {
            let (content, rest) = string?;
            self.rest = rest;
            return Ok(Value::Text(content));
        }
        match self.rest.chars().next() {
            Some('[') => self.list(']', depth),
            Some('(') => self.list(')', depth),
            Some('{') if self.unquoted != Unquoted::Refused => self.list('}', depth),
            _ => self.word(),
        }
    }

    fn list(&mut self, close: char, depth: usize) -> Result<Value, NotValues> {
        if depth == DEEPEST {
            return Err(NotValues::TooDeep);
        }
        self.rest = self.rest[1..].trim_start();
        let (mut items, mut is_separated) = (Vec::new(), true);
        loop {
            match self.rest.strip_prefix(close) {
                Some(rest) => {
                    self.rest = rest;
                    return Ok(Value::List(items));
                }
                None if self.rest.is_empty() => return Err(NotValues::OpenList),
                None if !is_separated => return Err(NotValues::Other),
                None => items.push(self.value(depth + 1)?),
            }
            is_separated = self.separator();
        }
    }

    fn word(&mut self) -> Result<Value, NotValues> {
        let ends = |c: char| match c {
            ',' | '[' | ']' | '(' | ')' | '{' | '}' | '\n' => true,
            _ => c.is_whitespace() && self.unquoted != Unquoted::Phrases,
        };
        let word = self.rest.split(ends).next().unwrap_or_default().trim_end();
        self.rest = &self.rest[word.len()..];
        let is_text = self.unquoted != Unquoted::Refused && !word.is_empty();
        (Number::parse(word).map(Value::Number))
            .or_else(|| truth(word).map(Value::Truth))
            .or_else(|| is_text.then(|| Value::Text(word.into())))
            .ok_or(NotValues::Other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(text: &str) -> Result<String, NotValues> {
        values(text).map(|values| Value::List(values).to_string())
    }

    #[test]
    fn values_are_read_as_questions_write_them() {
        for (text, read) in [
            ("[1,2] (3 4,), −5", "[[1, 2], [3, 4], -5]"),
            ("n = 5, s='a\"b' FALSY", r#"[5, "a\"b", false]"#),
            (r#""\n\u00e9\u{41}\x42\d" “a, b”"#, r#"["\néAB\\d", "a, b"]"#),
            ("", "[]"),
        ] {
            assert_eq!(printed(text).as_deref(), Ok(read));
        }
    }

    #[test]
    fn other_text_says_why_it_is_not_values() {
        for text in ["a", "1,", "1,,2", "[1)", "()()", "1/2", "[a]", "\"a\"b", "n =", "5x"] {
            assert_eq!(printed(text), Err(NotValues::Other), "{text}");
        }
        assert_eq!(printed("[[1], 2"), Err(NotValues::OpenList));
        assert_eq!(printed("1 'a"), Err(NotValues::OpenString));
        assert_eq!(printed(&"[".repeat(1_000_000)), Err(NotValues::TooDeep));
    }

    #[test]
    fn whatever_is_read_prints_as_itself() {
        let mut rng = fastrand::Rng::with_seed(12);
        let pieces = ["[", "]", "(", ")", ",", " ", "1", "-.5", "\"", "'", "\\", "u{", "é", "True"];
        let mut read = 0;
        for _ in 0..8000 {
            let text: String = (0..rng.usize(1..7)).map(|_| rng.choice(pieces).unwrap()).collect();
            if let Ok(all) = values(&text) {
                let list = Value::List(all);
                assert_eq!(values(&list.to_string()), Ok(vec![list]), "{text}");
                read += 1;
            }
        }
        assert!(read > 400);
    }
}
