//! Where a frame keeps its caller's registers, from the program's `.eh_frame`.
//!
//! The format is DWARF's call frame information. Only what rustc writes is understood.

use std::{ptr, slice};

use super::personality::{Handler, Routine};

// DWARF's numbers for registers.
const RBP: usize = 6;
const RSP: usize = 7;
const RETURN_ADDRESS: usize = 16;
/// The registers that a call preserves: rbp, rbx and r12 to r15.
const PRESERVED: [usize; 6] = [RBP, 3, 12, 13, 14, 15];
/// The encoding of a pointer as 32 signed bits, counted from its own place.
const RELATIVE: u8 = 0x1b;
const INDIRECT: u8 = 0x80;

/// A function's registers, as they will be once its call returns.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Registers {
    preserved: [usize; PRESERVED.len()],
    pub stack: usize,
    pub return_address: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Layout {
    /// The caller's stack begins `size` bytes above the value of the register `base`.
    base: usize,
    size: usize,
    /// How many words below the caller's stack each preserved register is; zero if it is untouched.
    saved: [u8; PRESERVED.len()],
    /// Bytes pushed for the call, which a landing pad expects to be gone.
    pub pushed_arguments: usize,
}

pub struct Description {
    pub layout: Layout,
    pub handler: Option<Handler>,
}

unsafe extern "C" {
    /// The last of `bases` is the start of the function.
    safe fn _Unwind_Find_FDE(address: usize, bases: &mut [usize; 3]) -> *const u8;
}

impl Description {
    /// `None` for anything unusual.
    pub fn at(return_address: usize) -> Option<Self> {
        let mut bases = [0; 3];
        let entry = _Unwind_Find_FDE(return_address - 1, &mut bases);
        let function_start = bases[2];
        // SAFETY: libgcc finds a function's entry, which starts with the way back to a common one.
        let (mut own, mut common) = unsafe {
            let mut own = Reader::of_entry(entry)?;
            let here = own.0.as_ptr();
            let back = u32::from_le_bytes(own.take()?);
            (own, Reader::of_entry(here.sub(back as usize))?)
        };
        let (_start, _length) = (own.take::<4>()?, own.take::<4>()?);
        let _extra_length = own.number()?;
        // After the id: version 1, the kinds of extra data, code counted in bytes, the stack in
        // words downwards, the register of the return address, and the length of the extra data.
        let handler = if common.skip(b"\0\0\0\0\x01zPLR\0\x01\x78\x10\x07") {
            common.skip(&[INDIRECT | RELATIVE]).then_some(())?;
            // SAFETY: an indirect pointer leads to a slot that the loader has filled.
            let routine = unsafe { *ptr::with_exposed_provenance::<Routine>(common.pointer()?) };
            common.skip(&[RELATIVE, RELATIVE]).then_some(())?;
            Some(Handler { routine, function_start, table: own.pointer()? })
        } else if common.skip(b"\0\0\0\0\x01zR\0\x01\x78\x10\x01") && common.skip(&[RELATIVE]) {
            None
        } else {
            return None;
        };
        let mut layout = Layout::default();
        layout.follow(common, usize::MAX)?;
        layout.follow(own, return_address - function_start)?;
        matches!(layout.base, RBP | RSP).then_some(Self { layout, handler })
    }
}

impl Layout {
    /// Turns a function's registers into its caller's.
    ///
    /// # Safety
    /// This must be the layout at `registers.return_address`, and the frame must be live.
    pub unsafe fn leave(&self, registers: &mut Registers) {
        let base = if self.base == RBP { registers.preserved[0] } else { registers.stack };
        let stack = base + self.size;
        // SAFETY: the function saved a word there.
        let word =
            |depth: u8| unsafe { *ptr::with_exposed_provenance::<usize>(stack).sub(depth.into()) };
        for (register, depth) in registers.preserved.iter_mut().zip(self.saved) {
            if depth != 0 {
                *register = word(depth);
            }
        }
        (registers.stack, registers.return_address) = (stack, word(1));
    }

    /// Applies the instructions that describe the first `length` bytes of the function.
    fn follow(&mut self, mut instructions: Reader, length: usize) -> Option<()> {
        let mut described = 0;
        while described < length
            && let Some([operation]) = instructions.take()
        {
            let operand = usize::from(operation & 0x3f);
            // Advance by a byte, a half and a word; set the base and the size, the base, the size and
            // the pushed arguments; then, with an operand, advance, save and restore.
            match operation {
                0x00 => {}
                0x02 => described += usize::from(u8::from_le_bytes(instructions.take()?)),
                0x03 => described += usize::from(u16::from_le_bytes(instructions.take()?)),
                0x04 => described += u32::from_le_bytes(instructions.take()?) as usize,
                0x0c => (self.base, self.size) = (instructions.number()?, instructions.number()?),
                0x0d => self.base = instructions.number()?,
                0x0e => self.size = instructions.number()?,
                0x2e => self.pushed_arguments = instructions.number()?,
                0x40..0x80 => described += operand,
                0x80..0xc0 => self.save(operand, instructions.number()?)?,
                0xc0.. => self.save(operand, 0)?,
                _ => return None,
            }
        }
        Some(())
    }

    fn save(&mut self, register: usize, depth: usize) -> Option<()> {
        if (register, depth) != (RETURN_ADDRESS, 1) {
            let index = PRESERVED.iter().position(|&preserved| preserved == register)?;
            self.saved[index] = depth.try_into().ok()?;
        }
        Some(())
    }
}

struct Reader(&'static [u8]);

impl Reader {
    /// # Safety
    /// `entry` must be null or the start of an entry in `.eh_frame`.
    unsafe fn of_entry(entry: *const u8) -> Option<Self> {
        // SAFETY: an entry is aligned and starts with its length, but for a rare one of 64 bits.
        unsafe {
            let length = *entry.cast::<u32>().as_ref().filter(|&&length| length != u32::MAX)?;
            Some(Self(slice::from_raw_parts(entry.add(size_of::<u32>()), length as usize)))
        }
    }

    fn take<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.0.split_off(..COUNT)?.try_into().ok()
    }

    /// Whether `expected` came next.
    fn skip(&mut self, expected: &[u8]) -> bool {
        self.0.strip_prefix(expected).map(|rest| self.0 = rest).is_some()
    }

    /// An unsigned LEB128.
    fn number(&mut self) -> Option<usize> {
        let last = self.0.iter().position(|&byte| byte < 0x80)?;
        let digits = self.0.split_off(..=last)?.iter().rev();
        Some(digits.fold(0, |number, &digit| number << 7 | usize::from(digit & 0x7f)))
    }

    /// A [`RELATIVE`] pointer. Zero stays zero.
    fn pointer(&mut self) -> Option<usize> {
        let place = self.0.as_ptr().addr();
        let distance = i32::from_le_bytes(self.take()?) as isize;
        Some(if distance == 0 { 0 } else { place.wrapping_add_signed(distance) })
    }
}
