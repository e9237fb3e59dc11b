//! Moving the board through time, a slice at a time, and watching it as it runs.

mod effort;
mod graph;
mod hindsight;
mod journey;
mod limited;
mod pace;
mod settling;
mod watch;

use std::time::Duration;

use num_bigint::BigUint;

use super::view::View;
use super::wire::{Message, Run, TaskProgress};
use super::workbench::{Change, Commit, Round, Workbench};
use crate::Result;
use crate::base::numbers::as_float;
use crate::moment::Moment;
use crate::work::clock::Clock;
use effort::Effort;
use graph::Graph;
use hindsight::Hindsight;
use journey::Journey;
use pace::Pace;
use settling::Settling;
use watch::{Finding, Watch};

/// Shorter journeys are not worth a progress bar.
const PATIENCE: Duration = Duration::from_millis(150);
/// A front that took a frame this recently is expected to take another, whose snapshot the observing can share.
const RECENT_FRAME: Duration = Duration::from_millis(150);

pub struct Playback {
    /// Whether a run stops when the board dies or freezes.
    pub auto_stop: bool,
    /// A run stops at this generation.
    pub last_generation: Option<BigUint>,
    /// How far the round had run before it was stored. The graph knows nothing of that.
    pub restored_end: Option<BigUint>,
    clock: Clock,
    pace: Pace,
    watch: Watch,
    graph: Graph,
    hindsight: Hindsight,
    settling: Settling,
    effort: Effort,
    activity: Activity,
    /// The end of the stride under way.
    goal: Option<BigUint>,
    looked_at: Option<BigUint>,
    /// When a frame last took a snapshot, which looking can share.
    framed_at: Option<Duration>,
    /// Where the run began.
    started_at: BigUint,
    has_news: bool,
    has_leapt: bool,
}

#[derive(Default)]
enum Activity {
    #[default]
    Paused,
    Running,
    Seeking(Box<Journey>),
}

impl Playback {
    pub fn new(clock: Clock) -> Self {
        Self {
            auto_stop: true,
            last_generation: None,
            restored_end: None,
            clock,
            pace: Pace::default(),
            watch: Watch::default(),
            graph: Graph::default(),
            hindsight: Hindsight::default(),
            settling: Settling::default(),
            effort: Effort::default(),
            activity: Activity::Paused,
            goal: None,
            looked_at: None,
            framed_at: None,
            started_at: BigUint::ZERO,
            has_news: false,
            has_leapt: false,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.activity, Activity::Running)
    }

    /// Whether it is on its way to a generation.
    pub fn is_seeking(&self) -> bool {
        matches!(self.activity, Activity::Seeking(_))
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.activity, Activity::Paused)
    }

    pub fn pace(&self) -> &Pace {
        &self.pace
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    /// The furthest generation of the round that the board has been to.
    pub fn end_of_run(&self, round: &Round) -> BigUint {
        let reached = (&round.now.generation).max(&round.timeline.last_edit().generation);
        self.graph.last_generation().into_iter().chain(&self.restored_end).fold(reached, Ord::max).clone()
    }

    pub fn run_so_far(&self, round: &Round) -> Run {
        let (first, last) = (round.timeline.earliest(), self.end_of_run(round));
        let edits = round.timeline.edits().map(|edit| &edit.generation).filter(|edit| *edit > first);
        let is_on_the_way =
            |at: &&BigUint| **at > round.timeline.mark_until(&last).generation && **at <= last;
        Run {
            first: first.to_string(),
            last: last.to_string(),
            elapsed: as_float(&((&round.now.generation).max(first) - first)),
            edits: edits.map(BigUint::to_string).collect(),
            settles_at: self.settling.generation.as_ref().filter(is_on_the_way).map(BigUint::to_string),
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.watch.finding.as_ref()
    }

    /// The journey under way, once it has lasted long enough to mention.
    pub fn progress(&self, bench: &Workbench) -> Option<TaskProgress> {
        let Activity::Seeking(journey) = &self.activity else { return None };
        ((self.clock)() >= journey.began + PATIENCE).then(|| journey.progress(bench))
    }

    /// Whether there is something new to show since this was last asked.
    pub fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    /// Whether a journey of more than one generation has ended since this was last asked.
    pub fn take_leap(&mut self) -> bool {
        std::mem::take(&mut self.has_leapt)
    }

    /// Whether a run would stop as soon as it began.
    pub fn is_at_standstill(&self) -> bool {
        self.auto_stop && matches!(self.watch.finding, Some(Finding::Died(_) | Finding::Frozen(_)))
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
            self.settling = Settling::default();
        }
        // What was known about where the board was heading no longer holds.
        (self.watch, self.goal, self.looked_at) = (Watch::default(), None, None);
        let ends_journey = self.is_seeking() && change != Change::Replay;
        if ends_journey || matches!(change, Change::Open | Change::Resume | Change::Undo) {
            self.activity = Activity::Paused;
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

    /// Starts at this speed, with a whole interval to look at the first board.
    pub fn start_at(&mut self, speed: f64, generation: &BigUint) {
        self.start(generation);
        self.pace.begin_at(speed, (self.clock)());
    }

    pub fn stop(&mut self, bench: &mut Workbench) {
        self.has_leapt |= matches!(&self.activity, Activity::Seeking(journey) if journey.is_leap);
        if !matches!(std::mem::take(&mut self.activity), Activity::Paused) {
            bench.mark_revised();
            self.has_news = true;
        }
    }

    /// In generations a second. `None` is unlimited.
    pub fn set_speed(&mut self, speed: Option<f64>) {
        self.pace.set_speed(speed, (self.clock)());
        self.goal = None;
    }

    pub fn scale_speed(&mut self, factor: f64) {
        self.set_speed(self.pace.scaled(factor));
    }

    /// Sets out for a generation, which the next ticks reach.
    pub fn go_to(&mut self, bench: &mut Workbench, target: BigUint) -> Result<()> {
        self.activity = Activity::Seeking(Box::new(Journey::plan(bench, target, (self.clock)())?));
        Ok(())
    }

    pub fn step(&mut self, bench: &mut Workbench) -> Result<()> {
        self.go_to(bench, self.destination(bench) + 1u8)
    }

    /// Gives a notice if there is no going back.
    pub fn step_back(&mut self, bench: &mut Workbench) -> Result<Option<Message>> {
        let destination = self.destination(bench);
        if destination <= bench.round().timeline.start().generation {
            return Ok(Some(Message::notice("This is the start of the round.")));
        }
        self.go_to(bench, destination - 1u8).map(|()| None)
    }

    /// The generation that the board is at, or on its way to.
    fn destination(&self, bench: &Workbench) -> BigUint {
        match &self.activity {
            Activity::Seeking(journey) => journey.target.clone(),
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
            _ if self.watch.is_inquiring() => self.inquire(bench),
            Activity::Paused => return Ok(None),
            Activity::Running if self.is_at_standstill() => {
                self.stop(bench);
                Ok(())
            }
            Activity::Running if self.goal.is_none() && began < self.pace.due() => {
                let is_at_work = self.watch.finding.is_some() && self.seek_settling(bench);
                return Ok(Some(if is_at_work { Duration::ZERO } else { self.pace.due() - began }));
            }
            Activity::Running => self.run(bench, began),
        };
        outcome.inspect_err(|_| self.stop(bench)).map(|()| Some(Duration::ZERO))
    }

    /// Does one slice of looking back from a paused board, and says whether there was any to do.
    pub fn look_back(&mut self, bench: &mut Workbench, view: &mut View) -> bool {
        self.graph.note(&bench.round().now);
        let Some(outcome) = self.hindsight.work(bench, &self.graph, view.missing_past()) else {
            return self.seek_settling(bench);
        };
        if let Some(past) = outcome {
            self.graph.fill(&past.populations, bench.generation());
            if !past.moments.is_empty() {
                view.recall(past.moments);
            }
            self.has_news = true;
        }
        true
    }

    /// Does one slice of looking for where the run settles, and says whether there was any to do.
    fn seek_settling(&mut self, bench: &mut Workbench) -> bool {
        let last = self.end_of_run(bench.finished_round());
        let has_worked = self.settling.work(bench, &last);
        self.has_news |= has_worked && self.settling.generation.is_some();
        has_worked
    }

    fn run(&mut self, bench: &mut Workbench, began: Duration) -> Result<()> {
        let goal = self.goal.take().unwrap_or_else(|| bench.generation() + self.pace.take_stride(began));
        let goal = self.last_generation.iter().fold(goal, |goal, last| goal.min(last.clone()));
        self.advance(bench, &goal, began)?;
        if self.last_generation.as_ref() == Some(bench.generation()) {
            self.stop(bench);
        }
        self.pace.note((self.clock)(), bench.generation());
        self.goal = (*bench.generation() < goal).then_some(goal);
        let has_time_to_spare = self.goal.is_none() && (self.clock)() < self.pace.due();
        let is_being_framed = self.framed_at.is_some_and(|at| began < at + RECENT_FRAME);
        if has_time_to_spare || !is_being_framed && self.effort.can_afford_look() {
            self.look(bench);
        }
        Ok(())
    }

    fn seek(&mut self, bench: &mut Workbench, began: Duration) -> Result<()> {
        let Activity::Seeking(journey) = &mut self.activity else { return Ok(()) };
        self.has_news |= began >= journey.began + PATIENCE;
        let target = journey.target.clone();
        if let Some(replay) = &mut journey.replay {
            if replay.advance(bench, &target, self.effort.slice())? {
                self.stop(bench);
            }
            return Ok(());
        }
        self.advance(bench, &target, began)?;
        if *bench.generation() == target {
            self.stop(bench);
            self.look(bench);
        }
        Ok(())
    }

    fn advance(&mut self, bench: &mut Workbench, target: &BigUint, began: Duration) -> Result<()> {
        if self.looked_at.is_none() {
            self.look(bench);
        }
        let before = bench.generation().clone();
        let spent = bench.advance_toward(target, self.effort.slice())?;
        self.effort.note_work((self.clock)().saturating_sub(began), spent);
        self.has_news |= *bench.generation() != before;
        Ok(())
    }

    /// Brings the graph up to date for a frame, and all else if there is time for it.
    pub fn prepare_frame(&mut self, bench: &mut Workbench) {
        self.framed_at = Some((self.clock)());
        if !self.is_running() || self.effort.can_afford_look() {
            self.look(bench);
        }
        let round = bench.round();
        self.graph.note(&round.now);
        self.graph.forget_before(round.timeline.earliest().min(&round.now.generation));
    }

    /// Shows the current generation to the graph, the watch and the timeline.
    fn look(&mut self, bench: &mut Workbench) {
        if self.looked_at.as_ref() == Some(bench.generation()) {
            return;
        }
        let (began, settings) = ((self.clock)(), bench.settings());
        let round @ Round { now, .. } = bench.round();
        self.graph.note(now);
        // However still the board is, an edit will stir it.
        if !round.has_edit_ahead() {
            self.watch.observe(now, round.timeline.mark_until(&now.generation), settings);
        }
        self.looked_at = Some(now.generation.clone());
        if self.effort.take_due_checkpoint() {
            bench.checkpoint();
        }
        self.effort.note_look((self.clock)().saturating_sub(began));
    }

    fn inquire(&mut self, bench: &mut Workbench) -> Result<()> {
        self.watch.inquire();
        self.has_news |= self.watch.finding.is_some();
        let Some(Finding::Died(at) | Finding::Frozen(at)) = &self.watch.finding else { return Ok(()) };
        self.settling.generation.get_or_insert_with(|| at.clone());
        if self.is_running() && self.auto_stop {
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
