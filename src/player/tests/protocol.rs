use ts_rs::TS;

use super::Command::*;
use super::*;

#[test]
fn the_pages_types_are_up_to_date() {
    use wire::*;
    let config = ts_rs::Config::default();
    macro_rules! declarations {
        ($($name:ty),*) => { [$(format!("export {}\n", <$name>::decl(&config))),*].join("\n") };
    }
    let declarations = declarations!(
        Request,
        Viewport,
        PointerPhase,
        Command,
        crate::picture::Theme,
        Reply,
        Catalogue,
        CommandInfo,
        Choice,
        GalleryEntry,
        Sketch,
        Lesson,
        Frame,
        Raster,
        Area,
        CellReport,
        Status,
        Task,
        Fate,
        FateKind,
        Tool
    );
    let fresh = format!(
        "// Generated from src/player/wire.rs by `UPDATE=1 cargo test pages_types`.\n\n{declarations}"
    );
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/wire.d.ts");
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(path, &fresh).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap().replace('\r', "") == fresh,
        "run `UPDATE=1 cargo test pages_types`"
    );
}

#[test]
fn no_key_does_two_things() {
    let mut keys: Vec<_> = commands::COMMANDS.iter().flat_map(|info| info.keys).collect();
    keys.sort();
    assert_eq!(keys.windows(2).find(|pair| pair[0] == pair[1]), None);
}

#[test]
fn a_session_comes_back_with_its_start_its_last_edit_and_its_view() {
    let mut rig = Rig::empty_torus();
    let start = rig.drag((0, 0), (6, 0)).cells();
    let edited = rig.go_to("5").drag((-9, 3), (-2, 3)).cells();
    let now = rig.go_to("8").press(&[ZoomIn, Left]).cells();
    let session = rig.send(json!({"type": "save"})).payload();

    let mut other = Rig::new("o!");
    assert_eq!(other.send(json!({"type": "restore", "session": session})).cells(), now);
    assert_eq!(other.player.sight.camera.lens().view, rig.player.sight.camera.lens().view);
    assert_eq!(other.go_to("5").cells(), edited);
    assert_eq!(other.press(&[Reset]).cells(), start);
}

#[test]
fn a_version_1_session_opens() {
    let mut rig = Rig::new("o!");
    let status = rig
        .send(json!({"type": "restore", "session": include_str!("../../../tests/samples/session-v1.json")}))
        .status();
    assert_eq!(
        (status.generation.as_str(), status.name.as_deref(), status.rule.as_str()),
        ("4", Some("Glider"), "B36/S23")
    );
    assert_eq!((status.edge.as_str(), status.width, status.height), ("infinite", 20, 10));
    assert_eq!(rig.cells(), [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].into());
    assert_eq!(rig.press(&[Reset]).cells(), [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into());
}
