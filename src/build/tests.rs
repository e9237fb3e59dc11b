//! Runs what is built on the naive engine, or for long periods on HashLife, and checks the reasons for refusals.

use super::closing::close_loop;
use super::*;
use crate::analysis::job::complete;
use crate::base::numbers::pseudorandom_below;
use crate::circuit::{Part, built_in, built_in_parts};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::universe::{Settings, Universe};
use crate::{Circuit, Hindrance, Pattern, Route, Transform};

fn after(cells: &Cells, generations: u64) -> Cells {
    let engine = Some(if generations < 1000 { EngineKind::Naive } else { EngineKind::HashLife });
    let settings = Settings { engine, threads: 1, ..Settings::default() };
    Universe::cells_at(&cells.clone().into(), &generations.into(), settings).unwrap()
}

fn cells_of(circuit: &Circuit) -> Cells {
    circuit.pattern.moment().cells.clone()
}

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

fn chain_of(ids: &str) -> Result<Circuit> {
    Circuit::chain(&Vec::from_iter(ids.split(' ').map(|id| built_in(id).clone())))
}

fn long_periods() -> impl Iterator<Item = u64> {
    (1..=16).map(|count| 1000 + pseudorandom_below(count, 1 << 24) * count * count)
}

#[test]
fn an_oscillator_has_exactly_its_period_from_the_start() {
    for period in (1..=130).chain([202, 203, 2027]).chain(long_periods()) {
        let built = Circuit::oscillator(period).unwrap();
        let cells = cells_of(&built);
        assert!(after(&cells, period).is_same_as(&cells), "{period}");
        let shorter = (2..=period.min(2027)).filter(|divisor| period % divisor == 0);
        assert!(
            shorter.into_iter().all(|divisor| !after(&cells, period / divisor).is_same_as(&cells)),
            "{period}"
        );
        assert_eq!(built.parts.is_empty(), period < 43, "{period}");
        assert!(built.pattern.population() <= 260u32.into(), "{built}");
    }
}

#[test]
fn a_gun_emits_one_glider_in_each_period_from_the_start() {
    for period in [22, 24, 30, 36, 46, 60, 256, 365].into_iter().chain(78..=130).chain(long_periods()) {
        let cells = cells_of(&Circuit::gun(period).unwrap());
        let mut later = cells.clone();
        for count in 1..=3u8 {
            later = after(&later, period);
            assert!(later.cropped(&cells.bounds().unwrap()).is_same_as(&cells), "{period}");
            assert_eq!(later.population(), cells.population() + 5 * count, "{period}");
        }
    }
    assert_eq!(Circuit::gun(77).unwrap_err().hindrance(), Some(Hindrance::RepeatTime));
    assert_eq!(Circuit::gun(0).unwrap_err().to_string(), "a period is at least 1");
    assert_eq!(Circuit::oscillator(u64::MAX).unwrap_err().kind(), crate::ErrorKind::Limit);
}

/// Whether a chain's outputs come, and a second signal then gets through as well.
fn delivers(chain: &Circuit) -> bool {
    let (cells, input) = (cells_of(chain), chain.input.as_ref().unwrap().pattern().unwrap());
    let body = cells.difference(&input.moment().cells);
    let has_come = chain.outputs.iter().all(|output| {
        output
            .pattern()
            .unwrap()
            .moment()
            .cells
            .difference(&after(&cells, output.generation as u64))
            .is_empty()
    });
    let part = Part::of(&chain.pattern).unwrap();
    has_come
        && (!chain.outputs.is_empty() || after(&cells, 960).intersection(&body).is_same_as(&body))
        && part.delay().is_some() == chain.arrival.is_some()
}

#[test]
fn every_pair_that_can_be_chained_delivers_its_signal() {
    let (mut joined, mut refused) = (0, Vec::new());
    for (first, second) in built_in_parts().iter().flat_map(|a| built_in_parts().iter().map(move |b| (a, b)))
    {
        let is_match = first.outputs().first().is_some_and(|output| output.signal == second.input().signal);
        match Circuit::chain(&[first.clone(), second.clone()]) {
            Ok(chain) => {
                assert!(is_match && delivers(&chain), "{first:?} {second:?}");
                joined += 1;
            }
            Err(error) => {
                assert_eq!(error.hindrance(), is_match.then_some(Hindrance::NoRoom), "{first:?} {second:?}");
                refused.extend(is_match.then(|| [first, second].map(|part| part.id().unwrap())));
            }
        }
    }
    // Most pairs that fail have a part that sends its signal back at the other.
    refused.retain(|pair| !pair.iter().any(|id| id.starts_with('b') || *id == "rectifier"));
    assert!(joined > 580 && refused.len() < 20, "{joined} joined, but not {refused:?}");
}

#[test]
fn conduits_close_into_the_known_guns() {
    for (ids, gun, period) in [("r64 r64 r64 r64", "p256-gun", 256), ("b60 b60", "simkin-gun", 120)] {
        let (chain, gun) = (chain_of(ids).unwrap(), pattern(gun));
        let answer = chain.pattern.identify().unwrap();
        assert_eq!((answer.kind, answer.period), (crate::Kind::Gun, Some(period)));
        let parts =
            |answer: crate::Identification| Vec::from_iter(answer.parts.into_iter().map(|it| it.name));
        assert_eq!(parts(answer), parts(gun.identify().unwrap()));
    }
}

#[test]
fn an_eater_is_added_only_for_a_spare_glider_that_does_harm() {
    let ids = |ids: &str| Vec::from_iter(chain_of(ids).unwrap().parts.iter().map(|part| part.id.unwrap()));
    assert_eq!(ids("syringe fx77 r64"), ["syringe", "fx77", "r64"]);
    assert_eq!(ids("r64 fx119"), ["r64", "fx119", "eater", "eater"]);
    assert!(delivers(
        &chain_of("duplicator syringe f117 r64 l156 nw31 p8-bouncer snark snark snark").unwrap()
    ));
    assert!(chain_of("snark fx77").unwrap_err().to_string().ends_with("put `syringe` between them"));
}

#[test]
fn a_route_reaches_any_lane_at_any_time_that_is_late_enough() {
    let glider = pattern("glider");
    for (turn, x, delay) in (0..4).flat_map(|turn| (0..16).map(move |n| (turn, n / 8, n % 8))) {
        let target = glider.transform(Transform::ALL[turn]).unwrap().move_to(90 + x, -70).unwrap();
        let route = Route::new(&glider, &target).arrival(3000 + delay).build().unwrap();
        let (cells, target) = (cells_of(&route), &target.moment().cells);
        let body = cells.difference(&glider.moment().cells);
        assert!(
            after(&cells, 4000 + delay).is_same_as(&body.union(&after(target, 1000))),
            "{turn} {x} {delay}"
        );
    }
}

#[test]
fn a_route_goes_round_what_is_on_the_board() {
    let (glider, target) = (pattern("glider"), pattern("glider").move_to(200, 200).unwrap());
    let wall = (-6..=6).map(|place| pattern("pulsar").move_to(95 + 17 * place, 95 - 17 * place).unwrap());
    let wall = wall.fold(Pattern::default(), |all, pulsar| all.union(&pulsar).unwrap());
    assert!(Route::new(&glider, &target).build().unwrap().parts.is_empty());
    let route = Route::new(&glider, &target).around(&wall).build().unwrap();
    let end = route.pattern.union(&wall).unwrap().advance(route.arrival.unwrap()).unwrap();
    let kept = wall.advance(route.arrival.unwrap()).unwrap().union(&target).unwrap();
    assert!(kept.difference(&end).unwrap().is_empty());
}

#[test]
fn a_route_can_take_a_guns_stream() {
    let gun = pattern("ak-94").advance(376u32).unwrap();
    let glider = gun.advance(94u8).unwrap().difference(&gun).unwrap().rewind(94u8).unwrap();
    let target = pattern("glider").move_to(-300, 20).unwrap();
    let route = Route::new(&glider, &target).period(94).around(&gun).build().unwrap();
    let answer = route.pattern.union(&gun).unwrap().identify().unwrap();
    assert_eq!((answer.kind, answer.period), (crate::Kind::Gun, Some(94)));
}

#[test]
fn a_route_that_cannot_be_built_says_why() {
    let glider = pattern("glider");
    let to = |x: i32| Route::new(&glider, &glider.move_to(x, 0).unwrap());
    let why = |route: Route| route.build().unwrap_err().hindrance();
    assert_eq!(why(to(101).period(50)), Some(Hindrance::Colour));
    assert_eq!(why(to(100).period(30)), Some(Hindrance::RepeatTime));
    assert_eq!(why(to(100).arrival(50)), Some(Hindrance::Timing));
    let ring = (-4..=4)
        .flat_map(|x| (-4..=4).map(move |y| (x, y)))
        .filter(|&(x, y): &(i32, i32)| x.abs().max(y.abs()) == 4);
    let ring = ring.fold(Pattern::default(), |all, (x, y)| {
        all.union(&pattern("block").move_to(4 * x, 4 * y).unwrap()).unwrap()
    });
    assert_eq!(why(to(100).around(&ring)), Some(Hindrance::NoRoom));
    assert!(
        Route::new(&pattern("block"), &glider)
            .build()
            .unwrap_err()
            .to_string()
            .contains("must be one glider")
    );
}

fn closed(board: &Pattern, period: u64) -> Result<Pattern> {
    let moment = board.moment();
    let closed = complete(&Default::default(), async |context| {
        close_loop(context, moment, &Default::default(), &[], period, Settings::default()).await
    })?;
    let cells = closed.rest.union(&closed.built.document.moment.cells);
    Ok(Pattern::of(Document::untitled(Moment::from(cells))))
}

#[test]
fn a_track_is_closed_with_its_parts_where_they_are() {
    for (ids, period, kind) in [
        ("snark", 43, crate::Kind::Oscillator),
        ("snark snark", 51, crate::Kind::Oscillator),
        ("snark snark snark snark snark", 1001, crate::Kind::Oscillator),
        ("bandersnatch", 77, crate::Kind::Oscillator),
        ("p8-bouncer", 400, crate::Kind::Oscillator),
        ("fx77", 333, crate::Kind::Gun),
        ("duplicator", 100, crate::Kind::Gun),
    ] {
        let chain = chain_of(ids).unwrap();
        let board = chain.pattern.union(&pattern("pond").move_to(-30, 60).unwrap()).unwrap();
        let answer =
            closed(&board, period).unwrap_or_else(|error| panic!("{ids}: {error}")).identify().unwrap();
        assert_eq!((answer.kind, answer.period), (kind, Some(period)), "{ids}");
        let is_kept = |part: &crate::PartPlace| {
            answer.parts.iter().any(|it| (it.id, &it.x, &it.y) == (part.id, &part.x, &part.y))
        };
        assert!(ids.contains(['8', 'b']) || chain.parts.iter().all(is_kept), "{ids}");
    }
}

#[test]
fn a_loop_that_is_closed_already_is_filled_anew_or_refused() {
    let one_glider = Circuit::oscillator(1000).unwrap().pattern;
    assert_eq!(closed(&one_glider, 125).unwrap().identify().unwrap().period, Some(125));
    let why = |board: &Pattern, period| closed(board, period).unwrap_err().hindrance();
    assert_eq!(why(&one_glider, 300), Some(Hindrance::Timing));
    assert_eq!(why(&pattern("snark"), 30), Some(Hindrance::RepeatTime));
    assert_eq!(why(&pattern("p8-bouncer"), 100), Some(Hindrance::Timing));
    assert_eq!(closed(&pattern("glider"), 200).unwrap().identify().unwrap().period, Some(200));
    let intruder = pattern("snark").union(&pattern("glider").move_to(-40, -38).unwrap()).unwrap();
    assert_eq!(why(&intruder, 1000), Some(Hindrance::NoRoom));
    assert!(closed(&pattern("block"), 100).unwrap_err().to_string().contains("first place a part"));
}
