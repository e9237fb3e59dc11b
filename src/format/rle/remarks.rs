//! The `#` lines: name, comments, position, generation and rule.

use num_bigint::BigInt;

use crate::format::Document;
use crate::format::text::{Line, number, strip_word};
use crate::limits::{NUMBER_DIGITS, TREE_DEPTH};
use crate::{Error, Result};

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
            "CXRLE" => text.split_whitespace().try_for_each(|field| self.add_field(field, line))?,
            "P" | "R" => match text.trim().split_once([' ', '\t']).and_then(position) {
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

    fn add_field(&mut self, field: &str, line: Line) -> Result<()> {
        let fault = |needs| line.fault(format!("{} needs {needs}", Error::excerpt(field)));
        if let Some(pair) = strip_word(field, "Pos=") {
            let corner = pair.split_once(',').and_then(position);
            self.position =
                Some(corner.ok_or_else(|| fault(format!("two whole numbers below 2^{TREE_DEPTH}")))?);
        } else if let Some(count) = strip_word(field, "Gen=") {
            self.document.moment.generation = number(&count.replace(',', "")).ok_or_else(|| {
                fault(format!("a whole number from 0 up, of at most {NUMBER_DIGITS} digits"))
            })?;
        }
        Ok(())
    }
}

fn position((x, y): (&str, &str)) -> Option<(BigInt, BigInt)> {
    let coordinate = |text| number::<BigInt>(text).filter(|value| value.bits() <= TREE_DEPTH.into());
    coordinate(x).zip(coordinate(y))
}
