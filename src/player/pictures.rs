//! Pictures being drawn. Each is of the board as it was when asked for, so the game goes on meanwhile.

use std::collections::VecDeque;

use super::files::file_name;
use super::view::View;
use super::wire::{Message, Reply, Scope, Task};
use super::workbench::Workbench;
use crate::analysis::job::Job;
use crate::cells::Rect;
use crate::render::{ImageFormat, Recipe, render_after};
use crate::universe::Settings;
use crate::{Error, Result};

const MOST_WAITING: usize = 16;

/// Each with its label, in the order asked for. Only the first is worked on.
#[derive(Default)]
pub struct Pictures(VecDeque<(String, Job<Result<Message>>)>);

impl Pictures {
    /// Queues a picture in the colours on the screen, with its ages or trails.
    pub fn add(
        &mut self,
        (format, scope): (ImageFormat, Option<Scope>),
        selection: Option<&Rect>,
        bench: &mut Workbench,
        view: &View,
    ) -> Result<()> {
        if self.0.len() == MOST_WAITING {
            return Err(Error::limit(format!("{MOST_WAITING} pictures are waiting to be drawn already")));
        }
        // The board's own engine keeps its memory.
        let settings = Settings { memory: bench.settings().memory / 2, ..bench.settings() };
        let round = bench.finished_round();
        let scope = scope.unwrap_or(if selection.is_some() { Scope::Selection } else { Scope::Board });
        let (area, subject) = match scope {
            // The picture finds the cells on a vast board by itself.
            Scope::Board if round.now.topology.is_vast() => (None, "board"),
            Scope::Board => (round.window.clone().map(|window| round.area(window)), "board"),
            Scope::View => (Some(view.camera().lens().visible()), "view"),
            Scope::Selection => (
                Some(selection.cloned().ok_or_else(|| Error::invalid("select some cells first"))?),
                "selection",
            ),
        };
        let recipe = Recipe { area, theme: view.look.theme, dark: view.look.dark, ..Recipe::new(format) };
        let (document, extension) = (round.document(), format.extension());
        let name = file_name(&document, (scope != Scope::Board).then_some(subject), extension);
        let reply = Reply::File { name, media_type: format.media_type().into() };
        let past = view.past_shown_from(&round.now.generation).and_then(|first| round.rerun_from(first));
        let job =
            render_after(past, document, recipe, settings).map(|image| Ok(Message::new(reply, image?.bytes)));
        self.0.push_back((format!("Drawing the {subject} as {}", extension.to_uppercase()), job));
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        !self.0.is_empty()
    }

    /// Gives up the one being drawn.
    pub fn cancel(&mut self) {
        self.0.pop_front();
    }

    /// Does one slice, and gives a file once there is one.
    pub fn work(&mut self) -> Option<Result<Message>> {
        self.0.front_mut()?.1.work().inspect(|_| self.cancel())
    }

    pub fn task(&self) -> Option<Task> {
        let (label, job) = self.0.front()?;
        let waiting = self.0.len() - 1;
        let label = if waiting == 0 { label.clone() } else { format!("{label}, and {waiting} more") };
        Some(Task { label, progress: job.progress() })
    }
}
