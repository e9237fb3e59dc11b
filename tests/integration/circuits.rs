//! Built oscillators and guns against Golly's `bgolly`, and stated periods on Golly's own patterns.

use std::collections::BTreeSet;

use serde_json::json;

use crate::common::peers::{bgolly, has_bgolly};
use crate::common::{Folder, cells, collection};

/// Gives 200 periods from `least` to a million, spread evenly over the orders of magnitude.
fn seeded_periods(least: u64) -> impl Iterator<Item = u64> {
    let words = std::iter::successors(Some(least), |word| {
        Some(word.wrapping_mul(6364136223846793005).wrapping_add(1))
    });
    words
        .skip(1)
        .take(200)
        .map(move |word| least - 1 + 1e6f64.powf((word >> 11) as f64 / (1u64 << 53) as f64) as u64)
}

/// Returns the cells of `built.rle` after some generations in Golly, with their corner at the origin.
fn in_golly(folder: &Folder, generations: u64) -> BTreeSet<(i64, i64)> {
    bgolly(folder, &format!("-q -q -a HashLife -M 50 -m {generations} -o golly.rle built.rle"));
    cells(&folder.read("golly.rle"))
}

#[test]
fn built_oscillators_have_exactly_their_period_in_golly() {
    let folder = Folder::new();
    for period in seeded_periods(1).filter(|_| has_bgolly()) {
        folder.gol(&format!("build oscillator --period {period} -o built.rle --json")).json();
        let first = cells(&folder.read("built.rle"));
        assert!(in_golly(&folder, period) == first, "{period}");
        for prime in [2, 3, 5, 7].into_iter().filter(|prime| period % prime == 0) {
            assert!(in_golly(&folder, period / prime) != first, "{period} / {prime}");
        }
    }
}

#[test]
fn built_guns_emit_one_glider_in_each_period_in_golly() {
    let folder = Folder::new();
    for period in seeded_periods(78).filter(|_| has_bgolly()) {
        folder.gol(&format!("build gun --period {period} -o built.rle --json")).json();
        let (first, later) = (cells(&folder.read("built.rle")), in_golly(&folder, 3 * period));
        // Golly's file starts at the corner of the cells, which the gliders may have moved.
        let &(x, y) = first.first().unwrap();
        let has_gun =
            |&(u, v): &(i64, i64)| first.iter().all(|cell| later.contains(&(cell.0 + u - x, cell.1 + v - y)));
        assert!(later.len() == first.len() + 15 && later.iter().any(has_gun), "{period}");
    }
}

#[test]
fn the_demonoid_is_proved_a_spaceship() {
    let Some(file) = collection::find("HashLife/demonoid-c512-hashlife-friendly.mc.gz") else { return };
    let answer = Folder::new().gol(&format!("identify {} --period 2^21 --json", file.display())).json();
    assert_eq!((&answer["kind"], &answer["proved"]), (&json!("spaceship"), &json!(true)));
    assert_eq!(answer["displacement"], json!([4096, -4096]));
}

#[test]
fn one_moved_eater_is_found_in_a_large_gun() {
    let Some(file) = collection::find("Life/Guns/2c5-spaceship-gun-p416.rle") else { return };
    let (gun, eater) = (gol::Pattern::load(file).unwrap(), "eater".parse::<gol::Pattern>().unwrap());
    let eaters = gun.find(&eater, gol::Matching::default()).unwrap();
    for found in eaters.iter().step_by(eaters.len() / 3) {
        let eater = eater.move_to(found.x.clone(), found.y.clone()).unwrap();
        let broken = gun.difference(&eater).unwrap().union(&eater.shift(1, 0).unwrap()).unwrap();
        let place = broken.test_period(416, Some(1000)).unwrap().breaks_at.unwrap();
        let off = [place.x - &found.x, place.y - &found.y];
        assert!(off.iter().all(|cells| *cells.magnitude() < 30u8.into()), "{off:?}");
    }
}
