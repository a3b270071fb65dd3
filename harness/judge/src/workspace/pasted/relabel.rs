//! Labels that are spelled loosely: `IN 3`, `Input - 3`, `Output example:`, `Ouput:`.
//! One alone could be data, so they count only where inputs and outputs take turns. Likewise
//! `Prime` is a heading only above `Not prime`, and `True ones here:` beside `False ones here:`.

use super::label::{Label, first_word, is_among, mentions, words};
use super::title::is_introduction;

/// Words that stand beside `input` and `output` and add nothing.
const FILLERS: &str = "corresponding desired example expected possible resulting sample test";

/// The lines, with the usual labels or headings in place of their own.
pub fn relabelled(lines: &[&str]) -> Option<Vec<String>> {
    with_labels(lines).or_else(|| with_headings(lines))
}

fn with_headings(lines: &[&str]) -> Option<Vec<String>> {
    let [truthy, falsy] = word_and_denial(lines).or_else(|| opposite_captions(lines))?;
    let mut headed = Vec::from_iter(lines.iter().map(|line| line.to_string()));
    (headed[truthy], headed[falsy]) = ("Truthy:".into(), "Falsy:".into());
    (truthy.abs_diff(falsy) > 2).then_some(headed)
}

fn word_and_denial(lines: &[&str]) -> Option<[usize; 2]> {
    let name = |line: &str| line.trim_matches([' ', ':', '*']).to_lowercase();
    let first = lines.iter().position(|line| !line.is_empty())?;
    let asked = Some(name(lines[first])).filter(|it| it.split([' ', '-']).all(is_spoken))?;
    let denials = ["not ", "non-", "non ", "non", "un"].map(|not| format!("{not}{asked}"));
    Some([first, lines.iter().position(|line| denials.contains(&name(line)))?])
}

/// The only two captions, if one names each truth value, as `These will miss (False):` does.
fn opposite_captions(lines: &[&str]) -> Option<[usize; 2]> {
    let captions = Vec::from_iter((0..lines.len()).filter(|&at| is_introduction(lines[at])));
    let naming = |value| {
        let names = |at: &usize| mentions(lines[*at], value) && !mentions(lines[*at], !value);
        captions.iter().copied().find(names)
    };
    Some([naming(true)?, naming(false)?]).filter(|_| captions.len() == 2)
}

fn with_labels(lines: &[&str]) -> Option<Vec<String>> {
    let mut labels =
        Vec::from_iter((0..lines.len()).filter_map(|at| Some((at, loose(lines[at])?))));
    let turns = [Label::Input, Label::Output].into_iter().cycle();
    if labels.len() < 2 || !labels.iter().map(|(_, (label, _))| *label).eq(turns.take(labels.len()))
    {
        return None;
    }
    let mut relabelled = Vec::from_iter(lines.iter().map(|line| line.to_string()));
    // A first pair with nothing in it shows the layout.
    if let [(first, (_, "")), (second, (_, "")), ..] = labels[..]
        && second == first + 1
    {
        labels.drain(..2).for_each(|(at, _)| relabelled[at].clear());
    }
    for (turn, &(at, (label, text))) in labels.iter().enumerate() {
        let end = labels.get(turn + 1).map_or(lines.len(), |(next, _)| *next);
        let is_below = lines[at + 1..end].iter().any(|line| !line.is_empty());
        let counts_cases = is_below && text.trim_end_matches(':') == (turn / 2 + 1).to_string();
        let indent = &lines[at][..lines[at].len() - lines[at].trim_start().len()];
        let name = if label == Label::Input { "Input" } else { "Output" };
        relabelled[at] = format!("{indent}{name}: {}", if counts_cases { "" } else { text });
        relabelled[at] = relabelled[at].trim_end().into();
    }
    Some(relabelled)
}

/// The label that `line` starts with, and the text beside it.
fn loose(line: &str) -> Option<(Label, &str)> {
    let named = Vec::from_iter(words(line).filter(|word| is_among(word, "input output")));
    // `Given the input:`, `Output string:`
    if let [name] = named[..]
        && line.ends_with(':')
        && line.split(' ').count() < 6
        && line.chars().all(|c| c.is_alphabetic() || " :".contains(c))
    {
        return Some((if is_among(name, "input") { Label::Input } else { Label::Output }, ""));
    }
    let (name, rest) = first_word(after_filler(line.trim_start()));
    let is_like = |meant: &str| strsim::damerau_levenshtein(&name.to_lowercase(), meant) < 2;
    let label = match () {
        // Below a plural stand several cases, or several right outputs.
        _ if name.len() > "outputs".len() || name.ends_with(['s', 'S']) => return None,
        _ if is_among(name, "in given") || is_like("input") => Label::Input,
        _ if is_among(name, "out") || is_like("output") => Label::Output,
        _ => return None,
    };
    let is_ended = rest.is_empty() || rest.starts_with([' ', '\t', ':', '=']);
    let rest = after_filler(rest.trim_start());
    let dashed = rest.strip_prefix('-').filter(|it| it.is_empty() || it.starts_with(' '));
    let marked = rest.strip_prefix([':', '=']).or(dashed);
    // A sentence may start with any of these words.
    let is_sentence = marked.is_none() && rest.split(' ').take(2).all(is_spoken);
    let text = marked.unwrap_or(rest).trim();
    (is_ended && !is_sentence && !text.starts_with('>')).then_some((label, text))
}

fn is_spoken(word: &str) -> bool {
    word.len() > 1 && word.chars().all(char::is_lowercase)
}

fn after_filler(text: &str) -> &str {
    let (word, rest) = first_word(text);
    if is_among(word, FILLERS) { rest.trim_start() } else { text }
}
