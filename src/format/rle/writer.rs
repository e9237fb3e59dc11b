//! Writes RLE that Golly opens with the same rule, grid, position and generation.

use std::io;

use num_traits::Zero;

use crate::base::limits::{LEAVES, RLE_POPULATION, RLE_SPAN, TREE_DEPTH};
use crate::cells::{Cells, Rect};
use crate::format::{Document, embedded_rule, extended, note_lines, put};
use crate::moment::Moment;
use crate::rule::spell_with_grid;
use crate::{Error, Result};

const LINE_WIDTH: usize = 70;
const CHUNK_BYTES: usize = 1 << 16;

pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    check_size(&document.moment.cells)?;
    put(out, preamble(document).as_bytes())?;
    let mut items = ItemWriter { out, chunk: vec![0; CHUNK_BYTES + 2 * LINE_WIDTH], used: 0, column: 0 };
    let (mut next_x, mut row) = (0, 0);
    let Moment { cells, rule, .. } = &document.moment;
    let [dead, live] = if rule.states() > 2 { *b".A" } else { *b"bo" };
    let mut add_run = |x: u64, y: u64, length: u64, state: u8| {
        if y > row {
            items.add(y - row, [b'$'])?;
            (next_x, row) = (0, y);
        }
        if x > next_x {
            items.add(x - next_x, [dead])?;
        }
        next_x = x + length;
        match ((state - 1) / 24, live + (state - 1) % 24) {
            (0, letter) => items.add(length, [letter]),
            (high, letter) => items.add(length, [b'o' + high, letter]),
        }
    };
    match cells.plane_count() {
        0 => cells.for_each_run(|x, y, length| add_run(x, y, length, 1))?,
        _ => cells.for_each_run_of_state(add_run)?,
    }
    items.add(1, [b'!'])?;
    items.end_line(0)?;
    put(out, embedded_rule::text_of(rule, "").as_bytes())?;
    Ok(Vec::new())
}

/// Fails unless the pattern could be written and read back.
pub fn check_size(cells: &Cells) -> Result<()> {
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    let population = cells.population();
    let excess = if population > RLE_POPULATION.into() {
        format!("has {population} live cells, and RLE is written for at most {RLE_POPULATION}")
    } else if (&bounds.width).max(&bounds.height) > &RLE_SPAN.into() {
        "is more than 2^62 cells across, too wide for RLE".into()
    } else if has_too_many_leaves(cells, &bounds) {
        format!("covers more than {LEAVES} squares of 16x16 cells, too many for RLE")
    } else if bounds.x.bits().max(bounds.y.bits()) > TREE_DEPTH.into() {
        return Err(Error::limit(format!("the pattern lies 2^{TREE_DEPTH} cells or more from the origin")));
    } else {
        return Ok(());
    };
    Err(Error::limit(format!("the pattern {excess}; save it as macrocell (.mc)")))
}

/// Whether the reader would refuse the cells for covering too many leaves. It counts squares from the pattern's corner,
/// and each of those overlaps at most four of the tree's own.
fn has_too_many_leaves(cells: &Cells, bounds: &Rect) -> bool {
    let (leaves, most) = (cells.leaf_count(), LEAVES as u64);
    let recount = || {
        let level = RLE_SPAN.ilog2();
        Cells::from_root(cells.window(&bounds.x, &bounds.y, level), level, 0.into(), 0.into()).leaf_count()
    };
    leaves > most / 4 && (leaves > most * 4 || recount() > most)
}

fn preamble(document: &Document) -> String {
    let bounds = document.moment.cells.bounds();
    let Rect { x, y, width, height } = bounds.unwrap_or_else(|| Rect::new(0, 0, 0u8, 0u8));
    let generation = Some(&document.moment.generation).filter(|generation| !generation.is_zero());
    let place = extended::line('#', Some((&x, &y)), generation);
    let notes = note_lines(document, "#N ", "#C ");
    let rule = spell_with_grid(&document.moment.rule, &document.moment.topology);
    // Golly heeds `#CXRLE` only at the top of a file.
    format!("{place}{notes}x = {width}, y = {height}, rule = {rule}\n")
}

/// A writer that lays out items such as `3o` in lines, never splitting one.
struct ItemWriter<'a> {
    out: &'a mut dyn io::Write,
    chunk: Vec<u8>,
    used: usize,
    column: usize,
}

impl ItemWriter<'_> {
    #[inline]
    fn add<const LETTERS: usize>(&mut self, count: u64, symbol: [u8; LETTERS]) -> Result<()> {
        let digits = if count < 10 { usize::from(count > 1) } else { count.ilog10() as usize + 1 };
        if self.column + digits + LETTERS > LINE_WIDTH {
            self.end_line(CHUNK_BYTES)?;
        }
        let item = &mut self.chunk[self.used..self.used + digits + LETTERS];
        if count < 10 {
            // A count of 1 is overwritten by its symbol, which spares an unpredictable branch.
            item[0] = b'0' + count as u8;
        } else {
            item[..digits].iter_mut().rfold(count, |rest, digit| {
                *digit = b'0' + (rest % 10) as u8;
                rest / 10
            });
        }
        item[digits..].copy_from_slice(&symbol);
        self.used += digits + LETTERS;
        self.column += digits + LETTERS;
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
