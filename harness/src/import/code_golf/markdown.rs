//! The HTML of a statement as Markdown, which reads well in an editor and in the report.

use crate::import::puzzle::{is_web_address, markdown_text};

const ENTITIES: [(&str, char); 7] = [
    ("amp", '&'),
    ("apos", '\''),
    ("gt", '>'),
    ("lt", '<'),
    ("nbsp", ' '),
    ("quot", '"'),
    ("times", '×'),
];

/// End tags are optional in HTML, so a paragraph, an item or a cell ends where the next starts.
#[derive(Default)]
struct MarkdownWriter {
    done: String,
    /// The text of the paragraph, item or cell in hand.
    words: String,
    /// What goes before it.
    marker: &'static str,
    item_marker: &'static str,
    /// The rows of the table in hand.
    table: Option<Vec<Vec<String>>>,
}

/// Relative links start from `site`.
pub fn from_html(html: &str, site: &str) -> String {
    let (mut writer, mut rest) = (MarkdownWriter::default(), html);
    while let Some((text, tag, after)) = next_tag(rest) {
        writer.words += &markdown_text(&unescape(text));
        rest = after;
        let name = tag.split_whitespace().next().unwrap_or_default().to_lowercase();
        // These are taken whole, without the tags in them.
        let mut inside = || {
            let (inside, after) = rest.split_once(&format!("</{name}>")).unwrap_or((rest, ""));
            rest = after;
            without_tags(inside)
        };
        match name.as_str() {
            "pre" => {
                // One line in a cell, or with text hard against it, is a part of that text.
                let text = inside();
                let is_label = rest.starts_with(|c: char| c != '<' && !c.is_whitespace());
                if writer.table.is_some() || (is_label && !text.contains('\n')) {
                    writer.words += &(code(&text) + " ");
                } else {
                    writer.code_block(&text);
                }
            }
            "code" | "tt" => writer.words += &code(&inside()),
            "a" => writer.words += &link(markdown_text(&inside()).trim(), address(tag), site),
            "sup" => writer.words += &format!("^{}", bracketed(&inside())),
            "sub" => writer.words += &format!("\\_{}", bracketed(&inside())),
            "svg" => drop(inside()),
            name => writer.tag(name),
        }
    }
    writer.words += &markdown_text(&unescape(rest));
    writer.tag("/table");
    writer.done.trim().into()
}

/// `text` is Markdown already.
pub fn link(text: &str, address: &str, site: &str) -> String {
    let address = match address.strip_prefix("//") {
        Some(address) => format!("https://{address}"),
        None if address.contains(':') => address.into(),
        None => format!("{site}{}", address.trim_start_matches('/')),
    };
    if is_web_address(&address) { format!("[{text}](<{address}>)") } else { text.into() }
}

impl MarkdownWriter {
    fn tag(&mut self, name: &str) {
        match name {
            "b" | "/b" | "strong" | "/strong" => self.words += "**",
            "i" | "/i" | "em" | "/em" => self.words += "*",
            "ul" | "ol" => self.item_marker = if name == "ol" { "1. " } else { "- " },
            "li" => self.start(self.item_marker),
            "h1" | "h2" | "h3" | "h4" => self.start("## "),
            "p" | "br" | "div" | "dd" | "dt" | "/p" | "/div" | "/ul" | "/ol" | "/dl" | "/h1"
            | "/h2" | "/h3" | "/h4" => self.start(""),
            "table" | "/table" | "tr" | "td" | "th" => {
                self.start("");
                match (name, &mut self.table) {
                    ("tr", Some(rows)) => rows.push(Vec::new()),
                    ("td" | "th", Some(rows)) => rows.last_mut().into_iter().for_each(|row| {
                        row.push(String::new());
                    }),
                    _ => {
                        let rows =
                            std::mem::replace(&mut self.table, (name == "table").then(Vec::new));
                        self.done += &table(&rows.unwrap_or_default());
                    }
                }
            }
            _ => {}
        }
    }

    /// Ends the text in hand, and starts one with `marker`.
    fn start(&mut self, marker: &'static str) {
        let words = one_line(&std::mem::take(&mut self.words));
        match self.table.as_mut().and_then(|rows| rows.last_mut()?.last_mut()) {
            _ if words.is_empty() => {}
            Some(cell) => *cell += &format!(" {}", words.replace('|', "\\|")),
            None => self.done += &format!("{}{words}\n\n", self.marker),
        }
        self.marker = marker;
    }

    fn code_block(&mut self, text: &str) {
        self.start("");
        let (text, fence) = (text.trim_end().trim_start_matches('\n'), fence(text, 3));
        self.done += &format!("{fence}\n{text}\n{fence}\n\n");
    }
}

/// The first row is the heading.
fn table(rows: &[Vec<String>]) -> String {
    let Some(width) = rows.iter().map(Vec::len).max() else { return String::new() };
    let line = |row: &Vec<String>| {
        format!("|{} |{}\n", row.join(" |"), " |".repeat(width - row.len().max(1).min(width)))
    };
    let body: String = rows[1..].iter().map(line).collect();
    format!("{}|{}\n{body}\n", line(&rows[0]), "---|".repeat(width))
}

/// The text before the next tag, what is between its brackets, and the text after it.
fn next_tag(html: &str) -> Option<(&str, &str, &str)> {
    let starts_tag = |c: char| c.is_ascii_alphabetic() || "/!".contains(c);
    let (at, _) = html.match_indices('<').find(|(at, _)| html[at + 1..].starts_with(starts_tag))?;
    let (tag, after) = html[at + 1..].split_once('>')?;
    Some((&html[..at], tag, after))
}

fn without_tags(mut html: &str) -> String {
    let mut text = String::new();
    while let Some((before, _, after)) = next_tag(html) {
        text += before;
        html = after;
    }
    unescape(&(text + html))
}

fn address(tag: &str) -> &str {
    let value = tag.split_once("href=").map_or("", |(_, value)| value);
    value.split_whitespace().next().unwrap_or_default().trim_matches(['"', '\''])
}

fn unescape(html: &str) -> String {
    let character = |name: &str| match name.strip_prefix('#') {
        Some(number) => char::from_u32(number.parse().ok()?),
        None => ENTITIES.iter().find(|(known, _)| *known == name).map(|&(_, c)| c),
    };
    let mut pieces = html.split('&');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(name, rest)| Some((character(name)?, rest)));
        let (first, rest) = entity.unwrap_or(('&', piece));
        text.push(first);
        text += rest;
    }
    text
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_ascii_whitespace()).join(" ")
}

fn code(text: &str) -> String {
    let (fence, gap) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{gap}{text}{gap}{fence}")
}

/// More backticks than `text` has in a row.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

fn bracketed(text: &str) -> String {
    let is_one_word = text.chars().all(char::is_alphanumeric);
    if is_one_word { text.into() } else { format!("({})", markdown_text(text)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(html: &str) -> String {
        from_html(html, "https://a.example/")
    }

    #[test]
    fn blocks_end_where_the_next_start() {
        assert_eq!(
            markdown(
                "<p>\n  One\n  <b>two</b>.<ul><li>a<li>b</ul>c<pre>\n 1 &lt; <b>2</b>\n```\n</pre>"
            ),
            "One **two**.\n\n- a\n\n- b\n\nc\n\n````\n 1 < 2\n```\n````"
        );
        assert_eq!(
            markdown("<table><thead><tr><th>K<th>V<tbody><tr><td>a|b<td><pre>*</pre></table>end"),
            "| K | V |\n|---|---|\n| a\\|b | `*` |\n\nend"
        );
    }

    #[test]
    fn text_stays_text_and_only_web_links_stay_links() {
        assert_eq!(markdown("1 < 2*x<sup>n-1</sup> &amp;lt; &#65;"), r"1 \< 2\*x^(n-1) \&lt; A");
        assert_eq!(
            markdown("<a href=b>x</a> <a href=\"//c.example\">\n y</a> <a href=javascript:d>z</a>"),
            "[x](<https://a.example/b>) [y](<https://c.example>) z"
        );
    }

    #[test]
    fn tags_in_any_order_lose_no_text() {
        let mut rng = fastrand::Rng::with_seed(6);
        let tags =
            ["<table>", "</table>", "<tr>", "<td>", "<li>", "<pre>", "</pre>", "<a>", "&", "é"];
        for _ in 0..2000 {
            let html: String = (0..8).map(|_| rng.choice(tags).unwrap()).collect();
            assert_eq!(markdown(&html).matches('é').count(), html.matches('é').count(), "{html}");
        }
    }
}
