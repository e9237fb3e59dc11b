//! Taking somebody's recipe apart into ships and what they start from, and tracing the ships back.

use num_bigint::BigInt;

use super::movers::{EarlierMeeting, Mover, earlier_meeting};
use super::wording::objects_of;
use super::{LONGEST_PERIOD, listed};
use crate::analysis::census::{Census, CensusEffort};
use crate::analysis::identify::ObjectCount;
use crate::moment::Moment;
use crate::shape::{self, Extent, Point};
use crate::{Error, Result};

const LONGEST_SHIP_PERIOD: usize = 32;
const NEAR: CensusEffort =
    CensusEffort { longest_period: LONGEST_SHIP_PERIOD, widest_gap: 0, most_work: usize::MAX };
const THOROUGH: CensusEffort =
    CensusEffort { longest_period: LONGEST_PERIOD, widest_gap: 12, most_work: 1 << 24 };

/// What a recipe starts with, and whether its ships can have come from afar.
pub struct ShipsChecked {
    pub ships: Vec<ObjectCount>,
    /// The objects that stand still.
    pub standing: Vec<ObjectCount>,
    /// Two objects that would have met, if there are any: the top-left corner of each, and how many generations ago.
    pub conflict: Option<([(BigInt, BigInt); 2], u64)>,
}

/// Sorts a pattern into ships and objects that stand still, and fails if it has anything else, or no ship.
pub fn check_ships(recipe: &Moment) -> Result<ShipsChecked> {
    let ((rule, cells), origin) = (listed(recipe)?, recipe.live_cells().corner());
    let place =
        |cells: &[Point]| (&origin.0 + Extent::of(cells).first.x, &origin.1 + Extent::of(cells).first.y);
    let mut census = Census::new(rule);
    let sorted = census.objects_and_rest(&cells, NEAR);
    // Ships that are about to meet are within reach of each other, but do not touch yet.
    let pieces =
        sorted.objects.into_iter().chain(sorted.rest.iter().flat_map(|group| shape::clusters(group, 1)));
    let (mut objects, mut others) = (Vec::new(), Vec::new());
    for piece in pieces {
        match rule.orbit(&piece, LONGEST_SHIP_PERIOD).map(Mover::new).filter(Mover::is_ship) {
            Some(ship) => objects.push(ship),
            None => others.push(piece),
        }
    }
    let others = shape::joined(&others);
    let Some(ash) = census.groups(&others, THOROUGH) else {
        let (x, y) = place(census.objects_and_rest(&others, THOROUGH).rest.first().unwrap_or(&others));
        return Err(Error::invalid(format!(
            "the cells at ({x}, {y}) are no spaceship, still life or oscillator; a recipe starts before its ships meet"
        )));
    };
    objects.extend(ash.0.iter().map(|group| Mover::placed(group.behaviour.orbit.clone(), group.at)));
    objects.sort_by_key(|object| !object.is_ship());
    let (ships, standing) = objects.split_at(objects.iter().filter(|object| object.is_ship()).count());
    if ships.is_empty() {
        return Err(Error::invalid("it has no glider or other spaceship, so it is no recipe"));
    }
    let conflict =
        earlier_meeting(&objects, ships.len(), 0, &rule).map(|EarlierMeeting { pair, generation }| {
            (pair.map(|number| place(&objects[number].cells_at(0))), generation.unsigned_abs())
        });
    Ok(ShipsChecked {
        ships: objects_of(ships, &mut census),
        standing: objects_of(standing, &mut census),
        conflict,
    })
}
