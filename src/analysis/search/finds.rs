//! Finds, which are the soups worth a line of their own.
//!
//! Whether something is a find depends only on the soups before it, so a search that resumes finds just what it would
//! have found. A thread cannot know all of those, so it keeps *possible finds*, which are judged when its batch joins
//! the search.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use serde_json::{Value, json};

use super::{SearchPlan, SearchTotals, Soup, SoupSupply};
use crate::Result;
use crate::analysis::job::JobContext;
use crate::analysis::names;
use crate::analysis::soup::{GrowingSoup, GrowthKind, SoupOutcome, SoupRunner};
use crate::library::soup::SoupSymmetry;

/// An object that `COMMON_IN` of so many sample soups leave is common, and never a find, even in a search's first soup.
const SAMPLE_SOUPS: u32 = 500;
const COMMON_IN: u32 = 5;
/// Soups that do not settle are slow, so the sample ends at this many of them.
const MOST_GIVEN_UP: u32 = 3;
/// An object that is not common is a find until it has been counted this often, and once more for each
/// `SOUPS_PER_FIND`.
const FIRST_FINDS: u64 = 20;
const SOUPS_PER_FIND: u64 = 100_000;

/// The apgcodes of the objects that most searches with this rule and symmetry soon meet.
#[derive(Default)]
pub struct CommonObjects(HashSet<Arc<str>>);

/// Something in a soup that is a find, unless the soups of earlier batches make it ordinary.
pub(super) struct PossibleFind {
    soup: Soup,
    kind: FindKind,
}

/// What is notable about a soup.
enum FindKind {
    Object {
        code: Arc<str>,
        count: u64,
        earlier_in_batch: u64,
    },
    Growth {
        growth: GrowthKind,
        count: u64,
    },
    Unsettled,
    /// The soup is steady only from this generation, which is later than for any soup before it.
    Lifespan(u64),
}

impl CommonObjects {
    pub async fn find(context: &JobContext, plan: &SearchPlan, runner: &mut SoupRunner) -> Result<Self> {
        let symmetry =
            if let SoupSupply::Named(symmetry) = plan.supply { symmetry } else { SoupSymmetry::C1 };
        let (mut soups_with, mut given_up) = (HashMap::<Arc<str>, u32>::new(), 0);
        for number in 0..SAMPLE_SOUPS {
            let outcome = runner.run(context, &symmetry.cells(&format!("common{number}"))).await?;
            let codes: HashSet<&Arc<str>> = outcome.codes().collect();
            codes.into_iter().for_each(|code| *soups_with.entry(code.clone()).or_default() += 1);
            given_up += u32::from(!matches!(outcome, SoupOutcome::Settled { .. }));
            if given_up == MOST_GIVEN_UP {
                break;
            }
        }
        soups_with.retain(|_, soups| *soups >= COMMON_IN);
        Ok(Self(soups_with.into_keys().collect()))
    }

    /// Lists what may be finds in the soup that comes after those of a `batch`.
    pub(super) fn possible_finds(
        &self,
        soup: &Soup,
        outcome: &SoupOutcome,
        batch: &SearchTotals,
    ) -> Vec<PossibleFind> {
        let mut kinds = match outcome {
            SoupOutcome::Settled { steady_from, .. } => {
                Vec::from_iter(is_record(*steady_from, batch).then_some(FindKind::Lifespan(*steady_from)))
            }
            SoupOutcome::Grows(GrowingSoup { growths, .. }) => growths
                .iter()
                .map(|(growth, sources)| FindKind::Growth { growth: growth.clone(), count: sources.count })
                .collect(),
            SoupOutcome::Unsettled => vec![FindKind::Unsettled],
        };
        let mut counts = BTreeMap::<&Arc<str>, u64>::new();
        for code in outcome.codes().filter(|&code| !self.0.contains(code)) {
            *counts.entry(code).or_default() += 1;
        }
        for (code, count) in counts {
            kinds.push(FindKind::Object {
                code: code.clone(),
                count,
                earlier_in_batch: count_of(code, batch),
            });
        }
        kinds.into_iter().map(|kind| PossibleFind { soup: soup.clone(), kind }).collect()
    }
}

fn is_record(steady_from: u64, earlier: &SearchTotals) -> bool {
    earlier.longest.first().is_none_or(|life| life.steady_from < steady_from)
}

fn count_of(code: &str, totals: &SearchTotals) -> u64 {
    totals.objects.get(code).map_or(0, |seen| seen.count)
}

impl PossibleFind {
    /// Returns the line of JSON if this is a find. `before` has the soups of all earlier batches.
    pub fn line_if_find(&self, plan: &SearchPlan, before: &SearchTotals) -> Option<String> {
        let (find, details) = match &self.kind {
            FindKind::Object { code, count, earlier_in_batch } => {
                let allowed = FIRST_FINDS + self.soup.number / plan.shard.of / SOUPS_PER_FIND;
                let details = || json!({ "apgcode": **code, "name": names::of(code, &plan.rule.to_rule()), "count": count });
                ("object", (earlier_in_batch + count_of(code, before) < allowed).then(details)?)
            }
            FindKind::Growth { growth: GrowthKind { name, summary, period, velocity, apgcode }, count } => (
                "growth",
                json!({
                    "name": name, "summary": summary, "period": period, "velocity": velocity, "apgcode": apgcode,
                    "count": count,
                }),
            ),
            FindKind::Unsettled => ("unsettled", json!({})),
            FindKind::Lifespan(at) => {
                ("lifespan", is_record(*at, before).then(|| json!({ "steady_from": at.to_string() }))?)
            }
        };
        let name = plan.name_of(&self.soup);
        let mut line = json!({
            "find": find, "soup": name, "pattern": plan.spell(&name), "rule": plan.rule.to_string(),
            "number": self.soup.number,
        });
        if let (Value::Object(line), Value::Object(details)) = (&mut line, details) {
            line.extend(details);
        }
        Some(line.to_string())
    }
}
