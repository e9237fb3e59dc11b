//! Splitting a pattern into the separate objects that it is made of now.

use super::census::{Census, CensusEffort, ObjectsAndRest};
use super::identify::USUAL_EFFORT;
use super::job::{Job, JobContext};
use crate::base::limits;
use crate::base::sorting;
use crate::base::text::grouped;
use crate::cells::Cells;
use crate::moment::Moment;
use crate::shape::{self, Point, REACH, TwoStateRule};
use crate::topology::Seams;
use crate::{Error, Result};

/// An object on a seam of a torus is seen whole if it reaches no further than this across it.
const SEAM_MARGIN: u32 = 256;
/// A pattern that is too wide to list is first cut at gaps of this many cells, into at most so many stretches.
const WIDE_GAP: u64 = 1 << 16;
const MOST_STRETCHES: usize = 4096;
const NANOS_PER_CELL: u64 = 1000;

/// Starts the job that lists the live cells of each object, in their states, from the top down.
pub fn objects(now: Moment) -> Job<Result<Vec<Cells>>> {
    Job::new(async move |context| {
        let (live, grid) = (now.live_cells(), now.topology);
        if live.population() > limits::SPLIT_CELLS.into() {
            let (cells, most) = (grouped(live.population()), grouped(limits::SPLIT_CELLS));
            return Err(Error::limit(format!(
                "{cells} cells are too many to split into objects: the limit is {most}; crop the pattern first"
            )));
        }
        let mut places =
            separated(&context, &grid.with_wrapped_margin(&live, &SEAM_MARGIN.into()), &now).await?;
        if grid.seams() == Seams::Wrapped {
            places = without_duplicates(&context, places, &now).await;
        }
        let mut objects = Vec::new();
        for places in places {
            let object = if now.cells.plane_count() > 0 { now.cells.intersection(&places) } else { places };
            context.spend(object.root().population() * NANOS_PER_CELL).await;
            objects.push(object);
        }
        objects.sort_by_cached_key(|object| object.bounds().map(|bounds| (bounds.y, bounds.x)));
        Ok(objects)
    })
}

/// Splits cells into objects: by what they do where a census can tell, and otherwise by the gaps between them.
async fn separated(context: &JobContext, live: &Cells, now: &Moment) -> Result<Vec<Cells>> {
    let listed = |cells: &Cells| {
        let corner = cells.corner();
        Some((shape::list_up_to(u64::MAX, cells, &corner)?, corner))
    };
    let stretches = listed(live).map(|whole| vec![whole]).or_else(|| {
        live.clumps(WIDE_GAP, MOST_STRETCHES)?.iter().map(|area| listed(&live.cropped(area))).collect()
    });
    let stretches = stretches.ok_or_else(|| {
        Error::limit("the cells are spread too widely to split into objects; crop the pattern first")
    })?;
    // The census knows two states, and the even generations of a rule that strobes.
    // Only the live cells are split, so History's walls play no part.
    let rule = TwoStateRule::of_rule(&now.rule, "a census").ok().filter(|_| !now.is_in_odd_phase());
    let mut census = rule.map(Census::new);
    let mut objects = Vec::new();
    for (cells, corner) in stretches {
        let groups = match &mut census {
            Some(census) => by_behaviour(census, &cells),
            None => shape::clusters(&cells, REACH * now.rule.range() as i32),
        };
        for cells in groups {
            objects.push(shape::to_cells(&cells, &corner));
            context.spend(cells.len() as u64 * NANOS_PER_CELL).await;
        }
    }
    Ok(objects)
}

fn by_behaviour(census: &mut Census, cells: &[Point]) -> Vec<Vec<Point>> {
    let ObjectsAndRest { mut objects, rest } = census.objects_and_rest(cells, USUAL_EFFORT);
    // In the hope of a period, the groups that do not repeat took in all that was near, such as a gun's whole stream.
    let more = census.objects_and_rest(&shape::joined(&rest), CensusEffort { widest_gap: 0, ..USUAL_EFFORT });
    objects.extend(more.objects);
    objects.extend(more.rest.iter().flat_map(|cells| shape::clusters(cells, REACH)));
    objects
}

/// Keeps the largest view of each object, since an unrolled torus shows some several times, and some cut short.
async fn without_duplicates(context: &JobContext, mut views: Vec<Cells>, now: &Moment) -> Vec<Cells> {
    sorting::sort_by_key(&mut views, |view| std::cmp::Reverse(view.root().population()));
    let (mut unclaimed, mut objects) = (now.live_cells(), Vec::new());
    for view in views {
        let is_on_board = |bounds| now.topology.area(view.bounds()?).overlap(&bounds);
        if view.bounds().and_then(is_on_board).is_some() {
            let object = now.topology.wrapped(&view).intersection(&unclaimed);
            unclaimed = unclaimed.difference(&object);
            objects.extend((!object.is_empty()).then_some(object));
        }
        context.spend(view.root().population() * NANOS_PER_CELL).await;
    }
    objects
}
