//! Shooting down the debris that a reaction has left beside an object.

use std::sync::Arc;

use super::firing::{FiringTarget, Gunner};
use super::movers::Mover;
use super::ships::Shot;
use super::stage::ShipStage;
use crate::cells::SplitMix64;
use crate::format::apgcode;
use crate::shape::Extent;

/// The trials with one ship, and then those with two if none of them has helped.
const TRIALS: [usize; 2] = [1500, 4000];

/// Finds stages of at most `most_ships` in all that leave just the object with a code, which is empty for nothing.
///
/// Each stage is the one that leaves the fewest objects, so there may be cheaper ways.
pub fn clean(gunner: &mut Gunner, mut ash: Mover, kept: &str, most_ships: usize) -> Option<Vec<Vec<Shot>>> {
    let (rule, mut salvos, mut ships_left) = (gunner.ammunition.rule, Vec::new(), most_ships);
    gunner.random = SplitMix64(0);
    loop {
        let target = FiringTarget::new(Some(ash));
        let (shots, stage) =
            (1..=ships_left.min(TRIALS.len())).find_map(|ships| best_salvo(gunner, &target, kept, ships))?;
        ships_left -= shots.len();
        salvos.push(shots);
        match stage.remains(&rule) {
            None => return kept.is_empty().then_some(salvos),
            Some(left) if apgcode::of(left.orbit(), &rule) == kept => return Some(salvos),
            Some(left) => ash = Some(left).filter(|left| !left.is_ship())?,
        }
    }
}

/// Tries salvos of some ships, and returns the one that leaves least, if it leaves fewer cells than there were.
fn best_salvo(
    gunner: &mut Gunner,
    target: &FiringTarget,
    kept: &str,
    ships: usize,
) -> Option<(Vec<Shot>, ShipStage)> {
    let cells = target.object.as_ref()?.cells_at(0);
    let (mut shots, mut best, mut least) = (Vec::new(), None, (usize::MAX, u32::MAX));
    for _ in 0..TRIALS[ships - 1] {
        let aim = cells[gunner.below(cells.len())];
        gunner.aim(Extent::of(&[aim]).grown(1), ships, &mut shots);
        let Some(end) = gunner.fire(target, &shots).filter(|end| (end.population() as usize) < cells.len())
        else {
            continue;
        };
        let has_kept =
            |codes: &Vec<_>| kept.is_empty() || codes.iter().any(|code: &Arc<str>| **code == *kept);
        let Some(left) = gunner.objects(&end).filter(has_kept).map(|codes| (codes.len(), end.population()))
        else {
            continue;
        };
        if left < least
            && let Some(stage) = gunner.confirm(target, &shots)
        {
            (best, least) = (Some((shots.clone(), stage)), left);
            if left.0 == usize::from(!kept.is_empty()) {
                break;
            }
        }
    }
    best
}
