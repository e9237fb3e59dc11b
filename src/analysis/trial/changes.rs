//! Reading what a piece has done from the cells that the board has lost and gained by it.

use std::collections::BTreeMap;

use super::is_in;
use crate::analysis::census::{Census, CensusEffort};
use crate::shape::{self, Extent, Point};

/// The effort that is spent on finding ships. It allows no gap, or a gun would take in its whole stream.
const EFFORT: CensusEffort = CensusEffort { longest_period: 32, widest_gap: 0, most_work: 1 << 18 };
/// A ship this near to the piece may be in the midst of being eaten or turned.
const NEAR: i32 = 8;
/// How far a ship may reach from those of its cells that are lost.
pub const SHIP_SIZE: i32 = 16;

/// How a board with a piece on it differs from the two run alone.
pub struct Changes {
    /// The numbers of the board's ships that are gone or going, by their apgcodes.
    pub lost: BTreeMap<String, u64>,
    pub ships_gained: usize,
    /// Whether the board has gained cells near the piece that are no ship.
    pub has_debris: bool,
    /// Whether the board has gained such cells further off, or has lost any cells that were no ship.
    pub has_damage: bool,
}

impl Changes {
    /// Sorts out the lost and gained cells of an even generation. `board` has at least the cells round the lost ones.
    pub fn of(census: &mut Census, board: &[Point], lost: &[Point], gained: &[Point], piece: Extent) -> Self {
        let [before, new] = [board, gained].map(|cells| census.repeating_groups(cells, EFFORT));
        let (mut counts, mut ships) = (BTreeMap::new(), Vec::new());
        for (code, cells) in before.ships().flat_map(|ship| ship.objects()) {
            if cells.iter().any(|cell| is_in(lost, cell)) {
                *counts.entry(code.to_string()).or_default() += 1;
            }
            ships.push(cells);
        }
        let new_ships = Vec::from_iter(new.ships().flat_map(|ship| ship.objects()).map(|(_, cells)| cells));
        let [in_ships, in_new_ships] = [&ships, &new_ships].map(|ships| shape::joined(ships));
        let others = gained.iter().filter(|cell| !is_in(&in_new_ships, cell));
        let (near, far): (Vec<Point>, _) = others.partition(|&&cell| piece.gap(Extent::of(&[cell])) <= NEAR);
        let has_damage = !far.is_empty() || lost.iter().any(|cell| !is_in(&in_ships, cell));
        Self { lost: counts, ships_gained: new_ships.len(), has_debris: !near.is_empty(), has_damage }
    }

    pub fn ships_lost(&self) -> u64 {
        self.lost.values().sum()
    }
}
