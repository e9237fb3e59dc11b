//! Racing the engines on the current board.

use std::time::Duration;

use super::Player;
use super::catalogue::engine_choice;
use super::side_job::SideJob;
use super::wire::{self, ComparisonRow, Message, Reply, Task};
use crate::Result;
use crate::analysis::compare::{Comparison, Row};

/// For each engine. Somebody is watching, so it is short.
const TIME_LIMIT: Duration = Duration::from_secs(2);

impl Player {
    pub(super) fn compare(&mut self, generations: &str) -> Result<()> {
        let generations = crate::text::parse_count(generations)?;
        let start = self.simulation.round().document();
        self.start_side_job(Comparison::new(start, generations, self.simulation.settings(), TIME_LIMIT)?);
        Ok(())
    }
}

impl SideJob for Comparison {
    fn work(&mut self, clock: &dyn Fn() -> Duration) -> Result<Option<Message>> {
        Comparison::work(self, clock);
        Ok(self.is_done().then(|| {
            let rows = self.rows().iter().map(wire_row).collect();
            let generations = self.generations().to_string();
            Reply::Comparison(wire::Comparison { generations, rows, agree: self.agrees() }).into()
        }))
    }

    fn task(&self) -> Task {
        let (label, progress) = self.progress();
        Task { label, progress }
    }
}

fn wire_row(row: &Row) -> ComparisonRow {
    let wire::Choice { id, name, summary } = engine_choice(row.engine);
    ComparisonRow {
        engine: id,
        title: name,
        summary,
        generations: row.generations.to_string(),
        finished: row.is_finished,
        seconds: row.time.as_secs_f64(),
        rate: row.rate(),
        bytes: row.bytes,
        refusal: row.refusal.clone(),
        agrees: row.agrees,
    }
}
