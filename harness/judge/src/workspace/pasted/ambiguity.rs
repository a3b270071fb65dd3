//! Sides that could be read in two ways. Taken as strings, they would make a right answer fail.

use super::label::{MOST_TRIED, has_digit, is_among, words};
use crate::value::{DEEPEST, NotValues, Value, leading_values, truth, values};

/// Why a line is refused, and what to do about it.
pub type Ambiguity = String;

pub const MAY_BE_REMARK: &str =
    "a remark may follow its values; put ` # ` before a remark, and quotes around a string";

pub const DESCRIBES: &str = "it may describe an output; write only the value, or put it in quotes";

const CHOICE: &str = "it offers a choice; keep one, and let a judge.rs accept the others";

const CUT_SHORT: &str = "it is cut short; write all of it, or put it in quotes";

/// `side` without the remark that follows its values.
pub fn without_remark(side: &str) -> &str {
    let (values, rest) = leading_values(side);
    let is_remark = rest.starts_with(char::is_whitespace)
        && (rest.trim_start().starts_with('#') || rest.trim_start().starts_with("//"));
    // In a picture, what follows a number is more of the picture.
    let ends_side = !rest.contains('\n');
    if is_remark && ends_side && !values.is_empty() {
        &side[..side.len() - rest.len()]
    } else {
        side
    }
}

/// `side` without the text in brackets that follows its values, as in `4 (a square)`. It is a
/// remark if it is a phrase, an equation or a step, if it is set off by a gap or follows a truth
/// value, or if the other cases make it `is_usual` after that many values.
pub fn without_aside(side: &str, is_usual: impl Fn(usize) -> bool) -> Option<&str> {
    let (values, rest) = leading_values(side);
    let is_aside = !values.is_empty() && !rest.contains('\n') && is_set_apart(rest);
    (is_aside
        && (is_prose(rest)
            || ["=", " -> ", "^"].iter().any(|mark| rest.contains(mark))
            || rest.starts_with("  ")
            || matches!(&values[..], [Value::Word(word)] if truth(word).is_some())
            || is_usual(values.len())))
    .then(|| &side[..side.len() - rest.len()])
}

/// `side` without an aside that is one whatever the other cases hold.
pub fn without_sure_aside(side: &str) -> &str {
    without_aside(side, |_| false).unwrap_or(side)
}

/// What stands before a phrase in brackets, as in `no (it has a loop)`.
pub fn before_phrase(side: &str) -> Option<&str> {
    let (before, phrase) = side.strip_suffix(')')?.split_once(" (")?;
    (is_prose(phrase) && !side.contains('\n')).then(|| before.trim_end())
}

/// `output` without words that cannot have come from its `input`: in brackets, or set off as a comment.
pub fn explained<'a>(output: &'a str, input: &str) -> Option<&'a str> {
    if let Some(before) = before_comment(output, input) {
        return Some(before);
    }
    let (before, aside) = output.strip_suffix(')')?.split_once(" (")?;
    let follows_values =
        values(before).is_ok() && values(aside).is_err() && words(aside).any(|it| it.len() > 1);
    let is_remark = is_prose(aside) || aside.starts_with("or ") || follows_values;
    (is_remark && !before.trim().is_empty() && !input.contains('(') && !output.contains('\n'))
        .then(|| before.trim_end())
}

fn before_comment<'a>(output: &'a str, input: &str) -> Option<&'a str> {
    let mut marks = ["  # ", "  // "].into_iter().filter(|mark| !input.contains(mark.trim()));
    let (before, comment) = marks.find_map(|mark| output.split_once(mark))?;
    let is_worded = words(comment).any(|word| word.len() > 1) && values(output).is_err();
    (is_worded && !output.contains('\n')).then(|| before.trim_end())
}

/// Whether `output` says that the case need not be handled.
pub fn is_left_open(output: &str, input: &str) -> bool {
    let output = before_comment(output, input).unwrap_or(output);
    let says = |word| {
        words(output).any(|it| is_among(it, word)) && !words(input).any(|it| is_among(it, word))
    };
    let is_worded = says("undefined unspecified") && says("behavior behaviour")
        || says("not") && says("handle handled")
        || says("any") && says("acceptable allowed");
    is_worded && values(output).is_err() && !output.contains('\n')
}

/// Such as `2^8 (0x100)`.
pub fn ends_in_brackets(side: &str) -> bool {
    side.ends_with(')') && side.contains(" (") && !side.contains('\n') && values(side).is_err()
}

/// Such as `'it's'`.
pub fn is_badly_quoted(side: &str) -> bool {
    let is_within = |quote| side.len() > 2 && side.starts_with(quote) && side.ends_with(quote);
    (is_within('"') || is_within('\'')) && values(side).is_err()
}

/// What could be wrong with an input or an output.
pub fn check_side(side: &str) -> Result<(), Ambiguity> {
    let has_content = side.contains(char::is_alphanumeric);
    let is_list = |line: &str| line.contains([',', '[']) && values(line).is_ok();
    let below_values = side.lines().find(|line| values(line).is_err());
    let has_values_first = side.lines().next().is_some_and(|first| values(first).is_ok());
    let has_title = has_values_first
        && below_values.is_some_and(|line| line.ends_with(':') && words(line).count() > 0);
    let has_aside = |line| {
        let (leading, rest) = leading_values(line);
        !leading.is_empty() && is_set_apart(rest)
    };
    let ambiguity = match values(side) {
        Ok(_) => return Ok(()),
        Err(NotValues::TooDeep) => {
            &format!("lists nest more than {DEEPEST} deep; if it is a string, put it in quotes")
        }
        Err(NotValues::OpenList) if has_content => {
            "a list is never closed; close it, or put the whole side in quotes"
        }
        Err(NotValues::OpenString) if has_content && side.matches('"').count() % 2 == 1 => {
            "a string is never closed; close it, or put the whole side in quotes"
        }
        _ if stands_for_nothing(side) || side.contains("(empty") || side.contains("<empty") => {
            "words may stand for something empty; write \"\" or [], or put them in quotes"
        }
        _ if side.lines().any(is_list) && side.lines().any(is_prose) || has_title => {
            "words stand among its lines of values; remove them"
        }
        _ if side
            .rsplit_once('\n')
            .is_some_and(|(_, last)| last.starts_with('(') && is_prose(last)) =>
        {
            "its last line may be a remark; put a blank line and `# ` before it"
        }
        _ if side.starts_with('[') && has_content && side.contains("...") => CUT_SHORT,
        _ if side.contains(',') && has_digit(side) && side.contains("..]") => CUT_SHORT,
        _ if below_values == Some("...") && has_values_first => CUT_SHORT,
        _ if side.lines().all(has_aside) => MAY_BE_REMARK,
        _ => return Ok(()),
    };
    Err(ambiguity.into())
}

/// What could be wrong with all the inputs, or all the outputs, where nothing marks them.
pub fn check_column(sides: &[&str], are_outputs: bool) -> Result<(), Ambiguity> {
    let [first, _, ..] = sides else { return Ok(()) };
    let is_text = |side: &&str| values(side).is_err() && side.contains(' ') && !side.contains('\n');
    let is_in_all = |word: &&str| {
        let is_same = |other: &str| other.trim_end_matches('s') == word.trim_end_matches('s');
        !has_digit(word) && sides.iter().all(|side| side.split(' ').any(is_same))
    };
    let shared = Vec::from_iter(first.split_whitespace().take(8).filter(is_in_all));
    let is_sign = |word: &&str| !word.contains(char::is_alphabetic);
    // Among other words, one that comes again is data.
    let frames_values =
        first.split_whitespace().take(8).all(|it| shared.contains(&it) || has_digit(it));
    let word = match are_outputs {
        true => shared.iter().copied().find(|it| frames_values && !is_sign(it)),
        false => shared.iter().copied().find(|it| frames_values || is_sign(it)),
    };
    if let Some(word) = word.filter(|_| sides.iter().all(is_text)) {
        return Err(format!(
            "`{word}` may be no part of its values; remove it, or put each side in quotes"
        ));
    }
    let lists = |side: &&str| {
        let row = side.lines().next().filter(|_| values(side).is_ok())?;
        values(row).ok().filter(|all| all.iter().all(Value::is_list)).map(|all| all.len())
    };
    match sides.iter().map(lists).collect::<Option<Vec<_>>>() {
        Some(counts) if counts.contains(&1) && counts.iter().any(|&count| count > 1) => Err(
            "lists side by side may be choices; write `or` between them, or brackets around them"
                .into(),
        ),
        _ => Ok(()),
    }
}

fn is_set_apart(rest: &str) -> bool {
    rest.starts_with(char::is_whitespace)
        && rest.trim_start().starts_with('(')
        && rest.ends_with(')')
}

/// What could be wrong with a side that ends its line. What the `input` holds too is data.
pub fn check_ending(side: &str, input: &str) -> Result<(), Ambiguity> {
    let (values, rest) = leading_values(side);
    let after = rest.trim_start_matches([',', ' ', '\t']);
    let follows_values = !values.is_empty() && after.len() < rest.len();
    let next_is = |known| follows_values && is_among(after.split(' ').next().unwrap_or(""), known);
    let ambiguity = match () {
        _ if side.lines().skip(1).any(starts_with_or) && !input.contains("or") => CHOICE,
        _ if side.contains('\n') => return Ok(()),
        _ if next_is("or") || is_choice(side, input) => CHOICE,
        _ if side == "???" && !input.contains('?') => DESCRIBES,
        _ if side.contains("  = ") && !input.contains('=') => MAY_BE_REMARK,
        _ if next_is("... ..., … …,") => CUT_SHORT,
        _ if next_is("and because since <- <-- -- i.e. e.g.") => MAY_BE_REMARK,
        _ if ends_in_list_of_one(side, &values, rest) => MAY_BE_REMARK,
        _ if has_worded_remark(rest, input) => MAY_BE_REMARK,
        _ => return Ok(()),
    };
    Err(ambiguity.into())
}

/// Whether `or` stands between outputs, and is no word of a sentence.
fn is_choice(side: &str, input: &str) -> bool {
    let choices = Vec::from_iter(side.split(" or ").flat_map(|it| it.split(" OR ")));
    let length = |choice: &str| choice.split(' ').count();
    let are_alike = choices.iter().all(|it| has_digit(it) || length(it) == length(choices[0]));
    let has_or = |text| words(text).any(|word| is_among(word, "or"));
    let is_of_input =
        choices.iter().take(MOST_TRIED).all(|it| input.contains(it)) && values(input).is_err();
    !has_or(input)
        && !is_of_input
        && values(side).is_err()
        && choices.len() > 1
        && (are_alike || choices.len() > 2)
}

/// Whether `line` is only `or`, or that and values or a caption.
pub fn starts_with_or(line: &str) -> bool {
    let line = line.trim();
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    is_among(word, "or or:") && (values(rest).is_ok() || rest.ends_with(':'))
}

/// Whether `output`, among others that are values, looks like words about a value.
pub fn is_explanation(output: &str, input: &str) -> bool {
    let (leading, rest) = leading_values(output);
    let has_second_column = !leading.is_empty() && rest.starts_with("  ");
    let is_worked_out = output.contains(" = ") && !input.contains('=');
    let follows_list = output.starts_with('[') && output.rsplit(']').next().is_some_and(is_prose);
    let is_vague =
        words(output).any(|word| is_among(word, "anything behavior behaviour unspecified"));
    !output.contains('\n')
        && values(output).is_err()
        && (has_second_column || is_worked_out || follows_list || is_vague)
}

/// `12 (1100)`, where the brackets would make a list of one.
fn ends_in_list_of_one(side: &str, values: &[Value], rest: &str) -> bool {
    matches!(values, [first, Value::List(aside)] if !first.is_list() && aside.len() == 1)
        && rest.is_empty()
        && side.ends_with(')')
        && !side.contains(',')
}

/// A string without quotes, then what looks like a remark: several words, or some set apart.
fn has_worded_remark(side: &str, input: &str) -> bool {
    [" #", " //", " ("].iter().filter(|mark| !input.contains(mark.trim())).any(|mark| {
        side.split_once(mark).is_some_and(|(before, remark)| {
            let long_words = words(remark).filter(|word| word.len() > 1).count();
            long_words > usize::from(!before.ends_with(' ')) || remark.contains(" -> ")
        })
    })
}

/// Such as `(empty string)` or `<nothing>`.
pub fn stands_for_nothing(side: &str) -> bool {
    side.starts_with(['(', '<', '['])
        && side.ends_with([')', '>', ']'])
        && words(side).any(|word| is_among(word, "empty nothing blank no"))
        && words(side).all(|word| is_among(word, WORDS_FOR_NOTHING))
        && words(side).count() <= 2
}

const WORDS_FOR_NOTHING: &str = "empty nothing blank no string line input output sequence list";

/// Whether `side` is such as `12,345`: two numbers, or one with its thousands marked.
pub fn may_have_thousands(side: &str) -> bool {
    let mut groups = side.trim_start_matches('-').split(',');
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    side.contains(',')
        && groups.next().is_some_and(|first| (1..=3).contains(&first.len()) && is_digits(first))
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// Whether `side` reads like a sentence of the question.
pub fn is_prose(side: &str) -> bool {
    values(side).is_err() && words(side).filter(|word| word.len() > 1).count() >= 3
}
