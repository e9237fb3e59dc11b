//! Deciding from a soup's readings whether it grows, and so which kind of source to look for.

use super::sources::{GrowingSoup, GrowthKind, UnsettledSoup};
use super::{MOST_CELLS, STRIDE, SoupOutcome, SoupRunner, THOROUGH};
use crate::Result;
use crate::analysis::census::CensusEffort;
use crate::analysis::cycle;
use crate::analysis::identify::{is_quadratic, steady_trend};
use crate::analysis::job::JobContext;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::{self, Point};

/// An oscillator's population repeats up to this many times in its period, once for each way that it is turned.
const MOST_TURNS: usize = 4;
/// With each doubling of its age, steady growth gains twice as many cells as with the last, and an explosion up to four
/// times as many.
const EXPLOSIVE_GAIN: f64 = 2.3;

impl SoupRunner {
    /// Returns how a soup grows, if a replicator, guns or puffers already account for all that goes on in it.
    pub(super) async fn early_growth(
        &mut self,
        context: &JobContext,
        soup: &Cells,
    ) -> Result<Option<GrowingSoup>> {
        let growing = match steady_trend(&self.populations()) {
            Some(trend) if trend.gain > 0 => Some(self.with_sources(context).await?),
            Some(_) => None,
            None => self.replicating(context, soup).await?,
        };
        Ok(growing.filter(GrowingSoup::is_explained))
    }

    /// Works out whether a soup that was given up grows, and how.
    pub(super) async fn classify_growth(
        &mut self,
        context: &JobContext,
        soup: &Cells,
    ) -> Result<SoupOutcome> {
        if let Some(growing) = self.replicating(context, soup).await? {
            return Ok(SoupOutcome::Grows(growing));
        }
        let later = &self.readings[self.readings.len() / 2..];
        let (halfway, last) = (later[0], later[later.len() - 1]);
        if last <= MOST_CELLS && 2 * last <= 3 * halfway {
            return Ok(self.with_long_periods());
        }
        // Steady sources double the population in that time, and an explosion does far more.
        let is_smooth = deepest_fall(later).is_none();
        if is_smooth && (last > MOST_CELLS && last > 3 * halfway || is_quadratic(&self.populations())) {
            return Ok(SoupOutcome::Grows(GrowingSoup::quadratic()));
        }
        let growing = self.with_sources(context).await?;
        if growing.growths.keys().any(GrowthKind::has_source) {
            return Ok(SoupOutcome::Grows(growing));
        }
        Ok(SoupOutcome::Grows(match self.with_one_source(context, soup).await? {
            Some(whole) => whole,
            None if is_smooth && last > MOST_CELLS && self.speeds_up(context, soup).await? => {
                GrowingSoup::quadratic()
            }
            None => growing,
        }))
    }

    /// Runs a soup for twice its age, to tell an explosion that the width of the soup has so far hidden.
    async fn speeds_up(&mut self, context: &JobContext, soup: &Cells) -> Result<bool> {
        let half = (self.readings.len() - 1) / 2;
        let start = self.start(soup);
        let later = cycle::after(context, &start, 4 * half as u64 * STRIDE, self.settings).await?;
        let [early, middle] = [half, 2 * half].map(|at| f64::from(self.readings[at]));
        Ok(later.cells.root().population() as f64 - middle > EXPLOSIVE_GAIN * (middle - early))
    }

    /// Takes a last census of a soup that does not grow, for oscillators as slow as its readings suggest.
    fn with_long_periods(&mut self) -> SoupOutcome {
        let effort = self
            .period_of_readings()
            .map(|period| CensusEffort { longest_period: period * STRIDE as usize * MOST_TURNS, ..THOROUGH });
        match effort.and_then(|effort| self.census.settled(&self.plane.cells(), effort).ok()) {
            Some(ash) => SoupOutcome::Settled { steady_from: self.steady_from(&ash), ash },
            None => SoupOutcome::Unsettled,
        }
    }

    /// Asks Identify about the whole of a soup that grows steadily. A wickstretcher cannot be cut out of its wick.
    async fn with_one_source(&mut self, context: &JobContext, soup: &Cells) -> Result<Option<GrowingSoup>> {
        if steady_trend(&self.populations()).is_none() {
            return Ok(None);
        }
        let (start, cells) = (self.start(soup), self.plane.cells());
        self.unsettled(context, &cells).identify_whole(start).await
    }

    fn start(&self, soup: &Cells) -> Moment {
        Moment { cells: soup.clone(), rule: self.census.rule.to_rule(), ..Moment::default() }
    }

    fn populations(&self) -> Vec<u64> {
        self.readings.iter().map(|&reading| reading.into()).collect()
    }

    fn unsettled<'a>(&'a mut self, context: &'a JobContext, cells: &'a [Point]) -> UnsettledSoup<'a> {
        let Self { settings, census, replicators, .. } = self;
        UnsettledSoup { context, census, replicators, cells, settings: *settings }
    }

    async fn with_sources(&mut self, context: &JobContext) -> Result<GrowingSoup> {
        let (cells, age) = (self.plane.cells(), self.readings.len() as u64 * STRIDE);
        self.unsettled(context, &cells).find_sources(age).await
    }

    /// Looks for a replicator. Its copies wipe each other out now and then, and are easiest to tell from the ash when
    /// they have.
    async fn replicating(&mut self, context: &JobContext, soup: &Cells) -> Result<Option<GrowingSoup>> {
        let (earlier, later) = self.readings.split_at(self.readings.len() / 2);
        let peaks = [earlier, later].map(|half| u64::from(*half.iter().max().unwrap_or(&0)));
        let Some(fall) = deepest_fall(&self.readings).filter(|_| 4 * peaks[1] > 5 * peaks[0]) else {
            return Ok(None);
        };
        let fewest = cycle::after(context, &self.start(soup), fall as u64 * STRIDE, self.settings).await?;
        let cells = shape::list(&fewest.cells, &Default::default()).unwrap_or_default();
        self.unsettled(context, &cells).find_replicator().await
    }
}

/// Finds the reading that is lowest against the highest before it, if it has lost half of that.
fn deepest_fall(readings: &[u32]) -> Option<usize> {
    let shares = readings.iter().scan(1, |peak, &reading| {
        *peak = reading.max(*peak);
        Some(u64::from(reading) * 1024 / u64::from(*peak))
    });
    // The first readings are those of the soup itself, burning down.
    let later = shares.enumerate().skip(readings.len() / 8);
    later.filter(|(_, share)| *share < 512).min_by_key(|(_, share)| *share).map(|(at, _)| at)
}
