//! A fixed area of 768x512 cells in which only what changes is stepped, for running millions of soups.
//!
//! The area is 32 *stripes*, each a [tile](super::tile) that goes on for 128 lanes. So a stripe's neighbours lie beside
//! it in memory, and the lanes that are stepped together start wherever the change does. What is due is a bit for each
//! lane. As with tiles, a pass takes four generations from one copy of the cells to the other, and a lane that is not due
//! is the same in both.

mod clusters;

use fearless_simd::u32x8;

use super::circuit::RuleCircuit;
use super::gates::select;
use super::tile::{self, EAST_COLUMNS, INNER_COLUMNS, WEST_COLUMNS, occupied_lanes, side_by_side};
use super::{Block, LANES, TILE_MARGIN, TILE_WIDTH, Vector, Words};
use crate::shape::{Extent, Point};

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

fn bits(mut stripes: u32) -> impl Iterator<Item = usize> {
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
        for stripe in bits(self.occupied.stripes | self.due.stripes) {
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
        bits(self.occupied.stripes).for_each(|stripe| self.area.add(stripe, self.occupied.lanes[stripe]));
    }

    /// Whether the area is far enough from the edges for three passes, and for a ship to be drawn beside it then.
    pub fn has_room(&self) -> bool {
        let [stripes, lanes] = [Self::BORDER / WIDTH, Self::BORDER / HEIGHT];
        self.area.stripes & !(u32::MAX << (2 * stripes) >> stripes) == 0
            && self.area.lanes & !(u128::MAX << (2 * lanes) >> lanes) == 0
    }

    /// Visits the live cells in no particular order.
    pub fn for_each_cell(&self, mut visit: impl FnMut(Point)) {
        for stripe in bits(self.occupied.stripes) {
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

/// Implements [`super::Kernel::step_stripes`].
#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    stripes: &mut Stripes,
    work: StripeWork,
) {
    if const { V::LEN == LANES } {
        take_passes::<Vector<V::Isa>, { LANES - 1 }>(simd, circuits, stripes, work);
    } else {
        take_passes::<u32x8<V::Isa>, 7>(simd, circuits, stripes, work);
    }
}

/// Steps what is due, a vector at a time. Its first lane and the `LAST` are its margin.
#[inline(always)]
fn take_passes<V: Words, const LAST: usize>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    stripes: &mut Stripes,
    work: StripeWork,
) {
    for _ in 0..if let StripeWork::Passes(passes) = work { passes } else { 1 } {
        let count = stripes.plan_pass(LAST - 1);
        let is_envelope = matches!(work, StripeWork::Envelope);
        if V::LEN == LANES && !is_envelope && count > 0 {
            step_staggered::<V, LAST>(simd, circuits, stripes, count);
        } else {
            for done in 0..count {
                let place = stripes.plan[done % MOST_VECTORS];
                let mut cells: [V; 4] = stripes.load(simd, place);
                let mut all = cells;
                for generation in 0..TILE_MARGIN {
                    cells = tile::run::<V, LAST>(circuits, cells, 1, generation % 2 == 1);
                    unrolled!(i in [0, 1, 2, 3] {
                        all[i] = if is_envelope { unit!(all[i], all[i] | cells[i]) } else { cells[i] };
                    });
                }
                stripes.store::<V, LAST>(all, place);
            }
        }
        stripes.copies.swap(0, 1);
    }
    stripes.occupied.stripes |= stripes.area.stripes;
}

/// Steps the vectors of a pass, each two generations ahead of the next. A generation waits for the one before, and the
/// widest vectors would leave the processor idle meanwhile.
#[inline(always)]
fn step_staggered<V: Words, const LAST: usize>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    stripes: &mut Stripes,
    count: usize,
) {
    let mut place = stripes.plan[0];
    let mut ahead = tile::run::<V, LAST>(circuits, stripes.load(simd, place), 2, false);
    for done in 1..count {
        let next = stripes.plan[done % MOST_VECTORS];
        let mut behind = stripes.load(simd, next);
        for odd in [false, true] {
            ahead = tile::run::<V, LAST>(circuits, ahead, 1, odd);
            behind = tile::run::<V, LAST>(circuits, behind, 1, odd);
        }
        stripes.store::<V, LAST>(ahead, place);
        (ahead, place) = (behind, next);
    }
    stripes.store::<V, LAST>(tile::run::<V, LAST>(circuits, ahead, 2, false), place);
}

impl Stripes {
    /// Lists vectors that cover all that may change, with so many `lanes` of their own, and returns their number.
    #[inline(always)]
    fn plan_pass(&mut self, lanes: usize) -> usize {
        let mut count = 0;
        for stripe in bits(std::mem::take(&mut self.due.stripes)) {
            let changed = std::mem::take(&mut self.due.lanes[stripe]);
            // A vector starts one lane above the first that may change, which is one above the first that has.
            let mut starts = changed >> 2 | changed >> 1 | changed;
            loop {
                let first = starts.trailing_zeros() as usize % STRIPE_LANES;
                self.plan[count % MOST_VECTORS] = VectorPlace { stripe: stripe as u8, first: first as u8 };
                count += 1;
                starts &= u128::MAX << lanes << first;
                if starts == 0 {
                    break;
                }
            }
        }
        count
    }

    /// Loads the rows of a vector, with the margins that the stripes beside it lend.
    #[inline(always)]
    fn load<V: Words>(&self, simd: V::Isa, place: VectorPlace) -> [V; 4] {
        let ([west, centre, east], now) = (place.stripes(), &*self.copies[0]);
        let mut cells = [V::splat(simd, 0); 4];
        unrolled!(i in [0, 1, 2, 3] {
            let row = |stripe: usize| V::from_slice(simd, &now[stripe].0[i][place.lanes::<V>()]);
            cells[i] = side_by_side(row(west), row(centre), row(east));
        });
        cells
    }

    /// Writes the stepped rows of a vector to the second copy, and notes what has changed.
    #[inline(always)]
    fn store<V: Words, const LAST: usize>(&mut self, cells: [V; 4], place: VectorPlace) {
        let (simd, [west, centre, east]) = (cells[0].token(), place.stripes());
        let inside: V = const { tile::lanes(1, LAST - 1, INNER_COLUMNS) }.part(simd, 0);
        let [now, next] = &mut self.copies;
        let (now, next) = (&now[centre], &mut next[centre]);
        let ([mut changes, mut any], mut count) = ([V::splat(simd, 0); 2], self.counts.part::<V>(simd, 0));
        unrolled!(i in [0, 1, 2, 3] {
            let (old, words) = (V::from_slice(simd, &now.0[i][place.lanes::<V>()]), &mut next.0[i][place.lanes::<V>()]);
            let new = select(inside, cells[i], old);
            (changes, any) = unit!(new, (changes | (new ^ old), any | new));
            count = unit!(new, count + (new.count_ones() - old.count_ones()));
            // The margin may have been written by the vector before.
            select(inside, cells[i], V::from_slice(simd, words)).store_slice(words);
        });
        self.counts.set_part(0, count);
        let first = 1u128 << (place.first as usize % STRIPE_LANES);
        let mut stripes = 0;
        for (stripe, columns) in [(west, WEST_COLUMNS), (centre, u32::MAX), (east, EAST_COLUMNS)] {
            let lanes = occupied_lanes(changes, columns);
            self.due.lanes[stripe] |= u128::from(lanes).wrapping_mul(first);
            stripes |= u32::from(lanes != 0) << stripe;
        }
        self.due.stripes |= stripes;
        let filled = u128::from(occupied_lanes(any, u32::MAX) & ((1 << LAST) - 2)).wrapping_mul(first);
        let kept = self.occupied.lanes[centre] & !first.wrapping_mul((1 << LAST) - 2);
        self.occupied.lanes[centre] = kept | filled;
        self.area.add(centre, filled);
    }
}

impl VectorPlace {
    /// Returns the numbers of the stripe to the west, of its own, and of that to the east.
    #[inline(always)]
    fn stripes(self) -> [usize; 3] {
        let own = usize::from(self.stripe);
        [own.wrapping_sub(1) % STRIPES, own % STRIPES, (own + 1) % STRIPES]
    }

    #[inline(always)]
    fn lanes<V: Words>(self) -> std::ops::Range<usize> {
        let first = usize::from(self.first) % STRIPE_LANES;
        first..first + V::LEN
    }
}
