//! MAP notation: the whole table in base64, which can spell any rule.

use super::{BitRule, CENTRE, E, FULL, N, NE, NW, S, SE, SW, W};

const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// For each length of data, the cells that make up an index into it, from the highest bit down.
const LAYOUTS: [(usize, &[u16]); 3] = [
    (86, &[NW, N, NE, W, CENTRE, E, SW, S, SE]),
    (22, &[S, SE, W, CENTRE, E, NW, N]),
    (6, &[N, W, CENTRE, E, S]),
];

/// The order of the cells that Golly uses instead for six neighbours in Generations.
const HEXAGONAL_IN_GENERATIONS: &[u16] = &[NW, N, W, CENTRE, E, S, SE];

/// Reads text without spaces. Returns `None` if the text is in some other notation.
pub(super) fn parse(text: &str, is_in_generations: bool) -> Option<Result<BitRule, String>> {
    let (_, data) = text
        .split_at_checked(3)
        .filter(|(prefix, data)| prefix.eq_ignore_ascii_case("map") && data.len() > 5)?;
    Some(decode(data.trim_end_matches('='), is_in_generations))
}

fn decode(data: &str, is_in_generations: bool) -> Result<BitRule, String> {
    let digit = |symbol: char| {
        BASE64
            .iter()
            .position(|&known| char::from(known) == symbol)
            .ok_or_else(|| format!("{symbol:?} is not a base64 character"))
    };
    let digits: Vec<usize> = data.chars().map(digit).collect::<Result<_, _>>()?;
    let layout = LAYOUTS.iter().find(|(length, _)| *length == digits.len());
    let (_, order) =
        layout.ok_or_else(|| format!("MAP needs 6, 22 or 86 characters and has {}", digits.len()))?;
    let order = if is_in_generations && order.len() == 7 { HEXAGONAL_IN_GENERATIONS } else { order };
    Ok(BitRule::from_fn(|cells| {
        let index = order.iter().fold(0, |index, cell| index << 1 | usize::from(cells & cell != 0));
        digits[index / 6] >> (5 - index % 6) & 1 == 1
    }))
}

pub(super) fn spell(rule: &BitRule) -> String {
    let digits = (0..=FULL).step_by(6).map(|first| {
        let bits = (first..first + 6).map(|cells| cells <= FULL && rule.next(cells));
        char::from(BASE64[bits.fold(0, |digit, bit| digit << 1 | usize::from(bit))])
    });
    "MAP".chars().chain(digits).collect()
}
