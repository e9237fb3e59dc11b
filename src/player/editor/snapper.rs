//! What lets a held part or signal join the circuit on the board: a map of that, and the pull of its ports.

use num_bigint::BigUint;

use super::held::HeldPiece;
use super::piece::BoardPiece;
use crate::analysis::circuit_map::{CircuitMap, CircuitPiece};
use crate::build::snapping::places;
use crate::circuit::Part;
use crate::moment::Moment;
use crate::player::camera::CellPosition;

/// A piece snaps to a place that is this many cells from where the pointer has it.
const PULL: i64 = 5;
/// The editor remembers this many of the user's own parts.
const MOST_OWN_PARTS: usize = 16;

/// The map of the board's circuit, and the user's own parts that it knows.
#[derive(Default)]
pub struct Snapper {
    /// The map and the generation that it shows, unless the board has been changed since.
    pub map: Option<(Option<CircuitMap>, BigUint)>,
    pub own_parts: Vec<Part>,
}

impl Snapper {
    /// Remembers a part that the user has brought, so that it is known in the hand and on the board.
    pub fn learn(&mut self, part: Part) {
        self.own_parts.retain(|known| known.body().phases != part.body().phases);
        self.own_parts.insert(0, part);
        self.own_parts.truncate(MOST_OWN_PARTS);
        self.map = None;
    }

    pub fn current_map(&self) -> Option<&CircuitMap> {
        self.map.as_ref()?.0.as_ref()
    }

    /// Returns what a piece is, measured from a cell, if it is a part or a signal of the board's rule.
    pub fn recognise(
        &self,
        piece: &BoardPiece,
        board: &Moment,
        origin: &CellPosition,
    ) -> Option<CircuitPiece> {
        CircuitMap::suits(board).then(|| CircuitPiece::of(&piece.cells, origin, &self.own_parts))?
    }

    /// Pulls a held piece to a place close by where it joins something. The piece turns to fit, unless the user has
    /// turned it.
    pub fn pull(&self, held: &mut HeldPiece, board: &Moment) -> Option<()> {
        let (map, mut piece) = (self.current_map()?, held.piece.clone());
        piece.wrap_onto(board.topology);
        let piece = self.recognise(&piece, board, &map.origin)?;
        let is_timeless = match &piece {
            // The plain eater is placed by hand for all sorts of ends.
            CircuitPiece::Part(placed) if placed.part.id() == Some("eater") => return None,
            CircuitPiece::Part(placed) => placed.part.period() == 1,
            CircuitPiece::Signal(_) => map.parts.iter().all(|placed| placed.part.period() == 1),
        };
        self.map.as_ref().filter(|(_, generation)| is_timeless || *generation == board.generation)?;
        let near = places(map, &piece, PULL + 2).into_iter().filter(|place| place.distance <= PULL);
        let best = near
            .filter(|it| !it.is_turned || !held.is_turned)
            .min_by_key(|it| it.distance + i64::from(it.is_turned))?;
        held.piece = BoardPiece::around(map.to_cells(&best.cells))?;
        Some(())
    }
}
