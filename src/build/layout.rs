//! Giving the legs of a route their lengths, so that its parts and gliders are clear of each other and of the board.
//!
//! A plan fixes only the total length of the legs of each heading. They are first shared out evenly, and then at
//! random from a fixed seed.

use super::route::{AXES, BendSequence, RouteEnds, RoutePlan, plans};
use crate::analysis::job::JobContext;
use crate::base::error::Hindrance;
use crate::base::numbers::pseudorandom_below;
use crate::circuit::{Clearance, Leg, PlacedPart, Signal};
use crate::{Error, Result};

/// The ways in which the legs of one plan are tried, and the most tries in all.
const TRIES_PER_PLAN: u64 = 40;
const MOST_TRIES: usize = 150_000;
const NANOS_PER_TRY: u64 = 5000;
/// The most layouts that are handed out to be run.
const MOST_LAYOUTS: usize = 12;

/// What a route has to keep clear of.
#[derive(Default)]
pub struct RouteSurroundings {
    /// The track that the route leads out of and back into, if it closes a loop.
    pub track: Option<PlacedPart>,
    /// The gliders that leave that track for good.
    pub exits: Vec<Signal>,
    pub obstacles: Clearance,
}

/// The reflectors of a route, in their places.
pub struct RouteLayout {
    pub parts: Vec<PlacedPart>,
    /// The generations by which the glider follows the target.
    pub lag: i64,
    pub size: i64,
}

/// The search for layouts of one route, from the smallest up.
pub struct LayoutSearch<'a> {
    ends: RouteEnds,
    around: &'a RouteSurroundings,
    sequences: Vec<BendSequence>,
    plans: Vec<RoutePlan>,
    tries: usize,
    found: usize,
}

/// A source of ways to share out a length. The first way of a plan is even, and the others are random.
struct LengthShares {
    is_even: bool,
    draws: u64,
}

impl LengthShares {
    /// Returns the share of the first of `among`.
    fn first(&mut self, length: i64, among: usize) -> i64 {
        const GRAIN: u64 = 1 << 16;
        self.draws += 1;
        match among {
            1 => length,
            _ if self.is_even => length / among as i64,
            _ => {
                let share = pseudorandom_below(self.draws.wrapping_mul(self.draws), GRAIN);
                (i128::from(length + 1) * i128::from(share) / i128::from(GRAIN)) as i64
            }
        }
    }
}

impl<'a> LayoutSearch<'a> {
    pub fn new(ends: RouteEnds, around: &'a RouteSurroundings, has_chains: bool) -> Result<Self> {
        let (sequences, plans) = plans(&ends, has_chains)?;
        Ok(Self { ends, around, sequences, plans, tries: 0, found: 0 })
    }

    /// Returns the next layout that looks clear, or fails if there is none.
    pub async fn next(&mut self, context: &JobContext) -> Result<RouteLayout> {
        while let Some(&plan) = self.plans.get(self.tries / TRIES_PER_PLAN as usize)
            && self.tries < MOST_TRIES
            && self.found < MOST_LAYOUTS
        {
            let is_even = (self.tries as u64).is_multiple_of(TRIES_PER_PLAN);
            let shares = LengthShares { is_even, draws: self.tries as u64 * 64 };
            let (parts, legs) = self.lay_out(plan, shares);
            self.tries += 1;
            context.spend(NANOS_PER_TRY).await;
            if self.is_clear(&parts, &legs) {
                self.found += 1;
                return Ok(RouteLayout { parts, lag: plan.lag, size: plan.size });
            }
        }
        Err(Error::hindered(
            Hindrance::NoRoom,
            "no place was found for the reflectors that is clear of all else",
        ))
    }

    /// Places the reflectors of a plan. Each leg ends at the reflector of its own number, and the last at the target.
    fn lay_out(&self, plan: RoutePlan, mut shares: LengthShares) -> (Vec<PlacedPart>, Vec<Leg>) {
        let sequence @ BendSequence { bends, headings, miss, .. } = &self.sequences[plan.sequence];
        let first_slack = match [0, 1].map(|axis| sequence.goes_both_ways(axis)) {
            [true, true] => shares.first(plan.slack, 2),
            [is_first, _] => plan.slack * i64::from(is_first),
        };
        let mut lengths = vec![0; headings.len()];
        for (axis, sign) in [(0, 1), (0, -1), (1, 1), (1, -1)] {
            let mut left = (sign * miss[axis]).max(0) + [first_slack, plan.slack - first_slack][axis];
            let legs = Vec::from_iter(
                (0..headings.len()).filter(|&leg| headings[leg] == AXES[axis].map(|it| it * sign)),
            );
            for (done, &leg) in legs.iter().enumerate() {
                lengths[leg] = shares.first(left, legs.len() - done);
                left -= lengths[leg];
            }
        }
        let (mut parts, mut legs, mut glider) = (Vec::new(), Vec::new(), self.ends.from);
        for (bend, length) in bends.iter().zip(lengths) {
            let part = bend.part.taking(&glider, i64::from(bend.is_flipped) + 2 * length);
            legs.push(Leg { glider, until: part.input().generation });
            glider = part.first_output().unwrap_or(glider);
            parts.push(part);
        }
        legs.push(Leg { glider, until: self.ends.to.generation + plan.lag });
        (parts, legs)
    }

    fn is_clear(&self, parts: &[PlacedPart], legs: &[Leg]) -> bool {
        let (RouteSurroundings { track, exits, obstacles }, last) = (self.around, parts.len());
        // The gliders of a route that is no loop may come from any distance, and fly on past the target.
        let mut lanes = legs.to_vec();
        if track.is_none() {
            lanes[0].glider = Leg::endless_to(lanes[0].glider).glider;
            lanes[last].until = Leg::endless_from(lanes[last].glider).until;
        }
        let exits = || exits.iter().copied().map(Leg::endless_from);
        let is_leg_clear = |(place, leg): (usize, &Leg)| {
            let is_at_track = place == 0 || place == last;
            let strangers =
                parts.iter().enumerate().filter(|(other, _)| *other != place && other + 1 != place);
            // Neighbouring legs pass each other as the part between them is known to allow.
            let earlier =
                lanes[..place.saturating_sub(1)].iter().skip(usize::from(place == last && track.is_some()));
            !strangers
                .map(|(_, part)| part)
                .chain(track.iter().filter(|_| !is_at_track))
                .any(|part| part.disturbs(leg))
                && !obstacles.disturbs(&legs[place])
                && !earlier
                    .copied()
                    .chain(exits().filter(|_| !is_at_track))
                    .any(|it| it.meets(leg, self.ends.period))
        };
        let is_part_clear = |(place, part): (usize, &PlacedPart)| {
            !exits().any(|exit| part.disturbs(&exit))
                && !parts[..place].iter().chain(track).any(|other| part.reaches_part(other))
                && !part.reaches(obstacles)
        };
        lanes.iter().enumerate().all(is_leg_clear) && parts.iter().enumerate().all(is_part_clear)
    }
}
