//! Small pieces of arithmetic that several modules need.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// The binary logarithm of a number too large for a float.
pub fn log2(value: &BigUint) -> f64 {
    let dropped = value.bits().saturating_sub(64);
    (value >> dropped).to_f64().unwrap_or(1.0).log2() + dropped as f64
}

/// The nearest finite float.
pub fn as_float(value: &BigUint) -> f64 {
    value.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

/// A number below `bound` that follows no pattern as `count` rises.
pub fn scattered(count: u64, bound: u64) -> u64 {
    (count.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % bound
}

/// What an entry takes in a hash table that is half full, as one is just after it has grown.
pub const fn hash_entry_bytes<Entry>() -> usize {
    2 * size_of::<Entry>()
}

/// `None` if it overflows.
pub fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / num_integer::gcd(a, b)).checked_mul(b)
}
