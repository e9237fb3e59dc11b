//! The library's form of `gol collide`: every way in which a spaceship meets another object.

use serde_json::{Value, json};

use crate::analysis::collide::{self, Approach, CollisionResult};
use crate::analysis::identify::{Identification, Kind, USUAL_BUDGET};
use crate::analysis::wanted::{LeftObjects, ShapeSpotter, Wanted, lasts};
use crate::api::resources;
use crate::base::sorting;
use crate::format::{self, Document};
use crate::shape::{self, Point, TwoStateRule};
use crate::work::control::Control;
use crate::work::ordered::map_all;
use crate::{Error, Pattern, Result};

/// Something active is looked for in so many generations of a collision, while it has at most so many cells.
const LONGEST_WATCH: u64 = 2000;
const MOST_WATCHED_CELLS: usize = 2000;

/// A search through every direction, lane and timing in which a spaceship meets another object, as in `gol collide`.
///
/// Collisions that differ only by a rotation, a reflection or a shift in time count as one.
///
/// ```
/// let glider: gol::Pattern = "glider".parse()?;
/// let collider = gol::Collider::new(&glider, &glider);
/// assert_eq!(collider.run()?.len(), 71);
///
/// let cleanest = &collider.want(&"eater".parse()?).run()?[0];
/// assert_eq!(cleanest.outcome.objects[0].name.as_deref(), Some("eater"));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    objects: [Pattern; 2],
    wanted: Option<Pattern>,
    budget: u64,
}

/// One way for two objects to meet, and what comes of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collision {
    /// The two objects a little before they meet, with their top-left corner at (0, 0).
    pub pattern: Pattern,
    /// The direction from which the spaceship comes at the other object.
    pub approach: Approach,
    /// The first generation at which the objects are not as they would be alone.
    pub meets_at: u64,
    /// The generation in which something active that was wanted appears.
    pub appears_at: Option<u64>,
    /// What [`Pattern::identify`] says of [`pattern`](Self::pattern).
    pub outcome: Identification,
}

/// The collisions that were wanted, with counts of all that were tried.
pub(crate) struct CollisionList {
    pub wanted: Vec<Collision>,
    pub total: usize,
    /// The number of collisions whose outcome was not proved within the budget.
    pub undecided: usize,
}

impl Collider {
    /// Sets up the collisions of two objects. One must be a spaceship; the other may also be a still life or an
    /// oscillator.
    pub fn new(a: &Pattern, b: &Pattern) -> Self {
        Self { objects: [a.clone(), b.clone()], wanted: None, budget: USUAL_BUDGET }
    }

    /// Keeps only the collisions that leave this object, whatever else they leave. Several objects, as in a traffic
    /// light, must lie as they do here, in any orientation. An empty pattern asks for those that leave nothing.
    ///
    /// A pattern that does not repeat, such as a Herschel, must appear within 2,000 generations and go its own way
    /// for ten more. The collisions that have least else then come first.
    pub fn want(self, objects: &Pattern) -> Self {
        Self { wanted: Some(objects.clone()), ..self }
    }

    /// Sets the most generations for which each collision is followed. The default is 200,000.
    pub fn budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }

    /// Lists the collisions, with those that leave least first. The work uses the threads that the
    /// [`Resources`](crate::Resources) allow.
    ///
    /// # Errors
    /// Fails if the objects differ in rule, the rule is not isotropic with two states, either object has walls, or they
    /// are not a spaceship and another object that repeats.
    pub fn run(&self) -> Result<Vec<Collision>> {
        Ok(self.list()?.wanted)
    }

    pub(crate) fn list(&self) -> Result<CollisionList> {
        let [a, b] = self.objects.each_ref().map(|object| object.moment().rule.unmarked());
        if a != b {
            return Err(Error::invalid(format!("the rules differ, {a} and {b}"))
                .advising("; give both the same rule"));
        }
        let orbit = |object: &Pattern, title: &str| {
            let moment = object.moment();
            let (rule, report) = (collide::rule_of(moment)?, object.identify()?);
            collide::orbit(&moment.live_cells(), rule, &report).map_err(|error| error.prefixed(title))
        };
        let orbits =
            [orbit(&self.objects[0], "the first object")?, orbit(&self.objects[1], "the second object")?];
        let rule = TwoStateRule::of_rule(&a, "a collision")?;
        let wanted = self.wanted.as_ref().map(|wanted| Wanted::new(wanted.moment(), rule)).transpose()?;
        let (settings, control) = (resources::settings(), resources::control());
        let all = collide::collide(orbits.each_ref(), rule, self.budget, settings, &control)?;
        let undecided = all.iter().filter(|encounter| !encounter.outcome.proved).count();
        let (total, all) = (all.len(), Vec::from_iter(all.into_iter().map(Collision::of)));
        // Each collision that is wanted gets a rank, and an active shape also a generation.
        let rank = |collision: &Collision, _: &Control| match &wanted {
            None => Ok(Some((0, None))),
            Some(Wanted::Left(objects)) => Ok(collision.leaves(objects)?.then_some((0, None))),
            Some(Wanted::Active(spotter)) => {
                Ok(collision.cleanest_appearance(spotter, rule).map(|it| (it.0, Some(it.1))))
            }
        };
        let ranks = map_all(&all, settings.threads, &control, "looked through", rank)?;
        let mut ranked =
            Vec::from_iter(ranks.into_iter().zip(all).filter_map(|(rank, it)| Some((rank?, it))));
        sorting::sort_by_key(&mut ranked, |((cells, _), _)| *cells);
        let wanted = ranked.into_iter().map(|((_, appears_at), it)| Collision { appears_at, ..it }).collect();
        Ok(CollisionList { wanted, total, undecided })
    }
}

impl Collision {
    /// Whether the collision leaves some objects.
    fn leaves(&self, wanted: &LeftObjects) -> Result<bool> {
        let Self { pattern, outcome, .. } = self;
        let cells = || {
            let end = pattern.advance(outcome.settles_at.clone().unwrap_or_default())?;
            Ok(shape::list(&end.moment().cells, &end.moment().cells.corner()).unwrap_or_default())
        };
        let is_known = outcome.kind == Kind::Dies || !outcome.objects.is_empty();
        Ok(is_known
            && wanted.are_among(outcome.objects.iter().map(|it| (it.apgcode.as_str(), it.count)), cells)?)
    }

    /// Finds the generation in which an active shape stands alone with the fewest other cells, and returns the number of
    /// all the cells then and that generation.
    fn cleanest_appearance(&self, spotter: &ShapeSpotter, rule: TwoStateRule) -> Option<(usize, u64)> {
        let end = self.outcome.settles_at.as_ref().and_then(|at| u64::try_from(at).ok()).unwrap_or(u64::MAX);
        let start = shape::list(&self.pattern.moment().cells, &Default::default())?;
        let later = |(generation, cells): &(u64, Vec<Point>)| {
            Some((generation + 1, rule.step(cells, *generation as i64)))
        };
        std::iter::successors(Some((0, start)), later)
            .take_while(|(generation, cells)| {
                *generation <= end.min(LONGEST_WATCH) && cells.len() <= MOST_WATCHED_CELLS
            })
            .filter(|(generation, cells)| {
                !rule.is_odd_after(*generation as i64)
                    && spotter.find(cells).iter().any(|own| lasts(own, cells, &rule))
            })
            .map(|(generation, cells)| (cells.len(), generation))
            .min()
    }

    fn of(CollisionResult { start, approach, meets_at, outcome }: CollisionResult) -> Self {
        Self {
            pattern: Pattern::of(Document::untitled(start)),
            approach,
            meets_at,
            appears_at: None,
            outcome,
        }
    }

    /// Returns the collision as `gol collide --json` lists it: `rle`, `approach`, `meets_at`, and the fields of its
    /// outcome.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    pub(crate) fn to_value(&self) -> Value {
        let moment = self.pattern.moment();
        let (width, height) = moment.cells.bounds().map(|it| (it.width, it.height)).unwrap_or_default();
        let cells = format::rle_line(&moment.cells).expect("the objects are small");
        let mut all = json!({
            "rle": format!("x = {width}, y = {height}, rule = {}\n{cells}\n", moment.rule),
            "approach": self.approach, "meets_at": self.meets_at.to_string(), "settles_at": null,
        });
        if let Some(generation) = self.appears_at {
            all["appears_at"] = generation.to_string().into();
        }
        if let (Value::Object(all), Value::Object(outcome)) = (&mut all, json!(self.outcome)) {
            all.extend(outcome);
        }
        all
    }
}
