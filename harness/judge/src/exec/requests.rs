//! Inputs as a program takes them: respelled for its form, and split into stdin and arguments.

use std::collections::BTreeMap;

use super::frames::Frames;
use crate::case::{Case, Cutoff, Input, NEXT_CALL};
use crate::workspace::{Delivery, Form};

/// Two frames for each run, as the batch runtime reads them: stdin, then arguments that each end
/// in NUL.
#[derive(Default)]
pub struct Requests {
    frames: Frames,
    /// For the few runs that have one.
    cutoffs: BTreeMap<usize, Cutoff>,
    /// Kept between requests, so that making one allocates nothing.
    scratch: [Vec<u8>; 2],
}

impl Requests {
    pub fn of<'a>(form: &Form, inputs: impl IntoIterator<Item = Input<'a>>) -> Self {
        let mut requests = Self::default();
        inputs.into_iter().for_each(|input| requests.push(form, b"", &[Case::new(input, b"")]));
        requests
    }

    /// Adds one run, with `prefix` at the start of stdin. It has one case for each call.
    pub fn push(&mut self, form: &Form, prefix: &[u8], calls: &[Case]) {
        if let ([], [only], Delivery::Stdin) = (prefix, calls, form.delivery) {
            self.frames.push(&form.given(only.input.text));
            return self.frames.push(b"");
        }
        let [stdin, args] = &mut self.scratch;
        stdin.extend_from_slice(prefix);
        for (call, &Case { input, .. }) in calls.iter().enumerate() {
            if call > 0 {
                stdin.push(NEXT_CALL);
            }
            let text = &*form.given(input.text);
            if form.delivery == Delivery::Stdin || input.args.is_some() {
                stdin.extend_from_slice(text);
            }
            if form.delivery == Delivery::Args {
                for argument in (Input { text, ..input }).arguments() {
                    args.extend_from_slice(argument);
                    args.push(0);
                }
            }
        }
        for part in &mut self.scratch {
            self.frames.push(part);
            part.clear();
        }
    }

    /// Gives the latest run a cutoff.
    pub fn cut_off_last(&mut self, cutoff: Cutoff) {
        if cutoff != Cutoff::default() {
            self.cutoffs.insert(self.len() - 1, cutoff);
        }
    }

    /// The batch runtime lets every program run to its end.
    pub(super) fn can_be_batched(&self) -> bool {
        self.cutoffs.values().all(|cutoff| cutoff.prefix.is_none())
    }

    pub(super) fn cutoff(&self, index: usize) -> Cutoff {
        self.cutoffs.get(&index).copied().unwrap_or_default()
    }

    pub(crate) fn len(&self) -> usize {
        self.frames.len() / 2
    }

    pub fn stdin(&self, index: usize) -> &[u8] {
        &self.frames[2 * index]
    }

    pub(super) fn args(&self, index: usize) -> impl Iterator<Item = &[u8]> {
        let args = self.frames[2 * index + 1].split_inclusive(|&byte| byte == 0);
        args.map(|arg| &arg[..arg.len() - 1])
    }

    pub(super) fn encoded_from(&self, first: usize) -> &[u8] {
        self.frames.encoded_from(2 * first)
    }
}
