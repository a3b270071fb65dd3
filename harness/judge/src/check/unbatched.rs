//! Why generated inputs got fresh processes, when that is no answer's doing.

use anyhow::Result;

use crate::build::{Settings, Unit};
use crate::case::Input;
use crate::exec::{Batching, Exec, ExecEnv, Mode, Requests, Runner};
use crate::report::PuzzleReport;
use crate::tools::Tools;
use crate::workspace::{Config, Form};

/// One note for the whole report, which takes the place of the solutions' own.
pub fn explain(tools: &Tools, puzzles: &mut [PuzzleReport]) -> Result<Option<String>> {
    let mut solutions: Vec<_> = puzzles.iter_mut().flat_map(|it| &mut it.solutions).collect();
    let is_deferral = |note: &String| note.starts_with(Batching::DEFERRED);
    let cause = match ExecEnv::why_no_runtime() {
        Some(why) if solutions.iter().any(|it| it.generated > 0) => {
            Some(format!("there is no batch runtime here, as {why}"))
        }
        None if solutions.iter().any(|it| it.notes.iter().any(is_deferral)) => {
            let why = why_an_empty_program_is_deferred(tools)?;
            why.map(|why| format!("with this toolchain even an empty program {why}"))
        }
        _ => None,
    };
    Ok(cause.map(|cause| {
        solutions.iter_mut().for_each(|it| it.notes.retain(|note| !is_deferral(note)));
        format!("each generated input got a fresh process, which is slow: {cause}")
    }))
}

fn why_an_empty_program_is_deferred(tools: &Tools) -> Result<Option<String>> {
    let empty = Unit::whole("fn main(){}");
    let Ok(program) = tools.builder.build(&empty, Settings::default(), &tools.cancel)? else {
        return Ok(None);
    };
    let (form, config, batching) = (Form::default(), Config::default(), Batching::default());
    let runner = Runner { batching: Some(&batching), ..tools.runner(&program, &form, &config) };
    runner.run(&Requests::of(&form, [Input::default()]), Mode::Batch, &mut |_, _| true)?;
    Ok(batching.reason())
}
