//! Putting the shards of a search back together.

use std::collections::BTreeMap;

use super::{SearchPlan, SoupSearch};
use crate::base::text::grouped;
use crate::work::shard::Shard;
use crate::{Error, Result};

/// An error names this many missing shards, and only counts any more.
const MOST_NAMED: usize = 100;

/// Makes the whole search from all of its shards. Each comes with the name of its file, for errors.
pub fn merge(shards: impl IntoIterator<Item = Result<(String, SoupSearch)>>) -> Result<SoupSearch> {
    let mut shards = shards.into_iter();
    let (first_file, first) = shards.next().ok_or_else(|| Error::invalid("there is nothing to merge"))??;
    let expected = first.plan.clone();
    let mut whole = SoupSearch::new(SearchPlan { shard: Shard::WHOLE, ..expected.clone() });
    let mut files = BTreeMap::new();
    for shard in [Ok((first_file.clone(), first))].into_iter().chain(shards) {
        let (file, SoupSearch { plan, done, totals, is_finished }) = shard?;
        let refuse = |why: String| Err(Error::invalid(why).within(&file));
        if plan != (SearchPlan { shard: Shard { of: expected.shard.of, ..plan.shard }, ..expected.clone() }) {
            return refuse(format!("mismatched shard: it holds {plan}, but {first_file} holds {expected}"));
        }
        if let Some(other) = files.insert(plan.shard.number, file.clone()) {
            return refuse(format!("overlaps {other}: both hold shard {}", plan.shard));
        }
        if !is_finished {
            let (done, share) = (grouped(done), grouped(plan.share()));
            return refuse(format!(
                "unfinished, at {done} of {share} soups; wait for its search, or run it again to resume"
            ));
        }
        whole.add(done, totals);
    }
    let of = expected.shard.of;
    let missing = (1..=of).filter(|number| !files.contains_key(number)).take(MOST_NAMED);
    let named: Vec<String> = missing.map(|number| Shard { number, of }.to_string()).collect();
    match (named.len(), of - (files.len() + named.len()) as u64) {
        (0, _) => Ok(SoupSearch { is_finished: true, ..whole }),
        (1, _) => Err(Error::invalid(format!("missing shard {}", named[0]))),
        (_, 0) => Err(Error::invalid(format!("missing shards {}", named.join(", ")))),
        (_, more) => {
            Err(Error::invalid(format!("missing shards {} and {} more", named.join(", "), grouped(more))))
        }
    }
}
