//! A soup search: which soups it covers, and what it has found in them so far.
//!
//! The soups that are done are always the first of their shard, and totals add up in any order. So neither threads,
//! shards nor interruptions leave a trace in the result.

mod character;
mod finds;
mod given;
mod merge;
mod notable;
mod plan;
mod reading;
mod record;
mod totals;
pub mod workers;

pub use given::{SoupFeed, SoupText};
pub use merge::merge;
pub use plan::{SearchPlan, Soup, SoupSupply};
pub use record::{ObjectEntry, SampledCount, SearchRecord};
use totals::SearchTotals;

use crate::{Error, Result};

/// A soup search, or one shard of it, as far as it has got.
pub struct SoupSearch {
    pub plan: SearchPlan,
    /// How many of the shard's soups are in the totals.
    done: u64,
    totals: SearchTotals,
    /// Whether every soup is done, and the longest-lived have been timed.
    is_finished: bool,
}

impl SoupSearch {
    pub fn new(plan: SearchPlan) -> Self {
        Self { plan, done: 0, totals: SearchTotals::default(), is_finished: false }
    }

    /// Carries this search on under a plan that may differ in the number of soups, and in nothing else.
    pub fn continued(self, plan: &SearchPlan) -> Result<Self> {
        if *plan != (SearchPlan { soups: plan.soups, ..self.plan.clone() }) {
            return Err(Error::invalid(format!("holds another search: {}", self.plan)));
        }
        if self.done > plan.share() {
            return Err(Error::invalid(format!("has already gone further, in its search of {}", self.plan)));
        }
        Ok(Self { is_finished: self.is_finished && *plan == self.plan, plan: plan.clone(), ..self })
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// The number of growing soups that came from a result of version 1, with neither their growth nor their ash.
    pub fn unclassed(&self) -> u64 {
        self.totals.unclassed
    }

    /// Counts the next soup.
    pub fn note(&mut self, soup: &Soup, outcome: &super::soup::SoupOutcome) {
        self.done += 1;
        self.totals.note(soup, outcome);
    }

    /// Adds the totals of the next `soups` soups.
    fn add(&mut self, soups: u64, totals: SearchTotals) {
        self.done += soups;
        self.totals.add(totals);
    }
}
