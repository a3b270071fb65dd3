use std::collections::HashMap;

use anyhow::Result;

use super::Status;
use super::session::{Place, Scope, Session};
use crate::app::kept::Shelf;
use crate::app::saves::Saves;
use crate::check::{Depth, Plan};
use crate::problem::Problems;
use crate::process::{forget_interrupt, interrupted};
use crate::render::{self, Repeat, console};
use crate::report::{PuzzleReport, SolutionReport};
use crate::workspace::{Selected, Solution};

/// Check on every save
#[derive(clap::Args)]
#[command(after_help = "\
The stored cases come first, then the generated inputs. Ctrl-C ends it.

Examples:
  golf watch
  golf watch sum/mine")]
pub struct Args {
    #[command(flatten)]
    scope: Scope,
}

struct Watch {
    session: Session,
    repeat: Repeat,
    /// The latest word on each solution, by path.
    known: HashMap<String, Known>,
    problems: String,
}

#[derive(Default)]
struct Known {
    stored: Option<SolutionReport>,
    /// The full check of the same source, once it is in.
    full: Option<SolutionReport>,
}

pub fn run(place: &Place, Args { scope }: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    // A mistyped name would never come right; anything else may be mended while we watch.
    scope.select.iter().try_for_each(|selector| workspace.puzzle_name(selector).map(drop))?;
    let saves = Saves::watch(workspace.root());
    let session = Session::open(workspace, &scope.work)?;
    let mut watch = Watch {
        session,
        repeat: place.repeat(scope.site),
        known: HashMap::new(),
        problems: String::new(),
    };
    console::out("watching; Ctrl-C ends it\n")?;
    loop {
        watch.round(&scope.select)?;
        if console::reader_left() || !saves.next() {
            forget_interrupt();
            return Ok(Status::Passed);
        }
    }
}

impl Watch {
    /// One look at the workspace. A new save cuts it short.
    fn round(&mut self, selectors: &[String]) -> Result<()> {
        let selection = self.session.workspace.select(selectors);
        let mut problems = selection.problems;
        self.show_problems(&problems, false)?;
        let mut puzzles: Vec<&Selected> =
            selection.puzzles.iter().filter(|selected| selected.sound).collect();
        puzzles.sort_by_key(|selected| {
            !selected.solutions.iter().any(|solution| self.is_new(solution))
        });
        puzzles.retain(|selected| problems.keep(self.check(selected, Depth::Stored)).is_some());
        for selected in puzzles {
            problems.keep(self.check(selected, Depth::Samples));
        }
        self.session.bar.clear();
        if interrupted() { Ok(()) } else { self.show_problems(&problems, true) }
    }

    fn check(&mut self, Selected { puzzle, solutions, .. }: &Selected, depth: Depth) -> Result<()> {
        let plan = Plan { site: self.repeat.site, ..Plan::to(depth) };
        let unconfirmed = |solution: &&Solution| {
            self.known.get(&solution.path).is_some_and(|known| known.full.is_none())
        };
        // What was just saved need not wait for its rivals, which count for the distance to the leader.
        let first: Vec<Solution> = solutions.iter().filter(unconfirmed).cloned().collect();
        let turns = [&first[..], &puzzle.solutions[..]];
        for turn in &turns[usize::from(depth == Depth::Stored || first.is_empty())..] {
            let report = self.session.checker.check_all(puzzle, turn, plan)?;
            self.session.bar.clear();
            self.session.keep(&report, plan)?;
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
        let mut text = String::new();
        if depth == Depth::Stored {
            known.full = None;
            if solution.rank.is_some() {
                // The next save may cancel the full check, which would otherwise keep it.
                Shelf::of(&self.session.workspace, &puzzle.name, &solution.name)
                    .set_aside(&solution.source)?;
            }
            let before = previous
                .filter(|previous| previous.source != solution.source)
                .map(|previous| previous.bytes);
            text += &render::standing(puzzle, solution, before, self.rival(puzzle, solution));
        } else if solution.generated > 0 {
            text += &render::standing(puzzle, solution, None, None);
        }
        if is_watched && !text.is_empty() && !solution.reference {
            console::out(&(text + &render::failure(&puzzle.name, solution, Some(&self.repeat))))?;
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
        stored.is_none_or(|stored| stored.source != solution.source.text())
    }

    /// Shows problems when they change. Only the end of a round can tell that all are mended.
    fn show_problems(&mut self, problems: &Problems, is_whole_list: bool) -> Result<()> {
        let new =
            problems.iter().map(render::problem).filter(|problem| !self.problems.contains(problem));
        let mut text: String = new.collect();
        if is_whole_list {
            if problems.is_empty() && !self.problems.is_empty() {
                text += "the workspace is sound again\n";
            }
            self.problems = problems.iter().map(render::problem).collect();
        } else {
            self.problems += &text;
        }
        console::out(&text)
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
