//! The walk through every arrangement of catalysts, depth first.
//!
//! ```text
//! explore(run, decided):
//!     follow the run until a catalyst is lost, and note it if all recover first
//!     if there is room for another catalyst, in each generation up to then:
//!         for each spot that this generation touches and that is not yet decided:
//!             decide it, and explore(run with a catalyst there, decided)
//!         for each two spots that it touches only together:
//!             explore(run with both, decided)
//! ```
//!
//! A change spreads by at most a cell in each generation. So if the run is going to lose a catalyst, the last one to be
//! placed is tried only where it is near enough to save that.

use std::sync::Arc;

use super::CatalystQuestion;
use super::shapes::{Spot, SpotSet};
use super::watch::{CatalystWatch, LONGEST_AFTERMATH, WatchedCatalyst};
use crate::kernel::{self, Kernel, Vectors, Window};
use crate::work::control::Control;

/// A reaction with some catalysts in it.
#[derive(Clone, Copy)]
struct CatalystRun {
    cells: Window,
    watch: CatalystWatch,
}

/// The loss of a catalyst that lies ahead of a run.
#[derive(Clone, Copy)]
struct Loss {
    catalyst: WatchedCatalyst,
    generation: u32,
}

/// One place for the first catalyst, with all that can follow it. A search is a list of these.
pub struct Opening {
    fork: Arc<Fork>,
    /// The number of the spot among those of the fork, which its pairs follow.
    number: usize,
}

/// A generation of the pattern alone, and the spots that it is the first to touch.
struct Fork {
    run: CatalystRun,
    decided: SpotSet,
    spots: Vec<Spot>,
    pairs: Vec<[Spot; 2]>,
}

/// The means for a walk. Each thread needs its own.
pub struct CatalystWalk {
    question: Arc<CatalystQuestion>,
    vectors: Vectors,
    kernel: Box<dyn Kernel>,
    /// The arrangements that have recovered, each as it stood in the generation that showed it.
    recovered: Vec<CatalystWatch>,
    /// The generations that have been stepped since the opening began.
    pub steps: u64,
}

impl CatalystQuestion {
    /// Lists every place for the first catalyst, in the order in which the pattern touches them.
    pub fn openings(&self) -> Vec<Opening> {
        let mut kernel = kernel::for_rule(self.rule.bits(), Vectors::default());
        let mut run =
            CatalystRun { cells: Window::of(self.pattern.iter().copied()), watch: Default::default() };
        let (mut touched, mut before, mut openings) =
            (self.shapes.outside(self.area), Window::default(), Vec::new());
        for generation in 0..=self.limits.first_by() {
            let (decided, mut spots) = (touched.clone(), Vec::new());
            self.shapes.add_touched(&run.cells, &before, &mut touched);
            self.shapes.difference(&touched, &decided, &mut spots);
            run.watch.generation = generation;
            let pairs = if self.limits.count > 1 {
                self.shapes.touched_pairs(&run.cells, &before, &touched)
            } else {
                Vec::new()
            };
            let fork = Arc::new(Fork { run, decided, spots, pairs });
            openings.extend(
                (0..fork.spots.len() + fork.pairs.len()).map(|number| Opening { fork: fork.clone(), number }),
            );
            before = run.cells;
            kernel.step_window(&mut run.cells, 1);
        }
        openings
    }

    /// Estimates the share of the search that so many of its openings are. An early one leaves more time for the rest.
    pub fn share_done(&self, openings: &[Opening], done: usize) -> f64 {
        let time_left =
            |opening: &Opening| f64::from(self.limits.touched_by + 1 - opening.fork.run.watch.generation);
        let weight = |some: &[Opening]| {
            some.iter().map(|it| time_left(it).powi(self.limits.count as i32 - 1)).sum::<f64>()
        };
        weight(&openings[..done]) / weight(openings).max(1.0)
    }
}

impl CatalystWalk {
    pub fn new(question: Arc<CatalystQuestion>, vectors: Vectors) -> Self {
        let kernel = kernel::for_rule(question.rule.bits(), vectors);
        Self { question, vectors, kernel, recovered: Vec::new(), steps: 0 }
    }

    /// Lists the arrangements that begin with an opening and seem to recover. A stop cuts the list short.
    pub fn recovering(
        &mut self,
        Opening { fork, number }: &Opening,
        control: &Control,
    ) -> Vec<CatalystWatch> {
        let (question, mut decided) = (self.question.clone(), fork.decided.clone());
        fork.spots.iter().take(number + 1).for_each(|&spot| question.shapes.insert(&mut decided, spot));
        let spots =
            fork.spots.get(*number..=*number).unwrap_or_else(|| &fork.pairs[number - fork.spots.len()]);
        self.steps = 0;
        self.explore(&question, &fork.run, spots, decided, control);
        std::mem::take(&mut self.recovered)
    }

    /// Follows a run with catalysts added at some spots, and every run with more.
    fn explore(
        &mut self,
        question: &CatalystQuestion,
        run: &CatalystRun,
        spots: &[Spot],
        mut decided: SpotSet,
        control: &Control,
    ) {
        self.vectors.run(
            #[inline(always)]
            || {
                spots.iter().for_each(|&spot| question.shapes.add_crowded(spot, &mut decided));
                if let Some(run) =
                    spots.iter().try_fold(*run, |run, &spot| with_catalyst(question, &run, spot))
                {
                    self.branch(question, run, decided, control);
                }
            },
        );
    }

    #[inline(always)]
    fn branch(
        &mut self,
        question: &CatalystQuestion,
        mut run: CatalystRun,
        mut decided: SpotSet,
        control: &Control,
    ) {
        let CatalystQuestion { shapes, limits, .. } = question;
        let (loss, room) = (self.follow(question, run), limits.count as usize - run.watch.catalysts().len());
        if room == 0 || control.is_stopped() {
            return;
        }
        let (mut touched, mut before, mut spots) = (decided.clone(), Window::default(), Vec::new());
        let end = loss.map_or(u32::MAX, |loss| loss.generation).min(limits.touched_by + 1);
        for generation in run.watch.generation..end {
            spots.clear();
            shapes.add_touched(&run.cells, &before, &mut touched);
            shapes.difference(&touched, &decided, &mut spots);
            // A run that could recover before the lost catalyst's trouble begins need not save it.
            let to_save = loss.filter(|loss| room == 1 && generation + limits.hold > loss.catalyst.whole_at);
            for &spot in &spots {
                shapes.insert(&mut decided, spot);
                let is_too_far = |Loss { catalyst, generation: at }| {
                    shapes.zone_of(spot).gap(shapes.zone_of(catalyst.spot)) >= (at - generation) as i32
                };
                if to_save.is_some_and(is_too_far) {
                    continue;
                }
                if room > 1 {
                    self.explore(question, &run, &[spot], decided.clone(), control);
                } else if let Some(next) = with_catalyst(question, &run, spot) {
                    self.follow(question, next);
                }
            }
            if room > 1 {
                for pair in shapes.touched_pairs(&run.cells, &before, &touched) {
                    self.explore(question, &run, &pair, decided.clone(), control);
                }
            }
            before = run.cells;
            self.kernel.step_window(&mut run.cells, 1);
            run.watch.look(&run.cells, shapes);
        }
    }

    /// Notes a run if it recovers. Returns the loss of a catalyst, unless that comes too late to matter to any other run.
    #[inline(always)]
    fn follow(&mut self, question: &CatalystQuestion, mut run: CatalystRun) -> Option<Loss> {
        let CatalystQuestion { shapes, limits, .. } = question;
        let count = run.watch.catalysts().len() as u32;
        let (is_full, mut is_noted) = (count == limits.count, count < limits.fewest);
        while run.watch.generation < limits.touched_by + LONGEST_AFTERMATH {
            self.kernel.step_window(&mut run.cells, 1);
            self.steps += 1;
            if let Some(catalyst) = run.watch.look(&run.cells, shapes) {
                return Some(Loss { catalyst, generation: run.watch.generation });
            }
            if run.watch.has_held_for(limits.hold) {
                if !std::mem::replace(&mut is_noted, true) {
                    self.recovered.push(run.watch);
                }
                if is_full || run.watch.generation >= limits.touched_by {
                    break;
                }
            }
        }
        None
    }
}

/// Returns a run with one more catalyst, unless the reaction has a cell in its zone already.
#[inline(always)]
fn with_catalyst(question: &CatalystQuestion, run: &CatalystRun, spot: Spot) -> Option<CatalystRun> {
    let shape = &question.shapes.all[spot.shape];
    shape.has_room(&run.cells, spot.corner).then(|| {
        let mut next = *run;
        shape.draw(&mut next.cells, spot.corner);
        next.watch.add(spot);
        next
    })
}
