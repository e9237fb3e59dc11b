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
use crate::kernel::{self, BitSquare, Vectors};
use crate::rule::{BitRule, Rule};
use crate::topology::Topology;
use crate::{Error, Result};
pub use fuel::Fuel;
use hashlife::ByteSquare;
pub use hashlife::HashLife;
pub use pages::return_freed_memory;
pub use tiles::Tiles;
pub use workload::Workload;

/// The numbers of the 3x3 tiles with one in the middle, in reading order.
type Links = [u32; 9];

/// The number of the tile that stands in wherever there is none. It is always empty and never stepped.
const NO_TILE: u32 = 0;

/// The list that takes the population of each new generation, if they are to be counted.
pub type PopulationLog<'a> = Option<&'a mut Vec<u64>>;

/// An algorithm that holds one generation of some cells and advances it. [`EngineKind::start`] loads one.
///
/// Between calls an engine always shows a whole generation, the *current* one, and only [`Self::advance`] changes which
/// that is. The other methods take `&mut self` only to finish work that was put off, or to make room.
pub trait Engine: Send {
    /// Works until `remaining` generations have passed or the fuel is spent, and counts both down. If it is given
    /// a `log`, it appends the population of each new generation to that.
    ///
    /// A caller that gives a `log` must ensure that no population on the way can reach 2^64. It may ask for a different
    /// number of generations in each call, and may give a `log` in some calls and not in others.
    ///
    /// On success, `remaining` is zero or the fuel is spent, perhaps overspent. A call may end without a new
    /// generation, but its work is kept, so repeated calls with any fuel at all reach the target.
    ///
    /// It fails if the cells outgrow the memory allowed or the greatest size. Even then the engine shows a whole
    /// generation, and `remaining` and the `log` account for exactly the generations that have passed.
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, log: PopulationLog) -> Result<()>;

    /// Returns the cells of the current generation, in their states and at their places on the plane.
    ///
    /// The copy is not changed by later calls, and does not count in [`Self::memory`]. It can be taken after a
    /// failure.
    fn snapshot(&mut self) -> Cells;

    /// Returns the exact number of cells of the current generation that count as alive, as [`Rule::is_live`] has it.
    fn population(&mut self) -> BigUint;

    /// Returns the totals that a snapshot would have, or `None` if they would cost about as much as the snapshot. A
    /// caller that gets `None` must take the snapshot and count that.
    fn totals(&mut self) -> Option<CellTotals> {
        None
    }

    /// Returns what the cost of the next generations depends on, for [`EngineKind::estimate`]. Dense and tiles always
    /// give an answer, and the other engines, `auto` among them, never do.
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
        match EngineKind::Tiles.implementation(&self.rule) {
            Ok(Implementation::Tiles(phases)) => {
                Workload::of_cells(cells, kernel::for_phases(phases, self.vectors).cost())
            }
            _ => state_tiles::guess_workload(cells, self),
        }
    }

    /// Fails if `bytes` are more than the engine may hold.
    fn check_memory(&self, bytes: u128, what: impl fmt::Display) -> Result<()> {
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

/// The code that serves one kind of engine for one rule. Those for two states come with [`Rule::phases`].
pub enum Implementation {
    Naive,
    Dense([BitRule; 2]),
    Tiles([BitRule; 2]),
    /// Both dense and tiles, for many states or a wide range.
    StateTiles,
    BitHashLife([BitRule; 2]),
    ByteHashLife,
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

    /// Chooses the code that serves this engine for a rule, or says why there is none. Nothing else decides that.
    pub fn implementation(self, rule: &Rule) -> Result<Implementation> {
        match (self, rule.phases()) {
            (Self::Naive, _) => Ok(Implementation::Naive),
            (Self::Dense, Some(phases)) => Ok(Implementation::Dense(phases)),
            (Self::Tiles, Some(phases)) => Ok(Implementation::Tiles(phases)),
            (Self::Dense | Self::Tiles, None) => Ok(Implementation::StateTiles),
            (Self::HashLife, Some(phases)) => Ok(Implementation::BitHashLife(phases)),
            (Self::HashLife, None) if rule.range() == 1 => Ok(Implementation::ByteHashLife),
            (Self::HashLife, None) => Err(Error::unsupported(
                "the hashlife engine runs only rules of range 1; choose another engine",
            )),
        }
    }

    /// Returns the fuel that a generation would take, if that can be foreseen.
    pub fn estimate(self, work: &Workload, setup: &Setup) -> Option<f64> {
        match self.implementation(&setup.rule).ok()? {
            Implementation::Dense(_) => Some(dense::estimate(work, setup)),
            Implementation::Tiles(_) => Some(tiles::estimate(work, setup)),
            // For many states, dense is only tiles that never sleep, and so never the cheaper.
            Implementation::StateTiles if self == Self::Tiles => Some(state_tiles::estimate(work)),
            _ => None,
        }
    }

    /// Whether this engine would accept the cells, as far as can be told without loading them.
    pub fn suits(self, cells: &Cells, setup: &Setup) -> bool {
        self.implementation(&setup.rule).is_ok_and(|implementation| match implementation {
            Implementation::Naive => naive::check_load(cells, setup).is_ok(),
            Implementation::Dense(_) => dense::check_load(cells, setup).is_ok(),
            Implementation::Tiles(_) => tiles::check_load(cells, setup).is_ok(),
            Implementation::StateTiles => state_tiles::check_load(self, cells, setup).is_ok(),
            Implementation::BitHashLife(_) | Implementation::ByteHashLife => true,
        })
    }

    /// Loads cells that lie within their grid, or says why this engine cannot run them.
    pub fn start(self, cells: &Cells, setup: &Setup) -> Result<Box<dyn Engine>> {
        debug_assert!(setup.topology.holds(cells), "an engine would drop or wrap the cells outside");
        Ok(match self.implementation(&setup.rule)? {
            Implementation::Naive => Box::new(naive::Naive::new(cells, setup)?),
            Implementation::Dense(phases) => Box::new(dense::Dense::new(cells, setup, phases)?),
            Implementation::Tiles(_) => Box::new(Tiles::new(cells, setup.clone())?),
            Implementation::StateTiles => state_tiles::start(self, cells, setup)?,
            Implementation::BitHashLife(phases) => {
                Box::new(HashLife::<BitSquare>::new(cells, setup, phases)?)
            }
            Implementation::ByteHashLife => {
                Box::new(HashLife::<ByteSquare>::new(cells, setup, setup.rule.clone())?)
            }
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
