//! The nearest place, orientation and phase in which a piece takes part in what goes on, and survives it.
//!
//! The board's near future is filmed once. Each trial then steps only the cells that the piece has changed, with the
//! film for their surroundings, and most end within a few dozen generations. What looks promising gets a full forecast.
//! Absorbing or redirecting ships is what a builder is after, so a place that does so beats a nearer one that does not.

use hashbrown::{HashMap, HashSet};
use num_bigint::BigInt;

use super::effect::Difference;
use super::{Effect, Forecast, MOST_CELLS, foresee};
use crate::analysis::census::Census;
use crate::analysis::identify::essence;
use crate::analysis::job::Meter;
use crate::moment::Moment;
use crate::pattern::{Pattern, Rect};
use crate::rule::BitRule;
use crate::shape::{self, Extent, Orbit, Point, REACH, Symmetry};
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// The film shows this many cells each way from the piece, for so many generations or cells in all.
const FILM_REACH: u32 = 600;
const MOST_FRAMES: usize = 1500;
const MOST_FILMED_CELLS: usize = 1 << 21;
/// Places are tried in the nearest of the squares that lie close to life.
const SQUARE: i32 = 16;
const MOST_SQUARES: usize = 256;
/// A ship flies to what it meets, so it is only moved this far.
const SHIP_REACH: i32 = 20;
const LONGEST_PERIOD: usize = 256;
const LARGEST_PIECE: u64 = 2000;
/// The generations to wait for a first touch once something has come near, and for a small piece to recover.
const LONGEST_QUIET: usize = 160;
const LEAST_PATIENCE: usize = 24;
const PATIENCE_PER_CELL: usize = 2;
/// Cells that are no part of the piece or the board, and keep still for this long, are litter.
const LITTER_TIME: usize = 6;
/// Cells stepped in all trials, and full forecasts for each kind of promise.
const MOST_WORK: u64 = 50_000_000;
const MOST_FORECASTS: usize = 24;
const NANOS_PER_CELL: u64 = 50;

/// The board's live cells in the generations to come, measured from the middle of the piece.
struct Film {
    frames: Vec<Vec<Point>>,
    /// The first frame that has each cell.
    first_alive: HashMap<Point, usize>,
    /// For even and odd frames.
    tables: [BitRule; 2],
    census: Census,
    /// The generation of the first frame is odd, in a rule that strobes.
    is_odd: bool,
}

/// The piece in one orientation and phase, with its middle at the origin.
struct Form {
    orbit: Orbit,
    /// The cells from which something can affect it in its first period.
    surroundings: Vec<Point>,
}

/// The best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Promise {
    /// It seems to absorb or redirect ships.
    Clean,
    /// The same, but something lies beside it for a while, as the boat that a snake makes of every other glider.
    Littered,
    Messy,
}

/// The piece's cells as they are to be placed, if there is such a place near.
pub async fn fit(
    meter: &Meter,
    board: &Moment,
    piece: &Pattern,
    settings: Settings,
) -> Result<Option<Pattern>> {
    let [board, piece] = [board.clone(), Moment { pattern: piece.clone(), ..board.clone() }].map(essence);
    let rule = board.rule.bits().filter(|_| piece.rule == board.rule);
    let rule = rule.ok_or_else(|| Error::unsupported("a spot can be found only in a rule of two states"))?;
    if board.pattern.root().population() > MOST_CELLS {
        return Err(Error::limit("the board is too large to look for a spot on"));
    }
    let Some(Rect { x, y, width, height }) = piece.pattern.bounds() else { return Ok(None) };
    let origin = (x + BigInt::from(width / 2u8), y + BigInt::from(height / 2u8));
    let mut film = Film::shoot(meter, &board, rule, &origin, settings).await?;
    let forms = Form::all(&piece.pattern, &origin, &film.tables, film.census.symmetry).ok_or_else(|| {
        Error::unsupported("a spot can be found only for a small still life, oscillator or spaceship")
    })?;
    let (mut work, mut clean, mut others) = (0, 0, Vec::new());
    'places: for at in film.places(&forms[0].orbit) {
        for form in &forms {
            let before = work;
            let promise = film.try_out(form, at, &mut work);
            meter.spend((work - before) * NANOS_PER_CELL).await;
            let Some(promise) = promise else { continue };
            let cells =
                shape::gather(&Vec::from_iter(form.orbit.points_at(0).map(|cell| cell + at)), &origin);
            if !board.topology.holds(&cells) {
                continue;
            }
            if let Promise::Clean = promise {
                let forecast = foresee(meter, &board, &cells, settings).await?;
                if let Forecast::Survives { effect: Effect::Absorbs(_) | Effect::Redirects(_), .. } = forecast
                {
                    return Ok(Some(cells));
                }
                clean += 1;
            }
            others.push((if promise == Promise::Clean { Promise::Messy } else { promise }, cells));
            if clean == MOST_FORECASTS {
                break 'places;
            }
        }
        if work > MOST_WORK {
            break;
        }
    }
    others.sort_by_key(|(promise, _)| *promise);
    for (_, cells) in others.into_iter().take(MOST_FORECASTS) {
        let forecast = foresee(meter, &board, &cells, settings).await?;
        if let Forecast::Survives { .. } | Forecast::CannotTell { has_met: true, .. } = forecast {
            return Ok(Some(cells));
        }
    }
    Ok(None)
}

impl Form {
    /// As it is held first. `None` unless it repeats.
    fn all(
        piece: &Pattern,
        origin: &(BigInt, BigInt),
        tables: &[BitRule; 2],
        symmetry: Symmetry,
    ) -> Option<Vec<Self>> {
        let orbit = Orbit::find(&shape::list_up_to(LARGEST_PIECE, piece, origin)?, tables, LONGEST_PERIOD)?;
        let (mut seen, mut forms, period) = (HashSet::new(), Vec::new(), orbit.period() as i64);
        for turned in symmetry.turns().map(|turn| orbit.turned(turn)) {
            for phase in (0..period).step_by(1 + usize::from(tables[0] != tables[1])) {
                let cells = &turned.phases[phase as usize];
                if !seen.insert(shape::at_origin(cells)) {
                    continue;
                }
                let Extent { first, last } = Extent::of(cells);
                let middle = first + Point { x: (last.x - first.x + 1) / 2, y: (last.y - first.y + 1) / 2 };
                let centred = |later| turned.points_at(phase + later).map(|cell| cell - middle).collect();
                let phases: Vec<Vec<Point>> = (0..period).map(centred).collect();
                let grown = |cells: HashSet<Point>| cells.into_iter().flat_map(Point::square).collect();
                let surroundings: HashSet<Point> = grown(grown(phases.iter().flatten().copied().collect()));
                let orbit = Orbit { phases, shift: turned.shift };
                forms.push(Self { orbit, surroundings: Vec::from_iter(surroundings) });
            }
        }
        Some(forms)
    }
}

impl Film {
    async fn shoot(
        meter: &Meter,
        board: &Moment,
        rule: BitRule,
        origin: &(BigInt, BigInt),
        settings: Settings,
    ) -> Result<Self> {
        let view = Rect::new(origin.0.clone(), origin.1.clone(), 1u8, 1u8).grown(&FILM_REACH.into());
        let (mut universe, mut cells) = (Universe::new(board, settings)?, 0);
        let (is_odd, mut tables) = (rule.strobes() && board.generation.bit(0), rule.phases());
        tables.rotate_left(is_odd.into());
        let mut film = Self {
            frames: Vec::new(),
            first_alive: HashMap::new(),
            tables,
            census: Census::new(rule),
            is_odd,
        };
        while film.frames.len() < MOST_FRAMES && cells < MOST_FILMED_CELLS {
            let frame = shape::list(&universe.pattern().cropped(&view), origin).unwrap_or_default();
            frame.iter().for_each(|&cell| _ = film.first_alive.entry(cell).or_insert(film.frames.len()));
            cells += frame.len();
            meter.spend((frame.len() as u64 + 200) * 2 * NANOS_PER_CELL).await;
            film.frames.push(frame);
            meter.advance(&mut universe, 1u8).await?;
        }
        Ok(film)
    }

    /// The nearest first.
    fn places(&self, piece: &Orbit) -> Vec<Point> {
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
            squares.sort_unstable_by_key(|&at| nearness(&(at + at + Point { x: 1, y: 1 })));
            let corners =
                squares.into_iter().take(MOST_SQUARES).map(|at| Point { x: at.x * SQUARE, y: at.y * SQUARE });
            corners.flat_map(|corner| square(corner, SQUARE)).collect()
        } else {
            square(Point { x: -SHIP_REACH, y: -SHIP_REACH }, 2 * SHIP_REACH + 1).collect()
        };
        places.sort_unstable_by_key(nearness);
        places
    }

    /// The cells of a frame within a margin of an area.
    fn near(&self, frame: usize, area: Extent, margin: i32, work: &mut u64) -> Vec<Point> {
        let cells = &self.frames[frame];
        let row = |y: i32| cells.partition_point(|cell| cell.y < y);
        let rows = &cells[row(area.first.y - margin)..row(area.last.y + margin + 1)];
        *work += 1 + rows.len() as u64 / 32;
        rows.iter()
            .filter(|cell| (area.first.x - margin..=area.last.x + margin).contains(&cell.x))
            .copied()
            .collect()
    }

    /// `None` if the piece touches nothing or does not survive. Adds the cells that it steps to `work`.
    fn try_out(&mut self, form: &Form, at: Point, work: &mut u64) -> Option<Promise> {
        let piece_in =
            |frame: usize| Vec::from_iter(form.orbit.points_at(frame as i64).map(|cell| cell + at));
        *work += form.surroundings.len() as u64 / 8;
        let first = match form.orbit.shift {
            Point::ORIGIN => {
                *form.surroundings.iter().filter_map(|&cell| self.first_alive.get(&(cell + at))).min()?
            }
            _ => 0,
        };
        // The cells that are not as in the film.
        let mut changed = piece_in(first);
        if changed.iter().any(|cell| self.frames[first].binary_search(cell).is_ok()) {
            return None;
        }
        let patience = LEAST_PATIENCE.max(PATIENCE_PER_CELL * changed.len());
        let (mut touched_at, mut whole_at) = (None, first);
        let (mut beside, mut beside_since, mut has_litter) = (Vec::new(), first, false);
        for frame in first + 1..self.frames.len() {
            let piece = piece_in(frame);
            let area = (!changed.is_empty()).then(|| Extent::of(&changed))?;
            let around = self.near(frame - 1, area, 2, work);
            changed = if touched_at.is_none() && around.is_empty() {
                piece.clone()
            } else {
                let now = either(around, &changed);
                *work += now.len() as u64;
                let mut next = shape::step(&now, &self.tables[(frame - 1) % 2]);
                next.retain(|&cell| area.gap(Extent { first: cell, last: cell }) <= 1);
                either(next, &self.near(frame, area, 1, work))
            };
            if touched_at.is_none() && changed == piece {
                whole_at = (frame - first < LONGEST_QUIET).then_some(frame)?;
                continue;
            }
            let (since, board) = (frame - *touched_at.get_or_insert(frame), &self.frames[frame]);
            let is_in = |cells: &[Point], cell: &Point| cells.binary_search(cell).is_ok();
            if !piece.iter().all(|cell| is_in(&changed, cell) != is_in(board, cell)) {
                (frame - whole_at <= patience).then_some(())?;
                continue;
            }
            whole_at = frame;
            let extent = Extent::of(&piece);
            let is_extra = |cell: &&Point| !is_in(board, cell) && !is_in(&piece, cell);
            let extra = Vec::from_iter(changed.iter().filter(is_extra).copied());
            if extra != beside || extra.is_empty() {
                (beside, beside_since) = (extra, frame);
            }
            has_litter |= frame - beside_since >= LITTER_TIME;
            if since >= 2 * patience && (frame % 2 == 1) == self.is_odd {
                let (lost, gained): (Vec<Point>, _) =
                    either(changed, &piece).into_iter().partition(|it| is_in(board, it));
                let [lost, gained] =
                    [lost, gained].map(|cells| Difference::of(&mut self.census, &cells, extent));
                let is_clean = !lost.ships.is_empty() && !lost.has_far && !gained.has_far;
                *work += self.census.work as u64;
                let unless_messy = if has_litter { Promise::Littered } else { Promise::Clean };
                return Some(if is_clean { unless_messy } else { Promise::Messy });
            }
        }
        None
    }
}

/// The cells that are in one of two sorted lists and not in both.
fn either(mut cells: Vec<Point>, others: &[Point]) -> Vec<Point> {
    cells.extend_from_slice(others);
    cells.sort();
    cells.chunk_by(Point::eq).filter(|same| same.len() == 1).map(|same| same[0]).collect()
}
