//! Small pictures for menus.

use super::wire::Sketch;
use crate::pattern::{Pattern, PixelGrid};

/// Larger patterns are shrunk for their thumbnails.
const THUMBNAIL_SIDE: u8 = 96;

pub fn sketch(pattern: &Pattern, pixel_grid: &PixelGrid) -> Sketch {
    let row = |pixels: &[u8]| pixels.iter().map(|&pixel| if pixel == 0 { '.' } else { 'O' }).collect();
    Sketch(pattern.raster(pixel_grid).chunks(pixel_grid.width).map(row).collect())
}

/// All the live cells.
pub fn thumbnail(pattern: &Pattern) -> Sketch {
    let Some(bounds) = pattern.bounds() else { return Sketch(Vec::new()) };
    let shrink = (((&bounds.width).max(&bounds.height) - 1u8) / THUMBNAIL_SIDE).bits() as u32;
    let [width, height] =
        [bounds.width, bounds.height].map(|cells| usize::try_from((cells - 1u8) >> shrink).unwrap_or(0) + 1);
    sketch(pattern, &PixelGrid { x: bounds.x, y: bounds.y, shrink, width, height })
}
