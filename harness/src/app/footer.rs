//! The statements with which a posted function is run on the stored cases.

use anyhow::Result;
use golf_judge::value::{Kind, Shape};
use golf_judge::visible::counted;
use golf_judge::workspace::{Form, Function, StoredCase};

use crate::link::Attempt;

/// A post has room for 65,536 characters.
const LONGEST_LINK: usize = 48_000;
/// More than this would not fit however well it compresses, or would not build in time.
const MOST_BYTES: usize = 1 << 20;

/// Calls the function on every case and shows each result. If a link cannot hold them all, the
/// longest are left out, and `notes` says so.
pub fn footer(
    form: &Form,
    function: &Function,
    shape: &Shape,
    cases: &[StoredCase],
    notes: &mut Vec<String>,
) -> Result<String> {
    let is_text = |case: &&StoredCase| str::from_utf8(&case.input).is_ok();
    let mut shown: Vec<_> = cases.iter().filter(is_text).enumerate().collect();
    let statements = loop {
        if shown.iter().map(|(_, case)| case.input.len()).sum::<usize>() <= MOST_BYTES {
            let footer = statements(form, function, shape, shown.iter().map(|&(_, case)| case))?;
            let attempt = Attempt { footer, ..Attempt::default() };
            if shown.is_empty() || attempt.link().len() <= LONGEST_LINK {
                break attempt.footer;
            }
        }
        shown.sort_by_key(|(_, case)| case.input.len());
        shown.truncate(shown.len() * 3 / 4);
        shown.sort_by_key(|&(place, _)| place);
    };
    if shown.len() < cases.len() {
        let all = counted(cases.len() as u64, "case");
        notes.push(format!(
            "the link runs {} of {all}; it has no room for the longest",
            shown.len()
        ));
    }
    Ok(statements)
}

fn statements<'a>(
    form: &Form,
    function: &Function,
    shape: &Shape,
    cases: impl Iterator<Item = &'a StoredCase> + Clone,
) -> Result<String> {
    let has_lines = cases.clone().any(|case| case.output.trim_ascii_end().contains(&b'\n'));
    let arrow = if has_lines { " ->\n" } else { " -> " };
    let input =
        |case: &StoredCase| String::from_utf8_lossy(&form.spelled_input(&case.input)).into_owned();
    let Function::Own(signature) = function else {
        let listed: String = cases.map(|case| format!("    {:?},\n", input(case))).collect();
        let (call, label) = (function.call(), format!("{{}}{arrow}"));
        let call = call.trim();
        return Ok(format!(
            "let inputs: &[&str] = &[\n{listed}];\nfor &input in inputs {{\n\
             print!({label:?}, input.trim_end());\n{{ {call}\n}};\nprintln!();\n}}"
        ));
    };
    let lines = cases.map(|case| {
        let input = input(case);
        let side = input.strip_suffix('\n').unwrap_or(&input);
        let is_string = matches!(shape.input.kind, Kind::Char | Kind::Text);
        let label = if is_string { &format!("{side:?}") } else { side };
        let output = String::from_utf8_lossy(&case.output);
        let items = shape.output.value(output.trim_end()).into_items();
        let count = items.map_or_else(
            |_| if has_lines { output.lines().count() } else { output.len() - 1 },
            |it| it.len(),
        );
        signature.example(&input, &format!("{label}{arrow}"), count)
    });
    Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
}
