//! The one place where saved files become text, whichever editor wrote them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use bytesize::ByteSize;
use encoding_rs::{Encoding, UTF_8};

pub const MAX_SOURCE: ByteSize = ByteSize::mib(1);
pub const MAX_CASE: ByteSize = ByteSize::mib(64);
/// The most inputs in a domain.
pub const MAX_DOMAIN: u64 = 50_000_000;
pub const MAX_CONFIG: ByteSize = ByteSize::kib(64);

/// Reads a plain file of at most `limit`.
pub fn read_file(path: &Path, limit: ByteSize) -> Result<Vec<u8>> {
    let unreadable = "cannot read it; check that it exists and that you may read it";
    let metadata = path.metadata().context(unreadable)?;
    if !metadata.is_file() {
        bail!("it is not a plain file; replace or remove it");
    }
    if metadata.len() > limit.0 {
        return Err(too_large(limit));
    }
    read_limited(File::open(path).context(unreadable)?, limit)
}

/// Reads to the end, but gives up just past `limit`.
pub fn read_limited(reader: impl Read, limit: ByteSize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit.0 + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit.0 { Err(too_large(limit)) } else { Ok(bytes) }
}

fn too_large(limit: ByteSize) -> anyhow::Error {
    anyhow!("it is larger than the limit of {limit}; shorten or remove it")
}

/// UTF-8 or marked UTF-16, as UTF-8 with LF line ends and no byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    // NUL is the sign of UTF-16 without its mark, or of UTF-32: both would be misread.
    let text = (text.filter(|text| !text.contains('\0')))
        .context("it is not text in UTF-8 or UTF-16; save it as UTF-8")?;
    let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
    Ok(text.trim_start_matches('\u{feff}').replace(line_end, "\n"))
}

/// A case's text as answers see it: decoded, and ending in a newline unless it is empty.
pub fn normalise_case(bytes: Vec<u8>, verbatim: bool) -> Result<Vec<u8>> {
    if verbatim {
        return Ok(bytes);
    }
    let mut text = decode(&bytes).map_err(|cause| {
        anyhow!("{cause}, or set `verbatim = true` in puzzle.toml to use its bytes as they are")
    })?;
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text.into_bytes())
}

/// Whether [`normalise_case`] leaves these bytes as they are, even if they are not verbatim.
pub fn survives_saving(bytes: &[u8]) -> bool {
    normalise_case(bytes.into(), false).is_ok_and(|text| text == bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_case_gives_the_same_text() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let letters = ['a', 'é', '😀', ' ', '\n'];
            let body: String = (0..rng.usize(..20)).map(|_| rng.choice(letters).unwrap()).collect();
            let clean = format!("{body}z\n");
            let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
            let saved: [Vec<u8>; 5] = [
                clean.trim_end().into(),
                clean.replace('\n', "\r").into(),
                windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                windows.into(),
            ];
            for bytes in saved {
                assert_eq!(normalise_case(bytes, false).unwrap(), clean.as_bytes());
            }
        }
    }

    #[test]
    fn any_bytes_are_refused_or_become_text_and_verbatim_keeps_them() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..5000 {
            let pick = |_| *rng.choice(b"\xff\xfe\xd8\0\r\na").unwrap();
            let bytes: Vec<u8> = (0..6).map(pick).collect();
            assert_eq!(normalise_case(bytes.clone(), true).unwrap(), bytes);
            if let Ok(text) = normalise_case(bytes, false) {
                let text = String::from_utf8(text).unwrap();
                assert!(text.is_empty() || text.ends_with('\n'));
            }
        }
    }

    #[test]
    fn unmarked_utf16_is_refused() {
        assert!(decode(b"1\x002\x00").is_err());
    }
}
