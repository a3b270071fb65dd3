//! What becomes of each function that the program imports: kept, modelled, or a reason to defer.
//!
//! The C library's own memory is never reset, so only functions that keep no state are kept.

use crate::image::Image;
use crate::unmodelled::Traps;
use crate::unwind::{self, personality};
use crate::{keys, model};

const STATELESS: &str = "memcpy memmove memset memcmp bcmp memchr memrchr strlen \
    __errno_location __tls_get_addr __xpg_strerror_r pthread_self pthread_attr_init \
    pthread_attr_destroy environ _Unwind_DeleteException";

/// Each also comes with an `f` on the end.
const MATHS: &str = "acos acosh asin asinh atan atan2 atanh cbrt ceil cos cosh exp exp10 exp2 \
    expm1 fdim floor fma fmax fmin fmod hypot ldexp log log10 log1p log2 pow rint round sin sincos \
    sinh sqrt tan tanh trunc";

pub fn redirect(image: &Image) {
    let mut traps = Traps::with_room_for(image.relocation_count());
    image.redirect_imports(|name| {
        (!is_stateless(name)).then(|| model_of(name).unwrap_or_else(|| traps.add(name)))
    });
    traps.arm();
}

fn model_of(name: &str) -> Option<usize> {
    let function = match name {
        "exit" => model::exit as *const (),
        "abort" => model::abort as _,
        "__cxa_thread_atexit_impl" => model::at_thread_exit as _,
        "malloc" => model::malloc as _,
        "calloc" => model::calloc as _,
        "posix_memalign" => model::posix_memalign as _,
        "realloc" => model::realloc as _,
        "free" => model::free as _,
        "open" | "open64" => model::open as _,
        "close" => model::close as _,
        "read" => model::read as _,
        "write" => model::write as _,
        "writev" => model::writev as _,
        "fstat" | "fstat64" => model::fstat as _,
        "__fxstat" | "__fxstat64" => model::versioned_fstat as _,
        "lseek" | "lseek64" => model::lseek as _,
        "clock_gettime" => model::clock_gettime as _,
        "statx" => model::statx as _,
        "poll" => model::poll as _,
        "signal" => model::signal as _,
        "sigaction" => model::sigaction as _,
        "pthread_getattr_np" => model::pthread_getattr_np as _,
        "pthread_key_create" => keys::create as _,
        "pthread_key_delete" => keys::delete as _,
        "pthread_getspecific" => keys::get as _,
        "pthread_setspecific" => keys::set as _,
        "sysconf" => model::sysconf as _,
        "getenv" => model::getenv as _,
        "gettid" => model::gettid as _,
        "getrandom" => model::getrandom as _,
        "syscall" => model::syscall as _,
        "_Unwind_RaiseException" => unwind::raise as _,
        "_Unwind_Resume" => unwind::resume as _,
        "_Unwind_GetLanguageSpecificData" => personality::table as _,
        "_Unwind_GetRegionStart" => personality::function_start as _,
        "_Unwind_GetIPInfo" => personality::address as _,
        "_Unwind_SetIP" => personality::set_address as _,
        "_Unwind_SetGR" => personality::set_register as _,
        _ => return None,
    };
    Some(function.expose_provenance())
}

fn is_stateless(name: &str) -> bool {
    let listed = |list: &str, name| list.split(' ').any(|listed| listed == name);
    listed(STATELESS, name)
        || listed(MATHS, name)
        || name.strip_suffix('f').is_some_and(|name| listed(MATHS, name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_import_that_keeps_state_is_never_kept() {
        for name in ["rand", "printf", "strtok", "setenv", "pthread_create", "mmap64", ""] {
            assert!(!is_stateless(name) && model_of(name).is_none(), "{name}");
        }
        assert!(["memcpy", "powf", "_Unwind_DeleteException"].into_iter().all(is_stateless));
    }
}
