//! Thread-specific keys, which std 1.85 makes on every run.
//!
//! Their destructors run when a thread ends but not when a process does, so none is kept.

use std::ffi::{c_int, c_uint};

use crate::{defer, runtime};

/// Each key's value, if the key is in use.
pub type Keys = [Option<usize>; 8];

fn value(key: c_uint) -> &'static mut usize {
    let value = runtime().keys.get_mut(key as usize).and_then(Option::as_mut);
    value.unwrap_or_else(|| defer("uses a thread-specific key that it has not made"))
}

pub extern "C" fn create(key: &mut c_uint) -> c_int {
    let free = runtime().keys.iter().position(Option::is_none);
    let free = free.unwrap_or_else(|| defer("makes many thread-specific keys"));
    runtime().keys[free] = Some(0);
    *key = free as c_uint;
    0
}

pub extern "C" fn delete(key: c_uint) -> c_int {
    value(key);
    runtime().keys[key as usize] = None;
    0
}

pub extern "C" fn get(key: c_uint) -> usize {
    *value(key)
}

pub extern "C" fn set(key: c_uint, new: usize) -> c_int {
    *value(key) = new;
    0
}
