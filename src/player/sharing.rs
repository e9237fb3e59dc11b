//! Making links, and opening them.

use super::view::View;
use super::wire::{Message, Reply};
use super::workbench::{Change, Round, Workbench};
use crate::Result;
use crate::format::link::{self, LinkedView};
use crate::format::{Format, write_exactly};

pub fn share(round: &Round, view: &View) -> Result<Message> {
    let document = round.document();
    let linked_view = LinkedView { stored: view.stored(round), screen: view.css_size() };
    Ok(match link::write(&document, &linked_view)? {
        Some(fragment) => Message { reply: Reply::Link { fragment }, payload: write_exactly(&document)? },
        None => Reply::TooLargeToLink { format: Format::exact_for(&document).extension() }.into(),
    })
}

pub fn open(
    round: Round,
    LinkedView { stored, screen }: &LinkedView,
    bench: &mut Workbench,
    view: &mut View,
) -> Result<Message> {
    let (window, centre) = (stored.window()?, stored.centre()?);
    bench.commit(Round { window, ..round }, Change::Resume)?;
    // A smaller screen zooms out until it shows all that the sender saw.
    let shares = view.css_size().into_iter().zip(screen).map(|(own, &sent)| f64::from(own) / f64::from(sent));
    view.aim_at(centre, stored.zoom + shares.fold(1.0, f64::min).log2());
    Ok(Reply::LinkOpened { revision: bench.revision() }.into())
}
