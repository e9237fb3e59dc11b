//! The turns that make no difference to a rule.

use super::{BitRule, FULL, Family, Rule};
use crate::cells::{Point, SplitMix64, Transform};

/// The number of neighbourhoods on which a rule table's symmetry is tested, since it has too many to try them all.
const TABLE_SAMPLES: u64 = 4096;

/// The group of transforms under which a two-state rule stays the same.
#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    None,
    Square,
    /// The symmetries of a hexagonal grid. It is drawn skewed: a cell's neighbours are all but those to its north-east
    /// and south-west.
    Hexagonal,
}

impl Symmetry {
    pub fn of(rule: &BitRule) -> Self {
        let holds = |group: &Self| {
            [group.rotation(), Transform::Transpose].into_iter().all(|turn| rule.is_symmetric_under(turn))
        };
        [Self::Square, Self::Hexagonal].into_iter().find(holds).unwrap_or(Self::None)
    }

    fn rotation(self) -> Transform {
        match self {
            Self::None => Transform::Identity,
            Self::Square => Transform::Rot90,
            Self::Hexagonal => Transform::Rot60,
        }
    }

    /// Returns a cell and those that touch it, as the bits of a neighbourhood.
    pub fn neighbourhood(self) -> u16 {
        if self == Self::Hexagonal { 0b110_111_011 } else { FULL }
    }

    /// Returns a neighbourhood under each transform of the group.
    pub(super) fn images(self, cells: u16) -> impl Iterator<Item = u16> {
        self.transforms().map(move |transform| neighbourhood_turner(transform)(cells))
    }

    /// Every transform in the group, the identity first.
    pub fn transforms(self) -> impl Iterator<Item = Transform> + Clone {
        let rotations = move |first: Transform| {
            let next = move |turn: &Transform| Some(turn.then(self.rotation())).filter(|&next| next != first);
            std::iter::successors(Some(first), next)
        };
        let mirror = (self != Self::None).then_some(Transform::Transpose);
        [Transform::Identity].into_iter().chain(mirror).flat_map(rotations)
    }
}

/// Gives a function that turns a neighbourhood. Cells that the turn takes out of the 3x3 square are dropped.
fn neighbourhood_turner(transform: Transform) -> impl Fn(u16) -> u16 {
    let targets: [u16; 9] = std::array::from_fn(|bit| {
        let to = transform.apply(Point { x: 1 - bit as i32 % 3, y: 1 - bit as i32 / 3 });
        if to.length() > 1 { 0 } else { 1 << (4 - to.x - 3 * to.y) }
    });
    move |cells| (0..9).map(|bit| (cells >> bit & 1) * targets[bit]).sum()
}

impl BitRule {
    /// Returns a neighbourhood in all its rotations and mirror images.
    pub fn orientations(cells: u16) -> [u16; 8] {
        Transform::ALL.map(|transform| neighbourhood_turner(transform)(cells))
    }

    pub fn is_symmetric_under(&self, transform: Transform) -> bool {
        let turned = neighbourhood_turner(transform);
        (0..=FULL).all(|cells| self.next(turned(cells)) == self.next(cells))
    }
}

impl Rule {
    /// Whether a neighbourhood has the same outcome after one of [`Transform::ALL`] as before it.
    pub(crate) fn is_symmetric_under(&self, transform: Transform) -> bool {
        let source = |place: usize, side: usize| {
            let (x, y) = transform.sources(side)(place % side, place / side);
            y * side + x
        };
        match self.family() {
            Family::TwoStates(bits)
            | Family::Marked(bits, _)
            | Family::Generations(bits, _)
            | Family::Investigator(bits) => bits.is_symmetric_under(transform),
            Family::Alternating(tables, _) => tables.iter().all(|bits| bits.is_symmetric_under(transform)),
            Family::Range(rule) => {
                let (weights, side) = (&rule.weights, 2 * rule.range + 1);
                (0..weights.len()).all(|place| weights[source(place, side)] == weights[place])
            }
            Family::Table(rule) => {
                let places: [usize; 9] = std::array::from_fn(|place| source(place, 3));
                // Half of the cells are empty, as most lines of a table speak of few neighbours.
                let mut generator = SplitMix64(0);
                let mut state = |_| {
                    let noise = generator.word();
                    ((noise >> 63) * (noise >> 32 & 0xffff) % self.states() as u64) as u8
                };
                (0..TABLE_SAMPLES).all(|_| {
                    let square: [u8; 9] = std::array::from_fn(&mut state);
                    rule.lookup.next(places.map(|from| square[from])) == rule.lookup.next(square)
                })
            }
        }
    }
}
