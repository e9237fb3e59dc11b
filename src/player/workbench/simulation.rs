//! A round with an engine attached.

use num_bigint::BigUint;

use super::round::Round;
use crate::engine::{EngineKind, Fuel};
use crate::moment::Moment;
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// A round, and the engine that runs it.
pub struct Simulation {
    /// The round, whose `now` falls behind the universe until [`Self::round`] is called.
    round: Round,
    settings: Settings,
    /// The loaded engine, which is dropped when the round is replaced and made again by the next step.
    universe: Option<Universe>,
    engine: EngineKind,
}

impl Simulation {
    /// Loads an engine with the round. Fails if the round cannot run with these settings.
    pub fn new(round: Round, settings: Settings) -> Result<Self> {
        let universe = Universe::new(&round.now, settings)?;
        Ok(Self { round, settings, engine: universe.engine(), universe: Some(universe) })
    }

    /// Loads the chosen engine, or else `auto` if that cannot run the round, and then also returns the refusal.
    pub fn with_any_engine(round: &Round, settings: Settings) -> Result<(Self, Option<Error>)> {
        match Self::new(round.clone(), settings) {
            Err(refusal) if settings.engine.is_some() => {
                Ok((Self::new(round.clone(), Settings { engine: None, ..settings })?, Some(refusal)))
            }
            outcome => Ok((outcome?, None)),
        }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn engine(&self) -> EngineKind {
        self.engine
    }

    pub fn generation(&self) -> &BigUint {
        self.universe.as_ref().map_or(&self.round.now.generation, Universe::generation)
    }

    pub fn round(&mut self) -> &Round {
        if let Some(universe) =
            self.universe.as_mut().filter(|universe| *universe.generation() != self.round.now.generation)
        {
            self.round.now = universe.moment();
        }
        &self.round
    }

    /// Returns the round for a change that the engine does not depend on, such as of the name.
    pub fn round_mut(&mut self) -> &mut Round {
        self.round();
        &mut self.round
    }

    /// Returns the next edit that the board has gone back past.
    pub fn edit_ahead(&self) -> Option<&Moment> {
        self.round.timeline.edit_after(self.generation())
    }

    pub fn replace(&mut self, round: Round) {
        (self.round, self.universe) = (round, None);
    }

    /// Keeps the current generation as a checkpoint.
    pub fn checkpoint(&mut self, budget: usize) {
        self.round();
        self.round.timeline.record(&self.round.now, budget);
    }

    pub fn advance_toward(&mut self, target: &BigUint, fuel: Fuel) -> Result<u64> {
        let universe = match &mut self.universe {
            Some(universe) => universe,
            none => none.insert(Universe::new(&self.round.now, self.settings)?),
        };
        let outcome = universe.advance_toward(target, fuel);
        self.engine = universe.engine();
        outcome
    }
}
