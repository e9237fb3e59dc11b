//! Bits in, bits out: one rule applied to 512 cells at a time.
//!
//! A [`Block`] is sixteen 32-bit words, each holding 32 cells of a row with the lowest bit on the left. Shifting
//! a word by one lines every cell up with its left or right neighbour, and the words of the rows above and
//! below supply the rest. A rule is then a circuit of bitwise gates that works on all those cells at once.
//!
//! [`circuit`] and [`network`] hold the circuits. [`column`] and [`tile`] hold the loops that feed them. The two
//! vary independently, and [`for_rule`] compiles each pairing for each width of vector.

mod circuit;
mod column;
mod network;
mod tile;

use fearless_simd::{Level, Simd, dispatch, prelude::*, u32x16};

use crate::rule::Rule;
use circuit::{Circuit, Life, Totalistic};
pub use column::{ROW_BATCH, Sweep};
use network::Network;
pub use tile::{Rim, Surroundings, TILE_HEIGHT, TILE_MARGIN, TILE_WIDTH, Tile};

pub const LANES: usize = 16;

/// One vector's worth of cells, on a cache line of its own.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct Block(pub [u32; LANES]);

type Vector<S> = u32x16<S>;

impl Block {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Vector<S> {
        Vector::load_array_ref(simd, &self.0)
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, vector: Vector<S>) {
        vector.store_array(&mut self.0);
    }
}

/// A rule ready to run. `odd` is the parity of the generation stepped from, which matters to B0 rules.
pub trait Kernel: Send {
    /// Steps a column of blocks by one generation.
    fn sweep(&mut self, sweep: Sweep, odd: bool);

    /// Steps a tile by up to [`TILE_MARGIN`] generations. Returns [`Tile::reach`] of the cells that changed.
    fn step_tile(&mut self, from: &Surroundings, to: &mut Tile, generations: u32, odd: bool) -> u16;

    /// The time that a block takes, relative to Life on the widest vectors.
    fn cost(&self) -> u64;
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Vectors {
    pub name: &'static str,
    level: Level,
    /// How many registers a block takes.
    registers: u64,
}

impl Vectors {
    /// The instruction sets on offer, widest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let mut found: Vec<(&str, Option<Level>, u64)> = Vec::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        found.extend([
            ("avx512", best.as_avx512().map(Level::Avx512), 1),
            ("avx2", best.as_avx2().map(Level::Avx2), 2),
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2), 4),
        ]);
        found.extend([("baseline", Some(if found.is_empty() { best } else { Level::baseline() }), 4)]);
        #[cfg(test)]
        found.push(("scalar", Some(Level::fallback()), 16));
        found
            .into_iter()
            .filter_map(|(name, level, registers)| Some(Self { name, level: level?, registers }))
            .collect()
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// The fastest kernel that runs `rule`.
pub fn for_rule(rule: Rule, vectors: Vectors) -> Box<dyn Kernel> {
    fn compile<C: Circuit + 'static>(circuits: [C; 2], vectors: Vectors) -> Box<dyn Kernel> {
        let cost = circuits[0].cost() * vectors.registers;
        dispatch!(vectors.level, simd => Box::new(Compiled { simd, circuits, cost }) as Box<dyn Kernel>)
    }
    let phases = rule.phases();
    if phases == [Rule::LIFE; 2] {
        compile([Life, Life], vectors)
    } else if let [Some(even), Some(odd)] = phases.map(|phase| phase.totalistic()) {
        compile([even, odd].map(Totalistic::new), vectors)
    } else {
        compile(phases.map(Network::new), vectors)
    }
}

struct Compiled<S, C> {
    simd: S,
    /// For even and for odd generations.
    circuits: [C; 2],
    cost: u64,
}

impl<S: Simd, C: Circuit> Kernel for Compiled<S, C> {
    fn sweep(&mut self, sweep: Sweep, odd: bool) {
        let (simd, circuit) = (self.simd, &mut self.circuits[usize::from(odd)]);
        simd.vectorize(
            #[inline(always)]
            || column::sweep(simd, circuit, sweep),
        );
    }

    fn step_tile(&mut self, from: &Surroundings, to: &mut Tile, generations: u32, odd: bool) -> u16 {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        simd.vectorize(
            #[inline(always)]
            || tile::step(simd, circuits, from, to, generations, odd),
        )
    }

    fn cost(&self) -> u64 {
        self.cost
    }
}
