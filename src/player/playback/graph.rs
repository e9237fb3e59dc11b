//! The population over time.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::moment::Moment;
use crate::numbers::as_float;

const MOST_SAMPLES: usize = 300;

/// The latest generations that were seen.
#[derive(Default)]
pub struct Graph(VecDeque<(BigUint, f64)>);

impl Graph {
    /// Adds a sample, in place of any from that generation on.
    pub fn note(&mut self, now: &Moment) {
        self.0.truncate(self.0.partition_point(|(generation, _)| *generation < now.generation));
        if self.0.len() == MOST_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back((now.generation.clone(), as_float(&now.pattern.population())));
    }

    pub fn points(&self) -> Vec<(f64, f64)> {
        self.0
            .iter()
            .map(|(generation, population)| (as_float(&(generation - &self.0[0].0)), *population))
            .collect()
    }
}
