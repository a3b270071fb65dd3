//! What the commands share: a workspace, a checker, and the flags that tune it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::app::kept::Shelf;
use crate::build::{Builder, Site, Toolchain};
use crate::cache::Cache;
use crate::check::{Checker, Depth, Plan};
use crate::exec::Stage;
use crate::process::{Interrupted, catch_interrupts, interrupted};
use crate::render::{self, Bar, Repeat, console};
use crate::report::{PuzzleReport, Report};
use crate::workspace::{
    Existing, MAX_SOURCE, Puzzle, Selection, Solution, Source, Workspace, read_file,
};

/// Where the command was pointed.
pub struct Place {
    /// The value of `-C`.
    directory: Option<PathBuf>,
}

#[derive(clap::Args, Default)]
pub struct Jobs {
    /// How many things to do at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

#[derive(clap::Args, Default)]
pub struct Work {
    #[command(flatten)]
    jobs: Jobs,
    /// Keep the built programs, but forget the cached results
    #[arg(long)]
    rerun: bool,
}

#[derive(clap::Args)]
pub struct Scope {
    /// PUZZLE, PUZZLE/NAME or a solution's path [default: everything]
    pub select: Vec<String>,
    /// Use this site's compiler flags
    #[arg(long, value_name = "NAME", value_enum, default_value_t)]
    pub site: Site,
    #[command(flatten)]
    pub work: Work,
}

pub struct Session {
    pub workspace: Workspace,
    pub checker: Checker,
    pub bar: Bar,
}

impl Place {
    pub fn new(directory: Option<PathBuf>) -> Self {
        Self { directory }
    }

    pub fn directory(&self) -> &Path {
        self.directory.as_deref().unwrap_or(Path::new("."))
    }

    pub fn workspace(&self) -> Result<Workspace> {
        Workspace::find(self.directory())
    }

    /// A session and its selection, or else all that stands in the way of either.
    pub fn select(&self, selectors: &[String], work: &Work) -> Result<(Session, Selection)> {
        let workspace = self.workspace()?;
        let mut selection = workspace.select(selectors);
        if selection.problems.is_empty()
            && selection.puzzles.iter().all(|puzzle| puzzle.solutions.is_empty())
        {
            bail!(
                "nothing is selected: there is no solution yet; save one as solutions/PUZZLE/NAME.rs"
            );
        }
        match selection.problems.keep(Session::open(workspace, work)) {
            Some(session) => Ok((session, selection)),
            None => Err(selection.problems.into()),
        }
    }

    /// The source of a solution, or of any file.
    pub fn source(&self, selector: &str) -> Result<Source> {
        match Path::new(selector) {
            path if path.is_file() => read_source(path),
            _ => Ok(self.workspace()?.solution(selector)?.1.source),
        }
    }

    pub fn repeat(&self, site: Site) -> Repeat {
        // A relative path, such as make's, is the one way that is known to work from here.
        let called =
            std::env::args_os().next().map(PathBuf::from).filter(|path| path.is_relative());
        let golf = called.unwrap_or_else(|| "golf".into());
        let directory = self.directory.iter().flat_map(|directory| [Path::new("-C"), directory]);
        let words = [golf.as_path()].into_iter().chain(directory);
        Repeat { golf: words.map(|word| word.to_string_lossy().into()).collect(), site }
    }

    /// Prints a report as `check` and `prove` do.
    pub fn print(&self, report: &Report, site: Site, json: bool) -> Result<()> {
        console::out(&if json {
            render::json(report)?
        } else {
            render::report(report, &self.repeat(site))
        })
    }
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        )
    }
}

impl Session {
    /// From here on, Ctrl-C stops the work in an orderly way; read stdin before this.
    pub fn open(workspace: Workspace, work: &Work) -> Result<Self> {
        catch_interrupts();
        let toolchain = Toolchain::find(workspace.root())?;
        let cache = Cache::open(&workspace.root().join("target/golf"))?;
        let (stage, bar) = (Stage::new(&cache)?.into(), Bar::default());
        let shown = bar.clone();
        let checker = Checker {
            builder: Builder { toolchain, cache },
            stage,
            jobs: work.jobs.count(),
            rerun: work.rerun,
            on_progress: Box::new(move |progress| shown.update(progress)),
        };
        Ok(Self { workspace, checker, bar })
    }

    pub fn check(&self, selection: &Selection, plan: Plan) -> Result<Report> {
        let mut report = self.checker.check(selection, plan);
        self.bar.clear();
        if interrupted() {
            console::err("\ninterrupted; the same command goes on from here\n");
            bail!(Interrupted);
        }
        if let Err(error) = report.puzzles.iter().try_for_each(|puzzle| self.keep(puzzle, plan)) {
            report.notes.push(crate::visible::visible(format!("no version was kept: {error:#}")));
        }
        Ok(report)
    }

    /// Keeps each answer that has passed a full check.
    pub fn keep(&self, puzzle: &PuzzleReport, plan: Plan) -> Result<()> {
        if plan.depth != Depth::Stored && plan.site == Site::default() {
            for solution in puzzle.solutions.iter().filter(|solution| solution.rank.is_some()) {
                Shelf::of(&self.workspace, &puzzle.name, &solution.name).keep(&solution.source)?;
            }
        }
        Ok(())
    }

    /// Saves an answer. A file that it replaces is set aside first, so that nothing is lost.
    pub fn save(&self, puzzle: &Puzzle, solution: &Solution) -> Result<()> {
        let shelf = Shelf::of(&self.workspace, &puzzle.name, &solution.name);
        let source = solution.source.text();
        match puzzle.solutions.iter().find(|old| old.name == solution.name) {
            None => self.workspace.save(&solution.path, source.as_bytes(), Existing::Keep)?,
            Some(old) => {
                // Read again: the file may have been saved since the puzzle was.
                let path = self.workspace.root().join(&old.path);
                shelf.set_aside(read_source(&path)?.text())?;
                self.workspace.save(&old.path, source.as_bytes(), Existing::Replace)?;
            }
        }
        shelf.keep(source).map(drop)
    }
}

pub fn read_source(path: &Path) -> Result<Source> {
    (read_file(path, MAX_SOURCE).and_then(|bytes| Source::decode(&bytes)))
        .with_context(|| path.display().to_string())
}

impl Drop for Session {
    fn drop(&mut self) {
        self.bar.clear();
    }
}
