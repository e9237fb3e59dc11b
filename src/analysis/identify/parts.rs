//! Taking a pattern apart into things that repeat and never meet, however large or slow they are.
//!
//! The census alone does for small objects. A collection is first run as History, which marks every cell that has been
//! alive. Where those marks leave gaps, nothing has crossed, so each part can be run alone until it repeats.

use hashbrown::HashMap;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::budget::{cost, next_run_length};
use super::objects::{self, Place, PlacedObject};
use super::recurrence::Recurrence;
use super::report::Repeat;
use super::task::IdentifyTask;
use crate::Result;
use crate::analysis::census::{Ash, Census, CensusEffort, PlacedGroup};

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
/// The effort that is enough for most parts, and is tried before an engine is started for them.
const LITTLE_EFFORT: CensusEffort =
    CensusEffort { longest_period: 16, widest_gap: 4, most_work: ORBIT_CELLS / 16 };
/// A part that is nearly the whole is given this many times as long to repeat as was watched.
const LEAST_WAIT_FACTOR: u64 = 2;
/// A part of a collection gets a code only if this many such parts would together be within `ORBIT_CELLS`.
const PARTS_PER_ORBIT: u64 = 4;
const NANOS_PER_CELL: u64 = 60;

/// A part that repeats, but is too much to run as lists of cells.
struct LargePart {
    alone: Moment,
    /// The population of each generation of one period.
    populations: Vec<u64>,
    shift: Point,
    /// The cells that are alive in one period.
    path: Vec<Point>,
}

/// The population of each generation until a part has its first shape again, and how far it has then moved.
struct OnePeriod {
    populations: Vec<u64>,
    shift: Point,
}

/// The cells that are alive in one period of a part, and how far it moves in that period.
struct PartPath {
    cells: Vec<Point>,
    shift: Point,
    period: u64,
}

/// A whole pattern at one generation, as parts that repeat and never meet. Cells are listed from the `origin`.
pub struct RepeatingParts {
    origin: (BigInt, BigInt),
    small: Ash,
    large: Vec<LargePart>,
}

/// Takes patterns apart, and remembers the objects that it has met.
///
/// Where the background flashes, it must be given even generations.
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

    /// Takes a pattern apart by the census alone.
    pub async fn small_parts(&mut self, now: &Moment, longest_period: usize) -> Option<RepeatingParts> {
        let origin = now.cells.corner();
        let cells = shape::list(&now.cells, &origin)?;
        let effort = CensusEffort { longest_period, ..USUAL_EFFORT };
        let small = self.ask(|census| census.settled(&cells, effort)).await.ok()?;
        Some(RepeatingParts { origin, small, large: Vec::new() })
    }

    /// Treats a pattern that is known to repeat in this period as one part, unless it is too large for the census.
    pub async fn as_one_part(&mut self, now: &Moment, period: u64) -> Option<RepeatingParts> {
        let origin = now.cells.corner();
        let cells = shape::list(&now.cells, &origin).filter(|cells| is_small(cells, period))?;
        let small = self.ask(|census| census.as_one_group(&cells, period as usize)).await?;
        Some(RepeatingParts { origin, small, large: Vec::new() })
    }

    /// Splits a pattern where nothing crosses in `watched` generations, and gives each part up to `longest` to repeat.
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
        let mut owners = HashMap::<Point, usize>::new();
        for (owner, area) in areas.iter().enumerate() {
            owners.extend(area.iter().map(|&cell| (cell, owner)));
        }
        let (mut parts, mut paths) =
            (RepeatingParts { origin, small: Ash::default(), large: Vec::new() }, Vec::new());
        for (owner, mut area) in areas.into_iter().enumerate() {
            area.retain(|cell| cells.binary_search(cell).is_ok());
            // A large part gets less time, so that a failure costs only a few times what the watching did.
            let share = (cells.len() / area.len().max(1)) as u64;
            let wait =
                (longest / cost(area.len() as u64)).min(watched.saturating_mul(LEAST_WAIT_FACTOR * share));
            let part = self.part(&area, now, &parts.origin, wait.max(watched)).await?;
            let Some(part) = part else { return Ok(None) };
            for path in part.paths() {
                // What a part does after the watched generations must keep clear of the others too.
                let is_clear = |cell: &Point| {
                    let mut near =
                        cell.square().flat_map(Point::square).filter_map(|place| owners.get(&place));
                    near.all(|&other| other == owner)
                };
                if path.period > watched && path.shift == Point::ORIGIN {
                    if !path.cells.iter().all(|cell| owners.get(cell) == Some(&owner) || is_clear(cell)) {
                        return Ok(None);
                    }
                    owners.extend(path.cells.iter().map(|&cell| (cell, owner)));
                }
                let track = Track::moving(Extent::of(&path.cells), path.shift, path.period as usize);
                paths.push((owner, track, path));
            }
            parts.small.0.extend(part.small.0);
            parts.large.extend(part.large);
        }
        let mut ships = paths.iter().filter(|(.., path)| path.shift != Point::ORIGIN);
        let may_meet = ships.any(|(owner, track, path)| {
            paths.iter().filter(|(other_owner, ..)| other_owner != owner).any(|(_, other, other_path)| {
                let period = least_common_multiple(path.period, other_path.period);
                let is_watched = track.keeps_pace_with(other) && period.is_some_and(|it| it <= watched);
                !is_watched && track.last_meets(other).is_some()
            })
        });
        Ok((!may_meet).then_some(parts))
    }

    /// Runs the cells of one area alone. Returns `None` unless they repeat within `longest_wait` or the census settles
    /// them.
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
        let alone = Moment { cells: shape::to_cells(cells, origin), ..now.clone() };
        let Some(OnePeriod { populations, shift }) = self.one_period(&alone, longest_wait).await? else {
            // The area may hold ships of several speeds, whose paths have crossed.
            return Ok(self.ask(|census| census.settled(cells, USUAL_EFFORT)).await.ok().map(of_small));
        };
        let period = populations.len() as u64;
        if is_small(cells, period.saturating_mul(PARTS_PER_ORBIT)) {
            return Ok(self.ask(|census| census.as_one_group(cells, period as usize)).await.map(of_small));
        }
        let path = self.path(&alone, period, origin).await?;
        let large = path.map(|path| vec![LargePart { alone, populations, shift, path }]);
        Ok(large.map(|large| RepeatingParts { large, ..of_small(Ash::default()) }))
    }

    /// Finds the objects in a length of a source's output, wherever their ships are heading.
    pub async fn objects_in_stream(&mut self, cells: &[Point], longest_period: u64) -> Result<Option<Ash>> {
        let effort = CensusEffort { longest_period: longest_period as usize, ..USUAL_EFFORT };
        if let Some(ash) = self.ask(|census| census.groups(cells, LITTLE_EFFORT)).await {
            return Ok(Some(ash));
        }
        // The census is slow to find which loose pieces make up a large ship, unless it is told the period.
        let alone = Moment {
            rule: self.task.start.rule.clone(),
            ..shape::to_cells(cells, &Default::default()).into()
        };
        Ok(match self.one_period(&alone, longest_period).await? {
            Some(one) => self.ask(|census| census.as_one_group(cells, one.populations.len())).await,
            None => self.ask(|census| census.groups(cells, effort)).await,
        })
    }

    /// Runs a part until it has its first shape again, unless it dies, grows or takes over `longest` generations.
    async fn one_period(&self, alone: &Moment, longest: u64) -> Result<Option<OnePeriod>> {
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
            let length = next_run_length(followed).max(64).min(longest - followed);
            context.record(&mut universe, length, &mut populations).await?;
            if let Some(Repeat { period, shift: [x, y] }) = recurrence.find(context, &populations).await? {
                populations.truncate(period as usize);
                return Ok(Some(OnePeriod { populations, shift: Point { x: x as i32, y: y as i32 } }));
            }
        }
    }

    /// Lists the cells that are ever alive in the next generations. Returns `None` with B0, which History cannot mark.
    async fn path(
        &self,
        now: &Moment,
        generations: u64,
        origin: &(BigInt, BigInt),
    ) -> Result<Option<Vec<Point>>> {
        if self.census.rule.bits().next(0) {
            return Ok(None);
        }
        let marked = Moment { rule: now.rule.with_markers(Markers::History)?, ..now.clone() };
        Ok(shape::list(&self.task.after(&marked, generations).await?.cells.occupied(), origin))
    }
}

fn is_small(cells: &[Point], period: u64) -> bool {
    (cells.len() as u64).saturating_mul(period) <= ORBIT_CELLS as u64
}

impl LargePart {
    fn period(&self) -> u64 {
        self.populations.len() as u64
    }

    /// The part's cells as they would have been this many generations ago.
    async fn before(&self, task: IdentifyTask<'_>, generations: u64) -> Result<Cells> {
        let periods = generations.div_ceil(self.period());
        let later = task.after(&self.alone, periods * self.period() - generations).await?;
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
    /// Lists the path of each part that repeats by itself.
    fn paths(&self) -> impl Iterator<Item = PartPath> {
        let small = self.small.0.iter().map(|PlacedGroup { at, behaviour }| {
            let cells = behaviour.envelope.iter().map(|&cell| cell + *at).collect();
            PartPath { cells, shift: behaviour.orbit.shift, period: behaviour.orbit.period() as u64 }
        });
        let large =
            |it: &LargePart| PartPath { cells: it.path.clone(), shift: it.shift, period: it.period() };
        small.chain(self.large.iter().map(large))
    }

    /// The generations after which every object is back in the same phase, unless that overflows.
    pub fn period(&self) -> Option<u64> {
        self.large.iter().map(LargePart::period).try_fold(self.small.period()?, least_common_multiple)
    }

    /// The common period of all the parts and how far they move in it, if they keep together.
    pub fn repeat(&self) -> Option<Repeat> {
        let period = self.period()?;
        let mut shifts = self.paths().map(|path| {
            let along = |cells: i32| (i128::from(cells) * i128::from(period / path.period)).to_i64();
            Some([along(path.shift.x)?, along(path.shift.y)?])
        });
        let shift = shifts.next()??;
        shifts.all(|other| other == Some(shift)).then_some(Repeat { period, shift })
    }

    /// Whether each object is surely only one.
    pub fn are_separated(&self) -> bool {
        self.large.is_empty() && !self.small.is_unseparated()
    }

    /// Lists the population of all the parts now, a generation earlier, and so on.
    pub fn populations_backwards(&self) -> impl Iterator<Item = u64> {
        let of_large = |back: i64| -> u64 {
            self.large.iter().map(|it| it.populations[(-back).rem_euclid(it.period() as i64) as usize]).sum()
        };
        self.small.populations_backwards().zip(0..).map(move |(small, back)| small + of_large(back))
    }

    /// The cells as they would have been this many generations ago.
    pub async fn before(&self, task: IdentifyTask<'_>, generations: i64) -> Result<Cells> {
        let mut cells = self.small.after(-generations).translated(&self.origin.0, &self.origin.1);
        for large in &self.large {
            cells = cells.union(&large.before(task, generations as u64).await?);
        }
        Ok(cells)
    }

    /// Lists the objects, where they were this many generations ago.
    pub async fn objects(&self, task: IdentifyTask<'_>, generations: i64) -> Result<Vec<PlacedObject>> {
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
            let place = Place::of(&cells, &path, large.period(), large.shift, &self.origin);
            found.push(PlacedObject { code: large.code().into(), place });
        }
        Ok(found)
    }
}
