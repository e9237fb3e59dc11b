//! Decodes PNG, and defines the label by which a picture from gol says how it was drawn.

use std::io::Cursor;

use png::{ColorType, Decoder, DecodingError, Limits, Transformations};
use serde::{Deserialize, Serialize};

use super::{Bitmap, CellStyle, luminance};
use crate::base::text::printable;
use crate::format::{Document, ReadOptions};
use crate::{Error, Result};

const SIGNATURE: &[u8] = b"\x89PNG";
/// The keyword of the `iTXt` chunk that holds a [`PngLabel`] as JSON.
pub const LABEL_KEYWORD: &str = "gol";

/// What gol notes in a picture because the pixels do not show it. A block in a margin looks just like one large cell.
#[derive(Serialize, Deserialize)]
struct PngLabel {
    /// The width of a cell in pixels, or 0 if a pixel stands for many cells.
    cell_pixels: usize,
    live_is_light: bool,
    rule: String,
    name: Option<String>,
    /// Whether the cells have the colours of their rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    shows_states: bool,
    /// Whether the cells are hexagons, or have labels over them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hides_squares: bool,
}

/// Returns the text of the chunk that lets a picture be read back, which takes `is_plain` squares.
pub fn label(document: &Document, cell_pixels: usize, live_is_light: bool, is_plain: bool) -> String {
    let (rule, name) = (document.moment.rule.to_string(), document.name.clone());
    let shows_states = document.moment.rule.colours().is_some();
    let label = PngLabel { cell_pixels, live_is_light, rule, name, shows_states, hides_squares: !is_plain };
    serde_json::to_string(&label).expect("a label is plain data")
}

pub fn decode(bytes: &[u8], reading: ReadOptions) -> Option<Result<Bitmap>> {
    bytes.starts_with(SIGNATURE).then(|| {
        let damaged = |cause| match cause {
            DecodingError::LimitsExceeded => reading.memory.refusal(),
            DecodingError::IoError(_) => Error::invalid("the PNG data ends early"),
            cause => Error::invalid(format!("the PNG data is damaged: {}", printable(&cause.to_string()))),
        };
        let mut decoder =
            Decoder::new_with_limits(Cursor::new(bytes), Limits { bytes: reading.memory.left() });
        decoder.set_transformations(Transformations::normalize_to_color8());
        decoder.set_ignore_iccp_chunk(true);
        let mut reader = decoder.read_info().map_err(damaged)?;
        let (width, height) = reader.info().size();
        let mut bitmap = Bitmap::sized(width as usize, height as usize, reading)?;
        let size = reader.output_buffer_size().unwrap_or(usize::MAX);
        reading.memory.less(size.saturating_add(bitmap.tones.capacity()))?;
        let mut pixels = vec![0; size];
        let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
        let channels = frame.color_type.samples();
        let has_colour = matches!(frame.color_type, ColorType::Rgb | ColorType::Rgba);
        // What is transparent shows white paper.
        let tone = |pixel: &[u8]| {
            let tone = if has_colour { luminance(pixel[0], pixel[1], pixel[2]) } else { pixel[0] };
            let opacity = if channels % 2 == 0 { pixel[channels - 1] } else { u8::MAX };
            u8::MAX - (u32::from(u8::MAX - tone) * u32::from(opacity) / 255) as u8
        };
        bitmap.tones.extend(pixels.chunks_exact(channels).map(tone));

        let info = reader.info();
        bitmap.has_more = info.animation_control.is_some_and(|animation| animation.num_frames > 1);
        let text = info.utf8_text.iter().find(|chunk| chunk.keyword == LABEL_KEYWORD && !chunk.compressed);
        if let Some(label) = text.and_then(|chunk| serde_json::from_str(&chunk.get_text().ok()?).ok()) {
            apply_label(label, &mut bitmap)?;
        }
        Ok(bitmap)
    })
}

fn apply_label(label: PngLabel, bitmap: &mut Bitmap) -> Result<()> {
    let PngLabel { cell_pixels: pitch, live_is_light, rule, name, shows_states, hides_squares } = label;
    if hides_squares {
        return Err(Error::unsupported(
            "this picture has hexagons or labels, so its cells cannot be read back",
        ));
    }
    if shows_states {
        return Err(Error::unsupported("this picture shows states as colours, which cannot be read back"));
    }
    if pitch == 0 {
        let message = "a pixel of this picture stands for many cells, so they cannot be read back";
        return Err(Error::invalid(message));
    }
    // An editor may keep the label of a picture that it has cropped or resized.
    let fits = |side: usize| side.is_multiple_of(pitch);
    bitmap.drawn_as =
        (fits(bitmap.width) && fits(bitmap.height)).then_some(CellStyle { pitch, live_is_light });
    (bitmap.name, bitmap.remarks) = (name.as_deref().map(printable), vec![format!("Rule: {rule}")]);
    Ok(())
}
