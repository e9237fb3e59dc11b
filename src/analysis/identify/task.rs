//! What the steps of identifying a pattern share.

use std::sync::{Arc, Mutex};

use num_bigint::BigUint;

use super::report::Identification;
use crate::Result;
use crate::analysis::cycle;
use crate::analysis::job::JobContext;
use crate::moment::Moment;
use crate::universe::Settings;

/// What Identify would answer if its job ended now. The job and the front that may stop it each hold a clone.
#[derive(Clone, Default)]
pub struct PartialReport {
    pub(super) start: Moment,
    pub(super) latest: Arc<Mutex<Identification>>,
}

impl PartialReport {
    pub(super) fn set(&self, report: Identification) {
        if let Ok(mut latest) = self.latest.lock() {
            *latest = report;
        }
    }
}

/// The pattern that is being identified, and the means to run it.
#[derive(Clone, Copy)]
pub struct IdentifyTask<'a> {
    pub context: &'a JobContext,
    pub start: &'a Moment,
    /// The most generations of a small pattern that may be followed.
    pub budget: u64,
    pub settings: Settings,
    pub partial: &'a PartialReport,
    /// Whether to work out when and into what the start settles, and not only that it does.
    pub wants_ash: bool,
}

impl IdentifyTask<'_> {
    pub async fn after(&self, moment: &Moment, generations: impl Into<BigUint>) -> Result<Moment> {
        cycle::after(self.context, moment, generations, self.settings).await
    }

    /// Runs the start to the first generation of a cycle of this period, which it is known to be in by `latest`.
    pub async fn cycle_start(&self, period: u64, latest: BigUint) -> Result<Moment> {
        let pair = [self.start.clone(), self.after(self.start, period).await?];
        let are_same = |[a, b]: &[Moment; 2]| a.cells.is_same_as(&b.cells);
        let at = cycle::onset(self.context, pair, latest, self.settings, are_same).await?;
        self.after(self.start, at - &self.start.generation).await
    }
}
