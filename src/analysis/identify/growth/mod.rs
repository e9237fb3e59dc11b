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
/// In twice the time, a steady source gains twice the cells, and an explosion at least this many times.
const LEAST_SPEEDING_UP: f64 = 2.4;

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

/// Whether a population gains clearly more than a steady source would give it. Such a source may be varied, like a gun
/// of ever different ships, or leave a trail of chaos, but nothing spreads from it.
fn is_speeding_up(populations: &[u64]) -> bool {
    let gained = |at: usize| populations[at].saturating_sub(populations[0]) as f64;
    gained(populations.len() - 1) > LEAST_SPEEDING_UP * gained(populations.len() / 2)
}

/// Reports what the populations suggest. `now` holds the cells of the last generation.
pub fn guess_from_populations(populations: &[u64], now: &Cells) -> Identification {
    let grows = Identification::of_kind(Kind::Grows);
    match populations::steady_trend(populations).filter(|trend| trend.gain > 0) {
        Some(trend) if populations.len() >= LEAST_GROWTH => {
            Identification { period: Some(trend.period), growth: Some(trend.gain as u64), ..grows }
        }
        _ if populations::has_kept_growing(populations) && is_speeding_up(populations) && is_chaos(now) => {
            Identification { form: Some(Form::Explosive), ..grows }
        }
        _ if populations::is_quadratic(populations) => {
            Identification { form: Some(Form::Quadratic), ..grows }
        }
        _ if populations::has_kept_growing(populations) => grows,
        _ => Identification::default(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cells::Rect;

    #[test]
    fn varied_cells_are_an_explosion_only_if_they_grow_ever_faster() {
        let varied = Cells::random(&Rect::centred(200u8, 200u8), 30.0, 1).unwrap();
        let form = |power: u32| {
            let populations = Vec::from_iter((0..8000u64).map(|at| 100 + 3 * at.pow(power) + at.isqrt()));
            let report = guess_from_populations(&populations, &varied);
            (report.kind, report.form)
        };
        assert_eq!([form(1), form(2)], [(Kind::Grows, None), (Kind::Grows, Some(Form::Explosive))]);
    }
}
