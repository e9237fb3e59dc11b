//! Cells as characters that look square, at the largest scale that fits.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect as Area, Size};
use ratatui::style::Color;
use ratatui::symbols::braille::BRAILLE;

use super::playback::Picture;
use crate::pattern::{Rect, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Glyphs {
    /// Two characters to a pixel.
    Blocks,
    /// Two pixels to a character, one above the other.
    HalfBlocks,
    /// Two by four pixels to a character.
    Braille,
}

impl Glyphs {
    /// The largest glyphs that show every cell of `area` in `room`, or else the smallest.
    pub fn for_area(area: &Rect, room: Size) -> Self {
        let fits = |glyphs: &Self| {
            let (width, height) = glyphs.pixels_in(room);
            area.width <= width.into() && area.height <= height.into()
        };
        [Self::Blocks, Self::HalfBlocks].into_iter().find(fits).unwrap_or(Self::Braille)
    }

    pub fn pixels_in(self, room: Size) -> (usize, usize) {
        let (columns, rows) = (usize::from(room.width), usize::from(room.height));
        match self {
            Self::Blocks => (columns / 2, rows),
            Self::HalfBlocks => (columns, rows * 2),
            Self::Braille => (columns * 2, rows * 4),
        }
    }

    pub fn size_of(self, view: &View) -> Size {
        let (columns, rows) = match self {
            Self::Blocks => (view.width * 2, view.height),
            Self::HalfBlocks => (view.width, view.height.div_ceil(2)),
            Self::Braille => (view.width.div_ceil(2), view.height.div_ceil(4)),
        };
        Size::new(columns as u16, rows as u16)
    }

    pub fn paint(self, picture: &Picture, area: Area, buffer: &mut Buffer) {
        let View { width, height, .. } = picture.view;
        let alive =
            |x: usize, y: usize| usize::from(x < width && y < height && picture.pixels[y * width + x] != 0);
        for place in area.positions() {
            let (x, y) = (usize::from(place.x - area.x), usize::from(place.y - area.y));
            let glyph = match self {
                Self::Blocks => [' ', '█'][alive(x / 2, y)],
                Self::HalfBlocks => [' ', '▀', '▄', '█'][alive(x, 2 * y) + 2 * alive(x, 2 * y + 1)],
                Self::Braille => match (0..8).map(|dot| alive(2 * x + dot % 2, 4 * y + dot / 2) << dot).sum()
                {
                    0 => ' ',
                    dots => BRAILLE[dots],
                },
            };
            buffer[place].set_char(glyph).set_fg(Color::Green);
        }
    }
}

/// The most detailed view of `area` that takes at most `width` by `height` pixels.
pub fn view_within(area: &Rect, width: usize, height: usize) -> View {
    let pixels = |cells: &BigUint, shrink: u32| {
        ((cells - 1u8) >> shrink).to_usize().map_or(usize::MAX, |last| last.saturating_add(1))
    };
    let mut shrink = 0;
    while pixels(&area.width, shrink) > width.max(1) || pixels(&area.height, shrink) > height.max(1) {
        shrink += 1;
    }
    let (width, height) = (pixels(&area.width, shrink), pixels(&area.height, shrink));
    View { x: area.x.clone(), y: area.y.clone(), shrink, width, height }
}

/// `view` grown about its centre to `width` by `height` pixels.
pub fn widened(view: View, width: usize, height: usize) -> View {
    let (width, height) = (width.max(view.width), height.max(view.height));
    let margin = |pixels: usize| BigInt::from(pixels / 2) << view.shrink;
    let (x, y) = (&view.x - margin(width - view.width), &view.y - margin(height - view.height));
    View { x, y, width, height, ..view }
}

/// An area of this size in which `bounds` sits as a centred pattern does on a board.
pub fn centred_on(bounds: &Rect, width: BigUint, height: BigUint) -> Rect {
    let (area, centred) =
        (Rect::centred(width, height), Rect::centred(bounds.width.clone(), bounds.height.clone()));
    Rect { x: area.x + &bounds.x - centred.x, y: area.y + &bounds.y - centred.y, ..area }
}
