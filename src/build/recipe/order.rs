//! What a recipe is asked to make, and the steps from there to a pattern.

use std::sync::Arc;

use hashbrown::HashSet;
use num_bigint::BigInt;

use super::assembly::{proved_start, schedule};
use super::book::{RecipeBook, is_in_table};
use super::explorer::{Explorer, SHORT_ROUNDS};
use super::movers::Mover;
use super::ordering::{WantedObject, make_in_turn};
use super::ships::Ammunition;
use super::stage::{ShipStage, pose_all, poses_leaving};
use super::wording::Synthesis;
use super::{LONGEST_PERIOD, listed};
use crate::analysis::census::Census;
use crate::analysis::job::JobContext;
use crate::base::text::grouped;
use crate::format::apgcode;
use crate::moment::Moment;
use crate::shape::{Point, TwoStateRule};
use crate::universe::Settings;
use crate::work::control::Control;
use crate::{Error, Result};

/// The widest object that a search can make or start from. It and its ships must fit a window.
const WIDEST_SOUGHT: i32 = 32;
pub const MOST_OBJECTS: usize = 1000;
/// A search goes on for so many rounds once it has a recipe, since the first is seldom the cheapest.
const ROUNDS_TO_IMPROVE: u64 = 5;

/// The request for a recipe.
pub struct RecipeOrder {
    /// The object, or all the objects as one.
    whole: WantedObject,
    /// The objects that can be made one after another. The list is empty if the whole must be made at once.
    parts: Vec<WantedObject>,
    /// What is there to begin with.
    start: Option<Mover>,
    /// The place that the start's cells, or else the object's, are measured from.
    origin: (BigInt, BigInt),
    explorer: Explorer,
    /// The round from which the book is good enough, once it has all that is needed.
    ready_from: Option<u64>,
}

/// How far a recipe has got.
pub enum RecipeProgress {
    Made(Box<Synthesis>),
    /// The search must go on, since the objects are too close to be made one by one.
    Crowded,
}

/// Takes the live cells of a pattern as one object that repeats.
fn object_of(pattern: &Moment) -> Result<(TwoStateRule, WantedObject)> {
    let (rule, cells) = listed(pattern)?;
    if cells.is_empty() {
        return Err(Error::invalid("it has no cells"));
    }
    let longest = LONGEST_PERIOD.min(apgcode::ORBIT_CELLS / cells.len());
    let orbit = rule.orbit(&cells, longest).ok_or_else(|| {
        Error::invalid(format!(
            "a recipe is for still lifes, oscillators and spaceships, and this does not repeat within {} generations \
             of {rule}",
            grouped(longest)
        ))
        .advising_in_shell("; --in-blocks draws it in blocks")
    })?;
    // No book has a way to anything wider, and spelling it would take long.
    let code = if orbit.span() <= 2 * WIDEST_SOUGHT { apgcode::of(&orbit, &rule) } else { "wide".into() };
    Ok((rule, WantedObject { code, object: Mover::new(orbit) }))
}

/// Splits something that stands still into its objects. Returns none if it is one object, or flies.
fn parts_of(whole: &Mover, rule: TwoStateRule) -> Result<Vec<WantedObject>> {
    if whole.is_ship() {
        return Ok(Vec::new());
    }
    let ash = Census::new(rule).groups_of_repeating(&whole.cells_at(0), whole.orbit().period());
    let parts = ash.0.iter().flat_map(|group| {
        group.behaviour.objects.iter().map(|object| WantedObject {
            code: object.code.to_string(),
            object: Mover::placed(object.orbit.clone(), group.at),
        })
    });
    match Vec::from_iter(parts) {
        parts if parts.len() > MOST_OBJECTS => {
            Err(Error::limit(format!("a recipe makes at most {} objects", grouped(MOST_OBJECTS))))
        }
        parts => Ok(if parts.len() > 1 { parts } else { Vec::new() }),
    }
}

fn is_too_wide(wanted: &WantedObject) -> bool {
    wanted.object.orbit().span() > WIDEST_SOUGHT
}

fn too_wide() -> Error {
    Error::limit(format!(
        "the search for a recipe takes objects of up to {WIDEST_SOUGHT}x{WIDEST_SOUGHT} cells"
    ))
}

impl RecipeOrder {
    /// Asks for ships that leave an object. With a `start`, they turn that into the object, in any place.
    pub fn new(object: &Moment, start: Option<&Moment>, control: &Control) -> Result<Self> {
        let (rule, whole) = object_of(object)?;
        let from = |start: &Moment| match object_of(start)? {
            (own, _) if own != rule => {
                Err(Error::invalid(format!("its rule is {own}, and the object's is {rule}")))
            }
            (_, start) if start.object.is_ship() => Err(Error::invalid("it must stand still")),
            (_, start) if start.code == whole.code => Err(Error::invalid("it is that object already")),
            (_, start) if is_too_wide(&start) => Err(too_wide()),
            (_, start) => Ok(start),
        };
        let first = start.map(from).transpose().map_err(|error| error.prefixed("what to start from"))?;
        let parts = match parts_of(&whole.object, rule)? {
            parts if first.is_none() => parts,
            parts if parts.len() <= 2 || is_in_table(&whole.code) => Vec::new(),
            _ => return Err(Error::unsupported("so many objects can be made only from nothing")),
        };
        if is_too_wide(&whole) && parts.is_empty() || parts.iter().any(is_too_wide) {
            return Err(too_wide());
        }
        let goals = HashSet::from_iter(parts.iter().chain([&whole]).map(|it| it.code.clone()));
        let root = first.as_ref().map(|it| it.code.clone()).unwrap_or_default();
        let mut explorer =
            Explorer::new(RecipeBook::new(Arc::new(Ammunition::of(rule, control)?), root), goals, false);
        explorer.destroy_root();
        explorer.book.learn_table();
        let origin = start.unwrap_or(object).live_cells().corner();
        let mut order =
            Self { whole, parts, start: first.map(|it| it.object), origin, explorer, ready_from: None };
        // The table's own recipes have had a far longer search than this one could give them.
        order.ready_from = (order.start.is_none() && order.has_recipe()).then_some(0);
        Ok(order)
    }

    fn book(&self) -> &RecipeBook {
        &self.explorer.book
    }

    fn is_the_ship_itself(&self) -> bool {
        self.start.is_none() && self.whole.code == self.book().ammunition.code
    }

    /// Whether the book has a way to the whole, or to each of its parts.
    pub fn has_recipe(&self) -> bool {
        let is_known = |wanted: &WantedObject| self.book().cost(&wanted.code).is_some();
        is_known(&self.whole)
            || !self.parts.is_empty() && self.parts.iter().all(is_known)
            || self.is_the_ship_itself()
    }

    /// Whether there is a recipe, and none can be cheaper or the search has spent long enough on one.
    pub fn is_ready(&self) -> bool {
        let fewest = if self.start.is_some() { 1 } else { 2 };
        self.book().cost(&self.whole.code) == Some(fewest)
            || self.ready_from.is_some_and(|round| self.explorer.rounds() >= round)
    }

    /// Searches for one round.
    pub fn search(&mut self, threads: usize) -> Result<()> {
        self.explorer.advance(threads)?;
        if self.ready_from.is_none() && self.has_recipe() {
            self.ready_from = Some(self.explorer.rounds().max(SHORT_ROUNDS) + ROUNDS_TO_IMPROVE);
        }
        Ok(())
    }

    pub fn explorer(&self) -> &Explorer {
        &self.explorer
    }

    /// Puts the recipe together and runs it. The order must [have one](Self::has_recipe).
    pub async fn assemble(&mut self, context: &JobContext, settings: Settings) -> Result<RecipeProgress> {
        let (ammunition, at_once) = (self.book().ammunition.clone(), self.is_cheaper_at_once());
        let rule = &ammunition.rule;
        let stages = match self.is_the_ship_itself() {
            true => vec![ShipStage::of_lone_ship(self.whole.object.clone())],
            false if at_once => {
                let stages = self.whole_stages().ok_or_else(unsound)?;
                schedule(context, &stages, rule).await
            }
            false => match make_in_turn(context, &self.explorer.book, self.parts.clone()).await {
                Ok(stages) => schedule(context, &stages, rule).await,
                Err(cell) if is_too_wide(&self.whole) => return Err(self.crowded_at(cell)),
                Err(_) => {
                    (self.parts, self.ready_from) = (Vec::new(), None);
                    return Ok(RecipeProgress::Crowded);
                }
            },
        };
        // Making objects in turn leaves each as it is, and otherwise the last stage leaves all.
        let first = if at_once { stages.len() - 1 } else { 0 };
        let is_final = |&number: &usize| stages.get(number + 1).is_none_or(|next| next.before.is_none());
        let made =
            Vec::from_iter((first..stages.len()).filter(is_final).filter_map(|it| stages[it].after.clone()));
        let start = proved_start(context, &stages, &made, rule, settings).await?;
        Ok(RecipeProgress::Made(Box::new(Synthesis::new(start, &self.origin, &stages, &made, &ammunition))))
    }

    fn is_cheaper_at_once(&self) -> bool {
        let cost = |wanted: &WantedObject| self.book().cost(&wanted.code);
        let in_turn = self.parts.iter().map(cost).sum::<Option<usize>>().filter(|&ships| ships > 0);
        cost(&self.whole).is_some_and(|ships| in_turn.is_none_or(|others| ships <= others))
    }

    /// Returns the stages that make the whole at once, where the start or else the object lies.
    fn whole_stages(&self) -> Option<Vec<ShipStage>> {
        let (stages, rule) = (self.book().stages(&self.whole.code)?, &self.book().ammunition.rule);
        let poses = match &self.start {
            Some(start) => stages[0].before.as_ref()?.poses_onto(start, 0, rule),
            None => poses_leaving(&stages, &self.whole.object, rule),
        };
        Some(pose_all(&stages, *poses.first()?))
    }

    fn crowded_at(&self, Point { x, y }: Point) -> Error {
        let (x, y) = (&self.origin.0 + x, &self.origin.1 + y);
        let words = format!(
            "no recipe was found for the object at ({x}, {y}) that spares those beside it; move them apart"
        );
        Error::hindered(crate::Hindrance::NoRoom, words)
    }
}

fn unsound() -> Error {
    Error::unsupported("a recipe that was found did not work when it was run again")
}
