//! A fixed area of 768x512 cells in which only what changes is stepped, for running millions of soups.
//!
//! The area is 32 *stripes*, each a [tile](super::tile) that goes on for 128 lanes. So a stripe's neighbours lie beside
//! it in memory, and the lanes that are stepped together start wherever the change does. What is due is a bit for each
//! lane. As with tiles, a pass takes four generations from one copy of the cells to the other, and a lane that is not
//! due is the same in both.

mod clusters;
mod passes;

use super::tile::INNER_COLUMNS;
use super::{Block, LANES, TILE_MARGIN, TILE_WIDTH};
use crate::shape::{Extent, Point};
pub use passes::step;

const STRIPES: usize = 32;
const STRIPE_LANES: usize = 128;
/// No pass takes this many vectors, even if each has only six lanes of its own.
const MOST_VECTORS: usize = 1024;
const WIDTH: i32 = TILE_WIDTH as i32;
/// The rows of a lane.
const HEIGHT: i32 = 4;

/// The words of one stripe. Row `y` is lane `y / 4` of list `y % 4`, and each list has room for a vector at its end.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Stripe([[u32; STRIPE_LANES + LANES]; HEIGHT as usize]);

/// Where a vector is loaded from: its stripe, and its first lane.
#[derive(Clone, Copy, Default)]
struct VectorPlace {
    stripe: u8,
    first: u8,
}

/// Some stripes and some lanes, a bit for each. They stand for the box round them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct StripeArea {
    stripes: u32,
    lanes: u128,
}

/// Some lanes of each stripe.
#[derive(Clone, Default)]
struct LaneSet {
    /// The stripes that may have any.
    stripes: u32,
    lanes: [u128; STRIPES],
}

/// The cells of the area, whose top-left one is (0, 0). All that lives must stay within [`Stripes::has_room`].
pub struct Stripes {
    /// The present cells, and the copy that the next pass writes.
    copies: [Box<[Stripe; STRIPES]>; 2],
    /// The lanes in or beside which something has changed.
    due: LaneSet,
    /// The vectors of the pass that is under way.
    plan: [VectorPlace; MOST_VECTORS],
    occupied: LaneSet,
    /// An area that holds every live cell. Only [`Self::shrink_area`] makes it smaller.
    area: StripeArea,
    /// Numbers that add up to the population, with wrapping.
    counts: Block,
}

/// What a kernel is to do with [`Stripes`].
#[derive(Clone, Copy)]
pub enum StripeWork {
    /// Takes so many passes.
    Passes(u32),
    /// Takes a pass that leaves every cell alive that is so in any of its four generations.
    Envelope,
}

/// Lists the numbers of some stripes, from west to east.
fn each_stripe(mut stripes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (stripes != 0).then_some(stripes.trailing_zeros() as usize % STRIPES);
        stripes &= stripes.wrapping_sub(1);
        lowest
    })
}

/// Removes the lowest lane of some, and returns its number.
fn take_lowest(lanes: &mut u128) -> Option<usize> {
    let lowest = (*lanes != 0).then_some(lanes.trailing_zeros() as usize % STRIPE_LANES);
    *lanes &= lanes.wrapping_sub(1);
    lowest
}

impl StripeArea {
    fn add(&mut self, stripe: usize, lanes: u128) {
        self.stripes |= u32::from(lanes != 0) << stripe;
        self.lanes |= lanes;
    }

    pub fn extent(self) -> Option<Extent> {
        let corner = |stripe: u32, lane: u32| Point { x: stripe as i32 * WIDTH, y: lane as i32 * HEIGHT };
        let first = corner(self.stripes.trailing_zeros(), self.lanes.trailing_zeros());
        let beyond = corner(self.stripes.checked_ilog2()? + 1, self.lanes.checked_ilog2()? + 1);
        Some(Extent { first, last: beyond - Point { x: 1, y: 1 } })
    }
}

impl LaneSet {
    #[inline(always)]
    fn add(&mut self, stripe: usize, lanes: u128) {
        self.lanes[stripe % STRIPES] |= lanes;
        self.stripes |= u32::from(lanes != 0) << (stripe % STRIPES);
    }

    fn add_with_neighbours(&mut self, stripe: usize, lanes: u128) {
        (stripe - 1..=stripe + 1).for_each(|stripe| self.add(stripe, lanes));
    }
}

impl Default for Stripes {
    fn default() -> Self {
        let copies = [(); 2].map(|()| {
            let stripes = vec![Stripe([[0; _]; _]); STRIPES].try_into();
            stripes.ok().expect("the length is that of the array")
        });
        let (due, occupied, area, counts) = Default::default();
        Self { copies, due, plan: [VectorPlace::default(); _], occupied, area, counts }
    }
}

impl Stripes {
    /// The middle of a stripe in the middle of the area.
    pub const MIDDLE: Point =
        Point { x: STRIPES as i32 / 2 * WIDTH - WIDTH / 2, y: STRIPE_LANES as i32 / 2 * HEIGHT };
    /// The cells that are left between those that [`Self::has_room`] allows and the edges.
    const BORDER: i32 = 2 * WIDTH;

    pub fn clear(&mut self) {
        for stripe in each_stripe(self.occupied.stripes | self.due.stripes) {
            let mut lanes = self.occupied.lanes[stripe] | self.due.lanes[stripe];
            (self.occupied.lanes[stripe], self.due.lanes[stripe]) = (0, 0);
            while let Some(first) = take_lowest(&mut lanes) {
                for copy in &mut self.copies {
                    copy[stripe].0.iter_mut().for_each(|words| words[first..][..LANES].fill(0));
                }
                lanes &= u128::MAX << LANES << first;
            }
        }
        (self.occupied.stripes, self.due.stripes, self.area, self.counts) = Default::default();
    }

    /// Makes live cells dead and dead cells live: the `cells` of a row, from a place on.
    pub fn toggle_row(&mut self, Point { x, y }: Point, cells: u16) {
        let (first, lane) = ((x / WIDTH) as usize, (y / HEIGHT) as usize);
        let cells = u64::from(cells) << (x % WIDTH) << TILE_MARGIN;
        for (stripe, cells) in [(first, cells), (first + 1, cells >> WIDTH)] {
            let (Stripe(words), cells) = (&mut self.copies[0][stripe], cells as u32 & INNER_COLUMNS);
            if cells == 0 {
                continue;
            }
            let word = &mut words[(y % HEIGHT) as usize][lane];
            let gain = (cells & !*word).count_ones().wrapping_sub((cells & *word).count_ones());
            (*word, self.counts.0[0]) = (*word ^ cells, self.counts.0[0].wrapping_add(gain));
            self.occupied.lanes[stripe] &= !(1 << lane);
            self.occupied.add(stripe, u128::from(words.iter().any(|words| words[lane] != 0)) << lane);
            self.due.add_with_neighbours(stripe, 1 << lane);
            self.area.add(stripe, 1 << lane);
        }
    }

    pub fn population(&self) -> u32 {
        self.counts.0.iter().fold(0, |sum, &count| sum.wrapping_add(count))
    }

    /// Whether the last pass changed nothing.
    pub fn is_at_rest(&self) -> bool {
        self.due.stripes == 0
    }

    pub fn area(&self) -> StripeArea {
        self.area
    }

    pub fn shrink_area(&mut self) {
        self.area = StripeArea::default();
        each_stripe(self.occupied.stripes)
            .for_each(|stripe| self.area.add(stripe, self.occupied.lanes[stripe]));
    }

    /// Whether the area is far enough from the edges for three passes, and for a ship to be drawn beside it then.
    pub fn has_room(&self) -> bool {
        let [stripes, lanes] = [Self::BORDER / WIDTH, Self::BORDER / HEIGHT];
        self.area.stripes & !(u32::MAX << (2 * stripes) >> stripes) == 0
            && self.area.lanes & !(u128::MAX << (2 * lanes) >> lanes) == 0
    }

    /// Visits the live cells in no particular order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point)) {
        for stripe in each_stripe(self.occupied.stripes) {
            let mut lanes = self.occupied.lanes[stripe];
            while let Some(lane) = take_lowest(&mut lanes) {
                for (y, words) in (lane as i32 * HEIGHT..).zip(&self.copies[0][stripe].0) {
                    let cells = u64::from(words[lane] >> TILE_MARGIN);
                    super::for_each_bit(cells, |x| visit(Point { x: stripe as i32 * WIDTH + x, y }));
                }
            }
        }
    }
}
