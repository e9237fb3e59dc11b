//! Draws a pattern's labels over its cells. They have one size, whatever the scale.

use num_traits::ToPrimitive;

use super::framing::{FrameView, Framing};
use super::hexagons;
use super::text::{LETTER_WIDTH, LINE_HEIGHT, blend, escaped, glyph, hexadecimal, size_of_label};
use crate::base::numbers::as_float;
use crate::format::script::Label;
use crate::moment::Moment;
use crate::picture::{Colour, shade};

/// The shades of a label's ink, from faint to full. They are those of the editors' marks, which no picture has.
const INKS: [u8; 3] = [shade::ABOUT_TO_BE_BORN, shade::ABOUT_TO_DIE, shade::STAMP];

/// A label in one frame.
pub struct PlacedLabel {
    /// The left and top of the label's box, in pixels.
    corner: [i64; 2],
    size: [usize; 2],
    lines: Vec<String>,
}

/// Places the labels that show in a frame. One that would cover an earlier one goes just above or below its place, or
/// else is left out.
pub fn placed(labels: &[Label], now: &Moment, framing: &Framing, view: &FrameView) -> Vec<PlacedLabel> {
    let (generation, grid, scale) =
        (as_float(&now.generation), &view.pixel_grid, framing.scale.pixels as f64);
    let (first, cut) =
        ([&grid.x, &grid.y].map(|at| at.to_f64().unwrap_or(f64::MAX)), [view.cut.0, view.cut.1]);
    let mut placed = Vec::<PlacedLabel>::new();
    for (label, place) in labels.iter().filter_map(|label| Some((label, label.place_at(generation)?))) {
        let squares = [0, 1].map(|axis| {
            (place[axis] + 0.5 - first[axis]) / f64::from(grid.shrink).exp2() - cut[axis] as f64 / scale
        });
        let middle = if framing.is_hexagonal { hexagons::place_in(framing, squares) } else { squares };
        let lines = label.lines(generation);
        let (size, room) = (size_of_label(&lines), [framing.width(), framing.height()]);
        if (0..2).any(|axis| !(0.0..=room[axis] as f64).contains(&(middle[axis] * scale))) {
            continue;
        }
        let corner = [0, 1].map(|axis| (middle[axis] * scale - size[axis] as f64 / 2.0).round() as i64);
        let overlaps = |corner: [i64; 2], other: &PlacedLabel| {
            (0..2).all(|axis| {
                corner[axis] < other.corner[axis] + other.size[axis] as i64
                    && other.corner[axis] < corner[axis] + size[axis] as i64
            })
        };
        let mut corners = [0, -1, 1].into_iter().map(|lines| [corner[0], corner[1] + lines * size[1] as i64]);
        let free = corners.find(|&corner| !placed.iter().any(|other| overlaps(corner, other)));
        placed.extend(free.map(|corner| PlacedLabel { corner, size, lines }));
    }
    placed
}

impl PlacedLabel {
    /// Draws the label, on a patch of clear ground, into rows of shades.
    pub fn draw(&self, pixels: &mut [u8], width: usize) {
        let height = pixels.len() / width;
        let mut set = |x: usize, y: usize, shade: u8| {
            let [x, y] = [self.corner[0] + x as i64, self.corner[1] + y as i64].map(usize::try_from);
            if let (Ok(x), Ok(y)) = (x, y)
                && x < width
                && y < height
            {
                pixels[y * width + x] = shade;
            }
        };
        (0..self.size[1]).for_each(|y| (0..self.size[0]).for_each(|x| set(x, y, shade::DEAD)));
        for (line, text) in self.lines.iter().enumerate() {
            let left = (self.size[0] - text.chars().count() * LETTER_WIDTH) / 2;
            for (place, letter) in text.chars().enumerate() {
                for (y, covers) in (line * LINE_HEIGHT..).zip(glyph(letter)) {
                    for (x, cover) in (left + place * LETTER_WIDTH..).zip(covers) {
                        if let strength @ 1.. = (usize::from(cover) * INKS.len() + 160) / 255 {
                            set(x, y, INKS[strength - 1]);
                        }
                    }
                }
            }
        }
    }

    /// Returns the label as SVG elements, in units of pixels.
    pub fn svg(&self, colours: &[Colour; 256]) -> String {
        let ([x, y], [width, height]) = (self.corner, self.size);
        let [ink, ground] = [INKS[2], shade::DEAD].map(|shade| hexadecimal(colours[usize::from(shade)]));
        let middle = x + width as i64 / 2;
        let line = |(at, text): (usize, &String)| {
            let base = y + (at * LINE_HEIGHT + LINE_HEIGHT * 3 / 4) as i64;
            format!(r#"<text x="{middle}" y="{base}" fill="{ink}">{}</text>"#, escaped(text))
        };
        let patch = format!(r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{ground}"/>"#);
        patch + &self.lines.iter().enumerate().map(line).collect::<String>()
    }
}

/// Gives labels their colours in a palette.
pub fn add_inks(colours: &mut [Colour; 256]) {
    let ground = colours[usize::from(shade::DEAD)];
    let full: Colour = if ground[0] < 128 { [242, 197, 114] } else { [122, 62, 0] };
    for (strength, &ink) in (1..).zip(&INKS) {
        colours[usize::from(ink)] = blend(ground, full, (strength * 255 / INKS.len()) as u8);
    }
}
