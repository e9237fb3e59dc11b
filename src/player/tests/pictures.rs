//! Drawing pictures of the board while the game goes on.

use super::Command::*;
use super::*;
use crate::picture::{Theme, palette};

fn export(rig: &mut Rig, format: &str, scope: &str) {
    rig.send(json!({"type": "export", "format": format, "scope": scope}));
}

fn files(rig: &mut Rig) -> Vec<String> {
    let name =
        |message: Message| if let Reply::File { name, .. } = message.reply { Some(name) } else { None };
    rig.player.take_messages().into_iter().filter_map(name).collect()
}

#[test]
fn pictures_are_drawn_in_turn_while_the_board_runs_and_is_edited() {
    let mut rig = Rig::empty_torus();
    rig.open("pulsar").press(&[SelectAll, Start]);
    for (format, scope) in [("gif", "board"), ("png", "view"), ("svg", "selection")] {
        export(&mut rig, format, scope);
    }
    assert_eq!(rig.status().picture.unwrap().label, "Drawing the board as GIF, and 2 more");
    rig.press(&[FlipX, RotateLeft]).wait(1);
    assert_eq!(files(&mut rig), ["pulsar.gif", "pulsar-view.png", "pulsar-selection.svg"]);
    assert!(rig.status().running && rig.status().picture.is_none());
}

#[test]
fn stop_leaves_a_picture_be_and_cancelling_one_leaves_the_next() {
    let mut rig = Rig::new("3o!");
    export(&mut rig, "gif", "board");
    export(&mut rig, "png", "board");
    assert_eq!(files(rig.press(&[Stop, Cancel, CancelPicture]).wait(9)), ["pattern.png"]);
    export(&mut rig, "png", "selection");
    assert_eq!(rig.notices(), ["select some cells first"]);
}

#[test]
fn a_picture_has_the_ages_and_trails_that_the_screen_has() {
    for (theme, id) in [(Theme::Age, "age"), (Theme::Trails, "trails")] {
        let mut rig = Rig::new("x = 3, y = 3, rule = B3/S23:T40,30\nb2o$2o$bo!");
        rig.send(json!({"type": "look", "theme": id, "dark": false, "reducedMotion": false}));
        let mut shades = rig.go_to("30").drag((5, 5), (9, 5)).go_to("40").frame().1;
        shades.retain(|&shade| shade != 0);
        export(&mut rig, "svg", "board");
        let (svg, colours) = (rig.wait(9).payload(), palette(&Default::default(), theme, false, 0.0));
        let is_in_picture = |shade: &u8| {
            let [red, green, blue] = colours[usize::from(*shade)];
            svg.contains(&format!("#{red:02x}{green:02x}{blue:02x}"))
        };
        assert!(shades.iter().any(|shade| *shade != shades[0]) && shades.iter().all(is_in_picture), "{id}");
    }
}
