//! The catalysts in each orientation, and which of their places a generation touches.
//!
//! A catalyst's *zone* is its cells and those beside them. It is *touched* when some cell of the zone is about to be
//! other than it would be if catalyst and reaction ignored each other, or when the reaction alone is about to have a
//! cell there. That depends only on the two neighbourhoods of the cell, so a table gives all the places of all the
//! catalysts that one neighbourhood of the reaction touches.

use std::collections::BTreeSet;

use super::CatalystLimits;
use crate::analysis::names;
use crate::format::apgcode;
use crate::kernel::{Window, for_each_bit};
use crate::moment::Moment;
use crate::rule::{BitRule, CENTRE};
use crate::shape::{self, Extent, Point, TwoStateRule, for_each_neighbourhood};
use crate::{Error, Result};

const WIDEST: i32 = 14;
/// From this count on, a catalyst of more than [`SMALL`] cells is given up once it has lost more than half of them.
/// Chance almost never rebuilds one so large, and following all the wrecks would take far longer.
const COUNT_THAT_SPARES: u32 = 3;
const SMALL: usize = 6;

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
    /// The neighbourhood of each cell of that box, in reading order.
    neighbourhoods: Vec<u16>,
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
    table: BitRule,
    touches: TouchTable,
    /// The spots that a neighbourhood would touch if another catalyst were beside them.
    touches_in_pairs: TouchTable,
}

/// For each neighbourhood, the first rows of a [`SpotSet`] with the spots that it touches from the origin.
struct TouchTable(Vec<Vec<u16>>);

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

/// Whether no cell of one neighbourhood is on or beside a cell of another.
fn are_apart(cells: u16, others: u16) -> bool {
    let wide = cells | (cells << 1) & 0b110_110_110 | (cells >> 1) & 0b011_011_011;
    (wide << 3 | wide | wide >> 3) & others == 0
}

impl TouchTable {
    /// Tabulates `touches`, which takes the neighbourhood of one cell in a catalyst and that in the reaction.
    fn new(shapes: &[CatalystShape], touches: impl Fn(u16, u16) -> bool) -> Self {
        let tallest = shapes.iter().map(|shape| shape.rows.len()).max().unwrap_or(0);
        let mut table = vec![vec![0; tallest * shapes.len()]; 512];
        for (number, shape) in shapes.iter().enumerate() {
            for_each_neighbourhood(&shape.cells, |place, own| {
                let Point { x, y } = shape.size - Point { x: 1, y: 1 } - place;
                for around in (1..512).filter(|&around| touches(own, around)) {
                    table[usize::from(around)][y as usize * shapes.len() + number] |= 1 << x;
                }
            });
        }
        Self(table)
    }
}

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
        let alone = Window::of(cells.iter().copied());
        let neighbourhoods = Extent::of_size(size).points().map(|place| alone.neighbourhood(place)).collect();
        Self { kind, cells, size, rows, neighbourhoods, recovery, most_lost }
    }

    #[inline(always)]
    fn neighbourhood(&self, Point { x, y }: Point) -> u16 {
        self.neighbourhoods[(y * self.size.x + x) as usize]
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
        let (table, mut sides) = (rule.table_after(0), BTreeSet::new());
        for shape in &all {
            for_each_neighbourhood(&shape.cells, |_, own| {
                sides.extend(Some(own).filter(|own| own & CENTRE == 0))
            });
        }
        let touches = TouchTable::new(&all, |own, around| {
            around & (own | CENTRE) != 0
                || table.next(around)
                || table.next(around | own) != (own & CENTRE != 0)
        });
        let touches_in_pairs = TouchTable::new(&all, |own, around| {
            let is_born_with =
                |&other: &u16| are_apart(other, own | around) && table.next(around | own | other);
            are_apart(own, around) && sides.iter().any(is_born_with)
        });
        Ok(Self { kinds, all, table: *table, touches, touches_in_pairs })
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
    pub fn add_touched(&self, cells: &Window, before: &Window, spots: &mut SpotSet) {
        self.add_from(&self.touches, cells, before, spots);
    }

    /// Adds to a set the spots that would disturb a catalyst, or be disturbed by it.
    #[inline(always)]
    pub fn add_crowded(&self, catalyst: Spot, spots: &mut SpotSet) {
        self.add_touched(&Window::of(self.cells_of(catalyst)), &Window::default(), spots);
    }

    /// Lists the pairs of spots that some cells touch only together, by a birth between the two. `touched` has all the
    /// spots that they touch alone.
    #[inline(always)]
    pub fn touched_pairs(&self, cells: &Window, before: &Window, touched: &SpotSet) -> Vec<[Spot; 2]> {
        let (mut candidates, mut halves, mut pairs) = (touched.clone(), Vec::new(), Vec::new());
        self.add_from(&self.touches_in_pairs, cells, before, &mut candidates);
        self.difference(&candidates, touched, &mut halves);
        for (number, &first) in halves.iter().enumerate() {
            let zone = self.zone_of(first);
            for &second in halves[..number].iter().filter(|&&it| self.zone_of(it).gap(zone) <= 0) {
                pairs.extend(self.are_touched_together(cells, [first, second]).then_some([first, second]));
            }
        }
        pairs
    }

    /// Whether two catalysts leave each other alone, and have a birth between them that needs some cells too.
    #[inline(always)]
    fn are_touched_together(&self, cells: &Window, pair: [Spot; 2]) -> bool {
        let [a, b] = pair.map(|spot| self.zone_of(spot));
        let first = Point { x: a.first.x.max(b.first.x), y: a.first.y.max(b.first.y) };
        let last = Point { x: a.last.x.min(b.last.x), y: a.last.y.min(b.last.y) };
        let mut has_birth = false;
        for place in (Extent { first, last }).points() {
            let [own, other] =
                pair.map(|Spot { corner, shape }| self.all[shape].neighbourhood(place - corner));
            if own != 0 && other != 0 {
                if (own | other) & CENTRE != 0 || self.table.next(own | other) {
                    return false;
                }
                has_birth |= self.table.next(own | other | cells.neighbourhood(place));
            }
        }
        has_birth
    }

    #[inline(always)]
    fn add_from(
        &self,
        TouchTable(table): &TouchTable,
        cells: &Window,
        before: &Window,
        SpotSet(spots): &mut SpotSet,
    ) {
        let changed = |y: i32| if (0..Window::SIDE).contains(&y) { cells.row(y) ^ before.row(y) } else { 0 };
        for y in 0..Window::SIDE {
            let (near, rows) =
                (changed(y - 1) | changed(y) | changed(y + 1), &mut spots[y as usize * self.all.len()..]);
            for_each_bit(
                near << 1 | near | near >> 1,
                #[inline(always)]
                |x| {
                    let touches = &table[usize::from(cells.neighbourhood(Point { x, y }))];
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
