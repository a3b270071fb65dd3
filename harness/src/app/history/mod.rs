//! What git remembers of the answers. Old sources are scored as new ones are, but never judged.

mod git;
mod puzzles;

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use git::Repository;
use golf_judge::workspace::{Measure, Solution, Source, Workspace, is_litter, scored};
pub use puzzles::OldPuzzles;

const TOP: &str = "solutions";

/// Which answer a file holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnswerId {
    pub puzzle: String,
    pub name: String,
}

/// The answers in one commit.
pub struct Baseline {
    /// As the user named it.
    pub reference: String,
    pub commit: String,
    pub answers: BTreeMap<AnswerId, Source>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// In seconds since 1970.
    pub time: u64,
    pub size: usize,
}

/// Every committed version of every answer.
#[derive(Default)]
pub struct History {
    /// Oldest first.
    versions: Vec<CommittedVersion>,
    /// The line of each answer that the last commit holds.
    lines: HashMap<AnswerId, Lineage>,
    /// Where each line stands now, or stood when it was deleted.
    puzzles: HashMap<Lineage, String>,
}

/// One answer through all its edits and renames.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lineage(usize);

struct CommittedVersion {
    line: Lineage,
    commit: usize,
    form: String,
    time: u64,
    author: String,
    source: Source,
}

impl AnswerId {
    pub fn new(puzzle: &str, name: &str) -> Self {
        Self { puzzle: puzzle.into(), name: name.into() }
    }

    /// `None` for a reference, for known-wrong material and for all that is no solution.
    fn at(path: &str) -> Option<Self> {
        let [TOP, puzzle, file] = path.split('/').collect::<Vec<_>>()[..] else { return None };
        let (name, ending) = file.rsplit_once('.')?;
        let is_answer = ending.eq_ignore_ascii_case("rs")
            && !(Solution::names_a_reference(name) || is_litter(puzzle) || is_litter(file));
        is_answer.then(|| Self::new(puzzle, name))
    }
}

/// The form in an answer's name. History knows no other, as a puzzle's default may have changed.
pub fn named_form(answer: &str) -> &str {
    answer.rsplit_once('.').map_or("stdin", |(_, form)| form)
}

impl Baseline {
    pub fn read(workspace: &Workspace, reference: &str) -> Result<Self> {
        let git = Repository::open(workspace.root())?;
        let commit = git.resolve(reference)?;
        let mut files = git.files(&commit, &[TOP])?;
        files.retain(|file| AnswerId::at(&file.path).is_some());
        let blobs = git.blobs(files.iter())?;
        let read = |file: &git::File| {
            let answer = AnswerId::at(&file.path)?;
            let mut source = Source::decode(&blobs[&file.blob]).ok()?;
            if file.is_link {
                let target = format!("{commit}:./{TOP}/{}/{}", answer.puzzle, source.text());
                source = Source::decode(&git.blob(&target).ok()?).ok()?;
            }
            let source = scored(workspace, &answer.puzzle, &answer.name, source);
            Some((answer, source))
        };
        let answers = files.iter().filter_map(read).collect();
        Ok(Self { reference: reference.into(), commit, answers })
    }
}

impl History {
    /// Empty where there is no git, no repository or no commit.
    pub fn read(workspace: &Workspace) -> Result<Self> {
        match Repository::open(workspace.root()) {
            Ok(git) if git.resolve("HEAD").is_ok() => Self::replay(workspace, &git),
            _ => Ok(Self::default()),
        }
    }

    fn replay(workspace: &Workspace, git: &Repository) -> Result<Self> {
        let edits = git.log(TOP)?;
        let files = edits.iter().filter_map(|edit| edit.to.as_ref());
        let answers = files.filter(|file| AnswerId::at(&file.path).is_some());
        let blobs = git.blobs(answers)?;

        let mut history = Self::default();
        for (index, git::FileChange { time, author, commit, from, to }) in
            edits.into_iter().enumerate()
        {
            let line = from.and_then(|path| history.lines.remove(&AnswerId::at(&path)?));
            let line = line.unwrap_or(Lineage(index));
            let Some(file) = to.filter(|file| !file.is_link) else { continue };
            let Some(answer) = AnswerId::at(&file.path) else { continue };
            if let Ok(source) = Source::decode(&blobs[&file.blob]) {
                let source = scored(workspace, &answer.puzzle, &answer.name, source);
                history.versions.push(CommittedVersion {
                    line,
                    commit,
                    form: named_form(&answer.name).into(),
                    time,
                    author,
                    source,
                });
            }
            history.puzzles.insert(line, answer.puzzle.clone());
            history.lines.insert(answer, line);
        }
        Ok(history)
    }

    /// The scores of one answer under all the names it has had.
    pub fn of_answer(&self, answer: &AnswerId, measure: Measure) -> Vec<Score> {
        let line = self.lines.get(answer).copied();
        self.scores(measure, |version| Some(version.line) == line)
    }

    /// The scores of all answers in one form, deleted ones too.
    pub fn of_form(&self, puzzle: &str, form: &str, measure: Measure) -> Vec<Score> {
        self.scores(measure, |v| {
            self.puzzles[&v.line] == puzzle && v.form.eq_ignore_ascii_case(form)
        })
    }

    /// Who first committed an answer of this size in this form.
    pub fn holder(&self, puzzle: &str, form: &str, measure: Measure, size: usize) -> Option<&str> {
        let first = self.versions.iter().find(|it| {
            self.puzzles[&it.line] == puzzle
                && it.form.eq_ignore_ascii_case(form)
                && measure.of(it.source.text()) == size
        });
        first.map(|version| &*version.author)
    }

    /// Oldest first, and within one commit shortest first.
    fn scores(&self, measure: Measure, counts: impl Fn(&CommittedVersion) -> bool) -> Vec<Score> {
        let size = |version: &CommittedVersion| measure.of(version.source.text());
        let mut versions: Vec<_> = self.versions.iter().filter(|version| counts(version)).collect();
        versions.sort_by_key(|version| (version.commit, size(version)));
        versions.iter().map(|version| Score { time: version.time, size: size(version) }).collect()
    }
}

/// The scores that beat all before them on the way down to `present`, which ends the list.
///
/// A score below the present one was given up, so it was probably wrong and is left out.
pub fn record_history(scores: impl IntoIterator<Item = Score>, present: Score) -> Vec<Score> {
    let mut records: Vec<Score> = Vec::new();
    for score in scores.into_iter().chain([present]) {
        if score.size >= present.size && records.last().is_none_or(|last| score.size < last.size) {
            records.push(score);
        }
    }
    records
}

impl Score {
    pub fn at(time: std::time::SystemTime, size: usize) -> Self {
        let since_1970 = time.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        Self { time: since_1970.as_secs(), size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fallen(sizes: &[usize], present: usize) -> Vec<(u64, usize)> {
        let scores = (0..).zip(sizes).map(|(time, &size)| Score { time, size });
        let records = record_history(scores, Score { time: 99, size: present });
        records.iter().map(|score| (score.time, score.size)).collect()
    }

    #[test]
    fn a_history_skips_rises_repeats_and_scores_that_were_given_up() {
        assert_eq!(fallen(&[104, 300, 50, 104, 101], 96), [(0, 104), (4, 101), (99, 96)]);
    }

    #[test]
    fn a_committed_present_keeps_the_time_of_its_first_commit() {
        assert_eq!(fallen(&[104, 96, 101, 96], 96), [(0, 104), (1, 96)]);
    }

    #[test]
    fn only_golfed_files_are_answers() {
        assert_eq!(AnswerId::at("solutions/sum/a b.fn.RS"), Some(AnswerId::new("sum", "a b.fn")));
        for file in ["reference.rs", "reference.fn.rs", "wrong/a.rs", "README.md", "._a.rs", "rs"] {
            assert_eq!(AnswerId::at(&format!("solutions/sum/{file}")), None, "{file}");
        }
    }
}
