//! `holes.toml`, the list of all holes.

use std::collections::BTreeMap;

use anyhow::{Context, Result, anyhow};
use golf_judge::problem::suggest;
use serde::Deserialize;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ListedHole {
    pub name: String,
    pub aliases: Vec<String>,
    pub category: Option<String>,
    /// Former ids.
    redirects: Vec<String>,
    pub case_fold: bool,
    pub multiset_item_delimiter: Option<String>,
    pub output_delimiter: Option<String>,
    /// A template for HTML.
    pub preamble: Option<String>,
    /// A template for plain text.
    pub synopsis: Option<String>,
    /// JSON for the templates.
    pub data: Option<String>,
    /// Each has a `name` and a `url`.
    pub links: Option<Vec<BTreeMap<String, String>>>,
    variants: Vec<ListedHole>,
}

/// Every hole and variant, by id.
pub fn parse(text: &str) -> Result<Vec<ListedHole>> {
    let tables: BTreeMap<String, ListedHole> = toml::from_str(text).map_err(|error| {
        let line = text[..error.span().map_or(0, |span| span.start)].split('\n').count();
        anyhow!("line {line}: {}; restore the file with git", error.message().trim_end())
    })?;
    let mut holes = Vec::new();
    for (name, mut hole) in tables {
        // A variant takes over the statement, but not the way of judging.
        holes.extend(std::mem::take(&mut hole.variants).into_iter().map(|variant| ListedHole {
            category: variant.category.or(hole.category.clone()),
            preamble: variant.preamble.or(hole.preamble.clone()),
            synopsis: variant.synopsis.or(hole.synopsis.clone()),
            data: variant.data.or(hole.data.clone()),
            links: variant.links.or(hole.links.clone()),
            ..variant
        }));
        holes.push(ListedHole { name, ..hole });
    }
    holes.sort_by_cached_key(ListedHole::id);
    Ok(holes)
}

/// The hole with this id, name, alias or former id.
pub fn find<'a>(holes: &'a [ListedHole], wanted: &str) -> Result<&'a ListedHole> {
    let (id, ids) = (id_of(wanted.trim()), Vec::from_iter(holes.iter().map(ListedHole::id)));
    let by_other_name =
        || holes.iter().find(|hole| hole.aliases.contains(&id) || hole.redirects.contains(&id));
    holes.iter().find(|hole| hole.id() == id).or_else(by_other_name).with_context(|| {
        let names = ids.iter().chain(holes.iter().flat_map(|hole| &hole.aliases));
        format!("code.golf has no hole `{wanted}`; {}", suggest(&id, names.map(String::as_str)))
    })
}

impl ListedHole {
    pub fn id(&self) -> String {
        id_of(&self.name)
    }
}

fn id_of(name: &str) -> String {
    let name = name.replace(['!', '(', ')', ',', '’', '?'], "");
    name.replace(" -", "-").replace([' ', ';', '–'], "-").to_lowercase()
}
