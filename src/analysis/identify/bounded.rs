//! Identifying a pattern on a finite board, where everything ends in a cycle.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::figures;
use super::objects::{self, ObjectCount, PlacedObject};
use super::parts::{USUAL_EFFORT, WIDEST_GAP};
use super::report::{Identification, Kind, Repeat};
use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::census::{Ash, Census, CensusEffort};
use crate::analysis::cycle::{self, SeenBoards};

use crate::base::numbers::pseudorandom_below;
use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape::{self, Point, TwoStateRule};
use crate::topology::{Seams, Topology};
use crate::universe::Universe;

/// Few generations need be looked at here, so each one of the budget pays for stepping this many cells of the board.
const BOARD_CELLS_PER_GENERATION: u64 = 2_000_000;
/// A narrower board costs as much as one of this width, and a shorter one as much as one of the height below.
const LEAST_WIDTH: u32 = 512;
const LEAST_HEIGHT: u32 = 32;
/// A cell along a shifted or mirrored edge is looked up alone, which costs as much as this many others.
const CELLS_PER_TWISTED_CELL: u64 = 3000;
/// A sparse board costs no more than this many cells for each live one.
const CELLS_PER_LIVE_CELL: u64 = 400;
/// Ships have been round a board a few times after this many generations for each cell of its side.
const GENERATIONS_PER_SIDE: u64 = 16;
/// Every generation is seen until this many cells are spent, to find the peak. Later ones are seen at uneven intervals.
const CELLS_SEEN_IN_FULL: u128 = 400_000_000;
const LONGEST_STRIDE: u64 = 512;
const EFFORT: CensusEffort = CensusEffort { widest_gap: WIDEST_GAP / 2, ..USUAL_EFFORT };

/// What a generation costs, in cells.
fn cost(now: &Moment) -> u64 {
    let side = |side: Option<u32>, least: u32| u64::from(side.unwrap_or(0).max(least));
    let (width, height) =
        (side(now.topology.width(), LEAST_WIDTH), side(now.topology.height(), LEAST_HEIGHT));
    let seam = if now.topology.seams() == Seams::Twisted { width + height } else { 0 };
    let sparse = now.cells.root().population().saturating_mul(CELLS_PER_LIVE_CELL);
    // On a small board, what lives is never far from a seam.
    let least = u64::from(LEAST_WIDTH * LEAST_HEIGHT) + seam.min(LEAST_WIDTH.into()) * CELLS_PER_TWISTED_CELL;
    (width * height + seam * CELLS_PER_TWISTED_CELL).min(sparse.max(least))
}

/// Whether the budget may last until ships have been round the board a few times.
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
        (Universe::new(start, settings)?, SeenBoards::default(), start.clone());
    let (mut elapsed, mut peak) = (0, Some((start.cells.population(), start.generation.clone())));
    loop {
        let first_seen = seen.note(&now);
        if first_seen < now.generation
            && let Some(period) =
                cycle::period(context, &now, &(&now.generation - &first_seen), settings).await?
        {
            let report = describe_cycle(task, rule, period, first_seen).await?;
            let (peak_population, peak_at) = peak.unzip();
            return Ok(Identification { peak_population, peak_at, ..report });
        }
        let cells = u128::from(cost(&now));
        let (population, observed_until) = (Some(now.cells.population()), Some(now.generation));
        let unknown = Identification { population, observed_until, ..Identification::default() };
        if spent + cells > allowed {
            return Ok(unknown);
        }
        partial.set(unknown);
        peak = peak.filter(|_| spent + cells <= CELLS_SEEN_IN_FULL);
        let stride = if peak.is_some() { 1 } else { 1 + pseudorandom_below(elapsed, LONGEST_STRIDE) };
        context.advance(&mut universe, stride).await?;
        (elapsed, spent) = (elapsed + stride, spent + u128::from(stride) * cells);
        context.set_progress(spent as f64 / allowed as f64);
        now = universe.moment();
        if let Some(peak) = peak.as_mut().filter(|(most, _)| *most < now.cells.population()) {
            *peak = (now.cells.population(), now.generation.clone());
        }
    }
}

/// Reports on a start that is known to be in a cycle of this period by generation `latest`.
async fn describe_cycle(
    task: IdentifyTask<'_>,
    rule: TwoStateRule,
    period: u64,
    latest: BigUint,
) -> Result<Identification> {
    let (start, settled) = (task.start, task.cycle_start(period, latest).await?);
    if settled.cells.is_empty() {
        return Ok(Identification::dies(&settled.generation));
    }
    let (ahead, population) = (u8::from(settled.is_in_odd_phase()), settled.cells.population());
    let even = task.after(&settled, ahead).await?;
    let report = if settled.generation == start.generation {
        let report = Identification::periodic(Repeat { period, shift: [0, 0] });
        Identification { population: Some(population), ..report }
    } else {
        Identification::settles(settled.generation, Some(period), population)
    };
    let origin = (start.topology.left().into(), start.topology.top().into());
    let Some(ash) = ash(&even, rule, period, &origin) else { return Ok(report) };
    let mut found = objects::in_ash(&ash, -i64::from(ahead), &origin);
    for PlacedObject { place, .. } in &mut found {
        place.move_by(&start.topology.wrapping_shift(&place.x, &place.y));
    }
    let objects = ObjectCount::by_kind(found, &start.rule);
    let report = Identification { objects, unseparated: ash.is_unseparated(), ..report };
    // A ship that goes round the board is an oscillator of the board, and its own code would say otherwise.
    if report.kind == Kind::Settles || report.objects.iter().any(ObjectCount::is_ship) {
        return Ok(report);
    }
    let only = report.objects.first().filter(|only| report.objects.len() == 1 && only.count == 1);
    let apgcode = only.filter(|_| rule.symmetry() != Symmetry::None).map(|only| only.apgcode.clone());
    let on_plane = Moment { cells: ash.after(0), topology: Topology::PLANE, ..even };
    figures::add(task, Identification { apgcode, ..report }, &on_plane).await
}

/// Finds the objects on the board, if they would all behave the same on the plane.
fn ash(now: &Moment, rule: TwoStateRule, period: u64, origin: &(BigInt, BigInt)) -> Option<Ash> {
    let mut cells = shape::list(&now.cells, origin)?;
    if now.topology.seams() == Seams::Wrapped {
        let size = Point { x: now.topology.width()?.to_i32()?, y: now.topology.height()?.to_i32()? };
        cells = unwrapped(&cells, size)?;
    }
    let ash = Census::new(rule).groups(&cells, EFFORT)?;
    period.is_multiple_of(ash.period()?).then_some(ash)
}

/// Lays out the cells of a torus so that no object is cut by a seam. Returns `None` if one goes all the way round.
fn unwrapped(cells: &[Point], size: Point) -> Option<Vec<Point>> {
    const NEAR: i32 = 3;
    let mut places: Vec<Option<Point>> = vec![None; cells.len()];
    for first in 0..cells.len() {
        let mut pending =
            if places[first].is_none() { vec![*places[first].insert(cells[first])] } else { Vec::new() };
        while let Some(from) = pending.pop() {
            for place in (-NEAR..=NEAR).flat_map(|y| (-NEAR..=NEAR).map(move |x| from + Point { x, y })) {
                let wrapped = Point { x: place.x.rem_euclid(size.x), y: place.y.rem_euclid(size.y) };
                let Ok(found) = cells.binary_search(&wrapped) else { continue };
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
