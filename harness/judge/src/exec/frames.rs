//! Many byte strings in one buffer, ready to be sent to a child.

use super::frame;
use crate::process::Flow;

#[derive(Clone, Debug, Default)]
pub struct Frames {
    bytes: Vec<u8>,
    /// Where each frame's length begins.
    starts: Vec<usize>,
}

impl Frames {
    /// `None` unless `bytes` are whole frames.
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let (mut starts, mut rest) = (Vec::new(), &bytes[..]);
        while !rest.is_empty() {
            starts.push(bytes.len() - rest.len());
            frame::take(&mut rest)?;
        }
        Some(Self { bytes, starts })
    }

    pub fn push(&mut self, frame: &[u8]) {
        self.starts.push(self.bytes.len());
        put_frame(&mut self.bytes, frame);
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    pub fn is_empty(&self) -> bool {
        self.starts.is_empty()
    }

    /// The size of the whole buffer.
    pub fn size(&self) -> usize {
        self.bytes.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.len()).map(|index| &self[index])
    }

    /// The frames from `first` on, ready to be sent.
    pub fn encoded_from(&self, first: usize) -> &[u8] {
        &self.bytes[self.start(first)..]
    }

    fn start(&self, index: usize) -> usize {
        self.starts.get(index).copied().unwrap_or(self.bytes.len())
    }
}

impl std::ops::Index<usize> for Frames {
    type Output = [u8];

    fn index(&self, index: usize) -> &[u8] {
        &self.bytes[self.starts[index] + frame::LENGTH..self.start(index + 1)]
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Frames {
    fn from_iter<I: IntoIterator<Item = T>>(frames: I) -> Self {
        let mut all = Self::default();
        frames.into_iter().for_each(|frame| all.push(frame.as_ref()));
        all
    }
}

pub fn put_frame(bytes: &mut Vec<u8>, content: &[u8]) {
    bytes.extend_from_slice(&frame::header(content.len()));
    bytes.extend_from_slice(content);
}

/// Hands each whole frame at the front of `unread` to `wants_more`, until it says no.
pub fn read_frames(unread: &mut Vec<u8>, mut wants_more: impl FnMut(&[u8]) -> bool) -> Flow {
    let (mut rest, mut flow) = (&unread[..], Flow::Wait);
    while let Some(content) = frame::take(&mut rest) {
        if !wants_more(content) {
            return Flow::Stop;
        }
        flow = Flow::Progress;
    }
    unread.drain(..unread.len() - rest.len());
    flow
}
