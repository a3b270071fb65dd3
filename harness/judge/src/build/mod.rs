//! From a source to an executable.

mod blame;
mod builder;
mod diagnostics;
mod loophole;
mod many;
mod rejection;
mod settings;
mod toolchain;
mod unit;

pub use builder::{Builder, Program};
pub use diagnostics::{Diagnostic, Replacement};
pub use many::{Advice, Many, Place, build_many};
pub use rejection::{Built, Rejection};
pub use settings::Settings;
pub use toolchain::Toolchain;
pub use unit::{Driver, Unit};
