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

use fearless_simd::{Level, Simd, prelude::*, u32x16};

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
    compile: fn(Rule) -> Option<Box<dyn Kernel>>,
}

impl Vectors {
    /// The instruction sets on offer, widest first.
    pub fn available() -> Vec<Self> {
        let mut found = Vec::new();
        macro_rules! offer {
            ($name:literal, $detect:ident, registers = $registers:literal) => {
                if Level::new().$detect().is_some() {
                    found.push(Self { name: $name, compile: |rule| Some(compile(Level::new().$detect()?, rule, $registers)) });
                }
            };
        }
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            offer!("avx512", as_avx512, registers = 1);
        }
        found
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// The fastest kernel that runs `rule`.
pub fn for_rule(rule: Rule, vectors: Vectors) -> Box<dyn Kernel> {
    (vectors.compile)(rule).expect("detected")
}

/// `registers` is how many a block takes.
fn compile<S: Simd>(simd: S, rule: Rule, registers: u64) -> Box<dyn Kernel> {
    let phases = rule.phases();
    if phases == [Rule::LIFE; 2] {
        Box::new(Compiled { simd, circuits: [Life, Life], registers })
    } else if let [Some(even), Some(odd)] = phases.map(|phase| phase.totalistic()) {
        Box::new(Compiled { simd, circuits: [even, odd].map(Totalistic::new), registers })
    } else {
        Box::new(Compiled { simd, circuits: phases.map(Network::new), registers })
    }
}

struct Compiled<S, C> {
    simd: S,
    /// For even and for odd generations.
    circuits: [C; 2],
    registers: u64,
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
        self.circuits[0].cost() * self.registers
    }
}
