//! Identifying a pattern on a finite board, where everything ends in a cycle.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::figures;
use super::objects::{self, ObjectCount};
use super::parts::{USUAL_EFFORT, WIDEST_GAP};
use super::report::{Identification, Kind};
use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::census::{Ash, Census, CensusEffort};
use crate::analysis::cycle::{self, Sightings};
use crate::analysis::job::Meter;
use crate::base::numbers::scattered;
use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape::{self, Point, TwoStateRule};
use crate::topology::{Seams, Topology};
use crate::universe::{Settings, Universe};

/// Only glimpses are needed here, so a generation of the budget buys this many cells' worth of generations.
const BOARD_CELLS_PER_GENERATION: u64 = 2_000_000;
/// Narrow boards cost as much as this width, and short ones this height.
const LEAST_SIZE: (u32, u32) = (512, 32);
/// A cell along a shifted or mirrored edge is looked up alone, which costs as much as this many others.
const CELLS_PER_TWISTED_CELL: u64 = 3000;
/// A sparse board costs no more than this many cells for each live one.
const CELLS_PER_LIVE_CELL: u64 = 400;
/// Ships have been round a board a few times after this many generations for each cell of its side.
const GENERATIONS_PER_SIDE: u64 = 16;
/// Until this many cells are spent every generation is seen, for the peak population; later ones at uneven intervals.
const CELLS_SEEN_IN_FULL: u128 = 400_000_000;
const LONGEST_STRIDE: u64 = 512;
const OBJECTS: CensusEffort = CensusEffort { widest_gap: WIDEST_GAP / 2, ..USUAL_EFFORT };

/// The first generation of a cycle that the board is known to be in by `latest`.
pub async fn cycle_start(
    context: &Meter,
    start: &Moment,
    period: u64,
    latest: BigUint,
    settings: Settings,
) -> Result<BigUint> {
    let pair = [start.clone(), cycle::after(context, start, period, settings).await?];
    cycle::onset(context, pair, latest, settings, |[a, b]| a.cells.same_cells(&b.cells)).await
}

/// What a generation costs, in cells.
fn cost(now: &Moment) -> u64 {
    let side = |side: Option<u32>, least: u32| u64::from(side.unwrap_or(0).max(least));
    let (width, height) =
        (side(now.topology.width(), LEAST_SIZE.0), side(now.topology.height(), LEAST_SIZE.1));
    let seam = if now.topology.seams() == Seams::Twisted { width + height } else { 0 };
    let sparse = now.cells.root().population().saturating_mul(CELLS_PER_LIVE_CELL);
    // On a small board, what lives is never far from a seam.
    let least =
        u64::from(LEAST_SIZE.0 * LEAST_SIZE.1) + seam.min(LEAST_SIZE.0.into()) * CELLS_PER_TWISTED_CELL;
    (width * height + seam * CELLS_PER_TWISTED_CELL).min(sparse.max(least))
}

/// Whether the budget may last until the edges have had their say.
pub fn can_go_round(start: &Moment, budget: u64) -> bool {
    let side = start.topology.width().max(start.topology.height()).map_or(0, u64::from);
    let is_finite = start.topology.is_finite();
    let generations =
        if is_finite { budget.saturating_mul(BOARD_CELLS_PER_GENERATION) / cost(start) } else { budget };
    generations / GENERATIONS_PER_SIDE >= side
}

pub async fn identify(task: IdentifyTask<'_>, rule: TwoStateRule) -> Result<Identification> {
    let IdentifyTask { context, start, budget, settings, partial, .. } = task;
    let (allowed, mut spent) = (u128::from(budget) * u128::from(BOARD_CELLS_PER_GENERATION), 0);
    let (mut universe, mut seen, mut now) =
        (Universe::new(start, settings)?, Sightings::default(), start.clone());
    let (mut elapsed, mut peak) = (0, Some((start.cells.population(), start.generation.clone())));
    loop {
        let first_seen = seen.note(&now);
        if first_seen < now.generation
            && let Some(period) =
                cycle::period(context, &now, &(&now.generation - &first_seen), settings).await?
        {
            let (peak_population, peak_at) = peak.unzip();
            return Ok(Identification {
                peak_population,
                peak_at,
                ..describe_cycle(task, rule, period, first_seen).await?
            });
        }
        let cells = u128::from(cost(&now));
        let (population, observed_until) = (Some(now.cells.population()), Some(now.generation));
        let unknown = Identification { population, observed_until, ..Identification::default() };
        if spent + cells > allowed {
            return Ok(unknown);
        }
        partial.set(unknown);
        peak = peak.filter(|_| spent + cells <= CELLS_SEEN_IN_FULL);
        let stride = if peak.is_some() { 1 } else { 1 + scattered(elapsed, LONGEST_STRIDE) };
        context.advance(&mut universe, stride).await?;
        (elapsed, spent) = (elapsed + stride, spent + u128::from(stride) * cells);
        context.set_progress(spent as f64 / allowed as f64);
        now = universe.moment();
        if let Some(peak) = peak.as_mut().filter(|(most, _)| *most < now.cells.population()) {
            *peak = (now.cells.population(), now.generation.clone());
        }
    }
}

async fn describe_cycle(
    task: IdentifyTask<'_>,
    rule: TwoStateRule,
    period: u64,
    latest: BigUint,
) -> Result<Identification> {
    let IdentifyTask { context, start, settings, .. } = task;
    let at = cycle_start(context, start, period, latest, settings).await?;
    let settled = cycle::after(context, start, &at - &start.generation, settings).await?;
    if settled.cells.is_empty() {
        return Ok(Identification::dies(&at));
    }
    let ahead = u8::from(settled.is_in_odd_phase());
    let even = cycle::after(context, &settled, ahead, settings).await?;
    let report = if at == start.generation {
        Identification::periodic(period, (0, 0))
    } else {
        Identification {
            period: Some(period),
            settles_at: Some(at),
            ..Identification::of_kind(Kind::Settles)
        }
    };
    let report = Identification { population: Some(settled.cells.population()), ..report };
    let origin = (start.topology.left().into(), start.topology.top().into());
    let Some(ash) = ash(&even, rule, period, &origin) else { return Ok(report) };
    let mut found = objects::in_ash(&ash, -i64::from(ahead), &origin);
    found.iter_mut().for_each(|(_, place)| place.move_by(&start.topology.wrapping_shift(&place.x, &place.y)));
    let unseparated = ash.0.iter().any(|(_, behaviour)| behaviour.is_unseparated);
    let report = Identification { objects: ObjectCount::grouped(found, &start.rule), unseparated, ..report };
    // A ship that goes round the board is an oscillator of the board, and its own code would say otherwise.
    if report.kind == Kind::Settles || report.objects.iter().any(ObjectCount::is_ship) {
        return Ok(report);
    }
    let only = report.objects.first().filter(|only| report.objects.len() == 1 && only.count == 1);
    let apgcode = only.filter(|_| rule.symmetry() != Symmetry::None).map(|only| only.apgcode.clone());
    let on_plane = Moment { cells: ash.after(0), topology: Topology::PLANE, ..even };
    figures::add(task, Identification { apgcode, ..report }, &on_plane).await
}

/// The objects on the board, if all would behave the same on the plane.
fn ash(now: &Moment, rule: TwoStateRule, period: u64, origin: &(BigInt, BigInt)) -> Option<Ash> {
    let mut cells = shape::list(&now.cells, origin)?;
    if now.topology.seams() == Seams::Wrapped {
        cells = unwrapped(
            &cells,
            Point { x: now.topology.width()?.to_i32()?, y: now.topology.height()?.to_i32()? },
        )?;
    }
    let mut census = Census::new(rule);
    let ash = census.groups(&cells, OBJECTS)?;
    period.is_multiple_of(ash.period()?).then_some(ash)
}

/// Lays out the cells of a torus so that no object is cut by a seam. `None` if one goes all the way round.
fn unwrapped(cells: &[Point], size: Point) -> Option<Vec<Point>> {
    const NEAR: i32 = 3;
    let mut places: Vec<Option<Point>> = vec![None; cells.len()];
    for first in 0..cells.len() {
        let mut pending =
            if places[first].is_none() { vec![*places[first].insert(cells[first])] } else { Vec::new() };
        while let Some(from) = pending.pop() {
            for place in (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| from + Point { x, y })) {
                let Ok(found) = cells
                    .binary_search(&Point { x: place.x.rem_euclid(size.x), y: place.y.rem_euclid(size.y) })
                else {
                    continue;
                };
                match places[found].replace(place) {
                    None => pending.push(place),
                    Some(earlier) if earlier != place => return None,
                    Some(_) => {}
                }
            }
        }
    }
    let mut laid_out: Vec<Point> = places.into_iter().flatten().collect();
    laid_out.sort_unstable();
    Some(laid_out)
}
