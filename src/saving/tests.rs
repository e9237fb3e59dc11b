//! Tests that a save never loses what a file held.

use std::fs;

use proptest::prelude::*;

use super::*;
use crate::cells::Cells;
use crate::format::{gzip, write_to_memory};
use crate::moment::Moment;
use crate::placement::Placement;
use crate::rule::RuleString;

const TABLE: &str =
    "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n1,1,0,0,0,2\n";
const RULES: [&str; 8] =
    ["Life", "Life", "HighLife", "Life:T12,9", "B03/S23:P0,20", "LifeHistory", "345/2/4:P10,10", TABLE];

/// What people put above and below a pattern. Each has the word `keepsake`, or is a second pattern of nine cells.
const ADDITIONS: [(&str, &str); 9] = [
    ("", ""),
    ("", ""),
    ("", "keepsake\n"),
    ("#C keepsake\n", ""),
    ("!keepsake\n", ""),
    ("// keepsake\n", ""),
    ("A keepsake title\n", ""),
    ("{\"keepsake\": 1, \"grid\":\n", "}\n"),
    ("", "#N keepsake\nx = 3, y = 3\n3o$3o$3o!\n"),
];

fn documents() -> impl Strategy<Value = Document> {
    let block = Just(vec![(0, 0, 1), (1, 0, 1), (0, 1, 1), (1, 1, 1)]);
    let cells = prop_oneof![block, prop::collection::vec((-4i64..4, -4i64..4, 1u8..7), 1..12)];
    let notes = (prop::option::of("[A-Z][a-z]{3,6}"), prop::collection::vec("[a-z]{3,9} note", 0..2));
    let framed = prop::option::weighted(0.3, Just(Rect::centred(11u8, 10u8)));
    (cells, prop::sample::select(&RULES[..]), 0u8..3, notes, framed).prop_map(
        |(cells, rule, generation, (name, comments), frame)| {
            let stated: RuleString = if rule == TABLE {
                rule.parse::<crate::Rule>().unwrap().into()
            } else {
                rule.parse().unwrap()
            };
            let mut cells = cells
                .into_iter()
                .map(|(x, y, state)| (x.into(), y.into(), state.min(stated.rule.last_state())));
            let (cells, topology) =
                (Cells::from_coordinates_and_states(&mut cells).unwrap(), stated.grid.unwrap_or_default());
            let moment = Moment { cells, rule: stated.rule, topology, generation: generation.into() };
            Document { name, comments, frame, ..Document::untitled(moment) }
        },
    )
}

proptest! {
    #![proptest_config(crate::cells::tests::seeded(1500))]

    /// The file may be in any format, whatever its name says, and may be run in another rule.
    #[test]
    fn saving_over_the_input_loses_nothing_or_is_refused(
        document in documents(),
        formats in (0..Format::ALL.len(), prop::option::weighted(0.3, 0..Format::ALL.len())),
        (above, below) in prop::sample::select(&ADDITIONS[..]),
        is_run_in_life in prop::bool::weighted(0.2),
        is_packed in prop::bool::weighted(0.2),
    ) {
        let (format, named) = (Format::ALL[formats.0], Format::ALL[formats.1.unwrap_or(formats.0)]);
        let Ok((bytes, _)) = write_to_memory(&document, format) else { return Ok(()) };
        let (folder, original) = (tempfile::tempdir().unwrap(), [above.as_bytes(), &bytes, below.as_bytes()].concat());
        let path = folder.path().join(format!("a.{}{}", named.extension(), if is_packed { ".gz" } else { "" }));
        fs::write(&path, &original).unwrap();
        let rules = RuleSources { chosen: Some(document.moment.rule).filter(|it| it.states() > 2), ..RuleSources::NONE };
        let open = || storage::load(&path, ReadOptions { rules: &rules, ..ReadOptions::default() });
        let Ok(before) = open() else { return Ok(()) };

        let placement = Placement::of_rule(is_run_in_life.then(|| crate::Rule::LIFE.into()));
        if save(&path, &placement.place(before.clone()).unwrap().document, false, Settings::default(), &Control::default()).is_err() {
            let is_gols_own = above.is_empty() && below.is_empty() && format == named && !is_run_in_life;
            prop_assert!(!is_gols_own && fs::read(&path).unwrap() == original);
            return Ok(());
        }
        let (before, after) = (before.document, open().unwrap().document);
        let saved = fs::read(&path).unwrap();
        let saved = if is_packed { gzip::unpack(&saved, 1 << 20, Allowance::default()).unwrap() } else { saved };
        let has_keepsake = |text: &[u8]| String::from_utf8_lossy(text).contains("keepsake");
        prop_assert_eq!(has_keepsake(&saved), has_keepsake(&original));
        prop_assert!(after.moment.cells.is_same_as(&before.moment.cells));
        prop_assert!(is_run_in_life || after.moment.rule == before.moment.rule);
        prop_assert!(before.frame.is_none() || !after.moment.topology.is_plane() || after.frame.is_some());
        let facts = |all: Document| (all.moment.topology, all.moment.generation, all.name, all.comments);
        prop_assert_eq!(facts(after), facts(before));
    }
}

#[test]
fn a_large_file_is_known_by_its_start_or_else_read() {
    let folder = tempfile::tempdir().unwrap();
    let soup = Document::untitled(Cells::random(&Rect::centred(1500u32, 1500u32), 50.0, 1).unwrap());
    for (name, is_known_by_its_start) in [("a.rle", true), ("a.mc", true), ("a.cells", false)] {
        let path = folder.path().join(name);
        save(&path, &soup, false, Settings::default(), &Control::default()).unwrap();
        let check = |memory| check_overwrite(&path, OutputKind::of_path(&path).unwrap(), &soup, memory);
        assert!(fs::metadata(&path).unwrap().len() > START_BYTES as u64 && check(64 << 20).is_ok());
        assert_eq!(check(1 << 20).is_ok(), is_known_by_its_start, "{name}");
    }
}
