//! Identify's answers for known patterns, collections and boards.

mod circuits;
mod figures;
mod sources;

use super::*;
use crate::analysis::cycle;
use crate::cells::Cells;
use crate::library;

fn ask(text: &str) -> Identification {
    let document = library::find(text)
        .map_or_else(|_| crate::format::read(text.as_bytes()).unwrap().document, |entry| entry.document());
    identify(document.moment, USUAL_BUDGET, Settings::default()).finish().unwrap()
}

fn ask_within(cells: Cells, budget: u64) -> Identification {
    identify(Moment { cells, ..Moment::default() }, budget, Settings::default()).finish().unwrap()
}

fn after(cells: &Cells, generations: u64) -> Moment {
    let start = Moment { cells: cells.clone(), ..Moment::default() };
    let job =
        Job::new(async move |context| cycle::after(&context, &start, generations, Settings::default()).await);
    job.finish().unwrap()
}

/// A built-in pattern, with the corner of its box at (x, y).
fn placed(id: &str, x: i64, y: i64) -> Cells {
    library::document(id).unwrap().moment.cells.moved_to(&x.into(), &y.into())
}

#[test]
fn a_field_too_large_to_count_uses_up_its_budget() {
    let levels = (4..=100).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    let field = format!("[M2]\n$.**$**$.*$\n{}", levels.collect::<String>());
    let report = ask_within(crate::format::read(field.as_bytes()).unwrap().document.moment.cells, 1000);
    assert_eq!(report.kind, Kind::Unknown);
    assert!((16u8.into()..200u8.into()).contains(&report.observed_until.unwrap()));
}

#[test]
fn says_it_in_a_sentence() {
    for (pattern, sentence) in [
        ("glider", "A spaceship of period 4 that moves at c/4 diagonal: the glider."),
        ("lwss", "A spaceship of period 4 that moves at c/2 orthogonal: the lightweight spaceship."),
        (
            "x = 4, y = 5, rule = B2n3/S23-q\n2b2o2$o2bo2$3o!",
            "A spaceship of period 8 that moves at (2,1)c/8.",
        ),
        ("pulsar", "An oscillator of period 3: the pulsar."),
        ("2o$2o2$2o$2o!", "A still life of 8 cells: 2 blocks. They make a bi-block."),
        ("diehard", "Dies out at generation 130."),
        ("3o$bo!", "Settles at generation 9 into 12 cells: 4 blinkers. They make a traffic light."),
        (
            "r-pentomino",
            "Settles at generation 1103 into 116 cells: 8 blocks, 6 gliders, 4 beehives, 4 blinkers, a boat, a loaf and a ship.",
        ),
        (
            "acorn",
            "Settles at generation 5206 into 633 cells: 41 blinkers, 34 blocks, 30 beehives, 13 gliders, 8 boats, 5 loaves, 3 ships, 2 barges, 2 ponds and a mango.",
        ),
        (
            "x = 3, y = 3, rule = B3/S23:T30,30\nbo$2bo$3o!",
            "An oscillator of period 120: a glider that goes round the board. The edges of the board changed its fate: on the plane, generation 53 is different.",
        ),
        (
            "x = 3, y = 3, rule = B3/S23:T211,199\nbo$2bo$3o!",
            "An oscillator of period 167,956: a glider that goes round the board. The edges of the board changed its fate: on the plane, generation 393 is different.",
        ),
        (
            "x = 3, y = 3, rule = B3/S23:P30,30\nbo$2bo$3o!",
            "Settles at generation 55 into 4 cells: a block. The edges of the board changed its fate: on the plane, generation 53 is different.",
        ),
        ("3o$o$bo9$20bo$21bo$19b3o!", "Has already settled, with 10 cells: 2 gliders."),
        ("x = 0, y = 0\n!", "There are no live cells."),
    ] {
        assert_eq!(ask(pattern).to_string(), sentence);
    }
}

#[test]
fn gives_catagolues_codes() {
    for (pattern, code) in [
        ("glider", "xq4_153"),
        ("lwss", "xq4_6frc"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
        ("pentadecathlon", "xp15_4r4z4r4"),
    ] {
        assert_eq!(ask(pattern).apgcode.as_deref(), Some(code));
    }
}

#[test]
fn finds_the_peak() {
    for (pattern, peak, at) in [("r-pentomino", 319u32, 821u32), ("acorn", 1057, 4408)] {
        let report = ask(pattern);
        assert_eq!(
            (report.peak_population, report.peak_at, report.proved),
            (Some(peak.into()), Some(at.into()), true)
        );
    }
}

#[test]
fn ships_on_a_collision_course_have_not_settled() {
    let report = ask("bo$2bo$3o400$402b2o$402b2o!");
    assert!(report.settles_at.unwrap() > 1500u32.into());
}

#[test]
fn explosions_are_observed_not_proved() {
    let report = ask("x = 3, y = 3, rule = B2/S\n2o$2bo$obo!");
    assert_eq!((report.kind, report.proved), (Kind::Grows, false));
}

#[test]
fn a_small_budget_gives_no_guess() {
    assert_eq!(ask_within(placed("acorn", 0, 0), 3000).kind, Kind::Unknown);
}

#[test]
fn every_built_in_pattern_is_what_its_category_says() {
    const SLOW: [&str; 6] = ["lidka", "backrake", "noahs-ark", "rule-30", "rule-90", "rule-110"];
    for entry in library::all().iter().filter(|entry| !SLOW.contains(&entry.id)) {
        let report = ask(entry.id);
        let expected: &[Kind] = match entry.category {
            library::Category::StillLife => &[Kind::StillLife],
            library::Category::Oscillator => &[Kind::Oscillator],
            library::Category::Spaceship => &[Kind::Spaceship],
            library::Category::Gun => &[Kind::Gun],
            library::Category::Puffer => &[Kind::Grows],
            library::Category::Methuselah => &[Kind::Settles, Kind::Dies],
            library::Category::OtherRule => &[Kind::Oscillator, Kind::Spaceship],
            library::Category::Part => &[Kind::StillLife, Kind::Oscillator],
        };
        assert!(expected.contains(&report.kind), "{}: {report}", entry.id);
        // Most parts are several objects, and only single objects have names.
        if ![library::Category::Part, library::Category::OtherRule].contains(&entry.category) {
            assert!(report.name.is_some() || report.apgcode.is_none(), "{}", entry.id);
        }
    }
}

/// Built-in patterns in a row, well apart.
fn side_by_side(ids: &[&str]) -> Cells {
    (0..).zip(ids).fold(Cells::default(), |row, (place, id)| row.union(&placed(id, 100 * place, 0)))
}

#[test]
fn a_collection_is_taken_apart_long_before_it_repeats() {
    let cells = side_by_side(&["twin-bees-shuttle", "tumbler", "figure-eight", "pentadecathlon"]);
    let report = ask_within(cells, 2000);
    assert_eq!((report.kind, report.period, report.objects.len()), (Kind::Oscillator, Some(19_320), 4));
}

#[test]
fn a_large_collection_is_summed_up_by_its_periods() {
    let moving =
        ["twin-bees-shuttle", "queen-bee-shuttle", "tumbler", "figure-eight", "pentadecathlon", "pulsar"];
    let still = ["block", "beehive", "loaf", "boat", "tub", "eater"];
    let report = ask_within(
        side_by_side(&[moving, still].concat().into_iter().chain(["toad", "beacon"]).collect::<Vec<_>>()),
        2000,
    );
    assert_eq!(
        report.to_string(),
        "An oscillator of period 19,320: 8 oscillators of periods 2, 3, 8, 14, 15, 30 and 46, and 6 still lifes."
    );
}

#[test]
fn ships_in_close_order_are_counted_one_by_one() {
    let loafers = (0..400).map(|i| placed("loafer", i % 20 * 16, i / 20 * 16));
    let report = ask_within(loafers.fold(Cells::default(), |all, one| all.union(&one)), USUAL_BUDGET);
    assert_eq!(report.to_string(), "A fleet of period 7 that moves at c/7 orthogonal: 400 loafers.");
    assert_eq!((report.apgcode, report.objects[0].places.len()), (None, 400));
}

#[test]
fn an_object_keeps_its_name_only_where_it_behaves_the_same() {
    let in_rule = |rule: &str| {
        let (cells, rule) = (side_by_side(&["pulsar", "pulsar", "block"]), rule.parse().unwrap());
        identify(Moment { cells, rule, ..Moment::default() }, 100, Settings::default()).finish().unwrap()
    };
    assert_eq!(in_rule("B38/S23").to_string(), "An oscillator of period 3: 2 pulsars and a block.");
    // Here the blinker's cells stand still.
    assert_eq!(ask("x = 3, y = 1, rule = B4/S12\n3o!").name, None);
}

#[test]
fn a_hexagonal_object_has_one_code() {
    for cells in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(ask(&format!("x = 2, y = 2, rule = B2/S34H\n{cells}")).apgcode.unwrap(), "xp2_3");
    }
}

#[test]
fn edges_are_blamed_only_where_they_changed_something() {
    assert!(ask_on("r-pentomino", "P30,30").edges_matter_from.is_some());
    assert_eq!(ask_on("pulsar", "P30,30").edges_matter_from, None);
    assert_eq!(ask_on("diehard", "T100,100").edges_matter_from, None);
}

fn ask_on(id: &str, grid: &str) -> Identification {
    let (cells, topology) = (library::document(id).unwrap().moment.cells.centred(), grid.parse().unwrap());
    identify(Moment { cells, topology, ..Moment::default() }, USUAL_BUDGET, Settings::default())
        .finish()
        .unwrap()
}

#[test]
fn on_a_huge_board_only_what_no_edge_can_change_is_proved() {
    for (id, grid, kind, period, proved) in [
        ("glider", "T1000000,1000000", Kind::Oscillator, 4_000_000, true),
        ("glider", "T1000003,999983", Kind::Oscillator, 4 * 1_000_003 * 999_983, true),
        // Each time down the board takes the glider a quarter further round.
        ("glider", "T1000000+250000,1000000", Kind::Oscillator, 16_000_000, true),
        ("glider", "T0,1000000", Kind::Spaceship, 4_000_000, true),
        ("lwss", "P0,1000000", Kind::Spaceship, 4, true),
        ("lwss", "P2000000000,2000000000", Kind::Spaceship, 4, false),
        ("pulsar", "S2000000000", Kind::Oscillator, 3, true),
        ("gosper-gun", "T2000000000,2000000000", Kind::Gun, 30, false),
    ] {
        let report = ask_on(id, grid);
        assert_eq!(
            (report.kind, report.period, report.proved),
            (kind, Some(period), proved),
            "{id} on {grid}"
        );
    }
    let report = ask_on("r-pentomino", "K2000000000*,2000000000");
    assert_eq!((report.settles_at.clone(), report.proved), (Some(1103u32.into()), false));
    assert!(report.to_string().ends_with("That holds until a spaceship reaches an edge of the board."));
    assert!(ask_on("diehard", "C1000000,1000000").proved);
}
