//! Inputs, cases and runs as data. They borrow their bytes, since a proof makes millions.

use std::borrow::Cow;
use std::time::Duration;

use golf_compare::Prefix;

use crate::process::End;

/// What a function's driver prints before and after each returned value.
pub const RETURNED: &str = "\u{1e}returned\u{1e}";
/// What stands between the inputs of a function's driver. No UTF-8 text holds this byte.
pub const NEXT_CALL: u8 = 0xff;

/// What starts a generated input that is arguments. No UTF-8 text holds this byte either.
const ARGUMENTS: u8 = 0xfe;

/// In the puzzle's own spelling.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct Input<'a> {
    pub text: &'a [u8],
    /// The exact arguments, for an answer that takes some. Each ends in NUL.
    pub args: Option<&'a [u8]>,
}

/// An input and one right output for it.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub struct Case<'a> {
    /// Empty unless it is a stored case, which may be compared in its own way.
    pub name: &'a str,
    pub input: Input<'a>,
    pub expected: &'a [u8],
    pub spelling: Spelling,
    /// A time limit of its own, in place of the puzzle's.
    pub timeout: Option<Duration>,
}

/// Where an expected output comes from, which says what its text means.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum Spelling {
    /// It was pasted or generated, and is whatever the puzzle's outputs are.
    #[default]
    Shaped,
    /// It was pasted in quotes, so it is a string.
    Quoted,
    /// It was pasted as several right outputs, with `or` between them.
    Choices,
    /// It is an `.out` file, which printed output must match as text.
    File,
}

/// When a run is ended early.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cutoff {
    /// A time limit in place of the puzzle's.
    pub timeout: Option<Duration>,
    /// For output that may never end.
    pub prefix: Option<Prefix>,
    /// Whether the run is watched beyond that, to see if it ends.
    pub must_go_on: bool,
}

/// What came of giving a program one input.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    pub end: End,
    pub stdout: Cow<'a, [u8]>,
    pub stderr: Cow<'a, [u8]>,
    pub cost: Cost,
    /// Whether stdout is that of a driver, which calls a function several times.
    pub has_driver: bool,
    /// A batched run has no stderr and no cost, and only a fresh process can confirm it.
    pub batched: bool,
}

/// One call of a function, or all that a program did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Call<'a> {
    pub printed: &'a [u8],
    /// `None` unless a function returned; empty if its driver shows no value.
    pub returned: Option<&'a [u8]>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub elapsed: Duration,
    /// Processor time, which a busy machine does not stretch.
    pub cpu: Duration,
    /// What counts against the time limit.
    pub charged: Duration,
}

impl<'a> From<&'a [u8]> for Input<'a> {
    fn from(text: &'a [u8]) -> Self {
        Self { text, args: None }
    }
}

impl<'a> Case<'a> {
    pub fn new(input: impl Into<Input<'a>>, expected: &'a [u8]) -> Self {
        Self { input: input.into(), expected, ..Self::default() }
    }
}

impl<'a> Input<'a> {
    /// A generated input, as it is kept in one string of bytes.
    pub fn unpack(packed: &'a [u8]) -> Self {
        match packed {
            [ARGUMENTS, args @ ..] => Self { text: b"", args: Some(args) },
            text => text.into(),
        }
    }

    /// What [`Self::unpack`] reads. A generated input has text or arguments, and never both.
    pub fn packed(self) -> Cow<'a, [u8]> {
        self.args.map_or(self.text.into(), |args| [&[ARGUMENTS], args].concat().into())
    }

    /// `list` as [`Self::args`] holds it.
    pub fn joined(list: &[String]) -> Vec<u8> {
        list.iter().flat_map(|arg| arg.bytes().chain([0])).collect()
    }

    /// The exact arguments, one by one.
    pub fn list(self) -> Option<Vec<String>> {
        self.args.map(|_| self.arguments().map(|arg| String::from_utf8_lossy(arg).into()).collect())
    }

    pub fn size(self) -> usize {
        self.text.len() + self.args.map_or(0, <[u8]>::len)
    }

    /// What a judge is given: the text, or if there is none, each argument on a line.
    pub fn for_judge(self) -> Cow<'a, [u8]> {
        match self.list() {
            Some(args) if self.text.is_empty() => (args.join("\n") + "\n").into_bytes().into(),
            _ => self.text.into(),
        }
    }

    /// The exact arguments, or else the words of the text.
    pub fn arguments(self) -> impl Iterator<Item = &'a [u8]> {
        let text = if self.args.is_some() { b"" } else { self.text };
        let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let exact = self.args.unwrap_or_default().split_inclusive(|&byte| byte == 0);
        exact.map(|arg| &arg[..arg.len() - 1]).chain(words)
    }
}

impl Run<'_> {
    pub fn calls(&self) -> impl Iterator<Item = Call<'_>> {
        let mut rest = Some(&*self.stdout);
        std::iter::from_fn(move || {
            let (call, after) = self.split_call(rest?);
            rest = Some(after).filter(|after| !after.is_empty());
            Some(call)
        })
    }

    pub fn first_call(&self) -> Call<'_> {
        self.split_call(&self.stdout).0
    }

    /// The first call in a part of stdout, and what follows it.
    pub fn split_call<'t>(&self, text: &'t [u8]) -> (Call<'t>, &'t [u8]) {
        let (printed, after) = if self.has_driver { split_at_mark(text) } else { (text, None) };
        match after.map(split_at_mark) {
            Some((value, Some(rest))) => (Call { printed, returned: Some(value) }, rest),
            _ => (Call { printed, returned: None }, b""),
        }
    }

    pub fn to_owned(&self) -> Run<'static> {
        Run { stdout: self.stdout.to_vec().into(), stderr: self.stderr.to_vec().into(), ..*self }
    }
}

/// What comes before the first [`RETURNED`], and what after it.
fn split_at_mark(text: &[u8]) -> (&[u8], Option<&[u8]>) {
    let (mark, mut at) = (RETURNED.as_bytes(), 0);
    while let Some(distance) = memchr::memchr(mark[0], &text[at..]) {
        at += distance;
        if text[at..].starts_with(mark) {
            return (&text[..at], Some(&text[at + mark.len()..]));
        }
        at += 1;
    }
    (text, None)
}
