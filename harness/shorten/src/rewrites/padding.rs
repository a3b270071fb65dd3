//! Repeated characters as widths and fills, and cut text as a precision.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::formats::{Format, Piece, Placeholder};
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::sums::Sum;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.85 repeat_to_fill: r#"print!("{}","*".repeat(i))"# => r#"print!("{:*<1$}","",i)"#;
    0.9 slice_to_precision: r#"print!("{}",&s[..i])"# => r#"print!("{:.1$}",s,i)"#;
    0.7 pad_neighbour: r#"print!("{:2$}{}","","ab".repeat(i),9-i)"#
        => r#"print!("{:>1$}","ab".repeat(i),i+9)"#;
};

fn formats(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, Format)> {
    program.all(CALL_EXPR).filter_map(|call| Some((call, Format::of(call)?)))
}

/// The call with one placeholder for some of its pieces.
fn with_slot(
    call: Node,
    format: &Format,
    replaced: std::ops::Range<usize>,
    slot: Placeholder,
) -> Edit {
    let mut format = format.clone();
    format.pieces.splice(replaced, [Piece::Slot(slot)]);
    Edit::new(call.span(), format.open())
}

fn padded(value: &str, fill: char, alignment: &str, width: impl ToString) -> Placeholder {
    let flags = match (fill, alignment) {
        (' ', "<") => String::new(),
        (' ', _) => alignment.into(),
        _ => format!("{fill}{alignment}"),
    };
    Placeholder {
        value: value.into(),
        flags,
        width: Some(width.to_string()),
        ..Placeholder::default()
    }
}

/// The text that an expression repeats, and how often.
fn repeated(node: Node) -> Option<(String, Node)> {
    let (text, "repeat", times) = node.method()? else { return None };
    Some((decode(text.text())?, *times.first()?))
}

fn repeat_to_fill(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (call, format) in formats(program) {
        for (at, piece) in format.pieces.iter().enumerate() {
            let Some((text, times)) = Format::argument(call, piece).and_then(repeated) else {
                continue;
            };
            let Some(fill) = text.chars().next().filter(|c| text.chars().all(|d| d == *c)) else {
                continue;
            };
            let width = Sum::default().plus(text.chars().count() as i128, &Sum::of(times));
            let width = match times.text().strip_suffix("as _") {
                Some(uncast) => format!("{uncast}as usize"),
                None => width.to_string(),
            };
            edits.push(with_slot(call, &format, at..at + 1, padded("\"\"", fill, "<", width)));
        }
    }
}

fn slice_to_precision(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (call, format) in formats(program) {
        edits.extend(format.pieces.iter().enumerate().filter_map(|(at, piece)| {
            let slice = Some(Format::argument(call, piece)?.before(&[]))
                .filter(|it| it.kind() == INDEX_EXPR)?;
            let (text, range) = slice.operands().next().zip(slice.operands().nth(1))?;
            let value = Piece::of(text).first()?.plain().unwrap_or(text.text()).into();
            let precision =
                Some(range.text().strip_prefix("..").filter(|it| !it.starts_with('='))?.into());
            Some(with_slot(
                call,
                &format,
                at..at + 1,
                Placeholder { value, precision, ..Placeholder::default() },
            ))
        }));
    }
}

/// A run of one character: which, and how many.
fn run(call: Node, piece: &Piece) -> Option<(char, Sum)> {
    if let Some((text, times)) = Format::argument(call, piece).and_then(repeated) {
        let fill = text.chars().next().filter(|c| text.chars().all(|d| d == *c))?;
        return Some((fill, Sum::default().plus(text.chars().count() as i128, &Sum::of(times))));
    }
    let Piece::Slot(Placeholder { value, flags, width: Some(width), .. }) = piece else {
        return None;
    };
    let given = call.list().into_iter().find(|argument| argument.text() == width);
    let width = given.map(Sum::of).or_else(|| Some(width.parse::<i128>().ok()?.into()))?;
    let fill = flags.chars().next().filter(|_| flags.chars().count() == 2).unwrap_or(' ');
    (value == "\"\"").then_some((fill, width))
}

/// A piece as a value, and the length that it may have.
fn measured(call: Node, piece: &Piece) -> Option<(String, Sum)> {
    if let Some((text, times)) = Format::argument(call, piece).and_then(repeated) {
        let length = Sum::default().plus(text.chars().count() as i128, &Sum::of(times));
        return Some((piece.plain()?.into(), length));
    }
    match (piece, run(call, piece)) {
        (_, Some((fill, n))) => Some((format!("{}.repeat({n})", encode(&fill.to_string())), n)),
        (Piece::Char(digit @ '0'..='9'), _) => Some((digit.to_string(), 1.into())),
        (Piece::Char(character), _) => Some((encode(&character.to_string()), 1.into())),
        _ => Some((piece.plain()?.into(), 1.into())),
    }
}

/// A run becomes the padding of what stands beside it. Centring pads the end too, which may not
/// matter, and often makes the width constant.
fn pad_neighbour(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (call, format) in formats(program) {
        for (at, pair) in format.pieces.windows(2).enumerate() {
            let mut pad = |value: &str, fill, alignment, width: Sum| {
                let slot = padded(value, fill, alignment, width);
                edits.push(with_slot(call, &format, at..at + 2, slot));
            };
            if let Some(((fill, n), (value, length))) =
                run(call, &pair[0]).zip(measured(call, &pair[1]))
            {
                let is_number = value.parse::<u8>().is_ok();
                pad(
                    &value,
                    fill,
                    if is_number && fill == ' ' { "<" } else { ">" },
                    n.clone().plus(1, &length),
                );
                pad(&value, fill, "^", length.clone().plus(2, &n));
                pad(&value, fill, "^", length.offset(1).plus(2, &n));
            }
            if let Some(((fill, n), (value, length))) =
                run(call, &pair[1]).zip(measured(call, &pair[0]))
            {
                pad(&value, fill, "<", n.plus(1, &length));
            }
        }
    }
}
