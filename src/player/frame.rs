//! Putting together what a front draws.

use num_bigint::BigUint;
use num_integer::Integer;

use super::camera::{Projection, cell_area};
use super::challenges::ChallengeAttempt;
use super::editor::{BoardPiece, HeldFrom};
use super::tasks::ProgressBar;
use super::wire::{
    CountOutcome, Frame, HeldKind, Message, Region, Reply, RuleCounts, ScreenOutline, StateChoice, Status,
};
use super::workbench::Origin;
use super::{Player, parents, scripts, teaching};
use crate::base::numbers::as_float;
use crate::base::text::printable;
use crate::cells::{Cells, Rect};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::picture::{self, shade};
use crate::rule::Rule;

/// The teaching view does not mark cells that are smaller than this many pixels.
const SMALLEST_TAUGHT_CELL: f64 = 2.0;
const MOST_COMMENTS: usize = 40;
const LONGEST_NOTE: usize = 400;

fn is_on_board(cells: &Cells, board: &Cells) -> bool {
    let has_states = cells.plane_count() + board.plane_count() > 0;
    cells.difference(board).is_empty() && (!has_states || board.union(cells).is_same_as(board))
}

fn shortened(text: &str) -> String {
    printable(&text.chars().take(LONGEST_NOTE).collect::<String>())
}

/// Returns the states to draw in, or none if there is only one and so nothing to choose.
fn state_choices(rule: &Rule) -> Vec<StateChoice> {
    let colours = rule.colours().filter(|colours| colours.len() > 2).unwrap_or_default();
    let choice = |(state, colour)| StateChoice { state, name: rule.state_name(state), colour };
    (0..=u8::MAX).zip(colours).skip(1).map(choice).collect()
}

fn rule_counts(rule: &Rule) -> Option<RuleCounts> {
    let lives = |outcome: Option<bool>| {
        outcome.map_or(CountOutcome::Sometimes, |lives| {
            if lives { CountOutcome::Always } else { CountOutcome::Never }
        })
    };
    let counts = |is_birth| Some(rule.outcomes_by_count(is_birth)?.into_iter().map(lives).collect());
    Some(RuleCounts { birth: counts(true)?, survival: counts(false)? })
}

impl Player {
    pub(super) fn frame(&mut self) -> Message {
        self.follow_held_piece();
        let (foresight, time) = (self.forecast_line(), (self.clock)());
        self.playback.prepare_frame(&mut self.bench);
        if self.view.keeps_fitting && !self.pointer.is_pressed() {
            self.view.follow(self.bench.round());
        }
        self.view.keep_up_with(self.bench.round());
        let selected_label = self.selected_label();
        self.answers.drop_outdated(self.bench.generation(), self.editor.selected_area());
        let projection = self.view.camera().projection();
        let mut payload = self.view.colours(&self.bench.round().now.rule, time, self.playback.is_running());
        let grid = self.bench.round().now.topology;
        let mut piece = self.editor.held.as_ref().map(|held| held.piece.clone());
        piece.iter_mut().for_each(|piece| piece.wrap_onto(grid));
        payload.extend(self.shades(&projection, piece.as_ref()));
        let aim = self.editor.aimed_cell(self.view.camera());
        let position = piece.as_ref().map(BoardPiece::centre).or_else(|| aim.clone());
        let own =
            self.editor.lesson_cell.clone().filter(|_| self.view.teaches && self.editor.cursor.is_none());
        let explained = own.or(aim).filter(|_| projection.pixels.shrink == 0);
        let status = self.status(&projection);
        let ports = piece.as_ref().map(|piece| self.port_marks(piece, &projection)).unwrap_or_default();
        let round = self.bench.round();
        let beyond_screen = projection.visible().grown(&(BigUint::from(8u8) << projection.pixels.shrink));
        let cell = explained
            .and_then(|cell| teaching::explain(&round.now, &cell, projection.area_of(&cell_area(&cell))));
        let outline = piece.as_ref().map(|piece| &piece.outline);
        let is_paused = self.playback.is_paused();
        let outlines = self
            .view
            .shows_outlines
            .then(|| self.answers.outlines(&round.now, &projection.visible(), is_paused));
        let outlines = outlines.flatten().map(|outlines| {
            outlines
                .into_iter()
                .map(|it| ScreenOutline { area: projection.area_of(&it.area), label: it.label })
                .collect()
        });
        let frame = Frame {
            raster: projection.raster,
            corner: (projection.pixels.x.to_string(), projection.pixels.y.to_string()),
            status,
            board: round.has_limits().then(|| projection.area_of(&round.area(beyond_screen))),
            selection: self.editor.selected_area().map(|selection| projection.area_of(selection)),
            stamp: outline.map(|outline| projection.area_of(outline)),
            held: self.editor.held.as_ref().map(|held| match held.source {
                HeldFrom::Board { .. } => HeldKind::Move,
                HeldFrom::Clipboard => HeldKind::Copy,
                HeldFrom::Pattern(_) => HeldKind::Pattern,
            }),
            ports,
            foresight,
            position: position.map(|(x, y)| (x.to_string(), y.to_string())),
            extent: outline
                .or(self.editor.selected_area())
                .map(|area| (area.width.to_string(), area.height.to_string())),
            cursor: self.editor.cursor.as_ref().map(|cursor| projection.area_of(&cell_area(cursor))),
            cell,
            run: self.playback.run_so_far(round),
            graph: self.playback.graph().points(round.timeline.earliest().min(&round.now.generation)),
            graph_gaps: self.playback.graph().gaps(),
            is_graph_complete: self.playback.graph().is_complete(),
            outlines,
            labels: scripts::labels_on_screen(round, &projection),
            selected_label,
        };
        Message::new(Reply::Frame(Box::new(frame)), payload)
    }

    fn shades(&mut self, projection: &Projection, held: Option<&BoardPiece>) -> Vec<u8> {
        let now = &self.bench.round().now;
        // No pixel straddles the board's first column or row, which would show as a faint rim.
        let pixels = projection.pixels.snapped_to(now.topology.left(), now.topology.top());
        let mut shades = self.view.shades(now, &pixels, self.playback.is_running());
        if self.view.teaches && pixels.shrink == 0 && projection.raster.scale >= SMALLEST_TAUGHT_CELL {
            teaching::mark_changes(&mut shades, now, &pixels);
        }
        if let Some(piece) = held {
            let cells = now.topology.wrapped(&piece.cells);
            // A piece that has just landed shows as the live cells that it has become.
            if self.editor.has_lifted() || !is_on_board(&cells, &now.cells) {
                let own = picture::shades_of_piece(&Moment { cells, ..now.clone() }, &pixels);
                let covered = shades.iter_mut().zip(own).filter(|(_, own)| *own != shade::DEAD);
                covered.for_each(|(shade, own)| *shade = own);
            }
        }
        shades
    }

    fn status(&mut self, projection: &Projection) -> Status {
        let (settings, engine, revision) =
            (self.bench.settings(), self.bench.engine(), self.bench.revision());
        let (task, history) = (self.task_progress(), self.bench.history());
        let (can_undo, can_redo, undo_moves) = (history.can_undo(), history.can_redo(), history.moves);
        let round = self.bench.round();
        let (now, area, (width, height)) = (&round.now, round.area(projection.visible()), round.size());
        let cells = now.live_cells();
        let live = cells.bounds();
        let population_in = |area: &Rect| match &live {
            Some(live) if !area.encloses(live) => cells.cropped(area).population(),
            _ => cells.population(),
        };
        let in_view = population_in(&projection.visible());
        let (percent_of, in_area) = match (now.topology.is_finite(), &round.window) {
            (true, _) => (Region::Board, cells.population()),
            (false, Some(_)) => (Region::Window, population_in(&area)),
            // A tube reaches past the view, so there the count takes in its whole width.
            (false, None) if round.has_limits() => (Region::View, population_in(&area)),
            (false, None) => (Region::View, in_view.clone()),
        };
        // The share is in fixed point, since an area may be beyond a float. It is rounded up, so that a speck is more
        // than nothing.
        let percent = ((in_area * 100u8) << 64u8).div_ceil(&(&area.width * &area.height));
        let setup = settings.setup(&now.rule, now.topology, &now.generation);
        let unfit_engines = EngineKind::ALL.into_iter().filter(|kind| !kind.suits(&now.cells, &setup));
        let base = now.rule.unmarked().bits();
        Status {
            generation: now.generation.to_string(),
            population: cells.population().to_string(),
            population_in_view: in_view.to_string(),
            percent_alive: as_float(&percent) / 64f64.exp2(),
            percent_of,
            name: round.name.as_deref().map(shortened),
            comments: round.prose.iter().take(MOST_COMMENTS).map(|comment| shortened(comment)).collect(),
            rule: now.rule.to_string(),
            rule_counts: rule_counts(&now.rule),
            is_drawn_inverted: now.rule.is_inverted(true),
            states: state_choices(&now.rule),
            pen: self.editor.pen(&now.rule),
            shows_history: base.map(|_| now.rule.is_marked()),
            width,
            height,
            edge: round.edge().into(),
            engine_choice: settings.engine.map_or("auto", EngineKind::name),
            engine: engine.name(),
            unfit_engines: unfit_engines.map(EngineKind::name).collect(),
            running: self.playback.is_running(),
            speed: self.playback.pace().speed(),
            is_speed_scripted: self.playback.has_lent_speed(),
            rate: self.playback.pace().rate().filter(|_| self.playback.is_running()),
            task,
            picture: self.tasks.progress(ProgressBar::Picture),
            fate: self.playback.fate().map(|fate| fate.line()),
            auto_stop: self.playback.auto_stop,
            density: self.randomizer.density,
            tool: self.editor.tool,
            theme: self.view.appearance.theme,
            teaching: self.view.teaches,
            keep_fitting: self.view.keeps_fitting,
            can_undo,
            can_redo,
            undo_moves,
            can_go_back: now.generation > round.timeline.start().generation || parents::can_offer(round),
            is_out_of_view: live.is_some() && in_view == BigUint::ZERO,
            revision,
            round: round.id,
            is_drawing: round.is_drawing(),
            is_random: round.origin == Origin::Random,
            challenge: round.attempt.as_ref().map(ChallengeAttempt::card),
            answers: self.answers.numbers(),
        }
    }
}
