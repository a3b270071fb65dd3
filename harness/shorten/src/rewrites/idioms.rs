//! Tricks of the form "this becomes that", read from `idioms.txt`.

use std::sync::LazyLock;

use crate::template::CodeTemplate;

pub struct Idiom {
    pub chance: f64,
    pub is_structural: bool,
    /// The pattern, and the same with the short spellings of its tests against zero.
    pub patterns: Vec<CodeTemplate>,
    pub replacement: String,
    #[cfg(test)]
    pub example: String,
}

pub static IDIOMS: LazyLock<Vec<Idiom>> = LazyLock::new(|| {
    let lines = include_str!("idioms.txt").lines();
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| read(&line.replace('¶', "\n")).expect(line)).collect()
});

fn read(line: &str) -> Option<Idiom> {
    let mut fields = line.split(" | ");
    let (chance, pattern, replacement) = (fields.next()?, fields.next()?, fields.next()?);
    let mut patterns = vec![pattern.to_owned(), pattern.replace("==0", "<1").replace("!=0", ">0")];
    patterns.dedup();
    Some(Idiom {
        chance: chance.trim_start_matches('~').parse().ok()?,
        is_structural: chance.starts_with('~'),
        patterns: patterns.iter().map(|pattern| CodeTemplate::new(pattern)).collect(),
        replacement: replacement.into(),
        #[cfg(test)]
        example: fields.next().map_or_else(|| super::examples::filled(pattern), String::from),
    })
}
