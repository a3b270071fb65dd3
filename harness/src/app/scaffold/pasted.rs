//! The cases of a new puzzle, from a paste.

use anyhow::{Result, bail};
use golf_judge::value::{Value, readings};
use golf_judge::visible::{around, counted};
use golf_judge::workspace::PastedFile;

/// Refuses a paste that would not make a puzzle. Otherwise says how it was read, so that a
/// surprise comes now and not as a failing answer.
pub fn review_paste(bytes: &[u8], origin: &str) -> Result<Vec<String>> {
    let file = PastedFile::read(bytes, origin)?;
    file.check()?;
    let paste = &file.paste;
    let Some(first) = paste.cases.first() else {
        bail!("{origin}: it holds no case; paste lines such as `[1, 2] -> 3`");
    };
    let [input, output] = [&first.input, &first.output].map(|side| around(side.as_bytes(), 0, 40));
    let count = counted(paste.cases.len() as u64, "case");
    let mut remarks =
        vec![format!("read {count}; the first, on line {}, is {input} -> {output}", first.line)];
    for (lines, what) in [
        (&paste.titles, "taken for a title, though it has an arrow"),
        (&paste.asides, "words in brackets are taken for a remark, or for something empty"),
    ] {
        let lines: Vec<_> = lines.iter().map(usize::to_string).collect();
        remarks.extend((!lines.is_empty()).then(|| format!("line {}: {what}", lines.join(", "))));
    }
    let mut outputs = paste.cases.iter().filter_map(|case| readings(&case.output).next()).flatten();
    if outputs.any(|value| has_decimal(&value)) {
        remarks.push(
            "decimals must match to the last digit, unless puzzle.toml sets `tolerance`".into(),
        );
    }
    Ok(remarks)
}

fn has_decimal(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.is_decimal(),
        Value::List(items) => items.iter().any(has_decimal),
        Value::Truth(_) | Value::Text(_) => false,
    }
}
