//! The means that work is done with: memory, cores and time.

pub mod allowance;
pub mod clock;
pub mod machine;
