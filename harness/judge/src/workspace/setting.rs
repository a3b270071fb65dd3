//! Single values in `puzzle.toml` and on the command line, each with advice for a bad one.

use std::time::Duration;

use bytesize::ByteSize;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::Measure;
use super::site::{EDITIONS, Edition, Site};
use crate::problem::suggest;

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);
    (humantime::parse_duration(text).ok().filter(|time| !time.is_zero() && *time <= LONGEST))
        .ok_or_else(|| format!("`{text}` is not a usable time; write it like \"5s\" or \"500ms\""))
}

pub fn parse_size(text: &str) -> Result<u64, String> {
    let has_unit = text.ends_with(char::is_alphabetic);
    (text.parse::<ByteSize>().ok().map(|size| size.0))
        .filter(|size| has_unit && (1..=bytesize::TIB).contains(size))
        .ok_or_else(|| format!("`{text}` is not a usable size; write it like \"512MiB\""))
}

/// Any value as text, so that `timeout = 5` gets the same advice as `timeout = "5"`.
pub(super) fn text<'de, D: Deserializer<'de>>(from: D) -> Result<String, D::Error> {
    let value = toml::Value::deserialize(from)?;
    Ok(value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into()))
}

pub(super) fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    parse_duration(&text(from)?).map_err(D::Error::custom)
}

pub(super) fn some_duration<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<Duration>, D::Error> {
    duration(from).map(Some)
}

pub(super) fn size<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    parse_size(&text(from)?).map_err(D::Error::custom)
}

pub(super) fn measure<'de, D: Deserializer<'de>>(from: D) -> Result<Measure, D::Error> {
    choice(&text(from)?, &Measure::ALL, Measure::name).map_err(D::Error::custom)
}

pub(super) fn site<'de, D: Deserializer<'de>>(from: D) -> Result<Site, D::Error> {
    choice(&text(from)?, &Site::ALL, Site::name).map_err(D::Error::custom)
}

fn choice<T: Copy>(word: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(word)).ok_or_else(|| {
        let advice = suggest(word, all.iter().copied().map(name));
        format!("`{word}` is not a value of this key; {advice}")
    })
}

pub(super) fn edition<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Edition>, D::Error> {
    let year = text(from)?;
    let flag = EDITIONS.into_iter().find(|flag| flag.strip_prefix("--edition=") == Some(&year));
    flag.map(Some).ok_or_else(|| {
        D::Error::custom(format!("`{year}` is not an edition; write 2015, 2018, 2021 or 2024"))
    })
}

pub(super) fn stack<'de, D: Deserializer<'de>>(from: D) -> Result<u64, D::Error> {
    let enough = Some(size(from)?).filter(|&size| size >= bytesize::MIB / 2);
    enough.ok_or_else(|| D::Error::custom("a program needs a stack of 512KiB to start; allow more"))
}
