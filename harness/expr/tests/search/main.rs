//! Whole searches, held against plain enumeration and against the real compiler.

mod answers;
mod model;
#[path = "../../src/rustc.rs"]
mod rustc;
mod shapes;

use golf_expr::IntType;
