//! A folder of online-judge-tools, or any other folder of cases.

use std::path::Path;

use anyhow::{Result, bail};

use super::kattis;
use super::package::Package;
use super::puzzle::Foreign;

const CASES: &str = "test";

pub fn read(package: &Package, verbatim: bool) -> Result<Foreign> {
    let folder = if package.has(CASES) { CASES } else { "" };
    if folder.is_empty() && package.has("cases") && package.has("solutions") {
        bail!("{}: it is a workspace; import a folder with one problem's cases", package.shown(""));
    }
    let files = package.walk(folder)?;
    // A whole contest would become one puzzle that nothing passes.
    if let Some(problem) = files.iter().find_map(|file| problem_around(file)) {
        let (shown, problem) = (package.shown(""), package.shown(problem));
        bail!("{shown}: its problems lie deeper; import one at a time, such as {problem}");
    }
    let cases = package.cases(folder, &files, verbatim)?;
    Ok(Foreign { format: "an oj folder", cases, verbatim, ..Foreign::default() })
}

/// The subfolder that `file` shows to be a problem of its own.
fn problem_around(file: &Path) -> Option<&Path> {
    let is_sign = |path: &&Path| path.ends_with(kattis::METADATA) || path.ends_with(CASES);
    file.ancestors().filter(is_sign).last()?.parent().filter(|folder| *folder != "")
}
