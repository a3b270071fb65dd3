use std::io::IsTerminal;

use anyhow::{Context, Result, bail};
use golf_judge::case::Input;
use golf_judge::check::{Expected, Plan, try_input};
use golf_judge::command::{Status, console};
use golf_judge::report::SolutionReport;
use golf_judge::session::long_inputs;
use golf_judge::terminal;
use golf_judge::workspace::{MAX_CASE, Site, normalise_case, read_limited};

use super::flags::{Place, Work, sites};
use crate::render;

/// Run one solution on one input, and show what it printed
#[derive(clap::Args)]
#[command(after_help = "\
The input is written as in the puzzle's cases, whatever the solution's form.
Its output goes to stdout, and all else to stderr.

Examples:
  echo 1 2 | golf run sum/mine
  golf run sum/mine --case example
  golf run sum/mine.args -- 1 2")]
pub struct Args {
    /// PUZZLE/NAME or a solution's path
    solution: String,
    /// Take the input from this stored case, not from stdin
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Take the long input that a failure's report names
    #[arg(long, value_name = "ID", conflicts_with = "case")]
    saved: Option<String>,
    /// Use the bytes on stdin as they are
    #[arg(long, conflicts_with_all = ["case", "saved"])]
    verbatim: bool,
    /// Exact arguments for an answer that takes some; stdin is then not read
    #[arg(value_name = "ARGUMENTS", conflicts_with_all = ["case", "saved"])]
    arguments: Vec<String>,
    /// Use this site's compiler flags [default: the puzzle's, or else code.golf's]
    #[arg(long, value_name = "NAME", value_parser = sites())]
    site: Option<Site>,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    let (puzzle, solution) = workspace.solution(&args.solution)?;
    let typed = args.case.is_none() && args.saved.is_none() && args.arguments.is_empty();
    let typed = typed.then(|| read_stdin(args.verbatim || puzzle.config.verbatim)).transpose()?;
    let session = Work::default().open(workspace)?;
    let saved = args.saved.map(|id| long_inputs::load(&session.tools.cache, &id)).transpose()?;
    let text = &saved.or(typed).unwrap_or_default();
    let case = args.case.map(|name| puzzle.case(&name)).transpose()?;
    let arguments = Input::joined(&args.arguments);
    let input = match case {
        Some(case) => case.as_case().input,
        None => Input { text, args: Some(&arguments[..]).filter(|all| !all.is_empty()) },
    };
    let plan = Plan { site: args.site, ..Plan::default() };
    let tried = match try_input(&session.tools, &puzzle, &solution, input, case, plan)? {
        Ok(tried) => tried,
        Err(failure) => {
            let mut unbuilt = SolutionReport::new(&solution);
            unbuilt.fail(failure);
            console::err(&terminal::failure(&puzzle.name, &unbuilt, None));
            return Ok(Status::Failed);
        }
    };
    if let Expected::Illegal(refusal) = &tried.expected {
        let reason = String::from_utf8_lossy(refusal.stderr.trim_ascii());
        bail!(
            "the input is illegal: the reference {}; give one that the statement allows\n{reason}",
            refusal.end
        );
    }
    let beside = std::io::stdout().is_terminal() && matches!(tried.expected, Expected::Output(_));
    if !beside {
        console::out(&render::output(&tried))?;
    }
    console::err(&render::one_run(&tried, beside));
    Ok(Status::passed_if(tried.failure.is_none()))
}

fn read_stdin(verbatim: bool) -> Result<Vec<u8>> {
    if std::io::stdin().is_terminal() {
        console::err("Type the input, then Ctrl-D; or use --case NAME.\n");
    }
    let bytes = read_limited(std::io::stdin(), MAX_CASE).context("stdin")?;
    let advice =
        "stdin: it is not text in UTF-8 or UTF-16; add --verbatim to use its bytes as they are";
    normalise_case(bytes, verbatim).ok().context(advice)
}
