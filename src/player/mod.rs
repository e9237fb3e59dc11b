//! An interactive board: requests in, frames out.
//!
//! Every front drives the same [`Player`]. The front hands over requests as they come, calls [`Player::tick`] when that
//! asks to be called, and passes on [`Player::take_messages`]. No call takes long, and the player does no I/O.
//!
//! The player itself only routes. The [`Workbench`] owns the board. The other parts, such as the [`BoardView`], the
//! [`Editor`] and the [`Playback`], own the rest, and borrow the workbench to read the board or to commit a change.
//! After each request and tick, the parts that depend on the board are told what was committed. Long work beside the
//! board, such as Identify or a picture, is a [`tasks::Task`].

mod answers;
mod attempts;
mod camera;
mod catalogue;
mod catalysts;
mod challenges;
mod choosing;
mod circuits;
mod commands;
mod drawings;
mod edges;
mod editor;
mod files;
mod filling;
mod foresight;
mod frame;
mod gallery;
mod hidden_message;
mod identify;
mod in_process;
mod opening;
mod parents;
mod pasting;
mod pictures;
mod playback;
mod pointer;
mod ports;
mod race;
mod randomizer;
mod receiving;
mod recipes;
mod routing;
mod scripted_view;
mod scripts;
mod session;
mod setup;
mod sharing;
mod sketch;
mod soup_search;
mod tasks;
mod teaching;
#[cfg(test)]
mod tests;
mod view;
pub mod wire;
mod workbench;

use std::sync::Arc;
use std::time::Duration;

use crate::Result;
use crate::cells::Rect;
use crate::format::Document;
use crate::rule::RuleSources;
use crate::universe::Settings;
use crate::work::allowance::Allowance;
use crate::work::clock::Clock;
use answers::Answers;
pub use choosing::PatternChoice;
pub use commands::Command;
use drawings::Drawings;
use editor::Editor;
use foresight::PieceForecast;
pub use gallery::UserPattern;
use opening::IncomingPattern;
use playback::Playback;
use pointer::Pointer;
use randomizer::Randomizer;
use receiving::AnnouncedFile;
use soup_search::PlayerSearch;
use tasks::{ProgressBar, TaskEvent, TaskList};
use view::BoardView;
pub use wire::Message;
use wire::{Author, Reply, TaskProgress};
pub use workbench::ChosenSettings;
use workbench::{Change, Origin, Round, Workbench};
pub use {camera::CHARACTER, commands::COMMANDS, in_process::UnsavedEdit};

/// The stack that a player's thread needs, since the deepest trees are walked by recursion.
pub const STACK_BYTES: usize = 64 << 20;

/// The board and the settings that a player starts with.
#[derive(Clone, Default)]
pub struct Launch {
    pub document: Document,
    /// The part of an infinite plane that counts as the board.
    pub window: Option<Rect>,
    /// The engine's settings, except that `memory` covers the engine and the history together.
    pub settings: Settings,
    /// Whether a random board that suits the first viewport replaces the document's cells and size.
    pub fills_screen: bool,
    /// The percentage alive in random boards.
    pub density: f64,
    /// The seed of the first board, if that is random.
    pub random_seed: u64,
    /// The seed that Randomize begins with. Without one, Randomize goes on from the first board's seed.
    pub next_seed: Option<u64>,
    /// The name of this launch, for [`wire::Catalogue::launch`].
    pub label: Option<String>,
    /// Whether the document's cells are random.
    pub is_random: bool,
    pub chosen: ChosenSettings,
    pub extras: Arc<[UserPattern]>,
    pub rules: RuleSources,
    /// Whether the front stores the `drawing` replies. Without that, none is made before the first `save`.
    pub keeps_drawings: bool,
    /// The notices about how the document was read.
    pub notices: Vec<String>,
    /// The patterns to offer, if the document is the first of several in its file.
    pub choice: Option<PatternChoice>,
}

/// An interactive board, with its view, its editor and its background work.
pub struct Player {
    clock: Clock,
    bench: Workbench,
    view: BoardView,
    editor: Editor,
    pointer: Pointer,
    playback: Playback,
    tasks: TaskList,
    answers: Answers,
    forecast: PieceForecast,
    search: Option<PlayerSearch>,
    drawings: Option<Drawings>,
    randomizer: Randomizer,
    extras: Arc<[UserPattern]>,
    /// The pasted pattern that the last `question` reply was about.
    in_question: Option<IncomingPattern>,
    next_file: AnnouncedFile,
    /// The patterns that the last `choice` reply offered.
    choice: Option<PatternChoice>,
    /// Whether the first board's script and choice wait for the first frame, unless a board comes from elsewhere first.
    is_launching: bool,
    /// A pattern that was refused, to be tried again if the next file is a rule.
    awaits_rule: Option<files::FileAwaitingRule>,
    /// The undo history's count of moves just after a lesson took the place of a board in another rule.
    lesson_moves: Option<u32>,
    /// The seed of a first board that waits for a viewport, unless a board comes from elsewhere first.
    screen_seed: Option<u64>,
    outbox: Vec<Message>,
    wants_frame: bool,
    has_changed: bool,
}

/// The replies to a request or a task, or the error that it failed with.
type Replies = Result<Vec<Message>>;

impl Player {
    pub fn new(launch: Launch, clock: Clock) -> Result<Self> {
        let Launch { document, window, settings, fills_screen, density, random_seed, label, .. } = launch;
        let origin = if launch.is_random { Origin::Random } else { Origin::Given };
        let round = Round { origin, chosen: launch.chosen, ..Round::new(document, window) };
        // One core is left to whatever draws the frames.
        let threads = settings.threads.min(Settings::default().threads - 1).max(1);
        let next_seed = launch.next_seed.unwrap_or(random_seed.wrapping_add(1));
        let catalogue = Reply::Catalogue(Box::new(catalogue::build(label, &launch.extras))).into();
        Ok(Self {
            bench: Workbench::new(round, Settings { threads, ..settings }, launch.rules)?,
            view: BoardView::default(),
            editor: Editor::default(),
            pointer: Pointer::default(),
            playback: Playback::new(clock.clone()),
            tasks: TaskList::default(),
            answers: Answers::default(),
            forecast: PieceForecast::default(),
            search: None,
            drawings: launch.keeps_drawings.then(Drawings::default),
            in_question: None,
            next_file: AnnouncedFile::default(),
            choice: launch.choice,
            is_launching: true,
            awaits_rule: None,
            lesson_moves: None,
            randomizer: Randomizer::new(density, next_seed, Allowance::of(settings.memory)),
            screen_seed: fills_screen.then_some(random_seed),
            outbox: [catalogue].into_iter().chain(launch.notices.into_iter().map(Message::notice)).collect(),
            extras: launch.extras,
            wants_frame: false,
            has_changed: true,
            clock,
        })
    }

    /// Does one slice of work. Returns how soon there is more, or `None` if there is none before the next request.
    pub fn tick(&mut self) -> Option<Duration> {
        let until_board_is_due = self.tick_board();
        self.follow_held_piece();
        self.map_board();
        until_board_is_due.into_iter().chain(self.tick_tasks()).min()
    }

    fn tick_board(&mut self) -> Option<Duration> {
        if self.pointer.is_changing_cells() || self.tasks.pauses_board() {
            return None;
        }
        let (before, mut delay) = (self.bench.generation().clone(), Some(Duration::ZERO));
        match self.playback.tick(&mut self.bench) {
            Ok(None) if self.playback.work_while_paused(&mut self.bench, &mut self.view) => {}
            Ok(until_more) => delay = until_more,
            Err(error) => self.send(Err(error)),
        }
        if *self.bench.generation() > before {
            self.tasks.cancel_on(TaskEvent::Advanced);
        }
        self.spread_commits();
        delay
    }

    /// Takes the replies so far. The last is a frame, if one was asked for and something has changed.
    pub fn take_messages(&mut self) -> Vec<Message> {
        if self.wants_frame && self.has_changed {
            let frame = self.frame();
            self.outbox.push(frame);
            (self.wants_frame, self.has_changed) = (false, false);
        }
        std::mem::take(&mut self.outbox)
    }

    /// Queues some replies, or else their error as a notice, after any notices of what was committed.
    fn send(&mut self, replies: Replies) {
        self.spread_commits();
        self.outbox.extend(replies.unwrap_or_else(|error| vec![error.into()]));
        self.has_changed = true;
    }

    /// Tells the parts that depend on the board what has happened to it.
    fn spread_commits(&mut self) {
        while let Some(commit) = self.bench.next_commit() {
            self.follow_drawing();
            self.view.on_commit(&commit, &mut self.bench);
            self.outbox.extend(self.editor.on_commit(&commit, &mut self.bench).err().map(Message::from));
            self.playback.on_commit(&commit, self.bench.generation());
            self.answers.on_commit(&commit);
            self.tasks.cancel_on(TaskEvent::Committed(commit.change));
            (self.forecast, self.in_question, self.awaits_rule) = Default::default();
            self.screen_seed.take_if(|_| matches!(commit.change, Change::Open | Change::Resume));
            self.is_launching &= !commit.change.begins_round();
            if commit.change == Change::Open {
                self.begin_attempt();
            }
            self.outbox.extend(commit.notices.into_iter().map(Message::notice));
            self.has_changed = true;
        }
        if self.playback.take_jumped() {
            self.view.after_jump(self.bench.round());
        }
        self.has_changed |= self.playback.take_changed();
    }

    /// Notes that the front wants a frame. By the first time, the front has set the board up as it wants it.
    fn ask_for_frame(&mut self) -> Vec<Message> {
        self.wants_frame = true;
        if !std::mem::take(&mut self.is_launching) {
            return Vec::new();
        }
        let offer = self.choice.take().map(|choice| self.offer(choice));
        self.obey_script(false).into_iter().chain(offer).collect()
    }

    /// Chooses the Draw tool for a challenge that has just come onto the board, and checks the board if it is
    /// somebody's answer.
    fn begin_attempt(&mut self) {
        let Some(author) = self.bench.round().attempt.as_ref().map(|attempt| attempt.author) else { return };
        self.view.teaches = false;
        self.editor.choose_tool(wire::Tool::Draw);
        let refusal = (author == Author::Sender).then(|| self.check_attempt()).and_then(Result::err);
        self.outbox.extend(refusal.map(Message::from));
    }

    fn follow_drawing(&mut self) {
        if let Some(drawings) = &mut self.drawings {
            let left = drawings.follow(self.bench.finished_round(), &self.view);
            self.outbox.extend(left.unwrap_or_else(|error| Some(error.into())));
        }
    }

    fn end_gesture(&mut self) {
        let outcome = self.pointer.end_gesture(&mut self.editor, &mut self.bench);
        self.send(outcome.map(|()| Vec::new()));
    }

    /// Leaves no draft on the workbench: a stroke ends, and a lifted piece goes back.
    fn end_drafts(&mut self) {
        self.end_gesture();
        let outcome = self.editor.put_back(&mut self.bench);
        self.send(outcome.map(|()| Vec::new()));
    }

    /// Returns the progress of the long work that Stop would cancel.
    fn task_progress(&self) -> Option<TaskProgress> {
        self.tasks.progress(ProgressBar::Task).or_else(|| self.playback.progress(&self.bench))
    }
}
