//! The flags and limits of a build.

use std::time::Duration;

use crate::workspace::{CompilerFlags, Config};

#[derive(Clone, Copy, Debug, Hash, PartialEq)]
pub struct Settings {
    pub(super) flags: CompilerFlags,
    pub(super) time: Duration,
    pub(super) memory: u64,
    pub(super) messages: u64,
    /// Flags that override the site's.
    pub(super) overrides: &'static [&'static str],
}

impl Settings {
    pub fn new(flags: CompilerFlags, config: &Config) -> Self {
        let (time, memory) = (config.compile_timeout, config.compile_memory);
        Self { flags, time, memory, messages: config.compile_messages, overrides: &[] }
    }

    pub(crate) fn checking_overflow(self) -> Self {
        Self { overrides: &["-Coverflow-checks=on"], ..self }
    }

    /// Builds several times sooner and runs several times slower. Overflow still wraps.
    pub fn unoptimised(self) -> Self {
        Self {
            overrides: &["-Copt-level=0", "-Cdebug-assertions=off", "-Ccodegen-units=1"],
            ..self
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(CompilerFlags::default(), &Config::default())
    }
}
