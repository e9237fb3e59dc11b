//! Reads an image of a board: PNG, PBM, PGM or PPM. Dark is usually live, and a cell is a square of whole pixels.

mod lattice;
mod netpbm;
mod png;
#[cfg(test)]
mod tests;

pub use self::png::{LABEL_KEYWORD, label};
use super::collector::CellCollector;
use super::text::TextLine;
use super::{InputFormat, Loaded, ReadOptions, stated_rule};
use crate::base::limits::IMAGE_PIXELS;
use crate::base::text::grouped;
use crate::{Error, Result};

/// An image in shades of grey.
#[derive(Default)]
struct Bitmap {
    width: usize,
    height: usize,
    /// The brightness of each pixel, row by row, from 0 for black.
    tones: Vec<u8>,
    /// How the cells were drawn, if the file says.
    drawn_as: Option<CellStyle>,
    name: Option<String>,
    /// The lines of text that came with the image.
    remarks: Vec<String>,
    /// Whether the file holds further images.
    has_more: bool,
}

/// How the cells of an image were drawn.
#[derive(Clone, Copy)]
struct CellStyle {
    /// The pixels from one cell to the next.
    pitch: usize,
    live_is_light: bool,
}

impl Bitmap {
    /// Makes an image with room for its tones, which are still to be added.
    fn sized(width: usize, height: usize, reading: ReadOptions) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("the image has no pixels"));
        }
        if (width as u64).saturating_mul(height as u64) > IMAGE_PIXELS {
            let most = grouped(IMAGE_PIXELS);
            return Err(Error::limit(format!(
                "the image has {width} x {height} pixels, and the most is {most}"
            )));
        }
        reading.memory.less(width * height)?;
        Ok(Self { width, height, tones: Vec::with_capacity(width * height), ..Self::default() })
    }

    fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.tones.chunks(self.width)
    }

    /// Returns the tone in the middle of each cell, row by row, for cells that are `pitch` pixels apart.
    fn sample(&self, pitch: usize) -> impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = u8>> {
        let rows = self.rows().skip(pitch / 2).step_by(pitch);
        rows.map(move |row| row.iter().copied().skip(pitch / 2).step_by(pitch))
    }
}

/// Returns how bright a colour looks.
fn luminance(red: u8, green: u8, blue: u8) -> u8 {
    ((u32::from(red) * 77 + u32::from(green) * 150 + u32::from(blue) * 29) >> 8) as u8
}

/// Reads the cells of an image, or gives `None` if the bytes are not one.
pub fn read(bytes: &[u8], reading: ReadOptions) -> Option<Result<Loaded>> {
    let is_asked = matches!(reading.from, None | Some(InputFormat::Image | InputFormat::Pixels));
    let bitmap =
        is_asked.then(|| png::decode(bytes, reading).or_else(|| netpbm::decode(bytes, reading)))??;
    Some(bitmap.and_then(|bitmap| cells(&bitmap, reading.holding(bitmap.tones.len())?)))
}

fn cells(bitmap: &Bitmap, reading: ReadOptions) -> Result<Loaded> {
    let is_given = reading.from == Some(InputFormat::Pixels) || bitmap.drawn_as.is_some();
    let pitch = match bitmap.drawn_as {
        _ if reading.from == Some(InputFormat::Pixels) => 1,
        Some(style) => style.pitch,
        None => lattice::pitch_of(bitmap),
    };
    let rows = || bitmap.sample(pitch);
    let (mut darkest, mut lightest) = (u8::MAX, 0);
    rows().flatten().for_each(|tone| (darkest, lightest) = (darkest.min(tone), lightest.max(tone)));
    // An image of one tone is dark if that is nearer to black than to white.
    if darkest >= lightest {
        (darkest, lightest) = if darkest < 128 { (darkest, u8::MAX) } else { (0, lightest) };
    }
    let quarter = (lightest - darkest) / 4;
    if rows().flatten().any(|tone| tone - darkest > quarter && lightest - tone > quarter) {
        let message = "this image is not a board: it has more than two shades, as a photograph does";
        return Err(Error::invalid(message));
    }
    let is_dark = |tone: u8| tone - darkest <= quarter;
    let is_light_live = match (reading.live.map(str::to_lowercase).as_deref(), bitmap.drawn_as) {
        (Some("light" | "white"), _) => true,
        (Some("dark" | "black"), _) => false,
        (None, Some(style)) => style.live_is_light,
        (None, None) => is_on_dark_ground(rows().map(|row| row.map(is_dark))),
        _ => return Err(Error::invalid("the live cells of an image are either \"dark\" or \"light\"")),
    };

    let mut collector = CellCollector::new(reading.memory);
    for (y, row) in (0..).zip(rows()) {
        collector.add_row(0, y, &row.collect::<Vec<_>>(), |&tone| is_dark(tone) != is_light_live)?;
    }
    let mut loaded =
        Loaded::of_grid(collector.finish()?, rows().next().map_or(0, |row| row.len()), rows().len());
    loaded.left_out.push("its image".into());
    loaded.document.name.clone_from(&bitmap.name);
    let remarks = Vec::from_iter((1..).zip(&bitmap.remarks).map(|(number, text)| TextLine { number, text }));
    stated_rule::apply(&remarks, reading, &mut loaded)?;
    if !is_given || bitmap.drawn_as.is_none() && reading.live.is_none() {
        let shade = if is_light_live { "light" } else { "dark" };
        let cell = if pitch == 1 { "pixel".into() } else { format!("square of {pitch}x{pitch} pixels") };
        loaded.notes.push(format!("each {shade} {cell} is read as a live cell"));
    }
    loaded.warnings.extend(bitmap.has_more.then(|| "only the first image in the file is read".into()));
    Ok(loaded)
}

/// Whether a few light cells lie within a dark border, as on a screen.
fn is_on_dark_ground(rows: impl ExactSizeIterator<Item = impl ExactSizeIterator<Item = bool>>) -> bool {
    let (height, mut cells, mut light) = (rows.len(), 0, 0);
    for (y, row) in rows.enumerate() {
        let width = row.len();
        for (x, _) in row.enumerate().filter(|(_, is_dark)| !is_dark) {
            if [0, width - 1].contains(&x) || [0, height - 1].contains(&y) {
                return false;
            }
            light += 1;
        }
        cells += width;
    }
    light > 2 && light * 2 < cells
}
