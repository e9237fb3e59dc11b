//! Errors, limits, numbers and text: the small things that every module uses.

pub mod count;
pub mod error;
pub mod limits;
pub mod numbers;
pub mod sorting;
pub mod text;
