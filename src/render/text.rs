//! Text in pictures: the letters of bitmaps, and the spelling of SVG.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::base::text::printable;
use crate::picture::Colour;

pub const LETTER_WIDTH: usize = get_raster_width(FontWeight::Regular, RasterHeight::Size16);
pub const LINE_HEIGHT: usize = 16;
/// The pixels of clear ground on either side of a label.
const PADDING: usize = 2;

/// Returns how much of each pixel a letter covers, row by row. A letter that the font lacks is a question mark.
pub fn glyph(letter: char) -> Vec<Vec<u8>> {
    let letter = match letter {
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '–' | '—' | '−' => '-',
        other => other,
    };
    let raster = |letter| get_raster(letter, FontWeight::Regular, RasterHeight::Size16);
    let found = raster(letter).or_else(|| raster('?'));
    found.iter().flat_map(|letter| letter.rows()).map(|row| row.to_vec()).collect()
}

/// Returns the width and the height of a label with these lines, in pixels.
pub fn size_of_label(lines: &[String]) -> [usize; 2] {
    let letters = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
    [letters * LETTER_WIDTH + 2 * PADDING, lines.len() * LINE_HEIGHT]
}

/// Returns the colour of a pixel that ink covers by so many 255ths.
pub fn blend(under: Colour, over: Colour, cover: u8) -> Colour {
    let cover = u16::from(cover);
    std::array::from_fn(|i| ((u16::from(under[i]) * (255 - cover) + u16::from(over[i]) * cover) / 255) as u8)
}

pub fn hexadecimal([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes text so that XML shows it as it is. XML has no way to write control characters, U+FFFE or U+FFFF.
pub fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
