use std::time::Duration;

use anyhow::Result;

use super::Status;
use super::session::{Place, Scope, Session};
use crate::cache::Key;
use crate::check::{Depth, Plan, Shard, Trial};
use crate::report::Report;
use crate::visible::visible;
use crate::workspace::{Existing, Puzzle, Selection, parse_duration};

/// Run answers on every legal input
#[derive(clap::Args)]
#[command(after_help = "\
A proof that is interrupted or out of budget resumes where it stopped.

Examples:
  golf prove sum/mine
  golf prove --budget 30s       at most 30 seconds for each solution
  golf prove --shard 2/4        a quarter of each domain, for a CI matrix
  golf prove --pin              save each counterexample as a stored case")]
pub struct Args {
    /// The most time for each solution [default: no limit; 10s for a puzzle with only random.rs]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    budget: Option<Duration>,
    /// Run only the I-th of N disjoint parts of the domain
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Save each counterexample as a stored case
    #[arg(long)]
    pin: bool,
    /// Start one process for each input, instead of using the batch runtime
    #[arg(long)]
    fresh_process: bool,
    /// Print one JSON object and nothing else
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scope: Scope,
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let (session, selection) = place.select(&args.scope.select, &args.scope.work)?;
    let depth = Depth::Proof { budget: args.budget, shard: args.shard.unwrap_or(Shard::WHOLE) };
    let plan = Plan { site: args.scope.site, fresh_process: args.fresh_process, ..Plan::to(depth) };
    let mut report = session.check(&selection, plan)?;
    for Puzzle { name, domain, random, .. } in
        selection.puzzles.iter().map(|selected| &selected.puzzle)
    {
        if domain.is_none() {
            let instead =
                if random.is_some() { "it was fuzzed" } else { "only its stored cases ran" };
            report
                .notes
                .push(visible(format!("{name} has no domain.rs, so nothing is proved: {instead}")));
        }
    }
    if let Some(Shard { index, count: count @ 2.. }) = args.shard {
        report
            .notes
            .push(format!("this was shard {}/{count}; a proof needs all of them", index + 1));
    }
    if args.pin {
        pin(&session, &selection, plan, &mut report)?;
    }
    place.print(&report, args.scope.site, args.json)?;
    Status::of(report)
}

fn pin(session: &Session, selection: &Selection, plan: Plan, report: &mut Report) -> Result<()> {
    for puzzle in selection.puzzles.iter().map(|selected| &selected.puzzle) {
        let trial = Trial::new(&session.checker, puzzle, plan);
        let solutions =
            report.puzzles.iter().filter(|p| p.name == puzzle.name).flat_map(|p| &p.solutions);
        let failures = solutions.filter_map(|solution| solution.failure.as_ref());
        for failure in failures.filter(|failure| failure.has_input() && failure.case.is_none()) {
            let input = failure.input.as_bytes();
            let stem = format!("cases/{}/pinned-{:.8}", puzzle.name, Key::of(input).to_string());
            if session.workspace.root().join(format!("{stem}.in")).exists() {
                continue;
            }
            // The input comes last, so that a pin that was cut short is made again.
            let expected = trial.fresh_expected(input)?;
            session.workspace.save(format!("{stem}.out"), &expected, Existing::Replace)?;
            session.workspace.save(format!("{stem}.in"), input, Existing::Keep)?;
            report.notes.push(visible(format!("pinned {stem}.in")));
        }
    }
    Ok(())
}
