//! The signature of a function whose source states the types of its arguments.

use anyhow::{Context, Result, bail};

use super::parse::TypeParser;
use super::types::{Bound, Signature, Type};
use crate::tokens::{Kind, Token, code_tokens};

const ITEM_STARTS: [&str; 11] =
    ["fn", "pub", "const", "unsafe", "impl", "struct", "enum", "trait", "mod", "macro_rules", "#"];

impl Signature {
    /// A closure's is partial, unless it says what it returns.
    pub fn stated_by(source: &str) -> Result<Self> {
        let top = top_level(source);
        let last = last_statement(&top).first().context("it is empty")?;
        let name = entry_point(source).or(Some(last.text).filter(|_| last.kind == Kind::Name));
        name.and_then(|name| Self::of_item(source, name)).unwrap_or_else(|| {
            let (parameters, returned) =
                TypeParser { rest: &spaced(&source[last.start..]) }.closure()?;
            Self::new(Vec::new(), parameters, returned)
        })
    }

    /// That of the `fn` with this name, if there is one.
    pub(crate) fn of_item(source: &str, name: &str) -> Option<Result<Self>> {
        let top = top_level(source);
        let declared = top.windows(2).find(|pair| pair[0].text == "fn" && pair[1].text == name)?;
        Some(TypeParser { rest: &spaced(&source[declared[1].end()..]) }.item())
    }
}

/// The code on one line, without its comments.
fn spaced(source: &str) -> String {
    Vec::from_iter(code_tokens(source).iter().map(|token| token.text)).join(" ")
}

impl TypeParser<'_> {
    fn item(&mut self) -> Result<Signature> {
        let lifetimes = if self.peek() == "<" { self.lifetimes()? } else { Vec::new() };
        self.expect("(")?;
        let parameters = self.list(")", Self::typed_pattern)?;
        Signature::new(lifetimes, parameters, self.returned(0)?)
    }

    fn closure(&mut self) -> Result<(Vec<Type>, Option<Type>)> {
        self.eat("move");
        self.expect("|").context("it is no closure and no `fn`")?;
        let parameters = self.list("|", Self::typed_pattern)?;
        let returned = if self.rest.starts_with("->") {
            self.returned(0)?
        } else if ["|", "move"].contains(&self.peek()) {
            let (parameters, returned) = self.closure()?;
            let bound = Bound { name: "FnOnce", is_dyn: false };
            Some(Type::Function { bound, parameters, returned: returned.map(Box::new) })
        } else {
            Some(Type::Inferred)
        };
        Ok((parameters, returned))
    }

    fn typed_pattern(&mut self) -> Result<Type> {
        let mut depth = 0;
        loop {
            match self.take() {
                "(" | "[" => depth += 1,
                ")" | "]" if depth > 0 => depth -= 1,
                ":" if depth == 0 => return self.argument(0),
                "," if depth > 0 => {}
                "" | "," | "|" | ")" => bail!("an argument has no type"),
                _ => {}
            }
        }
    }
}

/// For an answer made only of items, the function to call: `f`, or else the first.
/// `None` when the answer ends in an expression of its own, such as a closure.
pub fn entry_point(source: &str) -> Option<&str> {
    let top = top_level(source);
    let last = last_statement(&top);
    if !(ITEM_STARTS.contains(&last.first()?.text) || last.last()?.text == ";") {
        return None;
    }
    let declared = top.windows(2).filter(|pair| pair[0].text == "fn" && pair[1].text != "(");
    let mut names = declared.map(|pair| pair[1].text);
    names.clone().find(|&name| name == "f").or_else(|| names.next())
}

/// The tokens that no bracket encloses, the outermost brackets among them.
fn top_level(source: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut depth) = (code_tokens(source), 0);
    tokens.retain(|token| {
        depth -= i32::from(token.kind == Kind::Close);
        let is_top = depth == 0;
        depth += i32::from(token.kind == Kind::Open);
        is_top
    });
    tokens
}

/// An item ends at a `}` or a `;`, but a closure goes on to the end.
fn last_statement<'t, 'a>(mut top: &'t [Token<'a>]) -> &'t [Token<'a>] {
    while top.first().is_some_and(|first| !["|", "||", "move"].contains(&first.text))
        && let Some(end) = top[..top.len() - 1].iter().position(|it| matches!(it.text, ";" | "}"))
    {
        top = &top[end + 1..];
    }
    top
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_functions_are_entered_at_f_or_the_first() {
        assert_eq!(entry_point("fn g(){}fn f(n:u8){g()}"), Some("f"));
        assert_eq!(entry_point("use std::{io,fs};fn go(){}fn g(){}static A:fn()=g;"), Some("go"));
    }

    #[test]
    fn a_closure_is_its_own_value() {
        for source in ["|s|{fn f(){}f()}", "fn g(){}|s|{g()}", "fn g(){}g", "move||{}", ""] {
            assert_eq!(entry_point(source), None, "{source}");
        }
    }

    #[test]
    fn stated_types_are_found() {
        for (source, signature) in [
            ("|a:i32,(b,c):(u8,u8)|a", "fn(i32, (u8, u8)) -> _"),
            ("use std::*;|mut a:Vec<Vec<u8>>|->bool{1>0}", "fn(Vec<Vec<u8>>) -> bool"),
            ("|n:u8|if n>1{1}else{2}", "fn(u8) -> _"),
            ("||1", "fn() -> _"),
            ("|a:u8|move|b:u8|a+b", "fn(u8) -> impl FnOnce(u8) -> _"),
            (
                "fn g(){}fn f<'a>(a:&'a str,_:&str)->&'a str{a}",
                "for<'a> fn(&'a str, &str) -> &'a str",
            ),
            ("fn g(n:u8){}fn f(){}g", "fn(u8)"),
        ] {
            assert_eq!(Signature::stated_by(source).unwrap().to_string(), signature);
        }
        for unstated in ["|a|a", "|a:u8,b|a", "fn f<T>(a:T){}", "", "u8::pow", "|a:Vec<_>|a"] {
            assert!(Signature::stated_by(unstated).is_err(), "{unstated}");
        }
    }
}
