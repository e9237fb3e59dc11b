//! Turns the passing of time into generations that are due.

use std::time::{Duration, Instant};

/// After a stall, play goes on from where it was instead of racing to catch up.
const LONGEST_BACKLOG_SECONDS: f64 = 0.25;

pub struct Pace {
    /// Generations a second.
    speed: f64,
    /// Generations earned by `updated` and not yet taken.
    earned: f64,
    updated: Instant,
}

impl Pace {
    pub fn new(speed: f64, now: Instant) -> Self {
        Self { speed, earned: 0.0, updated: now }
    }

    pub fn speed(&self) -> f64 {
        self.speed
    }

    pub fn scale(&mut self, factor: f64) {
        self.speed = (self.speed * factor).clamp(self.speed.min(0.125), self.speed.max(1e15));
    }

    /// How long until a generation is due, up to `longest`.
    pub fn wait(&self, now: Instant, longest: Duration) -> Duration {
        let seconds = (1.0 - self.earned_by(now)) / self.speed;
        Duration::from_secs_f64(seconds.clamp(0.0, longest.as_secs_f64()))
    }

    /// Takes up to `most` of the generations that are due.
    pub fn take(&mut self, now: Instant, most: u64) -> u64 {
        let earned = self.earned_by(now);
        let due = (earned as u64).min(most);
        (self.earned, self.updated) = (earned - due as f64, now);
        due
    }

    fn earned_by(&self, now: Instant) -> f64 {
        let earned = self.earned + (now - self.updated).as_secs_f64() * self.speed;
        earned.min(1.0 + self.speed * LONGEST_BACKLOG_SECONDS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MINUTE: Duration = Duration::from_secs(60);

    #[test]
    fn late_wakings_do_not_slow_the_pace() {
        let start = Instant::now();
        let mut pace = Pace::new(1.0, start);
        let due = [500, 1125, 1500, 2000].map(|ms| pace.take(start + Duration::from_millis(ms), u64::MAX));
        assert_eq!(due, [0, 1, 0, 1]);
        assert_eq!(pace.wait(start + Duration::from_millis(2250), MINUTE), Duration::from_millis(750));
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let start = Instant::now();
        assert_eq!(Pace::new(100.0, start).take(start + MINUTE, u64::MAX), 26);
    }

    #[test]
    fn extreme_speeds_stay_in_range() {
        let start = Instant::now();
        assert_eq!(Pace::new(1e-320, start).wait(start, MINUTE), MINUTE);
        assert_eq!(Pace::new(f64::MAX, start).take(start + MINUTE, 7), 7);
    }
}
