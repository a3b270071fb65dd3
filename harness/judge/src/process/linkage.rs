//! How a program is loaded, from its ELF headers.

use std::ffi::OsStr;
use std::fs::File;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use elf::ElfStream;
use elf::abi::{DT_RPATH, DT_RUNPATH, PT_INTERP, PT_LOAD};
use elf::endian::AnyEndian;

#[derive(Debug, Default)]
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
        let mut elf = ElfStream::<AnyEndian, _>::open_stream(&file).ok()?;
        let of_kind = |kind| elf.segments().iter().filter(move |segment| segment.p_type == kind);
        let size =
            of_kind(PT_LOAD).fold(0, |size: u64, loaded| size.saturating_add(loaded.p_memsz));
        let loader = of_kind(PT_INTERP).find_map(|named| {
            let mut path = vec![0; named.p_filesz.min(libc::PATH_MAX as u64) as usize];
            file.read_exact_at(&mut path, named.p_offset).ok()?;
            Some(OsStr::from_bytes(path.strip_suffix(b"\0")?).into())
        });
        let mut entries = elf.dynamic().ok()?.into_iter().flatten();
        let has_search_path = entries.any(|entry| matches!(entry.d_tag, DT_RPATH | DT_RUNPATH));
        Some(Self { loader, has_search_path, size })
    }
}
