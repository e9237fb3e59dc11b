//! What some soups came to. The totals of different soups add up to the same in any order.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use sha2::{Digest, Sha256};

use super::Soup;
use crate::analysis::soup::{GrowthKind, SoupOutcome};
use crate::base::sorting;

/// The most soups that are kept as examples of each thing seen.
pub(super) const SAMPLES: usize = 3;
const LONGEST_LIVED: usize = 10;

/// The objects, the growth and the longest lives that some soups came to.
#[derive(Default)]
pub struct SearchTotals {
    pub(super) objects: HashMap<Arc<str>, Occurrences>,
    pub(super) growing: Occurrences,
    /// The growing soups that have each kind of growth.
    pub(super) growths: BTreeMap<GrowthKind, Occurrences>,
    /// The number of growing soups from a version 1 result, which has neither their growth nor their ash.
    pub(super) unclassed: u64,
    pub(super) unsettled: Occurrences,
    /// The longest-lived soups, the longest first.
    pub(super) longest: Vec<LongLivedSoup>,
    /// The sum of the [`digest`]s of the soups.
    pub(super) digest: u64,
}

/// How often something was seen, and the first few soups that had it.
#[derive(Default)]
pub(super) struct Occurrences {
    pub count: u64,
    pub samples: Vec<Soup>,
}

/// A soup that is among the longest-lived so far.
#[derive(Clone)]
pub(super) struct LongLivedSoup {
    pub soup: Soup,
    /// The generation from which the soup's population repeats, by which it is ranked.
    pub steady_from: u64,
    /// The exact generation at which the soup settles. That is costly to find, so it waits until the search ends.
    pub settles_at: Option<u64>,
}

/// Hashes a given soup, so that a search resumes only with the soups that it began with. A named soup gives 0.
pub(super) fn digest(soup: &Soup) -> u64 {
    soup.cells.as_deref().map_or(0, |cells| {
        let hash = Sha256::digest(format!("{} {cells}", soup.number));
        u64::from_be_bytes(std::array::from_fn(|i| hash[i]))
    })
}

impl SearchTotals {
    /// Counts a soup. Soups must come in rising order.
    pub fn note(&mut self, soup: &Soup, outcome: &SoupOutcome) {
        self.digest = self.digest.wrapping_add(digest(soup));
        for code in outcome.codes() {
            match self.objects.get_mut(code) {
                Some(occurrences) => occurrences.note(soup),
                None => self.objects.entry(code.clone()).or_default().note(soup),
            }
        }
        match outcome {
            &SoupOutcome::Settled { steady_from, .. } => {
                self.rank(LongLivedSoup { soup: soup.clone(), steady_from, settles_at: None })
            }
            SoupOutcome::Grows(growing) => {
                self.growing.note(soup);
                for growth in growing.growths.keys() {
                    self.growths.entry(growth.clone()).or_default().note(soup);
                }
            }
            SoupOutcome::Unsettled => self.unsettled.note(soup),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        for (code, occurrences) in other.objects {
            self.objects.entry(code).or_default().add(occurrences);
        }
        for (growth, occurrences) in other.growths {
            self.growths.entry(growth).or_default().add(occurrences);
        }
        self.growing.add(other.growing);
        self.unclassed += other.unclassed;
        self.unsettled.add(other.unsettled);
        other.longest.into_iter().for_each(|life| self.rank(life));
        self.digest = self.digest.wrapping_add(other.digest);
    }

    /// Adds a soup to the longest-lived, if it is among them.
    pub(super) fn rank(&mut self, life: LongLivedSoup) {
        let key = |life: &LongLivedSoup| (Reverse(life.steady_from), life.soup.number);
        self.longest.insert(self.longest.partition_point(|other| key(other) < key(&life)), life);
        self.longest.truncate(LONGEST_LIVED);
    }
}

impl Occurrences {
    fn note(&mut self, soup: &Soup) {
        self.count += 1;
        if self.samples.len() < SAMPLES && self.samples.last() != Some(soup) {
            self.samples.push(soup.clone());
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        sorting::sort(&mut self.samples);
        self.samples.dedup();
        self.samples.truncate(SAMPLES);
    }
}
