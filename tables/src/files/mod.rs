//! Tables as files: saving, opening, the cache and checkpoints.

mod advisor;
mod atomic;
mod cache;
mod checkpoint;
mod eviction;
mod read;
mod solving;
mod write;

pub use advisor::advisor;
pub use atomic::write_whole;
pub use cache::Cache;
pub use checkpoint::{CheckpointEvent, CheckpointFile};
pub use read::{TableFile, check_is_table};
pub use solving::{CacheEvent, find, open_or_solve};
pub use write::{check_destination, remove, save};
