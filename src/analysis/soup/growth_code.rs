//! Catagolue's codes for linear growth, such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`.
//!
//! A code is made from populations alone. Its parts are the period of the source's population, the period of its
//! output's, the cells gained, and the MD5 of two sums that tell sources with the same three numbers apart.

use md5::{Digest, Md5};

use crate::Result;
use crate::analysis::job::JobContext;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};

/// Only periods below this have a code.
const LONGEST_PERIOD: usize = 4800;

/// Returns the code of a source that has got into its stride, if it has one.
pub async fn of(context: &JobContext, source: &Moment, settings: Settings) -> Result<Option<String>> {
    let mut populations = vec![source.cells.root().population()];
    context
        .record(&mut Universe::new(source, settings)?, 3 * LONGEST_PERIOD as u64, &mut populations)
        .await?;
    // Where the background flashes, Catagolue counts every second generation, and takes 0 for the others.
    let is_counted = |generation: usize| generation.is_multiple_of(2) || !source.rule.strobes();
    let counted =
        populations.iter().enumerate().map(|(at, &cells)| if is_counted(at) { cells as i32 } else { 0 });
    Ok(of_populations(&Vec::from_iter(counted)))
}

fn of_populations(populations: &[i32]) -> Option<String> {
    let gain = |at: usize, generations: usize| populations[at + generations] - populations[at];
    let repeats = |period, after| (0..LONGEST_PERIOD).all(|at| gain(at, period) == gain(at + after, period));
    let period = (1..LONGEST_PERIOD).find(|&period| repeats(period, period))?;
    let output_period = (1..=period).find(|&after| repeats(period, after))?;
    let [gained, squares, cubes] = [1, 2, 3].map(|power| {
        (0..period).fold(0i32, |sum, at| sum.wrapping_add(gain(at, output_period).wrapping_pow(power)))
    });
    let digits: String =
        Md5::digest(format!("{squares}#{cubes}")).iter().map(|byte| format!("{byte:02x}")).collect();
    (gained != 0).then(|| format!("yl{period}_{output_period}_{gained}_{digits}"))
}
