//! How byte strings travel between the harness, the batch runtime and a puzzle's code: each after
//! its 32-bit length. All three include this file.

pub const LENGTH: usize = size_of::<u32>();

/// What goes before a frame of `length` bytes.
pub fn header(length: usize) -> [u8; LENGTH] {
    (length as u32).to_le_bytes()
}

/// Takes the first frame off `bytes`, if all of it is there.
pub fn take<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let &[a, b, c, d, ref rest @ ..] = *bytes else { return None };
    let (frame, rest) = rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)?;
    *bytes = rest;
    Some(frame)
}
