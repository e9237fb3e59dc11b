//! Forecasts and spots, for eaters and reflectors beside guns and gliders.

use super::fitting::fit;
use super::*;
use crate::analysis::job::complete;
use crate::cells::Transform;
use crate::library;

const EATER: &str = "2o$obo$2bo$2b2o!";

fn cells(text: &str, [x, y]: [i64; 2]) -> Cells {
    let loaded = library::load(text).or_else(|_| crate::format::read(text.as_bytes()));
    loaded.unwrap().document.moment.cells.moved_to(&x.into(), &y.into())
}

fn board(text: &str) -> Moment {
    cells(text, [0, 0]).into()
}

fn forecast(board: &Moment, piece: &Cells) -> Forecast {
    complete(&Default::default(), async |context| foresee(context, board, piece, Settings::default()).await)
        .unwrap()
}

fn spot(board: &Moment, piece: &Cells) -> Result<Option<Cells>> {
    complete(&Default::default(), async |context| fit(context, board, piece, &[], Settings::default()).await)
}

fn effect(board: &Moment, piece: &Cells) -> Effect {
    match forecast(board, piece) {
        Forecast::Survives { effect, .. } => effect,
        other => panic!("{other:?}"),
    }
}

fn after(start: &Moment, piece: &Cells, generations: u64) -> Cells {
    let start = Moment { cells: start.cells.union(piece), ..start.clone() };
    let run =
        async |context: &JobContext| cycle::after(context, &start, generations, Settings::default()).await;
    complete(&Default::default(), run).unwrap().cells
}

const THE_STREAM: Effect = Effect::Absorbs(AffectedShips::Stream { is_all: true });

#[test]
fn an_eater_absorbs_the_stream_in_one_lane_and_is_destroyed_in_the_next() {
    let gun = board("gosper-gun");
    assert_eq!(effect(&gun, &cells(EATER, [33, 19])), THE_STREAM);
    assert_eq!(effect(&gun, &cells(EATER, [2033, 2019])), THE_STREAM);
    assert_eq!(effect(&board(EATER), &cells("gosper-gun", [-33, -19])), Effect::IsStopped);
    assert_eq!(forecast(&gun, &cells(EATER, [60, 19])), Forecast::NeverMeets(EndingAlone::GoesOn));
    assert_eq!(forecast(&gun, &cells(EATER, [0, 4])), Forecast::Overlaps);

    let eater = cells(EATER, [32, 19]);
    let Forecast::Destroyed { at } = forecast(&gun, &eater) else { panic!() };
    let is_alone = |at| after(&gun, &eater, at).cropped(&eater.bounds().unwrap()).is_same_as(&eater);
    let at = at.to_u64().unwrap();
    assert!(is_alone(at - 1) && !(at + 1..at + 100).any(is_alone), "{at}");
}

#[test]
fn a_stream_is_absorbed_on_a_board_with_edges_too() {
    let gun = Moment { topology: Topology::torus(100, 80), ..board("gosper-gun") };
    assert_eq!(effect(&gun, &cells(EATER, [33, 19])), THE_STREAM);
    let over_the_edge = cells(EATER, [48, 10]);
    let glider = Moment { cells: cells("glider", [38, 0]), ..gun };
    assert!(matches!(forecast(&glider, &over_the_edge), Forecast::Survives { .. }));
}

#[test]
fn what_is_absorbed_or_met_is_named() {
    let glider = board("glider");
    let Effect::Absorbs(AffectedShips::Few(ships)) = effect(&glider, &cells(EATER, [10, 10])) else {
        panic!()
    };
    assert_eq!((ships[0].name.as_deref(), ships[0].count), (Some("glider"), 1));
    assert!(matches!(forecast(&board("block"), &cells("r-pentomino", [6, 0])), Forecast::Meets { .. }));
    assert_eq!(forecast(&glider, &cells("o!", [-9, 9])), Forecast::NeverMeets(EndingAlone::Dies));
    let walled = crate::format::read(b"x = 0, y = 0, rule = B3/S23:P30,30\n!").unwrap().document.moment;
    assert_eq!(forecast(&walled, &glider.cells), Forecast::NeverMeets(EndingAlone::HitsEdge));
}

#[test]
fn it_says_when_it_cannot_tell() {
    let far_down_the_stream = cells(EATER, [1_000_033, 1_000_019]);
    let forecast = forecast(&board("gosper-gun"), &far_down_the_stream);
    assert!(matches!(forecast, Forecast::CannotTell { has_met: false, .. }), "{forecast:?}");
}

#[test]
fn an_eater_finds_the_stream_from_anywhere_near() {
    let gun = board("gosper-gun");
    for (place, turn) in
        [([40, 20], Transform::FlipX), ([15, 2], Transform::Rot90), ([-40, 90], Transform::FlipY)]
    {
        let held = cells(EATER, [0, 0]).transformed(turn).moved_to(&place[0].into(), &place[1].into());
        let eater = spot(&gun, &held).unwrap().unwrap();
        assert!(after(&gun, &eater, 600).is_same_as(&after(&gun, &eater, 630)), "{place:?}");
        assert!(!after(&gun, &eater, 600).is_same_as(&after(&gun, &eater, 610)), "{place:?}");
        assert!(
            spot(&gun, &eater).unwrap().unwrap().is_same_as(&eater),
            "a good spot is the nearest to itself"
        );
    }
}

#[test]
fn an_oscillator_finds_the_phase_in_which_it_reflects_a_glider() {
    let glider = board("glider");
    let reflector = spot(&glider, &cells("pentadecathlon", [20, 20])).unwrap().unwrap();
    assert!(matches!(effect(&glider, &reflector), Effect::Redirects(_) | Effect::Absorbs(_)));
}

#[test]
fn there_may_be_no_spot() {
    assert!(spot(&Moment::default(), &cells(EATER, [0, 0])).unwrap().is_none());
    let error = spot(&board("glider"), &cells("r-pentomino", [9, 9])).err().unwrap();
    assert!(error.to_string().contains("still life, oscillator or spaceship"));
}

#[test]
fn a_reflector_is_put_where_it_reflects_though_it_could_absorb() {
    let gun = board("gosper-gun");
    let buckaroo = spot(&gun, &cells("buckaroo", [45, 25])).unwrap().unwrap();
    assert_eq!(effect(&gun, &buckaroo), Effect::Redirects(AffectedShips::Stream { is_all: false }));
}

#[test]
fn a_piece_that_wrecks_a_gun_is_not_said_to_absorb_its_stream() {
    let gun = board("simkin-gun");
    let is_still = |piece: &Cells| after(&gun, piece, 600).is_same_as(&after(&gun, piece, 602));
    let inside = cells(EATER, [21, 3]);
    assert!(is_still(&inside) && effect(&gun, &inside) == Effect::BreaksGun);
    assert!(!is_still(&spot(&gun, &inside).unwrap().unwrap()));
}

#[test]
fn an_eater_gets_into_a_long_stream_whatever_its_phase() {
    for generation in (3000..3030).step_by(11) {
        let gun = Moment::from(after(&board("gosper-gun"), &Cells::default(), generation));
        let eater = spot(&gun, &cells(EATER, [41, 12])).unwrap().unwrap();
        let populations = [300, 360, 370].map(|later| after(&gun, &eater, later).population());
        assert!(populations[0] == populations[1] && populations[1] != populations[2], "{generation}");
    }
}
