//! Asks a function's personality routine, which is std's own code, where a panic lands in it.
//!
//! The names and numbers are those of the Itanium C++ ABI's chapter on exceptions.

use std::ffi::c_int;
use std::ptr;

const VERSION: c_int = 1;
const SEARCH_PHASE: c_int = 1;
const CLEANUP_PHASE: c_int = 2;
const HANDLER_FRAME: c_int = 4;
const HANDLER_FOUND: c_int = 6;
const INSTALL_CONTEXT: c_int = 7;
const CONTINUE_UNWIND: c_int = 8;
/// The DWARF number of `rdx`. The only other register that a routine sets holds the exception.
const SELECTOR_REGISTER: c_int = 1;

/// The version, the phase, the exception's class, the exception and the context.
pub type Routine = unsafe extern "C" fn(c_int, c_int, u64, *const u8, &mut Context) -> c_int;

/// How one function deals with panics.
#[derive(Clone, Copy)]
pub struct Handler {
    pub routine: Routine,
    pub function_start: usize,
    /// The routine's table for this function.
    pub table: usize,
}

#[derive(Clone, Copy)]
pub struct Landing {
    pub pad: usize,
    pub selector: usize,
    /// Whether the search for a catcher ends here. Otherwise the pad drops values and resumes.
    pub catches: bool,
}

/// The routine forbids unwinding from this place.
pub struct Forbidden;

pub struct Context {
    handler: Handler,
    address: usize,
    selector: usize,
}

impl Handler {
    /// std's routine looks only at the address, so the answer holds for every panic.
    pub fn landing(self, return_address: usize) -> Result<Option<Landing>, Forbidden> {
        let mut context = Context { handler: self, address: return_address, selector: 0 };
        // SAFETY: the routine hands the exception on unread, and the context to the functions below.
        let mut ask =
            |phase| unsafe { (self.routine)(VERSION, phase, 0, ptr::null(), &mut context) };
        let catches = match ask(SEARCH_PHASE) {
            HANDLER_FOUND => true,
            CONTINUE_UNWIND => false,
            _ => return Err(Forbidden),
        };
        match ask(if catches { CLEANUP_PHASE | HANDLER_FRAME } else { CLEANUP_PHASE }) {
            INSTALL_CONTEXT => {
                Ok(Some(Landing { pad: context.address, selector: context.selector, catches }))
            }
            CONTINUE_UNWIND if !catches => Ok(None),
            _ => Err(Forbidden),
        }
    }
}

pub extern "C" fn table(context: &Context) -> usize {
    context.handler.table
}

pub extern "C" fn function_start(context: &Context) -> usize {
    context.handler.function_start
}

pub extern "C" fn address(context: &Context, was_interrupted: &mut c_int) -> usize {
    *was_interrupted = 0;
    context.address
}

pub extern "C" fn set_address(context: &mut Context, address: usize) {
    context.address = address;
}

pub extern "C" fn set_register(context: &mut Context, register: c_int, value: usize) {
    if register == SELECTOR_REGISTER {
        context.selector = value;
    }
}
