//! Finding the nearest place, orientation and phase in which a piece takes part in what goes on, and survives it.
//!
//! Places are tried against a [`Reaction`], the nearest first, and what does well there gets a full forecast. A builder
//! usually wants to absorb or redirect ships, so a first pass tries only the phases that stand up to arriving ships.

use num_bigint::BigInt;

use super::{Effect, Forecast, MOST_CELLS, foresee};
use crate::analysis::job::JobContext;
use crate::analysis::trial::{NANOS_PER_CELL, OrientedPiece, RECORDED_RADIUS, Reaction, TrialOutcome};
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::shape::{self, Orbit, Point, TwoStateRule};
use crate::universe::Settings;
use crate::{Error, Result};

/// The most cells that are stepped in the trials of each pass.
const MOST_WORK: u64 = 10_000_000;
/// The most full forecasts during the trials of a pass, and again after them.
const MOST_FORECASTS: usize = 8;
/// The width of a stream, with room to spare.
const LANES: i32 = 12;
/// A still life of fewer cells is taken for an eater. Any other piece is first given the chance to redirect.
const SMALLEST_REFLECTOR: usize = 20;

/// Returns the piece's cells as they are to be placed, if there is such a place near that is not one of those `tried`.
pub async fn fit(
    context: &JobContext,
    board: &Moment,
    piece: &Cells,
    tried: &[Cells],
    settings: Settings,
) -> Result<Option<Cells>> {
    let [board, piece] =
        [board.clone(), Moment { cells: piece.clone(), ..board.clone() }].map(Moment::without_marks);
    let rule = TwoStateRule::of(&board, "finding a spot").and(TwoStateRule::of(&piece, "finding a spot"))?;
    if board.cells.root().population() > MOST_CELLS {
        return Err(Error::limit("the board is too large to look for a spot on"));
    }
    let Some(centre) = piece.cells.bounds().map(|held| where_to_look(held, &board.cells)) else {
        return Ok(None);
    };
    let mut reaction = Reaction::record(context, &board, rule, centre, settings).await?;
    let pieces = reaction.orientations(&piece.cells).ok_or_else(|| {
        Error::unsupported("a spot can be found only for a small still life, oscillator or spaceship")
    })?;
    let good_enough = best_possible(&pieces[0].orbit);
    let mut search = SpotSearch { context, board: &board, settings, pieces, tried, good_enough };
    if search.is_new(&piece.cells) && search.is_good_enough(&search.effect_of(&piece.cells).await?) {
        return Ok(Some(piece.cells));
    }
    let places = reaction.places(&search.pieces[0]);
    if search.pieces[0].orbit.shift == Point::ORIGIN
        && let Some(cells) = search.pass(&mut reaction, &places, true).await?
    {
        return Ok(Some(cells));
    }
    search.good_enough = TrialOutcome::Absorbs;
    search.pass(&mut reaction, &places, false).await
}

/// The search for a place for one piece.
struct SpotSearch<'a> {
    context: &'a JobContext,
    board: &'a Moment,
    settings: Settings,
    /// The piece in each of its orientations.
    pieces: Vec<OrientedPiece>,
    tried: &'a [Cells],
    /// A place with this outcome or a better one ends the search, once a forecast confirms it.
    good_enough: TrialOutcome,
}

impl SpotSearch<'_> {
    /// Forecasts the piece's effect. Returns `None` unless it takes part, seems to survive and breaks no gun.
    async fn effect_of(&self, cells: &Cells) -> Result<Option<Effect>> {
        Ok(match foresee(self.context, self.board, cells, self.settings).await? {
            Forecast::Survives { effect, .. } => Some(effect).filter(|effect| *effect != Effect::BreaksGun),
            Forecast::CannotTell { has_met: true, .. } => Some(Effect::Other),
            _ => None,
        })
    }

    fn is_new(&self, cells: &Cells) -> bool {
        !self.tried.iter().any(|tried| tried.is_same_as(cells))
    }

    fn is_good_enough(&self, effect: &Option<Effect>) -> bool {
        match effect {
            Some(Effect::Absorbs(_)) => self.good_enough >= TrialOutcome::Absorbs,
            other => matches!(other, Some(Effect::Redirects(_))),
        }
    }

    /// Tries the places in order, and returns the first that is good enough, or else the best that a forecast confirms.
    ///
    /// With `only_ships`, only the phases that stand up to arriving ships are tried.
    async fn pass(
        &self,
        reaction: &mut Reaction,
        places: &[Point],
        only_ships: bool,
    ) -> Result<Option<Cells>> {
        let (most_work, mut forecasts) = (reaction.work + MOST_WORK, 0);
        let (mut others, mut furthest) = (Vec::<(TrialOutcome, Cells)>::new(), i32::MAX);
        for trial in 0..places.len() * self.pieces.len() {
            let (at, piece) = (places[trial / self.pieces.len()], &self.pieces[trial % self.pieces.len()]);
            let (work, distance) = (reaction.work, (at.x * at.x + at.y * at.y).isqrt());
            if work > most_work || distance > furthest {
                break;
            }
            let phases = if only_ships {
                let has_absorber = others.first().is_some_and(|(best, _)| *best <= TrialOutcome::Absorbs);
                let surviving = reaction.surviving_phases(piece, at)?.into_iter();
                &surviving.filter(|it| it.has_output || !has_absorber).map(|it| it.phase).collect()
            } else {
                &piece.phases
            };
            for &phase in phases {
                let Some(mut outcome) = reaction.try_piece(piece, at, phase) else { continue };
                let cells = reaction.cells_to_place(piece, at, phase);
                if !self.board.topology.holds(&cells) || !self.is_new(&cells) {
                    continue;
                }
                if outcome <= self.good_enough && forecasts < MOST_FORECASTS {
                    forecasts += 1;
                    match self.effect_of(&cells).await? {
                        effect if self.is_good_enough(&effect) => return Ok(Some(cells)),
                        Some(_) => outcome = TrialOutcome::Other,
                        None => continue,
                    }
                } else if outcome < TrialOutcome::Other {
                    // By that distance the piece has been on every lane of the same ships.
                    furthest = furthest.min(distance + 2 * piece.orbit.span() + LANES);
                }
                others.insert(others.partition_point(|(other, _)| *other <= outcome), (outcome, cells));
                others.truncate(MOST_FORECASTS);
            }
            self.context.spend((reaction.work - work) * NANOS_PER_CELL).await;
        }
        for (_, cells) in others {
            if self.effect_of(&cells).await?.is_some() {
                return Ok(Some(cells));
            }
        }
        Ok(None)
    }
}

/// The best outcome that is worth seeking for a piece.
fn best_possible(piece: &Orbit) -> TrialOutcome {
    let is_eater = piece.period() == 1 && piece.phases[0].len() < SMALLEST_REFLECTOR;
    let can_redirect = !is_eater && piece.shift == Point::ORIGIN;
    if can_redirect { TrialOutcome::Redirects } else { TrialOutcome::Absorbs }
}

/// Returns the middle of the piece, or the nearest live cell if that is far from it.
fn where_to_look(held: Rect, board: &Cells) -> (BigInt, BigInt) {
    let middle = held.centre();
    let cells = shape::list(board, &middle).unwrap_or_default();
    let nearest = cells.into_iter().min_by_key(|cell| i64::from(cell.x).pow(2) + i64::from(cell.y).pow(2));
    let far = nearest.filter(|cell| cell.length().unsigned_abs() > RECORDED_RADIUS / 2).unwrap_or_default();
    (middle.0 + far.x, middle.1 + far.y)
}
