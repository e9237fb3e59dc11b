//! Reading the numbers that options take.

use std::time::Duration;

use num_bigint::BigUint;

use crate::Bounds;
use crate::base::count::{parse_count, parse_signed_count};

pub const MOST_THREADS: i64 = 1024;

/// Reads a count of generations that is at least 1.
pub fn parse_interval(text: &str) -> crate::Result<BigUint> {
    Some(parse_count(text)?)
        .filter(|count| *count != BigUint::ZERO)
        .ok_or_else(|| crate::Error::invalid("expected at least 1"))
}

/// Reads a count that is at least 1 and fits in 64 bits, in any spelling that `-g` takes.
pub fn parse_positive(text: &str) -> Result<u64, &'static str> {
    let count = parse_count(text).ok().and_then(|count| u64::try_from(count).ok());
    count.filter(|&count| count > 0).ok_or("expected a whole number from 1 to 2^64 - 1, such as 1000 or 1e6")
}

pub fn parse_percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.strip_suffix('%').unwrap_or(text).parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("expected a percentage from 0 to 100")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number of seconds above 0, such as 5 or 0.5")
}

/// Reads a rectangle as `X,Y,W,H`.
pub fn parse_area(text: &str) -> Result<Bounds, &'static str> {
    let numbers: Option<Vec<_>> = text.split([',', 'x']).map(parse_signed_count).collect();
    let area =
        numbers.and_then(|numbers| <[_; 4]>::try_from(numbers).ok()).and_then(|[x, y, width, height]| {
            let [width, height] =
                [width, height].map(|side| side.to_biguint().filter(|side| side.bits() > 0));
            Some(Bounds::new(x, y, width?, height?))
        });
    area.ok_or("expected the corner and a size from 1, such as -5,0,40,30")
}
