//! How a form respells a puzzle's input or output.

use std::borrow::Cow;

use anyhow::{Result, ensure};
use serde::Deserialize;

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
    pub(super) fn validate(&self) -> Result<()> {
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
        self.each_line(text, |line, out| {
            let line = reorder(line, self.words.iter().map(|place| place - 1));
            let chars = line.chars().map(|c| match &self.translate {
                Some(Translation { from, to }) => translate(c, from, to),
                None => c,
            });
            let Some(list) = &self.list else { return out.extend(chars) };
            out.push_str(&list.open);
            for (index, c) in chars.enumerate() {
                out.push_str(if index > 0 { &list.separator } else { "" });
                out.push(c);
            }
            out.push_str(&list.close);
        })
    }

    /// Back to the puzzle's spelling, as far as `text` allows. This only guides the judge: the
    /// verdict comes from comparing in the form's spelling.
    pub fn undo<'a>(&self, text: &'a [u8]) -> Cow<'a, [u8]> {
        self.each_line(text, |line, out| {
            let mut line = self.list.as_ref().map_or_else(|| line.into(), |list| list.items(line));
            if let Some(Translation { from, to }) = &self.translate {
                line = line.chars().map(|c| translate(c, to, from)).collect();
            }
            let source = |place| self.words.iter().position(|&word| word == place).unwrap_or(0);
            out.push_str(&reorder(&line, (1..self.words.len() + 1).map(source)));
        })
    }

    fn each_line<'a>(&self, text: &'a [u8], respell: impl Fn(&str, &mut String)) -> Cow<'a, [u8]> {
        if self.is_plain() {
            return text.into();
        }
        let mut out = String::with_capacity(text.len() * 4);
        for line in String::from_utf8_lossy(text).split_inclusive('\n') {
            let content = line.strip_suffix('\n').unwrap_or(line);
            respell(content, &mut out);
            out.push_str(&line[content.len()..]);
        }
        out.into_bytes().into()
    }
}

impl List {
    fn items(&self, line: &str) -> String {
        let line = line.trim_end();
        let line = line.strip_prefix(&self.open).unwrap_or(line);
        let line = line.strip_suffix(&self.close).unwrap_or(line);
        line.chars().step_by(1 + self.separator.chars().count()).collect()
    }
}

fn translate(c: char, from: &str, to: &str) -> char {
    from.chars().zip(to.chars()).find(|pair| pair.0 == c).map_or(c, |pair| pair.1)
}

fn reorder(line: &str, order: impl ExactSizeIterator<Item = usize>) -> Cow<'_, str> {
    if order.len() == 0 || order.len() != line.split_whitespace().count() {
        return line.into();
    }
    let words: Vec<&str> = line.split_whitespace().collect();
    order.map(|index| words[index]).collect::<Vec<_>>().join(" ").into()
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
    }

    #[test]
    fn a_step_that_loses_information_is_refused() {
        for declared in ["words = [1, 1]", "words = [0]", "translate = { from = '01', to = 'aa' }"]
        {
            assert!(toml::from_str::<TextMapping>(declared).unwrap().validate().is_err());
        }
    }
}
