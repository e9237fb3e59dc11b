//! A pattern as text and as a file.

use std::fmt::{self, Write};
use std::path::Path;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Cells, Pattern};
use crate::Result;
use crate::api::resources;
use crate::base::limits;
use crate::cells::{PixelGrid, Rect};
use crate::format::{self, Format};
use crate::topology::Topology;

impl Pattern {
    /// Writes the pattern as RLE, with its name, comments, rule, board, position and generation.
    ///
    /// # Errors
    /// Fails if the pattern is too large for RLE.
    pub fn to_rle(&self) -> Result<String> {
        self.text_in(Format::Rle)
    }

    /// Writes a pattern of any size as text that keeps all that [`to_rle`](Self::to_rle) does. The text is RLE, or
    /// macrocell where that is far smaller, and [`str::parse`] reads it back.
    ///
    /// # Errors
    /// Fails if the pattern reaches more than 2^1023 cells from (0, 0).
    pub fn to_text(&self) -> Result<String> {
        self.text_in(Format::exact_for(&self.document))
    }

    /// Writes a file as [`Game::save`](crate::Game::save) does, and returns warnings on what its format cannot hold.
    ///
    /// # Errors
    /// Fails as [`Game::save`](crate::Game::save) does.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        crate::saving::save(
            path.as_ref(),
            &self.document,
            false,
            resources::settings(),
            &resources::control(),
        )
    }

    /// Writes a file as [`save`](Self::save) does, whatever that file holds now.
    ///
    /// # Errors
    /// Fails if the extension is unknown, the pattern is too large for the format, or the file cannot be written.
    pub fn force_save(&self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        crate::saving::save(path.as_ref(), &self.document, true, resources::settings(), &resources::control())
    }

    fn text_in(&self, format: Format) -> Result<String> {
        let (bytes, _) = format::write_to_memory(&self.document, format)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}

/// Prints as a [`Board`](crate::Board) does.
impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        print_rows(&self.moment().live_cells(), self.moment().topology, f)
    }
}

/// Prints a line of `.` and `O` for each row of the window. Along an endless axis the window follows the live cells.
pub fn print_rows(live: &Cells, window: Topology, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Rect { x, y, width, height } =
        window.area(live.bounds().unwrap_or_else(|| Rect::new(0, 0, 1u8, 1u8)));
    let shown = |side: &BigUint| side.to_usize().unwrap_or(usize::MAX).min(limits::PRINTED_SIDE);
    let pixel_grid = PixelGrid { x, y, shrink: 0, width: shown(&width), height: shown(&height) };
    for row in live.raster(&pixel_grid).chunks(pixel_grid.width) {
        row.iter().try_for_each(|&cell| f.write_char(if cell == 0 { '.' } else { 'O' }))?;
        f.write_char('\n')?;
    }
    if width > pixel_grid.width.into() || height > pixel_grid.height.into() {
        writeln!(f, "! The top-left {}x{} cells of {width}x{height}", pixel_grid.width, pixel_grid.height)?;
    }
    Ok(())
}
