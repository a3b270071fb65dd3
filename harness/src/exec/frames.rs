//! Many byte strings in one buffer, each after its length: how they travel to and from children.

const LENGTH: usize = size_of::<u32>();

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
            take_frame(&mut rest)?;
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
        &self.bytes[self.starts[index] + LENGTH..self.start(index + 1)]
    }
}

impl<T: AsRef<[u8]>> FromIterator<T> for Frames {
    fn from_iter<I: IntoIterator<Item = T>>(frames: I) -> Self {
        let mut all = Self::default();
        frames.into_iter().for_each(|frame| all.push(frame.as_ref()));
        all
    }
}

pub fn put_frame(bytes: &mut Vec<u8>, frame: &[u8]) {
    bytes.extend((frame.len() as u32).to_le_bytes());
    bytes.extend_from_slice(frame);
}

/// Takes the first frame off `bytes`, if all of it is there.
pub fn take_frame<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (frame, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    Some(frame)
}
