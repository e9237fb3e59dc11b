//! Trying a piece out quickly, against a film of the board's near future.
//!
//! A trial steps only the cells that the piece has changed, with the film for their surroundings, and most end within a
//! few dozen generations.

use hashbrown::{HashMap, HashSet};
use num_bigint::BigInt;

use super::effect::{Changes, SHIP_SIZE};
use crate::Result;
use crate::analysis::census::{Census, CensusEffort};
use crate::analysis::job::Meter;
use crate::base::sorting;
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::shape::{self, Extent, Orbit, Point, REACH, TwoStateRule};
use crate::universe::{Settings, Universe};

/// The film shows this many cells each way from its middle, for so many generations or cells in all.
pub const FILM_REACH: u32 = 600;
const MOST_FRAMES: usize = 1500;
const MOST_FILMED_CELLS: usize = 1 << 21;
/// Places are tried in the nearest of the squares that lie close to life.
const SQUARE: i32 = 16;
const MOST_SQUARES: usize = 256;
/// A ship flies to what it meets, so it is only moved this far.
const SHIP_REACH: i32 = 20;
const LONGEST_PERIOD: usize = 256;
const LARGEST_PIECE: u64 = 2000;
/// The generations to wait for a first touch once something has come near, and for a piece to recover.
const LONGEST_QUIET: usize = 160;
const LEAST_PATIENCE: usize = 24;
const RECOVERY_PER_CELL: usize = 2;
/// Long enough for several ships of a stream to arrive.
const SHORTEST_TRIAL: usize = 100;
/// A piece is given up once the changes round it are this many times its own cells, and a few more.
const WORST_MESS: (usize, usize) = (2, 60);
/// Cells that are no part of the piece or the board, and live this long, are litter.
const LITTER_TIME: usize = 8;
const SHIPS: CensusEffort = CensusEffort { longest_period: 12, widest_gap: 0, most_work: 1 << 16 };
pub const NANOS_PER_CELL: u64 = 150;

/// The board's live cells in the generations to come, measured from the film's middle.
pub struct Film {
    frames: Vec<Vec<Point>>,
    /// The first frame that has each cell.
    first_alive: HashMap<Point, usize>,
    /// The rule, from the first frame on.
    rule: TwoStateRule,
    census: Census,
    /// Those of each frame that has been asked about.
    ships: HashMap<usize, Vec<Vec<Point>>>,
    /// The cells stepped in all trials.
    pub work: u64,
}

/// The piece in one orientation, with the middle of its first period at the origin.
pub struct Form {
    pub orbit: Orbit,
    /// Of that period.
    pub extent: Extent,
    /// The cells from which something can affect it then.
    surroundings: Vec<Point>,
}

/// What a piece that survives its trial seems to do, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrialOutcome {
    Redirects,
    Absorbs,
    /// Something lies beside it for a while, as the boat that a snake makes of every other glider.
    AbsorbsWithDebris,
    Other,
}

impl Form {
    /// As it is held first. `None` unless it repeats.
    pub fn all(piece: &Cells, film: &Film) -> Option<Vec<Self>> {
        let corner = piece.bounds().map(|bounds| (bounds.x, bounds.y))?;
        let orbit = film.rule.orbit(&shape::list_up_to(LARGEST_PIECE, piece, &corner)?, LONGEST_PERIOD)?;
        let turned = film.rule.orientations(&orbit);
        Some(turned.into_iter().map(Self::centred).collect())
    }

    fn centred(mut orbit: Orbit) -> Self {
        let Extent { first, last } = Extent::of(&orbit.phases.concat());
        let middle = first + Point { x: (last.x - first.x + 1) / 2, y: (last.y - first.y + 1) / 2 };
        orbit.phases.iter_mut().flatten().for_each(|cell| *cell = *cell - middle);
        let grown = |cells: HashSet<Point>| cells.into_iter().flat_map(Point::square).collect();
        let surroundings: HashSet<Point> = grown(grown(orbit.phases.iter().flatten().copied().collect()));
        let extent = Extent { first: first - middle, last: last - middle };
        Self { orbit, extent, surroundings: Vec::from_iter(surroundings) }
    }

    pub fn cells(&self, at: Point, phase: usize) -> Vec<Point> {
        self.orbit.placed(phase as i64, at)
    }
}

impl Film {
    pub async fn shoot(
        context: &Meter,
        board: &Moment,
        rule: TwoStateRule,
        origin: &(BigInt, BigInt),
        settings: Settings,
    ) -> Result<Self> {
        let view = Rect::new(origin.0.clone(), origin.1.clone(), 1u8, 1u8).grown(&FILM_REACH.into());
        let (mut universe, mut cells) = (Universe::new(board, settings)?, 0);
        let mut film = Self {
            frames: Vec::new(),
            first_alive: HashMap::new(),
            rule,
            census: Census::new(rule),
            ships: HashMap::new(),
            work: 0,
        };
        while film.frames.len() < MOST_FRAMES && cells < MOST_FILMED_CELLS {
            let frame = shape::list(&universe.cells().cropped(&view), origin).unwrap_or_default();
            frame.iter().for_each(|&cell| _ = film.first_alive.entry(cell).or_insert(film.frames.len()));
            cells += frame.len();
            context.spend((frame.len() as u64 + 200) * 2 * NANOS_PER_CELL).await;
            film.frames.push(frame);
            context.advance(&mut universe, 1u8).await?;
        }
        Ok(film)
    }

    /// The nearest first.
    pub fn places(&self, piece: &Orbit) -> Vec<Point> {
        let nearness = |at: &Point| (at.x * at.x + at.y * at.y, *at);
        let square = |corner: Point, side: i32| {
            (0..side * side).map(move |i| corner + Point { x: i % side, y: i / side })
        };
        let mut places: Vec<Point> = if piece.shift == Point::ORIGIN {
            let lived_in: HashSet<Point> = self
                .first_alive
                .keys()
                .map(|at| Point { x: at.x.div_euclid(SQUARE), y: at.y.div_euclid(SQUARE) })
                .collect();
            let reach = (piece.span() / 2 + REACH) / SQUARE + 1;
            let around = |at: &Point| square(*at - Point { x: reach, y: reach }, 2 * reach + 1);
            let mut squares = Vec::from_iter(lived_in.iter().flat_map(around).collect::<HashSet<_>>());
            sorting::sort_by_key(&mut squares, |&at| nearness(&(at + at + Point { x: 1, y: 1 })));
            let corners =
                squares.into_iter().take(MOST_SQUARES).map(|at| Point { x: at.x * SQUARE, y: at.y * SQUARE });
            corners.flat_map(|corner| square(corner, SQUARE)).collect()
        } else {
            square(Point { x: -SHIP_REACH, y: -SHIP_REACH }, 2 * SHIP_REACH + 1).collect()
        };
        sorting::sort_by_key(&mut places, nearness);
        places
    }

    /// The cells of a frame within a margin of an area.
    pub fn near(&mut self, frame: usize, area: Extent, margin: i32) -> Vec<Point> {
        let cells = &self.frames[frame];
        let row = |y: i32| cells.partition_point(|cell| cell.y < y);
        let rows = &cells[row(area.first.y - margin)..row(area.last.y + margin + 1)];
        self.work += 1 + rows.len() as u64 / 32;
        rows.iter()
            .filter(|cell| (area.first.x - margin..=area.last.x + margin).contains(&cell.x))
            .copied()
            .collect()
    }

    /// Those that the piece may be placed in.
    pub fn phases(&self, form: &Form) -> impl Iterator<Item = usize> + use<> {
        (0..form.orbit.period()).step_by(self.rule.background_period())
    }

    /// The first frame in which something may be near the piece.
    pub fn first_near(&mut self, form: &Form, at: Point) -> Option<usize> {
        if form.orbit.shift != Point::ORIGIN {
            return Some(0);
        }
        self.work += 1 + form.surroundings.len() as u64 / 24;
        form.surroundings.iter().filter_map(|&cell| self.first_alive.get(&(cell + at)).copied()).min()
    }

    /// Where the background flashes, this frame or the one beside it that is of an even generation.
    pub fn even_frame(&self, frame: usize) -> usize {
        if self.rule.is_odd_after(frame as i64) {
            frame.abs_diff(1).min(self.frames.len() - 1)
        } else {
            frame
        }
    }

    /// The cells of the ships that reach within a margin of an area, in such a frame.
    pub fn ships_near(&mut self, frame: usize, area: Extent, margin: i32) -> Vec<Point> {
        let ships = self.ships.entry(frame).or_insert_with(|| {
            let ash = self.census.repeating_groups(&self.frames[frame], SHIPS);
            self.work += self.census.work as u64;
            let ships = ash.0.iter().filter(|(_, group)| group.is_ship());
            ships.map(|(at, ship)| ship.orbit.placed(0, *at)).collect()
        });
        self.work += 1 + ships.len() as u64 / 16;
        shape::joined(&Vec::from_iter(
            ships.iter().filter(|ship| Extent::of(ship).gap(area) <= margin).cloned(),
        ))
    }

    /// `None` if the piece, placed in this phase, touches nothing or does not survive.
    pub fn try_out(&mut self, form: &Form, at: Point, phase: usize) -> Option<TrialOutcome> {
        let first = self.first_near(form, at)?;
        let is_in = |cells: &[Point], cell: &Point| cells.binary_search(cell).is_ok();
        // The cells that are not as in the film.
        let mut changed = form.cells(at, phase + first);
        if changed.iter().any(|cell| is_in(&self.frames[first], cell)) {
            return None;
        }
        let recovery = LEAST_PATIENCE.max(RECOVERY_PER_CELL * changed.len());
        let (mut touched_at, mut whole_at) = (None, first);
        let (mut beside, mut beside_since, mut has_debris) = (Vec::new(), first, false);
        for frame in first + 1..self.frames.len() {
            let piece = form.cells(at, phase + frame);
            changed = self.step(frame, changed, touched_at.is_none().then_some(&piece))?;
            if touched_at.is_none() && changed == piece {
                whole_at = (frame - first < LONGEST_QUIET).then_some(frame)?;
                continue;
            }
            let (since, board) = (frame - *touched_at.get_or_insert(frame), &self.frames[frame]);
            let extra =
                Vec::from_iter(changed.iter().filter(|it| !is_in(board, it) && !is_in(&piece, it)).copied());
            if !piece.iter().all(|cell| is_in(&changed, cell) != is_in(board, cell)) {
                let has_hope =
                    frame - whole_at <= recovery && extra.len() <= WORST_MESS.0 * piece.len() + WORST_MESS.1;
                has_hope.then_some(())?;
                continue;
            }
            whole_at = frame;
            beside.retain(|cell| is_in(&extra, cell));
            if beside.is_empty() {
                (beside, beside_since) = (extra.clone(), frame);
            }
            has_debris |= frame - beside_since >= LITTER_TIME;
            if since >= SHORTEST_TRIAL.max(2 * recovery) && (frame % 2 == 1) == self.rule.is_odd_after(0) {
                let lost = Vec::from_iter(changed.iter().filter(|cell| is_in(board, cell)).copied());
                let around = self.near(frame, Extent::of(&changed), SHIP_SIZE);
                let changes = Changes::of(&mut self.census, &around, [&lost, &extra], Extent::of(&piece));
                self.work += 32 * around.len() as u64;
                return Some(match (changes.takes_only_ships(), changes.gained, has_debris) {
                    (false, ..) => TrialOutcome::Other,
                    (_, 1.., _) => TrialOutcome::Redirects,
                    (.., false) => TrialOutcome::Absorbs,
                    (.., true) => TrialOutcome::AbsorbsWithDebris,
                });
            }
        }
        None
    }

    /// The changes in this frame, from those in the one before. While they are only the piece, it is given as it is now.
    fn step(
        &mut self,
        frame: usize,
        changed: Vec<Point>,
        untouched: Option<&Vec<Point>>,
    ) -> Option<Vec<Point>> {
        let area = (!changed.is_empty()).then(|| Extent::of(&changed))?;
        let around = self.near(frame - 1, area, 2);
        if let Some(piece) = untouched.filter(|_| around.is_empty()) {
            return Some(piece.clone());
        }
        let now = either(around, &changed);
        self.work += now.len() as u64;
        let mut next = self.rule.step(&now, frame as i64 - 1);
        next.retain(|&cell| area.gap(Extent::of(&[cell])) <= 1);
        Some(either(next, &self.near(frame, area, 1)))
    }
}

/// The cells that are in one of two sorted lists and not in both.
fn either(mut cells: Vec<Point>, others: &[Point]) -> Vec<Point> {
    cells.extend_from_slice(others);
    cells.sort();
    cells.chunk_by(Point::eq).filter(|same| same.len() == 1).map(|same| same[0]).collect()
}
