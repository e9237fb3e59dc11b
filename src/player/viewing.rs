//! Aiming the camera, and the choices that only change how the board looks.

use std::time::Duration;

use super::Player;
use super::camera::{CHARACTER, Camera};
use super::wire::Viewport;
use crate::Result;
use crate::pattern::Rect;
use crate::picture::{Shading, Theme};

/// The share of the screen that a fitted board takes, and that a pattern does, which needs room to grow.
pub const BOARD_SHARE: f64 = 0.98;
const PATTERN_SHARE: f64 = 0.7;
/// The share of the screen that an arrow key moves.
const ARROW_SHARE: f64 = 0.1;

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub theme: Theme,
    pub dark: bool,
    pub reduced_motion: bool,
}

#[derive(Default)]
pub struct View {
    pub camera: Camera,
    pub look: Look,
    pub teaches: bool,
    pub keeps_fitting: bool,
    /// The user chose this view, so a resize leaves it alone.
    is_by_hand: bool,
    pub shading: Shading,
    /// How far the changing colours have come, and when they last moved.
    pub rainbow: (f64, Duration),
}

impl View {
    pub fn hold_still(&mut self) {
        self.is_by_hand = true;
    }

    /// The camera, for a move that the user makes.
    pub fn by_hand(&mut self) -> &mut Camera {
        (self.is_by_hand, self.keeps_fitting) = (true, false);
        &mut self.camera
    }
}

impl Player {
    pub(super) fn resize(&mut self, viewport: Viewport) -> Result<()> {
        self.view.camera.resize(viewport);
        if std::mem::take(&mut self.randomizer.fills_screen) {
            self.fill_screen()?;
        }
        if !self.view.is_by_hand {
            self.fit();
        }
        Ok(())
    }

    /// What fitting shows, and the share of the screen it gets.
    fn subject(&mut self) -> Option<(Rect, f64)> {
        let round = self.simulation.round();
        let Some(live) = round.now.pattern.bounds() else {
            return round.has_limits().then(|| (round.area(Rect::centred(1u8, 1u8)), BOARD_SHARE));
        };
        let board = round.area(live.clone());
        // One braille dot is plain to see; one pixel is not.
        let smallest_zoom = if self.view.camera.is_stepwise { 0.0 } else { 1.0 };
        let is_speck = self.view.camera.zoom_to_fit(&board, 1.0) < smallest_zoom
            && &live.width * 4u8 < board.width
            && &live.height * 4u8 < board.height;
        let shows_board = round.has_limits() && board.encloses(&live) && !is_speck;
        Some(if shows_board { (board, BOARD_SHARE) } else { (live, PATTERN_SHARE) })
    }

    pub(super) fn fit(&mut self) {
        self.view.is_by_hand = false;
        if let Some((subject, share)) = self.subject() {
            self.view.camera.fit(&subject, share);
        }
    }

    /// Fits again once the pattern has left the view or shrunk in it. Fitting every frame would shake.
    pub(super) fn follow(&mut self) {
        let Some((subject, share)) = self.subject() else { return };
        let camera = &mut self.view.camera;
        if !camera.lens().visible().encloses(&subject)
            || camera.zoom < camera.zoom_to_fit(&subject, share) - 1.0
        {
            camera.fit(&subject, share);
        }
    }

    pub(super) fn zoom_by(&mut self, factor: f64) {
        let camera = self.view.by_hand();
        camera.set_zoom(camera.zoom + factor.log2());
        self.keep_cursor_in_view();
    }

    pub(super) fn arrow(&mut self, dx: i8, dy: i8) {
        if self.editor.is_aiming() {
            return self.move_cursor(dx, dy);
        }
        let Viewport { width, height, .. } = self.view.camera.viewport();
        let mut distance = -f64::from(width.min(height)) * ARROW_SHARE;
        if self.view.camera.is_stepwise {
            distance = (distance / CHARACTER.1).floor() * CHARACTER.1;
        }
        self.view.by_hand().pan(f64::from(dx) * distance, f64::from(dy) * distance);
    }
}
