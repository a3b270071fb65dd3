//! `golf run`: one solution on one input.

use anyhow::Result;

use super::session::Session;
use crate::build::Site;
use crate::check::{Plan, Trial, Tried};
use crate::report::SolutionReport;
use crate::workspace::{Puzzle, Solution};

/// The inner error reports a solution that does not build.
pub fn run(
    session: &Session,
    puzzle: &Puzzle,
    solution: &Solution,
    input: &[u8],
    site: Site,
) -> Result<Result<Tried, Box<SolutionReport>>> {
    let trial = Trial::new(&session.checker, puzzle, Plan { site, ..Plan::default() });
    Ok(trial.try_input(solution, input)?.map_err(|failure| {
        let mut report = Box::new(SolutionReport::new(solution));
        report.fail(failure);
        report
    }))
}
