//! What `--want` asks of a reaction: that it leaves some objects, or that something active appears in it.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::census::Census;
use crate::base::text::grouped;
use crate::format::Document;
use crate::format::apgcode::ORBIT_CELLS;
use crate::kernel::{Window, for_each_bit};
use crate::moment::Moment;
use crate::rule::CENTRE;
use crate::shape::{self, Point, TwoStateRule, for_each_neighbourhood};
use crate::{Error, Result};

const MOST_CELLS: u64 = 10_000;
/// A pattern that does not repeat within this many generations counts as active.
const LONGEST_PERIOD: usize = 1024;

/// Something active counts only if it then goes its own way for this many generations.
const LEAST_LIFE: i64 = 10;

/// What a reaction must give to be listed.
pub enum Wanted {
    /// Objects that repeat, which must be left in the end. If there are none, nothing may be left.
    Left(LeftObjects),
    /// Cells that do not repeat, which must appear and [last](lasts).
    Active(ShapeSpotter),
}

/// Objects that are to be left in just their arrangement.
pub struct LeftObjects {
    counts: BTreeMap<String, u64>,
    arrangement: ShapeSpotter,
}

/// Finds some shapes where no other cell touches them.
pub struct ShapeSpotter {
    /// The shapes by the neighbourhood of their fullest cell, which is their origin.
    by_neighbourhood: Vec<Vec<IsolatedShape>>,
}

/// A shape's cells, and the dead ones that touch them.
#[derive(Clone, PartialEq)]
struct IsolatedShape {
    alive: Vec<Point>,
    dead: Vec<Point>,
}

/// Says when an active pattern appears, as a phrase.
pub fn appearance_in_words(wanted: &Document, generation: impl Display) -> String {
    format!(
        "{} at {}",
        wanted.name.as_deref().map_or("what was wanted".into(), Error::excerpt),
        grouped(generation)
    )
}

/// Whether some of the cells of an even generation go on as they would alone, with no other cell touching them.
pub fn lasts(own: &[Point], all: &[Point], rule: &TwoStateRule) -> bool {
    let (mut own, mut all) = (own.to_vec(), all.to_vec());
    (0..LEAST_LIFE).all(|generation| {
        (own, all) = (rule.step(&own, generation), rule.step(&all, generation));
        let is_same = |cell: Point| own.binary_search(&cell).is_ok() == all.binary_search(&cell).is_ok();
        own.iter().flat_map(|cell| cell.square()).all(is_same)
    })
}

impl Wanted {
    /// Takes the live cells of a pattern, whatever its own rule.
    pub fn new(pattern: &Moment, rule: TwoStateRule) -> Result<Self> {
        let live = pattern.live_cells();
        let cells = shape::list_up_to(MOST_CELLS, &live, &live.corner())
            .ok_or_else(|| Error::limit(format!("what is wanted may have at most {MOST_CELLS} cells")))?;
        if cells.is_empty() {
            let (counts, arrangement) = (BTreeMap::new(), ShapeSpotter::new(&[], rule));
            return Ok(Self::Left(LeftObjects { counts, arrangement }));
        }
        let Some(orbit) = rule.orbit(&cells, LONGEST_PERIOD.min(ORBIT_CELLS / cells.len())) else {
            return Ok(Self::Active(ShapeSpotter::new(&[cells], rule)));
        };
        let mut counts = BTreeMap::new();
        for code in Census::new(rule).groups_of_repeating(&cells, orbit.period()).codes() {
            *counts.entry(code.to_string()).or_default() += 1;
        }
        Ok(Self::Left(LeftObjects { counts, arrangement: ShapeSpotter::new(&orbit.phases, rule) }))
    }
}

impl LeftObjects {
    /// Whether these are among the objects that a reaction leaves, which are given as apgcodes with their counts. `cells`
    /// lists what it leaves, and is called only if the arrangement matters.
    pub fn are_among<'a>(
        &self,
        left: impl Iterator<Item = (&'a str, u64)> + Clone,
        cells: impl FnOnce() -> Result<Vec<Point>>,
    ) -> Result<bool> {
        let is_left = |(code, count): (&String, &u64)| left.clone().any(|it| it.0 == code && it.1 >= *count);
        Ok(match self.counts.values().sum() {
            0u64 => left.count() == 0,
            _ if !self.counts.iter().all(is_left) => false,
            1 => true,
            _ => !self.arrangement.find(&cells()?).is_empty(),
        })
    }
}

impl ShapeSpotter {
    /// Prepares to find some sorted shapes, in each orientation that the rule allows.
    fn new(shapes: &[Vec<Point>], rule: TwoStateRule) -> Self {
        let mut by_neighbourhood = vec![Vec::new(); 512];
        for cells in
            shapes.iter().flat_map(|it| rule.symmetry().transforms().map(|turn| turn.apply_to_all(it)))
        {
            let mut places = Vec::new();
            for_each_neighbourhood(&cells, |place, around| places.push((place, around)));
            let live = places.iter().filter(|(_, around)| around & CENTRE != 0);
            let Some(&(origin, fullest)) = live.max_by_key(|(_, around)| around.count_ones()) else {
                continue;
            };
            let of =
                |state| places.iter().filter(|it| it.1 & CENTRE == state).map(|it| it.0 - origin).collect();
            let (shape, known) =
                (IsolatedShape { alive: of(CENTRE), dead: of(0) }, &mut by_neighbourhood[fullest as usize]);
            if !known.contains(&shape) {
                known.push(shape);
            }
        }
        Self { by_neighbourhood }
    }

    /// Returns the cells of a shape whose fullest cell is at a place, if there is one.
    #[inline]
    fn at(&self, place: Point, around: u16, is_alive: impl Fn(Point) -> bool) -> Option<Vec<Point>> {
        let shape =
            self.by_neighbourhood[usize::from(around)].iter().find(|IsolatedShape { alive, dead }| {
                alive.iter().all(|&cell| is_alive(cell + place))
                    && !dead.iter().any(|&cell| is_alive(cell + place))
            })?;
        Some(shape.alive.iter().map(|&cell| cell + place).collect())
    }

    /// Lists the cells of each of the shapes that stands alone among some sorted cells.
    pub fn find(&self, cells: &[Point]) -> Vec<Vec<Point>> {
        let (mut found, is_alive) = (Vec::new(), |cell| cells.binary_search(&cell).is_ok());
        for_each_neighbourhood(cells, |place, around| found.extend(self.at(place, around, is_alive)));
        found
    }

    /// Lists the cells of each of the shapes that stands alone in a window.
    pub fn find_in_window(&self, window: &Window) -> Vec<Vec<Point>> {
        let mut found = Vec::new();
        for y in 0..Window::SIDE {
            for_each_bit(window.row(y), |x| {
                let place = Point { x, y };
                found.extend(self.at(place, window.neighbourhood(place), |cell| window.is_alive(cell)));
            });
        }
        found
    }
}
