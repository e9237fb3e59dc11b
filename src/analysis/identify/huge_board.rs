//! Identifying a small pattern on a huge board, where it behaves as on the plane until something reaches an edge.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::objects::ObjectCount;
use super::plane;
use super::report::{Identification, Kind, Repeat};
use super::task::{IdentifyTask, PartialReport};
use crate::Result;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::topology::Topology;

/// A pattern with less room than this all round is simply followed on its board.
const LEAST_ROOM: u64 = 1000;

/// A pattern's cells, moved as far from the edges as the board allows.
struct ClearOfEdges {
    /// The distance from the nearest edge.
    room: u64,
    cells: Cells,
    /// How far the cells were moved.
    offset: (BigInt, BigInt),
}

/// Reports what the start does on the plane, unless it has too little room. That is proved only if no edge can change
/// it.
pub async fn identify(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Option<Identification>> {
    let IdentifyTask { start, budget, .. } = task;
    let placed = best_placed(start).filter(|it| it.room >= LEAST_ROOM);
    let Some(ClearOfEdges { room, cells, offset }) = placed else { return Ok(None) };
    let open = Moment { cells, topology: Topology::PLANE, ..start.clone() };
    // A census looks more than as far again ahead. What it proves on the way is not yet true of the board.
    let (budget, partial) = (budget.min(room / 3), &PartialReport::default());
    let mut report = plane::identify(IdentifyTask { start: &open, budget, partial, ..task }, rule).await?;
    for place in report.objects.iter_mut().flat_map(|object| &mut object.places) {
        let (x, y) = (&place.x - &offset.0, &place.y - &offset.1);
        let (back_x, back_y) = start.topology.wrapping_shift(&x, &y);
        place.move_by(&(back_x - &offset.0, back_y - &offset.1));
    }
    report.emits.iter_mut().flat_map(|ship| &mut ship.courses).for_each(|course| course.lane = None);
    let has_ships = report.objects.iter().any(ObjectCount::is_ship);
    let unproved = Identification { proved: false, ..report.clone() };
    let report = match report.period.zip(report.displacement) {
        _ if report.kind.grows() => {
            let until = &start.generation + budget;
            Identification { observed_until: report.observed_until.or(Some(until)), ..unproved }
        }
        Some((period, shift)) => match round_trip(start.topology, period, shift) {
            Some(round_trip) if round_trip.period == period => report,
            Some(round_trip) => Identification {
                population: report.population,
                objects: report.objects,
                peak_population: report.peak_population,
                peak_at: report.peak_at,
                ..Identification::periodic(round_trip)
            },
            None => unproved,
        },
        None if report.kind == Kind::Settles && has_ships => unproved,
        None => report,
    };
    task.partial.set(report.clone());
    Ok(Some(report))
}

/// Moves the cells clear of the edges. Returns `None` unless they take up less than half the board each way.
fn best_placed(start: &Moment) -> Option<ClearOfEdges> {
    let Moment { cells, topology, .. } = start;
    let room = |cells: &Cells| {
        let live = cells.bounds()?;
        let board = topology.area(live.clone());
        let across = (topology.width(), &live.width, (&live.x - &board.x).min(board.right() - live.right()));
        let down =
            (topology.height(), &live.height, (&live.y - &board.y).min(board.bottom() - live.bottom()));
        let bounded =
            [across, down].into_iter().filter_map(|(size, length, room)| Some((size?, length, room)));
        bounded.map(|(size, length, room)| room.to_u64().filter(|_| *length < (size / 2).into())).min()?
    };
    if topology.wrap_shifts().is_none() {
        return Some(ClearOfEdges { room: room(cells)?, cells: cells.clone(), offset: Default::default() });
    }
    // On a torus the pattern may be put anywhere, but may lie across a seam.
    let half = |size: Option<u32>, is_moved: bool| BigInt::from(size.filter(|_| is_moved).unwrap_or(0) / 2);
    (0..4).find_map(|i| {
        let [dx, dy] = [half(topology.width(), i & 1 != 0), half(topology.height(), i & 2 != 0)];
        let moved = topology.moved(cells, &[dx.clone(), dy.clone()]);
        let centred = moved.centred();
        let offset = (dx + centred.origin().0 - moved.origin().0, dy + centred.origin().1 - moved.origin().1);
        Some(ClearOfEdges { room: room(&centred)?, cells: centred, offset })
    })
}

/// Works out when a ship is next in the same place across the board, and how far along an endless axis it has gone.
///
/// Returns `None` if it meets an edge that does not wrap, or takes more than 2^64 generations.
fn round_trip(topology: Topology, period: u64, (dx, dy): (i64, i64)) -> Option<Repeat> {
    let shift_after = |periods: u64| {
        let (x, y) = (BigInt::from(dx) * periods, BigInt::from(dy) * periods);
        let (back_x, back_y) = topology.wrapping_shift(&(&x + topology.left()), &(&y + topology.top()));
        [x + back_x, y + back_y]
    };
    let (sizes, shifts, mut periods) = ([topology.width(), topology.height()], topology.wrap_shifts(), 1u64);
    // Going round one way may shift the ship along the other, so that one comes second.
    for axis in if shifts.is_some_and(|[along_x, _]| along_x != 0) { [1, 0] } else { [0, 1] } {
        let offset = shift_after(periods)[axis].to_i64()?;
        if let Some(size) = sizes[axis].map(i64::from).filter(|_| offset != 0) {
            periods = shifts.and(periods.checked_mul((size / size.gcd(&offset)) as u64))?;
        }
    }
    let [x, y] = shift_after(periods);
    Some(Repeat { period: period.checked_mul(periods)?, shift: [x.to_i64()?, y.to_i64()?] })
}
