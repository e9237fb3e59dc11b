//! The library's form of `gol search` and `gol merge`.

use std::fmt;

use crate::Result;
use crate::analysis::identify::ObjectCount;
use crate::analysis::search::{self, SearchPlan, SearchRecord, SoupSupply, workers};
use crate::api::resources;
use crate::rule::Rule;
use crate::shape::TwoStateRule;
use crate::work::shard::Shard;

/// A search that runs random soups and counts what they leave, as `gol search` does.
///
/// ```
/// let result = gol::Search::new("demo", 1).run()?;
/// let commonest = &result.objects()[0];
/// assert_eq!((commonest.name.as_deref(), commonest.count), (Some("block"), 2));
/// assert_eq!(result.samples(&commonest.apgcode), ["demo0"]);
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Search {
    prefix: String,
    soups: u64,
    symmetry: String,
    rule: Rule,
    shard_number: u64,
    shard_count: u64,
}

impl Search {
    /// Sets up a search of this many soups in Life, each named by the prefix and a number from 0.
    pub fn new(prefix: impl Into<String>, soups: u64) -> Self {
        let prefix = prefix.into();
        Self { prefix, soups, symmetry: "C1".into(), rule: Rule::LIFE, shard_number: 1, shard_count: 1 }
    }

    /// Sets the symmetry of the soups, by one of apgsearch's twenty names, such as `D8_1`.
    pub fn symmetry(self, name: impl Into<String>) -> Self {
        Self { symmetry: name.into(), ..self }
    }

    /// Sets the rule, which must have two states.
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// Limits the search to one of so many shards, counted from 1, for [`SearchResult::merge`] or `gol merge` to join.
    pub fn shard(self, number: u64, of: u64) -> Self {
        Self { shard_number: number, shard_count: of, ..self }
    }

    /// Runs every soup, on the threads that the [`Resources`](crate::Resources) allow.
    ///
    /// # Errors
    /// Fails if the rule cannot be searched, or there is no such symmetry or shard.
    pub fn run(&self) -> Result<SearchResult> {
        let rule = TwoStateRule::of_rule(&self.rule, "a search")?;
        let shard: Shard = format!("{}/{}", self.shard_number, self.shard_count).parse()?;
        let supply = SoupSupply::Named(self.symmetry.parse()?);
        let mut search = search::SoupSearch::new(SearchPlan {
            prefix: self.prefix.clone(),
            supply,
            rule,
            soups: self.soups,
            shard,
        });
        let (settings, control) = (resources::settings(), resources::control());
        workers::run(
            &mut search,
            workers::SearchSetup { settings, ..Default::default() },
            &control,
            |_, _| Ok(()),
        )?;
        workers::finish(&mut search, settings, &control)?;
        Ok(SearchResult::of(&search))
    }
}

/// The result of a [`Search`]: the objects that its soups left, and the soups that stood out.
pub struct SearchResult {
    record: SearchRecord,
    rule: Rule,
}

impl SearchResult {
    fn of(search: &search::SoupSearch) -> Self {
        Self { record: search.record(), rule: search.plan.rule.to_rule() }
    }

    /// Joins the [JSON](Self::to_json) of every shard into the result of the whole search, as `gol merge` does.
    ///
    /// # Errors
    /// Fails if a shard is damaged, unfinished, missing, given twice or from another search.
    pub fn merge<'a>(shards: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let read = |(number, json): (u64, &str)| {
            let title = format!("result {number}");
            let shard =
                search::SoupSearch::from_json(json.as_bytes()).map_err(|error| error.within(&title))?;
            Ok((title, shard))
        };
        search::merge((1..).zip(shards).map(read)).map(|whole| Self::of(&whole))
    }

    /// Lists every kind of object that the soups left, the commonest first.
    pub fn objects(&self) -> Vec<ObjectCount> {
        let counts = self.record.objects.iter().map(|object| (object.apgcode.clone(), object.seen.count));
        ObjectCount::ranked(counts.collect(), &self.rule)
    }

    /// Returns the names of the first few soups that left an object. As a pattern, such a soup is `soup:NAME` or
    /// `soup-D8_1:NAME`.
    pub fn samples(&self, apgcode: &str) -> &[String] {
        let object = self.record.objects.iter().find(|object| object.apgcode == apgcode);
        object.map_or(&[], |object| &object.seen.samples)
    }

    /// Returns the whole result as `gol search --json` prints it, with the longest-lived soups and those that never
    /// settle.
    pub fn to_json(&self) -> String {
        self.record.to_json()
    }
}

impl fmt::Debug for SearchResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SearchResult").field("soups", &self.record.soups_done).finish_non_exhaustive()
    }
}
