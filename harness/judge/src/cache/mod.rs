//! Content-addressed files under `target/golf/`. An entry is whole and unchanged, or it is a miss.

mod key;
mod store;

pub use key::Key;
pub use store::Cache;
