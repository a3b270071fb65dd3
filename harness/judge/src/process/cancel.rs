//! Asking work to stop, so that it can save its progress and tidy up.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use anyhow::{Context, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag::{register, register_conditional_default, register_usize};

/// A token that is passed down to all work. Clones share it.
#[derive(Clone, Default)]
pub struct Cancel {
    flag: Arc<AtomicBool>,
    signal: Arc<AtomicUsize>,
    parent: Option<Box<Cancel>>,
}

/// The error of all work that a token cut short.
#[derive(Debug)]
pub struct Interrupted {
    /// Zero if no signal was the cause.
    signal: usize,
}

impl Cancel {
    /// A token that the first Ctrl-C or SIGTERM sets. A second one ends the process.
    pub fn on_signals() -> Result<Self> {
        let cancel = Self::default();
        for signal in [SIGINT, SIGTERM] {
            register_conditional_default(signal, cancel.flag.clone())
                .and_then(|_| register_usize(signal, cancel.signal.clone(), signal as usize))
                .and_then(|_| register(signal, cancel.flag.clone()))
                .context("cannot catch Ctrl-C")?;
        }
        Ok(cancel)
    }

    /// A token that is set with this one, but can also be set alone.
    pub fn child(&self) -> Self {
        Self {
            flag: Arc::default(),
            signal: self.signal.clone(),
            parent: Some(self.clone().into()),
        }
    }

    pub fn set(&self) {
        self.flag.store(true, SeqCst);
    }

    pub fn is_set(&self) -> bool {
        self.flag.load(SeqCst) || self.parent.as_ref().is_some_and(|parent| parent.is_set())
    }

    pub fn check(&self) -> Result<(), Interrupted> {
        if self.is_set() { Err(Interrupted { signal: self.signal.load(SeqCst) }) } else { Ok(()) }
    }
}

impl Interrupted {
    /// Dies of the signal that was caught, if any, so that a calling shell or make stops too.
    pub fn pass_on(&self) {
        let _ = signal_hook::low_level::emulate_default_handler(self.signal as i32);
    }
}

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("interrupted")
    }
}

impl std::error::Error for Interrupted {}
