//! Wolfram's one-dimensional rules, such as `W110`. Each generation is drawn under the one before, which stays.

use super::{BitRule, CENTRE};

fn numbered(number: u8) -> BitRule {
    BitRule::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1)
}

/// Reads lower-case text without spaces. Returns `None` if the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<BitRule, String>> {
    let digits =
        text.strip_prefix('w').filter(|rest| !rest.is_empty() && rest.bytes().all(|c| c.is_ascii_digit()))?;
    let number = digits.parse().ok().filter(|number: &u8| number.is_multiple_of(2));
    let fault = "a W rule takes an even number from 0 to 254, since an odd one would fill the plane at once";
    Some(number.map(numbered).ok_or_else(|| fault.into()))
}

pub(super) fn spell(rule: &BitRule) -> Option<String> {
    let number: u8 = (0..8).map(|above| u8::from(rule.next(above << 6)) << above).sum();
    (number > 0 && number.is_multiple_of(2) && numbered(number) == *rule).then(|| format!("W{number}"))
}
