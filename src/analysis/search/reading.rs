//! Reading a search back from its JSON, of any version. Whatever could not be true is refused, by the name of its
//! field.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::plan::GIVEN;
use super::record::{
    FORMAT, GrowthCount, Lifespan, ObjectEntry, RecordHeader, SampledCount, SearchRecord, VERSION,
};
use super::totals::{LongLivedSoup, Occurrences, SAMPLES, SearchTotals};
use super::{SearchPlan, Soup, SoupSearch, SoupSupply};
use crate::analysis::soup::MOST_CELLS;
use crate::base::text::grouped;
use crate::format::apgcode;
use crate::rule::Symmetry;
use crate::shape::TwoStateRule;
use crate::{Error, Result};

impl SoupSearch {
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let not_a_result = |why: String| Error::invalid(format!("not a result of `gol search`: {why}"));
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let RecordHeader { format, version } =
            serde_json::from_str(&text).map_err(|why| not_a_result(why.to_string()))?;
        if format != FORMAT {
            return Err(not_a_result(format!("its format is `{}`", Error::excerpt(&format))));
        }
        if !(1..=VERSION).contains(&version) {
            return Err(Error::unsupported(format!(
                "a search result of version {version}, but this gol reads versions 1 to {VERSION}"
            )));
        }
        let damaged = |why: String| Error::invalid(format!("a damaged search result: {why}"));
        let text = if version == 1 { from_version_1(&text).map_err(damaged)?.into() } else { text };
        let record: SearchRecord = serde_json::from_str(&text).map_err(|why| damaged(why.to_string()))?;
        restored(record).map_err(|why| damaged(why.to_string()))
    }
}

/// Rewrites a result of version 1 as version 2. Its soups had no symmetry, and what grew in them was not classed.
fn from_version_1(text: &str) -> Result<String, String> {
    let mut record: Value = serde_json::from_str(text).map_err(|why| why.to_string())?;
    if !record.is_object() || record.get("symmetry").is_some() {
        return Err("version 1 has no `symmetry`".into());
    }
    record["symmetry"] = "C1".into();
    record["unclassed"] = record.pointer("/growing/count").cloned().unwrap_or_default();
    Ok(format!("{record:#}"))
}

fn plan_of(record: &SearchRecord) -> Result<SearchPlan> {
    let supply = if record.symmetry == GIVEN {
        SoupSupply::Given
    } else {
        SoupSupply::Named(record.symmetry.parse()?)
    };
    let (rule, shard) = (TwoStateRule::of_rule(&record.rule.parse()?, "a search")?, record.shard.parse()?);
    let plan = SearchPlan { prefix: record.prefix.clone(), supply, rule, soups: record.soups, shard };
    if record.soups_done > plan.share() || record.finished && record.soups_done < plan.share() {
        return Err(Error::invalid("`soups_done` does not fit `soups` and `shard`"));
    }
    Ok(plan)
}

/// Turns a record into a search, and checks that its fields agree with each other.
fn restored(record: SearchRecord) -> Result<SoupSearch> {
    let (plan, done) = (plan_of(&record)?, record.soups_done);
    let soups = SoupsDone { plan: &plan, done };
    let growing = soups.occurrences("growing", record.growing, 0..=done)?;
    let unsettled = soups.occurrences("unsettled", record.unsettled, 0..=done - growing.count)?;
    let unclassed = record.unclassed.unwrap_or(0);
    let classed = growing.count.checked_sub(unclassed);
    let classed =
        classed.ok_or_else(|| Error::invalid("`unclassed` is more than the `count` of `growing`"))?;
    let with_ash = done - unclassed - unsettled.count;
    let mut totals = SearchTotals { growing, unclassed, unsettled, ..SearchTotals::default() };
    if plan.supply == SoupSupply::Given {
        let digest = record.input_digest.and_then(|digits| u64::from_str_radix(&digits, 16).ok());
        totals.digest =
            digest.ok_or_else(|| Error::invalid("`input_digest` is not 16 hexadecimal digits"))?;
    }
    for GrowthCount { growth, seen } in record.growth {
        let name = Error::excerpt(&growth.name);
        if totals.growths.insert(growth, soups.occurrences(&name, seen, 1..=classed)?).is_some() {
            return Err(field_error("name", "growth", format!("is `{name}` twice")));
        }
    }
    if totals.growths.values().map(|seen| u128::from(seen.count)).sum::<u128>() < classed.into() {
        return Err(Error::invalid("`growth` leaves out some of the soups in `growing`"));
    }
    soups.add_objects(&mut totals, record.objects, with_ash)?;
    record.longest_lived.iter().try_for_each(|life| soups.add_lifespan(&mut totals, life))?;
    Ok(SoupSearch { plan, done, totals, is_finished: record.finished })
}

/// The soups that are done, which are the only ones that a result may speak of.
struct SoupsDone<'a> {
    plan: &'a SearchPlan,
    done: u64,
}

impl SoupsDone<'_> {
    fn soup(&self, name: &str, number: Option<u64>) -> Result<Soup> {
        let SearchPlan { prefix, supply, shard, .. } = self.plan;
        let is_rle = || name.ends_with('!') && name.bytes().all(|byte| b"bo$!0123456789".contains(&byte));
        let number = match supply {
            SoupSupply::Named(_) => name.strip_prefix(prefix).and_then(|digits| digits.parse().ok()),
            SoupSupply::Given => number.filter(|_| is_rle()),
        };
        let number = number.filter(|&number| shard.has(number) && number / shard.of < self.done);
        let soup =
            number.map(|number| Soup { number, cells: (*supply == SoupSupply::Given).then(|| name.into()) });
        soup.ok_or_else(|| Error::invalid(format!("`{}` is not one of its soups", Error::excerpt(name))))
    }

    /// Checks and converts the count and the samples of the field or object that is called `holder`.
    fn occurrences(
        &self,
        holder: &str,
        seen: SampledCount,
        possible: RangeInclusive<u64>,
    ) -> Result<Occurrences> {
        let SampledCount { count, samples, numbers } = seen;
        if !possible.contains(&count) {
            let (count, least, most) = (grouped(count), possible.start(), grouped(possible.end()));
            let complaint = format!("is {count}, where its soups allow {least} to {most}");
            return Err(field_error("count", holder, complaint));
        }
        let samples = samples.iter().enumerate().map(|(i, name)| self.soup(name, numbers.get(i).copied()));
        let samples: Result<Vec<Soup>> = samples.collect();
        let samples =
            samples.map_err(|error| field_error("samples", holder, format!("are wrong: {error}")))?;
        let is_as_many = (count.min(1)..=count.min(SAMPLES as u64)).contains(&(samples.len() as u64));
        if !is_as_many || !samples.is_sorted_by(|a, b| a.number < b.number) {
            return Err(field_error(
                "samples",
                holder,
                format!("do not fit its `count` of {}", grouped(count)),
            ));
        }
        Ok(Occurrences { count, samples })
    }

    fn add_objects(
        &self,
        totals: &mut SearchTotals,
        objects: Vec<ObjectEntry>,
        soups_with_ash: u64,
    ) -> Result<()> {
        let (rule, mut listed) = (&self.plan.rule, HashSet::new());
        for ObjectEntry { apgcode, seen, .. } in objects {
            let field = Error::excerpt(&apgcode);
            apgcode::check(&apgcode)
                .map_err(|error| field_error("apgcode", "objects", format!("is `{field}`: {error}")))?;
            let seen =
                self.occurrences(&field, seen, 1..=soups_with_ash.saturating_mul(MOST_CELLS.into()))?;
            if !listed.insert(apgcode.clone()) {
                return Err(field_error("apgcode", "objects", format!("is `{field}` twice")));
            }
            // Older results have a code for each orientation of a hexagonal object.
            let orbit = (rule.symmetry() == Symmetry::Hexagonal).then(|| apgcode::orbit(&apgcode, rule));
            let code = orbit.flatten().map_or(apgcode, |orbit| apgcode::of(&orbit, rule));
            totals.objects.entry(code.into()).or_default().add(seen);
        }
        Ok(())
    }

    fn add_lifespan(&self, totals: &mut SearchTotals, lifespan: &Lifespan) -> Result<()> {
        let Lifespan { soup, number, settles_at, steady_from } = lifespan;
        let wrong = |field, error| field_error(field, "longest_lived", format!("is wrong: {error}"));
        let life = LongLivedSoup {
            soup: self.soup(soup, *number).map_err(|error| wrong("soup", error))?,
            steady_from: generation(steady_from).map_err(|error| wrong("steady_from", error))?,
            settles_at: (settles_at.as_deref().map(generation).transpose())
                .map_err(|error| wrong("settles_at", error))?,
        };
        if totals.longest.iter().any(|other| other.soup == life.soup) {
            return Err(field_error("soup", "longest_lived", format!("is `{}` twice", Error::excerpt(soup))));
        }
        totals.rank(life);
        Ok(())
    }
}

fn field_error(field: &str, holder: &str, complaint: String) -> Error {
    Error::invalid(format!("the `{field}` of `{holder}` {complaint}"))
}

fn generation(digits: &str) -> Result<u64> {
    digits.parse().map_err(|_| Error::invalid(format!("`{}` is not a generation", Error::excerpt(digits))))
}
