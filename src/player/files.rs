//! Patterns coming in and going out: files, the gallery and the clipboard.

use super::Player;
use super::editing::Piece;
use super::round::Round;
use super::wire::{Message, Reply};
use crate::format::{self, Document, Format, Loaded};
use crate::moment::Moment;
use crate::placement::{Centring, Placement};
use crate::render::ImageFormat;
use crate::{Error, Result, library};

impl Player {
    pub(super) fn open_file(&mut self, bytes: &[u8]) -> Result<()> {
        self.open_loaded(format::read(bytes)?)
    }

    /// Starts a new round from a file that the front has read.
    pub fn open_loaded(&mut self, loaded: Loaded) -> Result<()> {
        self.end_gesture();
        let placement = Placement { centring: Centring::Everywhere, ..Placement::default() };
        let Loaded { document, warnings, view, .. } = placement.place(loaded);
        if let Some(view) = view {
            return self.open_link(document, view);
        }
        self.open(document)?;
        warnings.into_iter().for_each(|warning| self.tell(warning));
        Ok(())
    }

    pub(super) fn open_built_in(&mut self, id: &str) -> Result<()> {
        self.open_loaded(Loaded { document: library::find(id)?.document(), ..Loaded::default() })
    }

    fn open(&mut self, document: Document) -> Result<()> {
        self.begin_round(Round::new(document, None))?;
        self.randomizer.fills_screen = false;
        self.stop();
        self.fit();
        Ok(())
    }

    pub(super) fn pick_up_built_in(&mut self, id: &str) -> Result<()> {
        let cells = library::find(id)?.document().moment.pattern;
        if let Some(outline) = cells.bounds() {
            self.pick_up(Piece { cells, outline });
        }
        Ok(())
    }

    pub(super) fn paste_text(&mut self, text: &str) -> Result<()> {
        // A system clipboard may change the line ends.
        let is_own = |copied: &[u8]| text.bytes().filter(|&byte| byte != b'\r').eq(copied.iter().copied());
        match &self.editor.clipboard {
            Some((_, copied)) if is_own(copied) => self.paste(),
            _ => self.open_file(text.as_bytes()),
        }
    }

    /// Copies the selection, or the whole board with its grid and notes.
    pub(super) fn copy(&mut self) -> Result<()> {
        let piece = self.selected_or_all().ok_or_else(|| Error::invalid("there is nothing to copy"))?;
        let mut document = self.simulation.round().document();
        if self.editor.selection.is_some() {
            let pattern = piece.cells.moved_to(&0.into(), &0.into());
            document =
                Document::untitled(Moment { pattern, rule: document.moment.rule, ..Moment::default() });
        }
        let text = format::write_exactly(&document)?;
        self.editor.clipboard = Some((piece, text.clone()));
        self.outbox.push(Message { reply: Reply::Copied, payload: text });
        Ok(())
    }

    pub(super) fn export(&mut self, id: &str) -> Result<()> {
        if let Some(format) = ImageFormat::from_extension(id) {
            self.export_picture(format);
            return Ok(());
        }
        let format = Format::from_extension(id)
            .ok_or_else(|| Error::invalid(format!("unknown format \"{}\"", Error::excerpt(id))))?;
        let document = self.simulation.round().document();
        let (payload, warnings) = format::write_to_memory(&document, format)?;
        warnings.into_iter().for_each(|warning| self.tell(warning));
        let reply =
            Reply::File { name: file_name(&document, format.extension()), media_type: "text/plain".into() };
        self.outbox.push(Message { reply, payload });
        Ok(())
    }
}

/// The pattern's name, cut down to what is safe in any file system.
pub(super) fn file_name(document: &Document, extension: &str) -> String {
    let name = document.name.as_deref().unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join("-").chars().take(60).collect();
    format!("{}.{extension}", if stem.is_empty() { "pattern" } else { &stem })
}
