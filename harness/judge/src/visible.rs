//! Foreign bytes as harmless, readable text.

use std::fmt::Write;
use std::ops::Range;

/// One line in which nothing is hidden and nothing acts on a terminal or a CI runner: control
/// and bidi characters, line ends and bytes that are not UTF-8 all become escapes.
pub fn visible(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    for chunk in bytes.as_ref().utf8_chunks() {
        for c in chunk.valid().chars() {
            if is_printable(c) { text.push(c) } else { text += &escaped(c) }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    disarm_ci_commands(text)
}

pub fn is_printable(c: char) -> bool {
    // After a letter, std leaves combining accents alone and escapes all that is unprintable.
    matches!(c, ' '..='~') || !is_ignorable(c) && format!("a{c}").escape_debug().count() == 2
}

/// For a character that is not printable.
pub fn escaped(c: char) -> String {
    if is_ignorable(c) { c.escape_unicode().to_string() } else { c.escape_debug().to_string() }
}

/// Unicode's `Default_Ignorable_Code_Point`: what a font draws as nothing.
fn is_ignorable(c: char) -> bool {
    matches!(
        u32::from(c),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f | 0x200b..=0x200f
            | 0x202a..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
            | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff
    )
}

/// CI runners obey a line that starts with `::`, and `##[` or `##word[` anywhere.
fn disarm_ci_commands(mut text: String) -> String {
    if text.trim_start().starts_with("::") {
        text = text.replacen(':', "\\x3a", 1);
    }
    let mut disarmed = String::with_capacity(text.len());
    for piece in text.split_inclusive('[') {
        match piece.strip_suffix('[') {
            Some(before) if before.trim_end_matches(char::is_alphabetic).ends_with("##") => {
                disarmed.extend([before, "\\x5b"]);
            }
            _ => disarmed.push_str(piece),
        }
    }
    disarmed
}

/// At most `width` characters of `line` around the byte `focus`, with `…` where it was cut.
pub fn around(line: &[u8], focus: usize, width: usize) -> String {
    let starts = |within: Range<usize>| within.filter(|&at| line[at] & 0xc0 != 0x80);
    // No character has more than four bytes, whatever else the line holds.
    let end_from = |start: usize| {
        let most = line.len().min(start + 4 * width);
        starts(start..most).nth(width).unwrap_or(most)
    };
    let focus = if end_from(0) == line.len() { 0 } else { focus.min(line.len()) };
    let before = starts(focus.saturating_sub(4 * width)..focus).rev().take(width / 3);
    let start = before.last().unwrap_or(focus);
    let end = end_from(start);
    let cut = |was_cut| if was_cut { "…" } else { "" };
    format!("{}{}{}", cut(start > 0), visible(&line[start..end]), cut(end < line.len()))
}

/// The first `most` lines of `text`, each cut to a readable length.
pub fn first_lines(text: impl AsRef<[u8]>, most: usize) -> Vec<String> {
    let mut lines = text.as_ref().split_inclusive(|&byte| byte == b'\n');
    let mut shown: Vec<String> = (lines.by_ref().take(most))
        .map(|line| around(line.strip_suffix(b"\n").unwrap_or(line), 0, 200))
        .collect();
    if lines.next().is_some() {
        shown.push("…".into());
    }
    shown
}

/// `1234567` as `1,234,567`.
pub fn thousands(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// `1 case`, `2,000 cases`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(count), if count == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_characters_become_escapes() {
        assert_eq!(visible(b"a\0\r\x1b[0m\xff"), r"a\0\r\u{1b}[0m\xff");
        assert_eq!(visible("\u{202e}\u{9b}\u{200b}\u{feff}"), r"\u{202e}\u{9b}\u{200b}\u{feff}");
    }

    #[test]
    fn characters_that_draw_nothing_become_escapes() {
        assert_eq!(
            visible("a\u{fe0f}\u{3164}\u{34f}\u{e0100}"),
            r"a\u{fe0f}\u{3164}\u{34f}\u{e0100}"
        );
    }

    #[test]
    fn ordinary_text_is_untouched() {
        let text = "é e\u{301} 日本 \"q\" \\ std::io ## #[test]";
        assert_eq!(visible(text), text);
    }

    #[test]
    fn ci_commands_are_disarmed() {
        assert_eq!(visible("  ::error::x"), r"  \x3a:error::x");
        assert_eq!(visible("a ##[group] ##vso[task]"), r"a ##\x5bgroup] ##vso\x5btask]");
    }

    #[test]
    fn a_long_line_is_cut_around_the_focus() {
        assert_eq!(around(b"0123456789abcdefghij", 10, 6), "…89abcd…");
        assert_eq!(around("ééééé".as_bytes(), 0, 3), "ééé…");
        assert_eq!(around("ééééé".as_bytes(), 4, 5), "ééééé");
    }
}
