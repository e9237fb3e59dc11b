//! Building circuits to order: chains of parts, routes for a glider, and loops, oscillators and guns of any period.
//!
//! | Step | Module | Means |
//! |---|---|---|
//! | Join parts port to port, and stop the spare gliders that would do harm | `chain`, `eaters` | Runs of small lists of cells |
//! | Choose reflectors that bring a glider to a lane at a time | `reflectors`, `route` | Arithmetic on poses |
//! | Share the way among the legs, so that nothing collides | `layout` | Geometry |
//! | Put gliders into a loop, and prove its period | `loops` | An engine, which is HashLife for long periods |
//!
//! An oscillator is a reflector whose output is routed to its own input, and a gun is a duplicator with one output
//! routed so. Nothing is handed out before it has been run.

mod chain;
pub mod closing;
mod detour;
mod eaters;
mod layout;
mod loops;
mod periodic;
pub mod recipe;
mod reflectors;
mod route;
pub mod snapping;
#[cfg(test)]
mod tests;

pub use chain::chain;
pub use detour::{Detour, detour};
pub use periodic::{gun, oscillator};

use crate::base::text::grouped;
use crate::cells::Cells;
use crate::circuit::{PlacedPart, Pose, Signal};
use crate::format::Document;
use crate::{Error, Result};

/// The longest period or delay. Eight times as much must leave room in a machine word.
const LONGEST_TIME: u64 = 1_000_000_000_000_000;

/// Something that has been built, and has been run to see that it works.
#[derive(Clone)]
pub struct Construction {
    /// The cells in generation 0, with the summary as a comment.
    pub document: Document,
    pub summary: String,
    pub parts: Vec<PlacedPart>,
    /// The period of an oscillator or a gun.
    pub period: Option<u64>,
    /// The generation in which the signal of a chain or a route arrives.
    pub arrival: Option<u64>,
    /// The signal that goes into a chain.
    pub input: Option<Signal>,
    /// The signals that come out of a chain.
    pub outputs: Vec<Signal>,
}

impl Construction {
    fn new(name: Option<String>, summary: String, cells: Cells, parts: Vec<PlacedPart>) -> Self {
        let document = Document { name, comments: vec![summary.clone()], ..Document::untitled(cells) };
        Self { document, summary, parts, period: None, arrival: None, input: None, outputs: Vec::new() }
    }

    /// Moves everything so that the top-left corner of the live cells is at the origin.
    fn at_origin(mut self) -> Self {
        let cells = &mut self.document.moment.cells;
        let (x, y) = cells.corner();
        let back = Pose { at: [x, y].map(|along| -i64::try_from(along).unwrap_or(0)), ..Pose::default() };
        *cells = cells.shifted(back.at);
        Self { parts: self.parts.iter().map(|part| part.then(back)).collect(), ..self }
    }
}

/// Fails unless a period or a delay is one that can be built for.
fn checked_time(time: u64, noun: &str) -> Result<i64> {
    match time {
        0 => Err(Error::invalid(format!("{noun} is at least 1"))),
        1..=LONGEST_TIME => Ok(time as i64),
        _ => Err(Error::limit(format!("{noun} can be at most {}", grouped(LONGEST_TIME)))),
    }
}
