//! Obeying the script of a pattern that opens, and showing and changing its labels.

use num_traits::ToPrimitive;

use super::camera::Projection;
use super::wire::{Message, Reply, ScreenLabel};
use super::workbench::Round;
use super::{Player, Replies};
use crate::Error;
use crate::base::numbers::as_float;
use crate::cells::Rect;
use crate::format::script::{self, Label};

/// The most labels that a frame has.
const MOST_SHOWN: usize = 400;
const LONGEST_LABEL: usize = 120;
/// The distance from a selection up to the middle of its label, in CSS pixels.
const LABEL_RISE: f64 = 16.0;
/// The farthest place that a label can have, since its coordinates are floats.
const FARTHEST: f64 = (1u64 << 40) as f64;

/// Returns the labels that are on the screen.
pub fn labels_on_screen(round: &Round, projection: &Projection) -> Vec<ScreenLabel> {
    let generation = as_float(&round.now.generation);
    let on_screen = |label: &Label| {
        let (x, y) = projection.point_of(label.place_at(generation)?)?;
        Some(ScreenLabel { x, y, lines: label.lines(generation) })
    };
    round.script.labels.iter().filter_map(on_screen).take(MOST_SHOWN).collect()
}

/// Returns a round at its start if its script plays it as a show, so that a link neither begins halfway nor gives a
/// hidden message away.
pub fn show_from_start(round: &Round) -> Option<Round> {
    let mut show = (round.script.is_show() && round.is_untouched()).then(|| round.clone())?;
    show.move_to(round.timeline.start().clone());
    Some(show)
}

/// The part of the board in which the label of a selection stands.
struct LabelSpot {
    /// The cell that a new label goes on.
    place: [f64; 2],
    /// The least and the greatest x and y of a label that belongs to the selection.
    limits: [[f64; 2]; 2],
    generation: f64,
}

impl LabelSpot {
    fn holds(&self, label: &Label) -> bool {
        let is_within = |place: [f64; 2]| {
            (0..2).all(|axis| (self.limits[0][axis]..=self.limits[1][axis]).contains(&place[axis]))
        };
        label.place_at(self.generation).is_some_and(is_within)
    }
}

impl Player {
    /// Takes up the speed and the view of the board's script, and tells the front of the rest. A terminal is left as it
    /// is. `has_own_view` is for a link, which shows what its sender saw.
    pub(super) fn obey_script(&mut self, has_own_view: bool) -> Option<Message> {
        // A new round ends the last script, so that must be over first.
        self.spread_commits();
        let round = self.bench.round();
        let script =
            Some(&round.script).filter(|_| !self.view.camera().is_stepwise && round.attempt.is_none())?;
        if let Some(speed) = script.speed {
            self.playback.lend_speed(speed);
        }
        if !has_own_view {
            self.view.obey_script(round);
        }
        let (starts_itself, aims_view) = (script.starts_itself, script.aims_view());
        let stops_at = script.stops_at.map(|generation| generation.to_string());
        (starts_itself || aims_view || stops_at.is_some())
            .then(|| Reply::Scripted { starts_itself, aims_view, stops_at }.into())
    }

    fn label_spot(&mut self) -> Option<LabelSpot> {
        let Rect { x, y, width, height } = self.editor.selected_area()?;
        let (first, size) = ([x.to_f64()?, y.to_f64()?], [as_float(width), as_float(height)]);
        let rise = LABEL_RISE / self.view.css_cell();
        let place = [first[0] + (size[0] - 1.0) / 2.0, first[1] - 0.5 - (2.0 * rise).ceil() / 2.0];
        let limits = [[first[0] - 0.5, place[1] - rise], [0, 1].map(|axis| first[axis] + size[axis] - 0.5)];
        let spot = LabelSpot { place, limits, generation: as_float(self.bench.generation()) };
        Some(spot).filter(|_| place.iter().all(|at| at.abs() < FARTHEST))
    }

    /// Returns the text of the first label that is in the selection or just above it.
    pub(super) fn selected_label(&mut self) -> Option<String> {
        let spot = self.label_spot()?;
        let label = self.bench.round().script.labels.iter().find(|label| spot.holds(label))?;
        Some(label.typed())
    }

    /// Puts a label above the selection, in place of the one that it has. An empty text only removes that.
    pub(super) fn label_selection(&mut self, text: &str) -> Replies {
        self.editor.selected()?;
        let spot =
            self.label_spot().ok_or_else(|| Error::limit("the selection is too far out for a label"))?;
        if text.chars().count() > LONGEST_LABEL {
            return Err(Error::limit(format!("a label has at most {LONGEST_LABEL} letters")));
        }
        let (zoom, round) = (self.view.css_cell(), self.bench.round());
        let old = round.script.labels.iter().position(|label| spot.holds(label));
        let new = (!text.trim().is_empty()).then(|| Label::new(spot.place, text));
        if old.is_some() || new.is_some() {
            let comments = script::relabelled(&round.comments, old, new, zoom);
            self.bench.set_comments(comments);
            self.follow_drawing();
        }
        Ok(Vec::new())
    }
}
