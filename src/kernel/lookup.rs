//! The circuit for any rule at all on AVX-512, which looks the rule's table up for 64 cells in one instruction.
//!
//! The eight cells of a byte are taken in turn. For each, the three cells in a row are moved to a *field* of the byte:
//!
//! ```text
//! outcomes = table[the fields of the cell's own row and of one beside it]    a bit for each value of the third row
//! the cell lives if outcomes & 1 << the field of the third row
//! ```
//!
//! Two rows share their index, so a block takes about 45 instructions, whatever the rule.

use std::arch::x86_64::{
    __m512i, _mm512_mask_add_epi8, _mm512_permutexvar_epi8, _mm512_set1_epi8, _mm512_test_epi8_mask,
};
use std::array::from_fn;

use fearless_simd::{Avx512, prelude::*, u32x16};

use super::circuit::{RuleCircuit, SumRow};
use super::gates::select;
use super::{Block, Words};
use crate::rule::BitRule;

/// The first bit of the field of the upper row of a pair, and of the lower. A field has its west cell lowest.
const FIELDS: [u32; 2] = [0, 3];

/// A rule as tables of 64 bytes. Each kind has one for the upper row of a pair, and one for the lower.
pub struct Lookup {
    outcomes: [Block; 2],
    /// The bit that the value of a field picks among the outcomes.
    picks: [Block; 2],
}

fn table(byte: impl Fn(usize) -> u8) -> Block {
    Block(from_fn(|lane| u32::from_le_bytes(from_fn(|i| byte(4 * lane + i)))))
}

impl Lookup {
    pub fn new(rule: BitRule) -> Self {
        // The three fields, the highest row lowest, are a neighbourhood backwards.
        let lives = |fields: usize| u8::from(rule.next((fields as u16).reverse_bits() >> 7));
        let upper = table(|pair| (0..8).map(|above| lives(above | pair << 3) << above).sum());
        let lower = table(|pair| (0..8).map(|below| lives(pair | below << 6) << below).sum());
        Self { outcomes: [upper, lower], picks: FIELDS.map(|first| table(|pair| 1 << (pair >> first & 7))) }
    }
}

impl RuleCircuit for Lookup {
    const PAIRS_TILES: bool = true;

    #[inline(always)]
    fn step_four<V: Words>(
        &mut self,
        start: [SumRow<V>; 2],
        mut below: impl FnMut(usize) -> SumRow<V>,
        mut put: impl FnMut(usize, V),
    ) -> [SumRow<V>; 2] {
        let rows = [start[0], start[1], below(0), below(1), below(2), below(3)];
        let simd = rows[0].cells[1].token();
        let mut next = [V::splat(simd, 0); 4];
        unrolled!(bit in [0, 4, 1, 5, 2, 6, 3, 7] {
            let mut fields = [next[0]; 6];
            unrolled!(i in [0, 1, 2, 3, 4, 5] { fields[i] = field(&rows[i], bit as u32, FIELDS[(i + 1) % 2]) });
            unrolled!(i in [0, 1, 2, 3] {
                let (upper, third) = (i / 2 * 2 + 1, i + i % 2 * 2);
                let pair = select(V::splat(simd, 0x0707_0707), fields[upper], fields[upper + 1]);
                let tables = [self.outcomes[i % 2].part(simd, 0), self.picks[(third + 1) % 2].part(simd, 0)];
                next[i] = with_live_cells(next[i], 1 << bit, tables, [pair, fields[third]]);
            });
        });
        unrolled!(i in [0, 1, 2, 3] { put(i, next[i]) });
        [rows[4], rows[5]]
    }

    fn cost(&self) -> u64 {
        3
    }
}

/// Moves each word's bits, so that bit `from` of a byte becomes its bit `to`.
#[inline(always)]
fn moved<V: Words>(cells: V, from: u32, to: u32) -> V {
    unit!(cells, if from < to { cells << (to - from) } else { cells >> (from - to) })
}

/// Puts the three cells round one `bit` of each byte in the field that starts at `first`. The other bits are rubbish.
#[inline(always)]
fn field<V: Words>(row: &SumRow<V>, bit: u32, first: u32) -> V {
    let [west, centre, east] = row.cells;
    match bit {
        0 if row.is_in_order => moved(west, 0, first),
        7 if row.is_in_order => moved(east, 5, first),
        _ if row.is_in_order => moved(centre, bit - 1, first),
        _ => {
            // Both halves of a byte are gathered at once, and the compiler shares that between their bits.
            let [ones, twos] = [V::splat(centre.token(), 0x1111_1111), V::splat(centre.token(), 0x2222_2222)];
            let rest = select(twos, moved(centre, bit % 4, 1), moved(east, bit % 4, 2));
            moved(select(ones, moved(west, bit % 4, 0), rest), bit / 4 * 4, first)
        }
    }
}

/// Adds a bit to those bytes of the `cells` for which two tables have a bit in common, each at its index.
#[inline(always)]
fn with_live_cells<V: Words>(cells: V, bit: u8, tables: [V; 2], indexes: [V; 2]) -> V {
    fearless_simd::kernel!(
        #[inline(always)]
        fn add(
            avx512: Avx512,
            cells: __m512i,
            bit: u8,
            tables: [__m512i; 2],
            at: [__m512i; 2],
        ) -> u32x16<Avx512> {
            let [outcomes, pick] =
                [_mm512_permutexvar_epi8(at[0], tables[0]), _mm512_permutexvar_epi8(at[1], tables[1])];
            let lives = _mm512_test_epi8_mask(outcomes, pick);
            _mm512_mask_add_epi8(cells, lives, cells, _mm512_set1_epi8(bit as i8)).simd_into(avx512)
        }
    );
    let avx512 = cells.token().level().as_avx512().expect("only AVX-512 is given this circuit");
    let native = |vector: V| u32x16::from_slice(avx512, vector.as_slice()).into();
    let [tables, indexes] =
        [[native(tables[0]), native(tables[1])], [native(indexes[0]), native(indexes[1])]];
    V::from_slice(cells.token(), add(avx512, native(cells), bit, tables, indexes).as_slice())
}
