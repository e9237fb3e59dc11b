//! The library's form of `gol build recipe --check`: the verdict on somebody's recipe.

use std::fmt;

use num_bigint::BigUint;
use serde_json::json;

use super::recipes::Recipe;
use crate::analysis::identify::{Identification, Kind, ObjectCount, objects_in_words, objects_or_nothing};
use crate::base::text::{counted, grouped};
use crate::build::recipe::{ShipsChecked, check_ships};
use crate::{Error, Grid, Matching, Pattern, Result};

/// The verdict on somebody's recipe. It prints as its summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecipeCheck {
    /// A few sentences that say whether the gliders can come from afar, and what they make.
    pub summary: String,
    /// The number of gliders and other ships.
    pub gliders: u64,
    /// Whether the ships could have come from any distance, without meeting each other or anything else.
    pub from_afar: bool,
    /// The still lifes and oscillators that are there to begin with.
    pub starts_with: Vec<ObjectCount>,
    /// The generation from which only the outcome's objects are left, if the recipe settles.
    pub done_at: Option<BigUint>,
    /// What [`Pattern::identify`] says of the recipe.
    pub outcome: Identification,
    /// Whether it leaves exactly the object that was expected, if one was.
    pub makes_object: Option<bool>,
}

impl Recipe {
    /// Says whether the ships of somebody's recipe can come from afar, and what they make. With an `object`, it also says
    /// whether they leave exactly that, in any place, orientation and phase.
    ///
    /// # Errors
    /// Fails if the pattern has no ship, or has anything but ships, still lifes and oscillators.
    pub fn check(recipe: &Pattern, object: Option<&Pattern>) -> Result<RecipeCheck> {
        let ShipsChecked { ships, standing, conflict } = check_ships(recipe.moment())?;
        let recipe = recipe.with_grid(Grid::default())?.restart();
        let outcome = recipe.identify()?;
        let done_at = outcome.settles_at.clone().or(outcome.kind.repeats().then(BigUint::default));
        let leaves = |object: &Pattern| -> Result<bool> {
            if !object.identify()?.kind.repeats() {
                return Err(Error::invalid(format!(
                    "the object does not repeat in {}, so no recipe leaves it",
                    object.rule()
                )));
            }
            let Some(end) = done_at.clone().map(|at| recipe.advance(at)).transpose()? else {
                return Ok(false);
            };
            let rest = end.replace(object, &object.difference(object)?, Matching::ANY)?;
            Ok(rest.is_empty() && end.count(object, Matching::ANY)? == 1u8.into())
        };
        let makes_object = object.map(leaves).transpose()?;
        let gliders = ships.iter().map(|ship| ship.count).sum();
        let mut summary = counted(
            gliders,
            if ships.iter().all(|it| it.name.as_deref() == Some("glider")) { "glider" } else { "ship" },
        );
        summary += &match &conflict {
            None => " can come from afar.".into(),
            Some(([a, b], ago)) => format!(
                " cannot come from afar: the objects at ({}, {}) and ({}, {}) would have met {} earlier.",
                a.0,
                a.1,
                b.0,
                b.1,
                counted(ago, "generation")
            ),
        };
        let subject = if gliders == 1 { ["It", "s"] } else { ["They", ""] };
        let [they, ending] = subject;
        let product = objects_or_nothing(&outcome.objects);
        summary += &match (&done_at, outcome.kind) {
            (Some(at), Kind::Settles | Kind::Dies) if *at > BigUint::ZERO && standing.is_empty() => {
                format!(" {they} make{ending} {product}, by generation {}.", grouped(at))
            }
            (Some(at), Kind::Settles | Kind::Dies) if *at > BigUint::ZERO => {
                format!(
                    " {they} turn{ending} {} into {product}, by generation {}.",
                    objects_in_words(&standing),
                    grouped(at)
                )
            }
            (Some(_), _) => format!(" {they} never meet{ending} anything."),
            (None, _) => format!(" {outcome}"),
        };
        summary += makes_object
            .map_or("", |is_so| if is_so { " That is the object." } else { " That is not the object." });
        Ok(RecipeCheck {
            summary,
            gliders,
            from_afar: conflict.is_none(),
            starts_with: standing,
            done_at,
            outcome,
            makes_object,
        })
    }
}

impl RecipeCheck {
    /// Returns the verdict as `gol build recipe --check --json` prints it.
    pub fn to_json(&self) -> String {
        let all = json!({
            "summary": self.summary, "gliders": self.gliders, "from_afar": self.from_afar, "starts_with": self.starts_with,
            "done_at": self.done_at.as_ref().and_then(|at| u64::try_from(at).ok()), "objects": self.outcome.objects,
            "makes_object": self.makes_object,
        });
        all.to_string()
    }
}

impl fmt::Display for RecipeCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary)
    }
}
