//! Every cell of a pattern's box, live or dead, for the formats that spell each one out.

use num_traits::ToPrimitive;

use crate::limits::SPELLED_CELLS;
use crate::pattern::{Pattern, Rect};
use crate::{Error, Result};

pub struct Rows<'a> {
    pattern: &'a Pattern,
    width: usize,
}

impl<'a> Rows<'a> {
    /// Fails if the box is too large for the named format.
    pub fn new(pattern: &'a Pattern, format: &str) -> Result<Self> {
        let Some(Rect { width, height, .. }) = pattern.bounds() else {
            return Ok(Self { pattern, width: 1 });
        };
        let fitting = width.to_usize().filter(|_| &width * &height <= SPELLED_CELLS.into());
        fitting.map(|width| Self { pattern, width }).ok_or_else(|| {
            Error::limit(format!(
                "a {width}x{height} pattern is too large for {format}, which holds {SPELLED_CELLS} cells; \
                 try RLE, or macrocell (.mc), which holds any size"
            ))
        })
    }

    /// Visits the rows from the top, each spelled with these symbols. An empty pattern is one dead cell.
    pub fn spell(&self, [dead, live]: [&[u8]; 2], mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let size = dead.len();
        let mut row = dead.repeat(self.width);
        let mut rows_visited = 0;
        self.pattern.for_each_run(|x, y, length| {
            while rows_visited < y {
                visit(&row)?;
                row.chunks_exact_mut(size).for_each(|cell| cell.copy_from_slice(dead));
                rows_visited += 1;
            }
            let run = &mut row[x as usize * size..(x + length) as usize * size];
            run.chunks_exact_mut(size).for_each(|cell| cell.copy_from_slice(live));
            Ok(())
        })?;
        visit(&row)
    }
}
