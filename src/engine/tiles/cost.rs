//! The fuel that tiles take.

use super::area::{HEIGHT, WIDTH};
use crate::engine::{Setup, Workload};
use crate::kernel::TILE_MARGIN;

/// The fuel that makes a pass worth another thread.
const NANOS_PER_THREAD: f64 = 5000.0;
pub const NANOS_PER_NEW_TILE: usize = 400;

pub fn nanos_per_tile(kernel_cost: u64, is_counting: bool) -> f64 {
    (if is_counting { 45 + 45 * kernel_cost } else { 35 + 20 * kernel_cost }) as f64
}

pub fn nanos_per_edge_tile(kernel_cost: u64) -> f64 {
    (500 + 45 * kernel_cost) as f64
}

pub fn threads_for(nanos: f64, setup: &Setup) -> usize {
    setup.threads.min((nanos / NANOS_PER_THREAD) as usize).max(1)
}

/// Returns the fuel for a pass over a grid of so many `tiles`. `stepping` is what one thread would spend on those that
/// are awake.
pub fn nanos_per_pass(tiles: f64, stepping: f64, setup: &Setup) -> f64 {
    50.0 + tiles / 16.0 + stepping * 2.0 / (threads_for(stepping, setup) + 1) as f64
}

/// Returns the fuel that a generation would take.
pub fn estimate(work: &Workload, setup: &Setup) -> f64 {
    let [columns, rows] =
        [work.span[0] / WIDTH as f64, work.span[1] / HEIGHT as f64].map(|tiles| tiles + 1.0);
    // Life is taken to be spread evenly, and two or three tiles in each line to be at an edge.
    let inner = |size: Option<u32>, tile: i64| {
        size.map_or(1.0, |size| (1.0 - 2.3 / (f64::from(size) / tile as f64 + 1.0)).max(0.0))
    };
    let inner = inner(setup.topology.width(), WIDTH) * inner(setup.topology.height(), HEIGHT);
    let (busy, per_tile) =
        (columns * rows * work.busy_share, nanos_per_tile(work.kernel_cost, work.is_counting));
    let pass = nanos_per_pass((columns * rows).min(100.0 * busy), busy * inner * per_tile, setup);
    (pass + busy * (1.0 - inner) * nanos_per_edge_tile(work.kernel_cost)) / f64::from(TILE_MARGIN)
}
