//! The dense engine: every cell of a rectangle, one bit each, stepped whether or not anything happens there.
//!
//! The board is cut into strips that fit the cache. Each borrows some rows from its neighbours and then runs
//! that many generations alone, so memory is read, and threads meet, only once a pass. Within a strip the cells are
//! shuffled so that stepping them takes no shifts ([`sheet`]).
//!
//! An endless axis gets walls at a distance, and the board is rebuilt before anything can reach them.

mod layout;
mod sheet;
mod strip;
mod survey;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{Engine, EngineKind, Fuel, PopulationLog, Setup, Workload, at_most, workers};
use crate::Result;
use crate::cells::{Cells, Node, level_for};
use crate::kernel::{self, Kernel, Vectors};
use crate::rule::BitRule;
use crate::topology::Seams;
use layout::{DEPTH, StripLayout};
use strip::{OuterRows, Ring, Strip};
use survey::BusySurvey;

/// The number of blocks that makes a pass worth another thread.
const BLOCKS_PER_THREAD: usize = 1000;

pub fn check_load(cells: &Cells, setup: &Setup) -> Result<()> {
    StripLayout::plan(cells, setup).map(drop)
}

/// The dense engine for two states.
pub struct Dense {
    /// The setup, whose `odd` follows the current generation.
    setup: Setup,
    phases: [BitRule; 2],
    layout: StripLayout,
    strips: Vec<Strip>,
    /// What each strip shows its neighbours now, and where it writes what it will show next.
    outer_rows: [Vec<OuterRows>; 2],
    workers: Vec<StripWorker>,
    survey: BusySurvey,
    is_counting: bool,
}

/// What one thread needs to step strips.
struct StripWorker {
    kernel: Box<dyn Kernel>,
    /// The population of this thread's strips after each generation of a pass.
    populations: [u64; DEPTH],
}

fn threads_for(blocks: usize, setup: &Setup) -> usize {
    setup.threads.min(blocks / BLOCKS_PER_THREAD).max(1)
}

/// Returns the fuel that a generation would take.
pub fn estimate(work: &Workload, setup: &Setup) -> f64 {
    let (topology, endless) = (setup.topology, |span: f64| span * 1.25 + 150.0);
    let [width, height] = [(topology.width(), work.span[0]), (topology.height(), work.span[1])]
        .map(|(size, span)| size.map_or(endless(span), f64::from));
    generation_nanos([width, height], work, setup)
}

fn generation_nanos([width, height]: [f64; 2], work: &Workload, setup: &Setup) -> f64 {
    let blocks = (width + 64.0) * (height + 48.0) / 512.0;
    let per_block = work.kernel_cost as f64 * 1.2 + if work.is_counting { 2.5 } else { 0.0 };
    let borders = match setup.topology.seams() {
        Seams::Twisted => 20.0 * (width + height),
        Seams::Walls | Seams::Wrapped => width / 8.0,
    };
    40.0 + borders + blocks * per_block * 2.0 / (threads_for(blocks as usize, setup) as f64 + 1.0)
}

impl Dense {
    pub fn new(cells: &Cells, setup: &Setup, phases: [BitRule; 2]) -> Result<Self> {
        let layout = StripLayout::plan(cells, setup)?;
        let mut strips: Vec<Strip> = (0..layout.strips).map(|index| Strip::new(&layout, index)).collect();
        let level = level_for(layout.width.max(layout.height) as u64);
        cells.window(&layout.x, &layout.y, level).for_each_leaf(level, &mut |column, row, leaf| {
            let (x, top) = (column as usize * 16, row as usize * 16);
            for (strip, done) in layout.strips_under_leaf(top) {
                let places = strips[strip].places_from(top + done);
                let blocks = strips[strip].sheet.column_mut(x / 32);
                for (&cells, (row, lane)) in leaf[done..].iter().zip(places) {
                    blocks[row].0[lane] |= u32::from(cells) << (x % 32);
                }
            }
        });
        shuffle(&mut strips, setup.vectors);
        let outer_rows = [(); 2].map(|()| strips.iter().map(OuterRows::of).collect());
        let worker =
            |_| StripWorker { kernel: kernel::for_phases(phases, setup.vectors), populations: [0; DEPTH] };
        let workers = (0..threads_for(layout.blocks(), setup).min(layout.strips)).map(worker).collect();
        let (setup, survey) = (setup.clone(), BusySurvey::new());
        Ok(Self { setup, phases, layout, strips, outer_rows, workers, survey, is_counting: false })
    }

    fn run(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, mut log: PopulationLog) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.layout.lifetime == 0 {
                *self = Self {
                    survey: self.survey.restarted(),
                    ..Self::new(&self.snapshot(), &self.setup, self.phases)?
                };
                fuel.burn(self.layout.blocks() as u64 * 100);
            }
            self.is_counting = log.is_some();
            let generations = at_most(
                remaining,
                self.layout.lifetime.min(self.layout.depth as u64).min(self.survey.wait()),
            );
            self.pass(generations as usize);
            if let Some(list) = &mut log {
                let total = |done: usize| {
                    self.workers
                        .iter_mut()
                        .map(|worker| std::mem::take(&mut worker.populations[done]))
                        .sum::<u64>()
                };
                list.extend((0..generations as usize).map(total));
            }
            self.survey.follow(generations, &self.strips, self.setup.vectors);
            self.layout.lifetime -= generations;
            *remaining -= generations;
            let work = self.work();
            fuel.burn(50 + generations * generation_nanos(work.span, &work, &self.setup) as u64);
        }
        Ok(())
    }

    fn work(&self) -> Workload {
        Workload {
            span: [self.layout.width as f64, self.layout.height as f64],
            busy_share: self.survey.busy_share.unwrap_or(1.0),
            kernel_cost: self.workers[0].kernel.cost(),
            is_counting: self.is_counting,
        }
    }

    fn pass(&mut self, generations: usize) {
        debug_assert!((1..=self.layout.depth).contains(&generations), "the borrowed rows would not last");
        debug_assert!(
            generations as u64 <= self.layout.lifetime,
            "life could reach a wall that is not there"
        );
        let ring = (self.layout.across == Seams::Twisted).then(|| self.ring());
        let (layout, is_counting, &Setup { odd, vectors, .. }) =
            (&self.layout, self.is_counting, &self.setup);
        let [shown, next] = &mut self.outer_rows;
        let jobs = self.strips.iter_mut().zip(next);
        workers::run_all(&mut self.workers, jobs, |StripWorker { kernel, populations }, (strip, next)| {
            strip.borrow_margins(shown);
            for (done, population) in populations[..generations].iter_mut().enumerate() {
                strip.surround(layout, ring.as_ref(), vectors);
                // Each generation spoils one more of the borrowed rows on each side.
                strip.sheet.step(kernel.as_mut(), odd ^ (done % 2 == 1));
                if is_counting {
                    *population += strip.population(kernel.as_ref());
                }
            }
            next.copy_from(strip);
        });
        self.outer_rows.swap(0, 1);
        self.setup.odd ^= generations % 2 == 1;
    }

    /// Returns the cells that the places just outside the board show.
    fn ring(&self) -> Ring {
        let topology = self.setup.topology;
        let (left, top) = (topology.left(), topology.top());
        let shows = |x: i64, y: i64| {
            topology.resolve(left + x, top + y).is_some_and(|(x, y)| {
                let (x, y) = ((x - left) as usize, (y - top) as usize);
                self.strips[self.layout.strip_of(y)].cell(x, y)
            })
        };
        let (width, height) = (self.layout.width as i64, self.layout.height as i64);
        Ring {
            sides: (-1..=height).map(|y| [shows(-1, y), shows(width, y)]).collect(),
            ends: [-1, height].map(|y| (0..width).map(|x| shows(x, y)).collect()),
        }
    }
}

fn shuffle(strips: &mut [Strip], vectors: Vectors) {
    for strip in strips {
        vectors.run(
            #[inline(always)]
            || strip.sheet.shuffle(),
        );
    }
}

impl Engine for Dense {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel, log: PopulationLog) -> Result<()> {
        workers::in_pool(self.workers.len(), || self.run(remaining, fuel, log))
    }

    fn population(&mut self) -> BigUint {
        let kernel = self.workers[0].kernel.as_ref();
        self.strips.iter().map(|strip| strip.population(kernel)).sum::<u64>().into()
    }

    fn workload(&self) -> Option<Workload> {
        Some(self.work())
    }

    fn snapshot(&mut self) -> Cells {
        let (layout, vectors) = (&self.layout, self.setup.vectors);
        for strip in &mut self.strips {
            vectors.run(
                #[inline(always)]
                || strip.sheet.unshuffle(),
            );
        }
        let leaf_at = |column: usize, row: usize| {
            let (x, top, mut leaf) = (column * 16, row * 16, [0; 16]);
            for (strip, done) in layout.strips_under_leaf(top) {
                let (strip, blocks) = (&self.strips[strip], self.strips[strip].sheet.column(x / 32));
                for (cells, (row, lane)) in leaf[done..].iter_mut().zip(strip.places_from(top + done)) {
                    *cells = (blocks[row].0[lane] >> (x % 32)) as u16;
                }
            }
            leaf
        };
        let level = level_for(layout.width.max(layout.height) as u64);
        let root = Node::from_grid(level, layout.width.div_ceil(16), layout.height.div_ceil(16), &leaf_at);
        shuffle(&mut self.strips, vectors);
        Cells::from_root(root, level, layout.x.clone(), layout.y.clone())
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn memory(&self) -> usize {
        self.layout.bytes() as usize
    }
}
