//! The expression search, with rustc's word on each answer.

use std::cell::RefCell;

use anyhow::{Context, Result, anyhow, bail, ensure};
use golf_expr::{
    Entries, Findings, Hooks, IntType, KeyedTable, Query, SearchLimits, Statistics, Variable,
    search, witness,
};
use golf_judge::build::{Built, Program, Rejection, Settings, Toolchain, Unit, build_many};
use golf_judge::process::{Cancel, End};
use golf_judge::tools::{Cache, Tools};
use golf_judge::workspace::{Config, Form};
use tempfile::TempDir;

/// Builds and runs expressions. It needs no workspace, and its builds are not worth keeping.
pub struct Evaluator {
    tools: Tools,
    _folder: TempDir,
}

impl Evaluator {
    pub fn new() -> Result<Self> {
        let folder = TempDir::new().context("cannot make a temporary folder; check TMPDIR")?;
        let toolchain = Toolchain::find()?;
        // Ctrl-C with answers in hand means "show them now", so it does not stop their builds.
        let tools = Tools::new(toolchain, Cache::open(folder.path())?, Cancel::default())?;
        Ok(Self { tools, _folder: folder })
    }

    /// The value of `expression` on each row, as Rust shows it. It has `int_type` if it can.
    pub fn column(
        &self,
        variables: &[Variable],
        expression: &str,
        int_type: IntType,
    ) -> Result<Vec<String>> {
        let rows = variables.first().map_or(1, |first| first.values.len());
        if let Some(other) = variables.iter().find(|other| other.values.len() != rows) {
            let (first, name, count) = (&variables[0].name, &other.name, other.values.len());
            bail!(
                "the lengths differ: {rows} for `{first}` and {count} for `{name}`; give each one value a row"
            );
        }
        let build = |expected| self.build(&witness::evaluator(variables, expression, expected));
        let program = match build(Some(int_type.into()))? {
            Ok(program) => program,
            Err(_) => build(None)?.map_err(|rejection| {
                let reason = reason(rejection);
                anyhow!("rustc refuses it: {reason}; write one Rust expression of the variables")
            })?,
        };
        let (values, end) = self.run(&program, &witness::variables_input(variables, rows))?;
        if !end.is_success() && values.len() < rows {
            let value = |variable: &Variable| {
                format!(
                    " {}={}",
                    variable.name,
                    variable.value_type.container().show_value(variable.values[values.len()])
                )
            };
            let row: String = variables.iter().map(value).collect();
            bail!(
                "it {end} on row {} ({}); correct it, or leave that row out",
                values.len() + 1,
                row.trim()
            );
        }
        ensure!(values.len() == rows, "it must give a value, and print nothing");
        Ok(values)
    }

    /// The shortest answers that rustc confirms.
    pub fn search(
        &self,
        query: &Query,
        limits: &SearchLimits,
        cancel: &Cancel,
        progress: &(dyn Fn(&Statistics) + Sync),
    ) -> Result<Findings> {
        let failure = RefCell::new(None);
        let confirm = |answers: Vec<String>| {
            self.confirmed(query, &answers).unwrap_or_else(|error| {
                // Keeping the answers ends the search; they are never printed.
                failure.replace(Some(error));
                answers
            })
        };
        let findings = search(
            query,
            limits,
            Hooks { stop: &|| cancel.is_set(), progress, confirm: &confirm },
        )?;
        failure.take().map_or(Ok(findings), Err)
    }

    /// The expressions that rustc accepts and that are right on every row.
    fn confirmed(&self, query: &Query, expressions: &[String]) -> Result<Vec<String>> {
        let Tools { builder, cancel, .. } = &self.tools;
        let lay_out = |members: &[usize]| {
            let chosen: Vec<_> =
                members.iter().map(|&member| expressions[member].clone()).collect();
            (witness::source(query, &chosen), Vec::new())
        };
        let (members, mut right) = (Vec::from_iter(0..expressions.len()), Vec::new());
        for built in build_many(builder, members, &lay_out, Settings::default(), cancel)?.programs {
            let (printed, end) = self.run(&built.program, &witness::input(query))?;
            ensure!(end.is_success(), "the program that checks the answers {end}");
            right.extend(printed);
        }
        Ok(right)
    }

    /// Fails unless rustc agrees that `lookup` gives the table's entries.
    pub fn confirm_lookup(&self, table: &KeyedTable, lookup: &str) -> Result<()> {
        let KeyedTable { variable, keys, entries, .. } = table;
        let (entries, test) = match entries {
            Entries::Places { labels, .. } => (
                format!("{labels:?}"),
                format!("*golf_seen.entry({lookup}).or_insert(golf_entry)==golf_entry"),
            ),
            Entries::Integers(values, of) => (
                format!("{values:?}.map(|n:{}|n)", of.unwrap_or(IntType::I32)),
                format!("golf_entry=={lookup}"),
            ),
            Entries::Code(code) => {
                (format!("[{}]", code.join(",")), format!("golf_entry=={lookup}"))
            }
        };
        let seen = "let mut golf_seen=std::collections::HashMap::<usize,&str>::new();";
        let source = format!(
            "fn main(){{{seen}for({variable},golf_entry)in {keys:?}.into_iter().zip({entries}){{assert!({test})}}}}"
        );
        let advice = "give values of one type, with strings in double quotes";
        let program = self
            .build(&source)?
            .map_err(|it| anyhow!("--goal: rustc refuses it: {}; {advice}", reason(it)))?;
        let (_, end) = self.run(&program, "")?;
        ensure!(end.is_success(), "the program that checks the answer {end}");
        Ok(())
    }

    fn build(&self, source: &str) -> Result<Built<Program>> {
        match self.tools.builder.build_once(
            &Unit::whole(source),
            Settings::default(),
            &self.tools.cancel,
        )? {
            Err(rejection) if !rejection.is_lasting => bail!(rejection.message),
            built => Ok(built),
        }
    }

    /// The lines that `program` prints, and how it ends.
    fn run(&self, program: &Program, input: &str) -> Result<(Vec<String>, End)> {
        let (form, config) = (Form::default(), Config::default());
        let outcome = self.tools.runner(program, &form, &config).once(input.as_bytes().into())?;
        Ok((
            String::from_utf8_lossy(&outcome.stdout).lines().map(String::from).collect(),
            outcome.end,
        ))
    }
}

fn reason(rejection: Rejection) -> String {
    rejection.errors.into_iter().next().map_or(rejection.message, |error| error.message)
}

#[cfg(test)]
mod tests {
    use golf_expr::{parse_goal, parse_variable};

    use super::*;

    #[test]
    fn answers_that_are_refused_wrong_or_panic_are_dropped() {
        let variables = vec![parse_variable(IntType::U8, "n=0,200").unwrap()];
        let query =
            Query::new(IntType::U8, variables, parse_goal(IntType::U8, &["0", "144|9"]).unwrap());
        let evaluator = Evaluator::new().unwrap();
        let answers = ["n*2", "n<<9", "n*3", "n*n/n*2", "n+n"].map(String::from);
        assert_eq!(evaluator.confirmed(&query, &answers).unwrap(), ["n*2", "n+n"]);
    }
}
