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

/// More would hide the board.
const MOST_OUTLINES: usize = 1500;
/// What a frame may spend on objects that the answer does not place.
const MOST_CELLS: u64 = 10_000;
const EFFORT: CensusEffort = CensusEffort { longest_period: 30, widest_gap: 3, most_work: 200_000 };
/// Objects that the screen's edge cuts are seen whole.
const MARGIN: u8 = 32;
/// Objects this near a source count as parts of it, such as the blocks of a gun.
const REACH_OF_SOURCE: u8 = 12;

pub struct Outline {
    pub area: Rect,
    pub label: String,
}

pub struct Outliner {
    /// The answer's objects, and the generation from which they are the whole board.
    known: Option<(Vec<ObjectCount>, BigUint)>,
    /// What to call the gun or the moving source that the answer found.
    source: Option<String>,
    census: Option<Census>,
}

impl Outliner {
    /// `subject` is what the report is about.
    pub fn new(report: &Identification, subject: &Moment) -> Self {
        // On a board, ships do not go on for ever.
        let stay_true = subject.topology.is_plane() || !report.objects.iter().any(ObjectCount::is_ship);
        let since = report.settles_at.as_ref().unwrap_or(&subject.generation);
        let known =
            (stay_true && !report.objects.is_empty()).then(|| (report.objects.clone(), since.clone()));
        let census = TwoStateRule::of_rule(&subject.rule, "an outline").ok().map(Census::new);
        Self { known, source: source_label(report), census }
    }

    /// Where the answer does not say, whatever would repeat alone is named, but only on a board that `is_paused`.
    pub fn within(&mut self, now: &Moment, visible: &Rect, is_paused: bool) -> Vec<Outline> {
        match &self.known {
            Some((objects, since)) if *since <= now.generation => {
                outlines(objects, &(&now.generation - since), visible)
            }
            _ if is_paused => self.recognise(now, visible).unwrap_or_default(),
            _ => Vec::new(),
        }
    }

    fn recognise(&mut self, now: &Moment, visible: &Rect) -> Option<Vec<Outline>> {
        let near = Moment { cells: now.cells.cropped(&visible.grown(&MARGIN.into())), ..now.clone() }
            .without_marks();
        let origin = near.cells.bounds().map(|bounds| (bounds.x, bounds.y))?;
        let is_even = TwoStateRule::of(&near, "an outline").is_ok_and(|rule| !rule.is_odd_after(0));
        let can_try = is_even && near.cells.root().population() <= MOST_CELLS;
        let ash = self
            .census
            .as_mut()?
            .repeating_groups(&can_try.then(|| shape::list(&near.cells, &origin))??, EFFORT);
        let objects = ObjectCount::grouped(objects::in_ash(&ash, 0, &origin), &near.rule);
        let mut outlines = outlines(&objects, &BigUint::ZERO, visible);
        let rest = near.cells.difference(&ash.after(0).translated(&origin.0, &origin.1));
        if let Some((label, active)) = self.source.clone().zip(only_clump(&rest, visible)) {
            let reach = active.grown(&REACH_OF_SOURCE.into());
            let parts = outlines.extract_if(.., |outline| outline.area.overlap(&reach).is_some());
            let area = parts.fold(active, |area, part| area.hull(&part.area));
            outlines.insert(0, Outline { area, label });
        }
        Some(outlines)
    }
}

/// A source is what does not repeat alone. With several such places in sight, there is no telling which it is.
fn only_clump(cells: &Cells, visible: &Rect) -> Option<Rect> {
    let mut clumps = cells.clumps(WIDEST_GAP as u64, MOST_OUTLINES)?;
    clumps.retain(|clump| clump.overlap(visible).is_some());
    clumps.pop().filter(|_| clumps.is_empty())
}

fn outlines(objects: &[ObjectCount], elapsed: &BigUint, visible: &Rect) -> Vec<Outline> {
    let of_kind = |object: &ObjectCount| {
        let areas = object.places.iter().map(|place| {
            let periods = BigInt::from(elapsed / place.period);
            let (x, y) =
                (&place.envelope.x + &periods * place.shift.x, &place.envelope.y + periods * place.shift.y);
            Rect { x, y, ..place.envelope.clone() }
        });
        let name = label_of(&object.apgcode, object.name.as_deref());
        let shown = areas.filter(|area| area.overlap(visible).is_some()).take(MOST_OUTLINES);
        shown.map(|area| Outline { area, label: name.clone() }).collect::<Vec<_>>()
    };
    // The rarest are the most worth pointing out.
    objects.iter().rev().flat_map(of_kind).take(MOST_OUTLINES).collect()
}
