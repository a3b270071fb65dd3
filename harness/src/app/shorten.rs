//! `golf shorten`: a search for a shorter source, and saving what it finds.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use golf_judge::check::{Oracle, Plan, settle};
use golf_judge::process::Cancel;
use golf_judge::report::PuzzleReport;
use golf_judge::session::{KeptVersions, Session, long_inputs, save_answer};
use golf_judge::workspace::{Puzzle, Solution, Source, Workspace};
use golf_shorten::{self as shorten, Effort, Event, Evidence, PuzzleVerifier, Verifier};

pub struct Shortened {
    /// The shortest source that passed, or else the original.
    pub best: Source,
    /// The last check of it.
    pub report: PuzzleReport,
    pub evidence: Option<Evidence>,
    pub candidates: u64,
}

pub fn shorten(
    session: &Session,
    puzzle: &Puzzle,
    original: &Solution,
    budget: Duration,
    seed: u64,
    on_event: &mut dyn FnMut(Event),
) -> Result<Shortened> {
    let source = original.source.text();
    // The search goes on using it after Ctrl-C, to check what it has.
    let uninterrupted = session.tools.until(Cancel::default());
    let oracle = Oracle::new(&uninterrupted, puzzle, Plan::default())?;
    let original = &settle(&session.tools, &oracle, original, Plan::default())?;
    let mut verifier =
        PuzzleVerifier::new(&session.tools, &uninterrupted, &oracle, original, budget);
    let mut best = source.to_owned();
    if verifier.prepare()? {
        best = shorten::shorten(source, seed, &mut verifier, on_event)?;
        if best == source {
            verifier.prove(source, Effort::Last)?;
        }
    }
    let report = verifier.report.take().context("no check was made")?;
    long_inputs::save(&session.tools.cache, &report);
    let best = match original.form.own_signature().filter(|_| original.source.signature().is_none())
    {
        _ if best == source => original.source.clone(),
        // The search may have dropped the types that the source stated.
        Some(signature) => Source::new(&best).under(signature),
        None => original.with_source(Source::new(&best)).source,
    };
    Ok(Shortened { best, report, evidence: verifier.evidence(), candidates: verifier.screened })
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
