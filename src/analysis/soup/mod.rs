//! Running a soup to its end.
//!
//! The population is read every twelve generations, after which nearly all ash is back in the same phase. When it
//! has held steady for a while a census is tried. Rare objects with other periods never look steady, so a more
//! thorough census is also tried now and then.

mod sources;

use std::sync::Arc;

use super::census::{Ash, Census, CensusEffort, Unsettled};
use super::cycle;
use super::identify::is_quadratic;
use super::job::JobContext;
use crate::Result;
use crate::base::numbers::least_common_multiple;
use crate::cells::Cells;
use crate::engine::Tiles;
use crate::moment::Moment;
use crate::shape::{self, Point, TwoStateRule};
use crate::topology::Topology;
use crate::universe::Settings;
use sources::UnsettledSoup;
pub use sources::{GrowingSoup, GrowthKind};

/// The generations between two readings of the population.
const STRIDE: u64 = 12;
/// A quick census is tried once this many readings in a row have not changed.
const STEADY_READINGS: u32 = 4;
const QUICK: CensusEffort =
    CensusEffort { longest_period: STRIDE as usize, widest_gap: 4, most_work: usize::MAX };
const THOROUGH: CensusEffort = CensusEffort { longest_period: 400, widest_gap: 12, ..QUICK };
/// A thorough census is considered at this reading, and again each time that the readings have doubled.
const FIRST_THOROUGH_READING: usize = 256;
/// A soup is given up at this many readings, past `MOST_CELLS`, or when its readings add up to more than `MOST_WORK`.
const MOST_READINGS: usize = 1 << 14;
pub const MOST_CELLS: u32 = 30_000;
const MOST_WORK: u64 = 50_000_000;
/// The job is charged for this many readings at once, each at `NANOS_PER_CELL` for a live cell.
const READINGS_PER_CHARGE: usize = 32;
const NANOS_PER_CELL: u64 = 20;

/// How a soup ends.
pub enum SoupOutcome {
    /// The soup has settled. `steady_from` says about when: the generation of the first reading from which they repeat.
    Settled {
        ash: Ash,
        steady_from: u64,
    },
    Grows(GrowingSoup),
    /// The soup was given up, and did not seem to grow.
    Unsettled,
}

impl SoupOutcome {
    /// Lists the apgcodes of the objects that the soup leaves.
    pub fn codes(&self) -> impl Iterator<Item = &Arc<str>> {
        let (settled, beside_growth) = match self {
            Self::Settled { ash, .. } => (Some(ash), &[][..]),
            Self::Grows(growing) => (None, &growing.ash[..]),
            Self::Unsettled => (None, &[][..]),
        };
        settled.into_iter().flat_map(Ash::codes).chain(beside_growth)
    }
}

/// Runs soup after soup in one rule, reusing its memory and what it has learnt of objects.
pub struct SoupRunner {
    settings: Settings,
    tiles: Tiles,
    census: Census,
    /// The population of the current soup at every `STRIDE` generations.
    readings: Vec<u32>,
    cells: Vec<Point>,
}

impl SoupRunner {
    pub fn new(rule: TwoStateRule, settings: Settings) -> Result<Self> {
        // The limits above bound the memory, and a soup's outcome must not depend on a setting.
        let settings = Settings { threads: 1, memory: usize::MAX, ..settings };
        let setup = settings.setup(&rule.to_rule(), Topology::PLANE, &0u8.into());
        let tiles = Tiles::new(&Cells::default(), setup)?;
        Ok(Self { settings, tiles, census: Census::new(rule), readings: Vec::new(), cells: Vec::new() })
    }

    pub async fn run(&mut self, context: &JobContext, soup: &Cells) -> Result<SoupOutcome> {
        self.tiles.restart(soup)?;
        self.readings.clear();
        self.readings.push(self.tiles.count() as u32);
        let (mut steady, mut work, mut not_before, mut thorough_at) = (0, 0, 0, FIRST_THOROUGH_READING);
        for reading in 1..=MOST_READINGS {
            self.tiles.take_passes(STRIDE)?;
            let population = self.tiles.count() as u32;
            steady = if self.readings.last() == Some(&population) { steady + 1 } else { 0 };
            self.readings.push(population);
            work += u64::from(population);
            if population > MOST_CELLS || work > MOST_WORK {
                break;
            }
            if reading % READINGS_PER_CHARGE == 1 {
                context
                    .spend(READINGS_PER_CHARGE as u64 * (u64::from(population) + 100) * NANOS_PER_CELL)
                    .await;
            }
            let effort = if reading == thorough_at {
                thorough_at *= 2;
                self.is_repeating().then_some(THOROUGH)
            } else {
                (steady >= STEADY_READINGS && reading >= not_before).then_some(QUICK)
            };
            match effort.map(|effort| self.take_census(effort)) {
                Some(Ok(ash)) => {
                    return Ok(SoupOutcome::Settled { steady_from: self.steady_from(&ash), ash });
                }
                Some(Err(Unsettled::ShipsMayMeet(generations))) => {
                    not_before = reading + 1 + (generations / STRIDE).min(MOST_READINGS as u64) as usize;
                }
                // Waiting as long again keeps the cost of false alarms in check.
                Some(Err(Unsettled::Active)) => not_before = reading + steady as usize,
                None => {}
            }
        }
        self.classify_growth(context, soup).await
    }

    /// Works out whether a soup that was given up grows, and how.
    async fn classify_growth(&mut self, context: &JobContext, soup: &Cells) -> Result<SoupOutcome> {
        let (earlier, later) = self.readings.split_at(self.readings.len() / 2);
        let (halfway, last) = (later[0], later[later.len() - 1]);
        let start = Moment { cells: soup.clone(), rule: self.census.rule.to_rule(), ..Moment::default() };
        let is_smooth = deepest_fall(later).is_none();
        // Replicators wipe each other out now and then, and are easiest to tell from the ash when they have.
        let peaks = [earlier, later].map(|half| u64::from(*half.iter().max().unwrap_or(&0)));
        if let Some(fall) = deepest_fall(&self.readings).filter(|_| 4 * peaks[1] > 5 * peaks[0]) {
            let fewest = cycle::after(context, &start, fall as u64 * STRIDE, self.settings).await?;
            let cells = shape::list(&fewest.cells, &Default::default()).unwrap_or_default();
            let (census, settings) = (&mut self.census, self.settings);
            let unsettled = UnsettledSoup { context, census, cells: &cells, soup: &start, settings };
            if let Some(growing) = unsettled.find_replicator().await? {
                return Ok(SoupOutcome::Grows(growing));
            }
        }
        if last <= MOST_CELLS && 2 * last <= 3 * halfway {
            return Ok(SoupOutcome::Unsettled);
        }
        // Steady sources double the population in that time, and an explosion does far more.
        let populations: Vec<u64> = self.readings.iter().map(|&reading| reading.into()).collect();
        if is_smooth && (last > MOST_CELLS && last > 3 * halfway || is_quadratic(&populations)) {
            return Ok(SoupOutcome::Grows(GrowingSoup::quadratic()));
        }
        self.list_cells();
        let Self { settings, census, readings, cells, .. } = self;
        let unsettled = UnsettledSoup { context, census, cells, soup: &start, settings: *settings };
        unsettled.find_sources(readings.len() as u64 * STRIDE).await.map(SoupOutcome::Grows)
    }

    /// Whether the last quarter of the readings has a period.
    fn is_repeating(&self) -> bool {
        super::series::period(&self.readings[self.readings.len() / 4 * 3..]).is_some()
    }

    fn list_cells(&mut self) {
        self.cells.clear();
        self.tiles.for_each_cell(|x, y| self.cells.push(Point { x: x as i32, y: y as i32 }));
        self.cells.sort_unstable_by_key(|cell| (i64::from(cell.y) << 32) + i64::from(cell.x));
    }

    fn take_census(&mut self, effort: CensusEffort) -> Result<Ash, Unsettled> {
        self.list_cells();
        self.census.settled(&self.cells, effort)
    }

    fn steady_from(&self, ash: &Ash) -> u64 {
        let period = ash.period().and_then(|period| least_common_multiple(period, STRIDE));
        let period = period.map_or(usize::MAX, |period| (period / STRIDE) as usize);
        let differs = |&i: &usize| self.readings[i] != self.readings[i + period];
        (0..self.readings.len().saturating_sub(period)).rfind(differs).map_or(0, |i| (i as u64 + 1) * STRIDE)
    }
}

/// Finds the reading that is lowest against the highest before it, if it has lost half of that.
fn deepest_fall(readings: &[u32]) -> Option<usize> {
    let shares = readings.iter().scan(1, |peak, &reading| {
        *peak = reading.max(*peak);
        Some(u64::from(reading) * 1024 / u64::from(*peak))
    });
    // The first readings are those of the soup itself, burning down.
    let later = shares.enumerate().skip(readings.len() / 8);
    later.filter(|(_, share)| *share < 512).min_by_key(|(_, share)| *share).map(|(at, _)| at)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::analysis::job::complete;
    use crate::library;

    fn runner(rule: &str) -> SoupRunner {
        let rule = TwoStateRule::of_rule(&rule.parse().unwrap(), "a test").unwrap();
        SoupRunner::new(rule, Settings::default()).unwrap()
    }

    fn outcome(runner: &mut SoupRunner, name: &str) -> SoupOutcome {
        let soup = library::document(name).unwrap().moment.cells;
        complete(&Default::default(), async |context| runner.run(context, &soup).await).unwrap()
    }

    #[test]
    fn a_thousand_soups_agree_with_lifelib() {
        let mut runner = runner("Life");
        let mut differences = BTreeMap::<String, i64>::new();
        for line in include_str!("../../../tests/cases/census-demo.tsv").lines().skip(1) {
            let (code, count) = line.split_once('\t').unwrap();
            differences.insert(code.into(), count.trim().parse().unwrap());
        }
        for index in 0..1000 {
            let SoupOutcome::Settled { ash, .. } = outcome(&mut runner, &format!("soup:demo{index}")) else {
                panic!("{index}")
            };
            ash.codes().for_each(|code| *differences.entry(code.to_string()).or_default() -= 1);
        }
        differences.retain(|_, difference| *difference != 0);
        assert_eq!(differences, BTreeMap::new());
    }

    fn growth_of(rule: &str, soup: &str) -> (Vec<String>, usize) {
        let mut runner = runner(rule);
        let SoupOutcome::Grows(GrowingSoup { growths, ash }) = outcome(&mut runner, soup) else {
            panic!("{soup}")
        };
        (growths.into_keys().map(|growth| growth.name).collect(), ash.len())
    }

    #[test]
    fn sources_are_named_and_only_the_rest_is_ash() {
        for (rule, soup, name) in
            [("Life", "noahs-ark", "p1344 puffer"), ("HighLife", "soup:p1912", "replicator")]
        {
            let (names, ash) = growth_of(rule, soup);
            assert!(names == [name] && (1..150).contains(&ash), "{soup}: {names:?} and {ash} objects");
        }
    }

    #[test]
    fn an_explosion_is_counted_as_growth() {
        let mut runner = runner("B2/S");
        let SoupOutcome::Grows(GrowingSoup { growths, ash }) = outcome(&mut runner, "soup:demo0") else {
            panic!()
        };
        assert_eq!(
            (Vec::from_iter(growths.keys().map(|it| &*it.name)), ash),
            (vec!["quadratic growth"], vec![])
        );
    }
}
