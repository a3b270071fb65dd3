//! A program that reads nothing has one output. If that is short, data may beat any computation.

use super::rewrite::{Proposal, Rule};
use crate::edit::Edit;
use crate::formats::{Format, Piece};
use crate::parsed::ParsedSource;
use crate::strings::encode;

/// A recital this much longer than the program may still give the expression search a way in.
const SLACK: usize = 12;

/// No output of more bytes than this gets one.
const LONGEST_OUTPUT: usize = 20_000;

/// Whole programs that print one output.
#[derive(Default)]
pub struct LiteralOutputs(Vec<String>);

impl LiteralOutputs {
    pub const RULE: Rule = Rule::structural("literal-outputs/recite", 0.6);

    pub fn of(output: &str) -> Self {
        if !(1..=LONGEST_OUTPUT).contains(&output.len()) {
            return Self::default();
        }
        let plain = Format::print(Piece::text(output.trim_end())).open();
        let numbers: Option<Vec<u32>> = output.lines().map(|line| line.parse().ok()).collect();
        let bodies = numbers.as_deref().map(counting_out).unwrap_or_default().into_iter();
        Self(bodies.chain([plain]).map(|body| format!("fn main(){{{body}}}")).collect())
    }

    pub fn propose(&self, program: &ParsedSource) -> Proposal {
        let length = program.source().len();
        let fitting = self.0.iter().filter(|recital| recital.chars().count() < length + SLACK);
        Proposal { rule: Self::RULE, edits: fitting.map(|it| Edit::new(0..length, it)).collect() }
    }
}

/// Ways to print numbers, one on each line, from a string of them or of their differences.
fn counting_out(numbers: &[u32]) -> Vec<String> {
    let string = |codes: &[u32]| {
        codes
            .iter()
            .map(|&code| char::from_u32(code))
            .collect::<Option<String>>()
            .map(|it| encode(&it))
    };
    let (mut bodies, count) = (Vec::new(), numbers.len());
    match string(numbers) {
        Some(text) if text.is_ascii() => bodies.extend([
            format!("b{text}.map(|n|print!(\"{{}}\n\",n));"),
            format!("for n in 0..{count}{{print!(\"{{}}\n\",b{text}[n])}}"),
        ]),
        Some(text) => {
            bodies.push(format!("for n in {text}.chars(){{print!(\"{{}}\n\",n as u32)}}"))
        }
        None => {}
    }
    let steps = numbers.iter().zip([&0].into_iter().chain(numbers));
    let steps: Option<Vec<_>> = steps.map(|(number, last)| number.checked_sub(*last)).collect();
    if let Some(text) = steps.and_then(|steps| string(&steps)).filter(|text| text.is_ascii()) {
        let print = "print!(\"{}\n\",total)";
        bodies.push(format!("let mut total=0;for n in*b{text}{{total+=n as u32;{print}}}"));
    }
    bodies
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_become_characters_or_steps() {
        let has = |output, part| LiteralOutputs::of(output).0.iter().any(|it| it.contains(part));
        assert!(has("65\n66\n", r#"b"AB".map"#));
        assert!(has("233\n65\n", r#""éA".chars()"#));
        assert!(has("65\n131\n198\n", r#"b"ABC"{total+="#));
        assert_eq!(LiteralOutputs::of("{a}\n").0, [r#"fn main(){print!("{{a}}")}"#]);
    }
}
