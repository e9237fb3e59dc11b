//! Which soups a search covers.

use std::fmt;
use std::sync::Arc;

use crate::Result;
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::format;
use crate::library::soup::SoupSymmetry;
use crate::shape::TwoStateRule;
use crate::work::shard::Shard;

/// What a result has as its `symmetry` if its soups were given.
pub(super) const GIVEN: &str = "stdin";

/// The soups that a search covers, and the rule that they are run in.
#[derive(Clone, PartialEq)]
pub struct SearchPlan {
    pub prefix: String,
    pub supply: SoupSupply,
    pub rule: TwoStateRule,
    /// The number of soups in all shards together, or [`SearchPlan::OPEN_ENDED`].
    pub soups: u64,
    pub shard: Shard,
}

/// Where soups come from.
#[derive(Clone, Copy, PartialEq)]
pub enum SoupSupply {
    /// Each soup is made from its name: the prefix and a number.
    Named(SoupSymmetry),
    /// Another program hands the soups over.
    Given,
}

/// One soup of a search.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Soup {
    /// The soup's number among those of all shards, from 0.
    pub number: u64,
    /// The soup as a line of RLE, if it was given.
    pub cells: Option<Arc<str>>,
}

impl SearchPlan {
    /// The number of soups in a search that goes on until it is stopped, or its given soups end.
    pub const OPEN_ENDED: u64 = u64::MAX;

    /// How many soups fall to this shard.
    pub fn share(&self) -> u64 {
        self.shard.share(self.soups)
    }

    /// The named soup at this place in the shard.
    pub fn soup_at(&self, place: u64) -> Soup {
        Soup { number: self.shard.item_at(place), cells: None }
    }

    /// The name by which a result lists a soup.
    pub fn name_of(&self, soup: &Soup) -> String {
        soup.cells.as_deref().map_or_else(|| format!("{}{}", self.prefix, soup.number), Into::into)
    }

    /// Spells the soup that a result lists by this name as a PATTERN for the command line.
    pub fn spell(&self, name: &str) -> String {
        match self.supply {
            SoupSupply::Named(symmetry) => symmetry.spell(name),
            SoupSupply::Given => name.into(),
        }
    }

    /// Spells a soup where room is short. A given soup comes with its `number`, which stands in for a long name.
    pub fn spell_briefly(&self, name: &str, number: Option<u64>) -> String {
        const LONGEST: usize = 40;
        number
            .filter(|_| name.len() > LONGEST)
            .map_or_else(|| self.spell(name), |number| format!("#{number}"))
    }

    pub fn cells_of(&self, soup: &Soup) -> Result<Cells> {
        let name = self.name_of(soup);
        match self.supply {
            SoupSupply::Named(symmetry) => Ok(symmetry.cells(&name)),
            SoupSupply::Given => Ok(format::read(name.as_bytes())?.document.moment.cells),
        }
    }
}

/// Writes what a result has as its `symmetry`.
impl fmt::Display for SoupSupply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(symmetry) => symmetry.fmt(f),
            Self::Given => f.write_str(GIVEN),
        }
    }
}

impl fmt::Display for SearchPlan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shard != Shard::WHOLE {
            write!(f, "shard {} of ", self.shard)?;
        }
        if self.soups != Self::OPEN_ENDED {
            write!(f, "{} ", grouped(self.soups))?;
        }
        let (noun, prefix) = (if self.soups == 1 { "soup" } else { "soups" }, &self.prefix);
        match self.supply {
            SoupSupply::Named(SoupSymmetry::C1) => write!(f, "{noun} with prefix {prefix:?}"),
            SoupSupply::Named(symmetry) => write!(f, "{symmetry} {noun} with prefix {prefix:?}"),
            SoupSupply::Given if prefix.is_empty() => write!(f, "{noun} from standard input"),
            SoupSupply::Given => write!(f, "{noun} from standard input with prefix {prefix:?}"),
        }?;
        write!(f, " in {}", self.rule)
    }
}
