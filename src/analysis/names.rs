//! The common names of Life's objects.

use crate::rule::Rule;

/// An apgcode, a tab and a name on each line.
const NAMES: &str = include_str!("names.tsv");

/// Only Life has names: the same cells may do something else in another rule.
pub fn of(apgcode: &str, rule: Rule) -> Option<&'static str> {
    NAMES
        .lines()
        .find_map(|line| line.strip_prefix(apgcode)?.strip_prefix('\t'))
        .filter(|_| rule == Rule::LIFE)
}

pub fn with_article(name: &str) -> String {
    let article = if name.starts_with(['a', 'e', 'i', 'o']) { "an" } else { "a" };
    format!("{article} {name}")
}

/// In a name such as "boat with tail", the first noun takes the plural.
pub fn plural(name: &str) -> String {
    let end =
        [" with ", " on ", " at "].iter().filter_map(|link| name.find(link)).min().unwrap_or(name.len());
    let (noun, rest) = name.split_at(end);
    let endings =
        [("loaf", "loaves"), ("goose", "geese"), ("ry", "ries"), ("xy", "xies"), ("x", "xes"), ("s", "s")];
    let irregular =
        endings.iter().find_map(|(one, many)| Some(format!("{}{many}{rest}", noun.strip_suffix(one)?)));
    irregular.unwrap_or_else(|| format!("{noun}s{rest}"))
}
