//! `golf shorten`: a search for a shorter source, and saving what it finds.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use golf_judge::check::{Oracle, Plan, settle};
use golf_judge::process::Cancel;
use golf_judge::report::PuzzleReport;
use golf_judge::session::{KeptVersions, Session, long_inputs, save_answer};
use golf_judge::workspace::{Puzzle, Solution, Source, Workspace};
use golf_shorten::{
    self as shorten, Budget, Effort, Event, Evidence, Found, PuzzleVerifier, Step, Verifier,
};

pub struct Shortened {
    /// The shortest source that passed, or else the original.
    pub best: Source,
    pub steps: Vec<Step>,
    /// The last check of it.
    pub report: PuzzleReport,
    pub evidence: Option<Evidence>,
    pub candidates: u64,
}

pub fn shorten(
    session: &Session,
    puzzle: &Puzzle,
    original: &Solution,
    budget: Budget,
    seed: u64,
    on_event: &mut dyn FnMut(Event),
) -> Result<Shortened> {
    // The search goes on using it after Ctrl-C, to check what it has.
    let uninterrupted = session.tools.until(Cancel::default());
    let oracle = Oracle::new(&uninterrupted, puzzle, Plan::default())?;
    let original = &settle(&session.tools, &oracle, original, Plan::default())?;
    let mut verifier =
        PuzzleVerifier::new(&session.tools, &uninterrupted, &oracle, original, budget);
    // The search may drop the types that a source states, so they go in a line of their own.
    let signature = original.form.own_signature();
    let start = signature.iter().fold(original.source.clone(), |source, it| source.under(it));
    let mut found = Found { source: start.clone(), steps: Vec::new() };
    if verifier.prepare()? {
        found = shorten::shorten(&start, seed, &mut verifier, on_event)?;
        if found.source == start {
            verifier.prove(&start, Effort::Last)?;
        }
    }
    let report = verifier.report.take().context("no check was made")?;
    long_inputs::save(&session.tools.cache, &report);
    let best = if found.source == start { original.source.clone() } else { found.source };
    Ok(Shortened {
        best,
        steps: found.steps,
        report,
        evidence: verifier.evidence(),
        candidates: verifier.screened,
    })
}

/// Saves `best` over `original`, and returns where the old version is.
pub fn write(
    workspace: &Workspace,
    puzzle: &Puzzle,
    original: &Solution,
    best: &Source,
) -> Result<PathBuf> {
    let Solution { path, name, source, .. } = original;
    let kept = KeptVersions::of(workspace, &puzzle.name, name);
    let best = Solution { source: best.clone(), ..original.clone() };
    let (old, new) = (kept.keep(source)?, kept.keep(&best.source)?);
    ensure!(
        Source::read(&workspace.root().join(path))
            .and_then(|now| puzzle.solution(name, now))
            .is_ok_and(|now| now.source.saved() == source.saved()),
        "{path}: it changed during the search, so it was left alone; the result is in {}",
        workspace.shown(&new)
    );
    save_answer(workspace, puzzle, &best)?;
    Ok(old)
}
