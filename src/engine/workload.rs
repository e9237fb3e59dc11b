//! What the cost of dense and tiles depends on.

use crate::base::numbers::as_float;
use crate::cells::Cells;

/// The area that an occupied leaf is seen to keep busy.
const BUSY_CELLS_PER_LEAF: f64 = 350.0;

/// The figures of a board from which the cost of a generation on dense or tiles is estimated.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// The width and height of the area in use.
    pub span: [f64; 2],
    /// The share of that area in which something is happening.
    pub busy_share: f64,
    /// What 512 cells cost: [`crate::kernel::Kernel::cost`] for two states, and their fuel on the state tiles.
    pub kernel_cost: u64,
    /// Whether every generation is counted.
    pub is_counting: bool,
}

impl Workload {
    /// Guesses the workload of cells that have not been run, by taking them all to be busy.
    pub(super) fn of_cells(cells: &Cells, kernel_cost: u64) -> Self {
        let span = cells.bounds().map_or([1.0; 2], |bounds| [&bounds.width, &bounds.height].map(as_float));
        // Anything wider is beyond both engines, and its area might be beyond a float.
        let span = span.map(|length| length.min(1e18));
        let busy_share = (cells.leaf_count() as f64 * BUSY_CELLS_PER_LEAF / (span[0] * span[1])).min(1.0);
        Self { span, busy_share, kernel_cost, is_counting: false }
    }
}
