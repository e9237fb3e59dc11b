//! Finding the generation in which a run settles, for its mark on the time bar.
//!
//! Identify does the work, from the round's last mark. Nobody asked for it, so it is given up when it proves costly.

use num_bigint::BigUint;
use num_traits::{CheckedSub, ToPrimitive};

use super::limited::limited;
use crate::analysis::identify::{Identification, identify};
use crate::analysis::job::Job;
use crate::player::workbench::Workbench;

const BUDGETS: std::ops::RangeInclusive<u64> = 64..=1 << 15;
const MOST_LEAVES: u64 = 1024;

/// The search for the generation in which the run settles, and its result.
#[derive(Default)]
pub struct SettlingSearch {
    /// The generation from which the run only repeats, once that is known.
    pub generation: Option<BigUint>,
    /// The generations that the last job was allowed, or `u64::MAX` once no further job could help.
    budget: u64,
    job: Option<Job<Option<Identification>>>,
}

impl SettlingSearch {
    /// Does one slice, if the run up to `last` has not been looked at yet. Says whether there was any to do.
    pub fn work(&mut self, bench: &mut Workbench, last: &BigUint) -> bool {
        if self.job.is_none() && self.generation.is_none() {
            self.plan(bench, last);
        }
        let Some(job) = &mut self.job else { return false };
        match job.work() {
            None => return true,
            Some(Some(report)) if !report.proved => {}
            Some(report) => (self.generation, self.budget) = (report.and_then(|it| it.settles_at), u64::MAX),
        }
        self.job = None;
        true
    }

    fn plan(&mut self, bench: &mut Workbench, last: &BigUint) {
        let (settings, round) = (bench.settings(), bench.finished_round());
        let start = round.timeline.mark_until(last);
        let length = last.checked_sub(&start.generation).unwrap_or_default().to_u32().unwrap_or(u32::MAX);
        // A proof needs some generations beyond the settling, and whole doublings keep the jobs few.
        let budget = (2 * u64::from(length)).next_power_of_two().clamp(*BUDGETS.start(), *BUDGETS.end());
        if length == 0 || budget <= self.budget {
            return;
        }
        self.budget = budget;
        if start.cells.leaf_count() <= MOST_LEAVES {
            self.job = Some(limited(settings, |settings| identify(start.clone(), budget, settings)));
        }
    }
}
