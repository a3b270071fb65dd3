//! Questions to git, asked so that no setting of the user's changes the form of the reply.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use golf_judge::workspace::Git;

const LINK_MODE: &str = "120000";

/// A repository, seen from a folder inside it.
pub struct Repository<'a>(Git<'a>);

/// A file in a commit.
pub struct File {
    pub path: String,
    pub blob: String,
    pub is_link: bool,
}

/// What one commit did to one file.
pub struct FileChange {
    /// The commit's time, in seconds since 1970.
    pub time: u64,
    pub author: String,
    /// The commit's place in the log, from the oldest.
    pub commit: usize,
    /// The path before, unless the file is new.
    pub from: Option<String>,
    /// The file after, unless it was deleted.
    pub to: Option<File>,
}

impl<'a> Repository<'a> {
    pub fn open(folder: &'a Path) -> Result<Self> {
        Git::open(folder).map(Self)
    }

    /// The full name of the commit that `reference` means.
    pub fn resolve(&self, reference: &str) -> Result<String> {
        let verify = |name: &str| {
            let id = self.0.ask(&["rev-parse", "--verify", "--quiet", name]).ok()?;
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
    pub fn files(&self, commit: &str, tops: &[&str]) -> Result<Vec<File>> {
        let listing = self.0.ask(&[&["ls-tree", "-r", "-z", commit, "--"], tops].concat())?;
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
    pub fn log(&self, top: &str) -> Result<Vec<FileChange>> {
        let command = "-c log.follow=false log --reverse --date-order --root --raw -z --no-abbrev \
            --find-renames --relative --no-color --no-ext-diff --no-textconv --no-show-signature --format=@%ct:%aN HEAD --";
        let log = self.0.ask(&command.split(' ').chain([top]).collect::<Vec<_>>())?;
        parse_log(&String::from_utf8_lossy(&log)).context("cannot read git's log")
    }

    /// The contents of many blobs, from one process.
    pub fn blobs<'f>(
        &self,
        files: impl Iterator<Item = &'f File>,
    ) -> Result<HashMap<String, Vec<u8>>> {
        let ids: HashSet<String> = files.map(|file| format!("{}\n", file.blob)).collect();
        let batch = self.0.tell(&["cat-file", "--batch"], String::from_iter(ids).as_bytes())?;
        parse_batch(&batch).context("cannot read git's blobs")
    }

    pub fn blob(&self, name: &str) -> Result<Vec<u8>> {
        self.0.ask(&["cat-file", "blob", name])
    }
}

impl File {
    fn new(path: &str, mode: &str, blob: &str) -> Self {
        Self { path: path.into(), blob: blob.into(), is_link: mode == LINK_MODE }
    }
}

/// Each blob is a line `ID blob SIZE`, its bytes and a newline.
fn parse_batch(mut batch: &[u8]) -> Option<HashMap<String, Vec<u8>>> {
    let mut blobs = HashMap::new();
    while let Some(end) = memchr::memchr(b'\n', batch) {
        let (id, size) = str::from_utf8(&batch[..end]).ok()?.split_once(" blob ")?;
        let (bytes, rest) = batch[end + 1..].split_at_checked(size.parse().ok()?)?;
        blobs.insert(id.into(), bytes.into());
        batch = rest.get(1..)?;
    }
    Some(blobs)
}

/// Each commit is `@TIME:AUTHOR`, then for each file `:MODE MODE BLOB BLOB STATUS` and one or two paths.
fn parse_log(log: &str) -> Option<Vec<FileChange>> {
    let (mut edits, mut time, mut author, mut commit) = (Vec::new(), 0, "", 0);
    let mut fields = log.split_terminator('\0');
    while let Some(field) = fields.next() {
        let (head, rest) = field.trim().split_once(':')?;
        if !head.is_empty() {
            (time, author, commit) = (head[1..].parse().unwrap_or(time), rest, commit + 1);
            continue;
        }
        let [_, mode, _, blob, status] = rest.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let before = fields.next()?;
        let after = if status.starts_with('R') { fields.next()? } else { before };
        let is_file = mode.starts_with("100") || mode == LINK_MODE;
        let from = (status != "A").then(|| before.into());
        edits.push(FileChange {
            time,
            author: author.into(),
            commit,
            from,
            to: is_file.then(|| File::new(after, mode, blob)),
        });
    }
    Some(edits)
}
