//! A puzzle's statement. It may come from a stranger, so its HTML is text and it loads nothing.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd};

use super::text::text;

/// A relative link would lead nowhere from a page that stands alone.
const SAFE_STARTS: [&str; 3] = ["https://", "http://", "mailto:"];

pub fn statement(markdown: &str) -> Markup {
    // Whether each open link was kept. They nest where an image's text holds one.
    let (mut links, mut is_in_link) = (Vec::new(), false);
    let ours = |markup: Markup| Event::InlineHtml(markup.into_string().into());
    let options = Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH;
    let events = Parser::new_ext(markdown, options).filter_map(|event| {
        Some(match event {
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
                ours(text(&words))
            }
            Event::Code(words) => ours(html! { code { (text(&words)) } }),
            Event::Start(Tag::HtmlBlock | Tag::CodeBlock(_)) => {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Indented))
            }
            Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::CodeBlock),
            Event::Start(Tag::Heading { level, id, classes, attrs }) => {
                Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
            }
            Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
            // An image becomes its description, as a link where that is safe.
            Event::Start(
                Tag::Link { link_type, dest_url, id, .. }
                | Tag::Image { link_type, dest_url, id, .. },
            ) => {
                let is_kept = is_safe(link_type, &dest_url) && !is_in_link;
                is_in_link |= is_kept;
                links.push(is_kept);
                let link = Tag::Link { link_type, dest_url, id, title: "".into() };
                is_kept.then_some(Event::Start(link))?
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                let was_kept = links.pop()?;
                is_in_link &= !was_kept;
                was_kept.then_some(Event::End(TagEnd::Link))?
            }
            event => event,
        })
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    PreEscaped(page)
}

fn is_safe(link_type: LinkType, address: &str) -> bool {
    let address = address.to_ascii_lowercase();
    link_type == LinkType::Email || SAFE_STARTS.iter().any(|start| address.starts_with(start))
}

/// Below the page's own two levels.
fn lowered(level: HeadingLevel) -> HeadingLevel {
    HeadingLevel::try_from(level as usize + 2).unwrap_or(HeadingLevel::H6)
}

#[cfg(test)]
mod tests {
    fn rendered(markdown: &str) -> String {
        super::statement(markdown).into_string().replace('\n', "")
    }

    #[test]
    fn markdown_is_rendered_below_the_pages_headings() {
        assert_eq!(
            rendered("# A\n*b* `<c>`"),
            "<h3>A</h3><p><em>b</em> <code>&lt;c&gt;</code></p>"
        );
    }

    #[test]
    fn html_is_text() {
        assert_eq!(rendered("<script>a"), "<pre><code>&lt;script&gt;a</code></pre>");
        assert_eq!(rendered("a <b onclick=c>"), "<p>a &lt;b onclick=c&gt;</p>");
    }

    #[test]
    fn only_safe_links_stay_and_no_image_does() {
        for address in ["javascript:a", "JaVa&#115;cript:a", "data:text/html,a", "//a", "a.md"] {
            assert_eq!(rendered(&format!("[x]({address}) ![y]({address})")), "<p>x y</p>");
        }
        let linked = "<p><a href=\"https://a.example\">x</a></p>";
        assert_eq!(rendered("![x](https://a.example)"), linked);
        assert_eq!(rendered("[![x](https://b.example)](https://a.example)"), linked);
    }
}
