//! Giving every engine the same work, to see how long each takes and whether they agree.
//!
//! Each engine runs alone until it arrives or its time is up. The one that got farthest is the *reference*. It then
//! runs once more, stopping wherever another was cut short, so that those are checked too.

use std::cmp::Reverse;
use std::iter;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::Zero;

use super::job::{Job, JobContext};
use crate::base::numbers::as_float;
use crate::engine::{EngineKind, Fuel};
use crate::moment::Moment;
use crate::universe::{Settings, Universe};
use crate::work::clock::Clock;
use crate::{Error, Result};

const SLICE: Fuel = Fuel::millis(5);
/// There is a stage for each engine, one for `auto` and one for the check.
const STAGES: usize = EngineKind::ALL.len() + 2;

/// How one engine did in a race.
#[derive(Clone, Default)]
pub struct EngineResult {
    /// The engine, or `None` for `auto`.
    pub engine: Option<EngineKind>,
    /// The generations that the engine ran, counted from the start of the race.
    pub generations: BigUint,
    pub is_finished: bool,
    /// The time spent on loading the cells and advancing them.
    pub time: Duration,
    /// The most bytes held between slices.
    pub bytes: usize,
    /// Why the engine could not start, or could not go on.
    pub refusal: Option<Error>,
    /// Whether the engine's cells match another engine's, if any other got as far.
    pub agrees: Option<bool>,
    /// The fingerprint of the last generation reached, if the engine started.
    fingerprint: Option<u64>,
}

impl EngineResult {
    pub fn id(&self) -> &'static str {
        self.engine.map_or("auto", EngineKind::name)
    }

    pub fn has_run(&self) -> bool {
        self.fingerprint.is_some()
    }

    /// The generations run in a second. The rate is always finite, so that JSON can carry it.
    pub fn rate(&self) -> f64 {
        let seconds = self.time.as_secs_f64().max(1e-9);
        (as_float(&self.generations) / seconds).min(f64::MAX)
    }

    fn awaits_check(&self) -> bool {
        self.agrees.is_none() && !self.generations.is_zero()
    }
}

/// The results of a race, with a row for each engine.
pub struct EngineComparison {
    /// The generations that were asked for.
    pub generations: BigUint,
    pub rows: Vec<EngineResult>,
}

impl EngineComparison {
    /// Whether no difference was found.
    pub fn agrees(&self) -> bool {
        self.rows.iter().all(|row| row.agrees != Some(false))
    }
}

/// The work that every engine is given.
pub struct Race {
    pub start: Moment,
    /// The generations to run from the start.
    pub generations: BigUint,
    pub settings: Settings,
    /// The most time that each engine gets. The time between slices is charged to none of them.
    pub time_limit: Duration,
    pub clock: Clock,
}

/// Starts the job that runs a race. Fails if the start does not fit its board.
pub fn compare(race: Race) -> Result<Job<EngineComparison>> {
    race.start.topology.check_fit(&race.start.cells)?;
    Ok(Job::new(async move |context| {
        let mut rows = race.time_all(&context).await;
        race.check(&context, &mut rows).await;
        EngineComparison { generations: race.generations, rows }
    }))
}

impl Race {
    /// Times the engines one after another, so that only one holds memory at a time.
    async fn time_all(&self, context: &JobContext) -> Vec<EngineResult> {
        let mut rows = Vec::new();
        for engine in EngineKind::ALL.into_iter().map(Some).chain(iter::once(None)) {
            rows.push(self.time(context, rows.len(), engine).await);
        }
        rows
    }

    async fn time(&self, context: &JobContext, stage: usize, engine: Option<EngineKind>) -> EngineResult {
        let (mut row, mut universe) = (EngineResult { engine, ..EngineResult::default() }, None);
        context.set_stage(format!("Timing {}", row.id()));
        while !row.is_finished && row.refusal.is_none() && row.time < self.time_limit {
            self.pause(context, stage, row.time).await;
            let outcome = self.run_slice(engine, &mut universe, &self.generations, &mut row.time);
            row.refusal = outcome.err();
            if let Some(universe) = &universe {
                row.generations = universe.generation() - &self.start.generation;
                row.is_finished = row.generations == self.generations;
                row.bytes = row.bytes.max(universe.memory());
            }
        }
        EngineResult { fingerprint: universe.map(|mut universe| universe.cells().fingerprint()), ..row }
    }

    /// Compares each row with the reference's cells, for as long as one more time limit lasts.
    async fn check(&self, context: &JobContext, rows: &mut [EngineResult]) {
        let runners = rows.iter().enumerate().filter(|(_, row)| row.has_run());
        let Some((reference, best)) = runners.max_by_key(|(_, row)| (&row.generations, Reverse(row.time)))
        else {
            return;
        };
        let EngineResult { engine, generations, fingerprint, .. } = best.clone();
        check_rows_at(rows, reference, &generations, fingerprint);

        context.set_stage("Checking that the engines agree".into());
        let (mut universe, mut time) = (None, Duration::ZERO);
        while time < self.time_limit
            && let Some(stop) = next_unchecked(rows, reference)
        {
            self.pause(context, rows.len(), time).await;
            match self.run_slice(engine, &mut universe, &stop, &mut time) {
                Ok(universe) if *universe.generation() == &self.start.generation + &stop => {
                    check_rows_at(rows, reference, &stop, Some(universe.cells().fingerprint()));
                }
                Ok(_) => {}
                Err(_) => return,
            }
        }
    }

    /// Reports the progress at `time` into a stage, and ends the slice.
    async fn pause(&self, context: &JobContext, stage: usize, time: Duration) {
        context.set_progress((stage as f64 + time.div_duration_f64(self.time_limit)) / STAGES as f64);
        context.pause().await;
    }

    /// Runs an engine toward `generations` past the start, loading it first if need be, and adds to its `time`.
    fn run_slice<'a>(
        &self,
        engine: Option<EngineKind>,
        universe: &'a mut Option<Universe>,
        generations: &BigUint,
        time: &mut Duration,
    ) -> Result<&'a mut Universe> {
        let began = (self.clock)();
        let load = || Universe::new(&self.start, Settings { engine, ..self.settings });
        let outcome = universe.take().map_or_else(load, Ok).and_then(|loaded| {
            let universe = universe.insert(loaded);
            universe.advance_toward(&(&self.start.generation + generations), SLICE)?;
            Ok(universe)
        });
        *time += (self.clock)().saturating_sub(began);
        outcome
    }
}

/// Finds the earliest generation at which an engine stopped and has not been checked.
fn next_unchecked(rows: &[EngineResult], reference: usize) -> Option<BigUint> {
    let waiting = rows.iter().enumerate().filter(|(at, row)| *at != reference && row.awaits_check());
    waiting.map(|(_, row)| &row.generations).min().cloned()
}

/// Compares the rows that ended after `generations` with the reference's fingerprint there.
fn check_rows_at(
    rows: &mut [EngineResult],
    reference: usize,
    generations: &BigUint,
    fingerprint: Option<u64>,
) {
    for at in (0..rows.len()).filter(|&at| at != reference) {
        let row = &mut rows[at];
        if row.has_run() && row.generations == *generations {
            let agrees = row.fingerprint == fingerprint;
            row.agrees = Some(agrees);
            // The reference counts as right once any other engine agrees with it.
            *rows[reference].agrees.get_or_insert(false) |= agrees;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

    use super::*;

    /// A race in which every slice takes a second.
    fn race(generations: u32, seconds: u64) -> Race {
        let now = AtomicU64::new(0);
        Race {
            start: crate::format::read(b"#CXRLE Gen=7\nx = 3, y = 3\nb2o$2o$bo!").unwrap().document.moment,
            generations: generations.into(),
            settings: Settings::default(),
            time_limit: Duration::from_secs(seconds),
            clock: Arc::new(move || Duration::from_secs(now.fetch_add(1, Relaxed))),
        }
    }

    fn finish(mut job: Job<EngineComparison>) -> EngineComparison {
        let mut done = 0.0;
        loop {
            if let Some(comparison) = job.work() {
                return comparison;
            }
            assert!((done..=1.0).contains(&job.progress()));
            done = job.progress();
        }
    }

    fn row<'a>(comparison: &'a EngineComparison, id: &str) -> &'a EngineResult {
        comparison.rows.iter().find(|row| row.id() == id).unwrap()
    }

    #[test]
    fn with_time_enough_every_engine_finishes() {
        let comparison = finish(compare(race(50, 100)).unwrap());
        assert!(comparison.agrees());
        for row in &comparison.rows {
            assert_eq!((&row.generations, row.agrees), (&50u8.into(), Some(true)), "{}", row.id());
            assert!(row.is_finished && row.bytes > 0 && row.rate() == 50.0 / row.time.as_secs_f64());
        }
    }

    #[test]
    fn an_engine_that_is_cut_short_is_checked_where_it_stopped() {
        let comparison = finish(compare(race(20_000, 4)).unwrap());
        let naive = row(&comparison, "naive");
        assert!(!naive.is_finished && naive.refusal.is_none());
        assert_eq!((naive.time.as_secs(), naive.agrees), (4, Some(true)));
    }

    #[test]
    fn wrong_cells_are_noticed_whether_or_not_the_engine_finished() {
        for generations in [50, 20_000] {
            let race = race(generations, 4);
            let comparison = finish(Job::new(async move |context| {
                let mut rows = race.time_all(&context).await;
                rows[0].fingerprint = Some(1);
                race.check(&context, &mut rows).await;
                EngineComparison { generations: race.generations, rows }
            }));
            assert!(!comparison.agrees());
            assert_eq!(comparison.rows[0].agrees, Some(false));
        }
    }
}
