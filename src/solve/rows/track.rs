//! Which questions a search by rows serves.

use crate::base::limits::SOLVED_WIDTH;
use crate::solve::question::{Question, SearchSpace, Sought};
use crate::solve::speed::Motion;
use crate::solve::symmetry::SolutionSymmetry;

/// In a box with more free columns than this, there are too many first rows to go through.
const WIDEST_BOX: u32 = 14;

/// A ship's motion, and the columns and rows that it must keep to.
#[derive(Clone, Copy)]
pub struct ShipTrack {
    pub motion: Motion,
    pub width: u32,
    pub height: Option<u32>,
}

impl ShipTrack {
    /// Returns the track of a question, if going by rows is the best way to answer it.
    pub fn of(question: &Question) -> Option<Self> {
        let Question { sought: Sought::Repeating(motion), space: Some(space), symmetry, rule, goal } =
            question
        else {
            return None;
        };
        let (motion, step) = (*motion, motion.shift.y.unsigned_abs());
        match *space {
            SearchSpace::Width(width) => Some(Self { motion, width, height: None }),
            SearchSpace::Box { width, height } => {
                let columns = symmetry.free_columns(width) + motion.shift.x.unsigned_abs();
                // Rows leave out the ships that repeat a section, and go from the back at the speed of light.
                let can_serve = goal.is_first()
                    && (1..motion.period).contains(&step)
                    && columns <= SOLVED_WIDTH
                    && [SolutionSymmetry::NONE, SolutionSymmetry::MIRROR].contains(symmetry)
                    && symmetry.suits(rule);
                // Rows do not foresee the bottom of the box, so a low box is better searched by its columns.
                let is_tall = symmetry.free_columns(width) <= height.min(WIDEST_BOX);
                (can_serve && is_tall).then_some(Self { motion, width, height: Some(height) })
            }
            SearchSpace::Margin(_) | SearchSpace::Like(_) => None,
        }
    }
}
