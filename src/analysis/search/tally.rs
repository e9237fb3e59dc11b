//! What some soups came to. Tallies of different soups add up to the same in any order.

use std::cmp::Reverse;
use std::sync::Arc;

use hashbrown::HashMap;

use crate::analysis::soup::Outcome;

pub(super) const SAMPLES: usize = 3;
const LONGEST_LIVED: usize = 10;

#[derive(Default)]
pub struct Tally {
    pub(super) objects: HashMap<Arc<str>, Occurrences>,
    pub(super) growing: Occurrences,
    pub(super) unsettled: Occurrences,
    /// In order of rank.
    pub(super) longest: Vec<LongLivedSoup>,
}

/// How often something was seen, and the first few soups that had it.
#[derive(Default)]
pub(super) struct Occurrences {
    pub count: u64,
    pub samples: Vec<u64>,
}

#[derive(Clone, Copy)]
pub(super) struct LongLivedSoup {
    pub soup: u64,
    pub steady_from: u64,
    /// Costly to find, so left open until the soup is sure of its place.
    pub settles_at: Option<u64>,
}

impl Tally {
    /// Soups must come in rising order.
    pub(super) fn note(&mut self, soup: u64, outcome: &Outcome) {
        match outcome {
            Outcome::Settled { ash, steady_from } => {
                for code in ash.codes() {
                    match self.objects.get_mut(code) {
                        Some(occurrences) => occurrences.note(soup),
                        None => self.objects.entry(code.clone()).or_default().note(soup),
                    }
                }
                self.rank(LongLivedSoup { soup, steady_from: *steady_from, settles_at: None });
            }
            Outcome::Grows => self.growing.note(soup),
            Outcome::Unsettled => self.unsettled.note(soup),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        for (code, occurrences) in other.objects {
            self.objects.entry(code).or_default().add(occurrences);
        }
        self.growing.add(other.growing);
        self.unsettled.add(other.unsettled);
        other.longest.into_iter().for_each(|life| self.rank(life));
    }

    pub(super) fn rank(&mut self, life: LongLivedSoup) {
        let key = |life: &LongLivedSoup| (Reverse(life.steady_from), life.soup);
        self.longest.insert(self.longest.partition_point(|other| key(other) < key(&life)), life);
        self.longest.truncate(LONGEST_LIVED);
    }
}

impl Occurrences {
    fn note(&mut self, soup: u64) {
        self.count += 1;
        if self.samples.len() < SAMPLES && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        self.samples.sort_unstable();
        self.samples.dedup();
        self.samples.truncate(SAMPLES);
    }
}
