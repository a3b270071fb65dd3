use std::collections::HashMap;
use std::num::NonZeroU16;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;
use golf_expr::{
    Entries, Findings, Goal, IntType, KeyedTable, Precedence, Query, SearchEnd, SearchLimits,
    Statistics, cells, parse_classes, parse_goal, parse_keys, parse_modulus, parse_variable,
};
use golf_judge::command::{Status, console, progress};
use golf_judge::problem::Problems;
use golf_judge::process::Cancel;
use golf_judge::tools::Progress;
use golf_judge::visible::{counted, thousands};
use golf_judge::workspace::{parse_duration, parse_size};

use super::flags::Jobs;
use crate::app::expr::Evaluator;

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
  golf expr --var n=1..=30 --goal-expr 'n%3==0&&n%5==0'          the goal of an expression
  golf expr --var n=1,22,333 --distinct --modulo 3               any three different values
  golf expr --var 'c:u8=b\"xyz\"' --type usize --goal=0,1,2       a variable with its own type
  golf expr --var 's:&str=one,two,six' --goal=1,2,6              a hash of strings

Exit status: 0 found, 1 nothing found within the limits, 2 bad usage.")]
pub struct Args {
    /// The type of an integer goal, and of the variables that name none
    #[arg(long = "type", value_name = "TYPE", default_value = "i32")]
    int_type: IntType,
    /// A variable and its value on each row, like n=1,2,5..=9 or c:u8=b'a',0x62; may be repeated
    #[arg(long = "var", value_name = "NAME[:TYPE]=VALUES")]
    variables: Vec<String>,
    /// For each row a value, a range, choices like 1|3, or _ for anything; or true and false
    #[arg(long, value_name = "VALUES", allow_hyphen_values = true, required_unless_present_any = ["goal_expr", "distinct"])]
    goal: Option<String>,
    /// The goal is this Rust expression's value on each row
    #[arg(long, value_name = "EXPRESSION", allow_hyphen_values = true, conflicts_with = "goal")]
    goal_expr: Option<String>,
    /// Any values will do, if rows with different goals get different ones; with no goal, all differ
    #[arg(long)]
    distinct: bool,
    /// Only (EXPRESSION)%M must meet the goal
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    modulo: Option<String>,
    /// Add and count brackets where an answer binds more loosely than OPERATOR; . is the tightest
    #[arg(long, value_name = "OPERATOR")]
    binds: Option<Precedence>,
    /// The largest literal to try
    #[arg(long, value_name = "N", default_value_t = SearchLimits::default().max_literal)]
    max_literal: u32,
    /// The longest expression to try
    #[arg(long, value_name = "BYTES", default_value = "24", value_parser = value_parser!(u8).range(1..))]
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
    fn query(&self, evaluator: &Evaluator) -> Result<Query> {
        let (int_type, mut problems) = (self.int_type, Problems::default());
        let variables: Vec<_> = (self.variables.iter())
            .filter_map(|text| problems.keep(parse_variable(int_type, text).context("--var")))
            .collect();
        let has_variables = problems.is_empty();
        let modulus = self
            .modulo
            .as_ref()
            .and_then(|text| problems.keep(parse_modulus(int_type, text).context("--modulo")));
        let parse = |cells: &[&str]| {
            if self.distinct { parse_classes(cells) } else { parse_goal(int_type, cells) }
        };
        let goal = match (&self.goal, &self.goal_expr) {
            (Some(column), _) => parse(&cells(column)).context("--goal"),
            (_, Some(_)) if !has_variables => return Err(problems.into()),
            (_, Some(expression)) => (evaluator.column(&variables, expression, int_type))
                .and_then(|values| parse(&values.iter().map(String::as_str).collect::<Vec<_>>()))
                .context("--goal-expr"),
            _ => Ok(Goal::Distinct((0..variables.first().map_or(0, |v| v.values.len())).collect())),
        };
        let Some(goal) = problems.keep(goal).filter(|_| problems.is_empty()) else {
            return Err(problems.into());
        };
        ensure!(
            modulus.is_none() || !matches!(goal, Goal::Truths(_)),
            "--modulo: a truth value has no remainder; drop it, or give a goal of integers"
        );
        let precedence = self.binds.unwrap_or(Precedence::LOOSEST);
        Ok(Query { modulus, precedence, ..Query::new(int_type, variables, goal) })
    }

    /// The query, if its variable is a string.
    fn keyed(&self) -> Result<Option<KeyedTable>> {
        let strings = self.variables.iter().filter_map(|text| parse_keys(text).transpose()).next();
        let Some((name, keys)) = strings.transpose().context("--var")? else { return Ok(None) };
        ensure!(
            self.variables.len() == 1
                && self.goal_expr.is_none()
                && self.binds.is_none()
                && (self.distinct || self.modulo.is_none()),
            "--var: a string goes with --goal, or with --distinct and --modulo; drop the other variables and options"
        );
        let goal = self
            .goal
            .as_deref()
            .map_or(keys.clone(), |it| cells(it).into_iter().map(String::from).collect());
        ensure!(
            goal.len() == keys.len(),
            "the lengths differ: {} for `{name}` and {} for the goal; give each one value a row",
            keys.len(),
            goal.len()
        );
        let mut first = HashMap::new();
        if let Some((key, _)) =
            keys.iter().zip(&goal).find(|(key, value)| first.entry(*key).or_insert(*value) != value)
        {
            bail!("--goal: {key:?} has two values; keep one of its rows");
        }
        let size = self.modulo.as_ref().map(|it| it.parse::<NonZeroU16>()).transpose();
        let size =
            size.ok().context("--modulo: for strings, give a table's size from 1 to 65535")?;
        let entries = match self.distinct {
            true => Entries::Places { labels: goal, size: size.map(|it| it.get().into()) },
            false => Entries::of(goal, Some(self.int_type)),
        };
        Ok(Some(KeyedTable { variable: name.into(), keys, entries, control_bytes: false }))
    }

    fn limits(&self) -> SearchLimits {
        SearchLimits {
            max_literal: self.max_literal,
            max_length: self.max_length.into(),
            max_answers: self.answers.into(),
            budget: self.budget,
            memory: self.memory.try_into().unwrap_or(usize::MAX),
            jobs: self.jobs.count(),
            max_mask: self.max_literal.into(),
            ..SearchLimits::default()
        }
    }
}

pub fn run(args: Args) -> Result<Status> {
    let cancel = Cancel::on_signals()?;
    let evaluator = Evaluator::new()?;
    if let Some(table) = args.keyed()? {
        let started = Instant::now();
        let Some(lookup) = table.search(&|_| cancel.is_set() || started.elapsed() > args.budget)
        else {
            console::err("no hash was found; raise --budget or --modulo\n");
            return Ok(Status::Failed);
        };
        evaluator.confirm_lookup(&table, &lookup)?;
        console::data(lookup + "\n")?;
        return Ok(Status::Passed);
    }
    let query = args.query(&evaluator)?;
    let progress = |statistics: &Statistics| {
        let Statistics { length, best, tried, .. } = *statistics;
        let best = best.map(|best| format!(", best so far {best}")).unwrap_or_default();
        let step = &format!("{length} bytes{best}");
        progress::update(Progress { step, done: tried, total: None });
    };
    let findings = evaluator.search(&query, &args.limits(), &cancel, &progress)?;

    console::data(findings.expressions.iter().map(|text| format!("{text}\n")).collect::<String>())?;
    console::err(&summary(&findings));
    if findings.end == SearchEnd::Stopped {
        drop(evaluator);
        cancel.check().unwrap_or_else(|interrupted| interrupted.pass_on());
    }
    Ok(Status::passed_if(findings.end == SearchEnd::Found))
}

fn summary(Findings { expressions, end, statistics }: &Findings) -> String {
    let Statistics { tried, elapsed, length_completed, memory_capped, .. } = *statistics;
    let totals = format!(
        "tried {} expressions in {:.3} s; fully searched up to {}\n",
        thousands(tried),
        elapsed.as_secs_f64(),
        counted(length_completed as u64, "byte")
    );
    let advice = match end {
        SearchEnd::Found if expressions[0].len() > length_completed + 1 => {
            "a shorter one may exist; a larger --budget searches further\n"
        }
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
