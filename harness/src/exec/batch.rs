//! The harness's side of the batch runtime. See `docs/batch.md`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::{Frames, Runner, read_frames};
use crate::process::{End, Flow, Jail, switched_off};
use crate::workspace::Delivery;

/// Empty on a platform that has none.
const RUNTIME: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/runtime.so"));
const GREETING: &[u8] = b"golf batch\n";
const LARGEST_HEAP: u64 = 64 * bytesize::MIB;
const LARGEST_OUTPUT: u64 = bytesize::GIB;
/// Generously, what one `write` costs a real process.
const WRITE_MICROS: u128 = 4;

/// What a program printed for one input of a batch.
pub struct Printed<'a> {
    pub index: usize,
    pub stdout: &'a [u8],
    pub succeeded: bool,
}

/// How far a batch came.
pub struct Batched {
    /// The first input without a result.
    pub reached: usize,
    /// Why that input needs a real process, continuing "The program ...".
    pub deferred: Option<String>,
    pub end: End,
    pub cpu: Duration,
}

pub(super) fn install(folder: &Path) -> std::io::Result<Option<PathBuf>> {
    if RUNTIME.is_empty() || switched_off("batch") {
        return Ok(None);
    }
    let path = folder.join("runtime.so");
    std::fs::write(&path, RUNTIME)?;
    Ok(Some(path))
}

impl Runner<'_> {
    /// Runs `inputs` from `first` on in one process, for as long as `wants_more` agrees.
    ///
    /// A batch has half of the time and memory of a real process, so that whatever comes near a
    /// limit is decided by a real one.
    pub fn batch(
        &self,
        inputs: &Frames,
        first: usize,
        mut wants_more: impl FnMut(Printed) -> bool,
    ) -> Result<Batched> {
        let (mut reached, mut greeted, mut satisfied) = (first, false, false);
        let outcome = self.stage.in_empty_dir(|dir| {
            let mut job = self.job(dir, inputs.encoded_from(first));
            let output = job.limits.output.min(LARGEST_OUTPUT);
            let heap = (job.limits.memory / 2).min(LARGEST_HEAP);
            job.limits.time /= 2;
            let writes = job.limits.time.as_micros() / WRITE_MICROS;
            job.limits.time = job.limits.time.min(self.patience);
            let args = u8::from(self.delivery == Delivery::Args);
            // A relative path, since the loader would split a full one at its spaces.
            job.env.push("LD_PRELOAD=../runtime.so".into());
            job.env.push(format!("GOLF_BATCH={args} {output} {heap} {writes}").into());
            job.jail = Jail::Answer { preload: self.stage.runtime.clone() };
            job.limits.memory += output + 8 * job.stdin.len() as u64;
            job.limits.output = output + 64;
            job.stream(|unread| {
                if !greeted && unread.len() >= GREETING.len() {
                    greeted = unread.drain(..GREETING.len()).eq(GREETING.iter().copied());
                    if !greeted {
                        return Flow::Stop;
                    }
                }
                read_frames(unread, |frame| {
                    let ([stdout @ .., status], true) = (frame, greeted && reached < inputs.len())
                    else {
                        return false;
                    };
                    satisfied =
                        !wants_more(Printed { index: reached, stdout, succeeded: *status == 0 });
                    reached += 1;
                    !satisfied
                })
            })
        })?;
        let deferred = (reached < inputs.len() && !satisfied).then(|| match outcome.end {
            End::Timeout => "comes near its time limit".into(),
            End::Exited(1) if greeted => String::from_utf8_lossy(&outcome.stderr).into_owned(),
            _ => "does not run under the batch runtime".into(),
        });
        Ok(Batched { reached, deferred, end: outcome.end, cpu: outcome.cpu })
    }
}
