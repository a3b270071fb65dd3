//! A call of `print!`, `format!` or `write!` as text and values, however it was spelled.

use golf_judge::tokens::{Kind, code_tokens};
use ra_ap_parser::SyntaxKind::*;

use super::strings::{decode, encode};
use crate::syntax::Node;

#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    /// Up to the format string, as in `print!(` or `write!(out,`.
    pub head: String,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Char(char),
    Slot(Placeholder),
}

/// A placeholder. Its value, width and precision are expressions.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placeholder {
    pub value: String,
    /// The fill, the alignment, the sign, `#` and `0`.
    pub flags: String,
    pub width: Option<String>,
    pub precision: Option<String>,
    /// Such as `?` or `x`.
    pub style: String,
}

impl Piece {
    pub fn value(value: impl Into<String>) -> Self {
        Self::Slot(Placeholder { value: value.into(), ..Placeholder::default() })
    }

    pub fn text(text: &str) -> Vec<Self> {
        text.chars().map(Self::Char).collect()
    }

    /// What a string expression prints as.
    pub fn of(value: Node) -> Vec<Self> {
        let value = value.before(&["to_string", "to_owned", "as_str", "into", "clone"]);
        match (decode(value.text()).filter(|_| value.kind() == LITERAL), Format::of(value)) {
            (Some(text), _) => Self::text(&text),
            (_, Some(inner)) if inner.head == "format!(" => inner.pieces,
            // A `str` has no size, so it must stay borrowed.
            _ if is_unsized(value) => vec![Self::value(format!("&{}", value.text()))],
            _ if value.integer().is_some() => Self::text(value.text()),
            _ if value.kind() != CALL_EXPR => vec![Self::value(value.text())],
            _ => match (value.operands().next().map(Node::text), &value.list()[..]) {
                (Some("String::new"), []) => Vec::new(),
                (Some("String::from"), [text]) => Self::of(*text),
                _ => vec![Self::value(value.text())],
            },
        }
    }

    /// The value of a placeholder without options.
    pub fn plain(&self) -> Option<&str> {
        match self {
            Self::Slot(slot) if *self == Self::value(&slot.value) => Some(&slot.value),
            _ => None,
        }
    }

    /// The text of pieces among which there is no placeholder.
    pub fn literal(pieces: &[Self]) -> Option<String> {
        pieces.iter().map(|piece| if let Self::Char(c) = piece { Some(*c) } else { None }).collect()
    }
}

fn is_unsized(value: Node) -> bool {
    let is_slice = value.kind() == INDEX_EXPR && value.operands().any(|it| it.kind() == RANGE_EXPR);
    is_slice || value.text().starts_with('*') && value.is_in(REF_EXPR)
}

impl Format {
    pub fn print(pieces: Vec<Piece>) -> Self {
        Self { head: "print!(".into(), pieces }
    }

    pub fn string(pieces: Vec<Piece>) -> Self {
        Self { head: "format!(".into(), pieces }
    }

    pub fn printed_by(statement: Node) -> Option<Self> {
        Self::of(statement.action()).filter(|format| format.head == "print!(")
    }

    pub fn of(call: Node) -> Option<Self> {
        let name = call.child(PATH_EXPR).filter(|_| call.kind() == CALL_EXPR)?;
        let name = name.text().strip_suffix('!')?;
        let (stem, ending) = name.strip_suffix("ln").map_or((name, ""), |stem| (stem, "\n"));
        let mut arguments = call.list().into_iter();
        let head = match stem {
            "print" | "eprint" | "format" => format!("{stem}!("),
            "write" => format!("write!({},", arguments.next()?.text()),
            _ => return None,
        };
        let text = arguments.next().map_or(Some(String::new()), |string| {
            decode(string.text()).filter(|_| string.kind() == LITERAL)
        })?;
        let mut arguments = Arguments { given: arguments.collect(), next: 0, taken: Vec::new() };
        let pieces = arguments.pieces(&(text + ending))?;
        (arguments.given.iter().all(|given| arguments.taken.contains(given)))
            .then_some(Self { head, pieces })
    }

    /// The argument that fills a placeholder without options.
    pub fn argument<'a>(call: Node<'a>, piece: &Piece) -> Option<Node<'a>> {
        let value = piece.plain()?;
        call.list().into_iter().skip(1).find(|argument| argument.text() == value)
    }

    /// With an argument for each placeholder, so that rewrites see every value as an expression.
    pub fn open(&self) -> String {
        self.spelled(&|_| false, &|_| false)
    }

    /// As short as it gets. `is_pure` says which values may be computed once for several places.
    pub fn tight(&self, is_pure: &dyn Fn(&str) -> bool) -> String {
        if self.head == "print!(" && self.pieces == [Piece::Char('\n')] {
            return "println!()".into();
        }
        let is_name = |value: &str| matches!(code_tokens(value)[..], [t] if t.kind == Kind::Name);
        self.spelled(&is_name, is_pure)
    }

    fn spelled(&self, is_named: &dyn Fn(&str) -> bool, is_shared: &dyn Fn(&str) -> bool) -> String {
        let mut arguments: Vec<String> = Vec::new();
        // What to call a value, and whether it is a new argument.
        let mut refer = |value: &String| match arguments.iter().position(|known| known == value) {
            _ if is_named(value) => (value.clone(), false),
            Some(position) if is_shared(value) => (position.to_string(), false),
            _ => {
                arguments.push(value.clone());
                ((arguments.len() - 1).to_string(), true)
            }
        };
        let mut named = |piece: &Piece| match piece {
            Piece::Slot(slot) => Some(refer(&slot.value)).filter(|(_, is_new)| !is_new),
            Piece::Char(_) => None,
        };
        let names: Vec<_> = self.pieces.iter().map(&mut named).collect();
        let mut count = |count: &String| match count.parse::<u16>() {
            Ok(_) => count.clone(),
            Err(_) => refer(count).0 + "$",
        };
        let mut text = String::new();
        for (piece, name) in self.pieces.iter().zip(names) {
            match piece {
                Piece::Char(brace @ ('{' | '}')) => text.extend([brace, brace]),
                Piece::Char(character) => text.push(*character),
                Piece::Slot(Placeholder { flags, width, precision, style, .. }) => {
                    let width = width.as_ref().map(&mut count).unwrap_or_default();
                    let precision = precision.as_ref().map(|p| format!(".{}", count(p)));
                    let options = [flags, &*width, &precision.unwrap_or_default(), style].concat();
                    let colon = if options.is_empty() { "" } else { ":" };
                    text += &format!("{{{}{colon}{options}}}", name.unwrap_or_default().0);
                }
            }
        }
        arguments.insert(0, encode(&text));
        format!("{}{})", self.head, arguments.join(","))
    }
}

/// Hands a call's arguments to its placeholders.
struct Arguments<'a> {
    given: Vec<Node<'a>>,
    next: usize,
    taken: Vec<Node<'a>>,
}

impl Arguments<'_> {
    fn pieces(&mut self, mut rest: &str) -> Option<Vec<Piece>> {
        let mut pieces = Vec::new();
        while let Some(first) = rest.chars().next() {
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            if first == '{' && !is_doubled {
                let (inside, after) = rest[1..].split_once('}')?;
                pieces.push(Piece::Slot(self.slot(inside)?));
                rest = after;
            } else {
                pieces.push(Piece::Char(first));
                rest = &rest[first.len_utf8() + usize::from(is_doubled)..];
            }
        }
        Some(pieces)
    }

    fn slot(&mut self, inside: &str) -> Option<Placeholder> {
        let (name, options) = inside.split_once(':').unwrap_or((inside, ""));
        let alignment = options.char_indices().take(2).filter(|(_, c)| "<^>".contains(*c)).last();
        let rest = options[alignment.map_or(0, |(at, _)| at + 1)..].trim_start_matches(['+', '#']);
        let rest = rest.strip_prefix('0').filter(|after| !after.starts_with('$')).unwrap_or(rest);
        let flags = options[..options.len() - rest.len()].to_owned();
        let (width, rest) = self.count(rest)?;
        let (precision, style) = match rest.strip_prefix('.') {
            Some(rest) => self.count(rest)?,
            None => (None, rest),
        };
        Some(Placeholder {
            value: self.take(name.trim())?,
            flags,
            width,
            precision,
            style: style.into(),
        })
    }

    /// Reads a width or a precision, if the text begins with one.
    fn count<'t>(&mut self, text: &'t str) -> Option<(Option<String>, &'t str)> {
        if let Some(rest) = text.strip_prefix('*') {
            return Some((Some(self.take("")?), rest));
        }
        if let Some((name, rest)) = text.split_once('$').filter(|(name, _)| !name.contains('.')) {
            return Some((Some(self.take(name)?), rest));
        }
        let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &text[..text.len() - rest.len()];
        Some(((!digits.is_empty()).then(|| digits.to_owned()), rest))
    }

    /// Gives `None` for a second use of an argument that must be evaluated once.
    fn take(&mut self, name: &str) -> Option<String> {
        let is_named = |given: &Node| given.binary().is_some_and(|(own, ..)| own.text() == name);
        let position = if name.is_empty() {
            self.next += 1;
            Some(self.next - 1)
        } else {
            let named = self.given.iter().position(|g| g.assignment().is_some() && is_named(g));
            name.parse().ok().or(named)
        };
        let Some(position) = position else { return Some(name.to_owned()) };
        let given = *self.given.get(position)?;
        let value = given.assignment().filter(|(_, operator, _)| operator.is_empty());
        let value = value.map_or(given, |(.., value)| value);
        let is_sound = value.is_pure() || !self.taken.contains(&given);
        self.taken.push(given);
        is_sound.then(|| value.text().to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parsed::ParsedSource;

    fn read(source: &str) -> Option<Format> {
        ParsedSource::parse(source).unwrap().all(CALL_EXPR).next().and_then(Format::of)
    }

    #[test]
    fn every_spelling_opens_to_one_and_tightens_to_the_shortest() {
        let format = read(r#"println!("{{{a}{0:*<w$}{0:02x}{:.*}",b+1,c,w=d*2)"#);
        assert_eq!(format.unwrap().pieces.len(), 6);
        let format = read(r#"println!("{{{a}{0:*<w$}{0:02x}{c:.1$}",b+1,e,w=d*2)"#).unwrap();
        assert_eq!(format.open(), "print!(\"{{{}{:*<4$}{:02x}{:.5$}\n\",a,b+1,b+1,c,d*2,e)");
        assert_eq!(format.tight(&|_| true), "print!(\"{{{a}{:*<1$}{0:02x}{c:.e$}\n\",b+1,d*2)");
        assert_eq!(read(&format.open()).unwrap(), format);
    }

    #[test]
    fn a_value_with_an_effect_is_not_copied() {
        assert_eq!(read(r#"print!("{0}{0}",v.pop().unwrap())"#), None);
    }
}
