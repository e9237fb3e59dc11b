//! The known answers in `cases/cases.tsv`, through `gol run`.
#![cfg(feature = "cli")]

mod common;

use std::path::Path;

use common::{Folder, bounds, cells};

/// Files in these formats and notations are refused. The test holds them to that, so the list cannot go stale.
const NOT_READ: &[&str] = &["apg-", "life10", "mcl-", "rule-hensel", "rule-hex", "rule-map", "rule-von"];

#[test]
fn every_case_gives_its_answer_or_is_refused() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let table = std::fs::read_to_string(root.join("cases.tsv")).unwrap();
    assert!(table.lines().count() > 90);
    for row in table.lines().skip(1) {
        let [file, generations, expect, population, width, height, _note, rle] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("malformed row {row:?}");
        };
        let folder = Folder::with(file, std::fs::read(root.join("files").join(file)).unwrap());
        let outcome = folder.gol(&format!("run {file} -g {generations} --json -o out.rle"));
        if expect == "refuse" || NOT_READ.iter().any(|prefix| file.starts_with(prefix)) {
            outcome.assert_fails(1, file);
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
