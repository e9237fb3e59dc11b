//! The teaching view and the lessons.

use super::Command::*;
use super::wire::Tool;
use super::*;

fn reason_at(rig: &mut Rig, cell: (i64, i64)) -> String {
    rig.point(PointerPhase::Move, cell).frame().0.cell.unwrap().reason
}

#[test]
fn teaches_what_happens_next_across_the_edge() {
    let mut rig = Rig::new("#CXRLE Pos=-5,-1\nx = 1, y = 3, rule = B3/S23:T10,10\no$o$o!");
    let (frame, shades) = rig.press(&[Teach]).point(PointerPhase::Move, (4, 0)).frame();
    let count = |shade| shades.iter().filter(|&&pixel| pixel == shade).count();
    assert_eq!(
        [crate::picture::shade::ABOUT_TO_BE_BORN, crate::picture::shade::ABOUT_TO_DIE].map(count),
        [2, 2]
    );
    assert_eq!(frame.cell.unwrap().reason, "Dead with 3 live neighbours: it is born.");
}

#[test]
fn only_the_rules_own_neighbours_are_counted() {
    for (rule, reason) in [
        ("B2/S34H", "Alive with 6 live neighbours out of 6: too many, so it dies."),
        ("B2/S4V", "Alive with 4 live neighbours out of 4: it survives."),
        ("B/S012345678", "Alive with 8 live neighbours: it survives."),
        ("B2-a/S12", "Alive with 8 live neighbours in these places: it dies."),
    ] {
        let mut rig = Rig::new(&format!("#CXRLE Pos=-1,-1\nx = 3, y = 3, rule = {rule}\n3o$3o$3o!"));
        assert_eq!(reason_at(&mut rig, (0, 0)), reason);
    }
}

#[test]
fn under_b0_the_reason_follows_the_rule_and_says_how_it_is_drawn() {
    let mut rig = Rig::new("x = 1, y = 1, rule = B03/S23\no!");
    assert_eq!(
        reason_at(&mut rig, (5, 5)),
        "Dead with 0 live neighbours: it is born. The next generation is drawn inverted."
    );
    assert_eq!(
        reason_at(rig.press(&[Step]), (5, 5)),
        "Alive with 8 live neighbours: too many, so it dies. This generation is drawn inverted."
    );
    let mut rig = Rig::new("x = 1, y = 1, rule = B0/S8\no!");
    assert_eq!(
        reason_at(&mut rig, (5, 5)),
        "Alive with 8 live neighbours: it survives. This rule is drawn inverted."
    );
}

#[test]
fn a_click_asks_without_erasing_until_a_tool_is_chosen() {
    let mut rig = Rig::new("#CXRLE Pos=0,0\nx = 3, y = 1\n3o!");
    let frame = rig.press(&[Teach]).drag((1, 0), (1, 0)).frame().0;
    assert_eq!((frame.status.population.as_str(), frame.cell.unwrap().neighbours), ("3", 2));
    assert_eq!(rig.press(&[Teach]).status().tool, Tool::Draw);
    assert_eq!(rig.press(&[Teach, DrawTool]).drag((1, 0), (1, 0)).cells().len(), 2);
    assert_eq!(rig.press(&[PanTool, Teach]).status().tool, Tool::Pan);
}

#[test]
fn a_lesson_explains_its_own_cell_until_another_is_clicked() {
    const OWN: &str = "Alive with 4 live neighbours: too many, so it dies.";
    let mut rig = Rig::empty_torus();
    rig.drag((3, 3), (3, 3)).press(&[Teach]).send(json!({"type": "lesson", "place": 2}));
    assert_eq!(rig.frame().0.cell.unwrap().reason, OWN);
    assert_eq!(reason_at(rig.drag((3, 3), (2, 1)), (4, 4)), OWN);
    assert_eq!(reason_at(rig.drag((1, 0), (1, 0)), (1, 0)), "Dead with 3 live neighbours: it is born.");
}

#[test]
fn the_teaching_view_keeps_its_colours_in_every_theme() {
    let palette = |theme: &str| {
        let mut rig = Rig::new("3o!");
        rig.send(json!({"type": "look", "theme": theme, "dark": true, "reducedMotion": false}));
        rig.press(&[Teach, Start]).wait(1).player.frame().payload[..768].to_vec()
    };
    assert!(["cycle", "age", "trails"].iter().all(|theme| palette(theme) == palette("plain")));
}

#[test]
fn lessons_run_in_life_and_one_undo_returns_to_the_users_rule() {
    let mut rig = Rig::new("x = 2, y = 1, rule = Seeds\n2o!");
    for place in [0, 3] {
        let notices = rig.send(json!({"type": "lesson", "place": place})).notices();
        assert_eq!(notices, ["Lessons run in Life. Your board in Seeds is kept."]);
    }
    assert!(rig.press(&[Step]).cells().contains(&(0, 0)));
    assert_eq!((rig.press(&[Undo]).status().rule, rig.cells().len()), ("B2/S".into(), 2));
}
