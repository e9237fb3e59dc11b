//! The population of each generation followed, and what can be read from that alone.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Result;
use crate::analysis::job::JobContext;
use crate::analysis::series;
use crate::universe::Universe;

/// Engines can count each generation as they go up to about this population.
const COUNTABLE: u64 = 1 << 48;
/// The older half of the populations is dropped when there are this many.
const LONGEST: usize = 1 << 22;
/// Differences over these many generations cancel the ups and downs of most ships, which hide a gun's own period.
const LAGS: [usize; 2] = [420, 480];

/// The populations of the latest generations of a run, and its peak.
pub struct PopulationHistory {
    /// The population of each generation, less the `base`.
    pub values: Vec<u64>,
    /// What is taken off each population. That is 0 unless they are too large to list as they are.
    base: BigUint,
    /// The generation of the first value.
    pub first: BigUint,
    /// The highest population so far.
    pub peak: BigUint,
    /// The generation at which the peak was first reached.
    pub peak_at: BigUint,
}

impl PopulationHistory {
    pub fn new(universe: &mut Universe) -> Self {
        let (population, first) = (universe.population(), universe.generation().clone());
        let value = population.to_u64().unwrap_or(u64::MAX).min(COUNTABLE);
        Self {
            values: vec![value],
            base: &population - value,
            peak: population,
            peak_at: first.clone(),
            first,
        }
    }

    /// Starts afresh, after generations that were not counted.
    pub fn restart(&mut self, universe: &mut Universe) {
        let old = std::mem::replace(self, Self::new(universe));
        if old.peak >= self.peak {
            (self.peak, self.peak_at) = (old.peak, old.peak_at);
        }
    }

    /// Advances a universe, and records the population of each new generation.
    pub async fn follow(
        &mut self,
        context: &JobContext,
        universe: &mut Universe,
        generations: u64,
    ) -> Result<()> {
        if self.values.len() >= LONGEST {
            self.first += self.values.drain(..LONGEST / 2).len();
        }
        let mut known = self.values.len();
        if self.base == BigUint::ZERO {
            context.record(universe, generations, &mut self.values).await?;
        }
        for _ in self.values.len() - known..generations as usize {
            context.advance(universe, 1u8).await?;
            let population = Some(universe.population()).filter(|it| *it > self.base);
            match population.and_then(|it| (it - &self.base).to_u64()) {
                Some(value) => self.values.push(value),
                None => {
                    self.restart(universe);
                    known = 0;
                }
            }
        }
        let highest = (known..self.values.len()).rev().max_by_key(|&at| self.values[at]);
        if let Some(at) = highest.filter(|&at| &self.base + self.values[at] > self.peak) {
            (self.peak, self.peak_at) = (&self.base + self.values[at], &self.first + at);
        }
        Ok(())
    }

    pub fn last(&self) -> BigUint {
        &self.base + self.values[self.values.len() - 1]
    }

    /// The first generation with no cells, if the pattern has died.
    pub fn end(&self) -> Option<BigUint> {
        (self.last() == BigUint::ZERO).then(|| &self.first + self.values.partition_point(|&value| value > 0))
    }
}

/// The way in which populations change, when they do so by the same amounts over and over.
#[derive(Clone, Copy, PartialEq)]
pub struct SteadyTrend {
    pub period: u64,
    /// The cells gained in each period.
    pub gain: i128,
}

/// Finds the trend of the later half of the populations, if they have one.
pub fn steady_trend(populations: &[u64]) -> Option<SteadyTrend> {
    let recent = &populations[populations.len() / 2..];
    let differences = |lag: usize| -> Vec<u64> {
        let later = recent.iter().skip(lag);
        later.zip(recent).map(|(after, before)| after.wrapping_sub(*before)).collect()
    };
    if let Some(period) = series::period(&differences(1)) {
        let gain = i128::from(recent[period]) - i128::from(recent[0]);
        return Some(SteadyTrend { period: period as u64, gain });
    }
    LAGS.into_iter().find_map(|lag| {
        let source = series::period(&differences(lag))?;
        let gains = differences(source);
        let ships = series::period(&gains)?;
        let period = num_integer::lcm(source, ships);
        let gain = (0..period).step_by(source).map(|at| i128::from(gains[at % ships] as i64)).sum();
        Some(SteadyTrend { period: period as u64, gain })
    })
}

/// Whether the population has grown by about half or more in each of the last three doublings of time.
pub fn has_kept_growing(populations: &[u64]) -> bool {
    let highest_until = |halvings: u32| {
        populations[..=(populations.len() - 1) >> halvings].iter().max().map_or(0.0, |&most| most as f64)
    };
    let (first, last) = (populations[0] as f64, populations[populations.len() - 1] as f64);
    // Methuselahs grow like this for a while, but stay small.
    let gained = |halvings: u32| highest_until(halvings) - first;
    last - first > 5000.0
        && last - first > 1.4 * gained(1)
        && (1..3).all(|halvings| gained(halvings) > 1.4 * gained(halvings + 1))
}

/// Whether the rate of growth has itself risen evenly, over the last three quarters of the time.
pub fn is_quadratic(populations: &[u64]) -> bool {
    let eighths = populations.rchunks_exact((populations.len() / 8).max(1)).take(6).rev();
    let means: Vec<f64> =
        eighths.map(|part| part.iter().map(|&it| it as f64).sum::<f64>() / part.len() as f64).collect();
    let rises = |values: &[f64]| -> Vec<f64> { values.windows(2).map(|pair| pair[1] - pair[0]).collect() };
    let rates = rises(&means);
    let [least, most] =
        [f64::min, f64::max].map(|pick| rises(&rates).into_iter().reduce(pick).unwrap_or(0.0));
    has_kept_growing(populations)
        && least > 0.0
        && most < 2.0 * least
        && rates[rates.len() - 1] > 1.2 * rates[0]
}
