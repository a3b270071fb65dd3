//! Tells when a workspace has changed, and cancels the work that the change has made stale.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use golf_judge::process::Cancel;
use golf_judge::workspace::is_litter;
use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

/// Looking sees what a system's file events miss: links that lead elsewhere, and network disks.
const LOOK_EVERY: Duration = Duration::from_millis(25);
/// A large workspace is looked at less often, so that looking takes a small part of one core.
const REST_PER_LOOK: u32 = 10;

/// Does `work`, with a token that the next save sets, and waits for that save or for `cancel`.
pub fn until_next_save<T>(root: &Path, cancel: &Cancel, work: impl FnOnce(Cancel) -> T) -> T {
    let (folders, stale) = (["cases", "solutions"].map(|folder| root.join(folder)), cancel.child());
    let seen = stamp(&folders);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !stale.is_set() {
                let started = Instant::now();
                if stamp(&folders) != seen {
                    return stale.set();
                }
                std::thread::sleep(LOOK_EVERY.max(started.elapsed() * REST_PER_LOOK));
            }
        });
        work(stale.clone())
    })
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
