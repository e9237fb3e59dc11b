//! What a rule's states are called, and their colours.

use super::table::looks::blended;
use super::{Family, Rule};

const EMPTY_COLOUR: [u8; 3] = [48, 48, 48];
const RED: [u8; 3] = [255, 0, 0];
const YELLOW: [u8; 3] = [255, 255, 0];

/// The name and colour of each state of Super. The first seven are History's, in the colours that people know them by.
const MARKERS: [(&str, [u8; 3]); 26] = [
    ("Dead", EMPTY_COLOUR),
    ("Alive", [0, 255, 0]),
    ("Trail", [0, 0, 128]),
    ("Marked, alive", [216, 255, 216]),
    ("Marked, dead", RED),
    ("Start, alive", YELLOW),
    ("Wall", [96, 96, 96]),
    ("Second mark, alive", [255, 140, 200]),
    ("Second mark, dead", [140, 20, 70]),
    ("First colour, alive", [0, 200, 255]),
    ("First colour's trail", [0, 70, 110]),
    ("Second colour, alive", [255, 170, 60]),
    ("Second colour's trail", [110, 60, 0]),
    ("Alive with no trail", [240, 240, 240]),
    ("Label, fading", [150, 150, 110]),
    ("Violet, no trail", [180, 130, 255]),
    ("Label that life erases", [200, 200, 150]),
    ("Lime, no trail", [190, 255, 90]),
    ("Label, sparked", [255, 220, 170]),
    ("Rose, no trail", [255, 110, 110]),
    ("Label that a spark lights", [110, 110, 170]),
    ("Teal, no trail", [70, 230, 200]),
    ("Label, cooling", [170, 110, 110]),
    ("Sky, no trail", [150, 190, 255]),
    ("Label that life sparks", [110, 170, 110]),
    ("Magenta, no trail", [255, 60, 255]),
];

/// The name and colour of each state of Investigator. A state that is "on" counts as a live neighbour.
const INVESTIGATOR: [(&str, [u8; 3]); 21] = [
    ("Dead", EMPTY_COLOUR),
    ("Alive", [0, 236, 90]),
    ("Killer, on", [0, 200, 255]),
    ("Killer, off", [255, 40, 40]),
    ("Fixed, on", [255, 255, 255]),
    ("Fixed, off", [100, 100, 100]),
    ("Blinking killer, on", [255, 70, 255]),
    ("Blinking killer, off", [120, 30, 150]),
    ("Egg, on", [255, 255, 60]),
    ("Egg, off", [190, 160, 20]),
    ("Blinking, on", [70, 170, 70]),
    ("Blinking, off", [20, 100, 30]),
    ("Blinking egg, on", [255, 160, 50]),
    ("Blinking egg, off", [170, 80, 10]),
    ("Inverter", [60, 80, 255]),
    ("Catalyst", [200, 200, 210]),
    ("Killing catalyst", [145, 145, 155]),
    ("On for births", [255, 160, 190]),
    ("On for survival", [150, 30, 100]),
    ("Blinking, on for births", [110, 190, 190]),
    ("Blinking, on for survival", [20, 110, 120]),
];

impl Rule {
    /// Returns the colour of each state, unless the rule has two states and leaves their colours to the theme.
    pub(crate) fn colours(&self) -> Option<Vec<[u8; 3]>> {
        let states = self.states();
        let blend =
            |from, to, state| if state == 0 { EMPTY_COLOUR } else { blended(from, to, state, states) };
        let colour = |state: usize| match &self.0 {
            Family::Marked(..) => MARKERS[state].1,
            Family::Investigator(_) => INVESTIGATOR[state].1,
            Family::Range(_) => blend(YELLOW, RED, state),
            Family::Table(rule) => rule.looks[state].colour.unwrap_or(blend(RED, YELLOW, state)),
            Family::TwoStates(_) | Family::Generations(..) | Family::Alternating(..) => {
                blend(RED, YELLOW, state)
            }
        };
        let has_own =
            matches!(&self.0, Family::Table(rule) if rule.looks.iter().any(|state| state.colour.is_some()));
        (states > 2 || has_own).then(|| (0..states).map(colour).collect())
    }

    pub(crate) fn state_name(&self, state: u8) -> String {
        match (&self.0, usize::from(state)) {
            (Family::Marked(..), state) => MARKERS[state].0.into(),
            (Family::Investigator(_), state) => INVESTIGATOR[state].0.into(),
            (Family::Table(rule), state) => {
                rule.looks[state].name.clone().unwrap_or_else(|| format!("State {state}"))
            }
            (_, 0) => "Dead".into(),
            (_, 1) => "Alive".into(),
            _ if self.states() == 3 => "Dying".into(),
            (_, state) => format!("Dying, {} of {}", state - 1, self.states() - 2),
        }
    }
}
