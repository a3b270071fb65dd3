//! A Kattis problem package, in the legacy format or a later one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use yaml_rust2::Yaml;

use super::package::Package;
use super::yaml::{is_absent, text, words};
use super::{Foreign, Omission};
use crate::problem::Problems;
use crate::workspace::pairing::ending;
use crate::workspace::{MAX_CONFIG, MAX_SOURCE};

pub const METADATA: &str = "problem.yaml";
const GROUPS: [&str; 2] = ["sample", "secret"];
/// Where each version of the format keeps the arguments of the output validator.
const FLAG_KEYS: [&str; 3] = ["validator_flags", "output_validator_flags", "output_validator_args"];

pub fn is_package(package: &Package) -> bool {
    package.has(METADATA) || GROUPS.iter().any(|group| package.has(Path::new("data").join(group)))
}

pub fn read(package: &Package, verbatim: bool) -> Result<Foreign> {
    let metadata = package.yaml(METADATA)?;
    let name = &metadata["name"];
    let any_language = name.as_hash().and_then(|names| names.values().next());
    let mut foreign = Foreign {
        format: "a Kattis package",
        title: [name, &name["en"]].into_iter().chain(any_language).find_map(text),
        url: text(&metadata["source_url"]).or_else(|| text(&metadata["source"]["url"])),
        omissions: unsupported_features(package, &metadata),
        ..Foreign::default()
    };
    let mut problems = Problems::default();
    problems.keep(read_limits(package, &metadata["limits"], &mut foreign));
    problems.keep(read_statement(package, &mut foreign));
    let data = problems.keep(read_data(package, &metadata, verbatim, &mut foreign));
    if data.is_none() && foreign.omissions.contains(&Omission::Interactive) {
        let shown = package.shown(METADATA);
        problems.add(format!("{shown}: the problem is interactive, which golf cannot judge"));
    }
    problems.into_result().map(|()| foreign)
}

fn unsupported_features(package: &Package, metadata: &Yaml) -> BTreeSet<Omission> {
    let traits = [words(&metadata["type"]), words(&metadata["validation"])].concat();
    let has_validator = ["output_validator", "output_validators"].iter().any(|v| package.has(v))
        && !traits.contains(&"default".into());
    let omission = |word: String| match word.as_str() {
        "default" | "pass-fail" | "score" => None,
        "custom" => Some(Omission::CustomValidator),
        "interactive" => Some(Omission::Interactive),
        _ => Some(Omission::Kind(word)),
    };
    (traits.into_iter().filter_map(omission))
        .chain(has_validator.then_some(Omission::CustomValidator))
        .chain(package.has("include").then_some(Omission::IncludedCode))
        .collect()
}

fn read_limits(package: &Package, limits: &Yaml, foreign: &mut Foreign) -> Result<()> {
    let number = |value: Option<String>, file: &str, key: &str| {
        let parse = |value: String| {
            value.trim().trim_matches(['\'', '"']).parse().ok().with_context(|| {
                let (file, value) = (package.shown(file), value.trim());
                format!("{file}: {key} is `{value}`; write a plain number, such as 2 or 1.5")
            })
        };
        value.map(parse).transpose()
    };
    ensure!(
        is_absent(limits) || limits.is_hash(),
        "{}: `limits` is not a map; put lines like `  memory: 512` below it",
        package.shown(METADATA)
    );
    let limit = |key| {
        let value = Some(&limits[key]).filter(|value| !is_absent(value));
        number(value.map(|value| text(value).unwrap_or("…".into())), METADATA, key)
    };
    (foreign.memory_mib, foreign.output_mib) = (limit("memory")?, limit("output")?);

    // The legacy format has no key for the time limit, so DOMjudge keeps it in one of two files.
    let (own_file, ini_file) = (".timelimit", "domjudge-problem.ini");
    let ini = package.text(ini_file, MAX_CONFIG)?.unwrap_or_default();
    let mut settings = ini.lines().filter_map(|line| line.split_once('='));
    let in_ini = settings.find(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value.into());
    foreign.seconds = limit("time_limit")?
        .or(number(package.text(own_file, MAX_CONFIG)?, own_file, "the time limit")?)
        .or(number(in_ini, ini_file, "timelimit")?);
    Ok(())
}

fn read_statement(package: &Package, foreign: &mut Foreign) -> Result<()> {
    let Some(folder) = ["statement", "problem_statement"].into_iter().find(|f| package.has(f))
    else {
        return Ok(());
    };
    let mut files = package.walk(folder)?;
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files.retain(|file| name(file).starts_with("problem.") && ending(file) == "md");
    let is_english = |file: &&PathBuf| ["problem.en.md", "problem.md"].contains(&&*name(file));
    if let Some(file) = files.iter().find(is_english).or(files.first()) {
        foreign.statement = package.text(file, MAX_SOURCE)?;
    }
    foreign.omissions.extend(match &foreign.statement {
        None => Some(Omission::Statement),
        Some(statement) => statement.contains("![").then_some(Omission::Pictures),
    });
    Ok(())
}

fn read_data(
    package: &Package,
    metadata: &Yaml,
    verbatim: bool,
    foreign: &mut Foreign,
) -> Result<()> {
    let all = if package.has("data") { package.walk("data")? } else { Vec::new() };
    let mut files = Vec::new();
    for file in all {
        let folder = file.parent().unwrap_or(&file);
        let group = folder.iter().nth(1).map(|group| group.to_string_lossy());
        if let Some(other) = group.filter(|group| !GROUPS.contains(&&**group)) {
            foreign.omissions.insert(Omission::Folder(other.into()));
        } else if folder.ancestors().any(|folder| ending(folder) == "files") {
            foreign.omissions.insert(Omission::CaseExtras);
        } else if !(ending(&file) == "out" && package.has(file.with_extension("ans"))) {
            // Beside an .ans, an .out is only what the statement shows.
            files.push(file);
        }
    }
    foreign.cases = package.cases("data", &files, verbatim)?;

    let flags_in = |settings: &Yaml| FLAG_KEYS.map(|key| words(&settings[key])).concat();
    let mut flags = flags_in(metadata);
    for file in files.iter().filter(|file| ending(file) == "yaml") {
        let settings = package.yaml(file)?;
        flags.extend(flags_in(&settings));
        if settings["args"].as_vec().is_some_and(|args| !args.is_empty()) {
            foreign.omissions.insert(Omission::CaseExtras);
        }
    }
    choose_comparison(&flags, foreign);
    Ok(())
}

/// The default validator compares tokens, and ignores their case unless it is told not to.
fn choose_comparison(flags: &[String], foreign: &mut Foreign) {
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    foreign.compare = Some(if has("space_change_sensitive") { "exact" } else { "tokens" });
    if flags.iter().any(|flag| flag.starts_with("float_") && flag.ends_with("tolerance")) {
        foreign.omissions.insert(Omission::FloatTolerance);
    }
    let mut outputs = foreign.cases.iter().flat_map(|case| &case.output);
    if !has("case_sensitive")
        && !foreign.omissions.contains(&Omission::CustomValidator)
        && outputs.any(u8::is_ascii_alphabetic)
    {
        foreign.omissions.insert(Omission::CaseInsensitivity);
    }
}
