//! The order in which a learner decides variables: those that took part in recent conflicts first.

use crate::solve::network::Variable;

const ABSENT: u32 = u32::MAX;
/// The share of its activity that a variable keeps at each conflict.
const FADING: f32 = 0.99;
const RESCALE_ABOVE: f32 = 1e30;

/// A heap of variables by their activity, which every conflict raises for its own and lets fade for the others.
#[derive(Clone)]
pub struct ActivityHeap {
    activities: Vec<f32>,
    heap: Vec<Variable>,
    /// Each variable's place in the heap, or [`ABSENT`].
    places: Vec<u32>,
    increment: f32,
}

impl ActivityHeap {
    pub fn new() -> Self {
        Self { activities: Vec::new(), heap: Vec::new(), places: Vec::new(), increment: 1.0 }
    }

    /// Adds the next variable. Until there are conflicts, earlier variables come first.
    pub fn add_variable(&mut self) {
        let variable = self.places.len() as Variable;
        self.activities.push(1e-3 / (1 + variable) as f32);
        self.places.push(ABSENT);
        self.insert(variable);
    }

    #[inline]
    pub fn insert(&mut self, variable: Variable) {
        if self.places[variable as usize] == ABSENT {
            self.heap.push(variable);
            self.raise(variable, self.heap.len() - 1);
        }
    }

    pub fn activity(&self, variable: Variable) -> f32 {
        self.activities[variable as usize]
    }

    #[inline]
    pub fn bump(&mut self, variable: Variable) {
        self.activities[variable as usize] += self.increment;
        if self.places[variable as usize] != ABSENT {
            self.raise(variable, self.places[variable as usize] as usize);
        }
    }

    /// Makes all earlier bumps count for a little less than they did.
    pub fn fade(&mut self) {
        self.increment /= FADING;
        if self.increment > RESCALE_ABOVE {
            self.activities
                .iter_mut()
                .for_each(|activity| *activity = (*activity / RESCALE_ABOVE).max(1e-30));
            self.increment /= RESCALE_ABOVE;
        }
    }

    /// Takes out the most active variable.
    pub fn pop(&mut self) -> Option<Variable> {
        let (top, last) = (*self.heap.first()?, self.heap.pop()?);
        self.places[top as usize] = ABSENT;
        if top != last {
            let mut place = 0;
            while let Some(&left) = self.heap.get(2 * place + 1) {
                let is_right =
                    self.heap.get(2 * place + 2).is_some_and(|&it| self.activity(it) > self.activity(left));
                let child = 2 * place + 1 + usize::from(is_right);
                if self.activity(self.heap[child]) <= self.activity(last) {
                    break;
                }
                self.put(self.heap[child], place);
                place = child;
            }
            self.put(last, place);
        }
        Some(top)
    }

    #[inline]
    fn raise(&mut self, variable: Variable, mut place: usize) {
        while place > 0 && self.activity(self.heap[(place - 1) / 2]) < self.activity(variable) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    #[inline]
    fn put(&mut self, variable: Variable, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }
}
