//! The algorithms that advance a pattern, behind one trait. All of them give the same cells.

mod dense;
mod fuel;
mod hashlife;
mod naive;
mod pages;
#[cfg(test)]
pub mod state_tests;
mod state_tiles;
#[cfg(test)]
pub mod tests;
mod tiles;
mod workers;
mod workload;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::base::text::{grouped, memory_size};
use crate::cells::{CellTotals, Cells};
use crate::kernel::{self, Vectors};
use crate::rule::{BitRule, Rule};
use crate::topology::Topology;
use crate::{Error, Result};
pub use fuel::Fuel;
pub use pages::return_freed_memory;
pub use tiles::Tiles;
pub use workers::run_all;
pub use workload::Workload;

/// An algorithm that holds one generation of some cells and advances it. [`EngineKind::start`] loads one.
///
/// Between calls an engine always shows a whole generation, the *current* one, and only [`Self::advance`] changes which
/// that is. The other methods take `&mut self` only to finish work that was put off, or to make room.
pub trait Engine: Send {
    /// Works until `remaining` generations have passed or the fuel is spent, and counts both down. If it is given
    /// `populations`, it appends the population of each new generation to them.
    ///
    /// The caller must then ensure that no population on the way can reach 2^64. It may ask for a different number of
    /// generations in each call, and may count in some calls and not in others.
    ///
    /// On success, `remaining` is zero or the fuel is spent, perhaps overspent. A call may end without a new
    /// generation, but its work is kept, so repeated calls with any fuel at all reach the target.
    ///
    /// It fails if the cells outgrow the memory allowed or the greatest size. Even then the engine shows a whole
    /// generation, and `remaining` and `populations` account for exactly the generations that have passed.
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()>;

    /// The same, and adds the population of each new generation to a list. None of them may pass 2^64.
    fn record(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, populations: &mut Vec<u64>) -> Result<()>;

    /// Returns the cells of the current generation, in their states and at their places on the plane.
    ///
    /// The copy shares nothing with the engine and does not count in [`Self::memory`]. It can be taken after a failure.
    fn snapshot(&mut self) -> Cells;

    /// Returns the exact number of cells of the current generation that count as alive, as [`Rule::is_live`] has it.
    fn population(&mut self) -> BigUint;

    /// Returns the totals that a snapshot would have, or `None` if they would cost about as much as the snapshot. A
    /// caller that gets `None` must take the snapshot and count that.
    fn tally(&mut self) -> Option<CellTotals> {
        None
    }

    /// Returns what the cost of the next generations depends on, for [`EngineKind::estimate`]. Dense and tiles always
    /// give an answer, and the other engines never do.
    fn workload(&self) -> Option<Workload> {
        None
    }

    /// Returns the kind of engine that is at work. Under `auto`, any call of [`Self::advance`] may change it.
    fn kind(&self) -> EngineKind;

    /// Returns roughly how many bytes the engine holds, at almost no cost. The figure may pass [`Setup::memory`] by
    /// what one pass or one batch of squares adds.
    fn memory(&self) -> usize;
}

/// The rule, the board and the resources that an engine is started with.
#[derive(Clone)]
pub struct Setup {
    pub rule: Rule,
    pub topology: Topology,
    /// Whether the generation is odd, which matters to B0 rules.
    pub odd: bool,
    pub threads: usize,
    /// The most bytes that the engine may hold.
    pub memory: usize,
    pub vectors: Vectors,
}

impl Setup {
    /// Guesses the workload of cells that have not been run.
    pub fn guess_workload(&self, cells: &Cells) -> Workload {
        match self.rule.bits() {
            Some(bits) => Workload::of_cells(cells, kernel::for_rule(bits, self.vectors).cost()),
            None => state_tiles::guess_workload(cells, self),
        }
    }

    fn bits(&self) -> BitRule {
        self.rule.bits().expect("other rules go to other engines")
    }

    /// Fails if `bytes` are more than the engine may hold.
    fn afford(&self, bytes: u128, what: impl fmt::Display) -> Result<()> {
        if bytes <= self.memory as u128 {
            return Ok(());
        }
        let (needed, allowed) = (memory_size(bytes), grouped(self.memory >> 20));
        let advice = "choose another engine";
        Err(Error::limit(format!("{what} needs {needed} of memory, but {allowed} MB are allowed; {advice}"))
            .advising(", or allow more memory"))
    }
}

/// An engine, as a user chooses it. The code that serves it also depends on the rule: see [`Implementation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    Naive,
    Dense,
    Tiles,
    HashLife,
}

impl EngineKind {
    pub const ALL: [Self; 4] = [Self::Naive, Self::Dense, Self::Tiles, Self::HashLife];

    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Naive => "Naive",
            Self::Dense => "Dense",
            Self::Tiles => "Tiles",
            Self::HashLife => "HashLife",
        }
    }

    /// Says in a sentence how the engine works.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Naive => "Counts the neighbours of one cell after another, just as the rules are told.",
            Self::Dense => {
                "Packs the whole board into bits, empty space and all, and steps hundreds of cells at a time."
            }
            Self::HashLife => {
                "Remembers the future of every square it meets, so whatever repeats in space or time is free."
            }
            Self::Tiles => "Cuts the board into tiles and steps only those in which something is happening.",
        }
    }

    /// Returns the fuel that a generation would take, if that can be foreseen.
    pub fn estimate(self, work: &Workload, setup: &Setup) -> Option<f64> {
        match self {
            // For many states, dense is tiles that never sleep.
            _ if setup.rule.bits().is_none() => (self == Self::Tiles).then(|| state_tiles::estimate(work)),
            Self::Dense => Some(dense::estimate(work, setup)),
            Self::Tiles => Some(tiles::estimate(work, setup)),
            Self::Naive | Self::HashLife => None,
        }
    }

    /// Whether this engine would accept the cells, as far as can be told without loading them.
    pub fn suits(self, pattern: &Cells, setup: &Setup) -> bool {
        match self {
            Self::Naive => naive::check_load(pattern, setup).is_ok(),
            Self::Dense | Self::Tiles if setup.rule.bits().is_none() => {
                state_tiles::check_load(self, pattern, setup).is_ok()
            }
            Self::Dense => dense::check_load(pattern, setup).is_ok(),
            Self::Tiles => tiles::check_load(pattern, setup).is_ok(),
            Self::HashLife => setup.rule.range() == 1,
        }
    }

    /// Loads cells that lie within their grid, or says why this engine cannot run them.
    pub fn start(self, pattern: &Cells, setup: Setup) -> Result<Box<dyn Engine>> {
        debug_assert!(setup.topology.holds(pattern), "an engine would drop or wrap the cells outside");
        Ok(match self {
            Self::Naive => Box::new(naive::Naive::new(pattern, setup)?),
            Self::Dense | Self::Tiles if setup.rule.bits().is_none() => {
                state_tiles::start(self, pattern, setup)?
            }
            Self::Dense => Box::new(dense::Dense::new(pattern, setup)?),
            Self::Tiles => Box::new(tiles::Tiles::new(pattern, setup)?),
            Self::HashLife => hashlife::start(pattern, setup)?,
        })
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for EngineKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
            Error::invalid(format!(
                "unknown engine {name:?}: choose auto, {}",
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}

/// Returns the generations to take next: all that remain, or `most` if that is fewer.
pub fn at_most(remaining: &BigUint, most: u64) -> u64 {
    remaining.to_u64().map_or(most, |remaining| remaining.min(most))
}

/// Fails unless 64-bit coordinates reach across the pattern, with room to grow.
fn check_span(cells: &Cells, engine: EngineKind) -> Result<()> {
    if cells.level() > 60 {
        return Err(Error::unsupported(format!("the pattern is too wide for the {engine} engine")));
    }
    Ok(())
}
