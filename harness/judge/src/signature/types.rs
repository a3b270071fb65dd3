//! The types that a case's values can take.

use std::fmt;

use crate::value::{Kind, Shape, SideShape};

#[derive(Clone, Debug, Hash, PartialEq)]
pub struct Signature {
    /// Those of a `for<'a>`.
    pub(super) lifetimes: Vec<String>,
    pub parameters: Vec<Type>,
    /// `None` also for `-> ()`.
    pub returned: Option<Type>,
    /// The inputs that it is called on.
    pub(super) inputs: SideShape,
    /// Whether the last argument is no input, but starts as its default and takes the result.
    pub(super) has_output_argument: bool,
    /// The format in which the items of its result are printed as they come, if there may be no last.
    pub(super) stream: Option<&'static str>,
}

#[derive(Clone, Debug, Hash, PartialEq)]
pub enum Type {
    Integer(&'static str),
    Float(&'static str),
    Bool,
    Char,
    Str,
    String,
    Tuple(Vec<Type>),
    /// All that stands for a list. A map's item is a pair.
    Sequence(Container, Box<Type>),
    /// An `Option`, or with the type of its error a `Result`.
    Maybe(Box<Type>, Option<Box<Type>>),
    Reference {
        lifetime: Option<String>,
        is_mutable: bool,
        to: Box<Type>,
    },
    Boxed(Box<Type>),
    /// What a curried function returns.
    Function {
        bound: Bound,
        parameters: Vec<Type>,
        returned: Option<Box<Type>>,
    },
    /// Left to the compiler.
    Inferred,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub enum Container {
    Slice,
    Array(usize),
    Vec,
    /// One of `std::collections`.
    Collection(&'static str),
    Map(&'static str),
    /// One of `std::ops`.
    Range(&'static str),
    IntoIter,
    Iter,
    Chars,
    Bytes,
    Iterator(Bound),
}

/// An `impl Trait` or a `dyn Trait`.
#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct Bound {
    pub(super) name: &'static str,
    pub(super) is_dyn: bool,
}

impl Type {
    /// The type behind any references and boxes.
    pub fn referent(&self) -> &Self {
        match self {
            Self::Reference { to, .. } | Self::Boxed(to) => to.referent(),
            _ => self,
        }
    }

    /// The items' type, for all that stands for a list.
    pub fn item(&self) -> Option<&Self> {
        match self.referent() {
            Self::Sequence(_, item) => Some(item),
            _ => None,
        }
    }

    /// Whether a call may leave its result here.
    pub fn is_mutable(&self) -> bool {
        matches!(self, Self::Reference { is_mutable: true, to, .. } if !to.is_lazy())
    }

    /// Whether it is an iterator or a range, whose items have yet to be taken.
    pub(super) fn is_lazy(&self) -> bool {
        use Container::*;
        matches!(
            self.referent(),
            Self::Sequence(Range(_) | IntoIter | Iter | Chars | Bytes | Iterator(_), _)
        )
    }

    pub(super) fn is_bytes(&self) -> bool {
        self.item().map(Self::referent) == Some(&Self::Integer("u8"))
    }

    pub(super) fn is_chars(&self) -> bool {
        self.item().map(Self::referent) == Some(&Self::Char)
    }

    /// Itself and every type within it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match self {
            Self::Tuple(parts) => parts.iter().collect(),
            Self::Sequence(_, to) | Self::Reference { to, .. } | Self::Boxed(to) => vec![to],
            Self::Maybe(item, error) => [item].into_iter().chain(error).map(|it| &**it).collect(),
            Self::Function { parameters, returned, .. } => {
                parameters.iter().chain(returned.as_deref()).collect()
            }
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// Whether it borrows for a lifetime that it does not name.
    pub(super) fn elides(&self) -> bool {
        use Container::*;
        matches!(
            self,
            Self::Reference { lifetime: None, .. } | Self::Sequence(Iter | Chars | Bytes, _)
        )
    }

    /// Whether only the compiler can name it.
    pub(super) fn is_opaque(&self) -> bool {
        match self {
            Self::Sequence(Container::Iterator(bound), _) | Self::Function { bound, .. } => {
                !bound.is_dyn
            }
            _ => *self == Self::Inferred,
        }
    }

    /// Its Rust, with `inner` for the types within it, and `lifetime` for all but `'static`.
    pub(super) fn spell(
        &self,
        lifetime: Option<&str>,
        inner: &mut dyn FnMut(&Self) -> String,
    ) -> String {
        let own = lifetime.unwrap_or("'_");
        let start =
            |bound: &Bound| format!("{} {}", if bound.is_dyn { "dyn" } else { "impl" }, bound.name);
        match self {
            Self::Integer(name) | Self::Float(name) => (*name).into(),
            Self::Bool => "bool".into(),
            Self::Char => "char".into(),
            Self::Str => "str".into(),
            Self::String => "String".into(),
            Self::Inferred => "_".into(),
            Self::Tuple(parts) => tuple(parts.iter().map(inner)),
            Self::Maybe(item, None) => format!("Option<{}>", inner(item)),
            Self::Maybe(item, Some(error)) => format!("Result<{}, {}>", inner(item), inner(error)),
            Self::Boxed(to) => {
                match lifetime.filter(|_| to.is_lazy() || matches!(**to, Self::Function { .. })) {
                    Some(lifetime) => format!("Box<{} + {lifetime}>", inner(to)),
                    None => format!("Box<{}>", inner(to)),
                }
            }
            Self::Reference { lifetime: named, is_mutable, to } => {
                let named = named.as_deref();
                let lifetime = named.filter(|&it| it == "'static").or(lifetime).or(named);
                let lifetime = lifetime.map(|it| format!("{it} ")).unwrap_or_default();
                format!("&{lifetime}{}{}", if *is_mutable { "mut " } else { "" }, inner(to))
            }
            Self::Function { bound, parameters, returned } => {
                format!("{}{}", start(bound), call_types(parameters, returned.as_deref(), inner))
            }
            Self::Sequence(container, item) => match (container, &**item) {
                (Container::Slice, _) => format!("[{}]", inner(item)),
                (Container::Array(length), _) => format!("[{}; {length}]", inner(item)),
                (Container::Vec, _) => format!("Vec<{}>", inner(item)),
                (Container::Map(name), Self::Tuple(pair)) => {
                    format!("std::collections::{name}<{}, {}>", inner(&pair[0]), inner(&pair[1]))
                }
                (Container::Collection(name) | Container::Map(name), _) => {
                    format!("std::collections::{name}<{}>", inner(item))
                }
                (Container::Range(name), _) => format!("std::ops::{name}<{}>", inner(item)),
                (Container::IntoIter, _) => format!("std::vec::IntoIter<{}>", inner(item)),
                (Container::Iter, _) => format!("std::slice::Iter<{own}, {}>", inner(item)),
                (Container::Chars, _) => format!("std::str::Chars<{own}>"),
                (Container::Bytes, _) => format!("std::str::Bytes<{own}>"),
                (Container::Iterator(bound), _) => {
                    format!("{}<Item = {}>", start(bound), inner(item))
                }
            },
        }
    }
}

impl Signature {
    /// The same type, for a puzzle of this shape. `examples` are some of its inputs.
    pub fn for_puzzle(self, shape: &Shape, is_endless: bool, examples: &[&str]) -> Self {
        let item = self.last_returned().and_then(Type::item).filter(|_| is_endless);
        let stream = item.map(|item| match item.referent() {
            Type::Char if shape.output.kind == Kind::Text => "{}",
            Type::Char | Type::Str | Type::String => "{}\n",
            _ => "{:?}\n",
        });
        let filled =
            Self { inputs: shape.input.clone(), stream, has_output_argument: false, ..self };
        if filled.last_returned().is_some()
            || !filled.arguments_in_turn().last().is_some_and(|it| it.is_mutable())
        {
            return filled;
        }
        let unfilled = Self { has_output_argument: true, ..filled.clone() };
        let fitting =
            |it: &Self| examples.iter().filter(|input| it.arguments(input).is_ok()).count();
        if fitting(&unfilled) > fitting(&filled) { unfilled } else { filled }
    }

    /// The parameters of each call: several for a curried function.
    pub(super) fn calls(&self) -> Vec<&[Type]> {
        let (mut calls, mut next) = (vec![&self.parameters[..]], self.returned.as_ref());
        while let Some(Type::Function { parameters, returned, .. }) = next.map(Type::referent) {
            calls.push(parameters);
            next = returned.as_deref();
        }
        calls
    }

    /// The parameters of all its calls.
    pub(super) fn arguments_in_turn(&self) -> Vec<&Type> {
        self.calls().into_iter().flatten().collect()
    }

    /// What the last call returns.
    pub(super) fn last_returned(&self) -> Option<&Type> {
        let mut last = self.returned.as_ref()?;
        while let Type::Function { returned, .. } = last.referent() {
            last = returned.as_ref()?;
        }
        Some(last)
    }

    /// The places of the arguments that hold the result, if it is not returned.
    pub(super) fn changed(&self) -> Vec<usize> {
        let all = self.arguments_in_turn();
        let first = if self.has_output_argument { all.len() - 1 } else { 0 };
        (first..all.len())
            .filter(|&at| all[at].is_mutable() && self.last_returned().is_none())
            .collect()
    }

    /// What is compared: the returned value, or else the `&mut` arguments. With neither, it is
    /// what the function prints.
    pub(super) fn result(&self) -> Option<Type> {
        let all = self.arguments_in_turn();
        let mut changed = Vec::from_iter(self.changed().into_iter().map(|at| all[at].clone()));
        let changed = if changed.len() > 1 { Some(Type::Tuple(changed)) } else { changed.pop() };
        self.last_returned().cloned().or(changed)
    }

    /// Whether a call gives a value to compare. If not, what it prints is compared.
    pub fn has_result(&self) -> bool {
        !self.streams() && (self.last_returned().is_some() || !self.changed().is_empty())
    }

    /// Whether its driver prints the items of an endless result.
    pub fn streams(&self) -> bool {
        self.stream.is_some()
    }

    /// Whether only the compiler knows what it returns.
    pub fn is_partial(&self) -> bool {
        self.last_returned() == Some(&Type::Inferred)
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spell(None, &mut |inner| inner.to_string()))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.lifetimes.is_empty() {
            write!(f, "for<{}> ", self.lifetimes.join(", "))?;
        }
        write!(
            f,
            "fn{}",
            call_types(&self.parameters, self.returned.as_ref(), &mut |it| it.to_string())
        )
    }
}

/// Such as `(u8, u8) -> bool`.
pub(super) fn call_types(
    parameters: &[Type],
    returned: Option<&Type>,
    spell: &mut dyn FnMut(&Type) -> String,
) -> String {
    let parameters = Vec::from_iter(parameters.iter().map(&mut *spell)).join(", ");
    format!("({parameters}){}", returned.map(|it| format!(" -> {}", spell(it))).unwrap_or_default())
}

/// Rust's spelling of a tuple of `parts`, be they types or expressions.
pub(super) fn tuple(parts: impl Iterator<Item = String>) -> String {
    let parts: Vec<String> = parts.collect();
    format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
}
