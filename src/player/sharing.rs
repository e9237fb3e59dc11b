//! Making links, and opening them.

use super::Player;
use super::challenges::ChallengeAttempt;
use super::view::BoardView;
use super::wire::{Author, Message, Reply};
use super::workbench::{Change, Round};
use crate::Result;
use crate::format::link::{self, LinkHeader};
use crate::format::write_exactly;

/// Returns the `link` reply for a round, or `None` if the round is too large for one.
pub fn link(round: &Round, view: &BoardView) -> Result<Option<Message>> {
    let document = round.document();
    let challenge = round.attempt.as_ref().map(ChallengeAttempt::stored).transpose()?;
    let header = LinkHeader { view: view.stored(round), screen: view.css_size(), challenge };
    let Some(fragment) = link::write(&document, &header)? else { return Ok(None) };
    let is_answer = round.attempt.as_ref().is_some_and(|attempt| attempt.author == Author::Sender);
    let reply = Reply::Link { fragment, generation: round.now.generation.to_string(), is_answer };
    Ok(Some(Message::new(reply, write_exactly(&document)?)))
}

impl Player {
    /// Puts the round of a link on the board, with the link's window and its view or its challenge.
    pub(super) fn open_link(&mut self, round: Round, header: &LinkHeader) -> Result<Message> {
        let Self { bench, view, .. } = self;
        let LinkHeader { view: stored, screen, challenge } = header;
        let (window, centre) = (stored.window()?, stored.centre()?);
        let attempt = challenge
            .as_ref()
            .map(ChallengeAttempt::read)
            .transpose()
            .map_err(|error| error.within("the link"))?;
        if attempt.is_some() {
            // A challenge is shown in its own drawing area, whatever the sender saw.
            bench.commit(Round { window, attempt, ..round }, Change::Open)?;
        } else {
            bench.commit(Round { window, ..round }, Change::Resume)?;
            // A smaller screen zooms out until it shows all that the sender saw.
            let shares =
                view.css_size().into_iter().zip(screen).map(|(own, &sent)| f64::from(own) / f64::from(sent));
            view.aim_at(centre, stored.zoom + shares.fold(1.0, f64::min).log2(), stored.is_fitted);
        }
        Ok(Reply::LinkOpened { revision: bench.revision() }.into())
    }
}
