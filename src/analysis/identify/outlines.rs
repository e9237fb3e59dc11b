//! Boxes and names for the objects that are on a screen.

use num_bigint::{BigInt, BigUint};

use super::objects::{self, ObjectCount};
use super::parts::WIDEST_GAP;
use super::report::Identification;
use super::sentence::{label_of, source_label};
use crate::analysis::census::{Census, CensusEffort};
use crate::cells::{Cells, Rect};
use crate::moment::Moment;
use crate::shape::{self, TwoStateRule};

/// More outlines than this would hide the board.
const MOST_OUTLINES: usize = 1500;
/// The most cells that a frame searches for objects that the answer does not place.
const MOST_CELLS: u64 = 10_000;
const EFFORT: CensusEffort = CensusEffort { longest_period: 30, widest_gap: 3, most_work: 200_000 };
/// This many cells beyond the screen are searched too, so that objects which its edge cuts are seen whole.
const MARGIN: u8 = 32;
/// Objects this near a source count as parts of it, such as the blocks of a gun.
const REACH_OF_SOURCE: u8 = 12;

/// The box round one object, and what to call it.
pub struct ObjectOutline {
    pub area: Rect,
    pub label: String,
}

/// Outlines the objects of a board that has been identified, at any later generation.
pub struct Outliner {
    /// The answer's objects, or none if their places do not stay true.
    objects: Vec<ObjectCount>,
    /// The generation from which those objects are the whole board.
    since: BigUint,
    /// What to call the gun or the moving source that the answer found.
    source: Option<String>,
    census: Option<Census>,
}

impl Outliner {
    /// Prepares to outline the objects of a report. `subject` is what the report is about.
    pub fn new(report: &Identification, subject: &Moment) -> Self {
        // On a board, ships do not go on for ever.
        let stay_true = subject.topology.is_plane() || !report.objects.iter().any(ObjectCount::is_ship);
        let objects = if stay_true { report.objects.clone() } else { Vec::new() };
        let since = report.settles_at.as_ref().unwrap_or(&subject.generation).clone();
        let census = TwoStateRule::of_rule(&subject.rule, "an outline").ok().map(Census::new);
        Self { objects, since, source: source_label(report), census }
    }

    /// Outlines the objects that are `visible`.
    ///
    /// Where the answer does not place them, whatever would repeat alone is named, but only on a board that
    /// `is_paused`.
    pub fn within(&mut self, now: &Moment, visible: &Rect, is_paused: bool) -> Vec<ObjectOutline> {
        if !self.objects.is_empty() && self.since <= now.generation {
            return outlines(&self.objects, &(&now.generation - &self.since), visible);
        }
        is_paused.then(|| self.recognise(now, visible)).flatten().unwrap_or_default()
    }

    /// Outlines whatever would repeat alone, and the source if it can be told.
    fn recognise(&mut self, now: &Moment, visible: &Rect) -> Option<Vec<ObjectOutline>> {
        let near = Moment { cells: now.cells.cropped(&visible.grown(&MARGIN.into())), ..now.clone() }
            .without_marks();
        let origin = near.cells.bounds().map(|bounds| (bounds.x, bounds.y))?;
        let is_even = TwoStateRule::of(&near, "an outline").is_ok_and(|rule| !rule.is_odd_after(0));
        let can_try = is_even && near.cells.root().population() <= MOST_CELLS;
        let cells = can_try.then(|| shape::list(&near.cells, &origin))??;
        let ash = self.census.as_mut()?.repeating_groups(&cells, EFFORT);
        let objects = ObjectCount::by_kind(objects::in_ash(&ash, 0, &origin), &near.rule);
        let mut outlines = outlines(&objects, &BigUint::ZERO, visible);
        let rest = near.cells.difference(&ash.after(0).translated(&origin.0, &origin.1));
        if let Some((label, active)) = self.source.clone().zip(only_clump(&rest, visible)) {
            let reach = active.grown(&REACH_OF_SOURCE.into());
            let parts = outlines.extract_if(.., |outline| outline.area.overlap(&reach).is_some());
            let area = parts.fold(active, |area, part| area.hull(&part.area));
            outlines.insert(0, ObjectOutline { area, label });
        }
        Some(outlines)
    }
}

/// Finds the one clump of cells in sight. With several, there is no telling which of them is the source.
fn only_clump(cells: &Cells, visible: &Rect) -> Option<Rect> {
    let mut clumps = cells.clumps(WIDEST_GAP as u64, MOST_OUTLINES)?;
    clumps.retain(|clump| clump.overlap(visible).is_some());
    clumps.pop().filter(|_| clumps.is_empty())
}

/// Outlines the visible objects where they are after `elapsed` generations.
fn outlines(objects: &[ObjectCount], elapsed: &BigUint, visible: &Rect) -> Vec<ObjectOutline> {
    let of_kind = |object: &ObjectCount| {
        let areas = object.places.iter().map(|place| {
            let periods = BigInt::from(elapsed / place.period);
            let (x, y) =
                (&place.envelope.x + &periods * place.shift.x, &place.envelope.y + periods * place.shift.y);
            Rect { x, y, ..place.envelope.clone() }
        });
        let name = label_of(&object.apgcode, object.name.as_deref());
        let shown = areas.filter(|area| area.overlap(visible).is_some()).take(MOST_OUTLINES);
        shown.map(|area| ObjectOutline { area, label: name.clone() }).collect::<Vec<_>>()
    };
    // The rarest objects are the most worth pointing out.
    objects.iter().rev().flat_map(of_kind).take(MOST_OUTLINES).collect()
}
