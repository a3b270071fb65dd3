//! `golf scores`: a report, and what it is compared with.

use anyhow::{Context, Result};
use golf_judge::check::Plan;
use golf_judge::report::{Measure, Report, SolutionReport, Verdict};
use golf_judge::session::Session;
use golf_judge::workspace::{CompilerFlags, Selection, Site, Source};
use serde::Serialize;

use super::history::{AnswerId, Baseline};
use super::summary::Summary;
use super::weakening::{ChangedPuzzle, changed_puzzles};

/// Its JSON is a report's, with more fields.
#[derive(Serialize)]
pub struct Scores {
    #[serde(flatten)]
    pub report: Report,
    /// What the puzzles are ranked by; bytes if they differ in that.
    pub measure: Measure,
    /// The site that was asked for.
    #[serde(skip)]
    pub asked: Option<Site>,
    /// The same selection under the other sites' flags, if they were asked for.
    pub other_sites: Vec<Report>,
    pub against: Option<ScoreChanges>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub summary: Option<Summary>,
}

#[derive(Serialize)]
pub struct ScoreChanges {
    #[serde(rename = "ref")]
    pub reference: String,
    pub commit: String,
    /// By puzzle, then name. An answer whose size is the same is not among them.
    pub changes: Vec<Difference>,
    pub puzzles: Vec<ChangedPuzzle>,
}

#[derive(Serialize)]
pub struct Difference {
    pub puzzle: String,
    pub name: String,
    pub change: Trend,
    pub measure: Measure,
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
    site: Option<Site>,
    all_sites: bool,
    against: Option<&str>,
    is_strict: bool,
) -> Result<Scores> {
    let baseline = against.map(|reference| Baseline::read(&session.workspace, reference));
    let baseline = baseline.transpose().context("--against")?;
    let check = |site| session.check(selection, Plan { site, ..Plan::default() });
    let mut report = check(site)?;
    let is_checked =
        |site| report.puzzles.iter().all(|it| it.flags == CompilerFlags::new(site, None));
    let others = Site::ALL.into_iter().filter(|&site| all_sites && !is_checked(site));
    let other_sites: Vec<Report> = others.map(Some).map(check).collect::<Result<_>>()?;
    for other in other_sites.iter().filter(|other| other.problems.len() > report.problems.len()) {
        let site = other.site;
        report.notes.push(format!("{site} lacks verdicts; `golf check --site {site}` shows why"));
    }

    let plan = is_strict.then_some(Plan { site, ..Plan::default() });
    let changed = baseline
        .as_ref()
        .map(|it| changed_puzzles(session, selection, &mut report, &it.commit, plan));
    let puzzles = changed.transpose().context("--against")?.unwrap_or_default();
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
    let measure = session.workspace.score.unwrap_or_else(|| report.shared(|it| it.measure));
    let against = baseline.map(|baseline| ScoreChanges {
        puzzles,
        ..ScoreChanges::new(baseline, &report, measure, is_covered)
    });
    Ok(Scores { report, measure, asked: site, other_sites, against, summary: None })
}

impl Scores {
    /// The answers that grew or vanished.
    pub fn setbacks(&self) -> impl Iterator<Item = &Difference> {
        let changes = self.against.iter().flat_map(|against| &against.changes);
        changes.filter(|difference| matches!(difference.change, Trend::Longer | Trend::Gone))
    }

    pub fn changed_puzzles(&self) -> impl Iterator<Item = &ChangedPuzzle> {
        self.against.iter().flat_map(|against| &against.puzzles)
    }

    /// Whether `--strict` fails.
    pub fn is_set_back(&self) -> bool {
        self.setbacks().next().is_some() || self.changed_puzzles().any(|it| !it.failures.is_empty())
    }

    /// One report for each site that was checked. Ours comes first, if its flags are a site's.
    pub fn sites(&self) -> impl Iterator<Item = &Report> {
        let ours = (self.other_sites.len() < Site::ALL.len()).then_some(&self.report);
        ours.into_iter().chain(&self.other_sites)
    }

    /// A solution's verdict on each site, where one could be reached.
    pub fn verdicts(&self, puzzle: &str, name: &str) -> impl Iterator<Item = Option<Verdict>> {
        self.sites().map(move |report| {
            let puzzle = report.puzzles.iter().find(|report| report.name == puzzle)?;
            Some(puzzle.solution(name)?.verdict)
        })
    }
}

impl ScoreChanges {
    /// `measure` is for puzzles that no longer exist. `is_covered` says whether a puzzle's answers
    /// are all in `report`, so that one which is missing there is gone.
    fn new(
        Baseline { reference, commit, mut answers }: Baseline,
        report: &Report,
        measure: Measure,
        is_covered: impl Fn(&str) -> bool,
    ) -> Self {
        let mut changes = Vec::new();
        for puzzle in &report.puzzles {
            for solution in puzzle.solutions.iter().filter(|solution| !solution.reference) {
                let answer = AnswerId::new(&puzzle.name, &solution.name);
                let before = answers.remove(&answer);
                changes.extend(Difference::new(answer, puzzle.measure, before, Some(solution)));
            }
        }
        for (answer, source) in answers.into_iter().filter(|(old, _)| is_covered(&old.puzzle)) {
            let puzzle = report.puzzles.iter().find(|puzzle| puzzle.name == answer.puzzle);
            let measure = puzzle.map_or(measure, |puzzle| puzzle.measure);
            changes.extend(Difference::new(answer, measure, Some(source), None));
        }
        changes.sort_by(|a, b| (&a.puzzle, &a.name).cmp(&(&b.puzzle, &b.name)));
        Self { reference, commit, changes, puzzles: Vec::new() }
    }

    /// The heading of the column of sizes.
    pub fn unit(&self) -> &'static str {
        match self.changes.first().map(|first| first.measure) {
            Some(first) if self.changes.iter().all(|it| it.measure == first) => first.name(),
            _ => "score",
        }
    }
}

impl Difference {
    fn new(
        AnswerId { puzzle, name }: AnswerId,
        measure: Measure,
        before: Option<Source>,
        now: Option<&SolutionReport>,
    ) -> Option<Self> {
        let before = before.map(|source| measure.of(source.text()));
        let (after, verdict) = (now.map(|now| now.size(measure)), now.map(|now| now.verdict));
        let change = match (before, after) {
            _ if before == after => return None,
            (None, _) => Trend::New,
            (_, None) => Trend::Gone,
            _ if after < before => Trend::Shorter,
            _ => Trend::Longer,
        };
        Some(Self { puzzle, name, change, measure, before, after, verdict })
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
