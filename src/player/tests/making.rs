//! "How to make it", and asking for a catalyst.

use super::Command::*;
use super::*;
use crate::Pattern;

impl Rig {
    fn offers_recipe(&mut self) -> bool {
        self.press(&[Identify]).wait(5);
        self.player
            .answers
            .get_mut(crate::player::answers::AnswerTopic::Identity)
            .unwrap()
            .recipe_for
            .is_some()
    }

    fn board(&mut self) -> Pattern {
        Pattern::of(self.player.bench.round().document())
    }
}

#[test]
fn identify_offers_a_recipe_only_for_what_the_table_can_make() {
    for (id, is_offered) in
        [("pulsar", true), ("lwss", true), ("glider", false), ("loafer", false), ("r-pentomino", false)]
    {
        assert_eq!(Rig::new("x = 0, y = 0\n!").open(id).offers_recipe(), is_offered, "{id}");
    }
    assert!(!Rig::new("x = 2, y = 2, rule = B36/S23\n2o$2o!").offers_recipe());
}

#[test]
fn a_recipe_plays_in_a_new_round_and_undo_returns() {
    let mut rig = Rig::empty_torus();
    rig.stamp("boat", (-5, -5)).stamp("pond", (5, 5)).select((0, 0), (9, 9));
    let before = rig.cells();
    assert!(rig.offers_recipe());
    rig.press(&[ShowRecipe]).wait(60);
    assert_eq!(rig.board().identify().unwrap().name.as_deref(), Some("pond"));
    assert_eq!(rig.press(&[Undo]).cells(), before);
    assert!(rig.press(&[ShowRecipe]).notices().last().unwrap().contains("not offered"));
}

#[test]
fn undoing_a_recipe_shows_the_whole_pattern_again() {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    assert!(rig.open("pentadecathlon").offers_recipe());
    let all = rig
        .press(&[ShowRecipe])
        .wait(1)
        .press(&[ZoomIn, ZoomIn, Right, Undo])
        .board()
        .moment()
        .cells
        .bounds()
        .unwrap();
    assert!(rig.player.view.camera().shows(&all));
}

#[test]
fn a_catalyst_is_held_where_it_works_and_keeps_off_other_cells() {
    let mut rig = Rig::new("x = 0, y = 0\n!");
    rig.stamp("herschel", (0, 0)).select((-3, -3), (3, 3)).press(&[FindCatalyst]).wait(20);
    assert!(
        rig.notices()
            .last()
            .unwrap()
            .starts_with("Found a block. Placed unmoved, it makes the selected cells leave nothing.")
    );
    let first = cells_of(&rig.player.editor.held.as_ref().unwrap().piece.cells);
    assert_eq!(rig.press(&[Place]).board().advance(300u32).unwrap().population(), 4u8.into());

    rig.press(&[Cancel]).select((-3, -3), (3, 3));
    let &(x, _) = first.first().unwrap();
    rig.select((x + 2, -3), (3, 3)).press(&[FindCatalyst]).wait(20);
    assert!(cells_of(&rig.player.editor.held.as_ref().unwrap().piece.cells).is_disjoint(&first));
}
