//! The nearest place, orientation and phase in which a piece takes part in what goes on, and survives it.
//!
//! Places are tried on a [`Film`], the nearest first, and what looks promising there gets a full forecast. Absorbing or
//! redirecting ships is what a builder is after, so the places that [`Shooting`] picks for that are tried first.

use num_bigint::BigInt;

use super::film::{FILM_REACH, Film, Form, NANOS_PER_CELL, TrialOutcome};
use super::shooting::Shooting;
use super::{Effect, Forecast, MOST_CELLS, foresee};
use crate::analysis::job::Meter;
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::shape::{self, Orbit, Point, TwoStateRule};
use crate::universe::Settings;
use crate::{Error, Result};

/// Cells stepped in the trials of each round.
const MOST_WORK: u64 = 10_000_000;
/// Full forecasts during the trials of a round, and again after them.
const MOST_FORECASTS: usize = 8;
/// The width of a stream, with room to spare.
const LANES: i32 = 12;
/// A still life of fewer cells is taken for an eater. Any other piece is first given the chance to redirect.
const SMALLEST_REFLECTOR: usize = 20;

/// The piece's cells as they are to be placed, if there is such a place near.
pub async fn fit(
    context: &Meter,
    board: &Moment,
    piece: &Cells,
    settings: Settings,
) -> Result<Option<Cells>> {
    let [board, piece] =
        [board.clone(), Moment { cells: piece.clone(), ..board.clone() }].map(Moment::without_marks);
    let rule = TwoStateRule::of(&board, "finding a spot").and(TwoStateRule::of(&piece, "finding a spot"))?;
    if board.cells.root().population() > MOST_CELLS {
        return Err(Error::limit("the board is too large to look for a spot on"));
    }
    let Some(origin) = piece.cells.bounds().map(|held| where_to_look(held, &board.cells)) else {
        return Ok(None);
    };
    let mut film = Film::shoot(context, &board, rule, &origin, settings).await?;
    let forms = Form::all(&piece.cells, &film).ok_or_else(|| {
        Error::unsupported("a spot can be found only for a small still life, oscillator or spaceship")
    })?;
    let mut search =
        SpotSearch { context, board: &board, settings, origin, good_enough: best_possible(&forms[0].orbit) };
    if search.is_good_enough(&search.effect_of(&piece.cells).await?) {
        return Ok(Some(piece.cells));
    }
    let places = film.places(&forms[0].orbit);
    if forms[0].orbit.shift == Point::ORIGIN {
        let shooting = Some(Shooting::new(&board.rule, settings)?);
        if let Some(cells) = search.round(&mut film, &forms, &places, shooting).await? {
            return Ok(Some(cells));
        }
    }
    search.good_enough = TrialOutcome::Absorbs;
    search.round(&mut film, &forms, &places, None).await
}

struct SpotSearch<'a> {
    context: &'a Meter,
    board: &'a Moment,
    settings: Settings,
    /// The film's middle.
    origin: (BigInt, BigInt),
    /// A place that keeps this promise ends the search.
    good_enough: TrialOutcome,
}

impl SpotSearch<'_> {
    /// `None` unless the piece takes part and survives, as far as can be told, and breaks no gun.
    async fn effect_of(&self, cells: &Cells) -> Result<Option<Effect>> {
        Ok(match foresee(self.context, self.board, cells, self.settings).await? {
            Forecast::Survives { effect, .. } => Some(effect).filter(|effect| *effect != Effect::BreaksGun),
            Forecast::CannotTell { has_met: true, .. } => Some(Effect::Other),
            _ => None,
        })
    }

    fn is_good_enough(&self, effect: &Option<Effect>) -> bool {
        match effect {
            Some(Effect::Absorbs(_)) => self.good_enough >= TrialOutcome::Absorbs,
            other => matches!(other, Some(Effect::Redirects(_))),
        }
    }

    /// Tries the phases that `shooting` picks, or else all.
    async fn round(
        &self,
        film: &mut Film,
        forms: &[Form],
        places: &[Point],
        mut shooting: Option<Shooting>,
    ) -> Result<Option<Cells>> {
        let (most_work, mut paid, mut forecasts) = (film.work + MOST_WORK, film.work, 0);
        let (mut others, mut furthest) = (Vec::<(TrialOutcome, Cells)>::new(), i32::MAX);
        for trial in 0..places.len() * forms.len() {
            let (at, number) = (places[trial / forms.len()], trial % forms.len());
            let (form, distance) = (&forms[number], (at.x * at.x + at.y * at.y).isqrt());
            if film.work > most_work || distance > furthest {
                break;
            }
            let phases: Vec<usize> = match &mut shooting {
                Some(shooting) => {
                    let has_absorber =
                        others.first().is_some_and(|(outcome, _)| *outcome <= TrialOutcome::Absorbs);
                    let hits = shooting.phases(film, (number, form), at)?.into_iter();
                    hits.filter(|hit| hit.has_output || !has_absorber).map(|hit| hit.phase).collect()
                }
                None => film.phases(form).collect(),
            };
            for phase in phases {
                let Some(mut outcome) = film.try_out(form, at, phase) else { continue };
                let cells = shape::gather(&form.cells(at, phase), &self.origin);
                if !self.board.topology.holds(&cells) {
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
                    // By then it has been on every lane of the same ships.
                    furthest = furthest.min(distance + 2 * form.orbit.span() + LANES);
                }
                others.insert(others.partition_point(|(other, _)| *other <= outcome), (outcome, cells));
                others.truncate(MOST_FORECASTS);
            }
            self.context.spend((film.work - std::mem::replace(&mut paid, film.work)) * NANOS_PER_CELL).await;
        }
        for (_, cells) in others {
            if self.effect_of(&cells).await?.is_some() {
                return Ok(Some(cells));
            }
        }
        Ok(None)
    }
}

fn best_possible(piece: &Orbit) -> TrialOutcome {
    let is_eater = piece.period() == 1 && piece.phases[0].len() < SMALLEST_REFLECTOR;
    if is_eater || piece.shift != Point::ORIGIN { TrialOutcome::Absorbs } else { TrialOutcome::Redirects }
}

/// The middle of the piece, or the nearest live cell if that is far from it.
fn where_to_look(held: Rect, board: &Cells) -> (BigInt, BigInt) {
    let middle = held.centre();
    let cells = shape::list(board, &middle).unwrap_or_default();
    let nearest = cells.into_iter().min_by_key(|cell| i64::from(cell.x).pow(2) + i64::from(cell.y).pow(2));
    let far = nearest.filter(|cell| cell.length().unsigned_abs() > FILM_REACH / 2).unwrap_or_default();
    (middle.0 + far.x, middle.1 + far.y)
}
