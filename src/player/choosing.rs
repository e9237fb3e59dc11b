//! Letting the user choose among the patterns of one file or paste.

use std::sync::Arc;

use super::opening::IncomingPattern;
use super::wire::{Message, Reply, UploadPurpose};
use super::{Player, Replies};
use crate::format::{Collection, Loaded, ReadOptions};
use crate::storage::OpenFile;
use crate::{Error, Result};

/// A function that reads the pattern with a name or number.
type ReadChosen = dyn Fn(&str, ReadOptions) -> Result<Loaded> + Send + Sync;

/// The patterns of one file, as they are offered to the user.
#[derive(Clone)]
pub struct PatternChoice {
    names: Vec<String>,
    read: Arc<ReadChosen>,
    /// What is done with the pattern that is chosen.
    purpose: UploadPurpose,
}

impl PatternChoice {
    pub(super) fn of(collection: Collection, purpose: UploadPurpose) -> Self {
        let names = collection.names().map(String::from).collect();
        let read =
            Arc::new(move |wanted: &str, reading: ReadOptions| collection.read_wanted(Some(wanted), reading));
        Self { names, read, purpose }
    }

    /// Makes the choice of a file that has been listed, if that has several patterns.
    pub fn in_file(file: OpenFile) -> Option<Self> {
        let names = file.names()?;
        let read = Arc::new(move |wanted: &str, reading: ReadOptions| file.take(Some(wanted), reading));
        Some(Self { names, read, purpose: UploadPurpose::Open })
    }
}

impl Player {
    /// Keeps a choice until another comes, and returns the reply that offers it.
    pub(super) fn offer(&mut self, choice: PatternChoice) -> Message {
        let reply = Reply::Choice { names: choice.names.clone() };
        self.choice = Some(choice);
        reply.into()
    }

    /// Opens or pastes the pattern with this name or number.
    pub(super) fn choose(&mut self, wanted: &str) -> Replies {
        let choice =
            self.choice.as_ref().ok_or_else(|| Error::invalid("open a file of several patterns first"))?;
        let loaded = (choice.read)(wanted, self.bench.reading())?;
        if choice.purpose != UploadPurpose::Paste {
            return self.open(IncomingPattern::file(loaded));
        }
        let (before, replies) = (self.bench.round().id, self.paste(loaded)?);
        // Once one has opened, the next choice is meant to take its place.
        if let Some(choice) = self.choice.as_mut().filter(|_| self.bench.round().id != before) {
            choice.purpose = UploadPurpose::Open;
        }
        Ok(replies)
    }
}
