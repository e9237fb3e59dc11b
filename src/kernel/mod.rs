//! Bits in, bits out: one rule applied to 512 cells at a time.
//!
//! A [`Block`] is sixteen 32-bit words, each holding 32 cells of a row with the lowest bit on the left. Shifting
//! a word by one lines every cell up with its left or right neighbour, and the words of the rows above and
//! below supply the rest. A rule is then a circuit of bitwise gates that works on all those cells at once.
//!
//! [`circuit`] and [`network`] hold the circuits. [`column`] and [`tile`] hold the loops that feed them. The two
//! vary independently, and [`for_rule`] compiles each pairing for each width of vector.

/// Marks a few vector operations as one unit, for the instruction set of the vector named first.
///
/// The compiler boils each unit down before it inlines it. Without that it first pastes thousands of calls into
/// one function, and takes many minutes over it.
macro_rules! unit {
    ($vector:expr, $operations:expr) => {
        $vector.simd.vectorize(
            #[inline(always)]
            || $operations,
        )
    };
}

/// An array of four, filled by a loop. Unlike a closure, its body keeps the caller's instruction set.
macro_rules! four {
    ($filler:expr; |$i:ident| $element:expr) => {{
        let mut array = [$filler; 4];
        for ($i, slot) in array.iter_mut().enumerate() {
            *slot = $element;
        }
        array
    }};
}

mod circuit;
mod column;
mod gates;
mod network;
mod tile;

use fearless_simd::{Level, Simd, prelude::*, u32x16};

use crate::rule::Rule;
use circuit::{Circuit, Life, Totalistic};
pub use column::{ROW_BATCH, Sweep};
use network::Network;
pub use tile::{Surroundings, TILE_HEIGHT, TILE_MARGIN, TILE_WIDTH, Tile};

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

/// Moves every word `LANES` lanes earlier, round the ring.
#[inline(always)]
fn turned<S: Simd, const LANES: usize>(vector: Vector<S>) -> Vector<S> {
    unit!(vector, vector.rotate_elements_left::<LANES>())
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
///
/// Only these are compiled, since each costs build time. In all, a block takes 1, 2 or 4 registers.
#[derive(Clone, Copy, Debug)]
pub enum Vectors {
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// What every processor of the target has: SSE2, NEON, WebAssembly's simd128, or else plain integers.
    Baseline,
}

impl Vectors {
    /// The instruction sets on offer, widest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [Level::new().as_avx512().map(Self::Avx512), Level::new().as_avx2().map(Self::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Baseline]).collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Baseline => "baseline",
        }
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self::available()[0]
    }
}

/// The fastest kernel that runs `rule`.
pub fn for_rule(rule: Rule, vectors: Vectors) -> Box<dyn Kernel> {
    match vectors {
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512(simd) => compile(simd, rule, 1),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2(simd) => compile(simd, rule, 2),
        #[cfg(target_arch = "x86_64")]
        Vectors::Baseline => compile(Level::new().as_sse2().expect("x86-64 includes SSE2"), rule, 4),
        #[cfg(not(target_arch = "x86_64"))]
        Vectors::Baseline => fearless_simd::dispatch!(Level::baseline(), simd => compile(simd, rule, 4)),
    }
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
        column::sweep(simd, circuit, sweep);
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
