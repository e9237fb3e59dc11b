//! `gol collide`: which collisions it finds, what they leave, and what it refuses.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::{Value, json};

use crate::common::peers::{bgolly, has_bgolly};
use crate::common::{Folder, cells, gol};

fn collisions(arguments: &str) -> Vec<Value> {
    gol(&format!("collide --json {arguments}")).json()["collisions"].as_array().unwrap().clone()
}

fn left_by(collision: &Value) -> String {
    let words = |object: &Value| format!("{} {}", object["count"], object["name"].as_str().unwrap());
    Vec::from_iter(collision["objects"].as_array().unwrap().iter().map(words)).join(", ")
}

#[test]
fn two_gliders_meet_in_the_lexicons_71_ways() {
    let (all, mut counts) = (collisions("glider glider --threads 1"), BTreeMap::<String, usize>::new());
    assert_eq!(collisions("glider glider --threads 3"), all);
    for collision in &all {
        for key in [left_by(collision), collision["approach"].as_str().unwrap().into()] {
            *counts.entry(key).or_default() += 1;
        }
    }
    let kinds = ["right-angle", "head-on", "", "1 block", "1 blinker", "1 glider", "1 pond"];
    assert_eq!((all.len(), kinds.map(|kind| counts[kind])), (71, [38, 33, 28, 6, 3, 2, 2]));
    assert_eq!(["1 beehive", "1 boat", "1 loaf", "1 eater"].map(|kind| counts[kind]), [1; 4]);
}

/// Stepping through the space between the blocks would take hours.
#[test]
fn empty_space_within_an_object_costs_nothing() {
    for (ship, far_corner) in
        [("glider", "100000000,0"), ("glider", "100000000,100000000"), ("lwss", "100000000,0")]
    {
        let folder = Folder::new();
        let outcomes = |corner: &str| {
            folder.gol(&format!("compose block block@{corner} -o blocks.rle")).success();
            let result = folder.gol(&format!("collide {ship} blocks.rle --json")).json();
            let mut all = Vec::from_iter(result["collisions"].as_array().unwrap().iter().map(left_by));
            all.sort();
            all
        };
        assert_eq!(
            outcomes(far_corner),
            outcomes(&far_corner.replace("100000000", "200")),
            "{ship} {far_corner}"
        );
    }
}

#[test]
fn every_collision_replays_in_golly() {
    if !has_bgolly() {
        return;
    }
    let folder = Folder::new();
    for pair in ["glider glider", "blinker glider", "glider block --rule B36/S23"] {
        for collision in collisions(pair) {
            let (rle, settles_at) =
                (collision["rle"].as_str().unwrap(), collision["settles_at"].as_str().unwrap());
            fs::write(folder.path("a.rle"), rle).unwrap();
            bgolly(&folder, &format!("-q -q -m {settles_at} -o b.rle a.rle"));
            let (end, mut listed) = (cells(&folder.read("b.rle")), BTreeSet::new());
            let start: gol::Pattern = rle.parse().unwrap();
            let own = start.advance(settles_at.parse::<u32>().unwrap()).unwrap();
            assert_eq!(
                (json!(end.len().to_string()), &end),
                (collision["population"].clone(), &cells(&own.to_rle().unwrap()))
            );
            for object in collision["objects"].as_array().unwrap() {
                listed.insert((
                    object["apgcode"].as_str().unwrap().to_owned(),
                    object["count"].as_u64().unwrap(),
                ));
            }
            let golly: gol::Pattern = folder.read("b.rle").parse().unwrap();
            let found = golly.identify().unwrap().objects.into_iter().map(|it| (it.apgcode, it.count));
            assert_eq!(found.collect::<BTreeSet<_>>(), listed, "{rle}");
        }
    }
}

/// Finds what comes of firing the ship from afar at the other pattern, on every lane and in every timing.
fn outcomes_by_trial(
    ship: &gol::Pattern,
    other: &gol::Pattern,
    turns: &[&str],
    phases: u8,
) -> BTreeSet<String> {
    let mut outcomes = BTreeSet::new();
    for (turn, phase) in turns.iter().flat_map(|turn| (0..phases).map(move |phase| (turn, phase))) {
        let target = turn.parse().map_or(other.clone(), |turn| other.transform(turn).unwrap());
        let target = target.advance(phase).unwrap().restart();
        for lane in -14..14 {
            let fired = ship.shift(lane - 24, -24).unwrap();
            let both = fired.union(&target).unwrap();
            let apart = fired.advance(200u8).unwrap().union(&target.advance(200u8).unwrap()).unwrap();
            if both.advance(200u8).unwrap() != apart {
                outcomes.insert(format!("{:?}", summary(&both.identify().unwrap())));
            }
        }
    }
    outcomes
}

fn summary(outcome: &gol::Identification) -> Vec<(&str, u64)> {
    outcome.objects.iter().map(|object| (object.apgcode.as_str(), object.count)).collect()
}

#[test]
fn no_way_to_hit_a_lopsided_target_is_missed() {
    let [glider, boat, toad] = ["glider", "boat", "toad"].map(|name| name.parse::<gol::Pattern>().unwrap());
    for (target, phases) in [(boat, 1), (toad, 2)] {
        let found = gol::Collider::new(&glider, &target).run().unwrap();
        let found: BTreeSet<String> = found.iter().map(|it| format!("{:?}", summary(&it.outcome))).collect();
        assert_eq!(
            found,
            outcomes_by_trial(&glider, &target, &["none", "rot90", "rot180", "rot270"], phases)
        );
    }
}

#[test]
fn want_keeps_what_leaves_the_object_and_the_cleanest_come_first() {
    let blocks: Vec<String> = collisions("glider glider --want block").iter().map(left_by).collect();
    assert!(blocks.len() > 7 && blocks.iter().all(|left| left.contains("block")), "{blocks:?}");
    assert_eq!(blocks[..7].iter().filter(|left| *left == "1 block").count(), 6);
    assert_eq!(collisions("glider block --want nothing").len(), 3);
    assert_eq!(collisions("glider block --want bi-pond").len(), 0);
    assert_eq!(Vec::from_iter(collisions("glider glider --want xs8_rr").iter().map(left_by)), ["2 block"]);
    assert!(gol("collide glider glider --want block --budget 100").stderr.contains("had not settled"));
    let folder = Folder::new();
    let table = folder.gol("collide glider glider --want eater -o a.svg").success();
    assert!(table.contains("71, with eater in 1") && table.ends_with("an eater\n"), "{table}");
    assert!(folder.read("a.svg").contains(">1. an eater<"));
}

#[test]
fn ships_of_other_rules_and_speeds_collide() {
    let approaches =
        |arguments| BTreeSet::from_iter(collisions(arguments).iter().map(|it| it["approach"].to_string()));
    assert!(approaches("lwss loafer --budget 30").contains("\"overtaking\""));
    assert!(approaches("2b2o2$o2bo2$3o! block --rule B2n3/S23-q --budget 500").contains("\"standing\""));
}

#[test]
fn what_cannot_collide_is_named() {
    for (arguments, mention) in [
        ("block blinker", "neither is a spaceship"),
        ("glider gosper-gun", "the second object: only a spaceship, a still life or an oscillator"),
        ("glider glider --rule B2/S013V", "the first object"),
        ("glider glider --rule MAPbU9a3A", "isotropic"),
        ("glider glider --rule B3/S23:T30,30", "infinite plane"),
        ("glider glidr", "did you mean `glider`"),
    ] {
        gol(&format!("collide {arguments}")).assert_fails(1, mention);
    }
    gol("collide glider glider -o a.gif").assert_fails(2, ".png or .svg");
}

#[test]
fn walls_are_refused_and_other_marks_change_nothing() {
    let block =
        |more: &str| Folder::with("block.rle", format!("x = 9, y = 2, rule = LifeHistory\n2A6.{more}$2A!"));
    let total = |folder: Folder| folder.gol("collide glider block.rle --json").json()["total"].clone();
    assert_eq!(total(block("D")), total(block(".")));
    block("F").gol("collide glider block.rle").assert_fails(1, "walls");
}

#[test]
fn a_shape_that_is_wrecked_at_once_has_not_appeared() {
    let found = collisions("glider glider --want pi-heptomino");
    assert!(
        !found.is_empty() && found.iter().all(|it| it["population"] == "55"),
        "only a pi's own ash is left"
    );
}

#[test]
fn want_takes_an_active_pattern_and_says_when_it_appears() {
    for (name, cleanest_cells) in [("pi-heptomino", 7u8), ("herschel", 11)] {
        let (found, wanted) = (collisions(&format!("glider glider --want {name}")), name.parse().unwrap());
        let then = |collision: &Value| {
            let start: gol::Pattern = collision["rle"].as_str().unwrap().parse().unwrap();
            start.advance(collision["appears_at"].as_str().unwrap().parse::<u64>().unwrap()).unwrap()
        };
        let turned = gol::Matching::default().any_orientation(true);
        assert!(found.iter().all(|it| then(it).count(&wanted, turned).unwrap().bits() > 0), "{name}");
        assert_eq!(then(&found[0]).population(), cleanest_cells.into(), "{name}");
    }
}
