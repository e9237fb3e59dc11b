//! Encodes PNG and GIF. Both store shades as they are, with the theme as their palette.

use std::fmt::Display;

use super::frame::DrawnFrame;
use super::framing::{FrameView, Framing, GRID_SHADE};
use super::{OWN_MARK, hexagons};
use crate::format::{Document, image};
use crate::picture::{Colour, shade};
use crate::{Error, Result};

/// Returns the pixels of a frame: its cells, and its labels over them.
fn pixels(framing: &Framing, frame: &DrawnFrame) -> Vec<u8> {
    let draw = if framing.is_hexagonal { hexagons::pixels } else { squares };
    let mut pixels = draw(framing, &frame.view, &frame.shades);
    frame.labels.iter().for_each(|label| label.draw(&mut pixels, framing.width()));
    pixels
}

/// Enlarges each shade to its square of pixels.
fn squares(framing: &Framing, view: &FrameView, shades: &[u8]) -> Vec<u8> {
    let (width, scale, (left, top)) = (framing.width(), framing.scale.pixels, view.cut);
    let mut pixels = Vec::with_capacity(width * framing.height());
    let mut line = vec![0; view.pixel_grid.width * scale];
    let is_grid_line = |at: usize| framing.has_grid_lines && at.is_multiple_of(scale);
    for y in top..top + framing.height() {
        if y == top || y.is_multiple_of(scale) {
            for (square, &shade) in line.chunks_mut(scale).zip(&shades[y / scale * view.pixel_grid.width..]) {
                square.fill(shade);
                if framing.has_grid_lines {
                    square[0] = GRID_SHADE;
                }
            }
        }
        if is_grid_line(y) {
            pixels.resize(pixels.len() + width, GRID_SHADE);
        } else {
            pixels.extend_from_slice(&line[left..left + width]);
        }
    }
    pixels
}

pub fn cannot_encode(cause: impl Display) -> Error {
    Error::limit(format!("cannot encode the image: {cause}"))
}

pub fn png(framing: &Framing, frame: &DrawnFrame, document: &Document) -> Result<Vec<u8>> {
    let colours = &frame.colours;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, framing.width() as u32, framing.height() as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(colours.as_flattened());
    // Differences between indexes mean nothing, and only spoil the packing.
    encoder.set_filter(png::Filter::NoFilter);
    let cell_pixels = if framing.pixel_grid.shrink == 0 { framing.scale.pixels } else { 0 };
    let is_plain = !framing.is_hexagonal && frame.labels.is_empty();
    let label = image::label(document, cell_pixels, colours[usize::from(shade::DEAD)][0] < 128, is_plain);
    encoder.add_itxt_chunk(image::LABEL_KEYWORD.into(), label).map_err(cannot_encode)?;
    let mut writer = encoder.write_header().map_err(cannot_encode)?;
    writer.write_image_data(&pixels(framing, frame)).map_err(cannot_encode)?;
    writer.finish().map_err(cannot_encode)?;
    Ok(bytes)
}

/// A GIF that is being made, and will repeat for ever. A frame has a palette of its own only if its colours differ from
/// those of the first.
#[derive(Default)]
pub struct Animation {
    /// The encoder, once a frame has been added.
    encoder: Option<gif::Encoder<Vec<u8>>>,
    first_colours: Vec<Colour>,
}

impl Animation {
    pub fn add(&mut self, framing: &Framing, frame: &DrawnFrame, delay_millis: u32) -> Result<()> {
        let colours = &frame.colours;
        let (width, height) = (framing.width() as u16, framing.height() as u16);
        let encoder = match &mut self.encoder {
            Some(begun) => begun,
            None => {
                let mut encoder = gif::Encoder::new(Vec::new(), width, height, colours.as_flattened())
                    .map_err(cannot_encode)?;
                encoder.set_repeat(gif::Repeat::Infinite).map_err(cannot_encode)?;
                let comment = gif::Extension::Comment.into();
                encoder.write_raw_extension(comment, &[OWN_MARK.as_bytes()]).map_err(cannot_encode)?;
                self.first_colours = colours.into();
                self.encoder.insert(encoder)
            }
        };
        let frame = gif::Frame {
            width,
            height,
            delay: ((delay_millis + 5) / 10) as u16,
            palette: (self.first_colours != colours).then(|| colours.concat()),
            buffer: pixels(framing, frame).into(),
            ..gif::Frame::default()
        };
        encoder.write_frame(&frame).map_err(cannot_encode)
    }

    /// Returns the size of the file so far.
    pub fn bytes(&self) -> usize {
        self.encoder.as_ref().map_or(0, |encoder| encoder.get_ref().len())
    }

    /// Returns the file, unless no frame was added.
    pub fn finish(self) -> Result<Option<Vec<u8>>> {
        self.encoder.map(|encoder| encoder.into_inner().map_err(cannot_encode)).transpose()
    }
}
