//! The result of a search as text to read: a summary that leads with the best finds, or the whole table.

use super::filter::FindFilter;
use crate::analysis::identify::label_of;
use crate::analysis::search::{ObjectEntry, SampledCount, SearchRecord, SoupSearch, SoupSupply};
use crate::base::text::{counted, grouped, wrapped};
use crate::cli::columns::{columns, text_of};
use crate::rule::Rule;

/// An object is rare if it was left at most once in this many soups, or if its samples are all the soups that left it.
/// In the whole table, only a rare object's samples are shown.
const SOUPS_PER_RARE_OBJECT: u64 = 20;
/// The most rows that a summary has of each kind.
const NOTABLE_OBJECTS: usize = 15;
const NOTABLE_GROWTHS: usize = 5;
const COMMONEST_OBJECTS: usize = 5;
const LONGEST_LIVES: usize = 3;
const LONGEST_LINE: usize = 80;

/// A result, with how much of it is wanted.
struct ResultText<'a> {
    search: &'a SoupSearch,
    record: &'a SearchRecord,
    filter: &'a FindFilter,
    /// Whether every row is shown, in the order of the record.
    is_whole: bool,
}

pub fn of(search: &SoupSearch, record: &SearchRecord, filter: &FindFilter, is_whole: bool) -> String {
    let text = ResultText { search, record, filter, is_whole };
    let (growths, objects) = (text.growths(), text.objects());
    let finds = if is_whole { [objects, growths] } else { [growths, objects] }.concat();
    let rest = match filter.is_given() {
        true => {
            let subject = if finds.is_empty() { "Nothing" } else { "Each find above" };
            vec![String::new(), format!("{subject} {}", filter.in_words())]
        }
        false => [text.lives(), text.ending()].concat(),
    };
    text_of(&[text.heading(), finds, rest, text.rule_reminder()].concat())
}

impl ResultText<'_> {
    /// Returns how many rows to show, of which a summary has `few`.
    fn most(&self, few: usize) -> usize {
        if self.is_whole || self.filter.is_given() { usize::MAX } else { few }
    }

    fn samples(&self, SampledCount { samples, numbers, .. }: &SampledCount, most: usize) -> String {
        let spell =
            |(i, soup): (usize, &String)| self.search.plan.spell_briefly(soup, numbers.get(i).copied());
        Vec::from_iter(samples.iter().enumerate().take(most).map(spell)).join(" ")
    }

    fn heading(&self) -> Vec<String> {
        let Self { search, record, .. } = self;
        let mut lines = vec![format!("Search of {}", search.plan)];
        if !search.is_finished() {
            lines.push(format!("Unfinished: {} done", super::soups_done_in_words(search)));
        }
        // Given soups need not be typical of their rule, and unclassed ones say too little.
        let is_telling =
            search.done() > 0 && search.plan.supply != SoupSupply::Given && search.unclassed() == 0;
        if is_telling && !self.filter.is_given() {
            lines.extend(wrapped(&search.character(record), LONGEST_LINE));
        }
        let kinds = counted(record.objects.len(), "kind");
        lines.push(format!("Objects: {}, of {kinds}", grouped(record.object_total())));
        for (label, soups) in [("keep growing", &record.growing), ("do not settle", &record.unsettled)] {
            let such_as = if soups.count > 0 {
                format!(", such as {}", self.samples(soups, usize::MAX))
            } else {
                String::new()
            };
            lines.push(format!("Soups that {label}: {}{such_as}", grouped(soups.count)));
        }
        if search.unclassed() > 0 {
            lines.push(format!(
                "Growing soups that an older gol did not class: {}",
                grouped(search.unclassed())
            ));
        }
        lines
    }

    fn growths(&self) -> Vec<String> {
        let mut growths =
            Vec::from_iter(self.record.growth.iter().filter(|it| self.filter.has_growth(&it.growth)));
        if !self.is_whole {
            growths.reverse();
        }
        let rows = growths.into_iter().take(self.most(NOTABLE_GROWTHS)).flat_map(|it| {
            let mut lines = wrapped(&it.growth.summary, LONGEST_LINE - 10);
            lines.extend(it.growth.apgcode.iter().cloned().chain([self.samples(&it.seen, usize::MAX)]));
            let counts = [grouped(it.seen.count)].into_iter().chain(std::iter::repeat(String::new()));
            counts.zip(lines).map(<[String; 2]>::from)
        });
        columns(["Soups", "What grows"], 1, rows.collect())
    }

    fn objects(&self) -> Vec<String> {
        let objects = self.record.objects.iter().filter(|object| self.filter.has_object(object));
        if self.is_whole {
            let row = |ObjectEntry { apgcode, name, seen }: &ObjectEntry| {
                let is_rare = self.filter.is_given()
                    || seen.count
                        <= (self.record.soups_done / SOUPS_PER_RARE_OBJECT).max(seen.samples.len() as u64);
                let samples = self.samples(seen, if is_rare { usize::MAX } else { 0 });
                [grouped(seen.count), name.clone().unwrap_or_default(), apgcode.clone(), samples]
            };
            return columns(["Count", "Name", "apgcode", "Sample soups"], 1, objects.map(row).collect());
        }
        // The code comes last, since those of the best finds are long.
        let row = |ObjectEntry { apgcode, name, seen }: &ObjectEntry| {
            [grouped(seen.count), label_of(apgcode, name.as_deref()), self.samples(seen, 1), apgcode.clone()]
        };
        let rows = self.search.by_merit(objects).into_iter().take(self.most(NOTABLE_OBJECTS)).map(row);
        columns(["Count", "Most notable first", "First soup", "apgcode"], 1, rows.collect())
    }

    fn lives(&self) -> Vec<String> {
        let lives = self.record.longest_lived.iter().take(self.most(LONGEST_LIVES)).map(|life| {
            let at = life
                .settles_at
                .as_ref()
                .map_or_else(|| format!("about {}", grouped(&life.steady_from)), grouped);
            [at, self.search.plan.spell_briefly(&life.soup, life.number)]
        });
        columns(["Settles at", "Longest-lived soups"], 1, lives.collect())
    }

    /// Says how to run a sample soup, if its name alone would run it in another rule.
    fn rule_reminder(&self) -> Vec<String> {
        let rule = Some(self.search.plan.rule.to_rule()).filter(|rule| *rule != Rule::LIFE && !self.is_whole);
        Vec::from_iter(rule.map(|rule| format!("To play or identify one of these soups, add --rule {rule}")))
    }

    /// Says what a summary has left out, if anything.
    fn ending(&self) -> Vec<String> {
        let SearchRecord { objects, growth, .. } = self.record;
        if self.is_whole || objects.len() <= NOTABLE_OBJECTS && growth.len() <= NOTABLE_GROWTHS {
            return Vec::new();
        }
        let in_words = |object: &ObjectEntry| {
            let share = 100.0 * object.seen.count as f64 / self.record.object_total() as f64;
            format!("{} {share:.0}%", object.name.as_ref().unwrap_or(&object.apgcode))
        };
        let commonest = Vec::from_iter(objects.iter().take(COMMONEST_OBJECTS).map(in_words)).join(", ");
        let all = "--all lists every find, and `gol render` draws the best of a saved result".into();
        [vec![String::new()], wrapped(&format!("Commonest: {commonest}"), LONGEST_LINE), vec![all]].concat()
    }
}
