//! Moving the board through time, a slice at a time, and watching it as it runs.

mod backfill;
mod fate;
mod graph;
mod limited;
mod pace;
mod seek;
mod settling;
mod work_times;

use std::time::Duration;

use num_bigint::BigUint;

use super::view::BoardView;
use super::wire::{Message, RunSoFar, TaskProgress};
use super::workbench::{Change, Commit, Round, Workbench};
use crate::Result;
use crate::base::numbers::as_float;
use crate::moment::Moment;
use crate::work::clock::Clock;
use backfill::Backfill;
use fate::{BoardFate, FateWatcher};
use graph::PopulationGraph;
use pace::Pace;
use seek::Seek;
use settling::SettlingSearch;
use work_times::WorkTimes;

/// A seek that takes less time than this is not worth a progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(150);
/// A front that took a frame this recently is expected to take another, whose snapshot the observing can share.
const RECENT_FRAME: Duration = Duration::from_millis(150);

/// The part of the player that runs the board, takes it to a generation, and records the run for the time bar.
pub struct Playback {
    /// Whether a run stops when the board dies or freezes.
    pub auto_stop: bool,
    /// The generation at which a run stops.
    pub last_generation: Option<BigUint>,
    /// The generation that the round had reached before it was stored. The graph knows nothing of that.
    pub restored_end: Option<BigUint>,
    /// Whether a run goes back to its start where the pattern's script says so.
    pub may_loop: bool,
    /// The user's own speed, while that of a script takes its place.
    own_speed: Option<Option<f64>>,
    clock: Clock,
    pace: Pace,
    watcher: FateWatcher,
    graph: PopulationGraph,
    backfill: Backfill,
    settling: SettlingSearch,
    times: WorkTimes,
    activity: Activity,
    /// The end of the stride under way.
    goal: Option<BigUint>,
    /// The generation that was last observed.
    observed_at: Option<BigUint>,
    /// The time at which a frame last took a snapshot, which observing can share.
    framed_at: Option<Duration>,
    /// The generation at which the run began.
    started_at: BigUint,
    has_changed: bool,
    has_jumped: bool,
}

/// Whether the board is paused, running, or on its way to a generation.
#[derive(Default)]
enum Activity {
    #[default]
    Paused,
    Running,
    Seeking(Box<Seek>),
}

impl Playback {
    pub fn new(clock: Clock) -> Self {
        Self {
            auto_stop: true,
            last_generation: None,
            restored_end: None,
            may_loop: true,
            own_speed: None,
            clock,
            pace: Pace::default(),
            watcher: FateWatcher::default(),
            graph: PopulationGraph::default(),
            backfill: Backfill::default(),
            settling: SettlingSearch::default(),
            times: WorkTimes::default(),
            activity: Activity::Paused,
            goal: None,
            observed_at: None,
            framed_at: None,
            started_at: BigUint::ZERO,
            has_changed: false,
            has_jumped: false,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.activity, Activity::Running)
    }

    /// Whether the board is on its way to a generation.
    pub fn is_seeking(&self) -> bool {
        matches!(self.activity, Activity::Seeking(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.activity, Activity::Paused)
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    pub fn graph(&self) -> &PopulationGraph {
        &self.graph
    }

    /// Returns the furthest generation of the round that the board has been to.
    pub fn end_of_run(&self, round: &Round) -> BigUint {
        let reached = (&round.now.generation).max(&round.timeline.last_edit().generation);
        self.graph.last_generation().into_iter().chain(&self.restored_end).fold(reached, Ord::max).clone()
    }

    pub fn run_so_far(&self, round: &Round) -> RunSoFar {
        let (first, last) = (round.timeline.earliest(), self.end_of_run(round));
        let edits = round.timeline.edits().map(|edit| &edit.generation).filter(|edit| *edit > first);
        let is_on_the_way =
            |at: &&BigUint| **at > round.timeline.mark_until(&last).generation && **at <= last;
        RunSoFar {
            first: first.to_string(),
            last: last.to_string(),
            elapsed: as_float(&((&round.now.generation).max(first) - first)),
            edits: edits.map(BigUint::to_string).collect(),
            settles_at: self.settling.generation.as_ref().filter(is_on_the_way).map(BigUint::to_string),
        }
    }

    pub fn fate(&self) -> Option<&BoardFate> {
        self.watcher.fate.as_ref()
    }

    /// Returns the progress of the seek under way, once it has lasted long enough to mention.
    pub fn progress(&self, bench: &Workbench) -> Option<TaskProgress> {
        let Activity::Seeking(seek) = &self.activity else { return None };
        ((self.clock)() >= seek.began + PROGRESS_DELAY).then(|| seek.progress(bench))
    }

    /// Whether there is something new to show since this was last asked.
    pub fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Whether a seek of more than one generation has ended since this was last asked.
    pub fn take_jumped(&mut self) -> bool {
        std::mem::take(&mut self.has_jumped)
    }

    /// Whether a run would stop as soon as it began.
    pub fn is_at_standstill(&self, bench: &mut Workbench) -> bool {
        let has_ended = matches!(self.watcher.fate, Some(BoardFate::Died(_) | BoardFate::Frozen(_)));
        self.auto_stop && has_ended && self.loop_end(bench).is_none()
    }

    /// Returns the generation from which a run goes back to its start, if the script has one that is not behind.
    fn loop_end(&self, bench: &mut Workbench) -> Option<BigUint> {
        let (generation, round) = (bench.generation().clone(), bench.round());
        let end = round.script.loops_at.filter(|_| self.may_loop && round.is_untouched()).map(BigUint::from);
        end.filter(|end| *end >= generation && *end > round.timeline.start().generation)
    }

    /// Runs at the speed of a script, until the round ends or the user chooses another.
    pub fn lend_speed(&mut self, speed: f64) {
        let own = self.own_speed.unwrap_or(self.pace.speed());
        self.set_speed(Some(speed));
        self.own_speed = Some(own);
    }

    pub fn has_lent_speed(&self) -> bool {
        self.own_speed.is_some()
    }

    pub fn on_commit(&mut self, &Commit { change, has_new_future, .. }: &Commit, generation: &BigUint) {
        if has_new_future || change == Change::Settled {
            self.graph.forget_after(generation);
            self.restored_end = None;
        }
        if change == Change::Settled {
            return;
        }
        if has_new_future {
            self.settling = SettlingSearch::default();
        }
        // What was known about where the board was heading no longer holds.
        (self.watcher, self.goal, self.observed_at) = (FateWatcher::default(), None, None);
        let ends_journey = self.is_seeking() && change != Change::Replay;
        if ends_journey || matches!(change, Change::Open | Change::Resume | Change::Undo) {
            self.activity = Activity::Paused;
        }
        if let Some(own) = self.own_speed.filter(|_| change.begins_round()) {
            self.set_speed(own);
        }
        if change.begins_round() || change == Change::Undo {
            (self.graph, self.started_at) = Default::default();
            self.pace.restart((self.clock)());
        }
    }

    pub fn start(&mut self, generation: &BigUint) {
        self.started_at = generation.clone();
        self.pace.restart((self.clock)());
        (self.activity, self.goal) = (Activity::Running, None);
    }

    /// Starts to run at this speed, after a whole interval in which to look at the first board.
    pub fn start_at(&mut self, speed: f64, generation: &BigUint) {
        self.start(generation);
        self.pace.begin_at(speed, (self.clock)());
    }

    pub fn stop(&mut self, bench: &mut Workbench) {
        self.has_jumped |= matches!(&self.activity, Activity::Seeking(seek) if seek.is_jump);
        if !matches!(std::mem::take(&mut self.activity), Activity::Paused) {
            bench.mark_revised();
            self.has_changed = true;
        }
    }

    /// Sets the speed in generations a second, where `None` is unlimited.
    pub fn set_speed(&mut self, speed: Option<f64>) {
        self.pace.set_speed(speed, (self.clock)());
        (self.goal, self.own_speed) = (None, None);
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.set_speed(self.pace.scaled(factor));
    }

    /// Starts a seek to a generation, which the next ticks reach.
    pub fn go_to(&mut self, bench: &mut Workbench, target: BigUint) -> Result<()> {
        self.activity = Activity::Seeking(Box::new(Seek::plan(bench, target, (self.clock)())?));
        Ok(())
    }

    pub fn step(&mut self, bench: &mut Workbench) -> Result<()> {
        self.go_to(bench, self.destination(bench) + 1u8)
    }

    /// Starts a seek to the generation before, and says whether the round has one.
    pub fn step_back(&mut self, bench: &mut Workbench) -> Result<bool> {
        let destination = self.destination(bench);
        if destination <= bench.round().timeline.start().generation {
            return Ok(false);
        }
        self.go_to(bench, destination - 1u8).map(|()| true)
    }

    /// Returns the generation that the board is at, or on its way to.
    fn destination(&self, bench: &Workbench) -> BigUint {
        match &self.activity {
            Activity::Seeking(seek) => seek.target.clone(),
            _ => bench.generation().clone(),
        }
    }

    /// Stops, and goes back to the last edit, or from there to the start. Gives a notice if that is not the start.
    pub fn reset(&mut self, bench: &mut Workbench) -> Result<Option<Message>> {
        self.stop(bench);
        let mut round = bench.round().clone();
        let (now, start) = (&round.now.generation, round.timeline.start());
        let target =
            Some(round.timeline.edit_until(now)).filter(|edit| edit.generation < *now).unwrap_or(start);
        if target.generation == *now {
            return Ok(None);
        }
        let notice = (target.generation != start.generation)
            .then(|| Message::notice("Back at your last edit. Reset again for the start of the round."));
        round.move_to(target.clone());
        bench.commit(round, Change::Reset).map(|()| notice)
    }

    /// Does one slice of work, and stops if that fails. Returns how soon there is more, if there is any.
    pub fn tick(&mut self, bench: &mut Workbench) -> Result<Option<Duration>> {
        let began = (self.clock)();
        let outcome = match self.activity {
            Activity::Seeking(_) => self.seek(bench, began),
            _ if self.watcher.is_working() => self.work_out_fate(bench),
            Activity::Paused => return Ok(None),
            Activity::Running if self.is_at_standstill(bench) => {
                self.stop(bench);
                Ok(())
            }
            Activity::Running if self.goal.is_none() && began < self.pace.due() => {
                let is_at_work = self.watcher.fate.is_some() && self.search_for_settling(bench);
                return Ok(Some(if is_at_work { Duration::ZERO } else { self.pace.due() - began }));
            }
            Activity::Running => self.run(bench, began),
        };
        outcome.inspect_err(|_| self.stop(bench)).map(|()| Some(Duration::ZERO))
    }

    /// Does one slice of the backfill, or else of the search for where the run settles. Says whether there was any to
    /// do.
    pub fn work_while_paused(&mut self, bench: &mut Workbench, view: &mut BoardView) -> bool {
        self.graph.note(&bench.round().now);
        let Some(outcome) = self.backfill.work(bench, &self.graph, view.missing_past()) else {
            return self.search_for_settling(bench);
        };
        if let Some(past) = outcome {
            self.graph.fill(&past.populations, bench.generation());
            if !past.moments.is_empty() {
                view.set_past(past.moments);
            }
            self.has_changed = true;
        }
        true
    }

    /// Does one slice of looking for where the run settles, and says whether there was any to do.
    fn search_for_settling(&mut self, bench: &mut Workbench) -> bool {
        let last = self.end_of_run(bench.finished_round());
        let has_worked = self.settling.work(bench, &last);
        self.has_changed |= has_worked && self.settling.generation.is_some();
        has_worked
    }

    fn run(&mut self, bench: &mut Workbench, began: Duration) -> Result<()> {
        let goal = self.goal.take().unwrap_or_else(|| bench.generation() + self.pace.take_stride(began));
        let loop_end = self.loop_end(bench);
        if loop_end.as_ref() == Some(bench.generation()) {
            let mut round = bench.round().clone();
            round.move_to(round.timeline.start().clone());
            return bench.commit(round, Change::Rewind);
        }
        let round = bench.round();
        let scripted = round.script.stops_at.filter(|_| round.is_untouched()).map(BigUint::from);
        let last = self.last_generation.clone().or(scripted.filter(|at| at > bench.generation()));
        let goal = last.iter().chain(&loop_end).fold(goal, |goal, last| goal.min(last.clone()));
        self.advance(bench, &goal, began)?;
        if last.as_ref() == Some(bench.generation()) {
            self.stop(bench);
        }
        self.pace.note((self.clock)(), bench.generation());
        self.goal = (*bench.generation() < goal).then_some(goal);
        let has_time_to_spare = self.goal.is_none() && (self.clock)() < self.pace.due();
        let is_being_framed = self.framed_at.is_some_and(|at| began < at + RECENT_FRAME);
        if has_time_to_spare || !is_being_framed && self.times.can_afford_observing() {
            self.observe(bench);
        }
        Ok(())
    }

    fn seek(&mut self, bench: &mut Workbench, began: Duration) -> Result<()> {
        let Activity::Seeking(seek) = &mut self.activity else { return Ok(()) };
        self.has_changed |= began >= seek.began + PROGRESS_DELAY;
        let target = seek.target.clone();
        if let Some(replay) = &mut seek.replay {
            if replay.advance(bench, &target, self.times.slice())? {
                self.stop(bench);
            }
            return Ok(());
        }
        self.advance(bench, &target, began)?;
        if *bench.generation() == target {
            self.stop(bench);
            self.observe(bench);
        }
        Ok(())
    }

    fn advance(&mut self, bench: &mut Workbench, target: &BigUint, began: Duration) -> Result<()> {
        if self.observed_at.is_none() {
            self.observe(bench);
        }
        let before = bench.generation().clone();
        let spent = bench.advance_toward(target, self.times.slice())?;
        self.times.note_work((self.clock)().saturating_sub(began), spent);
        self.has_changed |= *bench.generation() != before;
        Ok(())
    }

    /// Brings the graph up to date for a frame, and observes the board if there is time for that.
    pub fn prepare_frame(&mut self, bench: &mut Workbench) {
        self.framed_at = Some((self.clock)());
        if !self.is_running() || self.times.can_afford_observing() {
            self.observe(bench);
        }
        let round = bench.round();
        self.graph.note(&round.now);
        self.graph.forget_before(round.timeline.earliest().min(&round.now.generation));
    }

    /// Passes the current generation to the graph, the fate watcher and the timeline.
    fn observe(&mut self, bench: &mut Workbench) {
        if self.observed_at.as_ref() == Some(bench.generation()) {
            return;
        }
        let (began, settings) = ((self.clock)(), bench.settings());
        let round @ Round { now, .. } = bench.round();
        self.graph.note(now);
        // However still the board is, an edit ahead will change it.
        if !round.has_edit_ahead() {
            self.watcher.observe(now, round.timeline.mark_until(&now.generation), settings);
        }
        self.observed_at = Some(now.generation.clone());
        if self.times.take_due_checkpoint() {
            bench.checkpoint();
        }
        self.times.note_observing((self.clock)().saturating_sub(began));
    }

    fn work_out_fate(&mut self, bench: &mut Workbench) -> Result<()> {
        self.watcher.work();
        self.has_changed |= self.watcher.fate.is_some();
        let Some(BoardFate::Died(at) | BoardFate::Frozen(at)) = &self.watcher.fate else { return Ok(()) };
        self.settling.generation.get_or_insert_with(|| at.clone());
        if self.is_running() && self.is_at_standstill(bench) {
            // The cells have been the same since then, so only the count is put back, and never past where it was.
            let mut round = bench.round().clone();
            let generation = at.max((&self.started_at).min(&round.now.generation)).clone();
            round.move_to(Moment { generation, ..round.now.clone() });
            bench.commit(round, Change::Settled)?;
            self.stop(bench);
        }
        Ok(())
    }
}
