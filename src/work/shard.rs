//! One machine's part of a search.

use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// One of several equal parts of a search.
///
/// A search's items, such as its soups, are dealt to the shards in turn. So an item stays in its shard when the search is
/// made longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    /// Which shard this is, from 1.
    pub number: u64,
    /// How many shards there are.
    pub of: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    /// How many of the first `items` items fall to this shard.
    pub fn share(self, items: u64) -> u64 {
        items.saturating_sub(self.number - 1).div_ceil(self.of)
    }

    /// Whether the item of this number in the whole search falls to this shard.
    pub fn has(self, item: u64) -> bool {
        item % self.of == self.number - 1
    }

    /// The number in the whole search of the item at this place in the shard.
    pub fn item_at(self, place: u64) -> u64 {
        place * self.of + (self.number - 1)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }))
            .filter(|shard| (1..=shard.of).contains(&shard.number))
            .ok_or_else(|| Error::invalid("expected a shard as I/N, with I from 1 to N, such as 1/4"))
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_soup_is_in_exactly_one_shard() {
        for (soups, of) in (0..20).flat_map(|soups| (1..8).map(move |of| (soups, of))) {
            let shards = (1..=of).map(|number| Shard { number, of });
            let mut dealt: Vec<u64> =
                shards.flat_map(|shard| (0..shard.share(soups)).map(move |at| shard.item_at(at))).collect();
            dealt.sort_unstable();
            assert!(dealt.into_iter().eq(0..soups), "{soups} soups in {of} shards");
        }
    }
}
