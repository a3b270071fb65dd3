//! `golf scores`: a report, and what it is compared with.

use anyhow::{Context, Result};
use serde::Serialize;

use super::history::{AnswerId, Baseline};
use super::session::Session;
use crate::build::Site;
use crate::check::Plan;
use crate::report::{Measure, Report, Verdict};
use crate::workspace::Selection;

/// Its JSON is a report's, with more fields.
#[derive(Serialize)]
pub struct Scores {
    #[serde(flatten)]
    pub report: Report,
    #[serde(serialize_with = "by_name")]
    pub measure: Measure,
    /// The same selection under the other sites' flags, if they were asked for.
    pub other_sites: Vec<Report>,
    pub against: Option<Comparison>,
}

#[derive(Serialize)]
pub struct Comparison {
    #[serde(rename = "ref")]
    pub reference: String,
    pub commit: String,
    /// By puzzle, then name. An answer whose size is the same is not among them.
    pub changes: Vec<Difference>,
}

#[derive(Serialize)]
pub struct Difference {
    pub puzzle: String,
    pub name: String,
    pub change: Trend,
    pub before: Option<usize>,
    pub after: Option<usize>,
    /// Today's verdict, unless the answer is gone.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trend {
    New,
    Shorter,
    Longer,
    Gone,
}

pub fn scores(
    session: &Session,
    selection: &Selection,
    site: Site,
    all_sites: bool,
    measure: Measure,
    against: Option<&str>,
) -> Result<Scores> {
    let baseline = against.map(|reference| Baseline::read(&session.workspace, reference));
    let baseline = baseline.transpose().context("--against")?;
    let check = |site| -> Result<Report> {
        let mut report = session.check(selection, Plan { site, ..Plan::default() })?;
        report.puzzles.iter_mut().for_each(|puzzle| puzzle.rank(measure));
        Ok(report)
    };
    let mut report = check(site)?;
    let others = Site::ALL.into_iter().filter(|&other| all_sites && other != site);
    let other_sites: Vec<Report> = others.map(check).collect::<Result<_>>()?;
    for other in other_sites.iter().filter(|other| other.problems.len() > report.problems.len()) {
        let site = other.site;
        report.notes.push(format!("{site} lacks verdicts; `golf check --site {site}` shows why"));
    }

    let is_covered = |name: &str| {
        let was_checked = report.puzzles.iter().any(|puzzle| puzzle.name == name);
        match selection.puzzles.iter().find(|selected| selected.puzzle.name == name) {
            Some(selected) => selected.whole && was_checked,
            None => {
                let is_deleted = !session.workspace.root().join("solutions").join(name).exists();
                selection.is_everything && is_deleted
            }
        }
    };
    let against = baseline.map(|baseline| Comparison::new(baseline, &report, measure, is_covered));
    Ok(Scores { report, measure, other_sites, against })
}

impl Scores {
    /// Ours first.
    pub fn sites(&self) -> impl Iterator<Item = &Report> {
        [&self.report].into_iter().chain(&self.other_sites)
    }

    /// A solution's verdict on each site, where one could be reached.
    pub fn verdicts(&self, puzzle: &str, name: &str) -> impl Iterator<Item = Option<Verdict>> {
        self.sites().map(move |report| {
            let puzzle = report.puzzles.iter().find(|report| report.name == puzzle)?;
            Some(puzzle.solution(name)?.verdict)
        })
    }
}

impl Comparison {
    /// `is_covered` says whether a puzzle's answers are all in `report`, so that one which is
    /// missing there is gone.
    fn new(
        Baseline { reference, commit, mut answers }: Baseline,
        report: &Report,
        measure: Measure,
        is_covered: impl Fn(&str) -> bool,
    ) -> Self {
        let size = |source: crate::workspace::Source| match measure {
            Measure::Bytes => source.bytes(),
            Measure::Chars => source.chars(),
        };
        let mut changes = Vec::new();
        for puzzle in &report.puzzles {
            for solution in puzzle.solutions.iter().filter(|solution| !solution.reference) {
                let answer = AnswerId::new(&puzzle.name, &solution.name);
                let (before, after) = (answers.remove(&answer).map(size), solution.size(measure));
                changes.extend(Difference::new(
                    answer,
                    before,
                    Some(after),
                    Some(solution.verdict),
                ));
            }
        }
        for (answer, source) in answers.into_iter().filter(|(old, _)| is_covered(&old.puzzle)) {
            changes.extend(Difference::new(answer, Some(size(source)), None, None));
        }
        changes.sort_by(|a, b| (&a.puzzle, &a.name).cmp(&(&b.puzzle, &b.name)));
        Self { reference, commit, changes }
    }
}

impl Difference {
    fn new(
        AnswerId { puzzle, name }: AnswerId,
        before: Option<usize>,
        after: Option<usize>,
        verdict: Option<Verdict>,
    ) -> Option<Self> {
        let change = match (before, after) {
            _ if before == after => return None,
            (None, _) => Trend::New,
            (_, None) => Trend::Gone,
            _ if after < before => Trend::Shorter,
            _ => Trend::Longer,
        };
        Some(Self { puzzle, name, change, before, after, verdict })
    }

    /// Such as `3 shorter`.
    pub fn described(&self) -> String {
        let by = self.before.unwrap_or(0).abs_diff(self.after.unwrap_or(0));
        match self.change {
            Trend::New => "new".into(),
            Trend::Shorter => format!("{by} shorter"),
            Trend::Longer => format!("{by} longer"),
            Trend::Gone => "gone".into(),
        }
    }
}

fn by_name<S: serde::Serializer>(measure: &Measure, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(measure.name())
}
