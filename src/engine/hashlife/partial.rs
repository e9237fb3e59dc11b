//! The part of a successor that covers a board.
//!
//! What is drawn around a board ends somewhere, and there the cut patterns would turn into costly chaos. So squares are
//! left out unless their middle reaches the board.

use hashbrown::HashMap;

use super::leaf::HashLeaf;
use super::square::PlacedNode;
use super::store::{EMPTY, Id};
use super::successor::NodeStepper;
use crate::cells::Rect;

/// The successors found so far, by the square and by the sides of the board that cross its middle. Squares of one level
/// that are crossed by the same sides are crossed at the same places.
pub type CrossedSuccessors = HashMap<(Id, [bool; 4]), Id>;

/// Returns a successor that is right within `board`, or `None` if the stepper had to stop. `memo` starts empty.
pub fn successor_within(
    stepper: &mut NodeStepper<impl HashLeaf>,
    square: &PlacedNode,
    board: &Rect,
    memo: &mut CrossedSuccessors,
) -> Option<Id> {
    let middle = square.part(EMPTY, 1, 1).area();
    let (right, bottom) = (middle.right(), middle.bottom());
    if right <= board.x || bottom <= board.y || board.right() <= middle.x || board.bottom() <= middle.y {
        return Some(EMPTY);
    }
    let crossings = [middle.x < board.x, middle.y < board.y, board.right() < right, board.bottom() < bottom];
    if crossings == [false; 4] || stepper.is_stepped_whole(square.level) {
        return stepper.successor_among_many(square.id, square.level);
    }
    if let Some(&known) = memo.get(&(square.id, crossings)) {
        return Some(known);
    }
    let mut quarters = stepper.quarter_sources(square.id, square.level)?;
    let eighth = num_bigint::BigInt::from(1) << (square.level - 3);
    for (i, id) in quarters.iter_mut().enumerate().filter(|(_, id)| **id != EMPTY) {
        let (x, y) = (&square.x + &eighth * (1 + i % 2 * 2), &square.y + &eighth * (1 + i / 2 * 2));
        *id = successor_within(stepper, &PlacedNode { id: *id, level: square.level - 1, x, y }, board, memo)?;
    }
    let successor = stepper.join(quarters)?;
    memo.insert((square.id, crossings), successor);
    Some(successor)
}
