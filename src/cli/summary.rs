//! The summary that `gol run` prints, as a table or as JSON.

use std::collections::BTreeMap;
use std::time::Duration;

use num_bigint::BigUint;
use serde_json::{Value, json};

use crate::base::text::grouped;
use crate::cells::{CellTotals, Rect};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::rule::spell_with_grid;

const MOST_LISTED_STATES: usize = 8;

/// The figures that `gol run` reports at its end.
pub struct RunSummary<'a> {
    /// The moment at which the run ended. Only its generation, rule and grid are read, since it may lack its cells.
    pub moment: &'a Moment,
    pub totals: CellTotals,
    pub engine: EngineKind,
    pub elapsed: Duration,
    pub random_seed: Option<u64>,
}

pub fn bounds_json(bounds: &Rect) -> Value {
    json!({
        "x": bounds.x.to_string(),
        "y": bounds.y.to_string(),
        "width": bounds.width.to_string(),
        "height": bounds.height.to_string(),
    })
}

impl RunSummary<'_> {
    /// Returns the summary as JSON. Whole numbers are strings, because they outgrow what most JSON readers hold
    /// exactly.
    pub fn json(&self) -> Value {
        let mut object = json!({
            "generation": self.moment.generation.to_string(),
            "population": self.totals.population.to_string(),
            "bounds": self.totals.bounds.as_ref().map(bounds_json),
            "rule": self.rule(),
            "engine": self.engine.name(),
            "seconds": self.elapsed.as_secs_f64(),
        });
        if let Some(counts) = self.state_counts() {
            let entry = |(state, count): (&u8, &BigUint)| (state.to_string(), count.to_string().into());
            object["states"] = Value::Object(counts.iter().map(entry).collect());
        }
        if let Some(seed) = self.random_seed {
            object["random_seed"] = seed.to_string().into();
        }
        object
    }

    pub fn table(&self) -> String {
        let bounds = self.totals.bounds.as_ref().map_or("none".into(), |Rect { x, y, width, height }| {
            format!("{} x {} from ({x}, {y})", grouped(width), grouped(height))
        });
        let states = self.state_counts().filter(|counts| !counts.is_empty()).map(|counts| {
            let listed = counts
                .iter()
                .take(MOST_LISTED_STATES)
                .map(|(state, count)| format!("{state}: {}", grouped(count)));
            let more =
                counts.len().checked_sub(MOST_LISTED_STATES + 1).map(|more| format!("and {} more", more + 1));
            listed.chain(more).collect::<Vec<_>>().join("  ")
        });
        let rows = [
            ("Generation", grouped(&self.moment.generation)),
            ("Population", grouped(&self.totals.population)),
            ("States", states.unwrap_or_default()),
            ("Bounds", bounds),
            ("Rule", self.rule()),
            ("Engine", self.engine.to_string()),
            ("Time", format!("{:.3} s", self.elapsed.as_secs_f64())),
        ];
        let seed = self.random_seed.map(|seed| ("Random seed", seed.to_string()));
        let rows = rows.into_iter().chain(seed).filter(|(_, value)| !value.is_empty());
        rows.map(|(label, value)| format!("{label:<12} {value}\n")).collect()
    }

    /// Returns the number of cells in each state, or `None` if the rule has only two states.
    fn state_counts(&self) -> Option<&BTreeMap<u8, BigUint>> {
        (self.moment.rule.states() > 2).then_some(&self.totals.states)
    }

    fn rule(&self) -> String {
        spell_with_grid(&self.moment.rule, &self.moment.topology)
    }
}
