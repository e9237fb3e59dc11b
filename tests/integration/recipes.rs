//! Glider recipes against the published costs, and replayed in Golly's `bgolly`.

use gol::{Matching, Pattern, Recipe, RecipeSearch, Solver};

use crate::common::peers::{bgolly, has_bgolly};
use crate::common::{Folder, cells};

fn recipe(object: &Pattern) -> Option<Recipe> {
    RecipeSearch::new(object).time_limit(Default::default()).run().unwrap()
}

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

/// Asserts that the gliders come from afar, do not meet for four generations, and leave just the object from `done_at`.
#[track_caller]
fn assert_makes(recipe: &Recipe, object: &Pattern) {
    let check = Recipe::check(&recipe.pattern, Some(object)).unwrap();
    assert!(check.from_afar && check.makes_object == Some(true), "{recipe}: {check}");
    assert_eq!(
        (check.gliders, check.done_at),
        (recipe.gliders as u64, Some(recipe.done_at.into())),
        "{recipe}"
    );
    let early = Recipe::check(&recipe.pattern.advance(4u8).unwrap(), None).unwrap();
    assert!(early.from_afar && early.gliders == check.gliders, "{recipe}: {early}");
}

#[test]
fn every_recipe_of_the_table_works_here_and_in_golly() {
    let (folder, table) = (Folder::new(), include_str!("../../src/build/recipe/table.tsv"));
    for code in table.lines().map(|line| line.split('\t').next().unwrap()) {
        let recipe = recipe(&pattern(code)).unwrap();
        assert_makes(&recipe, &pattern(code));
        if has_bgolly() {
            std::fs::write(folder.path("recipe.rle"), recipe.pattern.to_rle().unwrap()).unwrap();
            bgolly(&folder, &format!("-q -q -m {} -o golly.rle recipe.rle", recipe.done_at));
            let own = recipe.pattern.advance(recipe.done_at).unwrap().to_rle().unwrap();
            assert!(cells(&folder.read("golly.rle")) == cells(&own), "{code}");
        }
    }
}

/// The costs are those of the Life Lexicon and LifeWiki.
#[test]
fn cheap_objects_get_their_known_costs() {
    for (costs, names) in [
        (2..=2, "block,beehive,loaf,pond,boat,eater,blinker"),
        (3..=3, "tub,ship,barge,long boat,long barge,very long boat,mango,hat,paperclip,half-bakery,bi-pond"),
        (3..=3, "toad,beacon,pulsar,pentadecathlon,lwss,mwss,hwss"),
        (
            4..=5,
            "snake,aircraft carrier,long snake,shillelagh,long ship,canoe,integral sign,boat-tie,ship-tie,clock",
        ),
    ] {
        for name in names.split(',') {
            assert!(costs.contains(&recipe(&pattern(name)).unwrap().gliders), "{name}");
        }
    }
}

#[test]
fn nearly_every_small_still_life_has_a_recipe_that_leaves_it_in_its_place() {
    let all = Vec::from_iter(
        (4..=10).flat_map(|cells| Solver::still_life().cells(cells).all().run().unwrap().solutions),
    );
    let made = all.iter().map(|still| still.shift(-70, 1000).unwrap()).filter(|still| {
        recipe(still).inspect(|it| assert_eq!(it.pattern.advance(it.done_at).unwrap(), *still)).is_some()
    });
    assert_eq!((all.len(), made.count() >= 50), (56, true));
}

#[test]
fn a_word_in_blocks_is_made_block_by_block() {
    let (letters, block) = (pattern("text:GO").cells::<i64>().unwrap(), pattern("block"));
    for pitch in [4, 5, 9] {
        let placed = letters.iter().map(|(x, y)| block.shift(pitch * x, pitch * y).unwrap());
        let word = placed.reduce(|all, block| all.union(&block).unwrap()).unwrap();
        let recipe = recipe(&word).unwrap();
        assert_eq!(
            (recipe.stages.len(), recipe.pattern.advance(recipe.done_at).unwrap()),
            (letters.len(), word.clone())
        );
        assert!(recipe.stages.is_sorted_by(|earlier, later| earlier.done_at < later.meets_at));
        assert_makes(&recipe, &word);
    }
}

#[test]
fn several_oscillators_keep_their_phases_and_a_ring_is_filled_first() {
    let parts = [
        ("pulsar", 0, 0),
        ("blinker", 22, 3),
        ("toad", 3, 24),
        ("pentadecathlon", -25, -9),
        ("snake", 30, 30),
    ];
    let mixed = parts
        .iter()
        .zip(0u8..)
        .map(|(&(name, x, y), age)| pattern(name).advance(age).unwrap().shift(x, y).unwrap());
    let ring = (0..9).map(|place| {
        pattern(if place == 4 { "boat" } else { "block" }).shift(place % 3 * 8, place / 3 * 8).unwrap()
    });
    for objects in [Vec::from_iter(mixed), Vec::from_iter(ring)] {
        let all = objects.into_iter().reduce(|all, object| all.union(&object).unwrap()).unwrap();
        let recipe = recipe(&all).unwrap();
        assert_makes(&recipe, &all);
        assert!((0..30).any(|later| recipe.pattern.advance(recipe.done_at + later).unwrap() == all));
    }
}

#[test]
fn one_object_is_turned_into_another_where_it_lies() {
    for (start, object, most) in
        [("block", "pond", 2), ("pond", "ship", 1), ("blinker", "lwss", 3), ("pulsar", "boat", 5)]
    {
        let start = pattern(start).advance(1u8).unwrap().shift(40, -9).unwrap();
        let recipe = RecipeSearch::new(&pattern(object)).starting_from(&start).run().unwrap().unwrap();
        assert!(recipe.gliders <= most && start.difference(&recipe.pattern).unwrap().is_empty(), "{recipe}");
        assert_makes(&recipe, &pattern(object));
    }
}

#[test]
fn other_rules_are_searched_with_their_own_ships() {
    for (rule, object, has_glider) in [
        ("B36/S23", "2o$obo$bobo$2bo!", true),
        ("B368/S245", "bo$obo$bo!", false),
        ("B2-a/S12", "2o!", false),
        ("B2/S", "bo$o!", false),
    ] {
        let object = Pattern::parse_in(object, rule).unwrap();
        let recipe = RecipeSearch::new(&object).time_limit(std::time::Duration::MAX).run().unwrap().unwrap();
        assert_eq!((recipe.ship == "xq4_153", recipe.pattern.rule()), (has_glider, object.rule()), "{rule}");
        assert_eq!(
            recipe.pattern.advance(recipe.done_at).unwrap().count(&object, Matching::ANY).unwrap(),
            1u8.into()
        );
        assert_makes(&recipe, &object);
    }
}
