use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::Status;
use super::session::{Place, Session, Work};
use crate::app::kept::Shelf;
use crate::build::Site;
use crate::render::{self, DIM, GOOD, WARN, console, paint};
use crate::shorten::{Effort, Event, Judge, Referee, shorten};
use crate::visible::{counted, visible};
use crate::workspace::{Existing, Puzzle, Solution, Source, Workspace, parse_duration};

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
    /// Another seed takes other steps
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save the result over the answer, keeping the old version
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    work: Work,
}

/// Longer sources are not shown as they come, only their sizes.
const LONGEST_SHOWN: usize = 400;

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let (puzzle, original) = workspace.solution(&args.solution)?;
    ensure!(
        !(args.write && original.is_reference()),
        "{}: a reference stays readable; drop --write, and save the result with `golf add`",
        original.path
    );
    let session = Session::open(workspace, &args.work)?;
    let (started, source) = (Instant::now(), original.source.text());
    let mut referee = Referee::new(&session.checker, &puzzle, &original, args.budget);
    let mut best = source.to_owned();
    if referee.prepare()? {
        best = shorten(source, args.seed, &mut referee, &mut |event| {
            session.bar.clear();
            console::err(&describe(event, started.elapsed()));
        })?;
        if best == source {
            referee.prove(source, Effort::Last)?;
        }
    }
    session.bar.clear();

    let report = referee.report.as_ref().context("no check was made")?;
    let result = &report.solutions[0];
    if !result.passed() {
        console::err(&render::failure(&puzzle.name, result, Some(&place.repeat(Site::default()))));
        console::err("only a passing answer can be shortened; fix it first\n");
        return Ok(Status::Failed);
    }
    let outcome = match source.len() - best.len() {
        0 => format!("nothing shorter than {} bytes", source.len()),
        _ => paint(GOOD, format!("{} -> {} bytes", source.len(), best.len())),
    };
    let (tried, checked) =
        (counted(referee.screened, "candidate"), render::checked(report, result));
    let claim = if result.complete { "proved on" } else { "not proved, but passed" };
    console::err(&format!("{outcome} after {tried}; {claim} {}\n", visible(checked)));
    if result.generated == 0 {
        let warning = "warning: only stored cases were run, and the result may fit just those; \
                       add a reference and a domain.rs or random.rs";
        console::err(&format!("{}\n", paint(WARN, warning)));
    }
    console::data(format!("{best}\n"))?;
    if args.write && best != source {
        write(&session.workspace, &puzzle, &original, &best)?;
    }
    Ok(Status::Passed)
}

fn describe(event: Event, elapsed: Duration) -> String {
    let (source, note) = match event {
        Event::Gain(source) if source.len() <= LONGEST_SHOWN => (source, visible(source)),
        Event::Gain(source) => (source, String::new()),
        Event::Setback(source) => (source, "a proof failed; back to this size".into()),
    };
    let line =
        format!("{:5.1}s {:5} bytes  {}", elapsed.as_secs_f64(), source.len(), paint(DIM, note));
    format!("{line}\n")
}

fn write(workspace: &Workspace, puzzle: &Puzzle, original: &Solution, best: &str) -> Result<()> {
    let Solution { path, name, source, .. } = original;
    let shelf = Shelf::of(workspace, &puzzle.name, name);
    let (old, new) = (shelf.keep(source.text())?, shelf.keep(best)?);
    let saved = std::fs::read(workspace.root().join(path)).ok();
    ensure!(
        saved
            .and_then(|bytes| Source::decode(&bytes).ok())
            .is_some_and(|now| now.text() == source.text()),
        "{path}: it changed during the search, so it was left alone; the result is in {}",
        workspace.shown(&new)
    );
    workspace.save(path, best.as_bytes(), Existing::Replace)?;
    let note = format!("wrote {path}; the old version is in {}", workspace.shown(&old));
    console::err(&format!("{}\n", visible(note)));
    Ok(())
}
