//! What the commands do. Everything here returns data; only `cli` prints.

pub mod ato;
pub mod history;
pub mod import;
pub mod kept;
pub mod saves;
pub mod scaffold;
pub mod scores;
