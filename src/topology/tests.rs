//! Tests of how grids are read, spelled, resized and joined at their edges.

use super::*;

fn grid(text: &str) -> Topology {
    text.parse().unwrap()
}

#[test]
fn suffixes_print_canonically() {
    for (text, canonical) in [
        ("t12", ":T12,12"),
        (":P 11, 0", ":P11,0"),
        ("T0,0", ""),
        ("T10-13,4", ":T10-3,4"),
        ("T10,4+4", ":T10,4"),
        ("K6,4", ":K6,4*"),
        ("K6*+5,4", ":K6*+1,4"),
        ("K7*+1,4", ":K7*,4"),
        ("C3", ":C3,3"),
        ("S5", ":S5"),
    ] {
        assert_eq!(grid(text).to_string(), canonical);
        assert_eq!(grid(canonical), grid(text));
    }
}

#[test]
fn impossible_grids_are_refused() {
    for text in
        "Q3 T T3, T3+1,3+1 T0,3+1 P3+1,3 T3*,3 K3*,3* K4+1,4* K0,3 S3,4 T2000000001 T3+ T3,3,3".split(' ')
    {
        assert!(text.parse::<Topology>().is_err(), "{text}");
    }
}

#[test]
fn places_outside_show_the_right_cell() {
    // The places are measured from the top-left cell.
    for (text, place, shown) in [
        ("P6,4", (-1, 0), None),
        ("P6,0", (5, -99), Some((5, -99))),
        ("T6,4", (-1, 4), Some((5, 0))),
        ("T0,4", (-99, -1), Some((-99, 3))),
        ("T6+2,4", (1, -1), Some((5, 3))),
        ("T6,4+1", (6, 3), Some((0, 0))),
        ("K6*,4", (1, -1), Some((4, 3))),
        ("K6*,4", (-1, 1), Some((5, 1))),
        ("K6*,4", (-1, -1), Some((0, 3))),
        ("K6,4*+1", (6, 3), Some((0, 3))),
        ("C6,4", (-1, 1), Some((5, 2))),
        ("C6,4", (6, -1), Some((5, 0))),
        ("S5", (3, -1), Some((0, 3))),
        ("S5", (5, 1), Some((1, 4))),
        ("S5", (-1, 5), Some((0, 4))),
    ] {
        let grid = grid(text);
        let absolute = |(u, v): (i64, i64)| (u + grid.left(), v + grid.top());
        let (x, y) = absolute(place);
        assert_eq!(grid.resolve(x, y), shown.map(absolute), "{text} {place:?}");
    }
}

#[test]
fn only_plain_joins_count_as_wrapped() {
    let seams = ["", "P3,3", "T0,3", "T4+1,3", "S3"].map(|text| grid(text).seams());
    assert_eq!(seams, [Seams::Walls, Seams::Walls, Seams::Wrapped, Seams::Twisted, Seams::Twisted]);
}

#[test]
fn a_resized_grid_is_the_one_that_its_suffix_spells() {
    for (before, after) in [
        ("T10+7,4", "T5+2,6"),
        ("T10+5,4", "T5,6"),
        ("T0,4", "T0,6"),
        ("K6*+1,4", "K5*,6"),
        ("K6,4*+1", "K5,6*+1"),
        ("C9,9", "C5,6"),
        ("S9", "S5"),
    ] {
        assert_eq!(grid(before).resized(5, 6), grid(after), "{before}");
    }
}
