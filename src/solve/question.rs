//! What is asked of the solver.

use num_bigint::BigInt;

use super::speed::Motion;
use super::symmetry::SolutionSymmetry;
use super::template::Template;
use crate::base::limits::{SOLVED_CELLS, SOLVED_GENERATIONS, SOLVED_STILL_LIFE_CELLS, SOLVED_WIDTH};
use crate::base::text::grouped;

use crate::moment::Moment;
use crate::shape::{self, Extent, Point, TwoStateRule};
use crate::topology::Topology;
use crate::{Error, Result};

/// The subject of a refusal of a rule.
pub const PURPOSE: &str = "the solver";

/// A pattern to be found, where to look for it, and which of the solutions are wanted.
#[derive(Clone, PartialEq)]
pub struct Question {
    /// The rule, from the generation that a solution shows.
    pub rule: TwoStateRule,
    pub sought: Sought,
    /// The space that the pattern must keep to. Without one, the solver starts small and widens.
    pub space: Option<SearchSpace>,
    pub symmetry: SolutionSymmetry,
    pub goal: Goal,
}

/// The kind of pattern that is to be found.
#[derive(Clone, PartialEq)]
pub enum Sought {
    Parent(ParentTarget),
    /// A still life, an oscillator or a spaceship.
    Repeating(Motion),
    /// A still life that is one object, and has this many cells.
    StrictStillLife(u32),
}

/// The pattern that a parent must become.
#[derive(Clone, PartialEq)]
pub struct ParentTarget {
    /// The live cells in reading order, measured from `origin`, which is the corner of their box.
    pub cells: Vec<Point>,
    pub origin: (BigInt, BigInt),
    pub topology: Topology,
    pub generations: u32,
    /// The dead border round the cells' box that must come out right, if the rest of the board need not.
    pub checked_border: Option<u32>,
}

/// The space that a solution must keep to.
#[derive(Clone, PartialEq)]
pub enum SearchSpace {
    /// A box with its corner at the origin, which holds every phase.
    Box { width: u32, height: u32 },
    /// A strip of this many columns, and any number of rows.
    Width(u32),
    /// The box of a parent's target, grown by this much.
    Margin(u32),
    /// The box of a picture that fixes some cells.
    Like(Template),
}

/// Which of a question's solutions are wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Goal {
    /// Whether every solution is wanted, or with a ranking every one of the best. Otherwise one is enough.
    pub wants_all: bool,
    pub ranking: Option<Ranking>,
}

/// What makes one solution better than another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ranking {
    Fewest,
    Densest,
}

impl Goal {
    /// Whether the search ends at its first solution.
    pub fn is_first(self) -> bool {
        self == Self::default()
    }
}

impl ParentTarget {
    pub fn new(target: &Moment, generations: u32) -> Result<Self> {
        let live = target.live_cells();
        let bounds = live
            .bounds()
            .ok_or_else(|| Error::invalid("the pattern has no live cells to find a parent of"))?;
        let origin = (bounds.x, bounds.y);
        let cells = shape::list(&live, &origin).ok_or_else(too_large)?;
        Ok(Self { cells, origin, topology: target.topology, generations, checked_border: None })
    }

    /// The width and the height of the live cells' box.
    pub fn size(&self) -> Point {
        Extent::of(&self.cells).size()
    }

    pub fn is_on_board(&self, place: Point) -> bool {
        self.resolve(place) == Some(place)
    }

    /// Returns the board's cell that shows at a place on it or beside it, or `None` if that place is always dead.
    pub fn resolve(&self, place: Point) -> Option<Point> {
        let offset =
            |corner: &BigInt, side: Option<u32>| side.and_then(|_| i64::try_from(corner).ok()).unwrap_or(0);
        let (dx, dy) =
            (offset(&self.origin.0, self.topology.width()), offset(&self.origin.1, self.topology.height()));
        let (x, y) = self.topology.resolve(i64::from(place.x) + dx, i64::from(place.y) + dy)?;
        Some(Point { x: (x - dx) as i32, y: (y - dy) as i32 })
    }
}

impl Question {
    /// Asks for one pattern of a kind, of any size and symmetry.
    pub fn new(rule: TwoStateRule, sought: Sought) -> Self {
        Self { rule, sought, space: None, symmetry: SolutionSymmetry::NONE, goal: Goal::default() }
    }

    /// Asks for one parent of a moment, this many generations before it. If `is_box_only`, the cells outside the box
    /// of its live ones may come out as they will.
    pub fn parent(target: &Moment, generations: u32, is_box_only: bool) -> Result<Self> {
        let rule = TwoStateRule::of(target, PURPOSE)?.after(-i64::from(generations));
        let checked_border = is_box_only.then_some(0);
        Ok(Self::new(
            rule,
            Sought::Parent(ParentTarget { checked_border, ..ParentTarget::new(target, generations)? }),
        ))
    }

    /// The period and the shift of what is sought, unless that is a parent.
    pub fn motion(&self) -> Option<Motion> {
        match self.sought {
            Sought::Parent(_) => None,
            Sought::Repeating(motion) => Some(motion),
            Sought::StrictStillLife(_) => Some(Motion::STILL),
        }
    }

    /// Whether solutions count as one if they differ only in place, phase or orientation.
    pub fn counts_objects(&self) -> bool {
        !matches!(self.sought, Sought::Parent(_)) && !matches!(self.space, Some(SearchSpace::Like(_)))
    }

    /// The place on the board from which a solution's cells are measured.
    pub fn origin(&self) -> (BigInt, BigInt) {
        match &self.sought {
            Sought::Parent(target) => target.origin.clone(),
            _ => Default::default(),
        }
    }

    /// Puts a solution's cells on their board.
    pub fn moment_of(&self, cells: &[Point]) -> Moment {
        let topology = match &self.sought {
            Sought::Parent(target) => target.topology,
            _ => Topology::PLANE,
        };
        let (cells, generation) = (shape::to_cells(cells, &self.origin()), self.rule.is_odd_after(0).into());
        Moment { cells, rule: self.rule.to_rule(), topology, generation }
    }

    /// Returns what a parent must become. That is an empty board for any other question.
    pub fn target_moment(&self) -> Moment {
        let cells = if let Sought::Parent(target) = &self.sought { &target.cells[..] } else { &[] };
        Moment {
            generation: self.rule.is_odd_after(self.generations().into()).into(),
            ..self.moment_of(cells)
        }
    }

    /// Fails if the parts of the question do not go together, or it is too large.
    pub fn check(&self) -> Result<()> {
        use SearchSpace::*;
        let refuse = |text: &str| Err(Error::invalid(text));
        let shift = self.motion().map_or(Point::ORIGIN, |motion| motion.shift);
        match (&self.sought, &self.space) {
            (Sought::Parent(_), Some(Box { .. })) => return refuse("a parent takes a margin, and not a box"),
            (Sought::Repeating(_) | Sought::StrictStillLife(_), Some(Margin(_))) => {
                return refuse("only a parent takes a margin; give a box");
            }
            (_, Some(Width(_))) if shift == Point::ORIGIN => return refuse("only a spaceship takes a width"),
            (_, Some(Box { width: 0, .. } | Box { height: 0, .. } | Width(0))) => {
                return refuse("a box or a width must be at least 1 cell across");
            }
            (Sought::StrictStillLife(0), _) => return refuse("a still life has at least 1 cell"),
            (Sought::StrictStillLife(_), _) if self.goal.ranking.is_some() => {
                return refuse("the number of cells is given, so no solution has fewer or more");
            }
            (Sought::StrictStillLife(cells), None) if *cells > SOLVED_STILL_LIFE_CELLS => {
                let most = SOLVED_STILL_LIFE_CELLS;
                return Err(Error::limit(format!("a still life of more than {most} cells needs a box")));
            }
            (_, None | Some(Width(_))) if self.goal.ranking == Some(Ranking::Densest) => {
                return refuse("the densest pattern needs a box or a picture to fill");
            }
            _ => {}
        }
        self.check_generations()?;
        self.check_symmetry(shift)?;
        self.check_size()
    }

    /// The period of what is sought, or how far back a parent is.
    pub fn generations(&self) -> u32 {
        match &self.sought {
            Sought::Parent(target) => target.generations,
            _ => self.motion().map_or(1, |motion| motion.period),
        }
    }

    fn check_generations(&self) -> Result<()> {
        let generations = self.generations();
        if !(1..=SOLVED_GENERATIONS).contains(&generations) {
            let what = if self.motion().is_some() { "the period" } else { "the number of generations" };
            return Err(Error::limit(format!("{what} must be from 1 to {SOLVED_GENERATIONS}")));
        }
        if self.motion().is_some() && !(generations as usize).is_multiple_of(self.rule.background_period()) {
            let rule = Error::excerpt(&self.rule.to_string());
            return Err(Error::invalid(format!(
                "the background of {rule} flashes, so every period in it is even"
            )));
        }
        Ok(())
    }

    fn check_symmetry(&self, shift: Point) -> Result<()> {
        let (symmetry, is_in_strip) = (self.symmetry, matches!(self.space, Some(SearchSpace::Width(_))));
        let size = self.box_size().filter(|size| size.x != size.y);
        let fault = if !symmetry.keeps(shift) {
            "does not suit this speed: a ship that heads north can have mirror, and a diagonal one diagonal"
                .into()
        } else if let Some(Point { x, y }) = size.filter(|_| symmetry.swaps_axes()) {
            format!("needs a square, but the box is {x}x{y}")
        } else if is_in_strip && symmetry.swaps_axes() {
            "needs a square box, and not a width".into()
        } else if is_in_strip && !symmetry.suits(&self.rule) {
            format!("needs a box in {}, since that rule differs from its mirror image", self.rule)
        } else {
            return Ok(());
        };
        Err(Error::invalid(format!("the symmetry {symmetry} {fault}")))
    }

    /// The size of the box about whose middle the symmetry holds, if the question has one.
    fn box_size(&self) -> Option<Point> {
        let side = |cells: u32| i32::try_from(cells).unwrap_or(i32::MAX);
        match (&self.space, &self.sought) {
            (Some(SearchSpace::Box { width, height }), _) => {
                Some(Point { x: side(*width), y: side(*height) })
            }
            (Some(SearchSpace::Like(template)), _) => Some(template.size),
            (_, Sought::Parent(target)) => Some(target.size()),
            _ => None,
        }
    }

    /// An upper bound on the cells of all generations that a search of this question's box holds.
    pub fn cells_held(&self) -> u64 {
        let generations = u64::from(self.generations());
        let growth = match (&self.space, &self.sought) {
            (Some(SearchSpace::Margin(margin)), _) => generations + u64::from(*margin),
            (_, Sought::Parent(_)) => generations + 1,
            _ => 1,
        };
        let Point { x, y } = self.box_size().unwrap_or_default();
        let sides = [x, y].map(|side| side as u64 + 2 * growth);
        sides[0].saturating_mul(sides[1]).saturating_mul(generations)
    }

    fn check_size(&self) -> Result<()> {
        let shift = self.motion().map_or(0, |motion| motion.shift.x.unsigned_abs());
        match self.space {
            Some(SearchSpace::Width(width))
                if self.symmetry.free_columns(width).saturating_add(shift) > SOLVED_WIDTH =>
            {
                let most = format!("{SOLVED_WIDTH} columns, or {} with a mirror", 2 * SOLVED_WIDTH);
                Err(Error::limit(format!(
                    "a search of any length takes at most {most}, less any sideways step"
                )))
            }
            _ if self.cells_held() > SOLVED_CELLS => Err(too_large()),
            _ => Ok(()),
        }
    }
}

fn too_large() -> Error {
    let most = grouped(SOLVED_CELLS);
    Error::limit(format!("the solver takes at most {most} cells, counting the whole box in every generation"))
}
