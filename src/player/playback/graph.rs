//! The population over time.

use std::collections::VecDeque;

use num_bigint::BigUint;

use crate::moment::Moment;
use crate::numbers::as_float;

const MOST_SAMPLES: usize = 300;
/// A long record is cut into this many stretches, and each keeps its least and its most.
const STRETCHES: usize = 120;
/// An unseen stretch is a gap if fewer than this many of it would fill the graph. Shorter ones cannot be made out.
const GAPS_ACROSS: u8 = 50;

struct Sample {
    generation: BigUint,
    population: f64,
    /// Every generation since the sample before was seen.
    is_joined: bool,
}

/// The latest generations that were seen.
#[derive(Default)]
pub struct Graph(VecDeque<Sample>);

impl Graph {
    /// Adds a sample, in place of any from that generation on.
    pub fn note(&mut self, now: &Moment) {
        self.add(now.generation.clone(), as_float(&now.population()), false);
    }

    fn add(&mut self, generation: BigUint, population: f64, is_joined: bool) {
        let place = self.0.partition_point(|sample| sample.generation < generation);
        let was_joined = self.0.get(place).is_some_and(|old| old.generation == generation && old.is_joined);
        self.0.truncate(place);
        let follows = self.0.back().is_some_and(|last| &last.generation + 1u8 == generation);
        if self.0.len() == MOST_SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back(Sample { generation, population, is_joined: is_joined || was_joined || follows });
    }

    /// Takes the population of each generation up to `last`.
    pub fn fill(&mut self, populations: &[f64], last: &BigUint) {
        let Some(end) = populations.len().checked_sub(1) else { return };
        let length = populations.len().div_ceil(STRETCHES);
        let mut places = vec![0, end];
        for start in (0..=end).step_by(length) {
            let (stretch, order) = (start..(start + length).min(end + 1), |a: &usize, b: &usize| {
                populations[*a].total_cmp(&populations[*b])
            });
            places.extend(stretch.clone().min_by(order).into_iter().chain(stretch.max_by(order)));
        }
        places.sort_unstable();
        places.into_iter().for_each(|place| self.add(last - (end - place), populations[place], place > 0));
    }

    /// Where a record that goes back no further than `earliest` should begin, if it would add anything.
    pub fn wanted_from(&self, round_start: &BigUint, earliest: &BigUint) -> Option<BigUint> {
        let lacks_start = self.0.len() < MOST_SAMPLES && self.0.front()?.generation > *round_start;
        if lacks_start && round_start >= earliest {
            return Some(round_start.clone());
        }
        let mut within = self.0.iter().skip_while(|sample| sample.generation < *earliest);
        let first = within.next()?;
        within.any(|sample| !sample.is_joined).then(|| first.generation.clone())
    }

    pub fn points(&self) -> Vec<(f64, f64)> {
        let since_first = |sample: &Sample| as_float(&(&sample.generation - &self.0[0].generation));
        self.0.iter().map(|sample| (since_first(sample), sample.population)).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().skip(1).all(|sample| sample.is_joined)
    }

    /// The places of the samples that end a gap.
    pub fn gaps(&self) -> Vec<usize> {
        let distance = |from: usize, to: usize| &self.0[to].generation - &self.0[from].generation;
        let is_wide = |place: usize| distance(place - 1, place) * GAPS_ACROSS > distance(0, self.0.len() - 1);
        (1..self.0.len()).filter(|&place| !self.0[place].is_joined && is_wide(place)).collect()
    }
}
