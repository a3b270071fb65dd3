//! From the texts that stand in one place of every example to their pattern.

use std::collections::BTreeSet;

use super::facts::distinct;
use super::literals::Literals;
use super::pattern::{Digits, Frame, Layout, Pattern};
use super::piece::{Class, Piece};
use crate::value::{masked, quoted, truth};

/// More values than this, all of one kind, are a list even if their number never varies.
const MOST_FIELDS: usize = 4;
const MOST_UNLIKE_FIELDS: usize = 12;
/// With so many different examples, what all of them share is no accident.
const ENOUGH: usize = 3;
/// Longer digits would not fit a piece once they have grown.
const MOST_DIGITS: usize = 24;
/// A list of independent arguments needs no more.
const MOST_APART: i128 = 4;

#[derive(Clone, Copy)]
pub struct Hints<'a> {
    pub literals: &'a Literals,
    /// Whether the text is one string, even if it looks like a number.
    pub is_string: bool,
    /// Whether a signature will reject a list of the wrong length.
    pub is_typed: bool,
    /// Whether to take for an accident what may be one.
    pub is_loose: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Look {
    Number,
    Quoted,
    Bracketed,
    Other,
}

pub fn pattern(texts: &[&str], hints: Hints) -> Pattern {
    let inner = Hints { is_string: false, ..hints };
    (numbers(texts).filter(|_| !hints.is_string))
        .or_else(|| in_quotes(texts, hints).filter(|_| !hints.is_string))
        .or_else(|| in_brackets(texts, inner))
        .or_else(|| divided(texts, "\0", inner))
        .or_else(|| divided(texts, "\n\n", inner))
        .or_else(|| above_and_below(texts, inner))
        .or_else(|| divided(texts, "\n", inner))
        .or_else(|| known_words(texts, hints))
        .or_else(|| divided(texts, ",", inner))
        .or_else(|| divided(texts, " ", inner))
        .or_else(|| skeleton(texts, inner))
        .unwrap_or_else(|| text(texts))
}

/// For arguments that each give an output of their own, so that a few at a time will do.
pub fn apart(arguments: &[&str], hints: Hints) -> Pattern {
    let item = pattern(arguments, Hints { is_string: false, ..hints });
    let seen = item.seen.iter().map(|argument| Piece::Row(vec![argument.clone()])).collect();
    let layout = Layout::Items { separator: "\0".into(), item: item.into() };
    let mut whole = Pattern::new(layout, seen);
    let classes = Vec::from_iter(whole.neighbours.iter().map(|pair| pair[1]));
    whole.neighbours.extend(classes.iter().flat_map(|&a| classes.iter().map(move |&b| [a, b])));
    whole.neighbours.retain(|pair| pair[0] != pair[1] || pair[0] != Class::Edge);
    Pattern { bounds: [1, MOST_APART], facts: Vec::new(), firm_facts: Vec::new(), ..whole }
}

fn look(text: &str) -> Look {
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let is_enclosed = || masked(text).bytes().all(|byte| byte == b'_');
    match text.chars().next() {
        _ if unsigned.splitn(2, '.').all(is_digits) && unsigned.len() <= MOST_DIGITS => {
            Look::Number
        }
        Some('"' | '\'') if matches!(quoted(text), Some(Ok((_, "")))) => Look::Quoted,
        Some('[' | '(' | '{') if is_enclosed() && !masked(&text[1..]).ends_with('_') => {
            Look::Bracketed
        }
        _ => Look::Other,
    }
}

fn all_look(texts: &[&str], so: Look) -> bool {
    !texts.is_empty() && texts.iter().all(|text| look(text) == so)
}

fn numbers(texts: &[&str]) -> Option<Pattern> {
    let halves = |text: &&str| {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        (whole.trim_start_matches('-').len(), fraction.len())
    };
    let (widths, places): (Vec<_>, Vec<_>) = texts.iter().map(halves).unzip();
    let is_padded =
        texts.iter().zip(&widths).any(|(text, &width)| text.starts_with('0') && width > 1);
    let is_binary = widths.iter().any(|&width| width > 3)
        && texts.len() >= ENOUGH
        && texts.iter().all(|text| text.chars().all(|c| "01".contains(c)))
        && texts.iter().any(|text| text.matches('1').count() > 1);
    if !all_look(texts, Look::Number)
        || is_binary
        || is_padded && widths.iter().any(|&it| it != widths[0])
    {
        return None;
    }
    let most = *places.iter().max()?;
    // One more place than the examples have, which only a far input uses.
    let digits = Digits {
        places: (most + usize::from(most > 0)) as u32,
        least_places: *places.iter().min()?,
        width: if is_padded { widths[0] } else { 0 },
    };
    let piece = |(text, &places): (&&str, &usize)| {
        let units: i128 = text.replace('.', "").parse().ok()?;
        let units = units.checked_mul(10_i128.pow(digits.places - places as u32))?;
        (units.abs() < 10_i128.pow(MOST_DIGITS as u32)).then_some(Piece::Number(units))
    };
    let seen = texts.iter().zip(&places).map(piece).collect::<Option<_>>()?;
    Some(Pattern::new(Layout::Number(digits), seen))
}

fn in_quotes(texts: &[&str], hints: Hints) -> Option<Pattern> {
    let contents =
        all_look(texts, Look::Quoted).then(|| texts.iter().flat_map(|it| quoted(it)?.ok()))?;
    let contents = Vec::from_iter(contents.map(|(content, _)| content));
    let contents = Vec::from_iter(contents.iter().map(String::as_str));
    let mut inner = pattern(&contents, Hints { is_string: true, ..hints });
    inner.frames.push(Frame::Quotes(texts[0].chars().next()?));
    Some(inner)
}

fn in_brackets(texts: &[&str], hints: Hints) -> Option<Pattern> {
    let (open, close) = (texts.first()?.chars().next()?, texts[0].chars().last()?);
    let is_list = all_look(texts, Look::Bracketed)
        && texts.iter().all(|text| text.starts_with(open))
        && texts.iter().any(|text| text.contains(char::is_alphanumeric));
    let insides =
        Vec::from_iter(texts.iter().filter(|_| is_list).map(|text| text[1..text.len() - 1].trim()));
    let has = |mark: char| insides.iter().any(|inside| masked(inside).contains(mark));
    let separator = if has(',') || !has(' ') && !has('\n') { "," } else { " " };
    let rows = Vec::from_iter(insides.iter().map(|inside| cells(inside, separator, true)));
    let is_spaced = separator == "," && (insides.iter().any(|it| it.contains(", ")) || !has(','));
    let may_vary = hints.is_loose && open == '[';
    let mut list =
        is_list.then(|| row(&rows, if is_spaced { ", " } else { separator }, may_vary, hints))?;
    list.frames.push(Frame::Brackets(open, close));
    Some(list)
}

/// What stands between the `separator`s. With `is_list`, only those outside quotes and brackets
/// count, and so does no space around a cell.
fn cells<'a>(text: &'a str, separator: &str, is_list: bool) -> Vec<&'a str> {
    if !is_list {
        return text.split(separator).filter(|_| !text.is_empty()).collect();
    }
    let mut start = 0;
    let cell = |piece: &str| {
        start += piece.len() + separator.len();
        text[start - separator.len() - piece.len()..][..piece.len()].trim()
    };
    masked(text).replace('\n', " ").split(separator).map(cell).filter(|it| !it.is_empty()).collect()
}

fn divided(texts: &[&str], separator: &str, hints: Hints) -> Option<Pattern> {
    let is_inline = [",", " "].contains(&separator);
    let rows = Vec::from_iter(texts.iter().map(|text| cells(text, separator, is_inline)));
    let is_spaced = separator == "," && texts.iter().any(|text| text.contains(", "));
    let written = if is_spaced { ", " } else { separator };
    // Letters would be lost in a picture or a sentence, but not between values.
    let is_faithful = |(text, row): (&&str, &Vec<&str>)| {
        let is_value = |cell: &&str| look(cell) != Look::Other || cell.contains('=');
        row.iter().all(is_value)
            || row.join(written) == *text && !row.iter().any(|it| it.contains(' '))
    };
    let is_divided = rows.iter().any(|row| row.len() > 1)
        && (!is_inline || texts.iter().zip(&rows).all(is_faithful));
    is_divided.then(|| row(&rows, written, hints.is_loose && hints.is_typed, hints))
}

/// Fields if every example has as many, unless they are alike and their number `may_vary`.
fn row(rows: &[Vec<&str>], separator: &str, may_vary: bool, hints: Hints) -> Pattern {
    let (count, all) = (rows[0].len(), rows.concat());
    let are_alike = all.iter().all(|cell| look(cell) == look(all[0]));
    let is_fixed = count > 1 && rows.iter().all(|row| row.len() == count);
    let are_numbers = all_look(&all, Look::Number);
    let are_fields = match are_alike {
        true => {
            !may_vary && count <= MOST_FIELDS && rows.len() >= if are_numbers { 2 } else { ENOUGH }
        }
        false => count <= MOST_UNLIKE_FIELDS,
    };
    if is_fixed && are_fields {
        let column = |at: usize| {
            let texts = Vec::from_iter(rows.iter().map(|row| row[at]));
            (if at > 0 { separator } else { "" }.to_owned(), field(&texts, hints))
        };
        return fields((0..count).map(column).collect());
    }
    items(separator, pattern(&all, hints), rows.iter().map(Vec::len))
}

/// A word or a sign that never changes is part of the notation.
fn field(texts: &[&str], hints: Hints) -> Pattern {
    if texts.len() >= ENOUGH && distinct(texts) == 1 && look(texts[0]) == Look::Other {
        return Pattern::new(
            Layout::Fixed(texts[0].into()),
            vec![Piece::Row(Vec::new()); texts.len()],
        );
    }
    pattern(texts, hints)
}

fn fields(fields: Vec<(String, Pattern)>) -> Pattern {
    let example =
        |at: usize| Piece::Row(fields.iter().map(|(_, it)| it.seen[at].clone()).collect());
    let seen = (0..fields[0].1.seen.len()).map(example).collect();
    Pattern::new(Layout::Fields(fields), seen)
}

/// `item` has seen the items of all rows, one row after another.
fn items(separator: &str, item: Pattern, lengths: impl Iterator<Item = usize>) -> Pattern {
    let mut all = item.seen.iter().cloned();
    let seen = lengths.map(|length| Piece::Row(all.by_ref().take(length).collect())).collect();
    Pattern::new(Layout::Items { separator: separator.into(), item: item.into() }, seen)
}

/// Lines of one kind, with one of another kind above or below them, such as their number.
fn above_and_below(texts: &[&str], hints: Hints) -> Option<Pattern> {
    let lines = |text: &&str| text.split('\n').count();
    if texts.len() > 1
        && texts.iter().all(|text| lines(text) == lines(&texts[0]) && lines(text) <= MOST_FIELDS)
        || texts.iter().all(|text| lines(text) == 1)
    {
        return None;
    }
    let looks = |line: &str| Vec::from_iter(line.split_whitespace().map(look));
    let stands_out = |(lone, others): (&str, &str)| {
        let count = others.lines().count().to_string();
        let is_numbers = !lone.is_empty() && looks(lone).iter().all(|&it| it == Look::Number);
        is_numbers
            && (lone.split_whitespace().any(|it| it == count)
                || others.lines().all(|it| looks(it) != looks(lone)))
    };
    let head = texts.iter().map(|text| text.split_once('\n').unwrap_or((text, "")));
    let foot = texts.iter().map(|text| text.rsplit_once('\n').unwrap_or(("", text)));
    let has_head = head.clone().all(stands_out);
    let (above, below): (Vec<_>, Vec<_>) = match has_head {
        true => head.unzip(),
        false if foot.clone().all(|(others, lone)| stands_out((lone, others))) => foot.unzip(),
        false => return None,
    };
    Some(fields(vec![
        (String::new(), pattern(&above, hints)),
        ("\n".into(), pattern(&below, hints)),
    ]))
}

/// Words that the trusted source knows, truth values, or a few that come again and again.
fn known_words(texts: &[&str], hints: Hints) -> Option<Pattern> {
    let mut whole = text(texts);
    let is_known = |word| hints.literals.words.contains(word);
    let has_words = texts.iter().any(|text| text.chars().count() > 1);
    let is_repeated = texts.len() >= 8
        && 3 * distinct(texts) <= texts.len()
        && !texts.concat().contains([' ', ',']);
    let more = if !texts.is_empty() && texts.iter().all(|text| truth(text).is_some()) {
        ["true", "false"].map(Piece::text).into()
    } else if has_words && whole.seen.iter().all(is_known) {
        let is_alike = |word: &&Piece| whole.seen.iter().any(|seen| seen.class() == word.class());
        hints.literals.words.iter().filter(is_alike).cloned().collect()
    } else {
        (has_words && is_repeated).then(Vec::new)?
    };
    whole.vocabulary =
        BTreeSet::from_iter(whole.seen.iter().cloned().chain(more)).into_iter().collect();
    Some(whole)
}

/// Numbers and words between the same signs in every example, as in `12:30` or `B7`.
fn skeleton(texts: &[&str], hints: Hints) -> Option<Pattern> {
    let rows = Vec::from_iter(texts.iter().map(|text| runs(text)));
    let outline = |row: &Vec<&str>| {
        Vec::from_iter(row.iter().map(|run| match run.chars().last() {
            Some('0'..='9') => '0',
            Some(letter) if letter.is_alphabetic() => 'a',
            sign => sign.unwrap_or_default(),
        }))
    };
    let first = outline(rows.first()?);
    let least = if hints.is_loose {
        2 * ENOUGH
    } else if first.contains(&'a') {
        ENOUGH
    } else {
        1
    };
    if distinct(texts) < least
        || !first.contains(&'0')
        || !(2..=2 * MOST_UNLIKE_FIELDS).contains(&first.len())
        || rows.iter().any(|row| outline(row) != first)
    {
        return None;
    }
    let column = |at: usize| {
        let texts = Vec::from_iter(rows.iter().map(|row| row[at]));
        let sign = || {
            Pattern::new(Layout::Fixed(texts[0].into()), vec![Piece::Row(Vec::new()); texts.len()])
        };
        (String::new(), if "0a".contains(first[at]) { field(&texts, hints) } else { sign() })
    };
    Some(fields((0..first.len()).map(column).collect()))
}

/// Runs of digits with any minus sign, runs of letters, and each other character.
fn runs(text: &str) -> Vec<&str> {
    let (mut runs, mut rest) = (Vec::<&str>::new(), text);
    while let Some(first) = rest.chars().next() {
        let is_minus = first == '-'
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && runs.last().is_none_or(|run| !run.ends_with(char::is_alphanumeric));
        let goes_on = |c: char| match first {
            _ if is_minus || first.is_ascii_digit() => c.is_ascii_digit(),
            _ => first.is_alphabetic() && c.is_alphabetic(),
        };
        let after = rest[first.len_utf8()..].trim_start_matches(goes_on);
        runs.push(&rest[..rest.len() - after.len()]);
        rest = after;
    }
    runs
}

fn text(texts: &[&str]) -> Pattern {
    let all = Vec::from_iter(texts.iter().flat_map(|text| text.chars()));
    let mut letters = BTreeSet::from_iter(all.iter().copied());
    // Many of one kind stand for all that lie between them.
    for (kind, many) in [('a'..='z', 10), ('A'..='Z', 10), ('0'..='9', 5)] {
        let seen = Vec::from_iter(letters.range(kind).copied());
        if seen.len() >= many {
            letters.extend(seen[0]..=seen[seen.len() - 1]);
        }
    }
    let seen = all.into_iter().map(Piece::Letter).collect();
    let letter = Pattern::new(Layout::Letter(letters.into_iter().collect()), seen);
    items("", letter, texts.iter().map(|text| text.chars().count()))
}
