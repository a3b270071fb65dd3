//! The Rust that calls a function with its own signature.
//!
//! A judged answer gets its arguments as words, already checked, so its driver needs no parser
//! and no trait. The same code must compile in every edition and on old compilers.

use std::fmt::Write;

use anyhow::Result;

use super::arguments::Argument;
use super::types::{Signature, SignatureType, tuple};

impl Signature {
    /// Whether a call gives a value to compare. If not, what it prints is compared.
    pub fn has_result(&self) -> bool {
        self.result().is_some()
    }

    /// Statements that call `f` on the words of `input`. They end in the result, as a `String`.
    pub fn call(&self) -> String {
        let words = "let mut words = input.strip_prefix('=').unwrap().split(' ');\n\
                     let mut word = || words.next().unwrap();\n";
        let (statements, result) = self.call_on(self.parameters.iter().map(reading).collect());
        let shown = result.map(|result| format!("format!(\"{{:?}}\", {result})"));
        format!("{words}{statements}{}", shown.unwrap_or_else(|| "String::new()".into()))
    }

    /// What [`Self::call`] reads, for a case's `input`. It stops at once on an empty text.
    pub fn words(&self, input: &str) -> Result<String> {
        let mut words = String::from("=");
        self.arguments(input)?.iter().for_each(|argument| write(argument, &mut words));
        Ok(words)
    }

    /// A line for people to read, which calls `f` on `input` and prints `label` and the result.
    pub fn example(&self, input: &str, label: &str) -> Result<String> {
        let arguments = self.arguments(input)?;
        let literals = arguments.iter().zip(&self.parameters).map(|(a, to)| literal(a, to, true));
        let (statements, result) = self.call_on(literals.collect());
        Ok(match (result, self.result()) {
            (Some(result), Some(_)) => {
                format!("{statements}println!(\"{{}}{{:?}}\", {label:?}, {result});")
            }
            _ => format!("print!(\"{{}}\", {label:?}); {statements}println!();"),
        })
    }

    /// Statements, and then an expression for the result.
    fn call_on(&self, mut arguments: Vec<String>) -> (String, Option<String>) {
        let (mut statements, mut changed) = (String::new(), Vec::new());
        if self.returned.is_some() {
            return (statements, Some(format!("f({})", arguments.join(", "))));
        }
        let is_kept = self.parameters.iter().any(SignatureType::is_mutable);
        // All are bound, so that they are read in order.
        for (index, to) in self.parameters.iter().enumerate().filter(|_| is_kept) {
            let name = format!("a{index}");
            let _ = write!(statements, "let {name}: {to} = {}; ", arguments[index]);
            changed.extend(to.is_mutable().then(|| name.clone()));
            arguments[index] = name;
        }
        let _ = write!(statements, "f({}); ", arguments.join(", "));
        let result =
            if changed.len() > 1 { Some(tuple(changed.into_iter())) } else { changed.pop() };
        (statements, result)
    }
}

/// A character is its number, and a string or a list starts with its length.
fn write(argument: &Argument, words: &mut String) {
    let _ = match argument {
        Argument::Word(word) => write!(words, "{word} "),
        Argument::Char(c) => write!(words, "{} ", u32::from(*c)),
        Argument::Text(text) => write!(words, "{} ", text.chars().count()),
        Argument::Items(items) => write!(words, "{} ", items.len()),
    };
    match argument {
        Argument::Text(text) => text.chars().for_each(|c| write(&Argument::Char(c), words)),
        Argument::Items(items) => items.iter().for_each(|item| write(item, words)),
        Argument::Word(_) | Argument::Char(_) => {}
    }
}

/// An expression that takes a value of this type from `word`. A reference is to leaked memory,
/// which suits any lifetime at any depth.
fn reading(of: &SignatureType) -> String {
    let filled = |empty: &str, item: &SignatureType| {
        format!(
            "{{ let mut all = {empty}::new(); let mut left: usize = word().parse().unwrap(); \
             while left > 0 {{ all.push({}); left -= 1; }} all }}",
            reading(item)
        )
    };
    match of {
        SignatureType::Integer(_) | SignatureType::Float(_) | SignatureType::Bool => {
            format!("word().parse::<{of}>().unwrap()")
        }
        SignatureType::Char => "char::from_u32(word().parse().unwrap()).unwrap()".into(),
        SignatureType::Str | SignatureType::String => filled("String", &SignatureType::Char),
        SignatureType::Slice(item) | SignatureType::Vec(item) => filled("Vec", item),
        SignatureType::Array(item, length) => {
            format!("{{ word(); [(); {length}].map(|_| {}) }}", reading(item))
        }
        SignatureType::Tuple(parts) => {
            format!("{{ word(); {} }}", tuple(parts.iter().map(reading)))
        }
        SignatureType::Reference { is_mutable, to } => {
            let leaked = match **to {
                SignatureType::Str => format!("String::leak({})", reading(to)),
                SignatureType::Slice(_) => format!("Vec::leak({})", reading(to)),
                _ => format!("Box::leak(Box::new({}))", reading(to)),
            };
            if *is_mutable { leaked } else { format!("&*{leaked}") }
        }
    }
}

/// `argument` as a person would write it. Only a whole argument is coerced to a slice.
fn literal(argument: &Argument, of: &SignatureType, is_whole: bool) -> String {
    match (argument, of) {
        (Argument::Text(text), SignatureType::Reference { is_mutable: false, to })
            if **to == SignatureType::Str =>
        {
            format!("{text:?}")
        }
        (_, SignatureType::Reference { is_mutable, to }) => {
            let is_unsized = matches!(**to, SignatureType::Str | SignatureType::Slice(_));
            let whole_range = if is_unsized && !is_whole { "[..]" } else { "" };
            let mark = if *is_mutable { "&mut " } else { "&" };
            format!("{mark}{}{whole_range}", literal(argument, to, false))
        }
        (Argument::Word(word), _) => word.clone(),
        (Argument::Char(c), _) => format!("{c:?}"),
        (Argument::Text(text), _) => format!("String::from({text:?})"),
        (Argument::Items(items), SignatureType::Tuple(parts)) => {
            tuple(items.iter().zip(parts).map(|(item, of)| literal(item, of, false)))
        }
        (Argument::Items(items), _) => {
            let item_type = of.item().expect("only a sequence or a tuple has items");
            let items: Vec<_> = items.iter().map(|item| literal(item, item_type, false)).collect();
            let start = if matches!(of, SignatureType::Vec(_)) { "vec!" } else { "" };
            format!("{start}[{}]", items.join(", "))
        }
    }
}
