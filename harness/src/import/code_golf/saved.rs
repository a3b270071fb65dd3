//! JSON that the site sent, from a file or from stdin.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use golf_judge::workspace::{MAX_CASE, decode, read_limited};
use serde::de::DeserializeOwned;

/// `-` is stdin. `advice` says where the right file comes from.
pub fn read<T: DeserializeOwned>(file: &Path, advice: &str) -> Result<T> {
    let read = || {
        let bytes = match file == "-" {
            true => read_limited(std::io::stdin(), MAX_CASE)?,
            false => {
                read_limited(File::open(file).context("cannot read it; check the path")?, MAX_CASE)?
            }
        };
        // The site passes on whatever bytes a program printed.
        let text = decode(&bytes).unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
        serde_json::from_str(&text).map_err(|cause| anyhow!("{:.200}; {advice}", cause.to_string()))
    };
    read().with_context(|| shown(file))
}

pub fn shown(file: &Path) -> String {
    if file == "-" { "stdin".into() } else { file.display().to_string() }
}
