//! The cheapest known way to each object, and the table that holds those of Life.
//!
//! A line of the table has three fields, with tabs between them: the apgcode of what it makes; that of what it starts
//! from, which is empty for nothing; and its stages, with `;` between them. A stage lists its ships as
//! `way,x,y,arrival`. Places count from the corner of the cells that the starting code spells, and times from the end
//! of the stage before.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::movers::Mover;
use super::ships::{Ammunition, Shot};
use super::stage::{ShipStage, pose_all, poses_leaving};
use crate::circuit::Pose;
use crate::format::apgcode;
use crate::rule::BitRule;
use crate::shape::Point;

/// The table of Life, as `gol build recipe --table` prints it.
const TABLE: &str = include_str!("table.tsv");

/// Some stages that turn one object into another. An object is named by its apgcode, and nothing by an empty text.
#[derive(Clone)]
pub struct Conversion {
    pub from: String,
    pub salvos: Vec<Vec<Shot>>,
}

/// A tree of conversions that grows from one object, or from nothing.
#[derive(Clone)]
pub struct RecipeBook {
    pub ammunition: Arc<Ammunition>,
    pub root: String,
    /// The last conversion on the way to each object.
    entries: BTreeMap<String, Conversion>,
}

impl Conversion {
    pub fn ships(&self) -> usize {
        self.salvos.iter().map(Vec::len).sum()
    }

    /// Runs the stages, each from the end of the one before.
    pub fn stages(&self, ammunition: &Ammunition) -> Option<Vec<ShipStage>> {
        let rule = &ammunition.rule;
        let (mut before, mut start) = (apgcode::orbit(&self.from, rule).map(Mover::new), 0);
        let run = |shots: &Vec<Shot>| {
            let stage =
                ShipStage::run(before.take(), shots.iter().map(|&it| ammunition.ship(it)).collect(), rule)?;
            let delayed = stage.posed(Pose::delaying(start));
            (before, start) = (stage.remains(rule), delayed.end(rule));
            Some(delayed)
        };
        self.salvos.iter().map(run).collect()
    }
}

/// Lists the lines of Life's table, each of which comes after the line for what it starts from.
fn table() -> impl Iterator<Item = (&'static str, Conversion)> {
    let shot = |text: &str| {
        let mut numbers = text.split(',').map(|number| number.parse::<i32>().ok());
        let mut next = || numbers.next()?;
        Some(Shot { way: next()? as usize, aim: Point { x: next()?, y: next()? }, arrival: next()?.into() })
    };
    TABLE.lines().filter_map(move |line| {
        let (code, (from, stages)) =
            line.split_once('\t').and_then(|(code, rest)| Some((code, rest.split_once('\t')?)))?;
        let salvos =
            stages.split(';').map(|stage| stage.split_whitespace().filter_map(shot).collect()).collect();
        Some((code, Conversion { from: from.into(), salvos }))
    })
}

/// Whether Life's table has a recipe for the object with this apgcode.
pub fn is_in_table(code: &str) -> bool {
    TABLE.lines().any(|line| line.split('\t').next() == Some(code))
}

impl RecipeBook {
    pub fn new(ammunition: Arc<Ammunition>, root: String) -> Self {
        Self { ammunition, root, entries: BTreeMap::new() }
    }

    /// Takes over each line of Life's table that starts from something known, and is cheaper than the book's own way.
    pub fn learn_table(&mut self) {
        for (code, conversion) in
            table().filter(|_| self.ammunition.rule.bits() == BitRule::LIFE).collect::<Vec<_>>()
        {
            if let Some(cost) = self.cost(&conversion.from) {
                self.offer(code, cost + conversion.ships(), conversion);
            }
        }
    }

    /// Returns the ships that it takes to get from the root to an object, if a way is known.
    pub fn cost(&self, code: &str) -> Option<usize> {
        if code == self.root {
            return Some(0);
        }
        let last = self.entries.get(code)?;
        Some(self.cost(&last.from)? + last.ships())
    }

    /// Lists the objects to which a way is known, the root included, with their costs.
    pub fn costs(&self) -> impl Iterator<Item = (&str, usize)> {
        self.entries.keys().chain([&self.root]).filter_map(|code| Some((code.as_str(), self.cost(code)?)))
    }

    /// Keeps a conversion if it gives a cheaper way to an object. `cost` is at least that of the whole way.
    pub fn offer(&mut self, code: &str, cost: usize, conversion: Conversion) {
        if self.cost(code).is_none_or(|known| cost < known) {
            self.entries.insert(code.into(), conversion);
        }
    }

    /// Runs the stages from the root to an object. They end in the coordinates and the time of the last conversion.
    pub fn stages(&self, code: &str) -> Option<Vec<ShipStage>> {
        if code == self.root {
            return Some(Vec::new());
        }
        let last = self.entries.get(code)?;
        let (mut earlier, own) = (self.stages(&last.from)?, last.stages(&self.ammunition)?);
        if let Some(before) = own[0].before.as_ref().filter(|_| !earlier.is_empty()) {
            earlier = pose_all(&earlier, *poses_leaving(&earlier, before, &self.ammunition.rule).first()?);
        }
        Some([earlier, own].concat())
    }

    /// Writes the book as a table, with the cheapest objects first.
    pub fn to_table(&self) -> String {
        let mut lines = Vec::from_iter(&self.entries);
        lines.sort_by_key(|(code, _)| self.cost(code));
        let shot = |Shot { way, aim, arrival }: &Shot| format!("{way},{},{},{arrival}", aim.x, aim.y);
        let line = |(code, Conversion { from, salvos }): (&String, &Conversion)| {
            let stages = salvos.iter().map(|shots| Vec::from_iter(shots.iter().map(shot)).join(" "));
            format!("{code}\t{from}\t{}\n", Vec::from_iter(stages).join("; "))
        };
        lines.into_iter().map(line).collect()
    }
}
