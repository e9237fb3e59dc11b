//! Generations and History: the two-state circuit on the live cells, and a few gates on further planes of bits.

use super::circuit::Circuit;
use super::gates::select;
use super::square::step_part;
use super::{Block, LANES, Words};

/// 64x64 cells, laid out as in [`super::square`].
#[derive(Clone, Copy, Default)]
pub struct Plane([Block; 8]);

impl Plane {
    #[inline(always)]
    pub fn from_rows(row: impl Fn(usize) -> u64) -> Self {
        let mut plane = Self::default();
        (0..64).for_each(|y| plane.set_row(y, row(y)));
        plane
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> u64 {
        let words = &self.0[y % 8].0[y / 8 * 2..];
        u64::from(words[0]) | u64::from(words[1]) << 32
    }

    /// The rows `first`, `first + 8` and so on, which lie together.
    #[inline(always)]
    pub fn every_eighth_row(&self, first: usize) -> [u64; 8] {
        std::array::from_fn(|band| self.row(8 * band + first))
    }

    /// Sets all the rows, in the order in which they lie.
    #[inline(always)]
    pub fn set_words(&mut self, word: impl Fn(usize) -> u64) {
        let mut bytes = [[0; 8]; 64];
        bytes.iter_mut().enumerate().for_each(|(at, bytes)| *bytes = word(at).to_le_bytes());
        let halves = bytes.as_flattened().as_chunks::<4>().0;
        for (block, halves) in self.0.iter_mut().zip(halves.as_chunks::<16>().0) {
            block.0.iter_mut().zip(halves).for_each(|(word, half)| *word = u32::from_le_bytes(*half));
        }
    }

    #[inline(always)]
    pub fn set_row(&mut self, y: usize, cells: u64) {
        self.0[y % 8].0[y / 8 * 2..][..2].copy_from_slice(&[cells as u32, (cells >> 32) as u32]);
    }
}

/// What the planes after the first, which has the live cells, stand for.
#[derive(Clone, Copy)]
pub enum Further {
    /// The bits of the generations for which a cell has been dying, up to this many.
    Ages(u8),
    /// The cells in any state but 0. There may follow those in states 3 and 4, and those in states 5 and 6.
    Marks,
}

/// The cells to step, and what holds for them all along.
pub struct Planes<'a> {
    pub planes: &'a mut [Plane],
    pub further: Further,
    pub may_be_born: &'a Plane,
    pub may_survive: &'a Plane,
}

/// Each generation spoils one more ring of cells at the edge.
#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl Circuit; 2],
    cells: Planes,
    generations: u32,
    odd: bool,
) {
    let Planes { planes: [live, planes @ ..], further, may_be_born, may_survive } = cells else { return };
    let mut by_rule = Plane::default();
    for generation in 0..generations as usize {
        let circuit = &mut circuits[(generation + usize::from(odd)) % 2];
        for part in 0..LANES / V::LEN {
            step_part::<V>(simd, circuit, &live.0, &mut by_rule.0, part);
        }
        let masks = [&by_rule, may_be_born, may_survive];
        // With the usual numbers of planes spelled out, their loops are unrolled.
        match (further, &mut *planes) {
            (Further::Ages(1), planes @ [_]) => update::<V>(simd, live, masks, planes, Further::Ages(1)),
            (Further::Ages(_), planes @ [_, _]) => update::<V>(simd, live, masks, planes, further),
            (_, planes) => update::<V>(simd, live, masks, planes, further),
        }
    }
}

/// Brings the planes to the next generation, given which cells the two-state rule would have live.
#[inline(always)]
fn update<V: Words>(
    simd: V::Isa,
    live: &mut Plane,
    [by_rule, may_be_born, may_survive]: [&Plane; 3],
    planes: &mut [Plane],
    further: Further,
) {
    for i in 0..8 {
        for part in 0..LANES / V::LEN {
            let at = At::<V> { simd, i, part };
            let was = at.get(live);
            let allowed = select(was, at.get(may_survive), at.get(may_be_born));
            let lives = unit!(was, at.get(by_rule) & allowed);
            let lives = match further {
                Further::Ages(oldest) => age(at, planes, (was, lives), oldest),
                Further::Marks => mark(at, planes, (was, lives)),
            };
            at.set(live, lives);
        }
    }
}

/// The same vector of each plane.
#[derive(Clone, Copy)]
struct At<V: Words> {
    simd: V::Isa,
    i: usize,
    part: usize,
}

impl<V: Words> At<V> {
    #[inline(always)]
    fn get(self, plane: &Plane) -> V {
        plane.0[self.i].part(self.simd, self.part)
    }

    #[inline(always)]
    fn set(self, plane: &mut Plane, cells: V) {
        plane.0[self.i].set_part(self.part, cells);
    }
}

/// Adds one to the age of each cell that is dying or starts to, and clears the oldest. Returns the live cells.
#[inline(always)]
fn age<V: Words>(at: At<V>, ages: &mut [Plane], (was, lives): (V, V), oldest: u8) -> V {
    let (mut dying, mut goes_on) = (V::splat(at.simd, 0), V::splat(at.simd, 0));
    for (bit, plane) in ages.iter().enumerate() {
        let (age, in_oldest) = (at.get(plane), 0u32.wrapping_sub(u32::from(oldest >> bit & 1)));
        (dying, goes_on) = unit!(age, (dying | age, goes_on | (age ^ in_oldest)));
    }
    let mut carry = unit!(was, dying | (was & !lives));
    for plane in ages {
        let age = at.get(plane);
        at.set(plane, unit!(age, (age ^ carry) & goes_on));
        carry = unit!(age, age & carry);
    }
    unit!(lives, lives & !dying)
}

/// A trail stays wherever a cell has lived, and state 5 dies into state 4. Returns the live cells.
#[inline(always)]
fn mark<V: Words>(at: At<V>, planes: &mut [Plane], (was, lives): (V, V)) -> V {
    if let [occupied, ..] = planes {
        at.set(occupied, unit!(lives, at.get(occupied) | lives));
    }
    if let [_, marked, high] = planes {
        let dies = unit!(lives, at.get(high) & was & !lives);
        at.set(marked, unit!(dies, at.get(marked) | dies));
        at.set(high, unit!(dies, at.get(high) ^ dies));
    }
    lives
}
