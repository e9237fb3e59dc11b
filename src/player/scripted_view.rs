//! The view that a pattern's script asks for: where it is aimed, and how it follows the run.

use num_bigint::BigUint;

use super::camera::{Camera, CellPosition};
use super::workbench::Round;
use crate::base::numbers::as_float;

/// What is left of a script's say in the view. The user takes the aim away by moving the view, but it still tracks.
#[derive(Default)]
pub struct ScriptedView {
    /// The centre at the start of the round, in the camera's units, and any zoom in CSS pixels to a cell.
    pub aim: Option<(CellPosition, Option<f64>)>,
    /// The cells that the view moves in each generation.
    pub velocity: Option<[f64; 2]>,
    /// The generation up to which the view has moved so.
    tracked_to: BigUint,
    /// Whether the script, and not the user, has made the view keep fitting.
    pub keeps_fitting: bool,
}

impl ScriptedView {
    /// Takes up the script of a round that has just opened, to which the camera has been fitted.
    pub fn of(round: &Round, camera: &Camera) -> Self {
        let (script, live) = (&round.script, round.now.cells.bounds());
        let halves = live.map_or_else(Default::default, |live| [live.width / 2u8, live.height / 2u8]);
        let along = |axis: usize| Some(Camera::units_of(script.centre[axis]? + as_float(&halves[axis])));
        let (x, y) = camera.centre.clone();
        let centre = (along(0).unwrap_or(x), along(1).unwrap_or(y));
        let aim = script.aims_view().then_some((centre, script.zoom));
        Self { aim, keeps_fitting: script.keeps_fitting, ..Self::only_tracking(round) }
    }

    /// Takes up the script of a round that brings its own view.
    pub fn only_tracking(round: &Round) -> Self {
        let velocity = round.script.velocity.filter(|_| !round.script.keeps_fitting);
        Self { velocity, tracked_to: round.now.generation.clone(), ..Self::default() }
    }

    /// Aims a camera that has just been fitted.
    pub fn aim(&mut self, round: &Round, camera: &mut Camera) {
        let Some((centre, zoom)) = &self.aim else { return };
        camera.centre = centre.clone();
        if let Some(zoom) = zoom {
            camera.set_zoom((zoom * camera.viewport().density).log2());
        }
        self.tracked_to = round.timeline.start().generation.clone();
        self.track(&round.now.generation, camera);
    }

    /// Returns the centre that the camera would have in another generation, with nothing but tracking to move it.
    pub fn centre_at(&self, generation: &BigUint, camera: &Camera) -> CellPosition {
        let [dx, dy] = self.velocity.unwrap_or_default().map(|speed| {
            Camera::units_of(speed * as_float(generation))
                - Camera::units_of(speed * as_float(&self.tracked_to))
        });
        (&camera.centre.0 + dx, &camera.centre.1 + dy)
    }

    /// Moves the camera as far as the view has tracked since the last call.
    pub fn track(&mut self, generation: &BigUint, camera: &mut Camera) {
        (camera.centre, self.tracked_to) = (self.centre_at(generation, camera), generation.clone());
    }
}
