//! The program as the loader laid it out: its table of imports and its writable memory.

use std::ffi::{CStr, c_char, c_int};
use std::mem::MaybeUninit;
use std::ops::Range;
use std::{ptr, slice};

use crate::{defer, sys};

/// Copying more than this for each input would be slower than a fresh process.
const LARGEST_SNAPSHOT: usize = 8 << 20;

// Segment kinds and flags, from elf.h.
const PT_LOAD: u32 = 1;
const PT_DYNAMIC: u32 = 2;
const PT_TLS: u32 = 7;
const PT_GNU_RELRO: u32 = 0x6474_e552;
const PF_X: u32 = 1;
const PF_W: u32 = 2;
// Tags in the dynamic segment.
const DT_PLTRELSZ: usize = 2;
const DT_STRTAB: usize = 5;
const DT_SYMTAB: usize = 6;
const DT_RELA: usize = 7;
const DT_RELASZ: usize = 8;
const DT_JMPREL: usize = 23;
const DT_INIT_ARRAYSZ: usize = 27;
const DT_FINI_ARRAYSZ: usize = 28;
const DT_PREINIT_ARRAYSZ: usize = 33;
/// R_X86_64_64, GLOB_DAT and JUMP_SLOT: the relocations that store a symbol's address.
const ADDRESS_RELOCATIONS: [u32; 3] = [1, 6, 7];

/// glibc's `dl_phdr_info`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Image {
    base: usize,
    name: *const c_char,
    segments: *const Segment,
    segment_count: u16,
    counters: [u64; 3],
    thread_locals: *mut u8,
}

#[repr(C)]
struct Segment {
    kind: u32,
    flags: u32,
    file_offset: usize,
    address: usize,
    physical_address: usize,
    file_size: usize,
    size: usize,
    align: usize,
}

#[repr(C)]
struct Relocation {
    address: usize,
    kind: u32,
    symbol: u32,
    addend: isize,
}

#[repr(C)]
struct Symbol {
    name: u32,
    info: u16,
    /// Zero for a symbol that a library defines.
    section: u16,
    value_and_size: [usize; 2],
}

unsafe extern "C" {
    fn dl_iterate_phdr(
        visit: extern "C" fn(&Image, usize, &mut MaybeUninit<Image>) -> c_int,
        found: &mut MaybeUninit<Image>,
    ) -> c_int;
}

impl Image {
    pub fn of_program() -> Self {
        extern "C" fn keep_first(image: &Image, _: usize, found: &mut MaybeUninit<Image>) -> c_int {
            found.write(*image);
            1
        }
        let mut found = MaybeUninit::uninit();
        // SAFETY: the callback has the type that glibc expects. The program is always listed, first.
        let image = unsafe {
            dl_iterate_phdr(keep_first, &mut found);
            found.assume_init()
        };
        // Every Rust program has two constructors and a destructor that it can do without.
        let usual = [(DT_INIT_ARRAYSZ, 2), (DT_FINI_ARRAYSZ, 1), (DT_PREINIT_ARRAYSZ, 0)];
        if usual.iter().any(|&(tag, count)| image.dynamic(tag) > count * size_of::<usize>()) {
            defer("runs code before or after main");
        }
        image
    }

    /// No fewer than the imports.
    pub fn relocation_count(&self) -> usize {
        (self.dynamic(DT_RELASZ) + self.dynamic(DT_PLTRELSZ)) / size_of::<Relocation>()
    }

    /// Points each import at its `replacement`, where there is one.
    pub fn redirect_imports(&self, mut replacement: impl FnMut(&'static str) -> Option<usize>) {
        let sealed = self.sealed();
        let first_page = sealed.start & !(sys::PAGE - 1);
        let length = (sealed.end & !(sys::PAGE - 1)) - first_page;
        // SAFETY: the loader has checked these tables, and it wrote to each slot before us.
        unsafe {
            sys::mprotect(first_page as *mut u8, length, sys::READ_WRITE);
            let tables = [(DT_RELA, DT_RELASZ), (DT_JMPREL, DT_PLTRELSZ)];
            for relocation in tables.into_iter().flat_map(|(at, size)| self.relocations(at, size)) {
                let symbol = &*self.table::<Symbol>(DT_SYMTAB).add(relocation.symbol as usize);
                if relocation.symbol == 0 {
                    continue;
                }
                if symbol.section != 0 || !ADDRESS_RELOCATIONS.contains(&relocation.kind) {
                    defer("shares data with a library");
                }
                let name =
                    CStr::from_ptr(self.table::<c_char>(DT_STRTAB).add(symbol.name as usize));
                let slot = (self.base + relocation.address) as *mut usize;
                // An optional import that this system lacks stays null.
                if *slot != 0
                    && let Some(address) = replacement(name.to_str().unwrap_or_default())
                {
                    *slot = address;
                }
            }
            sys::mprotect(first_page as *mut u8, length, sys::READ_ONLY);
        }
    }

    /// A copy of all that the program can change: its statics and its thread-locals.
    pub fn snapshot(&self) -> Snapshot {
        let sealed = self.sealed();
        let statics = (self.segments(PT_LOAD).filter(|segment| segment.flags & PF_W != 0))
            .map(|segment| self.span(segment))
            .map(|span| if sealed.contains(&span.start) { sealed.end..span.end } else { span });
        let at = self.thread_locals.expose_provenance();
        let thread_locals = self.segments(PT_TLS).map(|segment| at..at + segment.size);
        let spans: Vec<_> = statics.chain(thread_locals).filter(|span| !span.is_empty()).collect();
        if spans.iter().map(Range::len).sum::<usize>() > LARGEST_SNAPSHOT {
            defer("has very large statics");
        }
        let copy = |span: Range<usize>| {
            let start = span.start as *mut u8;
            // SAFETY: the span is mapped and initialised.
            Saved { start, bytes: unsafe { slice::from_raw_parts(start, span.len()) }.into() }
        };
        Snapshot(spans.into_iter().map(copy).collect())
    }

    /// Where the program's instructions lie.
    pub fn code(&self) -> Range<usize> {
        let executable = self.segments(PT_LOAD).find(|segment| segment.flags & PF_X != 0);
        executable.map_or(0..0, |segment| self.span(segment))
    }

    fn segments(&self, kind: u32) -> impl Iterator<Item = &Segment> {
        // SAFETY: the loader keeps the program's headers mapped.
        let all = unsafe { slice::from_raw_parts(self.segments, self.segment_count.into()) };
        all.iter().filter(move |segment| segment.kind == kind)
    }

    fn span(&self, segment: &Segment) -> Range<usize> {
        self.base + segment.address..self.base + segment.address + segment.size
    }

    /// What the loader made read-only after filling it in.
    fn sealed(&self) -> Range<usize> {
        self.segments(PT_GNU_RELRO).next().map_or(0..0, |segment| self.span(segment))
    }

    /// The value under `tag` in the dynamic segment, or zero.
    fn dynamic(&self, tag: usize) -> usize {
        let entries = self.segments(PT_DYNAMIC).flat_map(|segment| {
            let start = self.span(segment).start as *const [usize; 2];
            // SAFETY: the segment is a mapped list of tags and values.
            unsafe { slice::from_raw_parts(start, segment.size / size_of::<[usize; 2]>()) }
        });
        entries
            .take_while(|entry| entry[0] != 0)
            .find(|entry| entry[0] == tag)
            .map_or(0, |entry| entry[1])
    }

    /// glibc adds the base to these entries when it can write to them, and not otherwise.
    fn table<T>(&self, tag: usize) -> *const T {
        let address = self.dynamic(tag);
        ptr::with_exposed_provenance(if address < self.base {
            self.base + address
        } else {
            address
        })
    }

    fn relocations(&self, start: usize, size: usize) -> &[Relocation] {
        match self.dynamic(size) / size_of::<Relocation>() {
            0 => &[],
            // SAFETY: the dynamic segment describes this table.
            count => unsafe { slice::from_raw_parts(self.table(start), count) },
        }
    }
}

pub struct Snapshot(Vec<Saved>);

struct Saved {
    start: *mut u8,
    bytes: Box<[u8]>,
}

impl Snapshot {
    pub fn restore(&self) {
        for Saved { start, bytes } in &self.0 {
            // SAFETY: the bytes came from there, and the program is not running.
            unsafe { start.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        }
    }
}
