//! Tests that compare [`Cells`] with plain sets of coordinates, and helpers that other modules' tests share.

use std::collections::BTreeSet;

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// The (x, y) of some cells, as a plain set.
pub type CellSet = BTreeSet<(i64, i64)>;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

impl Cells {
    /// Fills `area` at random, with no limit on memory.
    pub fn random(area: &Rect, percent: f64, seed: u64) -> crate::Result<Self> {
        Self::random_within(area, percent, seed, Default::default())
    }
}

pub fn cells_of(cells: &Cells) -> CellSet {
    let Some(bounds) = cells.bounds() else { return CellSet::new() };
    let (left, top) = (bounds.x.to_i64().unwrap(), bounds.y.to_i64().unwrap());
    cells.coordinates_from_corner().unwrap().into_iter().map(|(x, y)| (x + left, y + top)).collect()
}

/// Generates a set of cells, and an offset by which [`misaligned`] moves their tree off the origin.
fn scattered() -> impl Strategy<Value = (CellSet, (i64, i64))> {
    (prop::collection::btree_set((-40i64..40, -40i64..40), 0..300), (-70i64..70, -70i64..70))
}

fn misaligned((cells, (dx, dy)): &(CellSet, (i64, i64))) -> Cells {
    Cells::from_coordinates(cells.iter().map(|(x, y)| (x - dx, y - dy)))
        .translated(&(*dx).into(), &(*dy).into())
}

/// Returns 4^levels blocks, held in a few nodes.
pub fn self_repeating(levels: u32) -> Cells {
    let mut rows = [0; 16];
    rows[4..6].fill(0b110000);
    let root = (0..levels).fold(Node::leaf(rows), |node, _| Node::branch([(); 4].map(|()| node.clone())));
    Cells::from_root(root, LEAF_LEVEL + levels, 0.into(), 0.into())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn behaves_like_a_set(a in scattered(), b in scattered(), x in -50i64..50, y in -50i64..50, w in 0i64..70, h in 0i64..70) {
        let (first, second) = (misaligned(&a), misaligned(&b));
        prop_assert_eq!(&cells_of(&first), &a.0);
        prop_assert_eq!(first.population(), a.0.len().into());
        prop_assert_eq!(first.contains(&x.into(), &y.into()), a.0.contains(&(x, y)));
        prop_assert_eq!(cells_of(&first.union(&second)), &a.0 | &b.0);
        prop_assert_eq!(cells_of(&first.difference(&second)), &a.0 - &b.0);
        prop_assert!(first.is_same_as(&Cells::from_coordinates(a.0.clone())));
        prop_assert_eq!(first.is_same_as(&first.translated(&1.into(), &0.into())), a.0.is_empty());
        let inside: CellSet = a.0.iter().copied().filter(|c| (x..x + w).contains(&c.0) && (y..y + h).contains(&c.1)).collect();
        prop_assert_eq!(cells_of(&first.cropped(&Rect::new(x, y, w as u64, h as u64))), inside);
    }

    #[test]
    fn turns_and_fingerprints_follow_the_cells(a in scattered()) {
        let cells = misaligned(&a);
        let turned = |transformation, to: fn((i64, i64)) -> (i64, i64)| cells_of(&cells.transformed(transformation)) == a.0.iter().copied().map(to).collect();
        prop_assert!(turned(Transform::Rot90, |(x, y)| (-1 - y, x)));
        prop_assert!(turned(Transform::Rot270, |(x, y)| (y, -1 - x)));
        prop_assert!(turned(Transform::FlipX, |(x, y)| (-1 - x, y)));
        prop_assert_eq!(cells.fingerprint(), Cells::from_coordinates(a.0.clone()).fingerprint());
        prop_assert_ne!(cells.fingerprint(), cells.union(&Cells::from_coordinates([(40, 3)])).fingerprint());
    }

    #[test]
    fn rasters_show_every_cell(a in scattered(), shrink in 0u32..8) {
        let corner = -40 - (1i64 << shrink);
        let side = (80 >> shrink) + 3;
        let pixels = misaligned(&a).raster(&PixelGrid { x: corner.into(), y: corner.into(), shrink, width: side, height: side });
        let lit = |x: i64, y: i64| pixels[((y - corner) >> shrink) as usize * side + ((x - corner) >> shrink) as usize] > 0;
        let slack = [0, 1 << shrink >> 1, -(1 << shrink >> 1)];
        for &(x, y) in &a.0 {
            prop_assert!(slack.iter().any(|dx| slack.iter().any(|dy| lit(x + dx, y + dy))));
        }
        prop_assert!(pixels.iter().filter(|&&pixel| pixel > 0).count() <= a.0.len());
    }

    #[test]
    fn a_pixel_shows_exactly_its_own_cells(a in scattered(), shrink in 0u32..8, x in -200i64..0, y in -200i64..0, width in 1usize..40, height in 1usize..40) {
        let mut counts = vec![0u32; width * height];
        for (column, row) in a.0.iter().map(|cell| ((cell.0 - x) >> shrink, (cell.1 - y) >> shrink)) {
            if (0..width as i64).contains(&column) && (0..height as i64).contains(&row) {
                counts[row as usize * width + column as usize] += 1;
            }
        }
        let expected: Vec<u8> = counts.iter().map(|count| (count * 255).div_ceil(1 << (2 * shrink)) as u8).collect();
        prop_assert_eq!(misaligned(&a).raster(&PixelGrid { x: x.into(), y: y.into(), shrink, width, height }), expected);
    }

    #[test]
    fn shared_nodes_look_like_their_cells(a in scattered(), shrink in 0u32..7, x in -99i64..99, y in -99i64..99) {
        let tile = misaligned(&a).window(&0.into(), &0.into(), 5);
        let root = (0..3).fold(tile, |node, _| Node::branch([node.clone(), node.clone(), Node::EMPTY, node]));
        let shared = Cells::from_root(root, 8, 0.into(), 0.into());
        let grid = PixelGrid { x: x.into(), y: y.into(), shrink, width: 250 >> shrink, height: 300 >> shrink };
        prop_assert!(shared.raster(&grid) == Cells::from_coordinates(cells_of(&shared)).raster(&grid));
    }

    #[test]
    fn a_raster_of_shared_nodes_is_that_of_the_same_cells_cut_to_its_grid(levels in 1u32..60, finer in 0u32..5, x in -1i64 << 62..1 << 62, y in -1i64 << 62..1 << 62) {
        let (huge, shrink) = (self_repeating(levels), levels + 4 - finer);
        let (x, y) = (BigInt::from(x >> (59 - levels)), BigInt::from(y >> (59 - levels)));
        let aligned = Cells::from_root(huge.window(&x, &y, shrink + 5), shrink + 5, x.clone(), y.clone());
        let grid = PixelGrid { x, y, shrink, width: 32, height: 32 };
        prop_assert_eq!(huge.raster(&grid), aligned.raster(&grid));
    }
}

#[test]
fn a_self_repeating_tree_is_never_expanded() {
    let huge = self_repeating(100).translated(&3.into(), &5.into());
    assert_eq!(huge.population(), BigUint::from(4u8).pow(101));
    assert_eq!(huge.bounds().unwrap().width, (BigUint::from(1u8) << 104u8) - 14u8);
    assert_eq!(huge.union(&Cells::from_coordinates([(-1, -1)])).population(), huge.population() + 1u8);
    assert_eq!(huge.union(&self_repeating(100)).population(), huge.population() * 2u8);
    let half = Rect::new(3, 5, BigUint::from(1u8) << 103u8, BigUint::from(1u8) << 104u8);
    assert_eq!(huge.cropped(&half).population(), huge.population() / 2u8);
}

#[test]
fn a_moving_rectangle_meets_only_what_is_in_its_path() {
    let (window, target) = (Rect::new(0, 0, 2u8, 2u8), Rect::new(11, 1, 1u8, 1u8));
    assert!((4.99..=5.0).contains(&window.steps_until_overlap(&target, [2, 0])));
    assert_eq!(window.steps_until_overlap(&window, [0, 0]), 0.0);
    for step in [[-2, 0], [0, 0], [2, 2]] {
        assert_eq!(window.steps_until_overlap(&target, step), f64::INFINITY, "{step:?}");
    }
}

#[test]
fn runs_cross_leaves() {
    let mut builder = CellsBuilder::default();
    builder.add_run(-70, 3, 200).unwrap();
    let mut runs = Vec::new();
    builder
        .build()
        .for_each_run(|x, y, length| {
            runs.push((x, y, length));
            Ok(())
        })
        .unwrap();
    assert_eq!(runs, [(0, 0, 200)]);
}

#[test]
fn a_seed_gives_the_published_splitmix_bits() {
    let row = Cells::random(&Rect::new(0, 0, 64u8, 1u8), 50.0, 0).unwrap();
    assert_eq!(cells_of(&row).iter().map(|(x, _)| 1u64 << x).sum::<u64>(), 0xe220_a839_7b1d_cdaf);
}

#[test]
fn random_fills_have_their_density_and_stay_inside() {
    let area = Rect::centred(301u32, 203u32);
    for percent in [0.0, 1.0, 37.5, 100.0] {
        let soup = Cells::random(&area, percent, 7).unwrap();
        assert!((soup.root().population() as f64 / (3.01 * 203.0) - percent).abs() < 0.5);
        assert!(soup.bounds().is_none_or(|bounds| area.encloses(&bounds)));
    }
}
