//! Generated inputs that have failed an answer. A sample may miss them, so they are remembered.
//!
//! They are plain files, `.golf/counterexamples/PUZZLE/GENERATORS/DIGEST.in`. An input is
//! known to be legal only while the generators that gave it stay the same. Beside them,
//! `found-by/` has an empty file for each source on which one was found.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use once_cell::sync::OnceCell;

use super::answer::BuiltAnswer;
use super::chance::spare_time;
use super::oracle::Oracle;
use super::plan::Plan;
use crate::cache::Key;
use crate::inputs::{Chunk, Shard};
use crate::report::SolutionReport;
use crate::tools::Tools;
use crate::verdict::Failure;
use crate::workspace::{Existing, Git, MAX_CASE, Puzzle, Solution, read_file};

/// How many a puzzle keeps; the oldest go.
const MOST: usize = 100;
const ALL: &str = ".golf/counterexamples";
const FOUND_BY: &str = "found-by";

pub struct Counterexamples<'a> {
    tools: &'a Tools,
    oracle: &'a Oracle<'a>,
    /// Without the known-wrong programs, which are meant to fail.
    answers: &'a [BuiltAnswer<'a>],
    generators: Key,
    folder: Option<PathBuf>,
    /// Shortest first.
    inputs: Vec<Vec<u8>>,
    /// The same, with their expected outputs, once an answer needs those.
    chunk: OnceCell<Chunk>,
    /// A shard speaks only of its own inputs.
    are_met: bool,
}

impl<'a> Counterexamples<'a> {
    pub fn read(
        tools: &'a Tools,
        oracle: &'a Oracle<'a>,
        answers: &'a [BuiltAnswer<'a>],
        plan: Plan,
    ) -> Self {
        let Puzzle { name, domain, random, config, .. } = oracle.puzzle;
        let texts = [domain, random].map(|code| code.as_ref().map(|code| &code.text));
        let files = Key::of((texts, config.verbatim));
        let generators = config.inputs.as_ref().map_or(files, |legal| Key::of((files, legal)));
        let folder = tools.workspace.as_ref().and_then(|workspace| {
            let folder = workspace
                .root()
                .join(ALL)
                .join(name)
                .join(format!("{:.8}", generators.to_string()));
            workspace.confine(&folder.join(FOUND_BY)).ok()?;
            // What came with a checkout was not found here, and may not be legal.
            (!folder.exists() || !Git::tracks(workspace.root(), &folder)).then_some(folder)
        });
        let files = folder.iter().flat_map(|folder| saved_files(folder));
        // One whose name is not its digest is damaged, and may not be legal.
        let whole = |path: PathBuf| {
            read_file(&path, MAX_CASE).ok().filter(|it| path.ends_with(file_name(it)))
        };
        let mut inputs: Vec<_> = files.filter_map(whole).collect();
        inputs.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        Self {
            tools,
            oracle,
            answers,
            generators,
            folder,
            inputs,
            chunk: OnceCell::new(),
            are_met: plan.shard() == Shard::WHOLE,
        }
    }

    /// Before the generated inputs: a source meets those that others found. One that found its own
    /// goes on, so that the same command gives the same report again.
    pub fn try_first(&self, reports: &mut [SolutionReport]) -> Result<()> {
        self.fail_some(reports, |answer| {
            if self.has_found_one(answer) { Ok(None) } else { self.first_failure(answer) }
        })
    }

    /// After them: a source that has failed before still fails, and new failures are remembered.
    pub fn settle(&self, reports: &mut [SolutionReport]) -> Result<()> {
        self.fail_some(reports, |answer| match self.disproof(answer) {
            None if self.has_found_one(answer) => self.first_failure(answer),
            disproof => Ok(disproof),
        })?;
        for (answer, report) in self.answers.iter().zip(reports) {
            let Some(failure) = report.failure.as_ref().filter(|_| report.generated > 0) else {
                continue;
            };
            let input = failure.packed_input();
            if !self.inputs.contains(&input) {
                // A workspace that cannot be written is left with what the cache remembers.
                let _ = self.save(answer, &input);
            }
            if !failure.is_transient && self.disproof(answer).is_none() {
                self.tools.cache.put(self.key("disproof", answer), failure);
            }
        }
        Ok(())
    }

    fn fail_some(
        &self,
        reports: &mut [SolutionReport],
        failure: impl Fn(&BuiltAnswer) -> Result<Option<Failure>> + Sync,
    ) -> Result<()> {
        let passing =
            |&at: &usize| self.are_met && reports[at].passed() && !self.answers[at].is_reference;
        let passing: Vec<usize> = (0..self.answers.len()).filter(passing).collect();
        let failures =
            self.tools.each("counterexamples", &passing, |&at| failure(&self.answers[at]));
        for (at, failure) in passing.into_iter().zip(failures) {
            if let Some(failure) = failure? {
                reports[at].generated += 1;
                reports[at].fail(failure);
            }
        }
        Ok(())
    }

    fn first_failure(&self, answer: &BuiltAnswer) -> Result<Option<Failure>> {
        if self.inputs.is_empty() {
            return Ok(None);
        }
        let key = Key::of((self.key("met", answer), &self.inputs));
        if let Some(failure) = self.tools.recall(key) {
            return Ok(failure);
        }
        let chunk =
            self.chunk.get_or_try_init(|| self.oracle.chunk_of(self.inputs.iter().collect()))?;
        let failure = self
            .oracle
            .try_chunk(answer, chunk, chunk.start, spare_time(self.inputs.len() as u64))?
            .map(|found| found.failure);
        if !failure.as_ref().is_some_and(|failure| failure.is_transient) {
            self.tools.cache.put(key, &failure);
        }
        Ok(failure)
    }

    fn has_found_one(&self, answer: &BuiltAnswer) -> bool {
        self.folder.as_ref().is_some_and(|folder| finder_file(folder, answer).exists())
    }

    /// Not even `--rerun` forgets it, since a new run may be lucky.
    fn disproof(&self, answer: &BuiltAnswer) -> Option<Failure> {
        self.tools.cache.get(self.key("disproof", answer))
    }

    fn key(&self, kind: &str, answer: &BuiltAnswer) -> Key {
        Key::of((
            kind,
            answer.key,
            self.generators,
            self.oracle.reference.as_ref().map(|it| it.key),
        ))
    }

    fn save(&self, answer: &BuiltAnswer, input: &[u8]) -> Result<()> {
        let (Some(workspace), Some(folder)) = (&self.tools.workspace, &self.folder) else {
            return Ok(());
        };
        workspace.save(Path::new(ALL).join(".gitignore"), b"*\n", Existing::Replace)?;
        for (path, bytes) in
            [(finder_file(folder, answer), &b""[..]), (folder.join(file_name(input)), input)]
        {
            workspace.save(&path, bytes, Existing::Replace)?;
            let mut files = saved_files(path.parent().unwrap_or(folder));
            files
                .sort_by_cached_key(|file| file.metadata().and_then(|about| about.modified()).ok());
            files.iter().rev().skip(MOST).try_for_each(fs::remove_file)?;
        }
        Ok(())
    }
}

fn saved_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path());
    paths.filter(|path| path.is_file() && !path.is_symlink()).collect()
}

fn finder_file(folder: &Path, answer: &BuiltAnswer) -> PathBuf {
    let Solution { source, form, .. } = &answer.solution;
    folder.join(format!("{FOUND_BY}/{:.16}", Key::of((source.text(), &form.name)).to_string()))
}

fn file_name(input: &[u8]) -> String {
    format!("{:.8}.in", Key::of(input).to_string())
}
