//! The player on a thread of its own, with the files that it opens and saves.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;

use super::play_plan::PlayPlan;
use crate::api::resources;
use crate::format::Document;
use crate::format::input_file::InputFile;
use crate::picture::Theme;
use crate::player::wire::Request;
use crate::player::{Command, Launch, Message, PatternChoice, Player, STACK_BYTES, UnsavedEdit};
use crate::saving::{self, OutputKind};
use crate::storage::OpenFile;
use crate::work::clock::{self, Clock};
use crate::{Result, storage};

/// What the main thread asks of the player's thread.
pub enum HostOrder {
    Request(Request),
    /// Forgets the last generation, since the user has taken over.
    PlayOn,
    Open(PathBuf),
    Save {
        path: PathBuf,
        at_last_edit: bool,
        /// Whether to replace the file even if that destroys something.
        force: bool,
    },
    /// Asks for [`HostReport::CaughtUp`].
    CatchUp,
}

/// What the player's thread tells the main thread.
pub enum HostReport {
    Message(Message),
    /// The edits that are in no file, as of the orders so far.
    Unsaved(Option<Box<UnsavedEdit>>),
    Opened(PathBuf),
    Saved {
        path: PathBuf,
        generation: String,
    },
    /// A save would have destroyed something, as the `objection` says.
    NotReplaced {
        path: PathBuf,
        at_last_edit: bool,
        objection: String,
    },
    /// All earlier orders have been carried out and reported on.
    CaughtUp,
}

/// A player, and which editions of its board are in a file.
pub struct PlayerHost {
    pub player: Player,
    saved_editions: Vec<u32>,
    /// The files that have been opened.
    inputs: Vec<Arc<InputFile>>,
}

impl PlayerHost {
    pub fn new(launch: Launch, plan: &PlayPlan, clock: Clock) -> Result<Self> {
        let (has_board, inputs) = (launch.window.is_some(), launch.document.inputs.clone());
        let mut player = Player::new(launch, clock)?;
        player.use_characters();
        player.handle(Request::Look { theme: Theme::default(), dark: true, reduced_motion: false });
        if !has_board {
            player.handle(Request::Command { command: Command::KeepFitting });
        }
        player.stop_at(plan.last_generation.clone());
        player.autoplay(plan.speed);
        Ok(Self { player, saved_editions: Vec::new(), inputs })
    }

    pub fn carry_out(&mut self, orders: Vec<HostOrder>) -> Vec<HostReport> {
        let mut reports = Vec::new();
        for order in orders {
            let outcome = match order {
                HostOrder::Request(request) => {
                    self.player.handle(request);
                    continue;
                }
                HostOrder::PlayOn => {
                    self.player.stop_at(None);
                    continue;
                }
                HostOrder::Open(path) => self.open(path),
                HostOrder::Save { path, at_last_edit, force } => self.save(path, at_last_edit, force),
                HostOrder::CatchUp => Ok(vec![self.unsaved(), HostReport::CaughtUp]),
            };
            reports.extend(outcome.unwrap_or_else(|error| vec![HostReport::Message(error.into())]));
        }
        reports.push(self.unsaved());
        reports.extend(self.messages());
        reports
    }

    pub fn messages(&mut self) -> Vec<HostReport> {
        self.player.take_messages().into_iter().map(HostReport::Message).collect()
    }

    fn unsaved(&mut self) -> HostReport {
        HostReport::Unsaved(self.player.unsaved_edit(&self.saved_editions).map(Box::new))
    }

    fn open(&mut self, path: PathBuf) -> Result<Vec<HostReport>> {
        let reading = self.player.reading();
        let listed = path
            .is_file()
            .then(|| OpenFile::open(&path, reading.memory))
            .transpose()?
            .map(|file| file.listed(reading));
        let mut loaded = match listed {
            Some(file) if file.names().is_none() => file.take(None, reading)?,
            None => storage::load(&path, reading)?,
            several => {
                several
                    .and_then(PatternChoice::in_file)
                    .into_iter()
                    .for_each(|choice| self.player.offer_choice(choice));
                return Ok(Vec::new());
            }
        };
        // A link has no file to be named after.
        if loaded.link.is_none() {
            loaded.document.name_after(&path);
        }
        self.inputs.append(&mut loaded.document.inputs);
        self.player.open_loaded(loaded).map(|()| vec![HostReport::Opened(path)])
    }

    fn save(&mut self, path: PathBuf, at_last_edit: bool, force: bool) -> Result<Vec<HostReport>> {
        let (document, edition) = self.player.document_to_save(at_last_edit);
        let document = Document { inputs: self.inputs.clone(), ..document };
        let warnings =
            match saving::save(&path, &document, force, resources::settings(), &resources::control()) {
                Err(refusal) if refusal.io_kind() == Some(std::io::ErrorKind::AlreadyExists) => {
                    return Ok(vec![HostReport::NotReplaced {
                        path,
                        at_last_edit,
                        objection: refusal.for_player(),
                    }]);
                }
                outcome => outcome?,
            };
        let notices = [format!("Saved {}", path.display())].into_iter().chain(warnings).map(Message::notice);
        // A picture is no place to keep a drawing.
        let saved = matches!(OutputKind::of_path(&path)?, OutputKind::Pattern(_)).then(|| {
            self.saved_editions.extend(edition);
            HostReport::Saved { path, generation: document.moment.generation.to_string() }
        });
        Ok(saved.into_iter().chain(notices.map(HostReport::Message)).collect())
    }

    /// Runs the player and carries out orders, until nobody is listening any more.
    fn serve(mut self, orders: &Receiver<Vec<HostOrder>>, report: impl Fn(Vec<HostReport>) -> bool) {
        loop {
            let delay = self.player.tick();
            let messages = self.messages();
            if !messages.is_empty() && !report(messages) {
                return;
            }
            let waiting = match orders.recv_timeout(delay.unwrap_or(Duration::MAX)) {
                Ok(first) => first.into_iter().chain(orders.try_iter().flatten()).collect(),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => return,
            };
            report(self.carry_out(waiting));
        }
    }
}

/// The main thread's handle on the player's thread.
pub struct PlayerThread {
    orders: Sender<Vec<HostOrder>>,
    thread: JoinHandle<()>,
}

impl PlayerThread {
    /// Starts the thread, or fails if the launch cannot be played. `report` returns whether anyone is still listening.
    pub fn spawn(
        launch: Launch,
        plan: PlayPlan,
        report: impl Fn(Vec<HostReport>) -> bool + Send + 'static,
    ) -> anyhow::Result<Self> {
        let (orders, inbox) = mpsc::channel();
        let (start_sender, started) = mpsc::channel();
        let work = move || match PlayerHost::new(launch, &plan, clock::started_now()) {
            Ok(host) if start_sender.send(Ok(())).is_ok() => host.serve(&inbox, report),
            outcome => _ = start_sender.send(outcome.map(drop)),
        };
        let thread = thread::Builder::new().name("player".into()).stack_size(STACK_BYTES).spawn(work)?;
        started.recv().context("the player failed")??;
        Ok(Self { orders, thread })
    }

    pub fn send(&self, orders: Vec<HostOrder>) {
        if !orders.is_empty() {
            // A player that has gone is found out by `is_alive`.
            let _ = self.orders.send(orders);
        }
    }

    pub fn is_alive(&self) -> bool {
        !self.thread.is_finished()
    }
}
