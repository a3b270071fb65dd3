//! Starts one contained child and watches it to its end. Nothing else in the harness forks.

mod cancel;
mod child;
#[cfg_attr(not(target_os = "linux"), path = "entry_elsewhere.rs")]
mod entry;
mod guards;
mod job;
#[cfg(target_os = "linux")]
mod landlock;
mod linkage;
mod linker;
mod os;
mod outcome;
mod reaper;
mod run;
#[cfg(target_os = "linux")]
mod seccomp;
mod spawn;
mod stopwatch;
mod streams;
mod supervise;
#[cfg(target_os = "linux")]
mod trace;
mod ulimit;

pub use cancel::{Cancel, Interrupted};
pub use guards::{Guards, switched_off};
pub use job::{Jail, Job, Limits, USUAL_STACK};
pub use linkage::Linkage;
pub use linker::{LINKER, linker_prefixes};
pub use outcome::{End, Outcome};
pub use reaper::Reaper;
pub use run::run_tool;
pub use supervise::{Flow, OnOutput};
pub use ulimit::lowered_limits;
