//! The ways to run a [`Job`].

use std::path::Path;

use anyhow::{Context, Result};

use super::cancel::Cancel;
use super::job::Job;
use super::outcome::Outcome;
use super::supervise::{Flow, OnOutput, supervise};

impl Job<'_> {
    /// Runs the program to its end and collects what it prints.
    pub fn run(&self) -> Result<Outcome> {
        self.supervise(None)
    }

    /// Runs a program that does many units of work. `read` takes what it can use from the front
    /// of the unread output; the limits on time and output apply to each unit.
    pub fn stream(&self, mut read: impl FnMut(&mut Vec<u8>) -> Flow) -> Result<Outcome> {
        self.supervise(Some(&mut read))
    }

    /// [`Self::stream`] if there is a reader, and otherwise [`Self::run`].
    pub fn supervise(&self, reader: Option<OnOutput>) -> Result<Outcome> {
        let outcome = supervise(self, reader);
        self.cancel.check()?;
        if let Ok(Outcome { end, cpu, .. }) = &outcome {
            log::debug!("process: {:?} {end} after {cpu:?}", self.program);
        }
        outcome.with_context(|| format!("cannot run {}", self.program.display()))
    }
}

/// Runs one of the user's own tools, such as `git`, in their environment.
pub fn run_tool(tool: &Path, args: &[&str], stdin: &[u8], dir: &Path) -> Result<Outcome> {
    Job::of_tool(tool, args, stdin, dir, &Cancel::default()).run()
}
