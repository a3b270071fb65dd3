//! One side of a case, as a whole.

use super::parse::{Unquoted, values, values_with};
use super::tree::Value;

/// Whether a list must have its brackets.
#[derive(Clone, Copy, Debug, Default, Hash, PartialEq)]
pub enum Brackets {
    /// Where every list has them, `5` is no list.
    #[default]
    Written,
    Optional,
}

/// The content of a side that is one string in quotes.
pub fn lone_string(side: &str) -> Option<String> {
    match values(side).as_deref_mut() {
        Ok([Value::Text(content)]) => Some(std::mem::take(content)),
        _ => None,
    }
}

/// Every way to take `text` as one value, the plainest first. What it meets chooses among them,
/// which is how `abc, 3` can be a `&str` and a `usize`.
pub fn readings(text: &str, brackets: Brackets) -> impl Iterator<Item = Value> {
    let is_plain = values_with(text, Unquoted::Refused).is_ok();
    let ways = match text.contains(',') {
        _ if is_plain => &[Unquoted::Refused][..],
        true => &[Unquoted::Phrases, Unquoted::Words],
        false => &[Unquoted::Words],
    };
    let lines = move || Value::List(text.split('\n').map(|it| Value::Text(it.into())).collect());
    let may_be_lines = text.contains('\n') || brackets == Brackets::Optional && !text.is_empty();
    let lines = may_be_lines.then_some(()).into_iter().map(move |()| lines());
    let as_values = ways.iter().flat_map(move |&unquoted| nestings(text, unquoted, brackets));
    let (first, last) = if is_plain { (None, Some(lines)) } else { (Some(lines), None) };
    first.into_iter().flatten().chain(as_values).chain(last.into_iter().flatten())
}

/// Lines and paragraphs stand for the brackets that are left out.
fn nestings(text: &str, unquoted: Unquoted, brackets: Brackets) -> Vec<Value> {
    let row = |line| values_with(line, unquoted).ok();
    let is_bare = brackets == Brackets::Optional;
    let (flat, rows) = (row(text), text.split('\n').map(row).collect::<Option<Vec<_>>>());
    let mut nestings = Vec::new();
    match flat.as_deref() {
        Some([one]) if !is_bare => return vec![one.clone()],
        Some([one]) if one.is_list() => return vec![one.clone(), Value::List(vec![one.clone()])],
        Some([one]) => nestings.push(one.clone()),
        _ => {}
    }
    let is_flat = |rows: &Vec<Vec<Value>>| rows.len() == 1 || rows.iter().all(|it| it.len() <= 1);
    let has_lists = flat.iter().flatten().any(Value::is_list);
    nestings
        .extend(flat.filter(|_| has_lists || rows.as_ref().is_none_or(is_flat)).map(Value::List));
    let Some(rows) = rows.filter(|rows| rows.len() > 1 || is_bare) else { return nestings };
    let as_rows =
        |rows: &[Vec<Value>]| Value::List(rows.iter().cloned().map(Value::List).collect());
    let unwrapped = |row: &Vec<Value>| {
        if let [one] = &row[..] { one.clone() } else { Value::List(row.clone()) }
    };
    nestings.extend([as_rows(&rows), Value::List(rows.iter().map(unwrapped).collect())]);
    nestings.push(Value::List(rows.split(Vec::is_empty).map(as_rows).collect()));
    nestings
}

#[cfg(test)]
mod tests {
    use super::*;

    fn can_be(text: &str, brackets: Brackets, value: &str) -> bool {
        readings(text, brackets).any(|reading| reading.to_string() == value)
    }

    #[test]
    fn lines_stand_for_brackets() {
        for (text, right, wrong) in [
            ("1 2\n3 4", &["[[1, 2], [3, 4]]", r#"["1 2", "3 4"]"#][..], &["[1, 2, 3, 4]"][..]),
            ("1\n2", &["[1, 2]", "[[1], [2]]"], &["[[1, 2]]"]),
            ("1", &["1", "[1]", "[[1]]"], &[]),
            ("[1]", &["[1]", "[[1]]"], &["1"]),
            ("2\n1 2", &["[2, [1, 2]]"], &["[2, 1, 2]"]),
            ("1\n\n2 3", &["[[[1]], [[2, 3]]]", "[[1], [], [2, 3]]"], &["[[1], [2, 3]]"]),
            ("a b, c", &["[a b, c]", "[a, b, c]"], &[]),
            ("", &["[]"], &["[\"\"]"]),
        ] {
            assert!(right.iter().all(|it| can_be(text, Brackets::Optional, it)), "{text}");
            assert!(!wrong.iter().any(|it| can_be(text, Brackets::Optional, it)), "{text}");
        }
        assert!(
            !can_be("1", Brackets::Written, "[1]") && !can_be("[1]", Brackets::Written, "[[1]]")
        );
    }
}
