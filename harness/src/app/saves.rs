//! Tells when a workspace has changed, and cancels the work that the change has made stale.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

use crate::process::{set_cancelled, signalled};
use crate::workspace::is_litter;

/// Looking sees what a system's file events miss: links that lead elsewhere, and network disks.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// A large workspace is looked at less often, so that looking takes a small part of one core.
const REST_PER_LOOK: u32 = 10;

pub struct Saves(Receiver<()>);

impl Saves {
    pub fn watch(root: &Path) -> Self {
        let folders = ["cases", "solutions"].map(|folder| root.join(folder));
        let (sender, saves) = mpsc::channel();
        let seen = stamp(&folders);
        std::thread::spawn(move || look(&folders, seen, &sender));
        Self(saves)
    }

    /// Waits for a save that has not been seen yet. `false` means Ctrl-C.
    pub fn next(&self) -> bool {
        while self.0.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            if signalled() {
                return false;
            }
        }
        // A save cancels before it is sent, so one that this misses is still to be received.
        set_cancelled(false);
        !signalled()
    }
}

fn look(folders: &[PathBuf], mut seen: u64, saves: &Sender<()>) {
    loop {
        let started = Instant::now();
        if std::mem::replace(&mut seen, stamp(folders)) != seen {
            set_cancelled(true);
            if saves.send(()).is_err() {
                return;
            }
        }
        std::thread::sleep(LOOK_EVERY.max(started.elapsed() * REST_PER_LOOK));
    }
}

/// Changes with any save, also one that keeps a file's size and restores its date.
fn stamp(folders: &[PathBuf]) -> u64 {
    let mut stamp = DefaultHasher::new();
    for folder in folders {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let entries =
            walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())).flatten();
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let about = file.metadata().ok();
            let about = about.map(|it| (it.ino(), it.len(), it.ctime(), it.ctime_nsec()));
            (file.path(), about).hash(&mut stamp);
        }
    }
    stamp.finish()
}
