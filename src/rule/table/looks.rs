//! The `@COLORS` and `@NAMES` sections of a rule file. As in Golly, a line that makes no sense there changes nothing.

use super::SectionLine;
use crate::base::text::printable;

const LONGEST_NAME: usize = 60;

/// The colour and name that a rule file gives to one state, if any.
#[derive(Clone, Default)]
pub struct StateLooks {
    pub colour: Option<[u8; 3]>,
    pub name: Option<String>,
}

/// The colour of a state in an even blend from state 1 to the last.
pub fn blended(from: [u8; 3], to: [u8; 3], state: usize, states: usize) -> [u8; 3] {
    let (done, steps) = (state - 1, (states - 2).max(1));
    std::array::from_fn(|i| {
        ((usize::from(from[i]) * (steps - done) + usize::from(to[i]) * done) / steps) as u8
    })
}

pub fn read(states: usize, colours: &[SectionLine], names: &[SectionLine]) -> Vec<StateLooks> {
    let mut looks = vec![StateLooks::default(); states];
    for line in colours {
        let words = line.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match *words.map_while(|word| word.parse::<u8>().ok()).take(6).collect::<Vec<_>>() {
            [r, g, b, red, green, blue] => (1..states).for_each(|state| {
                looks[state].colour = Some(blended([r, g, b], [red, green, blue], state, states))
            }),
            [state, red, green, blue, ..] if usize::from(state) < states => {
                looks[usize::from(state)].colour = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    for (state, name) in names.iter().filter_map(|line| line.text.split_once([' ', '\t'])) {
        if let Some(looks) = state.parse().ok().and_then(|state: usize| looks.get_mut(state)) {
            looks.name = Some(printable(name.trim()).chars().take(LONGEST_NAME).collect());
        }
    }
    looks
}
