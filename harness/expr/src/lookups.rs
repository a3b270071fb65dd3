//! The tables that could hold a query's goal, each with the query that its index must answer.

use super::layout::{Bits, Cells, Layout, MaskType};
use super::operator::Operator;
use super::{Allowed, Goal, IntType, Query, SearchLimits};

/// No table with more different entries than this is short.
const MOST_CLASSES: usize = 256;

pub struct Lookup {
    pub index: Query,
    pub layout: Layout,
}

impl Lookup {
    fn new(query: &Query, int_type: IntType, classes: &[usize], layout: Layout) -> Self {
        let (variables, goal) = (query.variables.clone(), Goal::Distinct(classes.into()));
        Self {
            index: Query { precedence: query.precedence, ..Query::new(int_type, variables, goal) },
            layout,
        }
    }

    /// An array of these texts.
    pub fn array(query: &Query, classes: &[usize], texts: Vec<String>) -> Self {
        let filler = texts.iter().min_by_key(|text| text.len()).cloned().unwrap_or_default();
        let cells = Cells { texts, filler, marks: ["[", ",", "]"], then: Vec::new() };
        Self::new(query, IntType::USIZE, classes, Layout::Cells(cells))
    }
}

/// A byte string, an array and a mask, where the goal allows them.
pub fn lookups(query: &Query, limits: &SearchLimits) -> Vec<Lookup> {
    let Some((classes, values)) = entries(query).filter(|(_, values)| values.len() > 1) else {
        return Vec::new();
    };
    let is_truth = matches!(query.goal, Goal::Truths(_));
    let bytes = byte_string(query, &values, limits.control_bytes)
        .map(|cells| Lookup::new(query, IntType::USIZE, &classes, Layout::Cells(cells)));
    let array = (!is_truth).then(|| {
        let texts = values.iter().map(|&value| query.int_type.show_value(value)).collect();
        let mut array = Lookup::array(query, &classes, texts);
        if let Layout::Cells(cells) = &mut array.layout {
            cells.filler = "0".into();
        }
        array
    });
    // A shift amount has any type that it likes.
    let amount = query.variables.iter().find_map(|variable| variable.value_type.integer());
    let mask = mask(query, &values, limits.max_mask).map(|bits| {
        Lookup::new(query, amount.unwrap_or(IntType::U8), &classes, Layout::Bits(bits))
    });
    [bytes, array, mask].into_iter().flatten().collect()
}

/// The class of each row, and the value of each class. Rows that have a choice join a class if
/// they can.
fn entries(query: &Query) -> Option<(Vec<usize>, Vec<i128>)> {
    let (allowed, int_type) = (query.goal.allowed()?, query.int_type);
    let mut order = Vec::from_iter(0..allowed.len());
    let choices = |Allowed(ranges): &Allowed| {
        let sizes = ranges.iter().map(|range| range.end().wrapping_sub(*range.start()) as u128);
        sizes.fold(ranges.len() as u128, u128::saturating_add)
    };
    order.sort_by_key(|&row| choices(&allowed[row]));
    let (mut classes, mut values) = (vec![0; allowed.len()], Vec::new());
    for row in order {
        let known = values.iter().position(|&value| allowed[row].contains(int_type, value));
        classes[row] = known.unwrap_or(values.len());
        if known.is_none() {
            let ends = allowed[row].0.iter().flat_map(|range| [*range.start(), *range.end()]);
            let zero = allowed[row].contains(int_type, 0).then_some(0);
            values.push(ends.chain(zero).min_by_key(|&value| int_type.show_value(value).len())?);
            if values.len() > MOST_CLASSES {
                return None;
            }
        }
    }
    Some((classes, values))
}

/// The cheapest way to write `values` as bytes: as they are, or moved by one amount.
fn byte_string(query: &Query, values: &[i128], control_bytes: bool) -> Option<Cells> {
    let cells = |texts, then| Cells { texts, filler: "0".into(), marks: ["b\"", "", "\""], then };
    let text = |byte: i128| Some(byte_text(byte.try_into().ok()?, control_bytes));
    if matches!(query.goal, Goal::Truths(_)) {
        let texts = values.iter().map(i128::to_string).collect();
        return Some(cells(texts, vec![(Operator::Greater, Some(b'0'.into()))]));
    }
    let int_type = query.int_type;
    let cast = (int_type != IntType::U8).then_some((Operator::Cast(int_type), None));
    let written = |value: i128, offset: i128| {
        let byte = value.checked_add(offset).filter(|&byte| int_type.holds(byte))?;
        // Where only a remainder counts, so does any byte that leaves it.
        let step = query.modulus.filter(|_| offset == 0 && value >= 0).unwrap_or(128).clamp(1, 128);
        let others =
            (byte..128).step_by(step as usize).take_while(|_| byte >= 0).filter(|_| step < 128);
        [byte].into_iter().chain(others).filter_map(text).min_by_key(String::len)
    };
    let moved = |offset: i128| {
        let texts: Vec<_> =
            values.iter().map(|&value| written(value, offset)).collect::<Option<_>>()?;
        let operator = if offset > 0 { Operator::Sub } else { Operator::Add };
        let back = (offset != 0).then_some((operator, Some(offset.unsigned_abs())));
        let cost = texts.concat().len() + back.map_or(0, |_| offset.abs().to_string().len() + 1);
        Some((cost, offset.abs(), cells(texts, cast.into_iter().chain(back).collect())))
    };
    let least = *values.iter().min()?;
    let offsets = (0..128i128).filter_map(|lowest| lowest.checked_sub(least)).chain([0]);
    let offsets =
        offsets.filter(|offset| offset.checked_abs().is_some_and(|size| int_type.holds(size)));
    offsets.filter_map(moved).min_by_key(|&(cost, size, _)| (cost, size)).map(|(.., cells)| cells)
}

/// A byte as it stands in a byte string. No source may hold a bare carriage return or NUL.
pub fn byte_text(byte: u8, control_bytes: bool) -> String {
    match byte {
        0 => r"\0".into(),
        b'\'' => "'".into(),
        1..32 | 127 if control_bytes && byte != b'\r' => char::from(byte).into(),
        _ => byte.escape_ascii().to_string(),
    }
}

fn mask(query: &Query, values: &[i128], max_mask: u128) -> Option<Bits> {
    let is_truth = matches!(query.goal, Goal::Truths(_));
    let word = |bits, is_signed, suffix| MaskType { bits, is_signed, suffix };
    let words = if is_truth {
        vec![
            word(32, true, ""),
            word(32, false, "u32"),
            word(64, false, "u64"),
            word(128, false, "u128"),
        ]
    } else {
        vec![word(query.int_type.bits(), query.int_type.is_signed(), "")]
    };
    let values = values.iter().map(|&value| u8::try_from(value).ok().map(u128::from));
    let bits = Bits { values: values.collect::<Option<_>>()?, is_truth, words, max_mask };
    // Smaller masks are among the literals of the plain search.
    (max_mask > 999).then_some(bits)
}
