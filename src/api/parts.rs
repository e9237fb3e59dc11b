//! The library's view of a part: its pattern, its ports and its figures.

use std::str::FromStr;

use serde::Serialize;
use serde_json::{Value, json};

use crate::circuit::{self, Part, PlacedPart, Pose, Signal, SignalKind};
use crate::format::Document;
use crate::shape::{self, Extent};
use crate::{Error, Pattern, Result};

/// A signal where it goes into a part or comes out of it. Places and generations are those of the part's pattern.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Port {
    /// Whether the signal is a glider or a Herschel.
    pub signal: SignalKind,
    /// A point of the compass with north up, such as `SE` for a glider or `E` for a Herschel.
    pub heading: String,
    /// Whether the signal is the mirror image of the Herschel `o$obo$3o$2bo!`, which heads east.
    pub mirrored: bool,
    /// The signal's first live column.
    pub x: i64,
    /// The signal's first live row.
    pub y: i64,
    /// The generation in which the signal is there.
    pub generation: i64,
    /// The signal's shape in that generation.
    pub rle: String,
}

impl Port {
    pub(crate) fn of(signal: Signal) -> Self {
        let (corner, words) = (Extent::of(&signal.points()).first, signal.heading_in_words().to_uppercase());
        Self {
            signal: signal.kind,
            heading: words.split('-').flat_map(|word| word.chars().next()).collect(),
            mirrored: signal.is_mirrored(),
            x: corner.x.into(),
            y: corner.y.into(),
            generation: signal.generation,
            rle: signal.rle(),
        }
    }

    /// Returns the signal's cells in their place.
    ///
    /// # Errors
    /// Fails if `rle` has been changed to something that is not RLE.
    pub fn pattern(&self) -> Result<Pattern> {
        self.rle.parse::<Pattern>()?.move_to(self.x, self.y)
    }
}

impl Part {
    /// Lists the built-in parts.
    pub fn built_in() -> Vec<Self> {
        circuit::built_in_parts().into()
    }

    /// Takes a pattern whose comments declare its ports, and runs it to check them. The cells of a built-in part need
    /// no comments, and may be turned.
    ///
    /// # Errors
    /// Fails if the pattern declares no input, or does not do what it declares.
    pub fn of(pattern: &Pattern) -> Result<Self> {
        circuit::declared(pattern.document())?.ok_or_else(|| {
            Error::invalid(
                "this is no part: it is not built in, and has no comment such as \
                 `In: bo$2bo$3o! at (-6, -6)`",
            )
        })
    }

    /// Returns the part alone, with its top-left corner at (0, 0) and comments that declare its ports.
    pub fn pattern(&self) -> Pattern {
        let placed = self.at_corner();
        let repeat_time = self.stated_repeat_time().map(|time| format!("Repeat time: {time}."));
        let comments = circuit::declaration(&placed).into_iter().chain(repeat_time).collect();
        let cells = shape::to_cells(&placed.points_at(0), &Default::default());
        Pattern::of(Document { name: Some(self.name().into()), comments, ..Document::untitled(cells) })
    }

    fn at_corner(&self) -> PlacedPart {
        self.at(Pose::moving(self.unmoved().extent().first).inverse())
    }

    /// Returns the signal that goes in.
    pub fn input(&self) -> Port {
        Port::of(self.at_corner().input())
    }

    /// Lists the signals that come out. A chain goes on from the first.
    pub fn outputs(&self) -> Vec<Port> {
        self.at_corner().outputs().into_iter().map(Port::of).collect()
    }

    /// Lists the gliders that escape besides the outputs, each in the generation from which it flies free.
    pub fn spare_gliders(&self) -> Vec<Port> {
        self.at_corner().spare_gliders().into_iter().map(Port::of).collect()
    }

    /// Returns the field `part` of `gol patterns --json`.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(crate) fn json(&self) -> Value {
        json!({
            "input": self.input(), "outputs": self.outputs(), "spare_gliders": self.spare_gliders(),
            "delay": self.delay(), "repeat_time": self.repeat_time(), "period": self.period(),
        })
    }
}

/// A part parses from a built-in name, or from the text of a file that declares it.
impl FromStr for Part {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::of(&text.parse()?)
    }
}
