//! Memory for the engines' large tables.
//!
//! Two things matter that a plain `Vec` leaves to chance. A table that shrinks must give its memory back to the
//! system, or the process outgrows its limit. And lookups all over a table run much faster on huge pages.

/// Smaller tables are left to the allocator's heap.
const LARGE: usize = 1 << 20;
/// A block this large always gets a mapping of its own, which grows and shrinks without copying. Pages that are
/// never touched cost nothing, except in WebAssembly.
const OWN_MAPPING: usize = if cfg!(target_family = "wasm") { 0 } else { 40 << 20 };

/// Makes room for `length` items.
#[inline]
pub fn reserve<T>(table: &mut Vec<T>, length: usize) {
    if length > table.capacity() {
        grow(table, length);
    }
}

#[cold]
fn grow<T>(table: &mut Vec<T>, length: usize) {
    if length * size_of::<T>() < LARGE {
        return table.reserve(length - table.len());
    }
    let capacity = length.max(table.len() + table.len() / 2).max(OWN_MAPPING / size_of::<T>());
    let was_small = table.capacity() * size_of::<T>() < OWN_MAPPING;
    if was_small {
        // Huge pages are granted on first touch, so they are asked for before the items move in.
        let mut roomier = Vec::with_capacity(capacity);
        ask_for_huge_pages(&mut roomier);
        roomier.append(table);
        *table = roomier;
    } else {
        table.reserve_exact(capacity - table.len());
    }
}

/// Gives back the memory of items that were removed.
pub fn release<T>(table: &mut Vec<T>) {
    let capacity = table.capacity();
    table.shrink_to_fit();
    if capacity * size_of::<T>() >= OWN_MAPPING.max(LARGE) {
        table.reserve_exact((OWN_MAPPING / size_of::<T>()).saturating_sub(table.len()));
    }
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "HashLife's lookups wait on page tables without it; see docs/performance.md")]
fn ask_for_huge_pages<T>(table: &mut Vec<T>) {
    const PAGE: usize = 4096;
    // Covering the allocator's header too keeps the mapping in one piece, so that it can still be resized.
    let start = table.as_mut_ptr().cast::<libc::c_void>();
    let header = start.addr() % PAGE;
    let length = (header + table.capacity() * size_of::<T>() + 1).next_multiple_of(PAGE);
    // SAFETY: this advice changes no contents or permissions, so it is harmless for any range, even a refused one.
    unsafe { libc::madvise(start.wrapping_byte_sub(header), length, libc::MADV_HUGEPAGE) };
}

#[cfg(not(target_os = "linux"))]
fn ask_for_huge_pages<T>(_: &mut Vec<T>) {}
