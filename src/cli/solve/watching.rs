//! Showing a long search on standard error, when that is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::progress::QUIET_TIME;
use crate::shape::{self, Extent, Point};
use crate::solve::SolverRun;

const REDRAW_INTERVAL: Duration = Duration::from_millis(200);
/// The most columns and rows of cells that are drawn. Two rows share a line.
const LARGEST_PICTURE: Point = Point { x: 72, y: 32 };

/// Returns a function that shows a run's progress over a picture of its best result. Dropping it clears them.
pub fn display() -> impl FnMut(&SolverRun) {
    let (mut draw_at, mut bar) = (Instant::now() + QUIET_TIME, None);
    move |run| {
        if Instant::now() < draw_at || !io::stderr().is_terminal() {
            return;
        }
        draw_at = Instant::now() + REDRAW_INTERVAL;
        let bar = bar.get_or_insert_with(|| {
            let style =
                ProgressStyle::with_template("{elapsed_precise}  {msg}").expect("the template is valid");
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
        });
        let share =
            run.progress().map_or(String::new(), |share| format!("; about {:.0}% done", 100.0 * share));
        let best = run
            .best_so_far()
            .and_then(|best| shape::list(&best.cells.moved_to(&0.into(), &0.into()), &Default::default()));
        let picture = best.map_or(String::new(), |cells| format!("\nBest so far:{}", in_half_blocks(&cells)));
        bar.set_message(format!("{}{share}{picture}", run.caption()));
    }
}

/// Draws sorted cells whose box begins at the origin. Each line begins with a line break.
fn in_half_blocks(cells: &[Point]) -> String {
    let size = Extent::of(cells).size();
    let is_alive = |x, y| usize::from(cells.binary_search(&Point { x, y }).is_ok());
    let line = |y| {
        (0..size.x.min(LARGEST_PICTURE.x))
            .map(move |x| [' ', '▀', '▄', '█'][is_alive(x, y) + 2 * is_alive(x, y + 1)])
    };
    (0..size.y.min(LARGEST_PICTURE.y)).step_by(2).flat_map(|y| "\n  ".chars().chain(line(y))).collect()
}
