//! The statements with which a posted function is run on the stored cases.

use anyhow::Result;
use golf_judge::value::{Kind, Shape};
use golf_judge::workspace::{Form, Function, StoredCase};

/// Calls the function on each case and shows each result.
pub fn footer(
    form: &Form,
    function: &Function,
    shape: &Shape,
    cases: &[&StoredCase],
) -> Result<String> {
    let cases = cases.iter().copied();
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
