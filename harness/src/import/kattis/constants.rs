//! The `constants` of `problem.yaml`, which other files use as `{{name}}` or `{{name.variant}}`.

use anyhow::{Result, ensure};
use golf_judge::workspace::MAX_SOURCE;
use yaml_rust2::Yaml;

use super::yaml::text;

/// `template` with its known constants filled in. Unknown names stay.
pub fn fill_in(template: &str, constants: &Yaml) -> Result<String> {
    let value = |sequence: &str| {
        let (name, variant) = sequence.split_once('.').unwrap_or((sequence, "value"));
        let scalar = text(&constants[name]).filter(|_| variant == "value");
        scalar.or_else(|| text(&constants[name][variant]))
    };
    let mut filled = String::new();
    for piece in template.split_inclusive("}}") {
        let sequence = piece.strip_suffix("}}").and_then(|piece| piece.rsplit_once("{{"));
        match sequence.and_then(|(before, sequence)| Some((before, value(sequence)?))) {
            Some((before, value)) => filled.extend([before, &value]),
            None => filled += piece,
        }
        ensure!(
            filled.len() as u64 <= MAX_SOURCE.0,
            "with its constants it is larger than {MAX_SOURCE}; shorten them"
        );
    }
    Ok(filled)
}
