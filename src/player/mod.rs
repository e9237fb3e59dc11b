//! An interactive board: requests in, frames out.
//!
//! Every front drives the same [`Player`]. It hands over requests as they come, calls [`Player::tick`] when that
//! asks to be called, and passes on [`Player::take_messages`]. No call takes long, and the player does no I/O.
//!
//! The player only routes. The [`Workbench`] owns the board. The [`View`], the [`Editor`], the [`Pointer`], the
//! [`Playback`] and a [`SideJob`] own the rest, and borrow the workbench to read the board or to commit a change.
//! After each request and tick, they all hear of what was committed.

mod camera;
mod catalogue;
mod commands;
mod edges;
mod editor;
mod files;
mod frame;
mod piece;
mod playback;
mod pointer;
mod randomizer;
mod session;
mod setup;
mod sharing;
mod side_job;
mod teaching;
#[cfg(test)]
mod tests;
mod view;
pub mod wire;
mod workbench;

use std::time::Duration;

use crate::clock::Clock;
use crate::count::parse_count;
use crate::format::{self, Document, Loaded};
use crate::pattern::{Rect, Transformation};
use crate::render::ImageFormat;
use crate::universe::Settings;
use crate::{Error, Result, library};
pub use commands::Command;
use editor::Editor;
use frame::Scene;
use piece::Piece;
use playback::Playback;
use pointer::Pointer;
use randomizer::Randomizer;
use side_job::SideJob;
use view::{Look, View};
pub use wire::Message;
use wire::{Reply, Request, Task, Tool};
use workbench::{Change, Round, Workbench};
#[cfg(feature = "cli")]
pub use {camera::CHARACTER, commands::COMMANDS, workbench::Edit};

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
    bench: Workbench,
    view: View,
    editor: Editor,
    pointer: Pointer,
    playback: Playback,
    /// There is none while the board runs or is on its way to a generation.
    side_job: Option<SideJob>,
    randomizer: Randomizer,
    /// As in [`Launch`], until there is a viewport or a board from elsewhere.
    fills_screen: bool,
    outbox: Vec<Message>,
    wants_frame: bool,
    has_changed: bool,
}

/// The replies to a request, unless it fails.
type Outcome = Result<Vec<Message>>;

impl Player {
    pub fn new(launch: Launch, clock: Clock) -> Result<Self> {
        let Launch { document, window, settings, fills_screen, density, random_seed, label } = launch;
        // One core is left to whatever draws the frames.
        let threads = settings.threads.min(Settings::default().threads - 1).max(1);
        Ok(Self {
            bench: Workbench::new(Round::new(document, window), Settings { threads, ..settings })?,
            view: View::default(),
            editor: Editor::default(),
            pointer: Pointer::default(),
            playback: Playback::new(clock.clone()),
            side_job: None,
            randomizer: Randomizer::new(density, random_seed),
            fills_screen,
            outbox: vec![Reply::Catalogue(Box::new(catalogue::build(label))).into()],
            wants_frame: false,
            has_changed: true,
            clock,
        })
    }

    /// Takes a request as JSON.
    pub fn receive(&mut self, json: &str) {
        match serde_json::from_str(json) {
            Ok(request) => self.handle(request),
            Err(cause) => {
                let cause = Error::excerpt(&cause.to_string());
                self.answer(Err(Error::invalid(format!("bad request: {cause}"))));
            }
        }
    }

    /// Starts a new round from the contents of a file.
    pub fn receive_file(&mut self, bytes: &[u8]) {
        self.end_gesture();
        let outcome = format::read(bytes).and_then(|loaded| self.open(loaded));
        self.answer(outcome);
    }

    /// A request that fails changes nothing, and is answered with a notice.
    pub fn handle(&mut self, request: Request) {
        use Request::{Frame, Pan, Pointer, Save, Viewport, Zoom};
        match request {
            Frame => return self.wants_frame = true,
            Pointer { .. } | Pan { .. } | Zoom { .. } | Viewport(_) | Save => {}
            _ => self.end_gesture(),
        }
        let outcome = self.carry_out(request);
        self.answer(outcome);
    }

    /// Does one slice of work. Returns how soon there is more, or `None` if not before the next request.
    pub fn tick(&mut self) -> Option<Duration> {
        if self.pointer.is_changing_cells() {
            return None;
        }
        let mut rest = Some(Duration::ZERO);
        if let Some(job) = &mut self.side_job {
            self.has_changed = true;
            if let Some(outcome) = job.work() {
                self.side_job = None;
                self.answer(outcome.map(|reply| vec![reply]));
            }
            return rest;
        }
        match self.playback.tick(&mut self.bench) {
            Ok(until_more) => rest = until_more,
            Err(error) => self.answer(Err(error)),
        }
        self.spread_changes();
        rest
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

    fn answer(&mut self, outcome: Outcome) {
        self.spread_changes();
        self.outbox.extend(outcome.unwrap_or_else(|error| vec![error.into()]));
        self.has_changed = true;
    }

    /// Tells every part what has happened to the board.
    fn spread_changes(&mut self) {
        for commit in self.bench.take_commits() {
            self.view.on_commit(&commit, &mut self.bench);
            self.editor.on_commit(&commit);
            self.playback.on_commit(&commit);
            self.side_job = None;
            self.fills_screen &= !matches!(commit.change, Change::Open | Change::Resume);
            self.outbox.extend(commit.notices.into_iter().map(Message::notice));
            self.has_changed = true;
        }
        self.has_changed |= self.playback.take_news();
    }

    fn carry_out(&mut self, request: Request) -> Outcome {
        let Self { bench, view, editor, pointer, playback, randomizer, .. } = self;
        match request {
            Request::Frame => {}
            Request::Viewport(viewport) => {
                view.resize(viewport, bench.round());
                if std::mem::take(&mut self.fills_screen) {
                    setup::fill_screen(bench, view.camera(), randomizer)?;
                }
            }
            Request::Command { command } => return self.obey(command),
            Request::Pointer { phase, x, y } => pointer.handle(phase, (x, y), editor, bench, view)?,
            Request::Pan { dx, dy } => view.by_hand().pan(dx, dy),
            Request::Zoom { factor, x, y } => view.by_hand().zoom_at(factor, x, y),
            Request::Look { theme, dark, reduced_motion } => view.look = Look { theme, dark, reduced_motion },
            Request::Speed { rate } => playback.set_speed(rate),
            Request::AutoStop { on } => playback.auto_stop = on,
            Request::GoTo { generation } => {
                playback.go_to(bench, parse_count(generation.trim())?)?;
                self.set_out();
            }
            Request::Density { percent } => randomizer.set_density(percent)?,
            Request::Rule { text } => setup::set_rule_text(bench, &text)?,
            Request::RuleCounts { birth, survival } => setup::set_rule_counts(bench, &birth, &survival)?,
            Request::Board { width, height, edge } => setup::set_board(bench, (width, height), &edge)?,
            Request::Engine { id } => bench.set_engine((id != "auto").then(|| id.parse()).transpose()?)?,
            Request::Open { id } => {
                return self.open(Loaded { document: library::find(&id)?.document(), ..Loaded::default() });
            }
            Request::Stamp { id } => {
                if let Some(piece) = Piece::around(library::find(&id)?.document().moment.pattern) {
                    editor.pick_up(piece, view.camera());
                }
            }
            Request::Paste { text } if editor.has_copied(&text) => editor.paste(view.camera())?,
            Request::Paste { text } => return self.open(format::read(text.as_bytes())?),
            Request::Export { format } => {
                let Some(format) = ImageFormat::from_extension(&format) else {
                    return files::export(&bench.round().document(), &format);
                };
                let job = SideJob::picture(bench, editor.selection.as_ref(), view.look, format);
                self.start_side_job(job);
            }
            Request::Identify { budget } => {
                let job = SideJob::identify(bench, editor.selection.as_ref(), &budget)?;
                self.start_side_job(job);
            }
            Request::Compare { generations } => {
                let job = SideJob::compare(bench, &generations, self.clock.clone())?;
                self.start_side_job(job);
            }
            Request::Share => return Ok(vec![sharing::share(bench.round(), view)?]),
            Request::Save => return Ok(vec![session::save(bench, view)?]),
            Request::Restore { session } => return Ok(session::restore(&session, bench, view)),
        }
        Ok(Vec::new())
    }

    fn obey(&mut self, command: Command) -> Outcome {
        let is_busy = self.side_job.is_some() || self.playback.is_seeking();
        let shows_task = command == Command::Step && self.task().is_some();
        let Self { bench, view, editor, playback, randomizer, side_job, .. } = self;
        match command {
            Command::StartOrStop | Command::Step if playback.is_running() => self.stop(),
            Command::StartOrStop | Command::Cancel if is_busy => self.stop(),
            Command::Step if shows_task => self.stop(),
            Command::Stop => self.stop(),
            Command::Start | Command::StartOrStop => {
                *side_job = None;
                playback.start();
            }
            Command::Step => {
                playback.step(bench)?;
                self.set_out();
            }
            Command::Back => match playback.step_back(bench)? {
                Some(notice) => return Ok(vec![notice]),
                None => self.set_out(),
            },
            Command::Reset => {
                *side_job = None;
                playback.reset(bench)?;
            }
            Command::Faster => playback.scale_speed(2.0),
            Command::Slower => playback.scale_speed(0.5),
            Command::Randomize => setup::randomize(bench, view.camera(), randomizer)?,
            Command::Clear => {
                playback.stop(bench);
                setup::clear(bench)?;
            }
            Command::Identify => return self.carry_out(Request::Identify { budget: String::new() }),
            Command::ZoomIn => view.zoom_by(2.0, editor.cursor.as_ref()),
            Command::ZoomOut => view.zoom_by(0.5, editor.cursor.as_ref()),
            Command::Left => self.arrow(-1, 0),
            Command::Right => self.arrow(1, 0),
            Command::Up => self.arrow(0, -1),
            Command::Down => self.arrow(0, 1),
            Command::Fit => view.fit(bench.round()),
            Command::KeepFitting => view.keeps_fitting ^= true,
            Command::Teach => view.teaches ^= true,
            Command::NextTheme => view.look.theme = view.look.theme.next(),
            Command::DrawTool => editor.choose_tool(Tool::Draw),
            Command::EraseTool => editor.choose_tool(Tool::Erase),
            Command::SelectTool => editor.choose_tool(Tool::Select),
            Command::PanTool => editor.choose_tool(Tool::Pan),
            Command::Cursor => editor.toggle_cursor(view.camera()),
            Command::Toggle => editor.act_at_cursor(bench, view.camera())?,
            Command::Undo => bench.undo()?,
            Command::Redo => bench.redo()?,
            Command::SelectAll => editor.select_all(bench.round()),
            Command::SelectLeft => editor.extend_selection(view, -1, 0),
            Command::SelectRight => editor.extend_selection(view, 1, 0),
            Command::SelectUp => editor.extend_selection(view, 0, -1),
            Command::SelectDown => editor.extend_selection(view, 0, 1),
            Command::Cut => return Ok(vec![editor.cut(bench)?]),
            Command::Copy => return Ok(vec![editor.copy(bench.round())?]),
            Command::Paste => editor.paste(view.camera())?,
            Command::Move => editor.lift_selection(bench.round())?,
            Command::Delete => editor.delete(bench)?,
            Command::Fill => editor.fill_selection(bench, randomizer)?,
            Command::RotateLeft => editor.transform(bench, Transformation::ANTICLOCKWISE)?,
            Command::RotateRight => editor.transform(bench, Transformation::CLOCKWISE)?,
            Command::FlipX => editor.transform(bench, Transformation::FLIP_X)?,
            Command::FlipY => editor.transform(bench, Transformation::FLIP_Y)?,
            Command::Cancel => editor.cancel(),
            Command::ShowPatterns | Command::ShowGoTo | Command::ShowSettings | Command::ShowHelp => {}
        }
        Ok(Vec::new())
    }

    fn open(&mut self, loaded: Loaded) -> Outcome {
        files::open(loaded, &mut self.bench, &mut self.view)
    }

    fn end_gesture(&mut self) {
        let outcome = self.pointer.end_gesture(&mut self.editor, &mut self.bench);
        self.answer(outcome.map(|()| Vec::new()));
    }

    fn arrow(&mut self, dx: i8, dy: i8) {
        if self.editor.is_aiming() {
            self.editor.move_cursor(&mut self.view, dx, dy);
        } else {
            self.view.scroll(dx, dy);
        }
    }

    /// Takes the first slice of a journey. Most need no more, and are then over before the next request.
    fn set_out(&mut self) {
        self.side_job = None;
        self.tick();
    }

    fn start_side_job(&mut self, job: SideJob) {
        self.stop();
        self.bench.unload_engine();
        self.side_job = Some(job);
    }

    fn stop(&mut self) {
        self.side_job = None;
        self.playback.stop(&mut self.bench);
    }

    fn task(&self) -> Option<Task> {
        self.side_job.as_ref().map(SideJob::task).or_else(|| self.playback.task(&self.bench))
    }

    fn frame(&mut self) -> Message {
        let (task, density, time) = (self.task(), self.randomizer.density(), (self.clock)());
        let Self { bench, view, editor, playback, .. } = self;
        playback.prepare_frame(bench);
        if view.keeps_fitting && !self.pointer.is_pressed() {
            view.follow(bench.round());
        }
        Scene { bench, view, editor, playback, task, density, time }.frame()
    }
}

/// What a front in the same process may ask for besides requests.
#[cfg(feature = "cli")]
impl Player {
    /// Starts a new round from a file that the front has read.
    pub fn open_loaded(&mut self, loaded: Loaded) -> Result<()> {
        self.end_gesture();
        self.open(loaded).map(|replies| self.answer(Ok(replies)))
    }

    /// The viewport counts braille dots, [`CHARACTER`] to a character.
    pub fn use_characters(&mut self) {
        self.view.use_characters();
    }

    /// Starts to run at `speed` generations a second, and does not stop for a board that has settled.
    pub fn autoplay(&mut self, speed: f64) {
        self.playback.start_at(speed);
        self.playback.auto_stop = false;
    }

    /// Makes a run stop at a generation that is not behind the board, or go on for ever.
    pub fn stop_at(&mut self, generation: Option<num_bigint::BigUint>) {
        self.playback.last_generation = generation;
    }

    pub fn document(&mut self) -> Document {
        self.bench.round().document()
    }

    pub fn last_edit(&mut self) -> Option<Edit> {
        self.bench.last_edit()
    }
}
