//! Other spellings of a literal, and other values that may do as well.

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::Rewrite;
use crate::shorten::edit::Edit;
use crate::shorten::parsed::ParsedSource;
use crate::syntax::Node;

pub const REWRITES: &[Rewrite] = &[
    Rewrite { chance: 0.95, propose: decimal, example: ["a+0x1_0u8", "a+16u8"] },
    Rewrite { chance: 0.7, propose: suffix, example: ["a+1_usize", "a+1"] },
    Rewrite { chance: 0.9, propose: float, example: ["a*1000.0", "a*1e3"] },
    Rewrite { chance: 0.9, propose: power, example: ["a%1048576", "a%(1<<20)"] },
    Rewrite { chance: 0.9, propose: fold, example: ["a<10/2", "a<5"] },
    Rewrite { chance: 0.7, propose: gather, example: ["a+10-b-1", "a+9-b"] },
    Rewrite { chance: 0.04, propose: fewer_digits, example: ["0..1000", "0..999"] },
    Rewrite { chance: 0.03, propose: neighbour, example: ["a%7", "a%8"] },
    Rewrite { chance: 0.7, propose: strict, example: ["a<=8", "a<9"] },
    Rewrite { chance: 0.4, propose: one_sided, example: ["a!=3", "a>3"] },
    Rewrite { chance: 0.5, propose: shift, example: ["a>>3", "a/8"] },
    Rewrite { chance: 0.95, propose: unescape, example: [r#"f("a\nb")"#, "f(\"a\nb\")"] },
    Rewrite { chance: 0.4, propose: empty_string, example: [r#"f("why")"#, r#"f("")"#] },
    Rewrite { chance: 0.1, propose: trim_string, example: [r#"f("a ")"#, r#"f("a")"#] },
    Rewrite { chance: 0.5, propose: newline, example: [r"f('\n')", "f(\"\n\")"] },
];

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

fn evaluate(node: Node) -> Option<i128> {
    let Some((left, operator, right)) = node.bare().binary() else { return integer(node.bare()) };
    let (left, right) = (evaluate(left)?, evaluate(right)?);
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div(right),
        "%" => left.checked_rem(right),
        "<<" => left.checked_shl(right.try_into().ok()?),
        ">>" => left.checked_shr(right.try_into().ok()?),
        "&" => Some(left & right),
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        _ => None,
    }
}

fn fold(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for node in program.all(BIN_EXPR) {
        edits.extend(evaluate(node).map(|value| Edit::swap(node, value.to_string())));
    }
}

/// Adds the constant that ends a sum to an earlier one.
fn gather(program: &ParsedSource, edits: &mut Vec<Edit>) {
    let signed = |sign, node| integer(node).map(|n| if sign == "-" { -n } else { n });
    for sum in program.all(BIN_EXPR) {
        let Some((rest, sign @ ("+" | "-"), last)) = sum.binary() else { continue };
        let Some(added) = signed(sign, last) else { continue };
        let mut merge = |from: usize, term: Node, value: Option<i128>, plus| {
            if let Some(total) = value.and_then(|value| value.checked_add(added)) {
                let text = format!("{}{total}", if total < 0 { "" } else { plus });
                edits.push(Edit::new(from..term.end(), text).replace(rest.end()..sum.end(), ""));
            }
        };
        let mut head = rest;
        while let Some((before, sign @ ("+" | "-"), term)) = head.binary() {
            merge(before.end(), term, signed(sign, term), "+");
            head = before;
        }
        merge(head.start(), head, integer(head), "");
    }
}

fn fewer_digits(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program).filter(|(_, value, _)| *value > 9) {
        let nines = 10_i128.pow(value.ilog10()) - 1;
        // The same value modulo 8, 10, 16, 32, 64 or 256 often does, as in a shift or a byte.
        let values = [8, 10, 16, 32, 64, 256].map(|modulus| value % modulus).into_iter();
        let shorter = values.chain([nines, 9]).filter(|other| *other <= nines);
        edits.extend(shorter.map(|other| Edit::new(node.span(), other.to_string())));
    }
}

fn neighbour(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, value, _) in integers(program) {
        let others = [value - 1, value.saturating_add(1)].into_iter().filter(|other| *other >= 0);
        edits.extend(others.map(|other| Edit::new(node.span(), other.to_string())));
    }
}

/// Each operator with an integer on its right, and the span of both.
fn operations(
    program: &ParsedSource,
) -> impl Iterator<Item = (&str, i128, std::ops::Range<usize>)> {
    integers(program).filter_map(|(node, value, _)| {
        let left = node.parent()?.operands().next().filter(|left| left.end() < node.start())?;
        Some((&program.source()[left.end()..node.start()], value, left.end()..node.end()))
    })
}

fn strict(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (operator, value, span) in operations(program) {
        match operator {
            "<=" => edits.push(Edit::new(span, format!("<{}", value.saturating_add(1)))),
            "..=" => edits.push(Edit::new(span, format!("..{}", value.saturating_add(1)))),
            ">=" => edits.push(Edit::new(span, format!("> {}", value - 1))),
            _ => {}
        }
    }
}

/// A value that is compared for equality is often at one end of those that occur.
fn one_sided(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (operator, value, span) in operations(program) {
        let tests = match operator {
            "==" => [format!("<{}", value.saturating_add(1)), format!("> {}", value - 1)],
            "!=" => [format!("<{value}"), format!(">{value}")],
            _ => continue,
        };
        edits.extend(tests.map(|test| Edit::new(span.clone(), test)));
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
    for (node, text) in strings(program) {
        let raw = |part: &str| part.replace("\\n", "\n").replace("\\t", "\t").replace("\\'", "'");
        let parts: Vec<_> = text.split("\\\\").map(raw).collect();
        edits.push(Edit::new(node.span(), format!("\"{}\"", parts.join("\\\\"))));
    }
}

fn empty_string(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(strings(program).map(|(node, _)| Edit::new(node.span(), "\"\"")));
}

fn trim_string(program: &ParsedSource, edits: &mut Vec<Edit>) {
    for (node, text) in strings(program) {
        let trimmed = [text.trim_start(), text.trim_end()];
        edits.extend(trimmed.map(|text| Edit::new(node.span(), format!("\"{text}\""))));
    }
}

/// A string can hold a real newline, and patterns such as that of `split` take either.
fn newline(program: &ParsedSource, edits: &mut Vec<Edit>) {
    edits.extend(program.occurrences("'\\n'").map(|at| Edit::new(at, "\"\n\"")));
}
