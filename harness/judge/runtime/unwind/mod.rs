//! An unwinder that remembers what it has learnt of each return address.
//!
//! Ending by panic is the commonest trick in golf, and libgcc reads every frame's tables anew,
//! twice for each panic. The program's own landing pads still do all of the cleaning up.

mod layout;
pub mod personality;

use std::arch::{asm, naked_asm};
use std::ops::Range;

use layout::{Description, Layout, Registers};
use personality::Landing;

use crate::{defer, runtime};

/// The number of places in the table of frames. It is never more than half full.
const PLACES: usize = 1 << 11;

/// All that unwinding needs to know of a function that waits for a call to return.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// Zero marks a free place.
    return_address: usize,
    layout: Layout,
    landing: Option<Landing>,
}

pub struct Unwinder {
    code: Range<usize>,
    frames: Box<[Frame; PLACES]>,
    known: usize,
}

/// Stands in for `_Unwind_RaiseException`.
#[unsafe(naked)]
pub extern "C" fn raise(exception: usize) -> ! {
    naked_asm!("lea rax, [rip + {}]", "jmp {}", sym search_and_land, sym call_with_registers)
}

/// Stands in for `_Unwind_Resume`, with which a landing pad that does not catch ends.
#[unsafe(naked)]
pub extern "C" fn resume(exception: usize) -> ! {
    naked_asm!("lea rax, [rip + {}]", "jmp {}", sym land, sym call_with_registers)
}

/// Calls the function in `rax`, adding the caller's [`Registers`] as a second argument.
#[unsafe(naked)]
extern "C" fn call_with_registers() -> ! {
    naked_asm!(
        "pop rcx; mov rdx, rsp; push rcx; push rdx",
        "push r15; push r14; push r13; push r12; push rbx; push rbp",
        "mov rsi, rsp; call rax",
    )
}

/// No destructor runs unless something will catch the panic, so that is settled first.
extern "C" fn search_and_land(exception: usize, registers: &mut Registers) -> ! {
    let mut caller = *registers;
    loop {
        let frame = runtime().unwinder.frame(caller.return_address);
        if frame.landing.is_some_and(|landing| landing.catches) {
            land(exception, registers);
        }
        // SAFETY: the layout is that of the frame that these registers belong to.
        unsafe { frame.layout.leave(&mut caller) };
    }
}

/// Jumps to the nearest landing pad.
extern "C" fn land(exception: usize, registers: &mut Registers) -> ! {
    loop {
        let frame = runtime().unwinder.frame(registers.return_address);
        if let Some(Landing { pad, selector, .. }) = frame.landing {
            // SAFETY: the pad finds the registers as its function left them, and the frames that
            // this abandons have nothing to drop.
            unsafe {
                asm!(
                    "mov rbp, [rsi]; mov rbx, [rsi + 8]; mov r12, [rsi + 16]",
                    "mov r13, [rsi + 24]; mov r14, [rsi + 32]; mov r15, [rsi + 40]",
                    "mov rsp, rdi; jmp rcx",
                    in("rdi") registers.stack + frame.layout.pushed_arguments,
                    in("rsi") registers, in("rcx") pad, in("rax") exception, in("rdx") selector,
                    options(noreturn),
                )
            }
        }
        // SAFETY: the layout is that of the frame that these registers belong to.
        unsafe { frame.layout.leave(registers) };
    }
}

impl Unwinder {
    /// For the program whose instructions lie in `code`.
    pub fn new(code: Range<usize>) -> Self {
        Self { code, frames: Box::new([Frame::default(); PLACES]), known: 0 }
    }

    fn frame(&mut self, return_address: usize) -> &Frame {
        let mut place = return_address % PLACES;
        while self.frames[place].return_address != return_address || return_address == 0 {
            if self.frames[place].return_address == 0 {
                return self.learn(return_address, place);
            }
            place = (place + 1) % PLACES;
        }
        &self.frames[place]
    }

    #[cold]
    fn learn(&mut self, return_address: usize, place: usize) -> &Frame {
        self.known += 1;
        let is_usual = self.code.contains(&return_address) && self.known <= PLACES / 2;
        let frame = is_usual.then_some(return_address).and_then(Frame::at);
        self.frames[place] = frame.unwrap_or_else(|| defer("unwinds in an unusual way"));
        &self.frames[place]
    }
}

impl Frame {
    fn at(return_address: usize) -> Option<Self> {
        let Description { layout, handler } = Description::at(return_address)?;
        let landing = match handler {
            Some(handler) => handler.landing(return_address).ok()?,
            None => None,
        };
        Some(Self { return_address, layout, landing })
    }
}
