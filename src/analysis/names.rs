//! The common names of Life's objects.

use crate::base::text::name_key;
use crate::format::{Loaded, apgcode};
use crate::rule::{BitRule, Rule, Symmetry};
use crate::shape::TwoStateRule;
use crate::{Result, library};

/// The table of names, with an apgcode, a tab and a name on each line.
const NAMES: &str = include_str!("names.tsv");

/// Returns the common name of the object with this code.
///
/// In another rule of square cells, an object keeps its name if it goes through the same phases as in Life.
pub fn of(code: &str, rule: &Rule) -> Option<&'static str> {
    let named = |code: &str| NAMES.lines().find_map(|line| line.strip_prefix(code)?.strip_prefix('\t'));
    if *rule == Rule::LIFE {
        return named(code);
    }
    let (life, rule) = (TwoStateRule::new(BitRule::LIFE), TwoStateRule::of_rule(rule, "a name").ok()?);
    let in_life = apgcode::orbit(code, &life)?;
    let name = named(&apgcode::of(&in_life, &life))?;
    let own = apgcode::orbit(code, &rule).filter(|_| rule.symmetry() != Symmetry::Hexagonal)?;
    ((own.phases, own.shift) == (in_life.phases, in_life.shift)).then_some(name)
}

/// Lists the apgcodes of the objects that have a common name.
pub fn codes() -> impl Iterator<Item = &'static str> {
    NAMES.lines().filter_map(|line| line.split('\t').next())
}

/// Loads the object with this common name, whatever the case, spaces and hyphens.
pub fn load(name: &str) -> Option<Result<Loaded>> {
    let wanted = Some(name_key(name)).filter(|_| !name.contains([':', '+', '@']))?;
    let mut entries = NAMES.lines().filter_map(|line| line.split_once('\t'));
    entries.find(|(_, known)| name_key(known) == wanted).map(|(code, _)| library::load(code))
}

/// A name that is plural already, such as "moose antlers", is counted in pairs.
fn is_plural(name: &str) -> bool {
    name.ends_with('s')
}

/// Returns a part's name as it reads within a sentence. Only Lewis Carroll's creatures and codes keep their capitals.
pub fn of_part(name: &str) -> String {
    let first = name.split(' ').next().unwrap_or_default();
    let is_plain = library::find(name).is_ok() && !first.contains(|symbol: char| symbol.is_ascii_digit());
    if is_plain && !["Snark", "Bandersnatch"].contains(&first) { name.to_lowercase() } else { name.into() }
}

pub fn with_article(name: &str) -> String {
    // A code such as R64 is read letter by letter.
    let is_code =
        name.starts_with(['F', 'L', 'N', 'R']) && name.chars().take(3).any(|it| it.is_ascii_digit());
    let article = match is_code || name.starts_with(['a', 'e', 'i', 'o', 'x', 'A', 'O']) {
        _ if is_plural(name) => "a pair of",
        true => "an",
        false => "a",
    };
    format!("{article} {name}")
}

/// Makes a name plural. In a name such as "boat with tail", the first noun takes the ending.
pub fn plural(name: &str) -> String {
    if is_plural(name) {
        return format!("pairs of {name}");
    }
    let end =
        [" with ", " on ", " at "].iter().filter_map(|link| name.find(link)).min().unwrap_or(name.len());
    let (noun, rest) = name.split_at(end);
    let endings = [
        ("ch", "ches"),
        ("loaf", "loaves"),
        ("goose", "geese"),
        ("ry", "ries"),
        ("xy", "xies"),
        ("x", "xes"),
        ("S", "S's"),
    ];
    let irregular =
        endings.iter().find_map(|(one, many)| Some(format!("{}{many}{rest}", noun.strip_suffix(one)?)));
    irregular.unwrap_or_else(|| format!("{noun}s{rest}"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_code_is_that_of_one_object_and_has_a_name_of_its_own() {
        let mut seen = BTreeSet::new();
        for (code, name) in NAMES.lines().map(|line| line.split_once('\t').unwrap()) {
            let answer = code.parse::<crate::Game>().unwrap().identify().unwrap();
            let objects: Vec<_> =
                answer.objects.iter().map(|object| (&*object.apgcode, object.count)).collect();
            let is_formation = ["traffic light", "honey farm", "blockade", "bi-block"].contains(&name);
            assert_eq!((answer.name.as_deref(), objects == [(code, 1)]), (Some(name), !is_formation));
            assert!(seen.insert(name), "{name}");
        }
    }

    #[test]
    fn names_read_well_in_a_list() {
        for (name, one, many) in [
            ("eater", "an eater", "eaters"),
            ("Orion", "an Orion", "Orions"),
            ("x66", "an x66", "x66s"),
            ("unix", "a unix", "unixes"),
            ("half-bakery", "a half-bakery", "half-bakeries"),
            ("big S", "a big S", "big S's"),
            ("cis-loaf with tail", "a cis-loaf with tail", "cis-loaves with tail"),
            ("beehive at loaf", "a beehive at loaf", "beehives at loaf"),
            ("moose antlers", "a pair of moose antlers", "pairs of moose antlers"),
        ] {
            assert_eq!((with_article(name), plural(name)), (one.into(), many.into()));
        }
    }
}
