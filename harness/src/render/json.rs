//! JSON that is as harmless in a terminal or a CI log as any other output.

use anyhow::Result;
use golf_judge::visible::is_printable;

pub fn json(value: &impl serde::Serialize) -> Result<String> {
    let mut text = String::new();
    // Outside strings there is only ASCII and no `#`, so whatever is escaped here is inside one.
    for c in serde_json::to_string_pretty(value)?.chars() {
        if c == '\n' || (is_printable(c) && !(c == '#' && text.ends_with('#'))) {
            text.push(c);
        } else {
            text.extend(c.encode_utf16(&mut [0; 2]).iter().map(|unit| format!("\\u{unit:04x}")));
        }
    }
    Ok(text + "\n")
}

#[cfg(test)]
mod tests {
    #[test]
    fn escapes_change_the_text_but_not_the_value() {
        let value = "é\u{9b}\u{202e}\u{e0001}##[error]";
        let text = super::json(&value).unwrap();
        assert_eq!(text, "\"é\\u009b\\u202e\\udb40\\udc01#\\u0023[error]\"\n");
        assert_eq!(serde_json::from_str::<String>(&text).unwrap(), value);
    }
}
