//! The memory that may go into making a pattern, before any engine has it.

use crate::base::text::memory_size;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    total: usize,
    left: usize,
    /// What a refusal says is too large.
    subject: &'static str,
}

impl Default for Allowance {
    /// As much as the system gives.
    fn default() -> Self {
        Self::of(usize::MAX)
    }
}

impl Allowance {
    pub const fn of(bytes: usize) -> Self {
        Self { total: bytes, left: bytes, subject: "the pattern" }
    }

    /// The same memory, for making something other than a pattern.
    pub fn for_making(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    pub fn left(self) -> usize {
        self.left
    }

    /// What is left while this much is held.
    #[inline]
    pub fn less(self, bytes: usize) -> Result<Self> {
        self.left.checked_sub(bytes).map(|left| Self { left, ..self }).ok_or_else(|| self.refusal())
    }

    /// An equal part of what is left.
    pub fn shared_among(self, parts: usize) -> Self {
        Self { left: self.left / parts, ..self }
    }

    #[cold]
    pub fn refusal(self) -> Error {
        let total = memory_size(self.total as u128);
        Error::limit(format!("{} needs more than the {total} of memory that are allowed", self.subject))
            .advising("; allow more memory")
    }
}
