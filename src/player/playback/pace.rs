//! When the next generations are due, and how fast they really come.

use std::collections::VecDeque;
use std::time::Duration;

use num_bigint::BigUint;
use num_traits::{FromPrimitive, ToPrimitive};

const SLOWEST: f64 = 0.125;
/// The highest speed, which is close to the largest float.
const FASTEST: f64 = 1e300;
/// The lowest speed that may be typed. Its interval must fit in a `Duration`.
const SLOWEST_TYPED: f64 = 1e-9;
const USUAL: f64 = 16.0;
/// Above this many generations a second, several generations are taken in each stride.
const MOST_STRIDES_A_SECOND: f64 = 64.0;
/// An unlimited run doubles its stride at once up to this length, and then only now and then, or HashLife would take a
/// glider past any limit in a second.
const FREELY_DOUBLED: f64 = (1 << 20) as f64;
const DOUBLING_INTERVAL: Duration = Duration::from_millis(250);
const RATE_WINDOW: Duration = Duration::from_secs(1);

/// The speed that was asked for, the time at which the next stride is due, and the rate that is reached.
pub struct Pace {
    /// The speed in generations a second, where `None` is unlimited.
    speed: Option<f64>,
    due: Duration,
    /// The stride of an unlimited run.
    unlimited_stride: f64,
    doubled_at: Duration,
    /// The times at which the latest generations were reached, to measure the rate by.
    recent: VecDeque<Arrival>,
}

/// A generation, and the time at which the run reached it.
struct Arrival {
    time: Duration,
    generation: BigUint,
}

impl Default for Pace {
    fn default() -> Self {
        let (due, doubled_at, recent) = Default::default();
        Self { speed: Some(USUAL), due, unlimited_stride: 1.0, doubled_at, recent }
    }
}

impl Pace {
    pub fn speed(&self) -> Option<f64> {
        self.speed
    }

    pub fn set_speed(&mut self, speed: Option<f64>, now: Duration) {
        let due = self.due;
        self.speed = speed.map(|speed| speed.clamp(SLOWEST, FASTEST));
        self.restart(now);
        self.due = due.min(now + self.interval());
    }

    /// Returns the speed times `factor`. Slowing from unlimited starts at the rate reached.
    pub fn scaled(&self, factor: f64) -> Option<f64> {
        let reached = || self.rate().map_or(1024.0, |rate| rate.log2().ceil().exp2());
        self.speed.or_else(|| (factor < 1.0).then(reached)).map(|speed| speed * factor)
    }

    pub fn restart(&mut self, now: Duration) {
        *self = Self { speed: self.speed, due: now, ..Self::default() };
    }

    /// Starts at this speed, after a whole interval in which to look at the first board.
    pub fn begin_at(&mut self, speed: f64, now: Duration) {
        self.speed = Some(speed.clamp(SLOWEST_TYPED, FASTEST));
        self.restart(now + self.interval());
    }

    pub fn due(&self) -> Duration {
        self.due
    }

    /// Returns the generations in a stride. They are a power of two, which suits every engine.
    fn stride(&self) -> f64 {
        let stride_at = |speed: f64| (speed / MOST_STRIDES_A_SECOND).log2().ceil().exp2().max(1.0);
        self.speed.map_or(self.unlimited_stride, stride_at)
    }

    fn interval(&self) -> Duration {
        self.speed.map_or(Duration::ZERO, |speed| Duration::from_secs_f64(self.stride() / speed))
    }

    /// Returns the generations to take now. Time lost to a slow engine is not made up later.
    pub fn take_stride(&mut self, now: Duration) -> BigUint {
        let stride = self.unlimited_stride;
        if stride < FREELY_DOUBLED || stride < FASTEST && now >= self.doubled_at + DOUBLING_INTERVAL {
            (self.unlimited_stride, self.doubled_at) = (stride * 2.0, now);
        }
        self.due = (self.due + self.interval()).max(now);
        BigUint::from_f64(self.stride()).unwrap_or_default()
    }

    pub fn note(&mut self, now: Duration, generation: &BigUint) {
        if self.recent.back().is_none_or(|last| last.generation < *generation) {
            self.recent.push_back(Arrival { time: now, generation: generation.clone() });
        }
        while self.recent.len() > 2 && self.recent[1].time + RATE_WINDOW < now {
            self.recent.pop_front();
        }
    }

    /// Returns the generations a second that the run has lately reached.
    pub fn rate(&self) -> Option<f64> {
        let (first, last) = (self.recent.front()?, self.recent.back()?);
        let generations = (&last.generation - &first.generation).to_f64().unwrap_or(FASTEST).min(FASTEST);
        let seconds = (last.time - first.time).as_secs_f64();
        (seconds >= 0.05).then(|| generations / seconds)
    }
}
