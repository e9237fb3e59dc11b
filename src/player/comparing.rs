//! Racing the engines on the current board.

use std::time::Duration;

use super::Player;
use super::catalogue::engine_choice;
use super::side_job::SideJob;
use super::wire::{self, ComparisonRow, Message, Reply, Task};
use crate::Result;
use crate::analysis::compare::{Comparison, Race, Row, compare};
use crate::analysis::job::Job;

/// For each engine. Somebody is watching, so it is short.
const TIME_LIMIT: Duration = Duration::from_secs(2);

impl Player {
    pub(super) fn compare(&mut self, generations: &str) -> Result<()> {
        let generations = crate::text::parse_count(generations)?;
        let (start, settings) = (self.simulation.round().now.clone(), self.simulation.settings());
        let clock = self.clock.clone();
        self.start_side_job(compare(Race { start, generations, settings, time_limit: TIME_LIMIT, clock })?);
        Ok(())
    }
}

impl SideJob for Job<Comparison> {
    fn work(&mut self, _: &dyn Fn() -> Duration) -> Result<Option<Message>> {
        Ok(Job::work(self).map(|comparison| {
            let rows = comparison.rows.iter().map(wire_row).collect();
            let generations = comparison.generations.to_string();
            Reply::Comparison(wire::Comparison { generations, rows, agree: comparison.agrees() }).into()
        }))
    }

    fn task(&self) -> Task {
        Task { label: self.stage(), progress: self.progress() }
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
