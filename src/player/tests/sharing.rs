//! Making links and opening them.

use super::Command::*;
use super::*;

fn share(rig: &mut Rig) -> Reply {
    rig.send(json!({"type": "share"})).player.take_messages().pop().unwrap().reply
}

fn link(rig: &mut Rig) -> String {
    let Reply::Link { fragment, .. } = share(rig) else { panic!("no link") };
    format!("https://example.org/life/#{fragment}")
}

#[test]
fn a_link_brings_the_board_its_window_and_its_view() {
    let mut rig = Rig::new("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    rig.send(json!({"type": "board", "width": 20, "height": 10, "edge": "infinite"}));
    let link = link(rig.go_to("2^100").press(&[Fit, ZoomOut, Left]));

    let mut other = Rig::empty_torus();
    let status = other.send(json!({"type": "link", "text": link})).status();
    assert_eq!((status.generation, status.rule), ((1u128 << 100).to_string(), "B36/S23".into()));
    assert_eq!((status.edge.as_str(), status.width, status.height), ("infinite", 20, 10));
    assert_eq!(other.player.view.camera().projection().pixels, rig.player.view.camera().projection().pixels);
    assert!(other.player.bench.round().now.cells.is_same_as(&rig.player.bench.round().now.cells));
}

#[test]
fn a_smaller_screen_shows_all_that_the_sender_saw() {
    let mut rig = Rig::new("bo$2bo$3o!");
    let mut phone = Rig::new("o!");
    phone.send(json!({"type": "viewport", "width": 600, "height": 1800, "density": 3}));
    phone.send(json!({"type": "link", "text": link(&mut rig)}));
    let [sent, seen] = [rig, phone].map(|rig| rig.player.view.camera().projection().visible());
    assert!(seen.encloses(&sent) && seen.width == sent.width);
}

#[test]
fn a_board_too_large_for_a_link_names_a_format() {
    let mut rig = Rig::new("x = 0, y = 0, rule = B3/S23:T600,600\n!");
    assert!(matches!(share(rig.press(&[Randomize])), Reply::TooLargeToLink { format: "rle", .. }));
}

#[test]
fn a_version_1_link_opens() {
    let mut rig = Rig::new("o!");
    let status = rig
        .send(json!({"type": "link", "text": include_str!("../../../tests/samples/link-v1.txt")}))
        .status();
    assert_eq!((status.generation.as_str(), status.rule.as_str()), ("4", "B36/S23"));
    assert_eq!((status.edge.as_str(), status.width, status.height), ("infinite", 20, 10));
    assert_eq!(rig.cells(), [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].into());
    let camera = rig.player.view.camera();
    assert_eq!((camera.centre.clone(), camera.zoom), ((1536.into(), (-512).into()), 4.5));
}
