//! The statements with which a posted function is run on the stored cases.

use anyhow::Result;
use golf_judge::value::lone_string;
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
    cases: &[StoredCase],
    notes: &mut Vec<String>,
) -> Result<String> {
    let is_text = |case: &&StoredCase| str::from_utf8(&case.input).is_ok();
    let mut shown: Vec<_> = cases.iter().filter(is_text).enumerate().collect();
    let statements = loop {
        if shown.iter().map(|(_, case)| case.input.len()).sum::<usize>() <= MOST_BYTES {
            let footer = statements(form, function, shown.iter().map(|&(_, case)| case))?;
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
    cases: impl Iterator<Item = &'a StoredCase> + Clone,
) -> Result<String> {
    let has_lines = cases.clone().any(|case| case.output.trim_ascii_end().contains(&b'\n'));
    let arrow = if has_lines { " ->\n" } else { " -> " };
    let inputs =
        cases.map(|case| String::from_utf8_lossy(&form.input.apply(&case.input)).into_owned());
    let Some(signature) = &function.own else {
        let listed: String = inputs.map(|input| format!("    {input:?},\n")).collect();
        let (call, label) = (function.call.trim(), format!("{{}}{arrow}"));
        return Ok(format!(
            "let inputs: &[&str] = &[\n{listed}];\nfor &input in inputs {{\n\
             print!({label:?}, input.trim_end());\n{{ {call}\n}};\nprintln!();\n}}"
        ));
    };
    let lines = inputs.map(|input| {
        let side = input.strip_suffix('\n').unwrap_or(&input);
        let is_string = lone_string(side).as_deref() == Some(side) && !side.contains('\n');
        let label = if is_string { &format!("{side:?}") } else { side };
        signature.example(&input, &format!("{label}{arrow}"))
    });
    Ok(lines.collect::<Result<Vec<_>>>()?.join("\n"))
}
