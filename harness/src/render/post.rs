//! An answer for Code Golf Stack Exchange.

use golf_judge::visible::is_printable;
use golf_judge::workspace::{Delivery, Form, Solution};

use super::markdown::{backticks_around, code};
use crate::app::post::Post;

/// A longer example of a spelling is cut.
const LONGEST_EXAMPLE: usize = 60;

pub fn post(post: &Post) -> String {
    let source = post.solution.source.text();
    let struck: String = post.earlier.iter().map(|size| format!("<s>{size}</s> ")).collect();
    // Leaderboards read the heading's last number, so nothing else may stand in it.
    let heading = format!("# Rust, {struck}{} {}", post.measure.of(source), post.measure.name());
    let fence = backticks_around(source, 3);
    let link = &post.link;
    let about = post.assumptions().join(" ");
    format!(
        "{heading}\n\n{fence}rust\n{source}\n{fence}\n\n[Attempt This Online!]({link})\n\n{about}\n"
    )
}

impl Post<'_> {
    /// What a reader must know to run the answer, a sentence each.
    fn assumptions(&self) -> Vec<String> {
        let Solution { form, source, .. } = &self.solution;
        let flags = self.flags.args().join(" ");
        let flags = if flags.is_empty() { "no flags".into() } else { code(&flags) };
        let mut sentences = vec![format!("{}, built with {flags}.", kind(form, self.has_input))];
        if self.measure.of(source.text()) != source.bytes() {
            sentences.push(format!("It is {} bytes in UTF-8.", source.bytes()));
        }
        sentences.extend(form.convention.remarks().iter().map(|remark| format!("It {remark}.")));
        let spelled = self.case.iter().flat_map(|case| {
            [("Input", &form.input, &case.input), ("Output", &form.output, &case.output)]
        });
        for (what, spelling, text) in spelled {
            let respelled = spelling.apply(text);
            if respelled != &text[..] {
                let [plain, respelled] = [&text[..], &respelled].map(example);
                sentences.push(format!("{what} such as {plain} is written {respelled}."));
            }
        }
        if !source.text().chars().all(|c| c == '\n' || is_printable(c)) {
            sentences.push("The code has unprintable characters; copy it from the link.".into());
        }
        sentences
    }
}

fn kind(form: &Form, has_input: bool) -> String {
    match (&form.function, form.delivery) {
        (Some(function), _) => {
            let signature = function.signature();
            let words: Vec<&str> = signature.split_whitespace().collect();
            format!("A function of type {}", code(&words.join(" ")))
        }
        (None, _) if !has_input => "A full program".into(),
        (None, Delivery::Stdin) => "A full program that reads stdin".into(),
        (None, Delivery::Args) => "A full program that takes its input as arguments".into(),
    }
}

/// The last line, as a first one is often all zeros.
fn example(text: &[u8]) -> String {
    let line = text.trim_ascii_end().rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    code(&golf_judge::visible::around(line, 0, LONGEST_EXAMPLE))
}
