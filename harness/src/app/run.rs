//! `golf run`: one solution on one input.

use anyhow::Result;

use super::session::Session;
use crate::case::Input;
use crate::check::{Plan, Tried, try_input};
use crate::report::SolutionReport;
use crate::workspace::{Puzzle, Site, Solution, StoredCase};

/// The inner error reports a solution that does not build.
pub fn run(
    session: &Session,
    puzzle: &Puzzle,
    solution: &Solution,
    input: Input,
    case: Option<&StoredCase>,
    site: Option<Site>,
) -> Result<Result<Tried, Box<SolutionReport>>> {
    let plan = Plan { site, ..Plan::default() };
    Ok(try_input(&session.tools, puzzle, solution, input, case, plan)?.map_err(|failure| {
        let mut report = Box::new(SolutionReport::new(solution));
        report.fail(failure);
        report
    }))
}
