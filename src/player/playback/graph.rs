//! The population over the whole of a round, including the generations that the board has gone back past.

use num_bigint::BigUint;

use crate::base::numbers::as_float;
use crate::base::sorting;
use crate::moment::Moment;

const MOST_SAMPLES: usize = 500;
/// A long record is cut into this many stretches, and each keeps its least and its most.
const STRETCHES: usize = 120;
/// This many samples up to the board's generation are never thinned, for the terminal's short graph.
const RECENT_SAMPLES: usize = 100;
/// An unseen stretch is a gap if it takes more than one part in this many of the graph. Shorter ones cannot be made
/// out.
const GAPS_ACROSS: u8 = 50;

/// The population of one generation.
struct GraphSample {
    generation: BigUint,
    population: f64,
    /// Whether every generation since the sample before was seen.
    is_joined: bool,
}

/// The populations of some of the generations that were seen, in order.
#[derive(Default)]
pub struct PopulationGraph(Vec<GraphSample>);

/// Returns the places of the least and the most of some populations.
fn extremes(stretch: impl Iterator<Item = (usize, f64)> + Clone) -> impl Iterator<Item = usize> {
    let order = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
    stretch.clone().min_by(order).into_iter().chain(stretch.max_by(order)).map(|(place, _)| place)
}

impl PopulationGraph {
    /// Adds a sample, in place of any of that generation.
    pub fn note(&mut self, now: &Moment) {
        let (generation, population) = (now.generation.clone(), as_float(&now.population()));
        let place = self.count_before(&generation);
        if let Some(same) = self.0.get_mut(place).filter(|sample| sample.generation == generation) {
            return same.population = population;
        }
        let follows = self.0[..place].last().is_some_and(|last| &last.generation + 1u8 == generation);
        let is_joined = follows || self.0.get(place).is_some_and(|next| next.is_joined);
        if let Some(next) = self.0.get_mut(place) {
            next.is_joined |= next.generation == &generation + 1u8;
        }
        self.0.insert(place, GraphSample { generation, population, is_joined });
        self.thin(place);
    }

    fn count_before(&self, generation: &BigUint) -> usize {
        self.0.partition_point(|sample| sample.generation < *generation)
    }

    pub fn forget_after(&mut self, generation: &BigUint) {
        self.0.truncate(self.count_before(&(generation + 1u8)));
    }

    pub fn forget_before(&mut self, generation: &BigUint) {
        self.0.drain(..self.count_before(generation));
    }

    /// Takes the population of each generation up to `last`.
    pub fn fill(&mut self, populations: &[f64], last: &BigUint) {
        let Some(end) = populations.len().checked_sub(1) else { return };
        let numbered: Vec<(usize, f64)> = populations.iter().copied().enumerate().collect();
        let stretches = numbered.chunks(populations.len().div_ceil(STRETCHES));
        let mut places: Vec<usize> =
            stretches.flat_map(|it| extremes(it.iter().copied())).chain([0, end]).collect();
        sorting::sort(&mut places);
        places.dedup();
        let replaced = self.count_before(&(last - end))..self.count_before(&(last + 1u8));
        let was_joined = self.0.get(replaced.start).is_some_and(|first| first.is_joined);
        let sample = |&place: &usize| GraphSample {
            generation: last - (end - place),
            population: populations[place],
            is_joined: place > 0 || was_joined,
        };
        self.0.splice(replaced, places.iter().map(sample));
        self.thin(self.count_before(last));
    }

    /// Once there are too many samples, keeps only the ends, the recent ones, and the extremes of each stretch.
    fn thin(&mut self, present: usize) {
        if self.0.len() <= MOST_SAMPLES {
            return;
        }
        let (first, end) = (&self.0[0].generation, self.0.len() - 1);
        let span = &self.0[end].generation - first + 1u8;
        let stretch_of = |sample: &GraphSample| (&sample.generation - first) * STRETCHES / &span;
        let numbered: Vec<_> = self.0.iter().map(stretch_of).zip(0..).collect();
        let mut is_kept = vec![false; self.0.len()];
        let kept = numbered.chunk_by(|a, b| a.0 == b.0).flat_map(|stretch| {
            extremes(stretch.iter().map(|&(_, place)| (place, self.0[place].population)))
        });
        kept.chain([0, end])
            .chain(present.saturating_sub(RECENT_SAMPLES)..=present)
            .for_each(|place| is_kept[place] = true);
        let (mut is_kept, mut is_joined) = (is_kept.into_iter(), true);
        self.0.retain_mut(|sample| {
            sample.is_joined &= is_joined;
            let is_kept = is_kept.next().unwrap_or(true);
            is_joined = is_kept || sample.is_joined;
            is_kept
        });
    }

    /// Returns the generation, no earlier than `earliest`, from which a record up to `now` would add to the graph, if
    /// any.
    pub fn wanted_from(&self, round_start: &BigUint, earliest: &BigUint, now: &BigUint) -> Option<BigUint> {
        if self.0.first()?.generation > *round_start && round_start >= earliest {
            return Some(round_start.clone());
        }
        let within = &self.0[self.count_before(earliest)..self.count_before(&(now + 1u8))];
        let (first, rest) = within.split_first()?;
        rest.iter().any(|sample| !sample.is_joined).then(|| first.generation.clone())
    }

    pub fn last_generation(&self) -> Option<&BigUint> {
        self.0.last().map(|sample| &sample.generation)
    }

    /// Returns pairs of generation, counted from `first`, and population. No sample may lie before `first`.
    pub fn points(&self, first: &BigUint) -> Vec<(f64, f64)> {
        self.0.iter().map(|sample| (as_float(&(&sample.generation - first)), sample.population)).collect()
    }

    pub fn is_complete(&self) -> bool {
        self.0.iter().skip(1).all(|sample| sample.is_joined)
    }

    /// Returns the places of the samples that end a gap.
    pub fn gaps(&self) -> Vec<usize> {
        let distance = |from: usize, to: usize| &self.0[to].generation - &self.0[from].generation;
        let is_wide = |place: usize| distance(place - 1, place) * GAPS_ACROSS > distance(0, self.0.len() - 1);
        (1..self.0.len()).filter(|&place| !self.0[place].is_joined && is_wide(place)).collect()
    }
}
