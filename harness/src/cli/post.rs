use anyhow::Result;
use golf_judge::command::{Status, console};
use golf_judge::terminal;
use golf_judge::workspace::{Selected, Selection};

use super::flags::{Place, Work};
use crate::app::post::post;
use crate::render;

/// Print a passing answer as a Code Golf Stack Exchange post
#[derive(clap::Args)]
#[command(after_help = "\
Earlier scores come from git history and from the kept versions. The link runs the answer on
Attempt This Online with the puzzle's compiler flags.

Examples:
  golf post sum/mine
  golf post sum/mine.fn --case large    with this case alone in the link
  golf post sum/mine > post.md")]
pub struct Args {
    /// PUZZLE/NAME or a solution's path
    solution: String,
    /// The stored case that the link runs [default: all for a function, else a short one]
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.ranked(&args.work.ranking)?;
    let (puzzle, solution) = workspace.solution(&args.solution)?;
    let name = puzzle.name.clone();
    let only = Selected { puzzle, solutions: vec![solution], whole: false, sound: true };
    let selection = Selection { puzzles: vec![only], ..Selection::default() };
    let (report, post) = post(&args.work.open(workspace)?, &selection, args.case.as_deref())?;
    if let Some(post) = post {
        console::notes(&post.notes);
        console::data(render::post(&post))?;
    } else if let Some(failed) = report.solutions().next() {
        console::err(&terminal::failure(&name, failed, Some(&place.hint(None))));
        console::notes(["a failing answer is not posted"]);
    }
    Status::of(report)
}
