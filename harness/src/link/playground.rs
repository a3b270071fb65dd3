//! Rust Playground links, whose query holds the whole program as a form encodes it.

use anyhow::{Result, bail};
use percent_encoding::percent_decode_str;

use super::payload::{Linked, NO_PROGRAM, RUST, parameter, query};

pub const HOST: &str = "play.rust-lang.org";

pub fn read(link: &str) -> Result<Linked> {
    match ["code", "gist"].map(|key| parameter(query(link), key)) {
        [Some(code), _] => {
            let code = percent_decode_str(&code.replace('+', " ")).collect();
            Linked::new(RUST, [Vec::new(), code, Vec::new()])
        }
        [None, Some(_)] => bail!(
            "the link only names a gist, and golf uses no network; \
             open it, and copy the code, or Share's link with the code embedded"
        ),
        [None, None] => bail!(NO_PROGRAM),
    }
}
