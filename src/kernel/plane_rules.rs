//! Generations and History: the two-state circuit on the live cells, and a few gates on further planes of bits.

use super::circuit::{RuleCircuit, SumRow};
use super::gates::select;
use super::plane::BLOCKS;
use super::{Block, LANES, Plane, Words, prefetch};

/// What the planes after the first, which has the live cells, stand for.
#[derive(Clone, Copy)]
pub enum ExtraPlanes {
    /// The planes are the binary digits of the generations for which a cell has been dying, up to this many.
    Ages(u8),
    /// One plane has the cells in any state but 0. Two more may follow: for states 3 and 4, and for states 5 and 6.
    Marks,
}

/// Where cells may be born, and where they may survive.
pub struct AllowedCells {
    pub may_be_born: Plane,
    pub may_survive: Plane,
}

/// The planes of a tile to step, and what holds for them in all the generations.
pub struct PlaneJob<'a> {
    pub planes: &'a mut [Plane],
    pub extra: ExtraPlanes,
    /// The limits on births and survivals, if there are any.
    pub allowed: Option<&'a AllowedCells>,
    /// The tiles that are needed next. A little of them is fetched in each generation, which holds nothing up.
    pub upcoming: [&'a [Plane]; 2],
}

/// Implements [`super::Kernel::step_planes`].
#[inline(always)]
pub fn step<V: Words>(
    simd: V::Isa,
    circuits: &mut [impl RuleCircuit; 2],
    cells: PlaneJob,
    generations: u32,
    odd: bool,
) {
    let PlaneJob { planes: [live, planes @ ..], extra, allowed, upcoming } = cells else { return };
    let mut by_rule = Plane::default();
    for generation in 0..generations as usize {
        for plane in upcoming.into_iter().flatten() {
            prefetch(&plane.0.as_chunks::<2>().0[generation % 8]);
        }
        let circuit = &mut circuits[(generation + usize::from(odd)) % 2];
        for part in 0..LANES / V::LEN {
            step_part::<V>(simd, circuit, &live.0, &mut by_rule.0, part);
        }
        if let Some(AllowedCells { may_be_born, may_survive }) = allowed {
            for at in each_vector::<V>(simd) {
                let allowed = select(at.get(live), at.get(may_survive), at.get(may_be_born));
                let lives = unit!(allowed, at.get(&by_rule) & allowed);
                at.set(&mut by_rule, lives);
            }
        }
        // With the usual numbers of planes spelled out, their loops are unrolled.
        match (extra, &mut *planes) {
            (ExtraPlanes::Ages(1), planes @ [_]) => {
                update::<V>(simd, live, &by_rule, planes, ExtraPlanes::Ages(1))
            }
            (ExtraPlanes::Ages(2), planes @ [_, _]) => {
                update::<V>(simd, live, &by_rule, planes, ExtraPlanes::Ages(2))
            }
            (_, planes) => update::<V>(simd, live, &by_rule, planes, extra),
        }
    }
}

/// Steps the live cells in one of the vectors that each block is cut into.
#[inline(always)]
fn step_part<V: Words>(
    simd: V::Isa,
    circuit: &mut impl RuleCircuit,
    cells: &[Block; BLOCKS],
    next: &mut [Block; BLOCKS],
    part: usize,
) {
    let last = &cells[BLOCKS - 1];
    let (earlier, first): (V, V) = (last.part(simd, part + LANES / V::LEN - 1), cells[0].part(simd, part));
    let later: V = cells[0].part(simd, part + 1);
    let (above, below) =
        (earlier.last_pair_then(last.part(simd, part)), unit!(first, first.slide::<2>(later)));
    let mut rows = [SumRow::of_pairs(above), SumRow::of_pairs(first)];
    for top in (0..BLOCKS).step_by(8) {
        unrolled!(half in [0, 4] {
            rows = circuit.step_four(
                rows,
                #[inline(always)]
                |i| SumRow::of_pairs(if top + half + i + 1 == BLOCKS { below } else { cells[top + half + i + 1].part(simd, part) }),
                #[inline(always)]
                |i, result| next[top + half + i].set_part(part, result),
            );
        });
    }
}

/// Brings the planes to the next generation, given which cells the two-state rule would have live.
#[inline(always)]
fn update<V: Words>(
    simd: V::Isa,
    live: &mut Plane,
    by_rule: &Plane,
    planes: &mut [Plane],
    extra: ExtraPlanes,
) {
    for at in each_vector::<V>(simd) {
        let (was, lives) = (at.get(live), at.get(by_rule));
        let lives = match extra {
            ExtraPlanes::Ages(..=2) => pass_on(at, planes, was, lives),
            ExtraPlanes::Ages(oldest) => age(at, planes, was, lives, oldest),
            ExtraPlanes::Marks => mark(at, planes, was, lives),
        };
        at.set(live, lives);
    }
}

#[inline(always)]
fn each_vector<V: Words>(simd: V::Isa) -> impl Iterator<Item = VectorAt<V>> {
    let parts = LANES / V::LEN;
    (0..BLOCKS * parts).map(move |vector| VectorAt { simd, i: vector / parts, part: vector % parts })
}

/// The place of one vector, which is the same in each plane.
#[derive(Clone, Copy)]
struct VectorAt<V: Words> {
    simd: V::Isa,
    i: usize,
    part: usize,
}

impl<V: Words> VectorAt<V> {
    #[inline(always)]
    fn get(self, plane: &Plane) -> V {
        plane.0[self.i].part(self.simd, self.part)
    }

    #[inline(always)]
    fn set(self, plane: &mut Plane, cells: V) {
        plane.0[self.i].set_part(self.part, cells);
    }
}

/// Ages the cells where each age has a plane to itself, as it has up to an age of 2: they just move on to the next.
/// Returns the live cells.
#[inline(always)]
fn pass_on<V: Words>(at: VectorAt<V>, ages: &mut [Plane], was: V, mut lives: V) -> V {
    let mut younger = unit!(was, was & !lives);
    for plane in ages {
        let dying = at.get(plane);
        at.set(plane, younger);
        (lives, younger) = (unit!(lives, lives & !dying), dying);
    }
    lives
}

/// Adds one to the age of each cell that is dying or starts to, and clears the oldest. Returns the live cells.
#[inline(always)]
fn age<V: Words>(at: VectorAt<V>, ages: &mut [Plane], was: V, lives: V, oldest: u8) -> V {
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

/// Updates the marks of History: a trail stays wherever a cell has lived, and state 5 dies into state 4. Returns the
/// live cells.
#[inline(always)]
fn mark<V: Words>(at: VectorAt<V>, planes: &mut [Plane], was: V, lives: V) -> V {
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
