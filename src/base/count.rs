//! Counts as people type them.

use num_bigint::{BigInt, BigUint};
use num_traits::{ToPrimitive, Zero};

use crate::base::limits;
use crate::base::text::grouped;
use crate::{Error, Result};

/// Reads a count written as `1000`, `1_000`, `1,000`, `1e6`, `2.5e3` or `2^20`.
pub fn parse_count(text: &str) -> Result<BigUint> {
    let text = text.trim();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(whole_number(base)?, &whole_number(exponent)?)?
    } else if let Some((mantissa, exponent)) = text.split_once(['e', 'E']) {
        scientific(mantissa, exponent.strip_prefix('+').unwrap_or(exponent))?
    } else {
        whole_number(text)?
    };
    if count.to_string().len() > limits::COUNT_DIGITS { Err(too_long()) } else { Ok(count) }
}

fn whole_number(text: &str) -> Result<BigUint> {
    let digits = text.replace(['_', ','], "");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(not_a_count());
    }
    // Much of the world reads 1,5 as one and a half, so commas must mark thousands.
    if text.contains(',') && grouped(&digits) != text {
        return Err(not_a_count());
    }
    if digits.len() > limits::COUNT_DIGITS {
        return Err(too_long());
    }
    digits.parse().map_err(|_| not_a_count())
}

fn scientific(mantissa: &str, exponent: &str) -> Result<BigUint> {
    let (units, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let scaled = whole_number(&format!("{units}{fraction}"))? * power(10u8.into(), &whole_number(exponent)?)?;
    let divisor = power(10u8.into(), &fraction.bytes().filter(u8::is_ascii_digit).count().into())?;
    if (&scaled % &divisor).is_zero() { Ok(scaled / divisor) } else { Err(not_a_count()) }
}

fn power(base: BigUint, exponent: &BigUint) -> Result<BigUint> {
    // A digit holds under four bits, so this limit refuses only what is surely too long, before computing it.
    let most_bits = 4 * limits::COUNT_DIGITS as u64;
    match exponent.to_u32() {
        Some(exponent) if base.bits().saturating_sub(1) * u64::from(exponent) <= most_bits => {
            Ok(base.pow(exponent))
        }
        _ => Err(too_long()),
    }
}

fn not_a_count() -> Error {
    Error::invalid("expected a whole number of zero or more, such as 1000, 1_000, 1e6 or 2^20")
}

fn too_long() -> Error {
    Error::limit(format!("a count may have at most {} digits", limits::COUNT_DIGITS))
}

/// Reads a count that may have a sign. Commas separate the coordinates, so they cannot mark thousands.
pub fn parse_signed_count(text: &str) -> Option<BigInt> {
    let text = Some(text.trim()).filter(|text| !text.contains(','))?;
    let size = BigInt::from(parse_count(text.strip_prefix(['-', '+']).unwrap_or(text)).ok()?);
    Some(if text.starts_with('-') { -size } else { size })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    #[test]
    fn counts_have_many_spellings() {
        for text in ["1000", " 1_000 ", "1,000", "1e3", "1E+3", "0.1e4", "1.00e3", "10^3"] {
            assert_eq!(parse_count(text), Ok(1000u32.into()), "{text}");
        }
        assert_eq!(parse_count("0"), Ok(BigUint::ZERO));
        assert_eq!(parse_count("2^200"), Ok(BigUint::from(1u8) << 200));
        assert_eq!(parse_count("1e300").unwrap().to_string().len(), limits::COUNT_DIGITS);
    }

    #[test]
    fn other_text_is_not_a_count() {
        for text in ["", "_", "-1", "+1", "1.5", "1,5", "1.25e1", "1e-3", "e3", "2^", "2^3^4", "ten", "１"] {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Invalid, "{text}");
        }
    }

    #[test]
    fn vast_counts_are_refused_before_they_are_computed() {
        for text in ["1e1000", "2^4000000000", "9^99999999999999", "1e4000000000", &"9".repeat(1001)] {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
        }
    }
}
