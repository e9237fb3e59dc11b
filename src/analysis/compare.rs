//! The same work on every engine: how long each takes, and whether they agree.
//!
//! Each engine runs alone until it arrives or its time is up. The one that got farthest is the referee. It then
//! runs once more, stopping wherever another was cut short, so that those are checked too.

use std::cmp::Reverse;
use std::iter;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::Result;
use crate::engine::{EngineKind, Fuel};
use crate::format::Document;
use crate::universe::{Settings, Universe};

const SLICE: Fuel = Fuel::millis(5);

/// How one engine did.
#[derive(Clone, Default)]
pub struct Row {
    /// `None` is `auto`.
    pub engine: Option<EngineKind>,
    /// Counted from the start of the comparison.
    pub generations: BigUint,
    pub is_finished: bool,
    /// Spent loading the cells and advancing them.
    pub time: Duration,
    /// The most bytes held between slices.
    pub bytes: usize,
    /// Why it could not start, or could not go on.
    pub refusal: Option<String>,
    /// Whether its cells match another engine's, if any other got as far.
    pub agrees: Option<bool>,
    /// Of the last generation reached, if it started.
    fingerprint: Option<u64>,
}

impl Row {
    pub fn id(&self) -> &'static str {
        self.engine.map_or("auto", EngineKind::name)
    }

    pub fn has_run(&self) -> bool {
        self.fingerprint.is_some()
    }

    /// Generations a second. Always finite, so that JSON can carry it.
    pub fn rate(&self) -> f64 {
        let seconds = self.time.as_secs_f64().max(1e-9);
        (self.generations.to_f64().unwrap_or(f64::MAX) / seconds).min(f64::MAX)
    }

    fn awaits_check(&self) -> bool {
        self.agrees.is_none() && !self.generations.is_zero()
    }
}

pub struct Comparison {
    start: Document,
    generations: BigUint,
    settings: Settings,
    time_limit: Duration,
    rows: Vec<Row>,
    stage: Stage,
    /// Only one engine holds memory at a time.
    universe: Option<Universe>,
}

#[derive(Clone, Copy)]
enum Stage {
    Racing(usize),
    Checking { referee: usize, time: Duration },
    Done,
}

impl Comparison {
    /// Each engine gets `time_limit` to take the pattern `generations` further.
    pub fn new(
        start: Document,
        generations: BigUint,
        settings: Settings,
        time_limit: Duration,
    ) -> Result<Self> {
        start.topology.check_fit(&start.pattern)?;
        let engines = EngineKind::ALL.into_iter().map(Some).chain(iter::once(None));
        let rows = engines.map(|engine| Row { engine, ..Row::default() }).collect();
        Ok(Self { start, generations, settings, time_limit, rows, stage: Stage::Racing(0), universe: None })
    }

    pub fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn generations(&self) -> &BigUint {
        &self.generations
    }

    /// Whether no difference was found.
    pub fn agrees(&self) -> bool {
        self.rows.iter().all(|row| row.agrees != Some(false))
    }

    /// What is under way, and the share of the whole that is done.
    pub fn progress(&self) -> (String, f64) {
        let (label, stages, time) = match self.stage {
            Stage::Racing(at) => (format!("Timing {}", self.rows[at].id()), at, self.rows[at].time),
            Stage::Checking { time, .. } => ("Checking that the engines agree".into(), self.rows.len(), time),
            Stage::Done => return ("Done".into(), 1.0),
        };
        let share = time.div_duration_f64(self.time_limit).min(1.0);
        (label, (stages as f64 + share) / (self.rows.len() + 1) as f64)
    }

    /// Does one slice. Time between calls is charged to nobody.
    pub fn work(&mut self, clock: &dyn Fn() -> Duration) {
        match self.stage {
            Stage::Racing(at) => self.race(at, clock),
            Stage::Checking { referee, time } => self.check(referee, time, clock),
            Stage::Done => {}
        }
    }

    /// Runs a row's engine for a slice, toward `generations` past the start. Returns the time taken.
    fn advance(
        &mut self,
        at: usize,
        generations: &BigUint,
        clock: &dyn Fn() -> Duration,
    ) -> (Duration, Result<()>) {
        let began = clock();
        let Document { pattern, rule, topology, generation, .. } = &self.start;
        let settings = Settings { engine: self.rows[at].engine, ..self.settings };
        let start = || Universe::new(pattern.clone(), *rule, *topology, generation.clone(), settings);
        let outcome = self.universe.take().map_or_else(start, Ok).and_then(|universe| {
            self.universe.insert(universe).advance_toward(&(generation + generations), SLICE).map(drop)
        });
        (clock().saturating_sub(began), outcome)
    }

    fn race(&mut self, at: usize, clock: &dyn Fn() -> Duration) {
        let (time, outcome) = self.advance(at, &self.generations.clone(), clock);
        let row = &mut self.rows[at];
        row.time += time;
        row.refusal = outcome.err().map(|error| error.to_string());
        if let Some(universe) = &self.universe {
            row.generations = universe.generation() - &self.start.generation;
            row.is_finished = row.generations == self.generations;
            row.bytes = row.bytes.max(universe.memory());
        }
        if row.is_finished || row.refusal.is_some() || row.time >= self.time_limit {
            row.fingerprint = self.universe.take().map(|mut universe| universe.pattern().fingerprint());
            self.stage = if at + 1 < self.rows.len() { Stage::Racing(at + 1) } else { self.choose_referee() };
        }
    }

    fn choose_referee(&mut self) -> Stage {
        let runners = self.rows.iter().enumerate().filter(|(_, row)| row.has_run());
        let Some((referee, best)) = runners.max_by_key(|(_, row)| (&row.generations, Reverse(row.time)))
        else {
            return Stage::Done;
        };
        self.judge(referee, &best.generations.clone(), best.fingerprint);
        Stage::Checking { referee, time: Duration::ZERO }
    }

    /// Holds the rows that ended at a generation to the referee's cells there.
    fn judge(&mut self, referee: usize, generations: &BigUint, fingerprint: Option<u64>) {
        for at in (0..self.rows.len()).filter(|&at| at != referee) {
            let row = &mut self.rows[at];
            if row.has_run() && row.generations == *generations {
                let agrees = row.fingerprint == fingerprint;
                row.agrees = Some(agrees);
                // One witness clears the referee.
                *self.rows[referee].agrees.get_or_insert(false) |= agrees;
            }
        }
    }

    fn check(&mut self, referee: usize, time: Duration, clock: &dyn Fn() -> Duration) {
        let waiting = self.rows.iter().enumerate().filter(|(at, row)| *at != referee && row.awaits_check());
        let next = waiting.map(|(_, row)| row.generations.clone()).min();
        let Some(next) = next.filter(|_| time < self.time_limit) else { return self.finish() };
        let (slice, Ok(())) = self.advance(referee, &next, clock) else { return self.finish() };
        let target = &self.start.generation + &next;
        if let Some(universe) = self.universe.as_mut().filter(|universe| *universe.generation() == target) {
            let fingerprint = universe.pattern().fingerprint();
            self.judge(referee, &next, Some(fingerprint));
        }
        self.stage = Stage::Checking { referee, time: time + slice };
    }

    fn finish(&mut self) {
        (self.stage, self.universe) = (Stage::Done, None);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    /// A comparison in which every slice takes a second.
    fn compare(generations: u32, seconds: u64, mut meddle: impl FnMut(&mut Comparison)) -> Comparison {
        let start = crate::format::read(b"#CXRLE Gen=7\nx = 3, y = 3\nb2o$2o$bo!").unwrap().document;
        let limit = Duration::from_secs(seconds);
        let mut comparison = Comparison::new(start, generations.into(), Settings::default(), limit).unwrap();
        let (now, mut done) = (Cell::new(0), 0.0);
        while !comparison.is_done() {
            comparison.work(&|| Duration::from_secs(now.replace(now.get() + 1)));
            meddle(&mut comparison);
            assert!((done..=1.0).contains(&comparison.progress().1));
            done = comparison.progress().1;
        }
        comparison
    }

    fn row<'a>(comparison: &'a Comparison, id: &str) -> &'a Row {
        comparison.rows().iter().find(|row| row.id() == id).unwrap()
    }

    #[test]
    fn with_time_enough_every_engine_finishes() {
        let comparison = compare(50, 100, |_| {});
        assert!(comparison.agrees());
        for row in comparison.rows() {
            assert_eq!((&row.generations, row.agrees), (&50u8.into(), Some(true)), "{}", row.id());
            assert!(row.is_finished && row.bytes > 0 && row.rate() == 50.0 / row.time.as_secs_f64());
        }
    }

    #[test]
    fn an_engine_that_is_cut_short_is_checked_where_it_stopped() {
        let comparison = compare(20_000, 4, |_| {});
        let naive = row(&comparison, "naive");
        assert!(!naive.is_finished && naive.refusal.is_none());
        assert_eq!((naive.time.as_secs(), naive.agrees), (4, Some(true)));
    }

    #[test]
    fn wrong_cells_are_noticed_whether_or_not_the_engine_finished() {
        for generations in [50, 20_000] {
            let comparison = compare(generations, 4, |comparison| {
                comparison.rows[0].fingerprint = comparison.rows[0].fingerprint.and(Some(1));
            });
            assert!(!comparison.agrees());
            assert_eq!(comparison.rows()[0].agrees, Some(false));
        }
    }
}
