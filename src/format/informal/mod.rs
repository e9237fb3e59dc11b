//! Boards as people type them for their own programs. They follow no standard, but nearly all are one of two things:
//! a [`grid`] of two symbols, or a list of [`pairs`]. A [`literal`] in JSON or source code is rewritten as either.
//!
//! What is a judgement is said in a note, and what could be read two ways is refused.

mod alphabet;
mod cell_line;
mod drawing;
pub mod grid;
mod heading;
pub mod literal;
pub mod pairs;
mod row;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod tokens;

use super::Line;

/// Lines that were made from others, and keep their numbers.
#[derive(Default)]
struct Rewritten {
    text: String,
    /// Where each line ends in the text, and its number.
    ends: Vec<(usize, usize)>,
}

impl Rewritten {
    /// Makes a line of the text that was added since the last.
    fn end_line(&mut self, number: usize) {
        self.ends.push((self.text.len(), number));
    }

    fn lines(&self) -> Vec<Line<'_>> {
        let mut start = 0;
        let line =
            |&(end, number)| Line { number, text: &self.text[std::mem::replace(&mut start, end)..end] };
        self.ends.iter().map(line).collect()
    }

    /// With its lines.
    fn bytes(&self) -> usize {
        self.text.len() + self.ends.len() * (size_of::<(usize, usize)>() + size_of::<Line>())
    }
}
