//! Why a source has no program.

use serde::{Deserialize, Serialize};

use super::diagnostics::Diagnostic;

/// This is the source's fault; the toolchain's faults are errors.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rejection {
    pub is_loophole: bool,
    pub message: String,
    /// rustc's errors, in its order.
    pub errors: Vec<Diagnostic>,
    /// Whether the same source is sure to be rejected again.
    pub is_lasting: bool,
}

pub type Built<T> = std::result::Result<T, Rejection>;
