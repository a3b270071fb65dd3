//! The batch runtime: runs one program on many inputs in one process. See `docs/batch.md`.
//!
//! It is preloaded into an answer's ordinary binary and takes over from the C library's start-up.
//! For each input it calls the real `main`, then puts the program's memory back as it was born.
//! It has only two things to say of an input: "this is what it printed", or, by ending the
//! process, "ask a real process". It gives no verdicts.

#[path = "../embedded/frame.rs"]
mod frame;
mod guard;
mod heap;
mod image;
mod imports;
mod keys;
mod model;
mod outbox;
mod streams;
mod sys;
mod unmodelled;
mod unwind;

use std::arch::asm;
use std::ffi::{c_char, c_int, c_void};
use std::io::Read;
use std::ptr;

use heap::Heap;
use image::{Image, Snapshot};
use outbox::defer;
use streams::Streams;
use unwind::Unwinder;

type Main = unsafe extern "C" fn(c_int, *const *const c_char, *const *const c_char) -> c_int;

/// Stack that the program may not use, so that it overflows here before it would in a real process.
const STACK_MARGIN: usize = 256 * 1024;

/// The limits on one input, from the harness. Passing one defers the input.
#[derive(Clone, Copy)]
struct Settings {
    output: usize,
    heap: usize,
    writes: usize,
}

/// A thread-local's destructor.
struct Destructor {
    run: unsafe extern "C" fn(*mut c_void),
    object: *mut c_void,
}

struct Runtime {
    main: Main,
    settings: Settings,
    /// The inputs still to run, as two frames each: stdin, and arguments that each end in NUL.
    inputs: &'static [u8],
    stack_top: usize,
    newborn: Snapshot,
    heap: Heap,
    unwinder: Unwinder,
    streams: Streams,
    destructors: Vec<Destructor>,
    keys: keys::Keys,
    args: Vec<*const c_char>,
    entropy: u64,
    /// The seconds that are added to this input's clock, once it has looked.
    delay: Option<u64>,
}

static mut RUNTIME: *mut Runtime = ptr::null_mut();

/// Callers keep the reference for one statement, and never across a call into the program.
fn runtime() -> &'static mut Runtime {
    // SAFETY: it is set before the program first runs, there is one thread, and signal handlers
    // touch only the outbox.
    unsafe { &mut *RUNTIME }
}

/// The program's `_start` calls this instead of the C library's function of the same name.
#[cfg_attr(not(test), unsafe(no_mangle))]
pub extern "C" fn __libc_start_main(main: Main) -> ! {
    let settings = Settings::from_env().unwrap_or_else(|| defer("was given no settings"));
    let mut inputs = Vec::new();
    if std::io::stdin().read_to_end(&mut inputs).is_err() {
        defer("could not be given its inputs");
    }
    outbox::open(settings.output);
    let image = Image::of_program();
    imports::redirect(&image);
    let most_args = inputs.len();
    let runtime = Box::new(Runtime {
        main,
        settings,
        stack_top: ((&raw const main).addr() - STACK_MARGIN) & !15,
        inputs: inputs.leak(),
        newborn: image.snapshot(),
        heap: Heap::new(settings.heap),
        unwinder: Unwinder::new(image.code()),
        streams: Streams::new(b"", settings),
        // Allocated now: once the guard is up, asking the kernel for memory defers the input.
        destructors: Vec::with_capacity(256),
        keys: Default::default(),
        args: Vec::with_capacity(most_args + 2),
        entropy: sys::clock_noise(),
        delay: None,
    });
    // SAFETY: no other thread exists. Ending the list at its start empties the environment.
    unsafe {
        RUNTIME = Box::into_raw(runtime);
        *sys::environ = ptr::null();
    }
    guard::raise();
    start_next_input()
}

/// Ends the current input, from however deep in the program. `status` is 0 for success.
fn end_input(status: u8) -> ! {
    outbox::finish(status);
    let runtime = runtime();
    runtime.newborn.restore();
    runtime.heap.reset();
    runtime.destructors.clear();
    runtime.keys.fill(None);
    start_next_input()
}

fn start_next_input() -> ! {
    // SAFETY: the frames that this abandons belong to a program that has ended, and to runtime
    // functions that own nothing. `stack_top` is aligned as a call requires.
    unsafe {
        asm!("mov rsp, {}", "call {}", in(reg) runtime().stack_top, sym run_input, options(noreturn))
    }
}

extern "C" fn run_input() -> ! {
    runtime().deliver_next().unwrap_or_else(|| outbox::close());
    let (main, args, count) = (runtime().main, runtime().args.as_ptr(), runtime().args.len() - 1);
    sys::set_errno(0);
    sys::reset_floating_point();
    outbox::begin();
    // SAFETY: `args` and the environment are null-terminated lists, as `main` expects.
    model::exit(unsafe { main(count as c_int, args, sys::environ) })
}

impl Runtime {
    fn deliver_next(&mut self) -> Option<()> {
        self.streams = Streams::new(frame::take(&mut self.inputs)?, self.settings);
        let args = frame::take(&mut self.inputs)?.split_inclusive(|&byte| byte == 0);
        self.delay = None;
        self.args.clear();
        self.args.push(c"code".as_ptr());
        args.for_each(|arg| self.args.push(arg.as_ptr().cast()));
        self.args.push(ptr::null());
        Some(())
    }
}

impl Settings {
    fn from_env() -> Option<Self> {
        let text = std::env::var("GOLF_BATCH").ok()?;
        let mut numbers = text.split(' ').map(|number| number.parse::<usize>().ok());
        let mut next = || numbers.next().flatten();
        Some(Self { output: next()?, heap: next()?, writes: next()? })
    }
}
