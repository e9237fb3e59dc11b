//! Tests of every engine against the naive one, on random rules of each family that has many states or a long range.

use proptest::prelude::*;

use super::tests::{GRIDS, bit_rules, check, grid, lengths, patches_at_the_edges, setup};
use super::{EngineKind, Setup};
use crate::cells::tests::seeded;
use crate::cells::{Cells, Rect};
use crate::rule::{BitRule, Rule};
use crate::topology::Topology;

fn spelled_without_b0() -> impl Strategy<Value = String> {
    bit_rules().prop_map(|bits| {
        Rule::from_bits(BitRule::from_fn(|cells| cells != 0 && bits.next(cells))).to_string()
    })
}

pub fn marked_rules() -> impl Strategy<Value = Rule> {
    (spelled_without_b0(), "History|Super").prop_map(|(base, suffix)| (base + &suffix).parse().unwrap())
}

pub fn generations_rules() -> impl Strategy<Value = Rule> {
    let states = prop_oneof![3 => 3u32..10, 1 => 10u32..=256];
    (spelled_without_b0(), states).prop_map(|(base, states)| format!("{base}/{states}").parse().unwrap())
}

pub fn investigator_rules() -> impl Strategy<Value = Rule> {
    prop_oneof![spelled_without_b0(), Just("B0123478/S01234678".into())]
        .prop_map(|base| (base + "Investigator").parse().unwrap())
}

pub fn alternating_rules() -> impl Strategy<Value = Rule> {
    let states = prop::sample::select(vec!["", "", "/3", "/9"]);
    (spelled_without_b0(), spelled_without_b0(), states)
        .prop_map(|(even, odd, states)| format!("{even}{states}|{odd}{states}").parse().unwrap())
}

pub fn hexagonal_rules() -> impl Strategy<Value = Rule> {
    "B(2-?[omp])?(3-?[omp])?(4-?[omp])?5?/S1?(2-?[omp])?(3-?[omp])?(4-?[omp])?6?H(History)?"
        .prop_map(|text| text.parse().unwrap())
}

/// Makes Larger than Life rules. Their limits are shares of what a cell can count, so that something happens at every
/// range.
pub fn range_rules() -> impl Strategy<Value = Rule> {
    let range = prop_oneof![4 => 1usize..5, 1 => 5usize..13];
    let states = prop_oneof![2 => Just(0), 2 => 3u32..6, 1 => Just(256)];
    let shape = "[MMMNC2+X*#BDHA3@W]";
    let limits = prop::array::uniform4(0usize..20);
    (range, states, shape, limits, "[0-9a-f]{1250}").prop_filter_map(
        "a limit is above the size of the shape",
        |(range, states, shape, [a, b, c, d], digits)| {
            let side = 2 * range + 1;
            let (size, digits) = match shape.as_str() {
                "@" => (side * side / 2, &digits[..(side * side - 1) / 4]),
                "W" => (side * side, &digits[..side * side]),
                "+" | "X" | "*" | "#" | "A" | "3" => (5 * range, ""),
                _ => (side * side * 2 / 3, ""),
            };
            let [s1, s2, b1, b2] = [a, a + b, c, c + d].map(|share| share * size / 50);
            format!("R{range},C{states},S{s1}-{s2},{},B{b1}-{b2},N{shape}{digits}", s2 + 2).parse().ok()
        },
    )
}

pub fn table_rules() -> impl Strategy<Value = Rule> {
    let symmetries = prop::sample::select(vec![
        ("Moore", 8, "none"),
        ("Moore", 8, "rotate8"),
        ("Moore", 8, "permute"),
        ("vonNeumann", 4, "rotate4"),
        ("vonNeumann", 4, "reflect_horizontal"),
        ("hexagonal", 6, "rotate6reflect"),
        ("oneDimensional", 2, "reflect"),
    ]);
    let rows = prop::collection::vec(prop::array::uniform10(0usize..1000), 1..14);
    (prop_oneof![3 => 2usize..6, 1 => Just(40)], symmetries, rows).prop_map(
        |(states, (shape, neighbours, symmetry), rows)| {
            let mut text = format!(
                "@RULE Random\n@TABLE\nn_states:{states}\nneighborhood:{shape}\nsymmetries:{symmetry}\n"
            );
            let all = (0..states).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
            text.extend((0..=neighbours).map(|place| format!("var any{place}={{{all}}}\n")));
            text += &"0,".repeat(neighbours + 1);
            text += "0\n";
            for row in rows {
                // Most items match anything, or a row would hardly ever apply.
                let item = |place: usize| match row[place] % (neighbours + 1) {
                    0 | 1 => format!("{},", row[place] / 9 % states),
                    _ => format!("any{place},"),
                };
                text.extend((0..=neighbours).map(item));
                text += &format!("{}\n", row[9] % states);
            }
            text.parse().unwrap()
        },
    )
}

pub fn rules_of_every_family() -> impl Strategy<Value = Rule> {
    prop_oneof![
        marked_rules(),
        generations_rules(),
        range_rules(),
        table_rules(),
        investigator_rules(),
        alternating_rules(),
        hexagonal_rules()
    ]
}

/// Leaves half the cells in state 1, and gives the others any state.
pub fn in_random_states(cells: &Cells, rule: &Rule, seed: u64) -> Cells {
    let Some(area) = cells.bounds() else { return Cells::default() };
    let plain = cells.difference(&Cells::random(&area, 50.0, !seed).unwrap());
    cells.with_random_states(&area, rule.last_state(), seed).with_state(&plain, 1)
}

fn check_soup(rule: &Rule, topology: Topology, seed: u64, lengths: &[u64]) {
    let side = |length: Option<u32>| length.unwrap_or(1 + seed as u32 % 60);
    let cells = match Rect::centred(side(topology.width()), side(topology.height())) {
        area if area.width > 70u8.into() => patches_at_the_edges(topology, seed),
        area => Cells::random(&area, 45.0, seed).unwrap(),
    };
    let setup = Setup { odd: seed % 2 == 1, threads: 2, ..setup(rule, topology) };
    let kinds = &EngineKind::ALL[1..if rule.range() == 1 { 4 } else { 3 }];
    let start = in_random_states(&cells, rule, seed);
    check(EngineKind::Naive, kinds, &start, setup, lengths, 1 + seed % 300_000);
}

fn boards() -> impl Strategy<Value = Topology> {
    let side = || prop_oneof![2 => 1u32..9, 2 => 44u32..66, 1 => 108u32..122, 1 => 90u32..150];
    let bounded = (prop::sample::select(&GRIDS), side(), side()).prop_map(|(shape, w, h)| grid(shape, w, h));
    prop_oneof![1 => Just(Topology::PLANE), 3 => bounded]
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn history_and_super_match_naive(rule in marked_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn generations_matches_naive(rule in generations_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn investigator_matches_naive(rule in investigator_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn alternation_matches_naive(rule in alternating_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn hexagonal_letters_match_naive(rule in hexagonal_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn tables_match_naive(rule in table_rules(), topology in boards(), seed: u64, lengths in lengths()) {
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn larger_than_life_matches_naive(
        rule in range_rules(),
        shape in prop::sample::select(vec!["", "Tw,h", "Pw,h"]),
        size in (0u32..140, 0u32..70),
        seed: u64,
        lengths in prop::collection::vec(0u64..4, 1..4),
    ) {
        let least = 2 * rule.range() as u32;
        let topology = if shape.is_empty() { Topology::PLANE } else { grid(shape, least + size.0, least + size.1) };
        check_soup(&rule, topology, seed, &lengths);
    }

    #[test]
    fn every_rule_reads_back_from_its_spelling(rule in rules_of_every_family()) {
        let spelling = rule.file_text().map_or_else(|| rule.to_string(), String::from);
        prop_assert_eq!(spelling.parse::<Rule>().unwrap(), rule);
    }
}

/// The runs are long enough for tiles to sleep and to be woken by what flies in.
#[test]
fn settling_soups_match_on_every_engine() {
    for (rule, topology) in [
        ("LifeHistory", Topology::torus(150, 130)),
        ("LifeSuper", Topology::PLANE),
        ("23/36/3", Topology::PLANE),
        ("B3/S23|B38/S238", Topology::PLANE),
        ("B3/S23|B36/S23", Topology::torus(150, 130)),
        ("23/3/3|23/36/3", Topology::PLANE),
        ("LifeInvestigator", Topology::torus(150, 130)),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let cells = Cells::random(&Rect::centred(100u32, 100u32), 40.0, 3).unwrap();
        let start = cells.union(&in_random_states(&cells.cropped(&Rect::centred(20u32, 20u32)), &rule, 1));
        let kinds = [EngineKind::Dense, EngineKind::Tiles];
        check(EngineKind::HashLife, &kinds, &start, setup(&rule, topology), &[701, 30, 500], 1_000_000);
    }
}

#[test]
fn a_table_too_wide_for_a_tree_matches_naive() {
    let rule: Rule = include_str!("../../tests/cases/readings/files/Facing.rule").parse().unwrap();
    let crate::rule::Family::Table(table) = rule.family() else { panic!("it is a table") };
    assert!(matches!(table.lookup, crate::rule::TableLookup::Rows(_)));
    for seed in 20..24 {
        check_soup(&rule, [Topology::PLANE, Topology::torus(50, 33)][seed as usize % 2], seed, &[1, 4]);
    }
}

#[test]
fn a_range_wider_than_a_tile_matches_naive() {
    let rule: Rule = "R70,C3,M1,S20..9000,B30..200,NC".parse().unwrap();
    let start = Cells::random(&Rect::centred(12u32, 12u32), 45.0, 1).unwrap();
    check(
        EngineKind::Naive,
        &[EngineKind::Tiles],
        &start,
        setup(&rule, Topology::torus(141, 150)),
        &[2],
        u64::MAX,
    );
}
