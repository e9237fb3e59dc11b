//! Editing the cells of a running game one by one.
//!
//! Handing an engine new cells costs as much as the whole board, so edits wait: first in a map, then, once somebody
//! looks at the whole board, in a tree of cells. The engine gets them when it next has to advance.

use hashbrown::HashMap;
use num_bigint::BigUint;

use crate::api::resources;
use crate::base::error::Result;
use crate::cells::{Cells, StatesBuilder};
use crate::rule::Rule;
use crate::universe::Universe;

/// A universe, with the edits that its engine has not been given yet.
pub struct EditableUniverse {
    universe: Universe,
    /// The whole board with the older edits in it, or `None` if the universe has all of those.
    edited: Option<Cells>,
    /// The newest edits, as the state of each cell that was set.
    edits: HashMap<(i64, i64), u8>,
}

impl EditableUniverse {
    pub fn new(universe: Universe) -> Self {
        Self { universe, edited: None, edits: HashMap::new() }
    }

    pub fn generation(&self) -> BigUint {
        self.universe.generation().clone()
    }

    pub fn state(&mut self, x: i64, y: i64) -> u8 {
        let edit = self.edits.get(&(x, y)).copied();
        edit.unwrap_or_else(|| self.cells_before_edits().state(&x.into(), &y.into()))
    }

    pub fn set_state(&mut self, x: i64, y: i64, state: u8) {
        self.edits.insert((x, y), state);
    }

    pub fn cells(&mut self) -> Cells {
        self.merge_edits();
        self.cells_before_edits()
    }

    pub fn population(&mut self, rule: &Rule) -> BigUint {
        self.merge_edits();
        self.edited
            .as_ref()
            .map_or_else(|| self.universe.population(), |cells| rule.live_cells(cells).population())
    }

    pub fn advance_to(&mut self, generation: &BigUint) -> Result<()> {
        self.merge_edits();
        if let Some(cells) = &self.edited {
            self.universe.set_cells(cells.clone())?;
            self.edited = None;
        }
        resources::advance_to(&mut self.universe, generation)
    }

    fn cells_before_edits(&mut self) -> Cells {
        self.edited.clone().unwrap_or_else(|| self.universe.cells())
    }

    fn merge_edits(&mut self) {
        if self.edits.is_empty() {
            return;
        }
        let edits = std::mem::take(&mut self.edits);
        let mut drawn = StatesBuilder::default();
        edits.iter().for_each(|(&(x, y), &state)| drawn.add_cell(x, y, state));
        let cleared =
            Cells::from_coordinates(edits.iter().filter(|(_, state)| **state == 0).map(|(cell, _)| *cell));
        self.edited = Some(self.cells_before_edits().union(&drawn.build()).difference(&cleared));
    }
}
