//! The automatic engine for bounded boards: dense, until the board is seen to repeat.
//!
//! Fingerprints are taken at uneven intervals, so that a cycle of length n shows up after about the square root
//! of n of them. A match is then proved by running that distance once more and comparing every cell.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::Zero;

use crate::Result;
use crate::engine::{Engine, EngineKind, Fuel, Setup, at_most};
use crate::numbers::scattered;
use crate::pattern::Pattern;

/// The least generations between fingerprints, which keeps them to a small share of the work.
const INTERVAL: u64 = 4096;
const MOST_SIGHTINGS: usize = 1 << 16;

pub struct Skipping {
    engine: Box<dyn Engine>,
    /// Generations actually computed.
    elapsed: u64,
    /// When to look next. Always even, so that B0 rules are compared in the same phase.
    look_at: u64,
    knowledge: Knowledge,
}

enum Knowledge {
    /// When each fingerprint was seen.
    Searching(HashMap<u64, u64>),
    Proving {
        cells: Pattern,
        length: u64,
    },
    /// A multiple of the period.
    Cycle(u64),
}

impl Skipping {
    pub fn new(pattern: &Pattern, setup: Setup) -> Result<Self> {
        let engine = EngineKind::Dense.start(pattern, setup)?;
        Ok(Self { engine, elapsed: 0, look_at: INTERVAL, knowledge: Knowledge::Searching(HashMap::new()) })
    }

    fn look(&mut self) {
        let now = self.engine.snapshot();
        let fingerprint = now.fingerprint();
        let uneven = scattered(self.elapsed, INTERVAL);
        self.look_at = self.elapsed + INTERVAL + (uneven & !1);
        match &mut self.knowledge {
            Knowledge::Searching(sightings) => {
                if sightings.len() == MOST_SIGHTINGS {
                    sightings.clear();
                }
                if let Some(earlier) = sightings.insert(fingerprint, self.elapsed) {
                    let length = self.elapsed - earlier;
                    (self.knowledge, self.look_at) =
                        (Knowledge::Proving { cells: now, length }, self.elapsed + length);
                }
            }
            Knowledge::Proving { cells, length } if cells.same_cells(&now) => {
                (self.knowledge, self.look_at) = (Knowledge::Cycle(*length), u64::MAX);
            }
            _ => self.knowledge = Knowledge::Searching(HashMap::new()),
        }
    }
}

impl Engine for Skipping {
    fn advance(&mut self, remaining: &mut BigUint, fuel: &mut Fuel) -> Result<()> {
        while !remaining.is_zero() && !fuel.is_spent() {
            if self.elapsed == self.look_at {
                self.look();
            }
            if let Knowledge::Cycle(length) = self.knowledge {
                *remaining %= length;
            }
            let wanted = at_most(remaining, self.look_at - self.elapsed);
            let mut left = BigUint::from(wanted);
            let outcome = self.engine.advance(&mut left, fuel);
            let done = wanted - at_most(&left, wanted);
            self.elapsed += done;
            *remaining -= done;
            outcome?;
        }
        Ok(())
    }

    fn snapshot(&mut self) -> Pattern {
        self.engine.snapshot()
    }

    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn memory(&self) -> usize {
        self.engine.memory()
    }
}
