//! Other spellings of a literal, and other values that may do as well.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Rewrite, rewrites};
use crate::edit::Edit;
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = rewrites! {
    0.95 decimal: "a+0x1_0i32" => "a+16i32";
    0.7 suffix: "i+1_usize" => "i+1";
    0.9 float: "2.5*1000.0" => "2.5*1e3";
    0.9 power: "a%1048576" => "a%(1<<20)";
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

fn decimal(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(integers(program).map(|(node, n, of)| Edit::new(node.span(), format!("{n}{of}"))));
}

fn suffix(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program).filter(|(_, _, suffix)| !suffix.is_empty()) {
        edits.push(Edit::new(node.span(), value.to_string()));
    }
}

fn float(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(LITERAL).filter(|node| integer(*node).is_none()) {
        let digits = node.text().trim_end_matches("f64").trim_end_matches("f32").replace('_', "");
        if let Ok(value) = digits.parse::<f64>() {
            let plain = format!("{value}{}", if value.fract() == 0.0 { "." } else { "" });
            edits.extend([plain, format!("{value:e}")].map(|text| Edit::new(node.span(), text)));
        }
    }
}

fn power(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program).filter(|(_, value, _)| *value > 9999) {
        let zeros = value.trailing_zeros();
        edits.push(Edit::swap(node, format!("{}<<{zeros}", value >> zeros)));
        if value & value.wrapping_add(1) == 0 {
            edits.push(Edit::swap(node, "!0"));
        }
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
