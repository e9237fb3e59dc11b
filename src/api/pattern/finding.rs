//! Finding one pattern in another, and replacing it.

use hashbrown::HashSet;
use num_bigint::{BigInt, BigUint};

use super::{Cells, Pattern, check_listable};
use crate::analysis::job::{Job, Meter};
use crate::analysis::matching::{self, Field};
use crate::api::resources;
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::Rect;
use crate::cells::Transform;
use crate::moment::Moment;
use crate::topology::Topology;
use crate::universe::{Settings, Universe};
use crate::{Error, Result};

/// Which forms of a pattern count as a match. By default, only the pattern as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Matching {
    any_orientation: bool,
    any_phase: bool,
}

impl Matching {
    /// Only the pattern as it is.
    pub const EXACT: Self = Self { any_orientation: false, any_phase: false };
    /// Every orientation of every phase.
    pub const ANY: Self = Self { any_orientation: true, any_phase: true };

    /// Whether it may be turned round or over.
    pub fn any_orientation(self, any_orientation: bool) -> Self {
        Self { any_orientation, ..self }
    }

    /// Whether it may be in any generation of its period, which is 4,096 at most.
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
    /// Its top row.
    pub y: BigInt,
    /// The first of [`Transform::ALL`] that gives it from that phase.
    pub transform: Transform,
    /// The earliest phase that gives it.
    pub phase: u64,
}

/// One form of the pattern sought, and everywhere that it stands.
struct Sightings {
    phase: u64,
    transform: Transform,
    /// With its corner at (0, 0), and how far it was moved for that.
    shape: Cells,
    moved: [BigInt; 2],
    corners: Cells,
}

impl Pattern {
    /// Everywhere that `sought` stands alone, from the top down: all its cells are there, and no other touches them.
    ///
    /// It is taken to be in this pattern's rule. The marks of History and Super are ignored, and a copy may lie across the
    /// edges of a plain torus.
    ///
    /// ```
    /// let ash = "r-pentomino".parse::<gol::Pattern>()?.advance(1103u32)?;
    /// assert_eq!(ash.find(&"block".parse()?, gol::Matching::EXACT)?.len(), 8);
    /// assert_eq!(ash.find(&"glider".parse()?, gol::Matching::ANY)?.len(), 6);
    /// # Ok::<(), gol::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`count`](Self::count), and if there are more than 2^25 matches.
    pub fn find(&self, sought: &Self, matching: Matching) -> Result<Vec<Match>> {
        let (found, mut matches) = (self.sightings(sought, matching)?, Vec::new());
        check_listable(&total(&found), "matches")?;
        for &Sightings { phase, transform, ref corners, .. } in &found {
            corners.for_each_cell(&mut |x, y, _| {
                matches.push(Match { x, y, transform, phase });
                Ok(())
            })?;
        }
        matches.sort_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
        Ok(matches)
    }

    /// How many matches [`find`](Self::find) would give, however many that is.
    ///
    /// # Errors
    /// If `sought` is empty or has over 2^20 cells, or is wanted in any phase and does not repeat.
    pub fn count(&self, sought: &Self, matching: Matching) -> Result<BigUint> {
        Ok(total(&self.sightings(sought, matching)?))
    }

    /// With `new` in the place of each match for `old`. It lies there as it now lies relative to `old`, and is advanced and
    /// turned as that match is. An empty pattern just removes them.
    ///
    /// # Errors
    /// As for [`count`](Self::count), and if a replacement would lie off the board.
    pub fn replace(&self, old: &Self, new: &Self, matching: Matching) -> Result<Self> {
        let (now, settings) = (self.moment().clone(), resources::settings());
        let found = self.sightings(old, matching)?;
        let mut new = Universe::new(&self.guest(new, now.rule)?, settings)?;
        let (start, grid) = (new.generation().clone(), now.topology);
        let cells = resources::finish(Job::new(async move |meter| {
            let (mut gone, mut added) = (Cells::default(), Cells::default());
            for Sightings { phase, transform, shape, moved: [dx, dy], corners } in found {
                let ahead = &start + phase - new.generation();
                meter.advance(&mut new, ahead).await?;
                let turned = transform.apply_on(&new.cells(), Topology::PLANE).translated(&dx, &dy);
                shape.check_reach(&turned)?;
                gone = gone.union(&matching::copies(&meter, &shape.occupied(), &corners).await?);
                added = added.union(&matching::copies(&meter, &turned, &corners).await?);
            }
            let placed = grid.wrapped(&added);
            grid.check_fit(&placed)?;
            Ok(now.cells.difference(&grid.wrapped(&gone)).union(&placed))
        }))?;
        Ok(self.with_cells(cells))
    }

    /// Another pattern, alone on the plane in a form of this one's rule.
    fn guest(&self, other: &Self, rule: crate::Rule) -> Result<Moment> {
        let (pattern, has_lost) = rule.adopt(other.all_cells(), &other.rule());
        if has_lost {
            return Err(Error::invalid(format!(
                "a pattern in {} has states that {} lacks",
                other.rule(),
                self.rule()
            )));
        }
        Ok(Moment { cells: pattern, rule, topology: Topology::PLANE, generation: other.generation() })
    }

    /// The forms that occur, by rising phase.
    fn sightings(&self, sought: &Self, matching: Matching) -> Result<Vec<Sightings>> {
        let rule = self.rule().unmarked();
        let sought = self.guest(sought, rule.clone())?;
        if sought.cells.is_empty() {
            return Err(Error::invalid("the pattern sought has no cells"));
        }
        if sought.cells.population() > limits::SOUGHT_CELLS.into() {
            let (cells, most) = (grouped(sought.cells.population()), grouped(limits::SOUGHT_CELLS));
            return Err(Error::limit(format!(
                "the pattern sought has {cells} cells, and the limit is {most}"
            )));
        }
        let now = Moment { cells: rule.adopt(self.all_cells(), &self.rule()).0, ..self.moment().clone() };
        let settings = resources::settings();
        resources::finish(Job::new(async move |meter| {
            search(&meter, &now, &sought, matching, settings).await
        }))
    }
}

async fn search(
    meter: &Meter,
    now: &Moment,
    sought: &Moment,
    matching: Matching,
    settings: Settings,
) -> Result<Vec<Sightings>> {
    let phases = if matching.any_phase {
        matching::phases(meter, sought, settings).await?
    } else {
        vec![sought.clone()]
    };
    let sizes = phases.iter().filter_map(|phase| phase.cells.bounds()).map(|it| it.width.max(it.height));
    let mut field = Field::new(&now.cells, now.topology, &sizes.max().unwrap_or_default());
    let (mut found, mut tried) = (Vec::new(), HashSet::new());
    for (phase, then) in (0..).zip(&phases) {
        // Where the background flashes, the stored cells of an odd generation are the dead ones.
        if matching.any_phase && then.is_in_odd_phase() != now.is_in_odd_phase() {
            continue;
        }
        for transform in Transform::ALL.into_iter().take(if matching.any_orientation { 8 } else { 1 }) {
            let turned = transform.apply_on(&then.cells, Topology::PLANE);
            let Some(Rect { x, y, .. }) = turned.bounds() else { continue };
            let moved = [-x, -y];
            let shape = turned.translated(&moved[0], &moved[1]);
            if tried.insert(shape.fingerprint()) {
                let corners = field.corners(meter, &shape).await?;
                found.extend((!corners.is_empty()).then_some(Sightings {
                    phase,
                    transform,
                    shape,
                    moved,
                    corners,
                }));
            }
        }
    }
    Ok(found)
}

fn total(found: &[Sightings]) -> BigUint {
    found.iter().map(|sightings| sightings.corners.population()).sum()
}
