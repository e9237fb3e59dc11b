//! Tests of LifeViewer's scripts. The cells that pastes leave are those that LifeViewer shows for the same text.

use crate::cells::tests::{CellSet, cells_of};
use crate::format::script::{Label, ViewerScript, prose_of, relabelled, shift};
use crate::format::{self, Document, Format};

const TWO_CELLS: &str = "x = 5, y = 4, rule = B3/S23\n4bo3$o!\n";

fn document(text: &str) -> Document {
    format::read(text.as_bytes()).unwrap().document
}

fn cells(text: &str) -> CellSet {
    cells_of(&document(text).moment.cells)
}

fn written(document: &Document, format: Format) -> String {
    String::from_utf8(format::write_to_memory(document, format).unwrap().0).unwrap()
}

fn label_places(document: &Document) -> Vec<[f64; 2]> {
    ViewerScript::of(&document.comments).labels.iter().filter_map(|label| label.place_at(0.0)).collect()
}

#[test]
fn pastes_turn_move_and_mix_as_in_lifeviewer() {
    for (script, expected) in [
        ("PASTE 2o$o! 10 20", &[(4, 0), (0, 3), (10, 20), (11, 20), (10, 21)][..]),
        ("PASTE 2o 10 10", &[(4, 0), (0, 3), (10, 10), (11, 10)]),
        ("PASTE 3o$o! 10 20 FLIP", &[(4, 0), (0, 3), (10, 19), (8, 20), (9, 20), (10, 20)]),
        ("PASTE 3o$o! 10 20 RCCW", &[(4, 0), (0, 3), (10, 18), (10, 19), (10, 20), (11, 20)]),
        ("RLE g 3o$o! 3 1 RCW PASTE g 10 20 FLIPX", &[(4, 0), (0, 3), (7, 21), (8, 21), (7, 22), (7, 23)]),
        ("RLE g 3o$o! 3 1 PASTE g 10 20 RCW", &[(4, 0), (0, 3), (8, 23), (9, 23), (9, 24), (9, 25)]),
        ("PASTE o! 7 7 XT 5 0", &[(4, 0), (0, 3), (7, 7), (12, 7)]),
        ("PASTEMODE COPY PASTE o2$3b! 0 1", &[(4, 0), (0, 1)]),
        ("PASTEMODE DIFF PASTE 4bo$o! 0 0", &[(0, 3)]),
        ("PASTEMODE 2 PASTE 4bo$o! 0 0", &[(0, 1), (0, 3)]),
        ("PASTEMODE AND PASTE o4$5bo! 0 0", &[]),
        ("COLOR PASTE Red PASTET 9 PASTET 0 PASTEMODE XOR PASTE 2o! 3 0", &[(3, 0), (0, 3)]),
    ] {
        assert_eq!(
            cells(&format!("{TWO_CELLS}[[ {script} ]]")),
            expected.iter().copied().collect(),
            "{script}"
        );
    }
}

#[test]
fn a_snippet_can_be_advanced_or_inverted() {
    assert_eq!(cells("[[ RLE b 3o! PASTE b[1] 5 5 ]]"), [(6, 4), (6, 5), (6, 6)].into());
    assert_eq!(cells("[[ PASTEMODE NOTX PASTE obo$o! ]]"), [(1, 0), (1, 1), (2, 1)].into());
}

#[test]
fn a_paste_is_cut_off_at_the_edge_of_the_board() {
    assert_eq!(
        cells("x = 1, y = 1, rule = B3/S23:T10,10\no!\n[[ PASTE 9o! 3 2 ]]"),
        [(0, 0), (3, 2), (4, 2)].into()
    );
}

#[test]
fn a_script_is_found_wherever_it_stands() {
    for text in [
        "#C [[ RLE p\n#C 2o$\n#C o! PASTE p 5 5 ]]\nx = 1, y = 1\no!",
        "[[ PASTE 2o$o! 5 5 ]]\nx = 1, y = 1\no!",
        "x = 1, y = 1\no! [[ RLE p 2o$\no!\nPASTE p 5 5\n]]",
        "Look:\n[code]\nx = 1, y = 1\no!\n# The rest.\n#C [[ RLE p 2o$o! ]]\n[[ PASTE p 5 5 ]]\n[/code]\nThanks",
        "> x = 1, y = 1\r\n> o!\r\n> [[\r\n> PASTE 2o$o! 5 5 ]]\r\n",
        "![[ PASTE 2o$o! 5 5 ]]\nO.\n..",
        "x = 1, y = 1\no!\n[[ PASTE 2o$o! 5 5",
    ] {
        let loaded = format::read(text.as_bytes()).unwrap();
        assert_eq!(
            cells_of(&loaded.document.moment.cells),
            [(0, 0), (5, 5), (6, 5), (5, 6)].into(),
            "{text}"
        );
        assert_eq!(loaded.warnings, [""; 0], "{text}");
    }
    assert_eq!(cells("[[ 0, 1 ],\n [ 1, 1 ]]").len(), 3);
}

#[test]
fn places_count_from_the_corner_unless_the_file_has_a_position() {
    let script = "[[ PASTE o! 3 0 LABEL 3 0 8 \"here\" ]]";
    for (start, place) in
        [("x = 5, y = 1, rule = B3/S23:T20,20\no!", (1, 0)), ("#CXRLE Pos=7,9\nx = 1, y = 1\no!", (3, 0))]
    {
        let document = document(&format!("{start}\n{script}"));
        assert!(cells_of(&document.moment.cells).contains(&place), "{start}");
        assert_eq!(label_places(&document), [[place.0 as f64, place.1 as f64]]);
    }
}

#[test]
fn a_saved_file_keeps_the_rest_of_the_script_and_pastes_nothing_again() {
    let text = "#C Look. [[ THEME 6 PASTEMODE XOR PASTE 2o! 3 0 GRID ]]\nx = 5, y = 1\n4bo!\n[[ RLE a o!\n]]\n[[ STARS ]]";
    let first = document(text);
    assert_eq!(first.comments, ["Look. [[ THEME 6 GRID ]]", "[[ STARS ]]"]);
    for format in [Format::Rle, Format::Macrocell, Format::Plaintext] {
        let again = document(&written(&first, format));
        assert_eq!((again.moment.population(), &again.comments), (1u8.into(), &first.comments));
    }
}

#[test]
fn a_file_reads_as_its_saved_copy_does() {
    for (start, population) in
        [("#N [[ RANDOMIZE ]]", 2u8), ("#C [\x15[ PAST\x15E o! 9 9 ]]", 3), ("#C [[ 7 PASTE o! 9 9 ]]", 3)]
    {
        let first = document(&format!("{start}\n{TWO_CELLS}"));
        let again = document(&written(&first, Format::Rle));
        assert_eq!(
            [first, again].map(|it| it.moment.population()),
            [population.into(), population.into()],
            "{start}"
        );
    }
}

#[test]
fn a_stored_board_opens_as_it_was_whatever_its_script() {
    let text = format!("#C [[ PASTET EVERY 8 PASTE o! 9 9 KILLGLIDERS ]]\n{TWO_CELLS}");
    let stored = format::read_stored(&text, Default::default()).unwrap().document;
    assert_eq!((stored.moment.population(), stored.comments.len()), (2u8.into(), 1));
}

#[test]
fn random_cells_follow_their_settings() {
    let soup = |settings: &str| cells(&format!("{TWO_CELLS}[[ RANDOMIZE {settings} ]]"));
    assert_eq!(soup("RANDWIDTH 4 RANDHEIGHT 3 RANDFILL 100").len(), 12);
    assert!((1900..2200).contains(&soup("").len()));
    assert!(soup("RANDSEED a") == soup("RANDSEED a") && soup("RANDSEED a") != soup("RANDSEED b"));
    assert_eq!(cells("x = 1, y = 1, rule = B3/S23:T20,10\n!\n[[ RANDFILL 100 RANDOMIZE ]]").len(), 200);
    assert_eq!(cells("[[ RANDFILL 100 PASTE RANDCELLS 2 1 5 5 ]]"), [(5, 5), (6, 5)].into());
    assert!(format::read(b"[[ RANDOMIZE ]]").unwrap().notes[0].contains("not those that LifeViewer draws"));
}

#[test]
fn what_gol_cannot_run_is_refused_by_name_and_line() {
    for (script, cause) in [
        ("PASTET 16 PASTE o!", "PASTET"),
        ("PASTET EVERY 4 PASTE o!", "PASTET"),
        ("RECIPE r 90 91 PASTET 0 r PASTE o!", "PASTET"),
        ("PASTE o! 0 0 YT 5 8", "YT"),
        ("KILLGLIDERS", "KILLGLIDERS"),
        ("PASTE glider 1 1", "glider"),
        ("PASTE o! 1", "two whole numbers"),
        ("PASTE o! 1.5 2", "two whole numbers"),
        ("PASTEMODE NOT", "NOT"),
        ("PASTE", "needs cells"),
        ("PASTE 2o$2o![999999999]", "may advance"),
        ("PASTE RANDCELLS 2000000000 2000000000", "too large"),
        (&"PASTE o! ".repeat(10_001), "10,000"),
    ] {
        let error = format::read(format!("{TWO_CELLS}[[ GRID ]]\n[[ {script} ]]").as_bytes()).err().unwrap();
        assert!(error.to_string().contains(cause) && error.line() == Some(4), "{error}");
    }
}

#[test]
fn the_commands_that_show_a_pattern_are_read_up_to_the_first_waypoint() {
    let read = |text: &str| ViewerScript::of(&[format!("[[ {text} ]]")]);
    let script =
        read("AUTOSTART GPS 5 STEP 2 Z -4 X 3 LINEAR Y TRACKLOOP 10 0 -1/10 T 50 X 9 Y 9 GPS 60 STOP 7");
    let expected = ViewerScript {
        starts_itself: true,
        speed: Some(10.0),
        zoom: Some(0.25),
        centre: [Some(3.0), None],
        velocity: Some([0.0, -0.1]),
        stops_at: Some(7),
        loops_at: Some(10),
        ..ViewerScript::default()
    };
    assert_eq!(script, expected);
    assert_eq!(
        read("AUTOSTART OFF LOOP OFF ZOOM 0 GPS NaN TRACK 1/0 1 TITLE \"STOP 5\""),
        ViewerScript::default()
    );
    assert_eq!(read("STEP 3").speed, Some(180.0));
}

#[test]
fn labels_follow_their_times_and_tracks() {
    let text =
        r#"[[ COLOR LABEL 1 2 3 LABELT 5 9 0 LABELTRACK 1/2 0 LABEL 1 2 8 4 16 FIXED "At #G\nof ]] ##1" ]]"#;
    let [label] = &ViewerScript::of(&[text.into()]).labels[..] else { panic!("there is one label") };
    assert_eq!([4.0, 6.0, 10.0].map(|at| label.place_at(at)), [None, Some([4.0, 2.0]), None]);
    assert_eq!(label.lines(6.0), ["At 6", "of ]] #1"]);
    assert_eq!(label.typed(), r"At #G\nof ]] #1");
    assert_eq!(Label::new([0.0; 2], &label.typed()).lines(6.0), label.lines(6.0));
}

#[test]
fn any_words_come_back_from_every_format_as_a_label() {
    for words in [
        "\"a\" \\ #1 C:\\",
        "]] [[ KILLGLIDERS ]]",
        "x, rule: Seeds [code] ```",
        "x = 1, y = 1 o$o!",
        "é <b>",
    ] {
        let mut labelled = document("#CXRLE Pos=5,5\n#C [[ LABELT 1 2 3 ]]\nx = 2, y = 2\n2o$2o!");
        labelled.comments = relabelled(&labelled.comments, None, Some(Label::new([5.5, 3.0], words)), 8.0);
        for (format, place) in
            [(Format::Rle, [5.5, 3.0]), (Format::Macrocell, [5.5, 3.0]), (Format::Plaintext, [0.5, -2.0])]
        {
            let again = document(&written(&labelled, format));
            assert_eq!(ViewerScript::of(&again.comments).labels[0].lines(0.0), [words]);
            assert_eq!((label_places(&again), again.moment.rule.to_string()), (vec![place], "B3/S23".into()));
        }
        assert_eq!(
            relabelled(&labelled.comments, Some(0), None, 8.0)[1],
            "[[ LABELT ALL LABELTRACK FIXED ]]"
        );
    }
}

#[test]
fn every_place_moves_with_the_cells() {
    let mut comments = vec!["See [[ X 1 LABEL 1 2 8 \"1 2\" ARROW 0 0 1 1 8 POLYLINE 0 0 1 1 8 ]] 3".into()];
    shift(&mut comments, &10.into(), &(-20).into());
    assert_eq!(
        comments,
        ["See [[ X 11 LABEL 11 -18 8 \"1 2\" ARROW 10 -20 11 -19 8 POLYLINE 10 -20 11 -19 8 ]] 3"]
    );
    assert_eq!(prose_of(&comments), ["See 3"]);
}
