//! The board as a picture to download.

use std::time::Duration;

use super::Player;
use super::files::file_name;
use super::side_job::SideJob;
use super::wire::{Message, Reply, Task};
use crate::Result;
use crate::analysis::job::Job;
use crate::render::{Image, ImageFormat, Recipe, render};

struct Picturing {
    job: Job<Result<Image>>,
    name: String,
    format: ImageFormat,
}

impl Player {
    /// Draws the selection, or else the board, in the colours on the screen.
    pub(super) fn export_picture(&mut self, format: ImageFormat) {
        let round = self.simulation.round();
        let (document, window) = (round.document(), round.window.clone().map(|window| round.area(window)));
        let (area, look) = (self.editor.selection.clone().or(window), &self.view.look);
        let recipe = Recipe { area, theme: look.theme, dark: look.dark, ..Recipe::new(format) };
        let name = file_name(&document, format.extension());
        let job = render(document, recipe, self.simulation.settings());
        self.start_side_job(Picturing { job, name, format });
    }
}

impl SideJob for Picturing {
    fn work(&mut self, _: &dyn Fn() -> Duration) -> Result<Option<Message>> {
        Ok(self.job.work().transpose()?.map(|image| Message {
            reply: Reply::File { name: self.name.clone(), media_type: self.format.media_type().into() },
            payload: image.bytes,
        }))
    }

    fn task(&self) -> Task {
        Task { label: format!("Drawing {}", self.name), progress: self.job.progress() }
    }
}
