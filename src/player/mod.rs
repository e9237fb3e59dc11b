//! An interactive board: requests in, frames out.
//!
//! Every front drives the same [`Player`]. It hands over requests as they come, calls [`Player::tick`] when that
//! asks to be called, and passes on [`Player::take_messages`]. No call takes long, and the player does no I/O.
//!
//! The player only routes. The [`Workbench`] owns the board. The [`View`], the [`Editor`], the [`Pointer`], the
//! [`Playback`], a [`SideJob`], its [`Answers`], the [`Foresight`], the [`Pictures`], the [`Drawings`] and a soup
//! search own the rest, and borrow the workbench to read the board or to commit a change. After each request and tick,
//! those that depend on the board hear of what was committed.

mod answers;
mod attempts;
mod camera;
mod catalogue;
mod challenges;
mod commands;
mod drawings;
mod edges;
mod editor;
mod files;
mod foresight;
mod frame;
mod gallery;
mod identity;
mod in_process;
mod opening;
mod pasting;
mod pictures;
mod playback;
mod pointer;
mod race;
mod randomizer;
mod receiving;
mod routing;
mod searching;
mod session;
mod setup;
mod sharing;
mod side_job;
mod sketch;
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
use answers::{Answers, Topic};
pub use commands::Command;
use drawings::Drawings;
use editor::Editor;
use foresight::{Foresight, News};
use frame::Scene;
pub use gallery::Extra;
use identity::Identity;
use opening::Incoming;
use pictures::Pictures;
use playback::Playback;
use pointer::Pointer;
use randomizer::Randomizer;
use searching::Searching;
use side_job::{Finished, SideJob};
use view::View;
pub use wire::Message;
use wire::{Author, Reply, Task, Upload};
pub use workbench::Chosen;
use workbench::{Change, Origin, Round, Workbench};
pub use {camera::CHARACTER, commands::COMMANDS, in_process::Edit};

/// What a player starts with.
#[derive(Clone, Default)]
pub struct Launch {
    pub document: Document,
    /// The part of an infinite plane that counts as the board.
    pub window: Option<Rect>,
    /// `settings.memory` covers the engine and the history together.
    pub settings: Settings,
    /// Replace the document's cells and size with a random board that suits the first viewport.
    pub fills_screen: bool,
    /// The percentage alive in random boards.
    pub density: f64,
    /// The seed of the first board, if that is random.
    pub random_seed: u64,
    /// The seed that Randomize begins with. Without one, it goes on from the first board's.
    pub next_seed: Option<u64>,
    /// See [`wire::Catalogue::launch`].
    pub label: Option<String>,
    /// The document's cells are random.
    pub is_random: bool,
    pub chosen: Chosen,
    pub extras: Arc<[Extra]>,
    pub rules: RuleSources,
    /// Whether the front stores the `drawing` replies. Without that, none is made before the first `save`.
    pub keeps_drawings: bool,
    /// What there is to say about how the document was read.
    pub notices: Vec<String>,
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
    answers: Answers,
    identity: Identity,
    foresight: Foresight,
    searching: Option<Searching>,
    pictures: Pictures,
    drawings: Option<Drawings>,
    randomizer: Randomizer,
    extras: Arc<[Extra]>,
    /// The pattern that the last question was about.
    in_question: Option<Incoming>,
    /// What the next file is for, and the id of the request that announced it.
    upload: (Upload, Option<u32>),
    /// A pattern that was refused, to be tried again if the next file is a rule.
    awaits_rule: Option<files::Waiting>,
    /// The undo history's count of moves just after a lesson took the place of a board in another rule.
    lesson_moves: Option<u32>,
    /// The seed of a first board that waits for a viewport, unless a board comes from elsewhere first.
    screen_seed: Option<u64>,
    outbox: Vec<Message>,
    wants_frame: bool,
    has_changed: bool,
}

/// The replies to a request, unless it fails.
type Outcome = Result<Vec<Message>>;

impl Player {
    pub fn new(launch: Launch, clock: Clock) -> Result<Self> {
        let Launch { document, window, settings, fills_screen, density, random_seed, label, .. } = launch;
        let origin = if launch.is_random { Origin::Random } else { Origin::Given };
        let round = Round { origin, chosen: launch.chosen, ..Round::new(document, window) };
        // One core is left to whatever draws the frames.
        let threads = settings.threads.min(Settings::default().threads - 1).max(1);
        let catalogue = Reply::Catalogue(Box::new(catalogue::build(label, &launch.extras))).into();
        Ok(Self {
            bench: Workbench::new(round, Settings { threads, ..settings }, launch.rules)?,
            view: View::default(),
            editor: Editor::default(),
            pointer: Pointer::default(),
            playback: Playback::new(clock.clone()),
            side_job: None,
            answers: Answers::default(),
            identity: Identity::default(),
            foresight: Foresight::default(),
            searching: None,
            pictures: Pictures::default(),
            drawings: launch.keeps_drawings.then(Drawings::default),
            in_question: None,
            upload: Default::default(),
            awaits_rule: None,
            lesson_moves: None,
            randomizer: Randomizer::new(
                density,
                launch.next_seed.unwrap_or(random_seed.wrapping_add(1)),
                Allowance::of(settings.memory),
            ),
            screen_seed: fills_screen.then_some(random_seed),
            outbox: [catalogue].into_iter().chain(launch.notices.into_iter().map(Message::notice)).collect(),
            extras: launch.extras,
            wants_frame: false,
            has_changed: true,
            clock,
        })
    }

    /// Does one slice of work. Returns how soon there is more, or `None` if not before the next request.
    pub fn tick(&mut self) -> Option<Duration> {
        let rest = self.tick_board();
        self.look_ahead();
        self.outbox.extend(self.searching.iter_mut().flat_map(Searching::work));
        let foresight = self.foresight.is_busy().then(|| self.foresight.rest((self.clock)()));
        let search = self.searching.as_ref().is_some_and(Searching::is_running).then_some(Duration::ZERO);
        [rest, foresight, search].into_iter().flatten().min()
    }

    fn follow_held_piece(&mut self) {
        let (held, is_running) = (self.editor.held.as_ref(), !self.playback.is_paused());
        let now = held.map(|_| (self.clock)()).unwrap_or_default();
        self.foresight.follow(held.map(|held| &held.piece), &mut self.bench, is_running, now);
    }

    fn look_ahead(&mut self) {
        self.follow_held_piece();
        match self.foresight.is_busy().then(|| self.foresight.work((self.clock)())).flatten() {
            Some(News::Line) => self.has_changed = true,
            Some(News::Spot { piece, is_placed }) => {
                let mut outcome = piece.map(|piece| self.editor.jump_to(piece, &mut self.view));
                if is_placed {
                    outcome = outcome.and_then(|()| self.editor.place(&mut self.bench));
                }
                self.answer(outcome.map(|()| Vec::new()));
                self.follow_held_piece();
            }
            None => {}
        }
    }

    fn tick_board(&mut self) -> Option<Duration> {
        if self.pointer.is_changing_cells() {
            return None;
        }
        self.has_changed |= self.pictures.is_busy();
        if let Some(outcome) = self.pictures.work() {
            self.answer(outcome.map(|file| vec![file]));
        }
        let mut rest = Some(Duration::ZERO);
        if let Some(job) = &mut self.side_job {
            self.has_changed = true;
            if let Some(outcome) = job.work() {
                self.side_job = None;
                let replies = outcome.map(|finished| match finished {
                    Finished::Reply(message) => {
                        self.limit_verdict(&message.reply);
                        vec![message]
                    }
                    Finished::Identified(report) => Vec::from_iter(self.identity.answer(Some(*report))),
                });
                self.answer(replies);
            }
            return rest;
        }
        match self.playback.tick(&mut self.bench) {
            Ok(None) if self.playback.look_back(&mut self.bench, &mut self.view) => {}
            Ok(until_more) if !self.pictures.is_busy() => rest = until_more,
            Ok(_) => {}
            Err(error) => self.answer(Err(error)),
        }
        self.spread_changes();
        rest
    }

    /// A miss that was judged by the board as it is says nothing of the next generation.
    fn limit_verdict(&mut self, reply: &Reply) {
        let is_about_now = self.bench.round().attempt.as_ref().is_some_and(|it| it.challenge.is_about_now());
        if is_about_now && matches!(reply, Reply::Verdict { is_solved: false, .. }) {
            self.answers.limit_to(Topic::Verdict, self.bench.generation());
        }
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

    /// Tells the parts that depend on the board what has happened to it.
    fn spread_changes(&mut self) {
        while let Some(commit) = self.bench.next_commit() {
            self.follow_drawing();
            self.view.on_commit(&commit, &mut self.bench);
            self.outbox.extend(self.editor.on_commit(&commit, &mut self.bench).err().map(Message::from));
            self.playback.on_commit(&commit, self.bench.generation());
            self.answers.on_commit(&commit);
            self.foresight = Foresight::default();
            (self.side_job, self.in_question, self.awaits_rule) = (None, None, None);
            self.screen_seed.take_if(|_| matches!(commit.change, Change::Open | Change::Resume));
            if commit.change == Change::Open {
                self.take_up_attempt();
            }
            self.outbox.extend(commit.notices.into_iter().map(Message::notice));
            self.has_changed = true;
        }
        if self.playback.take_leap() {
            self.view.after_leap(self.bench.round());
        }
        self.has_changed |= self.playback.take_news();
    }

    /// Readies the pen for a challenge that has just come onto the board, and checks it if it is somebody's answer.
    fn take_up_attempt(&mut self) {
        let Some(author) = self.bench.round().attempt.as_ref().map(|attempt| attempt.author) else { return };
        self.view.teaches = false;
        self.editor.choose_tool(wire::Tool::Draw);
        if author == Author::Sender {
            match SideJob::check(&mut self.bench, &mut self.answers) {
                Ok(job) => self.side_job = Some(job),
                Err(error) => self.outbox.push(error.into()),
            }
        }
    }

    fn follow_drawing(&mut self) {
        if let Some(drawings) = &mut self.drawings {
            let left = drawings.follow(self.bench.finished_round(), &self.view);
            self.outbox.extend(left.unwrap_or_else(|error| Some(error.into())));
        }
    }

    fn end_gesture(&mut self) {
        let outcome = self.pointer.end_gesture(&mut self.editor, &mut self.bench);
        self.answer(outcome.map(|()| Vec::new()));
    }

    /// Leaves no draft on the workbench: a stroke ends, and a lifted piece goes back.
    fn free_hands(&mut self) {
        self.end_gesture();
        let outcome = self.editor.put_back(&mut self.bench);
        self.answer(outcome.map(|()| Vec::new()));
    }

    fn task(&self) -> Option<Task> {
        self.side_job.as_ref().map(SideJob::task).or_else(|| self.playback.task(&self.bench))
    }

    fn frame(&mut self) -> Message {
        self.follow_held_piece();
        let foresight = self.foresight.line();
        let (task, density, time) = (self.task(), self.randomizer.density(), (self.clock)());
        let Self { bench, view, editor, playback, .. } = self;
        playback.prepare_frame(bench);
        if view.keeps_fitting && !self.pointer.is_pressed() {
            view.follow(bench.round());
        }
        let (picture, answers) = (self.pictures.task(), self.answers.standing(bench, editor.selected_area()));
        let identity = &mut self.identity;
        identity.keep_if_standing(&answers);
        Scene { bench, view, editor, playback, identity, foresight, task, picture, answers, density, time }
            .frame()
    }
}
