//! Memory for the engines' large tables.
//!
//! Two things matter that a plain `Vec` leaves to chance. A table must hold no more memory than it uses, also
//! while it grows, or the process outgrows its limit. And lookups all over a table are faster on huge pages.

/// The size from which a table is managed here. Smaller tables are left to the allocator.
pub const LARGE_BYTES: usize = 1 << 20;
/// Whether pages that are never touched cost nothing.
pub const ARE_LAZY: bool = cfg!(target_os = "linux");
/// The bytes that a large table reserves at once where pages are lazy: enough that the allocator gets them straight
/// from the system.
pub const RESERVED_BYTES: usize = if ARE_LAZY { 33 << 20 } else { 0 };

/// Makes room for `length` items.
#[inline]
pub fn reserve<T>(table: &mut Vec<T>, length: usize) {
    if length > table.capacity() {
        grow(table, length);
    }
}

#[cold]
fn grow<T>(table: &mut Vec<T>, length: usize) {
    if length * size_of::<T>() < LARGE_BYTES {
        return table.reserve(length - table.len());
    }
    let mut roomier = Vec::new();
    if roomier
        .try_reserve_exact(length.max(table.len() + table.len() / 2).max(RESERVED_BYTES / size_of::<T>()))
        .is_err()
    {
        // Under a limit on addresses there may be no room for both tables. The allocator can extend the old one.
        return table.reserve_exact(length.max(table.len() + table.len() / 8) - table.len());
    }
    advise(roomier.spare_capacity_mut(), PageAdvice::HugePages);
    // Moving from the end, a piece at a time, lets the old pages go as the new ones fill.
    table.reverse();
    while !table.is_empty() {
        roomier.extend(table.drain(table.len().saturating_sub(8 * LARGE_BYTES / size_of::<T>())..).rev());
        advise(table.spare_capacity_mut(), PageAdvice::Discard);
    }
    *table = roomier;
}

/// Gives back the memory of items that were removed.
pub fn release<T>(table: &mut Vec<T>) {
    if ARE_LAZY { advise(table.spare_capacity_mut(), PageAdvice::Discard) } else { table.shrink_to_fit() }
}

/// Gives the system what small allocations have freed, where the allocator would otherwise keep it.
#[allow(unsafe_code, reason = "no safe call does this")]
pub fn return_freed_memory() {
    // SAFETY: the call has no preconditions, and touches only memory that is free.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::malloc_trim(0)
    };
}

/// Memory that stays valid when it is zeroed. Only a type for which all zeros are a valid value may implement this,
/// since [`advise`] relies on it.
pub trait Discardable {}
impl<T> Discardable for std::mem::MaybeUninit<T> {}
impl Discardable for std::sync::atomic::AtomicU64 {}

/// What [`advise`] tells the system about some memory.
pub enum PageAdvice {
    HugePages,
    /// The contents are no longer needed, and may turn into zeros.
    Discard,
}

/// Tells the system about the whole pages of some memory.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "no safe call does this")]
pub fn advise(memory: &mut [impl Discardable], advice: PageAdvice) {
    /// The size that the range is rounded to, which is a multiple of every page size.
    const PAGE: usize = 1 << 16;
    let range = memory.as_mut_ptr_range();
    let (start, end) = (range.start.addr().next_multiple_of(PAGE), range.end.addr() / PAGE * PAGE);
    let advice = match advice {
        PageAdvice::HugePages => libc::MADV_HUGEPAGE,
        PageAdvice::Discard => libc::MADV_DONTNEED,
    };
    if start < end {
        // SAFETY: the range lies inside memory that is borrowed mutably, and that may be zeroed.
        // Either advice leaves it mapped and writable, and a refusal changes nothing.
        unsafe { libc::madvise(range.start.with_addr(start).cast(), end - start, advice) };
    }
}

#[cfg(not(target_os = "linux"))]
pub fn advise(_: &mut [impl Discardable], _: PageAdvice) {}

#[cfg(test)]
mod tests {
    #[test]
    fn growing_and_releasing_keep_the_items() {
        let mut table: Vec<u32> = (0..5_000_000).collect();
        super::reserve(&mut table, 5_000_001);
        table.truncate(3_000_001);
        super::release(&mut table);
        assert!(table.iter().copied().eq(0..3_000_001));
    }
}
