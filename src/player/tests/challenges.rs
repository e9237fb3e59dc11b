use super::Command::*;
use super::*;

impl Rig {
    fn take_on(id: &str, is_solution: bool) -> Self {
        let mut rig = Self::new("x = 0, y = 0, rule = B3/S23:T40,30\n!");
        rig.send(json!({"type": "rule", "text": "Seeds"})).resize(30, 30, "dead");
        rig.send(json!({"type": "challenge", "id": id, "isSolution": is_solution}));
        rig
    }

    fn draw(&mut self, cells: impl IntoIterator<Item = (i64, i64)>) -> &mut Self {
        cells.into_iter().fold(self, |rig, cell| rig.drag(cell, cell))
    }

    fn verdict(&mut self, id: &str) -> (bool, String) {
        let messages = self.send(json!({"type": "check", "id": id})).wait(1000).player.take_messages();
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
    // Links and stored progress hold these.
    assert_eq!(ids, ["still", "blink", "fade", "grow", "travel", "last", "crash", "gun"]);
    for id in &ids {
        let (mut shown, mut rig) = (Rig::take_on(id, true), Rig::take_on(id, false));
        let (is_solved, text) = shown.draw([(-20, 9), (-20, 9)]).verdict(id);
        assert!(!is_solved && text.ends_with("Now make one yourself."), "{id}: {text}");
        assert!(rig.verdict(id).1.starts_with("Not yet."), "{id}");
        let missing = &shown.cells() - &rig.cells();
        rig.draw(missing);
        let solved: Vec<&str> = ids.iter().copied().filter(|other| rig.verdict(other).0).collect();
        assert_eq!(solved, [*id]);
        assert!(rig.go_to("200").verdict(id).0, "{id}, after a run");
    }
}

#[test]
fn the_guns_hint_works() {
    assert!(Rig::take_on("gun", false).stamp("eater", (16, 9)).verdict("gun").0);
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
        let verdict = Rig::take_on(id, false).draw(cells.iter().copied()).verdict(id);
        assert_eq!(verdict, (false, format!("Not yet. {expected}")));
    }
}

#[test]
fn a_challenge_is_judged_only_in_life_on_the_plane() {
    let mut rig = Rig::take_on("still", false);
    rig.draw([(0, 0)]).send(json!({"type": "rule", "text": "B3/S012345678"}));
    assert_eq!(rig.verdict("still").1, "Not yet. This needs the rule Life and the infinite plane.");
    assert_eq!(rig.press(&[Clear]).send(json!({"type": "check", "id": "x"})).notices().len(), 1);
}
