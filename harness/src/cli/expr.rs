use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::flags::{Jobs, Place};
use super::{Status, console, progress};
use crate::app::expr::confirmed_search;
use crate::expr::{
    Findings, IntType, Precedence, Query, SearchEnd, SearchLimits, Statistics, parse_goal,
    parse_variable,
};
use crate::problem::Problems;
use crate::process::Cancel;
use crate::tools::Progress;
use crate::visible::{counted, thousands};
use crate::workspace::{parse_duration, parse_size};

/// Find the shortest expressions that give a goal
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  golf expr --type u8 --var n=48,50,54,56 --goal=0,2,6,8
  golf expr --var a=0,0,1,1 --var b=0,1,0,1 --goal=5,3,3,1       two variables
  golf expr --var n=1..=6 --goal=t,f,f,t,f,f                     a condition
  golf expr --var n=1,2,3 --goal='4|9,20..=29,_'                 several right values
  golf expr --var n=1..=4 --goal=7,4,1,8 --modulo 10             only the last digit matters
  golf expr --var n=0..8 --goal=5,6,3,5,2,5,2,5 --max-literal 9999

Exit status: 0 found, 1 nothing found within the limits, 2 bad usage.")]
pub struct Args {
    /// The type of the variables and of an integer goal
    #[arg(long = "type", value_name = "TYPE", default_value = "i32")]
    int_type: IntType,
    /// A variable and its value on each row, like n=1,2,5..=9; may be repeated
    #[arg(long = "var", value_name = "NAME=VALUES")]
    variables: Vec<String>,
    /// For each row a value, a range, choices like 1|3, or _ for anything; or true and false
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true)]
    goal: String,
    /// Only (EXPRESSION)%M must meet the goal
    #[arg(long, value_name = "M")]
    modulo: Option<String>,
    /// Add and count brackets where an answer binds more loosely than OPERATOR; ! is the tightest
    #[arg(long, value_name = "OPERATOR")]
    binds: Option<Precedence>,
    /// The largest literal to try
    #[arg(long, value_name = "N", default_value_t = SearchLimits::default().max_literal)]
    max_literal: u32,
    /// The longest expression to try
    #[arg(long, value_name = "BYTES", default_value = "24", value_parser = value_parser!(u8).range(1..=64))]
    max_length: u8,
    /// The most expressions to print
    #[arg(long, value_name = "N", default_value = "10", value_parser = value_parser!(u16).range(1..=1000))]
    answers: u16,
    /// The most time to search
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    budget: Duration,
    /// The most memory for stored expressions; past it the search goes on more slowly
    #[arg(long, value_name = "SIZE", default_value = "1GiB", value_parser = parse_size)]
    memory: u64,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    fn query(&self) -> Result<Query> {
        let (int_type, mut problems) = (self.int_type, Problems::default());
        let variables = (self.variables.iter())
            .filter_map(|text| problems.keep(parse_variable(int_type, text).context("--var")))
            .collect();
        let goal = parse_goal(int_type, &self.goal, self.modulo.as_deref()).context("--goal");
        let Some(goal) = problems.keep(goal).filter(|_| problems.is_empty()) else {
            return Err(problems.into());
        };
        let precedence = self.binds.unwrap_or(Precedence::LOOSEST);
        Ok(Query { int_type, variables, goal, precedence })
    }

    fn limits(&self) -> SearchLimits {
        SearchLimits {
            max_literal: self.max_literal,
            max_length: self.max_length.into(),
            max_answers: self.answers.into(),
            budget: self.budget,
            memory: self.memory.try_into().unwrap_or(usize::MAX),
            jobs: self.jobs.count(),
        }
    }
}

pub fn run(place: &Place, args: Args) -> Result<Status> {
    let query = args.query()?;
    let cancel = Cancel::on_signals()?;
    let progress = |statistics: &Statistics| {
        let Statistics { length, found, tried, .. } = *statistics;
        let step = &format!("{length} bytes, {found} found");
        progress::update(Progress { step, done: tried, total: None });
    };
    let findings = confirmed_search(place.directory(), &query, &args.limits(), &cancel, &progress)?;

    console::data(findings.expressions.iter().map(|text| format!("{text}\n")).collect::<String>())?;
    console::err(&summary(&findings));
    if findings.end == SearchEnd::Stopped {
        cancel.check().unwrap_or_else(|interrupted| interrupted.pass_on());
    }
    Ok(Status::passed_if(findings.end == SearchEnd::Found))
}

fn summary(Findings { end, statistics, .. }: &Findings) -> String {
    let Statistics { tried, elapsed, length_completed, memory_capped, .. } = *statistics;
    let totals = format!(
        "tried {} expressions in {:.3} s; fully searched up to {}\n",
        thousands(tried),
        elapsed.as_secs_f64(),
        counted(length_completed as u64, "byte")
    );
    let advice = match end {
        SearchEnd::Found => "",
        SearchEnd::Stopped => "nothing found before the interrupt\n",
        SearchEnd::Budget => {
            "nothing found in time; raise --budget, or try another --max-literal\n"
        }
        SearchEnd::MaxLength => "nothing found; raise --max-length or --max-literal\n",
    };
    let memory = if memory_capped {
        "the memory cap was reached; a larger --memory may search further\n"
    } else {
        ""
    };
    [&totals, advice, memory].concat()
}
