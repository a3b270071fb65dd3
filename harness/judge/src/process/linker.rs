//! Where the C toolchain lives, whose files the compiler and its programs need.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The `cc` that rustc links with.
pub static LINKER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| which::which("cc").ok()?.canonicalize().ok());

/// The folders that hold the linker's `bin` and `lib`. A gcc that brings its own C library, as
/// conda's does, keeps more of them in a folder that is named after its target.
pub fn linker_prefixes() -> Vec<PathBuf> {
    let Some(prefix) = LINKER.as_deref().and_then(|cc| cc.ancestors().nth(2)) else {
        return Vec::new();
    };
    let mut prefixes = vec![prefix.to_owned()];
    for entry in Path::read_dir(prefix).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().contains("-linux-") {
            prefixes.extend(["", "sysroot", "sysroot/usr"].map(|inner| entry.path().join(inner)));
        }
    }
    prefixes
}
