//! A pass of the tiles at the edges of a board.
//!
//! Cells beyond an edge do not follow the rule: they are dead, or show cells from elsewhere, perhaps mirrored. So they
//! are drawn afresh for every generation, and the tiles at the edges go through a pass in step:
//!
//! ```text
//! for each of the four generations:
//!     each waking tile shows its outermost cells beyond the edges that they are joined to
//!     where those differ from the pass before, the tiles that can see them wake, and catch up
//!     each takes one generation, and what lies off the board is cleared
//! ```
//!
//! What a sleeping tile last showed is still true, since it repeats with every pass.

use super::area::TilePlace;
use super::edges::TileEdges;
use super::grid::TileGrid;
use crate::kernel::{Kernel, PaddedTile, PassCounts, TILE_MARGIN};

/// A tile at an edge of the board, on its way through a pass.
pub struct EdgeTile {
    pub index: usize,
    place: TilePlace,
    pub cells: PaddedTile,
    /// The cells of the tile and its margin that are on the board.
    board: PaddedTile,
    pub populations: PassCounts,
}

impl EdgeTile {
    /// Takes up the tile as it is stored.
    pub fn new(grid: &TileGrid, edges: &TileEdges, index: usize, kernel: &dyn Kernel) -> Self {
        let (place, cells) = (grid.places[index], kernel.pad(&grid.surroundings(index)));
        Self { index, place, cells, board: edges.board_at(place), populations: PassCounts::default() }
    }

    /// Takes these generations of the pass. `odd` is the parity of the stored generation.
    pub fn step(
        &mut self,
        edges: &TileEdges,
        kernel: &mut dyn Kernel,
        generations: std::ops::Range<usize>,
        odd: bool,
    ) {
        for generation in generations {
            edges.fill_in(self.place, &mut self.cells, generation);
            let population = &mut self.populations[generation..=generation];
            kernel.step_padded(&mut self.cells, &self.board, population, odd ^ (generation % 2 == 1));
        }
    }
}

/// Works out the coming pass for the tiles at the edges that are `awake` or are woken by it. Their stored cells stay.
pub fn look_ahead(grid: &mut TileGrid, awake: &[u32], kernel: &mut dyn Kernel, odd: bool) -> Vec<EdgeTile> {
    let Some(edges) = &grid.edges else { return Vec::new() };
    let at_edges = awake.iter().map(|&index| index as usize).filter(|&index| grid.is_at_edge(index));
    let mut tiles: Vec<EdgeTile> = at_edges.map(|index| EdgeTile::new(grid, edges, index, kernel)).collect();
    let mut disturbed = Vec::new();
    for generation in 0..TILE_MARGIN as usize {
        if let Some(edges) = grid.edges.as_mut().filter(|edges| edges.has_joins()) {
            tiles.iter().for_each(|tile| edges.show(tile.place, &tile.cells, generation, &mut disturbed));
        }
        let woken: Vec<usize> = disturbed.drain(..).filter_map(|place| grid.wake(place)).collect();
        let Some(edges) = &grid.edges else { break };
        for index in woken {
            let mut tile = EdgeTile::new(grid, edges, index, kernel);
            tile.step(edges, kernel, 0..generation, odd);
            tiles.push(tile);
        }
        tiles.iter_mut().for_each(|tile| tile.step(edges, kernel, generation..generation + 1, odd));
    }
    tiles
}
