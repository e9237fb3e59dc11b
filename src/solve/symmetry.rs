//! The symmetries that a solution can be asked to have.

use std::fmt;
use std::str::FromStr;

use crate::base::text::name_key;
use crate::cells::Transform;
use crate::shape::{Extent, Point, TwoStateRule};
use crate::{Error, Result};

/// A group of turns and mirrors about the middle of a box, which leave a solution as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SolutionSymmetry(usize);

/// Each group's name, and its transforms other than the identity.
const GROUPS: [(&str, &[Transform]); 9] = [
    ("none", &[]),
    ("mirror", &[Transform::FlipX]),
    ("diagonal", &[Transform::Transpose]),
    ("two-mirrors", &[Transform::FlipX, Transform::FlipY, Transform::Rot180]),
    ("four-mirrors", Transform::ALL.split_at(1).1),
    ("flipy", &[Transform::FlipY]),
    ("two-diagonals", &[Transform::Transpose, Transform::Antitranspose, Transform::Rot180]),
    ("rot180", &[Transform::Rot180]),
    ("rot90", &[Transform::Rot90, Transform::Rot180, Transform::Rot270]),
];

impl SolutionSymmetry {
    pub const NONE: Self = Self(0);
    pub const MIRROR: Self = Self(1);
    pub const DIAGONAL: Self = Self(2);
    pub const TWO_MIRRORS: Self = Self(3);
    pub const FOUR_MIRRORS: Self = Self(4);

    pub fn names() -> [&'static str; 9] {
        GROUPS.map(|(name, _)| name)
    }

    /// Returns the transforms other than the identity.
    pub fn transforms(self) -> &'static [Transform] {
        GROUPS[self.0].1
    }

    pub fn swaps_axes(self) -> bool {
        self.transforms().iter().any(|transform| transform.swaps_axes())
    }

    /// Whether a pattern with this symmetry still has it, about the same axes, after a move.
    pub fn keeps(self, shift: Point) -> bool {
        self.transforms().iter().all(|transform| transform.apply(shift) == shift)
    }

    /// Whether a pattern keeps this symmetry as it runs in a rule.
    pub fn suits(self, rule: &TwoStateRule) -> bool {
        self.transforms().iter().all(|&transform| rule.bits().is_symmetric_under(transform))
    }

    /// Returns how many of a strip's columns can be chosen freely.
    pub fn free_columns(self, width: u32) -> u32 {
        if self == Self::MIRROR { width.div_ceil(2) } else { width }
    }

    /// Lists a cell's images about the middle of a box, which must be square if the symmetry swaps the axes.
    pub fn images(self, cell: Point, about: Extent) -> Vec<Point> {
        self.transforms().iter().map(|&transform| about.image(cell, transform)).collect()
    }

    /// Whether sorted cells have this symmetry about the middle of their own box.
    pub fn holds_for(self, cells: &[Point]) -> bool {
        let at_origin = crate::shape::at_origin;
        self.transforms()
            .iter()
            .all(|transform| at_origin(&transform.apply_to_all(cells)) == at_origin(cells))
    }
}

impl FromStr for SolutionSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanted = Some(name_key(text)).filter(|key| key != "flipx").unwrap_or_else(|| "mirror".into());
        Self::names().iter().position(|name| name_key(name) == wanted).map(Self).ok_or_else(|| {
            let (given, names) = (Error::excerpt(text), Self::names().join(", "));
            Error::invalid(format!("`{given}` is not a symmetry of the solver: choose {names}"))
        })
    }
}

impl fmt::Display for SolutionSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GROUPS[self.0].0)
    }
}
