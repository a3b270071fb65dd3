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
pub enum Unquoted {
    Refused,
    /// A string that ends at a space or a comma.
    Words,
    /// A string that ends at a comma.
    Phrases,
}

/// All of `text` as values, with commas or spaces between them, each perhaps named.
pub fn values(text: &str) -> Result<Vec<Value>, NotValues> {
    all(text, Unquoted::Refused, ValueParser::named)
}

/// As [`values`], but a name is no part of the notation.
pub fn values_with(text: &str, unquoted: Unquoted) -> Result<Vec<Value>, NotValues> {
    all(text, unquoted, |parser| parser.value(0))
}

/// `text` without the `n = ` before each of its values, and those names.
pub(super) fn without_names(text: &str) -> Option<(String, Vec<&str>)> {
    let mut parser = ValueParser { rest: text.trim(), unquoted: Unquoted::Phrases };
    let (mut bare, mut names) = (String::new(), Vec::new());
    while !parser.rest.is_empty() {
        names.extend(parser.name());
        let start = parser.rest;
        let is_value = ValueParser { rest: start, unquoted: Unquoted::Refused }.named().is_ok();
        parser.unquoted = if is_value { Unquoted::Refused } else { Unquoted::Phrases };
        parser.value(0).ok()?;
        if !parser.separator() && !parser.rest.is_empty() {
            return None;
        }
        bare += &start[..start.len() - parser.rest.len()];
    }
    (!names.is_empty()).then_some((bare, names))
}

/// The text of each value or word of `text`, with what follows it up to the next.
pub fn pieces(text: &str) -> Vec<&str> {
    let (mut parser, mut pieces) =
        (ValueParser { rest: text, unquoted: Unquoted::Words }, Vec::new());
    while let start @ [_, ..] = parser.rest.as_bytes() {
        let before = parser.rest;
        parser.separator();
        if parser.named().is_err() {
            parser.rest = "";
        }
        parser.separator();
        pieces.push(&before[..start.len() - parser.rest.len()]);
    }
    pieces
}

fn all<'a>(
    text: &'a str,
    unquoted: Unquoted,
    next: impl Fn(&mut ValueParser<'a>) -> Result<Value, NotValues>,
) -> Result<Vec<Value>, NotValues> {
    let mut parser = ValueParser { rest: text.trim(), unquoted };
    let mut values = Vec::new();
    while !parser.rest.is_empty() {
        if !values.is_empty() && !parser.separator() {
            return Err(NotValues::Other);
        }
        values.push(next(&mut parser)?);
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
        "u" => return json_escape(rest),
        "x" => rest.split_at_checked(2)?,
        _ => return None,
    };
    Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, rest))
}

/// What follows a `\u` without braces. Beyond 65,535, JSON writes a character as two of them.
fn json_escape(text: &str) -> Option<(char, &str)> {
    let unit = |text: &str| u16::from_str_radix(text.get(..4)?, 16).ok();
    let second = text.get(4..)?.strip_prefix("\\u").and_then(unit);
    let character = char::decode_utf16([unit(text)?].into_iter().chain(second)).next()?.ok()?;
    Some((character, &text[6 * character.len_utf16() - 2..]))
}

struct ValueParser<'a> {
    rest: &'a str,
    unquoted: Unquoted,
}

impl<'a> ValueParser<'a> {
    /// Passes spaces and at most one comma, and says whether there were any.
    fn separator(&mut self) -> bool {
        let spaced = self.rest.trim_start();
        let rest = spaced.strip_prefix(',').unwrap_or(spaced).trim_start();
        std::mem::replace(&mut self.rest, rest).len() > rest.len()
    }

    fn named(&mut self) -> Result<Value, NotValues> {
        self.name();
        self.value(0)
    }

    /// Passes an `n = `, if there is one.
    fn name(&mut self) -> Option<&'a str> {
        let after = self.rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let name = &self.rest[..self.rest.len() - after.len()];
        let value = after
            .trim_start()
            .strip_prefix('=')
            .filter(|value| name.starts_with(char::is_alphabetic) && !value.starts_with('='))?;
        self.rest = value.trim_start();
        Some(name)
    }

    fn value(&mut self, depth: usize) -> Result<Value, NotValues> {
        if let Some(string) = quoted(self.rest) {
            let (content, rest) = string?;
            self.rest = rest;
            return Ok(Value::Text(content));
        }
        if let Some(wrapped) = ["Some(", "Ok("].iter().find_map(|it| self.rest.strip_prefix(it)) {
            self.rest = &self.rest[self.rest.len() - wrapped.len() - 1..];
            let items = self.list(')', depth)?.into_items().unwrap_or_default();
            return <[Value; 1]>::try_from(items).map(|[one]| one).or(Err(NotValues::Other));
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
        let (mut rows, mut items, mut is_separated) = (Vec::new(), Vec::new(), true);
        loop {
            match self.rest.strip_prefix(close) {
                Some(rest) => {
                    self.rest = rest;
                    if rows.is_empty() {
                        return Ok(Value::List(items));
                    }
                    rows.push(Value::List(items));
                    return Ok(Value::List(rows));
                }
                // A matrix such as `[1 2; 3 4]`.
                None if let Some(rest) =
                    self.rest.strip_prefix(';').filter(|_| close == ']' && !items.is_empty()) =>
                {
                    rows.push(Value::List(std::mem::take(&mut items)));
                    (self.rest, is_separated) = (rest.trim_start(), true);
                    continue;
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
            ';' => self.unquoted == Unquoted::Refused,
            _ => c.is_whitespace() && self.unquoted != Unquoted::Phrases,
        };
        let word = self.rest.split(ends).next().unwrap_or_default().trim_end();
        self.rest = &self.rest[word.len()..];
        let is_text = self.unquoted != Unquoted::Refused && !word.is_empty();
        let is_value = is_text || Number::parse(word).is_some() || truth(word).is_some();
        is_value.then(|| Value::Word(word.into())).ok_or(NotValues::Other)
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
            ("[1,2] (3 4,), −5", "[[1, 2], [3, 4], −5]"),
            ("n = 5, s='a\"b' FALSY", r#"[5, "a\"b", FALSY]"#),
            (r#""\n\u00e9\u{41}\x42\d" “a, b”"#, r#"["\néAB\\d", "a, b"]"#),
            (r#""\ud83d\ude00\u0041" "\ud83d" Some([Ok(1)])"#, r#"["😀A", "\\ud83d", [1]]"#),
            ("[1 2; 3 4]", "[[[1, 2], [3, 4]]]"),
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
