use std::cell::RefCell;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use tempfile::TempDir;

use super::flags::{Jobs, Place};
use super::{Status, console, progress};
use crate::build::{Builder, Settings, Toolchain, Unit};
use crate::cache::Cache;
use crate::check::Progress;
use crate::exec::{Runner, Stage};
use crate::expr::{
    End, Hooks, IntType, Limits, Outcome, Precedence, Question, Statistics, parse_goal,
    parse_variable, search, witness,
};
use crate::problem::Problems;
use crate::process::{catch_interrupts, forget_interrupt, interrupted};
use crate::visible::{counted, thousands};
use crate::workspace::{Config, Form, parse_duration, parse_size};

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
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_literal)]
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
    fn question(&self) -> Result<Question> {
        let (int_type, mut problems) = (self.int_type, Problems::default());
        let variables = (self.variables.iter())
            .filter_map(|text| problems.keep(parse_variable(int_type, text).context("--var")))
            .collect();
        let goal = parse_goal(int_type, &self.goal, self.modulo.as_deref()).context("--goal");
        let Some(goal) = problems.keep(goal).filter(|_| problems.is_empty()) else {
            return Err(problems.into());
        };
        let precedence = self.binds.unwrap_or(Precedence::LOOSEST);
        Ok(Question { int_type, variables, goal, precedence })
    }

    fn limits(&self) -> Limits {
        Limits {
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
    let question = args.question()?;
    catch_interrupts();
    // A question needs no workspace, and its builds are not worth keeping.
    let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    let toolchain = Toolchain::find(place.directory())?;
    let builder = Builder { toolchain, cache: Cache::open(folder.path())? };

    let failure = RefCell::new(None);
    let progress = |statistics: &Statistics| {
        let Statistics { length, found, tried, .. } = *statistics;
        let step = &format!("{length} bytes, {found} found");
        progress::update(Progress { step, done: tried, total: None });
    };
    let confirm = |answers: Vec<String>| {
        // Ctrl-C with answers in hand means "show them now".
        forget_interrupt();
        confirmed(&builder, &question, &answers).unwrap_or_else(|error| {
            // Keeping the answers ends the search; they are never printed.
            failure.replace(Some(error));
            answers
        })
    };
    let hooks = Hooks { stop: &interrupted, progress: &progress, confirm: &confirm };
    let outcome = search(&question, &args.limits(), hooks);
    failure.take().map_or(Ok(()), Err)?;
    let outcome = outcome?;

    console::data(outcome.expressions.iter().map(|text| format!("{text}\n")).collect::<String>())?;
    console::err(&summary(&outcome));
    Ok(Status::passed_if(outcome.end == End::Found))
}

/// The expressions that rustc accepts and that are right on every row.
fn confirmed(
    builder: &Builder,
    question: &Question,
    expressions: &[String],
) -> Result<Vec<String>> {
    let unit = Unit::whole(&witness::source(question, expressions));
    let program = match (builder.build_once(&unit, Settings::default())?, expressions) {
        (Ok(program), _) => program,
        (Err(rejection), _) if !rejection.is_lasting => anyhow::bail!(rejection.message),
        (Err(_), [_]) => return Ok(Vec::new()),
        (Err(_), _) => {
            let (first, second) = expressions.split_at(expressions.len() / 2);
            let first = confirmed(builder, question, first)?;
            return Ok([first, confirmed(builder, question, second)?].concat());
        }
    };
    let stage = Stage::new(&builder.cache)?;
    let runner = Runner::new(&stage, &program, &Form::default(), &Config::default());
    let outcome = runner.fresh(witness::input(question).as_bytes())?;
    ensure!(outcome.end.is_success(), "the program that checks the answers {}", outcome.end);
    Ok(String::from_utf8_lossy(&outcome.stdout).lines().map(String::from).collect())
}

fn summary(Outcome { end, statistics, .. }: &Outcome) -> String {
    let Statistics { tried, elapsed, length_completed, memory_capped, .. } = *statistics;
    let totals = format!(
        "tried {} expressions in {:.3} s; fully searched up to {}\n",
        thousands(tried),
        elapsed.as_secs_f64(),
        counted(length_completed as u64, "byte")
    );
    let advice = match end {
        End::Found => "",
        End::Stopped => "nothing found before the interrupt\n",
        End::Budget => "nothing found in time; raise --budget, or try another --max-literal\n",
        End::MaxLength => "nothing found; raise --max-length or --max-literal\n",
    };
    let memory = if memory_capped {
        "the memory cap was reached; a larger --memory may search further\n"
    } else {
        ""
    };
    [&totals, advice, memory].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_that_are_refused_wrong_or_panic_are_dropped() {
        let folder = TempDir::new().unwrap();
        let toolchain = Toolchain::find(folder.path()).unwrap();
        let builder = Builder { toolchain, cache: Cache::open(folder.path()).unwrap() };
        let int_type = "u8".parse().unwrap();
        let question = Question {
            int_type,
            variables: vec![parse_variable(int_type, "n=0,200").unwrap()],
            goal: parse_goal(int_type, "0,144|9", None).unwrap(),
            precedence: Precedence::LOOSEST,
        };
        let answers = ["n*2", "n<<9", "n*3", "n*n/n*2", "n+n"].map(String::from);
        assert_eq!(confirmed(&builder, &question, &answers).unwrap(), ["n*2", "n+n"]);
    }
}
