//! The result of a check, as plain data. Its JSON is a promise to scripts: add fields, keep these.

use serde::{Deserialize, Serialize};

use crate::problem::Problems;
pub use crate::verdict::{Failure, Verdict};
pub use crate::workspace::Measure;
use crate::workspace::{CompilerFlags, Form, Solution, Source};

#[derive(Debug, Serialize)]
pub struct Report {
    pub format: u32,
    /// Whose compiler flags were used, unless the puzzles differ in that.
    pub site: &'static str,
    /// What `rustc --version` says. A site may have another.
    pub compiler: String,
    pub puzzles: Vec<PuzzleReport>,
    /// What holds for the whole run, such as a guard that this machine lacks.
    pub notes: Vec<String>,
    pub problems: Problems,
}

#[derive(Debug, Serialize)]
pub struct PuzzleReport {
    pub name: String,
    /// The puzzle's own words for its whole domain.
    pub domain: Option<String>,
    /// What its answers are ranked by.
    pub measure: Measure,
    /// The shortest known score elsewhere, in that measure.
    pub record: Option<usize>,
    pub category: Option<String>,
    pub hole: bool,
    #[serde(flatten)]
    pub flags: CompilerFlags,
    /// Whether `flags` are the puzzle's, rather than those of another site.
    #[serde(skip)]
    pub has_own_flags: bool,
    /// By form, then rank; failures and the reference come last.
    pub solutions: Vec<SolutionReport>,
    pub known_wrong: Vec<Rejected>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SolutionReport {
    pub name: String,
    pub path: String,
    pub form: String,
    pub reference: bool,
    pub bytes: usize,
    pub chars: usize,
    pub rank: Option<usize>,
    pub verdict: Verdict,
    pub stored: u64,
    pub generated: u64,
    pub complete: bool,
    /// Whether a proof ran out of budget before the domain's end.
    pub unfinished: bool,
    pub failure: Option<Failure>,
    /// How many of the generated inputs came from `random.rs`.
    pub random: u64,
    /// How many of them were derived from the stored cases.
    pub derived: u64,
    pub domain_size: Option<u64>,
    pub notes: Vec<String>,
    #[serde(skip)]
    pub source: Source,
    /// With all that the check found out about it.
    #[serde(skip)]
    pub settled: Form,
}

/// One piece of a puzzle's known-wrong material, and why it was rejected.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejected {
    pub path: String,
    pub failure: Failure,
}

impl Report {
    pub const FORMAT: u32 = 1;

    pub fn solutions(&self) -> impl Iterator<Item = &SolutionReport> {
        self.puzzles.iter().flat_map(|puzzle| &puzzle.solutions)
    }

    /// The value that all its puzzles share, or else the default.
    pub fn shared<T: Default + PartialEq>(&self, of: impl Fn(&PuzzleReport) -> T) -> T {
        let first = self.puzzles.first().map(&of);
        first.filter(|first| self.puzzles.iter().all(|it| of(it) == *first)).unwrap_or_default()
    }
}

impl PuzzleReport {
    /// Ranks the passing answers within each form, and puts the solutions in that order.
    pub fn rank(&mut self) {
        let measure = self.measure;
        self.solutions.sort_by_cached_key(|s| {
            (
                s.reference,
                s.form != "stdin",
                s.form.clone(),
                !s.passed(),
                s.size(measure),
                s.name.clone(),
            )
        });
        for form in
            self.solutions.chunk_by_mut(|a, b| a.form == b.form && a.competes() == b.competes())
        {
            let sizes: Vec<usize> = form.iter().map(|solution| solution.size(measure)).collect();
            for solution in form {
                let shorter = sizes.partition_point(|&size| size < solution.size(measure));
                solution.rank = solution.competes().then_some(shorter + 1);
            }
        }
    }

    /// The best passing answer in `form`.
    pub fn leader(&self, form: &str) -> Option<&SolutionReport> {
        self.solutions.iter().find(|solution| solution.form == form && solution.rank.is_some())
    }

    /// Whether the record is for answers of this form. A hole takes only programs.
    pub fn record_applies_to(&self, solution: &SolutionReport) -> bool {
        !(solution.reference || self.hole && solution.settled.function.is_some())
    }

    /// The shortest passing answer that could stand against the record.
    pub fn best(&self, measure: Measure) -> Option<&SolutionReport> {
        let ranked =
            self.solutions.iter().filter(|it| it.rank.is_some() && self.record_applies_to(it));
        ranked.min_by_key(|it| it.size(measure))
    }

    /// The other passing answers in `solution`'s form, best first.
    pub fn rivals(&self, solution: &SolutionReport) -> impl Iterator<Item = &SolutionReport> {
        let others = self.solutions.iter().filter(|other| other.name != solution.name);
        others.filter(|other| other.form == solution.form && other.rank.is_some())
    }

    pub fn solution(&self, name: &str) -> Option<&SolutionReport> {
        self.solutions.iter().find(|solution| solution.name == name)
    }
}

impl SolutionReport {
    /// A solution against which nothing has been found yet.
    pub fn new(solution: &Solution) -> Self {
        Self {
            name: solution.name.clone(),
            path: solution.path.clone(),
            form: solution.form.name.clone(),
            reference: solution.is_reference(),
            bytes: solution.source.bytes(),
            chars: solution.source.chars(),
            rank: None,
            verdict: Verdict::Pass,
            stored: 0,
            generated: 0,
            complete: false,
            unfinished: false,
            failure: None,
            random: 0,
            derived: 0,
            domain_size: None,
            notes: (solution.source.uncounted().filter(|_| !solution.is_reference()))
                .map(String::from)
                .into_iter()
                .chain(solution.form.convention.remarks().iter().map(|it| format!("it {it}")))
                .collect(),
            source: solution.source.clone(),
            settled: solution.form.clone(),
        }
    }

    pub fn fail(&mut self, failure: Failure) {
        (self.verdict, self.complete, self.unfinished) = (failure.verdict, false, false);
        self.failure = Some(failure);
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Pass
    }

    pub fn size(&self, measure: Measure) -> usize {
        match measure {
            Measure::Bytes => self.bytes,
            Measure::Chars => self.chars,
        }
    }

    fn competes(&self) -> bool {
        self.passed() && !self.reference
    }
}
