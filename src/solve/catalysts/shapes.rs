//! The catalysts in each orientation, and which of their places a generation touches.
//!
//! A catalyst's *zone* is its cells and those beside them. It is *touched* when some cell of the zone is about to be other
//! than it would be if catalyst and reaction ignored each other, or when the reaction alone is about to have a cell
//! there. That depends only on the two neighbourhoods of the cell, so a table gives all the places of all the catalysts
//! that one neighbourhood of the reaction touches.

use super::CatalystLimits;
use crate::analysis::names;
use crate::format::apgcode;
use crate::kernel::{Window, for_each_bit};
use crate::moment::Moment;
use crate::shape::{self, Extent, Point, TwoStateRule, for_each_neighbourhood};
use crate::{Error, Result};

const WIDEST: i32 = 14;
/// From this count on, a catalyst of more than [`SMALL`] cells is given up once it has lost more than half of them.
/// Chance almost never rebuilds one so large, and following all the wrecks would take hundreds of times as long.
const COUNT_THAT_SPARES: u32 = 3;
const SMALL: usize = 6;
/// The bit of a neighbourhood that stands for the cell itself.
const CENTRE: u16 = 1 << 4;

/// One still life that may be placed.
pub struct CatalystKind {
    pub apgcode: String,
    /// What a sentence calls one of them.
    pub noun: String,
    pub recovery: u32,
}

/// A catalyst in one orientation. Its cells count from the top-left corner of the box round its zone.
pub struct CatalystShape {
    pub kind: usize,
    pub cells: Vec<Point>,
    /// The size of the box round the zone.
    pub size: Point,
    pub rows: Vec<ZoneRow>,
    pub recovery: u32,
    /// The most cells that it may lack at once, if there is a limit.
    pub most_lost: Option<u32>,
}

/// One row of a catalyst's zone, as bits.
#[derive(Clone, Copy, Default)]
pub struct ZoneRow {
    pub alive: u64,
    pub zone: u64,
}

/// All the catalysts of a search.
pub struct CatalystShapes {
    pub kinds: Vec<CatalystKind>,
    pub all: Vec<CatalystShape>,
    /// For each neighbourhood, the first rows of a [`SpotSet`] with the spots that it touches from the origin.
    touches: Vec<Vec<u16>>,
}

/// A catalyst in a place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    /// The top-left corner of the box round its zone.
    pub corner: Point,
    pub shape: usize,
}

/// A set of spots, as a bit at the bottom-right corner of each zone's box. Each row has a word for every shape.
#[derive(Clone)]
pub struct SpotSet(Vec<u64>);

impl CatalystShape {
    fn new(kind: usize, cells: &[Point], recovery: u32, count: u32) -> Self {
        let cells =
            Vec::from_iter(shape::at_origin(cells).into_iter().map(|cell| cell + Point { x: 1, y: 1 }));
        let size = Extent::of(&cells).grown(1).size();
        let mut rows = vec![ZoneRow::default(); size.y as usize];
        cells.iter().for_each(|cell| rows[cell.y as usize].alive |= 1 << cell.x);
        cells
            .iter()
            .flat_map(|cell| cell.square())
            .for_each(|cell| rows[cell.y as usize].zone |= 1 << cell.x);
        let most_lost = (count >= COUNT_THAT_SPARES && cells.len() > SMALL).then_some(cells.len() as u32 / 2);
        let most_lost = std::env::var("LOST")
            .ok()
            .filter(|_| cells.len() > SMALL)
            .map_or(most_lost, |it| it.parse().ok());
        Self { kind, cells, size, rows, recovery, most_lost }
    }
}

impl CatalystShapes {
    pub fn new(patterns: &[Moment], limits: &CatalystLimits, rule: TwoStateRule) -> Result<Self> {
        let (mut kinds, mut all) = (Vec::<CatalystKind>::new(), Vec::new());
        for ((number, pattern), &recovery) in (1..).zip(patterns).zip(limits.recovery.iter().cycle()) {
            let (live, title) = (pattern.live_cells(), format!("catalyst {number}"));
            let cells = shape::list_up_to((WIDEST * WIDEST) as u64, &live, &live.corner())
                .filter(|cells| cells.iter().all(|cell| cell.length() < WIDEST))
                .ok_or_else(|| Error::limit(format!("{title} is larger than {WIDEST}x{WIDEST} cells")))?;
            let orbit = cells
                .first()
                .and_then(|_| rule.orbit(&cells, 1))
                .filter(|orbit| orbit.shift == Point::ORIGIN);
            let orbit = orbit.ok_or_else(|| Error::invalid(format!("{title} is no still life in {rule}")))?;
            let apgcode = apgcode::of(&orbit, &rule);
            if kinds.iter().any(|kind| kind.apgcode == apgcode) {
                return Err(Error::invalid(format!(
                    "{title} is given twice; each is tried in every orientation"
                )));
            }
            let turned = rule.orientations(&orbit);
            all.extend(
                turned
                    .iter()
                    .map(|it| CatalystShape::new(kinds.len(), &it.phases[0], recovery, limits.count)),
            );
            let name = names::of(&apgcode, &rule.to_rule());
            kinds.push(CatalystKind {
                noun: names::with_article(name.unwrap_or(&apgcode)),
                apgcode,
                recovery,
            });
        }
        let tallest = all.iter().map(|shape| shape.rows.len()).max().unwrap_or(0);
        let (mut touches, table) = (vec![vec![0; tallest * all.len()]; 512], rule.table_after(0));
        for (number, shape) in all.iter().enumerate() {
            for_each_neighbourhood(&shape.cells, |place, own| {
                let to_corner = shape.size - Point { x: 1, y: 1 } - place;
                for around in 1..512 {
                    let is_apart = around & (own | CENTRE) == 0 && !table.next(around);
                    if !is_apart || table.next(around | own) != (own & CENTRE != 0) {
                        touches[usize::from(around)][to_corner.y as usize * all.len() + number] |=
                            1 << to_corner.x;
                    }
                }
            });
        }
        Ok(Self { kinds, all, touches })
    }

    pub fn cells_of(&self, Spot { corner, shape }: Spot) -> impl Iterator<Item = Point> {
        self.all[shape].cells.iter().map(move |&cell| cell + corner)
    }

    pub fn zone_of(&self, Spot { corner, shape }: Spot) -> Extent {
        Extent::of_size(self.all[shape].size).moved(corner)
    }

    /// Returns the spots whose cells do not all lie in an area.
    pub fn outside(&self, area: Extent) -> SpotSet {
        let mut set = SpotSet(vec![u64::MAX; (Window::SIDE + WIDEST + 2) as usize * self.all.len()]);
        for (number, shape) in self.all.iter().enumerate() {
            let first = area.first + shape.size - Point { x: 2, y: 2 };
            for corner in (Extent { first, last: area.last + Point { x: 1, y: 1 } }).points() {
                set.0[corner.y as usize * self.all.len() + number] &= !(1 << corner.x);
            }
        }
        set
    }

    /// Adds to a set the spots that some cells touch. Only the neighbourhoods that differ from `before` are looked at.
    #[inline(always)]
    pub fn add_touched(&self, cells: &Window, before: &Window, SpotSet(spots): &mut SpotSet) {
        let changed = |y: i32| if (0..Window::SIDE).contains(&y) { cells.row(y) ^ before.row(y) } else { 0 };
        for y in 0..Window::SIDE {
            let (near, rows) =
                (changed(y - 1) | changed(y) | changed(y + 1), &mut spots[y as usize * self.all.len()..]);
            for_each_bit(
                near << 1 | near | near >> 1,
                #[inline(always)]
                |x| {
                    let touches = &self.touches[usize::from(cells.neighbourhood(Point { x, y }))];
                    rows.iter_mut().zip(touches).for_each(|(row, &touched)| *row |= u64::from(touched) << x);
                },
            );
        }
    }

    /// Lists the spots that are in one set and not in another.
    #[inline(always)]
    pub fn difference(&self, SpotSet(more): &SpotSet, SpotSet(fewer): &SpotSet, spots: &mut Vec<Spot>) {
        let rows = more.chunks_exact(self.all.len()).zip(fewer.chunks_exact(self.all.len()));
        for (y, (more, fewer)) in (0..Window::SIDE).zip(rows) {
            for (shape, (more, fewer)) in
                more.iter().zip(fewer).enumerate().filter(|(_, (more, fewer))| more != fewer)
            {
                let to_corner = self.all[shape].size - Point { x: 1, y: 1 };
                for_each_bit(more & !fewer, |x| {
                    spots.push(Spot { corner: Point { x, y } - to_corner, shape })
                });
            }
        }
    }

    pub fn insert(&self, SpotSet(spots): &mut SpotSet, spot: Spot) {
        let Point { x, y } = self.zone_of(spot).last;
        spots[y as usize * self.all.len() + spot.shape] |= 1 << x;
    }
}
