use std::collections::HashMap;

use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::ErrorKind;

pub const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

pub fn load(text: impl AsRef<[u8]>) -> Loaded {
    read(text.as_ref()).unwrap_or_else(|error| panic!("{}: {error}", text.as_ref().escape_ascii()))
}

pub fn refusal(text: impl AsRef<[u8]>) -> String {
    read(text.as_ref())
        .err()
        .unwrap_or_else(|| panic!("accepted {}", text.as_ref().escape_ascii()))
        .to_string()
}

pub fn written(document: &Document, format: Format) -> (String, Vec<String>) {
    let mut bytes = Vec::new();
    let warnings = write(document, format, &mut bytes).unwrap();
    (String::from_utf8(bytes).unwrap(), warnings)
}

pub fn holds(loaded: &Loaded, cells: impl IntoIterator<Item = (i64, i64)>) -> bool {
    loaded.document.pattern.same_cells(&Pattern::from_cells(cells))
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
        assert_eq!((loaded.positioned, loaded.states_rule), (positioned, preamble.contains("rule")));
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
        ("x = 3, y = 3\n4000000000o!", "line 2: the pattern covers more than"),
        ("x = 3, y = 3\n4611686018427387904$$o!", "2^62"),
        ("x = 3, y = 3, rule = Nonsense 3o$o!", "line 1: rule Nonsense is"),
        ("#R Nonsense\nx = 3, y = 3\no!", "line 1: rule Nonsense is"),
        ("#N a\nx = three, y = 3\no!", "line 2: the RLE header"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "line 1: Gen=-1 needs"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: Pos=1 needs"),
        (".O.\n..0\nOOO", "line 2: unexpected '0'"),
        (" O\n  O\nOOO", "line 2: the rows are indented unevenly"),
        ("[[0,1],\n[0,2]]", "line 2: found no literal matrix"),
        ("[[0,1],\n[0,1]", "line 2: found no literal matrix"),
        ("#Life 1.05\n#P\n**", "Life 1.05"),
        ("xq4_153", "apgcode"),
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
    assert!(load("3o").warnings[0].contains("cut short"));
    assert!(load("x = 2, y = 1, rule = LifeHistory\nAF!").warnings[1].contains("state 6"));
}

#[test]
fn notes_are_kept_and_cannot_drive_a_terminal() {
    let text =
        b"#N Gl\xefder\n#O Guy\nx = 3, y = 3\n#C a\x1b[2Jb\nbo$2bo$3o!\n#C [[ ZOOM 4 ]]\n#N next\n#C no";
    let mut document = load(text).document;
    assert_eq!(document.name.as_deref(), Some("Glïder"));
    assert_eq!(document.comments, ["Guy", "a[2Jb", "[[ ZOOM 4 ]]"]);
    document.comments = vec!["one\nx = 1, y = 1".into()];
    document.generation = 4u8.into();
    assert_eq!(
        written(&document, Format::Rle).0,
        "#CXRLE Pos=0,0 Gen=4\n#N Glïder\n#C one\n#C x = 1, y = 1\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    );
    let (picture, warnings) = written(&document, Format::Plaintext);
    assert_eq!(picture, "!Name: Glïder\n! one\n! x = 1, y = 1\n.O.\n..O\nOOO\n");
    assert_eq!(warnings, ["plaintext does not keep the generation; RLE does"]);
}

#[test]
fn a_picture_too_large_to_write_is_refused_before_any_output() {
    let document =
        Document { pattern: Pattern::from_cells([(0, 0), (1 << 20, 1 << 20)]), ..Document::default() };
    let mut bytes = Vec::new();
    assert_eq!(write(&document, Format::Plaintext, &mut bytes).unwrap_err().kind(), ErrorKind::Limit);
    assert!(bytes.is_empty());
}

#[test]
fn a_file_of_many_chunks_round_trips() {
    let cells = (0..400_000i64).filter(|i| i * i % 1009 < 500).map(|i| (i % 701, i / 701));
    let document = Document { pattern: Pattern::from_cells(cells.clone()), ..Document::default() };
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
            let Document { pattern, rule, .. } = load(case(&format!("files/{}", row[0]))).document;
            let shape = pattern.moved_to(&BigInt::ZERO, &BigInt::ZERO);
            if let Some((other, other_rule)) = seen.insert((row[1], row[3], row[7]), (shape.clone(), rule)) {
                assert!(shape.same_cells(&other) && rule == other_rule, "{}", row[0]);
                compared += 1;
            }
        }
    }
    assert!(compared >= 24, "{compared}");
}

#[test]
fn conformance_refusals_name_their_cause() {
    for (file, message) in [
        ("bad-count-overflow.rle", "line 2: run count too large"),
        ("bad-cut-after-count.rle", "line 4: the data ends in a count with no letter after it"),
        ("bad-rule-unknown.rle", "MyOwnRule7"),
        ("bad-rule-hensel-letter.rle", "letter z does not exist for count 2"),
        ("bad-rule-map-length.rle", "MAP needs 6, 22 or 86 characters and has 60"),
        ("bad-grid-two-shifts.rle", "only one pair of edges may be shifted"),
        ("bad-matrix-code.js", "no literal matrix of 0 and 1"),
        ("bad-gzip-truncated.rle.gz", "gzip data ends early"),
        ("bad-mc-forward-reference.mc", "line 4: uses node 3 before it is defined"),
        ("bad-mc-child-level.mc", "line 5: the node is level 6 but its child is level 4"),
        ("bad-prose.txt", "not a pattern in any known format"),
        ("bad-empty.rle", "the file is empty"),
        ("bad-zero-bytes.rle", "binary data, not a pattern"),
        ("scope-generations.rle", "a Generations rule"),
        ("scope-wireworld.rle", "rule WireWorld is not supported"),
        ("scope-larger-than-life.rle", "Larger than Life"),
    ] {
        let found = refusal(case(&format!("files/{file}")));
        assert!(found.contains(message), "{file}: {found}");
    }
}

fn documents() -> impl Strategy<Value = Document> {
    let runs = prop::collection::vec((-200i64..200, -20i64..20, prop_oneof![1i64..4, 1i64..200]), 0..60);
    let grid = prop::sample::select(&["", "T900,70", "P0,81", "K800*+1,50", "S999"][..]);
    let note = "[!-~]([ -~]{0,20}[!-~])?";
    let notes = (prop::option::of(note), prop::collection::vec(note, 0..3));
    (runs, any::<i128>(), (0u16..512, 0u16..512), grid, any::<u128>(), notes).prop_map(
        |(runs, offset, (birth, survival), grid, generation, (name, comments))| {
            let cells = runs.into_iter().flat_map(|(x, y, length)| (x..x + length).map(move |x| (x, y)));
            Document {
                pattern: Pattern::from_cells(cells).translated(&offset.into(), &(offset / -3).into()),
                rule: Rule::from_counts(birth, survival),
                topology: grid.parse().unwrap(),
                generation: generation.into(),
                name,
                comments,
            }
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
            prop_assert!(after.pattern.same_cells(&before.pattern) && warnings.is_empty());
            let facts = |all: Document| (all.rule, all.topology, all.generation, all.name, all.comments);
            prop_assert_eq!(facts(after), facts(before.clone()));
        }
    }

    #[test]
    fn plaintext_keeps_the_shape_and_notes(before in documents()) {
        let after = load(written(&before, Format::Plaintext).0).document;
        prop_assert!(after.pattern.same_cells(&before.pattern.moved_to(&BigInt::ZERO, &BigInt::ZERO)));
        prop_assert_eq!((after.name, after.comments), (before.name, before.comments));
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
