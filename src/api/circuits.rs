//! Circuits that are built to order.

use std::fmt;

use serde_json::json;

use super::parts::Port;
use super::resources;
use crate::analysis::circuit_map::CircuitMap;
use crate::analysis::job::{JobContext, complete};
use crate::analysis::parts_seen::PartPlace;
use crate::build::{self, Construction, Detour};
use crate::circuit::Part;
use crate::{Error, Pattern, Result};

/// An oscillator, a gun, a chain or a route, which has been run to see that it works. It prints as its summary.
///
/// ```
/// let gun = gol::Circuit::gun(365)?;
/// let cells = gun.pattern.population();
/// assert_eq!(gun.pattern.advance(3650u32)?.population(), cells + 50u8);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Circuit {
    /// The cells in generation 0, signals included.
    pub pattern: Pattern,
    /// A sentence or two that say what was built.
    pub summary: String,
    /// The parts that it was built from, including any eaters that were added.
    pub parts: Vec<PartPlace>,
    /// The period of an oscillator or a gun.
    pub period: Option<u64>,
    /// The generation in which a route's glider arrives, or a chain's first output comes out.
    pub arrival: Option<u64>,
    /// The signal that goes into a chain.
    pub input: Option<Port>,
    /// The signals that come out of a chain.
    pub outputs: Vec<Port>,
}

impl Circuit {
    /// Builds an oscillator that has exactly this period from generation 0. Period 1 gives a still life.
    ///
    /// # Errors
    /// Fails if the period is 0 or above 10^15.
    pub fn oscillator(period: u64) -> Result<Self> {
        Self::built(async |context| build::oscillator(context, period, resources::settings()).await)
    }

    /// Builds a gun that emits one glider in each period, from generation 0.
    ///
    /// # Errors
    /// Fails if the period is above 10^15, or is below 78 and no built-in gun has it.
    pub fn gun(period: u64) -> Result<Self> {
        Self::built(async |context| build::gun(context, period, resources::settings()).await)
    }

    /// Joins parts port to port, and puts a signal at the first. [`Part::of`] takes the result as one part.
    ///
    /// # Errors
    /// Fails if a part gives another kind of signal than the next takes, or if they are in each other's way.
    pub fn chain(parts: &[Part]) -> Result<Self> {
        build::chain(parts).map(Self::of)
    }

    fn built(work: impl AsyncFnOnce(&JobContext) -> Result<Construction>) -> Result<Self> {
        complete(&resources::control(), work).map(Self::of)
    }

    fn of(Construction { document, summary, parts, period, arrival, input, outputs }: Construction) -> Self {
        let parts = parts.iter().map(|part| PartPlace::of(part, &Default::default())).collect();
        let (input, outputs) = (input.map(Port::of), outputs.into_iter().map(Port::of).collect());
        Self { pattern: Pattern::of(document), summary, parts, period, arrival, input, outputs }
    }

    /// Returns the circuit as `gol build --json` prints it.
    pub fn to_json(&self) -> String {
        let (rle, size) = (self.pattern.to_rle().ok(), self.pattern.area());
        let all = json!({
            "summary": self.summary, "period": self.period, "arrival": self.arrival,
            "population": self.pattern.population().to_string(),
            "width": size.width.to_string(), "height": size.height.to_string(),
            "parts": self.parts, "input": self.input, "outputs": self.outputs, "rle": rle,
        });
        all.to_string()
    }
}

impl fmt::Display for Circuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}

/// The request for reflectors that bring a glider from one lane to another.
///
/// ```
/// let glider: gol::Pattern = "glider".parse()?;
/// let target = glider.transform(gol::Transform::Rot90)?.move_to(-40, 90)?;
/// let route = gol::Route::new(&glider, &target).arrival(2000).build()?;
/// assert!(target.difference(&route.pattern.advance(2000u32)?)?.is_empty());
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Route {
    from: Pattern,
    to: Pattern,
    board: Pattern,
    arrival: Option<u64>,
    period: Option<u64>,
}

impl Route {
    /// Asks for a route from a glider in generation 0 to the place, the heading and the phase of another.
    pub fn new(from: &Pattern, to: &Pattern) -> Self {
        Self { from: from.clone(), to: to.clone(), board: Pattern::default(), arrival: None, period: None }
    }

    /// Sets the generation in which the glider arrives. Without one, it arrives when a small route brings it.
    pub fn arrival(self, generation: u64) -> Self {
        Self { arrival: Some(generation), ..self }
    }

    /// Makes the route fit for a stream of gliders of this period.
    pub fn period(self, period: u64) -> Self {
        Self { period: Some(period), ..self }
    }

    /// Keeps the route clear of a board's cells.
    pub fn around(self, board: &Pattern) -> Self {
        Self { board: board.clone(), ..self }
    }

    /// Builds the route. Its pattern has the reflectors and the first glider in their places, without the board.
    ///
    /// # Errors
    /// Fails with a [`hindrance`](Error::hindrance) if there is no such route, and without one if an end is not one
    /// glider or a pattern is not Life on the plane.
    pub fn build(&self) -> Result<Circuit> {
        let moments = [&self.from, &self.to, &self.board].map(Pattern::moment);
        if !moments.iter().all(|moment| CircuitMap::suits(moment) && moment.topology.is_plane()) {
            return Err(Error::unsupported("a route is built only in Life, on the infinite plane"));
        }
        let [from, to, board] = moments.map(|moment| moment.live_cells());
        let request = Detour { from, to, board, arrival: self.arrival, period: self.period };
        Circuit::built(async |context| build::detour(context, &request, resources::settings()).await)
    }
}
