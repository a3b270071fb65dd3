//! What links of every kind hold, and the encodings that they share.

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use bytesize::ByteSize;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use percent_encoding::percent_decode_str;

/// The sites' name for the language.
pub const RUST: &str = "rust";
pub const DAMAGED: &str = "the link is damaged or cut short; copy all of it again";
pub const NO_PROGRAM: &str =
    "the link holds no program in a known format; open it, and copy a new link from the page";
/// Deflate can grow a thousandfold, so unpacking stops here.
pub const LARGEST: ByteSize = ByteSize::mib(4);

pub struct Linked {
    pub language: String,
    pub code: String,
    /// Whether there is a header or a footer, which the sites do not count.
    pub is_wrapped: bool,
    /// The type that a header such as `let f: fn(u8) -> u8 = {` gives the code.
    pub stated_type: Option<String>,
}

impl Linked {
    pub fn new(language: &str, [header, code, footer]: [Vec<u8>; 3]) -> Result<Self> {
        let code = String::from_utf8(code).ok().context(
            "the link's code is not UTF-8, as Rust source must be; open it, and copy a new link",
        )?;
        let stated_type = str::from_utf8(&header).ok().and_then(|header| {
            if let Some(stated) = header.lines().find_map(|line| line.strip_prefix("//:")) {
                return Some(stated.trim().into());
            }
            let (_, typed) = header.rsplit_once("let ")?.1.split_once(':')?;
            Some(typed.rsplit_once('=')?.0.split_whitespace().collect::<Vec<_>>().join(" "))
        });
        let is_wrapped = [header, footer].iter().any(|part| !part.trim_ascii().is_empty());
        Ok(Self { language: language.to_lowercase(), code, is_wrapped, stated_type })
    }
}

/// The value of `key` among `KEY=VALUE&…`.
pub fn parameter<'a>(list: &'a str, key: &str) -> Option<&'a str> {
    list.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
}

/// What stands between `?` and any `#`.
pub fn query(link: &str) -> &str {
    let link = link.split_once('#').map_or(link, |(before, _)| before);
    link.split_once('?').map_or("", |(_, query)| query)
}

/// Base64 in any of the sites' alphabets, perhaps padded, escaped or wrapped into lines.
pub fn unbase64(text: &str) -> Result<Vec<u8>> {
    let digits = percent_decode_str(text).filter_map(|digit| match digit {
        b'+' | b'@' => Some(b'-'),
        b'/' => Some(b'_'),
        _ => (digit != b'=' && !digit.is_ascii_whitespace()).then_some(digit),
    });
    URL_SAFE_NO_PAD.decode(Vec::from_iter(digits)).ok().context(DAMAGED)
}

/// Base64 of raw deflate.
pub fn inflate(text: &str) -> Result<Vec<u8>> {
    match decompress_to_vec_with_limit(&unbase64(text)?, LARGEST.0 as usize) {
        Ok(bytes) => Ok(bytes),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => {
            bail!("the link unpacks to more than {} MiB; save its code as a file", LARGEST.0 >> 20)
        }
        Err(_) => bail!(DAMAGED),
    }
}
