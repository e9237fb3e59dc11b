//! A HashLife that is kept from one run to the next, for scripts that advance small patterns by the thousand.
//!
//! Such patterns have much in common, so HashLife soon knows most of their futures. It is no match for tiles on fresh
//! chaos, though. So the two take turns of doubling length, and whichever arrives first gives the cells. While HashLife
//! keeps winning, the turns of `auto` get shorter.

use std::sync::Mutex;

use num_bigint::BigUint;
use num_traits::Zero;

use super::Universe;
use crate::Result;
use crate::engine::{Engine, Fuel, HashLife, Setup};
use crate::kernel::BitSquare;
use crate::moment::Moment;
use crate::rule::BitRule;

/// A pattern is small if it has no more leaves than this.
const MOST_LEAVES: u64 = 64;
/// The fuel of the first turn, and of the last. After that `auto` goes on alone.
const FIRST_TURN: u64 = 16_000;
const LAST_TURN: u64 = FIRST_TURN << 10;
const GREATEST_LEAD: u32 = 4;
/// The kept engine takes at most this many bytes, and at most one part in `MEMORY_SHARE` of the memory allowed.
const MOST_BYTES: usize = 128 << 20;
const MEMORY_SHARE: usize = 8;

/// The kept engine, with the rule and the memory that it was made for.
struct KeptHashLife {
    phases: [BitRule; 2],
    memory: usize,
    engine: HashLife<BitSquare>,
    /// How many times the turns of `auto` are halved. Each win adds one, and each loss takes one away.
    lead: u32,
}

static KEPT: Mutex<Option<KeptHashLife>> = Mutex::new(None);

impl Universe {
    /// Works toward a target for a few milliseconds, and returns the moment there if the kept HashLife finds it first.
    pub fn recall(&mut self, target: &BigUint) -> Result<Option<Moment>> {
        let start = self.moment();
        let is_small = start.topology.is_plane() && start.cells.leaf_count() <= MOST_LEAVES;
        let Some(phases) = start.rule.phases().filter(|_| is_small) else { return Ok(None) };
        self.advance_toward(target, Fuel::nanos(FIRST_TURN))?;
        // A thread that finds the engine in use does without it.
        let Some(mut kept) = (self.generation < *target).then(|| KEPT.try_lock().ok()).flatten() else {
            return Ok(None);
        };
        let memory = MOST_BYTES.min(self.settings.memory / MEMORY_SHARE);
        let setup = Setup {
            threads: 1,
            memory,
            ..self.settings.setup(&start.rule, start.topology, &start.generation)
        };
        let known = kept.take().filter(|kept| kept.phases == phases && kept.memory == memory);
        let lead = known.as_ref().map_or(0, |kept| kept.lead);
        let engine =
            known.map_or_else(|| HashLife::new(&Default::default(), &setup, phases), |kept| Ok(kept.engine));
        // An engine that fails has run out of its own small memory, and is dropped.
        let Ok(mut engine) = engine.and_then(|engine| engine.restarted(&start.cells, &setup)) else {
            return Ok(None);
        };
        let (mut remaining, mut turn) = (target - &start.generation, FIRST_TURN);
        while self.generation < *target && turn <= LAST_TURN {
            if engine.advance(&mut remaining, &mut Fuel::nanos(turn), None).is_err() {
                return Ok(None);
            }
            if remaining.is_zero() {
                break;
            }
            turn *= 2;
            self.advance_toward(target, Fuel::nanos(turn >> lead))?;
        }
        let cells = remaining.is_zero().then(|| engine.snapshot());
        let lead = if cells.is_some() { GREATEST_LEAD.min(lead + 1) } else { lead.saturating_sub(1) };
        *kept = Some(KeptHashLife { phases, memory, engine, lead });
        Ok(cells.map(|cells| Moment { cells, generation: target.clone(), ..start }))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cells::tests::seeded;
    use crate::cells::{Cells, Rect};
    use crate::engine::EngineKind;
    use crate::universe::Settings;

    proptest! {
        #![proptest_config(seeded(40))]

        /// Each run is made over and over, so that the kept engine comes to know it.
        #[test]
        fn what_is_recalled_is_what_tiles_give(
            rule in prop::sample::select(vec!["Life", "Life", "HighLife", "B3/S2-i34q", "B013468/S02"]),
            seed: u64,
            first in 0u32..4,
            generations in 0u32..6000,
            memory in prop::sample::select(vec![1usize << 21, 1 << 30]),
        ) {
            let cells = Cells::random(&Rect::centred(12u8, 12u8), 50.0, seed).unwrap();
            let start = Moment { cells, rule: rule.parse().unwrap(), generation: first.into(), ..Moment::default() };
            let (target, settings) = (BigUint::from(first + generations), Settings { memory, ..Settings::default() });
            let tiles = Settings { engine: Some(EngineKind::Tiles), ..Settings::default() };
            let expected = Universe::cells_at(&start, &target, tiles).unwrap();
            for _ in 0..6 {
                let mut universe = Universe::new(&start, settings).unwrap();
                let recalled = universe.recall(&target).unwrap();
                universe.advance_to(&target).unwrap();
                prop_assert!(universe.cells().is_same_as(&expected));
                let is_right = |moment: Moment| moment.cells.is_same_as(&expected) && moment.generation == target;
                prop_assert!(recalled.is_none_or(is_right));
            }
        }
    }
}
