//! From a puzzle's two folders to a [`Puzzle`], with all that is wrong in them.

use std::path::Path;

use anyhow::{Context, Result};
use golf_compare::Compare;

use super::accepts::Accepts;
use super::case::{CaseFolder, StoredCase};
use super::listing::{Listed, list};
use super::pairing::pair;
use super::pasted::{PASTED_FILE, PastedFile};
use super::text::{MAX_CASE, MAX_CONFIG, MAX_SOURCE, decode, read_file};
use super::{Code, Config, KnownWrong, Puzzle, Record, Records, Solution, Source, Workspace};
use crate::problem::Problems;
use crate::value::Shape;

/// All that can be read of a puzzle, or `None` if its `puzzle.toml` cannot be.
pub(super) fn read_puzzle(
    workspace: &Workspace,
    name: &str,
    problems: &mut Problems,
) -> Option<Puzzle> {
    let folder = workspace.root.join("cases").join(name);
    let files = list(workspace, &folder, usize::MAX, problems);
    let named = |stem, ending| files.iter().find(|file| file.is_named(stem, ending));
    let read = named("puzzle", "toml").map(|file| problems.keep(read_config(workspace, file)));
    let config_is_broken = matches!(read, Some(None));
    let mut config: Config = read.flatten().unwrap_or_default();
    config.score = workspace.score.unwrap_or(config.score);

    if config.hole && config.record == Record::default() {
        let records = problems.keep(Records::read(workspace)).unwrap_or_default();
        config.record = records.0.get(name).copied().unwrap_or_default();
    }
    let pairs = pair(files.iter().filter(|file| !file.is_folder).map(|file| &file.path));
    let (pasted, notes) =
        read_pasted(workspace, named("cases", "txt"), !pairs.is_empty(), problems);
    let (has_cases, is_quine) =
        (!pairs.is_empty() || pasted.is_some(), config.compare == Compare::Quine);
    if !has_cases && !is_quine {
        problems.add(format!(
            "cases/{name}: it has no cases; add example.in and example.out, or paste some \
                 into {PASTED_FILE}"
        ));
    }
    let stored = CaseFolder { workspace, path: &folder, verbatim: config.verbatim };
    let mut cases: Vec<_> = pairs
        .iter()
        .filter_map(|(name, halves)| problems.keep(stored.case(name, halves)))
        .chain(pasted.iter().flat_map(PastedFile::cases))
        .collect();
    if is_quine && !has_cases {
        let path = format!("cases/{name}/puzzle.toml");
        cases.push(StoredCase { name: "quine".into(), path, ..StoredCase::default() });
    }
    for case in cases.iter_mut().filter(|case| case.size_class() == 0) {
        case.timeout = config.small_timeout;
    }
    config.shape = pasted.as_ref().map_or_else(|| shape_of_files(&cases), PastedFile::shape);
    let [judge, domain, random] = ["judge", "domain", "random"].map(|stem| {
        let file = named(stem, "rs")?;
        let (path, source) =
            (workspace.shown(&file.path), problems.keep(read_source(workspace, file))?);
        let accepts = (stem == "judge")
            .then(|| Accepts::of(source.text(), &config, &cases).context(path.clone()));
        let accepts = accepts.and_then(|accepts| problems.keep(accepts)?);
        Some(Code { path, text: source.text().into(), accepts })
    });

    let folder = workspace.root.join("solutions").join(name);
    let mut files = list(workspace, &folder, 2, problems);
    files.retain(|file| !file.stem.starts_with("wrong/"));
    if config_is_broken {
        // The declared forms are unknown, so only what needs none can be reported.
        files.retain(|file| !file.stem.contains('.'));
        read_solutions(workspace, &files, &config, &cases, problems);
        return None;
    }
    let has = |stem| files.iter().any(|file| file.is_named(stem, "rs"));
    config.shape.has_values |=
        has("reference.fn") && !has("reference") && config.has_own_signature("reference.fn");
    let solutions = read_solutions(workspace, &files, &config, &cases, problems);
    let known_wrong = read_known_wrong(workspace, &folder.join("wrong"), &config, &cases, problems);
    let name = name.into();
    let puzzle =
        Puzzle { name, config, cases, solutions, judge, domain, random, known_wrong, notes };
    puzzle.validate(problems);
    Some(puzzle)
}

/// From the small cases, as files may be far larger than any paste.
fn shape_of_files(cases: &[StoredCase]) -> Shape {
    fn side(bytes: &[u8]) -> Option<&str> {
        str::from_utf8(bytes.strip_suffix(b"\n").unwrap_or(bytes)).ok()
    }
    let mut small = Vec::from_iter(cases.iter().filter(|case| case.size_class() < 5));
    small.sort_by_key(|case| case.size_class());
    let sides =
        small.iter().take(100).filter_map(|case| Some([side(&case.input)?, side(&case.output)?]));
    Shape::of_files(&Vec::from_iter(sides))
}

/// The text of the puzzle's `README.md`, if it has one.
pub fn statement(workspace: &Workspace, puzzle: &str) -> Result<Option<String>> {
    let files =
        list(workspace, &workspace.root.join("cases").join(puzzle), 1, &mut Problems::default());
    let is_statement =
        |file: &&Listed| file.stem.eq_ignore_ascii_case("readme") && file.ending == "md";
    let Some(Listed { path, .. }) = files.iter().find(is_statement) else { return Ok(None) };
    let text = read_file(path, MAX_SOURCE).and_then(|bytes| decode(&bytes));
    text.map(Some).with_context(|| workspace.shown(path))
}

/// A puzzle's settings alone, or the defaults if they cannot be read.
pub(super) fn config_of(workspace: &Workspace, puzzle: &str) -> Config {
    let files =
        list(workspace, &workspace.root.join("cases").join(puzzle), 1, &mut Problems::default());
    let file = files.iter().find(|file| file.is_named("puzzle", "toml"));
    file.and_then(|file| read_config(workspace, file).ok()).unwrap_or_default()
}

fn read_config(workspace: &Workspace, file: &Listed) -> Result<Config> {
    let path = workspace.shown(&file.path);
    let text = read_file(&file.path, MAX_CONFIG).and_then(|bytes| decode(&bytes));
    Config::parse(&text.context(path.clone())?, &path)
}

/// The pasted cases, unless `file` holds only notes, and then a note that says so.
fn read_pasted(
    workspace: &Workspace,
    file: Option<&Listed>,
    has_other_cases: bool,
    problems: &mut Problems,
) -> (Option<PastedFile>, Vec<String>) {
    let Some(file) = file else { return (None, Vec::new()) };
    let path = workspace.shown(&file.path);
    let bytes = read_file(&file.path, MAX_CASE).context(path.clone());
    let pasted = problems.keep(bytes.and_then(|bytes| PastedFile::read(&bytes, &path)));
    if has_other_cases && pasted.as_ref().is_some_and(|pasted| !pasted.paste.has_cases) {
        return (None, vec![format!("{path} holds no case, so it was skipped")]);
    }
    let is_usable =
        |pasted: &PastedFile| problems.keep(pasted.check()).is_none() || pasted.paste.has_cases;
    let notes = pasted.iter().flat_map(PastedFile::notes).collect();
    (pasted.filter(is_usable), notes)
}

fn read_source(workspace: &Workspace, file: &Listed) -> Result<Source> {
    Source::read(&file.path).with_context(|| workspace.shown(&file.path))
}

fn read_solutions(
    workspace: &Workspace,
    files: &[Listed],
    config: &Config,
    cases: &[StoredCase],
    problems: &mut Problems,
) -> Vec<Solution> {
    let mut solutions: Vec<Solution> = Vec::new();
    for file in files.iter().filter(|file| file.ending == "rs") {
        let path = workspace.shown(&file.path);
        if file.stem.contains('/') {
            problems.add(format!("{path}: answers in subfolders are not judged; move it up"));
        } else if let Some(twin) = solutions.iter().find(|other| other.name == file.stem) {
            problems.add(format!("{path}: it has the name of {}; rename one", twin.path));
        } else {
            let solution = (read_source(workspace, file))
                .and_then(|source| Solution::new(&file.stem, path, source, config, cases));
            solutions.extend(problems.keep(solution));
        }
    }
    solutions
}

fn read_known_wrong(
    workspace: &Workspace,
    path: &Path,
    config: &Config,
    cases: &[StoredCase],
    problems: &mut Problems,
) -> KnownWrong {
    let files = list(workspace, path, 1, problems);
    let programs = read_solutions(workspace, &files, config, cases, problems);
    let mut wrong = KnownWrong { programs, ..KnownWrong::default() };
    let folder = CaseFolder { workspace, path, verbatim: config.verbatim };
    for (name, halves) in pair(files.iter().map(|file| &file.path)) {
        if halves.outputs.is_empty() {
            wrong.inputs.extend(problems.keep(folder.lone_input(&name, &halves)));
        } else {
            wrong.outputs.extend(problems.keep(folder.case(&name, &halves)));
        }
    }
    wrong
}
