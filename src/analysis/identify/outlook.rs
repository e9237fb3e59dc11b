//! What a larger budget would do for an answer that the budget has cut short.

use num_bigint::BigUint;
use num_traits::FromPrimitive;

use super::budget::cost;
use super::report::{Form, Identification, Kind, NextBudget};
use crate::base::numbers::as_float;
use crate::moment::Moment;

/// The editors' "Look further" multiplies the budget by this too.
const FACTOR: u64 = 10;
/// The future is summed in steps that each lengthen the run by this share.
const STEP: f64 = 0.02;

/// Works out the next budget for an answer that is not proved.
pub fn next_budget(report: &Identification, start: &Moment, budget: u64) -> Option<NextBudget> {
    let followed =
        as_float(&(report.observed_until.as_ref().filter(|_| !report.proved)? - &start.generation)).max(1.0);
    let power = match (report.form, report.kind) {
        _ if start.topology.is_finite() => 0,
        (Some(Form::Quadratic | Form::Explosive), _) => 2,
        (_, kind) => i32::from(kind.grows() || report.until_then.is_some()),
    };
    let population = as_float(report.population.as_ref()?);
    // What a generation has cost so far is the best guide, unless the population will make it dearer.
    let cost_at = |time: f64| match power {
        0 => budget as f64 / followed,
        _ => cost((population * (time / followed).powi(power)) as u64) as f64,
    };
    let obstacle = report.obstacle_at.as_ref().map(|at| as_float(&(at - &start.generation)));
    let (mut time, mut spent, mut next) = (followed, budget as f64, budget.checked_mul(FACTOR)?);
    loop {
        while spent + cost_at(time) * time * STEP <= next as f64 {
            (spent, time) = (spent + cost_at(time) * time * STEP, time * (1.0 + STEP));
        }
        if obstacle.is_none_or(|at| at < time) {
            break;
        }
        next = next.checked_mul(FACTOR)?;
    }
    let unit = 10f64.powi(time.log10().floor() as i32 - 1).max(1.0);
    let reaches = &start.generation + BigUint::from_f64((time / unit).round() * unit)?;
    let is_further = report.observed_until.as_ref().is_some_and(|until| reaches > *until);
    (is_further && (report.kind == Kind::Unknown || report.kind.grows()))
        .then_some(NextBudget { budget: next, reaches })
}
