//! A search as JSON. Its result and its checkpoint have the one format.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::totals::{LongLivedSoup, Occurrences};
use super::{SearchPlan, Soup, SoupSearch, SoupSupply};
use crate::analysis::identify::ObjectCount;
use crate::analysis::soup::GrowthKind;
use crate::base::sorting;

pub(super) const FORMAT: &str = "gol-search";
pub(super) const VERSION: u64 = 2;

/// A search in the shape of its JSON.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a search result")]
pub struct SearchRecord {
    #[serde(flatten)]
    pub(super) header: RecordHeader,
    pub(super) prefix: String,
    pub(super) symmetry: String,
    pub(super) rule: String,
    pub(super) soups: u64,
    pub(super) shard: String,
    pub soups_done: u64,
    pub(super) finished: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) input_digest: Option<String>,
    pub objects: Vec<ObjectEntry>,
    pub growing: SampledCount,
    /// What grows in the growing soups, the commonest first.
    #[serde(default)]
    pub growth: Vec<GrowthCount>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) unclassed: Option<u64>,
    pub unsettled: SampledCount,
    pub longest_lived: Vec<Lifespan>,
}

/// The fields that every version of the format begins with.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a search result")]
pub(super) struct RecordHeader {
    pub format: String,
    pub version: u64,
}

/// One kind of object in a record, and how often it was seen.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an object with its count")]
pub struct ObjectEntry {
    pub apgcode: String,
    pub name: Option<String>,
    #[serde(flatten)]
    pub seen: SampledCount,
}

/// One kind of growth in a record, and how many soups had it.
#[derive(Serialize, Deserialize)]
pub struct GrowthCount {
    #[serde(flatten)]
    pub growth: GrowthKind,
    #[serde(flatten)]
    pub seen: SampledCount,
}

/// How often something was seen, with the names of the first few soups that had it.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a count with its samples")]
pub struct SampledCount {
    pub count: u64,
    pub samples: Vec<String>,
    /// The number of each sample, if the soups were given. Their names are then their cells.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub numbers: Vec<u64>,
}

/// One of the longest-lived soups in a record. Its generations are decimal strings, as in the JSON of every command.
#[derive(Serialize, Deserialize)]
pub struct Lifespan {
    pub soup: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub number: Option<u64>,
    pub settles_at: Option<String>,
    pub steady_from: String,
}

impl SearchRecord {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain fields always serialize") + "\n"
    }

    pub fn object_total(&self) -> u128 {
        self.objects.iter().map(|object| u128::from(object.seen.count)).sum()
    }
}

impl SoupSearch {
    pub fn record(&self) -> SearchRecord {
        let Self { plan, totals, done, .. } = self;
        let number = |soup: &Soup| soup.cells.as_ref().map(|_| soup.number);
        let count = |seen: &Occurrences| SampledCount {
            count: seen.count,
            samples: seen.samples.iter().map(|soup| plan.name_of(soup)).collect(),
            numbers: seen.samples.iter().filter_map(number).collect(),
        };
        let counts = totals.objects.iter().map(|(code, seen)| (code.to_string(), seen.count)).collect();
        let object = |ObjectCount { apgcode, name, .. }| ObjectEntry {
            seen: count(&totals.objects[apgcode.as_str()]),
            apgcode,
            name,
        };
        let growth =
            |(growth, seen): (&GrowthKind, _)| GrowthCount { growth: growth.clone(), seen: count(seen) };
        let mut growths: Vec<_> = totals.growths.iter().map(growth).collect();
        sorting::sort_by_key(&mut growths, |growth| Reverse(growth.seen.count));
        let mut longest = totals.longest.clone();
        sorting::sort_by_key(&mut longest, |life| Reverse(life.settles_at.unwrap_or(life.steady_from)));
        let lifespan = |life: LongLivedSoup| Lifespan {
            soup: plan.name_of(&life.soup),
            number: number(&life.soup),
            settles_at: life.settles_at.map(|at| at.to_string()),
            steady_from: life.steady_from.to_string(),
        };
        let is_open_ended = plan.soups == SearchPlan::OPEN_ENDED;
        SearchRecord {
            header: RecordHeader { format: FORMAT.into(), version: VERSION },
            prefix: plan.prefix.clone(),
            symmetry: plan.supply.to_string(),
            rule: plan.rule.to_string(),
            soups: if is_open_ended { done.saturating_mul(plan.shard.of) } else { plan.soups },
            shard: plan.shard.to_string(),
            soups_done: *done,
            finished: self.is_finished,
            input_digest: (plan.supply == SoupSupply::Given).then(|| format!("{:016x}", totals.digest)),
            objects: ObjectCount::ranked(counts, &plan.rule.to_rule()).into_iter().map(object).collect(),
            growing: count(&totals.growing),
            growth: growths,
            unclassed: Some(totals.unclassed).filter(|&soups| soups > 0),
            unsettled: count(&totals.unsettled),
            longest_lived: longest.into_iter().map(lifespan).collect(),
        }
    }
}
