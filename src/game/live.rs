//! A universe with edits that it has not been told about yet.
//!
//! Handing an engine new cells costs as much as the whole board, so edits wait: first in a map, then, once
//! somebody looks at the whole board, in a pattern. The engine hears of them when it next has to move.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::error::Result;
use crate::pattern::Pattern;
use crate::universe::Universe;

pub struct Live {
    universe: Universe,
    edited: Option<Pattern>,
    edits: HashMap<(i64, i64), bool>,
}

impl Live {
    pub fn new(universe: Universe) -> Self {
        Self { universe, edited: None, edits: HashMap::new() }
    }

    pub fn generation(&self) -> BigUint {
        self.universe.generation().clone()
    }

    pub fn get(&mut self, x: i64, y: i64) -> bool {
        let edit = self.edits.get(&(x, y)).copied();
        edit.unwrap_or_else(|| self.before_edits().get(&x.into(), &y.into()))
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) {
        self.edits.insert((x, y), alive);
    }

    pub fn pattern(&mut self) -> Pattern {
        self.merge_edits();
        self.before_edits()
    }

    pub fn population(&mut self) -> BigUint {
        self.merge_edits();
        self.edited.as_ref().map_or_else(|| self.universe.population(), Pattern::population)
    }

    pub fn advance_to(&mut self, generation: &BigUint) -> Result<()> {
        self.merge_edits();
        if let Some(pattern) = &self.edited {
            self.universe.set_pattern(pattern.clone())?;
            self.edited = None;
        }
        self.universe.advance_to(generation)
    }

    fn before_edits(&mut self) -> Pattern {
        self.edited.clone().unwrap_or_else(|| self.universe.pattern())
    }

    fn merge_edits(&mut self) {
        if self.edits.is_empty() {
            return;
        }
        let edits = std::mem::take(&mut self.edits);
        let made = |state| edits.iter().filter(move |(_, alive)| **alive == state).map(|(cell, _)| *cell);
        self.edited = Some(self.before_edits().with_cells(made(true), true).with_cells(made(false), false));
    }
}
