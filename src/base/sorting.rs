//! A stable sort for lists that are short or seldom sorted.
//!
//! The standard sort is compiled afresh for every call, at some 7 kB each, and the static site has no room for dozens.
//! This one sorts places, so all its callers share one copy.

use std::cmp::Ordering;

fn places_in_order(length: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..length);
    places.sort_by(|&a, &b| order(a, b));
    places
}

pub fn sort_by<T>(items: &mut Vec<T>, order: impl Fn(&T, &T) -> Ordering) {
    let places = places_in_order(items.len(), &|a, b| order(&items[a], &items[b]));
    let mut unsorted = Vec::from_iter(items.drain(..).map(Some));
    items.extend(places.into_iter().filter_map(|place| unsorted[place].take()));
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
