//! Writing to stdout and stderr. Colour reaches only a terminal, and a closed pipe is no error.

use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

use crate::visible::visible;

static READER_LEFT: AtomicBool = AtomicBool::new(false);

/// Prints rendered text on stdout.
pub fn out(text: &str) -> Result<()> {
    written(anstream::stdout().lock().write_all(text.as_bytes()))
}

/// Prints a source or other data on stdout: exactly for a file or a pipe, harmlessly for a terminal.
pub fn data(bytes: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    if stdout.is_terminal() {
        let lines: Vec<String> = bytes.as_ref().split(|&byte| byte == b'\n').map(visible).collect();
        return written(stdout.write_all(lines.join("\n").as_bytes()));
    }
    written(stdout.write_all(bytes.as_ref()))
}

/// Prints rendered text on stderr.
pub fn err(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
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
