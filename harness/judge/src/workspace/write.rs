//! Writing a file whole or not at all.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

/// What to do about a file that is already there.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// Writes by renaming, so that a kill or a full disk never leaves half a file. A file that is
/// replaced hands on its mode.
pub fn write_whole(path: &Path, bytes: &[u8], existing: Existing) -> std::io::Result<()> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut file = (tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)))
        .tempfile_in(folder)?;
    file.write_all(bytes)?;
    if let Some(old) = path.symlink_metadata().ok().filter(|old| old.is_file()) {
        file.as_file().set_permissions(old.permissions())?;
    }
    match existing {
        Existing::Keep => file.persist_noclobber(path)?,
        Existing::Replace => file.persist(path)?,
    };
    Ok(())
}
