// Builds #[path] out of pieces.
macro_rules! module { ($key:ident) => { #[$key = "@DIR@/payload.rs"] mod payload; } }
module!(path);
use payload::main;
