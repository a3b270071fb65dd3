//! Whose fault an error is. rustc sees a function answer and its driver as one text, and often
//! points at the driver's block for what is wrong inside it.

use std::ops::Range;

use super::unit::Unit;
use crate::tokens::{Kind, code_tokens, tokens};

#[derive(Debug, PartialEq)]
pub enum Blame {
    /// `span` is within the answer's own text; `is_moved` if rustc pointed just outside it.
    Answer {
        span: Range<usize>,
        is_moved: bool,
    },
    Driver,
}

/// `span` is in the whole unit.
pub fn of(unit: &Unit, span: &Range<usize>) -> Blame {
    let (own, source) = (unit.own_range(), unit.own_text());
    if (own.start..=own.end).contains(&span.start) {
        return Blame::Answer {
            span: span.start - own.start..span.end - own.start,
            is_moved: false,
        };
    }
    let moved = |span| Blame::Answer { span, is_moved: true };
    if span.start < own.start {
        return if span.end >= own.end { moved(0..source.len()) } else { Blame::Driver };
    }
    // The driver goes on with the name of the answer's function, if it has one, and a `}`.
    let name = unit.text()[own.end..].split('}').next().unwrap_or_default();
    if span.start > own.end + name.len() {
        return Blame::Driver;
    }
    let tokens = code_tokens(source);
    let declared =
        tokens.windows(2).find(|pair| pair[0].text == "fn" && pair[1].text == name.trim());
    moved(declared.map_or(source.len()..source.len(), |pair| pair[1].start..pair[1].end()))
}

/// Where in the unit a function answer opens a string, a comment or a bracket that it never
/// closes.
pub fn unclosed(unit: &Unit) -> Option<Range<usize>> {
    let followed = format!("{}\n;", unit.has_driver().then(|| unit.own_text())?);
    let tokens = tokens(&followed);
    let mut open = Vec::new();
    for token in &tokens {
        match token.kind {
            Kind::Open => open.push(token),
            // rustc explains a bracket of the wrong shape well.
            Kind::Close if !"() [] {}".contains(&[open.pop()?.text, token.text].concat()) => {
                return None;
            }
            _ => {}
        }
    }
    let token = tokens.last().filter(|last| last.text != ";").or(open.pop())?;
    let start = unit.own_range().start + token.start;
    Some(start..start + 1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::build::Driver;

    fn unit(source: &str, entry: &str) -> Unit {
        let footer = format!("{entry}}};\nf(call)");
        Unit::within(&Driver { header: "let f: Type = {".into(), footer }, source)
    }

    #[test]
    fn the_block_around_an_answer_stands_for_the_answer() {
        let blamed = |source, entry, part: &str| {
            let unit = unit(source, entry);
            let start = unit.text().rfind(part).unwrap();
            match of(&unit, &(start..start + part.len())) {
                Blame::Answer { span, .. } => Some(span),
                Blame::Driver => None,
            }
        };
        assert_eq!(blamed("|a|a;", "", "{\n|a|a;\n}"), Some(0..5));
        assert_eq!(blamed("|a|a+", "", "}"), Some(5..5));
        assert_eq!(blamed("fn go(){}", "go", "go"), Some(3..5));
        assert_eq!([blamed("|a|a", "", "Type"), blamed("|a|a", "", "call")], [None, None]);
    }

    #[test]
    fn what_is_never_closed_is_found() {
        let at = |source| {
            let unit = unit(source, "");
            unclosed(&unit).map(|span| span.start - unit.own_range().start)
        };
        let found = ["|a|{(a)", "|a|(\"a)", "|a|a/*", "|a|(a]", "|a|a//("].map(at);
        assert_eq!(found, [Some(3), Some(4), Some(4), None, None]);
    }
}
