//! A search as JSON: its result and its checkpoint are the one format.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::tally::{LongLivedSoup, Occurrences, SAMPLES, Tally};
use super::{Plan, Search};
use crate::analysis::identify::ObjectCount;
use crate::analysis::soup;
use crate::analysis::soup::MOST_CELLS;
use crate::format::apgcode;
use crate::rule::Rule;
use crate::shape::Symmetry;
use crate::text::grouped;
use crate::{Error, Result};

const FORMAT: &str = "gol-search";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    heading: Heading,
    prefix: String,
    rule: String,
    soups: u64,
    shard: String,
    pub soups_done: u64,
    finished: bool,
    pub objects: Vec<Object>,
    pub growing: Count,
    pub unsettled: Count,
    pub longest_lived: Vec<Lifespan>,
}

/// What every version begins with.
#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Object {
    pub apgcode: String,
    pub name: Option<String>,
    #[serde(flatten)]
    pub seen: Count,
}

#[derive(Serialize, Deserialize)]
pub struct Count {
    pub count: u64,
    pub samples: Vec<String>,
}

/// Generations are decimal strings, as in the JSON of every command.
#[derive(Serialize, Deserialize)]
pub struct Lifespan {
    pub soup: String,
    pub settles_at: Option<String>,
    pub steady_from: String,
}

impl Record {
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("plain fields always serialize") + "\n"
    }

    fn into_search(self) -> Result<Search> {
        let plan = Plan {
            prefix: self.prefix,
            rule: Rule::of(soup::searchable(self.rule.parse()?)?),
            soups: self.soups,
            shard: self.shard.parse()?,
        };
        if self.soups_done > plan.share() || self.finished && self.soups_done < plan.share() {
            return Err(Error::invalid("`soups_done` does not fit `soups` and `shard`"));
        }
        let index = |name: &String| {
            let index = name.strip_prefix(&plan.prefix).and_then(|digits| digits.parse::<u64>().ok());
            let Plan { shard, .. } = plan;
            index
                .filter(|index| index % shard.of == shard.number - 1 && index / shard.of < self.soups_done)
                .ok_or_else(|| Error::invalid(format!("`{}` is not one of its soups", Error::excerpt(name))))
        };
        let occurrences = |field: &str, Count { count, samples }, possible: RangeInclusive<u64>| {
            if !possible.contains(&count) {
                let (least, most) = (possible.start(), grouped(possible.end()));
                let count = grouped(count);
                return Err(fault(
                    "count",
                    field,
                    format!("is {count}, where its soups allow {least} to {most}"),
                ));
            }
            let samples: Result<Vec<u64>> = samples.iter().map(index).collect();
            let samples = samples.map_err(|error| fault("samples", field, format!("are wrong: {error}")))?;
            let is_as_many = (count.min(1)..=count.min(SAMPLES as u64)).contains(&(samples.len() as u64));
            if !is_as_many || !samples.is_sorted_by(|a, b| a < b) {
                return Err(fault("samples", field, format!("do not fit its `count` of {}", grouped(count))));
            }
            Ok(Occurrences { count, samples })
        };
        let growing = occurrences("growing", self.growing, 0..=self.soups_done)?;
        let unsettled = occurrences("unsettled", self.unsettled, 0..=self.soups_done - growing.count)?;
        let settled = self.soups_done - growing.count - unsettled.count;
        let mut tally = Tally { growing, unsettled, ..Tally::default() };
        let (bits, mut listed) = (soup::searchable(plan.rule)?, HashSet::new());
        let symmetry = Symmetry::of(&bits);
        for Object { apgcode, seen, .. } in self.objects {
            let field = Error::excerpt(&apgcode);
            apgcode::check(&apgcode)
                .map_err(|error| fault("apgcode", "objects", format!("is `{field}`: {error}")))?;
            let seen = occurrences(&field, seen, 1..=settled.saturating_mul(MOST_CELLS.into()))?;
            if !listed.insert(apgcode.clone()) {
                return Err(fault("apgcode", "objects", format!("is `{field}` twice")));
            }
            // Older results have a code for each orientation of a hexagonal object.
            let orbit = (symmetry == Symmetry::Hexagonal).then(|| apgcode::orbit(&apgcode, &bits.phases()));
            let code = orbit.flatten().map_or(apgcode, |orbit| apgcode::of(&orbit, symmetry, bits.strobes()));
            tally.objects.entry(code.into()).or_default().add(seen);
        }
        for Lifespan { soup, settles_at, steady_from } in &self.longest_lived {
            let wrong = |field, error| fault(field, "longest_lived", format!("is wrong: {error}"));
            let life = LongLivedSoup {
                soup: index(soup).map_err(|error| wrong("soup", error))?,
                steady_from: generation(steady_from).map_err(|error| wrong("steady_from", error))?,
                settles_at: (settles_at.as_deref().map(generation).transpose())
                    .map_err(|error| wrong("settles_at", error))?,
            };
            if tally.longest.iter().any(|other| other.soup == life.soup) {
                return Err(fault("soup", "longest_lived", format!("is `{}` twice", Error::excerpt(soup))));
            }
            tally.rank(life);
        }
        Ok(Search { plan, done: self.soups_done, tally, is_finished: self.finished })
    }
}

fn fault(field: &str, holder: &str, complaint: String) -> Error {
    Error::invalid(format!("the `{field}` of `{holder}` {complaint}"))
}

fn generation(digits: &str) -> Result<u64> {
    digits.parse().map_err(|_| Error::invalid(format!("`{}` is not a generation", Error::excerpt(digits))))
}

impl Search {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let not_a_result = |why: String| Error::invalid(format!("not a result of `gol search`: {why}"));
        let Heading { format, version } =
            serde_json::from_slice(bytes).map_err(|why| not_a_result(why.to_string()))?;
        if format != FORMAT {
            return Err(not_a_result(format!("its format is `{}`", Error::excerpt(&format))));
        }
        if version != VERSION {
            return Err(Error::unsupported(format!(
                "a search result of version {version}, but this gol reads version {VERSION}"
            )));
        }
        let damaged = |why: String| Error::invalid(format!("a damaged search result: {why}"));
        let record: Record = serde_json::from_slice(bytes).map_err(|why| damaged(why.to_string()))?;
        record.into_search().map_err(|why| damaged(why.to_string()))
    }

    pub fn record(&self) -> Record {
        let Self { plan, tally, .. } = self;
        let count = |seen: &Occurrences| Count {
            count: seen.count,
            samples: seen.samples.iter().map(|&index| plan.name_of(index)).collect(),
        };
        let counts = tally.objects.iter().map(|(code, seen)| (code.to_string(), seen.count)).collect();
        let object = |ObjectCount { apgcode, name, .. }| Object {
            seen: count(&tally.objects[apgcode.as_str()]),
            apgcode,
            name,
        };
        let mut longest = tally.longest.clone();
        longest.sort_by_key(|life| Reverse(life.settles_at.unwrap_or(life.steady_from)));
        let lifespan = |life: LongLivedSoup| Lifespan {
            soup: plan.name_of(life.soup),
            settles_at: life.settles_at.map(|at| at.to_string()),
            steady_from: life.steady_from.to_string(),
        };
        Record {
            heading: Heading { format: FORMAT.into(), version: VERSION },
            prefix: plan.prefix.clone(),
            rule: plan.rule.to_string(),
            soups: plan.soups,
            shard: plan.shard.to_string(),
            soups_done: self.done,
            finished: self.is_finished,
            objects: ObjectCount::ranked(counts, plan.rule).into_iter().map(object).collect(),
            growing: count(&tally.growing),
            unsettled: count(&tally.unsettled),
            longest_lived: longest.into_iter().map(lifespan).collect(),
        }
    }
}
