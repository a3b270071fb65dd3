//! The Rust that calls a function with its own signature.
//!
//! A judged answer gets its arguments as words, already checked, so its driver needs no parser
//! and no trait. The same code must compile in every edition and on old compilers.

use std::fmt::Write;

use anyhow::Result;

use super::arguments::Argument;
use super::types::{Container, Signature, Type, call_types, tuple};
use crate::value::SideShape;

const WORDS: &str = "let mut words = input.strip_prefix('=').unwrap().split(' ');\n\
                     let mut word = || words.next().unwrap();\n";

/// Names the type of what the last call returns. Method look-up tries an iterator's way first.
const NAMING: &str = "struct Of<T>(Option<T>);\n\
    trait Lazy { fn name(&self) -> String; }\n\
    trait Plain { fn name(&self) -> String; }\n\
    impl<'a, T: Iterator> Lazy for &'a Of<T> { fn name(&self) -> String {\n\
        format!(\"impl Iterator<Item = {}>\", std::any::type_name::<T::Item>()) } }\n\
    impl<T> Plain for Of<T> { fn name(&self) -> String { std::any::type_name::<T>().into() } }\n\
    fn any<T>() -> T { panic!() }\n";

impl Signature {
    /// Where a variable cannot have this type as it is written: a function `typed`, which gives it
    /// to its argument. Each `impl Trait` is a type parameter there, and all lifetimes are one.
    pub fn typing_function(&self) -> Option<String> {
        fn spell(of: &Type, generics: &mut Vec<String>) -> String {
            let spelled = of.spell(Some("'a"), &mut |inner| spell(inner, generics));
            if !of.is_opaque() {
                return spelled;
            }
            let name = format!("T{}", generics.len());
            generics.push(
                spelled.strip_prefix("impl ").map_or(name.clone(), |it| format!("{name}: {it}")),
            );
            name
        }
        let returned = self.returned.as_ref()?.parts();
        let lenders = self.parameters.iter().flat_map(Type::parts).filter(|it| it.elides()).count();
        let may_borrow =
            returned.iter().any(|it| matches!(it, Type::Boxed(_)) || it.elides() && lenders != 1);
        (may_borrow || returned.iter().any(|it| it.is_opaque())).then(|| {
            let mut generics = vec!["'a".into()];
            let pointer = call_types(&self.parameters, self.returned.as_ref(), &mut |it| {
                spell(it, &mut generics)
            });
            format!("fn typed<{}>(f: fn{pointer}) -> fn{pointer} {{ f }}", generics.join(", "))
        })
    }

    /// Statements that call `f` on the words of `input`. They end in the result, as a `String`.
    pub fn call(&self) -> String {
        let (statements, result) =
            self.call_on(self.arguments_in_turn().into_iter().map(reading).collect());
        let end = match (result, self.stream) {
            (Some(result), Some(format)) => {
                format!("for item in {result} {{ print!({format:?}, item); }} String::new()")
            }
            (Some(result), None) => format!("format!(\"{{:?}}\", {})", self.plain_result(&result)),
            (None, _) => "String::new()".into(),
        };
        format!("{WORDS}{statements}{end}")
    }

    /// Statements that print the name of the type that a partial signature leaves open.
    pub(crate) fn naming_call(&self) -> String {
        let calls = self
            .calls()
            .into_iter()
            .map(|call| format!("({})", vec!["any()"; call.len()].join(", ")));
        let calls: String = calls.collect();
        format!(
            "{NAMING}print!(\"{{}}\", (&&Of(if false {{ Some(f{calls}) }} else {{ None }})).name());"
        )
    }

    /// What [`Self::call`] reads, for a case's `input`. It stops at once on an empty text.
    pub fn words(&self, input: &str) -> Result<String> {
        Ok(words(&self.arguments(input)?))
    }

    /// What [`Self::call`] reads, for a judge: an input, and then some outputs of this shape.
    pub(crate) fn words_with(
        &self,
        input: &str,
        outputs: &[&str],
        shape: &SideShape,
    ) -> Result<String> {
        let (inputs, rest) = self.parameters.split_at(self.parameters.len() - outputs.len());
        let mut arguments = Self { parameters: inputs.into(), ..self.clone() }.arguments(input)?;
        for (output, of) in outputs.iter().zip(rest) {
            arguments.extend(Argument::all(
                output.strip_suffix('\n').unwrap_or(output),
                &[of],
                shape,
            )?);
        }
        Ok(words(&arguments))
    }

    /// The call on `input`, as a person would write it.
    pub fn shown_call(&self, input: &str) -> Result<String> {
        Ok(self.applied(self.literals(input)?))
    }

    /// A line for people to read, which calls `f` on `input` and prints `label` and the result, or
    /// the first `count` items of one that may be endless.
    pub fn example(&self, input: &str, label: &str, count: usize) -> Result<String> {
        Ok(match self.call_on(self.literals(input)?) {
            (statements, Some(mut result)) => {
                result = match self.last_returned().and_then(Type::item).filter(|_| self.streams())
                {
                    Some(item) => collected(&format!("{}.take({count})", iterator(&result)), item),
                    None => self.plain_result(&result),
                };
                format!("{statements}println!(\"{{}}{{:?}}\", {label:?}, {result});")
            }
            (statements, None) => format!("print!(\"{{}}\", {label:?}); {statements}println!();"),
        })
    }

    fn literals(&self, input: &str) -> Result<Vec<String>> {
        let both = self.arguments(input)?.into_iter().zip(self.arguments_in_turn());
        Ok(both.map(|(argument, of)| literal(&argument, of, true)).collect())
    }

    /// Statements, and then an expression for the result.
    fn call_on(&self, mut arguments: Vec<String>) -> (String, Option<String>) {
        let (mut statements, changed) = (String::new(), self.changed());
        let types = self.arguments_in_turn();
        // With `typed`, what is borrowed must last as long as `f`. All are bound, to keep their order.
        let is_borrowed = self.typing_function().is_some()
            && types
                .iter()
                .flat_map(|it| it.parts())
                .any(|it| it.elides() || matches!(it, Type::Reference { .. }));
        for (index, of) in types.iter().enumerate().filter(|_| is_borrowed || !changed.is_empty()) {
            let name = format!("a{index}");
            let _ = write!(statements, "let {name}: {} = {}; ", unnamed(of), arguments[index]);
            arguments[index] = name;
        }
        let mut kept = Vec::from_iter(changed.into_iter().map(|at| arguments[at].clone()));
        if self.last_returned().is_some() {
            return (statements, Some(self.applied(arguments)));
        }
        let _ = write!(statements, "{}; ", self.applied(arguments));
        (statements, if kept.len() > 1 { Some(tuple(kept.into_iter())) } else { kept.pop() })
    }

    fn applied(&self, arguments: Vec<String>) -> String {
        let mut arguments = arguments.into_iter();
        let call = |types: &[Type]| {
            format!("({})", Vec::from_iter(arguments.by_ref().take(types.len())).join(", "))
        };
        format!("f{}", self.calls().into_iter().map(call).collect::<String>())
    }

    fn plain_result(&self, result: &str) -> String {
        self.result().and_then(|of| plain(result, &of)).unwrap_or_else(|| result.into())
    }
}

/// The type without the names of its lifetimes, which a `let` does not know.
fn unnamed(of: &Type) -> String {
    of.spell(Some("'_"), &mut unnamed)
}

/// `value` as data that `{:?}` shows in the notation of cases. `None` if it is that already.
fn plain(value: &str, of: &Type) -> Option<String> {
    match of.referent() {
        Type::Sequence(container, item) => {
            let is_plain = !of.is_lazy() && !matches!(container, Container::Map(_));
            (!is_plain || plain("item", item).is_some()).then(|| collected(&iterator(value), item))
        }
        Type::Maybe(item, error) => {
            let option = error.as_ref().map(|_| format!("{value}.ok()"));
            let whole = option.as_deref().unwrap_or(value);
            plain("item", item).map(|item| format!("{whole}.map(|item| {item})")).or(option)
        }
        Type::Tuple(parts) => {
            let each =
                Vec::from_iter((0..).zip(parts).map(|(at, of)| plain(&format!("all.{at}"), of)));
            let part =
                |(at, part): (usize, &Option<String>)| part.clone().unwrap_or(format!("all.{at}"));
            let whole = tuple(each.iter().enumerate().map(part));
            each.iter().any(Option::is_some).then(|| format!("{{ let all = {value}; {whole} }}"))
        }
        _ => None,
    }
}

/// Not a method call, which gives references to an array's items in older editions.
fn iterator(value: &str) -> String {
    format!("IntoIterator::into_iter({value})")
}

fn collected(iterator: &str, item: &Type) -> String {
    let each = plain("item", item).map(|item| format!(".map(|item| {item})")).unwrap_or_default();
    format!("{iterator}{each}.collect::<Vec<_>>()")
}

/// A character is its number, and a string or a list starts with its length.
fn words(arguments: &[Argument]) -> String {
    fn write(argument: &Argument, words: &mut String) {
        let _ = match argument {
            Argument::Word(word) => write!(words, "{word} "),
            Argument::Byte(byte) => write!(words, "{byte} "),
            Argument::Char(c) => write!(words, "{} ", u32::from(*c)),
            Argument::Text(text) => write!(words, "{} ", text.chars().count()),
            Argument::Items(items) => write!(words, "{} ", items.len()),
        };
        match argument {
            Argument::Text(text) => text.chars().for_each(|c| write(&Argument::Char(c), words)),
            Argument::Items(items) => items.iter().for_each(|item| write(item, words)),
            _ => {}
        }
    }
    let mut words = String::from("=");
    arguments.iter().for_each(|argument| write(argument, &mut words));
    words
}

/// An expression that takes a value of this type from `word`. A reference is to leaked memory,
/// which suits any lifetime at any depth.
fn reading(of: &Type) -> String {
    let filled = |empty: &str, item: &Type| {
        format!(
            "{{ let mut all = {empty}::new(); let mut left: usize = word().parse().unwrap(); \
             while left > 0 {{ all.push({}); left -= 1; }} all }}",
            reading(item)
        )
    };
    match of {
        Type::Char => "char::from_u32(word().parse().unwrap()).unwrap()".into(),
        Type::Str | Type::String => filled("String", &Type::Char),
        Type::Sequence(Container::Array(length), item) => {
            format!("{{ word(); [(); {length}].map(|_| {}) }}", reading(item))
        }
        Type::Sequence(container, item) => contained(&filled("Vec", item), *container, of),
        Type::Maybe(item, _) => format!("({}).pop()", filled("Vec", item)),
        Type::Tuple(parts) => format!("{{ word(); {} }}", tuple(parts.iter().map(reading))),
        Type::Boxed(to) => boxed(&reading(to), to),
        Type::Reference { is_mutable, to, .. } => {
            let leaked = format!("Box::leak({})", boxed(&reading(to), to));
            if *is_mutable { leaked } else { format!("&*{leaked}") }
        }
        _ => format!("word().parse::<{of}>().unwrap()"),
    }
}

fn boxed(value: &str, of: &Type) -> String {
    match of {
        Type::Str => format!("String::into_boxed_str({value})"),
        Type::Sequence(Container::Slice, _) => format!("Vec::into_boxed_slice({value})"),
        _ => format!("Box::new({value})"),
    }
}

/// The items of the `Vec` that `all` gives, in another container.
fn contained(all: &str, container: Container, of: &Type) -> String {
    match container {
        Container::Collection(_) | Container::Map(_) => {
            format!("{}.collect::<{}>()", iterator(all), unnamed(of))
        }
        Container::IntoIter | Container::Iterator(_) => iterator(all),
        Container::Iter => format!("Vec::leak({all}).iter()"),
        Container::Chars => format!("String::leak({}.collect()).chars()", iterator(all)),
        Container::Bytes => format!("String::from_utf8({all}).unwrap().leak().bytes()"),
        _ => all.into(),
    }
}

/// `argument` as a person would write it. Only a whole argument is coerced to a slice.
fn literal(argument: &Argument, of: &Type, is_whole: bool) -> String {
    match (argument, of) {
        (Argument::Text(text), Type::Reference { is_mutable: false, to, .. })
            if **to == Type::Str =>
        {
            format!("{text:?}")
        }
        (_, Type::Reference { is_mutable, to, .. }) => {
            let is_unsized = matches!(**to, Type::Str | Type::Sequence(Container::Slice, _));
            let whole_range = if is_unsized && !is_whole { "[..]" } else { "" };
            match (literal(argument, to, false), is_mutable) {
                (bytes, false) if is_whole && bytes.starts_with('*') => bytes[1..].into(),
                (bytes, true) if bytes.starts_with('*') => format!("&mut {{{bytes}}}{whole_range}"),
                (bytes, _) if bytes.starts_with('*') => format!("&({bytes}){whole_range}"),
                (value, true) => format!("&mut {value}{whole_range}"),
                (value, false) => format!("&{value}{whole_range}"),
            }
        }
        (_, Type::Boxed(to)) if **to == Type::Str => boxed(&literal(argument, to, false), to),
        (_, Type::Boxed(to)) => format!("Box::new({})", literal(argument, to, false)),
        (Argument::Word(word), _) => word.clone(),
        (Argument::Byte(byte), _) => format!("b'{}'", byte.escape_ascii()),
        (Argument::Char(c), _) => format!("{c:?}"),
        (Argument::Text(text), _) => format!("String::from({text:?})"),
        (Argument::Items(items), Type::Tuple(parts)) => {
            tuple(items.iter().zip(parts).map(|(item, of)| literal(item, of, false)))
        }
        (Argument::Items(items), Type::Maybe(item, _)) => items
            .first()
            .map_or("None".into(), |some| format!("Some({})", literal(some, item, false))),
        (Argument::Items(items), Type::Sequence(container, item)) => {
            let is_array = matches!(container, Container::Slice | Container::Array(_));
            let list = Vec::from_iter(items.iter().map(|it| literal(it, item, false))).join(", ");
            match (byte_string(items).filter(|_| **item == Type::Integer("u8")), is_array) {
                (Some(bytes), true) => format!("*{bytes}"),
                (Some(bytes), false) => contained(&format!("{bytes}.to_vec()"), *container, of),
                (None, true) => format!("[{list}]"),
                (None, false) => contained(&format!("vec![{list}]"), *container, of),
            }
        }
        (Argument::Items(_), _) => unreachable!("only these types are given items"),
    }
}

/// Bytes that were read from text, as text.
fn byte_string(items: &[Argument]) -> Option<String> {
    let byte = |item: &Argument| match item {
        Argument::Byte(byte) => Some(*byte),
        _ => None,
    };
    let bytes: Vec<u8> = items.iter().map(byte).collect::<Option<_>>()?;
    (!bytes.is_empty()).then(|| format!("b\"{}\"", bytes.escape_ascii()))
}
