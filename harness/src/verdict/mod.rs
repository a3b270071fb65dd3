//! Whether two outputs agree, and where they do not. Pure: no files and no processes.

mod compare;
mod diff;

pub use compare::agree;
pub use diff::{Change, Line, diff};

use crate::build::{CALLS, RETURNED};
use crate::workspace::Form;

/// What an answer printed for each time that it was called: once for a program. `None` for a
/// function that did not always return.
pub fn calls<'a>(
    stdout: &'a [u8],
    form: &Form,
) -> Option<impl Iterator<Item = &'a [u8]> + use<'a>> {
    let mut outputs = [None; CALLS];
    if form.function.is_none() {
        outputs[0] = Some(stdout);
    } else {
        let mut rest = stdout;
        for output in &mut outputs {
            let (printed, after) = rest.split_at(end_of_call(rest)?);
            (*output, rest) = (Some(printed), &after[RETURNED.len()..]);
        }
        rest.is_empty().then_some(())?;
    }
    Some(outputs.into_iter().flatten())
}

/// What was printed up to the first return, or all of it.
pub fn first_call(stdout: &[u8]) -> &[u8] {
    &stdout[..end_of_call(stdout).unwrap_or(stdout.len())]
}

fn end_of_call(stdout: &[u8]) -> Option<usize> {
    let marker = RETURNED.as_bytes();
    memchr::memchr_iter(marker[0], stdout).find(|&at| stdout[at..].starts_with(marker))
}
