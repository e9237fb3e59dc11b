//! An interactive board: requests in, frames out.
//!
//! Every front drives the same [`Player`]. It hands over requests as they come, calls [`Player::tick`] when that
//! asks to be called, and passes on [`Player::take_messages`]. No call takes long, and the player does no I/O.

mod camera;
mod catalogue;
mod commands;
mod comparing;
mod edges;
mod editing;
mod files;
mod frame;
mod graph;
mod identifying;
#[cfg(feature = "cli")]
mod native;
mod pace;
mod picturing;
mod playing;
mod pointer;
mod round;
mod session;
mod setup;
mod sharing;
mod side_job;
mod simulation;
mod teaching;
#[cfg(test)]
mod tests;
mod timeline;
mod undo;
mod viewing;
mod watch;
pub mod wire;

use crate::clock::Clock;
use crate::format::Document;
use crate::pattern::Rect;
use crate::universe::Settings;
use crate::{Error, Result};
#[cfg(feature = "cli")]
pub use camera::CHARACTER;
#[cfg(feature = "cli")]
pub use commands::COMMANDS;
pub use commands::Command;
#[cfg(feature = "cli")]
pub use native::Edit;
use round::Round;
use simulation::Simulation;
pub use wire::Message;
use wire::{Reply, Request, Tool};

/// What a player starts with.
#[derive(Clone)]
pub struct Launch {
    pub document: Document,
    /// The part of an infinite plane that counts as the board.
    pub window: Option<Rect>,
    /// `settings.memory` covers the engine and the history together.
    pub settings: Settings,
    /// Replace the document's cells and size with a random board that suits the first viewport.
    pub fills_screen: bool,
    /// The percentage alive in random boards, and the seed of the first.
    pub density: f64,
    pub random_seed: u64,
    /// See [`wire::Catalogue::launch`].
    pub label: Option<String>,
}

pub struct Player {
    clock: Clock,
    simulation: Simulation,
    undo: undo::Undo,
    /// The bytes allowed for undo, and as many again for checkpoints.
    history_budget: usize,
    play: playing::Play,
    view: viewing::View,
    editor: editing::Editor,
    randomizer: setup::Randomizer,
    revision: u32,
    outbox: Vec<Message>,
    wants_frame: bool,
    has_changed: bool,
}

impl Player {
    pub fn new(launch: Launch, clock: Clock) -> Result<Self> {
        let Launch { document, window, settings, fills_screen, density, random_seed, label } = launch;
        let history_budget = (settings.memory / 8).min(256 << 20);
        // One core is left to whatever draws the frames.
        let threads = settings.threads.min(Settings::default().threads - 1).max(1);
        let settings = Settings { memory: settings.memory - 2 * history_budget, threads, ..settings };
        Ok(Self {
            clock,
            simulation: Simulation::new(Round::new(document, window), settings)?,
            undo: undo::Undo::default(),
            history_budget,
            play: playing::Play::default(),
            view: viewing::View::default(),
            editor: editing::Editor::default(),
            randomizer: setup::Randomizer { density, seed: random_seed, fills_screen },
            revision: 0,
            outbox: vec![Reply::Catalogue(Box::new(catalogue::build(label))).into()],
            wants_frame: false,
            has_changed: true,
        })
    }

    /// Takes a request as JSON.
    pub fn receive(&mut self, json: &str) {
        match serde_json::from_str(json) {
            Ok(request) => self.handle(request),
            Err(cause) => self
                .report(Err(Error::invalid(format!("bad request: {}", Error::excerpt(&cause.to_string()))))),
        }
    }

    /// Starts a new round from the contents of a file.
    pub fn receive_file(&mut self, bytes: &[u8]) {
        self.end_gesture();
        let outcome = self.open_file(bytes);
        self.report(outcome);
    }

    /// A request that fails changes nothing, and is answered with a notice.
    pub fn handle(&mut self, request: Request) {
        if matches!(request, Request::Frame) {
            self.wants_frame = true;
            return;
        }
        if !matches!(
            request,
            Request::Pointer { .. }
                | Request::Pan { .. }
                | Request::Zoom { .. }
                | Request::Viewport(_)
                | Request::Save
        ) {
            self.end_gesture();
        }
        let outcome = self.carry_out(request);
        self.report(outcome);
    }

    /// The replies so far, and last a frame if one was asked for and something has changed.
    pub fn take_messages(&mut self) -> Vec<Message> {
        if self.wants_frame && self.has_changed {
            let frame = self.frame();
            self.outbox.push(frame);
            (self.wants_frame, self.has_changed) = (false, false);
        }
        std::mem::take(&mut self.outbox)
    }

    fn report(&mut self, outcome: Result<()>) {
        self.has_changed = true;
        if let Err(error) = outcome {
            self.outbox.push(Reply::Notice { text: error.to_string(), is_error: true }.into());
        }
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.outbox.push(Reply::Notice { text: text.into(), is_error: false }.into());
    }

    fn carry_out(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Frame => {}
            Request::Viewport(viewport) => self.resize(viewport)?,
            Request::Command { command } => self.obey(command)?,
            Request::Pointer { phase, x, y } => self.point(phase, x, y)?,
            Request::Pan { dx, dy } => self.view.by_hand().pan(dx, dy),
            Request::Zoom { factor, x, y } => self.view.by_hand().zoom_at(factor, x, y),
            Request::Speed { rate } => self.set_speed(rate),
            Request::GoTo { generation } => self.go_to(crate::text::parse_count(generation.trim())?)?,
            Request::Compare { generations } => self.compare(&generations)?,
            Request::Density { percent } => self.randomizer.set_density(percent)?,
            Request::Rule { text } => self.set_rule_text(&text)?,
            Request::RuleCounts { birth, survival } => self.set_rule_counts(&birth, &survival)?,
            Request::Board { width, height, edge } => self.set_board(width, height, &edge)?,
            Request::Engine { id } => self.set_engine(&id)?,
            Request::Look { theme, dark, reduced_motion } => {
                self.view.look = viewing::Look { theme, dark, reduced_motion }
            }
            Request::AutoStop { on } => self.play.runs_on = !on,
            Request::Open { id } => self.open_built_in(&id)?,
            Request::Stamp { id } => self.pick_up_built_in(&id)?,
            Request::Paste { text } => self.paste_text(&text)?,
            Request::Export { format } => self.export(&format)?,
            Request::Identify { budget } => self.identify(&budget)?,
            Request::Share => self.share()?,
            Request::Save => self.save()?,
            Request::Restore { session } => self.restore(&session)?,
        }
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        use crate::pattern::Transformation;
        match command {
            Command::StartOrStop | Command::Step if self.play.is_running() => self.stop(),
            Command::StartOrStop if self.play.is_busy() => self.stop(),
            Command::Start | Command::StartOrStop => self.start(),
            Command::Stop => self.stop(),
            Command::Step => self.step()?,
            Command::Back => self.step_back()?,
            Command::Reset => self.reset(),
            Command::Faster => self.set_speed(self.play.pace.scaled(2.0)),
            Command::Slower => self.set_speed(self.play.pace.scaled(0.5)),
            Command::Randomize => self.randomize()?,
            Command::Clear => self.clear()?,
            Command::Identify => self.identify("")?,
            Command::ZoomIn => self.zoom_by(2.0),
            Command::ZoomOut => self.zoom_by(0.5),
            Command::Left => self.arrow(-1, 0),
            Command::Right => self.arrow(1, 0),
            Command::Up => self.arrow(0, -1),
            Command::Down => self.arrow(0, 1),
            Command::Fit => self.fit(),
            Command::KeepFitting => self.view.keeps_fitting ^= true,
            Command::Teach => self.view.teaches ^= true,
            Command::NextTheme => self.view.look.theme = self.view.look.theme.next(),
            Command::DrawTool => self.choose_tool(Tool::Draw),
            Command::EraseTool => self.choose_tool(Tool::Erase),
            Command::SelectTool => self.choose_tool(Tool::Select),
            Command::PanTool => self.choose_tool(Tool::Pan),
            Command::Cursor => self.toggle_cursor(),
            Command::Toggle => self.act_at_cursor(),
            Command::Undo => self.travel(undo::Undo::undo),
            Command::Redo => self.travel(undo::Undo::redo),
            Command::SelectAll => self.select_all(),
            Command::SelectLeft => self.extend_selection(-1, 0),
            Command::SelectRight => self.extend_selection(1, 0),
            Command::SelectUp => self.extend_selection(0, -1),
            Command::SelectDown => self.extend_selection(0, 1),
            Command::Cut => self.cut()?,
            Command::Copy => self.copy()?,
            Command::Paste => self.paste()?,
            Command::Move => self.lift_selection()?,
            Command::Delete => self.delete()?,
            Command::Fill => self.fill_selection()?,
            Command::RotateLeft => self.transform(Transformation::ANTICLOCKWISE),
            Command::RotateRight => self.transform(Transformation::CLOCKWISE),
            Command::FlipX => self.transform(Transformation::FLIP_X),
            Command::FlipY => self.transform(Transformation::FLIP_Y),
            Command::Cancel if self.play.is_busy() => self.stop(),
            Command::Cancel => self.editor.cancel(),
            Command::ShowPatterns | Command::ShowGoTo | Command::ShowSettings | Command::ShowHelp => {}
        }
        Ok(())
    }

    /// Puts another round on the board, leaving undo to the caller.
    fn show(&mut self, round: Round) {
        self.simulation.replace(round);
        self.board_changed();
    }

    fn board_changed(&mut self) {
        self.play.forget_course();
        self.revision = self.revision.wrapping_add(1);
    }

    /// Makes the change from `before` to the board as it is one step of undo.
    fn record(&mut self, before: Round) {
        self.undo.record(before, self.simulation.round(), self.history_budget);
    }

    fn travel(&mut self, direction: fn(&mut undo::Undo, Round) -> Option<Round>) {
        let current = self.simulation.round().clone();
        let (area, topology) = (current.area(Rect::centred(1u8, 1u8)), current.now.topology);
        let Some(round) = direction(&mut self.undo, current) else { return };
        self.stop();
        self.editor.cancel();
        let is_other_board = round.area(Rect::centred(1u8, 1u8)) != area;
        // Another grid may need another engine.
        if round.now.topology == topology || self.mount(round.clone()).is_err() {
            self.show(round);
        }
        if is_other_board {
            self.fit();
        }
    }
}
