//! Running a soup to its end.
//!
//! The population is read every twelve generations, after which nearly all ash is back in the same phase. Most soups
//! end when their [`plane`] is at rest. For the others, a census is tried once the population has held steady for a
//! while. Rare objects with other periods never look steady, so a more thorough census is also tried now and then.

mod growth;
mod growth_code;
mod plane;
mod sources;

use std::sync::Arc;

use hashbrown::HashMap;

use super::census::{Ash, Census, CensusEffort, Unsettled};
use super::job::JobContext;
use crate::Result;
use crate::base::numbers::least_common_multiple;
use crate::cells::Cells;
use crate::shape::{Point, TwoStateRule};
use crate::topology::Topology;
use crate::universe::Settings;
use plane::SoupPlane;
pub use sources::{EXPLOSION, GrowingSoup, GrowthKind, UNEXPLAINED};

/// The generations between two readings of the population.
const STRIDE: u64 = 12;
/// A quick census is tried once this many readings in a row have not changed.
const STEADY_READINGS: u32 = 4;
/// On stripes it waits this long, since it costs more than letting the last ships leave.
const STEADY_ON_STRIPES: u32 = 32;
const QUICK: CensusEffort =
    CensusEffort { longest_period: STRIDE as usize, widest_gap: 4, most_work: usize::MAX };
const THOROUGH: CensusEffort = CensusEffort { longest_period: 400, widest_gap: 12, ..QUICK };
/// A thorough census is considered at this reading, and again each time that the readings have doubled.
const FIRST_THOROUGH_READING: usize = 256;
/// From this one of those readings on, a soup also ends if it is plain how it grows.
const FIRST_GROWTH_READING: usize = 1024;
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
    plane: SoupPlane,
    census: Census,
    /// Whether each shape that has been tried is a replicator.
    replicators: HashMap<Vec<Point>, bool>,
    /// The population of the current soup at every `STRIDE` generations.
    readings: Vec<u32>,
}

impl SoupRunner {
    pub fn new(rule: TwoStateRule, settings: Settings) -> Result<Self> {
        // The limits above bound the memory, and a soup's outcome must not depend on a setting.
        let settings = Settings { threads: 1, memory: usize::MAX, ..settings };
        let setup = settings.setup(&rule.to_rule(), Topology::PLANE, &0u8.into());
        let census = Census::new(rule);
        let (plane, (replicators, readings)) = (SoupPlane::new(&census, setup)?, Default::default());
        Ok(Self { settings, plane, census, replicators, readings })
    }

    pub async fn run(&mut self, context: &JobContext, soup: &Cells) -> Result<SoupOutcome> {
        self.readings.clear();
        self.readings.push(self.plane.load(soup)?);
        let (mut steady, mut work, mut not_before, mut thorough_at) = (0, 0, 0, FIRST_THOROUGH_READING);
        for reading in 1..=MOST_READINGS {
            let population = self.plane.advance(&mut self.census, steady)?;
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
            if let Some(ash) = self.plane.ash_at_rest(&mut self.census)? {
                return Ok(SoupOutcome::Settled { steady_from: self.steady_from(&ash), ash });
            }
            let enough = if self.plane.is_on_stripes() { STEADY_ON_STRIPES } else { STEADY_READINGS };
            let effort = if reading == thorough_at {
                thorough_at *= 2;
                if reading >= FIRST_GROWTH_READING
                    && let Some(growing) = self.early_growth(context, soup).await?
                {
                    return Ok(SoupOutcome::Grows(growing));
                }
                self.period_of_readings().and(Some(THOROUGH))
            } else {
                (steady >= enough && reading >= not_before).then_some(QUICK)
            };
            match effort.map(|effort| self.census.settled(&self.plane.cells(), effort)) {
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

    /// Returns the period of the last quarter of the readings, if they have one.
    fn period_of_readings(&self) -> Option<usize> {
        super::series::period(&self.readings[self.readings.len() / 4 * 3..])
    }

    fn steady_from(&self, ash: &Ash) -> u64 {
        let period = ash.period().and_then(|period| least_common_multiple(period, STRIDE));
        let period = period.map_or(usize::MAX, |period| (period / STRIDE) as usize);
        let differs = |&i: &usize| self.readings[i] != self.readings[i + period];
        (0..self.readings.len().saturating_sub(period)).rfind(differs).map_or(0, |i| (i as u64 + 1) * STRIDE)
    }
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
    fn switch_engines_have_catagolues_codes_and_are_known_early() {
        let mut runner = runner("Life");
        for (soup, code) in [
            ("soup:night31878", "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
            ("soup:night26844", "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
        ] {
            let SoupOutcome::Grows(GrowingSoup { growths, .. }) = outcome(&mut runner, soup) else {
                panic!()
            };
            assert_eq!(Vec::from_iter(growths.keys().map(|it| it.apgcode.as_deref())), [Some(code)]);
            assert!(runner.readings.len() <= 2 * FIRST_GROWTH_READING + 1);
        }
    }

    #[test]
    fn a_replicator_is_known_early_also_amid_its_own_debris() {
        let mut runner = runner("HighLife");
        for soup in ["soup:bench103", "soup:bench1845", "soup:bench22000"] {
            let SoupOutcome::Grows(GrowingSoup { growths, .. }) = outcome(&mut runner, soup) else {
                panic!()
            };
            assert!(growths.keys().map(|it| &*it.name).eq(["replicator"]), "{soup}");
            assert!(runner.readings.len() <= 2 * FIRST_GROWTH_READING + 1);
        }
    }

    #[test]
    fn a_wickstretcher_is_named_though_it_cannot_be_cut_out() {
        assert_eq!(growth_of("B3678/S34678", "soup:demo25927"), (vec!["p20 wickstretcher".into()], 0));
    }

    #[test]
    fn an_oscillator_with_a_long_period_is_counted() {
        for (soup, class) in [("soup:demo3776", "xp660_"), ("soup:demo8064", "xp2790_")] {
            assert!(outcome(&mut runner("B3/S45678"), soup).codes().any(|code| code.starts_with(class)));
        }
    }

    #[test]
    fn an_explosion_is_counted_as_growth() {
        for (rule, soup) in [
            ("B2/S", "soup:demo0"),
            ("B0/S8", "soup:demo1"),
            ("B3/S012345678", "soup:demo8"),
            ("B13/S6", "soup-1x256:demo0"),
        ] {
            assert_eq!(growth_of(rule, soup), (vec![EXPLOSION.into()], 0), "{rule}");
        }
    }
}
