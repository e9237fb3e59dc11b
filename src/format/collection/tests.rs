//! Tests of files that hold several patterns.

use std::io::{Cursor, Write};

use ::zip::ZipWriter;
use ::zip::write::SimpleFileOptions;

use super::*;
use crate::ErrorKind;
use crate::format::{self, collection_in};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const FADE: &str = "n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_bytes()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

/// Returns the name, the population and the rule of each entry.
fn summary(bytes: &[u8]) -> Vec<String> {
    let collection = collection_in(bytes, ReadOptions::default()).unwrap();
    let describe = |(index, name)| match collection.read(index, ReadOptions::default()) {
        Ok(Loaded { document, .. }) => {
            format!("{name} {} {}", document.moment.population(), document.moment.rule)
        }
        Err(error) => error.to_string(),
    };
    collection.names().enumerate().map(describe).collect()
}

#[test]
fn each_rle_of_a_post_has_its_own_name_rule_and_script() {
    let post = "A glider:\n[code]\nx = 3, y = 3\nbo$2bo$3o!\n#C [[ PASTE 2o$\n#C 2o! 9 9 ]]\n#N Domino\n\
        x = 2, y = 1, rule = B2/S\n2o!\n[[ RLE a 3o$\no!\nPASTE a 5 5 ]]\n\n#C A row.\nx = 3, y = 1\n3o!\n[/code]\n\
        Rule: HighLife\n[code]2o$2o![/code]";
    let expected =
        ["A glider 9 B3/S23", "Domino 6 B2/S", "x = 3, y = 1 3 B3/S23", "Rule: HighLife 4 B36/S23"];
    assert_eq!(summary(post.as_bytes()), expected);
    let first = format::read(post.as_bytes()).unwrap();
    assert!(first.warnings[0].contains("one of the 4") && first.left_out[0] == "the pattern at line 8");
}

#[test]
fn a_rule_in_a_post_serves_all_its_patterns() {
    let pattern = "x = 1, y = 1, rule = Fade\nB!\n";
    let post = format!("{pattern}{pattern}[code]\n@RULE Fade\n@TABLE\n{FADE}[/code]");
    assert_eq!(summary(post.as_bytes()), ["x = 1, y = 1, rule = Fade 1 Fade"; 2]);
}

#[test]
fn a_ship_list_names_its_ships_by_speed_and_a_bad_line_spoils_no_other() {
    let list = "# Ships\n5, B3/S23, 1, 1, 4, bo$2bo$3o!\n3, B2/S, 1, 0\n\n4,R2,C0,S3,B3,2,0,9,2o$2o!\n";
    let damaged = "line 3: a line of a ship list reads like 5, B3/S23, 1, 1, 4, bo$2bo$3o!";
    assert_eq!(
        summary(list.as_bytes()),
        ["(1,1)c/4 5 B3/S23", damaged, "(2,0)c/9 4 R2,C0,M0,S3..3,B3..3,NM"]
    );
}

#[test]
fn a_table_by_itself_is_no_pattern() {
    assert!(format::read(FADE.as_bytes()).err().unwrap().to_string().contains("a rule's table"));
}

#[test]
fn an_archive_offers_its_patterns_with_its_rules_and_nothing_else() {
    let archive = zipped(&[
        ("notes.txt", "Some words."),
        ("run.lua", GLIDER),
        ("__MACOSX/._a.rle", "\0"),
        ("rules/Fade.table", FADE),
        ("../things/fading.rle", "x = 1, y = 1, rule = Fade\nB!"),
        ("glider", GLIDER),
        ("broken.rle", "x = 3, y = 3\nbo$?"),
        ("two.txt", "#N A\nx = 1, y = 1\no!\n#N B\nx = 2, y = 1\n2o!"),
    ]);
    let broken = "broken.rle: line 2: unexpected '?' in RLE data";
    let expected = [
        "../things/fading.rle 1 Fade",
        "glider 5 B3/S23",
        broken,
        "two.txt/A 1 B3/S23",
        "two.txt/B 2 B3/S23",
    ];
    assert_eq!(summary(&archive), expected);
}

#[test]
fn an_entry_is_picked_by_number_or_by_a_name_that_only_it_has() {
    let archive =
        zipped(&[("a/gun.rle", GLIDER), ("b/gun.rle", GLIDER), ("b/Big Ship.mc", GLIDER), ("7.rle", GLIDER)]);
    let collection = collection_in(&archive, ReadOptions::default()).unwrap();
    for (wanted, index) in
        [("2", 1), ("b/gun.rle", 1), ("big-ship", 2), ("Big Ship.mc", 2), ("7", 3), ("ship", 2)]
    {
        assert_eq!(collection.find(wanted), Ok(index), "{wanted}");
    }
    for (wanted, cause) in
        [("gun", "could be #1 (a/gun.rle), #2 (b/gun.rle)"), ("0", "no pattern #0"), ("", "only #1")]
    {
        assert!(collection.find(wanted).unwrap_err().to_string().contains(cause), "{wanted}");
    }
}

#[test]
fn a_useless_or_damaged_archive_says_why() {
    let refusal = |bytes: &[u8]| format::read(bytes).err().unwrap().to_string();
    assert!(refusal(&zipped(&[("make.py", GLIDER)])).contains("never runs the scripts"));
    assert!(refusal(&zipped(&[("[Content_Types].xml", "")])).contains("save it as CSV"));
    let whole = zipped(&[("a.rle", GLIDER)]);
    (4..whole.len() - 2)
        .for_each(|length| assert!(refusal(&whole[..length]).contains("zip archive"), "{length}"));
    assert!(format::read(&zipped(&[("Fade.table", FADE), ("a.lua", "")])).unwrap().bare_rule.is_some());
}

#[test]
fn an_archive_is_never_unpacked_past_its_limits() {
    let mut archive = zipped(&[("big.rle", &"#C\n".repeat(1 << 20))]);
    assert_eq!(
        format::read_as(&archive, ReadOptions::within(1 << 20)).err().unwrap().kind(),
        ErrorKind::Limit
    );
    // The size in the directory at the end is made too large, and then too small.
    let size = archive.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    for (claimed, cause) in [(1u32 << 30, "more than 512 MiB"), (10, "zip archive cannot be read")] {
        archive[size..size + 4].copy_from_slice(&claimed.to_le_bytes());
        assert!(format::read(&archive).err().unwrap().to_string().contains(cause), "{claimed}");
    }
}
