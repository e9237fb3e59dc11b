//! The things that a route is made of: parts that take a glider, give one, and let no other go.

use std::sync::OnceLock;

use super::chain::chained;
use super::eaters::SpareGliders;
use crate::circuit::{Part, built_in};

/// The Snark comes first, as it does most of the work. The chains are there for the timings that the rest cannot give:
/// between them, they reach every lane in every generation that is late enough.
const RECIPES: [&[&str]; 10] = [
    &["snark"],
    &["bandersnatch"],
    &["rectifier"],
    &["boojum-reflector"],
    &["syringe", "nw31"],
    &["syringe", "fx77", "nw31"],
    &["syringe", "l112", "nw31"],
    &["syringe", "f117", "nw31"],
    &["syringe", "fx153", "nw31"],
    &["syringe", "l156", "nw31"],
];
/// The number of recipes that are one part each.
const PLAIN: usize = 4;

static REFLECTORS: [OnceLock<Option<Part>>; RECIPES.len()] = [const { OnceLock::new() }; RECIPES.len()];

/// Returns the reflectors that can take a stream of a period, or else all. Chains are included only on request.
pub fn reflectors(period: Option<i64>, has_chains: bool) -> Vec<Part> {
    let recipes = RECIPES.iter().zip(&REFLECTORS).take(if has_chains { RECIPES.len() } else { PLAIN });
    let parts = recipes.filter_map(|(ids, made)| {
        made.get_or_init(|| {
            chained(&Vec::from_iter(ids.iter().map(|id| built_in(id).clone())), SpareGliders::All).ok()
        })
        .clone()
    });
    parts.filter(|part| period.is_none_or(|period| !part.is_too_slow_for(period))).collect()
}
