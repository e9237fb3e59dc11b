//! The result of a search as a table to read.

use super::only::OnlyOption;
use crate::analysis::search::{SampledCount, SearchRecord, SoupSearch};
use crate::base::text::{counted, grouped};
use crate::cli::columns::{columns, text_of};

/// An object is rare if it was left at most once in this many soups, or if its samples are all the soups that left it.
/// Only a rare object's samples are shown, unless `--only` is given.
const SOUPS_PER_RARE_OBJECT: u64 = 20;

pub fn of(search: &SoupSearch, record: &SearchRecord, only: &OnlyOption) -> String {
    let samples = |SampledCount { samples, numbers, .. }: &SampledCount| {
        let spell = |(i, soup): (usize, &String)| search.plan.spell_briefly(soup, numbers.get(i).copied());
        Vec::from_iter(samples.iter().enumerate().map(spell)).join(" ")
    };
    let mut lines = vec![format!("Search of {}", search.plan)];
    if !search.is_finished() {
        lines.push(format!("Unfinished: {} done", super::soups_done_in_words(search)));
    }
    lines.push(format!(
        "Objects: {}, of {}",
        grouped(record.object_total()),
        counted(record.objects.len(), "kind")
    ));
    for (label, soups) in [("keep growing", &record.growing), ("do not settle", &record.unsettled)] {
        let such_as = if soups.count > 0 { format!(", such as {}", samples(soups)) } else { String::new() };
        lines.push(format!("Soups that {label}: {}{such_as}", grouped(soups.count)));
    }
    if search.unclassed() > 0 {
        lines.push(format!("Growing soups that an older gol did not class: {}", grouped(search.unclassed())));
    }
    let heading = lines.len();
    let objects = record.objects.iter().filter(|object| only.has_object(object)).map(|object| {
        let seen = &object.seen;
        let is_rare = only.is_given()
            || seen.count <= (record.soups_done / SOUPS_PER_RARE_OBJECT).max(seen.samples.len() as u64);
        let name = object.name.clone().unwrap_or_default();
        [
            grouped(seen.count),
            name,
            object.apgcode.clone(),
            if is_rare { samples(seen) } else { String::new() },
        ]
    });
    lines.extend(columns(["Count", "Name", "apgcode", "Sample soups"], 1, objects.collect()));
    let growths = record.growth.iter().filter(|it| only.has_growth(&it.growth));
    let growths = growths.flat_map(|it| {
        [[grouped(it.seen.count), it.growth.summary.clone()], [String::new(), samples(&it.seen)]]
    });
    lines.extend(columns(["Soups", "What grows"], 1, growths.collect()));
    let lives = record.longest_lived.iter().filter(|_| !only.is_given()).map(|life| {
        let at =
            life.settles_at.as_ref().map_or_else(|| format!("about {}", grouped(&life.steady_from)), grouped);
        [at, search.plan.spell_briefly(&life.soup, life.number)]
    });
    lines.extend(columns(["Settles at", "Longest-lived soups"], 1, lives.collect()));
    if only.is_given() && lines.len() == heading {
        lines.extend([String::new(), "Nothing matches --only".into()]);
    }
    text_of(&lines)
}
