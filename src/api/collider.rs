//! The library's form of `gol collide`: every way in which a spaceship meets another object.

use serde_json::{Value, json};

use crate::analysis::collide::{self, Approach, CollisionResult};
use crate::analysis::identify::{Identification, Kind, ObjectCount, USUAL_BUDGET};
use crate::api::resources;
use crate::format::{self, Document};
use crate::moment::Moment;
use crate::shape::TwoStateRule;
use crate::{Error, Matching, Pattern, Result};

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
        let wanted = self.wanted.as_ref().map(|wanted| WantedObjects::new(wanted, rule)).transpose()?;
        let (settings, control) = (resources::settings(), resources::control());
        let all = collide::collide(orbits.each_ref(), rule, self.budget, settings, &control)?;
        let undecided = all.iter().filter(|encounter| !encounter.outcome.proved).count();
        let mut list = CollisionList { wanted: Vec::new(), total: all.len(), undecided };
        for collision in all.into_iter().map(Collision::of) {
            if wanted.as_ref().map_or(Ok(true), |wanted| wanted.is_left_by(&collision))? {
                list.wanted.push(collision);
            }
        }
        Ok(list)
    }
}

/// What a collision must leave to be listed: a pattern, and the objects that it consists of.
struct WantedObjects {
    pattern: Pattern,
    objects: Vec<ObjectCount>,
}

impl WantedObjects {
    /// Takes the live cells of a pattern, whatever its own rule.
    fn new(wanted: &Pattern, rule: TwoStateRule) -> Result<Self> {
        let live = wanted.moment().live_cells();
        let pattern = Pattern::of(Document::untitled(Moment { rule: rule.to_rule(), ..live.into() }));
        let report = pattern.identify()?;
        if !pattern.is_empty() && !report.kind.repeats() {
            let what = "what is wanted must be a still life, an oscillator or a spaceship";
            return Err(Error::invalid(format!("{what} in {rule}. {report}")));
        }
        Ok(Self { pattern, objects: report.objects })
    }

    fn is_left_by(&self, Collision { pattern, outcome, .. }: &Collision) -> Result<bool> {
        let is_left = |wanted: &ObjectCount| {
            outcome.objects.iter().any(|left| left.apgcode == wanted.apgcode && left.count >= wanted.count)
        };
        Ok(match (self.objects.iter().map(|object| object.count).sum(), &outcome.settles_at) {
            (0, _) => outcome.kind == Kind::Dies,
            _ if !self.objects.iter().all(is_left) => false,
            (2u64.., Some(at)) => {
                pattern.advance(at.clone())?.count(&self.pattern, Matching::ANY)?.bits() > 0
            }
            _ => true,
        })
    }
}

impl Collision {
    fn of(CollisionResult { start, approach, meets_at, outcome }: CollisionResult) -> Self {
        Self { pattern: Pattern::of(Document::untitled(start)), approach, meets_at, outcome }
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
        if let (Value::Object(all), Value::Object(outcome)) = (&mut all, json!(self.outcome)) {
            all.extend(outcome);
        }
        all
    }
}
