//! Sharing out a search's soups among threads.
//!
//! Each thread claims a batch, runs it alone and sends back its tally. Batches join the search in order, so
//! that one number says which soups are done.

use std::collections::BTreeMap;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;

use super::finds::{Common, Lead};
use super::given::{Feed, SoupText};
use super::{Plan, Search, Tally, tally};
use crate::analysis::identify::{USUAL_BUDGET, identify};
use crate::analysis::job::{Meter, complete};
use crate::analysis::soup::SoupRunner;
use crate::base::text::grouped;
use crate::engine::run_all;
use crate::moment::Moment;
use crate::rule::Rule;
use crate::universe::Settings;
use crate::{Error, Result};

/// Long enough to make handing over a batch cheap, and short enough that all threads end together.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LONGEST_WAIT: Duration = Duration::from_millis(50);
/// Enough to follow any soup that settles within a search's own limits.
const TIMING_BUDGET: u64 = 4 * USUAL_BUDGET;

/// What a run needs besides its search.
#[derive(Default)]
pub struct Work {
    pub settings: Settings,
    /// For a search of given soups.
    pub feed: Option<Feed>,
    pub wants_finds: bool,
}

/// Places in the shard, and what their soups came to.
struct Batch {
    places: Range<u64>,
    tally: Tally,
    leads: Vec<Lead>,
    /// What is wrong with the soup after them.
    fault: Option<Error>,
}

struct Queue {
    plan: Plan,
    settings: Settings,
    wants_finds: bool,
    common: OnceLock<Common>,
    /// The rule that given soups must have.
    expected: Option<Rule>,
    /// The first place that nobody has claimed.
    unclaimed: Mutex<(u64, Option<Feed>)>,
    is_closed: AtomicBool,
}

/// Runs the soups that are left. `goes_on` is often shown the search, with the lines of its new finds, and can stop it.
pub fn run(
    search: &mut Search,
    work: Work,
    mut goes_on: impl FnMut(&Search, Vec<String>) -> bool,
) -> Result<()> {
    let Work { settings, mut feed, wants_finds } = work;
    let expected = feed.as_ref().filter(|feed| !feed.overrides_rule).map(|_| search.plan.rule.clone());
    if let Some(feed) = &mut feed
        && !catch_up(search, feed, expected.as_ref(), &mut goes_on)?
    {
        return Ok(());
    }
    let (plan, unclaimed) = (search.plan.clone(), Mutex::new((search.done, feed)));
    let queue = Queue {
        plan,
        settings,
        wants_finds,
        common: OnceLock::new(),
        expected,
        unclaimed,
        is_closed: false.into(),
    };
    queue.serve(search, goes_on)?;
    let Ok((claimed, Some(feed))) = queue.unclaimed.into_inner() else { return Ok(()) };
    if feed.has_ended && feed.count == 0 {
        return Err(Error::invalid("there are no soups on standard input"));
    }
    if feed.has_ended && claimed == search.done {
        search.plan.soups = feed.count;
    }
    feed.fault.map_or(Ok(()), Err)
}

/// Reads past the given soups that are done, and checks that they are the same. False if it is stopped first.
fn catch_up(
    search: &Search,
    feed: &mut Feed,
    expected: Option<&Rule>,
    goes_on: &mut impl FnMut(&Search, Vec<String>) -> bool,
) -> Result<bool> {
    let (Search { plan, done, .. }, mut digest, mut place) = (search, 0u64, 0);
    while place < *done && !feed.has_ended {
        let until = Instant::now() + LONGEST_WAIT;
        if let Some(text) = feed.next(plan, || Instant::now() > until) {
            digest = digest.wrapping_add(tally::digest(&text.read(plan.shard.soup_at(place), expected)?.0));
            place += 1;
        }
        feed.fault.take().map_or(Ok(()), Err)?;
        if !goes_on(search, Vec::new()) {
            return Ok(false);
        }
    }
    if (place, digest) != (*done, search.tally.digest) {
        let done = grouped(done);
        return Err(Error::invalid(format!(
            "standard input does not begin with the {done} soups that are done; to resume, give the same soups again"
        )));
    }
    Ok(true)
}

impl Queue {
    fn serve(
        &self,
        search: &mut Search,
        mut goes_on: impl FnMut(&Search, Vec<String>) -> bool,
    ) -> Result<()> {
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            // Even with no soup left, a feed must be read to its end.
            let threads = (self.settings.threads as u64).min(search.plan.share() - search.done).max(1);
            let mut outcome = (0..threads).try_for_each(|_| {
                let sender = sender.clone();
                let worker = thread::Builder::new().spawn_scoped(scope, move || {
                    // A thread that vanished with its batch would hold up all the later ones for ever.
                    let worked = panic::catch_unwind(AssertUnwindSafe(|| self.work(&sender)));
                    if let Err(error) =
                        worked.unwrap_or_else(|_| Err(Error::invalid("a thread of the search failed")))
                    {
                        let _ = sender.send(Err(error));
                    }
                });
                worker.map(drop).map_err(|cause| Error::io("cannot start a thread", &cause))
            });
            drop(sender);
            let mut waiting = BTreeMap::new();
            loop {
                match receiver.recv_timeout(LONGEST_WAIT) {
                    Ok(Ok(batch)) => drop(waiting.insert(batch.places.start, batch)),
                    Ok(Err(error)) => outcome = outcome.and(Err(error)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return outcome,
                }
                let mut finds = Vec::new();
                while let Some(Batch { places, tally, leads, fault }) = waiting.remove(&search.done) {
                    finds.extend(leads.iter().filter_map(|lead| lead.judged(&search.plan, &search.tally)));
                    search.add(places.end - places.start, tally);
                    outcome = outcome.and(fault.map_or(Ok(()), Err));
                }
                if !goes_on(search, finds) || outcome.is_err() {
                    self.is_closed.store(true, Relaxed);
                }
            }
        })
    }

    fn work(&self, results: &Sender<Result<Batch>>) -> Result<()> {
        let (mut runner, mut size) = (SoupRunner::new(&self.plan.rule, self.settings)?, 1);
        let is_closed = || self.is_closed.load(Relaxed);
        while let Some((places, texts)) = self.claim(size) {
            let (began, start) = (Instant::now(), places.start);
            let mut batch =
                Batch { places: start..start, tally: Tally::default(), leads: Vec::new(), fault: None };
            let filling =
                async |meter: &Meter| self.fill(meter, &mut runner, &mut batch, places.end, &texts).await;
            batch.fault = complete(filling, is_closed).and_then(Result::err);
            let _ = results.send(Ok(batch));
            size = if began.elapsed() < BATCH_TIME { size * 2 } else { size.div_ceil(2) };
            size = size.min(2 * (places.end - start));
        }
        Ok(())
    }

    /// Adds soups to the batch one by one, so that it is whole wherever this is stopped.
    async fn fill(
        &self,
        meter: &Meter,
        runner: &mut SoupRunner,
        batch: &mut Batch,
        end: u64,
        texts: &[SoupText],
    ) -> Result<()> {
        let Self { plan, common, .. } = self;
        if self.wants_finds && common.get().is_none() {
            let _ = common.set(Common::find(meter, plan, runner).await?);
        }
        let mut texts = texts.iter();
        for place in batch.places.start..end {
            let named = plan.soup_at(place);
            let (soup, cells) = match texts.next() {
                Some(text) => text.read(named.number, self.expected.as_ref())?,
                None => (named.clone(), plan.cells_of(&named)?),
            };
            let outcome = runner.run(meter, &cells).await;
            let outcome =
                outcome.map_err(|error| error.within(format_args!("soup {}", plan.name_of(&named))))?;
            batch
                .leads
                .extend(common.get().iter().flat_map(|common| common.leads(&soup, &outcome, &batch.tally)));
            batch.tally.note(&soup, &outcome);
            batch.places.end += 1;
        }
        Ok(())
    }

    /// Up to so many places, with their texts if the soups are given.
    fn claim(&self, size: u64) -> Option<(Range<u64>, Vec<SoupText>)> {
        let (mut unclaimed, mut texts) = (self.unclaimed.lock().ok()?, Vec::new());
        let ((next, feed), is_closed) = (&mut *unclaimed, || self.is_closed.load(Relaxed));
        let mut size = size.min(self.plan.share() - *next);
        if let Some(feed) = feed {
            // Only the first is waited for, so that soups that come slowly are run as they come.
            while (texts.len() as u64) < size.max(1)
                && let Some(text) = feed.next(&self.plan, || !texts.is_empty() || is_closed())
            {
                texts.push(text);
            }
            size = texts.len() as u64;
        }
        *next += size;
        (size > 0 && !is_closed()).then(|| (*next - size..*next, texts))
    }
}

/// Once every soup is done, finds exactly when each of the longest-lived settles.
pub fn finish(search: &mut Search, settings: Settings, should_stop: impl Fn() -> bool + Sync) {
    let Search { plan, done, tally, is_finished } = search;
    if *is_finished || *done < plan.share() {
        return;
    }
    let lives: Vec<_> = tally.longest.iter_mut().filter(|life| life.settles_at.is_none()).collect();
    let mut has_stopped = vec![false; settings.threads.min(lives.len()).max(1)];
    // As for the soups themselves, the answer must not depend on the memory that a machine has.
    let settings = Settings { threads: 1, memory: usize::MAX, ..settings };
    run_all(&mut has_stopped, lives.into_iter(), |has_stopped, life| {
        let timing = async |meter: &Meter| {
            let start = Moment {
                cells: plan.cells_of(&life.soup).ok()?,
                rule: plan.rule.clone(),
                ..Moment::default()
            };
            meter.wait_for(identify(start, TIMING_BUDGET, settings)).await.ok()?.settles_at?.to_u64()
        };
        match complete(timing, &should_stop) {
            Some(settles_at) => life.settles_at = settles_at,
            None => *has_stopped = true,
        }
    });
    *is_finished = !has_stopped.contains(&true);
}
