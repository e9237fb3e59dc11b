//! The fields `Pos=x,y` and `Gen=n` of Golly's `#CXRLE` line. Plaintext and Life 1.06 carry them too, where the future
//! depends on them.

use num_bigint::{BigInt, BigUint};

use super::embedded_rule;
use super::text::{TextLine, number, strip_word};
use crate::base::limits::{NUMBER_DIGITS, TREE_DEPTH};
use crate::moment::Moment;
use crate::rule::spell_with_grid;
use crate::{Error, Result};

/// The tag of the line, which stands after the mark of a comment.
pub const TAG: &str = "CXRLE";

/// Sets the top-left corner and the generation, where the fields on a line give them.
pub fn read(fields: TextLine, corner: &mut Option<(BigInt, BigInt)>, generation: &mut BigUint) -> Result<()> {
    for field in fields.text.split_whitespace() {
        let fault = |needs| fields.fault(format!("{} needs {needs}", Error::excerpt(field)));
        if let Some(pair) = strip_word(field, "Pos=") {
            let given = pair.split_once(',').and_then(position);
            *corner = Some(given.ok_or_else(|| fault(format!("two whole numbers below 2^{TREE_DEPTH}")))?);
        } else if let Some(count) = strip_word(field, "Gen=") {
            *generation = number(&count.replace(',', "")).ok_or_else(|| {
                fault(format!("a whole number from 0 up, of at most {NUMBER_DIGITS} digits"))
            })?;
        }
    }
    Ok(())
}

pub fn position((x, y): (&str, &str)) -> Option<(BigInt, BigInt)> {
    let coordinate = |text| number::<BigInt>(text).filter(|value| value.bits() <= TREE_DEPTH.into());
    coordinate(x).zip(coordinate(y))
}

/// Spells the line behind this comment mark, or nothing if it would have no field.
pub fn line(mark: char, corner: Option<(&BigInt, &BigInt)>, generation: Option<&BigUint>) -> String {
    let corner = corner.map(|(x, y)| format!(" Pos={x},{y}"));
    let fields: String = corner.into_iter().chain(generation.map(|count| format!(" Gen={count}"))).collect();
    if fields.is_empty() { fields } else { format!("{mark}{TAG}{fields}\n") }
}

/// Spells the comments that state a moment's rule and board after `key`, and whatever else its future depends on.
pub fn rule_lines(moment: &Moment, mark: char, key: &str, corner: Option<(&BigInt, &BigInt)>) -> String {
    let spelled = spell_with_grid(&moment.rule, &moment.topology);
    let place = line(mark, corner, moment.is_in_odd_phase().then_some(&moment.generation));
    format!("{mark}{key} {spelled}\n{place}{}", embedded_rule::commented(&moment.rule, mark))
}
