//! `inputs` in `puzzle.toml`: the legal values of each argument, written much as Rust would.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use fastrand::Rng;
use serde::Deserialize;

use crate::case::Input;
use crate::tokens::code_tokens;
use crate::value::{Brackets, Value, quoted, readings};

const ADVICE: &str = "write it like `1..=12`, `'a'..='z' | ' '`, `[0..10; 1..=5]` or `_`";
const DEEPEST: usize = 8;
/// The most items that a drawn list has.
const LONGEST_DRAWN: i128 = 1000;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Legal {
    written: Vec<String>,
    arguments: Vec<Set>,
}

#[derive(Clone, Debug)]
enum Set {
    Any,
    Integers(RangeInclusive<i128>),
    Decimals(RangeInclusive<f64>),
    Chars(RangeInclusive<char>),
    Only(Value),
    Either(Vec<Set>),
    Tuple(Vec<Set>),
    List { item: Box<Set>, lengths: RangeInclusive<i128>, demands: Vec<Demand> },
}

/// A word before a list.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Demand {
    Str,
    Sorted,
    Distinct,
}

impl Hash for Legal {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.written.hash(hasher);
    }
}

impl TryFrom<Vec<String>> for Legal {
    type Error = anyhow::Error;

    fn try_from(written: Vec<String>) -> Result<Self> {
        ensure!(!written.is_empty(), "it names no argument; give one string for each");
        let read = |text: &String| {
            let tokens = Vec::from_iter(code_tokens(text).into_iter().map(|token| token.text));
            let mut parser = SetParser { rest: &tokens };
            let set = parser.either(0).and_then(|set| match parser.rest.first() {
                Some(token) => bail!("`{token}` follows its end"),
                None => Ok(set),
            });
            set.map_err(|cause| anyhow::anyhow!("`{text}`: {cause}; {ADVICE}"))
        };
        Ok(Self { arguments: written.iter().map(read).collect::<Result<_>>()?, written })
    }
}

impl Legal {
    /// How many inputs there are at most, unless they have no end.
    pub fn size(&self) -> Option<u128> {
        Set::Tuple(self.arguments.clone()).size()
    }

    /// Whether every number and length has an end, so that each input within them is meant.
    pub fn is_bounded(&self) -> bool {
        self.arguments.iter().all(Set::is_bounded)
    }

    /// Every input, the simplest first, for those that have a [`Self::size`].
    pub fn all(&self) -> impl Iterator<Item = Vec<Value>> {
        let whole = Set::Tuple(self.arguments.clone());
        (0..self.size().unwrap_or(0)).filter_map(move |index| whole.nth(index)?.into_items().ok())
    }

    pub fn draw(&self, rng: &mut Rng) -> Option<Vec<Value>> {
        let all = self.is_bounded().then(|| self.arguments.iter().map(|set| set.draw(rng)))?;
        all.collect()
    }

    pub fn holds(&self, input: Input) -> bool {
        let text = String::from_utf8_lossy(input.text);
        let side = text.strip_suffix('\n').unwrap_or(&text);
        let exact =
            input.list().map(|list| Value::List(list.into_iter().map(Value::Word).collect()));
        let has_names = side.contains('=');
        let named = crate::value::values(side).ok().filter(|_| has_names).map(Value::List);
        let mut all = exact
            .into_iter()
            .chain([Value::Text(side.into())])
            .chain(named)
            .chain(readings(side, Brackets::Optional));
        let whole = Set::Tuple(self.arguments.clone());
        all.any(|value| {
            whole.holds(&value) || matches!(&self.arguments[..], [only] if only.holds(&value))
        })
    }
}

impl Set {
    fn is_bounded(&self) -> bool {
        match self {
            Self::Any => false,
            Self::Integers(range) => *range.start() > i128::MIN && *range.end() < i128::MAX,
            Self::Decimals(range) => range.start().is_finite() && range.end().is_finite(),
            Self::Chars(_) | Self::Only(_) => true,
            Self::Either(sets) | Self::Tuple(sets) => sets.iter().all(Self::is_bounded),
            Self::List { item, lengths, .. } => item.is_bounded() && *lengths.end() < i128::MAX,
        }
    }

    /// With the lists that break a demand.
    fn size(&self) -> Option<u128> {
        match self {
            _ if !self.is_bounded() => None,
            Self::Any | Self::Decimals(_) => None,
            Self::Integers(range) => range.end().abs_diff(*range.start()).checked_add(1),
            Self::Chars(range) => Some(range.size_hint().0 as u128),
            Self::Only(_) => Some(1),
            Self::Either(sets) => sets.iter().try_fold(0, |sum, set| set.size()?.checked_add(sum)),
            Self::Tuple(sets) => sets.iter().try_fold(1, |all, set| set.size()?.checked_mul(all)),
            Self::List { item, lengths, .. } => {
                let each = item.size().filter(|_| *lengths.end() <= LONGEST_DRAWN)?;
                lengths
                    .clone()
                    .try_fold(0, |sum, length| each.checked_pow(length as u32)?.checked_add(sum))
            }
        }
    }

    /// `None` for one that breaks a demand, or that an earlier choice has given.
    fn nth(&self, mut index: u128) -> Option<Value> {
        let digit = |set: &Self| {
            let (size, place) = (set.size()?, index);
            index /= size;
            set.nth(place % size)
        };
        match self {
            Self::Any | Self::Decimals(_) => None,
            Self::Integers(range) => {
                Some(Value::Word(range.start().wrapping_add_unsigned(index).to_string()))
            }
            Self::Chars(range) => Some(Value::Text(range.clone().nth(index as usize)?.into())),
            Self::Only(value) => Some(value.clone()),
            Self::Tuple(sets) => {
                let backwards: Vec<_> = sets.iter().rev().map(digit).collect::<Option<_>>()?;
                Some(Value::List(backwards.into_iter().rev().collect()))
            }
            Self::Either(sets) => {
                let at = sets.iter().position(|set| take(&mut index, set.size()))?;
                sets[at].nth(index).filter(|value| !sets[..at].iter().any(|set| set.holds(value)))
            }
            Self::List { item, lengths, demands } => {
                let each = item.size()?;
                let length =
                    lengths.clone().find(|&it| take(&mut index, each.checked_pow(it as u32)))?;
                let items = Self::Tuple(vec![(**item).clone(); length as usize])
                    .nth(index)?
                    .into_items()
                    .ok()?;
                meets(&items, demands).then(|| list(items, demands))
            }
        }
    }

    fn draw(&self, rng: &mut Rng) -> Option<Value> {
        Some(match self {
            Self::Any => return None,
            Self::Integers(range) => Value::Word(near_ends(range, rng).to_string()),
            Self::Decimals(range) => {
                let number = range.start() + rng.f64() * (range.end() - range.start());
                Value::Word(format!("{number:.*}", rng.u32(1..5) as usize))
            }
            Self::Chars(range) => Value::Text(rng.char(range.clone()).into()),
            Self::Only(value) => value.clone(),
            Self::Either(sets) => sets[rng.u32(..sets.len() as u32) as usize].draw(rng)?,
            Self::Tuple(sets) => {
                Value::List(sets.iter().map(|set| set.draw(rng)).collect::<Option<_>>()?)
            }
            Self::List { item, lengths, demands } => {
                let length = near_ends(lengths, rng).min(LONGEST_DRAWN);
                let mut items: Vec<_> =
                    (0..length).map(|_| item.draw(rng)).collect::<Option<_>>()?;
                if demands.contains(&Demand::Sorted) {
                    items.sort_by(|a, b| {
                        rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal)
                    });
                }
                list(items, demands)
            }
        })
        .filter(|value| self.holds(value))
    }

    fn holds(&self, value: &Value) -> bool {
        let (text, number) = (value.as_text(), value.as_number());
        match (self, value) {
            (Self::Any, _) => true,
            (Self::Integers(range), _) => number
                .and_then(|it| it.to_integer()?.parse().ok())
                .is_some_and(|it| range.contains(&it)),
            (Self::Decimals(range), _) => number.is_some_and(|it| range.contains(&it.to_float())),
            (Self::Chars(range), _) => {
                text.and_then(|it| it.parse().ok()).is_some_and(|it| range.contains(&it))
            }
            (Self::Only(only), _) => {
                only.as_text() == text
                    || only.as_truth().is_some() && only.as_truth() == value.as_truth()
            }
            (Self::Either(sets), _) => sets.iter().any(|set| set.holds(value)),
            (Self::Tuple(sets), Value::List(items)) => {
                sets.len() == items.len() && sets.iter().zip(items).all(|(set, it)| set.holds(it))
            }
            (Self::List { item, lengths, demands }, _) => {
                let items = match (value, text) {
                    (_, Some(text)) if demands.contains(&Demand::Str) => {
                        text.chars().map(|c| Value::Text(c.into())).collect()
                    }
                    (Value::List(items), _) if !demands.contains(&Demand::Str) => items.clone(),
                    _ => return false,
                };
                lengths.contains(&(items.len() as i128))
                    && items.iter().all(|it| item.holds(it))
                    && meets(&items, demands)
            }
            _ => false,
        }
    }
}

/// Whether `index` is among the next `count`. If not, those are taken off it.
fn take(index: &mut u128, count: Option<u128>) -> bool {
    index.checked_sub(count.unwrap_or(u128::MAX)).map(|rest| *index = rest).is_none()
}

/// Mistakes gather at the ends of a range.
fn near_ends(range: &RangeInclusive<i128>, rng: &mut Rng) -> i128 {
    let span = range.end().abs_diff(*range.start());
    let step = rng.u128(..=span) >> rng.u32(..=span.max(1).ilog2());
    match rng.u8(..4) {
        0 => range.start().wrapping_add_unsigned(step),
        1 => range.end().wrapping_sub_unsigned(step),
        _ => rng.i128(range.clone()),
    }
}

fn rank(value: &Value) -> impl PartialOrd {
    (value.as_number().map(|number| number.to_float()), value.as_text())
}

fn meets(items: &[Value], demands: &[Demand]) -> bool {
    demands.iter().all(|demand| match demand {
        Demand::Str => true,
        Demand::Sorted => items.iter().map(rank).is_sorted(),
        Demand::Distinct => {
            std::collections::HashSet::<String>::from_iter(items.iter().map(Value::to_string)).len()
                == items.len()
        }
    })
}

fn list(items: Vec<Value>, demands: &[Demand]) -> Value {
    match demands.contains(&Demand::Str) {
        true => Value::Text(items.iter().filter_map(Value::as_text).collect()),
        false => Value::List(items),
    }
}

struct SetParser<'a> {
    rest: &'a [&'a str],
}

impl<'a> SetParser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.take_if(|next| (next == token).then_some(())).is_some()
    }

    fn take_if<T>(&mut self, read: impl Fn(&'a str) -> Option<T>) -> Option<T> {
        let (next, rest) = self.rest.split_first()?;
        read(next).inspect(|_| self.rest = rest)
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.eat(token), "a `{token}` is missing");
        Ok(())
    }

    fn either(&mut self, depth: usize) -> Result<Set> {
        ensure!(depth < DEEPEST, "it nests more than {DEEPEST} deep");
        let mut sets = vec![self.one(depth)?];
        while self.eat("|") {
            sets.push(self.one(depth)?);
        }
        Ok(if sets.len() == 1 { sets.remove(0) } else { Set::Either(sets) })
    }

    fn one(&mut self, depth: usize) -> Result<Set> {
        let demand = |word| match word {
            "str" => Some(Demand::Str),
            "sorted" => Some(Demand::Sorted),
            "distinct" => Some(Demand::Distinct),
            _ => None,
        };
        let demands = Vec::from_iter(std::iter::from_fn(|| self.take_if(demand)));
        if !demands.is_empty() || self.rest.first() == Some(&"[") {
            self.expect("[")?;
            let item = self.either(depth + 1)?.into();
            let lengths = match self.eat(";").then(|| self.range()).transpose()? {
                None => 0..=i128::MAX,
                Some(Set::Integers(lengths)) => 0.max(*lengths.start())..=*lengths.end(),
                Some(_) => bail!("a length is a whole number"),
            };
            ensure!(!lengths.is_empty(), "a length is never negative");
            return self.expect("]").map(|()| Set::List { item, lengths, demands });
        }
        if self.eat("(") {
            let mut sets = vec![self.either(depth + 1)?];
            while self.eat(",") {
                sets.push(self.either(depth + 1)?);
            }
            return self.expect(")").map(|()| Set::Tuple(sets));
        }
        let string = |token: &str| {
            Some(Value::Text(quoted(token).filter(|_| token.starts_with('"'))?.ok()?.0))
        };
        let truth = |token: &str| token.parse::<bool>().ok().map(|_| Value::Word(token.into()));
        match self.take_if(|token| string(token).or(truth(token))) {
            Some(value) => Ok(Set::Only(value)),
            None if self.eat("_") => Ok(Set::Any),
            None => self.range(),
        }
    }

    fn range(&mut self) -> Result<Set> {
        let start = self.end();
        let (is_inclusive, is_exclusive) = (self.eat("..="), self.eat(".."));
        let end = if is_inclusive || is_exclusive { self.end() } else { start.clone() };
        ensure!(start.is_some() || end.is_some(), "it names no values");
        let set = if let Some((start, end)) = ends(&start, &end, [i128::MIN, i128::MAX]) {
            let is_cut = is_exclusive && end < i128::MAX;
            Some(start..=end.saturating_sub(is_cut.into()))
                .filter(|it| !it.is_empty())
                .map(Set::Integers)
        } else if let Some((start, end)) = ends(&start, &end, [f64::NEG_INFINITY, f64::INFINITY]) {
            Some(start..=if is_exclusive && end.is_finite() { end.next_down() } else { end })
                .filter(|it| !it.is_empty())
                .map(Set::Decimals)
        } else {
            let letter =
                |end: &Option<String>| quoted(end.as_deref()?)?.ok()?.0.parse::<char>().ok();
            let (start, end) = letter(&start)
                .zip(letter(&end))
                .context("its ends are not two numbers or two characters")?;
            let last =
                if is_exclusive { (start..end).next_back() } else { (start..=end).next_back() };
            last.map(|last| Set::Chars(start..=last))
        };
        set.context("the range is empty")
    }

    /// One end of a range, as it is written.
    fn end(&mut self) -> Option<String> {
        let sign = if self.eat("-") { "-" } else { "" };
        let is_literal =
            |token: &&str| token.starts_with(|c: char| c.is_ascii_digit() || c == '\'');
        let literal = self.take_if(|token| Some(token).filter(is_literal))?;
        Some(if literal.starts_with('\'') {
            literal.into()
        } else {
            format!("{sign}{}", literal.replace('_', ""))
        })
    }
}

/// Both ends as numbers of one type, with `open` for those that are left out.
fn ends<T: std::str::FromStr + Copy>(
    start: &Option<String>,
    end: &Option<String>,
    open: [T; 2],
) -> Option<(T, T)> {
    let read = |end: &Option<String>, open| end.as_ref().map_or(Some(open), |it| it.parse().ok());
    read(start, open[0]).zip(read(end, open[1]))
}
