//! Running git in a repository that may be a stranger's, whose configuration can name programs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::{Cancel, Job};

/// No monitor, hook or replaced commit, and no repository that is only some committed files.
const OPTIONS: &str = "--literal-pathspecs --no-replace-objects --no-pager -c core.fsmonitor=false \
    -c core.hooksPath=/dev/null -c safe.bareRepository=explicit";
/// A missing object is not fetched: a remote's settings name the program that would do it.
const ENVIRONMENT: [&str; 2] = ["GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="];

/// Every path starts at its folder.
pub struct Git<'a> {
    program: PathBuf,
    folder: &'a Path,
}

impl<'a> Git<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        let program = which::which("git").ok().context("git is not on PATH; install it")?;
        let git = Self { program, folder };
        git.ask(&["rev-parse", "--git-dir"]).with_context(|| {
            format!("{}: git finds no repository here; run `git init` and commit", folder.display())
        })?;
        Ok(git)
    }

    /// Whether git knows a file at or below `path`.
    pub(crate) fn tracks(folder: &Path, path: &Path) -> bool {
        let listed =
            Git::open(folder).and_then(|git| git.ask(&["ls-files", "--", &path.to_string_lossy()]));
        listed.is_ok_and(|files| !files.is_empty())
    }

    pub fn ask(&self, args: &[&str]) -> Result<Vec<u8>> {
        self.tell(args, b"")
    }

    pub fn tell(&self, args: &[&str], stdin: &[u8]) -> Result<Vec<u8>> {
        let (args, cancel) =
            (Vec::from_iter(OPTIONS.split(' ').chain(args.iter().copied())), Cancel::default());
        let mut job = Job::of_tool(&self.program, &args, stdin, self.folder, &cancel);
        // The first of two settings counts.
        job.env.splice(..0, ENVIRONMENT.map(Into::into));
        job.limits.output = 2 * bytesize::GIB;
        let outcome = job.run()?;
        ensure!(
            outcome.end.is_success(),
            "git {}\n{}",
            outcome.end,
            String::from_utf8_lossy(&outcome.stderr)
        );
        Ok(outcome.stdout)
    }
}
