//! Attempt This Online links, which carry a whole program and its input.
//!
//! The payload is unpadded base64url of raw deflate of a MessagePack array of strings. The name of
//! its query parameter is the version of the format.

use anyhow::{Context, Result, bail};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use serde_json::Value;

use super::payload::{self, DAMAGED, Linked, NO_PROGRAM, inflate, parameter, query, unbase64};

pub const HOST: &str = "ato.pxeger.com";
const ENCODING: &str = "utf-8";
/// The site's web server takes a request line of 8 KiB, and its runner a request of 64 KiB.
const LINK_LENGTH: usize = 8000;
const REQUEST_BYTES: usize = 60 << 10;
/// More arguments crash its launcher, and longer ones are garbled.
pub const MOST_ARGUMENTS: usize = 70;
const ARGUMENT_BYTES: usize = 4096;

/// What a link is made of. The program is header, code and footer joined by newlines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    pub language: String,
    /// For the compiler.
    pub options: Vec<String>,
    pub header: String,
    /// The only part that is counted.
    pub code: String,
    pub footer: String,
    pub arguments: Vec<String>,
    pub input: String,
}

impl Attempt {
    pub const RUST: &str = payload::RUST;

    /// Whether the site opens its link and runs it.
    pub fn fits(&self) -> bool {
        let arguments: usize = self.arguments.iter().map(|argument| argument.len() + 1).sum();
        let texts = [&self.header, &self.code, &self.footer, &self.input];
        self.arguments.len() <= MOST_ARGUMENTS
            && arguments < ARGUMENT_BYTES
            && arguments + texts.iter().map(|text| text.len()).sum::<usize>() < REQUEST_BYTES
            && self.link().len() < LINK_LENGTH
    }

    pub fn link(&self) -> String {
        let (options, arguments) = (write_list(&self.options), write_list(&self.arguments));
        let Self { language, header, code, footer, input, .. } = self;
        link_to(&[
            language, &options, header, ENCODING, code, ENCODING, footer, ENCODING, &arguments,
            input, ENCODING,
        ])
    }
}

fn link_to(fields: &[&str]) -> String {
    let packed = rmp_serde::to_vec(fields).expect("strings can always be packed");
    let deflated = compress_to_vec(&packed, CompressionLevel::BestCompression as u8);
    format!("https://{HOST}/run?1={}", URL_SAFE_NO_PAD.encode(deflated))
}

/// A list is a JSON array held in a string, or nothing at all.
fn write_list(words: &[String]) -> String {
    if words.is_empty() { String::new() } else { Value::from(words).to_string() }
}

pub fn read(link: &str) -> Result<Linked> {
    let fields = fields(link)?;
    // Version 1 adds options after the language, and a twelfth field if those are a script.
    let header = match fields.len() {
        9 => 1,
        11 | 12 => 2,
        _ => bail!(DAMAGED),
    };
    let part = |at: usize| decode(&fields[at], &fields[at + 1]);
    Linked::new(&fields[0], [part(header)?, part(header + 2)?, part(header + 4)?])
}

fn fields(link: &str) -> Result<Vec<String>> {
    let payload = ["1", "0"].into_iter().find_map(|version| parameter(query(link), version));
    rmp_serde::from_slice(&inflate(payload.context(NO_PROGRAM)?)?).ok().context(DAMAGED)
}

fn decode(text: &str, encoding: &str) -> Result<Vec<u8>> {
    match encoding {
        "base64" => unbase64(text),
        // `sbcs` changes only how the site counts.
        _ if text.is_empty() || [ENCODING, "sbcs"].contains(&encoding) => Ok(text.into()),
        _ => bail!(
            "the link's text is encoded as `{encoding:.20}`; open it, choose UTF-8 and copy a new link"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A link with empty fields but for its code.
    fn link_with(code: &str, encoding: &str) -> String {
        link_to(&["rust", "", "", "", code, encoding, "", "", "", "", ""])
    }

    #[test]
    fn a_link_is_written_with_the_same_fields_as_on_the_site() {
        let made_by_the_site = "https://ato.pxeger.com/run?1=\
            m700OT49OXlVtJKuS6KtiZFS7IKlpSVpuhbbcxMz8zQ0qwuKMvNK0jSUVFOUdBI1rWshslBFC6A0AA";
        let attempt = Attempt {
            language: "c_gcc".into(),
            options: vec!["-Da=42".into()],
            code: r#"main(){printf("%d",a);}"#.into(),
            ..Attempt::default()
        };
        assert_eq!(fields(&attempt.link()).unwrap(), fields(made_by_the_site).unwrap());
    }

    #[test]
    fn code_is_read_in_every_encoding() {
        let long = "é\0\r\n".repeat(20_000);
        for (text, encoding, code) in
            [(&*long, "utf-8", &*long), ("é", "sbcs", "é"), ("w6k/Pw==", "base64", "é??")]
        {
            assert_eq!(read(&link_with(text, encoding)).unwrap().code, code);
        }
    }

    #[test]
    fn each_kind_of_bad_link_is_named() {
        for (link, cause) in [
            (link_to(&["rust"; 3]), "damaged"),
            (link_to(&["rust"; 13]), "damaged"),
            (link_with(&" ".repeat(payload::LARGEST.0 as usize), ENCODING), "more than 4 MiB"),
            (link_with("a", "rot13"), "encoded as `rot13`"),
        ] {
            let complaint = read(&link).err().unwrap().to_string();
            assert!(complaint.contains(cause), "{cause}: {complaint}");
        }
    }
}
