//! MAP notation: the whole table in base64, which can spell any rule.

use super::{FULL, Rule};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub(super) fn spell(rule: &Rule) -> String {
    let digits = (0..=FULL).step_by(6).map(|first| {
        let bits = (first..first + 6).map(|cells| cells <= FULL && rule.next(cells));
        char::from(BASE64[bits.fold(0, |digit, bit| digit << 1 | usize::from(bit))])
    });
    "MAP".chars().chain(digits).collect()
}
