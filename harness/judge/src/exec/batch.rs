//! The harness's side of the batch runtime. See `docs/batch.md`.

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::Result;

use super::frames::read_frames;
use crate::process::{End, Flow, Jail, Job, Linkage};
use crate::visible::around;

const GREETING: &[u8] = b"golf batch\n";
const LARGEST_HEAP: u64 = 64 * bytesize::MIB;
const LARGEST_OUTPUT: u64 = bytesize::GIB;
/// Generously, what one `write` costs a real process.
const WRITE_MICROS: u128 = 4;

/// How a batch ended.
pub(super) struct Batched {
    pub end: End,
    /// If an input is left without a result: why it needs a real process, continuing "It ...".
    pub reason: String,
    pub cpu: Duration,
}

/// Runs the requests that are `job`'s stdin in one process, and gives each one's stdout and end to
/// `wants_more`, for as long as it agrees.
///
/// A batch has half of the time and memory of a real process, so that whatever comes near a limit
/// is decided by a real one.
pub(super) fn run(
    mut job: Job,
    runtime: &Path,
    time_cap: Duration,
    mut wants_more: impl FnMut(&[u8], End) -> bool,
) -> Result<Batched> {
    let output = job.limits.output.min(LARGEST_OUTPUT);
    let heap = (job.limits.memory / 2).min(LARGEST_HEAP);
    let writes = job.limits.time.as_micros() / 2 / WRITE_MICROS;
    job.limits.time = (job.limits.time / 2).min(time_cap);
    // A relative path, since the loader would split a full one at its spaces.
    job.env.push("LD_PRELOAD=../runtime.so".into());
    job.env.push(format!("GOLF_BATCH={output} {heap} {writes}").into());
    job.jail = Jail::Answer { preload: Some(runtime.into()) };
    job.limits.memory += output + 12 * job.stdin.len() as u64;
    job.limits.output = output + 64;
    let mut greeted = false;
    let outcome = job.stream(|unread| {
        if !greeted && unread.len() >= GREETING.len() {
            greeted = unread.drain(..GREETING.len()).eq(GREETING.iter().copied());
            if !greeted {
                return Flow::Stop;
            }
        }
        read_frames(unread, |frame| match frame {
            [stdout @ .., status] if greeted => wants_more(stdout, End::Exited((*status).into())),
            _ => false,
        })
    })?;
    let reason = match outcome.end {
        End::Timeout => "comes near its time limit".into(),
        End::Exited(1) if greeted => String::from_utf8_lossy(&outcome.stderr).into_owned(),
        _ if Linkage::of(job.program).is_some_and(|linkage| linkage.loader.is_none()) => {
            "is linked statically, so the batch runtime cannot be loaded into it".into()
        }
        _ => "does not run under the batch runtime".into(),
    };
    Ok(Batched { end: outcome.end, reason, cpu: outcome.cpu })
}

/// How well the batch runtime has served one program so far.
#[derive(Default)]
pub struct Batching(Mutex<BatchTally>);

#[derive(Default)]
struct BatchTally {
    served: u64,
    deferred: u64,
    /// Why the first input was deferred.
    reason: Option<String>,
    /// An input on which the batch and the plain binary disagreed.
    disagreement: Option<String>,
}

impl Batching {
    /// How the note on deferred inputs starts.
    pub const DEFERRED: &str = "some inputs ran in fresh processes";

    /// For a program that a batch cannot be trusted with. `reason` continues "It ...".
    pub fn refused(reason: &str) -> Self {
        Self(
            BatchTally { deferred: u64::MAX, reason: Some(reason.into()), ..BatchTally::default() }
                .into(),
        )
    }

    /// A batch that defers most inputs only doubles their cost.
    pub(super) fn is_worthwhile(&self) -> bool {
        let tally = self.0.lock().unwrap();
        tally.disagreement.is_none() && (tally.deferred < 8 || tally.deferred < tally.served)
    }

    pub(super) fn count(&self, served: usize, deferred: Option<String>) {
        let mut tally = self.0.lock().unwrap();
        tally.served += served as u64;
        tally.deferred += u64::from(deferred.is_some());
        tally.reason = tally.reason.take().or(deferred);
    }

    pub(super) fn disagree(&self, input: &[u8]) {
        let mut tally = self.0.lock().unwrap();
        tally.disagreement.get_or_insert_with(|| around(input.trim_ascii_end(), 0, 60));
    }

    /// Why the first input was deferred, continuing "It ...".
    pub fn reason(&self) -> Option<String> {
        self.0.lock().unwrap().reason.clone()
    }

    /// Why some inputs ran in fresh processes, and where the batch was overruled.
    pub fn notes(&self) -> Vec<String> {
        let BatchTally { reason, disagreement, .. } = &*self.0.lock().unwrap();
        let fresh = reason.iter().map(|why| format!("{}, as it {why}", Self::DEFERRED));
        let overruled = disagreement.iter().map(|input| {
            format!("the batch and a fresh process disagreed on `{input}`; fresh processes decided")
        });
        fresh.chain(overruled).collect()
    }
}
