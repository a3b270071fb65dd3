//! From an executable and inputs to outputs: in fresh processes, or many inputs in one batch.

mod batch;
mod frames;
mod helper;

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use batch::Batched;
pub use frames::{Frames, put_frame};
pub use helper::{Draw, Helper, Role};

use crate::build::{CALLS, Program, RETURNED};
use crate::cache::Cache;
use crate::process::{Flow, Guards, Jail, Job, Limits, Outcome};
use crate::workspace::{Config, Delivery, Form};

/// What every run shares.
pub struct Stage {
    /// The batch runtime, where this machine can use it.
    runtime: Option<PathBuf>,
    empty: TempDir,
    scratch: PathBuf,
}

impl Stage {
    pub fn new(cache: &Cache) -> Result<Self> {
        let runtime = batch::install(cache.scratch()).with_context(|| cache.unwritable())?;
        Ok(Self { runtime, empty: cache.temp_dir()?, scratch: cache.scratch().into() })
    }

    pub fn can_batch(&self) -> bool {
        self.runtime.is_some()
    }

    /// Calls `run` with an empty working directory. Under Landlock one stays empty for good.
    fn in_empty_dir<T>(&self, run: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        if Guards::available().landlock {
            return run(self.empty.path());
        }
        run(TempDir::new_in(&self.scratch).context("cannot make a working directory")?.path())
    }
}

/// One program, and how it is to be run.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    pub stage: &'a Stage,
    pub program: &'a Program,
    pub delivery: Delivery,
    pub limits: Limits,
    /// A shorter time limit, for a program that is only worth keeping if it is quick.
    pub patience: Duration,
}

impl<'a> Runner<'a> {
    pub fn new(stage: &'a Stage, program: &'a Program, form: &Form, config: &Config) -> Self {
        let mut limits = Limits {
            time: config.timeout,
            memory: config.memory,
            output: config.output,
            stderr_kept: 4096,
        };
        // The limits are for one call, and a driver makes several.
        if form.function.is_some() {
            limits.time *= CALLS as u32;
            limits.output = (limits.output + RETURNED.len() as u64) * CALLS as u64;
        }
        Self { stage, program, delivery: form.delivery, limits, patience: Duration::MAX }
    }

    /// Runs one input in a process of its own. This is the truth that all else is held to.
    pub fn fresh(&self, input: &[u8]) -> Result<Outcome> {
        self.stage.in_empty_dir(|dir| {
            let mut job = self.job(dir, input);
            job.limits.time = job.limits.time.min(self.patience);
            if self.delivery == Delivery::Args {
                let words = input.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
                job.args.extend(words.map(|word| OsStr::from_bytes(word).into()));
                job.stdin = b"";
            }
            job.run()
        })
    }

    fn job<'j>(&'j self, dir: &'j Path, stdin: &'j [u8]) -> Job<'j> {
        Job {
            program: &self.program.path,
            args: vec![OsString::from("main")],
            env: Vec::new(),
            dir,
            stdin,
            limits: self.limits,
            jail: Jail::Answer { preload: None },
        }
    }
}

/// Hands each whole frame at the front of `unread` to `wants_more`, until it says no.
fn read_frames(unread: &mut Vec<u8>, mut wants_more: impl FnMut(&[u8]) -> bool) -> Flow {
    let (mut rest, mut flow) = (&unread[..], Flow::Wait);
    while let Some(frame) = frames::take_frame(&mut rest) {
        if !wants_more(frame) {
            return Flow::Stop;
        }
        flow = Flow::Progress;
    }
    unread.drain(..unread.len() - rest.len());
    flow
}
