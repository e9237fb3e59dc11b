//! A stable sort for lists that are short or seldom sorted.
//!
//! The standard sort is compiled afresh for every call, at some 7 kB each, and the static site has no room for dozens.
//! This module sorts indexes instead of items, so all its callers share one copy.

use std::cmp::Ordering;

fn indexes_in_order(length: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes = Vec::from_iter(0..length);
    indexes.sort_by(|&a, &b| order(a, b));
    indexes
}

pub fn sort_by<T>(items: &mut Vec<T>, order: impl Fn(&T, &T) -> Ordering) {
    let indexes = indexes_in_order(items.len(), &|a, b| order(&items[a], &items[b]));
    let mut unsorted = Vec::from_iter(items.drain(..).map(Some));
    items.extend(indexes.into_iter().filter_map(|index| unsorted[index].take()));
}

pub fn sort<T: Ord>(items: &mut Vec<T>) {
    sort_by(items, T::cmp);
}

pub fn sort_by_key<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

#[cfg(test)]
mod tests {
    #[test]
    fn equal_items_keep_their_order() {
        let mut words = vec!["ccc", "a", "bb", "b", "aa"];
        super::sort_by_key(&mut words, |word| word.len());
        assert_eq!(words, ["a", "b", "bb", "aa", "ccc"]);
    }
}
