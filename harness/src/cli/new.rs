use std::fs::File;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use golf_judge::command::{Status, console};
use golf_judge::workspace::{MAX_CASE, check_name, read_limited};

use super::flags::Place;
use crate::app::scaffold::{self, Pasted, PuzzlePart};
use crate::render::{self, NextSteps};

/// Start a puzzle, or add templates to one
#[derive(clap::Args)]
#[command(after_help = "\
It never overwrites a file, and says what to fill in.

Examples:
  golf new fizz                     a statement, one case and a commented puzzle.toml
  golf new rotate --cases -         paste a question's test cases, then Ctrl-D
  golf new xor --cases - --separator ' '    the output follows the last space
  golf new fizz --with domain       also domain.rs and a reference, for `golf prove`
  golf new sum --with random,judge  more files for a puzzle that exists")]
pub struct Args {
    /// The name of its folders under cases/ and solutions/
    puzzle: String,
    /// Also write these templates
    #[arg(long, value_name = "PART", value_enum, value_delimiter = ',')]
    with: Vec<PuzzlePart>,
    /// Take the test cases of a Stack Exchange question from this file; - is stdin
    #[arg(long, value_name = "FILE")]
    cases: Option<PathBuf>,
    /// What stands between the input and the output on each line, where golf cannot tell
    #[arg(long, value_name = "TEXT", requires = "cases", allow_hyphen_values = true)]
    separator: Option<String>,
}

pub fn run(place: &Place, Args { puzzle, with, cases, separator }: Args) -> Result<Status> {
    let workspace = place.workspace()?;
    check_name(&puzzle)?;
    let pasted = cases.as_deref().map(read_paste).transpose()?;
    let pasted =
        pasted.map(|(origin, bytes)| Pasted::new(bytes, &origin, separator.as_deref(), &puzzle));
    let pasted = pasted.transpose()?;
    let outcomes =
        scaffold::new(&workspace, &puzzle, &with, pasted.as_ref().map(|it| &it.bytes[..]))?;
    if let Some(Pasted { file, .. }) = &pasted {
        file.check()?;
        console::err(&render::pasted(file));
    }

    let mut next = NextSteps::new(place.hint(None));
    let reason = match pasted {
        Some(Pasted { file, .. }) => format!(
            "Save a plain function as solutions/{puzzle}/reference.fn.rs, and golfed ones as \
             NAME.fn.rs, under a line such as `{}`. Then judge them:",
            file.shape().signature_line()
        ),
        None => {
            format!("Fill them in, save an answer as solutions/{puzzle}/NAME.rs, and judge it:")
        }
    };
    next.add(&reason, &["check"], Some(&puzzle));
    if with.is_empty() {
        let reason =
            "For more than stored cases, add a template (reference, domain, random or judge):";
        next.add(reason, &["new", "--with", "domain"], Some(&puzzle));
    }
    console::out(&(render::scaffolded(&outcomes, "to do") + &next.render()))?;
    Ok(Status::Passed)
}

/// How messages name the paste, and its bytes.
fn read_paste(file: &Path) -> Result<(String, Vec<u8>)> {
    let (origin, bytes) = if file == Path::new("-") {
        if std::io::stdin().is_terminal() {
            console::err("Paste the test cases, then Ctrl-D.\n");
        }
        ("stdin".into(), read_limited(std::io::stdin(), MAX_CASE))
    } else {
        // Not `read_file`: a shell's `<(…)` is no plain file.
        let opened = File::open(file).context("cannot read it; check the path");
        (file.display().to_string(), opened.and_then(|file| read_limited(file, MAX_CASE)))
    };
    let bytes = bytes.with_context(|| origin.clone())?;
    Ok((origin, bytes))
}
