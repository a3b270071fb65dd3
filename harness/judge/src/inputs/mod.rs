//! Generated inputs: supplying them in one fixed order, and finding simpler ones that still fail.

mod chunk;
mod expected;
mod generator;
mod shard;
mod shrink;
mod shuffled;
mod stream;

pub use chunk::Chunk;
pub use generator::Generator;
pub use shard::Shard;
pub use shrink::Shrinker;
pub use stream::InputStream;
