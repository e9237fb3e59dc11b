//! Runs every built-in pattern to prove the figures that its file states.

use std::collections::BTreeSet;

use num_bigint::BigUint;

use super::{comments, numbers_in};
use crate::cells::{Cells, Rect};
use crate::library::{BuiltInPattern, Category, all};

/// The figures on an entry's second comment line.
struct Claim {
    text: &'static str,
    numbers: Vec<u64>,
}

impl Claim {
    fn of(entry: &BuiltInPattern) -> Self {
        let text = comments(entry).nth(1).unwrap();
        Self { text, numbers: numbers_in(text) }
    }

    fn period(&self) -> u64 {
        assert!(self.text.starts_with("Period "), "{}", self.text);
        self.numbers[0]
    }

    /// Returns the steps taken along a heading in `generations`, if that is a whole number.
    fn distance(&self, generations: u64) -> Option<i64> {
        let (cells, time) = match self.numbers[1..] {
            [time] | [_, _, time] => (1, time),
            [cells, time] => (cells, time),
            _ => (self.text.contains("speed").into(), 1),
        };
        (cells * generations).is_multiple_of(time).then_some((cells * generations / time) as i64)
    }

    fn headings(&self) -> BTreeSet<(i64, i64)> {
        let (a, b) = match self.text.rsplit(' ').next() {
            Some("diagonal.") => (1, 1),
            Some("orthogonal.") => (1, 0),
            Some("oblique.") => (self.numbers[1] as i64, self.numbers[2] as i64),
            _ => (0, 0),
        };
        [(a, b), (a, -b), (-a, b), (-a, -b)].into_iter().flat_map(|(x, y)| [(x, y), (y, x)]).collect()
    }
}

fn entries_in(categories: &'static [Category]) -> impl Iterator<Item = (&'static BuiltInPattern, Claim)> {
    all().iter().filter(|entry| categories.contains(&entry.category)).map(|entry| (entry, Claim::of(entry)))
}

fn timeline(entry: &BuiltInPattern) -> impl FnMut(u64) -> Cells {
    super::timeline_from(&entry.document().moment)
}

/// Returns how long after `start` the cells in `window` first come back, moved at the claimed speed.
fn period_in(entry: &BuiltInPattern, start: u64, window: &Rect, (dx, dy): (i64, i64)) -> Option<u64> {
    let claim = Claim::of(entry);
    let mut at = timeline(entry);
    let first = at(start).cropped(window);
    if first.is_empty() {
        return None;
    }
    (1..=claim.period()).find(|&time| {
        claim.distance(time).is_some_and(|distance| {
            let moved_back = at(start + time).translated(&(-dx * distance).into(), &(-dy * distance).into());
            moved_back.cropped(window).is_same_as(&first)
        })
    })
}

fn keeps_growing(entry: &BuiltInPattern, period: u64) -> bool {
    let mut at = timeline(entry);
    [10, 20, 30].map(|laps| at(laps * period).population()).is_sorted_by(|a, b| a < b)
}

#[test]
fn still_lifes_oscillators_and_spaceships_have_their_period_and_speed() {
    let everywhere = Rect::centred(1000u32, 1000u32);
    for (entry, claim) in entries_in(&[Category::StillLife, Category::Oscillator, Category::Spaceship]) {
        let period = claim.headings().iter().find_map(|&heading| period_in(entry, 0, &everywhere, heading));
        assert_eq!(period, Some(claim.period()), "{}", entry.id);
        assert_eq!(period == Some(1), entry.category == Category::StillLife, "{}", entry.id);
        assert_eq!(claim.text.contains("speed"), entry.category == Category::Spaceship, "{}", entry.id);
    }
}

#[test]
fn parts_left_alone_and_patterns_of_other_rules_have_their_figures() {
    let everywhere = Rect::centred(1000u32, 1000u32);
    for (entry, claim) in entries_in(&[Category::Part, Category::OtherRule]) {
        if let (true, &[generation, cells]) = (claim.text.starts_with("At generation"), &claim.numbers[..]) {
            assert_eq!(timeline(entry)(generation).population(), cells.into(), "{}", entry.id);
            continue;
        }
        let period = claim.headings().iter().find_map(|&heading| period_in(entry, 0, &everywhere, heading));
        assert_eq!(period, Some(claim.period()), "{}", entry.id);
    }
}

#[test]
fn guns_stay_put_and_fire_with_their_period() {
    for (entry, claim) in entries_in(&[Category::Gun]) {
        let gun = entry.document().moment.cells.bounds().unwrap();
        assert_eq!(period_in(entry, 1000, &gun, (0, 0)), Some(claim.period()), "{}", entry.id);
        assert!(keeps_growing(entry, claim.period()), "{}", entry.id);
    }
}

#[test]
fn puffers_leave_a_trail_with_their_period_and_speed() {
    // This generation is late enough for the dirtiest trail to have become regular.
    const START: u64 = 7200;
    for (entry, claim) in entries_in(&[Category::Puffer]) {
        let travelled = claim.distance(START).unwrap();
        let reach = travelled / 4;
        let period = claim.headings().iter().find_map(|&(dx, dy)| {
            let side = 2 * reach as u64;
            let around_head = Rect::new(dx * travelled - reach, dy * travelled - reach, side, side);
            period_in(entry, START, &around_head, (dx, dy))
        });
        assert_eq!(period, Some(claim.period()), "{}", entry.id);
        assert!(keeps_growing(entry, claim.period()), "{}", entry.id);
    }
}

#[test]
fn methuselahs_settle_when_they_say() {
    // What methuselahs leave has period 1, 2 or 3, so a settled population repeats every six generations.
    const CYCLE: usize = 6;
    for (entry, claim) in entries_in(&[Category::Methuselah]) {
        let lifespan = claim.numbers[0];
        let cells = BigUint::from(claim.numbers.get(1).copied().unwrap_or(0));
        let mut at = timeline(entry);
        let states: Vec<_> = (lifespan - 1..lifespan + 60).map(&mut at).collect();
        let counts: Vec<_> = states.iter().map(Cells::population).collect();
        // The thunderbird reaches its last population a generation early, so count the cells that go too.
        let going = |time: usize| states[time].difference(&states[time + 2 * CYCLE]).population();
        assert!(counts[0] != counts[CYCLE] || going(0) != going(2 * CYCLE), "{} settles sooner", entry.id);
        assert!(counts[1..].windows(CYCLE + 1).all(|w| w[0] == w[CYCLE]), "{} settles later", entry.id);
        assert_eq!(counts[1], cells, "{}", entry.id);
        assert_eq!(at(lifespan + 1000 * CYCLE as u64).population(), cells, "{}", entry.id);
    }
}

#[test]
fn eater_4_eats_the_seed_of_a_honey_farm() {
    let eater =
        crate::library::find("eater-4").unwrap().document().moment.cells.moved_to(&0.into(), &0.into());
    let seed = crate::format::read(b"2bo$bobo$o3bo$o3bo$o3bo$bobo$2bo!").unwrap().document.moment.cells;
    let both = eater.union(&seed.moved_to(&9.into(), &(-1).into()));
    assert!(super::timeline(both)(11).is_same_as(&eater));
}
