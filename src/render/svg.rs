//! Writes SVG, with paths for each shade, in units of one cell.

use std::collections::BTreeMap;

use super::frame::DrawnFrame;
use super::framing::{Framing, GRID_SHADE};
use super::text::{escaped, hexadecimal};
use super::{OWN_MARK, hexagons, with_advice, with_scale_advice};
use crate::base::limits;
use crate::base::text::grouped;
use crate::format::Document;
use crate::picture::shade;
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The length at which a new path is begun. libxml2 refuses an attribute of 10 MB, and lets go of what it has read only
/// between elements of modest size.
const PATH_BYTES: usize = 1 << 16;

/// The memory that a shape takes, in its path and again in the file.
const SHAPE_BYTES: usize = 48;

pub fn svg(
    framing: &Framing,
    DrawnFrame { shades, colours, labels, .. }: &DrawnFrame,
    document: &Document,
    memory: Allowance,
) -> Result<Vec<u8>> {
    let (columns, rows) = (framing.pixel_grid.width, framing.pixel_grid.height);
    let (width, height) = (framing.width(), framing.height());
    let colour = |shade: u8| hexadecimal(colours[usize::from(shade)]);
    let [across, down] = [width, height].map(|pixels| pixels as f32 / framing.scale.pixels as f32);
    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {across} {down}" role="img"><!-- {OWN_MARK} -->"#
    )];
    lines.push(format!("<title>{}</title>", escaped(document.name.as_deref().unwrap_or("Game of Life"))));
    lines.push(format!(r#"<rect width="{across}" height="{down}" fill="{}"/>"#, colour(shade::DEAD)));
    let (stroke, thickness) = (colour(GRID_SHADE), 1.0 / framing.scale.pixels as f32);
    let style = if framing.is_hexagonal {
        format!(r#"transform="{}""#, hexagons::svg_transform())
    } else {
        r#"shape-rendering="crispEdges""#.into()
    };
    for (shade, outlines) in outlines(shades, framing, memory)? {
        let fill = colour(shade);
        lines.extend(
            outlines.into_iter().map(|outline| format!(r#"<path fill="{fill}" {style} d="{outline}"/>"#)),
        );
    }
    if framing.has_grid_lines && framing.is_hexagonal {
        let row = |path| {
            format!(
                r#"<path fill="none" stroke="{stroke}" stroke-width="{}" {style} d="{path}"/>"#,
                2.5 * thickness
            )
        };
        memory.less(columns * rows * SHAPE_BYTES).map_err(with_scale_advice)?;
        lines.extend(hexagons::svg_grid(columns, rows).map(row));
    } else if framing.has_grid_lines {
        let down = (0..=columns).map(|x| format!("M{x} 0v{rows}"));
        let path: String = down.chain((0..=rows).map(|y| format!("M0 {y}h{columns}"))).collect();
        lines.push(format!(r#"<path fill="none" stroke="{stroke}" stroke-width="{thickness}" d="{path}"/>"#));
    }
    if !labels.is_empty() {
        let font = r#"font-family="monospace" font-size="11.6" text-anchor="middle""#;
        lines.push(format!(r#"<g transform="scale({thickness})" {font}>"#));
        lines.extend(labels.iter().map(|label| label.svg(colours)).chain(["</g>".into()]));
    }
    lines.push("</svg>\n".into());
    Ok(lines.join("\n").into_bytes())
}

/// Returns the paths of each shade, with a rectangle for each run of it along a row, or else a hexagon for each cell.
fn outlines(shades: &[u8], framing: &Framing, memory: Allowance) -> Result<BTreeMap<u8, Vec<String>>> {
    let (mut outlines, mut count) = (BTreeMap::<u8, Vec<String>>::new(), 0);
    for (y, row) in shades.chunks(framing.pixel_grid.width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b && !framing.is_hexagonal) {
            let length = run.len();
            if run[0] != shade::DEAD {
                let shape = match framing.is_hexagonal {
                    true => hexagons::svg_outline(x, y, framing.pixel_grid.height),
                    false => format!("M{x} {y}h{length}v1h-{length}z"),
                };
                let paths = outlines.entry(run[0]).or_default();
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
