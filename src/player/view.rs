//! What the screen shows of the board: where the camera is aimed, and the choices that only change its looks.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::CheckedSub;

use super::camera::{CHARACTER, Camera, CellPosition};
use super::scripted_view::ScriptedView;
use super::wire::Viewport;
use super::workbench::{Change, Commit, Round, Workbench};
use crate::base::numbers::as_float;
use crate::cells::{PixelGrid, Rect};
use crate::format::stored_view::StoredView;
use crate::moment::Moment;
use crate::picture::{Shading, Theme, palette};
use crate::rule::Rule;

/// The share of the screen that a fitted board takes.
pub const BOARD_SHARE: f64 = 0.98;
/// The share of the screen that a fitted pattern takes, which leaves it room to grow.
const PATTERN_SHARE: f64 = 0.7;
/// The side of the square that is shown of an empty board that is too vast to draw on whole.
const DRAWING_ROOM: u32 = 60;
/// The size in CSS pixels below which cells are too small to draw with.
const SMALLEST_DRAWN_CELL: f64 = 2.0;
/// The size in CSS pixels of the cells at a place that the view has been sent to.
const CLOSE_CELL: f64 = 6.0;
/// The least distance from the cells, in cells, within which fitting takes in a label.
const LABEL_REACH: u32 = 16;
/// The share of the screen that an arrow key moves.
const ARROW_SHARE: f64 = 0.1;
/// The changing colours go once round the rainbow in this time.
const RAINBOW_SECONDS: f64 = 20.0;
/// The largest raster that catches up on the past, since that takes a raster for each generation, all in one frame.
const MOST_RECALLED_PIXELS: usize = 1 << 19;

/// The theme, and the user's wishes about darkness and motion.
#[derive(Clone, Copy, Default)]
pub struct Appearance {
    pub theme: Theme,
    pub dark: bool,
    pub reduced_motion: bool,
}

/// The camera, the theme and the teaching view: all that decides how the board is shown.
#[derive(Default)]
pub struct BoardView {
    pub appearance: Appearance,
    pub teaches: bool,
    pub keeps_fitting: bool,
    /// Whether Identify's objects are outlined. The choice outlasts an answer, so that the next is outlined too.
    pub shows_outlines: bool,
    shading: Shading,
    /// Whether the shading has followed the generations that led here.
    knows_past: bool,
    /// The first generation that the ages or trails on the screen come from.
    shaded_from: Option<BigUint>,
    /// The generations that led here, for the next frame to catch up on.
    past: Vec<Moment>,
    /// An area to draw in, which fitting shows for as long as it holds the cells.
    drawing_area: Option<Rect>,
    camera: Camera,
    scripted: ScriptedView,
    /// Whether the front has given the size of its screen yet.
    has_viewport: bool,
    /// Whether the user chose this view, so that a resize leaves it alone.
    is_by_hand: bool,
    /// How many times the changing colours have gone round the rainbow.
    rainbow_turns: f64,
    rainbow_moved_at: Duration,
}

impl BoardView {
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// Returns the camera for a move that the user makes, which ends all fitting.
    pub fn by_hand(&mut self) -> &mut Camera {
        (self.is_by_hand, self.keeps_fitting, self.scripted.aim) = (true, false, None);
        &mut self.camera
    }

    /// Makes the viewport count braille dots from now on.
    pub fn use_characters(&mut self) {
        self.camera.is_stepwise = true;
    }

    pub fn on_commit(&mut self, commit: &Commit, bench: &mut Workbench) {
        // Refitting on a resize would pull the board from under the user's hand.
        self.is_by_hand |= commit.change.is_by_hand();
        if commit.change.begins_round() || matches!(commit.change, Change::Rewind | Change::Undo) {
            self.forget_past();
        }
        if matches!(commit.change, Change::Open | Change::Resume) || commit.has_new_grid {
            self.drawing_area = None;
        }
        let is_other_round =
            commit.change.begins_round() || commit.change == Change::Undo && commit.has_new_name;
        if is_other_round {
            self.keeps_fitting &= !self.scripted.keeps_fitting;
            self.scripted = ScriptedView::default();
        }
        if commit.change == Change::Resume && !self.camera.is_stepwise {
            self.scripted = ScriptedView::only_tracking(bench.round());
        }
        self.camera.is_hexagonal = self.draws_hexagons(bench.round());
        if commit.change == Change::Reset {
            self.after_jump(bench.round());
        }
        let is_other_board = match commit.change {
            Change::Open => true,
            Change::Setup => commit.has_new_grid,
            Change::Undo => commit.has_new_area || commit.has_new_name && !self.shows_all(bench.round()),
            Change::Refill => self.is_too_far_to_draw(),
            _ => false,
        };
        if is_other_board {
            self.fit(bench.round());
        }
    }

    fn draws_hexagons(&self, round: &Round) -> bool {
        !self.camera.is_stepwise && round.now.rule.is_hexagonal()
    }

    /// Takes up the view that the script of a round asks for, which has just opened.
    pub fn obey_script(&mut self, round: &Round) {
        let was_fitting = self.keeps_fitting;
        self.scripted = ScriptedView::of(round, &self.camera);
        self.keeps_fitting = self.scripted.keeps_fitting || was_fitting && self.scripted.aim.is_none();
        self.scripted.keeps_fitting &= !was_fitting;
        self.scripted.aim(round, &mut self.camera);
    }

    /// Moves the view along with the generation, if a script says so.
    pub fn keep_up_with(&mut self, round: &Round) {
        if self.keeps_fitting {
            (self.scripted.aim, self.scripted.velocity) = (None, None);
        }
        self.scripted.track(&round.now.generation, &mut self.camera);
    }

    /// Returns the CSS pixels across a cell.
    pub fn css_cell(&self) -> f64 {
        self.camera.zoom.exp2() / self.camera.viewport().density
    }

    fn shows_all(&self, round: &Round) -> bool {
        round.now.cells.bounds().is_none_or(|live| self.camera.shows(&live))
    }

    fn is_too_far_to_draw(&self) -> bool {
        !self.camera.is_stepwise
            && self.camera.zoom < (SMALLEST_DRAWN_CELL * self.camera.viewport().density).log2()
            || self.camera.projection().pixels.shrink > 0
    }

    /// Shows what a jump came to. A view that the user chose stays, unless it would be blank.
    pub fn after_jump(&mut self, round: &Round) {
        self.forget_past();
        self.keep_up_with(round);
        let cells = &round.now.cells;
        if self.scripted.aim.is_some() {
            return;
        }
        if !self.is_by_hand {
            self.follow(round);
        } else if !cells.is_empty() && cells.cropped(&self.camera.projection().visible()).is_empty() {
            self.fit(round);
        }
    }

    pub fn limit_fitting(&mut self, largest_cell: f64) {
        self.camera.largest_fitted_cell = largest_cell.max(1.0);
    }

    pub fn set_drawing_area(&mut self, area: Rect, round: &Round) {
        self.drawing_area = Some(area);
        self.fit(round);
    }

    /// Takes a new size of screen. `is_pressed` says that the pointer is at work on the board, which must not move from
    /// under it.
    pub fn resize(&mut self, viewport: Viewport, round: &Round, is_pressed: bool) {
        let before = self.camera.viewport();
        if viewport == before && self.has_viewport {
            return;
        }
        (self.has_viewport, self.camera.is_hexagonal) = (true, self.draws_hexagons(round));
        let live = round.now.cells.bounds();
        let shows_all = |camera: &Camera| live.iter().all(|live| camera.shows(live));
        let showed_all = shows_all(&self.camera);
        self.camera.resize(viewport);
        if !self.is_by_hand && !is_pressed {
            self.fit_camera(round);
            return self.scripted.aim(round, &mut self.camera);
        }
        if (viewport.width, viewport.density) == (before.width, before.density) && !self.camera.is_stepwise {
            // A caption below the board has come or gone. The cells stay put, unless the caption would hide some.
            self.camera.pan(0.0, (f64::from(before.height) - f64::from(self.camera.viewport().height)) / 2.0);
            if let Some(live) =
                live.as_ref().filter(|_| showed_all && !shows_all(&self.camera) && !is_pressed)
            {
                self.zoom_out_for(live, BOARD_SHARE);
                self.reveal(live);
            }
        }
    }

    /// Fits the view to the board, whatever its script has asked for.
    pub fn fit(&mut self, round: &Round) {
        self.keep_up_with(round);
        self.scripted.aim = None;
        self.fit_camera(round);
    }

    fn fit_camera(&mut self, round: &Round) {
        self.is_by_hand = false;
        let room =
            || self.is_too_far_to_draw().then(|| (Rect::centred(DRAWING_ROOM, DRAWING_ROOM), BOARD_SHARE));
        if let Some((subject, share)) = self.area_to_fit(round).or_else(room) {
            self.camera.fit(&subject, share);
        }
    }

    /// Fits again once the pattern has left the view or shrunk in it. Fitting every frame would shake.
    pub fn follow(&mut self, round: &Round) {
        let Some((subject, share)) = self.area_to_fit(round) else { return };
        let camera = &mut self.camera;
        if !camera.shows(&subject) || camera.zoom < camera.zoom_to_fit(&subject, share) - 1.0 {
            camera.fit(&subject, share);
        }
    }

    /// Returns the area that fitting shows, and the share of the screen that it gets.
    fn area_to_fit(&self, round: &Round) -> Option<(Rect, f64)> {
        let live = round.now.cells.bounds();
        let area = self
            .drawing_area
            .clone()
            .or_else(|| Some(round.attempt.as_ref()?.challenge.drawing_area.clone()));
        if let Some(area) = area.filter(|area| live.iter().all(|live| area.encloses(live))) {
            return Some((area, BOARD_SHARE));
        }
        let Some(live) = live else {
            let (topology, board) = (round.now.topology, round.area(Rect::centred(1u8, 1u8)));
            let room = || topology.clipped(&Rect::centred(DRAWING_ROOM, DRAWING_ROOM));
            return round
                .has_limits()
                .then(|| (if topology.is_vast() { room() } else { board }, BOARD_SHARE));
        };
        let live = if self.camera.is_stepwise { live } else { with_labels(live, round) };
        let board = round.area(live.clone());
        // One braille dot is plain to see; one pixel is not.
        let smallest_zoom = if self.camera.is_stepwise { 0.0 } else { 1.0 };
        let is_speck = self.camera.zoom_to_fit(&board, 1.0) < smallest_zoom
            && &live.width * 4u8 < board.width
            && &live.height * 4u8 < board.height;
        let shows_board = round.has_limits() && board.encloses(&live) && !is_speck;
        Some(if shows_board { (board, BOARD_SHARE) } else { (live, PATTERN_SHARE) })
    }

    /// Magnifies about the middle, without losing sight of the keyboard cursor.
    pub fn zoom_by(&mut self, factor: f64, cursor: Option<&CellPosition>) {
        let camera = self.by_hand();
        camera.set_zoom(camera.zoom + factor.log2());
        if let Some(cursor) = cursor {
            self.reveal_cursor(cursor);
        }
    }

    /// Moves by one press of an arrow key.
    pub fn scroll(&mut self, dx: i8, dy: i8) {
        let Viewport { width, height, .. } = self.camera.viewport();
        let mut distance = -f64::from(width.min(height)) * ARROW_SHARE;
        if self.camera.is_stepwise {
            distance = (distance / CHARACTER.1).floor() * CHARACTER.1;
        }
        self.by_hand().pan(f64::from(dx) * distance, f64::from(dy) * distance);
    }

    /// Centres on a cell, unless it and its neighbours are on the screen.
    pub fn reveal_cursor(&mut self, (x, y): &CellPosition) {
        self.reveal(&Rect::new(x - 1, y - 1, 3u8, 3u8));
    }

    /// Centres on an area, and zooms in if single cells cannot be told apart.
    pub fn close_in_on(&mut self, area: &Rect) {
        if self.is_too_far_to_draw() {
            let zoom = if self.camera.is_stepwise {
                1.0
            } else {
                (CLOSE_CELL * self.camera.viewport().density).log2()
            };
            self.camera.set_zoom(zoom);
        }
        self.by_hand().centre_on(area);
    }

    /// Centres on an area, unless it is on the screen.
    pub fn reveal(&mut self, area: &Rect) {
        if !self.camera.shows(area) {
            self.by_hand().centre_on(area);
        }
    }

    /// Zooms out until an area shows too, unless it is on the screen.
    pub fn widen_to(&mut self, area: &Rect) {
        let visible = self.camera.projection().visible();
        if !visible.encloses(area) {
            let both = visible.hull(area);
            self.make_room_for(&both);
            self.by_hand().centre_on(&both);
        }
    }

    /// Zooms out if the screen is too small for an area of this size.
    pub fn make_room_for(&mut self, area: &Rect) {
        self.zoom_out_for(area, PATTERN_SHARE);
    }

    /// Gives an area that is larger than the view a share of the screen.
    fn zoom_out_for(&mut self, area: &Rect, share: f64) {
        let visible = self.camera.projection().visible();
        if visible.width < area.width || visible.height < area.height {
            let zoom = self.camera.zoom_to_fit(area, share);
            self.by_hand().set_zoom(zoom);
        }
    }

    /// Returns the screen's width and height in CSS pixels.
    pub fn css_size(&self) -> [u32; 2] {
        let viewport = self.camera.viewport();
        [viewport.width, viewport.height].map(|side| (f64::from(side) / viewport.density).ceil() as u32)
    }

    pub fn stored(&self, round: &Round) -> StoredView {
        let zoom = self.camera.zoom - self.camera.viewport().density.log2();
        StoredView::new(
            round.window.as_ref(),
            &self.scripted.centre_at(&round.now.generation, &self.camera),
            zoom,
            !self.is_by_hand && self.scripted.aim.is_none(),
        )
    }

    /// Takes up a stored view, with 2^`zoom` CSS pixels to a cell.
    pub fn aim_at(&mut self, centre: CellPosition, zoom: f64, is_fitted: bool) {
        let camera = self.by_hand();
        camera.centre = centre;
        camera.set_zoom(zoom + camera.viewport().density.log2());
        self.is_by_hand = !is_fitted;
    }

    /// Returns the theme in use. The teaching view is always plain, as its marks would be lost among other colours.
    fn theme(&self) -> Theme {
        if self.teaches { Theme::Plain } else { self.appearance.theme }
    }

    fn forget_past(&mut self) {
        (self.shading, self.knows_past, self.past) = (Shading::default(), false, Vec::new());
        self.shaded_from = None;
    }

    /// Returns the first generation that has a say in the ages or trails on the screen, if the theme shows either.
    pub fn past_shown_from(&self, now: &BigUint) -> Option<BigUint> {
        let remembered = now.checked_sub(&self.theme().frames_remembered().into()).unwrap_or_default();
        self.shaded_from.clone().map(|first| first.max(remembered))
    }

    /// Returns how many earlier generations the theme needs and has not seen.
    pub fn missing_past(&self) -> u64 {
        if self.knows_past { 0 } else { self.theme().frames_remembered() }
    }

    /// Takes the generations that led to the one on the board.
    pub fn set_past(&mut self, past: Vec<Moment>) {
        (self.knows_past, self.past) = (true, past);
    }

    /// Draws the board in the shades of the theme.
    pub fn shades(&mut self, now: &Moment, pixels: &PixelGrid, is_running: bool) -> Vec<u8> {
        let (theme, past) = (self.theme(), std::mem::take(&mut self.past));
        if !past.is_empty() && pixels.width * pixels.height <= MOST_RECALLED_PIXELS {
            (self.shading, self.shaded_from) = (Shading::default(), Some(past[0].generation.clone()));
            past.iter().for_each(|moment| _ = self.shading.draw(moment, pixels, theme));
        }
        // A run may skip generations, so the true ages and trails are looked up once it is paused.
        self.knows_past &= theme.frames_remembered() > 0 && !is_running;
        self.shaded_from = (theme.frames_remembered() > 0)
            .then(|| self.shaded_from.take().unwrap_or_else(|| now.generation.clone()));
        self.shading.draw(now, pixels, theme)
    }

    /// Returns the palette. Its changing colours follow the clock, since following the generation would flash at high
    /// speeds.
    pub fn colours(&mut self, rule: &Rule, now: Duration, is_running: bool) -> Vec<u8> {
        let (theme, Appearance { dark, reduced_motion, .. }) = (self.theme(), self.appearance);
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.rainbow_moved_at, now));
        if theme == Theme::Cycle && is_running && !reduced_motion {
            self.rainbow_turns += elapsed.as_secs_f64().min(1.0) / RAINBOW_SECONDS;
        }
        palette(rule, theme, dark, self.rainbow_turns).concat()
    }
}

/// Widens the area of the cells by the labels that stand near them.
fn with_labels(cells: Rect, round: &Round) -> Rect {
    let near = cells.grown(&(&cells.width).max(&cells.height).clone().max(LABEL_REACH.into()));
    let places =
        round.script.labels.iter().filter_map(|label| label.place_at(as_float(&round.now.generation)));
    let areas = places.map(|[x, y]| Rect::new(x.round() as i64, y.round() as i64, 1u8, 1u8));
    areas
        .filter(|area| near.encloses(area) && round.area(near.clone()).encloses(area))
        .fold(cells, |all, area| all.hull(&area))
}
