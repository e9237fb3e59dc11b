//! Which rows can lie below two others, so that the second becomes a given row.
//!
//! A row is cut into chunks of four columns. For each chunk, a table takes six columns of the two rows and four of the
//! result, and gives the 64 values of the third row's six columns as a set of bits. Neighbouring chunks overlap in two
//! columns, and a whole row is a chain of values that agree there. So the tables stay in the cache, at any width.

use std::sync::Arc;

use crate::base::limits::SOLVED_WIDTH;
use crate::rule::BitRule;

/// The cells of one row, with the leftmost in the lowest bit.
pub type RowBits = u32;

const CHUNK: usize = 4;
const MOST_CHUNKS: usize = SOLVED_WIDTH as usize / CHUNK;
const ENTRIES: usize = 1 << 16;
pub const BYTES_FOR_A_CHUNK: usize = 8 * ENTRIES;

/// The columns of a search, and what lies beyond the last.
#[derive(Clone, Copy)]
pub struct Strip {
    pub columns: usize,
    /// The number of first columns that are always dead. They leave room for a step to the side.
    pub dead_columns: usize,
    /// The column that the one after the last is a mirror image of. Without a mirror, that one is dead.
    pub mirrored_column: Option<isize>,
}

/// The tables of one rule on one strip.
pub struct RowTables {
    chunks: Vec<Arc<[u64; ENTRIES]>>,
}

/// The rows that can follow, as a set of values for each chunk. Every value can be reached from the first chunk.
pub struct RowSet([u64; MOST_CHUNKS]);

impl RowTables {
    pub fn new(rule: &BitRule, strip: Strip) -> Self {
        let count = strip.columns.div_ceil(CHUNK);
        let mut chunks: Vec<Arc<[u64; ENTRIES]>> = Vec::new();
        for chunk in 0..count {
            let is_like_previous =
                chunk >= 2 && chunk + 1 < count && CHUNK * (chunk - 1) > strip.dead_columns;
            chunks.push(if is_like_previous {
                chunks[chunk - 1].clone()
            } else {
                tabulate(rule, strip, chunk)
            });
        }
        Self { chunks }
    }

    /// Returns the rows that can lie below `above` and `middle` if `middle` is to become `result`, unless there are none.
    #[inline(always)]
    pub fn below(&self, above: RowBits, middle: RowBits, result: RowBits) -> Option<RowSet> {
        let (mut above, mut middle, mut result) = (above << 1, middle << 1, result);
        let (mut set, mut reachable) = ([0; MOST_CHUNKS], u64::MAX);
        for (values, table) in set.iter_mut().zip(&self.chunks) {
            *values = table[((above & 63) << 10 | (middle & 63) << 4 | result & 15) as usize] & reachable;
            if *values == 0 {
                return None;
            }
            // Each quarter of the set has one value of the two columns that the next chunk begins with.
            const LOW: u64 = 0x7fff_7fff_7fff_7fff;
            let filled = (((*values & LOW) + LOW) | *values) & !LOW;
            reachable = ((filled >> 15).wrapping_mul(1 << 60 | 1 << 45 | 1 << 30 | 1 << 15) >> 60)
                * 0x1111_1111_1111_1111;
            (above, middle, result) = (above >> CHUNK, middle >> CHUNK, result >> CHUNK);
        }
        Some(RowSet(set))
    }

    /// Whether a test holds for any row of a set. The rows are tried from the least up.
    #[inline(always)]
    pub fn any(&self, set: &RowSet, test: impl FnMut(RowBits) -> bool) -> bool {
        self.any_from(set, 0, test)
    }

    /// Does as [`Self::any`], for the rows from `least` on.
    #[inline(always)]
    pub fn any_from(
        &self,
        RowSet(set): &RowSet,
        least: RowBits,
        mut test: impl FnMut(RowBits) -> bool,
    ) -> bool {
        let not_below = |chunk: usize, row: RowBits| {
            let [row, least] = [row, least << 1].map(|bits| bits >> (CHUNK * chunk));
            u64::MAX << if row >> 6 == least >> 6 { least & 63 } else { 0 }
        };
        let last = self.chunks.len() - 1;
        if least >> (CHUNK * self.chunks.len()) != 0 {
            return false;
        }
        let (mut chunk, mut left, mut rows) = (last, [0; MOST_CHUNKS], [0; MOST_CHUNKS]);
        let (mut values, mut row): (u64, RowBits) = (set[last] & not_below(last, 0), 0);
        loop {
            while values == 0 {
                if chunk == last {
                    return false;
                }
                chunk += 1;
                (values, row) = (left[chunk], rows[chunk]);
            }
            let value = values.trailing_zeros();
            values &= values - 1;
            if chunk == 0 {
                if test((row | value) >> 1) {
                    return true;
                }
            } else {
                (left[chunk], rows[chunk]) = (values, row);
                row |= value << (CHUNK * chunk);
                chunk -= 1;
                values = set[chunk] & 0xffff << (16 * (value & 3)) & not_below(chunk, row);
            }
        }
    }

    /// Appends the rows of [`Self::below`] to a list.
    #[inline(always)]
    pub fn list(&self, above: RowBits, middle: RowBits, result: RowBits, list: &mut Vec<RowBits>) {
        if let Some(set) = self.below(above, middle, result) {
            self.any(&set, |row| {
                list.push(row);
                false
            });
        }
    }
}

fn tabulate(rule: &BitRule, strip: Strip, chunk: usize) -> Arc<[u64; ENTRIES]> {
    let (columns, first) = (strip.columns as isize, (CHUNK * chunk) as isize);
    let is_free = |column: isize| (strip.dead_columns as isize..columns).contains(&column);
    let free: usize = (0..6).map(|bit| usize::from(is_free(first - 1 + bit)) << bit).sum();
    // A value is widened by a column on each side, and by the mirror image, for the cells just outside the strip.
    let widened = |value: usize| {
        let image = strip
            .mirrored_column
            .filter(|_| columns <= first + 4)
            .map(|column| value >> (column - first + 1) & 1);
        (value | image.map_or(0, |cell| cell << (columns - first + 1))) << 1
    };
    let triples = |value: usize| {
        [0, 1, 2, 3, 4, 5].map(|bit| ((widened(value) >> bit) as u16 & 7).reverse_bits() >> 13)
    };
    let values: Vec<(usize, [u16; 6])> =
        (0..64).filter(|it| it & !free == 0).map(|it| (it, triples(it))).collect();
    let inside: usize = (0..4).map(|bit| usize::from(first + bit < columns) << (bit + 1)).sum();
    let right_edge =
        (columns <= first + 4 && strip.mirrored_column.is_none()).then(|| 1 << (columns - first + 1));
    let outside = usize::from(chunk == 0) | right_edge.unwrap_or(0);
    let next = Vec::from_iter((0..512).map(|square| u8::from(rule.next(square))));
    let mut table = vec![0; ENTRIES];
    for (above, top) in &values {
        for (middle, centre) in &values {
            let upper: [u16; 6] = std::array::from_fn(|bit| top[bit] << 6 | centre[bit] << 3);
            for (below, bottom) in &values {
                let result: usize =
                    (0..6).map(|bit| usize::from(next[usize::from(upper[bit] | bottom[bit])]) << bit).sum();
                table[above << 10 | middle << 4 | (result & inside) >> 1] |=
                    u64::from(result & outside == 0) << below;
            }
        }
    }
    Arc::<[u64]>::from(table).try_into().expect("the table has an entry for every index")
}
