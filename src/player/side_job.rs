//! Long work that reads the board and leaves it as it is: Identify and the engine race.
//!
//! One job runs at a time, a slice a tick while the board is paused, and shows as the status's task. Stop, a move
//! through time or a change to the board cancels it.

use std::time::Duration;

use num_traits::ToPrimitive;

use super::catalogue::engine_choice;
use super::wire::{self, ComparisonRow, Message, Reply, Task};
use super::workbench::Workbench;
use crate::Result;
use crate::analysis::compare::{self, Race, Row};
use crate::analysis::identify::{self, Kind, USUAL_BUDGET};
use crate::analysis::job::Job;
use crate::clock::Clock;
use crate::count::parse_count;
use crate::pattern::Rect;
use crate::topology::Topology;

/// For each engine in a race. Somebody is watching, so it is short.
const TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct SideJob {
    /// Shown unless the job names its stages.
    label: String,
    job: Job<Result<Message>>,
}

impl SideJob {
    /// Asks what the selection, or else the board, does. An empty `budget` is the usual one.
    pub fn identify(bench: &mut Workbench, selection: Option<&Rect>, budget: &str) -> Result<Self> {
        let budget =
            if budget.is_empty() { USUAL_BUDGET } else { parse_count(budget)?.to_u64().unwrap_or(u64::MAX) };
        let mut subject = bench.round().now.clone();
        if let Some(selection) = selection {
            (subject.pattern, subject.topology) = (subject.pattern.cropped(selection), Topology::PLANE);
        }
        let job = identify::identify(subject, budget, bench.settings()).map(|report| {
            let report = report?;
            Ok(Reply::Identified { text: report.to_string(), is_unknown: report.kind == Kind::Unknown }
                .into())
        });
        Ok(Self { label: "Identifying".into(), job })
    }

    /// Races the engines from the current board.
    pub fn compare(bench: &mut Workbench, generations: &str, clock: Clock) -> Result<Self> {
        let (generations, settings) = (parse_count(generations)?, bench.settings());
        let race =
            Race { start: bench.round().now.clone(), generations, settings, time_limit: TIME_LIMIT, clock };
        let job = compare::compare(race)?.map(|comparison| {
            let rows = comparison.rows.iter().map(wire_row).collect();
            let generations = comparison.generations.to_string();
            Ok(Reply::Comparison(wire::Comparison { generations, rows, agree: comparison.agrees() }).into())
        });
        Ok(Self { label: "Comparing the engines".into(), job })
    }

    /// Does one slice, and gives the answer once there is one.
    pub fn work(&mut self) -> Option<Result<Message>> {
        self.job.work()
    }

    pub fn task(&self) -> Task {
        Task { label: self.job.stage().unwrap_or_else(|| self.label.clone()), progress: self.job.progress() }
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
