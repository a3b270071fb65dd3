//! A puzzle from another tool's files. All of it is read and checked before anything is written.

mod cases;
mod code_golf;
mod companion;
mod kattis;
mod listen;
mod names;
mod oj;
mod omission;
mod package;
mod puzzle;
mod settings;

use std::path::Path;

use anyhow::{Context, Result, bail};
pub use code_golf::{AllHoles, AnswerFate, Checkout, Export, NeedsRuns, Reply, import_records};
use golf_judge::workspace::pairing::ending;
use golf_judge::workspace::{MAX_CASE, Workspace, read_file, read_limited};
pub use listen::{Heard, Listener};
use package::Package;
pub use puzzle::Imported;
use puzzle::{Foreign, check_free};

/// Makes the puzzle `name` from a folder, a JSON file, or stdin if `source` is `-`. From a
/// checkout of code.golf, `name` is the hole.
pub fn import(
    workspace: &Workspace,
    name: &str,
    source: &Path,
    verbatim: bool,
) -> Result<Imported> {
    if Checkout::is_at(source) {
        return Checkout::open(source)?.import(workspace, name, None);
    }
    check_free(workspace, name)?;
    read(source, verbatim)?.write(workspace, name)
}

fn read(source: &Path, verbatim: bool) -> Result<Foreign> {
    if source == "-" {
        let bytes = read_limited(std::io::stdin(), MAX_CASE).context("stdin")?;
        return companion::read(&bytes, "stdin", verbatim);
    }
    // Either of these stands for its package, which says how the cases are judged.
    if (source.ends_with("data") || source.ends_with(kattis::METADATA))
        && source.exists()
        && source.with_file_name(kattis::METADATA).exists()
    {
        let folder = source.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
        return kattis::read(&Package::open(folder)?, verbatim);
    }
    if source.is_dir() {
        let package = Package::open(source)?;
        let read = if kattis::is_package(&package) { kattis::read } else { oj::read };
        return read(&package, verbatim);
    }
    let shown = source.to_string_lossy();

    match ending(source).as_str() {
        "zip" | "kpp" | "tar" | "gz" | "tgz" | "bz2" | "xz" => {
            bail!("{shown}: it is an archive; unpack it, and import the folder")
        }
        "in" | "out" | "ans" => bail!("{shown}: it is one half of a case; import its folder"),
        _ => {
            let bytes = read_file(source, MAX_CASE).with_context(|| shown.to_string())?;
            companion::read(&bytes, &shown, verbatim)
        }
    }
}
