//! A change to a source: some byte ranges and what replaces them.

use golf_judge::tokens::Span;
use ra_ap_parser::SyntaxKind::*;

use crate::syntax::Node;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Edit {
    pub splices: Vec<Splice>,
    /// Another type for a function answer.
    pub signature: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl AsRef<str>) -> Self {
        Self::default().replace(span, text)
    }

    pub fn delete(span: Span) -> Self {
        Self::new(span, "")
    }

    /// Puts `text` in a node's place, with the brackets or the semicolon that the place calls for.
    pub fn swap(node: Node, text: impl AsRef<str>) -> Self {
        let text = text.as_ref();
        let fitted = match node.parent() {
            _ if !node.is_expression() || node.is_statement() => text.to_owned(),
            Some(statement) if statement.kind() == EXPR_STMT => {
                let is_ended = statement.text().ends_with(';') || text.ends_with(['}', ';']);
                format!("{text}{}", if is_ended || text.is_empty() { "" } else { ";" })
            }
            _ if node.kind() == IF_EXPR && node.is_body() && text.starts_with("if") => text.into(),
            _ if node.is_body() => format!("{{{text}}}"),
            _ => format!("({text})"),
        };
        Self::new(node.span(), fitted)
    }

    /// Adds a replacement of whole tokens, spaced so that it cannot fuse with its neighbours.
    pub fn replace(mut self, span: Span, text: impl AsRef<str>) -> Self {
        self.splices.push(Splice { span, text: format!(" {} ", text.as_ref()) });
        self
    }

    pub fn insert(self, at: usize, text: impl AsRef<str>) -> Self {
        self.replace(at..at, text)
    }

    /// Adds replacements with no spaces around them, as a name inside a format string needs.
    pub fn replace_all(mut self, spans: impl IntoIterator<Item = Span>, text: &str) -> Self {
        self.splices.extend(spans.into_iter().map(|span| Splice { span, text: text.to_owned() }));
        self
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.splices.extend_from_slice(&other.splices);
        self.signature = other.signature.clone().or(self.signature);
        self
    }

    pub fn retyped(self, signature: String) -> Self {
        Self { signature: Some(signature), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.splices.is_empty() && self.signature.is_none()
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let clash = |a: &Span, b: &Span| a.start == b.start || a.start < b.end && b.start < a.end;
        self.signature.is_some() && other.signature.is_some()
            || self.splices.iter().any(|a| other.splices.iter().any(|b| clash(&a.span, &b.span)))
    }

    pub fn splice(&self, source: &str) -> String {
        self.splice_within(source, 0..source.len())
    }

    pub fn applied_to(&self, node: Node) -> String {
        self.splice_within(node.source(), node.span())
    }

    /// One part of `source`, edited. A splice inside an earlier or wider one is left out.
    pub fn splice_within(&self, source: &str, part: Span) -> String {
        let mut splices: Vec<&Splice> = self.splices.iter().collect();
        splices.sort_by_key(|s| (s.span.start, !s.span.is_empty(), usize::MAX - s.span.end));
        let (mut edited, mut done) = (String::with_capacity(part.len()), part.start);
        for Splice { span, text } in splices {
            if done <= span.start && span.end <= part.end {
                edited.extend([&source[done..span.start], text]);
                done = span.end;
            }
        }
        edited + &source[done..part.end]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wider_splice_wins() {
        let edit = Edit::new(2..3, "x").replace(2..5, "y").insert(2, "z");
        assert_eq!(edit.splice("a+b*c;"), "a+ z  y ;");
    }

    #[test]
    fn neighbours_do_not_overlap() {
        assert!(!Edit::delete(0..2).overlaps(&Edit::delete(2..4)));
        assert!(Edit::delete(0..3).overlaps(&Edit::delete(2..4)));
    }
}
