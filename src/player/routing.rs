//! Which part of the player each request and command goes to.

use super::answers::AnswerTopic;
use super::camera::{CellPosition, parse_cell};
use super::challenges::Challenge;
use super::circuits::{PeriodicKind, parse_period};
use super::opening::{self, IncomingPattern};
use super::session::Session;
use super::tasks::{PICTURE, SPOT_SEARCH, TaskEvent};
use super::view::Appearance;
use super::wire::{Author, DrawingAction, Message, Reply, Request, Tool, Upload, UploadPurpose};
use super::workbench::{Change, Round};
use super::{
    Command, Player, Replies, attempts, catalogue, drawings, files, parents, scripts, setup, sharing,
};
use crate::Error;
use crate::base::count::parse_count;
use crate::base::text::printable;
use crate::cells::{Rect, Transform};
use crate::format::{self, Format};
use crate::render::ImageFormat;
use crate::rule::Rule;
use crate::solve::Motion;

/// Whether a stroke or a drag goes on through this request.
pub fn leaves_gesture(request: &Request) -> bool {
    use Request::{Density, Drawing, Pan, Pointer, Rename, Viewport, Zoom};
    // The page sends the density when its field loses the focus, as it does on a press on the board.
    matches!(
        request,
        Pointer { .. } | Pan { .. } | Zoom { .. } | Viewport(_) | Rename { .. } | Density { .. }
    ) || matches!(request, Drawing { action: DrawingAction::Describe | DrawingAction::Download, .. })
}

/// Whether a piece that was lifted off the board stays held through this request. Otherwise the piece goes back first.
pub fn leaves_lifted_piece(request: &Request) -> bool {
    use Command::*;
    use Request::{AutoStop, Engine, Export, GoTo, GoToCell, Look, Share, Speed};
    let Request::Command { command } = request else {
        return matches!(request, Look { .. } | Speed { .. } | AutoStop { .. } | Engine { .. })
            || matches!(request, GoTo { .. } | GoToCell { .. } | Export { .. } | Share);
    };
    command.only_changes_view_or_speed()
        || matches!(command, Start | Stop | StartOrStop | Step | Back | CancelPicture)
        || matches!(command, RotateLeft | RotateRight | FlipX | FlipY | NextPhase | PreviousPhase | FindSpot)
        || matches!(command, Place | Toggle | Delete | BackOrDelete | Undo | Cancel)
}

impl Player {
    pub(super) fn route_request(&mut self, request: Request) -> Replies {
        let Self { bench, view, editor, pointer, playback, randomizer, .. } = self;
        match request {
            Request::Frame => return Ok(self.ask_for_frame()),
            Request::Viewport(viewport) => {
                view.resize(viewport, bench.round(), pointer.is_pressed());
                if let Some(seed) = self.screen_seed.take() {
                    setup::fill_screen(bench, view.camera(), &mut randomizer.with_seed(seed))?;
                }
            }
            Request::Command { command } => return self.route_command(command),
            Request::Pointer { phase, x, y } => pointer.handle(phase, (x, y), editor, bench, view)?,
            Request::Stroke { cells, pen } => super::pointer::repeat_stroke(&cells, pen, bench)?,
            Request::Pan { dx, dy } => view.by_hand().pan(dx, dy),
            Request::Zoom { factor, x, y } => view.by_hand().zoom_at(factor, x, y),
            Request::FitLimit { cell } => view.limit_fitting(cell),
            Request::Look { theme, dark, reduced_motion } => {
                view.appearance = Appearance { theme, dark, reduced_motion }
            }
            Request::Speed { rate } => playback.set_speed(rate),
            Request::AutoStop { on } => playback.auto_stop = on,
            Request::GoTo { generation } => {
                playback.go_to(bench, parse_count(generation.trim())?)?;
                self.begin_seek();
            }
            Request::GoToCell { place } => editor.go_to_cell(parse_cell(&place)?, bench.round(), view)?,
            Request::Density { percent } => randomizer.set_density(percent)?,
            Request::Rule { text } => return setup::set_rule_text(bench, &text),
            Request::Pen { state } => editor.choose_pen(&bench.round().now.rule, state)?,
            Request::RuleCount { is_birth, count, lives } => {
                setup::set_rule_count(bench, is_birth, count, lives)?
            }
            Request::Board { width, height, edge } => setup::set_board(bench, (width, height), &edge)?,
            Request::Engine { id } => bench.set_engine((id != "auto").then(|| id.parse()).transpose()?)?,
            Request::Open { id } => return self.open(self.gallery_pattern(&id)?),
            Request::Stamp { id } => return self.stamp(self.gallery_pattern(&id)?),
            Request::Lesson { place } => return self.open_lesson(place),
            Request::Challenge { id } => {
                let mut replies =
                    self.open(attempts::first_board(Challenge::built_in(&id)?, Author::User)?)?;
                replies.push(Reply::LinkOpened { revision: self.bench.revision() }.into());
                return Ok(replies);
            }
            Request::RestartChallenge { is_solution } => {
                return self.restart_challenge(if is_solution { Author::Gol } else { Author::User });
            }
            Request::Check => self.check_attempt()?,
            Request::LeaveChallenge => {
                return Ok(Vec::from_iter(bench.leave_challenge().map(Message::notice)));
            }
            Request::SetChallenge { terms, is_board_given } => {
                return Ok(vec![attempts::link_to_set(terms, is_board_given, bench.finished_round(), view)?]);
            }
            Request::Paste { text } => {
                let mut outcome = self.paste_text(&text);
                let upload = Upload { name: String::new(), purpose: UploadPurpose::Paste };
                self.awaits_rule = files::awaiting_rule(&mut outcome, upload, text.as_bytes());
                return outcome;
            }
            Request::Choose { wanted } => return self.choose(&wanted),
            Request::Label { text } => return self.label_selection(&text),
            Request::Link { text } => {
                return self
                    .open(IncomingPattern::file(format::read_as(text.as_bytes(), self.bench.reading())?));
            }
            Request::Upload(upload) => (self.next_file.upload, self.next_file.request_id) = (upload, None),
            Request::RuleFile { name, text } => bench.keep_rule_file(format::rule_file::read(
                text.as_bytes(),
                name.as_ref(),
                bench.reading().memory,
            )?),
            Request::Export { format, scope } => match ImageFormat::from_extension(&format) {
                Some(format) => self.draw_picture(format, scope)?,
                None => return files::export(&bench.finished_round().document(), &format),
            },
            Request::Identify { budget } => self.identify(&budget, None)?,
            Request::TestPeriod { period } => self.identify("", Some(parse_period(&period)?))?,
            Request::Compare { generations } => self.race_engines(&generations)?,
            Request::Share => return self.share(),
            Request::Save { unless_revision } if unless_revision == Some(bench.revision()) => {}
            Request::Save { .. } => {
                let last = playback.end_of_run(bench.finished_round());
                return self.drawings.get_or_insert_default().save(bench, view, &last);
            }
            Request::Restore { session } => {
                let last = Session::parse(&session)?.resume(bench, view)?;
                let restored = self.restored();
                // A new round ends the old run, so that must be over first.
                self.spread_commits();
                self.playback.restored_end = last;
                return Ok(vec![restored]);
            }
            Request::Drawing { session, name, action } => {
                let round =
                    Round { name: Some(printable(&name).into()), ..Session::parse(&session)?.round()? };
                return self.use_drawing(round, action);
            }
            Request::Keep if bench.round().is_blank() => return Err(Error::invalid("the board is empty")),
            Request::Keep => {
                bench.mark_as_drawing();
                self.follow_drawing();
            }
            Request::Search { rule, symmetry, prefix } => self.start_search(&rule, &symmetry, prefix)?,
            Request::WriteMessage { words } => self.write_message(&words)?,
            Request::FillWithOscillator { period } => {
                let period = parse_count(period.trim())?.try_into().unwrap_or(u32::MAX);
                self.fill_with(Motion::standing(period))?
            }
            Request::FillWithShip { speed } => self.fill_with(Motion::of_speed(&speed)?)?,
            Request::BuildOscillator { period } => self.build_periodic(PeriodicKind::Oscillator, &period)?,
            Request::BuildGun { period } => self.build_periodic(PeriodicKind::Gun, &period)?,
            Request::CloseLoop { period } => self.close_loop(&period)?,
            Request::PauseSearch => self.pause_search(),
            Request::RestoreSearch { result } => self.restore_search(&result)?,
            Request::ExportSearch => return Ok(vec![self.search()?.file()]),
            Request::OpenSoup { soup } => return self.open(self.search()?.soup(&soup)?),
            Request::Rename { round, name } => bench.rename(round, &name),
        }
        Ok(Vec::new())
    }

    fn route_command(&mut self, command: Command) -> Replies {
        let is_busy = self.tasks.pauses_board() || self.playback.is_seeking();
        let shows_task = command == Command::Step && self.task_progress().is_some();
        let Self { bench, view, editor, playback, randomizer, tasks, .. } = self;
        match command {
            Command::Cancel | Command::Stop if !tasks.cancel_on(TaskEvent::Cancelled).is_empty() => {}
            Command::StartOrStop | Command::Place | Command::Toggle if tasks.has(&SPOT_SEARCH) => {
                self.forecast.places_when_found = true
            }
            Command::StartOrStop | Command::Cancel if is_busy => self.stop(),
            Command::StartOrStop if editor.held.is_some() => editor.place(bench)?,
            Command::StartOrStop | Command::Step if playback.is_running() => self.stop(),
            Command::Step if shows_task => self.stop(),
            Command::Stop => self.stop(),
            Command::Start | Command::StartOrStop if playback.is_at_standstill(bench) => {
                let text = "Nothing here will change, so it stays paused. Settings can turn that pause off.";
                return Ok(vec![Message::notice(text)]);
            }
            Command::Start | Command::StartOrStop => {
                tasks.cancel_on(TaskEvent::Played);
                playback.start(bench.generation());
                // The board is no longer that of its link or its launch.
                bench.mark_revised();
            }
            Command::Step => {
                playback.step(bench)?;
                self.begin_seek();
            }
            Command::BackOrDelete if editor.held.is_some() || editor.selection.is_some() => {
                editor.delete(bench)?
            }
            Command::Back | Command::BackOrDelete => match playback.step_back(bench)? {
                true => self.begin_seek(),
                false => return Ok(vec![parents::at_start(bench.round())]),
            },
            Command::FindParent => return self.find_parent(),
            Command::CompleteStillLife => self.complete_still_life()?,
            Command::FindCatalyst => self.find_catalyst()?,
            Command::ShowRecipe => self.show_recipe()?,
            Command::Reset => {
                tasks.cancel_on(TaskEvent::Played);
                return playback.reset(bench).map(Vec::from_iter);
            }
            Command::Faster => playback.scale_speed(2.0),
            Command::Slower => playback.scale_speed(0.5),
            Command::Randomize => setup::randomize(bench, view.camera(), randomizer)?,
            Command::Clear if bench.round().attempt.is_some() => {
                let mut replies = self.restart_challenge(Author::User)?;
                if !self.bench.round().now.cells.is_empty() {
                    replies
                        .push(Message::notice("The challenge's own cells stay. Leave it to clear them too."));
                }
                return Ok(replies);
            }
            Command::Clear => {
                playback.stop(bench);
                setup::clear(bench)?;
            }
            Command::Identify => self.identify("", None)?,
            Command::Outline => self.toggle_outlines()?,
            Command::CancelPicture => _ = tasks.remove_oldest(&PICTURE),
            Command::ZoomIn => view.zoom_by(2.0, editor.cursor.as_ref()),
            Command::ZoomOut => view.zoom_by(0.5, editor.cursor.as_ref()),
            Command::Left => editor.arrow(bench.round(), view, -1, 0),
            Command::Right => editor.arrow(bench.round(), view, 1, 0),
            Command::Up => editor.arrow(bench.round(), view, 0, -1),
            Command::Down => editor.arrow(bench.round(), view, 0, 1),
            Command::Fit => view.fit(bench.round()),
            Command::KeepFitting => view.keeps_fitting ^= true,
            Command::Teach => {
                view.teaches ^= true;
                editor.suit_tool_to_teaching(view.teaches);
            }
            Command::NextTheme => view.appearance.theme = view.appearance.theme.next(),
            Command::History => setup::toggle_history(bench)?,
            Command::NextState => editor.cycle_pen(&bench.round().now.rule, 1)?,
            Command::PreviousState => editor.cycle_pen(&bench.round().now.rule, -1)?,
            Command::DrawTool => editor.choose_tool(Tool::Draw),
            Command::EraseTool => editor.choose_tool(Tool::Erase),
            Command::SelectTool => editor.choose_tool(Tool::Select),
            Command::PanTool => editor.choose_tool(Tool::Pan),
            Command::Cursor => editor.toggle_cursor(view.camera()),
            Command::Toggle => editor.act_at_cursor(bench, view.camera())?,
            Command::Undo if editor.has_lifted() => editor.put_back(bench)?,
            Command::Undo => bench.undo()?,
            Command::Redo => bench.redo()?,
            Command::SelectAll => editor.select_all(bench.round()),
            Command::SelectLeft => editor.extend_selection(view, -1, 0),
            Command::SelectRight => editor.extend_selection(view, 1, 0),
            Command::SelectUp => editor.extend_selection(view, 0, -1),
            Command::SelectDown => editor.extend_selection(view, 0, 1),
            Command::Cut => return Ok(vec![editor.cut(bench)?]),
            Command::Copy => return Ok(vec![editor.copy(bench.round())?]),
            Command::Paste => return self.paste_copied(),
            Command::Move => editor.lift(bench)?,
            Command::Delete => editor.delete(bench)?,
            Command::Fill => editor.fill_selection(bench, randomizer)?,
            Command::RotateLeft => return self.transform(Transform::Rot270),
            Command::RotateRight => return self.transform(Transform::Rot90),
            Command::FlipX => return self.transform(Transform::FlipX),
            Command::FlipY => return self.transform(Transform::FlipY),
            Command::NextPhase => editor.step_phase(bench, false)?,
            Command::PreviousPhase => editor.step_phase(bench, true)?,
            Command::FindSpot => self.find_spot()?,
            Command::Place => editor.place(bench)?,
            Command::OpenInstead => return self.open_instead(),
            Command::StampAnyway => return self.stamp_anyway(),
            Command::Cancel => editor.cancel(bench)?,
            Command::ShowPatterns
            | Command::ShowDiscover
            | Command::ShowGoTo
            | Command::ShowGoToCell
            | Command::ShowSettings
            | Command::ShowHelp => {}
        }
        Ok(Vec::new())
    }

    /// Opens a lesson, which runs in Life. However many are tried in a row, one Undo returns to the user's own rule.
    fn open_lesson(&mut self, place: usize) -> Replies {
        let lesson = catalogue::lesson_board(place)?;
        if self.lesson_moves == Some(self.bench.history().moves) {
            self.bench.undo()?;
        }
        let rule = self.bench.round().now.rule.clone();
        let mut replies = self.open(lesson)?;
        // A new round clears the drawing area, so that must be over first.
        self.spread_commits();
        self.view.set_drawing_area(Rect::centred(9u8, 9u8), self.bench.round());
        (self.editor.lesson_cell, self.editor.hover) = (Some(CellPosition::default()), None);
        self.lesson_moves = (rule != Rule::LIFE).then_some(self.bench.history().moves);
        if let Some(undo_moves) = self.lesson_moves {
            let text = format!("Lessons run in Life. Your board in {} is kept.", opening::rule_name(&rule));
            replies.retain(|message| !matches!(message.reply, Reply::Undoable { .. }));
            replies.push(Reply::Undoable { text, undo_moves }.into());
        }
        Ok(replies)
    }

    fn restart_challenge(&mut self, author: Author) -> Replies {
        let challenge = attempts::under_way(self.bench.round())?.challenge.clone();
        self.open(attempts::first_board(challenge, author)?)
    }

    fn share(&mut self) -> Replies {
        let round = self.bench.finished_round();
        let shared = attempts::as_answer(round)
            .or_else(|| scripts::show_from_start(round))
            .unwrap_or_else(|| Round { attempt: None, ..round.clone() });
        let too_large = || {
            let format = Format::exact_for(&shared.document()).extension();
            Reply::TooLargeToLink { format, answer: self.answers.expect(AnswerTopic::Link).number }.into()
        };
        Ok(vec![sharing::link(&shared, &self.view)?.unwrap_or_else(too_large)])
    }

    fn transform(&mut self, transform: Transform) -> Replies {
        self.editor.transform(&mut self.bench, transform).map(Vec::from_iter)
    }

    fn use_drawing(&mut self, round: Round, action: DrawingAction) -> Replies {
        let document = round.document();
        match action {
            DrawingAction::Open => {
                self.bench.commit(round, Change::Open)?;
                Ok(vec![self.restored()])
            }
            DrawingAction::Stamp => self.stamp(IncomingPattern::document(document, false)),
            DrawingAction::Download => files::export(&document, Format::exact_for(&document).extension()),
            DrawingAction::Describe => Ok(vec![drawings::describe(&round).into()]),
        }
    }

    /// Notes that a round which the front has stored is now on the board.
    fn restored(&mut self) -> Message {
        let (revision, round) = (self.bench.revision(), self.bench.round());
        if let Some(drawings) = &mut self.drawings {
            drawings.note_kept(round);
        }
        Reply::Restored { round: round.id, revision, is_drawing: round.is_drawing() }.into()
    }

    /// Takes the first slice of a seek. Most seeks need no more, and are then over before the next request.
    pub(super) fn begin_seek(&mut self) {
        self.tasks.cancel_on(TaskEvent::Played);
        self.tick();
    }
}
