//! Feeds every part the input that its file states, and checks what comes out.

use super::{comments, numbers_in, timeline};
use crate::cells::{Cells, Rect, Transform};
use crate::library::{BuiltInPattern, Category, all};

/// The generations in which any part recovers, and its spare gliders fly clear.
const RECOVERY: u64 = 600;

fn cells(rle: &str) -> Cells {
    at_origin(&crate::format::read(rle.as_bytes()).unwrap().document.moment.cells)
}

fn at_origin(cells: &Cells) -> Cells {
    cells.moved_to(&0.into(), &0.into())
}

fn surroundings(cells: &Cells, margin: u8) -> Rect {
    cells.bounds().unwrap().grown(&margin.into())
}

/// Returns how far the whole of `cells` moves in a glider's period, if it moves as gliders do.
fn flight(cells: &Cells) -> Option<(i64, i64)> {
    let later = timeline(cells.clone())(4);
    [(1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .find(|&(dx, dy)| cells.translated(&dx.into(), &dy.into()).is_same_as(&later))
}

/// Returns what a file must call these cells.
fn describe(signal: &Cells) -> String {
    if let Some((dx, dy)) = flight(signal).filter(|_| signal.population() == 5u8.into()) {
        let (down, across) = (if dy > 0 { "south" } else { "north" }, if dx > 0 { "east" } else { "west" });
        return format!("a glider heading {down}-{across}");
    }
    let eastward = cells("o$obo$3o$2bo!");
    for (hand, mut herschel) in [("mirrored ", eastward.transformed(Transform::FlipY)), ("", eastward)] {
        for heading in ["east", "south", "west", "north"] {
            if at_origin(&herschel).is_same_as(&at_origin(signal)) {
                return format!("a {hand}Herschel heading {heading}");
            }
            herschel = herschel.transformed(Transform::Rot90);
        }
    }
    let honey_farm = cells("6bo$5bobo$5bobo$6bo2$b2o7b2o$o2bo5bo2bo$b2o7b2o2$6bo$5bobo$5bobo$6bo!");
    assert!(at_origin(&timeline(signal.clone())(RECOVERY)).is_same_as(&honey_farm), "an unknown signal");
    "the seed of a honey farm".to_owned()
}

/// Reads `WORDS, RLE at (X, Y)`, and checks that the words fit the cells.
fn signal(text: &str) -> Cells {
    let (words, rest) = text.split_once(", ").unwrap();
    let (rle, place) = rest.split_once(" at ").unwrap();
    let place: Vec<i64> = numbers_in(place);
    let signal = cells(rle).translated(&place[0].into(), &place[1].into());
    assert_eq!(describe(&signal), words, "{text}");
    signal
}

/// The input and the output that a part's comments state.
struct StatedSignals {
    input: Cells,
    output: Cells,
    generation: u64,
    spare_gliders: u64,
}

impl StatedSignals {
    fn of(entry: &BuiltInPattern) -> Self {
        let line = |tag| comments(entry).find_map(|comment| comment.strip_prefix(tag)?.strip_suffix('.'));
        let needed = |tag| line(tag).unwrap_or_else(|| panic!("{} lacks `{tag}`", entry.id));
        let (output, generation) = needed("Out: ").split_once(", at generation ").unwrap();
        Self {
            input: signal(needed("In: ")),
            output: if output == "nothing" { Cells::default() } else { signal(output) },
            generation: generation.parse().unwrap(),
            spare_gliders: line("Spare gliders: ").map_or(0, |count| count.parse().unwrap()),
        }
    }
}

/// Returns every part, including the eater, which is listed as a still life.
fn parts() -> impl Iterator<Item = (&'static str, Cells, StatedSignals)> {
    all()
        .iter()
        .filter(|entry| entry.category == Category::Part || entry.id == "eater")
        .map(|entry| (entry.id, at_origin(&entry.document().moment.cells), StatedSignals::of(entry)))
}

#[test]
fn every_part_gives_its_output_and_is_whole_again() {
    for (id, part, signals) in parts() {
        assert!(part.difference(&signals.input).is_same_as(&part), "{id} overlaps its input");
        let reached = timeline(part.union(&signals.input))(signals.generation);
        let mut alone = timeline(part.clone());
        if signals.output.is_empty() {
            assert!(reached.is_same_as(&alone(signals.generation)), "{id} has not finished eating");
        } else {
            assert!(
                reached.cropped(&surroundings(&signals.output, 1)).is_same_as(&signals.output),
                "{id} has no such output"
            );
        }

        // The next part would take the output away. A Herschel that was left here would wreck this part.
        let recovered = timeline(reached.difference(&signals.output))(RECOVERY);
        let nearby = surroundings(&part, 20);
        assert!(
            recovered.cropped(&nearby).is_same_as(&alone(signals.generation + RECOVERY)),
            "{id} is damaged"
        );

        let spare = recovered.difference(&recovered.cropped(&nearby));
        assert_eq!(spare.population(), (5 * signals.spare_gliders).into(), "{id}");
        let later = timeline(spare.clone())(RECOVERY);
        assert!(
            later.population() == spare.population() && later.difference(&spare).is_same_as(&later),
            "{id} leaves debris"
        );
    }
}

#[test]
fn reflectors_turn_a_glider_as_far_as_they_say() {
    for (id, part, signals) in parts() {
        let summary = crate::library::find(id).unwrap().summary;
        if !summary.contains("reflector") {
            continue;
        }
        let [(in_x, in_y), (out_x, out_y)] =
            [&signals.input, &signals.output].map(|glider| flight(glider).unwrap());
        let degrees = 90 * (u8::from(in_x != out_x) + u8::from(in_y != out_y));
        assert!(summary.contains(&format!("by {degrees} degrees")), "{id}");

        // The glider is not taken away here, so its way out must be clear.
        let (end, distance) = (signals.generation + RECOVERY, RECOVERY as i64 / 4);
        let flown = signals.output.translated(&(out_x * distance).into(), &(out_y * distance).into());
        let expected = timeline(part.clone())(end).union(&flown);
        assert!(timeline(part.union(&signals.input))(end).is_same_as(&expected), "{id}");
    }
}
