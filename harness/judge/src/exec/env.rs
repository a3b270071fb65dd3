//! What every run shares: an empty working directory, and the batch runtime.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

use crate::cache::Cache;
use crate::process::{Cancel, Guards, Jail, Job, Limits, switched_off};

/// Empty on a platform that has none.
const RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.so"));

pub struct ExecEnv {
    /// The batch runtime, where this machine can use it.
    pub(super) runtime: Option<PathBuf>,
    empty: TempDir,
    scratch: PathBuf,
}

impl ExecEnv {
    pub fn new(cache: &Cache) -> Result<Self> {
        let runtime = Self::why_no_runtime().is_none().then(|| cache.scratch().join("runtime.so"));
        if let Some(path) = &runtime {
            std::fs::write(path, RUNTIME).with_context(|| cache.unwritable())?;
        }
        Ok(Self { runtime, empty: cache.temp_dir()?, scratch: cache.scratch().into() })
    }

    pub fn why_no_runtime() -> Option<&'static str> {
        if RUNTIME.is_empty() {
            return Some("it needs a golf that was built for x86-64 Linux with glibc");
        }
        switched_off("batch").then_some("GOLF_DISABLE switches it off")
    }

    pub fn can_batch(&self) -> bool {
        self.runtime.is_some()
    }

    /// Hands `run` a contained job with no arguments, in an empty directory.
    pub fn with_job<T>(
        &self,
        program: &Path,
        stdin: &[u8],
        limits: Limits,
        cancel: &Cancel,
        run: impl FnOnce(Job) -> Result<T>,
    ) -> Result<T> {
        // Under Landlock, one directory stays empty for good.
        let own = (!Guards::available().landlock).then(|| TempDir::new_in(&self.scratch));
        let own = own.transpose().context("cannot make a working directory")?;
        let (dir, jail) =
            (own.as_ref().unwrap_or(&self.empty).path(), Jail::Answer { preload: None });
        // The name that code.golf gives it. Answers rely on what they make of that word.
        let (args, env) = (vec!["code".into()], Vec::new());
        run(Job { program, args, env, dir, stdin, limits, jail, cancel })
    }
}
