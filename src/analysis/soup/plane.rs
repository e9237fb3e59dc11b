//! The plane on which one soup after another runs.
//!
//! A soup starts on [`Stripes`], which are several times as fast as tiles but have edges. Ships that are sure to miss
//! everything are taken off, and put back should the rest grow into their way. The few soups that still come near an
//! edge move to tiles.

use super::STRIDE;
use crate::Result;
use crate::analysis::census::{Ash, Census, PlacedGroup};
use crate::cells::Cells;
use crate::engine::{Setup, Tiles};
use crate::kernel::{self, Kernel, StripeArea, StripeWork, Stripes, TILE_MARGIN, Vectors};
use crate::shape::{self, Extent, Flight, Point, Track};

/// The level of the largest tree of cells that starts on the stripes.
const LARGEST_LEVEL: u32 = 8;
/// Ships are looked for once in so many strides, and more often while the population is steady.
const STRIDES_PER_LOOK: u64 = 8;
const STRIDES_PER_STEADY_LOOK: u64 = 2;
/// The most cells of a ship that is taken off, and the widest box round its phases.
const MOST_SHIP_CELLS: usize = 20;
const WIDEST_SHIP: i32 = 16;

/// A soup as it runs. Its cells are measured from the origin of those that were loaded.
pub struct SoupPlane {
    kernel: Box<dyn Kernel>,
    vectors: Vectors,
    stripes: Stripes,
    /// Where the soup's origin is on the stripes.
    origin: Point,
    ships: Vec<LeavingShip>,
    /// The area that all the ships are known to miss.
    missed: StripeArea,
    generation: u64,
    tiles: Tiles,
    /// The place from which the tiles measure their cells, once the soup is on them.
    tiles_origin: Option<Point>,
}

/// A ship that is off the stripes. Its period divides a pass, so it has one shape whenever it is looked at.
struct LeavingShip {
    /// The ship as it was when it was taken off.
    group: PlacedGroup,
    flight: Flight,
}

impl LeavingShip {
    fn at(&self, generation: u64) -> Point {
        let orbit = &self.group.behaviour.orbit;
        let periods = ((generation - self.flight.since) / orbit.period() as u64) as i32;
        self.group.at + Point { x: orbit.shift.x * periods, y: orbit.shift.y * periods }
    }

    fn shape(&self) -> &[Point] {
        &self.group.behaviour.orbit.phases[0]
    }

    fn toggle(&self, stripes: &mut Stripes, generation: u64) {
        let at = self.at(generation);
        for row in self.shape().chunk_by(|a, b| a.y == b.y) {
            stripes.toggle_row(at + row[0], row.iter().map(|cell| 1 << (cell.x - row[0].x)).sum());
        }
    }
}

/// Returns the track of all that the cells in a box can reach in a stride.
fn reach_of(extent: Extent) -> Track {
    Track::still(extent.grown(STRIDE as i32))
}

impl SoupPlane {
    pub fn new(census: &Census, setup: Setup) -> Result<Self> {
        let (kernel, vectors) = (kernel::for_rule(census.rule.bits(), setup.vectors), setup.vectors);
        let (stripes, origin, ships, missed, generation, tiles_origin) = Default::default();
        let tiles = Tiles::new(&Cells::default(), setup)?;
        Ok(Self { kernel, vectors, stripes, origin, ships, missed, generation, tiles, tiles_origin })
    }

    /// Starts a soup, and returns its population.
    pub fn load(&mut self, soup: &Cells) -> Result<u32> {
        self.stripes.clear();
        self.ships.clear();
        self.generation = 0;
        self.tiles_origin = (soup.level() > LARGEST_LEVEL).then_some(Point::ORIGIN);
        if !self.is_on_stripes() {
            self.tiles.restart(soup)?;
            return Ok(self.tiles.count() as u32);
        }
        let half = 1 << soup.level() >> 1;
        self.origin = Stripes::MIDDLE - Point { x: half, y: half };
        soup.root().for_each_leaf(soup.level(), &mut |column, row, leaf| {
            let corner = self.origin + Point { x: 16 * column as i32, y: 16 * row as i32 };
            (0..)
                .zip(leaf)
                .for_each(|(y, &cells)| self.stripes.toggle_row(corner + Point { x: 0, y }, cells));
        });
        Ok(self.stripes.population())
    }

    /// Advances by a stride, and returns the population. `steady` is the number of strides in which that has not
    /// changed.
    pub fn advance(&mut self, census: &mut Census, steady: u32) -> Result<u32> {
        if self.is_on_stripes() {
            let strides = if steady > 0 { STRIDES_PER_STEADY_LOOK } else { STRIDES_PER_LOOK };
            if self.generation / STRIDE % strides == strides - 1 {
                self.vectors.run(
                    #[inline(always)]
                    || self.take_ships_off(census),
                );
            }
            self.put_ships_back();
            if !self.stripes.has_room() {
                self.move_to_tiles()?;
            }
        }
        self.generation += STRIDE;
        if !self.is_on_stripes() {
            self.tiles.take_passes(STRIDE)?;
            return Ok(self.tiles.count() as u32);
        }
        self.kernel.step_stripes(&mut self.stripes, StripeWork::Passes(STRIDE as u32 / TILE_MARGIN));
        Ok(self.stripes.population() + self.ships.iter().map(|ship| ship.shape().len() as u32).sum::<u32>())
    }

    pub fn is_on_stripes(&self) -> bool {
        self.tiles_origin.is_none()
    }

    /// Lists the live cells in reading order.
    pub fn cells(&mut self) -> Vec<Point> {
        let mut cells = Vec::new();
        if let Some(origin) = self.tiles_origin {
            self.tiles.for_each_cell(|x, y| cells.push(origin + Point { x: x as i32, y: y as i32 }));
        } else {
            self.stripes.for_each_cell(|cell| cells.push(cell - self.origin));
            for ship in &self.ships {
                let at = ship.at(self.generation) - self.origin;
                cells.extend(ship.shape().iter().map(|&cell| cell + at));
            }
        }
        cells.sort_unstable_by_key(|cell| (i64::from(cell.y) << 32) + i64::from(cell.x));
        cells
    }

    /// Returns what the soup has settled into, if that is plain to see: the stripes are at rest, and the ships miss
    /// them.
    pub fn ash_at_rest(&mut self, census: &mut Census) -> Result<Option<Ash>> {
        if !self.is_on_stripes() || !self.stripes.is_at_rest() {
            return Ok(None);
        }
        self.put_ships_back();
        if !self.stripes.is_at_rest() || !self.stripes.has_room() {
            return Ok(None);
        }
        self.stripes.wake_all();
        self.kernel.step_stripes(&mut self.stripes, StripeWork::Envelope);
        let (mut groups, origin) = (Vec::with_capacity(64), self.origin);
        let add = |cells: &[Point]| {
            let PlacedGroup { at, behaviour } = census.group(cells, TILE_MARGIN as usize)?;
            groups.push(PlacedGroup { at: at - origin, behaviour });
            Some(())
        };
        let outcome = self.vectors.run(
            #[inline(always)]
            || self.stripes.take_apart(add),
        );
        if outcome.is_none() {
            return self.move_to_tiles().map(|()| None);
        }
        let generation = self.generation;
        let placed = |ship: LeavingShip| PlacedGroup { at: ship.at(generation) - origin, ..ship.group };
        groups.extend(self.ships.drain(..).map(placed));
        Ok(Some(Ash(groups)))
    }

    fn move_to_tiles(&mut self) -> Result<()> {
        let cells = shape::to_cells(&self.cells(), &Default::default());
        let [x, y] =
            [cells.origin().0, cells.origin().1].map(|at| at.try_into().expect("the cells are points"));
        self.tiles_origin = Some(Point { x, y });
        self.tiles.restart(&cells)
    }

    /// Takes off the ships that miss the core and each other. Whether they miss all else is yet to be seen.
    #[inline(always)]
    fn take_ships_off(&mut self, census: &mut Census) {
        let (core, known, since) = (self.stripes.core(), self.ships.len(), self.generation);
        let ships = &mut self.ships;
        self.stripes.clusters_outside(core.map(|core| core.grown(STRIDE as i32)), |cells| {
            let group = (cells.len() <= MOST_SHIP_CELLS).then(|| census.group(cells, TILE_MARGIN as usize));
            let Some(group) = group.flatten().filter(|group| group.behaviour.is_ship()) else { return };
            let (orbit, extent) = (&group.behaviour.orbit, group.behaviour.extent);
            let flight = Flight { track: Track::of(extent.moved(group.at), orbit), since };
            let is_free = (TILE_MARGIN as usize).is_multiple_of(orbit.period())
                && extent.size().length() <= WIDEST_SHIP
                && flight.is_clear(core.map(reach_of), ships.iter().map(|other| other.flight));
            ships.extend(is_free.then_some(LeavingShip { group, flight }));
        });
        if self.ships.len() > known {
            self.ships[known..].iter().for_each(|ship| ship.toggle(&mut self.stripes, since));
            self.stripes.shrink_area();
            self.missed = StripeArea::default();
        }
    }

    /// Puts back the ships that the cells on the stripes might reach. Each of those may widen the area again.
    fn put_ships_back(&mut self) {
        while self.missed != self.stripes.area() && !self.ships.is_empty() {
            self.missed = self.stripes.area();
            let Some(reach) = self.missed.extent().map(reach_of) else { break };
            for ship in self.ships.extract_if(.., |ship| ship.flight.may_meet(&reach, self.generation)) {
                ship.toggle(&mut self.stripes, self.generation);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::analysis::soup::QUICK;
    use crate::cells::tests::seeded;
    use crate::engine::EngineKind;
    use crate::engine::tests::{bit_rules, run, setup};
    use crate::library::soup::SoupSymmetry;
    use crate::rule::{BitRule, Rule};
    use crate::shape::TwoStateRule;
    use crate::topology::Topology;

    /// Compares the plane with an engine at every stride, and its ash with that of a census, on each instruction set.
    fn check(rule: BitRule, soup: &Cells, oracle: EngineKind, strides: usize) {
        let usual = setup(&Rule::from_bits(rule), Topology::PLANE);
        let origin = (soup.origin().0.clone(), soup.origin().1.clone());
        let mut oracle = oracle.start(soup, &usual).unwrap();
        let expected = Vec::from_iter((0..strides).map(|_| run(oracle.as_mut(), STRIDE, u64::MAX)));
        for vectors in Vectors::available() {
            let mut census = Census::new(TwoStateRule::new(rule));
            let mut plane = SoupPlane::new(&census, Setup { vectors, ..usual.clone() }).unwrap();
            // An earlier soup must leave no trace.
            plane.load(&SoupSymmetry::C1.cells("earlier")).unwrap();
            plane.advance(&mut census, 0).unwrap();
            plane.load(soup).unwrap();
            for (done, cells) in expected.iter().enumerate() {
                let (population, cells) =
                    (plane.advance(&mut census, done as u32 % 3), shape::list(cells, &origin).unwrap());
                assert!(
                    population.unwrap() as usize == cells.len() && plane.cells() == cells,
                    "{} {done}",
                    vectors.name()
                );
                if let Some(ash) = plane.ash_at_rest(&mut census).unwrap() {
                    let Ok(other) = census.settled(&cells, QUICK) else { panic!("it has not settled") };
                    let [mut found, mut wanted] = [&ash, &other].map(|ash| Vec::from_iter(ash.codes()));
                    found.sort();
                    wanted.sort();
                    assert!(found == wanted && ash.after(5).is_same_as(&other.after(5)));
                    break;
                }
            }
        }
    }

    fn soup(seed: usize) -> Cells {
        let symmetry = SoupSymmetry::names().nth(seed % SoupSymmetry::names().count()).unwrap();
        symmetry.parse::<SoupSymmetry>().unwrap().cells(&seed.to_string())
    }

    proptest! {
        #![proptest_config(seeded(24))]

        #[test]
        fn any_rule_runs_as_on_the_naive_engine(rule in bit_rules(), seed: usize) {
            check(rule, &soup(seed), EngineKind::Naive, 2);
        }

        #[test]
        fn ships_leave_and_return_and_soups_outgrow_the_stripes(
            rule in prop::sample::select(vec!["Life", "Life", "HighLife", "B3/S2-i34q", "B013468/S02", "B2-a/S12"]),
            seed: usize,
        ) {
            check(rule.parse::<Rule>().unwrap().bits().unwrap(), &soup(seed), EngineKind::HashLife, 200);
        }
    }

    #[test]
    fn a_cluster_too_large_to_flood_is_left_to_the_census() {
        let blocks =
            (0..40).flat_map(|block| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| (3 * block + x, y)));
        check(BitRule::LIFE, &Cells::from_coordinates(blocks), EngineKind::Naive, 3);
    }
}
