//! Long text with a decoder: several characters in each wide one, or a dictionary of what repeats.

use std::collections::HashMap;

use ra_ap_parser::SyntaxKind::*;

use super::rewrite::{Proposal, Rule};
use super::texts::refrains;
use crate::edit::Edit;
use crate::formats::{Format, Piece};
use crate::parsed::ParsedSource;
use crate::strings::{decode, encode};

/// No decoder pays on less text, and more takes too long.
const LENGTHS: std::ops::Range<usize> = 80..20_000;

/// Packing takes time, so its results are kept.
pub struct Packer {
    counts_characters: bool,
    /// Statements that print all that the program does, if it reads nothing.
    recitals: Vec<String>,
    packed: HashMap<String, Packed>,
}

#[derive(Default)]
struct Packed {
    /// Expressions for the text, and statements that print it.
    values: Vec<String>,
    printers: Vec<String>,
}

impl Packer {
    pub const RULE: Rule = Rule::structural("packing/decode", 0.9);

    pub fn new(counts_characters: bool) -> Self {
        Self { counts_characters, recitals: Vec::new(), packed: HashMap::new() }
    }

    pub fn learn_output(&mut self, output: &str) {
        self.recitals = self.printers(output.trim_end()).to_vec();
    }

    pub fn printers(&mut self, text: &str) -> &[String] {
        &self.pack(text).printers
    }

    fn pack(&mut self, text: &str) -> &Packed {
        let counts_characters = self.counts_characters;
        self.packed.entry(text.into()).or_insert_with(|| {
            let mut packed = Packed::default();
            if LENGTHS.contains(&text.len()) {
                packed.values.extend(dictionary(text));
                packed.printers.extend(digits(text, counts_characters));
                if let Some(Residues { string, moduli, character }) = counts_characters.then(|| Residues::of(text)).flatten() {
                    packed.printers.push(format!("for code in {string}.chars(){{for by in {moduli}{{print!(\"{{}}\",{character})}}}}"));
                    let all = format!("{string}.chars().flat_map(|code|({moduli}).map(move|by|{character}))");
                    packed.values.push(format!("String::from_iter({all})[..{}]", text.len()));
                }
                packed.printers.extend(packed.values.iter().map(|it| format!("print!(\"{{}}\",&{it})")));
            }
            packed
        })
    }

    pub fn propose(&mut self, program: &ParsedSource) -> Proposal {
        let length = program.source().len();
        let fitting = self.recitals.iter().filter(|it| it.chars().count() < length);
        let mut edits =
            Vec::from_iter(fitting.map(|it| Edit::new(0..length, format!("fn main(){{{it}}}"))));
        for literal in program.all(LITERAL).filter(|it| LENGTHS.contains(&it.text().len())) {
            let call = literal.ancestors().nth(1).filter(|_| literal.previous_sibling().is_none());
            if let Some((call, format)) = call.and_then(|call| Some((call, Format::of(call)?))) {
                let text = Piece::literal(&format.pieces).unwrap_or_default();
                edits.extend(self.printers(&text).iter().map(|it| Edit::swap(call, it)));
            } else if let Some(text) = decode(literal.text()) {
                edits.extend(
                    self.pack(&text).values.iter().map(|it| Edit::swap(literal, format!("&{it}"))),
                );
            }
        }
        Proposal { rule: Self::RULE, edits }
    }
}

/// Each repeated part moves to the front, and a character that the text lacks stands for it.
fn dictionary(text: &str) -> Option<String> {
    let spare =
        (' '..='~').chain('\u{e}'..' ').filter(|&it| !text.contains(it) && !"\"\\".contains(it));
    let (mut packed, mut marks) = (text.to_owned(), String::new());
    for mark in spare {
        let Some(part) = refrains(std::slice::from_ref(&packed), 1).into_iter().next() else {
            break;
        };
        packed = format!("{part}{mark}{}", packed.replace(&part, &mark.to_string()));
        marks.insert(0, mark);
    }
    let step = "{let(part,rest)=text.split_once(mark).unwrap();rest.replace(mark,part)}";
    (!marks.is_empty()).then(|| {
        format!("{}.chars().fold({}.to_owned(),|text,mark|{step})", encode(&marks), encode(&packed))
    })
}

/// The character with this code, if rustc lets it stand in a string.
fn literal_character(code: u32) -> Option<char> {
    char::from_u32(code).filter(|_| !matches!(code, 0x202a..=0x202e | 0x2066..=0x2069))
}

/// A text that ends in many digits: two in a byte, or more in a character.
fn digits(text: &str, counts_characters: bool) -> Option<String> {
    let run = text.len() - text.trim_end_matches(|it: char| it.is_ascii_digit()).len();
    let widths: &[usize] = if counts_characters { &[6, 5, 4] } else { &[2] };
    widths.iter().filter(|_| run >= LENGTHS.start).find_map(|&width| {
        let (head, digits) = text.split_at(text.len() - run / width * width);
        let groups = (0..digits.len())
            .step_by(width)
            .map(|at| literal_character(digits[at..at + width].parse().ok()?));
        let (head, string) =
            (Format::print(Piece::text(head)).open(), encode(&groups.collect::<Option<String>>()?));
        let codes =
            if counts_characters { format!("{string}.chars()") } else { format!("*b{string}") };
        Some(format!("{{{head};for code in {codes}{{print!(\"{{:0{width}}}\",code as u32)}}}}"))
    })
}

/// ASCII as the remainders of wide characters by a few moduli.
struct Residues {
    string: String,
    moduli: String,
    /// In terms of `code` and `by`.
    character: String,
}

impl Residues {
    fn of(text: &str) -> Option<Self> {
        let others = || text.bytes().filter(|&it| it != b'\n').chain([b' ']).map(u32::from);
        let (low, high) = (others().min()?, others().max().filter(|_| text.is_ascii())?);
        // A newline counts on from the highest character, so that no codes are spent below the lowest.
        let wraps = text.contains('\n') && low > 10;
        let value =
            |byte: u8| u32::from(byte) + if wraps && byte == b'\n' { high + 1 } else { 0 } - low;
        let values = Vec::from_iter(text.bytes().map(value));
        let wrap = if wraps { format!("%{}", high + 1) } else { String::new() };
        let character = format!("((code as u32%by+{low}){wrap})as u8 as char");
        let least = values.iter().max()? + 1;
        let near = || least..least + 5;
        let triples =
            near().flat_map(|a| near().flat_map(move |b| near().map(move |c| vec![a, b, c])));
        let all = triples.chain(near().map(|a| vec![a, a + 1])).filter_map(|moduli| {
            let codes =
                values.chunks(moduli.len()).map(|group| code_with(group, value(b' '), &moduli));
            let string = encode(&codes.collect::<Option<String>>()?);
            let (first, end) = (moduli[0], moduli[0] + moduli.len() as u32);
            let moduli = if moduli.iter().copied().eq(first..end) {
                format!("{first}..{end}")
            } else {
                format!("{moduli:?}")
            };
            Some(Self { string, moduli, character: character.clone() })
        });
        all.min_by_key(|it| it.string.chars().count() + it.moduli.len())
    }
}

/// A character that leaves these remainders, and `padding` for those that are missing.
fn code_with(remainders: &[u32], padding: u32, moduli: &[u32]) -> Option<char> {
    let (mut code, mut step) = (0, 1);
    for (&modulus, &wanted) in
        moduli.iter().zip(remainders.iter().chain(std::iter::repeat(&padding)))
    {
        code =
            (0..modulus).map(|times| code + times * step).find(|code| code % modulus == wanted)?;
        step *= modulus;
    }
    (code..=char::MAX.into()).step_by(step as usize).find_map(literal_character)
}
