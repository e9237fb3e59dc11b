//! The `#` lines: name, comments, position, generation and rule.

use num_bigint::BigInt;

use crate::Result;
use crate::format::text::Line;
use crate::format::{Document, extended};

#[derive(Default)]
pub struct Remarks<'a> {
    pub document: Document,
    pub position: Option<(BigInt, BigInt)>,
    pub rule: Option<Line<'a>>,
}

impl<'a> Remarks<'a> {
    pub fn add(&mut self, line: Line<'a>) -> Result<()> {
        let Some(remark) = line.text.trim().strip_prefix('#') else { return Ok(()) };
        let (tag, text) = remark.split_once([' ', '\t']).unwrap_or((remark, ""));
        match tag {
            extended::TAG => extended::read(
                Line { text, ..line },
                &mut self.position,
                &mut self.document.moment.generation,
            )?,
            "P" | "R" => match text.trim().split_once([' ', '\t']).and_then(extended::position) {
                // A `#CXRLE` position wins, wherever it stands.
                Some(position) => self.position = self.position.take().or(Some(position)),
                None if text.is_empty() => {}
                None if tag == "R" => self.rule = Some(Line { text, ..line }),
                None => return Err(line.fault("#P needs two whole numbers")),
            },
            "r" => self.rule = Some(Line { text, ..line }),
            _ => self.document.add_note(tag, text, remark),
        }
        Ok(())
    }
}
