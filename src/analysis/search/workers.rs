//! Running a search's soups on several threads.
//!
//! Each thread claims a batch of soups and adds them up alone. Batches join the search in order, so that one number
//! says which soups are done.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;

use super::finds::{CommonObjects, PossibleFind};
use super::given::{SoupFeed, SoupText};
use super::{SearchPlan, SearchTotals, SoupSearch, totals};
use crate::analysis::identify::{USUAL_BUDGET, identify};
use crate::analysis::job::{JobContext, complete};
use crate::analysis::soup::SoupRunner;
use crate::base::text::grouped;
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::universe::Settings;
use crate::work::control::{Control, unless_stopped};
use crate::work::ordered;
use crate::{Error, Result};

/// A batch takes about this long, which makes handing it over cheap, and lets all threads end together.
const BATCH_TIME: Duration = Duration::from_millis(20);
/// This budget is enough to follow any soup that settles within a search's own limits.
const TIMING_BUDGET: u64 = 4 * USUAL_BUDGET;

/// What running a search needs besides the search itself.
#[derive(Default)]
pub struct SearchSetup {
    pub settings: Settings,
    /// The soups, if they are given.
    pub feed: Option<SoupFeed>,
    pub wants_finds: bool,
}

/// Some places in the shard that a thread has claimed, with their texts if the soups are given.
struct ClaimedSoups {
    places: Range<u64>,
    texts: Vec<SoupText>,
}

/// The claimed places that were done, and what their soups came to.
#[derive(Default)]
struct SoupBatch {
    places: Range<u64>,
    totals: SearchTotals,
    possible_finds: Vec<PossibleFind>,
    /// What is wrong with the soup after the last one done.
    error: Option<Error>,
}

/// What the threads of a search share.
struct SearchWorkers {
    plan: SearchPlan,
    settings: Settings,
    wants_finds: bool,
    common: OnceLock<CommonObjects>,
    /// The rule that given soups must have.
    expected: Option<TwoStateRule>,
    /// The number of soups to claim next, which follows how long batches take.
    batch_size: AtomicU64,
}

/// Runs the soups that are left. `observe` is often shown the search, with the lines of its new finds.
///
/// Wherever this stops or fails, the search holds a whole number of soups, and can be saved.
pub fn run(
    search: &mut SoupSearch,
    work: SearchSetup,
    control: &Control,
    mut observe: impl FnMut(&SoupSearch, Vec<String>) -> Result<()>,
) -> Result<()> {
    let SearchSetup { settings, mut feed, wants_finds } = work;
    let expected = feed.as_ref().filter(|feed| !feed.overrides_rule).map(|_| search.plan.rule);
    if let Some(feed) = &mut feed {
        skip_done(search, feed, expected, control)?;
    }
    let (plan, mut claimed) = (search.plan.clone(), search.done);
    let threads = (settings.threads as u64).min(plan.share() - search.done) as usize;
    let (common, batch_size) = (OnceLock::new(), 1.into());
    let workers = SearchWorkers { plan, settings, wants_finds, common, expected, batch_size };
    let join = |batches: Vec<SoupBatch>| {
        let (mut finds, mut outcome) = (Vec::new(), Ok(()));
        for SoupBatch { places, totals, possible_finds, error } in batches {
            // A batch that was cut short leaves a gap, and those after it cannot join.
            if places.start == search.done {
                let SoupSearch { plan, totals: before, .. } = &*search;
                finds.extend(possible_finds.iter().filter_map(|find| find.line_if_find(plan, before)));
                search.add(places.end - places.start, totals);
                outcome = outcome.and(error.map_or(Ok(()), Err));
            }
        }
        observe(search, finds).and(outcome)
    };
    let outcome = ordered::map(
        threads,
        control,
        |control| workers.claim(&mut claimed, feed.as_mut(), control),
        |runner, claim, control| workers.run_batch(runner, claim, control),
        join,
    );
    let Some(feed) = feed else { return outcome };
    if feed.has_ended && feed.count == 0 {
        return outcome.and(Err(Error::invalid("there are no soups on standard input")));
    }
    if feed.has_ended && claimed == search.done {
        search.plan.soups = feed.count;
    }
    outcome.and(feed.error.map_or(Ok(()), Err))
}

/// Reads past the given soups that are done, and checks that they are the same.
fn skip_done(
    search: &SoupSearch,
    feed: &mut SoupFeed,
    expected: Option<TwoStateRule>,
    control: &Control,
) -> Result<()> {
    let (SoupSearch { plan, done, .. }, mut digest, mut place) = (search, 0u64, 0);
    while place < *done && !feed.has_ended {
        if let Some(text) = feed.next(plan, true, control) {
            digest = digest.wrapping_add(totals::digest(&text.read(plan.shard.item_at(place), expected)?.0));
            place += 1;
        }
        feed.error.take().map_or(control.check(), Err)?;
    }
    if (place, digest) != (*done, search.totals.digest) {
        let done = grouped(done);
        return Err(Error::invalid(format!(
            "standard input does not begin with the {done} soups that are done; to resume, give the same soups again"
        )));
    }
    Ok(())
}

impl SearchWorkers {
    /// Claims the places from `next` on, unless none are left. Even then a feed is read to its end.
    fn claim(&self, next: &mut u64, feed: Option<&mut SoupFeed>, control: &Control) -> Option<ClaimedSoups> {
        let (mut size, mut texts) =
            (self.batch_size.load(Relaxed).min(self.plan.share() - *next), Vec::new());
        if let Some(feed) = feed {
            // Only the first soup is waited for, so that soups that come slowly are run as they come.
            while (texts.len() as u64) < size.max(1)
                && let Some(text) = feed.next(&self.plan, texts.is_empty(), control)
            {
                texts.push(text);
            }
            size = texts.len() as u64;
        }
        *next += size;
        (size > 0).then(|| ClaimedSoups { places: *next - size..*next, texts })
    }

    /// Runs the soups of a claim with this thread's runner, which is made the first time.
    fn run_batch(
        &self,
        runner: &mut Option<SoupRunner>,
        claim: ClaimedSoups,
        control: &Control,
    ) -> SoupBatch {
        let (began, Range { start, end }) = (Instant::now(), claim.places);
        let mut batch = SoupBatch { places: start..start, ..SoupBatch::default() };
        let outcome = complete(control, async |context| {
            let runner = match runner {
                Some(runner) => runner,
                None => runner.insert(SoupRunner::new(self.plan.rule, self.settings)?),
            };
            self.fill(context, runner, &mut batch, end, &claim.texts).await
        });
        let size = end - start;
        self.batch_size
            .store(if began.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) }, Relaxed);
        SoupBatch { error: unless_stopped(outcome).err(), ..batch }
    }

    /// Adds soups to the batch one by one, so that it is whole wherever the work is stopped.
    async fn fill(
        &self,
        context: &JobContext,
        runner: &mut SoupRunner,
        batch: &mut SoupBatch,
        end: u64,
        texts: &[SoupText],
    ) -> Result<()> {
        let Self { plan, common, .. } = self;
        if self.wants_finds && common.get().is_none() {
            let _ = common.set(CommonObjects::find(context, plan, runner).await?);
        }
        let mut texts = texts.iter();
        for place in batch.places.start..end {
            let named = plan.soup_at(place);
            let (soup, cells) = match texts.next() {
                Some(text) => text.read(named.number, self.expected)?,
                None => (named.clone(), plan.cells_of(&named)?),
            };
            let outcome = runner.run(context, &cells).await;
            let outcome =
                outcome.map_err(|error| error.within(format_args!("soup {}", plan.name_of(&named))))?;
            if let Some(common) = common.get() {
                batch.possible_finds.extend(common.possible_finds(&soup, &outcome, &batch.totals));
            }
            batch.totals.note(&soup, &outcome);
            batch.places.end += 1;
        }
        Ok(())
    }
}

/// Once every soup is done, finds exactly when each of the longest-lived settles.
pub fn finish(search: &mut SoupSearch, settings: Settings, control: &Control) -> Result<()> {
    let SoupSearch { plan, done, totals, is_finished } = search;
    if *is_finished || *done < plan.share() {
        return Ok(());
    }
    // As for the soups themselves, the answer must not depend on the memory that a machine has.
    let alone = Settings { threads: 1, memory: usize::MAX, ..settings };
    let time = |life: &totals::LongLivedSoup, control: &Control| {
        let (None, Ok(cells)) = (life.settles_at, plan.cells_of(&life.soup)) else {
            return Ok(life.settles_at);
        };
        let start = Moment { rule: plan.rule.to_rule(), ..cells.into() };
        // A soup on which Identify fails keeps its estimate, unless the failure is a stop.
        let report = identify(start, TIMING_BUDGET, alone).run(control, "").ok();
        control.check().map(|()| report.and_then(|report| report.settles_at?.to_u64()))
    };
    let times = ordered::map_all(&totals.longest, settings.threads, &control.without_progress(), "", time)?;
    totals.longest.iter_mut().zip(times).for_each(|(life, settles_at)| life.settles_at = settles_at);
    *is_finished = true;
    Ok(())
}
