//! Copying cells between the leaves of a `Cells` and tiles.

use super::area::{HEIGHT, TilePlace, WIDTH};
use super::grid::TileGrid;
use crate::cells::CellsBuilder;
use crate::kernel::Tile;

/// Splits `length` cells from `start` on at the multiples of `size`. Gives each piece's index, its offset there, and
/// which of the cells it has.
fn pieces(
    start: i64,
    length: i64,
    size: i64,
) -> impl Iterator<Item = (i64, usize, std::ops::Range<usize>)> + Clone {
    (start.div_euclid(size)..=(start + length - 1).div_euclid(size)).map(move |index| {
        let (from, to) = (start.max(index * size), (start + length).min((index + 1) * size));
        (index, (from - index * size) as usize, (from - start) as usize..(to - start) as usize)
    })
}

pub fn draw_leaf(grid: &mut TileGrid, x: i64, y: i64, leaf: &[u16; 16]) {
    for (row, top, rows) in pieces(y, 16, HEIGHT) {
        for (column, left, columns) in pieces(x, 16, WIDTH) {
            if !grid.is_on_board((column, row)) {
                continue;
            }
            let index = grid.tile_at((column, row));
            let cells = leaf[rows.clone()].iter().map(|&cells| u32::from(cells) >> columns.start << left);
            grid.now[index].toggle_in_rows(top, cells);
        }
    }
}

pub fn draw_tile(builder: &mut CellsBuilder, (column, row): TilePlace, tile: &Tile) {
    for (leaf_row, top, rows) in pieces(row * HEIGHT, HEIGHT, 16) {
        if rows.clone().all(|y| tile.row(y) == 0) {
            continue;
        }
        for (leaf_column, left, columns) in pieces(column * WIDTH, WIDTH, 16) {
            for (cells, y) in builder.leaf_at((leaf_column, leaf_row))[top..].iter_mut().zip(rows.clone()) {
                *cells |= (tile.row(y) >> columns.start << left) as u16;
            }
        }
    }
}
