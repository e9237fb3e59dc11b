//! The library's form of `gol build recipe`: gliders that make an object.

use std::fmt;
use std::time::Duration;

use serde_json::{Value, json};

use super::resources;
use crate::analysis::identify::ObjectCount;
use crate::analysis::job::complete;
use crate::base::text::counted;
use crate::build::recipe::{RecipeOrder, RecipeProgress, StageReport, Synthesis};
use crate::cells::Rect;
use crate::format::Document;
use crate::{Pattern, Result};

/// The time for which a search for a recipe goes on, unless it is given another.
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(60);

/// The request for gliders that come from afar and leave exactly some object, as in `gol build recipe`.
///
/// ```
/// let pulsar: gol::Pattern = "pulsar".parse()?;
/// let recipe = gol::RecipeSearch::new(&pulsar).run()?.expect("it is in the table");
/// assert_eq!(recipe.gliders, 3);
/// assert_eq!(recipe.pattern.advance(recipe.done_at)?.identify()?.name.as_deref(), Some("pulsar"));
/// # Ok::<(), gol::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct RecipeSearch {
    object: Pattern,
    start: Option<Pattern>,
    time_limit: Duration,
}

/// Gliders that have been run, and have left what was asked for. It prints as its summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The gliders of all the stages in generation 0, with anything that they start from.
    pub pattern: Pattern,
    /// A sentence that says what the gliders make.
    pub summary: String,
    /// The number of gliders, or of other ships in a rule that has no glider.
    pub gliders: usize,
    /// The apgcode of that ship.
    pub ship: String,
    /// The generation from which nothing but the object is left.
    pub done_at: u64,
    /// The stages, which take place one after another.
    pub stages: Vec<RecipeStage>,
    /// The area that an animation shows.
    pub(crate) site: Rect,
}

/// Some of a recipe's gliders, which arrive together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecipeStage {
    /// The number of gliders.
    pub gliders: usize,
    /// The first generation at which they are not as they would be alone.
    pub meets_at: u64,
    /// The generation from which only the stage's objects are left of them.
    pub done_at: u64,
    /// What the stage leaves, apart from objects that were finished before.
    pub objects: Vec<ObjectCount>,
    /// The stage alone, a little before the gliders meet, with its top-left corner at (0, 0).
    pub pattern: Pattern,
    /// What that pattern leaves, with its top-left corner at (0, 0).
    pub result: Pattern,
}

impl RecipeSearch {
    /// Asks for a recipe that leaves a still life, an oscillator or a spaceship where it lies, or several objects that
    /// stand still.
    pub fn new(object: &Pattern) -> Self {
        Self { object: object.clone(), start: None, time_limit: USUAL_TIME_LIMIT }
    }

    /// Asks for gliders that turn this still life or oscillator into the object, which may then lie anywhere.
    pub fn starting_from(self, start: &Pattern) -> Self {
        Self { start: Some(start.clone()), ..self }
    }

    /// Sets how long to search for what is not in Life's table. The default is a minute.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: limit, ..self }
    }

    /// Gives a recipe, or `None` if none is found in time. A search uses the threads that the
    /// [`Resources`](crate::Resources) allow.
    ///
    /// # Errors
    /// Fails if the object does not repeat or is too large, if several objects are too close together, or if the rule is
    /// not isotropic with two states and a small ship.
    pub fn run(&self) -> Result<Option<Recipe>> {
        let (settings, control, began) =
            (resources::settings(), resources::control(), std::time::Instant::now());
        let mut order =
            RecipeOrder::new(self.object.moment(), self.start.as_ref().map(Pattern::moment), &control)?;
        loop {
            let is_late = began.elapsed() >= self.time_limit;
            if order.is_ready() || is_late && order.has_recipe() {
                let progress = complete(&control, async |context| order.assemble(context, settings).await)?;
                if let RecipeProgress::Made(synthesis) = progress {
                    return Ok(Some(self.recipe_of(*synthesis)));
                }
            } else if is_late {
                return Ok(None);
            } else {
                order.search(settings.threads)?;
                let share = began.elapsed().div_duration_f64(self.time_limit).min(1.0);
                control.report(Some(share), &|| {
                    format!("{} tried", counted(order.explorer().trials(), "collision"))
                });
                control.check()?;
            }
        }
    }

    fn recipe_of(&self, synthesis: Synthesis) -> Recipe {
        let (gliders, done_at) = (synthesis.ships(), synthesis.done_at());
        let Synthesis { document, summary, ship, stages, site } = synthesis;
        let inputs =
            self.start.iter().chain([&self.object]).flat_map(|it| it.document().inputs.clone()).collect();
        let stage = |StageReport { ships, meets_at, done_at, objects, ends }| {
            let [pattern, result] = ends.map(|moment| Pattern::of(Document::untitled(moment)));
            RecipeStage { gliders: ships, meets_at, done_at, objects, pattern, result }
        };
        let (pattern, stages) =
            (Pattern::of(Document { inputs, ..document }), stages.into_iter().map(stage).collect());
        Recipe { pattern, summary, gliders, ship, done_at, stages, site }
    }
}

impl Recipe {
    /// Returns the recipe as `gol build recipe --json` prints it.
    pub fn to_json(&self) -> String {
        let stage = |stage: &RecipeStage| {
            let RecipeStage { gliders, meets_at, done_at, objects, pattern, .. } = stage;
            json!({ "gliders": gliders, "meets_at": meets_at, "done_at": done_at, "objects": objects, "rle": pattern.to_rle().ok() })
        };
        let all = json!({
            "summary": self.summary, "rle": self.pattern.to_rle().ok(), "gliders": self.gliders, "ship": self.ship,
            "done_at": self.done_at, "stages": self.stages.iter().map(stage).collect::<Vec<Value>>(),
        });
        all.to_string()
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
