//! A new puzzle, or more parts for an old one.
//!
//! The placeholders agree with each other, so the workspace still passes `golf check`. Yet they
//! pass no real answer: each gets a diff that says what to fill in.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use golf_judge::value::Shape;
use golf_judge::workspace::{
    MAX_CASE, PASTED_FILE, PastedFile, Solution, Workspace, check_name, read_file,
};

use super::draft::check_folder;
use super::{Draft, Fate, OfferedFile, is_taken};

/// A `puzzle.toml` that shows every key and sets none.
pub const COMMENTED_CONFIG: &str = include_str!("../../../templates/puzzle/puzzle.toml");

const STATEMENT: &str = include_str!("../../../templates/puzzle/README.md");
const INPUT: &str = "TODO: replace this with an input\n";
const OUTPUT: &str = "TODO: replace this with the right output\n";

/// A file that a puzzle can do without.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum PuzzlePart {
    /// puzzle.toml, with every key and example forms in comments
    Config,
    /// The readable answer: reference.fn.rs for pasted cases, or else reference.rs
    Reference,
    /// domain.rs, every legal input (needs a reference)
    Domain,
    /// random.rs, random legal inputs (needs a reference)
    Random,
    /// judge.rs, for when several outputs are right
    Judge,
}

struct FileTemplate {
    path: String,
    text: String,
    to_do: &'static str,
}

impl PuzzlePart {
    /// `shape` is that of its pasted cases, if it has any.
    fn template(self, puzzle: &str, shape: Option<&Shape>) -> FileTemplate {
        let (top, file, text, to_do) = match self {
            Self::Judge if let Some(shape) = shape => (
                "cases",
                "judge.rs",
                &*typed(include_str!("../../../templates/puzzle/accepts.rs.in"), shape),
                "accept the other right outputs",
            ),
            Self::Reference if let Some(shape) = shape => (
                "solutions",
                "reference.fn.rs",
                &*typed(include_str!("../../../templates/puzzle/reference.fn.rs.in"), shape),
                "write `f`; until then it refuses every case",
            ),
            Self::Config => {
                ("cases", "puzzle.toml", COMMENTED_CONFIG, "optional: comparison, limits and forms")
            }
            Self::Reference => (
                "solutions",
                "reference.rs",
                include_str!("../../../templates/puzzle/reference.rs"),
                "write `solve`; until then it refuses every real case",
            ),
            Self::Domain => (
                "cases",
                "domain.rs",
                include_str!("../../../templates/puzzle/domain.rs"),
                "list every legal input; until then a proof shows nothing",
            ),
            Self::Random => (
                "cases",
                "random.rs",
                include_str!("../../../templates/puzzle/random.rs"),
                "make one legal input from the picks",
            ),
            Self::Judge => (
                "cases",
                "judge.rs",
                include_str!("../../../templates/puzzle/judge.rs"),
                "accept the other right outputs",
            ),
        };
        FileTemplate { path: format!("{top}/{puzzle}/{file}"), text: text.into(), to_do }
    }
}

/// `template`, with the types of a puzzle's values.
fn typed(template: &str, shape: &Shape) -> String {
    let named = ('a'..).zip(shape.parameters()).map(|(name, of)| format!("{name}: {of}"));
    template
        .replace("INPUTS", &Vec::from_iter(named).join(", "))
        .replace("OUTPUT", &shape.output.kind.rust(false))
}

/// Makes the puzzle if it is not there, and adds those of `parts` that it lacks. `pasted`
/// takes the place of the example case.
pub fn new(
    workspace: &Workspace,
    name: &str,
    parts: &[PuzzlePart],
    pasted: Option<&[u8]>,
) -> Result<Vec<OfferedFile>> {
    check_name(name)?;
    let root = workspace.root();
    let exists = is_taken(&root.join("cases").join(name));
    if exists && parts.is_empty() && pasted.is_none() {
        bail!(
            "cases/{name}: it exists already; choose another name, \
             or add a file to it with --with, such as `--with reference`"
        );
    }
    let (mut draft, mut outcomes) = (Draft::default(), Vec::new());
    let path = format!("cases/{name}/{PASTED_FILE}");
    workspace.confine(&root.join(&path))?;
    let old = read_file(&root.join(&path), MAX_CASE).ok();
    let file = pasted.or(old.as_deref()).and_then(|bytes| PastedFile::read(bytes, &path).ok());
    let shape = file.filter(|file| file.paste.has_cases).map(|file| file.shape());
    let mut parts = parts.to_vec();
    if parts.contains(&PuzzlePart::Domain) || parts.contains(&PuzzlePart::Random) {
        parts.push(PuzzlePart::Reference);
    }
    if workspace.solution_names(name).iter().any(|it| Solution::names_a_reference(it)) {
        // One of the other kind would take its place.
        let is_there = |part: &PuzzlePart, shape| {
            is_taken_in_any_case(&root.join(part.template(name, shape).path))
        };
        parts.retain(|part| *part != PuzzlePart::Reference || is_there(part, shape.as_ref()));
    }
    parts.extend((!exists).then_some(PuzzlePart::Config));
    parts.sort();
    parts.dedup();

    if let Some(pasted) = pasted {
        if old.as_deref() == Some(pasted) {
            outcomes.push(OfferedFile { path, fate: Fate::LeftAlone(None) });
        } else {
            if old.is_some_and(|old| {
                PastedFile::read(&old, &path).is_ok_and(|it| it.check().is_err())
            }) {
                outcomes.push(set_aside(workspace, &path)?);
            }
            if is_taken_in_any_case(&root.join(&path)) {
                bail!("{path}: it exists already; add the cases to it, or choose another name");
            }
            draft.add(&path, pasted);
            outcomes.push(OfferedFile { path, fate: Fate::Written("nothing") });
        }
    }
    let essentials = (!exists).then(|| essentials(name, pasted.is_some())).into_iter().flatten();
    for FileTemplate { path, text, to_do } in
        essentials.chain(parts.iter().map(|p| p.template(name, shape.as_ref())))
    {
        let fate = if is_taken_in_any_case(&root.join(&path)) {
            Fate::LeftAlone(None)
        } else {
            draft.add(&path, text);
            Fate::Written(to_do)
        };
        outcomes.push(OfferedFile { path, fate });
    }
    if exists { draft.write(workspace) } else { draft.write_puzzle(workspace, name) }?;
    Ok(outcomes)
}

/// Moves a paste that was refused out of the way of a second try.
fn set_aside(workspace: &Workspace, path: &str) -> Result<OfferedFile> {
    let root = workspace.root();
    check_folder(workspace, Path::new(path).parent().unwrap_or(root))?;
    let mut names = (1..).map(|number| format!("{path}.{number}.bak"));
    let aside = names.find(|name| !is_taken(&root.join(name))).unwrap_or_default();
    fs::rename(root.join(path), root.join(&aside))
        .with_context(|| format!("{path}: cannot move it"))?;
    Ok(OfferedFile {
        path: aside,
        fate: Fate::Written("nothing: it is the paste that was refused"),
    })
}

fn essentials(name: &str, has_cases: bool) -> impl Iterator<Item = FileTemplate> {
    let to_do = if has_cases { "optional: the statement" } else { "write the statement" };
    let files = [
        ("README.md", format!("# {name}\n{STATEMENT}"), to_do),
        ("example.in", INPUT.into(), "replace its text with an input"),
        ("example.out", OUTPUT.into(), "and this with the output; until then no answer passes"),
    ];
    let wanted = files.into_iter().take(if has_cases { 1 } else { usize::MAX });
    wanted.map(move |(file, text, to_do)| FileTemplate {
        path: format!("cases/{name}/{file}"),
        text,
        to_do,
    })
}

/// A workspace reads `Judge.RS` as `judge.rs`, so a template beside it could hide it.
fn is_taken_in_any_case(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use golf_judge::workspace::Config;

    use super::*;

    fn uncommented() -> String {
        let lines = COMMENTED_CONFIG.lines().skip(1).filter_map(|line| line.strip_prefix("# "));
        lines.collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn the_commented_values_are_the_defaults() {
        let shown = Config::parse(&uncommented(), "puzzle.toml").unwrap();
        assert_eq!(shown.forms.len(), 4);
        // These have no default, so the template gives an example.
        let Config {
            domain, tolerance, one_of, cases, repeats, counts_from, inputs, derived, ..
        } = shown.clone();
        assert_eq!(shown.flags(None), Default::default());
        let default = Config {
            domain,
            tolerance,
            one_of,
            cases,
            repeats,
            counts_from,
            inputs,
            derived,
            ..Config::default()
        };
        let shown = Config {
            forms: default.forms.clone(),
            edition: None,
            small_timeout: None,
            samples: None,
            record: default.record,
            category: None,
            ..shown
        };
        assert_eq!(format!("{shown:?}"), format!("{default:?}"));
    }

    #[test]
    fn every_key_is_shown() {
        let shown: toml::Table = uncommented().parse().unwrap();
        let refusal = Config::parse("unknown = 1", "puzzle.toml").unwrap_err().to_string();
        let mut valid: Vec<&str> = refusal.split('`').skip(3).step_by(2).collect();
        valid.sort();
        assert_eq!(shown.keys().collect::<Vec<_>>(), valid);
    }
}
