//! The flags that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use golf_judge::command::{console, progress};
use golf_judge::process::Cancel;
use golf_judge::report::Report;
use golf_judge::session::Session;
use golf_judge::terminal::{self, RerunHint};
use golf_judge::workspace::{Measure, Selection, Site, Source, Workspace, scored_at};

use crate::render;

// Where the command was pointed.
#[derive(clap::Args, Default)]
pub struct Place {
    /// Look for the workspace from DIR upward, not from the working directory
    #[arg(short = 'C', value_name = "DIR", global = true)]
    directory: Option<PathBuf>,
    /// Use links that lead out of the workspace; only for one that you trust
    #[arg(long, global = true)]
    follow_links: bool,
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
    #[command(flatten)]
    pub ranking: Ranking,
}

#[derive(clap::Args, Default)]
pub struct Ranking {
    /// What to rank by [default: the puzzle's `score`, or else bytes]
    #[arg(long, value_name = "UNIT", value_parser = measures())]
    score: Option<Measure>,
    /// Rank by characters: short for --score chars
    #[arg(long, conflicts_with = "score")]
    chars: bool,
}

#[derive(clap::Args)]
pub struct Scope {
    /// PUZZLE, PUZZLE/NAME or a solution's path [default: everything]
    pub select: Vec<String>,
    /// Use this site's compiler flags [default: the puzzle's, or else code.golf's]
    #[arg(long, value_name = "NAME", value_parser = sites())]
    pub site: Option<Site>,
    #[command(flatten)]
    pub work: Work,
}

impl Place {
    /// The same, pointed elsewhere.
    pub fn at(&self, directory: Option<PathBuf>) -> Self {
        Self { directory, ..*self }
    }

    pub fn follows_links(&self) -> bool {
        self.follow_links
    }

    pub fn directory(&self) -> &Path {
        self.directory.as_deref().unwrap_or(Path::new("."))
    }

    pub fn workspace(&self) -> Result<Workspace> {
        let mut workspace = Workspace::find(self.directory())?;
        workspace.follows_links = self.follow_links;
        Ok(workspace)
    }

    pub fn ranked(&self, ranking: &Ranking) -> Result<Workspace> {
        let mut workspace = self.workspace()?;
        workspace.score = ranking.score.or(ranking.chars.then_some(Measure::Chars));
        Ok(workspace)
    }

    /// A session and its selection, or else all that stands in the way of either.
    pub fn select(&self, selectors: &[String], work: &Work) -> Result<(Session, Selection)> {
        let (session, selection) = self.select_any(selectors, work)?;
        selection.ensure_some()?;
        Ok((session, selection))
    }

    /// As [`Self::select`], even if there is no solution.
    pub fn select_any(&self, selectors: &[String], work: &Work) -> Result<(Session, Selection)> {
        let workspace = self.ranked(&work.ranking)?;
        let mut selection = workspace.select(selectors);
        match selection.problems.keep(work.open(workspace)) {
            Some(session) => Ok((session, selection)),
            None => Err(selection.problems.into()),
        }
    }

    /// The source of a solution, or of any file.
    pub fn source(&self, selector: &str) -> Result<Source> {
        let path = Path::new(selector);
        match self.workspace() {
            Ok(workspace) if !path.is_file() => Ok(workspace.solution(selector)?.1.source),
            Err(error)
                if path.extension().is_none_or(|ending| ending != "rs") && !path.exists() =>
            {
                Err(error)
            }
            workspace => {
                workspace.iter().try_for_each(|workspace| workspace.confine_own(path))?;
                let source = Source::read(path).with_context(|| selector.to_owned())?;
                Ok(scored_at(workspace.ok().as_ref(), path, source))
            }
        }
    }

    pub fn hint(&self, site: Option<Site>) -> RerunHint {
        // A relative path, such as make's, is the one way that is known to work from here.
        let called =
            std::env::args_os().next().map(PathBuf::from).filter(|path| path.is_relative());
        let golf = called.unwrap_or_else(|| "golf".into());
        RerunHint {
            golf,
            directory: self.directory.clone(),
            follows_links: self.follow_links,
            site,
        }
    }

    /// Prints a report as `check` and `prove` do.
    pub fn print(&self, report: &Report, site: Option<Site>, json: bool) -> Result<()> {
        console::out(&if json {
            render::json(report)?
        } else {
            terminal::report(report, &self.hint(site))
        })
    }
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(golf_judge::pool::cores, usize::from)
    }
}

impl Work {
    /// From here on, Ctrl-C stops the work in an orderly way; read stdin before this.
    pub fn open(&self, workspace: Workspace) -> Result<Session> {
        let mut session = Session::open(workspace, Cancel::on_signals()?, progress::update)?;
        (session.tools.jobs, session.tools.rerun) = (self.jobs.count(), self.rerun);
        Ok(session)
    }
}

pub fn sites() -> impl TypedValueParser<Value = Site> {
    one_of(Site::ALL, |site| PossibleValue::new(site.name()).help(site.summary()))
}

fn measures() -> impl TypedValueParser<Value = Measure> {
    one_of(Measure::ALL, |measure| PossibleValue::new(measure.name()))
}

fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    all: [T; N],
    word: fn(T) -> PossibleValue,
) -> impl TypedValueParser<Value = T> {
    let find = move |typed: String| all.into_iter().find(|&it| word(it).get_name() == typed);
    PossibleValuesParser::new(all.map(word)).map(move |typed| find(typed).expect("it is listed"))
}
