//! Where each key, click and report goes.

use crossterm::event::{Event, KeyModifiers, MouseEvent, MouseEventKind};
use ratatui::layout::Size;

use super::colours::TerminalAbilities;
use super::keys::{self, Action};
use super::mouse::Mouse;
use super::panels::{
    Chooser, Confirmation, Dialog, DiscoverPanel, IdentifyCard, Panel, PasteBox, Picker, Prompt,
    PromptPurpose, SettingsPanel, TextPanel, TextTopic,
};
use super::picture::BoardPicture;
use super::play_plan::{PlayEnding, PlayPlan};
use super::player_thread::HostReport;
use super::regions::Regions;
use super::state::{AppState, CurrentFile, Notice};
use crate::player::wire::{Reply, Request, Viewport};
use crate::player::{CHARACTER, Command, Message};

/// The terminal's editor: its state, its mouse and any open panel.
pub struct App {
    pub state: AppState,
    pub panel: Option<Panel>,
    mouse: Mouse,
    /// The dialog that the last key submitted. It comes back if the answer is an error.
    submitted: Option<Dialog>,
}

impl App {
    pub fn new(plan: &PlayPlan, abilities: TerminalAbilities) -> Self {
        let state = AppState::new(plan, abilities);
        Self { state, panel: None, mouse: Mouse::default(), submitted: None }
    }

    /// Takes the terminal's size, and says whether it is new.
    pub fn resize(&mut self, size: Size) -> bool {
        let is_new = std::mem::replace(&mut self.state.size, size) != size;
        if is_new {
            let board = Regions::of(size).board;
            let dots = |characters: u16, each: f64| u32::from(characters) * each as u32;
            let (width, height) = (dots(board.width, CHARACTER.0), dots(board.height, CHARACTER.1));
            self.state.ask(Request::Viewport(Viewport { width, height, density: 1.0 }));
        }
        is_new
    }

    pub fn take_report(&mut self, report: HostReport) {
        match report {
            // Edits that were given up stay given up.
            _ if self.state.ending == Some(PlayEnding::Finished) => {}
            HostReport::Message(message) => self.take_message(message),
            HostReport::Unsaved(edit) => self.state.unsaved = edit.map(|edit| *edit),
            HostReport::Opened(path) => self.state.file = Some(CurrentFile::opened(path)),
            HostReport::Saved { path, generation } => {
                let saved_version = crate::storage::file_version(&path);
                self.state.file =
                    Some(CurrentFile { path, saved_generation: Some(generation), saved_version });
            }
            HostReport::NotReplaced { path, at_last_edit: then_quit, objection } => {
                self.confirm(Confirmation::Force { path, then_quit, objection })
            }
            HostReport::CaughtUp => {
                let held = self.state.input_while_quitting.take().unwrap_or_default();
                match (&self.panel, &self.state.unsaved) {
                    _ if self.state.ending.is_some() => {}
                    (Some(Panel::Dialog(Dialog::Confirmation(Confirmation::Force { .. }))), _) => {}
                    (_, Some(edit)) if edit.is_on_board => self.confirm(Confirmation::Quit),
                    (_, Some(_)) => self.confirm(Confirmation::QuitOverReplaced),
                    (_, None) => self.state.ending = Some(PlayEnding::Finished),
                }
                held.into_iter().for_each(|event| self.handle(event));
            }
        }
    }

    fn take_message(&mut self, Message { reply, payload, .. }: Message) {
        match reply {
            Reply::Catalogue(catalogue) => self.state.catalogue = Some(catalogue),
            Reply::Frame(frame) => {
                if self.state.last_generation.as_ref() == Some(&frame.status.generation) {
                    self.state.ending.get_or_insert(PlayEnding::Finished);
                }
                (self.state.picture, self.state.needs_frame) =
                    (Some(BoardPicture::new(*frame, payload)), true);
            }
            Reply::Notice { text, is_error } => {
                self.panel.take_if(|panel| is_error && matches!(panel, Panel::Census(_)));
                if is_error && self.panel.is_none() {
                    self.panel = self.submitted.take().map(Panel::Dialog);
                }
                self.state.notices.push(Notice { text, is_error });
            }
            Reply::Undoable { text, .. } => self.state.show_notice(&format!("{text} u goes back.")),
            Reply::Question { text, anyway } => self.confirm(Confirmation::Stamp { text, anyway }),
            Reply::Choice { names } => self.panel = Some(Panel::Chooser(Chooser::new(names))),
            Reply::Copied { is_cut } => {
                self.state.clipboard = Some(payload);
                let key = keys::key_for(Action::Player(Command::Paste));
                let done = if is_cut { "Cut" } else { "Copied" };
                self.state.show_notice(&format!("{done}. {key} pastes it here."));
            }
            Reply::NoSolution { text } => self.state.show_notice(&text),
            Reply::ParentOffer { text } => {
                let key = keys::key_for(Action::Player(Command::FindParent));
                self.state.show_notice(&format!("{text} {key} finds a parent."));
            }
            Reply::Census(census) => match &mut self.panel {
                Some(Panel::Census(panel)) => panel.census = Some(census),
                // The search runs only while its panel is open.
                _ if census.is_running => self.state.ask(Request::PauseSearch),
                _ => {}
            },
            Reply::Comparison(comparison) => self.show(TextTopic::Comparison(comparison)),
            Reply::Identified { text, facts, is_proved, is_stopped, has_recipe, settles_at, .. } => {
                let can_look_further = !is_proved && !is_stopped && settles_at.is_none();
                self.show(TextTopic::Identity(IdentifyCard {
                    text,
                    facts,
                    can_look_further,
                    has_recipe,
                    settles_at,
                }))
            }
            // The other replies answer requests that only the page makes.
            _ => {}
        }
    }

    pub fn handle(&mut self, event: Event) {
        let key = event.as_key_event().and_then(keys::name);
        if self.state.ending.is_some() {
            return;
        }
        if key.as_deref().and_then(keys::action_of) == Some(Action::Interrupt) {
            return self.act(Action::Interrupt);
        }
        if let Some(held) = &mut self.state.input_while_quitting {
            return held.push(event);
        }
        match (event, key) {
            (Event::Key(event), Some(key)) => {
                // A key that follows Esc closely arrives as that key with Alt.
                if event.modifiers & (KeyModifiers::ALT | KeyModifiers::CONTROL) == KeyModifiers::ALT {
                    self.press("Escape");
                }
                self.press(&key);
            }
            (Event::Mouse(event), _) => self.point(event),
            (Event::Paste(text), _) => self.paste(&text),
            _ => {}
        }
    }

    pub fn press(&mut self, key: &str) {
        self.state.notices.clear();
        self.submitted = None;
        if let Some(panel) = self.panel.take() {
            let submitted = panel.submitted_by(key);
            self.panel = panel.press(key, &mut self.state);
            self.submitted = submitted.filter(|_| self.panel.is_none());
        } else if let Some(action) = keys::action_of(key) {
            self.act(action);
        }
    }

    fn point(&mut self, event: MouseEvent) {
        if self.panel.is_none() {
            self.submitted.take_if(|_| matches!(event.kind, MouseEventKind::Down(_)));
            return self.mouse.handle(event, &mut self.state);
        }
        self.mouse.release(&mut self.state);
        match event.kind {
            MouseEventKind::ScrollUp => self.press("ArrowUp"),
            MouseEventKind::ScrollDown => self.press("ArrowDown"),
            _ => {}
        }
    }

    fn paste(&mut self, text: &str) {
        self.state.notices.clear();
        self.submitted = None;
        // Terminals turn line ends into carriage returns.
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if !self.panel.as_mut().is_some_and(|panel| panel.paste(&text)) {
            self.panel = None;
            self.state.play_on();
            self.state.ask(Request::Paste { text });
        }
    }

    fn act(&mut self, action: Action) {
        if !only_watches(action) {
            self.state.play_on();
        }
        match action {
            Action::Player(Command::ShowPatterns) => self.panel = Some(Panel::Picker(Picker::default())),
            Action::Player(Command::ShowSettings) => {
                self.panel = Some(Panel::Settings(SettingsPanel::default()))
            }
            Action::Player(Command::ShowDiscover) => {
                self.panel = Some(Panel::Discover(DiscoverPanel::default()))
            }
            Action::Player(Command::ShowGoToCell) => self.prompt(PromptPurpose::GoToCell),
            Action::Player(Command::ShowGoTo) => self.prompt(PromptPurpose::GoTo),
            Action::Player(Command::ShowHelp) => self.show(TextTopic::Help),
            Action::Player(command) => self.state.ask(Request::Command { command }),
            Action::Open => self.prompt(PromptPurpose::Open),
            Action::Save => self.prompt(PromptPurpose::Save { then_quit: false }),
            Action::PasteBox => self.panel = Some(Panel::Dialog(Dialog::PasteBox(PasteBox::default()))),
            Action::Compare => self.prompt(PromptPurpose::Compare),
            Action::About => self.show(TextTopic::About),
            Action::FullSpeed => self.state.ask(Request::Speed { rate: None }),
            Action::Redraw => self.state.wants_redrawing = true,
            Action::Suspend => self.state.wants_suspending = true,
            Action::Quit => self.state.quit(),
            Action::Interrupt => self.state.ending = Some(PlayEnding::Interrupted),
        }
    }

    fn prompt(&mut self, purpose: PromptPurpose) {
        self.panel = Some(Panel::Dialog(Dialog::Prompt(Prompt::new(purpose, &self.state))));
    }

    fn confirm(&mut self, question: Confirmation) {
        self.panel = Some(Panel::Dialog(Dialog::Confirmation(question)));
    }

    fn show(&mut self, topic: TextTopic) {
        self.panel = Some(Panel::Text(TextPanel::new(topic)));
    }
}

/// Whether an action leaves the board and its run alone, apart from the view and the speed.
fn only_watches(action: Action) -> bool {
    use Action::{FullSpeed, Interrupt, Quit, Redraw, Suspend};
    match action {
        Action::Player(command) => command.only_changes_view_or_speed(),
        _ => matches!(action, FullSpeed | Redraw | Suspend | Quit | Interrupt),
    }
}
