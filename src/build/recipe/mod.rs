//! Recipes: ships that come from afar and leave exactly the object that was asked for.
//!
//! | Step | Module |
//! |---|---|
//! | Take the rule's glider, or find another small ship | `ships` |
//! | Fire random ships at nothing or at an object, and shoot down any debris | `firing`, `cleanup`, `explorer` |
//! | Keep each reaction as a conversion of one object into another, so that a recipe is a path from nothing | `book` |
//! | Find an order for several objects | `ordering` |
//! | Delay each stage until its ships are out of the way of those before, and run the whole | `assembly` |
//!
//! Life's book starts out with a table, which the same search has made.

mod assembly;
mod book;
mod check;
mod cleanup;
mod explorer;
mod firing;
mod movers;
mod order;
mod ordering;
mod ships;
mod stage;
#[cfg(test)]
mod tests;
mod wording;

pub use book::is_in_table;
pub use check::{ShipsChecked, check_ships};
pub use explorer::Explorer;
pub use order::{MOST_OBJECTS, RecipeOrder, RecipeProgress};
pub use wording::{StageReport, Synthesis};

use crate::moment::Moment;
use crate::rule::Symmetry;
use crate::shape::{self, Point, TwoStateRule};
use crate::{Error, Result};

const MOST_CELLS: u64 = 20_000;
/// The furthest that two cells of a recipe, or of what it makes, may be apart.
const WIDEST: i32 = 1 << 20;
const LONGEST_PERIOD: usize = 1024;

/// Lists the live cells of a pattern in an even generation, from their corner. Fails unless its rule is isotropic.
fn listed(pattern: &Moment) -> Result<(TwoStateRule, Vec<Point>)> {
    let rule = TwoStateRule::of(pattern, "a recipe")?;
    if rule.symmetry() == Symmetry::None {
        let rule = Error::excerpt(&rule.to_string());
        return Err(Error::unsupported(format!("a recipe needs an isotropic rule, unlike {rule}")));
    }
    let live = pattern.live_cells();
    let cells = shape::list_up_to(MOST_CELLS, &live, &live.corner());
    let cells = cells.filter(|cells| cells.iter().all(|cell| cell.length() <= WIDEST)).ok_or_else(|| {
        Error::limit("a recipe, and what it makes, may have at most 20,000 cells and be a million cells wide")
    })?;
    Ok((rule.even(), rule.to_even_phase(cells)))
}
