//! Rust with holes, matched against a program's tokens.
//!
//! | hole | matches |
//! |---|---|
//! | `$a` to `$e` | an expression |
//! | `$p`, `$q` | a pattern |
//! | `$t`, `$u` | a type |
//! | `$x`, `$y` | a name |
//! | `$n` | a number |
//! | `$o` | a binary operator |
//! | `$r`, `$s` | statements, or none; at the end of a template, all that are left in the block |
//! | `$v` | any balanced tokens, or none |
//!
//! A hole that appears twice matches the same text twice. The whole template must match one node
//! of the tree, or a run of statements. A `;` also matches the end of a block. `«one, other»` stands
//! for each of those texts in turn.

use std::collections::{HashMap, HashSet};

use golf_judge::tokens::{Kind, Token, code_tokens};

use super::brackets::level;
use super::edit::Edit;
use super::parsed::ParsedSource;
use crate::syntax::Node;

pub struct CodeTemplate(Vec<TemplatePart>);

enum TemplatePart {
    Token(String),
    Hole(char),
}

impl CodeTemplate {
    pub fn new(text: &str) -> Self {
        let mut tokens = code_tokens(text).into_iter();
        let mut parts = Vec::new();
        while let Some(token) = tokens.next() {
            let hole = (token.text == "$").then(|| tokens.next()?.text.chars().next()).flatten();
            parts.push(
                hole.map_or_else(|| TemplatePart::Token(token.text.into()), TemplatePart::Hole),
            );
        }
        Self(parts)
    }
}

type Filled<'a> = Vec<(char, &'a str)>;

/// A program, indexed for matching many templates.
pub struct Matcher<'a> {
    source: &'a str,
    tokens: Vec<Token<'a>>,
    words: HashSet<&'a str>,
    /// For each token, the nodes that begin with it and the index of the token after each.
    nodes: Vec<Vec<(Node<'a>, usize)>>,
}

impl<'a> Matcher<'a> {
    pub fn new(program: &'a ParsedSource) -> Self {
        let tokens: Vec<Token> = program.tokens().collect();
        let starts: HashMap<_, _> = tokens.iter().zip(0..).map(|(t, at)| (t.start, at)).collect();
        let ends: HashMap<_, _> = tokens.iter().zip(1..).map(|(t, at)| (t.end(), at)).collect();
        let mut nodes = vec![Vec::new(); tokens.len() + 1];
        for node in program.nodes().skip(1) {
            if let (Some(&first), Some(&next)) = (starts.get(&node.start()), ends.get(&node.end()))
            {
                nodes[first].push((node, next));
            }
        }
        let words = tokens.iter().map(|token| token.text).chain([";"]).collect();
        Self { source: program.source(), tokens, words, nodes }
    }

    /// One edit for each way in which the template matches, and each replacement.
    pub fn rewrite(&self, CodeTemplate(parts): &CodeTemplate, to: &[String]) -> Vec<Edit> {
        let mut edits = Vec::new();
        if parts
            .iter()
            .any(|part| matches!(part, TemplatePart::Token(t) if !self.words.contains(&**t)))
        {
            return edits;
        }
        for first in (0..self.tokens.len()).filter(|&first| !self.nodes[first].is_empty()) {
            self.search(parts, first, &mut Vec::new(), &mut |next, filled| {
                edits
                    .extend(to.iter().filter_map(|it| self.replace(first, next, fill(it, filled))));
            });
        }
        edits
    }

    fn search(
        &self,
        parts: &[TemplatePart],
        at: usize,
        filled: &mut Filled<'a>,
        found: &mut dyn FnMut(usize, &Filled),
    ) {
        match parts {
            [] => found(at, filled),
            [TemplatePart::Token(text), rest @ ..] => {
                if self.tokens.get(at).is_some_and(|token| token.text == *text) {
                    self.search(rest, at + 1, filled, found);
                } else if text == ";" && self.ends_block(at) {
                    self.search(rest, at, filled, found);
                }
            }
            [TemplatePart::Hole(hole), rest @ ..] => {
                // What was a pattern may come again as an expression.
                let is_again = "pq".contains(*hole) && filled.iter().any(|(it, _)| it == hole);
                for next in self.stops(if is_again { 'a' } else { *hole }, at) {
                    let text = self.text(at, next);
                    let is_short =
                        rest.is_empty() && "rs".contains(*hole) && !self.ends_block(next);
                    if !is_short
                        && filled.iter().all(|(other, earlier)| other != hole || *earlier == text)
                    {
                        filled.push((*hole, text));
                        self.search(rest, next, filled, found);
                        filled.pop();
                    }
                }
            }
        }
    }

    /// Where a hole that begins at a token can end.
    fn stops(&self, hole: char, at: usize) -> Vec<usize> {
        let nodes = |fits: fn(Node<'a>) -> bool| {
            self.nodes[at].iter().filter(|(node, _)| fits(*node)).map(|(_, next)| *next).collect()
        };
        let token = |fits: fn(&Token) -> bool| {
            self.tokens.get(at).filter(|token| fits(token)).map(|_| at + 1).into_iter().collect()
        };
        match hole {
            'a'..='e' => nodes(Node::is_expression),
            'p' | 'q' => nodes(Node::is_pattern),
            't' | 'u' => nodes(Node::is_type),
            'x' | 'y' => token(|token| token.kind == Kind::Name),
            'n' => token(|token| token.kind == Kind::Number),
            'o' => token(|token| level(token.text).is_some()),
            'v' => self.balanced_stops(at),
            _ => {
                let statement =
                    |at: &usize| self.nodes[*at].iter().find(|(it, _)| it.is_statement());
                std::iter::successors(Some(at), |at| Some(statement(at)?.1)).collect()
            }
        }
    }

    fn ends_block(&self, at: usize) -> bool {
        self.tokens.get(at).is_none_or(|token| token.text == "}")
    }

    fn balanced_stops(&self, at: usize) -> Vec<usize> {
        let (mut stops, mut depth) = (vec![at], 0);
        for (token, next) in self.tokens[at..].iter().zip(at + 1..) {
            match token.kind {
                Kind::Open => depth += 1,
                Kind::Close if depth == 0 => break,
                Kind::Close => depth -= 1,
                _ => {}
            }
            stops.extend((depth == 0).then_some(next));
        }
        stops
    }

    fn text(&self, first: usize, next: usize) -> &'a str {
        match &self.tokens[first..next] {
            [] => "",
            tokens => &self.source[tokens[0].start..tokens[tokens.len() - 1].end()],
        }
    }

    fn replace(&self, first: usize, next: usize, text: String) -> Option<Edit> {
        let span = self.tokens[first].start..self.tokens[next.checked_sub(1)?].end();
        let mut nodes = self.nodes[first].iter().map(|(node, _)| *node);
        if let Some(node) = nodes.clone().find(|node| node.span() == span) {
            return Some(Edit::swap(node, text));
        }
        let block = nodes.find(|node| node.is_statement())?.parent()?;
        block.children().any(|last| last.end() == span.end).then(|| Edit::new(span, text))
    }
}

/// Every way to choose among the `«one, other»` of a template.
pub fn alternatives(template: &str) -> Vec<String> {
    let parts =
        template.split_once('«').and_then(|(before, rest)| Some((before, rest.split_once('»')?)));
    let Some((before, (choices, after))) = parts else { return vec![template.into()] };
    choices.split(", ").flat_map(|it| alternatives(&[before, it, after].concat())).collect()
}

/// The template with text in its holes. Expressions go in parentheses, for tidying to remove.
pub fn fill(template: &str, filled: &[(char, &str)]) -> String {
    let mut parts = template.split('$');
    let mut result = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let hole = filled.iter().find(|(hole, _)| part.starts_with(*hole));
        match hole.expect("a replacement uses only the holes of its pattern") {
            ('a'..='e', text) => result.extend(["(", text, ")"]),
            ('r' | 's', text) if !part[1..].is_empty() && !part[1..].starts_with('}') => {
                result.extend([text, ";"]);
            }
            (_, text) => result.push_str(text),
        }
        result.push_str(&part[1..]);
    }
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::safe::tidy;

    fn rewritten(source: &str, from: &str, to: &str) -> Vec<String> {
        let program = ParsedSource::parse(source).unwrap();
        let edits = Matcher::new(&program).rewrite(&CodeTemplate::new(from), &alternatives(to));
        let apply = |edit: &Edit| tidy(ParsedSource::parse(&edit.splice(source)).unwrap()).unwrap();
        edits.iter().map(|edit| apply(edit).source().to_owned()).collect()
    }

    #[test]
    fn holes_respect_precedence() {
        assert_eq!(rewritten("x*y+1", "$a+1", "-!$a"), ["-!(x*y)"]);
        assert!(rewritten("x*y+1*z", "$a+1", "-!$a").is_empty());
    }

    #[test]
    fn a_repeated_hole_matches_the_same_text() {
        assert_eq!(rewritten("v[0]=v[0]*2;x=y*2;", "$a=$a$o$b", "$a$o=$b"), ["v[0]*=2;x=y*2;"]);
    }

    #[test]
    fn each_alternative_is_a_replacement() {
        assert_eq!(
            rewritten("f(x)", "f($a)", "«g, h»($a«, +1»)"),
            ["g(x)", "g(x+1)", "h(x)", "h(x+1)"]
        );
    }

    #[test]
    fn a_run_of_statements_matches() {
        assert_eq!(rewritten("{f();g()}", "$a;$b;", "$b;$a;"), ["{g();f();}"]);
    }
}
