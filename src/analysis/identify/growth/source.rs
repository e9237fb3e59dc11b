//! Finding the source of steady growth: its period and its speed, and from those its kind.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::FromPrimitive;

use super::ends::{Displacement, SourceView, likely_shifts};
use super::output::{self, ObjectFlow, Stream};
use super::proof::{next_meeting, undisturbed_periods};
use crate::Result;
use crate::analysis::census::CensusEffort;
use crate::analysis::cycle;
use crate::analysis::identify::budget::GenerationBudget;
use crate::analysis::identify::objects::{Course, ObjectCount, PlacedObject};
use crate::analysis::identify::parts::{ObjectFinder, USUAL_EFFORT};
use crate::analysis::identify::populations::SteadyTrend;
use crate::analysis::identify::report::{Form, Identification, Kind, velocity};
use crate::analysis::identify::task::IdentifyTask;
use crate::base::sorting;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape;
use crate::universe::Universe;

/// A source's symmetry, or ships of constant population, make the true period a multiple of that of the populations.
const MULTIPLES: [u64; 8] = [1, 2, 3, 4, 6, 8, 12, 16];
/// A long period is looked at several times, so that the windows of the proof need no margin as wide as it is long.
const SHORTEST_STRIDE: u64 = 64;
const MOST_LOOKS: u64 = 16;
const MOST_CELLS_LOOKED_AT: u64 = 2_000_000;
/// What comes within this many cells of an end is likely to touch it.
const NARROW_MARGIN: u64 = 6;
const MOST_OSCILLATORS: usize = 32;
const NANOS_PER_COMPARED_CELL: u64 = 100;

/// What was learnt of a pattern that grows steadily.
pub struct GrowthExplanation {
    pub report: Identification,
    /// The generations that can be skipped, since the pattern will grow as it does now for at least a period more.
    pub undisturbed: u64,
}

/// A period and a shift under which only the ends of a pattern's output change.
struct GrowthSource<'a> {
    now: &'a Moment,
    /// A multiple of the source's own period, and of those of all that it makes.
    period: u64,
    shift: Displacement,
    /// The generations between two looks.
    stride: u64,
    view: SourceView,
}

/// Looks for the source of a trend that the populations have had for half of the generations `followed`.
///
/// Each further generation that is run takes `cost` from the budget.
pub async fn explain(
    finder: &mut ObjectFinder<'_>,
    now: &Moment,
    trend: SteadyTrend,
    followed: u64,
    budget: &mut GenerationBudget,
    cost: u64,
) -> Result<Option<GrowthExplanation>> {
    let task = finder.task;
    let (mut generations, mut best) = (LaterGenerations::of(now, task)?, None);
    let longest = (2 * followed).min(budget.total / cost / 2);
    let is_possible =
        |period: u64| period <= longest && now.rule.allows_period(period) && now.topology.is_plane();
    for multiple in MULTIPLES.into_iter().filter(|multiple| is_possible(multiple * trend.period)) {
        let period = multiple * trend.period;
        let looks = (period / SHORTEST_STRIDE).min(MOST_CELLS_LOOKED_AT / cost / 10_000).clamp(1, MOST_LOOKS);
        let (stride, later) = (period.div_ceil(looks), generations.at(period).await?);
        let mut sources = Vec::new();
        for shift in likely_shifts(&now.cells, &later) {
            let last = generations.at(2 * period).await?;
            let view = SourceView::new([&now.cells, &later, &last], shift, 2 * stride);
            sources.extend(view.map(|view| GrowthSource { now, period, shift, stride, view }));
            task.context.spend(cost * 10_000 * NANOS_PER_COMPARED_CELL).await;
        }
        // Each end of a lone stream sees the other recede. The one that makes it is the source, or else the faster.
        let mut chosen = None;
        for source in sources {
            let report = source.describe(finder, trend.gain as u64 * multiple).await?;
            let is_maker = !report.emits.is_empty() || !report.leaves.is_empty();
            chosen = Some((source, report));
            if is_maker {
                break;
            }
        }
        let Some((source, report)) = chosen else { continue };
        let explanation = source.prove(report, &mut generations).await?;
        // An end that follows another's stream matches it only after some periods.
        let is_final = explanation.report.proved || explanation.undisturbed > 0 || !source.has_ends_in_line();
        best = Some(explanation);
        if is_final {
            break;
        }
    }
    budget.spend(generations.work, cost);
    Ok(best)
}

/// The generations after `now`, which are worked out as they are asked for, and kept.
struct LaterGenerations<'a> {
    task: IdentifyTask<'a>,
    now: &'a Moment,
    universe: Universe,
    /// How far the universe is past `now`.
    reached: u64,
    seen: BTreeMap<u64, Cells>,
    /// The number of generations that have been run.
    work: u64,
}

impl<'a> LaterGenerations<'a> {
    fn of(now: &'a Moment, task: IdentifyTask<'a>) -> Result<Self> {
        let (universe, seen) = (Universe::new(now, task.settings)?, [(0, now.cells.clone())].into());
        Ok(Self { task, now, universe, reached: 0, seen, work: 0 })
    }

    async fn at(&mut self, elapsed: u64) -> Result<Cells> {
        let (&from, cells) = self.seen.range(..=elapsed).next_back().expect("the present is there");
        if from == elapsed {
            return Ok(cells.clone());
        }
        if from != self.reached {
            let moment =
                Moment { cells: cells.clone(), generation: &self.now.generation + from, ..self.now.clone() };
            self.universe = Universe::new(&moment, self.task.settings)?;
        }
        self.task.context.advance(&mut self.universe, elapsed - from).await?;
        (self.reached, self.work) = (elapsed, self.work + elapsed - from);
        Ok(self.seen.entry(elapsed).or_insert(self.universe.cells()).clone())
    }
}

impl GrowthSource<'_> {
    /// Whether two ends go the same way at different speeds.
    fn has_ends_in_line(&self) -> bool {
        let drifts = self.view.drifts();
        let is_in_line = |a: &Displacement, b: &Displacement| {
            a != b && a[0] * b[1] == a[1] * b[0] && a[0] * b[0] + a[1] * b[1] > 0
        };
        drifts.iter().any(|a| drifts.iter().any(|b| is_in_line(a, b)))
    }

    /// Adds to a report whether it holds for ever, or what may end it.
    async fn prove(
        &self,
        report: Identification,
        later: &mut LaterGenerations<'_>,
    ) -> Result<GrowthExplanation> {
        let Self { now, period, shift, stride, .. } = *self;
        let mut periods = undisturbed_periods(&self.view, 2 * stride);
        let looks = (stride..period).step_by(stride as usize);
        // Asking for the generations in order lets one run pass through them all.
        for elapsed in
            (0..3).flat_map(|i| looks.clone().map(move |look| i * period + look)).filter(|_| periods > 0.0)
        {
            later.at(elapsed).await?;
        }
        for look in looks {
            if periods > 0.0 {
                let (first, second) = (later.at(look).await?, later.at(look + period).await?);
                let third = later.at(look + 2 * period).await?;
                let view = SourceView::new([&first, &second, &third], shift, 2 * stride);
                periods = periods.min(view.map_or(0.0, |view| undisturbed_periods(&view, 2 * stride)));
                let cells = first.root().population().min(MOST_CELLS_LOOKED_AT);
                later.task.context.spend(cells * NANOS_PER_COMPARED_CELL).await;
            }
        }
        let undisturbed = (periods as u64).saturating_sub(2).saturating_mul(period).min(u64::MAX - 1);
        let report = if periods.is_infinite() {
            Identification { proved: true, ..report }
        } else if let Some(ahead) = BigUint::from_f64(next_meeting(&self.view, NARROW_MARGIN) * period as f64)
        {
            let (obstacle_at, until_then) = (Some(ahead + &now.generation), Some(Box::new(report)));
            Identification { obstacle_at, until_then, ..Identification::default() }
        } else {
            report
        };
        Ok(GrowthExplanation { report, undisturbed })
    }

    /// Reports what kind of source this is, and what it makes. `growth` is the cells gained in a period.
    async fn describe(&self, finder: &mut ObjectFinder<'_>, growth: u64) -> Result<Identification> {
        let (mut made, mut output_period, mut has_wick, mut is_clear) = (Vec::new(), 1, false, true);
        for drift in self.view.drifts() {
            match output::stream(finder, &self.view, drift, self.shift, self.period).await? {
                Stream::Objects { flows, period } => {
                    made.extend(flows);
                    output_period = num_integer::lcm(output_period, period);
                }
                Stream::Wick => has_wick = true,
                Stream::Unclear => is_clear = false,
            }
        }
        let (moves, grows) = (self.shift != [0, 0], Identification::of_kind(Kind::Grows));
        let unexplained = Identification { period: Some(self.period), growth: Some(growth), ..grows.clone() };
        let has_output = if has_wick { moves } else { !made.is_empty() };
        if !is_clear || !has_output || made.iter().any(|flow| flow.share <= 0.0) {
            return Ok(unexplained);
        }
        // The head of a stream keeps pace with its objects, unless they end there.
        let consumed = made.iter().any(|flow| flow.share > 1.0);
        let period = self.own_period(finder).await?;
        let periods = self.period / period;
        let Some(objects) = per_period(made, periods, !moves, self.now) else { return Ok(unexplained) };
        let (emits, leaves): (Vec<_>, Vec<_>) = objects.into_iter().partition(ObjectCount::is_ship);
        let source_period = Some(period);
        let report =
            Identification { period: source_period, source_period, emits, leaves, consumed, ..grows };
        if !moves {
            let output_period = Some(output_period).filter(|&it| it < period);
            return Ok(Identification { kind: Kind::Gun, output_period, ..report });
        }
        // A fuse has a period of its own, so the growth may take several of the source's to repeat.
        let periods = num_integer::gcd(periods, growth);
        let displacement = self.shift.map(|cells| cells / periods as i64).into();
        let form = match report.leaves.is_empty() {
            _ if has_wick => Form::Wickstretcher,
            true => Form::Rake,
            false => Form::Puffer,
        };
        Ok(Identification {
            form: Some(form),
            period: Some(self.period / periods),
            velocity: Some(velocity(displacement, self.period / periods)),
            displacement: Some(displacement),
            growth: Some(growth / periods),
            ..report
        })
    }

    /// Finds the least period after which nothing has changed, but for the ends and for oscillators that stand apart.
    async fn own_period(&self, finder: &mut ObjectFinder<'_>) -> Result<u64> {
        let IdentifyTask { context, settings, .. } = finder.task;
        let without_ends = |cells: Cells| {
            let areas = self.view.ends.iter().map(|end| end.bounds.hull(&end.bounds.moved(end.drift)));
            areas.fold(cells, |cells, area| {
                cells.difference(&cells.cropped(&area.grown(&(4 * NARROW_MARGIN).into())))
            })
        };
        if without_ends(self.now.cells.clone()).root().population() < self.now.cells.root().population() / 4 {
            return Ok(self.period);
        }
        let (mut universe, mut elapsed) = (Universe::new(self.now, settings)?, 0);
        for period in cycle::divisors(&self.period.into()) {
            let periods = (self.period / period) as i64;
            let divides_shift = self.shift.iter().all(|cells| cells % periods == 0);
            if periods == 1 || !divides_shift || !self.now.rule.allows_period(period) {
                continue;
            }
            context.advance(&mut universe, period - std::mem::replace(&mut elapsed, period)).await?;
            let later = universe.cells().shifted(self.shift.map(|cells| -cells / periods));
            let changes = without_ends(later.exclusive_or(&self.now.cells));
            if self.are_separate_oscillators(finder, &changes).await {
                return Ok(period);
            }
        }
        Ok(self.period)
    }

    /// Whether these changes all belong to oscillators that have no cell near them.
    async fn are_separate_oscillators(&self, finder: &mut ObjectFinder<'_>, changes: &Cells) -> bool {
        let may_be = changes.is_empty() || self.shift == [0, 0] && changes.root().population() < 5000;
        let Some(areas) = may_be.then(|| changes.clumps(2 * NARROW_MARGIN, MOST_OSCILLATORS)).flatten()
        else {
            return false;
        };
        for area in areas {
            let near = |margin: u64| self.now.cells.cropped(&area.grown(&margin.into()));
            let (own, origin) = (near(NARROW_MARGIN), (area.x.clone(), area.y.clone()));
            let cells = shape::list(&own, &origin).filter(|_| near(2 * NARROW_MARGIN).is_same_as(&own));
            let effort = CensusEffort { longest_period: self.period.min(256) as usize, ..USUAL_EFFORT };
            let Some(cells) = cells.filter(|cells| !cells.is_empty()) else { return false };
            let ash = finder.ask(|census| census.groups(&cells, effort)).await;
            if ash.is_none_or(|ash| ash.period() == Some(1) || ash.ships().next().is_some()) {
                return false;
            }
        }
        true
    }
}

/// Counts what is made in each of so many periods, if that comes to whole objects.
fn per_period(
    made: Vec<ObjectFlow>,
    periods: u64,
    has_lanes: bool,
    now: &Moment,
) -> Option<Vec<ObjectCount>> {
    let mut kinds = BTreeMap::<String, (f64, Vec<Course>)>::new();
    for ObjectFlow { object: PlacedObject { code, place }, share } in made {
        let (count, courses) = kinds.entry(code.to_string()).or_default();
        *count += share / periods as f64;
        courses.extend(place.course.map(|it| Course { lane: it.lane.filter(|_| has_lanes), ..it }));
    }
    let whole = |count: f64| ((count - count.round()).abs() < 1e-6).then_some(count.round() as u64);
    let counts = kinds.iter().map(|(code, (count, _))| Some((code.clone(), whole(*count)?)));
    let mut objects = ObjectCount::ranked(counts.collect::<Option<_>>()?, &now.rule);
    for object in &mut objects {
        object.courses = kinds.remove(&object.apgcode)?.1;
        sorting::sort(&mut object.courses);
        object.courses.dedup();
    }
    Some(objects)
}
