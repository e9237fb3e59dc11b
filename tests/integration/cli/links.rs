//! A link as the PATTERN of a command.

use crate::common::Folder;

const LINK: &str = include_str!("../../samples/link-v1.txt");

#[test]
fn a_link_or_its_fragment_is_a_pattern() {
    let hash = LINK.find('#').unwrap();
    for pattern in [LINK, &LINK[hash..], &LINK[hash + 1..]] {
        let folder = Folder::new();
        let outcome = folder.gol(&format!("run {pattern} -g 4 -o after.rle"));
        assert_eq!(outcome.code, Some(0), "{outcome:?}");
        let expected = "#CXRLE Pos=2,2 Gen=8\n#N Glider\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";
        assert_eq!(folder.read("after.rle"), expected);
    }
}

#[test]
fn a_cut_link_is_refused() {
    let outcome = Folder::new().gol(&format!("run {} -g 4", &LINK[..LINK.len() - 9]));
    assert_eq!(outcome.code, Some(1));
    assert!(outcome.stderr.contains("the link is cut short or damaged"), "{outcome:?}");
}
