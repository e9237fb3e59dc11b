//! What a piece that survives does to the rest, read from the cells that the board lacks or has gained by it.

use std::collections::BTreeMap;

use super::Seer;
use super::survival::{Runs, Watch};
use crate::Result;
use crate::analysis::census::{Census, Effort};
use crate::analysis::identify::{Identification, Kind, ObjectCount};
use crate::moment::Moment;
use crate::shape::{self, Extent, Point};
use crate::topology::Topology;

/// With any gap, the remains of a ship that is being eaten would take in the whole stream.
const EFFORT: Effort = Effort { longest_period: 32, widest_gap: 0, most_work: 1 << 18 };
/// A ship this near to the piece may be in the midst of being eaten or turned.
const NEAR: i32 = 8;
/// A stream brings another ship within this many generations.
const LONGEST_WAIT: u64 = 4096;

#[derive(Debug, PartialEq)]
pub enum Effect {
    Absorbs(Ships),
    /// Other ships come out than went in, or the same ones another way.
    Redirects(Ships),
    /// The piece is a gun, and its ships get nowhere.
    IsStopped,
    /// The board ends as it would have.
    Nothing,
    Other,
}

#[derive(Debug, PartialEq)]
pub enum Ships {
    /// With no end. `is_all` says that nothing else grows.
    Stream {
        is_all: bool,
    },
    Few(Vec<ObjectCount>),
}

/// Some cells, sorted out.
#[derive(Default)]
pub struct Difference {
    pub ships: BTreeMap<String, u64>,
    /// Whether there are cells that are no ship, near the piece and further off.
    has_near: bool,
    pub has_far: bool,
}

impl Difference {
    /// The cells are of an even generation.
    pub fn of(census: &mut Census, cells: &[Point], piece: Extent) -> Self {
        let (mut difference, mut in_ships) = (Self::default(), Vec::new());
        for (at, ship) in census.recognised(cells, EFFORT).0.iter().filter(|(_, it)| it.is_ship()) {
            ship.objects
                .iter()
                .for_each(|(code, _)| *difference.ships.entry(code.to_string()).or_default() += 1);
            in_ships.extend(ship.orbit.phases[0].iter().map(|&cell| cell + *at));
        }
        in_ships.sort_unstable();
        for &cell in cells.iter().filter(|cell| in_ships.binary_search(cell).is_err()) {
            let is_near = piece.gap(Extent { first: cell, last: cell }) <= NEAR;
            *(if is_near { &mut difference.has_near } else { &mut difference.has_far }) = true;
        }
        difference
    }

    fn count(&self) -> u64 {
        self.ships.values().sum()
    }
}

/// `runs` are past all that is new, as `report` has proved of them.
pub(super) async fn find(
    seer: &Seer<'_>,
    watch: &mut Watch<'_>,
    runs: Runs,
    [both, board]: [&Moment; 2],
    report: &Identification,
) -> Result<Effect> {
    let grows = matches!(report.kind, Kind::Gun | Kind::Grows);
    if watch.is_gun() {
        return Ok(if grows { Effect::Other } else { Effect::IsStopped });
    }
    // Alone, a stream may come round and wreck its gun. If the edges play no part with the piece, they are left out.
    let open = |run: &Moment| Moment { topology: Topology::PLANE, ..run.clone() };
    let minds_edges = !both.topology.is_plane()
        && !seer.at(&open(both), &runs[0].generation).await?.pattern.same_cells(&runs[0].pattern);
    let (runs, board) = if minds_edges { (runs, board) } else { (runs.each_ref().map(open), &open(board)) };
    let later =
        watch.next_whole(&runs, LONGEST_WAIT, LONGEST_WAIT / 4).await?.unwrap_or_else(|| runs.clone());
    let (Some([earlier, _]), Some([lost, gained])) =
        (differences(seer, watch, runs, board).await?, differences(seer, watch, later, board).await?)
    else {
        return Ok(Effect::Other);
    };
    let is_stream = lost.count() > earlier.count();
    if [&lost, &gained].iter().any(|it| it.has_far || it.has_near && !is_stream) {
        return Ok(Effect::Other);
    }
    let ships = match is_stream {
        true => Ships::Stream { is_all: !grows },
        false => Ships::Few(ObjectCount::ranked(lost.ships.clone(), board.rule)),
    };
    Ok(match (lost.count(), gained.count()) {
        (0, 0) => Effect::Nothing,
        (0, _) => Effect::Other,
        (_, 0) => Effect::Absorbs(ships),
        _ => Effect::Redirects(ships),
    })
}

/// What is lost, and what is gained, compared with the two alone.
async fn differences(
    seer: &Seer<'_>,
    watch: &Watch<'_>,
    runs: Runs,
    board: &Moment,
) -> Result<Option<[Difference; 2]>> {
    let is_odd = board.rule.strobes() && runs[0].generation.bit(0);
    let [both, piece] = seer.after(&runs, is_odd.into()).await?;
    let apart = seer.at(board, &both.generation).await?.pattern.union(&piece.pattern);
    let sorted_out = || {
        let (area, mut census) = (watch.area(&piece)?, Census::new(board.rule.bits()?));
        let last =
            Point { x: i32::try_from(&area.width).ok()? - 1, y: i32::try_from(&area.height).ok()? - 1 };
        let origin = (area.x, area.y);
        let mut of = |cells| {
            Some(Difference::of(
                &mut census,
                &shape::list(&cells, &origin)?,
                Extent { first: Point::ORIGIN, last },
            ))
        };
        Some([of(apart.difference(&both.pattern))?, of(both.pattern.difference(&apart))?])
    };
    Ok(sorted_out())
}
