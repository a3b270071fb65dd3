//! What git remembers of the answers. Old sources are scored as new ones are, but never judged.

mod git;

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;

use crate::workspace::{Source, Workspace, is_litter};
use git::Git;

const TOP: &str = "solutions";

/// Which answer a file holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Answer {
    pub puzzle: String,
    pub name: String,
}

/// The answers in one commit.
pub struct Baseline {
    /// As the user named it.
    pub reference: String,
    pub commit: String,
    pub answers: BTreeMap<Answer, Source>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    /// In seconds since 1970.
    pub time: u64,
    pub bytes: usize,
}

/// Every committed version of every answer.
#[derive(Default)]
pub struct History {
    /// Oldest first, and within one commit shortest first.
    versions: Vec<Version>,
    /// The line of each answer that the last commit holds.
    lines: HashMap<Answer, Line>,
    /// Where each line stands now, or stood when it was deleted.
    puzzles: HashMap<Line, String>,
}

/// One answer through all its edits and renames.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line(usize);

struct Version {
    line: Line,
    commit: usize,
    form: String,
    score: Score,
}

impl Answer {
    pub fn new(puzzle: &str, name: &str) -> Self {
        Self { puzzle: puzzle.into(), name: name.into() }
    }

    /// `None` for a reference, for known-wrong material and for all that is no solution.
    fn at(path: &str) -> Option<Self> {
        let [TOP, puzzle, file] = path.split('/').collect::<Vec<_>>()[..] else { return None };
        let (name, ending) = file.rsplit_once('.')?;
        let is_answer = ending.eq_ignore_ascii_case("rs")
            && !(name.eq_ignore_ascii_case("reference") || is_litter(puzzle) || is_litter(file));
        is_answer.then(|| Self::new(puzzle, name))
    }

    fn form(&self) -> &str {
        self.name.rsplit_once('.').map_or("stdin", |(_, form)| form)
    }
}

impl Baseline {
    pub fn read(workspace: &Workspace, reference: &str) -> Result<Self> {
        let git = Git::open(workspace.root())?;
        let commit = git.resolve(reference)?;
        let mut files = git.files(&commit, TOP)?;
        files.retain(|file| Answer::at(&file.path).is_some());
        let blobs = git.blobs(&files.iter().map(|file| &*file.blob).collect::<Vec<_>>())?;
        let read = |file: &git::File| {
            let answer = Answer::at(&file.path)?;
            let mut source = Source::decode(&blobs[&file.blob]).ok()?;
            if file.is_link {
                let target = format!("{commit}:./{TOP}/{}/{}", answer.puzzle, source.text());
                source = Source::decode(&git.blob(&target).ok()?).ok()?;
            }
            Some((answer, source))
        };
        let answers = files.iter().filter_map(read).collect();
        Ok(Self { reference: reference.into(), commit, answers })
    }
}

impl History {
    /// Empty where there is no git, no repository or no commit.
    pub fn read(workspace: &Workspace) -> Result<Self> {
        match Git::open(workspace.root()) {
            Ok(git) if git.resolve("HEAD").is_ok() => Self::replay(&git),
            _ => Ok(Self::default()),
        }
    }

    fn replay(git: &Git) -> Result<Self> {
        let edits = git.log(TOP)?;
        let files = edits.iter().filter_map(|edit| edit.to.as_ref());
        let answers = files.filter(|file| Answer::at(&file.path).is_some());
        let blobs = git.blobs(&answers.map(|file| &*file.blob).collect::<Vec<_>>())?;

        let mut history = Self::default();
        for (index, git::Edit { time, commit, from, to }) in edits.into_iter().enumerate() {
            let line = from.and_then(|path| history.lines.remove(&Answer::at(&path)?));
            let line = line.unwrap_or(Line(index));
            let Some(file) = to.filter(|file| !file.is_link) else { continue };
            let Some(answer) = Answer::at(&file.path) else { continue };
            if let Ok(source) = Source::decode(&blobs[&file.blob]) {
                let score = Score { time, bytes: source.bytes() };
                history.versions.push(Version { line, commit, form: answer.form().into(), score });
            }
            history.puzzles.insert(line, answer.puzzle.clone());
            history.lines.insert(answer, line);
        }
        history.versions.sort_by_key(|version| (version.commit, version.score.bytes));
        Ok(history)
    }

    /// The scores of one answer under all the names it has had, oldest first.
    pub fn of_answer(&self, answer: &Answer) -> impl Iterator<Item = Score> {
        let line = self.lines.get(answer).copied();
        self.versions.iter().filter(move |v| Some(v.line) == line).map(|version| version.score)
    }

    /// The scores of all answers in one form, deleted ones too, oldest first.
    pub fn of_form(&self, puzzle: &str, form: &str) -> impl Iterator<Item = Score> {
        (self.versions.iter())
            .filter(move |v| self.puzzles[&v.line] == puzzle && v.form.eq_ignore_ascii_case(form))
            .map(|version| version.score)
    }
}

/// The scores that beat all before them on the way down to `present`, which ends the list.
///
/// A score below the present one was given up, so it was probably wrong and is left out.
pub fn fall(scores: impl IntoIterator<Item = Score>, present: Score) -> Vec<Score> {
    let mut fall: Vec<Score> = Vec::new();
    for score in scores.into_iter().chain([present]) {
        if score.bytes >= present.bytes && fall.last().is_none_or(|last| score.bytes < last.bytes) {
            fall.push(score);
        }
    }
    fall
}

impl Score {
    pub fn at(time: std::time::SystemTime, bytes: usize) -> Self {
        let since_1970 = time.duration_since(std::time::UNIX_EPOCH).unwrap_or_default();
        Self { time: since_1970.as_secs(), bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fallen(sizes: &[usize], present: usize) -> Vec<(u64, usize)> {
        let scores = (0..).zip(sizes).map(|(time, &bytes)| Score { time, bytes });
        let fall = fall(scores, Score { time: 99, bytes: present });
        fall.iter().map(|score| (score.time, score.bytes)).collect()
    }

    #[test]
    fn a_fall_skips_rises_repeats_and_scores_that_were_given_up() {
        assert_eq!(fallen(&[104, 300, 50, 104, 101], 96), [(0, 104), (4, 101), (99, 96)]);
    }

    #[test]
    fn a_committed_present_keeps_the_time_of_its_first_commit() {
        assert_eq!(fallen(&[104, 96, 101, 96], 96), [(0, 104), (1, 96)]);
    }

    #[test]
    fn only_golfed_files_are_answers() {
        assert_eq!(Answer::at("solutions/sum/a b.fn.RS"), Some(Answer::new("sum", "a b.fn")));
        for file in ["reference.rs", "wrong/a.rs", "README.md", "._a.rs", "rs"] {
            assert_eq!(Answer::at(&format!("solutions/sum/{file}")), None, "{file}");
        }
    }
}
