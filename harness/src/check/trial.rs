//! What the steps of one puzzle's check share. Nothing is built until a step needs it.

use std::hash::Hash;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

use super::entry::Entry;
use super::{Checker, Plan, Progress};
use crate::cache::Key;
use crate::exec::{Helper, Role};
use crate::pool;
use crate::problem::Problems;
use crate::process::Guards;
use crate::workspace::{Config, Puzzle};

pub struct Trial<'a> {
    pub checker: &'a Checker,
    pub puzzle: &'a Puzzle,
    pub plan: Plan,
    pub(super) reference: Option<Entry<'a>>,
    /// All that decides a verdict, given a program and an input.
    pub(super) rules: Key,
    pub(super) cases: Key,
    helpers: [Lazy<Helper>; 3],
}

/// A value that is made at most once, or the reason why it could not be.
pub(super) struct Lazy<T>(OnceLock<Result<T, Problems>>);

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<T> Lazy<T> {
    pub fn get(&self, make: impl FnOnce() -> Result<T>) -> Result<&T> {
        let made = self.0.get_or_init(|| make().map_err(Problems::from));
        made.as_ref().map_err(|problems| problems.clone().into())
    }
}

impl<'a> Trial<'a> {
    pub fn new(checker: &'a Checker, puzzle: &'a Puzzle, plan: Plan) -> Self {
        let Config { compare, timeout, memory, output, verbatim, .. } = puzzle.config;
        let limits = (timeout, memory, output, Guards::available());
        Self {
            checker,
            puzzle,
            plan,
            reference: puzzle
                .reference()
                .map(|solution| Entry::new(solution, checker, puzzle, plan)),
            rules: Key::of((
                compare,
                verbatim,
                limits,
                &puzzle.judge,
                &checker.builder.toolchain.version,
            )),
            cases: Key::of(&puzzle.cases),
            helpers: Default::default(),
        }
    }

    pub(super) fn helper(&self, role: Role) -> Result<&Helper> {
        let Puzzle { judge, domain, random, config, .. } = self.puzzle;
        let code = match role {
            Role::Domain => domain,
            Role::Random => random,
            Role::Judge => judge,
        };
        self.helpers[role as usize].get(|| {
            let code = code.as_ref().context("the puzzle has no such code")?;
            Helper::build(role, code, config, &self.checker.builder, self.checker.stage.clone())
        })
    }

    pub(super) fn key(&self, of: impl Hash) -> Key {
        Key::of_finding((self.rules, of))
    }

    pub(super) fn recall<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        if self.checker.rerun { None } else { self.checker.builder.cache.get(key) }
    }

    pub(super) fn remember(&self, key: Key, value: &impl serde::Serialize) {
        self.checker.builder.cache.put(key, value);
    }

    pub(super) fn progress(&self, step: &str, done: u64, total: Option<u64>) {
        let step = &format!("{}: {step}", self.puzzle.name);
        (self.checker.on_progress)(Progress { step, done, total });
    }

    /// `work` on every item, on all jobs, with progress.
    pub(super) fn each<T: Sync, R: Send>(
        &self,
        step: &str,
        items: &[T],
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let done = AtomicU64::new(0);
        pool::map(self.checker.jobs, items, |item| {
            self.progress(step, done.load(Ordering::Relaxed), Some(items.len() as u64));
            let result = work(item);
            done.fetch_add(1, Ordering::Relaxed);
            result
        })
    }

    /// Builds side by side what the stored cases will need. Errors resurface where it is used.
    pub(super) fn build_ahead(&self, entries: &[Entry]) {
        enum Build<'e> {
            Solution(&'e Entry<'e>),
            Judge,
        }
        let unjudged =
            entries.iter().filter(|entry| !entry.is_reference && !self.has_stored(entry));
        let mut builds: Vec<Build> = unjudged.map(Build::Solution).collect();
        if !builds.is_empty() {
            builds.extend(self.reference.iter().map(Build::Solution));
            builds.extend(self.puzzle.judge.iter().map(|_| Build::Judge));
        }
        self.each("building", &builds, |build| match build {
            Build::Solution(entry) => self.program(entry).is_ok(),
            Build::Judge => self.helper(Role::Judge).is_ok(),
        });
    }
}
