//! From the files of code.golf's repository to puzzles that judge as the site does.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytesize::ByteSize;
use golf_compare::OneOf;
use golf_judge::problem::Problems;
use golf_judge::workspace::{Workspace, check_name};

use super::catalog::{self, ListedHole};
use super::reply::Reply;
use super::runs::{FixedTest, OutputLayout, parse_tests, runs};
use super::statement::{SITE, statement};
use crate::import::cases::{ForeignCase, Given};
use crate::import::package::Package;
use crate::import::puzzle::{Foreign, Imported, add_cases, exists};

const CATALOG: &str = "config/data/holes.toml";
const LARGEST_FILE: ByteSize = ByteSize::mib(8);
const LIMITS: [&str; 3] = ["hole = true", r#"timeout = "5s""#, r#"output = "128KiB""#];

// The site's Go code treats these holes in its own way, and no data shows it.
const QUINE: &str = "quine";
/// This hole turns the tests of that one around, and ignores case.
const INVERSE: (&str, &str) = ("css-colors-inverse", "css-colors");
/// Their tests only seed a generator. A Go file beside the tests shows that too, if it is there.
const SEEDED: [&str; 4] = ["binary-lambda-calculus", "brainfuck", "day-of-week", "dfa-simulator"];

const GENERATED: &str =
    "the site makes its tests on each run; `golf import HOLE CHECKOUT` shows how to get some";
const UNKNOWN_JUDGE: &str = "it is judged in a way that golf does not know";
const NO_OUTPUT: &str = "its expected output is blank, which never passes";

pub struct Checkout {
    package: Package,
    holes: Vec<ListedHole>,
}

/// What became of each hole.
#[derive(Default)]
pub struct AllHoles {
    pub imported: Vec<Imported>,
    /// The ids that a puzzle has already.
    pub present: Vec<String>,
    /// Ids, each with the reason why data cannot describe it.
    pub left_out: Vec<(String, &'static str)>,
    pub problems: Problems,
}

/// The error for a hole, by its id, whose tests only a reply of the site holds.
#[derive(Debug)]
pub struct NeedsRuns(pub String);

impl std::fmt::Display for NeedsRuns {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "the site makes the tests of `{}` on each run, and golf uses no network", self.0)
    }
}

impl std::error::Error for NeedsRuns {}

/// A puzzle, or the reason why data cannot describe one.
type Described = Result<Foreign, &'static str>;

impl Checkout {
    pub fn is_at(folder: &Path) -> bool {
        folder.join(CATALOG).exists()
    }

    pub fn open(folder: &Path) -> Result<Self> {
        let package = Package::open(folder)?;
        let text = package.text(CATALOG, LARGEST_FILE)?.with_context(|| {
            format!(
                "{}: it has no {CATALOG}; name a clone of https://github.com/code-golf/code-golf",
                folder.display()
            )
        })?;
        let holes = catalog::parse(&text).with_context(|| package.shown(CATALOG))?;
        Ok(Self { package, holes })
    }

    /// Makes a puzzle of one hole, under the hole's own id. With a `reply`, a puzzle that is there
    /// already gains its new cases.
    pub fn import(
        &self,
        workspace: &Workspace,
        name: &str,
        reply: Option<&Reply>,
    ) -> Result<Imported> {
        let hole = catalog::find(&self.holes, name)?;
        let id = hole.id();
        if let Some(reply) = reply.filter(|_| exists(workspace, &id)) {
            let puzzle = workspace.puzzle(&id)?;
            ensure!(
                puzzle.config.hole,
                "cases/{id}: it exists already, and is no hole; rename or remove it first"
            );
            let cases = if has_one_answer(hole) {
                reply.new_cases(hole, Some(&puzzle))?
            } else {
                Vec::new()
            };
            return add_cases(workspace, &id, "a reply of code.golf", cases);
        }
        match self.read(hole, reply)? {
            Ok(foreign) => foreign.write(workspace, &id),
            Err(GENERATED) => Err(NeedsRuns(id).into()),
            Err(reason) => {
                bail!("`{id}` cannot be imported: {reason}; write its cases with `golf new`")
            }
        }
    }

    pub fn import_all(&self, workspace: &Workspace) -> AllHoles {
        let mut all = AllHoles::default();
        for hole in &self.holes {
            let id = hole.id();
            match all.problems.keep(self.read(hole, None)) {
                Some(Ok(_)) if exists(workspace, &id) => all.present.push(id),
                Some(Ok(foreign)) => {
                    all.imported.extend(all.problems.keep(foreign.write(workspace, &id)))
                }
                Some(Err(reason)) => all.left_out.push((id, reason)),
                None => {}
            }
        }
        all
    }

    fn read(&self, hole: &ListedHole, reply: Option<&Reply>) -> Result<Described> {
        let id = hole.id();
        check_name(&id)?;
        // Go cannot embed a file with `√` in its name.
        let file = format!("config/hole-answers/{}.txt", id.replace('√', "root-"));
        let answer = self.package.text(file, LARGEST_FILE)?;
        let described = match &answer {
            Some(answer) => with_fixed_answer(hole, answer),
            None if id == QUINE => {
                // The site does not forgive a final newline.
                let settings = vec![r#"compare = "quine""#.into()];
                Ok(Foreign { settings, verbatim: true, ..Foreign::default() })
            }
            None => match (self.fixed_tests(hole)?, reply) {
                (Some(tests), _) => with_arguments(hole, tests),
                _ if !has_one_answer(hole) => Err(UNKNOWN_JUDGE),
                (None, Some(reply)) => with_generated_tests(hole, reply.new_cases(hole, None)?),
                (None, None) => Err(GENERATED),
            },
        };
        Ok(described.map(|mut foreign| {
            let ignores_case = hole.case_fold || id == INVERSE.0;
            foreign.settings.extend(ignores_case.then(|| "ignore-case = true".into()));
            foreign.settings.extend(LIMITS.map(String::from));
            let aliases = Some(&hole.aliases).filter(|all| !all.is_empty());
            foreign
                .settings
                .extend(aliases.map(|all| format!("aliases = {}", toml::Value::from(all.clone()))));
            foreign.settings.extend(
                hole.category.as_deref().map(|it| format!("category = {}", toml::Value::from(it))),
            );
            let answer = answer.as_deref().unwrap_or_default();
            Foreign {
                format: "code.golf",
                title: Some(hole.name.clone()),
                url: Some(format!("{SITE}{id}")),
                statement: Some(statement(hole, answer, &mut foreign.omissions)),
                ..foreign
            }
        }))
    }

    /// All the tests that the site has for a hole, or `None` if it makes more.
    fn fixed_tests(&self, hole: &ListedHole) -> Result<Option<Vec<FixedTest>>> {
        let id = hole.id();
        let file =
            format!("hole/fixed-tests/{}.txt", if id == INVERSE.0 { INVERSE.1 } else { &id });
        let Some(text) = self.package.text(&file, LARGEST_FILE)? else { return Ok(None) };
        let mut tests = parse_tests(&text);
        ensure!(
            !tests.is_empty(),
            "{}: it has no tests; restore the file with git",
            self.package.shown(file)
        );
        if id == INVERSE.0 {
            tests.iter_mut().for_each(|test| std::mem::swap(&mut test.input, &mut test.output));
            return Ok(Some(tests));
        }
        // A hole that lists several outputs for one input has Go code only to choose among them.
        let inputs: HashSet<_> = tests.iter().map(|test| &test.input).collect();
        let lists_choices = hole.output_delimiter.is_some() && inputs.len() < tests.len();
        let has_code = self.package.has(format!("hole/{id}.go")) || SEEDED.contains(&&*id);
        let has_outputs = tests.iter().any(|test| !test.output.is_empty());
        Ok((has_outputs && (lists_choices || !has_code)).then_some(tests))
    }
}

/// Whether a reply's answer is the only right one, but for its order.
fn has_one_answer(hole: &ListedHole) -> bool {
    hole.output_delimiter.is_none() && hole.id() != QUINE
}

/// The cases are only examples of what the site may ask.
fn with_generated_tests(hole: &ListedHole, cases: Vec<ForeignCase>) -> Described {
    let settings = [r#"form = "args""#, "derived = true"]
        .map(String::from)
        .into_iter()
        .chain(any_order(hole)?);
    Ok(Foreign { settings: settings.collect(), cases, ..Foreign::default() })
}

fn with_fixed_answer(hole: &ListedHole, answer: &str) -> Described {
    if answer.trim().is_empty() {
        return Err(NO_OUTPUT);
    }
    if hole.output_delimiter.is_some() {
        return Err(UNKNOWN_JUDGE);
    }
    let output = answer.trim_end_matches('\n').to_owned() + "\n";
    Ok(Foreign {
        settings: Vec::from_iter(any_order(hole)?),
        cases: vec![ForeignCase::new("answer", Given::Stdin(Vec::new()), output)],
        ..Foreign::default()
    })
}

fn with_arguments(hole: &ListedHole, tests: Vec<FixedTest>) -> Described {
    let mut settings = vec![r#"form = "args""#.to_owned()];
    let layout = match (hole.output_delimiter.as_deref(), any_order(hole)?) {
        (None, compare) => {
            settings.extend(compare);
            let has_blocks = tests.iter().any(|test| test.output.contains('\n'));
            if has_blocks { OutputLayout::Blocks } else { OutputLayout::Lines }
        }
        (Some("\n"), None) => {
            settings.push(r#"one-of = "line""#.into());
            OutputLayout::Choices(OneOf::Line)
        }
        (Some("\n\n"), None) => {
            settings.push(r#"one-of = "block""#.into());
            OutputLayout::Choices(OneOf::Block)
        }
        _ => return Err(UNKNOWN_JUDGE),
    };
    let cases = runs(tests, layout).ok_or(UNKNOWN_JUDGE)?;
    Ok(Foreign { settings, cases, ..Foreign::default() })
}

/// The setting for a hole whose items may come in any order.
fn any_order(hole: &ListedHole) -> Result<Option<String>, &'static str> {
    match hole.multiset_item_delimiter.as_deref() {
        None => Ok(None),
        Some("\n") => Ok(Some(r#"compare = "unordered-lines""#.into())),
        Some("\n\n") => Ok(Some(r#"compare = "unordered-blocks""#.into())),
        Some(_) => Err(UNKNOWN_JUDGE),
    }
}
