//! `golf watch`: what has changed since the last look at a workspace.

use std::collections::HashMap;

use anyhow::Result;
use golf_judge::check::{Depth, Plan, check_puzzle};
use golf_judge::problem::Problems;
use golf_judge::process::Cancel;
use golf_judge::report::{PuzzleReport, SolutionReport};
use golf_judge::session::{KeptVersions, Session};
use golf_judge::tools::Tools;
use golf_judge::workspace::{Selected, Site, Solution};

pub enum News<'a> {
    Result {
        puzzle: &'a PuzzleReport,
        solution: &'a SolutionReport,
        /// The last save, if its source was another.
        before: Option<&'a SolutionReport>,
        rival: Option<&'a SolutionReport>,
    },
    Note(&'a str),
    Problem(&'a str),
    /// The last problem has gone.
    Mended,
}

pub struct Watcher<'a> {
    session: &'a Session,
    site: Option<Site>,
    tell: &'a dyn Fn(News) -> Result<()>,
    /// The latest word on each solution, by path.
    known: HashMap<String, Known>,
    /// Those that have been told.
    problems: Vec<String>,
    has_told_storage: bool,
}

#[derive(Default)]
struct Known {
    stored: Option<SolutionReport>,
    /// The full check of the same source, once it is in.
    full: Option<SolutionReport>,
}

impl<'a> Watcher<'a> {
    pub fn new(
        session: &'a Session,
        site: Option<Site>,
        tell: &'a dyn Fn(News) -> Result<()>,
    ) -> Self {
        Self {
            session,
            site,
            tell,
            known: HashMap::new(),
            problems: Vec::new(),
            has_told_storage: false,
        }
    }

    /// One look at the workspace. A new save sets `cancel`, which cuts it short.
    pub fn round(&mut self, selectors: &[String], cancel: Cancel) -> Result<()> {
        let tools = &self.session.tools.until(cancel);
        let selection = self.session.workspace.select(selectors);
        let mut problems = selection.problems;
        self.tell_problems(&problems, false)?;
        let mut puzzles: Vec<&Selected> =
            selection.puzzles.iter().filter(|selected| selected.sound).collect();
        puzzles.sort_by_key(|selected| {
            !selected.solutions.iter().any(|solution| self.is_new(solution))
        });
        puzzles
            .retain(|selected| problems.keep(self.check(tools, selected, Depth::Stored)).is_some());
        for selected in puzzles {
            problems.keep(self.check(tools, selected, Depth::Samples));
        }
        if tools.cancel.is_set() { Ok(()) } else { self.tell_problems(&problems, true) }
    }

    fn check(
        &mut self,
        tools: &Tools,
        Selected { puzzle, solutions, .. }: &Selected,
        depth: Depth,
    ) -> Result<()> {
        let plan = Plan { site: self.site, ..Plan::to(depth) };
        let unconfirmed = |solution: &&Solution| {
            self.known.get(&solution.path).is_some_and(|known| known.full.is_none())
        };
        // What was just saved need not wait for its rivals, which count for the distance to the leader.
        let first: Vec<Solution> = solutions.iter().filter(unconfirmed).cloned().collect();
        let turns = [&first[..], &puzzle.solutions[..]];
        for turn in &turns[usize::from(depth == Depth::Stored || first.is_empty())..] {
            let report = check_puzzle(tools, puzzle, turn, plan)?;
            self.tell_storage(self.session.keep(&report, plan))?;
            for solution in &report.solutions {
                let is_watched = solutions.iter().any(|watched| watched.name == solution.name);
                self.learn(&report, solution, depth, is_watched)?;
            }
        }
        Ok(())
    }

    fn learn(
        &mut self,
        puzzle: &PuzzleReport,
        solution: &SolutionReport,
        depth: Depth,
        is_watched: bool,
    ) -> Result<()> {
        let known = self.known.entry(solution.path.clone()).or_default();
        let slot = if depth == Depth::Stored { &mut known.stored } else { &mut known.full };
        let previous = slot.replace(solution.clone());
        if previous.as_ref().is_some_and(|previous| news(previous) == news(solution)) {
            return Ok(());
        }
        let (mut before, mut rival) = (None, None);
        if depth == Depth::Stored {
            known.full = None;
            if solution.rank.is_some() {
                // The next save may cancel the full check, which would otherwise keep it.
                let kept = KeptVersions::of(&self.session.workspace, &puzzle.name, &solution.name);
                self.tell_storage(kept.set_aside(&solution.source).map(drop))?;
            }
            before = previous.as_ref().filter(|previous| previous.source != solution.source);
            rival = self.rival(puzzle, solution);
        }
        if is_watched && !solution.reference && (depth == Depth::Stored || solution.generated > 0) {
            (self.tell)(News::Result { puzzle, solution, before, rival })?;
        }
        Ok(())
    }

    /// The best other answer that no full check is known to have failed.
    fn rival<'r>(
        &self,
        puzzle: &'r PuzzleReport,
        solution: &SolutionReport,
    ) -> Option<&'r SolutionReport> {
        puzzle.rivals(solution).find(|rival| {
            let full = self.known.get(&rival.path).and_then(|known| known.full.as_ref());
            full.is_none_or(|full| full.passed() || full.source != rival.source)
        })
    }

    fn is_new(&self, solution: &Solution) -> bool {
        let stored = self.known.get(&solution.path).and_then(|known| known.stored.as_ref());
        stored.is_none_or(|stored| stored.source != solution.source)
    }

    /// Says once that versions cannot be kept, which does not stop the watch.
    fn tell_storage(&mut self, kept: Result<()>) -> Result<()> {
        if kept.is_err() && !std::mem::replace(&mut self.has_told_storage, true) {
            (self.tell)(News::Note(&self.session.storage_note(kept).unwrap_or_default()))?;
        }
        Ok(())
    }

    /// Tells of problems when they change. Only the end of a round can tell that all are mended.
    fn tell_problems(&mut self, problems: &Problems, is_whole_list: bool) -> Result<()> {
        for problem in problems.iter() {
            if !self.problems.iter().any(|told| told == problem) {
                (self.tell)(News::Problem(problem))?;
                self.problems.push(problem.into());
            }
        }
        if is_whole_list {
            if problems.is_empty() && !self.problems.is_empty() {
                (self.tell)(News::Mended)?;
            }
            self.problems = problems.iter().map(String::from).collect();
        }
        Ok(())
    }
}

/// What makes a result worth printing again.
fn news(solution: &SolutionReport) -> impl PartialEq {
    let failure = solution
        .failure
        .as_ref()
        .map(|failure| (failure.verdict, &failure.input, &failure.expected));
    (&solution.source, solution.stored, solution.generated, failure)
}
