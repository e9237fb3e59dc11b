//! Tests of the standard formats, and helpers for the tests of the others.

use std::collections::HashMap;
use std::path::Path;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::ErrorKind;
use crate::moment::Moment;
use crate::rule::Rule;

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

pub fn load(text: impl AsRef<[u8]>) -> Loaded {
    read(text.as_ref()).unwrap_or_else(|error| panic!("{}: {error}", text.as_ref().escape_ascii()))
}

pub fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref())
        .err()
        .unwrap_or_else(|| panic!("accepted {}", text.as_ref().escape_ascii()))
        .for_shell()
}

pub fn written(document: &Document, format: Format) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}

pub fn holds(loaded: &Loaded, cells: impl IntoIterator<Item = (i64, i64)>) -> bool {
    loaded.document.moment.live_cells().is_same_as(&Cells::from_coordinates(cells))
}

fn case(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

#[test]
fn a_glider_survives_every_wrapping() {
    for text in [
        "X = 3, Y = 3, Rule = b3/s23,\rbo$2bo$3o!",
        "x=3,y=3 bo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life b o$2bo$ 3o! nice",
        "x = 3, y = 3, h = 0, v = 0, rule = B3/S23, h = 1\nbo$2bo$3o!",
        "x\u{a0}=\u{a0}3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$3\nx!\x1a\0\0",
        "x = 3, y = 3, rule = LifeSuper\nBp\nA$2DC$3E!",
        "Look:\n```rle\nbo$2bo$3o\n```\nNeat, no?",
        "Look: [CODE]bo$2bo$3o![/CODE] neat",
        "```bo$2bo$3o!```",
        "Try this:\n#Life 1.06\n1 0\n+2\t1\n0 2\n1 2\n2 2\n1 0",
        "#LIFE 1.05\r#D x\r.*\r\r..*\r#P 0 2\r***",
        "#D no signature\n#P\n.*\n..*\n***",
        "#P 0 0\nbo$2bo$3o!",
        "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
        "#MCell 4.20\n#RULE 23\n#RULE /3\n#D x = 1, y = 1\n#L .B$2.a\n#L A$3\n#L X",
        "#MCell 4.20\n#GAME Rules table\n#GOLLY LifeHistory\n#L BA$2.C$3A",
        "[[0.0, 1.0], [0, 0, 1.0], [1, 1, 1]]",
        "[code] xq4_456 [/code]",
        "#N Glider #C from a page x = 3, y = 3, rule = B3/S23 bz$2bz$3z! #C more",
        "> > .O\n> > ..O\n> > OOO",
        "#C [[ 1 ]] [[1]]\nbo$2bo$3o!",
        "!Name: x\n! [[1,1]] [code]\n\n.o.\n..o\nooo\n\n",
        ".X.\n    ..X\n    XXX",
        "{\"url\": \"http://a/[[1]]\", \"size\": [[3,3]], \"cells\": [[0,1],[0,0,1,],\n[1,1,1]]}",
    ] {
        assert!(holds(&load(text), GLIDER), "{text}");
    }
    let big_endian: Vec<u8> = "\u{feff}bo$2bo$3o!".encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert!(holds(&load(big_endian), GLIDER));
}

#[test]
fn the_corner_follows_the_position_or_the_grid() {
    for (preamble, corner, positioned) in [
        ("x = 3, y = 3", (0, 0), false),
        ("#R -4 7\nx = 3, y = 3", (-4, 7), true),
        ("#CXRLE Pos=5,-6\n#P 1 1\nx = 3, y = 3, rule = Life:T30", (5, -6), true),
        ("x = 3, y = 4, rule = Life:T30,20", (-1, -2), false),
        ("x = 31, y = 4, rule = Life:T30,20", (-15, -10), false),
        ("x = 0, y = 0, rule = Life:P11,0", (-5, 0), false),
    ] {
        let loaded = load(format!("{preamble}\no!"));
        assert!(holds(&loaded, [corner]), "{preamble}");
        assert_eq!(loaded.positioned, positioned);
    }
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        ("x = 3, y = 3\r\nbo$\r\n2bé!", "line 3: unexpected 'é'"),
        ("x = 3, y = 3\nbo$2!", "line 2: the data ends in a count"),
        ("x = 3, y = 3\nbB!", "line 2: a cell has state 2"),
        ("x = 3, y = 3\nyO!", "state 255"),
        ("x = 3, y = 3\nop!", "unexpected 'p'"),
        ("x = 3, y = 3\n4611686018427387904$$o!", "2^62"),
        ("x = 3, y = 3, rule = Nonsense 3o$o!", "line 1: rule Nonsense is"),
        ("#R Nonsense\nx = 3, y = 3\no!", "line 1: rule Nonsense is"),
        ("#N a\nx = three, y = 3\no!", "line 2: the RLE header"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "line 1: Gen=-1 needs"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: Pos=1 needs"),
        (".O.\n..0\nOOO", "line 2: unexpected '0'"),
        ("[[0.01]]", "no literal matrix"),
        ("[[0,1],\n[0,1]", "line 2: found no literal matrix"),
        ("#Life 1.05\n#P\n*?", "line 3: unexpected '?'"),
        ("#Life 1.05\n#P 1\n*", "line 2: #P needs two whole numbers"),
        ("#Life 1.05\n#R Nonsense\n*", "line 2: rule Nonsense is"),
        ("#Life 1.06\n1 2 3", "line 2: a cell needs two whole numbers"),
        ("#Life 1.06\n1 2\n*", "line 3: a cell needs two whole numbers"),
        ("#Life 1.06\n0 -9223372036854775808", "line 2: the coordinate"),
        ("#MCell 4\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L A", "line 2: the MCell game Cyclic CA"),
        ("#MCell 4\n#GAME Rules table\n#GOLLY Nobili32\n#L A", "line 3: rule Nobili32"),
        ("#MCell 4\n#BOARD 80\n#L A", "line 2: #BOARD needs"),
        ("#MCell 4\n#L bo$2bo$3o", "line 2: unexpected 'b'"),
        ("#MCell 4\n#L A\n3A", "line 3: every line"),
        ("#MCell 4\n#L A\n#L 3", "line 3: the data ends in a count"),
        ("xq4_15?", "line 1: unexpected '?'"),
        ("xq4_15\n3", "line 2: an apgcode must stand alone"),
        ("xp2_7y", "no digit after it"),
        ("xp2_7_7", "more than two states"),
        ("zz_LINEAR", "holds no cells"),
        ("HELLO!", "not a pattern"),
        ("42", "not a pattern"),
        ("<html>\n<p>\x1b[0m Not found</p>", "not a pattern"),
        ("\u{feff} \n", "empty"),
    ] {
        assert!(refusal(text).contains(message), "{text}: {}", refusal(text));
    }
}

#[test]
fn doubtful_files_load_with_a_warning() {
    assert!(load("3o!").warnings.is_empty());
    assert!(load("xs4_33").warnings.is_empty() && load("xs4_3").warnings[0].contains("damaged"));
    assert!(load("3o").warnings[0].contains("cut short"));
}

#[test]
fn a_file_that_gol_wrote_is_refused_wherever_it_is_cut() {
    let table = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n1,1,0,0,0,2\n2,0,0,0,0,0";
    let soup = Document::untitled(Cells::random(&Rect::centred(24u8, 20u8), 50.0, 1).unwrap());
    for document in [soup, load(format!("x = 2, y = 2, rule = Fade\nAB$2A!\n{table}")).document] {
        for format in [Format::Macrocell, Format::Rle] {
            let (text, _) = written(&document, format);
            let whole = text.trim_end();
            // Only the closing `!` would show that the last row of RLE is whole.
            let last_row = if whole.ends_with('!') { whole.rfind('$').unwrap() + 1 } else { whole.len() };
            for length in 1..last_row {
                let outcome = read(&whole.as_bytes()[..length]).map(|it| it.document.moment.population());
                assert!(outcome.is_err() || length == 1, "{}", &whole[..length]);
            }
        }
    }
    assert!(refusal("x = 3, y = 3\nbo$2bo$").contains("line 2: the file was cut short"));
    assert!(holds(&load("x = 3, y = 3\nbo$2bo$3o$"), GLIDER));
}

#[test]
fn a_change_that_golly_makes_is_made_and_told() {
    let bosco = "R5,C0,M1,S34..58,B34..45,NM";
    for text in [
        format!("x = 1, y = 1, rule = {bosco}:T6,40\no!"),
        format!("!Rule: {bosco}:T6,40\nO"),
        format!("#MCell 4\n#GAME Larger than Life\n#RULE {bosco}\n#BOARD 6x40\n#WRAP 1\n#L A"),
    ] {
        let Loaded { document, warnings, .. } = load(&text);
        assert_eq!(document.moment.topology.to_string(), ":T10,40");
        assert!(warnings[0].ends_with("the board is 10x40, as in Golly"), "{text}");
    }
    let coloured = load("#MCell 4\n#GAME Generations\n#RULE /2/3\n#L ABC");
    assert_eq!(coloured.document.moment.cells.state(&2.into(), &0.into()), 1);
    assert!(coloured.notes[0].contains("read as state 1, as in Golly"));
}

#[test]
fn a_files_own_table_runs_unless_it_only_repeats_the_rule_of_its_name() {
    let head = "@TABLE\nn_states:7\nneighborhood:Moore\nsymmetries:permute\n";
    let variables =
        |name: &str, states: &str| String::from_iter((0..8).map(|i| format!("var {name}{i}={{{states}}}\n")));
    let row = |cell: u8, known: &str, live: usize, rest: &str, next: u8| {
        let (start, live) = (known.len() / 2, String::from_iter((0..live).map(|i| format!("live{i},"))));
        let others = (start + live.len() / 6..8).map(|i| format!("{rest}{i},"));
        format!("{cell},{known}{live}{}{next}\n", String::from_iter(others))
    };
    let mut table = head.to_owned()
        + &variables("any", "0,1,2,3,4,5,6")
        + &variables("live", "1,3,5")
        + &variables("dead", "0,2,4,6");
    table.extend([(0, 1), (2, 1), (4, 3)].map(|(cell, next)| row(cell, "", 3, "dead", next)));
    for (cell, next) in [(1, 2), (3, 4), (5, 4)] {
        table.extend([
            row(cell, "6,", 0, "any", next),
            row(cell, "", 2, "dead", cell),
            row(cell, "", 3, "dead", cell),
        ]);
        table += &row(cell, "", 0, "any", next);
    }
    let is_own = |name: &str, table: &str| {
        let rule =
            load(format!("x = 1, y = 1, rule = {name}\nA!\n@RULE {name}\n{table}")).document.moment.rule;
        rule.file_text().is_some()
    };
    assert!(!is_own("LifeHistory", &table));
    assert!(is_own("LifeHistory", &table.replace("dead7,3\n", "dead7,1\n")));
    assert!(is_own("SeedsHistory", &table) && is_own("B36/S23History", &table));
}

#[test]
fn plaintext_and_life_106_keep_all_that_the_future_depends_on() {
    let table = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1";
    for rule in
        ["B36/S23", "Life:P9,7", "B2/S34H:K8*,8", "Life:T0,9", "Life:P2000000,2000000", "B03/S23", "Drift"]
    {
        let before =
            load(format!("#CXRLE Pos=1,-3 Gen=7\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!\n{table}")).document;
        for format in [Format::Plaintext, Format::Life106] {
            let (before, after) = (&before.moment, load(written(&before, format).0).document.moment);
            let facts = |it: &Moment| (it.rule.clone(), it.topology, it.is_in_odd_phase());
            assert_eq!(facts(&after), facts(before), "{rule} in {format:?}");
            let cells =
                |it: &Moment| if it.topology.is_plane() { it.cells.centred() } else { it.cells.clone() };
            assert!(cells(&after).is_same_as(&cells(before)), "{rule} in {format:?}");
        }
    }
}

#[test]
fn notes_are_kept_and_cannot_drive_a_terminal() {
    let text =
        b"#N Gl\xefder\n#O Guy\nx = 3, y = 3\n#C a\x1b[2Jb\nbo$2bo$3o!\n#C [[ ZOOM 4 ]]\n#N next\n#C no";
    let mut document = load(text).document;
    assert_eq!(document.name.as_deref(), Some("Glïder"));
    assert_eq!(document.comments, ["Guy", "a[2Jb", "[[ ZOOM 4 ]]", "#N next", "no"]);
    document.comments = vec!["one\nx = 1, y = 1".into()];
    document.moment.generation = 4u8.into();
    assert_eq!(
        written(&document, Format::Rle).0,
        "#CXRLE Pos=0,0 Gen=4\n#N Glïder\n#C one\n#C x = 1, y = 1\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    let (picture, warnings) = written(&document, Format::Plaintext);
    assert_eq!(picture, "!Name: Glïder\n! one\n! x = 1, y = 1\n.O.\n..O\nOOO\n");
    assert_eq!(warnings, ["Plaintext does not keep the generation; RLE does"]);
}

#[test]
fn a_picture_too_large_to_write_is_refused_before_any_output() {
    let document = Document::untitled(Cells::from_coordinates([(0, 0), (1 << 20, 1 << 20)]));
    let document = Document::untitled(document.moment.cells.translated(&(1i64 << 61).into(), &0.into()));
    for format in [Format::Plaintext, Format::Matrix, Format::Csv, Format::Apgcode, Format::Life106] {
        let mut bytes = Vec::new();
        assert_eq!(write(&document, format, &mut bytes).unwrap_err().kind(), ErrorKind::Limit);
        assert!(bytes.is_empty());
    }
}

#[test]
fn a_file_of_many_chunks_round_trips() {
    let cells = (0..400_000i64).filter(|i| i * i % 1009 < 500).map(|i| (i % 701, i / 701));
    let document = Document::untitled(Cells::from_coordinates(cells.clone()));
    assert!(holds(&load(written(&document, Format::Rle).0), cells));
}

/// Rows of the table with the same answer are one pattern in different wrappings.
#[test]
fn conformance_files_with_one_answer_hold_one_pattern() {
    let table = String::from_utf8(case("cases.tsv")).unwrap();
    let mut seen = HashMap::new();
    let mut compared = 0;
    for row in table.lines().map(|row| row.split('\t').collect::<Vec<_>>()) {
        if row[2] == "ok"
            && ["rle-", "cells-", "matrix-", "grid-"].iter().any(|kind| row[0].starts_with(kind))
        {
            let moment = load(case(&format!("files/{}", row[0]))).document.moment;
            let rule = moment.rule.unmarked();
            let shape = moment.live_cells().moved_to(&BigInt::ZERO, &BigInt::ZERO);
            if let Some((other, other_rule)) =
                seen.insert((row[1], row[3], row[7]), (shape.clone(), rule.clone()))
            {
                assert!(shape.is_same_as(&other) && rule == other_rule, "{}", row[0]);
                compared += 1;
            }
        }
    }
    assert!(compared >= 24, "{compared}");
}

#[test]
fn scattered_cells_and_endless_code_blocks_meet_a_limit() {
    let far_apart = (1..200_000i64).map(|i| format!("{} 0\n", i << 43));
    let list = "#Life 1.06\n".to_owned()
        + &far_apart.chain((1..60_000i64).map(|i| format!("0 {}\n", i << 44))).collect::<String>();
    assert!(refusal(list).contains("far apart; save it as macrocell"));
    assert!(refusal("a[code]".repeat(30_000)).contains("code blocks"));
}

#[test]
fn a_writer_warns_of_all_that_it_drops() {
    let document =
        load("#CXRLE Pos=3000000000,0 Gen=1\n#N a\n#C b\nx = 2, y = 2, rule = Seeds:T0,9\n2o$bo!").document;
    let (matrix, warnings) = written(&document, Format::Matrix);
    assert_eq!(matrix, "[\n  [1,1],\n  [0,1]\n]\n");
    assert_eq!(
        warnings,
        ["JSON matrix does not keep the rule, board, position, generation, name or comments; RLE does"]
    );
    let (list, warnings) = written(&document, Format::Life106);
    assert_eq!(list, "#Life 1.06\n#R B2/S:T0,9\n3000000000 0\n3000000001 0\n3000000001 1\n");
    assert!(!warnings[0].contains("position") && warnings[1].contains("2^31"));
}

#[test]
fn a_long_run_takes_a_few_nodes() {
    let cells = load("5b4000000000000o$3bo$7b60000000o2bo!").document.moment.cells;
    assert_eq!(cells.population(), 4_000_060_000_002u64.into());
    assert!(crate::cells::Footprint::default().add(&cells) < 500_000);
    let is_live = |x: i64, y: i64| cells.contains(&x.into(), &y.into());
    let ends = [4, 5, 4_000_000_000_004, 4_000_000_000_005].map(|x| is_live(x, 0));
    assert_eq!(
        (ends, [6, 7, 60_000_006, 60_000_007].map(|x| is_live(x, 2))),
        ([false, true, true, false], ends)
    );
}

#[test]
fn every_reader_keeps_to_the_memory_allowed() {
    let soup = Cells::random(&crate::cells::Rect::centred(640u32, 640u32), 5.0, 1).unwrap();
    let formats =
        [Format::Rle, Format::Plaintext, Format::Macrocell, Format::Life106, Format::Matrix, Format::Csv];
    let files = formats.map(|format| written(&Document::untitled(soup.clone()), format).0);
    let stairs: String = (1..40).map(|row| format!("{}o$", row * 1_000_000_007i64)).collect();
    let pairs = files[3].replace("#Life 1.06", "");
    for text in files.into_iter().chain([
        stairs + "!",
        pairs,
        "P1 640 640 ".to_owned() + &"011".repeat(136_533) + "0",
    ]) {
        let refusal =
            read_as(text.as_bytes(), ReadOptions::within(text.len() + 100_000)).err().expect(&text[..20]);
        assert!(refusal.kind() == ErrorKind::Limit && refusal.to_string().contains("memory"), "{refusal}");
        assert!(read_as(text.as_bytes(), ReadOptions::within(8 << 20)).is_ok(), "{}", &text[..20]);
    }
}

#[test]
fn what_repeats_is_written_as_its_apgcode() {
    let code = |text| written(&load(text).document, Format::Apgcode);
    assert_eq!(code("2o$2o!"), ("xs4_33\n".into(), vec![]));
    assert_eq!(code("bo2bo$o$o3bo$4o!").0, "xq4_6frc\n");
    assert_eq!(code("x = 0, y = 0\n!").0, "xs0_0\n");
    assert_eq!(
        code("3o!"),
        ("xp2_7\n".into(), vec!["the apgcode shows the pattern in another phase or orientation".into()])
    );
    let refusal = write_to_memory(&load("b2o$2o$bo!").document, Format::Apgcode).unwrap_err();
    assert!(refusal.to_string().contains("does not repeat"));
}

fn documents() -> impl Strategy<Value = Document> {
    let runs = prop::collection::vec((-200i64..200, -20i64..20, prop_oneof![1i64..4, 1i64..200]), 0..60);
    let grid = prop::sample::select(&["", "T900,70", "P0,81", "K800*+1,50", "S999"][..]);
    let note = "[!-~]([ -~]{0,20}[!-~])?";
    let notes = (prop::option::of(note), prop::collection::vec(note, 0..3));
    (runs, any::<i128>(), (0u16..512, 0u16..512), grid, any::<u128>(), notes).prop_map(
        |(runs, offset, (birth, survival), grid, generation, (name, comments))| {
            let cells = runs.into_iter().flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y)));
            let moment = Moment {
                cells: Cells::from_coordinates(cells).translated(&offset.into(), &(offset / -3).into()),
                rule: Rule::from_bits(crate::rule::BitRule::from_counts(birth, survival)),
                topology: grid.parse().unwrap(),
                generation: generation.into(),
            };
            Document { name, comments, ..Document::untitled(moment) }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rle_and_macrocell_keep_everything(before in documents()) {
        let (text, _) = written(&before, Format::Rle);
        prop_assert!(text.lines().skip_while(|line| line.starts_with(['#', 'x'])).all(|line| line.len() <= 70));
        for text in [text, written(&before, Format::Macrocell).0] {
            let Loaded { document: after, warnings, .. } = load(text);
            prop_assert!(after.moment.cells.is_same_as(&before.moment.cells) && warnings.is_empty());
            let facts = |all: Document| (all.moment.rule, all.moment.topology, all.moment.generation, all.name, all.comments);
            prop_assert_eq!(facts(after), facts(before.clone()));
        }
    }

    #[test]
    fn plaintext_keeps_the_shape_and_notes(before in documents()) {
        let after = load(written(&before, Format::Plaintext).0).document;
        prop_assert!(after.moment.cells.centred().is_same_as(&before.moment.cells.centred()));
        let facts = |all: Document| (all.moment.rule, all.moment.topology, all.name, all.comments);
        prop_assert_eq!(facts(after), facts(before));
    }

    #[test]
    fn a_matrix_is_json_and_keeps_the_shape(before in documents()) {
        let (text, _) = written(&before, Format::Matrix);
        let rows: Vec<Vec<u8>> = serde_json::from_str(&text).unwrap();
        prop_assert!(rows.iter().all(|row| row.len() == rows[0].len()));
        prop_assert!(load(text).document.moment.cells.is_same_as(&before.moment.cells.moved_to(&BigInt::ZERO, &BigInt::ZERO)));
    }

    #[test]
    fn csv_keeps_the_shape_however_narrow(cells in prop::collection::vec((0i64..4, 0i64..6), 0..9)) {
        let cells = Cells::from_coordinates(cells).moved_to(&BigInt::ZERO, &BigInt::ZERO);
        let after = load(written(&Document::untitled(cells.clone()), Format::Csv).0);
        prop_assert!(after.document.moment.cells.is_same_as(&cells) && after.notes.is_empty());
    }

    #[test]
    fn long_runs_give_their_cells(
        runs in prop::collection::vec((0i64..40, prop_oneof![1i64..20, 1000i64..1100], 0i64..12), 1..6),
    ) {
        let (mut text, mut cells, mut x, mut y) = ("x = 0, y = 0\n".to_owned(), Vec::new(), 0, 0);
        for (gap, length, down) in runs {
            text += &format!("{}{length}o{}", "b".repeat(gap as usize), "$".repeat(down as usize));
            cells.extend((x + gap..x + gap + length).map(|x| (x, y)));
            (x, y) = (if down == 0 { x + gap + length } else { 0 }, y + down);
        }
        prop_assert!(holds(&load(text), cells));
    }

    #[test]
    fn life_106_keeps_the_cells_in_place(mut before in documents(), x in -1i64 << 60..1 << 60, y in -300i64..300) {
        before.moment.cells = before.moment.cells.moved_to(&x.into(), &y.into());
        prop_assert!(load(written(&before, Format::Life106).0).document.moment.cells.is_same_as(&before.moment.cells));
    }

    #[test]
    fn scrambled_text_loads_or_is_refused_in_plain_words(
        text in r"(\[M2\]\n|[1-5] [01] 0 1 [02]\n|x = 3, y = 3|, rule =|Life|B3/S|:K|#[CNPRr] |\[code\]|\[\[|[0-9]|[\]boO.$!xA, \n>é*/`\x1b]){0,24}"
    ) {
        if let Err(error) = read(text.as_bytes()) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}

impl std::fmt::Debug for Document {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&written(self, Format::Rle).0)
    }
}
