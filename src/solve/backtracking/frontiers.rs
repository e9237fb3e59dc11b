//! What the rest of a search depends on, once the layers before some layer are decided.

use crate::solve::network::{Assignment, FIRST_VARIABLE, Network, Variable};

/// The most words in a key. Wider frontiers hardly ever come twice.
const MOST_KEY_WORDS: usize = 5;

/// The *frontier* of each layer: the variables of earlier layers that share a constraint or a test with a later one.
///
/// Two partial solutions with the same values there can be completed in just the same ways.
pub struct Frontiers {
    of_layer: Vec<Vec<Variable>>,
    /// The number of words in a key, or 0 if the frontiers are too wide to be worth remembering.
    pub key_words: usize,
}

impl Frontiers {
    pub fn of(network: &Network) -> Self {
        let key_words = 1 + network.widest_frontier().div_ceil(64);
        if key_words > MOST_KEY_WORDS {
            return Self { of_layer: Vec::new(), key_words: 0 };
        }
        let mut of_layer = vec![Vec::new(); network.layers.last().map_or(0, |last| *last as usize + 1)];
        let spans = network.layers.iter().zip(network.last_layers_reached());
        for (variable, (&own, last)) in (0..).zip(spans).skip(FIRST_VARIABLE as usize) {
            of_layer[own as usize + 1..last as usize + 1]
                .iter_mut()
                .for_each(|frontier| frontier.push(variable));
        }
        Self { of_layer, key_words }
    }

    /// Appends the key of a partial solution whose layers before `layer` are decided, and whose `open_tests` are not.
    #[inline]
    pub fn push_key(&self, keys: &mut Vec<u64>, layer: u32, open_tests: u32, assignment: &Assignment) {
        let end = keys.len() + self.key_words;
        keys.push(u64::from(layer) << 32 | u64::from(open_tests));
        let word = |some: &[Variable]| {
            some.iter().fold(0, |word, &it| word << 1 | u64::from(assignment.is_alive(it)))
        };
        keys.extend(self.of_layer[layer as usize].chunks(64).map(word));
        keys.resize(end, 0);
    }
}
