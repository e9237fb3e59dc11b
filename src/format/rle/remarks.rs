//! Reads the `#` lines of RLE: its name, comments, position, generation and rule.

use num_bigint::BigInt;

use crate::Result;
use crate::format::text::{TextLine, split_tag};
use crate::format::{Document, extended};

/// What the `#` lines of an RLE file have said so far.
#[derive(Default)]
pub struct RleRemarks<'a> {
    pub document: Document,
    pub position: Option<(BigInt, BigInt)>,
    pub rule: Option<TextLine<'a>>,
}

impl<'a> RleRemarks<'a> {
    pub fn add(&mut self, line: TextLine<'a>) -> Result<()> {
        let Some(remark) = line.text.trim().strip_prefix('#') else { return Ok(()) };
        let (tag, text) = split_tag(remark);
        let (fields, generation) = (TextLine { text, ..line }, &mut self.document.moment.generation);
        match tag {
            extended::TAG => extended::read(fields, &mut self.position, generation)?,
            "P" | "R" => match text.trim().split_once([' ', '\t']).and_then(extended::position) {
                // A `#CXRLE` position wins, wherever it stands.
                Some(position) => self.position = self.position.take().or(Some(position)),
                None if text.is_empty() => {}
                None if tag == "R" => self.rule = Some(fields),
                None => return Err(line.fault("#P needs two whole numbers")),
            },
            "r" => self.rule = Some(fields),
            _ => self.document.add_note(remark),
        }
        Ok(())
    }
}
