//! The ways to turn an object round or over that make no difference to a rule.

use super::Point;
use crate::rule::BitRule;

/// A rotation or a reflection about the origin: where it takes a step right, and a step down.
#[derive(Clone, Copy, PartialEq)]
pub struct Turn(Point, Point);

impl Turn {
    pub const NONE: Self = Self(Point { x: 1, y: 0 }, Point { x: 0, y: 1 });
    const DIAGONAL_MIRROR: Self = Self(Self::NONE.1, Self::NONE.0);

    pub fn apply(self, Point { x, y }: Point) -> Point {
        Point { x: x * self.0.x + y * self.1.x, y: x * self.0.y + y * self.1.y }
    }

    /// Sorted again.
    pub fn apply_to_all(self, cells: &[Point]) -> Vec<Point> {
        let mut turned: Vec<Point> = cells.iter().map(|&cell| self.apply(cell)).collect();
        turned.sort_unstable();
        turned
    }

    fn then(self, next: Self) -> Self {
        Self(next.apply(self.0), next.apply(self.1))
    }

    pub fn is_mirror(self) -> bool {
        self.0.x * self.1.y < self.0.y * self.1.x
    }

    fn is_kept_by(self, rule: &BitRule, seen: u16) -> bool {
        let bit = |cell: Point| 1 << (4 - cell.x - 3 * cell.y);
        (0..512).all(|cells| {
            let live = Point::ORIGIN.square().filter(|&cell| cells & seen & bit(cell) != 0);
            rule.next(live.map(|cell| bit(self.apply(cell))).sum()) == rule.next(cells)
        })
    }
}

/// A group of turns.
#[derive(Clone, Copy, PartialEq)]
pub enum Symmetry {
    None,
    Square,
    /// Hexagons are drawn skewed: a cell's neighbours are all but those to its north-east and south-west.
    Hexagonal,
}

impl Symmetry {
    pub fn of(rule: &BitRule) -> Self {
        let hexagon = Self::Hexagonal.neighbourhood();
        if rule.is_isotropic() {
            Self::Square
        } else if Self::Hexagonal.turns().all(|turn| turn.is_kept_by(rule, hexagon)) {
            Self::Hexagonal
        } else {
            Self::None
        }
    }

    /// A cell and those that touch it, as the bits of a rule's table.
    pub fn neighbourhood(self) -> u16 {
        if self == Self::Hexagonal { 0b110_111_011 } else { 0b111_111_111 }
    }

    pub fn turns(self) -> impl Iterator<Item = Turn> + Clone {
        let (first, rotations, sides) = match self {
            Self::None => (Turn::NONE.0, 1, 1),
            Self::Square => (Point { x: 0, y: 1 }, 4, 2),
            Self::Hexagonal => (Point { x: 1, y: 1 }, 6, 2),
        };
        let rotation = Turn(first, Point { x: -1, y: 0 });
        let all_round =
            move |side| std::iter::successors(Some(side), move |turn: &Turn| Some(turn.then(rotation)));
        [Turn::NONE, Turn::DIAGONAL_MIRROR]
            .into_iter()
            .take(sides)
            .flat_map(move |side| all_round(side).take(rotations))
    }
}
