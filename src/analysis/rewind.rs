//! Going back in time, for a pattern that repeats.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::cycle;
use super::identify::identify_growth;
use super::job::JobContext;
use crate::base::text::grouped;
use crate::moment::Moment;
use crate::universe::Settings;
use crate::{Error, Result};

/// Returns what a still life, an oscillator or a spaceship was some generations ago. Its period must show within the
/// budget. A generation that would be before 0 is counted whole periods later.
pub async fn rewind(
    context: &JobContext,
    now: &Moment,
    generations: &BigUint,
    budget: u64,
    settings: Settings,
) -> Result<Moment> {
    let report = context.wait_for(identify_growth(now.clone(), budget, settings)).await?;
    let period = report.period.filter(|_| report.kind.repeats() && report.proved).ok_or_else(|| {
        Error::invalid(match report.proved {
            true => "only a still life, an oscillator or a spaceship can step back, and this is none".into(),
            false => format!(
                "only what repeats can step back, and this does not within {} generations",
                grouped(budget)
            ),
        })
    })?;
    let periods = generations.div_ceil(&period.into());
    let later = cycle::after(context, now, &periods * period - generations, settings).await?;
    let (dx, dy) = report.displacement.unwrap_or_default();
    let cells =
        later.cells.translated(&(BigInt::from(periods.clone()) * -dx), &(BigInt::from(periods) * -dy));
    let generation = if now.generation >= *generations {
        &now.generation - generations
    } else {
        later.generation % period
    };
    Ok(Moment { cells, generation, ..later })
}
