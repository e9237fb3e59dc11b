//! The kernels, which apply one rule to 512 cells at a time.
//!
//! A [`Block`] is sixteen 32-bit words, each holding 32 cells of a row with the lowest bit on the left. Shifting
//! a word by one lines every cell up with its left or right neighbour, and the words of the rows above and
//! below supply the rest. A rule is then a circuit of bitwise gates that works on all those cells at once.
//! Only a [`sheet`] has its cells in another order.
//!
//! [`circuit`], [`totalistic`], [`polynomial`], `lookup` and [`network`] hold the circuits. [`sheet`], [`tile`],
//! [`padded`], [`square`], [`stripes`] and [`window`] hold the loops that feed them. The two vary independently, and
//! [`for_rule`] compiles each pairing for each width of vector.
//!
//! Generations and History add a few gates to that ([`plane_rules`]). Other rules of many states take a byte for each
//! cell ([`cellwise`], [`running_sums`]).

/// Marks a few vector operations as one unit, for the instruction set of the vector named first.
///
/// The compiler simplifies each unit before it inlines it. Without that it first pastes thousands of calls into one
/// function, and takes many minutes over it.
macro_rules! unit {
    ($vector:expr, $operations:expr) => {
        fearless_simd::Simd::vectorize(
            $vector.token(),
            #[inline(always)]
            || $operations,
        )
    };
}

/// Runs `$work` with an instruction set, in a function of its own.
///
/// The compiler spills vectors to the stack without aligning it. They then straddle cache lines, and in some runs two
/// pages, which takes twice as long. An aligned variable prevents that.
macro_rules! vectorized {
    ($simd:expr, $work:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || {
                std::hint::black_box(&mut std::mem::MaybeUninit::<crate::kernel::Block>::uninit());
                $work
            },
        )
    };
}

/// Writes a loop out in full. The compiler would leave the larger circuits rolled up, and their rows in memory.
macro_rules! unrolled {
    ($i:ident in [$($value:literal),*] $body:block) => {
        {$({
            let $i: usize = $value;
            $body
        })*}
    };
}

mod cellwise;
mod circuit;
mod diagram;
mod gates;
#[cfg(target_arch = "x86_64")]
mod lookup;
mod network;
mod padded;
mod plane;
mod plane_rules;
mod polynomial;
mod prefetch;
mod running_sums;
mod shapes;
mod sheet;
mod square;
mod stripes;
mod tile;
mod totalistic;
mod window;
mod words;

use fearless_simd::{Level, Simd, prelude::*, u32x4};
#[cfg(target_arch = "x86_64")]
use fearless_simd::{u32x8, u32x16};

use crate::rule::BitRule;
pub use cellwise::Cellwise;
use circuit::{Life, RuleCircuit};
use network::Network;
pub use padded::{PaddedTile, PassCounts};
pub use plane::Plane;
pub use plane_rules::{AllowedCells, ExtraPlanes, PlaneJob};
use polynomial::Polynomial;
pub use prefetch::prefetch;
pub use running_sums::{RangeKernel, STEP_CHUNK, for_range_rule};
pub use sheet::{COLUMN_BATCH, DRIFT, ROW_BATCH, Sweep};
pub use square::{BitSquare, SquareBatch};
pub use stripes::{StripeArea, StripeWork, Stripes};
pub use tile::{Lanes, Surroundings, TILE_HEIGHT, TILE_MARGIN, TILE_WIDTH, Tile, fits_window};
use totalistic::Totalistic;
pub use window::{Window, for_each_bit};
pub use words::{Block, LANES};
use words::{Vector, Words, turned};

/// A two-state rule, compiled for one instruction set. [`for_rule`] makes one, and each thread needs its own.
///
/// `odd` is always the parity of the generation stepped from, which matters to B0 rules. Empty space stays empty, and
/// no result depends on the instruction set or on an earlier call. No method can fail: a caller that breaks a contract
/// gets wrong cells or a panic.
pub trait Kernel: Send {
    /// Steps a sheet by one generation, and moves it [`DRIFT`] columns to the left or to the right.
    ///
    /// The caller must ensure that the blocks are laid out as [`Sweep`] says, and must fill the column on each side
    /// with the cells that lie there. The last row of cells is taken to lie above the first. Afterwards the side
    /// columns and all spare blocks are spoilt.
    fn sweep(&mut self, sweep: Sweep, odd: bool);

    /// Steps the middle tile of `from`, overwrites `to` with the result, and returns where the two differ.
    ///
    /// The caller must ensure that `generations` is from 1 to [`TILE_MARGIN`], that all nine tiles are [well
    /// formed](Tile::is_well_formed), and that `from.changed` has every lane that may have changed since the pass
    /// before, or all lanes for fewer generations than a pass. Afterwards `to` is well formed.
    fn step_tile(&mut self, from: &Surroundings, to: &mut Tile, generations: u32, odd: bool) -> Lanes;

    /// Whether [`Self::step_two_tiles`] may be used, and is faster than taking the tiles one by one.
    fn pairs_tiles(&self) -> bool;

    /// Does a whole pass of [`Self::step_tile`] for two tiles. The caller must ensure that each [`fits_window`].
    fn step_two_tiles(&mut self, from: &[Surroundings; 2], to: [&mut Tile; 2], odd: bool) -> [Lanes; 2];

    /// Returns the middle tile of `from` with the margin that its neighbours lend it, whatever `from.changed` is. The
    /// caller must ensure that all nine tiles are well formed.
    fn pad(&self, from: &Surroundings) -> PaddedTile;

    /// Steps a padded tile once for each of the `populations`, and writes there the count of the tile's own cells.
    /// After each generation, it clears the cells that are not in `board`.
    ///
    /// Each generation spoils one more ring of the margin, so the caller must ensure that no more than [`TILE_MARGIN`]
    /// of them are taken in all after [`Self::pad`].
    fn step_padded(&mut self, cells: &mut PaddedTile, board: &PaddedTile, populations: &mut [u16], odd: bool);

    /// Overwrites `to` with the padded tile's own cells, and returns where they differ from `old`. The caller must
    /// ensure that `old` is well formed. Afterwards `to` is too.
    fn unpad(&self, cells: &PaddedTile, old: &Tile, to: &mut Tile) -> Lanes;

    /// Steps the first `count` squares of a batch.
    ///
    /// The caller must ensure that `count` is at most [`SquareBatch::COUNT`], and `generations` at most sixteen.
    /// Afterwards [`SquareBatch::middle`], given the same `generations`, returns the exact middles of those squares.
    /// All else in the batch is spoilt.
    fn step_squares(&mut self, squares: &mut SquareBatch, count: usize, generations: u32, odd: bool);

    /// Steps a window by some generations, the first of which is even.
    fn step_window(&mut self, cells: &mut Window, generations: u32);

    /// Steps the lanes of some stripes that are due, from an even generation. The caller must ensure that they
    /// [have room](Stripes::has_room), and ask for three passes at most.
    fn step_stripes(&mut self, cells: &mut Stripes, work: StripeWork);

    /// Overwrites `to` with the middle one of 3x3 tiles of many states, and the margin that the others lend it. The
    /// caller must ensure that the tiles are in reading order, have as many planes as `to`, and have empty margins.
    fn pad_planes(&self, around: [&[Plane]; 9], to: &mut [Plane]);

    /// Steps a padded tile of many states in place.
    ///
    /// The caller must ensure that the planes are those that [`ExtraPlanes`] describes. Each generation spoils one more
    /// ring of the margin, so the tile's own cells are exact for up to [`Plane::MARGIN`] generations.
    fn step_planes(&mut self, cells: PlaneJob, generations: u32, odd: bool);

    /// Overwrites `to` with those of the `cells` that are in `kept`. Returns a bit for each of the 3x3 tiles around, in
    /// reading order, that has a difference from `old` in itself or in its margin.
    ///
    /// The caller must ensure that the three tiles have equally many planes, and that `kept` and `old` have empty
    /// margins. Afterwards `to` has an empty margin too.
    fn unpad_planes(&self, cells: &[Plane], kept: &Plane, old: &[Plane], to: &mut [Plane]) -> u16;

    /// Returns the number of cells that are in any of the planes. The caller must ensure that their margins are empty.
    fn count_planes(&self, planes: &[Plane]) -> u64;

    /// Returns the number of live cells in some tiles. The caller must ensure that they are well formed.
    fn count(&self, tiles: &[Tile]) -> u64;

    /// Returns the number of live cells in some blocks, among those that both their `masks` and these `bits` of each
    /// word have. The caller must pass a mask for each block, and fewer than 2^27 blocks.
    fn count_blocks(&self, blocks: &[Block], masks: &[Block], bits: u32) -> u64;

    /// Returns the time that a block takes, relative to Life on the widest vectors. It is at least 1, and never
    /// changes.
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
    /// Returns the instruction sets on offer, widest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [Level::new().as_avx512().map(Self::Avx512), Level::new().as_avx2().map(Self::Avx2)];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [None];
        wide.into_iter().flatten().chain([Self::Baseline]).collect()
    }

    /// Runs plain loops, which the compiler turns into these instructions as far as they are inlined into `work`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(simd) => simd.vectorize(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.vectorize(work),
            Self::Baseline => work(),
        }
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

/// Returns the fastest kernel that runs `rule`.
pub fn for_rule(rule: BitRule, vectors: Vectors) -> Box<dyn Kernel> {
    for_phases(rule.phases(), vectors)
}

/// Returns the fastest kernel that steps from even and from odd generations by these tables, which have no B0.
pub fn for_phases(phases: [BitRule; 2], vectors: Vectors) -> Box<dyn Kernel> {
    match vectors {
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx512(simd) => compile::<u32x16<_>>(simd, phases),
        #[cfg(target_arch = "x86_64")]
        Vectors::Avx2(simd) => compile::<u32x8<_>>(simd, phases),
        #[cfg(target_arch = "x86_64")]
        Vectors::Baseline => {
            compile::<u32x4<_>>(Level::new().as_sse2().expect("x86-64 includes SSE2"), phases)
        }
        #[cfg(not(target_arch = "x86_64"))]
        Vectors::Baseline => {
            fearless_simd::dispatch!(Level::baseline(), simd => compile::<u32x4<_>>(simd, phases))
        }
    }
}

/// Chooses the circuit for a rule. `V` is the vector that fills one register.
fn compile<V: Words>(simd: V::Isa, phases: [BitRule; 2]) -> Box<dyn Kernel> {
    debug_assert!(phases.iter().all(|phase| !phase.next(0)), "empty space must stay empty");
    let counts = || phases.map(|phase| phase.totalistic());
    if phases == [BitRule::LIFE; 2] {
        Box::new(CompiledKernel::<V, _> { simd, circuits: [Life, Life] })
    } else if const { V::LEN == LANES }
        && let [Some(even), Some(odd)] = counts()
    {
        Box::new(CompiledKernel::<V, _> { simd, circuits: [even, odd].map(Totalistic::new) })
    } else if const { V::LEN == LANES / 2 }
        && let [Some(even), Some(odd)] = counts()
    {
        // On narrower vectors a tile would spill from the registers, and a network costs less.
        Box::new(CompiledKernel::<V, _> { simd, circuits: [even, odd].map(Polynomial::new) })
    } else {
        #[cfg(target_arch = "x86_64")]
        if const { V::LEN == LANES } {
            return Box::new(CompiledKernel::<V, _> { simd, circuits: phases.map(lookup::Lookup::new) });
        }
        Box::new(CompiledKernel::<V, _> { simd, circuits: phases.map(Network::new) })
    }
}

/// The kernel for one width of vector and one kind of circuit.
struct CompiledKernel<V: Words, C> {
    simd: V::Isa,
    /// The circuits for even and for odd generations.
    circuits: [C; 2],
}

impl<V: Words, C: RuleCircuit> Kernel for CompiledKernel<V, C> {
    fn sweep(&mut self, sweep: Sweep, odd: bool) {
        let (simd, circuit) = (self.simd, &mut self.circuits[usize::from(odd)]);
        vectorized!(simd, sheet::sweep::<V>(simd, circuit, sweep));
    }

    fn step_tile(&mut self, from: &Surroundings, to: &mut Tile, generations: u32, odd: bool) -> Lanes {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, tile::step(simd, circuits, from, to, generations, odd))
    }

    fn pairs_tiles(&self) -> bool {
        C::PAIRS_TILES
    }

    fn step_two_tiles(&mut self, from: &[Surroundings; 2], to: [&mut Tile; 2], odd: bool) -> [Lanes; 2] {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        if const { C::PAIRS_TILES } {
            vectorized!(simd, tile::step_two(simd, circuits, from, to, odd))
        } else {
            unreachable!("the caller has asked `pairs_tiles`")
        }
    }

    fn pad(&self, from: &Surroundings) -> PaddedTile {
        vectorized!(self.simd, padded::pad(self.simd, from))
    }

    fn step_padded(
        &mut self,
        cells: &mut PaddedTile,
        board: &PaddedTile,
        populations: &mut [u16],
        odd: bool,
    ) {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, padded::step(simd, circuits, cells, board, populations, odd));
    }

    fn unpad(&self, cells: &PaddedTile, old: &Tile, to: &mut Tile) -> Lanes {
        vectorized!(self.simd, padded::unpad(self.simd, cells, old, to))
    }

    fn step_squares(&mut self, squares: &mut SquareBatch, count: usize, generations: u32, odd: bool) {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, square::step::<V>(simd, circuits, squares, count, generations, odd))
    }

    fn step_window(&mut self, cells: &mut Window, generations: u32) {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, window::step::<V>(simd, circuits, cells, generations))
    }

    fn step_stripes(&mut self, cells: &mut Stripes, work: StripeWork) {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, stripes::step::<V>(simd, circuits, cells, work))
    }

    fn pad_planes(&self, around: [&[Plane]; 9], to: &mut [Plane]) {
        vectorized!(self.simd, plane::pad(self.simd, around, to));
    }

    fn unpad_planes(&self, cells: &[Plane], kept: &Plane, old: &[Plane], to: &mut [Plane]) -> u16 {
        vectorized!(self.simd, plane::unpad(self.simd, cells, kept, old, to))
    }

    fn count_planes(&self, planes: &[Plane]) -> u64 {
        vectorized!(self.simd, plane::count(self.simd, planes))
    }

    fn step_planes(&mut self, cells: PlaneJob, generations: u32, odd: bool) {
        let (simd, circuits) = (self.simd, &mut self.circuits);
        vectorized!(simd, plane_rules::step::<V>(simd, circuits, cells, generations, odd));
    }

    fn count(&self, tiles: &[Tile]) -> u64 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut population = 0;
                for tile in tiles {
                    population += u64::from(tile.population());
                }
                population
            },
        )
    }

    fn count_blocks(&self, blocks: &[Block], masks: &[Block], bits: u32) -> u64 {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut counts = Vector::splat(self.simd, 0);
                for (block, mask) in blocks.iter().zip(masks) {
                    counts += (block.load(self.simd) & mask.load(self.simd) & bits).count_ones();
                }
                counts.as_slice().iter().map(|&count| u64::from(count)).sum()
            },
        )
    }

    fn cost(&self) -> u64 {
        self.circuits[0].cost() * (LANES / V::LEN) as u64
    }
}

#[cfg(all(test, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod tests;
