//! What a piece that survives does to the rest, read from the cells that the board lacks or has gained by it.

use super::survival::{PieceRuns, PieceTracker};
use crate::Result;
use crate::analysis::census::Census;
use crate::analysis::identify::{Identification, Kind, ObjectCount};
use crate::analysis::trial::{Changes, SHIP_SIZE};
use crate::moment::Moment;
use crate::shape::{self, Extent, Point};
use crate::topology::Topology;

/// A stream brings another ship within this many generations.
const LONGEST_WAIT: u64 = 4096;

/// What a piece that survives does to the board.
#[derive(Debug, PartialEq)]
pub enum Effect {
    Absorbs(AffectedShips),
    /// Other ships come out than went in, or the same ones go another way.
    Redirects(AffectedShips),
    /// The piece is a gun, and its ships get nowhere.
    IsStopped,
    BreaksGun,
    /// The board ends as it would have.
    Nothing,
    Other,
}

/// The ships that a piece absorbs or redirects.
#[derive(Debug, PartialEq)]
pub enum AffectedShips {
    /// The ships come without end. `is_all` says that nothing else grows.
    Stream {
        is_all: bool,
    },
    Few(Vec<ObjectCount>),
}

/// Works out a piece's effect. `start` is the board with the piece, and `board` the board without it.
///
/// `runs` must be past all that is new, as `report` has proved of them.
pub(super) async fn find(
    tracker: &PieceTracker<'_>,
    runs: PieceRuns,
    start: &Moment,
    board: &Moment,
    report: &Identification,
) -> Result<Effect> {
    let (forecaster, grows) = (tracker.forecaster, report.kind.grows());
    if tracker.is_gun() {
        return Ok(if grows { Effect::Other } else { Effect::IsStopped });
    }
    // Alone, a stream may come round and wreck its gun. If the edges play no part with the piece, they are left out.
    let open = |run: &Moment| Moment { topology: Topology::PLANE, ..run.clone() };
    let edges_matter = !start.topology.is_plane()
        && !forecaster.at(&open(start), &runs.both.generation).await?.cells.is_same_as(&runs.both.cells);
    let runs =
        if edges_matter { runs } else { PieceRuns { both: open(&runs.both), piece: open(&runs.piece) } };
    let board = if edges_matter { board } else { &open(board) };
    let later = tracker.next_whole(&runs, LONGEST_WAIT, LONGEST_WAIT / 4).await?;
    let earlier = changes(tracker, &runs, board).await?;
    let later = changes(tracker, &later.unwrap_or(runs), board).await?;
    let is_stream =
        earlier.zip(later.as_ref()).is_some_and(|(then, now)| now.ships_lost() > then.ships_lost());
    let Some(changes) = later.filter(|it| !it.has_damage && (is_stream || !it.has_debris)) else {
        let was_gun = !grows && forecaster.identify(board, forecaster.budget).await?.kind == Kind::Gun;
        return Ok(if was_gun { Effect::BreaksGun } else { Effect::Other });
    };
    let ships = match is_stream {
        true => AffectedShips::Stream { is_all: !grows },
        false => AffectedShips::Few(ObjectCount::ranked(changes.lost.clone(), &board.rule)),
    };
    Ok(match (changes.ships_lost(), changes.ships_gained) {
        (0, 0) => Effect::Nothing,
        (0, _) => Effect::Other,
        (_, 0) => Effect::Absorbs(ships),
        _ => Effect::Redirects(ships),
    })
}

/// Compares the runs with the board alone, at their next even phase. Returns `None` if the cells cannot be listed.
async fn changes(tracker: &PieceTracker<'_>, runs: &PieceRuns, board: &Moment) -> Result<Option<Changes>> {
    let forecaster = tracker.forecaster;
    let PieceRuns { both, piece } = forecaster.runs_after(runs, runs.both.is_in_odd_phase().into()).await?;
    let alone = forecaster.at(board, &both.generation).await?.cells;
    let (lost, gained) = (alone.difference(&both.cells), both.cells.difference(&alone.union(&piece.cells)));
    let around = lost.bounds().map(|area| alone.cropped(&area.grown(&SHIP_SIZE.unsigned_abs().into())));
    let classify = || {
        let (area, mut census) = (tracker.area(&piece)?, Census::new(tracker.rule));
        let [x, y] = [&area.width, &area.height].map(|side| i32::try_from(side).ok());
        let extent = Extent { first: Point::ORIGIN, last: Point { x: x? - 1, y: y? - 1 } };
        let origin = (area.x, area.y);
        let list = |cells| shape::list(&cells, &origin);
        Some(Changes::of(
            &mut census,
            &list(around.unwrap_or_default())?,
            &list(lost)?,
            &list(gained)?,
            extent,
        ))
    };
    Ok(classify())
}
