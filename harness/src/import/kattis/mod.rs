//! A Kattis problem package, in the legacy format or a later one.

mod constants;
mod validator;
mod yaml;

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use constants::fill_in;
use golf_compare::{Compare, LetterCase};
use golf_judge::problem::Problems;
use golf_judge::workspace::pairing::{ending, pair};
use golf_judge::workspace::{MAX_CASE, MAX_CONFIG, MAX_SOURCE};
use yaml::{is_absent, text, words};
use yaml_rust2::Yaml;

use super::omission::Omission;
use super::package::Package;
use super::puzzle::Foreign;

pub const METADATA: &str = "problem.yaml";
const GROUPS: [&str; 2] = ["sample", "secret"];
/// The limits that the format calls typical, for a package that sets none.
const USUAL_MEMORY_MIB: f64 = 2048.0;
const USUAL_OUTPUT_MIB: f64 = 8.0;

pub fn is_package(package: &Package) -> bool {
    package.has(METADATA) || GROUPS.iter().any(|group| package.has(Path::new("data").join(group)))
}

pub fn read(package: &Package, verbatim: bool) -> Result<Foreign> {
    let metadata = read_yaml(package, METADATA.as_ref(), &Yaml::Null)?;
    let name = &metadata["name"];
    let any_language = name.as_hash().and_then(|names| names.values().next());
    let mut foreign = Foreign {
        format: "a Kattis package",
        title: [name, &name["en"]].into_iter().chain(any_language).find_map(text),
        url: text(&metadata["source_url"]).or_else(|| text(&metadata["source"]["url"])),
        settings: vec![r#"exit-status = "zero""#.into(), "edition = 2021".into()],
        verbatim,
        omissions: unsupported_features(package, &metadata),
        ..Foreign::default()
    };
    let mut problems = Problems::default();
    problems.keep(read_limits(package, &metadata["limits"], &mut foreign));
    problems.keep(read_statement(package, &metadata["constants"], &mut foreign));
    let data = problems.keep(read_data(package, &metadata, &mut foreign));
    if data.is_none() && foreign.omissions.contains(&Omission::Interactive) {
        let shown = package.shown(METADATA);
        problems.add(format!("{shown}: the problem is interactive, which golf cannot judge"));
    }
    problems.into_result().map(|()| foreign)
}

/// A missing file has no keys.
fn read_yaml(package: &Package, file: &Path, constants: &Yaml) -> Result<Yaml> {
    let text = package.text(file, MAX_CONFIG)?.unwrap_or_default();
    fill_in(&text, constants)
        .and_then(|text| yaml::parse(&text))
        .with_context(|| package.shown(file))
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
    foreign.memory_mib = limit("memory")?.or(Some(USUAL_MEMORY_MIB));
    // The judge limits the stack only as a part of the memory.
    foreign.stack_mib = foreign.memory_mib;
    foreign.output_mib = limit("output")?.or(Some(USUAL_OUTPUT_MIB));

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

fn read_statement(package: &Package, constants: &Yaml, foreign: &mut Foreign) -> Result<()> {
    let Some(folder) = ["statement", "problem_statement"].into_iter().find(|f| package.has(f))
    else {
        return Ok(());
    };
    let mut files = package.walk(folder)?;
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files.retain(|file| name(file).starts_with("problem.") && ending(file) == "md");
    let is_english = |file: &&PathBuf| ["problem.en.md", "problem.md"].contains(&&*name(file));
    if let Some(file) = files.iter().find(is_english).or(files.first()) {
        let statement = package.text(file, MAX_SOURCE)?.unwrap_or_default();
        foreign.statement =
            Some(fill_in(&statement, constants).with_context(|| package.shown(file))?);
    }
    foreign.omissions.extend(match &foreign.statement {
        None => Some(Omission::Statement),
        Some(statement) => statement.contains("![").then_some(Omission::Pictures),
    });
    Ok(())
}

fn read_data(package: &Package, metadata: &Yaml, foreign: &mut Foreign) -> Result<()> {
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
    foreign.cases = package.cases("data", &files, foreign.verbatim)?;
    choose_comparisons(package, metadata, &files, foreign)?;
    keep_exact_answers(package, &files, foreign)
}

fn choose_comparisons(
    package: &Package,
    metadata: &Yaml,
    files: &[PathBuf],
    foreign: &mut Foreign,
) -> Result<()> {
    let mut flags_by_file = HashMap::new();
    for file in files.iter().filter(|file| ending(file) == "yaml") {
        let settings = read_yaml(package, file, &metadata["constants"])?;
        flags_by_file.extend(validator::flags_in(&settings).map(|flags| (file.clone(), flags)));
        if settings["args"].as_vec().is_some_and(|args| !args.is_empty()) {
            foreign.omissions.insert(Omission::CaseExtras);
        }
    }
    let for_all = validator::flags_in(metadata).unwrap_or_default();
    let has_letters =
        foreign.cases.iter().flat_map(|case| &case.output).any(u8::is_ascii_alphabetic);
    for case in &mut foreign.cases {
        let path = Path::new("data").join(&case.name);
        let flags = [&for_all, validator::nearest_flags(&path, &flags_by_file)].concat();
        let mut comparison = validator::comparison(&flags, &mut foreign.omissions)
            .with_context(|| format!("{}: its validator flags", package.shown(path)))?;
        if !has_letters {
            comparison.leeway.case = LetterCase::Matters;
        }
        case.comparison = Some(comparison);
    }
    Ok(())
}

/// Where whitespace counts, an answer file that has no final newline must not gain one.
fn keep_exact_answers(package: &Package, files: &[PathBuf], foreign: &mut Foreign) -> Result<()> {
    if foreign.verbatim {
        return Ok(());
    }
    let pairs = pair(files);
    for case in &mut foreign.cases {
        if case.comparison.is_some_and(|comparison| comparison.mode == Compare::Exact) {
            let file = pairs[&Path::new("data").join(&case.name)].outputs[0];
            let answer = package.text(file, MAX_CASE)?.unwrap_or_default().into_bytes();
            foreign.verbatim |= answer != case.output;
            case.output = answer;
        }
    }
    Ok(())
}
