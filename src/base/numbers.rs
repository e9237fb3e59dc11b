//! Small pieces of arithmetic that several modules need.

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// Returns the binary logarithm of a number, which may be too large for a float.
pub fn log2(value: &BigUint) -> f64 {
    let dropped = value.bits().saturating_sub(64);
    (value >> dropped).to_f64().unwrap_or(1.0).log2() + dropped as f64
}

/// Returns the finite float that is nearest to a number.
pub fn as_float(value: &BigUint) -> f64 {
    value.to_f64().unwrap_or(f64::MAX).min(f64::MAX)
}

/// Returns a number below `bound` that looks random as `count` rises.
pub fn pseudorandom_below(count: u64, bound: u64) -> u64 {
    (count.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % bound
}

/// Returns the bytes that an entry takes in a hash table that is half full, as a table is just after it has grown.
pub const fn hash_entry_bytes<Entry>() -> usize {
    2 * size_of::<Entry>()
}

/// Returns the least common multiple, or `None` if it overflows.
pub fn least_common_multiple(a: u64, b: u64) -> Option<u64> {
    (a / num_integer::gcd(a, b)).checked_mul(b)
}

/// Returns the first and last time, from 0 on, at which a point that leaves the origin at `velocity` lies in the box
/// between the corners `low` and `high`. Each pair is x, then y.
#[inline]
pub fn times_in_box(low: [f64; 2], high: [f64; 2], velocity: [f64; 2]) -> Option<RangeInclusive<f64>> {
    let (mut from, mut until) = (0f64, f64::INFINITY);
    for ((low, high), speed) in low.into_iter().zip(high).zip(velocity) {
        if speed != 0.0 {
            let (one, another) = (low / speed, high / speed);
            (from, until) = (from.max(one.min(another)), until.min(one.max(another)));
        } else if low > 0.0 || high < 0.0 {
            return None;
        }
    }
    (from <= until).then_some(from..=until)
}
