//! The page's types, the ids of requests, and sessions of every version.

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
        Upload,
        UploadPurpose,
        ChallengeTerms,
        OwnGoal,
        Scope,
        DrawingAction,
        PointerPhase,
        Command,
        crate::picture::Theme,
        Reply,
        DrawingPreview,
        StartPreview,
        ComparisonTable,
        ComparisonRow,
        CensusTable,
        FindGroup,
        Find,
        Catalogue,
        commands::CommandInfo,
        Choice,
        GalleryEntry,
        Sketch,
        Lesson,
        ChallengeText,
        crate::analysis::identify::Fact,
        Frame,
        RunSoFar,
        ChallengeCard,
        Author,
        RuleCounts,
        CountOutcome,
        ForecastLine,
        Tone,
        ScreenOutline,
        ScreenLabel,
        PortMark,
        PortRole,
        HeldKind,
        Raster,
        ScreenArea,
        CellReport,
        Status,
        Region,
        TaskProgress,
        StateChoice,
        FateLine,
        FateKind,
        Tool
    );
    let fresh =
        format!("// Generated from src/player/wire by `UPDATE=1 cargo test pages_types`.\n\n{declarations}");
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
    assert_eq!(other.player.view.camera().projection().pixels, rig.player.view.camera().projection().pixels);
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

#[test]
fn replies_carry_the_id_of_their_request_and_end_with_its_outcome() {
    let mut rig = Rig::new("3o!");
    let replies = |rig: &mut Rig| -> Vec<(serde_json::Value, serde_json::Value, bool)> {
        let header = |message: &Message| {
            let bytes = message.to_bytes();
            let json: serde_json::Value =
                serde_json::from_slice(&bytes[4..bytes.len() - message.payload.len()]).unwrap();
            (json["requestId"].clone(), json["type"].clone(), json["error"].is_string())
        };
        rig.player.take_messages().iter().map(header).collect()
    };
    rig.send(json!({"type": "share", "requestId": 7}))
        .send(json!({"type": "rule", "text": "?", "requestId": 8}));
    rig.send(json!({"type": "nonsense", "requestId": 9})).send(json!({"type": "rule", "text": "?"}));
    rig.send(json!({"type": "upload", "name": "a.rle", "purpose": "store", "requestId": 10}))
        .player
        .receive_file(b"o!");
    let expected = [
        (json!(7), "link", false),
        (json!(7), "done", false),
        (json!(8), "done", true),
        (json!(9), "done", true),
        (json!(null), "notice", false),
        (json!(10), "described", false),
        (json!(10), "done", false),
    ];
    assert_eq!(replies(&mut rig), expected.map(|(id, kind, has_error)| (id, json!(kind), has_error)));
    assert_eq!(rig.cells().len(), 3);
}

#[test]
fn a_version_2_session_opens_with_its_edits_and_the_cells_that_were_cut_off() {
    let mut rig = Rig::new("o!");
    let status = rig.restore(include_str!("../../../tests/samples/session-v2.json")).status();
    assert_eq!((status.generation.as_str(), status.name.as_deref()), ("3", Some("Line and block")));
    assert_eq!((rig.press(&[Reset]).cells().len(), rig.generation()), (7, "2".into()));
    assert_eq!(
        rig.press(&[Reset]).resize(20, 20, "dead").cells(),
        [(-7, -2), (0, -2), (1, -2), (2, -2)].into()
    );
}

#[test]
fn a_session_of_release_6d5d6dd_opens_with_its_start_and_its_last_edit() {
    let mut rig = Rig::new("o!");
    let session = include_str!("../../../tests/samples/6d5d6dd/session.json");
    let status = rig.send(json!({"type": "restore", "session": session})).status();
    assert_eq!((status.name.as_deref(), status.comments.len()), (Some("R-pentomino"), 3));
    assert_eq!((status.edge.as_str(), status.width, status.height), ("dead", 40, 30));
    assert_eq!((status.generation.as_str(), status.population.as_str()), ("9", "19"));
    assert_eq!(rig.go_to("6").cells().len(), 12);
    assert_eq!(rig.go_to("0").cells(), [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)].into());
}

#[test]
fn a_glider_2_to_the_100_generations_away_is_edited_saved_and_restored() {
    let cells = |rig: &mut Rig| rig.player.bench.round().now.cells.clone();
    let mut rig = Rig::new("bo$2bo$3o!");
    let distance = num_bigint::BigInt::from(1) << 98;
    let glider = cells(&mut rig).translated(&distance, &distance);
    assert!(cells(rig.go_to("2^100").press(&[Fit])).is_same_as(&glider));

    // The middle of the view is the middle of the glider's box, which is dead.
    for phase in ["down", "up"] {
        rig.send(json!({"type": "pointer", "phase": phase, "x": 400, "y": 300}));
    }
    let edited = cells(&mut rig);
    assert!(edited.population() == 6u8.into() && edited.bounds() == glider.bounds());
    assert!(cells(rig.press(&[Undo])).is_same_as(&glider));

    let session = rig.send(json!({"type": "save"})).payload();
    let mut other = Rig::new("o!");
    assert!(cells(other.send(json!({"type": "restore", "session": session}))).is_same_as(&glider));
    assert_eq!(other.status().generation, (1u128 << 100).to_string());
    assert_eq!(other.player.view.camera().projection().pixels, rig.player.view.camera().projection().pixels);
}

#[test]
fn a_session_holds_a_pattern_too_large_for_rle() {
    let mut rig = Rig::new("o!");
    rig.send(json!({"type": "open", "id": "gosper-gun"})).go_to("1e21");
    let session = rig.send(json!({"type": "save"})).payload();
    let status = Rig::new("o!").send(json!({"type": "restore", "session": session})).status();
    assert_eq!(status.population, "166666666666666666713");
}

#[test]
fn a_session_of_any_version_is_written_back_in_the_newest() {
    for old in [
        include_str!("../../../tests/samples/session-v1.json"),
        include_str!("../../../tests/samples/6d5d6dd/session.json"),
        include_str!("../../../tests/samples/session-v2.json"),
        include_str!("../../../tests/samples/session-v3.json"),
        include_str!("../../../tests/samples/session-v4.json"),
    ] {
        let mut rig = Rig::new("o!");
        let new = rig.restore(old).save().payload();
        assert!(new.starts_with("{\"version\":4,"), "{new}");
        assert_eq!(Rig::new("o!").restore(&new).cells(), rig.cells());
    }
}
