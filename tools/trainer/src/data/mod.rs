//! Training data: records, the shards that hold them, and the order in which they are read.

pub mod loader;
pub mod record;
pub mod shard;
pub mod summary;
