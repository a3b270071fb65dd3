use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use golf_judge::command::{Status, console, progress};
use golf_judge::terminal;
use golf_judge::tools::Progress;
use golf_judge::visible::visible;
use golf_judge::workspace::parse_duration;
use golf_shorten::{Budget, Event};

use super::flags::{Place, Work};
use crate::app::shorten::{shorten, write};
use crate::render;

/// Search for a shorter source that passes, and print it
#[derive(clap::Args)]
#[command(after_help = "\
Only the source goes to stdout. Ctrl-C ends the search and prints the best so far.

Examples:
  golf shorten sum/mine
  golf shorten sum/mine --budget 10m --write
  golf shorten sum/reference | golf add sum machine -")]
pub struct Args {
    /// PUZZLE/NAME or a solution's path
    solution: String,
    /// How long to take, the last proof included
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    budget: Duration,
    /// End after about N candidates, not at a time; the run then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "budget")]
    candidates: Option<u64>,
    /// Another seed takes other steps
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the result over the answer, keeping the old version
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    work: Work,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.ranked(&args.work.ranking)?;
    let (puzzle, original) = workspace.solution(&args.solution)?;
    ensure!(
        !(args.write && original.is_reference()),
        "{}: a reference stays readable; drop --write, and save the result with `golf add`",
        original.path
    );
    let session = args.work.open(workspace)?;
    let (started, source) = (Instant::now(), original.source.text());
    let budget = args.candidates.map_or(Budget::Time(args.budget), Budget::Candidates);
    let measure = puzzle.config.score;
    let found =
        shorten(&session, &puzzle, &original, budget, args.seed, &mut |event| match event {
            Event::Gain(source) => console::err(&render::gain(source, measure, started.elapsed())),
            Event::Setback(source) => {
                console::err(&render::setback(source, measure, started.elapsed()))
            }
            Event::Round { screened, best } => {
                let step = &format!("{best} {} so far; candidates", measure.name());
                progress::update(Progress { step, done: screened, total: args.candidates });
            }
        })?;
    let result = &found.report.solutions[0];
    if !result.passed() {
        console::err(&terminal::failure(&puzzle.name, result, Some(&place.hint(None))));
        console::err("only a passing answer can be shortened; fix it first\n");
        return Ok(Status::Failed);
    }
    console::err(&render::shortened(source, &found));
    console::data(found.best.saved() + "\n")?;
    if args.write && found.best.text() != source {
        let old =
            session.workspace.shown(&write(&session.workspace, &puzzle, &original, &found.best)?);
        console::err(
            &(visible(format!("wrote {}; the old version is in {old}", original.path)) + "\n"),
        );
    }
    Ok(Status::Passed)
}
