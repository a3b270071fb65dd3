//! From text to types. A signature's line is not counted, so every token of it must be understood,
//! and only what was understood is compiled.

use anyhow::{Context, Result, bail, ensure};

use super::types::{Bound, Container, Signature, Type};

const MARK: &str = "//:";
const LONGEST: usize = 1000;
const DEEPEST: usize = 16;
/// std prints no longer tuple.
const LONGEST_TUPLE: usize = 12;

const INTEGERS: [&str; 12] =
    ["i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize"];
const COLLECTIONS: [&str; 4] = ["VecDeque", "LinkedList", "BTreeSet", "HashSet"];
const MAPS: [&str; 2] = ["BTreeMap", "HashMap"];
const RANGES: [&str; 3] = ["Range", "RangeInclusive", "RangeFrom"];
const ITERATORS: [&str; 4] =
    ["Iterator", "DoubleEndedIterator", "ExactSizeIterator", "IntoIterator"];
const CALLABLE: [&str; 3] = ["Fn", "FnMut", "FnOnce"];
const KNOWN: &str = "numbers, bool, char, strings, slices, arrays, tuples, std's collections, \
                     iterators and Option";

/// A source's first line and the rest of it, if that line starts as a signature does.
pub fn split_line(source: &str) -> Option<(&str, &str)> {
    source.starts_with(MARK).then(|| source.split_once('\n').unwrap_or((source, "")))
}

impl Signature {
    /// `line` is such as `//: fn(&str) -> bool`.
    pub fn parse(line: &str) -> Result<Self> {
        let written = line.strip_prefix(MARK).unwrap_or(line).trim();
        ensure!(written.len() <= LONGEST, "the signature is longer than {LONGEST} bytes");
        let mut parser = TypeParser { rest: written };
        let lifetimes = if parser.eat("for") { parser.lifetimes()? } else { Vec::new() };
        parser.expect("fn")?;
        parser.expect("(")?;
        let parameters = parser.list(")", TypeParser::parameter)?;
        let returned = parser.returned(0)?;
        ensure!(
            parser.rest.is_empty(),
            "`{}` follows the type; the line holds no more",
            parser.rest
        );
        Self::new(lifetimes, parameters, returned)
    }

    /// The line that states it.
    pub fn line(&self) -> String {
        format!("{MARK} {self}")
    }

    /// A partial signature, with the type that the compiler has named.
    pub(crate) fn returning(&self, name: &str) -> Result<Self> {
        fn last(returned: &mut Option<Type>, named: Option<Type>) {
            match returned {
                Some(Type::Function { returned: later, .. }) => {
                    let mut inner = later.take().map(|it| *it);
                    last(&mut inner, named);
                    *later = inner.map(Box::new);
                }
                _ => *returned = named,
            }
        }
        let mut whole = self.clone();
        last(&mut whole.returned, TypeParser { rest: &format!("-> {name}") }.returned(0)?);
        Ok(whole)
    }

    pub(super) fn new(
        lifetimes: Vec<String>,
        parameters: Vec<Type>,
        returned: Option<Type>,
    ) -> Result<Self> {
        let inputs = Default::default();
        let signature = Self {
            lifetimes,
            parameters,
            returned,
            inputs,
            has_output_argument: false,
            stream: None,
        };
        for part in signature.arguments_in_turn().into_iter().flat_map(Type::parts) {
            let is_range = matches!(part, Type::Sequence(Container::Range(_), _));
            let is_function = matches!(part, Type::Function { .. });
            ensure!(!(part.is_opaque() || is_range || is_function), "no case can give a `{part}`");
        }
        Ok(signature)
    }
}

pub(super) struct TypeParser<'a> {
    pub rest: &'a str,
}

impl<'a> TypeParser<'a> {
    /// The next word, or else the next character.
    pub fn peek(&self) -> &'a str {
        let word = self.rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
        word.filter(|word| !word.is_empty())
            .unwrap_or(&self.rest[..self.rest.ceil_char_boundary(1)])
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (token, rest) = self.rest.split_at(bytes);
        self.rest = rest.trim_start_matches([' ', '\t']);
        token
    }

    pub fn take(&mut self) -> &'a str {
        self.advance(self.peek().len())
    }

    pub fn eat(&mut self, token: &str) -> bool {
        let is_next =
            self.peek() == token || ["->", "::"].contains(&token) && self.rest.starts_with(token);
        is_next && self.advance(token.len()) == token
    }

    pub fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(!self.rest.is_empty(), "`{token}` is missing at its end");
        ensure!(self.eat(token), "`{token}` should stand where `{}` does", self.peek());
        Ok(())
    }

    pub fn list<T>(
        &mut self,
        close: &str,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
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

    fn lifetime(&mut self) -> Option<String> {
        let name = self.rest.strip_prefix('\'')?;
        name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_').then(|| {
            self.rest = name;
            format!("'{}", self.take())
        })
    }

    /// Such as `<'a, 'b>`.
    pub fn lifetimes(&mut self) -> Result<Vec<String>> {
        self.expect("<")?;
        self.list(">", |parser| parser.lifetime().context("only lifetimes can be generic here"))
    }

    fn parameter(&mut self) -> Result<Type> {
        let mut named = Self { rest: self.rest };
        let is_name = named.take().starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        if is_name && named.eat(":") && named.peek() != ":" {
            *self = named;
        }
        self.argument(0)
    }

    /// Any iterator will do for an `impl Iterator`, but a function pointer must name one.
    pub fn argument(&mut self, depth: usize) -> Result<Type> {
        Ok(match self.sized(depth)? {
            Type::Sequence(Container::Iterator(_), item) => {
                Type::Sequence(Container::IntoIter, item)
            }
            other => other,
        })
    }

    /// The type after any `->`, unless it has no value.
    pub fn returned(&mut self, depth: usize) -> Result<Option<Type>> {
        let returned = (self.eat("->") && !self.eat("!")).then(|| self.sized(depth)).transpose()?;
        Ok(returned.filter(|returned| *returned != Type::Tuple(Vec::new())))
    }

    fn sized(&mut self, depth: usize) -> Result<Type> {
        match self.any(depth)? {
            bare @ (Type::Str
            | Type::Sequence(
                Container::Slice | Container::Iterator(Bound { is_dyn: true, .. }),
                _,
            )
            | Type::Function { bound: Bound { is_dyn: true, .. }, .. }) => {
                bail!("`{bare}` needs a `&` before it")
            }
            sized => Ok(sized),
        }
    }

    fn any(&mut self, depth: usize) -> Result<Type> {
        ensure!(depth < DEEPEST, "its types nest more than {DEEPEST} deep");
        let among = |names: &[&'static str], name| names.iter().copied().find(|&it| it == name);
        let (name, depth) = (self.last_of_path(), depth + 1);
        let sequence = |parser: &mut Self, container| {
            let [item] = parser.generics(depth, Self::sized)?;
            anyhow::Ok(Type::Sequence(container, item.into()))
        };
        Ok(match name {
            "" => bail!("a type is missing at its end"),
            "_" => Type::Inferred,
            "bool" => Type::Bool,
            "char" => Type::Char,
            "str" => Type::Str,
            "String" => Type::String,
            "f32" => Type::Float("f32"),
            "f64" => Type::Float("f64"),
            "(" => self.tuple(depth)?,
            "impl" | "dyn" => self.bounded(name == "dyn", depth)?,
            "Vec" => sequence(self, Container::Vec)?,
            "IntoIter" => sequence(self, Container::IntoIter)?,
            "Iter" => sequence(self, Container::Iter)?,
            "Chars" => self
                .generics(depth, Self::sized)
                .map(|[]| Type::Sequence(Container::Chars, Type::Char.into()))?,
            "Bytes" => self
                .generics(depth, Self::sized)
                .map(|[]| Type::Sequence(Container::Bytes, Type::Integer("u8").into()))?,
            "Box" => self.generics(depth, Self::any).map(|[to]| Type::Boxed(to.into()))?,
            "Option" => {
                self.generics(depth, Self::sized).map(|[item]| Type::Maybe(item.into(), None))?
            }
            "Result" => {
                let [item, error] = self.generics(depth, Self::sized)?;
                Type::Maybe(item.into(), Some(error.into()))
            }
            "&" => {
                let (lifetime, is_mutable) =
                    (self.lifetime().filter(|it| it != "'_"), self.eat("mut"));
                Type::Reference { lifetime, is_mutable, to: self.any(depth)?.into() }
            }
            "[" => {
                let item = self.sized(depth)?.into();
                let length = self.eat(";").then(|| self.take().parse()).transpose();
                let length = length.ok().context("an array's length is a plain number here")?;
                self.expect("]")?;
                Type::Sequence(length.map_or(Container::Slice, Container::Array), item)
            }
            _ if let Some(name) = among(&INTEGERS, name) => Type::Integer(name),
            _ if let Some(name) = among(&COLLECTIONS, name) => {
                sequence(self, Container::Collection(name))?
            }
            _ if let Some(name) = among(&RANGES, name) => sequence(self, Container::Range(name))?,
            _ if let Some(name) = among(&MAPS, name) => {
                let pair: [_; 2] = self.generics(depth, Self::sized)?;
                Type::Sequence(Container::Map(name), Type::Tuple(pair.into()).into())
            }
            // What went wrong is never compared.
            _ if name.ends_with("Error") => Type::Inferred,
            _ => bail!("`{name}` is no type that a case can hold; there are {KNOWN}"),
        })
    }

    /// The last name of a path, or else the next token.
    fn last_of_path(&mut self) -> &'a str {
        self.eat("::");
        let mut name = self.take();
        while self.eat("::") {
            name = self.take();
        }
        name
    }

    /// The `N` types in any `<>` that come next.
    fn generics<const N: usize>(
        &mut self,
        depth: usize,
        read: fn(&mut Self, usize) -> Result<Type>,
    ) -> Result<[Type; N]> {
        let item = |parser: &mut Self| {
            parser.lifetime().is_none().then(|| read(parser, depth)).transpose()
        };
        let types = if self.eat("<") { self.list(">", item)? } else { Vec::new() };
        let types = Vec::from_iter(types.into_iter().flatten()).try_into().ok();
        types.with_context(|| format!("a type before `{}` needs {N} in its `<>`", self.rest))
    }

    /// What follows an `impl` or a `dyn`.
    fn bounded(&mut self, is_dyn: bool, depth: usize) -> Result<Type> {
        let name = self.last_of_path();
        let bound = |names: &[&'static str]| {
            Some(Bound { name: names.iter().find(|&&it| it == name)?, is_dyn })
        };
        let bounded = if let Some(bound) = bound(&ITERATORS) {
            ["<", "Item", "="].into_iter().try_for_each(|token| self.expect(token))?;
            let item = self.sized(depth)?;
            self.expect(">")?;
            Type::Sequence(Container::Iterator(bound), item.into())
        } else {
            let bound =
                bound(&CALLABLE).with_context(|| format!("`{name}` is no `Iterator` or `Fn`"))?;
            self.expect("(")?;
            let parameters = self.list(")", |parser| parser.argument(depth))?;
            Type::Function { bound, parameters, returned: self.returned(depth)?.map(Box::new) }
        };
        // Further bounds would only ask more of the answer.
        while self.eat("+") {
            if self.lifetime().is_none() && self.take() == "use" {
                self.lifetimes()?;
            }
        }
        Ok(bounded)
    }

    /// What follows a `(`. One type with no comma after it is only in brackets.
    fn tuple(&mut self, depth: usize) -> Result<Type> {
        if self.eat(")") {
            return Ok(Type::Tuple(Vec::new()));
        }
        let first = self.sized(depth)?;
        if !self.eat(",") {
            return self.expect(")").map(|()| first);
        }
        let mut parts = self.list(")", |parser| parser.sized(depth))?;
        parts.insert(0, first);
        ensure!(parts.len() <= LONGEST_TUPLE, "a tuple has at most {LONGEST_TUPLE} parts");
        Ok(Type::Tuple(parts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_type_is_read() {
        for (line, read) in [
            (
                "//:for<'a>fn(s:&'a str,&mut[(u8,)],Vec<Vec<(f64)>>,)->[&'a[char];2] ",
                "for<'a> fn(&'a str, &mut [(u8,)], Vec<Vec<f64>>) -> [&'a [char]; 2]",
            ),
            ("fn() -> ()", "fn()"),
            (
                "fn(impl Iterator<Item=u8>, std::str::Chars) -> Result<HashMap<u8,char>,ParseIntError>",
                "fn(std::vec::IntoIter<u8>, std::str::Chars<'_>) -> Result<std::collections::HashMap<u8, char>, _>",
            ),
            (
                "fn(&str) -> impl Fn(u8) -> Box<dyn Iterator<Item=char> + '_>",
                "fn(&str) -> impl Fn(u8) -> Box<dyn Iterator<Item = char>>",
            ),
        ] {
            assert_eq!(Signature::parse(line).unwrap().to_string(), read);
        }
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
            "fn(std::process::Command)",
            "fn(impl Fn())",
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
            assert!(Signature::parse(hiding).is_err(), "{hiding}");
        }
    }
}
