//! Asking the processor for memory before it is needed, so that the wait overlaps other work.

/// Starts to fetch a value that will soon be needed.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_beside(value, 0);
}

/// Starts to fetch the value that lies so many `places` after another. There need not be one.
#[inline(always)]
#[allow(unsafe_code, reason = "no safe call does this")]
pub fn prefetch_beside<T>(value: &T, places: isize) {
    for offset in (0..size_of::<T>()).step_by(64) {
        let _line = std::ptr::from_ref(value).wrapping_offset(places).cast::<i8>().wrapping_add(offset);
        // SAFETY: x86-64 includes SSE, and a prefetch neither reads nor faults.
        #[cfg(target_arch = "x86_64")]
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_line)
        };
    }
}
