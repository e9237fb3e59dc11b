//! Writes RLE that Golly opens with the same rule, grid, position and generation.

use std::io;

use num_traits::Zero;

use crate::format::{Document, notes, put};
use crate::limits::{RLE_POPULATION, RLE_SPAN};
use crate::pattern::Rect;
use crate::rule::spell_with_grid;
use crate::{Error, Result};

const LINE_WIDTH: usize = 70;
const CHUNK_BYTES: usize = 1 << 16;

pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let bounds = document.pattern.bounds();
    check_size(document, bounds.as_ref())?;
    put(out, preamble(document, bounds).as_bytes())?;
    let mut items = Items { out, chunk: vec![0; CHUNK_BYTES + 2 * LINE_WIDTH], used: 0, column: 0 };
    let (mut next_x, mut row) = (0, 0);
    document.pattern.for_each_run(|x, y, length| {
        if y > row {
            items.add(y - row, b'$')?;
            (next_x, row) = (0, y);
        }
        if x > next_x {
            items.add(x - next_x, b'b')?;
        }
        next_x = x + length;
        items.add(length, b'o')
    })?;
    items.add(1, b'!')?;
    items.end_line(0)?;
    Ok(Vec::new())
}

fn check_size(document: &Document, bounds: Option<&Rect>) -> Result<()> {
    let population = document.pattern.population();
    let excess = if population > RLE_POPULATION.into() {
        format!("has {population} live cells, and RLE is written for at most {RLE_POPULATION}")
    } else if bounds.is_some_and(|bounds| (&bounds.width).max(&bounds.height) > &RLE_SPAN.into()) {
        "is more than 2^62 cells across, too wide for RLE".into()
    } else {
        return Ok(());
    };
    Err(Error::limit(format!("the pattern {excess}; save an earlier generation or a part of it")))
}

fn preamble(document: &Document, bounds: Option<Rect>) -> String {
    let (x, y, width, height) =
        bounds.map(|rect| (rect.x, rect.y, rect.width, rect.height)).unwrap_or_default();
    let generation = &document.generation;
    let generation = if generation.is_zero() { String::new() } else { format!(" Gen={generation}") };
    let notes = notes(document, "#N ", "#C ");
    let rule = spell_with_grid(&document.rule, &document.topology);
    // Golly heeds `#CXRLE` only at the top of a file.
    format!("#CXRLE Pos={x},{y}{generation}\n{notes}x = {width}, y = {height}, rule = {rule}\n")
}

/// Lays items out in lines, never splitting one.
struct Items<'a> {
    out: &'a mut dyn io::Write,
    chunk: Vec<u8>,
    used: usize,
    column: usize,
}

impl Items<'_> {
    #[inline]
    fn add(&mut self, count: u64, symbol: u8) -> Result<()> {
        let digits = if count < 10 { usize::from(count > 1) } else { count.ilog10() as usize + 1 };
        if self.column + digits >= LINE_WIDTH {
            self.end_line(CHUNK_BYTES)?;
        }
        let item = &mut self.chunk[self.used..=self.used + digits];
        if count < 10 {
            // A count of 1 is overwritten by its symbol, which spares an unpredictable branch.
            item[0] = b'0' + count as u8;
        } else {
            item[..digits].iter_mut().rfold(count, |rest, digit| {
                *digit = b'0' + (rest % 10) as u8;
                rest / 10
            });
        }
        item[digits] = symbol;
        self.used += digits + 1;
        self.column += digits + 1;
        Ok(())
    }

    /// Ends the line, and writes the chunk out if it holds more than `keep` bytes.
    fn end_line(&mut self, keep: usize) -> Result<()> {
        self.chunk[self.used] = b'\n';
        (self.used, self.column) = (self.used + 1, 0);
        if self.used > keep {
            put(self.out, &self.chunk[..std::mem::take(&mut self.used)])?;
        }
        Ok(())
    }
}
