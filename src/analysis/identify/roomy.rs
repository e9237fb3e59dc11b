//! Identifying a small pattern on a huge board, where it behaves as on the plane until something reaches an edge.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::plane;
use super::report::{Identification, Kind};
use crate::Result;
use crate::analysis::job::Meter;
use crate::moment::Moment;
use crate::pattern::Pattern;
use crate::topology::Topology;
use crate::universe::Settings;

/// With less room than this all round, it is simply followed on its board.
const LEAST_ROOM: u64 = 1000;

/// What it does in the open, unless it has too little room. That is proved only if no edge can change it.
pub async fn identify(
    meter: &Meter,
    start: &Moment,
    budget: u64,
    settings: Settings,
) -> Result<Option<Identification>> {
    let Some((room, pattern)) = best_placed(start).filter(|(room, _)| *room >= LEAST_ROOM) else {
        return Ok(None);
    };
    let open = Moment { pattern, topology: Topology::PLANE, ..start.clone() };
    // A census looks more than as far again ahead.
    let report = plane::identify(meter, &open, budget.min(room / 3), settings).await?;
    let has_ships = report.objects.iter().any(|object| object.apgcode.starts_with("xq"));
    let unproved = Identification { proved: false, ..report.clone() };
    Ok(Some(match report.period.zip(report.displacement) {
        Some((period, shift)) => match lap(start.topology, period, shift) {
            Some((lap, _)) if lap == period => report,
            Some((lap, shift)) => Identification {
                population: report.population,
                objects: report.objects,
                peak_population: report.peak_population,
                peak_at: report.peak_at,
                ..Identification::periodic(lap, shift)
            },
            None => unproved,
        },
        None if report.kind == Kind::Settles && has_ships => unproved,
        None => report,
    }))
}

/// The cells and their distance from the nearest edge, if they take up less than half the board each way.
fn best_placed(start: &Moment) -> Option<(u64, Pattern)> {
    let Moment { pattern, topology, .. } = start;
    let room = |pattern: &Pattern| {
        let live = pattern.bounds()?;
        let board = topology.area(live.clone());
        let across = (topology.width(), &live.width, (&live.x - &board.x).min(board.right() - live.right()));
        let down =
            (topology.height(), &live.height, (&live.y - &board.y).min(board.bottom() - live.bottom()));
        let bounded =
            [across, down].into_iter().filter_map(|(size, length, room)| Some((size?, length, room)));
        bounded.map(|(size, length, room)| room.to_u64().filter(|_| *length < (size / 2).into())).min()?
    };
    if topology.wrap_shifts().is_none() {
        return Some((room(pattern)?, pattern.clone()));
    }
    // On a torus it may be put anywhere, but may lie across a seam.
    let half = |size: Option<u32>, is_moved: bool| BigInt::from(size.filter(|_| is_moved).unwrap_or(0) / 2);
    let moved = |i: u8| {
        topology.moved(pattern, &[half(topology.width(), i & 1 != 0), half(topology.height(), i & 2 != 0)])
    };
    (0..4).map(|i| moved(i).centred()).find_map(|pattern| Some((room(&pattern)?, pattern)))
}

/// When a ship is next in the same place across the board, and how far along an endless axis it has gone by then.
/// `None` if it meets an edge that does not wrap, or takes more than 2^64 generations.
fn lap(topology: Topology, period: u64, (dx, dy): (i64, i64)) -> Option<(u64, (i64, i64))> {
    let shift_after = |periods: u64| {
        let (x, y) = (BigInt::from(dx) * periods, BigInt::from(dy) * periods);
        let (back_x, back_y) = topology.wrapping_shift(&(&x + topology.left()), &(&y + topology.top()));
        [x + back_x, y + back_y]
    };
    let (sizes, shifts, mut periods) = ([topology.width(), topology.height()], topology.wrap_shifts(), 1u64);
    // Going round one way may shift it along the other, so that comes second.
    for axis in if shifts.is_some_and(|[along_x, _]| along_x != 0) { [1, 0] } else { [0, 1] } {
        let offset = shift_after(periods)[axis].to_i64()?;
        if let Some(size) = sizes[axis].map(i64::from).filter(|_| offset != 0) {
            periods = shifts.and(periods.checked_mul((size / size.gcd(&offset)) as u64))?;
        }
    }
    let [x, y] = shift_after(periods);
    Some((period.checked_mul(periods)?, (x.to_i64()?, y.to_i64()?)))
}
