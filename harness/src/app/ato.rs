//! Attempt This Online links, which carry a whole program and its input.
//!
//! The payload is unpadded base64url of raw deflate of a MessagePack array of eleven strings.

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use serde_json::Value;

const HOST: &str = "ato.pxeger.com";
/// The name of the query parameter is the version of the format.
const PARAMETER: &str = "1=";
const ENCODING: &str = "utf-8";
/// Deflate can grow a thousandfold, so unpacking stops here.
const LARGEST_PAYLOAD: usize = 4 << 20;
const DAMAGED: &str = "the link is damaged or cut short; copy all of it again";

/// What a link holds. The program is header, code and footer joined by newlines.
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
    /// The site's name for Rust.
    pub const RUST: &str = "rust";

    /// Whether `text` points at the site, however well.
    pub fn is_link(text: &str) -> bool {
        let text = text.trim();
        let address = text.split_once("://").map_or(text, |(_, address)| address);
        address.strip_prefix(HOST).is_some_and(|path| path.starts_with('/'))
    }

    pub fn link(&self) -> String {
        let (options, arguments) = (write_list(&self.options), write_list(&self.arguments));
        let Self { language, header, code, footer, input, .. } = self;
        link_to(&[
            language, &options, header, ENCODING, code, ENCODING, footer, ENCODING, &arguments,
            input, ENCODING,
        ])
    }

    pub fn from_link(link: &str) -> Result<Self> {
        let [
            language,
            options,
            header,
            header_encoding,
            code,
            code_encoding,
            footer,
            footer_encoding,
            arguments,
            input,
            input_encoding,
        ] = unpack(payload(link)?)?;
        Ok(Self {
            language,
            options: read_list("options", &options)?,
            header: read_text("header", header, &header_encoding)?,
            code: read_text("code", code, &code_encoding)?,
            footer: read_text("footer", footer, &footer_encoding)?,
            arguments: read_list("arguments", &arguments)?,
            input: read_text("input", input, &input_encoding)?,
        })
    }
}

fn link_to(fields: &[&str]) -> String {
    let packed = rmp_serde::to_vec(fields).expect("strings can always be packed");
    let deflated = compress_to_vec(&packed, CompressionLevel::BestCompression as u8);
    format!("https://{HOST}/run?{PARAMETER}{}", URL_SAFE_NO_PAD.encode(deflated))
}

fn payload(link: &str) -> Result<&str> {
    ensure!(
        Attempt::is_link(link),
        "this is not an Attempt This Online link; those start with https://{HOST}/run?{PARAMETER}"
    );
    let mut parameters = link.trim().split(['?', '&', '#']).skip(1);
    let payload = parameters.find_map(|parameter| parameter.strip_prefix(PARAMETER)).context(
        "the link holds no program in a known format; open it, and copy a new link from the page",
    )?;
    Ok(payload.trim_end_matches('=').trim_end_matches("%3D"))
}

fn unpack(payload: &str) -> Result<[String; 11]> {
    let deflated = URL_SAFE_NO_PAD.decode(payload).ok().context(DAMAGED)?;
    match decompress_to_vec_with_limit(&deflated, LARGEST_PAYLOAD) {
        Ok(packed) => rmp_serde::from_slice(&packed).ok().context(DAMAGED),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => bail!(
            "the link unpacks to more than {} MiB; save its code as a file instead",
            LARGEST_PAYLOAD >> 20
        ),
        Err(_) => bail!(DAMAGED),
    }
}

fn read_text(part: &str, text: String, encoding: &str) -> Result<String> {
    ensure!(
        text.is_empty() || encoding == ENCODING,
        "the link's {part} is encoded as `{encoding:.20}`; open it, choose UTF-8 and copy a new link"
    );
    Ok(text)
}

/// A list is a JSON array held in a string, or nothing at all.
fn write_list(words: &[String]) -> String {
    if words.is_empty() { String::new() } else { Value::from(words).to_string() }
}

fn read_list(part: &str, json: &str) -> Result<Vec<String>> {
    if json.trim().is_empty() {
        return Ok(Vec::new());
    }
    let word = |value| match value {
        Value::String(word) => Some(word),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    };
    let values = serde_json::from_str::<Vec<Value>>(json).ok();
    values.and_then(|values| values.into_iter().map(word).collect()).ok_or_else(|| {
        anyhow!("the link's {part} are not a JSON array of strings; open it and correct them")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const MADE_BY_THE_SITE: &str = "https://ato.pxeger.com/run?1=\
        m700OT49OXlVtJKuS6KtiZFS7IKlpSVpuhbbcxMz8zQ0qwuKMvNK0jSUVFOUdBI1rWshslBFC6A0AA";

    fn complaint(link: &str) -> String {
        Attempt::from_link(link).unwrap_err().to_string()
    }

    /// A link with empty fields but for the given ones.
    fn link_with(given: &[(usize, &str)]) -> String {
        let mut fields = [""; 11];
        given.iter().for_each(|&(place, text)| fields[place] = text);
        link_to(&fields)
    }

    #[test]
    fn a_link_from_the_site_is_read_and_written_with_the_same_fields() {
        let attempt = Attempt::from_link(MADE_BY_THE_SITE).unwrap();
        let expected = Attempt {
            language: "c_gcc".into(),
            options: vec!["-Da=42".into()],
            code: r#"main(){printf("%d",a);}"#.into(),
            ..Attempt::default()
        };
        assert_eq!(attempt, expected);
        let fields = |link: &str| unpack(payload(link).unwrap()).unwrap();
        assert_eq!(fields(&attempt.link()), fields(MADE_BY_THE_SITE));
    }

    #[test]
    fn every_field_survives_the_round_trip() {
        let attempt = Attempt {
            language: Attempt::RUST.into(),
            options: vec!["--edition=2024".into(), "-O".into()],
            header: "fn main(){".into(),
            code: "é\0\r\n".repeat(20_000),
            footer: "}".into(),
            arguments: vec!["a \"b\"".into(), String::new()],
            input: "1\n".into(),
        };
        assert_eq!(Attempt::from_link(&attempt.link()).unwrap(), attempt);
    }

    #[test]
    fn padding_other_parameters_and_a_final_newline_do_no_harm() {
        let dressed = MADE_BY_THE_SITE.replace("?1=", "?L=c_gcc&1=") + "==#top\n";
        assert_eq!(Attempt::from_link(&dressed).unwrap().language, "c_gcc");
    }

    #[test]
    fn a_link_cut_anywhere_is_refused() {
        for end in MADE_BY_THE_SITE.find('=').unwrap() + 1..MADE_BY_THE_SITE.len() {
            assert_eq!(complaint(&MADE_BY_THE_SITE[..end]), DAMAGED);
        }
    }

    #[test]
    fn each_kind_of_bad_link_is_named() {
        for (link, cause) in [
            ("https://example.com/run?1=AA".into(), "not an Attempt This Online link"),
            ("https://ato.pxeger.com/run?0=AA".into(), "no program in a known format"),
            (link_to(&["rust"; 3]), "damaged"),
            (link_to(&["rust"; 12]), "damaged"),
            (link_with(&[(4, &" ".repeat(LARGEST_PAYLOAD))]), "more than 4 MiB"),
            (link_with(&[(4, "AA"), (5, "base64")]), "code is encoded as `base64`"),
            (link_with(&[(1, "-O")]), "options are not a JSON array"),
            (link_with(&[(8, "[[]]")]), "arguments are not a JSON array"),
        ] {
            assert!(complaint(&link).contains(cause), "{cause}: {}", complaint(&link));
        }
    }
}
