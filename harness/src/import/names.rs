//! Names for imported cases: safe to write, never hidden, and distinct on any file system.

use std::collections::HashSet;
use std::path::Path;

const LONGEST_PART: usize = 100;

#[derive(Default)]
pub struct CaseNames {
    /// In lower case, as a clone on macOS or Windows compares them.
    given: HashSet<String>,
}

impl CaseNames {
    /// A path without an ending, as near to `foreign` as it can be, and unlike each earlier one.
    pub fn give(&mut self, foreign: &Path) -> String {
        let parts: Vec<String> =
            foreign.iter().map(|part| plain(&part.to_string_lossy(), "case")).collect();
        let is_new = |name: &String| self.given.insert(name.to_lowercase());
        numbered(&parts.join("/")).find(is_new).unwrap_or_default()
    }
}

/// `name`, `name-2`, `name-3` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    [name.into()].into_iter().chain((2..).map(move |number| format!("{name}-{number}")))
}

/// With no dot, a folder cannot take a file's name, climb upward or look like a backup.
pub fn plain(part: &str, otherwise: &str) -> String {
    let kept = |c: char| c.is_alphanumeric() && golf_judge::visible::is_printable(c) || c == '_';
    let words: Vec<&str> = part.split(|c| !kept(c)).filter(|word| !word.is_empty()).collect();
    let name = words.join("-");
    let name = &name[..name.floor_char_boundary(LONGEST_PART)];
    if golf_judge::workspace::check_name(name).is_ok() { name.into() } else { otherwise.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ordinary_name_is_kept() {
        for name in ["sample-1", "secret/group_2/007", "año"] {
            assert_eq!(CaseNames::default().give(Path::new(name)), name);
        }
    }

    #[test]
    fn any_names_become_legal_and_distinct() {
        let mut rng = fastrand::Rng::with_seed(4);
        let long = "é".repeat(150);
        let pieces = ["a", "A", "-2", ".", "..", "/", "\\", "#", "\n", "~", "__MACOSX", &long];
        let (mut names, mut seen) = (CaseNames::default(), HashSet::new());
        for _ in 0..2000 {
            let foreign: String =
                (0..rng.usize(1..5)).map(|_| rng.choice(pieces).unwrap()).collect();
            let name = names.give(Path::new(&foreign));
            assert!(name.split('/').all(|part| golf_judge::workspace::check_name(part).is_ok()));
            assert!(seen.insert(name.to_lowercase()), "{name} was given twice");
        }
    }
}
