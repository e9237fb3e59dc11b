//! Tests of reading and writing macrocell.

use num_bigint::{BigInt, BigUint};

use crate::base::limits::TREE_DEPTH;
use crate::cells::{Cells, PixelGrid, Rect};
use crate::format::tests::{GLIDER, holds, load, refusal, written};
use crate::format::{Document, Format, write, write_exactly};

/// Returns a file with a block in every 8x8 square, out to this level.
fn blocks(top: u32) -> String {
    let branches = (4..=top).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    "[M2]\n**$**$\n".to_owned() + &branches.collect::<String>()
}

fn holding(cells: Cells) -> Document {
    Document::untitled(cells)
}

#[test]
fn a_root_of_any_size_has_its_middle_at_0_1() {
    let glider_at = |x: i64, y: i64| GLIDER.map(|cell| (cell.0 + x, cell.1 + y));
    assert!(holds(&load("[M2]\n.*$..*$***$"), glider_at(-4, -3)));
    assert!(holds(&load("[M2]\n.*$..*$***\n4 0 0 0 1"), glider_at(0, 1)));
    assert!(holds(&load("Try this:\n[M2]\n.*$..*$***$\n4 1 0 0 0\n5 0 2 0 0"), glider_at(0, -15)));
    assert!(holds(&load("[M2]\n1 0 0 0 1"), [(0, 1)]));
    let in_twos =
        "[M2]\n1 0 1 0 0\n1 0 0 1 0\n1 1 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n3 0 0 0 5\n4 0 0 0 6\n5 0 0 0 7";
    assert!(holds(&load(in_twos), glider_at(12, 13)));
    assert!(holds(&load("[M2] (nothing)\n#R B3/S23"), []));
}

#[test]
fn damage_is_refused_with_its_line_and_cause() {
    for (body, message) in [
        ("*$\n4 1 0 0 2", "line 3: uses node 2 before it is defined"),
        ("*$\n4 1 0 0 0\n6 2 0 0 0", "line 4: the node is level 6 but its child is level 4"),
        ("*$\n4 1 0 0", "line 3: expected a macrocell node"),
        ("*$\n4 1 0 0 0 0", "line 3: expected a macrocell node"),
        ("*$\n4 1 0 0 99999999999999999999", "line 3: expected a macrocell node"),
        ("0 0 0 0 0", "line 2: a node's level must be at least 1"),
        ("1025 0 0 0 0", "line 2: a node has level 1025"),
        ("........*$", "line 2: a leaf is larger"),
        ("$$$$$$$$*$", "line 2: a leaf is larger"),
        (".é$", "line 2: unexpected 'é'"),
        ("1 0 2 0 0", "line 2: a cell has state 2"),
        ("#R Hutton32\n1 0 2 0 0", "line 2: rule Hutton32"),
        ("#R WireWorld\n1 0 4 0 0", "line 3: a cell has state 4"),
        ("*$\n**$\n4 1 0 0 0", "line 4: the file was cut short"),
        ("", "line 1: the file was cut short"),
        ("#G -1", "line 2: #G needs"),
    ] {
        let found = refusal(format!("[M2]\n{body}"));
        assert!(found.contains(message), "{body}: {found}");
    }
}

#[test]
fn doubtful_files_load_with_a_warning() {
    assert!(load(blocks(9)).warnings.is_empty());
    assert!(load("[M2]\n#FRAMES 2 0 2^0\n*$\n#FRAME 0 1\n**$").warnings[0].contains("timeline"));
}

#[test]
fn equal_squares_are_written_once_even_if_they_are_not_shared() {
    let cells = (0..64).flat_map(|i| [(i % 8 * 8 - 32, i / 8 * 8 - 31)]);
    let (text, _) = written(&holding(Cells::from_coordinates(cells)), Format::Macrocell);
    assert_eq!(text, "[M2] (gol; ends at #END)\n#R B3/S23\n*$\n4 1 1 1 1\n5 2 2 2 2\n6 3 3 3 3\n#END\n");
}

#[test]
fn more_squares_than_the_writer_remembers_round_trip() {
    let soup = Cells::random(&Rect::centred(3700u32, 3700u32), 50.0, 1).unwrap();
    let (text, _) = written(&holding(soup.clone()), Format::Macrocell);
    assert!(load(text).document.moment.cells.is_same_as(&soup));
}

#[test]
fn a_hundred_repeating_levels_are_loaded_counted_drawn_edited_and_saved() {
    let cells = load(blocks(103)).document.moment.cells;
    let population = BigUint::from(4u8).pow(101);
    assert_eq!(cells.population(), population);
    let (x, y) = super::corner(103);
    let whole = cells.raster(&PixelGrid { x, y, shrink: 97, width: 64, height: 64 });
    assert!(whole.iter().all(|&shade| shade > 0));
    let near = cells.raster(&PixelGrid { x: 0.into(), y: 1.into(), shrink: 0, width: 3, height: 1 });
    assert_eq!(near, [255, 255, 0]);

    let edited = cells.union(&Cells::from_coordinates([(4, 5)])).translated(&3.into(), &BigInt::from(-77));
    let saved = write_exactly(&holding(edited.clone())).unwrap();
    assert!(saved.starts_with(b"[M2]") && saved.len() < 50_000, "{}", saved.len());
    let again = load(saved).document.moment.cells;
    assert!(again.is_same_as(&edited) && again.population() == population + 1u8);
}

#[test]
fn the_deepest_tree_round_trips_and_a_deeper_one_is_refused() {
    let deepest = load(blocks(TREE_DEPTH)).document;
    assert!(written(&deepest, Format::Macrocell).0.contains(&blocks(TREE_DEPTH)[5..]));
    let deeper = holding(deepest.moment.cells.translated(&(-1).into(), &0.into()));
    assert!(write_exactly(&deeper).unwrap_err().to_string().contains("too far"));
}

#[test]
fn rle_gives_way_to_macrocell_for_what_is_huge_or_repetitive() {
    let exact = |cells: &Cells| Format::exact_for(&holding(cells.clone()));
    let soup = Cells::random(&crate::cells::Rect::centred(700u32, 700u32), 50.0, 1).unwrap();
    assert_eq!(exact(&soup), Format::Rle);
    assert_eq!(exact(&load(blocks(8)).document.moment.cells), Format::Rle);
    assert_eq!(exact(&load(blocks(13)).document.moment.cells), Format::Macrocell);

    let too_wide = Cells::from_coordinates([(i64::MIN / 2, 0), (i64::MAX / 2 + 9, 0)]);
    // These cells are few enough for RLE, but lie in more squares than its reader takes.
    let too_scattered = load(blocks(16)).document.moment.cells;
    for cells in [too_wide, too_scattered, load(blocks(40)).document.moment.cells] {
        assert_eq!(exact(&cells), Format::Macrocell);
        let error = write(&holding(cells), Format::Rle, &mut std::io::sink()).unwrap_err();
        assert!(error.to_string().contains("macrocell (.mc)"), "{error}");
    }
}
