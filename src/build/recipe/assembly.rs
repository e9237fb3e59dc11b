//! Putting the stages of a recipe into one pattern, and running that.

use super::movers::{Mover, all_cells, common_period, earlier_meeting};
use super::stage::{ShipStage, pose_all};
use crate::analysis::cycle;
use crate::analysis::job::JobContext;
use crate::circuit::Pose;
use crate::moment::Moment;
use crate::shape::{self, TwoStateRule};
use crate::universe::Settings;
use crate::{Error, Result};

/// The generations for which the ships of the first stage fly before they meet.
const LEAD: i64 = 12;
/// The generations from the end of one stage to the meeting of the next.
const PAUSE: i64 = 4;

/// Delays each stage until its ships stay clear of all that happens before, and starts the first in generation 0.
///
/// What the first stage starts from has the phase in the new generation 0 that it had in the old.
pub async fn schedule(context: &JobContext, stages: &[ShipStage], rule: &TwoStateRule) -> Vec<ShipStage> {
    let mut placed: Vec<(ShipStage, shape::Extent)> = Vec::new();
    for stage in stages {
        let beat = stage.beat(rule);
        let least = placed.last().map_or(0, |(last, _)| last.done_at + PAUSE - stage.meets_at);
        let mut delay = least.div_euclid(beat) * beat + if least.rem_euclid(beat) == 0 { 0 } else { beat };
        loop {
            let is_clear = |ship: &Mover| {
                let ship = ship.posed(Pose::delaying(delay));
                placed.iter().rev().all(|(earlier, area)| {
                    let meets = |other| {
                        ship.times_near(other).is_some_and(|times| *times.start() <= earlier.meets_at)
                    };
                    ship.times_near_area(*area).is_none_or(|times| *times.start() > earlier.done_at)
                        && !earlier.ships.iter().any(meets)
                })
            };
            if stage.ships.iter().all(is_clear) {
                break;
            }
            delay += beat;
        }
        context.spend(20_000 + 500 * placed.len() as u64).await;
        placed.push((stage.posed(Pose::delaying(delay)), stage.area()));
    }
    let placed = Vec::from_iter(placed.into_iter().map(|(stage, _)| stage));
    let start = placed.first().map_or(0, |first| {
        let beat = common_period(&first.before, rule);
        (first.meets_at - LEAD).div_euclid(beat) * beat
    });
    pose_all(&placed, Pose::delaying(-start))
}

/// Returns the start of some scheduled stages, after seeing that its ships can come from afar and leave `made` alone.
pub async fn proved_start(
    context: &JobContext,
    stages: &[ShipStage],
    made: &[Mover],
    rule: &TwoStateRule,
    settings: Settings,
) -> Result<Moment> {
    let ships = Vec::from_iter(stages.iter().flat_map(|stage| stage.ships.clone()));
    let objects = Vec::from_iter(ships.iter().chain(&stages[0].before).cloned());
    let to_cells = |points: Vec<_>| shape::to_cells(&points, &Default::default());
    let start = Moment { rule: rule.to_rule(), ..to_cells(all_cells(&objects, 0)).into() };
    let done_at = stages[stages.len() - 1].done_at;
    let end = cycle::after(context, &start, done_at as u64, settings).await?;
    if shape::list(&end.cells, &Default::default()) != Some(all_cells(made, done_at))
        || earlier_meeting(&objects, ships.len(), 0, rule).is_some()
    {
        return Err(Error::unsupported("the stages of the recipe got in each other's way"));
    }
    Ok(start)
}
