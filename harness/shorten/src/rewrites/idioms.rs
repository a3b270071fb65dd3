//! Tricks of the form "this becomes that", read from `idioms.txt`.

use std::sync::LazyLock;

use super::rewrite::Rule;
use crate::edit::Edit;
use crate::template::{CodeTemplate, Matcher, alternatives};

pub struct Idiom {
    /// Idioms of one family share its name.
    pub rule: Rule,
    /// The pattern, and the same with the short spellings of its tests against zero.
    patterns: Vec<CodeTemplate>,
    replacements: Vec<String>,
    #[cfg(test)]
    pub example: String,
}

pub static IDIOMS: LazyLock<Vec<Idiom>> = LazyLock::new(|| {
    let lines = include_str!("idioms.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let (mut name, mut idioms) = ("", Vec::new());
    for line in lines {
        match line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            Some(family) => name = format!("idioms/{family}").leak(),
            None => idioms.push(read(name, &line.replace('¶', "\n")).expect(line)),
        }
    }
    idioms
});

impl Idiom {
    pub fn edits(&self, matcher: &Matcher) -> Vec<Edit> {
        self.patterns.iter().flat_map(|it| matcher.rewrite(it, &self.replacements)).collect()
    }
}

fn read(name: &'static str, line: &str) -> Option<Idiom> {
    let mut fields = line.split(" | ");
    let (chance, pattern, replacement) = (fields.next()?, fields.next()?, fields.next()?);
    let short = pattern.replace("==0", "<1").replace("!=0", ">0");
    let mut patterns = alternatives(pattern);
    patterns.extend(alternatives(&short).into_iter().filter(|_| short != pattern));
    let (is_structural, chance) =
        (chance.starts_with('~'), chance.trim_start_matches('~').parse().ok()?);
    Some(Idiom {
        rule: Rule { name, chance, is_structural },
        patterns: patterns.iter().map(|pattern| CodeTemplate::new(pattern)).collect(),
        replacements: alternatives(replacement),
        #[cfg(test)]
        example: fields.next().map_or_else(|| super::examples::filled(&patterns[0]), String::from),
    })
}
