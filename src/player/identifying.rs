//! Asking what the board, or the selection, does.

use std::time::Duration;

use num_traits::ToPrimitive;

use super::Player;
use super::side_job::SideJob;
use super::wire::{Message, Reply, Task};
use crate::Result;
use crate::analysis::identify::{Identification, Kind, USUAL_BUDGET, identify};
use crate::analysis::job::Job;
use crate::text::parse_count;
use crate::topology::Topology;

impl Player {
    /// An empty `budget` is the usual one.
    pub(super) fn identify(&mut self, budget: &str) -> Result<()> {
        let budget =
            if budget.is_empty() { USUAL_BUDGET } else { parse_count(budget)?.to_u64().unwrap_or(u64::MAX) };
        let mut subject = self.simulation.round().now.clone();
        if let Ok(piece) = self.selected() {
            (subject.pattern, subject.topology) = (piece.cells, Topology::PLANE);
        }
        self.start_side_job(identify(subject, budget, self.simulation.settings()));
        Ok(())
    }
}

impl SideJob for Job<Result<Identification>> {
    fn work(&mut self, _: &dyn Fn() -> Duration) -> Result<Option<Message>> {
        let reply = |report: Identification| Reply::Identified {
            text: report.to_string(),
            is_unknown: report.kind == Kind::Unknown,
        };
        Ok(Job::work(self).transpose()?.map(|report| reply(report).into()))
    }

    fn task(&self) -> Task {
        Task { label: "Identifying".into(), progress: self.progress() }
    }
}
