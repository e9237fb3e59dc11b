//! Changes the scripts in a document's comments, and leaves the rest of each comment as it is.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::labels::{self, Label};
use super::words::{ScriptReader, WordChanges};

/// Moves the places that scripts name along with cells that have moved by so much.
pub fn shift(comments: &mut Vec<String>, dx: &BigInt, dy: &BigInt) {
    let by = [dx, dy].map(|part| part.to_f64().unwrap_or(0.0));
    move_places(comments, by, by);
}

/// Moves labels, arrows and polygons by one offset, and the camera's places by another.
pub fn move_places(comments: &mut Vec<String>, drawn: [f64; 2], camera: [f64; 2]) {
    let (mut reader, mut changes) = (ScriptReader::of(comments), WordChanges::default());
    while let Some(command) = reader.command() {
        let (first, numbers) = (reader.at, reader.numbers());
        let (count, by) = match command {
            "X" => (1, camera),
            "Y" => (1, [camera[1]; 2]),
            "LABEL" => (2, drawn),
            "ARROW" => (4, drawn),
            // The last number of a polygon is its zoom.
            "POLYLINE" | "POLYFILL" => (numbers.len().saturating_sub(1) / 2 * 2, drawn),
            _ => continue,
        };
        for (at, number) in numbers.iter().enumerate().take(count).filter(|(at, _)| by[at % 2] != 0.0) {
            changes.replace(first + at, labels::spelled(number + by[at % 2]));
        }
    }
    changes.apply(comments);
}

/// Returns comments without the label at the index `old`, and with a `new` one. `zoom` is the size of a cell, in pixels,
/// at which that was written.
pub fn relabelled(comments: &[String], old: Option<usize>, new: Option<Label>, zoom: f64) -> Vec<String> {
    let (mut comments, mut changes) = (comments.to_vec(), WordChanges::default());
    let listed = labels::listed_in(&comments);
    old.and_then(|old| listed.labels.get(old))
        .into_iter()
        .for_each(|(_, words)| changes.remove(words.clone()));
    changes.apply(&mut comments);
    comments.extend(new.map(|label| label.command(zoom, listed.ends_plain)));
    comments
}

/// Returns what the comments say to people, which is all but their scripts.
pub fn prose_of(comments: &[String]) -> Vec<String> {
    let (mut comments, mut changes) = (comments.to_vec(), WordChanges::default());
    changes.remove(0..ScriptReader::of(&comments).words.len());
    changes.apply(&mut comments);
    comments
}
