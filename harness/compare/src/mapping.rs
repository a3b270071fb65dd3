//! How a form respells a puzzle's input or output.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::pieces::{whole_lines, without_final_newline};

/// The steps apply to each line, in the order of the fields.
#[derive(Clone, Debug, Default, Hash, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TextMapping {
    /// `[2, 1]` swaps the words of a line that has two.
    words: Vec<usize>,
    translate: Option<Translation>,
    list: Option<List>,
}

/// Replaces each character of `from` with the one at the same place in `to`.
#[derive(Clone, Debug, Hash, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Translation {
    from: String,
    to: String,
}

/// Writes a line's characters as a list: `001` as `[0, 0, 1]`.
#[derive(Clone, Debug, Default, Hash, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct List {
    open: String,
    separator: String,
    close: String,
}

impl TextMapping {
    /// A judge knows only the puzzle's own spelling, so every step must be one that can be undone.
    pub fn validate(&self) -> Result<()> {
        ensure!(
            (1..=self.words.len()).all(|place| self.words.contains(&place)),
            "`words` must name each place once, from 1; write it like [2, 1]"
        );
        if let Some(Translation { from, to }) = &self.translate {
            let distinct = |text: &str| text.chars().all(|c| text.matches(c).count() == 1);
            ensure!(
                from.chars().count() == to.chars().count() && distinct(from) && distinct(to),
                "`translate` needs `from` and `to` of one length, with no character twice"
            );
        }
        Ok(())
    }

    pub fn is_plain(&self) -> bool {
        self.words.is_empty() && self.translate.is_none() && self.list.is_none()
    }

    /// From the puzzle's spelling to the form's.
    pub fn apply<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        let mut text = Cow::Borrowed(text);
        if !self.words.is_empty() {
            text = reorder(&text, &Vec::from_iter(self.words.iter().map(|place| place - 1))).into();
        }
        if let Some(Translation { from, to }) = &self.translate {
            text = translate(&text, from, to).into();
        }
        if let Some(list) = &self.list {
            text = list.write(&text).into();
        }
        text
    }

    /// Back to the puzzle's spelling, as far as `text` allows. This only guides the judge: the
    /// verdict comes from comparing in the form's spelling.
    pub fn undo<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        let mut text = Cow::Borrowed(text);
        if let Some(list) = &self.list {
            text = list.read(&text).into();
        }
        if let Some(Translation { from, to }) = &self.translate {
            text = translate(&text, to, from).into();
        }
        if !self.words.is_empty() {
            let source = |place| self.words.iter().position(|&word| word == place).unwrap_or(0);
            text = reorder(&text, &Vec::from_iter((1..=self.words.len()).map(source))).into();
        }
        text
    }
}

impl List {
    fn write(&self, text: &[u8]) -> Vec<u8> {
        let [open, separator, close] = self.parts();
        each_line(text, |line, out| {
            out.extend(open);
            for (at, character) in characters(line).enumerate() {
                out.extend(if at > 0 { separator } else { b"" });
                out.extend(character);
            }
            out.extend(close);
        })
    }

    fn read(&self, text: &[u8]) -> Vec<u8> {
        let ([open, _, close], step) = (self.parts(), 1 + self.separator.chars().count());
        each_line(text, |line, out| {
            let line = line.trim_ascii_end();
            let line = line.strip_prefix(open).unwrap_or(line);
            let items = characters(line.strip_suffix(close).unwrap_or(line)).step_by(step);
            items.for_each(|item| out.extend(item));
        })
    }

    fn parts(&self) -> [&[u8]; 3] {
        [self.open.as_bytes(), self.separator.as_bytes(), self.close.as_bytes()]
    }
}

fn each_line(text: &[u8], respell: impl Fn(&[u8], &mut Vec<u8>)) -> Vec<u8> {
    let mut out = Vec::with_capacity(text.len() * 4);
    for whole in whole_lines(text) {
        let line = without_final_newline(whole);
        respell(line, &mut out);
        out.extend((line.len() < whole.len()).then_some(b'\n'));
    }
    out
}

/// Each byte that starts a character of UTF-8, with those that go on with it.
fn characters(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.chunk_by(|_, next| next & 0xc0 == 0x80)
}

fn translate(text: &[u8], from: &str, to: &str) -> Vec<u8> {
    let pairs = Vec::from_iter(from.chars().zip(to.chars()).filter(|pair| pair.0 != '\n'));
    let translated = |c| pairs.iter().find(|pair| pair.0 == c).map_or(c, |pair| pair.1);
    String::from_utf8_lossy(text).chars().map(translated).collect::<String>().into()
}

/// Puts the words of each line that has as many as `order` in that order.
fn reorder(text: &[u8], order: &[usize]) -> Vec<u8> {
    each_line(text, |line, out| {
        let text = String::from_utf8_lossy(line);
        let words: Vec<&str> = text.split_whitespace().collect();
        if words.len() != order.len() {
            return out.extend(line);
        }
        for &index in order {
            out.extend(words[index].bytes().chain([b' ']));
        }
        out.pop();
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn round_trip(declared: &str, plain: &str, spelled: &str) {
        let spelling: TextMapping = toml::from_str(declared).unwrap();
        assert_eq!(spelling.apply(plain.as_bytes()), spelled.as_bytes());
        assert_eq!(spelling.undo(spelled.as_bytes()), plain.as_bytes());
    }

    #[test]
    fn each_step_can_be_undone() {
        round_trip("words = [3, 1, 2]", "a b c\nd e\n", "c a b\nd e\n");
        round_trip("translate = { from = '01', to = 'aé' }", "01 2\n", "aé 2\n");
        round_trip("list = { open = '[', separator = ', ', close = ']' }", "0,1", "[0, ,, 1]");
        round_trip("list = { open = '«', separator = '→', close = '»' }", "é1\n\n", "«é→1»\n«»\n");
    }

    #[test]
    fn a_step_that_loses_information_is_refused() {
        for declared in ["words = [1, 1]", "words = [0]", "translate = { from = '01', to = 'aa' }"]
        {
            assert!(toml::from_str::<TextMapping>(declared).unwrap().validate().is_err());
        }
    }
}
