//! Collects the cells of a file as they are read, with a limit on their memory and on how widely they are scattered.
//!
//! A cell far from all others costs a node at every level of the tree, so a few megabytes of huge coordinates
//! would otherwise fill any memory.

use hashbrown::HashSet;

use crate::base::limits::OCCUPIED_SQUARES;
use crate::base::numbers::hash_entry_bytes;
use crate::cells::{Cells, CellsBuilder, planes_for};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The level of the smallest squares that are counted.
const FIRST_LEVEL: u32 = 8;
/// The levels from one size of counted square to the next.
const LEVEL_STEP: usize = 4;

/// A square of 2^`level` cells a side that holds some cell.
#[derive(PartialEq, Eq, Hash)]
struct OccupiedSquare {
    level: u32,
    column: i64,
    row: i64,
}

/// The cells that a reader has met so far.
#[derive(Default)]
pub struct CellCollector {
    memory: Allowance,
    builder: CellsBuilder,
    /// A builder for each bit of a cell's state less one.
    planes: Vec<CellsBuilder>,
    squares: HashSet<OccupiedSquare>,
    /// The column and row of the smallest counted square that was last added to.
    latest: Option<(i64, i64)>,
}

impl CellCollector {
    pub fn new(memory: Allowance) -> Self {
        Self { memory, ..Self::default() }
    }

    /// Adds up to 64 cells of a row, the lowest bit at `x`.
    #[inline]
    pub fn add_bits(&mut self, x: i64, y: i64, bits: u64) -> Result<()> {
        if bits != 0 {
            self.occupy(x, y)?;
        }
        self.builder.add_bits(x, y, bits)
    }

    pub fn add_run(&mut self, x: i64, y: i64, length: u64) -> Result<()> {
        self.occupy(x, y)?;
        self.builder.add_run(x, y, length)
    }

    /// Gives a state above 1 to a run of cells. The run must also be added as live cells.
    pub fn set_state(&mut self, x: i64, y: i64, length: u64, state: u8) -> Result<()> {
        let bits = planes_for(state);
        self.planes.resize_with(self.planes.len().max(bits), CellsBuilder::default);
        let mut planes = self.planes.iter_mut().enumerate().filter(|(bit, _)| (state - 1) >> bit & 1 == 1);
        planes.try_for_each(|(_, plane)| plane.add_run(x, y, length))
    }

    /// Adds a row of a picture.
    #[inline]
    pub fn add_row<T>(&mut self, left: i64, y: i64, row: &[T], is_live: impl Fn(&T) -> bool) -> Result<()> {
        (left..).step_by(64).zip(row.chunks(64)).try_for_each(|(x, cells)| {
            self.add_bits(x, y, cells.iter().rfold(0, |bits, cell| bits << 1 | u64::from(is_live(cell))))
        })
    }

    /// Adds a row of states that begins in column 0.
    pub fn add_states(&mut self, y: i64, states: &[u8]) -> Result<()> {
        self.add_row(0, y, states, |&state| state > 0)?;
        let mut higher = (0..).zip(states).filter(|(_, state)| **state > 1);
        higher.try_for_each(|(x, &state)| self.set_state(x, y, 1, state))
    }

    pub fn finish(self) -> Result<Cells> {
        drop(self.squares);
        // No plane takes more than the whole.
        let memory = self.memory.shared_among(1 + self.planes.len());
        let planes: Result<Vec<_>> =
            self.planes.into_iter().map(|plane| plane.build_within(memory)).collect();
        Ok(self.builder.build_within(memory)?.with_planes(planes?))
    }

    /// Counts the squares that hold a cell, and fails if the pattern has become too large or too scattered.
    fn occupy(&mut self, x: i64, y: i64) -> Result<()> {
        let place = (x >> FIRST_LEVEL, y >> FIRST_LEVEL);
        if self.latest.replace(place) == Some(place) {
            return Ok(());
        }
        for level in (FIRST_LEVEL..i64::BITS).step_by(LEVEL_STEP) {
            if !self.squares.insert(OccupiedSquare { level, column: x >> level, row: y >> level }) {
                break;
            }
        }
        let bytes = self.builder.bytes() + self.planes.iter().map(CellsBuilder::bytes).sum::<usize>();
        self.memory.less(bytes + self.squares.len() * hash_entry_bytes::<OccupiedSquare>())?;
        if self.squares.len() > OCCUPIED_SQUARES {
            let message = "the pattern has too many cells that lie far apart; save it as macrocell (.mc)";
            return Err(Error::limit(message));
        }
        Ok(())
    }
}
