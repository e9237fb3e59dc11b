//! Runs that are exact on the plane, and as fast as a window for as long as they fit one.

use std::sync::LazyLock;

use crate::kernel::{self, Kernel, Vectors, Window};
use crate::shape::{Extent, Point, TwoStateRule};

/// The cells of a window whose neighbours all lie in it.
pub const INSIDE: Extent = Window::AREA.grown(-1);
static RIM: LazyLock<Window> =
    LazyLock::new(|| Window::of(Window::AREA.points().filter(|&it| !INSIDE.contains(it))));
/// A reaction that grows past this many cells is given up.
const MOST_CELLS: usize = 5000;

/// A reaction on the plane, which is stepped in a window for as long as it keeps off the rim.
pub struct ExactRun {
    /// The cells that lie in the window.
    pub window: Window,
    /// All the cells, once some have reached the rim.
    listed: Option<Vec<Point>>,
}

/// The generations of the pattern alone, as the cells in the window and the number of all.
pub struct FreeRun(Vec<(Window, usize)>);

impl ExactRun {
    pub fn new(cells: &[Point]) -> Self {
        Self { window: Window::of(cells.iter().copied()), listed: None }
    }

    /// Takes one step, unless there are too many cells.
    pub fn step(&mut self, kernel: &mut dyn Kernel, rule: &TwoStateRule) -> Option<()> {
        if self.listed.is_none() && !self.window.overlaps(&RIM) {
            kernel.step_window(&mut self.window, 1);
            return Some(());
        }
        let cells = Some(rule.step(&self.cells(), 0)).filter(|cells| cells.len() <= MOST_CELLS)?;
        *self = Self { listed: Some(cells.clone()), ..Self::new(&cells) };
        Some(())
    }

    pub fn cells(&self) -> Vec<Point> {
        self.listed.clone().unwrap_or_else(|| self.window.cells())
    }

    pub fn population(&self) -> usize {
        self.listed.as_ref().map_or_else(|| self.window.population() as usize, Vec::len)
    }
}

impl FreeRun {
    pub fn new(pattern: &[Point], rule: TwoStateRule, generations: u32) -> Self {
        let (mut run, mut kernel) =
            (ExactRun::new(pattern), kernel::for_rule(rule.bits(), Vectors::default()));
        let first = (run.window, run.population());
        let later = (0..generations)
            .map_while(|_| run.step(&mut *kernel, &rule).map(|()| (run.window, run.population())));
        Self([first].into_iter().chain(later).collect())
    }

    /// Whether a generation of a run is just that of the pattern alone, and the catalysts.
    pub fn is_same(&self, generation: u32, run: &ExactRun, catalysts: &[Point]) -> bool {
        self.0.get(generation as usize).is_some_and(|&(mut window, population)| {
            catalysts.iter().for_each(|&cell| window.add(cell));
            window == run.window && population + catalysts.len() == run.population()
        })
    }

    pub fn has_all(&self, generation: u32, cells: &[Point]) -> bool {
        self.0
            .get(generation as usize)
            .is_some_and(|(window, _)| cells.iter().all(|&cell| window.is_alive(cell)))
    }
}
