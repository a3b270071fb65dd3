//! The file that code.golf gives a golfer, with the best answers to each hole in each language.

use std::path::Path;

use anyhow::{Context, Result};
use golf_judge::report::SolutionReport;
use golf_judge::session::Session;
use golf_judge::workspace::{MAX_SOURCE, Source, check_name, read_limited};
use serde::Deserialize;

use super::saved;
use crate::app::add::add;
use crate::import::names::numbered;
use crate::import::puzzle::exists;

#[derive(Deserialize)]
pub struct Export {
    solutions: Vec<ExportedAnswer>,
}

#[derive(Deserialize)]
pub struct ExportedAnswer {
    pub hole: String,
    lang: String,
    /// `bytes` or `chars`, which also names the answer's file.
    scoring: String,
    code: String,
}

pub enum AnswerFate {
    /// It was saved if it passed.
    Checked(Box<SolutionReport>),
    /// The answer at this path has the same source.
    Present(String),
    NoPuzzle,
}

impl Export {
    /// `-` is stdin.
    pub fn read(file: &Path) -> Result<Self> {
        saved::read(file, "give the file from https://code.golf/golfer/export")
    }

    /// The Rust answers. One that is the best by both scorings comes once.
    pub fn answers(&self) -> Vec<&ExportedAnswer> {
        let mut answers = Vec::from_iter(self.solutions.iter().filter(|row| row.lang == "rust"));
        answers.sort_by_key(|row| (&row.hole, &row.scoring));
        answers.dedup_by_key(|row| (&row.hole, &row.code));
        answers
    }

    pub fn in_other_languages(&self) -> usize {
        self.solutions.iter().filter(|row| row.lang != "rust").count()
    }
}

impl ExportedAnswer {
    /// Does as `golf add`, under a name that no answer has yet.
    pub fn add(&self, session: &Session) -> Result<AnswerFate> {
        check_name(&self.hole)?;
        if !exists(&session.workspace, &self.hole) {
            return Ok(AnswerFate::NoPuzzle);
        }
        let puzzle = session.workspace.puzzle(&self.hole)?;
        let code = read_limited(self.code.as_bytes(), MAX_SOURCE)
            .with_context(|| format!("the answer to `{}`", self.hole))?;
        let source = puzzle.solution(&self.scoring, Source::decode(&code)?)?.source;
        if let Some(twin) = puzzle.solutions.iter().find(|old| old.source.text() == source.text()) {
            return Ok(AnswerFate::Present(twin.path.clone()));
        }
        let name = numbered(&self.scoring).find(|name| puzzle.saved(name).is_none());
        let added = add(session, &puzzle, &name.unwrap_or_default(), source, false)?;
        Ok(AnswerFate::Checked(added.answer.into()))
    }
}
