//! Taking a pattern apart into things that repeat and never meet, however large or slow they are.
//!
//! The census alone does for small objects. A collection is first run as History, which marks every cell that has been
//! alive. Where those marks leave gaps, nothing has crossed, so each part can be run alone until it repeats.

use hashbrown::HashMap;
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::objects::{self, Place, PlacedObject};
use super::recurrence::Recurrence;
use super::task::{IdentifyTask, cost, next_run_length};
use crate::Result;
use crate::analysis::census::{Ash, Census, CensusEffort};
use crate::analysis::cycle;
use crate::base::numbers::least_common_multiple;
use crate::base::sorting;
use crate::cells::Cells;
use crate::format::apgcode::ORBIT_CELLS;
use crate::moment::Moment;
use crate::rule::Markers;
use crate::shape::{self, Extent, Point, REACH, Track, TwoStateRule};
use crate::universe::Universe;

/// The widest gap within one object: enough for the shuttles of the classic oscillators.
pub const WIDEST_GAP: i32 = 20;
pub const USUAL_EFFORT: CensusEffort =
    CensusEffort { longest_period: 64, widest_gap: WIDEST_GAP, most_work: 2 * ORBIT_CELLS };
/// What most parts need, before an engine is started for them.
const LITTLE_EFFORT: CensusEffort =
    CensusEffort { longest_period: 16, widest_gap: 4, most_work: ORBIT_CELLS / 16 };
/// A part that is nearly the whole is given this many times as long to repeat as was watched.
const LEAST_WAIT_FACTOR: u64 = 2;
/// One part of a collection may take this share of the cells that a lone object may, before it gets no code.
const PARTS_PER_ORBIT: u64 = 4;
const NANOS_PER_CELL: u64 = 60;

/// Something that repeats, but is too much to run as lists of cells.
struct LargePart {
    alone: Moment,
    /// Of one period.
    populations: Vec<u64>,
    shift: Point,
    /// The cells that are alive in one period.
    path: Vec<Point>,
}

/// All that there is at one generation. Cells are listed from the `origin`.
pub struct RepeatingParts {
    origin: (BigInt, BigInt),
    small: Ash,
    large: Vec<LargePart>,
}

/// Takes patterns apart, and remembers the objects that it has met.
pub struct ObjectFinder<'a> {
    pub task: IdentifyTask<'a>,
    pub census: Census,
}

impl<'a> ObjectFinder<'a> {
    pub fn new(task: IdentifyTask<'a>, rule: TwoStateRule) -> Self {
        Self { task, census: Census::new(rule) }
    }

    /// Asks the census, and accounts for its work.
    pub async fn ask<T>(&mut self, question: impl FnOnce(&mut Census) -> T) -> T {
        let answer = question(&mut self.census);
        self.task.context.spend(self.census.work as u64 * NANOS_PER_CELL).await;
        answer
    }

    /// By the census alone. Here and below, a strobing rule must be at an even generation.
    pub async fn small_parts(&mut self, now: &Moment, longest_period: usize) -> Option<RepeatingParts> {
        let origin = now.cells.corner();
        let cells = shape::list(&now.cells, &origin)?;
        let small =
            self.ask(|census| census.settled(&cells, CensusEffort { longest_period, ..USUAL_EFFORT })).await;
        Some(RepeatingParts { origin, small: small.ok()?, large: Vec::new() })
    }

    /// Of something that is known to repeat in this period.
    pub async fn as_one(&mut self, now: &Moment, period: u64) -> Option<RepeatingParts> {
        let origin = now.cells.corner();
        let cells = shape::list(&now.cells, &origin).filter(|cells| is_small(cells, period))?;
        let small = self.ask(|census| census.as_one_group(&cells, period as usize)).await?;
        Some(RepeatingParts { origin, small, large: Vec::new() })
    }

    /// Splits it where nothing crosses in `watched` generations, and gives each part up to `longest` to repeat.
    pub async fn collection(
        &mut self,
        now: &Moment,
        watched: u64,
        longest: u64,
    ) -> Result<Option<RepeatingParts>> {
        let origin = now.cells.corner();
        let Some(cells) = shape::list(&now.cells, &origin) else { return Ok(None) };
        let Some(marks) = self.path(now, watched, &origin).await? else { return Ok(None) };
        let mut areas = shape::clusters(&marks, REACH);
        // What has roamed most is the likeliest not to repeat, and one such ends the attempt.
        sorting::sort_by_key(&mut areas, |area| std::cmp::Reverse(area.len()));
        let mut owners: HashMap<Point, usize> = areas
            .iter()
            .enumerate()
            .flat_map(|(owner, area)| area.iter().map(move |&cell| (cell, owner)))
            .collect();
        let (mut parts, mut tracks) =
            (RepeatingParts { origin, small: Ash::default(), large: Vec::new() }, Vec::new());
        for (owner, mut area) in areas.into_iter().enumerate() {
            area.retain(|cell| cells.binary_search(cell).is_ok());
            // A large part gets less, so that a failure costs only a few times what the watch did.
            let share = (cells.len() / area.len().max(1)) as u64;
            let longest_wait = (longest / cost(area.len() as u64))
                .min(watched.saturating_mul(LEAST_WAIT_FACTOR * share))
                .max(watched);
            let Some(part) = self.part(&area, now, &parts.origin, longest_wait).await? else {
                return Ok(None);
            };
            for (path, shift, period) in part.paths() {
                tracks.push((owner, Track::moving(Extent::of(&path), shift, period as usize), period, shift));
                // What it does after the watch must keep clear of the others too.
                let is_clear = |cell: &Point| {
                    let mut near =
                        cell.square().flat_map(Point::square).filter_map(|place| owners.get(&place));
                    near.all(|&other| other == owner)
                };
                if period > watched && shift == Point::ORIGIN {
                    if !path.iter().all(|cell| owners.get(cell) == Some(&owner) || is_clear(cell)) {
                        return Ok(None);
                    }
                    owners.extend(path.into_iter().map(|cell| (cell, owner)));
                }
            }
            parts.small.0.extend(part.small.0);
            parts.large.extend(part.large);
        }
        let may_meet =
            tracks.iter().filter(|ship| ship.3 != Point::ORIGIN).any(|(owner, track, period, _)| {
                tracks.iter().filter(|other| other.0 != *owner).any(|(_, other, other_period, _)| {
                    let has_been_watched =
                        least_common_multiple(*period, *other_period).is_some_and(|it| it <= watched);
                    !(track.keeps_pace_with(other) && has_been_watched) && track.last_meets(other).is_some()
                })
            });
        Ok((!may_meet).then_some(parts))
    }

    async fn part(
        &mut self,
        cells: &[Point],
        now: &Moment,
        origin: &(BigInt, BigInt),
        longest_wait: u64,
    ) -> Result<Option<RepeatingParts>> {
        let of_small = |small: Ash| RepeatingParts { origin: origin.clone(), small, large: Vec::new() };
        if let Ok(small) = self.ask(|census| census.settled(cells, LITTLE_EFFORT)).await {
            return Ok(Some(of_small(small)));
        }
        let alone = Moment { cells: shape::gather(cells, origin), ..now.clone() };
        let Some((populations, [x, y])) = self.one_period(&alone, longest_wait).await? else {
            // It may be ships of several speeds, whose paths have crossed.
            return Ok(self.ask(|census| census.settled(cells, USUAL_EFFORT)).await.ok().map(of_small));
        };
        let period = populations.len() as u64;
        if is_small(cells, period.saturating_mul(PARTS_PER_ORBIT)) {
            return Ok(self.ask(|census| census.as_one_group(cells, period as usize)).await.map(of_small));
        }
        let (path, shift) = (self.path(&alone, period, origin).await?, Point { x: x as i32, y: y as i32 });
        let large = path.map(|path| vec![LargePart { alone: alone.clone(), populations, shift, path }]);
        Ok(large.map(|large| RepeatingParts { large, ..of_small(Ash::default()) }))
    }

    /// The objects in a length of a source's output, wherever their ships are heading.
    pub async fn sample(&mut self, cells: &[Point], longest_period: u64) -> Result<Option<Ash>> {
        let effort = CensusEffort { longest_period: longest_period as usize, ..USUAL_EFFORT };
        if let Some(ash) = self.ask(|census| census.groups(cells, LITTLE_EFFORT)).await {
            return Ok(Some(ash));
        }
        // The census is slow to find which loose pieces make up a large ship, unless it is told the period.
        let alone = Moment {
            cells: shape::gather(cells, &Default::default()),
            rule: self.task.start.rule.clone(),
            ..Moment::default()
        };
        Ok(match self.one_period(&alone, longest_period).await? {
            Some((populations, _)) => self.ask(|census| census.as_one_group(cells, populations.len())).await,
            None => self.ask(|census| census.groups(cells, effort)).await,
        })
    }

    /// The populations until it has its first shape again, and how far it has then moved.
    async fn one_period(&self, alone: &Moment, longest: u64) -> Result<Option<(Vec<u64>, [i64; 2])>> {
        let IdentifyTask { context, settings, .. } = self.task;
        let (mut universe, mut recurrence) =
            (Universe::new(alone, settings)?, Recurrence::new(alone, settings));
        let first = alone.cells.root().population();
        let mut populations = vec![first];
        loop {
            let (followed, last) = (populations.len() as u64 - 1, populations[populations.len() - 1]);
            if followed >= longest || !(1..8 * first + 200).contains(&last) {
                return Ok(None);
            }
            context
                .record(
                    &mut universe,
                    next_run_length(followed).max(64).min(longest - followed),
                    &mut populations,
                )
                .await?;
            if let Some((period, shift)) = recurrence.find(context, &populations).await? {
                populations.truncate(period as usize);
                return Ok(Some((populations, shift)));
            }
        }
    }

    /// The cells that are alive in some generation from now. History is not defined for rules with B0.
    async fn path(
        &self,
        now: &Moment,
        generations: u64,
        origin: &(BigInt, BigInt),
    ) -> Result<Option<Vec<Point>>> {
        if now.rule.bits().is_none_or(|bits| bits.next(0)) {
            return Ok(None);
        }
        let marked = Moment { rule: now.rule.with_markers(Markers::History)?, ..now.clone() };
        let later = cycle::after(self.task.context, &marked, generations, self.task.settings).await?;
        Ok(shape::list(&later.cells.occupied(), origin))
    }
}

fn is_small(cells: &[Point], period: u64) -> bool {
    (cells.len() as u64).saturating_mul(period) <= ORBIT_CELLS as u64
}

impl LargePart {
    fn period(&self) -> u64 {
        self.populations.len() as u64
    }

    /// Its cells some generations ago, and how far it has moved in the whole periods among them.
    async fn before(&self, task: IdentifyTask<'_>, generations: u64) -> Result<Cells> {
        let periods = generations.div_ceil(self.period());
        let ahead = periods * self.period() - generations;
        let later = cycle::after(task.context, &self.alone, ahead, task.settings).await?;
        Ok(later.cells.shifted([self.shift.x, self.shift.y].map(|cells| -i64::from(cells) * periods as i64)))
    }

    fn code(&self) -> String {
        match self.period() {
            period if self.shift != Point::ORIGIN => format!("ov_q{period}"),
            1 => format!("ov_s{}", self.populations[0]),
            period => format!("ov_p{period}"),
        }
    }
}

impl RepeatingParts {
    /// For each that repeats by itself: the cells of one period, the shift and the period.
    fn paths(&self) -> Vec<(Vec<Point>, Point, u64)> {
        let small = self.small.0.iter().map(|(at, it)| {
            (it.envelope.iter().map(|&cell| cell + *at).collect(), it.orbit.shift, it.orbit.period() as u64)
        });
        small.chain(self.large.iter().map(|it| (it.path.clone(), it.shift, it.period()))).collect()
    }

    /// The generations after which every object is back in the same phase, unless that overflows.
    pub fn period(&self) -> Option<u64> {
        self.large.iter().map(LargePart::period).try_fold(self.small.period()?, least_common_multiple)
    }

    /// How far all of them move in their common period, if they keep together.
    pub fn shift(&self) -> Option<[i64; 2]> {
        let period = self.period()?;
        let small = self.small.0.iter().map(|(_, it)| (it.orbit.shift, it.orbit.period() as u64));
        let mut shifts =
            small.chain(self.large.iter().map(|it| (it.shift, it.period()))).map(|(shift, own)| {
                let along = |cells: i32| (i128::from(cells) * i128::from(period / own)).to_i64();
                Some([along(shift.x)?, along(shift.y)?])
            });
        let first = shifts.next()?;
        first.filter(|_| shifts.all(|shift| shift == first))
    }

    /// Whether each object is surely only one.
    pub fn are_separated(&self) -> bool {
        self.large.is_empty() && !self.small.0.iter().any(|(_, behaviour)| behaviour.is_unseparated)
    }

    /// The cells in all the objects now, a generation earlier, and so on.
    pub fn populations_backwards(&self) -> impl Iterator<Item = u64> {
        let of_large = |back: i64| -> u64 {
            self.large.iter().map(|it| it.populations[(-back).rem_euclid(it.period() as i64) as usize]).sum()
        };
        self.small.populations_backwards().zip(0..).map(move |(small, back)| small + of_large(back))
    }

    /// The cells as they would have been this many generations ago.
    pub async fn before(&self, task: IdentifyTask<'_>, generations: &BigUint) -> Result<Cells> {
        let generations = generations.to_i64().unwrap_or(0);
        let mut cells = self.small.after(-generations).translated(&self.origin.0, &self.origin.1);
        for large in &self.large {
            cells = cells.union(&large.before(task, generations as u64).await?);
        }
        Ok(cells)
    }

    /// The objects, where they were this many generations ago.
    pub async fn objects(&self, task: IdentifyTask<'_>, generations: &BigUint) -> Result<Vec<PlacedObject>> {
        let generations = generations.to_i64().unwrap_or(0);
        let mut found = objects::in_ash(&self.small, -generations, &self.origin);
        for large in &self.large {
            let then = large.before(task, generations as u64).await?;
            let cells = shape::list(&then, &self.origin).unwrap_or_else(|| large.path.clone());
            // A ship then lay across its paths of two whole periods.
            let periods = (generations as u64).div_ceil(large.period()) as i32;
            let path_ago = |periods: i32| {
                let back = Point { x: large.shift.x * periods, y: large.shift.y * periods };
                large.path.iter().map(move |&cell| cell - back)
            };
            let path: Vec<Point> = path_ago(periods).chain(path_ago((periods - 1).max(0))).collect();
            found.push((
                large.code().into(),
                Place::of(&cells, &path, large.period(), large.shift, &self.origin),
            ));
        }
        Ok(found)
    }
}
