//! The HTML of a statement as Markdown, which reads well in an editor and in the report.

use anyhow::Result;
use htmd::HtmlToMarkdown;
use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;
use htmd::options::{BulletListMarker, NestingDepthLimit, Options};

use crate::import::puzzle::is_web_address;
use crate::render;

/// Relative links start from `site`.
pub fn from_html(html: &str, site: &'static str) -> Result<String> {
    fn inside(handlers: &dyn Handlers, element: &Element) -> String {
        handlers.walk_children_content(element.node, element.context)
    }
    let anchor = |handlers: &dyn Handlers, element: &Element| {
        let address = element.node.attr("href");
        Some(
            link(inside(handlers, element).trim(), address.as_deref().unwrap_or_default(), site)
                .into(),
        )
    };
    let script = |handlers: &dyn Handlers, element: &Element| {
        let (mark, text) =
            (if element.tag == "sup" { "^" } else { "\\_" }, inside(handlers, element));
        let is_one_word = text.chars().all(char::is_alphanumeric);
        Some(if is_one_word { format!("{mark}{text}") } else { format!("{mark}({text})") }.into())
    };
    let options = Options {
        bullet_list_marker: BulletListMarker::Dash,
        pad_table_cells: false,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        nesting_depth_limit: NestingDepthLimit::Error(64),
        ..Options::default()
    };
    let converter = (HtmlToMarkdown::builder().options(options))
        .skip_tags(vec!["img", "script", "style", "svg"])
        .add_handler(vec!["a"], anchor)
        .add_handler(vec!["code", "pre", "tt"], |_: &dyn Handlers, it: &Element| {
            Some(code(it).into())
        })
        .add_handler(vec!["sub", "sup"], script);
    Ok(converter.build().convert(html)?)
}

/// Without the tags inside it. A `pre` of one line is a part of any text that is hard against it.
fn code(element: &Element) -> String {
    fn all_text(node: &Node) -> String {
        node.text().map_or_else(
            || node.children().iter().map(|it| all_text(&it)).collect(),
            |it| it.to_string(),
        )
    }
    let (text, after) = (all_text(element.node), element.node.next_sibling());
    if element.tag != "pre" {
        return render::code(&text);
    }
    let is_label = after.and_then(|it| Some(!it.text()?.starts_with(char::is_whitespace)));
    if (element.context.is_inline() || is_label == Some(true)) && !text.contains('\n') {
        return render::code(&text) + " ";
    }
    let fence = render::backticks_around(&text, 3);
    format!("\n\n{fence}\n{}\n{fence}\n\n", text.trim_end())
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

#[cfg(test)]
mod tests {
    use super::*;

    fn markdown(html: &str) -> String {
        from_html(html, "https://a.example/").unwrap()
    }

    #[test]
    fn blocks_end_where_the_next_start() {
        assert_eq!(
            markdown(
                "<p>\n  One\n  <b>two</b>.<ul><li>a<li>b</ul>c<pre>\n 1 &lt; <b>2</b>\n```\n</pre>"
            ),
            "One **two**.\n\n- a\n- b\n\nc\n\n````\n 1 < 2\n```\n````"
        );
        assert_eq!(
            markdown("<table><thead><tr><th>K<th>V<tbody><tr><td>a|b<td><pre>*</pre></table>end"),
            "| K | V |\n| - | - |\n| a\\|b | `*` |\n\nend"
        );
    }

    #[test]
    fn text_stays_text_and_only_web_links_stay_links() {
        assert_eq!(markdown("1 < 2*x<sup>n-1</sup> &amp;lt; &#65;"), r"1 < 2\*x^(n-1) \&lt; A");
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
