//! The memory that may go into making a pattern, before any engine has it.

use crate::base::text::memory_size;
use crate::{Error, Result};

/// The bytes of memory that may go into making a pattern or a rule, and how many of them are left.
#[derive(Clone, Copy, Debug)]
pub struct Allowance {
    total: usize,
    left: usize,
    /// What a refusal says is too large.
    subject: &'static str,
}

impl Default for Allowance {
    /// Allows as much as the system gives.
    fn default() -> Self {
        Self::of(usize::MAX)
    }
}

impl Allowance {
    pub const fn of(bytes: usize) -> Self {
        Self { total: bytes, left: bytes, subject: "the pattern" }
    }

    /// Names what is being made, such as "the rule", where that is not a pattern.
    pub fn for_making(self, subject: &'static str) -> Self {
        Self { subject, ..self }
    }

    pub fn left(self) -> usize {
        self.left
    }

    /// Returns what is left while this many bytes are held, and fails if they are too many.
    #[inline]
    pub fn less(self, bytes: usize) -> Result<Self> {
        self.left.checked_sub(bytes).map(|left| Self { left, ..self }).ok_or_else(|| self.refusal())
    }

    /// Returns one of several equal parts of what is left.
    pub fn shared_among(self, parts: usize) -> Self {
        Self { left: self.left / parts, ..self }
    }

    /// Returns the error that says that the allowance is too small.
    #[cold]
    pub fn refusal(self) -> Error {
        let total = memory_size(self.total as u128);
        Error::limit(format!("{} needs more than the {total} of memory that are allowed", self.subject))
            .advising("; allow more memory")
    }
}
