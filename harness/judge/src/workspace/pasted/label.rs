//! Lines that mark out cases: `Input:`, `Output:`, `Truthy:`, fences, rulers and comments.

use std::collections::HashSet;

use super::arrow;
use crate::value::{truth, values};

#[derive(Clone, Copy, PartialEq)]
pub enum Label {
    Input,
    Output,
}

/// Words that stand around `truthy` in a heading.
const HEADING_WORDS: &str = "a all an and are as be case cases example examples expected following for \
    give gives input inputs is more must of ones output outputs print result results return \
    returning returns should some test testcases tests that the these value values which with";

/// The label that `line` starts with, and what follows it. Its mark is a colon, the end of the
/// line or, if `by_arrow`, an arrow.
pub fn label(line: &str, by_arrow: bool) -> Option<(Label, &str)> {
    let unnumbered = line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok());
    let start = unnumbered.map_or(line, |(_, rest)| rest).trim_start().trim_start_matches('*');
    let start =
        start.strip_prefix('[').filter(|it| first_word(it).1.starts_with("]:")).unwrap_or(start);
    let (mut name, mut rest) = first_word(start);
    if is_among(name, "sample example expected test") {
        (name, rest) = first_word(rest.trim_start());
    }
    let label = match name {
        _ if is_among(name, "input inputs in stdin") => Label::Input,
        _ if is_among(name, "output outputs ouput out result stdout") => Label::Output,
        _ => return None,
    };
    // `Input (in hex):`
    let described = rest.strip_prefix(" (").and_then(|rest| rest.split_once(')'));
    let rest = described.map(|(_, mark)| mark).filter(|mark| mark.starts_with(':')).unwrap_or(rest);
    let mark = rest.trim_start_matches(|c: char| c.is_ascii_digit() || " \t#*".contains(c));
    let mark = mark.strip_prefix(']').unwrap_or(mark);
    let text = match mark.strip_prefix(':') {
        Some(text) if line.trim_start().starts_with("**") => text.trim_start_matches("**"),
        Some(text) => text,
        None if rest.trim_matches('*').is_empty() && is_among(name, "input output") => "",
        None if is_among(name, "input output") && is_literal(rest) => rest,
        None if is_among(name, "input") && holds_case(rest) => {
            rest.trim_start().trim_start_matches("= ")
        }
        None => arrow::strip(mark).filter(|_| by_arrow)?,
    };
    Some((label, text.trim()))
}

/// Whether `text` is values after a space, and not a number that could count the cases.
fn is_literal(text: &str) -> bool {
    text.starts_with(' ')
        && values(text).is_ok()
        && text.trim().parse::<u8>().is_err()
        && !text.contains('=')
}

/// Such as ` abc Output cba`.
fn holds_case(text: &str) -> bool {
    arrow::split(text).is_none()
        && split_at_output(text).is_some_and(|(input, _)| input.contains(char::is_alphanumeric))
}

/// How many words of one line are tried, since each try may read all the rest.
pub const MOST_TRIED: usize = 200;

/// `3, Output: 9` and `3 -> Out: 9` as `3` and `9`.
pub fn split_at_output(text: &str) -> Option<(&str, &str)> {
    let (_, unquoted) = crate::value::leading_values(text);
    let starts = unquoted.match_indices(['O', 'o']).map(|(at, _)| text.len() - unquoted.len() + at);
    starts.filter(|&at| text[..at].ends_with([' ', '\t', ',', '>'])).take(MOST_TRIED).find_map(
        |at| {
            let unmarked = text[at..].split_once(' ').filter(|(word, _)| *word == "Output");
            let unmarked =
                unmarked.map(|(_, rest)| (Label::Output, rest.trim().trim_start_matches("= ")));
            let (Label::Output, output) = label(&text[at..], false).or(unmarked)? else {
                return None;
            };
            let input = text[..at].trim_end().trim_end_matches([',', ';']);
            let input = input.strip_suffix('.').filter(|it| values(it).is_ok()).unwrap_or(input);
            let before_arrow = arrow::split(input).filter(|(_, after)| after.is_empty());
            (!output.is_empty()).then_some((before_arrow.map_or(input, |(input, _)| input), output))
        },
    )
}

/// The output that a heading gives to the lines under it.
pub fn heading(line: &str) -> Option<bool> {
    let line = line.trim();
    let has_colon = line.trim_end_matches('*').ends_with(':');
    // `Falsy (with the reason):`
    let named = line.split_once(" (").map_or(line, |(name, _)| name);
    let has_columns = !has_colon
        && (named.contains("  ") || named.contains('\t'))
        && named.starts_with(char::is_alphabetic);
    if has_columns || !named.chars().all(|c| c.is_alphabetic() || " \t:#*/_-=.".contains(c)) {
        return None;
    }
    let mut telling = words(named).filter(|word| !is_among(word, HEADING_WORDS));
    let word = telling.next()?;
    // `Truthy matrices`, but not `Truthy or falsy` or `Falsy, as they are odd`.
    let is_adjective = is_among(word, "truthy falsy falsey");
    let nouns = telling.map(|noun| if truth(noun).is_some() { 2 } else { 1 }).sum::<usize>();
    if nouns > usize::from(is_adjective) {
        return None;
    }
    let is_marked = has_colon || words(named).count() > 1;
    match word {
        _ if is_marked && is_among(word, "valid") || has_colon && is_among(word, "yes") => {
            Some(true)
        }
        _ if is_marked && is_among(word, "invalid") || has_colon && is_among(word, "no") => {
            Some(false)
        }
        _ => truth(word),
    }
}

/// Whether `line` speaks of the other truth value, as a heading that was not understood would.
pub fn mentions(line: &str, value: bool) -> bool {
    let is_heading_like = line.ends_with(':') || is_comment(line);
    words(line).any(|word| {
        truth(word) == Some(value) && (is_heading_like || !is_among(word, "true false"))
    })
}

pub fn is_fence(line: &str) -> bool {
    let line = line.trim();
    line.starts_with("```") && line.trim_start_matches('`').chars().all(is_of_language_name)
        || is_among(line, "<pre> </pre>")
}

fn is_of_language_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || " -+".contains(c)
}

/// Such as `-----` or `=== | ===`.
pub fn is_ruler(line: &str) -> bool {
    line.matches(['-', '=', '_', '~']).count() >= 3 && line.chars().all(|c| "-=_~+| \t".contains(c))
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim_start();
    let colour = |digits: &str| {
        let digits = digits.split([' ', '\t', ',']).next().unwrap_or_default();
        [3, 6, 8].contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    line.starts_with("//") || line.strip_prefix('#').is_some_and(|rest| !colour(rest))
}

/// Whether a comment is surely one, and not data such as `#.#` or `#tag`.
pub fn is_plain_comment(line: &str) -> bool {
    let text = line.trim_start().trim_start_matches(['#', '/']);
    let input = arrow::split(text).map_or(text, |(input, _)| input);
    text.starts_with(char::is_whitespace) && input.contains(char::is_alphanumeric)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

/// Whether `text` is such as `1 2 3 4 5`.
pub fn counts_up(text: &str) -> bool {
    let numbers = text.split([' ', '\t', ',', '|']).filter(|it| !it.is_empty());
    numbers.map(str::parse).collect::<Result<Vec<i32>, _>>().is_ok_and(|all| {
        all.len() > 4 && all.windows(2).take(4).all(|pair| pair[0].checked_add(1) == Some(pair[1]))
    })
}

/// Whether every character of `text` is in the `other`.
pub fn is_made_of(text: &str, other: &str) -> bool {
    let known = HashSet::<_>::from_iter(other.chars());
    text.chars().all(|c| known.contains(&c))
}

/// Whether one of the first words of `text` is not in the `other`.
pub fn has_new_word(text: &str, other: &str) -> bool {
    words(text).take(MOST_TRIED).any(|word| !other.contains(word))
}

pub fn has_digit(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

/// `known` has spaces between its words.
pub fn is_among(word: &str, known: &str) -> bool {
    known.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

pub fn is_word(text: &str) -> bool {
    text.len() > 1 && text.chars().all(char::is_alphabetic)
}

pub fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}
