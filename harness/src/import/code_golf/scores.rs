//! The site's list of every golfer's scores, of which only each hole's shortest is kept.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use golf_judge::workspace::{Records, Workspace, check_name};
use serde::Deserialize;

use super::saved;

const ADVICE: &str = "give the reply of https://code.golf/scores/all-holes/rust/all";
/// Far more than the site has, and few enough for the file that keeps them.
const MOST_HOLES: usize = 2000;

#[derive(Deserialize)]
struct Score {
    hole: String,
    lang: String,
    scoring: String,
    bytes: Option<NonZeroUsize>,
    chars: Option<NonZeroUsize>,
}

/// Replaces the records of the holes that `file` has, and says how many those are.
pub fn import_records(workspace: &Workspace, file: &Path) -> Result<usize> {
    let (scores, mut new): (Vec<Score>, _) = (saved::read(file, ADVICE)?, Records::default());
    for score in scores.into_iter().filter(|score| score.lang == "rust") {
        check_name(&score.hole).with_context(|| saved::shown(file))?;
        let record = new.0.entry(score.hole).or_default();
        let (shortest, size) = match &*score.scoring {
            "bytes" => (&mut record.bytes, score.bytes),
            "chars" => (&mut record.chars, score.chars),
            _ => continue,
        };
        *shortest = shortest.iter().copied().chain(size).min();
    }
    let count = new.0.len();
    ensure!(
        (1..=MOST_HOLES).contains(&count),
        "{}: it has Rust scores for {count} holes; {ADVICE}",
        saved::shown(file)
    );
    let mut all = Records::read(workspace)?;
    all.0.extend(new.0);
    all.save(workspace).map(|()| count)
}
