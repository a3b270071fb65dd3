//! One side of a case, as a whole.

use super::parse::{Unquoted, values, values_with};
use super::tree::Value;

/// The one string that `side` is: a lone string's content, or else text that is not values.
pub fn lone_string(side: &str) -> Option<String> {
    match values(side).as_deref_mut() {
        Ok([Value::Text(content)]) => Some(std::mem::take(content)),
        Ok([_, ..]) => None,
        Ok([]) | Err(_) => Some(side.into()),
    }
}

/// The values of `side`, where rows of several make a list each, as in a matrix.
pub fn shaped(side: &str) -> Option<Vec<Value>> {
    let flat = values(side).ok()?;
    let is_matrix = |rows: &Vec<Value>| rows.len() < flat.len() && !flat.iter().any(Value::is_list);
    Some(rows(side, Unquoted::Refused).filter(is_matrix).unwrap_or(flat))
}

/// Every way to take `side` as values, the plainest first. A type chooses among them, which is
/// how `abc, 3` can be a `&str` and a `usize`.
pub fn readings(side: &str) -> impl Iterator<Item = Vec<Value>> {
    let is_plain = values(side).is_ok();
    let ways = match side.contains(',') {
        _ if is_plain => &[Unquoted::Refused][..],
        true => &[Unquoted::Phrases, Unquoted::Words],
        false => &[Unquoted::Words],
    };
    let lines = (!is_plain && side.contains('\n'))
        .then(|| side.split('\n').map(|line| Value::Text(line.into())).collect());
    lines.into_iter().chain(ways.iter().flat_map(move |&unquoted| {
        let rows = rows(side, unquoted);
        let unwrapped = rows.as_ref().map(|rows| rows.iter().map(unwrap_single).collect());
        [values_with(side, unquoted).ok(), rows, unwrapped].into_iter().flatten()
    }))
}

/// A list for each line, if there are several.
fn rows(side: &str, unquoted: Unquoted) -> Option<Vec<Value>> {
    let side = side.trim();
    let row = |line| values_with(line, unquoted).ok().map(Value::List);
    side.contains('\n').then(|| side.lines().map(row).collect())?
}

fn unwrap_single(row: &Value) -> Value {
    match row {
        Value::List(items) if items.len() == 1 => items[0].clone(),
        _ => row.clone(),
    }
}
