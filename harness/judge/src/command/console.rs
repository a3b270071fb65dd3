//! Writing to stdout and stderr. Colour reaches only a terminal, and a closed pipe is no error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

use super::progress;
use crate::terminal;
use crate::visible::visible;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Sends the events of the level in `GOLF_LOG` to stderr.
pub fn start_log() -> Result<()> {
    if let Some(level) = std::env::var("GOLF_LOG").ok().filter(|level| !level.is_empty()) {
        let level = level.parse().ok().context("GOLF_LOG is no level; try GOLF_LOG=debug")?;
        env_logger::Builder::new().filter_module("golf", level).init();
    }
    Ok(())
}

/// Prints rendered text on stdout.
pub fn out(text: &str) -> Result<()> {
    progress::clear();
    written(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Prints a source or other data on stdout: exactly for a file or a pipe, harmlessly for a terminal.
pub fn data(bytes: impl AsRef<[u8]>) -> Result<()> {
    progress::clear();
    let mut stdout = std::io::stdout().lock();
    if stdout.is_terminal() {
        let lines: Vec<String> = bytes.as_ref().split(|&byte| byte == b'\n').map(visible).collect();
        return written(stdout.write_all(lines.join("\n").as_bytes()));
    }
    written(stdout.write_all(bytes.as_ref()))
}

/// Prints rendered text on stderr.
pub fn err(text: &str) {
    progress::clear();
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn notes(notes: impl IntoIterator<Item = impl AsRef<str>>) {
    notes.into_iter().for_each(|note| err(&terminal::note(note)));
}

/// Whether stdout is a pipe that nobody reads any more.
pub fn reader_left() -> bool {
    READER_LEFT.load(Ordering::Relaxed)
}

fn written(result: std::io::Result<()>) -> Result<()> {
    match result.and_then(|()| std::io::stdout().flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            READER_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        result => result.context("cannot write to stdout"),
    }
}
