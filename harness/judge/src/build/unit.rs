//! A whole crate: what a user wrote, and whatever the harness puts around it.

use std::ops::Range;

use crate::case::{NEXT_CALL, RETURNED};
use crate::tokens::{Kind, code_tokens};
use crate::workspace::{Form, Function};

#[derive(Clone, Debug, Hash)]
pub struct Unit {
    text: String,
    /// The user's part of the text.
    own: Range<usize>,
    /// The line of the user's file on which that part starts.
    pub first_line: usize,
}

/// The uncounted lines above and below a function answer.
pub struct Driver {
    pub header: String,
    pub footer: String,
}

impl Unit {
    pub fn whole(source: &str) -> Self {
        Self { text: source.into(), own: 0..source.len(), first_line: 1 }
    }

    pub fn within(Driver { header, footer }: &Driver, source: &str) -> Self {
        let start = header.len() + 1;
        Self {
            text: format!("{header}\n{source}\n{footer}"),
            own: start..start + source.len(),
            first_line: 1,
        }
    }

    /// An answer as it is judged.
    pub fn answer(source: &str, form: &Form) -> Self {
        match &form.function {
            None => Self::whole(source),
            Some(function) => Self {
                first_line: if function.own.is_some() { 2 } else { 1 },
                ..Self::within(&Driver::judging(function, source), source)
            },
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn own_text(&self) -> &str {
        &self.text[self.own.clone()]
    }

    pub fn has_driver(&self) -> bool {
        self.own.start > 0
    }

    /// Where the user's part lies in the text.
    pub fn own_range(&self) -> Range<usize> {
        self.own.clone()
    }
}

impl Driver {
    /// Calls the function once, as a posted answer shows it.
    pub fn showing(function: &Function, source: &str) -> Self {
        let read = "let input: &str = &std::io::read_to_string(std::io::stdin()).unwrap();";
        Self::around(function, source, &format!("{read}\n{}", function.call.trim()))
    }

    /// Calls the function on each input that stdin holds.
    fn judging(function: &Function, source: &str) -> Self {
        let (bound, shown) = match function.own {
            Some(_) => ("let result = ", "{result}"),
            None => ("", ""),
        };
        let calls = format!(
            "let mut inputs = Vec::new();\n\
             std::io::Read::read_to_end(&mut std::io::stdin(), &mut inputs).unwrap();\n\
             for input in inputs.split(|&byte| byte == {NEXT_CALL}) {{\n\
             let input: &str = std::str::from_utf8(input).unwrap();\n\
             {bound}{{ {}\n}};\nprint!({:?});\n\
             std::io::Write::flush(&mut std::io::stdout()).unwrap();\n}}",
            function.call,
            [RETURNED, shown, RETURNED].concat()
        );
        Self::around(function, source, &calls)
    }

    /// The answer stands alone in a block, where none of the driver's names are in scope yet.
    pub fn around(function: &Function, source: &str, calls: &str) -> Self {
        // One line, in place of the signature's, so that a panic names the line of the file.
        let gap = if function.own.is_some() { ' ' } else { '\n' };
        Self {
            header: format!("fn main() {{{gap}let f: {} = {{", function.signature),
            footer: format!("{}}};\n{calls}\n}}", entry_point(source).unwrap_or_default()),
        }
    }
}

/// For an answer made only of items, the function to call: `f`, or else the first.
/// `None` when the answer ends in an expression of its own, such as a closure.
fn entry_point(source: &str) -> Option<&str> {
    let mut depth = 0;
    let mut top_level = code_tokens(source);
    top_level.retain(|token| {
        depth -= i32::from(token.kind == Kind::Close);
        let is_top = depth == 0;
        depth += i32::from(token.kind == Kind::Open);
        is_top
    });
    let texts: Vec<&str> = top_level.iter().map(|token| token.text).collect();
    let last = texts.split_inclusive(|text| matches!(*text, ";" | "}")).next_back()?;
    let item_starts = [
        "fn",
        "pub",
        "const",
        "unsafe",
        "impl",
        "struct",
        "enum",
        "trait",
        "mod",
        "macro_rules",
        "#",
    ];
    if !(item_starts.contains(&last[0]) || last.ends_with(&[";"])) {
        return None;
    }
    let names =
        || texts.windows(2).filter(|pair| pair[0] == "fn" && pair[1] != "(").map(|pair| pair[1]);
    names().find(|&name| name == "f").or_else(|| names().next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn named_functions_are_entered_at_f_or_the_first() {
        assert_eq!(entry_point("fn g(){}fn f(n:u8){g()}"), Some("f"));
        assert_eq!(entry_point("use std::{io,fs};fn go(){}fn g(){}static A:fn()=g;"), Some("go"));
    }

    #[test]
    fn a_closure_is_its_own_value() {
        for source in ["|s|{fn f(){}f()}", "fn g(){}|s|{g()}", "fn g(){}g", "move||{}", ""] {
            assert_eq!(entry_point(source), None, "{source}");
        }
    }
}
