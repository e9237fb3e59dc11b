//! Telling what grows in a soup from the rest of its ash.
//!
//! Whatever does not repeat alone may be a *source*: a gun, or the head of a puffer. It is cut out with what lies round
//! it and given to Identify. Run alone for longer than the soup has lived, and moved back to where it is, it shows all
//! that it could ever have made. The objects that this covers are its output, and the others are ash.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use super::{THOROUGH, growth_code};
use crate::Result;
use crate::analysis::census::{Ash, Census, CensusEffort, ObjectsAndRest};
use crate::analysis::cycle;
use crate::analysis::identify::{self, Form, Identification, Kind, identify_growth};
use crate::analysis::job::JobContext;
use crate::base::sorting;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::{self, Extent, Point, joined};
use crate::universe::Settings;

/// The effort of a quick census that never merges groups in the hope of a period.
const WITHOUT_GAPS: CensusEffort = CensusEffort { longest_period: 12, widest_gap: 0, most_work: usize::MAX };
/// Cells that do not repeat are one source if they are this near to each other.
const WIDEST_GAP: i32 = 40;
/// A source may need the last things that it has made, and is tried with those within each of these margins in turn.
const MARGINS: [i32; 4] = [0, 24, 80, 240];
/// A source that has made one in so many of the soup's cells needs no wider margin.
const ENOUGH_CELLS_DIVISOR: usize = 16;
/// Identify's budget for a possible source.
const BUDGET: u64 = 12_000;
/// With more places that do not repeat, or larger ones, the soup is taken for chaos.
const MOST_PLACES: usize = 32;
/// The search for sources ends when Identify has found no period so many times.
const MOST_FAILURES: usize = 8;
const LARGEST_SOURCE: usize = 3000;
/// A source gets its code after this many periods alone.
const SETTLING_PERIODS: u64 = 16;
const REPLICATOR_GAP: i32 = 8;
const REPLICATOR_BUDGET: u64 = 1500;
const MOST_REPLICATOR_TRIES: usize = 4;
/// What is known of replicators is forgotten at this many shapes.
const MOST_TRIED_SHAPES: usize = 1024;
/// The names of the two kinds of growth that have no source to show.
pub const EXPLOSION: &str = "quadratic growth";
pub const UNEXPLAINED: &str = "other growth";
const NANOS_PER_CELL: u64 = 300;

/// One way to grow, in Identify's terms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GrowthKind {
    /// A short name, such as `p288 puffer`.
    pub name: String,
    pub summary: String,
    pub period: Option<u64>,
    pub velocity: Option<String>,
    /// Catagolue's code, if the growth is linear.
    pub apgcode: Option<String>,
}

/// The sources in one soup that grow in the same way.
pub struct GrowthSources {
    pub count: u64,
    /// The first of them, as it is with a little of its output. This is empty if no source was told apart.
    pub cells: Vec<Point>,
}

/// A soup that was given up while it grew.
pub struct GrowingSoup {
    /// Each way in which the soup grows.
    pub growths: BTreeMap<GrowthKind, GrowthSources>,
    /// The codes of the other objects. There are none unless all that grows was told apart from them.
    pub ash: Vec<Arc<str>>,
}

impl GrowthKind {
    /// Whether two kinds are the same, as far as both say. Results of older releases have no codes.
    pub fn is_like(&self, other: &Self) -> bool {
        self.summary == other.summary
            && self.apgcode.iter().zip(&other.apgcode).all(|(own, other)| own == other)
    }

    pub fn has_source(&self) -> bool {
        ![EXPLOSION, UNEXPLAINED].contains(&self.name.as_str())
    }

    fn of(report: &Identification) -> Option<Self> {
        let name = identify::source_label(report)?;
        let summary = identify::growth_in_words(report) + ".";
        Some(Self {
            name,
            summary,
            period: report.source_period,
            velocity: report.velocity.clone(),
            apgcode: None,
        })
    }

    fn without_period(name: &str, summary: &str) -> Self {
        Self { name: name.into(), summary: summary.into(), period: None, velocity: None, apgcode: None }
    }
}

impl GrowthSources {
    fn one(cells: Vec<Point>) -> Self {
        Self { count: 1, cells }
    }
}

impl GrowingSoup {
    pub(super) fn is_explained(&self) -> bool {
        self.growths.keys().all(|growth| growth.name != UNEXPLAINED)
    }

    pub(super) fn quadratic() -> Self {
        let growth = GrowthKind::without_period(EXPLOSION, "Grows quadratically, as far as it was followed.");
        Self { growths: [(growth, GrowthSources::one(Vec::new()))].into(), ash: Vec::new() }
    }

    /// `ash` is the rest of the soup. Without it, some growth is counted as unexplained.
    fn of(mut growths: BTreeMap<GrowthKind, GrowthSources>, ash: Option<Ash>) -> Self {
        if ash.is_none() {
            let summary = "Keeps growing or changing, in a way that no gun, puffer or replicator explains.";
            growths.insert(GrowthKind::without_period(UNEXPLAINED, summary), GrowthSources::one(Vec::new()));
        }
        Self { growths, ash: ash.iter().flat_map(|ash| ash.codes().cloned()).collect() }
    }
}

/// A source that was found in a soup.
struct FoundSource {
    growth: GrowthKind,
    /// The source by itself, and its period.
    alone: Moment,
    period: u64,
    /// The source's own cells, and all that it could have made in the soup's life.
    made: Vec<Point>,
}

/// A soup that was given up, with the means to look into it.
pub(super) struct UnsettledSoup<'a> {
    pub context: &'a JobContext,
    pub census: &'a mut Census,
    /// The soup's cells in an even generation.
    pub cells: &'a [Point],
    /// Whether each shape that has been tried is a replicator.
    pub replicators: &'a mut HashMap<Vec<Point>, bool>,
    pub settings: Settings,
}

impl UnsettledSoup<'_> {
    fn alone(&self, cells: &[Point]) -> Moment {
        let cells = shape::to_cells(cells, &Default::default());
        Moment { cells, rule: self.census.rule.to_rule(), ..Moment::default() }
    }

    /// The objects, the groups that do not repeat, and the cells of those.
    async fn objects_and_rest(&mut self) -> ObjectsAndRest {
        let groups = self.census.objects_and_rest(self.cells, WITHOUT_GAPS);
        self.context.spend(self.cells.len() as u64 * NANOS_PER_CELL).await;
        groups
    }

    async fn identify(&self, alone: Moment, budget: u64) -> Result<Identification> {
        self.context.wait_for(identify_growth(alone, budget, self.settings)).await
    }

    /// Tells the sources from the ash, in a soup that has run for `age` generations.
    pub async fn find_sources(mut self, age: u64) -> Result<GrowingSoup> {
        let ObjectsAndRest { objects, rest } = self.objects_and_rest().await;
        let places = shape::clusters(&joined(&rest), WIDEST_GAP);
        let is_chaos = places.len() > MOST_PLACES || places.iter().any(|place| place.len() > LARGEST_SOURCE);
        let groups = [objects, rest].concat();
        let (mut growths, mut rest) = (BTreeMap::new(), groups.clone());
        let mut failures = 0;
        for place in places.iter().filter(|_| !is_chaos) {
            // The place may be the output of a source that is known already.
            if !rest.iter().any(|cells| place.binary_search(&cells[0]).is_ok()) {
                continue;
            }
            let Some(FoundSource { mut growth, alone, period, made }) =
                self.source(place, &groups, age, &mut failures).await?
            else {
                continue;
            };
            rest.retain(|cells| !cells.iter().all(|cell| made.binary_search(cell).is_ok()));
            // Cut out of the soup, a source may take a while to repeat.
            let later = async |periods: u64| {
                cycle::after(self.context, &alone, (periods * period).next_multiple_of(2), self.settings)
                    .await
            };
            growth.apgcode =
                growth_code::of(self.context, &later(SETTLING_PERIODS).await?, self.settings).await?;
            let cells = shape::list(&later(1).await?.cells, &Default::default()).unwrap_or_default();
            growths.entry(growth).or_insert(GrowthSources { count: 0, cells }).count += 1;
        }
        let rest = joined(&rest);
        // Growth that goes on among the rest would have left most of the cells.
        let is_explained = !growths.is_empty() && 2 * rest.len() < self.cells.len();
        Ok(GrowingSoup::of(growths, is_explained.then(|| self.census.groups(&rest, THOROUGH)).flatten()))
    }

    /// Returns the growth of the soup that began as `start`, if Identify names a source in all of it. No ash is told
    /// apart then.
    pub async fn identify_whole(self, start: Moment) -> Result<Option<GrowingSoup>> {
        let Some(mut growth) = GrowthKind::of(&self.identify(start, BUDGET).await?) else { return Ok(None) };
        growth.apgcode = growth_code::of(self.context, &self.alone(self.cells), self.settings).await?;
        Ok(Some(GrowingSoup::of([(growth, GrowthSources::one(Vec::new()))].into(), Some(Ash::default()))))
    }

    /// Returns `None` unless one of the smallest groups that do not repeat is a replicator.
    pub async fn find_replicator(mut self) -> Result<Option<GrowingSoup>> {
        let active = joined(&self.objects_and_rest().await.rest);
        let is_active = |cells: &Vec<Point>| cells.iter().any(|cell| active.binary_search(cell).is_ok());
        // Parts of a replicator may look like objects for a moment.
        let (mut groups, rest): (Vec<_>, Vec<_>) =
            shape::clusters(self.cells, REPLICATOR_GAP).into_iter().partition(is_active);
        sorting::sort_by_key(&mut groups, Vec::len);
        groups.dedup_by_key(|cells| cells.len());
        for cells in groups.iter().take(MOST_REPLICATOR_TRIES).filter(|cells| cells.len() <= LARGEST_SOURCE) {
            if self.is_replicator(cells).await? {
                // The period is left out, since a few replicators in a row are one with a longer period.
                let growth = GrowthKind::without_period(
                    "replicator",
                    "A replicator, which turns into copies of itself.",
                );
                let ash = self.census.groups(&joined(&rest), THOROUGH);
                return Ok(Some(GrowingSoup::of([(growth, GrowthSources::one(cells.clone()))].into(), ash)));
            }
        }
        Ok(None)
    }

    async fn is_replicator(&mut self, cells: &[Point]) -> Result<bool> {
        let turns = self.census.rule.symmetry().transforms();
        let shape = turns.map(|turn| shape::at_origin(&turn.apply_to_all(cells))).min().unwrap_or_default();
        if let Some(&known) = self.replicators.get(&shape) {
            return Ok(known);
        }
        let form = self.identify(self.alone(&shape), REPLICATOR_BUDGET).await?.form;
        if self.replicators.len() == MOST_TRIED_SHAPES {
            self.replicators.clear();
        }
        Ok(*self.replicators.entry(shape).or_insert(form == Some(Form::Replicator)))
    }

    /// Takes an object away from a gun, if it makes no difference to the gun.
    async fn without_if_unneeded(&self, gun: Moment, object: Cells, period: u64) -> Result<Moment> {
        let rest = Moment { cells: gun.cells.difference(&object), ..gun.clone() };
        let later = async |start: &Moment| cycle::after(self.context, start, 4 * period, self.settings).await;
        let apart =
            later(&rest).await?.cells.union(&later(&Moment { cells: object, ..gun.clone() }).await?.cells);
        Ok(if later(&gun).await?.cells.is_same_as(&apart) { rest } else { gun })
    }

    /// Finds the source at a place that does not repeat, if there is one. `groups` are all those of the soup.
    async fn source(
        &self,
        place: &[Point],
        groups: &[Vec<Point>],
        age: u64,
        failures: &mut usize,
    ) -> Result<Option<FoundSource>> {
        let (extent, origin, mut best) = (Extent::of(place), Default::default(), None);
        let mut most_explained = 0;
        for margin in MARGINS {
            if *failures == MOST_FAILURES {
                break;
            }
            let near = groups.iter().filter(|cells| Extent::of(cells).gap(extent) <= margin);
            let cells: Vec<Point> = near.clone().flatten().copied().collect();
            let mut alone = self.alone(&cells);
            let report = self.identify(alone.clone(), BUDGET).await?;
            *failures += usize::from(report.period.is_none());
            if report.kind == Kind::Oscillator {
                break;
            }
            let Some((growth, period)) = GrowthKind::of(&report).zip(report.period) else { continue };
            for object in near.filter(|_| report.kind == Kind::Gun) {
                alone = self.without_if_unneeded(alone, shape::to_cells(object, &origin), period).await?;
            }
            let periods = 2 * age.div_ceil(period);
            let later = cycle::after(self.context, &alone, periods * period, self.settings).await?;
            let back =
                <[i64; 2]>::from(report.displacement.unwrap_or_default()).map(|it| -it * periods as i64);
            let made = shape::list(&later.cells.shifted(back), &origin).unwrap_or_default();
            // Cut out too closely, the source may have turned into another, or into one with another trail.
            let is_made = |cell: &&Point| made.binary_search(cell).is_ok();
            let explained = self.cells.iter().filter(is_made).count();
            if explained > most_explained && place.iter().all(|cell| is_made(&cell)) {
                (most_explained, best) = (explained, Some(FoundSource { growth, alone, period, made }));
            }
            if most_explained * ENOUGH_CELLS_DIVISOR >= self.cells.len() {
                break;
            }
        }
        Ok(best)
    }
}
