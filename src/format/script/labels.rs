//! Labels: words that stand at a place on the board, and are no part of its cells.

use std::ops::{Range, RangeInclusive};

use super::words::ScriptReader;
use crate::base::text::printable;

const ALWAYS: RangeInclusive<f64> = 0.0..=f64::MAX;
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 120;

/// A text on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The cell that the middle of the text is on in generation 0. It need not be a whole number.
    place: [f64; 2],
    /// The text as the script has it, without its quotes.
    written: String,
    /// The cells that the label moves in each generation.
    velocity: [f64; 2],
    /// The generations in which the label shows.
    generations: RangeInclusive<f64>,
}

/// Spells a number with no more digits than a place needs.
pub(super) fn spelled(number: f64) -> String {
    ((number * 1e4).round() / 1e4 + 0.0).to_string()
}

impl Label {
    /// Makes a label that always shows, and stays where it is. Only `\n` and `#G` have a meaning in the text.
    pub fn new(place: [f64; 2], text: &str) -> Self {
        let escaped = printable(text.trim()).replace('\\', "\\\\").replace('"', "\\\"").replace('#', "##");
        let written = escaped.replace("\\\\n", "\\n").replace("##G", "#G");
        Self { place, written, velocity: [0.0; 2], generations: ALWAYS }
    }

    /// Returns the text as it would be typed for [`Self::new`].
    pub fn typed(&self) -> String {
        self.written.replace("##", "#").replace("\\\"", "\"").replace("\\\\", "\\")
    }

    /// Returns the cell that the label is on in a generation, unless it is hidden then.
    pub fn place_at(&self, generation: f64) -> Option<[f64; 2]> {
        let place = [0, 1].map(|axis| self.place[axis] + self.velocity[axis] * generation);
        Some(place)
            .filter(|place| self.generations.contains(&generation) && place.iter().all(|it| it.is_finite()))
    }

    /// Returns the lines of the text, cut to a size that can be shown. `#G` in a script stands for the generation.
    pub fn lines(&self, generation: f64) -> Vec<String> {
        let (mut text, mut symbols) = (String::new(), self.written.chars().peekable());
        while let Some(symbol) = symbols.next() {
            match (symbol, symbols.peek()) {
                ('\\', Some('n')) => text.push('\n'),
                ('\\', Some(&next @ ('\\' | '"'))) | ('#', Some(&next @ '#')) => text.push(next),
                ('#', Some('G')) => text += &generation.to_string(),
                _ => {
                    text.push(symbol);
                    continue;
                }
            }
            symbols.next();
        }
        text.lines().take(MOST_LINES).map(|line| line.trim().chars().take(LONGEST_LINE).collect()).collect()
    }

    /// Writes the label as a script. Unless the scripts before it `end_plain`, their settings are undone first.
    pub(super) fn command(&self, zoom: f64, end_plain: bool) -> String {
        let reset = if end_plain { "" } else { "LABELT ALL LABELTRACK FIXED " };
        // LifeViewer writes a zoom below 1 as the negative of its inverse.
        let zoom = if zoom < 1.0 { (-1.0 / zoom).max(-16.0) } else { zoom.min(64.0) };
        let [x, y, zoom] = [self.place[0], self.place[1], zoom.round()].map(spelled);
        format!("[[ {reset}LABEL {x} {y} {zoom} \"{}\" ]]", self.written)
    }
}

/// The labels of some scripts.
pub(super) struct ListedLabels {
    /// Each label, with the indexes of its words.
    pub labels: Vec<(Label, Range<usize>)>,
    /// Whether a label after these would always show, and stay where it is.
    pub ends_plain: bool,
}

pub(super) fn listed_in(comments: &[String]) -> ListedLabels {
    let (mut reader, mut labels) = (ScriptReader::of(comments), Vec::new());
    let (mut velocity, mut generations) = ([0.0; 2], ALWAYS);
    while let Some(command) = reader.command() {
        match command {
            "LABELTRACK" => velocity = reader.pair().unwrap_or_default(),
            "LABELT" => generations = reader.pair().map_or(ALWAYS, |[first, last]| first..=last),
            "LABEL" => {
                let (first, place) = (reader.at - 1, reader.pair());
                reader.numbers();
                reader.skip("FIXED");
                let text = reader.take(|word| word.strip_prefix('"'));
                let label = place.zip(text).map(|(place, text)| {
                    let written = text.strip_suffix('"').unwrap_or(text).into();
                    Label { place, written, velocity, generations: generations.clone() }
                });
                labels.extend(label.map(|label| (label, first..reader.at)));
            }
            _ => {}
        }
    }
    ListedLabels { labels, ends_plain: velocity == [0.0; 2] && generations == ALWAYS }
}
