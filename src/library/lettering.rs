//! Words as cells, in a font five cells high. The PATTERN `text:HELLO` names them.

use crate::base::limits::LETTERED_SYMBOLS;
use crate::base::text::{grouped, printable};
use crate::cells::{Cells, CellsBuilder};
use crate::format::Document;
use crate::{Error, Result};

const LINE_PITCH: usize = 7;

/// Each symbol with its rows, from the top.
#[rustfmt::skip]
const FONT: [(char, &str); 59] = [
    ('A', ".OO. O..O OOOO O..O O..O"), ('B', "OOO. O..O OOO. O..O OOO."), ('C', ".OOO O... O... O... .OOO"),
    ('D', "OOO. O..O O..O O..O OOO."), ('E', "OOO O.. OOO O.. OOO"), ('F', "OOO O.. OOO O.. O.."),
    ('G', ".OOO O... O.OO O..O .OOO"), ('H', "O..O O..O OOOO O..O O..O"), ('I', "OOO .O. .O. .O. OOO"),
    ('J', "...O ...O ...O O..O .OO."), ('K', "O..O O.O. OO.. O.O. O..O"), ('L', "O.. O.. O.. O.. OOO"),
    ('M', "O...O OO.OO O.O.O O...O O...O"), ('N', "O..O OO.O O.OO O..O O..O"), ('O', ".OO. O..O O..O O..O .OO."),
    ('P', "OOO. O..O OOO. O... O..."), ('Q', ".OO. O..O O..O O.O. .O.O"), ('R', "OOO. O..O OOO. O.O. O..O"),
    ('S', ".OOO O... .OO. ...O OOO."), ('T', "OOO .O. .O. .O. .O."), ('U', "O..O O..O O..O O..O .OO."),
    ('V', "O...O O...O O...O .O.O. ..O.."), ('W', "O...O O...O O.O.O O.O.O .O.O."),
    ('X', "O...O .O.O. ..O.. .O.O. O...O"), ('Y', "O...O .O.O. ..O.. ..O.. ..O.."), ('Z', "OOOO ...O .OO. O... OOOO"),
    ('0', "OOO O.O O.O O.O OOO"), ('1', ".O. OO. .O. .O. OOO"), ('2', "OO. ..O .O. O.. OOO"),
    ('3', "OO. ..O .O. ..O OO."), ('4', "O.O O.O OOO ..O ..O"), ('5', "OOO O.. OO. ..O OO."),
    ('6', ".OO O.. OOO O.O OOO"), ('7', "OOO ..O .O. .O. .O."), ('8', "OOO O.O OOO O.O OOO"),
    ('9', "OOO O.O OOO ..O OO."), (' ', ".. .. .. .. .."), ('.', ". . . . O"), (',', ".. .. .. .O O."),
    ('!', "O O O . O"), ('?', "OO. ..O .O. ... .O."), ('\'', "O O . . ."), ('’', "O O . . ."),
    ('"', "O.O O.O ... ... ..."), (':', ". O . O ."), (';', ".. .O .. .O O."), ('-', "... ... OOO ... ..."),
    ('+', "... .O. OOO .O. ..."), ('=', "... OOO ... OOO ..."), ('*', "... O.O .O. O.O ..."),
    ('/', "..O ..O .O. O.. O.."), ('(', ".O O. O. O. .O"), (')', "O. .O .O .O O."), ('<', "..O .O. O.. .O. ..O"),
    ('>', "O.. .O. ..O .O. O.."), ('_', "... ... ... ... OOO"), ('#', ".O.O. OOOOO .O.O. OOOOO .O.O."),
    ('&', ".O... O.O.. .OO.O O..O. .OO.O"), ('♥', ".O.O. OOOOO OOOOO .OOO. ..O.."),
];

/// Returns the words, if a text has the form `text:WORDS`.
pub fn words_of(text: &str) -> Option<&str> {
    text.strip_prefix("text:")
}

/// Writes words in capitals, with their first at the origin.
pub fn document(words: &str) -> Result<Document> {
    Ok(Document { name: Some(printable(words.trim())), ..Document::untitled(cells(words.trim())?) })
}

fn cells(words: &str) -> Result<Cells> {
    if words.is_empty() {
        return Err(Error::invalid("there are no words to write, as in text:HELLO"));
    }
    if words.chars().count() > LETTERED_SYMBOLS {
        return Err(Error::limit(format!("a text has at most {} symbols", grouped(LETTERED_SYMBOLS))));
    }
    let mut cells = CellsBuilder::default();
    for (top, line) in (0..).step_by(LINE_PITCH).zip(words.lines()) {
        let mut left = 0;
        // A phone's keyboard types a heart as another symbol, with a mark after it that asks for colour.
        for symbol in line.replace('❤', "♥").replace('\u{fe0f}', "").chars() {
            let rows = glyph(symbol)?.split(' ');
            for (y, row) in (top..).zip(rows.clone()) {
                let bits = row.bytes().rev().fold(0, |bits, cell| bits << 1 | u64::from(cell == b'O'));
                cells.add_bits(left, y, bits)?;
            }
            left += rows.map(str::len).max().unwrap_or(0) as i64 + 1;
        }
    }
    Ok(cells.build())
}

fn glyph(symbol: char) -> Result<&'static str> {
    let found = FONT.iter().find(|(known, _)| *known == symbol.to_ascii_uppercase());
    found.map(|(_, rows)| *rows).ok_or_else(|| {
        let marks: String = FONT.iter().map(|(known, _)| *known).filter(char::is_ascii_punctuation).collect();
        let symbol = symbol.escape_debug();
        Error::invalid(format!("the font has no `{symbol}`; it has A to Z, 0 to 9, ♥ and {marks}"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_glyph_is_a_rectangle_of_five_rows_and_only_the_apostrophes_look_alike() {
        for (symbol, rows) in FONT {
            let widths: Vec<usize> = rows.split(' ').map(str::len).collect();
            assert_eq!(widths, [widths[0]; 5], "{symbol}");
            assert_eq!(
                FONT.iter().filter(|(_, other)| *other == rows).count(),
                1 + usize::from("'’".contains(symbol))
            );
        }
    }

    #[test]
    fn words_are_written_in_capitals_and_lines() {
        let written = |words| crate::format::rle_line(&cells(words).unwrap()).unwrap();
        assert_eq!(written("Hi"), "o2bob3o$o2bo2bo$4o2bo$o2bo2bo$o2bob3o!");
        assert_eq!(written("t\r\n."), "3o$bo$bo$bo$bo7$o!");
        assert_eq!(written("❤\u{fe0f}"), written("♥"));
        assert!(document("Zoë").unwrap_err().to_string().contains("no `ë`"));
        assert!(document(" ").unwrap_err().to_string().contains("no words"));
    }
}
