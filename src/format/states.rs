//! Cell states in a file, brought down to live and dead.

use crate::rule::Markers;
use crate::{Error, Result};

/// The marker state that kills the cells touching it.
const WALL: u32 = 6;

/// Remembers what was lost on the way.
#[derive(Default)]
pub struct States {
    markers: Markers,
    /// Every state but 0 is live.
    are_colours: bool,
    has_walls: bool,
}

impl States {
    pub fn new(markers: Markers) -> Self {
        Self { markers, ..Self::default() }
    }

    pub fn colours() -> Self {
        Self { are_colours: true, ..Self::default() }
    }

    #[inline]
    pub fn is_live(&mut self, state: u32) -> Result<bool> {
        if self.are_colours {
            return Ok(state > 0);
        }
        let states = self.markers.states();
        if state >= states {
            return Err(Error::invalid(format!(
                "a cell has state {state}, but the rule has {states} states"
            )));
        }
        self.has_walls |= state == WALL;
        Ok(state % 2 == 1)
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let warnings = [
            (
                self.markers != Markers::None,
                "marker states are dropped: odd states are read as live, even states as dead",
            ),
            (self.has_walls, "state 6 walls are read as dead cells, so the pattern may evolve differently"),
        ];
        warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into())
    }
}
