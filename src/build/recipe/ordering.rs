//! Finding an order in which several objects can be made, and a recipe for each that spares those before it.
//!
//! The order is found backwards. An object at the edge of the rest is taken away as soon as some recipe, turned some
//! way, makes it while all the rest stand. Fewer objects never hinder a recipe, so no choice has to be undone.

use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::book::RecipeBook;
use super::firing::{FiringTarget, Gunner};
use super::movers::Mover;
use super::stage::{ShipStage, pose_all, poses_leaving};
use crate::analysis::job::JobContext;
use crate::base::sorting;
use crate::cells::Transform;
use crate::format::apgcode;
use crate::shape::Point;

/// Where the book's recipe has no room, others are drawn from lots of so many trials, with so many ships in each.
const TRIALS_IN_LOT: u64 = 4000;
const SHIPS_BY_LOT: [(usize, usize); 3] = [(2, 1), (3, 40), (4, 120)];
const NANOS_PER_TRIAL: u64 = 3000;
const NANOS_PER_TEST: u64 = 20_000;

/// One of several objects that are to be made.
#[derive(Clone)]
pub struct WantedObject {
    pub code: String,
    pub object: Mover,
}

/// The recipes that are known for each kind of object, and the means of finding more.
struct RecipeStock {
    /// The recipes by the object's code, with the cheapest first and among those the latest to have fitted.
    recipes: BTreeMap<String, Vec<Vec<ShipStage>>>,
    gunner: Gunner,
    lots_drawn: usize,
}

fn ships_in(stages: &[ShipStage]) -> usize {
    stages.iter().map(|stage| stage.ships.len()).sum()
}

/// Returns the stages that make all the objects, or else a cell of one that cannot be made beside the others.
pub async fn make_in_turn(
    context: &JobContext,
    book: &RecipeBook,
    mut left: Vec<WantedObject>,
) -> Result<Vec<ShipStage>, Point> {
    let codes = HashSet::<&String>::from_iter(left.iter().map(|it| &it.code));
    let recipes = codes.into_iter().map(|code| (code.clone(), Vec::from_iter(book.stages(code)))).collect();
    let mut stock = RecipeStock { recipes, gunner: Gunner::new(book.ammunition.clone()), lots_drawn: 0 };
    let (mut backwards, count) = (Vec::new(), left.len());
    while !left.is_empty() {
        context.set_progress(1.0 - left.len() as f64 / count as f64);
        let (edges, mut tested) = (at_edges(&left), BTreeMap::new());
        let (number, stages) = loop {
            if let Some(found) = stock.make_last(context, &left, &edges, &mut tested).await {
                break found;
            }
            if !stock.draw_lot(context).await {
                return Err(left[edges[0]].object.cells_at(0)[0]);
            }
        };
        left.remove(number);
        backwards.push(stages);
    }
    Ok(backwards.into_iter().rev().flatten().collect())
}

/// Lists the numbers of the objects that come last in each of the eight reading orders, the rightmost first.
fn at_edges(objects: &[WantedObject]) -> Vec<usize> {
    let last = |turn: Transform| {
        let key = |&number: &usize| {
            let extent = objects[number].object.extent_at(0);
            let [a, b] = [extent.first, extent.last].map(|corner| turn.apply(corner));
            (a.x.max(b.x), a.y.max(b.y))
        };
        (0..objects.len()).max_by_key(key)
    };
    let mut seen = HashSet::new();
    Transform::ALL.into_iter().filter_map(last).filter(|&number| seen.insert(number)).collect()
}

impl RecipeStock {
    /// Finds the cheapest recipe that makes one of the objects at the edges while all the others stand. `tested` has the
    /// number of each kind's recipes that are known not to, and is brought up to date.
    async fn make_last(
        &mut self,
        context: &JobContext,
        objects: &[WantedObject],
        edges: &[usize],
        tested: &mut BTreeMap<String, usize>,
    ) -> Option<(usize, Vec<ShipStage>)> {
        let rule = self.gunner.ammunition.rule;
        for (code, recipes) in &mut self.recipes {
            let surroundings = |&number: &usize| {
                let mut others = Vec::from_iter(objects.iter().map(|it| it.object.clone()));
                let own = others.remove(number);
                let near = others.iter().filter(|other| other.extent_at(0).gap(own.extent_at(0)) <= 16);
                let taken =
                    near.flat_map(|other| other.points_at(0)).flat_map(Point::square).collect::<HashSet<_>>();
                (number, own, others, taken)
            };
            let places =
                Vec::from_iter(edges.iter().filter(|&&it| objects[it].code == *code).map(surroundings));
            for index in tested.insert(code.clone(), recipes.len()).unwrap_or(0)..recipes.len() {
                for (number, own, others, taken) in &places {
                    for pose in poses_leaving(&recipes[index], own, &rule) {
                        let mut swept = recipes[index].iter().flat_map(|stage| &stage.swept);
                        if swept.any(|&cell| taken.contains(&pose.place_nearby(cell))) {
                            continue;
                        }
                        context.spend(NANOS_PER_TEST + 100 * others.len() as u64).await;
                        let stages = pose_all(&recipes[index], pose);
                        if stages.iter().all(|stage| stage.works_beside(others, &rule)) {
                            recipes[..=index].rotate_right(1);
                            sorting::sort_by_key(recipes, |stages| ships_in(stages));
                            return Some((*number, stages));
                        }
                    }
                    context.spend(NANOS_PER_TEST).await;
                }
            }
        }
        None
    }

    /// Adds the recipes that one more lot of trials gives. Returns `false` once there are no more lots.
    async fn draw_lot(&mut self, context: &JobContext) -> bool {
        let mut lots = SHIPS_BY_LOT.iter().flat_map(|&(ships, lots)| std::iter::repeat_n(ships, lots));
        let Some(ships) = lots.nth(self.lots_drawn) else { return false };
        self.lots_drawn += 1;
        let (gunner, target, mut shots) = (&mut self.gunner, FiringTarget::new(None), Vec::new());
        let (rule, mut seen) = (gunner.ammunition.rule, HashSet::new());
        for _ in 0..TRIALS_IN_LOT {
            context.spend(NANOS_PER_TRIAL).await;
            gunner.aim(target.extent(), ships, &mut shots);
            let codes = gunner.fire(&target, &shots).and_then(|end| gunner.objects(&end)).unwrap_or_default();
            let [code] = &codes[..] else { continue };
            let Some(recipes) = self.recipes.get_mut(&**code) else { continue };
            context.spend(10 * NANOS_PER_TEST).await;
            let is_right =
                |it: &ShipStage| it.after.as_ref().is_some_and(|it| apgcode::of(it.orbit(), &rule) == **code);
            let is_new = |stage: &ShipStage| seen.insert((stage.done_at - stage.meets_at, stage.swept.len()));
            recipes.extend(
                gunner.confirm(&target, &shots).filter(is_right).filter(is_new).map(|stage| vec![stage]),
            );
        }
        true
    }
}
