//! Turning a board together with its cells.

use super::{Axis, Surface, Topology};
use crate::cells::Transform;

impl Topology {
    /// Returns the board on which turned cells do what they did on this one, if there is such a grid.
    pub(crate) fn turned(&self, turn: Transform) -> Option<Self> {
        let (swaps_axes, mirrors_x, mirrors_y) = (turn.swaps_axes(), turn.mirrors_x(), turn.mirrors_y());
        let surface = match self.surface {
            Surface::Walled | Surface::Cross => self.surface,
            Surface::Torus { shift_x, shift_y } => {
                let (x, y) = if swaps_axes { (shift_y, shift_x) } else { (shift_x, shift_y) };
                let sign = if mirrors_x == mirrors_y { 1 } else { -1 };
                Surface::Torus { shift_x: sign * x, shift_y: sign * y }
            }
            Surface::Klein { mirrored, shifted } => {
                let is_x = (mirrored == Axis::X) != swaps_axes;
                // A Klein bottle's shift can be written in one direction only.
                if shifted && (if is_x { mirrors_x } else { mirrors_y }) {
                    return None;
                }
                Surface::Klein { mirrored: if is_x { Axis::X } else { Axis::Y }, shifted }
            }
            // A sphere's poles are the top-left and bottom-right corners.
            Surface::Sphere => (mirrors_x == mirrors_y).then_some(Surface::Sphere)?,
        };
        let (width, height) = if swaps_axes { (self.height, self.width) } else { (self.width, self.height) };
        Some(Self::new(surface, width, height))
    }
}
