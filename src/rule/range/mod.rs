//! Larger than Life: a cell goes by a count over a wide neighbourhood, and may age as in Generations.

mod catagolue;
mod notation;
mod shape;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{BitRule, generations};
use crate::topology::{Seams, Topology};
use crate::{Error, Result};
use notation::RangeNotation;
use shape::RangeShape;

/// The counts that let a cell in state 0 be born, and one in state 1 survive. The lists are indexed by that state, and
/// each is in order.
type CountsByState = [Vec<RangeInclusive<i64>>; 2];

/// A Larger than Life rule. Two are equal if their spellings are.
pub struct RangeRule {
    pub(super) spelling: String,
    pub range: usize,
    pub last_state: u8,
    /// The weight of each cell in the whole square within range, row by row.
    pub weights: Vec<i8>,
    /// What a cell in each state adds to a count, times its weight. Empty space adds nothing.
    pub values: Vec<i8>,
    /// The counts that step the stored cells from an even and from an odd generation, as in [`BitRule::phases`].
    pub phases: [CountsByState; 2],
    /// The count that empty space has in the rule as written. Adding it to [`Self::count`] gives the written count.
    pub empty_count: i64,
    /// Whether empty space comes alive.
    pub has_b0: bool,
    /// The same rule as a table, if it has two states and range 1.
    pub(super) bits: Option<BitRule>,
}

impl PartialEq for RangeRule {
    fn eq(&self, other: &Self) -> bool {
        self.spelling == other.spelling
    }
}

impl Eq for RangeRule {}

impl Hash for RangeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.spelling.hash(state);
    }
}

fn includes(counts: &[RangeInclusive<i64>], count: i64) -> bool {
    counts.iter().any(|interval| interval.contains(&count))
}

/// Returns all the counts that are not in the list, up to a size that no count reaches.
fn complement(counts: &[RangeInclusive<i64>]) -> Vec<RangeInclusive<i64>> {
    let starts = [-(1 << 40)].into_iter().chain(counts.iter().map(|interval| interval.end() + 1));
    starts
        .zip(counts.iter().map(|interval| interval.start() - 1).chain([1 << 40]))
        .map(|(a, b)| a..=b)
        .collect()
}

/// Rewrites the counts for a generation whose stored cells are the dead ones. `full` is the count where all are alive.
fn inverted([birth, survival]: &CountsByState, full: i64) -> CountsByState {
    [survival, birth]
        .map(|counts| counts.iter().rev().map(|it| full - it.end()..=full - it.start()).collect())
}

/// Reads text without spaces. Returns `None` if the text is in some other notation.
pub(super) fn parse(text: &str) -> Option<Result<Arc<RangeRule>>> {
    let notation = RangeNotation::parse(&text.to_ascii_uppercase())?.map_err(Error::invalid);
    Some(notation.and_then(RangeNotation::spellable).and_then(RangeRule::new).map(Arc::new))
}

impl RangeRule {
    fn new(notation: RangeNotation) -> Result<Self> {
        let spelling = notation.to_string();
        let RangeNotation { range, states, counts_itself, survival, birth, shape } = notation;
        let shape = RangeShape::parse(&shape, range, states, counts_itself)?;
        let (most, total) =
            (shape.highest_count(), shape.weights.iter().copied().map(i64::from).sum::<i64>());
        if let Some(counts) = birth.iter().chain(&survival).find(|counts| *counts.end() > most) {
            let fault = format!("a count is at most {most} in this shape, not {}", counts.end());
            return Err(Error::invalid(fault));
        }
        let RangeShape { weights, values } = shape;
        let empty_count = total * i64::from(values[0]);
        let values: Vec<i8> = values.iter().map(|&value| value as i8 - values[0] as i8).collect();
        let counts: CountsByState = [birth, survival].map(|counts| {
            counts.iter().map(|it| it.start() - empty_count..=it.end() - empty_count).collect()
        });
        let (has_b0, full) = (includes(&counts[0], 0), total * i64::from(values[1]));
        if has_b0 && states > 2 {
            let fault = "with more than two states, empty space must stay empty, so there can be no B0";
            return Err(Error::invalid(fault));
        }
        let negated = |counts: &CountsByState| counts.each_ref().map(|counts| complement(counts));
        let phases = match (has_b0, includes(&counts[1], full)) {
            (false, _) => [counts.clone(), counts.clone()],
            (true, true) => [(); 2].map(|()| negated(&inverted(&counts, full))),
            (true, false) => [negated(&counts), inverted(&counts, full)],
        };
        let bits = (range == 1 && states == 2).then(|| {
            BitRule::from_fn(|cells| {
                let count: i64 =
                    (0..9).map(|i| i64::from(cells >> (8 - i) & 1) * i64::from(weights[i])).sum();
                includes(&counts[usize::from(cells >> 4 & 1)], count * i64::from(values[1]))
            })
        });
        let last_state = (states - 1) as u8;
        Ok(Self { spelling, range, last_state, weights, values, phases, empty_count, has_b0, bits })
    }

    /// Whether even and odd generations follow different counts, because the background flashes.
    pub fn strobes(&self) -> bool {
        self.phases[0] != self.phases[1]
    }

    /// Returns the weighted count round a cell, less [`Self::empty_count`]. `state_at` is as for
    /// [`super::Transition::next`].
    pub fn count(&self, state_at: impl Fn(i32, i32) -> u8) -> i64 {
        let reach = self.range as i32;
        let places = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
        let counted = places.zip(&self.weights).filter(|(_, weight)| **weight != 0);
        counted
            .map(|((x, y), &weight)| i64::from(weight) * i64::from(self.values[usize::from(state_at(x, y))]))
            .sum()
    }

    pub(super) fn next(&self, odd: bool, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let state = state_at(0, 0);
        let lives =
            state < 2 && includes(&self.phases[usize::from(odd)][usize::from(state)], self.count(state_at));
        generations::next(state, lives, self.last_state)
    }

    /// Returns the grid that a written suffix means. Golly widens a side that is too short, even an endless one.
    pub(super) fn widened(&self, grid: Topology) -> Result<Topology> {
        let [width, height] =
            [grid.width(), grid.height()].map(|side| side.unwrap_or(0).max(2 * self.range as u32));
        let widened = match grid.seams() {
            Seams::Walls if !grid.is_plane() => Topology::walled(width, height),
            Seams::Wrapped => Topology::torus(width, height),
            _ => grid,
        };
        self.check_grid(widened).map(|()| widened)
    }

    pub(super) fn check_grid(&self, grid: Topology) -> Result<()> {
        let least = 2 * self.range as u32;
        if grid.seams() == Seams::Twisted {
            Err(Error::unsupported(
                "Larger than Life runs only on the plane, on a plain torus and within walls",
            ))
        } else if !grid.is_plane() && grid.width().min(grid.height()) < Some(least) {
            let range = self.range;
            Err(Error::invalid(format!(
                "a rule of range {range} needs a board with two sides of at least {least} cells"
            )))
        } else {
            Ok(())
        }
    }
}
