//! `golf add`: an answer from outside, saved only if it passes.

use anyhow::{Context, Result, bail, ensure};
use golf_judge::check::{Plan, check_one, check_puzzle};
use golf_judge::report::{PuzzleReport, SolutionReport};
use golf_judge::session::{Session, save_answer};
use golf_judge::tokens::{Kind, code_tokens};
use golf_judge::workspace::{Puzzle, Solution, Source, check_name};

pub struct Added {
    pub answer: SolutionReport,
    /// The answer among its rivals, unless it failed and was not saved.
    pub ranking: Option<PuzzleReport>,
    /// Another answer's path and how it differs, if the two are one program.
    pub duplicate: Option<(String, &'static str)>,
}

pub fn add(
    session: &Session,
    puzzle: &Puzzle,
    name: &str,
    source: Source,
    force: bool,
) -> Result<Added> {
    check_name(name)?;
    let solution = puzzle.solution(name, source)?;
    ensure!(!solution.is_reference(), "`{name}` is kept for the reference; choose another name");
    if let (Some(old), false) = (puzzle.saved(name), force) {
        bail!("{}: it exists already; choose another name, or add --force", old.path);
    }
    let answer = check_one(&session.tools, puzzle, &solution, Plan::default())?;
    if !answer.passed() {
        return Ok(Added { answer, ranking: None, duplicate: None });
    }
    save_answer(&session.workspace, puzzle, &solution)?;

    let mut field = puzzle.solutions.clone();
    field.retain(|other| {
        other.name != name && other.form.name == solution.form.name && !other.is_reference()
    });
    let duplicate =
        field.iter().find_map(|other| Some((other.path.clone(), likeness(&solution, other)?)));
    field.push(solution);
    let ranking = check_puzzle(&session.tools, puzzle, &field, Plan::default())?;
    let answer = ranking.solution(name).context("the answer is missing from its own report")?;
    Ok(Added { answer: answer.clone(), ranking: Some(ranking), duplicate })
}

/// The end of "it is a duplicate of ...", if the two are one program.
fn likeness(a: &Solution, b: &Solution) -> Option<&'static str> {
    if a.source.text() == b.source.text() {
        return Some("");
    }
    (shape(a.source.text()) == shape(b.source.text()))
        .then_some(", but for spaces and one-letter names")
}

/// The tokens, with one-letter names numbered in order of appearance, in format strings too.
fn shape(source: &str) -> Vec<String> {
    let mut letters = Vec::new();
    let mut number = |letter: char| {
        if !letters.contains(&letter) {
            letters.push(letter);
        }
        format!("#{}", letters.iter().take_while(|&&seen| seen != letter).count())
    };
    let shape = |token: golf_judge::tokens::Token| {
        let is_name = |at: usize, c: char| {
            let is_captured = token.text[..at].ends_with('{')
                && token.text[at + c.len_utf8()..].starts_with(['}', ':']);
            c.is_alphabetic()
                && ((token.kind == Kind::Name && token.text.len() == 1) || is_captured)
        };
        token
            .text
            .char_indices()
            .map(|(at, c)| if is_name(at, c) { number(c) } else { c.into() })
            .collect()
    };
    code_tokens(source).into_iter().map(shape).collect()
}
