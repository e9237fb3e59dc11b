//! Explaining growth.
//!
//! Seen from a gun, a rake or a puffer, a period changes nothing but the far ends of what it has made ([`ends`]). Those
//! changes tell what it makes ([`output`]), and whether anything can ever disturb it ([`proof`]). Other growth is
//! judged by its populations, and is never proved.

mod ends;
mod output;
mod proof;
mod replicator;
mod source;

use super::populations::{self, PopulationHistory};
use super::report::{Form, Identification, Kind};
use super::task::IdentifyTask;
use crate::Result;
use crate::cells::Cells;
pub use source::{GrowthExplanation, explain};

/// Steady growth must last this long before it is reported, since a fuse burns steadily too.
const LEAST_GROWTH: usize = 4000;
/// Growth is chaos if more than this share of its 16x16 squares are all different.
const LEAST_VARIETY: f64 = 0.6;

/// Reports what a run suggests when no source has been found, which may be a replicator.
pub async fn guess(
    task: IdentifyTask<'_>,
    populations: &PopulationHistory,
    now: &Cells,
) -> Result<Identification> {
    if populations.first == task.start.generation
        && task.start.topology.is_plane()
        && let Some(report) = replicator::report(task, &populations.values).await?
    {
        return Ok(report);
    }
    Ok(guess_from_populations(&populations.values, now))
}

/// Whether cells are chaos. What a breeder makes is the same few squares over and over.
fn is_chaos(cells: &Cells) -> bool {
    cells.distinct_leaves() as f64 > LEAST_VARIETY * cells.leaf_count() as f64
}

/// Reports what the populations suggest. `now` holds the cells of the last generation.
pub fn guess_from_populations(populations: &[u64], now: &Cells) -> Identification {
    let grows = Identification::of_kind(Kind::Grows);
    match populations::steady_trend(populations).filter(|trend| trend.gain > 0) {
        Some(trend) if populations.len() >= LEAST_GROWTH => {
            Identification { period: Some(trend.period), growth: Some(trend.gain as u64), ..grows }
        }
        _ if populations::has_kept_growing(populations) && is_chaos(now) => {
            Identification { form: Some(Form::Explosive), ..grows }
        }
        _ if populations::is_quadratic(populations) => {
            Identification { form: Some(Form::Quadratic), ..grows }
        }
        _ if populations::has_kept_growing(populations) => grows,
        _ => Identification::default(),
    }
}
