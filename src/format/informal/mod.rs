//! Boards as people type them for their own programs. They follow no standard, but nearly all are one of two things:
//! a [`grid`] of two symbols, or a list of [`pairs`]. A [`literal`] in JSON or source code is rewritten as either.
//!
//! A line is set aside only if the file confirms that it holds no cells. What could be read two ways is refused.

mod alphabet;
mod entries;
mod grid;
mod heading;
pub mod literal;
mod pairs;
mod picture;
mod row;
#[cfg(test)]
mod tests;
mod tokens;

use super::{FoundPattern, InputFormat, ReadOptions, TextLine};
use crate::rule::Rule;
use crate::{Error, Result};

/// Adds advice to the refusal of numbers that are no states of the rule that the grid was read in.
pub fn with_states_advice(refusal: Error, rule: &Rule) -> Error {
    let count = rule.states();
    if count == 2 {
        return refusal.advising_rule("; if the numbers are states, give their rule");
    }
    refusal.advising(&format!("; if the numbers are states, they need a rule with more than {count}"))
}

/// Reads a list of pairs, or else a grid.
pub fn read(lines: &[TextLine], reading: ReadOptions) -> Option<Result<FoundPattern>> {
    let unindexed = heading::without_index(lines);
    let lines = unindexed.as_deref().unwrap_or(lines);
    let list = (reading.from != Some(InputFormat::Grid)).then(|| pairs::read(lines, reading)).flatten();
    let may_be_grid = matches!(reading.from, None | Some(InputFormat::Grid));
    let mut outcome = list.or_else(|| may_be_grid.then(|| grid::read(lines, reading))?)?;
    if let (Ok(FoundPattern { loaded, .. }), Some(_)) = (&mut outcome, &unindexed) {
        loaded.notes.push("the first column is read as row numbers".into());
        loaded.left_out.push("its row numbers".into());
    }
    Some(outcome)
}

/// Says why text that is no board is refused, if it looks like code or like rows within a drawn border.
pub fn explain_damage(lines: &[TextLine]) -> Option<Error> {
    const BARS: [char; 3] = ['|', '│', '║'];
    let is_bordered = |line: &TextLine| {
        let within = line.text.trim().strip_prefix(BARS).and_then(|rest| rest.strip_suffix(BARS));
        within.is_some_and(|cells| !cells.contains(BARS))
    };
    let Some(pair) = lines.windows(2).find(|pair| pair.iter().all(is_bordered)) else {
        return literal::explain_damage(lines);
    };
    Some(pair[0].fault("a border is drawn round the rows; remove it and leave only the cells"))
}
