//! The built-in challenges and a teacher's own: their verdicts, links and sessions.

use super::Command::*;
use super::*;

impl Rig {
    fn take_on(id: &str, is_solution: bool) -> Self {
        let mut rig = Self::new("x = 0, y = 0, rule = B3/S23:T40,30\n!");
        rig.send(json!({"type": "rule", "text": "Seeds"})).resize(30, 30, "dead");
        rig.send(json!({"type": "challenge", "id": id}))
            .send(json!({"type": "restartChallenge", "isSolution": is_solution}));
        rig
    }

    fn draw(&mut self, cells: impl IntoIterator<Item = (i64, i64)>) -> &mut Self {
        cells.into_iter().fold(self, |rig, cell| rig.drag(cell, cell))
    }

    fn verdict(&mut self) -> (bool, String) {
        self.send(json!({"type": "check"})).next_verdict()
    }

    fn next_verdict(&mut self) -> (bool, String) {
        let messages = self.wait(1000).player.take_messages();
        let verdict = messages.into_iter().find_map(|message| match message.reply {
            Reply::Verdict { is_solved, text, .. } => Some((is_solved, text)),
            _ => None,
        });
        verdict.unwrap()
    }
}

#[test]
fn each_solution_counts_once_it_is_drawn_by_hand_and_solves_no_other_challenge() {
    let ids: Vec<&str> =
        catalogue::build(None, &[]).challenges.iter().map(|challenge| challenge.id).collect();
    // Links and stored progress hold these ids.
    assert_eq!(ids, ["still", "blink", "fade", "grow", "travel", "last", "crash", "gun"]);
    for id in &ids {
        let (mut shown, mut rig) = (Rig::take_on(id, true), Rig::take_on(id, false));
        let (is_solved, text) = shown.draw([(-20, 9), (-20, 9)]).verdict();
        assert!(!is_solved && text.ends_with("Now make one yourself."), "{id}: {text}");
        assert!(rig.verdict().1.starts_with("Not yet."), "{id}");
        let missing = &shown.cells() - &rig.cells();
        let cells = rig.draw(missing).cells();
        let is_solved_by_these = |other: &&str| {
            let mut rig = Rig::take_on(other, false);
            let differences = &rig.cells() ^ &cells;
            rig.draw(differences).verdict().0
        };
        assert_eq!(Vec::from_iter(ids.iter().copied().filter(is_solved_by_these)), [*id]);
        assert!(rig.go_to("200").verdict().0, "{id}, after a run");
    }
}

#[test]
fn the_guns_hint_works() {
    assert!(Rig::take_on("gun", false).stamp("eater", (16, 9)).verdict().0);
}

#[test]
fn a_miss_is_told_what_the_board_does() {
    let (row, boat) = ([(0, 0), (1, 0), (2, 0)], [(0, 0), (1, 0), (0, 1), (2, 1), (1, 2)]);
    for (id, cells, expected) in [
        ("still", &row[..], "It repeats in place every 2 generations. It is called the blinker."),
        ("blink", &row[..2], "It dies out after 1 generation."),
        ("last", &row, "It must start with 5 cells, not 3."),
        ("last", &boat, "It never changes. It is called the boat."),
        ("crash", &[(-4, -5)], "The glider must be whole when you add your cells."),
        ("gun", &[(-19, -8), (-18, -8)], "The gun does not survive where it stood."),
        ("gun", &[(-15, 8)], "The gliders still get away."),
    ] {
        let verdict = Rig::take_on(id, false).draw(cells.iter().copied()).verdict();
        assert_eq!(verdict, (false, format!("Not yet. {expected}")));
    }
}

#[test]
fn a_challenge_is_judged_only_in_life_on_the_plane() {
    let mut rig = Rig::take_on("still", false);
    rig.draw([(0, 0)]).send(json!({"type": "rule", "text": "B3/S012345678"}));
    assert_eq!(rig.verdict().1, "Not yet. This needs the rule Life and the infinite plane.");
}

#[test]
fn clear_keeps_a_challenge_and_another_board_ends_it_aloud() {
    let mut rig = Rig::take_on("crash", false);
    rig.draw([(3, 3)]).notices();
    assert_eq!(
        rig.press(&[Clear]).notices(),
        ["The challenge's own cells stay. Leave it to clear them too."]
    );
    assert_eq!((rig.cells().len(), rig.status().challenge.is_some()), (5, true));
    assert_eq!(rig.press(&[Randomize]).notices(), ["You have left the challenge. Undo returns to it."]);
    assert_eq!(rig.send(json!({"type": "check"})).notices(), ["begin a challenge first"]);
    assert!(rig.press(&[Undo]).status().challenge.is_some());
    rig.draw([(3, 3)]).notices();
    assert_eq!(rig.send(json!({"type": "leaveChallenge"})).notices().len(), 1);
    assert!(rig.status().challenge.is_none() && rig.press(&[Undo]).status().challenge.is_some());
    assert_eq!(rig.cells().len(), 6);
    assert_eq!(rig.press(&[Undo, Undo, Undo, Undo, Undo]).notices(), ["You have left the challenge."]);
}

#[test]
fn a_miss_that_is_about_the_board_now_ends_with_its_generation() {
    for (id, stands) in [("still", false), ("fade", true)] {
        let mut rig = Rig::take_on(id, false);
        assert!(!rig.draw([(0, 0), (1, 0), (0, 1)]).verdict().0 && !rig.status().answers.is_empty());
        assert_eq!(!rig.press(&[Step]).status().answers.is_empty(), stands, "{id}");
    }
}

fn link_from(rig: &mut Rig, request: serde_json::Value) -> std::result::Result<String, String> {
    rig.player.take_messages();
    match rig.send(request).player.take_messages().remove(0).reply {
        Reply::Link { fragment, .. } => Ok(fragment),
        Reply::Notice { text, .. } => Err(text),
        _ => panic!("neither a link nor a refusal"),
    }
}

fn set(board: &str, goal: serde_json::Value, most: Option<u32>) -> std::result::Result<String, String> {
    let terms = json!({"goal": goal, "mostAdded": most, "words": " Good\nluck <b> "});
    link_from(&mut Rig::new(board), json!({"type": "setChallenge", "terms": terms, "isBoardGiven": true}))
}

fn opened(link: &str) -> Rig {
    let mut rig = Rig::new("o!");
    rig.send(json!({"type": "link", "text": link}));
    rig
}

const TORUS: &str = "x = 0, y = 0, rule = B3/S23:T40,30\n!";
const ROW: &[(i64, i64)] = &[(0, 0), (1, 0), (2, 0)];
const BLOCK: &[(i64, i64)] = &[(0, 0), (1, 0), (0, 1), (1, 1)];
const GLIDER: &[(i64, i64)] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const R_PENTOMINO: &[(i64, i64)] = &[(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

#[test]
fn each_goal_of_a_teachers_is_met_and_missed_and_the_answer_is_checked_again_from_its_link() {
    let (plane, row_of_four) = ("x = 0, y = 0\n!", &[(0, 0), (0, 1), (0, 2), (0, 3)][..]);
    for (board, goal, hit, miss) in [
        (plane, json!({"kind": "still"}), BLOCK, ROW),
        (TORUS, json!({"kind": "period", "period": 2}), ROW, GLIDER),
        (TORUS, json!({"kind": "travels"}), GLIDER, ROW),
        (plane, json!({"kind": "dies"}), &ROW[..2], ROW),
        (plane, json!({"kind": "lasts", "generations": 1103}), R_PENTOMINO, GLIDER),
        (TORUS, json!({"kind": "becomes", "pattern": "beehive"}), row_of_four, ROW),
        (plane, json!({"kind": "becomes", "pattern": "2o$2o!"}), &BLOCK[..3], BLOCK),
        ("x = 0, y = 0, rule = Seeds\n!", json!({"kind": "dies"}), &ROW[..1], &ROW[..2]),
    ] {
        let task = set(board, goal.clone(), Some(5)).unwrap();
        for (cells, works) in [(hit, true), (miss, false)] {
            let mut pupil = opened(&task);
            assert_eq!(pupil.draw(cells.iter().copied()).go_to("7").verdict().0, works, "{goal} {cells:?}");
            let mut teacher = opened(&link_from(&mut pupil, json!({"type": "share"})).unwrap());
            let (is_solved, text) = teacher.next_verdict();
            assert!(is_solved == works && text.starts_with("This answer"), "{goal}: {text}");
            assert_eq!(teacher.cells(), cells.iter().copied().collect());
        }
    }
    let task = set(plane, json!({"kind": "lasts", "generations": 1104}), None).unwrap();
    assert!(!opened(&task).draw(R_PENTOMINO.iter().copied()).verdict().0);
}

#[test]
fn a_pupil_may_only_add_so_many_cells_to_the_given_ones() {
    let task = set("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!", json!({"kind": "still"}), Some(1)).unwrap();
    let card = opened(&task).status().challenge.unwrap();
    assert_eq!(card.task, "Add up to 1 cell so that the whole never changes. “Good luck <b>”");
    for (cells, expected) in [
        (&[(1, 1)][..], "Solved! It never changes. It is called the block."),
        (&[], "Not yet. No cell has been added."),
        (&[(2, 1), (1, 2)], "Not yet. It has 2 cells of its own, and may have only 1."),
        (&[(0, 0), (1, 1)], "Not yet. The given cells must all stay. Press Restart to begin again."),
    ] {
        assert_eq!(opened(&task).draw(cells.iter().copied()).verdict().1, expected);
    }
    let mut pupil = opened(&task);
    pupil.draw([(1, 1)]).send(json!({"type": "rule", "text": "B/S012345678"}));
    assert!(pupil.verdict().1.contains("needs the rule and the board that it was set with"));
    let session = pupil.press(&[Undo]).save().payload();
    assert!(Rig::new("o!").restore(&session).verdict().0);
}

#[test]
fn a_challenge_that_is_set_again_after_trying_it_does_not_give_the_answer_away() {
    let mut teacher =
        opened(&set("#CXRLE Pos=0,0\nx = 2, y = 2\n2o$o!", json!({"kind": "still"}), None).unwrap());
    let terms = json!({"goal": {"kind": "still"}, "mostAdded": 1, "words": ""});
    let again = json!({"type": "setChallenge", "terms": terms, "isBoardGiven": true});
    assert_eq!(opened(&link_from(teacher.draw([(1, 1)]), again).unwrap()).cells().len(), 3);
}

#[test]
fn bad_terms_are_refused_with_their_cause() {
    for (goal, most, cause) in [
        (json!({"kind": "period", "period": 1}), None, "the period must be from 2 to 10,000, not 1"),
        (json!({"kind": "lasts", "generations": 100_001}), None, "from 1 to 100,000"),
        (json!({"kind": "still"}), Some(0), "the limit on cells must be from 1"),
        (json!({"kind": "becomes", "pattern": "behive"}), None, "did you mean `beehive`?"),
        (json!({"kind": "becomes", "pattern": "50o!"}), None, "does not fit the board"),
    ] {
        let refusal = set(TORUS, goal, most).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_stored_answer_and_a_stored_attempt_open() {
    let mut teacher = opened(include_str!("../../../tests/samples/link-v3.txt"));
    assert_eq!(
        teacher.next_verdict().1,
        "This answer works. It turns into that pattern after 2 generations."
    );
    let mut pupil = Rig::new("o!");
    let card =
        pupil.restore(include_str!("../../../tests/samples/session-v4.json")).status().challenge.unwrap();
    assert_eq!(
        card.task,
        "Add up to 1 cell so that the whole turns into the pattern shown (Beehive). “Good luck <b>”"
    );
    assert!(pupil.verdict().0);
}
