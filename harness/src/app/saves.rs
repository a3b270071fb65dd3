//! Tells when a workspace has changed, and cancels the work that the change has made stale.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};
use walkdir::WalkDir;

use crate::process::{set_cancelled, signalled};
use crate::workspace::is_litter;

/// One save is several events; it is over after this much quiet.
const SETTLE: Duration = Duration::from_millis(5);
/// Events miss links that lead elsewhere and some network disks, so we also look for ourselves.
const LOOK_EVERY: Duration = Duration::from_millis(500);

pub struct Saves(Receiver<()>);

impl Saves {
    /// Watches folders rather than files, so that saving by rename changes nothing.
    pub fn watch(root: &Path) -> Self {
        let folders = ["cases", "solutions"].map(|folder| root.join(folder));
        let (event_sender, events) = mpsc::channel();
        let on_event = event_sender.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| is_change(&event)) {
                let _ = on_event.send(());
            }
        });
        for folder in &folders {
            let _ = watcher.as_mut().map(|watcher| watcher.watch(folder, RecursiveMode::Recursive));
        }
        let (sender, saves) = mpsc::channel();
        let seen = stamp(&folders);
        std::thread::spawn(move || {
            let _alive = (watcher, event_sender);
            relay(&folders, seen, &events, &sender);
        });
        Self(saves)
    }

    /// Waits for a save that has not been seen yet. `false` means Ctrl-C.
    pub fn next(&self) -> bool {
        while self.0.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            if signalled() {
                return false;
            }
        }
        // A save cancels before it is sent, so one that this misses is still to be received.
        loop {
            set_cancelled(false);
            if self.0.recv_timeout(SETTLE).is_err() {
                return !signalled();
            }
        }
    }
}

fn relay(folders: &[PathBuf], mut seen: u64, events: &Receiver<()>, saves: &Sender<()>) {
    loop {
        let has_event = events.recv_timeout(LOOK_EVERY).is_ok();
        events.try_iter().for_each(drop);
        let before = std::mem::replace(&mut seen, stamp(folders));
        if has_event || seen != before {
            set_cancelled(true);
            if saves.send(()).is_err() {
                return;
            }
        }
    }
}

fn is_change(event: &Event) -> bool {
    let matters =
        |path: &PathBuf| !path.file_name().is_some_and(|name| is_litter(&name.to_string_lossy()));
    !event.kind.is_access() && event.paths.iter().any(matters)
}

fn stamp(folders: &[PathBuf]) -> u64 {
    let mut stamp = DefaultHasher::new();
    for folder in folders {
        let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        let entries =
            walk.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy())).flatten();
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            (file.path(), file.metadata().ok().map(|about| (about.len(), about.modified().ok())))
                .hash(&mut stamp);
        }
    }
    stamp.finish()
}
