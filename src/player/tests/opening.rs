//! Opening and pasting patterns, with regard for the settings that the user chose.

use super::Command::*;
use super::*;

const HIGHLIFE_BLOCK: &str = "x = 2, y = 2, rule = B36/S23\n2o$2o!";

fn setup(rig: &mut Rig) -> (String, String, u32) {
    let status = rig.status();
    (status.rule, status.edge, status.width)
}

fn chosen_board() -> Rig {
    let mut rig = Rig::empty_torus();
    rig.resize(30, 30, "dead").send(json!({"type": "rule", "text": "HighLife"}));
    rig
}

#[test]
fn built_in_patterns_open_within_the_chosen_settings_and_lessons_on_the_chosen_board() {
    let (mut rig, chosen) = (chosen_board(), ("B36/S23".to_owned(), "dead".to_owned(), 30));
    assert_eq!((setup(rig.open("glider")), rig.cells().len()), (chosen.clone(), 5));
    assert_eq!(setup(rig.send(json!({"type": "lesson", "place": 0}))), ("B3/S23".into(), "dead".into(), 30));
    assert_eq!(rig.cells(), [(0, 0), (1, -1)].into());

    let session = rig.press(&[Undo, Randomize]).save().payload();
    let mut rig = Rig::new("o!");
    assert_eq!(setup(rig.restore(&session).open("gosper-gun")).1, "infinite");
    assert_eq!(
        rig.notices(),
        [
            "Your rule, HighLife, is kept. This pattern was made for Life.",
            "At 36x9 it does not fit a 30x30 board (Dead border), so it is on the whole infinite plane."
        ]
    );
    assert_eq!(setup(rig.press(&[Undo])), chosen);
}

#[test]
fn settings_that_nobody_chose_give_way_without_a_word() {
    let mut rig = Rig::empty_torus();
    assert_eq!(setup(rig.open("glider")).1, "infinite");
    assert!(rig.notices().is_empty());
}

#[test]
fn a_file_brings_its_own_settings_says_so_and_is_named() {
    let mut rig = chosen_board();
    rig.send(json!({"type": "upload", "name": "my v1.2.rle.gz", "purpose": "open"}))
        .player
        .receive_file(b"3o!");
    assert_eq!(
        rig.notices(),
        [
            "It brings the infinite plane in place of a 30x30 board (Dead border). The rule is now Life, not HighLife."
        ]
    );
    assert_eq!(rig.status().name.as_deref(), Some("my v1.2"));
}

#[test]
fn a_paste_opens_only_on_an_empty_or_untouched_random_board() {
    for (before, opens) in [(&[][..], true), (&[Randomize, Step], true), (&[Randomize, Toggle], false)] {
        let mut rig = Rig::empty_torus();
        let (frame, _) = rig.press(before).paste("3o!").frame();
        assert_eq!((frame.held.is_none(), rig.cells().len() == 3), (opens, opens));
    }
    let mut rig = Rig::new("2o$2o!");
    assert_eq!(rig.paste("3o!").drag((6, 0), (6, 0)).cells().len(), 7);
    assert_eq!(rig.press(&[OpenInstead]).cells().len(), 3);
    assert_eq!(setup(chosen_board().paste(HIGHLIFE_BLOCK)).2, 30);
}

#[test]
fn a_paste_for_another_rule_or_a_larger_board_is_asked_about() {
    let mut rig = Rig::empty_torus();
    rig.press(&[Toggle]).paste(HIGHLIFE_BLOCK);
    assert_eq!(rig.notices(), ["This pattern is for HighLife, and the board runs Life."]);
    assert_eq!(rig.press(&[StampAnyway]).drag((5, 5), (5, 5)).cells().len(), 5);
    assert_eq!(rig.paste("50o!").notices(), ["At 50x1 it does not fit a 40x30 board (Wrap around)."]);
    assert_eq!(rig.press(&[StampAnyway]).drag((0, 3), (0, 3)).cells().len(), 55);
    assert_eq!(setup(rig.paste(HIGHLIFE_BLOCK).press(&[OpenInstead])).0, "B36/S23");
    assert_eq!(chosen_board().paste("3o!").notices().len(), 1);
}

#[test]
fn text_with_no_cells_leaves_the_board_alone() {
    for text in ["", " \n", "x = 0, y = 0, rule = B2/S\n!", "...\n..."] {
        let mut rig = Rig::empty_torus();
        let before = rig.press(&[Randomize]).cells();
        assert!(rig.paste(text).notices()[0].contains("no live cells"), "{text}");
        assert_eq!(rig.cells(), before);
    }
}
