//! Finding one pattern in another, and replacing it.

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::{Cells, Pattern, check_listable};
use crate::analysis::job::{Job, JobContext};
use crate::analysis::matching::{self, ShapeFinder};
use crate::api::resources;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::{Rect, Transform};
use crate::moment::Moment;
use crate::topology::Topology;
use crate::universe::{Settings, Universe};
use crate::{Error, Result, Rule};

/// The choice of which orientations and phases of a pattern count as a match. By default, only the pattern as it is
/// does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Matching {
    any_orientation: bool,
    any_phase: bool,
}

impl Matching {
    /// Matches only the pattern as it is.
    pub const EXACT: Self = Self { any_orientation: false, any_phase: false };
    /// Matches every orientation of every phase.
    pub const ANY: Self = Self { any_orientation: true, any_phase: true };

    /// Sets whether a match may be turned or mirrored.
    pub fn any_orientation(self, any_orientation: bool) -> Self {
        Self { any_orientation, ..self }
    }

    /// Sets whether a match may be in any generation of the pattern's period, which must be at most 4,096.
    pub fn any_phase(self, any_phase: bool) -> Self {
        Self { any_phase, ..self }
    }
}

/// One copy of a pattern in another: the pattern after `phase` generations, then transformed, then moved to (x, y).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The copy's leftmost column.
    pub x: BigInt,
    /// The copy's top row.
    pub y: BigInt,
    /// The first of [`Transform::ALL`] that makes the copy from the pattern's `phase`.
    pub transform: Transform,
    /// The fewest generations after which the pattern has the copy's shape, in some orientation.
    pub phase: u64,
}

/// One form of the pattern sought, which is one phase in one orientation, and everywhere that it stands alone.
struct FormMatches {
    phase: u64,
    transform: Transform,
    /// The form's cells, with their top-left corner at (0, 0).
    shape: Cells,
    /// How far the form was moved to put its corner there.
    offset: [BigInt; 2],
    /// A cell at the top-left corner of each match.
    corners: Cells,
}

impl Pattern {
    /// Lists every place where `sought` stands alone, from the top down: all its cells are there, and no other cell
    /// touches them.
    ///
    /// `sought` is taken to be in this pattern's rule. The marks of History and Super are ignored, and a copy may lie
    /// across the edges of a plain torus.
    ///
    /// ```
    /// let ash = "r-pentomino".parse::<gol::Pattern>()?.advance(1103u32)?;
    /// assert_eq!(ash.find(&"block".parse()?, gol::Matching::EXACT)?.len(), 8);
    /// assert_eq!(ash.find(&"glider".parse()?, gol::Matching::ANY)?.len(), 6);
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails as [`count`](Self::count) does, and if there are more than 2^25 matches.
    pub fn find(&self, sought: &Self, matching: Matching) -> Result<Vec<Match>> {
        let (found, mut matches) = (self.matches_by_form(sought, matching)?, Vec::new());
        check_listable(&total(&found), "matches")?;
        for FormMatches { phase, transform, corners, .. } in found {
            corners.for_each_cell(&mut |x, y, _| {
                matches.push(Match { x, y, transform, phase });
                Ok(())
            })?;
        }
        matches.sort_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
        Ok(matches)
    }

    /// Counts the matches that [`find`](Self::find) would list, with no limit on their number.
    ///
    /// # Errors
    /// Fails if `sought` is empty or has over 2^20 cells, or is wanted in any phase and does not repeat.
    pub fn count(&self, sought: &Self, matching: Matching) -> Result<BigUint> {
        Ok(total(&self.matches_by_form(sought, matching)?))
    }

    /// Returns this pattern with `new` in the place of each match for `old`. Each replacement is advanced, turned and
    /// moved just as `old` had to be to match. An empty `new` only removes the matches.
    ///
    /// # Errors
    /// Fails as [`count`](Self::count) does, and if a replacement would lie off the board.
    pub fn replace(&self, old: &Self, new: &Self, matching: Matching) -> Result<Self> {
        let (now, settings) = (self.moment().clone(), resources::settings());
        let found = self.matches_by_form(old, matching)?;
        let mut new = Universe::new(&self.alone_on_plane(new, now.rule)?, settings)?;
        let (start, grid) = (new.generation().clone(), now.topology);
        let cells = resources::finish(Job::new(async move |context| {
            let (mut gone, mut added) = (Cells::default(), Cells::default());
            for FormMatches { phase, transform, shape, offset: [dx, dy], corners } in found {
                let ahead = &start + phase - new.generation();
                context.advance(&mut new, ahead).await?;
                let turned = transform.apply_on(&new.cells(), Topology::PLANE).translated(&dx, &dy);
                shape.check_joinable(&turned)?;
                gone = gone.union(&matching::copies(&context, &shape.occupied(), &corners).await?);
                added = added.union(&matching::copies(&context, &turned, &corners).await?);
            }
            let placed = grid.wrapped(&added);
            grid.check_fit(&placed)?;
            Ok(now.cells.difference(&grid.wrapped(&gone)).union(&placed))
        }))?;
        Ok(self.with_cells(cells))
    }

    /// Puts the cells of `other` alone on the plane, in a form of this pattern's rule. Fails if the rule lacks their
    /// states.
    fn alone_on_plane(&self, other: &Self, rule: Rule) -> Result<Moment> {
        let (cells, has_lost) = rule.convert_cells(other.all_cells(), &other.moment().rule);
        if has_lost {
            let (theirs, own) = (&other.moment().rule, &self.moment().rule);
            return Err(Error::invalid(format!("a pattern in {theirs} has states that {own} lacks")));
        }
        Ok(Moment { cells, rule, topology: Topology::PLANE, generation: other.generation() })
    }

    /// Finds the forms of `sought` that occur in this pattern, by rising phase.
    fn matches_by_form(&self, sought: &Self, matching: Matching) -> Result<Vec<FormMatches>> {
        let rule = &self.moment().rule;
        let sought = self.alone_on_plane(sought, rule.unmarked())?;
        if sought.cells.is_empty() {
            return Err(Error::invalid("the pattern sought has no cells"));
        }
        if sought.cells.population() > limits::SOUGHT_CELLS.into() {
            let (cells, most) = (grouped(sought.cells.population()), grouped(limits::SOUGHT_CELLS));
            return Err(Error::limit(format!(
                "the pattern sought has {cells} cells, and the limit is {most}"
            )));
        }
        let now =
            Moment { cells: sought.rule.convert_cells(self.all_cells(), rule).0, ..self.moment().clone() };
        let settings = resources::settings();
        resources::finish(Job::new(async move |context| {
            find_forms(&context, &now, &sought, matching, settings).await
        }))
    }
}

async fn find_forms(
    context: &JobContext,
    now: &Moment,
    sought: &Moment,
    matching: Matching,
    settings: Settings,
) -> Result<Vec<FormMatches>> {
    let phases = if matching.any_phase {
        matching::phases(context, sought, settings).await?
    } else {
        vec![sought.clone()]
    };
    let sizes = phases.iter().filter_map(|phase| phase.cells.bounds()).map(|it| it.width.max(it.height));
    let mut field = ShapeFinder::new(&now.cells, now.topology, &sizes.max().unwrap_or_default());
    let (mut found, mut tried) = (Vec::new(), HashSet::new());
    for (phase, then) in (0..).zip(&phases) {
        // Where the background flashes, the stored cells of an odd generation are the dead ones.
        if matching.any_phase && then.is_in_odd_phase() != now.is_in_odd_phase() {
            continue;
        }
        for transform in Transform::ALL.into_iter().take(if matching.any_orientation { 8 } else { 1 }) {
            let turned = transform.apply_on(&then.cells, Topology::PLANE);
            let Some(Rect { x, y, .. }) = turned.bounds() else { continue };
            let offset = [-x, -y];
            let shape = turned.translated(&offset[0], &offset[1]);
            if tried.insert(shape.fingerprint()) {
                let corners = field.corners(context, &shape).await?;
                if !corners.is_empty() {
                    found.push(FormMatches { phase, transform, shape, offset, corners });
                }
            }
        }
    }
    Ok(found)
}

fn total(found: &[FormMatches]) -> BigUint {
    found.iter().map(|form| form.corners.population()).sum()
}
