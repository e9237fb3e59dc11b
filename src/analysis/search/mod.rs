//! A soup search: which soups it covers, and what it has found in them so far.
//!
//! The soups that are done are always the first of their shard, and tallies add up in any order. So neither
//! threads, shards nor interruptions leave a trace in the result.

mod merge;
mod record;
mod shard;
mod tally;
pub mod workers;

use std::fmt::{self, Write};
use std::ops::Range;

use num_traits::ToPrimitive;

pub use merge::merge;
#[cfg(feature = "cli")]
pub use record::Count;
pub use record::Record;
pub use shard::Shard;
pub use tally::Tally;

use super::identify::{USUAL_BUDGET, identify};
use super::job::Job;
use super::soup::SoupRunner;
#[cfg(feature = "cli")]
use crate::Error;
use crate::Result;
use crate::engine::run_all;
use crate::library::soup;
use crate::moment::Moment;
use crate::rule::Rule;
use crate::text::grouped;
use crate::universe::Settings;

/// Enough to follow any soup that settles within a search's own limits.
const TIMING_BUDGET: u64 = 4 * USUAL_BUDGET;

/// The soups to run.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub prefix: String,
    pub rule: Rule,
    /// In all shards together.
    pub soups: u64,
    pub shard: Shard,
}

pub struct Search {
    pub plan: Plan,
    /// How many of the shard's soups are in the tally.
    done: u64,
    tally: Tally,
    /// Every soup is done, and the longest-lived have been timed.
    is_finished: bool,
}

impl Plan {
    /// How many soups fall to this shard.
    pub fn share(&self) -> u64 {
        self.shard.share(self.soups)
    }

    /// Runs the soups at these places in the shard, until `should_stop`. Gives the places that it got through.
    pub fn run(
        &self,
        runner: &mut SoupRunner,
        places: Range<u64>,
        should_stop: impl Fn() -> bool,
    ) -> Result<(Range<u64>, Tally)> {
        let (mut tally, mut name, mut place) = (Tally::default(), self.prefix.clone(), places.start);
        while place < places.end && !should_stop() {
            let index = self.shard.soup_at(place);
            name.truncate(self.prefix.len());
            let _ = write!(name, "{index}");
            let outcome = runner.run(&soup::cells(&name));
            tally.note(index, &outcome.map_err(|error| error.within(format_args!("soup {name}")))?);
            place += 1;
        }
        Ok((places.start..place, tally))
    }

    fn name_of(&self, index: u64) -> String {
        format!("{}{index}", self.prefix)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shard != Shard::WHOLE {
            write!(f, "shard {} of ", self.shard)?;
        }
        let noun = if self.soups == 1 { "soup" } else { "soups" };
        write!(f, "{} {noun} with prefix {:?} in {}", grouped(self.soups), self.prefix, self.rule)
    }
}

impl Search {
    pub fn new(plan: Plan) -> Self {
        Self { plan, done: 0, tally: Tally::default(), is_finished: false }
    }

    /// Carries this search on under a plan that may differ in the number of soups, and in nothing else.
    #[cfg(feature = "cli")]
    pub fn continued(self, plan: &Plan) -> Result<Self> {
        if *plan != (Plan { soups: plan.soups, ..self.plan.clone() }) {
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

    #[cfg(feature = "cli")]
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    /// Adds the tally of the next `soups` soups.
    pub fn add(&mut self, soups: u64, tally: Tally) {
        self.done += soups;
        self.tally.add(tally);
    }

    /// Once every soup is done, finds exactly when each of the longest-lived settles.
    pub fn finish(&mut self, settings: Settings, should_stop: impl Fn() -> bool + Sync) {
        if self.is_finished || self.done < self.plan.share() {
            return;
        }
        let lives: Vec<_> = self.tally.longest.iter_mut().filter(|life| life.settles_at.is_none()).collect();
        let mut has_stopped = vec![false; settings.threads.min(lives.len()).max(1)];
        // As for the soups themselves, the answer must not depend on the memory that a machine has.
        let settings = Settings { threads: 1, memory: usize::MAX, ..settings };
        run_all(&mut has_stopped, lives.into_iter(), |has_stopped, life| {
            let pattern = soup::cells(&self.plan.name_of(life.soup));
            let start = Moment { pattern, rule: self.plan.rule, ..Moment::default() };
            match complete(identify(start, TIMING_BUDGET, settings), &should_stop) {
                Some(report) => life.settles_at = report.ok().and_then(|report| report.settles_at?.to_u64()),
                None => *has_stopped = true,
            }
        });
        self.is_finished = !has_stopped.contains(&true);
    }
}

fn complete<T>(mut job: Job<T>, should_stop: impl Fn() -> bool) -> Option<T> {
    std::iter::from_fn(|| (!should_stop()).then(|| job.work())).flatten().next()
}
