//! The rule tables that need no file.

use std::fmt::Write;

use super::file::RuleFile;
use crate::work::allowance::Allowance;

/// Brian Silverman's WireWorld, as A. K. Dewdney described it in Scientific American, January 1990.
const WIREWORLD: &str = "@RULE WireWorld
@TABLE
n_states:4
neighborhood:Moore
symmetries:permute
var any1={0,1,2,3}
var any2=any1
var any3=any1
var any4=any1
var any5=any1
var any6=any1
var any7=any1
var any8=any1
var quiet1={0,2,3}
var quiet2=quiet1
var quiet3=quiet1
var quiet4=quiet1
var quiet5=quiet1
var quiet6=quiet1
1, any1,any2,any3,any4,any5,any6,any7,any8, 2
2, any1,any2,any3,any4,any5,any6,any7,any8, 3
# One head for certain, and perhaps a second.
3, 1,any1,quiet1,quiet2,quiet3,quiet4,quiet5,quiet6, 1
@COLORS
1 64 160 255
2 255 255 255
3 230 130 30
@NAMES
0 Empty
1 Electron head
2 Electron tail
3 Wire
";

/// Returns the file of the built-in rule of this name, in upper or lower case.
pub fn named(name: &str) -> Option<RuleFile> {
    let text = match name.to_ascii_lowercase().as_str() {
        "wireworld" => WIREWORLD.into(),
        "jvn29" | "jvn-29" => von_neumann(),
        _ => return None,
    };
    RuleFile::parse((1..).zip(text.lines()), Allowance::default()).ok()
}

/// Writes the rule file of von Neumann's 29 states, from his Theory of Self-Reproducing Automata (1966), in Golly's
/// numbering.
fn von_neumann() -> String {
    let mut text =
        String::from("@RULE JvN29\n@TABLE\nn_states:29\nneighborhood:vonNeumann\nsymmetries:none\n");
    add_transitions(&mut text);
    let sensitised = ["S", "S0", "S1", "S00", "S01", "S10", "S11", "S000"];
    let mut looks: Vec<_> = (0..)
        .zip(sensitised)
        .map(|(i, name)| (format!("Sensitised {name}"), [255, 70 + 20 * i, 40]))
        .collect();
    let arrows = [
        ("Ordinary", [80, 110, 240]),
        ("Excited ordinary", [90, 240, 130]),
        ("Special", [220, 70, 90]),
        ("Excited special", [230, 130, 255]),
    ];
    for (kind, colour) in arrows {
        let ways = (0..).zip(["east", "north", "west", "south"]);
        looks.extend(ways.map(|(i, way)| (format!("{kind} {way}"), colour.map(|part: u8| part - 12 * i))));
    }
    let confluent =
        [("00", [250, 160, 40]), ("01", [120, 220, 220]), ("10", [255, 250, 130]), ("11", [255, 255, 255])];
    looks.extend(confluent.map(|(name, colour)| (format!("Confluent {name}"), colour)));
    text += "@COLORS\n";
    (1..).zip(&looks).for_each(|(state, (_, [r, g, b]))| _ = writeln!(text, "{state} {r} {g} {b}"));
    text += "@NAMES\n0 Ground\n";
    (1..).zip(&looks).for_each(|(state, (name, _))| _ = writeln!(text, "{state} {name}"));
    text
}

/// The first state of the ordinary arrows. Each kind of arrow has four states, which point east, north, west and south,
/// and then the same four excited.
const ORDINARY: usize = 9;
const SPECIAL: usize = 17;
const CONFLUENT: usize = 25;
/// The direction, counted as the arrows' states are, in which an arrow points at a cell from its north, east, south and
/// west.
const INWARDS: [usize; 4] = [3, 2, 1, 0];
/// The state that each of the states up to 8 turns into without a pulse, and with one.
const CONSTRUCTION_STEPS: [(usize, usize); 9] =
    [(0, 1), (2, 3), (4, 5), (6, 7), (8, 11), (12, 17), (18, 19), (20, 25), (9, 10)];

fn add_transitions(text: &mut String) {
    let all = (0..29).map(|state| state.to_string()).collect::<Vec<_>>().join(",");
    for (side, inwards) in INWARDS.into_iter().enumerate() {
        _ = writeln!(text, "var any{side}={{{all}}}");
        let not_idle = all.split(',').filter(|state| **state != (ORDINARY + inwards).to_string());
        _ = writeln!(text, "var not_idle{side}={{{}}}", not_idle.collect::<Vec<_>>().join(","));
    }
    // This writes a row in which one side may be in a given state, and each other side is the variable named by
    // `others`.
    let mut row = |cell: usize, given: Option<(usize, usize)>, others: &str, next: usize| {
        let item = |side| {
            given.filter(|given| given.0 == side).map_or(format!("{others}{side}"), |it| it.1.to_string())
        };
        _ = writeln!(text, "{cell},{},{next}", [0, 1, 2, 3].map(item).join(","));
    };
    let pulses = |kind: usize| (0..4).map(move |side| (side, kind + 4 + INWARDS[side]));
    for (cell, (without, with)) in CONSTRUCTION_STEPS.into_iter().enumerate() {
        pulses(ORDINARY).chain(pulses(SPECIAL)).for_each(|pulse| row(cell, Some(pulse), "any", with));
        row(cell, None, "any", without);
    }
    for cell in ORDINARY..CONFLUENT {
        let (kind, other) = if cell < SPECIAL { (ORDINARY, SPECIAL) } else { (SPECIAL, ORDINARY) };
        let way = (cell - kind) % 4;
        pulses(other).for_each(|pulse| row(cell, Some(pulse), "any", 0));
        for (side, pulse) in pulses(kind).filter(|&(side, _)| INWARDS[side] != (way + 2) % 4) {
            for source in [pulse, CONFLUENT + 2, CONFLUENT + 3] {
                row(cell, Some((side, source)), "any", kind + 4 + way);
            }
        }
        row(cell, None, "any", kind + way);
    }
    for cell in CONFLUENT..CONFLUENT + 4 {
        let delayed = CONFLUENT + (cell - CONFLUENT) % 2 * 2;
        pulses(SPECIAL).for_each(|pulse| row(cell, Some(pulse), "any", 0));
        pulses(ORDINARY).for_each(|pulse| row(cell, Some(pulse), "not_idle", delayed + 1));
        row(cell, None, "any", delayed);
    }
}
