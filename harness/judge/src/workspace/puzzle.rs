//! One puzzle: its two folders, read into memory.

use std::path::Path;

use anyhow::{Context, Result};

use super::case::{CaseFolder, StoredCase};
use super::listing::Listed;
use super::pairing::pair;
use super::pasted::{PASTED_FILE, PastedFile};
use super::text::{MAX_CASE, MAX_CONFIG, MAX_SOURCE, decode, read_file};
use super::{Config, Samples, Solution, Source, Workspace};
use crate::compare::Compare;
use crate::problem::{Problems, suggest};

#[derive(Debug)]
pub struct Puzzle {
    pub name: String,
    pub config: Config,
    pub cases: Vec<StoredCase>,
    /// The answers and the reference, by name.
    pub solutions: Vec<Solution>,
    pub judge: Option<Code>,
    pub domain: Option<Code>,
    pub random: Option<Code>,
    pub known_wrong: KnownWrong,
    /// What was skipped in reading it.
    pub notes: Vec<String>,
}

/// A puzzle's `judge.rs`, `domain.rs` or `random.rs`.
#[derive(Debug, Hash)]
pub struct Code {
    pub path: String,
    pub text: String,
}

/// What `solutions/<puzzle>/wrong/` holds: proof that the cases and the judge have teeth.
#[derive(Debug, Default)]
pub struct KnownWrong {
    pub programs: Vec<Solution>,
    /// Legal inputs, each with an output that must be rejected.
    pub outputs: Vec<StoredCase>,
    /// Inputs that the reference must refuse.
    pub inputs: Vec<StoredCase>,
}

impl Puzzle {
    pub fn reference(&self) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.is_reference())
    }

    pub fn saved(&self, name: &str) -> Option<&Solution> {
        self.solutions.iter().find(|solution| solution.name == name)
    }

    /// Whether the empty input is its only one, so that a stored case is a proof.
    pub fn has_no_input(&self) -> bool {
        let is_empty =
            |case: &StoredCase| case.input.is_empty() && case.args.iter().all(Vec::is_empty);
        self.domain.is_none() && self.random.is_none() && self.cases.iter().all(is_empty)
    }

    /// The case that runs first.
    pub fn cheapest_case(&self) -> Option<&StoredCase> {
        self.cases.iter().min_by_key(|case| case.size_class())
    }

    /// The stored case with this name or, failing that, this file name or path.
    pub fn case(&self, wanted: &str) -> Result<&StoredCase> {
        let named = self.cases.iter().find(|case| case.name == wanted.trim_end_matches('/'));
        let is_at =
            |case: &&StoredCase| !wanted.is_empty() && Path::new(&case.path).ends_with(wanted);
        named.or_else(|| self.cases.iter().find(is_at)).with_context(|| {
            let advice = suggest(wanted, self.cases.iter().map(|case| case.name.as_str()));
            format!("there is no case `{wanted}` in cases/{}; {advice}", self.name)
        })
    }

    /// A solution of this puzzle that need not exist as a file.
    pub fn solution(&self, name: &str, source: Source) -> Result<Solution> {
        let path = format!("solutions/{}/{name}.rs", self.name);
        Solution::new(name, path, source, &self.config)
    }

    fn validate(&self, problems: &mut Problems) {
        let name = &self.name;
        if self.config.samples == Samples::All && self.domain.is_none() {
            problems.add(format!(
                "cases/{name}/puzzle.toml: `samples = \"all\"` needs a domain.rs; \
                 add one, or give a number"
            ));
        }
        for table in self.config.cases.keys() {
            if !self.cases.iter().any(|case| Path::new(&case.name).starts_with(table)) {
                problems.add(format!(
                    "cases/{name}/puzzle.toml: `{table}` is no case or folder of cases; \
                     rename or remove its table"
                ));
            }
        }
        let generators = self.domain.iter().chain(&self.random).map(|code| &code.path);
        let wrong = self.known_wrong.outputs.iter().chain(&self.known_wrong.inputs);
        for path in generators.chain(wrong.map(|case| &case.path)) {
            if self.reference().is_none() {
                problems.add(format!(
                    "{path}: only a reference can say what is right for these inputs; \
                     add solutions/{name}/reference.rs"
                ));
            }
        }
    }
}

impl Workspace {
    /// All that can be read of a puzzle, or `None` if its `puzzle.toml` cannot be.
    pub(super) fn read_puzzle(&self, name: &str, problems: &mut Problems) -> Option<Puzzle> {
        let folder = self.root.join("cases").join(name);
        let files = self.list(&folder, usize::MAX, problems);
        let named = |stem, ending| files.iter().find(|file| file.is_named(stem, ending));
        let read = named("puzzle", "toml").map(|file| problems.keep(self.config(file)));
        let config_is_broken = matches!(read, Some(None));
        let mut config: Config = read.flatten().unwrap_or_default();
        config.score = self.score.unwrap_or(config.score);

        let pairs = pair(files.iter().filter(|file| !file.is_folder).map(|file| &file.path));
        let (pasted, notes) = self.pasted(named("cases", "txt"), !pairs.is_empty(), problems);
        config.notation = pasted.as_ref().map(PastedFile::notation);
        let (has_cases, is_quine) =
            (!pairs.is_empty() || pasted.is_some(), config.compare == Compare::Quine);
        if !has_cases && !is_quine {
            problems.add(format!(
                "cases/{name}: it has no cases; add example.in and example.out, or paste some \
                 into {PASTED_FILE}"
            ));
        }
        let stored = CaseFolder { workspace: self, path: &folder, verbatim: config.verbatim };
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
        let [judge, domain, random] = ["judge", "domain", "random"].map(|stem| {
            let file = named(stem, "rs")?;
            let text = problems.keep(self.source(file))?.text().into();
            Some(Code { path: self.shown(&file.path), text })
        });

        let folder = self.root.join("solutions").join(name);
        let mut files = self.list(&folder, 2, problems);
        files.retain(|file| !file.stem.starts_with("wrong/"));
        if config_is_broken {
            // The declared forms are unknown, so only what needs none can be reported.
            files.retain(|file| !file.stem.contains('.'));
            self.solutions(&files, &config, problems);
            return None;
        }
        let solutions = self.solutions(&files, &config, problems);
        let known_wrong = self.known_wrong(&folder.join("wrong"), &config, problems);
        let name = name.into();
        let puzzle =
            Puzzle { name, config, cases, solutions, judge, domain, random, known_wrong, notes };
        puzzle.validate(problems);
        Some(puzzle)
    }

    /// The text of the puzzle's `README.md`, if it has one.
    pub fn statement(&self, puzzle: &str) -> Result<Option<String>> {
        let files = self.list(&self.root.join("cases").join(puzzle), 1, &mut Problems::default());
        let is_statement =
            |file: &&Listed| file.stem.eq_ignore_ascii_case("readme") && file.ending == "md";
        let Some(Listed { path, .. }) = files.iter().find(is_statement) else { return Ok(None) };
        let text = read_file(path, MAX_SOURCE).and_then(|bytes| decode(&bytes));
        text.map(Some).with_context(|| self.shown(path))
    }

    pub(super) fn config(&self, file: &Listed) -> Result<Config> {
        let path = self.shown(&file.path);
        let text = read_file(&file.path, MAX_CONFIG).and_then(|bytes| decode(&bytes));
        Config::parse(&text.context(path.clone())?, &path)
    }

    /// The pasted cases, unless `file` holds only notes, and then a note that says so.
    fn pasted(
        &self,
        file: Option<&Listed>,
        has_other_cases: bool,
        problems: &mut Problems,
    ) -> (Option<PastedFile>, Vec<String>) {
        let Some(file) = file else { return (None, Vec::new()) };
        let path = self.shown(&file.path);
        let bytes = read_file(&file.path, MAX_CASE).context(path.clone());
        let pasted = problems.keep(bytes.and_then(|bytes| PastedFile::read(&bytes, &path)));
        if has_other_cases && pasted.as_ref().is_some_and(|pasted| !pasted.paste.has_cases) {
            return (None, vec![format!("{path} holds no case, so it was skipped")]);
        }
        let is_usable =
            |pasted: &PastedFile| problems.keep(pasted.check()).is_none() || pasted.paste.has_cases;
        (pasted.filter(is_usable), Vec::new())
    }

    fn source(&self, file: &Listed) -> Result<Source> {
        Source::read(&file.path).with_context(|| self.shown(&file.path))
    }

    fn solutions(
        &self,
        files: &[Listed],
        config: &Config,
        problems: &mut Problems,
    ) -> Vec<Solution> {
        let mut solutions: Vec<Solution> = Vec::new();
        for file in files.iter().filter(|file| file.ending == "rs") {
            let path = self.shown(&file.path);
            if file.stem.contains('/') {
                problems.add(format!("{path}: answers in subfolders are not judged; move it up"));
            } else if let Some(twin) = solutions.iter().find(|other| other.name == file.stem) {
                problems.add(format!("{path}: it has the name of {}; rename one", twin.path));
            } else {
                let solution = (self.source(file))
                    .and_then(|source| Solution::new(&file.stem, path, source, config));
                solutions.extend(problems.keep(solution));
            }
        }
        solutions
    }

    fn known_wrong(&self, path: &Path, config: &Config, problems: &mut Problems) -> KnownWrong {
        let files = self.list(path, 1, problems);
        let programs = self.solutions(&files, config, problems);
        let mut wrong = KnownWrong { programs, ..KnownWrong::default() };
        let folder = CaseFolder { workspace: self, path, verbatim: config.verbatim };
        for (name, halves) in pair(files.iter().map(|file| &file.path)) {
            if halves.outputs.is_empty() {
                wrong.inputs.extend(problems.keep(folder.lone_input(&name, &halves)));
            } else {
                wrong.outputs.extend(problems.keep(folder.case(&name, &halves)));
            }
        }
        wrong
    }
}
