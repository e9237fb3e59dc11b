//! Foresight, and the soup search.

use super::Command::*;
use super::*;
use crate::player::wire::{CensusTable, Tone};

impl Rig {
    fn holding_an_eater_by_the_gun() -> Self {
        let mut rig = Self::new("o!");
        rig.open("gosper-gun").press(&[ZoomOut, ZoomOut]).send(json!({"type": "stamp", "id": "eater"}));
        rig.point(PointerPhase::Move, (25, 10));
        rig
    }

    fn foresight(&mut self) -> Option<String> {
        self.wait(100).frame().0.foresight.map(|line| line.text)
    }

    fn is_stream_stopped(&mut self) -> bool {
        let populations = ["900", "960", "970"].map(|at| self.press(&[Cancel]).go_to(at).cells().len());
        populations[0] == populations[1] && populations[1] != populations[2]
    }

    fn census(&mut self) -> (CensusTable, String) {
        let census = |Message { reply, payload, .. }| match reply {
            Reply::Census(census) => Some((*census, String::from_utf8(payload).unwrap())),
            _ => None,
        };
        self.player.take_messages().into_iter().filter_map(census).next_back().unwrap()
    }
}

#[test]
fn the_line_is_never_about_another_place() {
    let mut rig = Rig::holding_an_eater_by_the_gun();
    assert_eq!(rig.foresight().as_deref(), Some("Never touches anything"));
    assert_eq!(rig.press(&[FindSpot]).foresight().as_deref(), Some("Absorbs the stream"));
    assert_eq!(rig.press(&[Left]).frame().0.foresight.map(|line| line.tone), Some(Tone::Waiting));
    assert!(rig.foresight().unwrap().starts_with("Destroyed at generation "));
    assert_eq!(rig.press(&[Right, Place]).foresight(), None);
    assert!(rig.is_stream_stopped());
}

#[test]
fn a_piece_that_has_jumped_waits_for_the_pointer_to_click_on_it() {
    let mut rig = Rig::holding_an_eater_by_the_gun();
    rig.press(&[FindSpot]).wait(100);
    let centre = |rig: &Rig| rig.player.editor.held.as_ref().unwrap().piece.centre();
    let spot = centre(&rig);
    let at = (i64::try_from(&spot.0).unwrap() + 1, i64::try_from(&spot.1).unwrap());
    rig.point(PointerPhase::Move, (24, 11)).point(PointerPhase::Leave, (0, 0));
    rig.point(PointerPhase::Move, (-40, 30)).point(PointerPhase::Move, at);
    assert_eq!(centre(&rig), spot);
    assert!(rig.drag(at, at).is_stream_stopped());

    let mut rig = Rig::holding_an_eater_by_the_gun();
    rig.point(PointerPhase::Leave, (0, 0)).press(&[FindSpot]).wait(100);
    assert!(rig.drag((-40, 30), (-40, 30)).is_stream_stopped());

    let mut rig = Rig::holding_an_eater_by_the_gun();
    rig.press(&[FindSpot]).wait(100).point(PointerPhase::Move, (-40, 30));
    assert_eq!(centre(&rig), ((-40).into(), 30.into()));
}

#[test]
fn a_jump_pauses_the_board_and_may_be_placed_before_it_lands() {
    let mut rig = Rig::holding_an_eater_by_the_gun();
    rig.press(&[Start]).wait(9).press(&[FindSpot, StartOrStop]).wait(100);
    assert!(!rig.status().running && rig.generation() != "0");
    assert!(rig.is_stream_stopped());
    assert_eq!(rig.press(&[FindSpot]).notices().pop().unwrap(), "pick up a piece first, such as an eater");
}

#[test]
fn a_search_is_that_of_the_command_line_and_comes_back_from_its_result() {
    let (mut rig, start) =
        (Rig::new("o!"), json!({"type": "search", "rule": "HighLife", "symmetry": "D8_1", "prefix": "p"}));
    rig.send(start.clone());
    (0..3).for_each(|_| _ = rig.player.tick());
    let (first, result) = rig.send(json!({"type": "pauseSearch"})).census();
    assert!(!first.is_running && rig.player.tick().is_none());

    let mut rig = Rig::new("o!");
    let (restored, _) = rig.send(json!({"type": "restoreSearch", "result": result})).census();
    let finds = || restored.groups.iter().flat_map(|group| &group.finds);
    assert!(restored.soups == first.soups && finds().all(|find| find.thumbnail.is_some()));
    rig.send(start).player.tick();
    let (census, result) = rig.send(json!({"type": "pauseSearch"})).census();
    let search = crate::Search::new("p", census.soups.parse().unwrap()).symmetry("D8_1");
    let expected = search.rule("HighLife".parse().unwrap()).run().unwrap().to_json();
    let objects = |json: &str| serde_json::from_str::<serde_json::Value>(json).unwrap()["objects"].take();
    assert!(census.soups != first.soups && objects(&result) == objects(&expected));

    let status = rig.send(json!({"type": "openSoup", "soup": finds().next().unwrap().soup})).status();
    assert!(status.name.unwrap().starts_with("soup-D8_1:p") && status.rule == "B36/S23");
}
