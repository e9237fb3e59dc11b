//! How the cells of a hexagonal rule lie in a picture.
//!
//! Such a rule is stored on the square grid, where a cell's neighbours are all but those to its north-east and
//! south-west. Sliding each row half a cell to the left of the one above, and packing the rows closer, puts all six at
//! the same distance. Places before that change are called *square*, and those after it *slanted*.

/// The distance from one row of hexagons to the next, in cells: half the square root of 3.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

pub fn slanted([x, y]: [f64; 2]) -> [f64; 2] {
    [x - y / 2.0, y * ROW_PITCH]
}

/// Undoes [`slanted`].
pub fn square([x, y]: [f64; 2]) -> [f64; 2] {
    [x + y / ROW_PITCH / 2.0, y / ROW_PITCH]
}

/// Finds the hexagon that a square place is in, where the cell (0, 0) has its middle at (0.5, 0.5). Returns that cell,
/// and the distance in cells from the place to its nearest side.
#[inline]
pub fn cell_at([x, y]: [f64; 2]) -> ([f64; 2], f64) {
    let (x, y) = (x - 0.5, y - 0.5);
    let nearest_in = |row: f64| {
        let column = (x - (y - row) / 2.0).round();
        let [across, down] = slanted([x - column, y - row]).map(f64::abs);
        ([column, row], 0.5 - across.max(across / 2.0 + down * ROW_PITCH))
    };
    let (upper, lower) = (nearest_in(y.floor()), nearest_in(y.floor() + 1.0));
    if upper.1 >= lower.1 { upper } else { lower }
}
