//! Picking clusters of cells out of stripes, by flooding rows of bits.

use super::{HEIGHT, STRIPE_LANES, STRIPES, Stripe, StripeArea, Stripes, WIDTH, each_stripe, take_lowest};
use crate::kernel::tile::INNER_COLUMNS;
use crate::kernel::{TILE_MARGIN, for_each_bit};
use crate::shape::{Extent, Point};

/// A flood spreads at most this many rows up and down from its first cell.
const FURTHEST_ROW: usize = 28;
/// The columns to the left of a stripe that a flood from it can reach. It can reach as many to the right.
const COLUMNS_BESIDE: i32 = (64 - WIDTH) / 2;
/// A ship is looked for where no more than this many lanes in a row have cells.
const SHIP_LANES: usize = 3;

/// The cells that can be reached from one in steps of up to two cells.
struct Flood {
    stripe: usize,
    /// The row of the stripes that is the first of the `rows`.
    top: usize,
    rows: [u64; 2 * FURTHEST_ROW + 8],
    /// The first and the last of the rows that have cells.
    filled: [usize; 2],
}

/// Returns the cells of a row of a stripe, with [`COLUMNS_BESIDE`] on each side.
#[inline(always)]
fn wide_row(cells: &[Stripe; STRIPES], stripe: usize, y: usize) -> u64 {
    let word = |stripe: usize| u64::from(cells[stripe % STRIPES].0[y % 4][y / 4 % STRIPE_LANES]);
    let shift = COLUMNS_BESIDE - TILE_MARGIN as i32;
    word(stripe.wrapping_sub(1)) >> (WIDTH - shift)
        | word(stripe) << shift
        | word(stripe + 1) << (WIDTH + shift)
}

/// Adds to a row the two cells on each side of every cell.
#[inline(always)]
fn widened(row: u64) -> u64 {
    let row = row | row << 1 | row >> 1;
    row | row << 1 | row >> 1
}

impl Flood {
    /// Floods from the first of some cells in a word. Returns `None` if it spreads over more than `most_rows`, or too
    /// far to a side.
    #[inline(always)]
    fn new(cells: &[Stripe; STRIPES], stripe: usize, y: usize, word: u32, most_rows: usize) -> Option<Self> {
        let middle = FURTHEST_ROW + 4;
        let (top, mut rows, [mut first, mut last]) = (y - middle, [0u64; _], [middle; 2]);
        rows[middle] = 1 << (word.trailing_zeros() - TILE_MARGIN + COLUMNS_BESIDE as u32);
        loop {
            let (mut at, mut news, mut columns) = (first - 2, 0, 0);
            while at <= last + 2 {
                let near = rows[at - 2..=at + 2].iter().fold(0, |near, row| near | row);
                let row = widened(near) & wide_row(cells, stripe, top + at);
                (news, columns, rows[at]) = (news | row ^ rows[at], columns | row, row);
                (first, last) = if row != 0 { (first.min(at), last.max(at)) } else { (first, last) };
                (last - first < most_rows).then_some(())?;
                at += 1;
            }
            if news == 0 {
                let is_whole = columns << 2 >> 4 << 2 == columns;
                return is_whole.then_some(Self { stripe, top, rows, filled: [first, last] });
            }
        }
    }

    /// Lists, in reading order, those of some cells that the flood covers.
    #[inline(always)]
    fn list(&self, cells: &[Stripe; STRIPES], list: &mut Vec<Point>) {
        let left = self.stripe as i32 * WIDTH - COLUMNS_BESIDE;
        list.clear();
        for at in self.filled[0]..=self.filled[1] {
            let y = self.top + at;
            let row = self.rows[at] & wide_row(cells, self.stripe, y);
            for_each_bit(row, |x| list.push(Point { x: left + x, y: y as i32 }));
        }
    }

    /// Counts those of some cells that are within two of the flood's box.
    #[inline(always)]
    fn population_near(&self, cells: &[Stripe; STRIPES]) -> u32 {
        let [first, last] = self.filled;
        let columns = widened(self.rows[first..=last].iter().fold(0, |columns, row| columns | row));
        (first - 2..=last + 2)
            .map(|at| (wide_row(cells, self.stripe, self.top + at) & columns).count_ones())
            .sum()
    }

    #[inline(always)]
    fn erase_from(&self, cells: &mut [Stripe; STRIPES]) {
        let shift = COLUMNS_BESIDE - TILE_MARGIN as i32;
        for at in self.filled[0]..=self.filled[1] {
            let (row, y) = (self.rows[at], self.top + at);
            let words = [row << (WIDTH - shift), row >> shift, row >> (WIDTH + shift)];
            for (stripe, word) in (self.stripe - 1..).zip(words) {
                cells[stripe % STRIPES].0[y % 4][y / 4 % STRIPE_LANES] &= !(word as u32 & INNER_COLUMNS);
            }
        }
    }
}

impl Stripes {
    /// Makes every lane due that has cells or is beside one, as [`super::StripeWork::Envelope`] needs.
    pub fn wake_all(&mut self) {
        for stripe in each_stripe(self.occupied.stripes) {
            self.due.add_with_neighbours(stripe, self.occupied.lanes[stripe]);
        }
    }

    /// After [`super::StripeWork::Envelope`], visits the sorted cells of each cluster whose envelope is out of reach of
    /// the others. Returns `None` if `visit` does, or if a cluster is too large.
    ///
    /// Afterwards the cells are those from before that pass. They can be listed or cleared, but not stepped or counted.
    #[inline(always)]
    pub fn take_apart(&mut self, mut visit: impl FnMut(&[Point]) -> Option<()>) -> Option<()> {
        self.copies.swap(0, 1);
        let ([cells, envelope], mut list) = (&mut self.copies, Vec::with_capacity(64));
        for stripe in each_stripe(self.occupied.stripes) {
            let mut lanes = self.occupied.lanes[stripe];
            while let Some(lane) = take_lowest(&mut lanes) {
                loop {
                    let words = envelope[stripe].0.each_ref().map(|words| words[lane]);
                    let rows = (0..4).map(|row| u32::from(words[row] != 0) << row).sum::<u32>();
                    if rows == 0 {
                        break;
                    }
                    let row = rows.trailing_zeros() as usize % 4;
                    let flood = Flood::new(envelope, stripe, lane * 4 + row, words[row], FURTHEST_ROW)?;
                    flood.erase_from(envelope);
                    flood.list(cells, &mut list);
                    visit(&list)?;
                }
            }
        }
        Some(())
    }

    /// Returns the box round the cells that are at rest or crowded, which no ship is among.
    #[inline(always)]
    pub fn core(&self) -> Option<Extent> {
        let mut core = StripeArea::default();
        for stripe in each_stripe(self.occupied.stripes) {
            let lanes = self.occupied.lanes[stripe];
            let starts = (0..=SHIP_LANES).fold(u128::MAX, |starts, by| starts & lanes >> by);
            core.add(stripe, lanes & !self.due.lanes[stripe] | starts | starts << SHIP_LANES);
        }
        core.extent()
    }

    /// Lists, each once, the clusters outside a box that may be ships: small ones that the last pass left with as many
    /// cells as before.
    #[inline(always)]
    pub fn clusters_outside(&self, inside: Option<Extent>, mut visit: impl FnMut(&[Point])) {
        let (cells, mut list, mut seen) = (&self.copies[0], Vec::new(), Vec::new());
        for stripe in each_stripe(self.due.stripes) {
            let mut starts = self.occupied.lanes[stripe] & !(self.occupied.lanes[stripe] << 1);
            while let Some(lane) = take_lowest(&mut starts) {
                let words = cells[stripe].0.iter().map(|words| words[lane]);
                let Some((y, word)) = (lane * 4..).zip(words).find(|(_, word)| *word != 0) else { continue };
                let x = stripe as i32 * WIDTH + (word >> TILE_MARGIN).trailing_zeros() as i32;
                if inside.is_some_and(|inside| inside.contains(Point { x, y: y as i32 })) {
                    continue;
                }
                let most_rows = (SHIP_LANES - 1) * HEIGHT as usize;
                let Some(flood) = Flood::new(cells, stripe, y, word, most_rows) else { continue };
                if flood.population_near(cells) != flood.population_near(&self.copies[1]) {
                    continue;
                }
                flood.list(cells, &mut list);
                if !seen.contains(&list[0]) {
                    seen.push(list[0]);
                    visit(&list);
                }
            }
        }
    }
}
