//! Telling what grows in a soup from the rest of its ash.
//!
//! Whatever does not repeat alone may be a *source*: a gun, or the head of a puffer. It is cut out with what lies round
//! it and given to Identify. Run alone for longer than the soup has lived, and moved back to where it is, it shows all
//! that it could ever have made. The objects that this covers are its output, and the others are ash.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::analysis::census::{Census, Effort};
use crate::analysis::cycle;
use crate::analysis::identify::{self, Form, Identification, Kind, identify};
use crate::analysis::job::Meter;
use crate::moment::Moment;
use crate::pattern::Pattern;
use crate::shape::{self, Extent, Point};
use crate::universe::Settings;

const LOOSE: Effort = Effort { longest_period: 12, widest_gap: 0, most_work: usize::MAX };
/// Cells that do not repeat are one source if they are this near to each other.
const WIDEST_GAP: i32 = 40;
/// A source may need the last things that it has made, and is tried with more and more of them.
const MARGINS: [i32; 3] = [0, 24, 80];
const BUDGET: u64 = 12_000;
/// With more places that do not repeat, or larger ones, the soup is taken for chaos.
const MOST_PLACES: usize = 32;
const LARGEST_SOURCE: usize = 3000;
const REPLICATOR_GAP: i32 = 8;
const REPLICATOR_BUDGET: u64 = 1500;
const MOST_REPLICATOR_TRIES: usize = 4;
const NANOS_PER_CELL: u64 = 300;

/// One way to grow, in Identify's terms.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Growth {
    /// Such as `p288 puffer`.
    pub name: String,
    pub summary: String,
    pub period: Option<u64>,
    pub velocity: Option<String>,
}

/// A soup that was given up while it grew.
pub struct Grower {
    /// With the number of sources of each kind.
    pub growths: BTreeMap<Growth, u64>,
    /// The codes of the other objects. There are none unless all that grows was told apart from them.
    pub ash: Vec<Arc<str>>,
}

impl Growth {
    fn of(report: &Identification) -> Option<Self> {
        let copies_itself = report.form == Some(Form::Replicator);
        let name = identify::source_label(report).or_else(|| copies_itself.then(|| "replicator".into()))?;
        let summary = identify::growth_in_words(report) + ".";
        Some(Self { name, summary, period: report.source_period, velocity: report.velocity.clone() })
    }

    fn formless(is_quadratic: bool) -> Self {
        let (name, summary) = match is_quadratic {
            true => ("quadratic growth", "Grows quadratically."),
            false => ("other growth", "Keeps growing, and no gun, puffer or replicator explains it."),
        };
        Self { name: name.into(), summary: summary.into(), period: None, velocity: None }
    }
}

impl Grower {
    pub(super) fn quadratic() -> Self {
        Self { growths: [(Growth::formless(true), 1)].into(), ash: Vec::new() }
    }
}

/// A soup as it was given up.
pub(super) struct Remains<'a> {
    pub meter: &'a Meter,
    pub census: &'a mut Census,
    /// Of an even generation.
    pub cells: &'a [Point],
    /// The rule, with no cells.
    pub blank: Moment,
    pub age: u64,
    pub settings: Settings,
}

impl Remains<'_> {
    /// `effort` is for the census of the ash.
    pub async fn dissect(self, readings: &[u32], effort: Effort) -> Result<Grower> {
        let [objects, active] = self.census.sorted_out(self.cells, LOOSE);
        self.meter.spend(self.cells.len() as u64 * NANOS_PER_CELL).await;
        let mut restless = active.concat();
        restless.sort_unstable();
        let mut places = shape::clusters(&restless, WIDEST_GAP);
        if places.len() > MOST_PLACES || places.iter().any(|place| place.len() > LARGEST_SOURCE) {
            places.clear();
        }
        let (mut growths, mut rest) = (BTreeMap::new(), [&objects[..], &active[..]].concat());
        if let Some(growth) = self.replicator(&restless).await? {
            // A line of replicators leaves nothing behind, but parts of it may look like objects for a moment.
            rest = shape::clusters(self.cells, REPLICATOR_GAP);
            rest.retain(|cells| !cells.iter().any(|cell| restless.binary_search(cell).is_ok()));
            growths.insert(growth, 1);
            places.clear();
        }
        for place in places {
            let Some((growth, all_it_makes)) = self.source(&place, &objects).await? else { continue };
            let is_made = |cells: &[Point]| cells.iter().all(|cell| all_it_makes.binary_search(cell).is_ok());
            let before = rest.len();
            rest.retain(|cells| !is_made(cells));
            // Two places may be parts of one source.
            *growths.entry(growth).or_default() += u64::from(rest.len() < before);
        }
        let mut rest = rest.concat();
        rest.sort_unstable();
        // Growth that goes on among the rest would have left most of the cells.
        let is_explained = !growths.is_empty() && 2 * rest.len() < self.cells.len();
        let ash = is_explained.then(|| self.census.groups(&rest, effort)).flatten();
        if ash.is_none() {
            let populations: Vec<u64> = readings.iter().map(|&reading| reading.into()).collect();
            growths.insert(Growth::formless(identify::is_quadratic(&populations)), 1);
        }
        Ok(Grower { growths, ash: ash.iter().flat_map(|ash| ash.codes().cloned()).collect() })
    }

    /// The replicator that one of the smallest groups of these cells is, if any.
    async fn replicator(&self, restless: &[Point]) -> Result<Option<Growth>> {
        let mut groups = shape::clusters(restless, REPLICATOR_GAP);
        groups.sort_by_key(Vec::len);
        groups.dedup_by_key(|cells| cells.len());
        for cells in groups.iter().take(MOST_REPLICATOR_TRIES).filter(|cells| cells.len() <= LARGEST_SOURCE) {
            let alone = Moment { pattern: shape::gather(cells, &Default::default()), ..self.blank.clone() };
            let report = self.meter.wait_for(identify(alone, REPLICATOR_BUDGET, self.settings)).await?;
            if report.form == Some(Form::Replicator) {
                return Ok(Growth::of(&report));
            }
        }
        Ok(None)
    }

    /// A gun without this object, if it makes no difference to the gun.
    async fn without_bystander(&self, gun: Moment, object: Pattern, period: u64) -> Result<Moment> {
        let rest = Moment { pattern: gun.pattern.difference(&object), ..gun.clone() };
        let later = async |start: &Moment| cycle::after(self.meter, start, 4 * period, self.settings).await;
        let apart = later(&rest)
            .await?
            .pattern
            .union(&later(&Moment { pattern: object, ..gun.clone() }).await?.pattern);
        Ok(if later(&gun).await?.pattern.same_cells(&apart) { rest } else { gun })
    }

    /// What grows at this place, if anything, with its own cells and those of an endless output.
    async fn source(&self, place: &[Point], objects: &[Vec<Point>]) -> Result<Option<(Growth, Vec<Point>)>> {
        let (extent, origin) = (Extent::of(place), Default::default());
        for margin in MARGINS {
            let near = objects.iter().filter(|cells| Extent::of(cells).gap(extent) <= margin);
            let cells: Vec<Point> = near.clone().flatten().chain(place).copied().collect();
            let mut alone = Moment { pattern: shape::gather(&cells, &origin), ..self.blank.clone() };
            let report = self.meter.wait_for(identify(alone.clone(), BUDGET, self.settings)).await?;
            if report.kind == Kind::Oscillator {
                break;
            }
            let Some((growth, period)) = Growth::of(&report).zip(report.period) else { continue };
            for object in near.filter(|_| report.kind == Kind::Gun) {
                alone = self.without_bystander(alone, shape::gather(object, &origin), period).await?;
            }
            let periods = 2 * self.age.div_ceil(period);
            let later = cycle::after(self.meter, &alone, periods * period, self.settings).await?;
            let back =
                <[i64; 2]>::from(report.displacement.unwrap_or_default()).map(|it| -it * periods as i64);
            let made = shape::list(&later.pattern.shifted(back), &origin).unwrap_or_default();
            // Cut too close, it may have turned into some other source.
            if place.iter().all(|cell| made.binary_search(cell).is_ok()) {
                return Ok(Some((growth, made)));
            }
        }
        Ok(None)
    }
}
