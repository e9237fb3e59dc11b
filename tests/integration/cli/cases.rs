//! The known answers in `cases/cases.tsv` and `cases/boards/cases.tsv`, through `gol run`.

use std::path::Path;

use crate::common::{Folder, bounds, cells};

/// What each refusal must say, which is the cause in the table's note.
const CAUSES: &[(&str, &str)] = &[
    ("bad-apgcode-no-cells.txt", "a yl code holds no cells; only xs, xp and xq do"),
    ("bad-count-overflow.rle", "line 2: run count too large"),
    ("bad-cut-after-count.rle", "line 4: the data ends in a count with no letter after it"),
    ("bad-empty.rle", "the file is empty"),
    ("bad-grid-two-shifts.rle", "only one pair of edges may be shifted"),
    ("bad-gzip-truncated.rle.gz", "gzip data ends early"),
    ("bad-life106-line.lif", "line 4: a cell needs two whole numbers"),
    ("bad-matrix-code.js", "no literal matrix of 0 and 1"),
    ("bad-mc-child-level.mc", "line 5: the node is level 6 but its child is level 4"),
    ("bad-mc-forward-reference.mc", "line 4: uses node 3 before it is defined"),
    ("bad-prose.txt", "not a pattern in any known format"),
    ("bad-rule-hensel-letter.rle", "letter z does not exist for count 2"),
    ("bad-rule-map-length.rle", "MAP needs 6, 22 or 86 characters and has 60"),
    ("bad-rule-unknown.rle", "rule MyOwnRule7 is not supported or unknown"),
    ("bad-two-live-symbols.txt", "holds '#' and '*', and either could be the live cell"),
    ("bad-zero-bytes.rle", "binary data, not a pattern"),
    (
        "scope-generations.rle",
        "345/2/4 is not supported: it is a Generations rule, with more than two states",
    ),
    ("scope-larger-than-life.rle", "not supported: it is a Larger than Life rule"),
    ("scope-mcl-weighted.mcl", "MCell game Weighted Life is not supported"),
    ("scope-wireworld.rle", "rule WireWorld is not supported"),
];

#[test]
fn every_case_gives_its_answer_or_is_refused() {
    check_table("tests/cases", 90);
}

#[test]
fn every_typed_board_gives_its_answer_or_is_refused() {
    check_table("tests/cases/boards", 28);
}

fn check_table(folder: &str, rows: usize) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let table = std::fs::read_to_string(root.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > rows);
    for row in table.lines().skip(1) {
        let [file, generations, expect, population, width, height, _note, rle] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("malformed row {row:?}");
        };
        let folder = Folder::with(file, std::fs::read(root.join("files").join(file)).unwrap());
        let outcome = folder.gol(&format!("run {file} -g {generations} --json -o out.rle"));
        if expect == "refuse" {
            let (_, cause) = CAUSES.iter().find(|(name, _)| *name == file).expect(file);
            outcome.assert_fails(1, file);
            outcome.assert_fails(1, cause);
            assert!(!folder.path("out.rle").exists(), "{file}");
            continue;
        }
        let result = outcome.json();
        assert_eq!(result["population"], population, "{file}");
        let [.., found_width, found_height] = if population == "0" { [0; 4] } else { bounds(&result) };
        assert_eq!([found_width.to_string(), found_height.to_string()], [width, height], "{file}");
        if !rle.is_empty() {
            assert_eq!(cells(&folder.read("out.rle")), cells(rle), "{file}");
        }
    }
}
