//! Drawing pictures of the board, as tasks. Each shows the board as it was when the picture was asked for.

use super::Player;
use super::files::file_name;
use super::tasks::{PICTURE, Task};
use super::wire::{Message, Reply, Scope};
use crate::render::{ImageFormat, RenderOptions, render_after};
use crate::universe::Settings;
use crate::{Error, Result};

const MOST_WAITING: usize = 16;

impl Player {
    /// Queues a picture in the colours on the screen, with its ages or trails.
    pub(super) fn draw_picture(&mut self, format: ImageFormat, scope: Option<Scope>) -> Result<()> {
        let Self { bench, view, editor, tasks, .. } = self;
        if tasks.count(&PICTURE) == MOST_WAITING {
            return Err(Error::limit(format!("{MOST_WAITING} pictures are waiting to be drawn already")));
        }
        // The board's own engine keeps its memory.
        let settings = Settings { memory: bench.settings().memory / 2, ..bench.settings() };
        let round = bench.finished_round();
        let scope = scope.unwrap_or(if editor.selection.is_some() { Scope::Selection } else { Scope::Board });
        let (area, subject) = match scope {
            // The picture finds the cells on a vast board by itself.
            Scope::Board if round.now.topology.is_vast() => (None, "board"),
            Scope::Board => (round.window.clone().map(|window| round.area(window)), "board"),
            Scope::View => (Some(view.camera().projection().visible()), "view"),
            Scope::Selection => (Some(editor.selected()?.outline), "selection"),
        };
        let options = RenderOptions {
            area,
            theme: view.appearance.theme,
            dark: view.appearance.dark,
            ..RenderOptions::new(format)
        };
        let (document, extension) = (round.document(), format.extension());
        let name = file_name(&document, (scope != Scope::Board).then_some(subject), extension);
        let reply = Reply::File { name, media_type: format.media_type().into() };
        let past = view.past_shown_from(&round.now.generation).and_then(|first| round.rerun_from(first));
        let label = format!("Drawing the {subject} as {}", extension.to_uppercase());
        let job = render_after(past, document, options, settings);
        self.start_task(Task::new(&PICTURE, &label, job, |_, image| {
            Ok(vec![Message::new(reply, image?.bytes)])
        }));
        Ok(())
    }
}
