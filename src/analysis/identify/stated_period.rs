//! Testing a period that the user states, and finding where it fails.
//!
//! One run with HashLife shows whether the pattern repeats. If it does not, two runs go on side by side, a period
//! apart. A gun only ever *gains* cells from one to the other, which are the leading ships of its streams. The pattern
//! has broken once it *loses* cells, and goes on doing so: a short loss is an eater taking its first glider.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::budget::cost;
use super::report::{Identification, Kind, PeriodBreak, Repeat};
use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::cycle;
use crate::cells::{Cells, Rect};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::shape::{self, Extent, TwoStateRule};
use crate::universe::{Settings, Universe};

/// A loss of cells is a break unless it is made good within this many generations, which are looked at in strides.
const LASTING: u64 = 126;
const RECOVERY_STRIDE: u64 = 9;
/// The most generations that a run is looked at in.
const MOST_LOOKS: u64 = 256;
/// Differences that are this close belong to one place.
const CLUMP_GAP: u64 = 8;
const MOST_CLUMPS: usize = 4096;
/// A still life of fewer cells may be a passing stage of a reaction, so its end says less than an eater's.
const SMALLEST_FIXTURE: usize = 7;

/// What the test of a period shows.
pub enum PeriodTest {
    Repeats(Repeat),
    /// The pattern has only gained cells for as long as it was followed, as this report says. If it stays in place,
    /// the moment holds what it gains in a period.
    Grows(Box<Identification>, Option<Box<Moment>>),
    Breaks(PeriodBreak),
}

/// Two runs a period apart, and how far the pattern moves in a period.
struct RunPair {
    runs: [Moment; 2],
    shift: [i64; 2],
}

impl RunPair {
    fn lost(&self) -> Cells {
        lost(&self.runs, self.shift)
    }

    fn gained(&self) -> Cells {
        self.runs[1].cells.difference(&self.runs[0].cells.shifted(self.shift))
    }
}

fn lost([earlier, later]: &[Moment; 2], shift: [i64; 2]) -> Cells {
    let moved = earlier.cells.shifted(shift);
    moved.changes(&later.cells).intersection(&moved)
}

pub async fn test(task: IdentifyTask<'_>, period: u64) -> Result<PeriodTest> {
    let IdentifyTask { context, start, budget, settings, .. } = task;
    let suits = EngineKind::HashLife
        .suits(&start.cells, &settings.setup(&start.rule, start.topology, &start.generation));
    let is_long = period > budget / cost(start.cells.root().population());
    let far = Settings {
        engine: settings.engine.or((suits && is_long).then_some(EngineKind::HashLife)),
        ..settings
    };
    let later = match cycle::least_period(context, start, period, far).await? {
        Ok((period, shift)) => return Ok(PeriodTest::Repeats(Repeat { period, shift })),
        Err(later) => later,
    };
    let first = RunPair { shift: likely_shift(start, &later.cells), runs: [start.clone(), later] };
    let size = start.cells.bounds().and_then(|it| (it.width + it.height).to_u64()).unwrap_or(u64::MAX);
    let horizon = size.saturating_mul(4).saturating_add(period).min(budget.max(period));
    let (stride, shift) = ((period / 4).max(horizon.div_ceil(MOST_LOOKS)), first.shift);
    let mut universes = [Universe::new(&first.runs[0], far)?, Universe::new(&first.runs[1], far)?];
    let mut last_whole = first.runs.clone();
    for _ in 0..=horizon / stride {
        let runs = universes.each_mut().map(Universe::moment);
        if lost(&runs, shift).is_empty() {
            last_whole = runs;
        } else if !recovers(task, RunPair { runs: runs.clone(), shift }, far).await? {
            let has_lost = |runs: &[Moment; 2]| !lost(runs, shift).is_empty();
            let at =
                cycle::onset(context, last_whole.clone(), runs[0].generation.clone(), far, has_lost).await?;
            let runs =
                cycle::all_after(context, last_whole.clone(), at - &last_whole[0].generation, far).await?;
            return locate(task, &RunPair { runs, shift }, far).await.map(PeriodTest::Breaks);
        }
        for universe in &mut universes {
            context.advance(universe, stride).await?;
        }
    }
    let last = RunPair { runs: last_whole, shift };
    let gained = last.gained();
    if gained.is_empty() {
        return locate(task, &first, far).await.map(PeriodTest::Breaks);
    }
    let [_, end] = &last.runs;
    let gain = (shift == [0, 0]).then(|| Box::new(Moment { cells: gained.clone(), ..end.clone() }));
    Ok(PeriodTest::Grows(
        Box::new(Identification {
            period: Some(period),
            growth: gained.population().to_u64(),
            population: Some(end.population()),
            observed_until: Some(end.generation.clone()),
            ..Identification::of_kind(Kind::Grows)
        }),
        gain,
    ))
}

/// Whether the cells that are lost now come back together, and none are lost after a while.
async fn recovers(task: IdentifyTask<'_>, mut pair: RunPair, settings: Settings) -> Result<bool> {
    let (missing, mut is_back) = (pair.lost(), false);
    for _ in 0..LASTING / RECOVERY_STRIDE {
        pair.runs = cycle::all_after(task.context, pair.runs, RECOVERY_STRIDE.into(), settings).await?;
        is_back |= missing.difference(&pair.runs[1].cells).is_empty();
    }
    Ok(is_back && pair.lost().is_empty())
}

/// Guesses how far a pattern that is nearly the same again has moved, from the corners of its box.
fn likely_shift(start: &Moment, later: &Cells) -> [i64; 2] {
    let Some((before, after)) =
        start.cells.bounds().zip(later.bounds()).filter(|_| start.topology.is_plane())
    else {
        return [0, 0];
    };
    let moves = |ends: [BigInt; 2]| ends.map(|distance| distance.to_i64().unwrap_or(0));
    let (across, down) = (
        moves([&after.x - &before.x, after.right() - before.right()]),
        moves([&after.y - &before.y, after.bottom() - before.bottom()]),
    );
    let shifts = across.into_iter().flat_map(|dx| down.map(|dy| [dx, dy]));
    let kept = |shift: [i64; 2]| start.cells.shifted(shift).intersection(later).population();
    let best = shifts.max_by_key(|&shift| kept(shift)).unwrap_or_default();
    if kept(best) * 4u8 > start.cells.population() * 3u8 && kept(best) > kept([0, 0]) { best } else { [0, 0] }
}

/// Says where two runs first differ.
async fn locate(task: IdentifyTask<'_>, pair: &RunPair, settings: Settings) -> Result<PeriodBreak> {
    let ([earlier, later], lost) = (&pair.runs, pair.lost());
    let can_trace = earlier.generation == task.start.generation && pair.shift == [0, 0];
    let first_broken =
        if can_trace { first_broken(task, &lost, &later.generation, settings).await? } else { None };
    let cells = if lost.is_empty() { pair.gained() } else { lost };
    let largest = cells
        .clumps(CLUMP_GAP, MOST_CLUMPS)
        .into_iter()
        .flatten()
        .max_by_key(|it| cells.cropped(it).population());
    let (area, whole_until) = first_broken.unzip();
    let (x, y) = area.or(largest).or(cells.bounds()).map(|area| area.centre()).unwrap_or_default();
    Ok(PeriodBreak { generation: later.generation.clone(), x, y, whole_until })
}

/// Finds the still life of the start that is the first to be broken for good, and when it was last whole. A period is
/// long enough for the damage to have spread far from there.
async fn first_broken(
    task: IdentifyTask<'_>,
    lost: &Cells,
    until: &BigUint,
    settings: Settings,
) -> Result<Option<(Rect, BigUint)>> {
    let (IdentifyTask { context, start, .. }, origin) = (task, task.start.cells.corner());
    let lists = shape::list(&start.cells, &origin).zip(shape::list(lost, &origin));
    let Some(((cells, lost), rule)) = lists.zip(TwoStateRule::of(start, "a trace").ok()) else {
        return Ok(None);
    };
    let mut islands = shape::clusters(&cells, 1);
    islands.retain(|it| it.iter().any(|cell| lost.binary_search(cell).is_ok()) && rule.step(it, 0) == *it);
    let mut last_whole = vec![start.generation.clone(); islands.len()];
    let (mut universe, stride) =
        (Universe::new(start, settings)?, (until - &start.generation) / (2 * MOST_LOOKS) + 1u8);
    while *universe.generation() < until + LASTING && !islands.is_empty() {
        let now = shape::list(&universe.cells(), &origin).unwrap_or_default();
        for (_, time) in islands
            .iter()
            .zip(&mut last_whole)
            .filter(|(it, _)| it.iter().all(|cell| now.binary_search(cell).is_ok()))
        {
            *time = universe.generation().clone();
        }
        context.advance(&mut universe, stride.clone()).await?;
    }
    let first = islands
        .iter()
        .zip(last_whole)
        .filter(|(_, time)| time < until)
        .min_by_key(|(it, time)| time + LASTING * u64::from(it.len() < SMALLEST_FIXTURE));
    Ok(first.map(|(island, time)| (Extent::of(island).area_from(&origin), time)))
}
