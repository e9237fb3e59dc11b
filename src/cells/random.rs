//! Random boards.
//!
//! A seed means the same board on every platform and in every release, so nothing here may change the bits
//! drawn. The generator is SplitMix64. Each row is filled 64 cells at a time, lowest bit on the left. The
//! density is rounded to a 16-bit binary fraction, and each of its digits, from the lowest 1 upwards, folds
//! one more random word in: with OR for a 1, with AND for a 0.
//!
//! Where cells get states too, the same generator starts again from the seed's complement, and gives a word for every
//! cell of each 16x16 square, squares and cells in reading order.

use num_traits::ToPrimitive;

use super::{Cells, NODE_BYTES, Node, Rect, StateLeaf, StatesBuilder, TREE_BYTES_PER_LEAF, level_for};
use crate::base::limits;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

const DENSITY_BITS: u32 = 16;

impl Cells {
    /// Fails unless `percent` can be the density of a random fill.
    pub fn check_percent(percent: f64) -> Result<()> {
        if !(0.0..=100.0).contains(&percent) {
            return Err(Error::invalid(format!(
                "a random fill needs a percentage from 0 to 100, not {percent}"
            )));
        }
        Ok(())
    }

    /// Fills `area` so that each cell is alive with the given chance, unless that may take more memory than is allowed.
    pub fn random_within(area: &Rect, percent: f64, seed: u64, memory: Allowance) -> Result<Self> {
        Self::check_percent(percent)?;
        let leaves = ((&area.width + 15u8) / 16u8) * ((&area.height + 15u8) / 16u8);
        let (Some(width), Some(height), true) =
            (area.width.to_usize(), area.height.to_usize(), leaves <= limits::LEAVES.into())
        else {
            return Err(Error::limit(format!(
                "{}x{} is too large to fill at random: the limit is {} cells, such as 32768x32768",
                area.width,
                area.height,
                limits::LEAVES * 256
            )));
        };
        let density = (percent / 100.0 * f64::from(1u32 << DENSITY_BITS)).round() as u32;
        let mut generator = SplitMix64(seed);
        let stride = width.div_ceil(64);
        let leaves = width.div_ceil(16) * height.div_ceil(16);
        // A thin fill leaves most leaves empty, and each cell then takes a few nodes to itself.
        let occupied = leaves.min((leaves as f64 * percent * 2.56 * 4.0) as usize);
        let per_leaf = if width.min(height) > 64 { TREE_BYTES_PER_LEAF } else { 2 * NODE_BYTES };
        memory.less(stride * height.div_ceil(16) * size_of::<[u64; 16]>() + occupied * per_leaf)?;
        // Four leaves side by side are kept together.
        let mut bands = vec![[0u64; 16]; stride * height.div_ceil(16)];
        for y in 0..height {
            bands[y / 16 * stride..][..stride]
                .iter_mut()
                .for_each(|band| band[y % 16] = generator.cells(density));
        }
        let leaf_at = |column: usize, row: usize| {
            let inside = u16::MAX >> 16usize.saturating_sub(width - column * 16);
            bands[row * stride + column / 4].map(|word| (word >> (column % 4 * 16)) as u16 & inside)
        };
        let level = level_for(width.max(height) as u64);
        let root = Node::from_grid(level, width.div_ceil(16), height.div_ceil(16), &leaf_at);
        Ok(Self::from_root(root, level, area.x.clone(), area.y.clone()))
    }

    /// Gives each cell of a random fill of `area` one of the states from 1 to `last`, all as likely.
    pub fn with_random_states(&self, area: &Rect, last: u8, seed: u64) -> Self {
        let level = level_for((&area.width).max(&area.height).to_u64().unwrap_or(1));
        let columns = area.width.to_u64().unwrap_or(1).div_ceil(16);
        let mut builder = StatesBuilder::default();
        self.window(&area.x, &area.y, level).for_each_leaf(level, &mut |column, row, leaf| {
            let mut generator = SplitMix64(!seed);
            generator.skip((row as u64 * columns + column as u64) * 256);
            let mut state =
                |is_occupied: bool| u8::from(is_occupied) * (1 + (generator.word() % u64::from(last)) as u8);
            let states = leaf.map(|cells| std::array::from_fn(|x| state(cells >> x & 1 == 1)));
            builder.add_leaf((column, row), &StateLeaf::from_states(&states));
        });
        builder.build().translated(&area.x, &area.y)
    }
}

/// The state of the SplitMix64 generator of random numbers, which starts as its seed.
pub struct SplitMix64(pub u64);

impl SplitMix64 {
    fn skip(&mut self, words: u64) {
        self.0 = self.0.wrapping_add(words.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    }

    pub fn word(&mut self) -> u64 {
        self.skip(1);
        let z = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    }

    /// Draws 64 cells, each of which is alive with a chance of `density` in 2^16.
    fn cells(&mut self, density: u32) -> u64 {
        if density >> DENSITY_BITS == 1 {
            return u64::MAX;
        }
        (density.trailing_zeros()..DENSITY_BITS).fold(0, |cells, digit| {
            if density >> digit & 1 == 1 { cells | self.word() } else { cells & self.word() }
        })
    }
}
