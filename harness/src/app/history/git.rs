//! Questions to git, asked so that no setting of the user's changes the form of the reply.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::process::{End, find_on_path, run_tool};

/// How many blobs one command line names.
const BLOBS_AT_ONCE: usize = 1000;
const LINK_MODE: &str = "120000";

/// A repository, seen from a folder inside it. Every path starts at that folder.
pub struct Git<'a> {
    program: PathBuf,
    folder: &'a Path,
}

/// A file in a commit.
pub struct File {
    pub path: String,
    pub blob: String,
    pub is_link: bool,
}

/// What one commit did to one file.
pub struct Edit {
    /// The commit's time, in seconds since 1970.
    pub time: u64,
    /// The commit's place in the log, from the oldest.
    pub commit: usize,
    /// The path before, unless the file is new.
    pub from: Option<String>,
    /// The file after, unless it was deleted.
    pub to: Option<File>,
}

impl<'a> Git<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        let program = find_on_path("git").context("git is not on PATH; install it")?;
        let git = Self { program, folder };
        git.ask(&["rev-parse", "--git-dir"]).with_context(|| {
            format!("{}: git finds no repository here; run `git init` and commit", folder.display())
        })?;
        Ok(git)
    }

    /// The full name of the commit that `reference` means.
    pub fn resolve(&self, reference: &str) -> Result<String> {
        let verify = |name: &str| {
            let id = self.ask(&["rev-parse", "--verify", "--quiet", name]).ok()?;
            Some(String::from_utf8(id).ok()?.trim().to_owned()).filter(|id| !id.starts_with('^'))
        };
        // git would read a leading dash as an option.
        let object = if reference.starts_with('-') { None } else { verify(reference) };
        object.and_then(|object| verify(&format!("{object}^{{commit}}"))).with_context(|| {
            format!(
                "git knows no commit `{reference}`; name one such as HEAD or origin/main, \
                 and fetch it if this clone lacks it"
            )
        })
    }

    /// The files below `top` in `commit`.
    pub fn files(&self, commit: &str, top: &str) -> Result<Vec<File>> {
        let listing = self.ask(&["ls-tree", "-r", "-z", commit, "--", top])?;
        let file = |entry: &str| {
            let (about, path) = entry.split_once('\t')?;
            let [mode, "blob", blob] = about.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(File::new(path, mode, blob))
        };
        Ok(String::from_utf8_lossy(&listing).split('\0').filter_map(file).collect())
    }

    /// Every edit below `top` that led to the present commit, oldest first.
    pub fn log(&self, top: &str) -> Result<Vec<Edit>> {
        let command = "-c log.follow=false log --reverse --date-order --root --raw -z --no-abbrev \
            --find-renames --relative --no-color --no-show-signature --format=%ct HEAD --";
        let log = self.ask(&command.split(' ').chain([top]).collect::<Vec<_>>())?;
        parse_log(&String::from_utf8_lossy(&log)).context("cannot read git's log")
    }

    /// The contents of many blobs, but for the number of their final newlines.
    pub fn blobs(&self, ids: &[&str]) -> Result<HashMap<String, Vec<u8>>> {
        let mut blobs: HashMap<_, _> = ids.iter().map(|&id| (id.to_owned(), Vec::new())).collect();
        let distinct: Vec<String> = blobs.keys().cloned().collect();
        // Searching for nothing prints every line after its blob's name, in one process.
        let search = "grep --text --null --full-name --no-color --no-line-number --no-column -F -e";
        for ids in distinct.chunks(BLOBS_AT_ONCE) {
            let args = search.split(' ').chain([""]).chain(ids.iter().map(String::as_str));
            let found = self.ask(&args.chain(["--"]).collect::<Vec<_>>())?;
            for line in found.split_inclusive(|&byte| byte == b'\n') {
                let id = line.split(|&byte| byte == 0).next().unwrap_or_default();
                let blob = blobs.get_mut(&*String::from_utf8_lossy(id));
                blob.context("cannot read git's blobs")?.extend(line.iter().skip(id.len() + 1));
            }
        }
        // The search ends every last line, which would hide a lone carriage return.
        for (id, bytes) in blobs.iter_mut().filter(|(_, bytes)| bytes.ends_with(b"\r\n")) {
            *bytes = self.blob(id)?;
        }
        Ok(blobs)
    }

    pub fn blob(&self, name: &str) -> Result<Vec<u8>> {
        self.ask(&["cat-file", "blob", name])
    }

    fn ask(&self, args: &[&str]) -> Result<Vec<u8>> {
        let args = [&["--literal-pathspecs"], args].concat();
        let outcome = run_tool(&self.program, &args, self.folder)?;
        let found_nothing = outcome.end == End::Exited(1) && args[1] == "grep";
        ensure!(
            outcome.end.is_success() || (found_nothing && outcome.stderr.is_empty()),
            "git {}\n{}",
            outcome.end,
            String::from_utf8_lossy(&outcome.stderr)
        );
        Ok(outcome.stdout)
    }
}

impl File {
    fn new(path: &str, mode: &str, blob: &str) -> Self {
        Self { path: path.into(), blob: blob.into(), is_link: mode == LINK_MODE }
    }
}

/// Each commit is its time, then for each file `:MODE MODE BLOB BLOB STATUS` and one or two paths.
fn parse_log(log: &str) -> Option<Vec<Edit>> {
    let (mut edits, mut time, mut commit) = (Vec::new(), 0, 0);
    let mut fields = log.split_terminator('\0');
    while let Some(field) = fields.next() {
        let [_, mode, _, blob, status] = field.trim().split(' ').collect::<Vec<_>>()[..] else {
            (time, commit) = (field.trim().parse().unwrap_or(time), commit + 1);
            continue;
        };
        let before = fields.next()?;
        let after = if status.starts_with('R') { fields.next()? } else { before };
        let is_file = mode.starts_with("100") || mode == LINK_MODE;
        let from = (status != "A").then(|| before.into());
        edits.push(Edit { time, commit, from, to: is_file.then(|| File::new(after, mode, blob)) });
    }
    Some(edits)
}
