//! Sending signals through some cells, to see whether the right ones come out and the cells recover.
//!
//! ```text
//! start with the cells and with the input gliders, however far back those are
//! in each generation:
//!     add the Herschels that go in now, and check the outputs that are due
//!     take away a Herschel that has come out, as the next conduit would
//! it works once the cells are whole, and all else is gliders that meet nothing
//! ```

use super::LIFE;
use super::clearance::{Clearance, Leg};
use super::pose::Pose;
use super::signal::{PARTING_AGE, Signal};
use crate::base::sorting;
use crate::cells::Point;
use crate::shape::{self, Extent, Orbit, REACH};

/// The generations that cells get to recover after the last output, besides the time that a glider takes to leave.
const RECOVERY: i64 = 400;
/// A run is given up once it has this many cells more than its parts and signals account for.
const MOST_STRAY_CELLS: usize = 400;

/// An experiment in which signals go into some cells.
#[derive(Clone)]
pub struct Feed<'a> {
    /// The cells alone, from generation 0.
    pub body: &'a Orbit,
    pub inputs: Vec<Signal>,
    pub outputs: Vec<Signal>,
    /// Gliders that are taken away in their generation, as an eater would.
    pub removed: Vec<Signal>,
    /// Whether a Herschel that comes out first lets go its glider, which flies back past the cells.
    pub lets_gliders_back: bool,
}

/// What happens while signals pass through cells that recover.
#[derive(Clone)]
pub struct Passage {
    /// Every cell that is ever alive, except for gliders in free flight from afar or away.
    pub swept: Clearance,
    /// The gliders that escape besides the outputs, each in the generation from which it is free.
    pub spare: Vec<Signal>,
    /// The generation by which all is over.
    pub ends: i64,
}

/// A run that has worked.
struct FinishedRun {
    /// The cells of each generation besides the body's, if they were asked for.
    history: Vec<Vec<Point>>,
    escaping: Vec<Signal>,
    ends: i64,
}

fn without(cells: &[Point], others: &[Point]) -> Vec<Point> {
    cells.iter().filter(|cell| others.binary_search(cell).is_err()).copied().collect()
}

fn has_all(cells: &[Point], wanted: &[Point]) -> bool {
    wanted.iter().all(|cell| cells.binary_search(cell).is_ok())
}

/// Whether some cells are all there, with no other within a distance of them.
fn stands_alone(cells: &[Point], own: &[Point], distance: i32) -> bool {
    let near = Extent::of(own).grown(distance);
    let is_intruder = |cell: &Point| {
        near.contains(*cell) && !own.contains(cell) && own.iter().any(|&it| (it - *cell).length() <= distance)
    };
    has_all(cells, own) && !cells.iter().any(is_intruder)
}

impl<'a> Feed<'a> {
    pub fn new(body: &'a Orbit, input: Signal, outputs: &[Signal]) -> Self {
        Self {
            body,
            inputs: vec![input],
            outputs: outputs.into(),
            removed: Vec::new(),
            lets_gliders_back: false,
        }
    }

    /// Adds a second signal that follows the first by some generations.
    pub fn repeated(mut self, gap: i64) -> Self {
        for signals in [&mut self.inputs, &mut self.outputs] {
            signals.extend(signals.clone().into_iter().map(|signal| signal.then(Pose::delaying(gap))));
        }
        self
    }

    pub fn works(&self) -> bool {
        self.run(false).is_some()
    }

    /// Counts the gliders that escape, if the experiment works.
    pub fn escaping_count(&self) -> Option<usize> {
        Some(self.run(false)?.escaping.len())
    }

    /// Says what happens, if the experiment works.
    pub fn passage(&self) -> Option<Passage> {
        let (FinishedRun { mut history, escaping, ends }, start) = (self.run(true)?, self.start());
        let body = Clearance::new(self.body.phases.concat());
        let mut take_out = |glider: &Signal, generation: i64| {
            let (cells, own) = (&mut history[(generation - start) as usize], glider.points_at(generation));
            (stands_alone(cells, &own, REACH) && !body.is_near_any(&own, Default::default(), REACH))
                .then(|| *cells = without(cells, &own))
                .is_some()
        };
        for input in self.inputs.iter().filter(|it| it.is_glider()) {
            (start..ends).find(|&generation| !take_out(input, generation));
        }
        let mut spare = Vec::new();
        for glider in escaping {
            let output = self.outputs.iter().find(|output| output.lead_over(&glider) == Some(0));
            let earliest = output.map_or(start, |output| output.generation);
            let free = (earliest..=ends).rev().take_while(|&generation| take_out(&glider, generation)).last();
            spare.extend(output.is_none().then(|| glider.in_generation(free.unwrap_or(ends))));
        }
        sorting::sort_by_key(&mut spare, |glider| glider.generation);
        history.push(body.cells().into());
        Some(Passage { swept: Clearance::new(history.concat()), spare, ends })
    }

    fn start(&self) -> i64 {
        self.inputs.iter().map(|input| input.generation).min().unwrap_or(0)
    }

    fn body_at(&self, generation: i64) -> &[Point] {
        &self.body.phases[generation.rem_euclid(self.body.period() as i64) as usize]
    }

    /// Runs the experiment. Some conduits leave debris for the glider of their output to clear away, so one that fails
    /// without that glider is tried with it.
    fn run(&self, keeps_history: bool) -> Option<FinishedRun> {
        self.run_once(keeps_history).or_else(|| {
            let may_help = !self.lets_gliders_back && self.outputs.iter().any(|output| !output.is_glider());
            may_help.then(|| Self { lets_gliders_back: true, ..self.clone() }.run_once(keeps_history))?
        })
    }

    fn run_once(&self, keeps_history: bool) -> Option<FinishedRun> {
        let (start, area) = (self.start(), Extent::of(&self.body.phases.concat()).grown(REACH + 2));
        let last_event = |signal: &Signal| signal.due() + if signal.is_glider() { 0 } else { PARTING_AGE };
        let due = self.inputs.iter().chain(&self.outputs).chain(&self.removed).map(last_event).max()?;
        let most_cells = 2 * self.body.phases[0].len() + MOST_STRAY_CELLS;
        let (mut cells, mut history) = (self.body_at(start).to_vec(), Vec::new());
        for generation in start..due + RECOVERY + 4 * i64::from(area.size().length()) {
            let enters =
                |input: &&Signal| generation == if input.is_glider() { start } else { input.generation };
            for input in self.inputs.iter().filter(enters) {
                cells = shape::joined(&[cells, input.points_at(generation)]);
                cells.dedup();
            }
            if keeps_history {
                history.push(without(&cells, self.body_at(generation)));
            }
            cells = self.take_outputs(cells, generation).filter(|cells| cells.len() <= most_cells)?;
            if generation >= due
                && generation % 4 == 0
                && let Some(escaping) = self.escaping(&cells, generation, area)
            {
                let has_escaped = |output: &Signal| escaping.iter().any(|it| output.lead_over(it) == Some(0));
                let is_delivered = self.outputs.iter().filter(|it| it.is_glider()).all(has_escaped);
                return is_delivered.then_some(FinishedRun { history, escaping, ends: generation });
            }
            cells = LIFE.step(&cells, 0);
        }
        None
    }

    /// Checks the outputs that are due, and takes away the signals that end in this generation.
    fn take_outputs(&self, mut cells: Vec<Point>, generation: i64) -> Option<Vec<Point>> {
        for output in &self.outputs {
            if output.generation == generation && !stands_alone(&cells, &output.points(), 1) {
                return None;
            }
            let ends =
                if self.lets_gliders_back { output.pose.time + PARTING_AGE } else { output.generation };
            if !output.is_glider() && ends == generation {
                let mut pieces = shape::clusters(&output.points_at(generation), 1);
                pieces.retain(|piece| Signal::of(piece, 0).is_none_or(|it| !it.is_glider()));
                let own = shape::joined(&pieces);
                cells = has_all(&cells, &own).then(|| without(&cells, &own))?;
            }
        }
        for own in self.removed.iter().filter(|it| it.generation == generation).map(Signal::points) {
            if has_all(&cells, &own) {
                cells = without(&cells, &own);
            }
        }
        Some(cells)
    }

    /// Lists the gliders, if the body is whole and all else is gliders that have left its area for good.
    fn escaping(&self, cells: &[Point], generation: i64, area: Extent) -> Option<Vec<Signal>> {
        let body = Some(self.body_at(generation)).filter(|body| has_all(cells, body))?;
        let gliders = Signal::gliders_of(&without(cells, body), generation)?;
        let has_left = |glider: &Signal| {
            let (Extent { first, last }, [x, y]) = (Extent::of(&glider.points()), glider.heading());
            (if x > 0 { first.x > area.last.x } else { last.x < area.first.x })
                || if y > 0 { first.y > area.last.y } else { last.y < area.first.y }
        };
        let may_collide = |(place, a): (usize, &Signal)| {
            let crossing = gliders[..place].iter().filter(|b| b.heading() != a.heading());
            crossing.into_iter().any(|&b| Leg::endless_from(*a).meets(&Leg::endless_from(b), None))
        };
        (gliders.iter().all(has_left) && !gliders.iter().enumerate().any(may_collide)).then_some(gliders)
    }
}
