//! Making links, and opening them.

use super::Player;
use super::round::Round;
use super::wire::Reply;
use crate::Result;
use crate::format::link::{self, LinkedView};
use crate::format::{Document, Format};

impl Player {
    /// The view's width and height in CSS pixels.
    fn screen(&self) -> [u32; 2] {
        let viewport = self.view.camera.viewport();
        [viewport.width, viewport.height].map(|side| (f64::from(side) / viewport.density).ceil() as u32)
    }

    pub(super) fn share(&mut self) -> Result<()> {
        let view = LinkedView { stored: self.stored_view(), screen: self.screen() };
        let document = self.simulation.round().document();
        let reply = match link::write(&document, &view)? {
            Some(fragment) => Reply::Link { fragment },
            None => Reply::TooLargeToLink { format: Format::exact_for(&document).extension() },
        };
        self.outbox.push(reply.into());
        Ok(())
    }

    pub(super) fn open_link(
        &mut self,
        document: Document,
        LinkedView { stored, screen }: LinkedView,
    ) -> Result<()> {
        // A smaller screen zooms out until it shows all that the sender saw.
        let shares =
            self.screen().into_iter().zip(screen).map(|(own, sent)| f64::from(own) / f64::from(sent));
        let zoom = stored.zoom + shares.fold(1.0, f64::min).log2();
        self.take_over(Round::new(document, stored.window()?), stored.centre()?, zoom)?;
        self.outbox.push(Reply::LinkOpened { revision: self.revision }.into());
        Ok(())
    }
}
