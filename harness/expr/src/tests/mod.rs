//! The search against rustc, and against plain enumeration.

mod model;
mod rustc;
mod search;
mod shapes;
