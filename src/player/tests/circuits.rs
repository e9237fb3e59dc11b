//! Snapping parts together, what foresight says of them, and building to a period.

use super::Command::*;
use super::*;
use crate::player::wire::PortRole;
use crate::{Circuit, Identification, Kind, Pattern};

const FIRST_BOARD: &str = "x = 0, y = 0, rule = B3/S23:T114,52\n!";

impl Rig {
    fn hold(&mut self, id: &str) -> &mut Self {
        self.send(json!({"type": "stamp", "id": id})).wait(5)
    }

    fn jump(&mut self) -> &mut Self {
        self.press(&[FindSpot]).wait(20)
    }

    fn line(&mut self) -> String {
        self.frame();
        self.wait(20).frame().0.foresight.map(|line| line.text).unwrap_or_default()
    }

    fn held_cells(&self) -> CellSet {
        cells_of(&self.player.editor.held.as_ref().unwrap().piece.cells)
    }

    fn identified(&mut self) -> Identification {
        Pattern::of(self.player.bench.round().document()).identify().unwrap()
    }
}

#[test]
fn a_held_glider_jumps_to_a_snarks_lane_and_is_reflected() {
    for (board, at) in
        [FIRST_BOARD, "!"].into_iter().flat_map(|it| [(-30, 15), (25, 20), (0, -22)].map(|at| (it, at)))
    {
        let mut rig = Rig::new(if board == "!" { "x = 0, y = 0\n!" } else { board });
        rig.stamp("snark", (0, 0)).hold("glider").point(PointerPhase::Move, at).jump();
        assert_eq!(rig.line(), "Reflected to the south-west by the Snark", "{board} {at:?}");
    }
}

#[test]
fn a_held_signal_says_what_it_is_converted_to() {
    for (part, signal, line) in [
        ("syringe", "glider", "Converted by the syringe to a Herschel heading east"),
        ("nw31", "herschel", "Converted by the NW31 to a glider heading north-west"),
        ("r64", "herschel", "Passed on to the south by the R64"),
        ("p8-bouncer", "glider", "Reflected to the north-west by the p8 bouncer"),
    ] {
        assert_eq!(Rig::new("x = 0, y = 0\n!").open(part).press(&[Step; 3]).hold(signal).jump().line(), line);
    }
}

#[test]
fn a_reflector_that_is_not_built_in_is_seen_to_reflect() {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    let held = rig.open("snark").hold("glider").jump().player.editor.held.take();
    // A tail on one of its eaters makes the Snark another pattern.
    let snark = rig.player.bench.round().now.cells.clone();
    let (x, y) = snark.corner();
    let tail = |cells: &[(i64, i64)]| {
        crate::cells::Cells::from_coordinates(cells.iter().copied()).translated(&x, &y)
    };
    let longer = snark.difference(&tail(&[(3, 22)])).union(&tail(&[(2, 22), (2, 23), (3, 23)]));
    rig.player.bench.edit(longer).unwrap();
    rig.wait(1).player.editor.held = held;
    assert_eq!(rig.line(), "Reflected to the south-west");
}

#[test]
fn a_part_snaps_to_a_gliders_path_as_the_pointer_comes_near() {
    let mut rig = Rig::new(FIRST_BOARD);
    rig.stamp("glider", (-20, -20)).hold("snark");
    assert_ne!(rig.point(PointerPhase::Move, (16, -10)).line(), "Redirects a glider");
    assert_eq!(rig.point(PointerPhase::Move, (3, 2)).line(), "Redirects a glider");
    let roles =
        Vec::from_iter(rig.frame().0.ports.iter().map(|port| (port.role == PortRole::In, port.is_held)));
    assert_eq!(roles, [(true, true), (false, true)]);
    let snapped = rig.held_cells();
    assert_ne!(rig.press(&[Left]).line(), "Redirects a glider", "the arrows do not snap");
    assert!(rig.press(&[Right]).drag((3, 2), (3, 2)).cells().is_superset(&snapped));
}

#[test]
fn the_jump_key_goes_on_to_the_next_fit_and_then_round_again() {
    for (board, piece) in [("glider", "snark"), ("snark", "snark"), ("fx77", "r64"), ("gosper-gun", "eater")]
    {
        let mut rig = Rig::new("x = 0, y = 0\n!");
        let first = rig.open(board).hold(piece).jump().held_cells();
        assert_ne!(rig.jump().held_cells(), first, "{board}");
        assert!(piece == "eater" || (0..4).any(|_| rig.jump().held_cells() == first), "{board}");
    }
}

#[test]
fn a_snark_is_too_slow_for_the_gosper_gun() {
    for generation in ["0", "300"] {
        let mut rig = Rig::new("x = 0, y = 0\n!");
        let line = rig.open("gosper-gun").go_to(generation).hold("snark").jump().line();
        assert!(line.ends_with("30 is below its repeat time of 43"), "{line}");
    }
}

#[test]
fn snarks_snap_into_a_track_which_closes_into_a_loop() {
    let mut rig = Rig::new(FIRST_BOARD);
    rig.hold("snark").press(&[Place]).jump();
    assert!(rig.line().starts_with("Joined: it "));
    let track = rig.press(&[Place]).cells();
    rig.send(json!({"type": "closeLoop", "period": "30"})).wait(20);
    assert!(rig.notices().concat().contains("30 is below its repeat time of 43"));
    rig.send(json!({"type": "closeLoop", "period": "101"})).wait(20);
    assert!(rig.notices().concat().contains("An oscillator of period 101: a loop of "));
    assert_eq!((rig.identified().kind, rig.identified().period), (Kind::Oscillator, Some(101)));
    assert_eq!(rig.press(&[Undo, Undo]).cells(), track);
}

#[test]
fn a_users_own_part_snaps_too() {
    let own = Circuit::chain(&["syringe".parse().unwrap(), "nw31".parse().unwrap()]).unwrap();
    for pattern in [crate::Part::of(&own.pattern).unwrap().pattern(), own.pattern] {
        let mut rig = Rig::new("bo$2bo$3o!");
        assert_eq!(rig.paste(&pattern.to_rle().unwrap()).jump().line(), "Redirects a glider");
    }
}

#[test]
fn a_glider_never_jumps_into_a_conduit_that_lies_across_its_lane() {
    let mut rig = Rig::new("x = 0, y = 0, rule = B3/S23:T108,58\n!");
    rig.stamp("syringe", (-24, 0)).hold("fx77").jump().press(&[Place]).jump().press(&[Place]).hold("glider");
    for _ in 0..4 {
        assert_eq!(rig.jump().line(), "Converted by the syringe to a Herschel heading east");
    }
}

#[test]
fn an_oscillator_or_a_gun_of_a_period_comes_to_the_board() {
    let mut rig = Rig::new(FIRST_BOARD);
    assert_eq!(
        rig.send(json!({"type": "buildGun", "period": "365"})).wait(20).identified().period,
        Some(365)
    );
    rig.send(json!({"type": "buildOscillator", "period": "19"})).wait(20);
    assert_eq!(rig.held_cells().len(), 92, "the gun is not lost");
}

#[test]
fn a_piece_steps_back_a_phase() {
    let mut rig = Rig::empty_torus();
    let before = rig.hold("lwss").held_cells();
    assert_ne!(rig.press(&[PreviousPhase; 5]).held_cells(), before);
    assert_eq!(rig.press(&[NextPhase; 5]).held_cells(), before);
    rig.hold("r-pentomino").notices();
    assert!(
        rig.press(&[PreviousPhase]).notices()[0]
            .starts_with("only a still life, an oscillator or a spaceship")
    );
}

#[test]
fn going_to_a_cell_takes_the_cursor_or_the_held_piece_there() {
    let mut rig = Rig::new("o!");
    let mut go = |place: &str| {
        (rig.send(json!({"type": "goToCell", "place": place})).notices(), rig.frame().0.position)
    };
    assert_eq!(go("(1e6, -26)"), (vec![], Some(("1000000".into(), "-26".into()))));
    assert!(go("40").0[0].starts_with("`40` is not a cell"));
    rig.hold("block").send(json!({"type": "goToCell", "place": "7 8"}));
    assert!(rig.held_cells().contains(&(7, 8)));
    let refusal = Rig::empty_torus().send(json!({"type": "goToCell", "place": "99,0"})).notices();
    assert_eq!(refusal, ["that cell is off the board, which runs from -20, -15 to 19, 14"]);
}

#[test]
fn a_failed_period_takes_the_board_to_the_break() {
    let gun: Pattern = "gosper-gun".parse().unwrap();
    let broken = gun.union(&"block".parse::<Pattern>().unwrap().move_to(45, 30).unwrap()).unwrap();
    let place = broken.test_period(30, None).unwrap().breaks_at.unwrap();
    let mut rig = Rig::new(&broken.to_rle().unwrap());
    let (frame, _) = rig.send(json!({"type": "testPeriod", "period": "30"})).wait(60).frame();
    assert_eq!(frame.position, Some((place.x.to_string(), place.y.to_string())));
    assert_eq!(
        (frame.status.generation, frame.status.answers.len()),
        (place.whole_until.unwrap_or(place.generation).to_string(), 1)
    );
}

#[test]
fn the_last_snark_of_a_loop_jumps_to_where_it_joins_both_ends() {
    let built = Circuit::oscillator(400).unwrap();
    let snark: Pattern = "snark".parse().unwrap();
    let placed = |it: &crate::PartPlace| {
        snark.transform(it.transform).unwrap().move_to(it.x.clone(), it.y.clone()).unwrap()
    };
    let three =
        built.parts[1..].iter().fold(Pattern::default(), |all, part| all.union(&placed(part)).unwrap());
    let (mut rig, gap) = (Rig::new(&three.to_rle().unwrap()), &built.parts[0]);
    rig.hold("snark").send(json!({"type": "goToCell", "place": format!("{}, {}", &gap.x + 16, &gap.y + 7)}));
    assert_eq!(rig.jump().line(), "Joined: it follows the Snark and feeds the Snark");
    rig.press(&[Place]).hold("glider").jump().press(&[Place]);
    assert_eq!(rig.identified().period, Some(400));
}
