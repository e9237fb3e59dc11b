//! Writes SVG, with paths for each shade, in units of one cell.

use std::collections::BTreeMap;

use super::framing::{Framing, GRID_SHADE};
use super::{OWN_MARK, with_advice, with_scale_advice};
use crate::base::limits;
use crate::base::text::{grouped, printable};
use crate::format::Document;
use crate::picture::{Colour, shade};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The length at which a new path is begun. libxml2 refuses an attribute of 10 MB, and lets go of what it has read only
/// between elements of modest size.
const PATH_BYTES: usize = 1 << 16;

/// The memory that a shape takes, in its path and again in the file.
const SHAPE_BYTES: usize = 48;

pub fn svg(
    framing: &Framing,
    shades: &[u8],
    colours: &[Colour; 256],
    document: &Document,
    memory: Allowance,
) -> Result<Vec<u8>> {
    let (columns, rows) = (framing.pixel_grid.width, framing.pixel_grid.height);
    let (width, height) = (framing.width(), framing.height());
    let colour = |shade: u8| hexadecimal(colours[usize::from(shade)]);
    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}" role="img"><!-- {OWN_MARK} -->"#
    )];
    lines.push(format!("<title>{}</title>", escaped(document.name.as_deref().unwrap_or("Game of Life"))));
    lines.push(format!(r#"<rect width="{columns}" height="{rows}" fill="{}"/>"#, colour(shade::DEAD)));
    for (shade, outlines) in outlines(shades, columns, memory)? {
        let fill = colour(shade);
        let path = |outline| format!(r#"<path fill="{fill}" shape-rendering="crispEdges" d="{outline}"/>"#);
        lines.extend(outlines.into_iter().map(path));
    }
    if framing.has_grid_lines {
        let down = (0..=columns).map(|x| format!("M{x} 0v{rows}"));
        let path: String = down.chain((0..=rows).map(|y| format!("M0 {y}h{columns}"))).collect();
        let (stroke, thickness) = (colour(GRID_SHADE), 1.0 / framing.scale.pixels as f32);
        lines.push(format!(r#"<path fill="none" stroke="{stroke}" stroke-width="{thickness}" d="{path}"/>"#));
    }
    lines.push("</svg>\n".into());
    Ok(lines.join("\n").into_bytes())
}

/// Returns the paths of each shade, with a rectangle for each run of it along a row.
fn outlines(shades: &[u8], columns: usize, memory: Allowance) -> Result<BTreeMap<u8, Vec<String>>> {
    let (mut outlines, mut count) = (BTreeMap::<u8, Vec<String>>::new(), 0);
    for (y, row) in shades.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(u8::eq) {
            let length = run.len();
            if run[0] != shade::DEAD {
                let (paths, shape) =
                    (outlines.entry(run[0]).or_default(), format!("M{x} {y}h{length}v1h-{length}z"));
                match paths.last_mut().filter(|path| path.len() < PATH_BYTES) {
                    Some(path) => *path += &shape,
                    None => paths.push(shape),
                }
                count += 1;
            }
            x += length;
        }
        memory.less(count * SHAPE_BYTES).map_err(with_scale_advice)?;
        if count > limits::SVG_SHAPES {
            let most = grouped(limits::SVG_SHAPES);
            let message = format!("the image is too large: an SVG may have {most} shapes. Choose PNG");
            return Err(with_advice(Error::limit(message), ", or a smaller --scale"));
        }
    }
    Ok(outlines)
}

pub fn hexadecimal([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Escapes text so that XML shows it as it is. XML has no way to write control characters, U+FFFE or U+FFFF.
pub fn escaped(text: &str) -> String {
    let text = printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
