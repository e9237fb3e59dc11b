//! Telling a replicator: a pattern that turns into copies of itself, twice as far apart after twice as long.

use crate::Result;
use crate::analysis::identify::report::{Form, Identification, Kind};
use crate::analysis::identify::task::IdentifyTask;
use crate::shape::{self, Point};

/// A replicator must first take its shape within this many generations.
const LATEST_START: usize = 256;
/// The copies must be seen this many times, and at every doubling of the time that was followed.
const LEAST_DOUBLINGS: usize = 4;
const MOST_TRIES: usize = 8;

/// Reports on the start if it is a replicator. `populations` are those from the start on.
pub async fn report(task: IdentifyTask<'_>, populations: &[u64]) -> Result<Option<Identification>> {
    let is_likely = |&(first, period): &(usize, usize)| {
        let (one, many) = (populations[first], populations[first + period]);
        let mut later = (1..).map_while(|doublings| populations.get(first + (period << doublings)));
        many > one && many % one == 0 && later.all(|&population| population == many)
    };
    let latest = LATEST_START.min(populations.len() / 2);
    let periods = 1..(populations.len() - latest) >> (LEAST_DOUBLINGS - 1);
    let candidates = periods.flat_map(|period| (0..latest).map(move |first| (first, period)));
    let candidates: Vec<_> = candidates.filter(is_likely).take(MOST_TRIES).collect();
    for (first, period) in candidates {
        let one = task.after(task.start, first).await?;
        let origin = one.cells.corner();
        let mut places = Vec::new();
        for generations in [period, 2 * period] {
            let many = task.after(&one, generations).await?;
            let cells = shape::list(&one.cells, &origin).zip(shape::list(&many.cells, &origin));
            places.extend(cells.and_then(|(one, many)| copies(&one, many)));
        }
        if let [near, far] = &places[..]
            && near.iter().map(|&place| place + place).eq(far.iter().copied())
        {
            let (form, source_period) = (Some(Form::Replicator), Some(period as u64));
            let grows = Identification::of_kind(Kind::Grows);
            return Ok(Some(Identification { form, source_period, copies: near.len() as u64, ..grows }));
        }
    }
    Ok(None)
}

/// Lists how far each copy lies from the original, if `many` is nothing but copies.
fn copies(one: &[Point], many: Vec<Point>) -> Option<Vec<Point>> {
    let (mut left, mut offsets) = (std::collections::BTreeSet::from_iter(many), Vec::new());
    while let Some(&first) = left.first() {
        let offset = first - one[0];
        offsets.push(one.iter().all(|&cell| left.remove(&(cell + offset))).then_some(offset)?);
    }
    Some(offsets)
}
