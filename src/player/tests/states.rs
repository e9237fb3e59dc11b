//! Boards of more than two states.

use std::collections::{BTreeSet, HashMap};

use super::Command::*;
use super::*;

/// Each state turns into the next, and the last into the first.
const CYCLE: &str = "@RULE Cycle\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n\
    var a={0,1,2,3}\nvar b=a\n1,a,b,2\n2,a,b,3\n3,a,b,1\n@COLORS\n2 10 20 30\n@NAMES\n2 Second\n";
const IN_CYCLE: &str = "x = 3, y = 1, rule = Cycle\nABC!";

impl Rig {
    fn set_rule(&mut self, text: &str) -> &mut Self {
        self.send(json!({"type": "rule", "text": text}))
    }

    fn upload(&mut self, name: &str, text: &str) -> &mut Self {
        self.send(json!({"type": "upload", "name": name, "purpose": "open"}))
            .player
            .receive_file(text.as_bytes());
        self
    }

    /// Returns the rule, and the runs of the board's RLE.
    fn runs(&mut self) -> (String, String) {
        let rle = self.send(json!({"type": "export", "format": "rle"})).payload();
        (self.status().rule, rle.lines().find(|line| line.ends_with('!')).unwrap().into())
    }
}

fn runs(rule: &str, runs: &str) -> (String, String) {
    (rule.into(), runs.into())
}

#[test]
fn the_pen_is_offered_only_with_states_and_draws_in_the_chosen_one() {
    let mut rig = Rig::empty_torus();
    assert!(rig.status().states.is_empty());
    let status = rig.set_rule("WireWorld").status();
    let names: Vec<_> = status.states.iter().map(|choice| choice.name.as_str()).collect();
    assert_eq!((names, status.pen), (vec!["Electron head", "Electron tail", "Wire"], 1));
    rig.press(&[PreviousState]).drag((0, 0), (5, 0));
    rig.send(json!({"type": "pen", "state": 1}))
        .drag((1, 0), (1, 0))
        .press(&[NextState])
        .drag((0, 0), (0, 0));
    assert_eq!(rig.runs().1, "BA4C!");
    assert_eq!(rig.go_to("2").runs().1, "2CBA2C!");
    assert_eq!(rig.drag((2, 0), (2, 0)).runs().1, "2C.A2C!");
    assert_eq!(rig.press(&[Undo, Back]).wait(1).runs().1, "CBA3C!");
    rig.send(json!({"type": "pen", "state": 4}));
    assert_eq!(rig.notices(), ["the states to draw in run from 1 to 3"]);
}

#[test]
fn selections_keep_their_states_when_turned_and_moved() {
    let mut rig = Rig::new("#CXRLE Pos=0,0\nx = 3, y = 1, rule = 345/2/4\nABC!");
    assert_eq!(rig.select((0, 0), (2, 0)).press(&[RotateRight]).runs().1, "A$B$C!");
    assert_eq!(rig.press(&[FlipY, Move]).drag((5, 2), (5, 2)).runs().1, "C$B$A!");
}

#[test]
fn history_is_switched_on_and_off_without_a_change_to_the_live_cells() {
    let mut rig = Rig::new("x = 3, y = 1, rule = B36/S23\n3o!");
    assert_eq!(rig.status().shows_history, Some(false));
    assert_eq!(rig.press(&[History, Step]).wait(1).runs(), runs("B36/S23History", ".A$BAB$.A!"));
    assert_eq!((rig.status().population.as_str(), rig.status().shows_history), ("3", Some(true)));
    assert_eq!(rig.press(&[History]).runs(), runs("B36/S23", "o$o$o!"));
    assert_eq!(rig.set_rule("Star Wars").status().shows_history, None);
}

#[test]
fn states_that_a_new_rule_lacks_go_with_a_word_and_come_back_with_undo() {
    let mut rig = Rig::new("x = 3, y = 1, rule = 345/2/4\nABC!");
    assert!(rig.set_rule("Brian's Brain").notices()[0].contains("Undo brings them back"));
    assert_eq!(rig.runs(), runs("/2/3", "AB!"));
    assert_eq!(rig.press(&[Undo]).runs(), runs("345/2/4", "ABC!"));
}

#[test]
fn a_drawing_stays_as_it_was_when_a_rule_takes_states_from_it() {
    for generation in ["0", "3"] {
        let mut rig = Rig::new("x = 3, y = 1, rule = LifeHistory\nDFB!");
        let drawn = rig.drag((9, 0), (9, 0)).go_to(generation).status().round;
        let stored: HashMap<_, _> = rig.press(&[History]).save().drawings().into_iter().collect();
        assert!(stored[&drawn].contains("DFB"));
    }
    let mut rig = Rig::new("x = 3, y = 1, rule = LifeHistory\n3B!");
    let drawn = rig.drag((9, 0), (9, 0)).status().round;
    assert_eq!(rig.press(&[History]).status().round, drawn, "a trail is no reason for a second drawing");
}

#[test]
fn a_held_piece_shows_its_states() {
    let mut rig = Rig::new("x = 1, y = 1, rule = LifeHistory\nA!");
    let before: BTreeSet<u8> = rig.frame().1.into_iter().collect();
    let after: BTreeSet<u8> =
        rig.paste("x = 5, y = 1, rule = LifeHistory\nAD.BF!").frame().1.into_iter().collect();
    assert_eq!(after.difference(&before).count(), 4);
}

#[test]
fn a_pattern_and_its_rule_file_may_come_in_either_order() {
    let mut rig = Rig::new("o!");
    assert!(rig.upload("a.rle", IN_CYCLE).notices()[0].contains("Cycle.rule. Open that file"));
    assert_eq!(rig.upload("Cycle.rule", CYCLE).go_to("1").runs(), runs("Cycle", "BCA!"));
    let second = &rig.status().states[1];
    assert_eq!((second.name.as_str(), second.colour), ("Second", [10, 20, 30]));

    let mut rig = Rig::new("o!");
    let copy = CYCLE.replace("Cycle", "LifeHistory");
    assert_eq!(rig.upload("LifeHistory.rule", &copy).status().states.len(), 3, "it is not the original");

    let mut rig = Rig::new("o!");
    assert_eq!(
        rig.send(json!({"type": "ruleFile", "name": "Cycle.rule", "text": CYCLE})).status().rule,
        "B3/S23"
    );
    assert_eq!(rig.upload("a.rle", IN_CYCLE).go_to("1").runs(), runs("Cycle", "BCA!"));
}

#[test]
fn links_and_sessions_carry_the_table() {
    let mut rig = Rig::new(&format!("{IN_CYCLE}\n{CYCLE}"));
    let Reply::Link { fragment, .. } =
        rig.send(json!({"type": "share"})).player.take_messages().remove(0).reply
    else {
        panic!("no link")
    };
    let session = rig.save().payload();
    for link in [&fragment, include_str!("../../../tests/samples/link-v2.txt")] {
        let mut other = Rig::new("o!");
        assert_eq!(
            other.send(json!({"type": "link", "text": link})).go_to("2").runs(),
            runs("Cycle", "CAB!")
        );
    }
    for session in [&session, include_str!("../../../tests/samples/session-v3.json")] {
        assert_eq!(Rig::new("o!").restore(session).go_to("2").runs(), runs("Cycle", "CAB!"));
    }
}

#[test]
fn teaching_tells_what_each_family_can() {
    for (rule, cells, reason) in [
        ("LifeHistory", "3A$.B!", "Trail, with 3 live neighbours: it is born."),
        ("LifeHistory", "2AF$2A!", "Alive, beside a wall: it dies, and becomes \"Trail\"."),
        ("/2/3", "2A$.B!", "Dying, whatever its neighbours: it becomes \"Dead\"."),
        ("WireWorld", "A$.C!", "Wire, beside 1 \"Electron head\": it becomes \"Electron head\"."),
        ("R2,C0,M0,S1..1,B4..4,NM", "4o!", "Dead, with a count of 4 within 2 cells: it is born."),
    ] {
        let mut rig = Rig::new(&format!("#CXRLE Pos=-1,-1\nx = 4, y = 2, rule = {rule}\n{cells}"));
        assert_eq!(rig.point(PointerPhase::Move, (0, 0)).frame().0.cell.unwrap().reason, reason);
    }
}

/// Returns a rule file that takes about 100 kB as a rule.
fn large_rule(number: usize) -> String {
    format!("{}3 {}\n", CYCLE.replace("Cycle", &format!("Large{number}")), "n".repeat(100_000))
}

fn with_room_for_three_large_rules() -> Rig {
    let mut rig = Rig::new("o!");
    rig.player.bench.history_budget = 350_000;
    rig
}

fn undo_steps(rig: &mut Rig) -> usize {
    rig.player.bench.history().past().count()
}

#[test]
fn undo_counts_each_rule_that_it_keeps_alive_once() {
    let pattern = |number| format!("x = 1, y = 1, rule = Large{number}\nA!\n{}", large_rule(number));
    let mut rig = with_room_for_three_large_rules();
    (0..20).for_each(|number| _ = rig.upload("a.rle", &pattern(number % 4)));
    assert_eq!(undo_steps(&mut rig), 20, "three rules and the board's own fit, however often they recur");
    (4..12).for_each(|number| _ = rig.upload("a.rle", &pattern(number)));
    assert_eq!(undo_steps(&mut rig), 3);
    assert_eq!(rig.press(&[Undo; 9]).status().rule, "Large8");

    rig.player.bench.history_budget = 50_000;
    assert_eq!(undo_steps(rig.press(&[Toggle; 5])), 5, "the board's own rule costs undo nothing");
}

#[test]
fn a_round_keeps_only_as_many_earlier_rules_as_fit() {
    let mut rig = with_room_for_three_large_rules();
    for number in 0..10 {
        rig.press(&[Step]).wait(1).upload("a.rule", &large_rule(number));
    }
    let marks = rig.player.bench.round().timeline.marks();
    let rules = Vec::from_iter(marks.map(|mark| mark.moment.rule.to_string()));
    assert_eq!(rules, ["B3/S23", "Large6", "Large7", "Large8", "Large9"]);
    assert_eq!(rig.player.reading().rules.files.len(), 1, "a file counts three times its size");
}
