//! Six signals that, with the centre and the count, tell all the shapes of Hensel's notation apart.
//!
//! None changes when the neighbourhood is turned or mirrored. So a rule that treats all directions alike needs to ask
//! about a shape only once, and not in each of its eight positions.

use std::ops::{BitAnd, BitOr, BitXor};

pub const SHAPE_SIGNALS: usize = 6;

/// Returns the signals of a neighbourhood, given as its rows.
#[inline(always)]
pub fn shape_signals<T>([[nw, n, ne], [w, _, e], [sw, s, se]]: [[T; 3]; 3]) -> [T; SHAPE_SIGNALS]
where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
{
    let odd_edges = (n ^ s) ^ (w ^ e);
    let two_edges_at_an_angle = (n ^ s) & (w ^ e);
    let one_pair_of_opposite_edges = (n & s) ^ (w & e);
    let opposite_corners = (nw & se) | (ne & sw);
    // These are pairs of cells that follow each other, going round the centre.
    let [west_up, east_up, west_down, east_down] = [w & nw, e & ne, w & sw, e & se];
    let odd_pairs = (n & (nw ^ ne)) ^ (s & (sw ^ se)) ^ (west_up ^ east_up) ^ (west_down ^ east_down);
    let three_in_a_run = (n & ((nw & ne) | west_up | east_up))
        | (s & ((sw & se) | west_down | east_down))
        | (west_up & sw)
        | (east_up & se);
    [
        odd_edges,
        two_edges_at_an_angle,
        opposite_corners,
        one_pair_of_opposite_edges,
        three_in_a_run,
        odd_pairs,
    ]
}

#[cfg(test)]
mod tests {
    #[test]
    fn they_tell_the_fifty_one_shapes_apart() {
        let signals = |cells: u32| {
            let rows = std::array::from_fn(|y| std::array::from_fn(|x| cells >> (3 * y + x) & 1));
            (cells.count_ones(), super::shape_signals(rows))
        };
        let without_centre = (0..512).filter(|cells| cells & 16 == 0);
        assert_eq!(without_centre.map(signals).collect::<std::collections::BTreeSet<_>>().len(), 51);
    }
}
