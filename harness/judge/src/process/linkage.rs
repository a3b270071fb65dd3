//! How a program is loaded, from its ELF headers.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

/// Programs are built for this machine, and every offset in the headers follows from its word.
const WORD: usize = size_of::<usize>();
/// More than any table that a linker writes.
const LARGEST_TABLE: usize = 1 << 16;

const PT_LOAD: u32 = 1;
const PT_DYNAMIC: u32 = 2;
const PT_INTERP: u32 = 3;
const DT_RPATH: usize = 15;
const DT_RUNPATH: usize = 29;

#[derive(Debug, Default)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "the guards read most of it"))]
pub struct Linkage {
    /// `None` for a program that is linked statically, as musl's are.
    pub loader: Option<PathBuf>,
    /// Whether it names folders to look for libraries in, as those of Nix, Guix and conda do.
    pub has_search_path: bool,
    /// The bytes of memory that its code and statics take.
    pub size: u64,
}

impl Linkage {
    /// `None` for a file that is no ELF program.
    pub fn of(program: &Path) -> Option<Self> {
        let file = File::open(program).ok()?;
        let read = |start: usize, length: usize| {
            let mut bytes = vec![0; length.min(LARGEST_TABLE)];
            file.read_exact_at(&mut bytes, start as u64).ok().map(|()| bytes)
        };
        let word = |bytes: &[u8], at| field(bytes, at).map(usize::from_ne_bytes);
        let header = read(0, 40 + 3 * WORD).filter(|header| header.starts_with(b"\x7fELF"))?;
        let half = |at| field(&header, at).map(u16::from_ne_bytes).map(usize::from);
        let (entry_size, count) = (half(30 + 3 * WORD)?.max(1), half(32 + 3 * WORD)?);

        let mut linkage = Self::default();
        for segment in read(word(&header, 24 + WORD)?, entry_size * count)?.chunks(entry_size) {
            let content = || read(word(segment, WORD)?, word(segment, 4 * WORD)?);
            match u32::from_ne_bytes(field(segment, 0)?) {
                PT_LOAD => {
                    linkage.size = linkage.size.saturating_add(word(segment, 5 * WORD)? as u64)
                }
                PT_INTERP => {
                    let path = content()?;
                    linkage.loader = Some(OsStr::from_bytes(path.strip_suffix(b"\0")?).into());
                }
                PT_DYNAMIC => {
                    let is_path = |entry| matches!(word(entry, 0), Some(DT_RPATH | DT_RUNPATH));
                    linkage.has_search_path = content()?.chunks(2 * WORD).any(is_path);
                }
                _ => {}
            }
        }
        Some(linkage)
    }
}

fn field<const SIZE: usize>(bytes: &[u8], at: usize) -> Option<[u8; SIZE]> {
    bytes.get(at..)?.first_chunk().copied()
}
