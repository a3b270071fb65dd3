//! A whole crate: what a user wrote, and whatever the harness puts around it.

use std::ops::Range;

use crate::case::{NEXT_CALL, RETURNED};
use crate::signature::entry_point;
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
            Some(function) => Self::within(&Driver::judging(function, source), source),
        }
    }

    /// The same, for a source that starts on this line of its file.
    pub fn starting_at(mut self, first_line: usize) -> Self {
        // A panic names a line of the whole text. In one long line, the column matters more.
        if first_line == 1 && self.has_driver() && self.own_text().contains('\n') {
            self.text.replace_range(self.own.start - 1..self.own.start, " ");
        }
        Self { first_line, ..self }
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
        Self::around(function, source, &format!("{read}\n{}", function.call().trim()))
    }

    fn judging(function: &Function, source: &str) -> Self {
        Self::around(function, source, &Self::judging_calls(function))
    }

    /// Statements that call `f` on each input that stdin holds.
    pub fn judging_calls(function: &Function) -> String {
        let (bound, shown) = match function {
            Function::Own(_) => ("let result = ", "{result}"),
            _ => ("", ""),
        };
        format!(
            "let mut inputs = Vec::new();\n\
             std::io::Read::read_to_end(&mut std::io::stdin(), &mut inputs).unwrap();\n\
             for input in inputs.split(|&byte| byte == {NEXT_CALL}) {{\n\
             let input: &str = std::str::from_utf8(input).unwrap();\n\
             {bound}{{ {}\n}};\nprint!({:?});\n\
             std::io::Write::flush(&mut std::io::stdout()).unwrap();\n}}",
            function.call(),
            [RETURNED, shown, RETURNED].concat()
        )
    }

    /// The answer stands alone in a block, where none of the driver's variables are in scope yet.
    pub fn around(function: &Function, source: &str, calls: &str) -> Self {
        let entry = entry_point(source).unwrap_or_default();
        // One line, in place of the signature's, so that a panic names the line of the file.
        let gap = if let Function::Own(own) = function {
            if let Some(typed) = own.typing_function() {
                let footer = format!("{entry}}});\n{calls}\n}}\n{typed}");
                return Self { header: "fn main() { let f = typed({".into(), footer };
            }
            ' '
        } else {
            '\n'
        };
        Self {
            header: format!("fn main() {{{gap}let f: {} = {{", function.signature()),
            footer: format!("{entry}}};\n{calls}\n}}"),
        }
    }
}
