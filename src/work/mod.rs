//! The means that work is done with: memory, cores, time, and the handle that stops it.

pub mod allowance;
pub mod clock;
pub mod control;
pub mod machine;
pub mod ordered;
pub mod shard;
