use std::time::Duration;

use anyhow::Result;
use golf_judge::check::{Depth, Plan};
use golf_judge::command::Status;
use golf_judge::inputs::Shard;
use golf_judge::workspace::parse_duration;

use super::flags::{Place, Scope};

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
    let report = session.prove(&selection, plan, args.pin)?;
    place.print(&report, args.scope.site, args.json)?;
    Status::of(report)
}
