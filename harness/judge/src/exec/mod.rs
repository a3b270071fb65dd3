//! From an executable and inputs to runs: in fresh processes, or many inputs in one batch.

mod batch;
mod env;
#[path = "../../embedded/frame.rs"]
mod frame;
mod frames;
mod requests;
mod runner;

pub use batch::Batching;
pub use env::ExecEnv;
pub use frames::{Frames, put_frame, read_frames};
pub use requests::Requests;
pub use runner::{Exec, Mode, Runner};
