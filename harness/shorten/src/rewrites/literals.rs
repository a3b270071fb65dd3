//! Other spellings of a literal, and other values that may do as well.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.95 respell: "a+0x1_0i32" => "a+16i32";
    0.7 suffix: "i+1_usize" => "i+1";
    0.5 shift: "c>>3" => "c/8";
    0.95 unescape: r#""a\nb""# => "\"a\nb\"";
    0.15 trim_string: r#""a ".trim()"# => r#""a".trim()"#;
};

/// These shrink a limit to what the tests need. Guessed inputs may need too little.
pub const FITTED: &[Rewrite] = rewrites! {
    0.04 fewer_digits: "a%1000" => "a%999";
};

/// An integer literal's value and suffix.
fn parse_integer(text: &str) -> Option<(i128, &str)> {
    if let Some(byte) = text.strip_prefix("b'").and_then(|rest| rest.strip_suffix('\'')) {
        let escaped = ESCAPES.iter().find(|(escape, _)| *escape == byte).map(|(_, raw)| *raw);
        return escaped.or(byte.parse().ok()).map(|byte| (byte as i128, ""));
    }
    let (digits, suffix) = text.split_at(text.find(['i', 'u']).unwrap_or(text.len()));
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0o", digits)) => (8, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, digits),
    };
    Some((i128::from_str_radix(&digits.replace('_', ""), radix).ok()?, suffix))
}

fn integer(node: Node) -> Option<i128> {
    parse_integer(node.text()).filter(|_| node.kind() == LITERAL).map(|(value, _)| value)
}

fn integers(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, i128, &str)> {
    let literals = program.all(LITERAL);
    literals.filter_map(|node| parse_integer(node.text()).map(|(value, of)| (node, value, of)))
}

/// The other ways to write the same number.
fn respell(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(LITERAL) {
        let digits = node.text().trim_end_matches("f64").trim_end_matches("f32").replace('_', "");
        if let Some((n, of)) = parse_integer(node.text()) {
            let shifted = |zeros| format!("{}{of}<<{zeros}", n >> zeros);
            edits.push(Edit::new(node.span(), format!("{n}{of}")));
            edits.extend((n > 9999).then(|| Edit::swap(node, shifted(n.trailing_zeros()))));
        } else if let Ok(value) = digits.parse::<f64>() {
            let plain = format!("{value}{}", if value.fract() == 0.0 { "." } else { "" });
            edits.extend([plain, format!("{value:e}")].map(|text| Edit::new(node.span(), text)));
        } else if let Some(cast) = node.parent().filter(|up| up.kind() == CAST_EXPR) {
            let character = decode(node.text()).and_then(|text| text.chars().next());
            edits.extend(character.map(|it| Edit::swap(cast, u32::from(it).to_string())));
        }
    }
}

fn suffix(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program).filter(|(_, _, suffix)| !suffix.is_empty()) {
        edits.push(Edit::new(node.span(), value.to_string()));
    }
}

fn fewer_digits(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program).filter(|(_, value, _)| *value > 9) {
        let nines = 10_i128.pow(value.ilog10()) - 1;
        // The same value modulo 8, 10, 16, 32, 64 or 256 often does, as in a shift or a byte.
        let values = [8, 10, 16, 32, 64, 256].map(|modulus| value % modulus).into_iter();
        let shorter = values.chain([nines, 9]).filter(|other| *other <= nines);
        edits.extend(shorter.map(|other| Edit::new(node.span(), other.to_string())));
        if let Some(zeros @ 14..) = value.ilog2().checked_sub(2) {
            let near = [value >> zeros, (value >> zeros) + 1];
            edits.extend(near.map(|digit| Edit::swap(node, format!("{digit}<<{zeros}"))));
        }
    }
}

/// Shifts and masks as arithmetic, and back: they differ in precedence as well as in length.
fn shift(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(BIN_EXPR) {
        let Some((left, operator, right)) = node.binary() else { continue };
        let Some(n) = integer(right).filter(|n| (1..1 << 62).contains(n)) else { continue };
        let (operator, assigns) = operator.strip_suffix('=').map_or((operator, ""), |o| (o, "="));
        let (operator, n) = match operator {
            "<<" if n < 14 => ("*", 1 << n),
            ">>" if n < 14 => ("/", 1 << n),
            "*" if n.count_ones() == 1 => ("<<", n.ilog2().into()),
            "/" if n.count_ones() == 1 => (">>", n.ilog2().into()),
            "%" if n.count_ones() == 1 => ("&", n - 1),
            "&" if n & (n + 1) == 0 => ("%", n + 1),
            "-" if n % 16 == 0 => ("%", n),
            "+" if n % 16 == 0 => ("|", n),
            _ => continue,
        };
        edits.push(Edit::swap(node, format!("{}{operator}{assigns}{n}", left.grouped())));
    }
}

const ESCAPES: [(&str, char); 3] = [("\\n", '\n'), ("\\t", '\t'), ("\\0", '\0')];

fn strings(program: &ParsedSource) -> impl Iterator<Item = (Node<'_>, &str)> {
    let literals = program.all(LITERAL);
    literals.filter_map(|node| Some((node, node.text().strip_prefix('"')?.strip_suffix('"')?)))
}

fn unescape(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, _) in strings(program) {
        edits.extend(decode(node.text()).map(|text| Edit::new(node.span(), encode(&text))));
    }
}

fn trim_string(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, text) in strings(program) {
        let trimmed = [text.trim_start(), text.trim_end()];
        edits.extend(trimmed.map(|text| Edit::new(node.span(), format!("\"{text}\""))));
    }
}
