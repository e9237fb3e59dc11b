//! Stepping the lanes of stripes that are due.

use fearless_simd::u32x8;

use super::{MOST_VECTORS, STRIPE_LANES, STRIPES, StripeWork, Stripes, VectorPlace, each_stripe};
use crate::kernel::circuit::RuleCircuit;
use crate::kernel::gates::select;
use crate::kernel::tile::{self, EAST_COLUMNS, INNER_COLUMNS, WEST_COLUMNS, occupied_lanes, side_by_side};
use crate::kernel::{LANES, TILE_MARGIN, Vector, Words};

/// Implements [`crate::kernel::Kernel::step_stripes`].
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
        for stripe in each_stripe(std::mem::take(&mut self.due.stripes)) {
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
