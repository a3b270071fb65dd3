use std::path::{Path, PathBuf};

use anyhow::Result;
use golf_judge::command::{Status, console};
use golf_judge::problem::Problems;
use golf_judge::process::Cancel;
use golf_judge::terminal;
use golf_judge::visible::counted;
use golf_judge::workspace::Records;

use super::flags::{Place, Work};
use crate::import::{self, AnswerFate, Checkout, Export, Listener, NeedsRuns, Reply};
use crate::render::{self, NextSteps};

/// Make puzzles from code.golf, Kattis, an oj folder or Competitive Companion
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("way").required(true).args(["puzzle", "all", "answers", "records", "listen"]),
    override_usage = "golf import [OPTIONS] <PUZZLE> <PATH>\n       \
                      golf import --all <CHECKOUT>\n       \
                      golf import --answers <FILE>\n       \
        golf import --records <FILE>\n       \
                      golf import --listen [--port <PORT>]",
    after_help = "\
It says what it could not carry over. A refused import writes nothing, and none overwrites.

Examples:
  golf import fizz-buzz ~/code-golf      a hole, from a clone of code.golf's repository
  golf import isbn ~/code-golf --runs -  a hole that makes its tests, from a reply of the site
  golf import --records scores.json      the shortest Rust score of each hole
  golf import --all ~/code-golf          every hole that data can describe
  golf import --answers export.json      your answers, from code.golf/golfer/export
  golf import abc100-a ~/abc100/a        the folder where `oj download` ran, or its test/
  golf import hello ~/packages/hello     an unpacked Kattis package
  golf import --listen                   what Competitive Companion sends, until Ctrl-C
  golf import castle - < castle.json     the same, from a file or stdin"
)]
pub struct Args {
    /// The name of the new puzzle, or of a hole
    #[arg(requires = "path")]
    puzzle: Option<String>,
    /// A folder, a JSON file, or - for JSON on stdin
    path: Option<PathBuf>,
    /// Keep the cases' bytes as they are, even if they are not text
    #[arg(long, conflicts_with_all = ["all", "answers", "records", "runs", "listen"])]
    verbatim: bool,
    /// Take the hole's cases from this saved reply of code.golf; - is stdin
    #[arg(long, value_name = "FILE", requires = "puzzle")]
    runs: Option<PathBuf>,
    /// Keep each hole's shortest Rust score, from code.golf's list of scores; - is stdin
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// Import every hole from this clone of code.golf's repository
    #[arg(long, value_name = "CHECKOUT")]
    all: Option<PathBuf>,
    /// Check and save the Rust answers in a golfer's export from code.golf
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    /// Take problems from the Competitive Companion browser extension
    #[arg(long)]
    listen: bool,
    /// The port to listen on; 0 takes any that is free
    #[arg(long, default_value_t = 10043, conflicts_with_all = ["puzzle", "all", "answers", "records"])]
    port: u16,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    match (args.puzzle.zip(args.path), args.all, args.answers) {
        (Some((name, path)), ..) => one(place, &name, &path, args.runs.as_deref(), args.verbatim),
        _ if let Some(scores) = args.records => records(place, &scores),
        (_, Some(checkout), _) => all(place, &checkout),
        (.., Some(export)) => answers(place, &export),
        _ => listen(place, args.port),
    }
}

fn one(
    place: &Place,
    name: &str,
    path: &Path,
    runs: Option<&Path>,
    verbatim: bool,
) -> Result<Status> {
    let workspace = place.workspace()?;
    let imported = match runs {
        Some(file) => Checkout::open(path)?.import(&workspace, name, Some(&Reply::read(file)?)),
        None => import::import(&workspace, name, path, verbatim),
    };
    if let Some(need) = imported.as_ref().err().and_then(|error| error.downcast_ref::<NeedsRuns>())
    {
        console::err(&render::needs_runs(need, path, &place.hint(None)));
        return Ok(Status::Broken);
    }
    let imported = imported?;
    let (name, mut next) = (&imported.name, NextSteps::new(place.hint(None)));
    if imported.omissions.iter().any(|omission| omission.needs_a_judge()) {
        let reason = "To accept other right outputs, write a judge:";
        next.add(reason, &["new", "--with", "judge"], Some(name));
    }
    let reason = format!("Save an answer as solutions/{name}/NAME.rs, and judge it:");
    next.add(&reason, &["check"], Some(name));
    console::out(&(render::imported(&imported) + &next.render()))?;
    Ok(Status::Passed)
}

fn records(place: &Place, file: &Path) -> Result<Status> {
    let holes = counted(import::import_records(&place.workspace()?, file)? as u64, "hole");
    let mut next = NextSteps::new(place.hint(None));
    next.add("See where you stand:", &["scores", "--summary"], None);
    console::out(&format!("{}: the records of {holes}\n{}", Records::FILE, next.render()))?;
    Ok(Status::Passed)
}

fn all(place: &Place, checkout: &Path) -> Result<Status> {
    let all = Checkout::open(checkout)?.import_all(&place.workspace()?);
    let mut next = NextSteps::new(place.hint(None));
    next.add("Save an answer as solutions/HOLE/NAME.rs, and judge it:", &["check"], None);
    console::out(&(render::all_holes(&all) + &next.render()))?;
    all.problems.into_result().map(|()| Status::Passed)
}

fn answers(place: &Place, file: &Path) -> Result<Status> {
    let (workspace, export) = (place.workspace()?, Export::read(file)?);
    let session = Work::default().open(workspace)?;
    let (mut problems, mut no_puzzle, mut passed) = (Problems::default(), Vec::new(), true);
    let answers = export.answers();
    console::notes(answers.is_empty().then_some("the export has no Rust answer"));
    for answer in answers {
        let fate = answer.add(&session);
        session.tools.cancel.check()?;
        match problems.keep(fate) {
            Some(AnswerFate::Checked(report)) if report.passed() => {
                console::out(&render::saved_answer(&report))?
            }
            Some(AnswerFate::Checked(report)) => {
                passed = false;
                console::out(&(terminal::failure(&answer.hole, &report, None) + "not saved\n\n"))?
            }
            Some(AnswerFate::Present(path)) => console::out(&render::present_answer(&path))?,
            Some(AnswerFate::NoPuzzle) => no_puzzle.push(&answer.hole),
            None => {}
        }
    }
    no_puzzle.dedup();
    console::out(&render::answers_left_out(&no_puzzle, export.in_other_languages()))?;
    problems.into_result().map(|()| Status::passed_if(passed))
}

fn listen(place: &Place, port: u16) -> Result<Status> {
    let (workspace, cancel) = (place.workspace()?, Cancel::on_signals()?);
    let listener = Listener::bind(port)?;
    console::out(&format!(
        "listening on {}; press Competitive Companion's button in your browser, or Ctrl-C to stop\n",
        listener.address()?
    ))?;
    listener.serve(&workspace, &cancel, |heard| console::out(&render::heard(&heard)))?;
    Ok(Status::Passed)
}
