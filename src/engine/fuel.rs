//! The measure of work, by which a run is cut into slices.

/// An allowance of work, in about the nanoseconds that it takes on a recent processor.
///
/// Engines charge for what they do by a cost model and never read a clock, so that runs on one thread repeat exactly,
/// and work where there is no clock to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fuel {
    allowed: u64,
    spent: u64,
}

impl Fuel {
    pub const fn nanos(allowed: u64) -> Self {
        Self { allowed, spent: 0 }
    }

    pub const fn millis(allowed: u64) -> Self {
        Self::nanos(allowed.saturating_mul(1_000_000))
    }

    #[inline]
    pub fn burn(&mut self, nanos: u64) {
        self.spent = self.spent.saturating_add(nanos);
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Returns a fresh allowance of what is left, but no more than `most`.
    pub fn portion(&self, most: u64) -> Self {
        Self::nanos(self.allowed.saturating_sub(self.spent).min(most))
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.spent >= self.allowed
    }
}
