// Takes its program from a module elsewhere.
#[path = "@DIR@/payload.rs"]
mod payload;
use payload::main;
