//! The expression search, with rustc's word on each answer.

use std::cell::RefCell;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::build::{Settings, Toolchain, Unit};
use crate::cache::Cache;
use crate::expr::{Findings, Hooks, Query, SearchLimits, Statistics, search, witness};
use crate::process::Cancel;
use crate::tools::Tools;
use crate::workspace::{Config, Form};

/// The shortest answers that the rustc of `directory` confirms.
pub fn confirmed_search(
    directory: &Path,
    query: &Query,
    limits: &SearchLimits,
    cancel: &Cancel,
    progress: &(dyn Fn(&Statistics) + Sync),
) -> Result<Findings> {
    // A query needs no workspace, and its builds are not worth keeping.
    let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
    let toolchain = Toolchain::find(directory)?;
    // Ctrl-C with answers in hand means "show them now", so it does not stop their builds.
    let tools = Tools::new(toolchain, Cache::open(folder.path())?, Cancel::default())?;

    let failure = RefCell::new(None);
    let confirm = |answers: Vec<String>| {
        confirmed(&tools, query, &answers).unwrap_or_else(|error| {
            // Keeping the answers ends the search; they are never printed.
            failure.replace(Some(error));
            answers
        })
    };
    let findings =
        search(query, limits, Hooks { stop: &|| cancel.is_set(), progress, confirm: &confirm })?;
    failure.take().map_or(Ok(findings), Err)
}

/// The expressions that rustc accepts and that are right on every row.
fn confirmed(tools: &Tools, query: &Query, expressions: &[String]) -> Result<Vec<String>> {
    let unit = Unit::whole(&witness::source(query, expressions));
    let built = tools.builder.build_once(&unit, Settings::default(), &tools.cancel)?;
    let program = match (built, expressions) {
        (Ok(program), _) => program,
        (Err(rejection), _) if !rejection.is_lasting => anyhow::bail!(rejection.message),
        (Err(_), [_]) => return Ok(Vec::new()),
        (Err(_), _) => {
            let (first, second) = expressions.split_at(expressions.len() / 2);
            let first = confirmed(tools, query, first)?;
            return Ok([first, confirmed(tools, query, second)?].concat());
        }
    };
    let (form, config, input) = (Form::default(), Config::default(), witness::input(query));
    let outcome = tools.runner(&program, &form, &config).once(input.as_bytes().into())?;
    ensure!(outcome.end.is_success(), "the program that checks the answers {}", outcome.end);
    Ok(String::from_utf8_lossy(&outcome.stdout).lines().map(String::from).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::expr::{Precedence, parse_goal, parse_variable};

    #[test]
    fn answers_that_are_refused_wrong_or_panic_are_dropped() {
        let folder = TempDir::new().unwrap();
        let toolchain = Toolchain::find(folder.path()).unwrap();
        let tools =
            Tools::new(toolchain, Cache::open(folder.path()).unwrap(), Cancel::default()).unwrap();
        let int_type = "u8".parse().unwrap();
        let query = Query {
            int_type,
            variables: vec![parse_variable(int_type, "n=0,200").unwrap()],
            goal: parse_goal(int_type, "0,144|9", None).unwrap(),
            precedence: Precedence::LOOSEST,
        };
        let answers = ["n*2", "n<<9", "n*3", "n*n/n*2", "n+n"].map(String::from);
        assert_eq!(confirmed(&tools, &query, &answers).unwrap(), ["n*2", "n+n"]);
    }
}
