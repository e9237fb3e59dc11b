//! What a piece that survives does to the rest, read from the cells that the board lacks or has gained by it.

use std::collections::BTreeMap;

use super::Forecaster;
use super::survival::{PieceTracker, Runs};
use crate::Result;
use crate::analysis::census::{Census, CensusEffort};
use crate::analysis::identify::{Identification, Kind, ObjectCount};
use crate::moment::Moment;
use crate::shape::{self, Extent, Point};
use crate::topology::Topology;

/// With any gap, a gun would take in its whole stream.
const EFFORT: CensusEffort = CensusEffort { longest_period: 32, widest_gap: 0, most_work: 1 << 18 };
/// A ship this near to the piece may be in the midst of being eaten or turned.
const NEAR: i32 = 8;
/// How far a ship may reach from those of its cells that are lost.
pub const SHIP_SIZE: i32 = 16;
/// A stream brings another ship within this many generations.
const LONGEST_WAIT: u64 = 4096;

#[derive(Debug, PartialEq)]
pub enum Effect {
    Absorbs(Ships),
    /// Other ships come out than went in, or the same ones another way.
    Redirects(Ships),
    /// The piece is a gun, and its ships get nowhere.
    IsStopped,
    BreaksGun,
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

/// How a board with the piece differs from the two alone.
pub struct Changes {
    /// The ships of the board that are gone or going, by their codes.
    lost: BTreeMap<String, u64>,
    pub gained: usize,
    /// It has gained cells near the piece that are no ship.
    has_debris: bool,
    /// It has gained such cells further off, or lost any that were no ship.
    has_damage: bool,
}

impl Changes {
    /// All the cells are of an even generation, and `board` has at least those round the `lost` ones.
    pub fn of(census: &mut Census, board: &[Point], [lost, gained]: [&[Point]; 2], piece: Extent) -> Self {
        let mut ships_among = |cells: &[Point]| {
            let ash = census.repeating_groups(cells, EFFORT);
            let groups = ash.0.iter().filter(|(_, group)| group.is_ship());
            let placed = groups.flat_map(|(at, group)| {
                group.objects.iter().map(|(code, it)| (code.clone(), it.placed(0, *at)))
            });
            placed.unzip::<_, _, Vec<_>, Vec<_>>()
        };
        let ((codes, ships), (_, new_ships)) = (ships_among(board), ships_among(gained));
        let mut counts = BTreeMap::new();
        for (code, cells) in codes.iter().zip(&ships) {
            if cells.iter().any(|cell| lost.binary_search(cell).is_ok()) {
                *counts.entry(code.to_string()).or_default() += 1;
            }
        }
        let [in_ships, in_new_ships] = [&ships, &new_ships].map(|ships| shape::joined(ships));
        let others = gained.iter().filter(|cell| in_new_ships.binary_search(cell).is_err());
        let (near, far): (Vec<Point>, Vec<_>) =
            others.partition(|&&cell| piece.gap(Extent::of(&[cell])) <= NEAR);
        let has_damage = !far.is_empty() || lost.iter().any(|cell| in_ships.binary_search(cell).is_err());
        Self { lost: counts, gained: new_ships.len(), has_debris: !near.is_empty(), has_damage }
    }

    fn lost(&self) -> u64 {
        self.lost.values().sum()
    }

    pub fn takes_only_ships(&self) -> bool {
        self.lost() > 0 && !self.has_damage
    }
}

/// `runs` are past all that is new, as `report` has proved of them.
pub(super) async fn find(
    forecaster: &Forecaster<'_>,
    tracker: &PieceTracker<'_>,
    runs: Runs,
    [both, board]: [&Moment; 2],
    report: &Identification,
) -> Result<Effect> {
    let grows = matches!(report.kind, Kind::Gun | Kind::Grows);
    if tracker.is_gun() {
        return Ok(if grows { Effect::Other } else { Effect::IsStopped });
    }
    // Alone, a stream may come round and wreck its gun. If the edges play no part with the piece, they are left out.
    let open = |run: &Moment| Moment { topology: Topology::PLANE, ..run.clone() };
    let edges_matter = !both.topology.is_plane()
        && !forecaster.at(&open(both), &runs[0].generation).await?.cells.same_cells(&runs[0].cells);
    let (runs, board) = if edges_matter { (runs, board) } else { (runs.each_ref().map(open), &open(board)) };
    let later =
        tracker.next_whole(&runs, LONGEST_WAIT, LONGEST_WAIT / 4).await?.unwrap_or_else(|| runs.clone());
    let (earlier, later) =
        (changes(forecaster, tracker, runs, board).await?, changes(forecaster, tracker, later, board).await?);
    let is_stream = earlier.zip(later.as_ref()).is_some_and(|(earlier, later)| later.lost() > earlier.lost());
    let Some(changes) = later.filter(|it| !it.has_damage && (is_stream || !it.has_debris)) else {
        let was_gun = !grows && forecaster.identify(board, forecaster.budget).await?.kind == Kind::Gun;
        return Ok(if was_gun { Effect::BreaksGun } else { Effect::Other });
    };
    let ships = match is_stream {
        true => Ships::Stream { is_all: !grows },
        false => Ships::Few(ObjectCount::ranked(changes.lost.clone(), &board.rule)),
    };
    Ok(match (changes.lost(), changes.gained) {
        (0, 0) => Effect::Nothing,
        (0, _) => Effect::Other,
        (_, 0) => Effect::Absorbs(ships),
        _ => Effect::Redirects(ships),
    })
}

async fn changes(
    forecaster: &Forecaster<'_>,
    tracker: &PieceTracker<'_>,
    runs: Runs,
    board: &Moment,
) -> Result<Option<Changes>> {
    let [both, piece] = forecaster.after(&runs, runs[0].is_in_odd_phase().into()).await?;
    let alone = forecaster.at(board, &both.generation).await?.cells;
    let (lost, gained) = (alone.difference(&both.cells), both.cells.difference(&alone.union(&piece.cells)));
    let around = lost.bounds().map(|area| alone.cropped(&area.grown(&SHIP_SIZE.unsigned_abs().into())));
    let objects_and_rest = || {
        let (area, mut census) = (tracker.area(&piece)?, Census::new(tracker.rule));
        let last =
            Point { x: i32::try_from(&area.width).ok()? - 1, y: i32::try_from(&area.height).ok()? - 1 };
        let origin = (area.x, area.y);
        let [around, lost, gained] =
            [around.unwrap_or_default(), lost, gained].map(|it| shape::list(&it, &origin));
        Some(Changes::of(&mut census, &around?, [&lost?, &gained?], Extent { first: Point::ORIGIN, last }))
    };
    Ok(objects_and_rest())
}
