//! Small pictures for menus.

use super::wire::Sketch;
use crate::cells::PixelGrid;
use crate::moment::Moment;
use crate::picture::{Shading, Theme, palette, shade};

/// Larger patterns are shrunk for their thumbnails.
const THUMBNAIL_SIDE: u8 = 96;
/// The letters that stand for the colours of a sketch. Any further colours share the last letter.
const LETTERS: std::ops::RangeInclusive<u8> = b'O'..=b'~';

/// Draws part of a board, in the colours of its rule if that has any.
pub fn sketch(moment: &Moment, pixel_grid: &PixelGrid) -> Sketch {
    let has_colours = moment.rule.colours().is_some();
    let mut used = vec![shade::DEAD];
    let mut letter = |shade: &u8| {
        let shade = if has_colours { *shade } else { (*shade).min(1) };
        if !used.contains(&shade) && used.len() <= LETTERS.len() {
            used.push(shade);
        }
        match used.iter().position(|&known| known == shade).unwrap_or(LETTERS.len()) {
            0 => '.',
            place => char::from(LETTERS.start() + place as u8 - 1),
        }
    };
    let shades = Shading::default().draw(moment, pixel_grid, Theme::Plain);
    let rows = shades.chunks(pixel_grid.width).map(|row| row.iter().map(&mut letter).collect()).collect();
    let palette = has_colours.then(|| palette(&moment.rule, Theme::Plain, true, 0.0));
    let colours = palette.map(|palette| used.iter().map(|&shade| palette[usize::from(shade)]).collect());
    Sketch { rows, colours: colours.unwrap_or_default() }
}

/// Draws all the cells that are not empty.
pub fn thumbnail(moment: &Moment) -> Sketch {
    let Some(bounds) = moment.cells.bounds() else { return Sketch::default() };
    let shrink = (((&bounds.width).max(&bounds.height) - 1u8) / THUMBNAIL_SIDE).bits() as u32;
    let [width, height] =
        [bounds.width, bounds.height].map(|cells| usize::try_from((cells - 1u8) >> shrink).unwrap_or(0) + 1);
    sketch(moment, &PixelGrid { x: bounds.x, y: bounds.y, shrink, width, height })
}
