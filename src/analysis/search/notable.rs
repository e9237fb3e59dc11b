//! Which of a search's finds are most worth a look.
//!
//! An object's *merit* is counted in halvings of frequency: one that is half as common gains 1. Its kind, its period
//! and its size add to that, so that they decide among the many that a long search has seen once.

use hashbrown::HashMap;

use super::{ObjectEntry, SoupSearch};
use crate::Result;
use crate::analysis::identify::class_of;
use crate::analysis::job::complete;
use crate::analysis::soup::{GrowthKind, SoupOutcome, SoupRunner};
use crate::base::sorting;
use crate::format::apgcode;
use crate::shape::{self, Point};
use crate::universe::Settings;
use crate::work::control::Control;

const SHIP_MERIT: f64 = 6.0;
const OSCILLATOR_MERIT: f64 = 1.0;
/// The merit for each doubling of the period, and of the population.
const PERIOD_MERIT: f64 = 1.5;
const SIZE_MERIT: f64 = 3.0;
/// The merit that is lost for each doubling of the better objects with the same kind and period, which keeps a list
/// varied.
const LIKENESS_LOSS: f64 = 1.0;

impl SoupSearch {
    /// Sorts some of the search's objects, the most notable first.
    pub fn by_merit<'a>(&self, objects: impl Iterator<Item = &'a ObjectEntry>) -> Vec<&'a ObjectEntry> {
        let mut rated = Vec::from_iter(objects.map(|object| (self.merit(object), object)));
        sorting::sort_by(&mut rated, |a, b| b.0.total_cmp(&a.0));
        let mut alike = HashMap::<_, f64>::new();
        for (merit, object) in &mut rated {
            let class = class_of(&object.apgcode);
            let count =
                alike.entry((class.letter, if class.letter == "s" { "" } else { class.number })).or_default();
            *count += 1.0;
            *merit -= LIKENESS_LOSS * count.log2();
        }
        sorting::sort_by(&mut rated, |a, b| b.0.total_cmp(&a.0));
        rated.into_iter().map(|(_, object)| object).collect()
    }

    fn merit(&self, object: &ObjectEntry) -> f64 {
        let class = class_of(&object.apgcode);
        let number: f64 = class.number.parse().unwrap_or(1.0);
        let (kind, period, cells) = match class.letter {
            "s" => (0.0, 1.0, number),
            letter => {
                // An object that is too large to spell counts as large.
                let cells = apgcode::population(&object.apgcode).map_or(1000.0, |cells| cells as f64);
                (if letter == "q" { SHIP_MERIT } else { OSCILLATOR_MERIT }, number, cells)
            }
        };
        kind + PERIOD_MERIT * period.log2() + SIZE_MERIT * cells.log2() - (object.seen.count as f64).log2()
    }

    /// Runs again the first soup that had a kind of growth, and returns the source with a little of its output. There
    /// is none if the growth is not explained by one.
    pub fn source_of(&self, growth: &GrowthKind) -> Result<Option<Vec<Point>>> {
        let seen = self.totals.growths.get(growth).filter(|_| growth.has_source());
        let Some(soup) = seen.and_then(|seen| seen.samples.first()) else { return Ok(None) };
        let (cells, mut runner) =
            (self.plan.cells_of(soup)?, SoupRunner::new(self.plan.rule, Settings::default())?);
        let outcome = complete(&Control::default(), async |context| runner.run(context, &cells).await)?;
        let SoupOutcome::Grows(growing) = outcome else { return Ok(None) };
        let sources = growing.growths.into_iter().find(|(found, _)| found.is_like(growth));
        Ok(sources
            .map(|(_, sources)| sources.cells)
            .filter(|cells| !cells.is_empty())
            .map(|cells| shape::at_origin(&cells)))
    }
}
