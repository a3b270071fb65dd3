//! Imports that the runtime does not model. Each gets an address that faults, so that the reason
//! for deferring can name it.

use std::sync::OnceLock;

use crate::{defer, sys};

static TRAPS: OnceLock<Traps> = OnceLock::new();

pub struct Traps {
    /// Inaccessible memory, with a byte for each of `names`.
    start: usize,
    names: Vec<&'static str>,
}

impl Traps {
    pub fn with_room_for(count: usize) -> Self {
        let start = sys::reserve(count + 1);
        // SAFETY: the memory is new, and ours.
        unsafe { sys::mprotect(start, count + 1, sys::NO_ACCESS) };
        Self { start: start.addr(), names: Vec::new() }
    }

    /// The address that stands for `name`.
    pub fn add(&mut self, name: &'static str) -> usize {
        self.names.push(name);
        self.start + self.names.len() - 1
    }

    pub fn arm(self) {
        TRAPS.get_or_init(|| self);
    }
}

/// The import that a fault at `address` was a use of, if any.
pub fn at(address: usize) -> Option<&'static str> {
    let traps = TRAPS.get()?;
    traps.names.get(address.checked_sub(traps.start)?).copied()
}

/// Defers the input for calling `name`. Nothing may be allocated here.
pub fn call(name: &str) -> ! {
    // std then prints a backtrace unasked, and wants the folder for it.
    if name == "getcwd" {
        defer("panics a second time while it unwinds, or asks for its folder");
    }
    let parts = ["uses threads, files, signals or another part of the C library (`", name, "`)"];
    let mut reason = [0; 256];
    let length = reason.iter_mut().zip(parts.iter().flat_map(|part| part.bytes()));
    let length = length.map(|(place, byte)| *place = byte).count();
    defer(str::from_utf8(&reason[..length]).unwrap_or(parts[0]))
}
