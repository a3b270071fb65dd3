//! `golf report`: what the page shows, and where it goes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, ensure};
use golf_judge::check::Plan;
use golf_judge::report::{PuzzleReport, Report, SolutionReport};
use golf_judge::session::Session;
use golf_judge::visible::visible;
use golf_judge::workspace::Selection;

use super::history::{History, Score, named_form, record_history};

pub struct Page {
    pub report: Report,
    pub selection: Selection,
    /// In Markdown, one for each puzzle of the report.
    pub statements: Vec<Option<String>>,
    history: History,
}

pub fn page(session: &Session, selection: Selection) -> Result<Page> {
    let mut report = session.check(&selection, Plan::default())?;
    // A page that lacks a broken puzzle must not replace one that has it.
    std::mem::take(&mut report.problems).into_result()?;

    let workspace = &session.workspace;
    let history = History::read(workspace).unwrap_or_else(|error| {
        report.notes.push(visible(format!("no history comes from git: {error:#}")));
        History::default()
    });
    let statement = |puzzle: &PuzzleReport| {
        golf_judge::workspace::statement(workspace, &puzzle.name).unwrap_or_else(|error| {
            report.notes.push(visible(format!("a statement is left out: {error:#}")));
            None
        })
    };
    let statements = report.puzzles.iter().map(statement).collect();
    Ok(Page { report, selection, statements, history })
}

impl Page {
    /// Who was the first to be as short as `answer`, if git knows.
    pub fn holder(&self, puzzle: &PuzzleReport, answer: &SolutionReport) -> Option<&str> {
        self.history.holder(
            &puzzle.name,
            named_form(&answer.name),
            puzzle.measure,
            answer.size(puzzle.measure),
        )
    }

    /// How a form's record fell to that of its leader.
    pub fn records(&self, puzzle: &PuzzleReport, form: &str) -> Option<Vec<Score>> {
        let leader = puzzle.leader(form)?;
        let present = Score::at(SystemTime::now(), leader.size(puzzle.measure));
        Some(record_history(
            self.history.of_form(&puzzle.name, named_form(&leader.name), puzzle.measure),
            present,
        ))
    }
}

/// The file to write, with links followed, unless something else would be lost.
pub fn destination(out: &Path, is_own: fn(&str) -> bool) -> Result<PathBuf> {
    if out.symlink_metadata().is_err() {
        return Ok(std::path::absolute(out)?);
    }
    ensure!(out.is_file(), "it is not a file; name one, such as report.html");
    let mut start = Vec::new();
    File::open(out)?.take(1024).read_to_end(&mut start)?;
    ensure!(
        start.is_empty() || is_own(&String::from_utf8_lossy(&start)),
        "golf did not write it, so it is not replaced; choose another --out, or remove it"
    );
    Ok(out.canonicalize()?)
}
