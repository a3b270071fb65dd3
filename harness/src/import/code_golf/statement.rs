//! A hole's statement, in Markdown.

use std::collections::BTreeSet;

use super::catalog::ListedHole;
use super::markdown::{from_html, link};
use super::template::{Fields, expand};
use crate::import::omission::Omission;
use crate::import::puzzle::markdown_line;

pub const SITE: &str = "https://code.golf/";

/// `answer` is the hole's fixed output, which some statements show.
pub fn statement(hole: &ListedHole, answer: &str, omissions: &mut BTreeSet<Omission>) -> String {
    let fields = Fields { name: &hole.name, answer, data: hole.data.as_deref() };
    let [preamble, synopsis] = [&hole.preamble, &hole.synopsis].map(|template| {
        from_html(&expand(template.as_deref().unwrap_or_default(), &fields)?, SITE)
    });
    let preamble = preamble.map_err(|why| omissions.insert(Omission::Preamble(why.to_string())));
    let text = preamble.ok().filter(|text| !text.is_empty()).or(synopsis.ok()).unwrap_or_default();

    let links = hole.links.iter().flatten().filter_map(|fields| {
        Some(link(&markdown_line(fields.get("name")?), fields.get("url")?, SITE))
    });
    match Vec::from_iter(links).join(", ") {
        links if links.is_empty() => text,
        links => format!("{text}\n\nSee also: {links}"),
    }
}
