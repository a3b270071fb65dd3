//! Try It Online links: `##DATA`, `#LANGUAGE#DATA`, and the older `#LANGUAGE#code=…&input=…`.

use anyhow::{Context, Result, bail};
use percent_encoding::percent_decode_str;

use super::payload::{DAMAGED, Linked, NO_PROGRAM, inflate, parameter, unbase64};

pub const HOST: &str = "tio.run";
/// The language came before this.
pub const FORMER_HOST: &str = ".tryitonline.net";

const BETWEEN_FIELDS: u8 = 0xff;
/// The starts of the compiler's flags and of the page's settings, which follow the fields.
const AFTER_FIELDS: [u8; 2] = [0xfe, 0xf5];

pub fn read(host: &str, link: &str) -> Result<Linked> {
    let link = percent_decode_str(link).decode_utf8_lossy();
    let (path, fragment) = link.split_once('#').context(NO_PROGRAM)?;
    let (language, data) = match host.strip_suffix(FORMER_HOST).or(path.strip_prefix("/nexus/")) {
        Some(language) => (language, fragment),
        None => fragment.split_once('#').context(NO_PROGRAM)?,
    };
    if data.trim_end_matches('=').contains('=') {
        let part = |key| unbase64(parameter(data, key).unwrap_or_default());
        return Linked::new(language, [part("header")?, part("code")?, part("footer")?]);
    }
    let state = inflate(data)?;
    let fields = state.split(|byte| AFTER_FIELDS.contains(byte)).next().unwrap_or_default();
    let mut fields = fields.split(|&byte| byte == BETWEEN_FIELDS);
    let language = match language {
        "" => String::from_utf8_lossy(fields.next().unwrap_or_default()),
        named => named.into(),
    };
    let [Some(header), Some(code), Some(footer), Some(_input)] = [(); 4].map(|()| fields.next())
    else {
        bail!(DAMAGED)
    };
    Linked::new(&language, [header, code, footer].map(Vec::from))
}

#[cfg(test)]
mod tests {
    use base64::Engine;
    use base64::engine::general_purpose::STANDARD_NO_PAD;

    use super::*;

    #[test]
    fn the_language_may_stand_outside_the_data() {
        let deflated = miniz_oxide::deflate::compress_to_vec(b"\xff||1\xff\xff\xf5bash", 6);
        let data = STANDARD_NO_PAD.encode(deflated).replace('+', "@");
        for start in ["/#Rust#", "/nexus/rust#"] {
            let Linked { language, code, is_wrapped, .. } =
                read(HOST, &[start, &data].concat()).unwrap();
            assert_eq!((&*language, &*code, is_wrapped), ("rust", "||1", false));
        }
    }
}
