//! One input's descriptors: three pipes, each of which may be opened again by name.

use std::ffi::c_int;

use crate::{Settings, defer, outbox};

#[derive(Clone, Copy, PartialEq)]
enum Pipe {
    Stdin,
    Stdout,
    Stderr,
}

pub struct Streams {
    open: [Option<Pipe>; 16],
    /// One cursor serves every descriptor of stdin, as in a pipe.
    unread: &'static [u8],
    stdout_left: usize,
    stderr_left: usize,
    writes_left: usize,
}

/// Up to this much is there whole for the first read. How more is cut up depends on timing.
const PIPEFUL: usize = 64 * 1024;
const O_WRONLY: c_int = 1;
/// O_CREAT, O_TRUNC, O_APPEND and O_CLOEXEC change nothing for a pipe.
const IDLE_FLAGS: c_int = 0o100 | 0o1000 | 0o2000 | 0o2000000;

impl Streams {
    pub fn new(stdin: &'static [u8], Settings { output, writes, .. }: Settings) -> Self {
        let mut open = [None; 16];
        open[..3].copy_from_slice(&[Pipe::Stdin, Pipe::Stdout, Pipe::Stderr].map(Some));
        Self { open, unread: stdin, stdout_left: output, stderr_left: output, writes_left: writes }
    }

    pub fn open(&mut self, path: &[u8], flags: c_int) -> c_int {
        let (standard, access) = match path {
            b"/dev/fd/0" | b"/dev/stdin" | b"/proc/self/fd/0" => (0, 0),
            b"/dev/fd/1" | b"/dev/stdout" | b"/proc/self/fd/1" => (1, O_WRONLY),
            _ => defer("opens a file"),
        };
        match self.open.iter().position(Option::is_none) {
            Some(fd) if flags & !IDLE_FLAGS == access && fd > 2 => {
                self.open[fd] = self.open[standard];
                fd as c_int
            }
            _ => misuse(),
        }
    }

    pub fn close(&mut self, fd: c_int) {
        self.expect_open(fd);
        self.open[fd as usize] = None;
    }

    pub fn expect_open(&self, fd: c_int) {
        self.pipe(fd);
    }

    pub fn read(&mut self, fd: c_int, most: usize) -> &'static [u8] {
        if self.pipe(fd) != Pipe::Stdin {
            misuse();
        }
        if self.unread.len() > PIPEFUL {
            defer("reads more than a pipe holds at once");
        }
        let (read, unread) = self.unread.split_at(most.min(self.unread.len()));
        self.unread = unread;
        read
    }

    pub fn write(&mut self, fd: c_int, bytes: &[u8]) {
        // A write is free here but not in a real process, which may then run out of time.
        spend(&mut self.writes_left, 1, "writes very often");
        match self.pipe(fd) {
            Pipe::Stdin => misuse(),
            Pipe::Stderr => spend(&mut self.stderr_left, bytes.len(), "prints very much"),
            Pipe::Stdout => {
                spend(&mut self.stdout_left, bytes.len(), "prints very much");
                // SAFETY: `stdout_left` began as the outbox's room for one input.
                unsafe { outbox::append(bytes) };
            }
        }
    }

    fn pipe(&self, fd: c_int) -> Pipe {
        self.open.get(fd as usize).copied().flatten().unwrap_or_else(|| misuse())
    }
}

fn spend(left: &mut usize, amount: usize, reason: &str) {
    *left = left.checked_sub(amount).unwrap_or_else(|| defer(reason));
}

fn misuse() -> ! {
    defer("uses a descriptor in an unusual way")
}
