//! What this machine lends to a check: a compiler, a cache, cores, and ways to report and to stop.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::Result;
use serde::de::DeserializeOwned;

use crate::build::{Builder, Program, Toolchain};
pub use crate::cache::Cache;
use crate::cache::Key;
use crate::exec::{ExecEnv, Runner};
use crate::pool;
use crate::process::Cancel;
use crate::workspace::{Config, Form, Workspace};

#[derive(Clone)]
pub struct Tools {
    pub builder: Arc<Builder>,
    /// For results. The builder may keep its programs in another.
    pub cache: Arc<Cache>,
    pub env: Arc<ExecEnv>,
    pub jobs: usize,
    /// Whether to ignore cached results. Cached programs are still used.
    pub rerun: bool,
    /// Where failing inputs are remembered.
    pub workspace: Option<Workspace>,
    pub cancel: Cancel,
    pub on_progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// How far one step of the work has come.
#[derive(Clone, Copy)]
pub struct Progress<'a> {
    pub step: &'a str,
    pub done: u64,
    pub total: Option<u64>,
}

impl Tools {
    /// For one job at a time, and silent.
    pub fn new(toolchain: Toolchain, cache: Cache, cancel: Cancel) -> Result<Self> {
        let (env, cache) = (ExecEnv::new(&cache)?.into(), Arc::new(cache));
        let builds = match std::env::var_os("GOLF_BUILDS").filter(|folder| !folder.is_empty()) {
            Some(folder) => Cache::open(&std::path::absolute(folder)?)?.into(),
            None => cache.clone(),
        };
        Ok(Self {
            builder: Builder { toolchain, cache: builds }.into(),
            cache,
            env,
            jobs: 1,
            rerun: false,
            workspace: None,
            cancel,
            on_progress: Arc::new(|_| {}),
        })
    }

    /// The same tools, stopped by another token.
    pub fn until(&self, cancel: Cancel) -> Self {
        Self { cancel, ..self.clone() }
    }

    /// The same tools, with `subject` before each step that they report.
    pub fn about(&self, subject: &str) -> Self {
        let (subject, show) = (subject.to_owned(), self.on_progress.clone());
        let on_progress = Arc::new(move |progress: Progress| {
            show(Progress { step: &format!("{subject}: {}", progress.step), ..progress });
        });
        Self { on_progress, ..self.clone() }
    }

    /// What runs `program` in fresh processes.
    pub fn runner<'a>(
        &'a self,
        program: &'a Program,
        form: &'a Form,
        config: &'a Config,
    ) -> Runner<'a> {
        let (env, cancel) = (&*self.env, &self.cancel);
        Runner { env, cancel, program, form, config, batching: None, time_cap: None }
    }

    /// An earlier result, unless all are to be found again.
    pub fn recall<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        if self.rerun { None } else { self.cache.get(key) }
    }

    pub fn progress(&self, step: &str, done: u64, total: Option<u64>) {
        (self.on_progress)(Progress { step, done, total });
    }

    /// `work` on every item, on all jobs, with progress.
    pub fn each<T: Sync, R: Send>(
        &self,
        step: &str,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let done = AtomicU64::new(0);
        pool::map(self.jobs, items, |item| {
            self.progress(step, done.load(Relaxed), Some(items.len() as u64));
            let result = work(item);
            done.fetch_add(1, Relaxed);
            result
        })
    }
}
