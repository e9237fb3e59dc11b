//! Trying a small piece quickly in many places, against a recording of a board's near future.
//!
//! A trial steps only the cells that the piece has changed, and takes their surroundings from the recording. Most
//! trials end within a few dozen generations. A trial proves nothing, so a caller should confirm the place that it
//! settles on.

mod changes;
mod frames;
mod ship_trials;

use hashbrown::{HashMap, HashSet};
use num_bigint::BigInt;

use super::census::Census;
use super::job::JobContext;
use crate::Result;
use crate::base::sorting;
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::shape::{self, Extent, Orbit, Point, REACH, TwoStateRule};
use crate::universe::{Settings, Universe};
pub use changes::{Changes, SHIP_SIZE};
use ship_trials::ShipTrials;

/// A recording covers this many cells each way from its centre.
pub const RECORDED_RADIUS: u32 = 600;
/// The time that one unit of [`Reaction::work`] takes.
pub const NANOS_PER_CELL: u64 = 150;
/// A recording ends at this many generations, or at this many cells in all of them.
const MOST_FRAMES: usize = 1500;
const MOST_RECORDED_CELLS: usize = 1 << 21;
/// A piece that stays put is tried in squares of this side, and in at most this many of them.
const SQUARE: i32 = 16;
const MOST_SQUARES: usize = 256;
/// A ship flies to what it meets, so it is only moved this far.
const SHIP_REACH: i32 = 20;
const LONGEST_PERIOD: usize = 256;
const LARGEST_PIECE: u64 = 2000;
/// The ships within this many cells of a piece count as arriving at it.
const ARRIVAL_MARGIN: i32 = 12;
/// The generations to wait for a first touch once something has come near the piece.
const LONGEST_QUIET: usize = 160;
/// A damaged piece gets this many generations for each of its cells to recover, but never fewer than the least.
const RECOVERY_PER_CELL: usize = 2;
const LEAST_RECOVERY: usize = 24;
/// A trial goes on for at least this long after the first touch, so that several ships of a stream arrive.
const SHORTEST_TRIAL: usize = 100;
/// A damaged piece is given up once the extra cells round it are this many more than twice its own.
const MOST_EXTRA_CELLS: usize = 60;
/// Cells that are no part of the piece or the board, and live this long, are debris.
const DEBRIS_TIME: usize = 8;

/// The recorded near future of a board, against which pieces are tried. Places are measured from its centre.
pub struct Reaction {
    centre: (BigInt, BigInt),
    /// The board's live cells in each generation, sorted.
    frames: Vec<Vec<Point>>,
    /// The first frame in which each cell is alive.
    first_alive: HashMap<Point, usize>,
    /// The rule, from the first frame on.
    rule: TwoStateRule,
    census: Census,
    /// The cells of each ship, for each frame that has been asked about.
    ships: HashMap<usize, Vec<Vec<Point>>>,
    ship_trials: ShipTrials,
    /// The cost of all trials so far, counted in cells stepped.
    pub work: u64,
}

/// A piece in one orientation, with the middle of its first period at the origin.
pub struct OrientedPiece {
    pub orbit: Orbit,
    /// The phases in which it may be placed. Where the background flashes, that is every other one.
    pub phases: Vec<usize>,
    /// The number that tells it from the reaction's other pieces and orientations.
    id: usize,
    /// The box round its first period.
    extent: Extent,
    /// The cells from which something can affect it in that period.
    surroundings: Vec<Point>,
}

/// A phase in which a piece meets the ships that arrive at it, and is whole again afterwards.
#[derive(Clone, Copy)]
pub struct SurvivingPhase {
    pub phase: usize,
    /// Whether anything but the piece is left, such as a reflected ship.
    pub has_output: bool,
}

/// What a piece that survives its trial seems to do. The most useful outcome sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum TrialOutcome {
    Redirects,
    Absorbs,
    /// Something lies beside the piece for a while, such as the boat that a snake makes of every other glider.
    AbsorbsWithDebris,
    Other,
}

impl Reaction {
    /// Runs the board, and records the cells within [`RECORDED_RADIUS`] of `centre`.
    pub async fn record(
        context: &JobContext,
        board: &Moment,
        rule: TwoStateRule,
        centre: (BigInt, BigInt),
        settings: Settings,
    ) -> Result<Self> {
        let view = Rect::new(centre.0.clone(), centre.1.clone(), 1u8, 1u8).grown(&RECORDED_RADIUS.into());
        let (mut universe, mut cells) = (Universe::new(board, settings)?, 0);
        let (mut frames, mut first_alive) = (Vec::new(), HashMap::new());
        while frames.len() < MOST_FRAMES && cells < MOST_RECORDED_CELLS {
            let frame = shape::list(&universe.cells().cropped(&view), &centre).unwrap_or_default();
            frame.iter().for_each(|&cell| _ = first_alive.entry(cell).or_insert(frames.len()));
            cells += frame.len();
            context.spend((frame.len() as u64 + 200) * 2 * NANOS_PER_CELL).await;
            frames.push(frame);
            context.advance(&mut universe, 1u8).await?;
        }
        let (census, ship_trials) = (Census::new(rule), ShipTrials::new(rule, settings)?);
        Ok(Self { centre, frames, first_alive, rule, census, ships: HashMap::new(), ship_trials, work: 0 })
    }

    /// Lists the different orientations of a piece, the given one first. Returns `None` unless it is small and repeats.
    pub fn orientations(&mut self, piece: &Cells) -> Option<Vec<OrientedPiece>> {
        let cells = shape::list_up_to(LARGEST_PIECE, piece, &piece.corner())?;
        let orbits = self.rule.orientations(&self.rule.orbit(&cells, LONGEST_PERIOD)?);
        let centred = |mut orbit: Orbit| {
            let extent @ Extent { first, last } = Extent::of(&orbit.phases.concat());
            let middle = extent.middle();
            orbit.phases.iter_mut().flatten().for_each(|cell| *cell = *cell - middle);
            let extent = Extent { first: first - middle, last: last - middle };
            let surroundings = Vec::from_iter(within_reach(orbit.phases.iter().flatten().copied().collect()));
            let phases = (0..orbit.period()).step_by(self.rule.background_period()).collect();
            OrientedPiece { orbit, phases, id: self.ship_trials.add_piece(), extent, surroundings }
        };
        Some(orbits.into_iter().map(centred).collect())
    }

    /// Lists the places worth trying for a piece in any orientation, the nearest to the centre first.
    pub fn places(&self, OrientedPiece { orbit, .. }: &OrientedPiece) -> Vec<Point> {
        let nearness = |at: &Point| (at.x * at.x + at.y * at.y, *at);
        let square = |corner: Point, side: i32| {
            (0..side * side).map(move |i| corner + Point { x: i % side, y: i / side })
        };
        let mut places: Vec<Point> = if orbit.shift == Point::ORIGIN {
            let square_of = |at: &Point| Point { x: at.x.div_euclid(SQUARE), y: at.y.div_euclid(SQUARE) };
            let lived_in: HashSet<Point> = self.first_alive.keys().map(square_of).collect();
            let reach = (orbit.span() / 2 + REACH) / SQUARE + 1;
            let around = |at: &Point| square(*at - Point { x: reach, y: reach }, 2 * reach + 1);
            let mut squares = Vec::from_iter(lived_in.iter().flat_map(around).collect::<HashSet<_>>());
            sorting::sort_by_key(&mut squares, |&at| nearness(&(at + at + Point { x: 1, y: 1 })));
            squares.truncate(MOST_SQUARES);
            squares
                .iter()
                .flat_map(|at| square(Point { x: at.x * SQUARE, y: at.y * SQUARE }, SQUARE))
                .collect()
        } else {
            square(Point { x: -SHIP_REACH, y: -SHIP_REACH }, 2 * SHIP_REACH + 1).collect()
        };
        sorting::sort_by_key(&mut places, nearness);
        places
    }

    /// Picks the phases in which a still life or an oscillator at this place stands up to the ships that arrive.
    ///
    /// The rest of the board is left out, so there are none unless ships are the first cells to come near the piece.
    pub fn surviving_phases(&mut self, piece: &OrientedPiece, at: Point) -> Result<Vec<SurvivingPhase>> {
        let Some(frame) = self.first_near(piece, at) else { return Ok(Vec::new()) };
        let (frame, area, period) = (self.even_frame(frame), piece.extent.moved(at), piece.orbit.period());
        let ships = self.ships_near(frame, area, ARRIVAL_MARGIN);
        if !self.near(frame, area, REACH).iter().all(|cell| is_in(&ships, cell)) {
            return Ok(Vec::new());
        }
        let ships = ships.into_iter().map(|cell| cell - at).collect();
        let mut phases = self.ship_trials.surviving_phases(piece, ships, &mut self.work)?;
        phases.iter_mut().for_each(|it| it.phase = (it.phase + period - frame % period) % period);
        Ok(phases)
    }

    /// Tries a piece in a place and a phase. Returns `None` if it overlaps cells, touches nothing or does not survive.
    pub fn try_piece(&mut self, piece: &OrientedPiece, at: Point, phase: usize) -> Option<TrialOutcome> {
        let first = self.first_near(piece, at)?;
        // These are the cells that are not as in the recording.
        let mut changed = piece.orbit.placed((phase + first) as i64, at);
        if changed.iter().any(|cell| is_in(&self.frames[first], cell)) {
            return None;
        }
        let recovery = LEAST_RECOVERY.max(RECOVERY_PER_CELL * changed.len());
        let (mut touched_at, mut whole_at) = (None, first);
        let (mut beside, mut beside_since, mut has_debris) = (Vec::new(), first, false);
        for frame in first + 1..self.frames.len() {
            let own = piece.orbit.placed((phase + frame) as i64, at);
            changed = self.step(frame, &changed, touched_at.is_none().then_some(&own))?;
            if touched_at.is_none() && changed == own {
                whole_at = (frame - first < LONGEST_QUIET).then_some(frame)?;
                continue;
            }
            let (since, board) = (frame - *touched_at.get_or_insert(frame), &self.frames[frame]);
            let extra =
                Vec::from_iter(changed.iter().filter(|it| !is_in(board, it) && !is_in(&own, it)).copied());
            if !own.iter().all(|cell| is_in(&changed, cell) != is_in(board, cell)) {
                if frame - whole_at > recovery || extra.len() > 2 * own.len() + MOST_EXTRA_CELLS {
                    return None;
                }
                continue;
            }
            whole_at = frame;
            beside.retain(|cell| is_in(&extra, cell));
            if beside.is_empty() {
                (beside, beside_since) = (extra.clone(), frame);
            }
            has_debris |= frame - beside_since >= DEBRIS_TIME;
            // Only every other frame is judged: where the background flashes, the even generations that a census needs.
            if since >= SHORTEST_TRIAL.max(2 * recovery) && (frame % 2 == 1) == self.rule.is_odd_after(0) {
                let lost = Vec::from_iter(changed.iter().filter(|cell| is_in(board, cell)).copied());
                let around = self.near(frame, Extent::of(&changed), SHIP_SIZE);
                let changes = Changes::of(&mut self.census, &around, &lost, &extra, Extent::of(&own));
                self.work += 32 * around.len() as u64;
                return Some(match (changes.ships_lost(), changes.ships_gained) {
                    (lost, _) if lost == 0 || changes.has_damage => TrialOutcome::Other,
                    (_, 1..) => TrialOutcome::Redirects,
                    _ if has_debris => TrialOutcome::AbsorbsWithDebris,
                    _ => TrialOutcome::Absorbs,
                });
            }
        }
        None
    }

    /// Returns the cells to put on the board for a piece in this place and phase.
    pub fn cells_to_place(&self, piece: &OrientedPiece, at: Point, phase: usize) -> Cells {
        shape::to_cells(&piece.orbit.placed(phase as i64, at), &self.centre)
    }
}

/// The cells that share a neighbour with any of these.
fn within_reach(cells: HashSet<Point>) -> HashSet<Point> {
    (0..REACH).fold(cells, |cells, _| cells.into_iter().flat_map(Point::square).collect())
}

fn is_in(sorted: &[Point], cell: &Point) -> bool {
    sorted.binary_search(cell).is_ok()
}
