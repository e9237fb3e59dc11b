//! Bringing cells that lie beyond a torus's edges back onto it.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::{Seams, Surface, Topology};
use crate::cells::Cells;

impl Topology {
    /// Returns the offset that takes the cell at (x, y) to the place on a torus or tube that it stands for. On other
    /// grids the offset is zero.
    pub(crate) fn wrapping_shift(&self, x: &BigInt, y: &BigInt) -> (BigInt, BigInt) {
        let Surface::Torus { shift_x, shift_y } = self.surface else { return Default::default() };
        let crossings =
            |offset: BigInt, size: u32| if size == 0 { BigInt::ZERO } else { offset.div_floor(&size.into()) };
        let (across, down) = (crossings(x - self.left(), self.width), crossings(y - self.top(), self.height));
        let (dx, dy) = (down * shift_x, across * shift_y);
        let (across, down) =
            (crossings(x + &dx - self.left(), self.width), crossings(y + &dy - self.top(), self.height));
        (dx - across * self.width, dy - down * self.height)
    }

    /// Returns, for a torus, the least distance that brings a cell back to its place both across and down.
    pub(crate) fn return_distance(&self) -> Option<u128> {
        let [shift_x, shift_y] = self.wrap_shifts()?.map(|shift| u128::from(shift.unsigned_abs()));
        let (width, height) = (u128::from(self.width()?), u128::from(self.height()?));
        // Each trip over a shifted edge moves the cell aside, until that adds up to a whole side.
        let trips = |side: u128, shift: u128| side / side.gcd(&shift);
        Some((width * trips(height, shift_y)).lcm(&(height * trips(width, shift_x))))
    }

    /// Moves cells by any distance along the axes on which all places are alike, and wraps them onto the board.
    pub(crate) fn moved(&self, cells: &Cells, [dx, dy]: &[BigInt; 2]) -> Cells {
        if [dx, dy] == [&BigInt::ZERO; 2] {
            return cells.clone();
        }
        let (back_x, back_y) = self.wrapping_shift(&(dx + self.left()), &(dy + self.top()));
        self.wrapped(&cells.translated(&(dx + back_x), &(dy + back_y)))
    }

    /// Adds the copies of the cells that a plain torus or tube shows up to `margin` beyond its edges.
    pub(crate) fn with_wrapped_margin(&self, cells: &Cells, margin: &BigUint) -> Cells {
        let Some(bounds) = cells.bounds().filter(|_| self.seams() == Seams::Wrapped) else {
            return cells.clone();
        };
        let area = self.area(bounds).grown(margin);
        [[self.width, 0], [0, self.height]].into_iter().fold(cells.clone(), |all, sides| {
            let copy = |way: i64| all.shifted(sides.map(|side| way * i64::from(side))).cropped(&area);
            all.union(&copy(-1)).union(&copy(1))
        })
    }

    /// Brings the cells that are up to a whole side beyond a torus's edges to where they come back in. On other grids
    /// the cells stay where they are.
    pub(crate) fn wrapped(&self, cells: &Cells) -> Cells {
        let mut wrapped = cells.clone();
        // Crossing a shifted edge may carry a cell over another.
        for _ in 0..2 {
            let Some(bounds) = wrapped.bounds().filter(|_| !self.holds(&wrapped)) else { break };
            let (board, whole) = (self.area(bounds), std::mem::take(&mut wrapped));
            let Surface::Torus { shift_x, shift_y } = self.surface else { return whole };
            let crossings = |size: u32| if size == 0 { 0..=0 } else { -1..=1 };
            for (across, down) in
                crossings(self.width).flat_map(|x| crossings(self.height).map(move |y| (x, y)))
            {
                let (dx, dy) = (across * i64::from(self.width), down * i64::from(self.height));
                let beyond = whole.cropped(&board.moved([dx, dy]));
                wrapped = wrapped.union(&beyond.shifted([down * shift_x - dx, across * shift_y - dy]));
            }
        }
        wrapped
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::tests::cells_of;

    #[test]
    fn the_return_distance_is_the_first_distance_that_leads_back_both_ways() {
        for grid in ["T8,8", "T6,4", "T12+3,10", "T9,6-2", "T7+1,7"] {
            let torus: Topology = grid.parse().unwrap();
            let is_home =
                |x: i64, y: i64| torus.wrapping_shift(&x.into(), &y.into()) == ((-x).into(), (-y).into());
            let first = (1..).find(|&cells| is_home(cells, 0) && is_home(0, cells));
            assert_eq!(torus.return_distance(), first.map(|cells| cells as u128), "{grid}");
        }
    }

    #[test]
    fn cells_come_back_where_the_rule_sees_them() {
        let shifted = |shift_x, shift_y| Topology::new(Surface::Torus { shift_x, shift_y }, 7, 6);
        for grid in [Topology::torus(7, 6), Topology::torus(0, 6), shifted(2, 0), shifted(0, -3)] {
            for (x, y) in (-4..=4).flat_map(|x| (-4..=3).map(move |y| (x, y))) {
                let (u, v) = grid.resolve(x, y).unwrap();
                assert_eq!(
                    cells_of(&grid.wrapped(&Cells::from_coordinates([(x, y)]))),
                    [(u, v)].into(),
                    "{grid:?}"
                );
                assert_eq!(grid.wrapping_shift(&x.into(), &y.into()), ((u - x).into(), (v - y).into()));
            }
        }
    }
}
