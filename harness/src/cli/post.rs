use std::cmp::Reverse;
use std::time::SystemTime;

use anyhow::{Result, ensure};

use super::Status;
use super::session::{Place, Session, Work};
use crate::app::history::{Answer, History, Score, fall};
use crate::app::kept::Shelf;
use crate::build::Site;
use crate::check::Plan;
use crate::render::{self, Post, WARN, console, paint};
use crate::visible::visible;
use crate::workspace::{Case, Puzzle, Selected, Selection, Solution, Workspace};

/// A post has room for 65,536 characters, and a link is better far below that.
const LONGEST_INPUT: usize = 8 * 1024;

/// Print a passing answer as a Code Golf Stack Exchange post
#[derive(clap::Args)]
#[command(after_help = "\
Earlier scores come from git history and from the kept versions. The link runs the answer on
Attempt This Online with our compiler flags.

Examples:
  golf post sum/mine
  golf post sum/mine.fn --case large    with this case's input in the link
  golf post sum/mine > post.md")]
pub struct Args {
    /// PUZZLE/NAME or a solution's path
    solution: String,
    /// The stored case that the link runs [default: a short one]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let (puzzle, solution) = workspace.solution(&args.solution)?;
    let case = match &args.case {
        Some(name) => Some(named_case(&puzzle, name)?.clone()),
        None => short_case(&puzzle).cloned(),
    };
    let name = puzzle.name.clone();
    let session = Session::open(workspace, &args.work)?;
    let only = Selected { puzzle, solutions: vec![solution.clone()], whole: false, sound: true };
    let selection = Selection { puzzles: vec![only], ..Selection::default() };
    let report = session.check(&selection, Plan::default())?;

    if let Some(failed) = report.solutions().find(|solution| !solution.passed()) {
        console::err(&render::failure(&name, failed, Some(&place.repeat(Site::default()))));
        note("a failing answer is not posted");
    }
    let status = Status::of(report)?;
    if status == Status::Passed {
        if case.is_none() {
            note("the link has no input, as no stored case is short text; add one that is");
        }
        let earlier = earlier_scores(&session.workspace, &name, &solution);
        console::data(render::post(&Post { solution: &solution, earlier, case: case.as_ref() }))?;
    }
    Ok(status)
}

fn fits_a_link(case: &Case) -> bool {
    case.input.len() <= LONGEST_INPUT && str::from_utf8(&case.input).is_ok()
}

fn named_case<'a>(puzzle: &'a Puzzle, name: &str) -> Result<&'a Case> {
    let case = puzzle.case(name)?;
    ensure!(
        fits_a_link(case),
        "{}: a link holds up to {LONGEST_INPUT} bytes of UTF-8 input; choose another case",
        case.path
    );
    Ok(case)
}

/// The shortest case that prints something, from the puzzle's examples if it has any.
fn short_case(puzzle: &Puzzle) -> Option<&Case> {
    puzzle.cases.iter().filter(|case| fits_a_link(case)).min_by_key(|case| {
        let is_example = ["example", "sample"].iter().any(|word| case.name.contains(word));
        (case.output.is_empty(), !is_example, case.input.len() + case.output.len())
    })
}

fn earlier_scores(workspace: &Workspace, puzzle: &str, solution: &Solution) -> Vec<usize> {
    let present = Score::at(SystemTime::now(), solution.source.bytes());
    let history = History::read(workspace).unwrap_or_else(|error| {
        note(&format!("no score comes from git: {error:#}"));
        History::default()
    });
    let mut scores = fall(history.of_answer(&Answer::new(puzzle, &solution.name)), present);
    let kept = Shelf::of(workspace, puzzle, &solution.name).versions();
    scores.extend(kept.iter().map(|version| Score::at(version.kept_at, version.source.bytes())));
    // Only the longer ones are ordered by time: the present is last, whatever a clock said.
    scores.retain(|score| score.bytes > present.bytes);
    scores.sort_by_key(|score| (score.time, Reverse(score.bytes)));
    let sizes = fall(scores, present).into_iter().map(|score| score.bytes);
    sizes.take_while(|&bytes| bytes > present.bytes).collect()
}

fn note(text: &str) {
    console::err(&format!("{} {}\n", paint(WARN, "note:"), visible(text)));
}
