//! Choosing the reflectors that bring a glider from one lane to another at the right time.
//!
//! Lay a sequence of reflectors as tightly as their ports allow. Its last glider then misses the target by some cells
//! along each diagonal, and by some generations. Lengthening a leg by a cell moves all that follows by that cell, and
//! delays it by four generations. So the miss in space says how much the legs of each heading must grow at least, and
//! that gives the soonest arrival. Lengthening two opposite legs alike delays the arrival by eight generations and
//! changes nothing else: that is the *slack*. A sequence therefore serves one colour of lane, and one time in eight.

use super::reflectors::reflectors;
use crate::base::error::Hindrance;
use crate::base::sorting;
use crate::base::text::grouped;
use crate::circuit::{Offset, Part, Pose, Signal, built_in};
use crate::{Error, Result};

/// The most reflectors in a route, and how many of them may be other than Snarks.
const MOST_REFLECTORS: usize = 6;
const MOST_OTHERS: usize = 2;
/// The slacks that are tried when any time will do.
const FREE_SLACKS: [i64; 9] = [0, 4, 8, 16, 32, 64, 128, 512, 4096];
/// A loop is tried with this many numbers of gliders, from the fewest that its length allows.
const GLIDER_COUNTS: i64 = 40;

/// When a glider is to arrive.
#[derive(Clone, Copy, PartialEq)]
pub enum RouteTiming {
    /// The glider is to be the target itself.
    Exact,
    Soonest,
    /// The glider is to follow the target by a whole number of periods.
    Loop,
}

/// What a route is to do.
#[derive(Clone, Copy)]
pub struct RouteEnds {
    /// The glider, in the generation from which it may be turned.
    pub from: Signal,
    /// The glider that is wanted, in the generation by which it must be on its lane.
    pub to: Signal,
    pub timing: RouteTiming,
    /// The period of the stream that the route carries.
    pub period: Option<i64>,
    /// The most cells that the reflectors and the gliders may have together.
    pub most_cells: Option<i64>,
}

/// A reflector of a sequence, and whether it lies the other way round.
#[derive(Clone)]
pub struct Bend {
    pub part: Part,
    pub is_flipped: bool,
}

/// A sequence of reflectors that ends on the target's heading and colour.
pub struct BendSequence {
    pub bends: Vec<Bend>,
    /// The heading of each leg, of which there is one more than there are reflectors.
    pub headings: Vec<Offset>,
    /// The cells by which the legs must grow in all towards the south-east, and towards the north-east.
    pub miss: [i64; 2],
    /// The generations by which the glider follows the target, with no slack.
    least_lag: i64,
}

/// A sequence with a slack, and so with a time of arrival.
#[derive(Clone, Copy)]
pub struct RoutePlan {
    /// The place of the sequence in its list.
    pub sequence: usize,
    pub slack: i64,
    /// The generations by which the glider follows the target.
    pub lag: i64,
    /// The cells of the parts and the gliders, plus the length of the way in cells. Smaller routes are tried first.
    pub size: i64,
}

/// The headings that the two numbers of a miss count along.
pub const AXES: [Offset; 2] = [[1, 1], [1, -1]];

impl BendSequence {
    fn new(bends: &[Bend], headings: &[Offset], last: Signal, to: Signal) -> Option<Self> {
        let (last_pose, to_pose) = (last.pose_at_start(), to.pose_at_start());
        // The last leg must be long enough for the glider to be free of the last reflector when it arrives.
        let flown = ((last.generation - last_pose.time) - (to.generation - to_pose.time) + 3).div_euclid(4);
        let end = Pose { at: [flown; 2], time: 4 * flown, ..Pose::default() }.then(last_pose);
        let [x, y] = [0, 1].map(|axis| to_pose.at[axis] - end.at[axis]);
        let miss = ((x + y) % 2 == 0).then_some([(x + y) / 2, (x - y) / 2])?;
        let can_grow = |axis: usize| {
            miss[axis] == 0 || headings.contains(&AXES[axis].map(|it| it * miss[axis].signum()))
        };
        let least_lag = end.time + 4 * (miss[0].abs() + miss[1].abs()) - to_pose.time;
        (can_grow(0) && can_grow(1)).then(|| Self {
            bends: bends.into(),
            headings: headings.into(),
            miss,
            least_lag,
        })
    }

    /// Whether the sequence has legs that go both ways along an axis, which can therefore take slack.
    pub fn goes_both_ways(&self, axis: usize) -> bool {
        [1, -1].iter().all(|sign| self.headings.contains(&AXES[axis].map(|it| it * sign)))
    }

    /// Returns the slack that gives a lag, if any does.
    fn slack_for(&self, lag: i64) -> Option<i64> {
        let extra = lag - self.least_lag;
        (extra == 0 || extra > 0 && extra % 8 == 0 && (0..2).any(|axis| self.goes_both_ways(axis)))
            .then_some(extra / 8)
    }

    fn lags(&self, ends: &RouteEnds) -> Vec<i64> {
        match (ends.timing, ends.period) {
            (RouteTiming::Loop, Some(period)) => {
                let fewest = (self.least_lag.max(1) + period - 1) / period;
                let counts =
                    (0..GLIDER_COUNTS).take_while(|more| *more < 8 || more * period < 8 * FREE_SLACKS[7]);
                counts.map(|more| (fewest + more) * period).collect()
            }
            (RouteTiming::Soonest, _) => FREE_SLACKS.map(|slack| self.least_lag + 8 * slack).into(),
            _ => vec![0],
        }
    }
}

/// Adds to `found` each sequence that begins with `bends`, after which the glider is `last`.
fn extend(
    ends: &RouteEnds,
    parts: &[Part],
    (bends, headings): (&mut Vec<Bend>, &mut Vec<Offset>),
    last: Signal,
    found: &mut Vec<BendSequence>,
) {
    headings.push(last.heading());
    if last.heading() == ends.to.heading() {
        found.extend(BendSequence::new(bends, headings, last, ends.to));
    }
    let others = bends.iter().filter(|bend| bend.part.id() != Some("snark")).count();
    let choices = if bends.len() == MOST_REFLECTORS {
        0
    } else if others == MOST_OTHERS {
        1
    } else {
        parts.len()
    };
    for (part, is_flipped) in parts.iter().take(choices).flat_map(|part| [(part, false), (part, true)]) {
        let Some(next) = part.taking(&last, is_flipped.into()).first_output() else { continue };
        bends.push(Bend { part: part.clone(), is_flipped });
        extend(ends, parts, (bends, headings), next, found);
        bends.pop();
    }
    headings.pop();
}

/// Lists the sequences of reflectors that reach the target's lane, and the plans that do so in time, the smallest
/// first.
pub fn plans(ends: &RouteEnds, has_chains: bool) -> Result<(Vec<BendSequence>, Vec<RoutePlan>)> {
    let (parts, mut sequences, mut plans) = (reflectors(ends.period, has_chains), Vec::new(), Vec::new());
    extend(ends, &parts, (&mut Vec::new(), &mut Vec::new()), ends.from, &mut sequences);
    for (place, sequence) in sequences.iter().enumerate() {
        let cells = sequence.bends.iter().map(|bend| bend.part.body().phases[0].len() as i64).sum::<i64>();
        let plan = |lag: i64| {
            let gliders =
                ends.period.filter(|_| ends.timing == RouteTiming::Loop).map_or(0, |period| lag / period);
            let cells = Some(cells + 5 * gliders)
                .filter(|&cells| ends.most_cells.is_none_or(|most| cells <= most))?;
            Some(RoutePlan { sequence: place, slack: sequence.slack_for(lag)?, lag, size: cells + lag / 4 })
        };
        plans.extend(sequence.lags(ends).into_iter().filter_map(plan));
    }
    sorting::sort_by_key(&mut plans, |plan| plan.size);
    if plans.is_empty() { Err(why_not(ends, &parts, &sequences)) } else { Ok((sequences, plans)) }
}

fn why_not(ends: &RouteEnds, parts: &[Part], sequences: &[BendSequence]) -> Error {
    let period = ends.period.unwrap_or(0);
    let too_slow = |id: &str| {
        format!("{period} is below its repeat time of {}", built_in(id).repeat_time().unwrap_or(0))
    };
    if parts.is_empty() {
        return Error::hindered(
            Hindrance::RepeatTime,
            format!("the Snark is the fastest still reflector, and {}", too_slow("snark")),
        );
    }
    if sequences.is_empty() {
        let cause = "the two lanes differ in colour, which Snarks keep. A Bandersnatch changes it, but";
        return Error::hindered(Hindrance::Colour, format!("{cause} {}", too_slow("bandersnatch")));
    }
    let lag = (1..=8).find(|&lag| sequences.iter().any(|it| it.slack_for(lag).is_some()));
    let lag = lag.or(sequences.iter().map(|it| it.least_lag).filter(|&lag| lag > 0).min()).unwrap_or(0);
    Error::hindered(
        Hindrance::Timing,
        match ends.timing {
            RouteTiming::Loop => {
                format!("no reflectors that take period {period} make this loop a multiple of it long")
            }
            _ => format!(
                "no reflectors bring the glider there at generation {}; the next that any allow is {}",
                grouped(ends.to.generation),
                grouped(ends.to.generation + lag)
            ),
        },
    )
}
