//! From the line to a signature. The line is not counted, so every token of it must be
//! understood: there is no room for a comment, a path, a macro or a constant expression.

use anyhow::{Context, Result, bail, ensure};

use super::types::{Signature, SignatureType};
use crate::value::Notation;

const MARK: &str = "//:";
const LONGEST: usize = 1000;
const DEEPEST: usize = 16;
/// std prints no longer tuple.
const LONGEST_TUPLE: usize = 12;

const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];
const KNOWN: &str = "integers, floats, bool, char, &str, String, slices, Vec, arrays and tuples";

/// A source's first line and the rest of it, if that line starts as a signature does.
pub fn split_line(source: &str) -> Option<(&str, &str)> {
    source.starts_with(MARK).then(|| source.split_once('\n').unwrap_or((source, "")))
}

impl Signature {
    /// `line` is such as `//: fn(&str) -> bool`.
    pub fn parse(line: &str, notation: Notation) -> Result<Self> {
        let written = line.strip_prefix(MARK).unwrap_or(line).trim();
        ensure!(written.len() <= LONGEST, "the signature is longer than {LONGEST} bytes");
        let mut parser = TypeParser { rest: written };
        if parser.eat("for") {
            parser.expect("<")?;
            parser.list(">", |parser| parser.lifetime().context("a lifetime is missing"))?;
        }
        parser.expect("fn")?;
        parser.expect("(")?;
        let parameters = parser.list(")", TypeParser::parameter)?;
        let returned = parser.eat("->").then(|| parser.sized(0)).transpose()?;
        ensure!(
            parser.rest.is_empty(),
            "`{}` follows the type; the line holds no more",
            parser.rest
        );
        let returned = returned.filter(|returned| *returned != SignatureType::Tuple(Vec::new()));
        Ok(Self { written: written.into(), parameters, returned, notation })
    }
}

struct TypeParser<'a> {
    rest: &'a str,
}

impl<'a> TypeParser<'a> {
    /// The next word, or else the next character.
    fn peek(&self) -> &'a str {
        let word = self.rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
        word.filter(|word| !word.is_empty())
            .unwrap_or(&self.rest[..self.rest.ceil_char_boundary(1)])
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (token, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start_matches([' ', '\t']);
        token
    }

    fn take(&mut self) -> &'a str {
        self.advance(self.peek().len())
    }

    fn eat(&mut self, token: &str) -> bool {
        let is_next = self.peek() == token || token == "->" && self.rest.starts_with(token);
        is_next && self.advance(token.len()) == token
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(!self.rest.is_empty(), "`{token}` is missing at its end");
        ensure!(self.eat(token), "`{token}` should stand where `{}` does", self.peek());
        Ok(())
    }

    fn list<T>(&mut self, close: &str, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(",") {
                self.expect(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn lifetime(&mut self) -> Option<&'a str> {
        let name = self.rest.strip_prefix('\'')?;
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then(|| {
            self.rest = name;
            self.take()
        })
    }

    fn parameter(&mut self) -> Result<SignatureType> {
        let mut named = Self { rest: self.rest };
        let is_name = named.take().starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if is_name && named.eat(":") && named.peek() != ":" {
            *self = named;
        }
        self.sized(0)
    }

    fn sized(&mut self, depth: usize) -> Result<SignatureType> {
        match self.any(depth)? {
            bare @ (SignatureType::Str | SignatureType::Slice(_)) => {
                bail!("`{bare}` needs a `&` before it")
            }
            sized => Ok(sized),
        }
    }

    fn any(&mut self, depth: usize) -> Result<SignatureType> {
        ensure!(depth < DEEPEST, "its types nest more than {DEEPEST} deep");
        let inner = |parser: &mut Self| parser.sized(depth + 1);
        Ok(match self.take() {
            "" => bail!("a type is missing at its end"),
            "bool" => SignatureType::Bool,
            "char" => SignatureType::Char,
            "str" => SignatureType::Str,
            "String" => SignatureType::String,
            "f32" => SignatureType::Float("f32"),
            "f64" => SignatureType::Float("f64"),
            "&" => {
                self.lifetime();
                let is_mutable = self.eat("mut");
                SignatureType::Reference { is_mutable, to: self.any(depth + 1)?.into() }
            }
            "Vec" => {
                self.expect("<")?;
                let item = inner(self)?;
                self.expect(">")?;
                SignatureType::Vec(item.into())
            }
            "[" => {
                let item = inner(self)?.into();
                let length = self.eat(";").then(|| self.take().parse()).transpose();
                let length = length.ok().context("an array's length is a plain number here")?;
                self.expect("]")?;
                match length {
                    Some(length) => SignatureType::Array(item, length),
                    None => SignatureType::Slice(item),
                }
            }
            "(" => self.tuple(depth)?,
            name => match INTEGERS.iter().find(|&&integer| integer == name) {
                Some(integer) => SignatureType::Integer(integer),
                None => bail!("`{name}` is no type that a case can hold; there are {KNOWN}"),
            },
        })
    }

    /// What follows a `(`. One type with no comma after it is only in brackets.
    fn tuple(&mut self, depth: usize) -> Result<SignatureType> {
        if self.eat(")") {
            return Ok(SignatureType::Tuple(Vec::new()));
        }
        let first = self.sized(depth + 1)?;
        if !self.eat(",") {
            return self.expect(")").map(|()| first);
        }
        let mut parts = self.list(")", |parser| parser.sized(depth + 1))?;
        parts.insert(0, first);
        ensure!(parts.len() <= LONGEST_TUPLE, "a tuple has at most {LONGEST_TUPLE} parts");
        Ok(SignatureType::Tuple(parts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Signature> {
        Signature::parse(line, Notation::default())
    }

    #[test]
    fn every_kind_of_type_is_read() {
        let line = "//:for<'a>fn(s:&'a str,&mut[(u8,)],Vec<Vec<(f64)>>,)->[&'a[char];2] ";
        let Signature { parameters, returned, .. } = parse(line).unwrap();
        let types: Vec<_> =
            parameters.iter().chain(&returned).map(SignatureType::to_string).collect();
        assert_eq!(types, ["&str", "&mut [(u8,)]", "Vec<Vec<f64>>", "[&[char]; 2]"]);
        assert_eq!(parse("//: fn() -> ()").unwrap().returned, None);
    }

    #[test]
    fn nothing_else_can_hide_in_the_line() {
        for hiding in [
            "fn(i32) -> i32 = |n| n; let _: fn()",
            "fn([u8; {fn g() {} 1}])",
            "fn([u8; 1+1])",
            "fn(m!())",
            "fn() /* */",
            "fn() // ",
            "fn(std::string::String)",
            "fn(fn())",
            "fn(#[a] u8)",
            "fn(_) -> _",
            "fn()\rfn g(){}",
            "fn(str)",
            "unsafe fn()",
            "u8",
            "",
            &format!("fn({}u8)", "&".repeat(900)),
        ] {
            assert!(parse(hiding).is_err(), "{hiding}");
        }
    }
}
