//! Putting a network together from cells and their neighbourhoods.

use hashbrown::HashMap;

use super::implications::{self, SLOT_WEIGHTS, SLOTS};
use super::{ALIVE, Constraint, DEAD, FIRST_VARIABLE, Network, SlotUse, Variable};
use crate::rule::BitRule;
use crate::shape::Point;

/// A cell in one generation, which counts from the one that a solution shows.
pub type TimedCell = (u32, Point);

/// A network under construction, with the variable of each cell.
pub struct NetworkBuilder {
    pub network: Network,
    pub needs_dead_rests: bool,
    variables: HashMap<TimedCell, Variable>,
    /// The start of the table for each rule and each way in which slots repeat one another.
    tables: HashMap<(BitRule, [u8; SLOTS]), u32>,
}

impl NetworkBuilder {
    pub fn new() -> Self {
        let constants = vec![0; FIRST_VARIABLE as usize];
        let network = Network { layers: constants.clone(), weights: constants, ..Network::default() };
        Self { network, needs_dead_rests: false, variables: HashMap::new(), tables: HashMap::new() }
    }

    /// Returns a cell's variable. A cell that was never added is dead.
    pub fn variable(&self, cell: TimedCell) -> Variable {
        self.variables.get(&cell).copied().unwrap_or(DEAD)
    }

    /// Gives a cell and its images one new variable, unless they have one. Layers must come in order.
    pub fn add(&mut self, (generation, cell): TimedCell, layer: u32, images: &[Point]) {
        if self.variables.contains_key(&(generation, cell)) {
            return;
        }
        let variable = self.network.variables() as Variable;
        self.network.layers.push(layer);
        self.network.weights.push(0);
        for &image in images.iter().chain([&cell]) {
            if self.variables.insert((generation, image), variable).is_none() && generation == 0 {
                self.network.shown.push((image, variable));
                self.network.weights[variable as usize] += 1;
            }
        }
    }

    /// Demands that nine cells, in reading order, give `next`.
    pub fn constrain(&mut self, rule: &BitRule, square: [Variable; 9], next: Variable) {
        // A slot's number is its bit in a neighbourhood, and the last slot is the next state.
        let mut slots: [Variable; SLOTS] =
            std::array::from_fn(|slot| if slot < 9 { square[8 - slot] } else { next });
        let is_free = |variable: Variable| variable >= FIRST_VARIABLE;
        let first_of =
            |slot: usize| slots.iter().position(|&it| is_free(it) && it == slots[slot]).unwrap_or(slot);
        let firsts: [u8; SLOTS] = std::array::from_fn(|slot| first_of(slot) as u8);
        let mut start = self.table(rule, firsts);
        for (slot, variable) in slots.iter_mut().enumerate() {
            if !is_free(*variable) {
                start += SLOT_WEIGHTS[slot] * (1 + u32::from(*variable == ALIVE));
            }
            if !is_free(*variable) || usize::from(firsts[slot]) != slot {
                *variable = DEAD;
            }
        }
        self.network.constraints.push(Constraint { slots, start });
    }

    /// Returns the start of the table for constraints in which each slot repeats the one that `firsts` names.
    fn table(&mut self, rule: &BitRule, firsts: [u8; SLOTS]) -> u32 {
        *self.tables.entry((*rule, firsts)).or_insert_with(|| {
            let repeats = (0..SLOTS).map(|slot| u16::from(usize::from(firsts[slot]) != slot) << slot).sum();
            let is_allowed = |bits: u16| {
                let bits: u16 = (0..SLOTS).map(|slot| (bits >> firsts[slot] & 1) << slot).sum();
                rule.next(bits & 511) == (bits >> 9 == 1)
            };
            let start = self.network.table.len() as u32;
            let table = implications::tabulate(repeats, &is_allowed);
            if self.needs_dead_rests {
                self.network.dead_rests.extend(implications::dead_rests(&table, repeats));
            }
            self.network.table.extend(table);
            start
        })
    }

    pub fn finish(self) -> Network {
        let mut network = self.network;
        network.shown.sort_unstable();
        let filled = || {
            (0..).zip(&network.constraints).flat_map(|(constraint, Constraint { slots, .. })| {
                let uses = slots.iter().zip(SLOT_WEIGHTS).filter(|(variable, _)| **variable != DEAD);
                uses.map(move |(&variable, weight)| (variable as usize, SlotUse { constraint, weight }))
            })
        };
        let mut ends = vec![0; network.variables() + 1];
        filled().for_each(|(variable, _)| ends[variable] += 1);
        (1..ends.len()).for_each(|variable| ends[variable] += ends[variable - 1]);
        let mut uses = vec![SlotUse::default(); ends[network.variables()] as usize];
        for (variable, slot_use) in filled() {
            ends[variable] -= 1;
            uses[ends[variable] as usize] = slot_use;
        }
        Network { uses, use_starts: ends, ..network }
    }
}
