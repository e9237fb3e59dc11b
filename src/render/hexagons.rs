//! Draws the cells of a hexagonal rule as hexagons. The cells of a rectangle then make a rhombus.

use super::framing::{FrameView, Framing, GRID_SHADE};
use crate::picture::hexagons::{self, ROW_PITCH};
use crate::picture::shade;

/// The slanted place of the square place (0, 0), in cells from the picture's corner, for a picture with this many rows.
fn corner(rows: usize) -> [f64; 2] {
    [rows as f64 / 2.0 - 0.25, ROW_PITCH / 6.0]
}

/// Returns where a square place is in the picture, in cells.
pub fn place_in(framing: &Framing, place: [f64; 2]) -> [f64; 2] {
    let ([left, top], [x, y]) = (corner(framing.pixel_grid.height), hexagons::slanted(place));
    [left + x, top + y]
}

/// Gives each pixel the shade of the hexagon that it is in.
pub fn pixels(framing: &Framing, view: &FrameView, shades: &[u8]) -> Vec<u8> {
    let (scale, [left, top]) = (framing.scale.pixels as f64, corner(framing.pixel_grid.height));
    let (columns, rows) = (view.pixel_grid.width, view.pixel_grid.height);
    let line = if framing.has_grid_lines { 0.5 / scale } else { f64::MIN };
    // An upright side that ran between two columns of pixels would be drawn in both or in neither.
    let left = left + if framing.has_grid_lines { 0.25 / scale } else { 0.0 };
    let shade_at = |x: usize, y: usize| {
        let [x, y] = hexagons::square([(x as f64 + 0.5) / scale - left, (y as f64 + 0.5) / scale - top]);
        let ([column, row], depth) =
            hexagons::cell_at([x + view.cut.0 as f64 / scale, y + view.cut.1 as f64 / scale]);
        match (0.0..columns as f64).contains(&column) && (0.0..rows as f64).contains(&row) {
            false => shade::DEAD,
            true if depth < line => GRID_SHADE,
            true => shades[row as usize * columns + column as usize],
        }
    };
    (0..framing.height()).flat_map(|y| (0..framing.width()).map(move |x| shade_at(x, y))).collect()
}

/// The outline of a hexagon from its top corner, in units of half a cell across and a third of a row down.
const OUTLINE: &str = "l1 1v2l-1 1-1-1v-2z";

/// Returns the SVG transform that makes those units into cells.
pub fn svg_transform() -> String {
    format!("scale(0.5 {:.6})", ROW_PITCH / 3.0)
}

/// Returns the outline of one cell of a picture with this many rows.
pub fn svg_outline(column: usize, row: usize, rows: usize) -> String {
    format!("M{} {}{OUTLINE}", 2 * column + rows - row, 3 * row)
}

/// Returns the path of the lines between the cells, a row at a time.
pub fn svg_grid(columns: usize, rows: usize) -> impl Iterator<Item = String> {
    let (top, bottom, sides) =
        ("l1-1 1 1".repeat(columns), "l1 1 1-1".repeat(columns), "v2m2-2".repeat(columns + 1));
    (0..rows).map(move |row| {
        let (x, y) = (rows - row - 1, 3 * row + 1);
        format!("M{x} {y}{top}M{x} {y}{sides}M{x} {}{bottom}", y + 2)
    })
}
