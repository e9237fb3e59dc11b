//! Every cell of a rectangle, live or dead, for the formats that spell each one out.

use num_traits::ToPrimitive;

use super::Document;
use crate::base::limits::TEXT_GRID_CELLS;
use crate::cells::{Cells, Rect};
use crate::{Error, Result};

/// The cells of a document, within the area that a grid shows of it.
pub struct StateRows<'a> {
    cells: &'a Cells,
    pub area: Rect,
}

fn is_small(area: &Rect) -> bool {
    &area.width * &area.height <= TEXT_GRID_CELLS.into()
}

/// Returns the document's board, if a grid shows all of it.
pub fn whole_board(document: &Document) -> Option<Rect> {
    let topology = document.moment.topology;
    let board = Rect::centred(topology.width()?, topology.height()?);
    (is_small(&board) && topology.holds(&document.moment.cells)).then_some(board)
}

/// Returns the area that a grid shows: the whole board, or else the cells with any frame that they have not left. An
/// empty pattern is one dead cell.
pub fn area(document: &Document) -> Rect {
    whole_board(document).unwrap_or_else(|| match (document.moment.cells.bounds(), &document.frame) {
        (Some(cells), Some(frame)) if frame.overlap(&cells).is_some() && is_small(frame) => {
            frame.hull(&cells)
        }
        (cells, frame) => {
            cells.or(frame.clone().filter(is_small)).unwrap_or_else(|| Rect::new(0, 0, 1u8, 1u8))
        }
    })
}

impl<'a> StateRows<'a> {
    /// Prepares the rows of a document, and fails if their area is too large for the named format.
    pub fn new(document: &'a Document, format: &str) -> Result<Self> {
        let area = area(document);
        if !is_small(&area) {
            let Rect { width, height, .. } = area;
            return Err(Error::limit(format!(
                "a {width}x{height} pattern is too large for {format}, which holds {TEXT_GRID_CELLS} cells; \
                 try RLE, or macrocell (.mc), which holds any size"
            )));
        }
        Ok(Self { cells: &document.moment.cells, area })
    }

    /// Visits the states of each row, from the top.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let (x, y) = self.cells.corner();
        let [left, top] = [x - &self.area.x, y - &self.area.y].map(|offset| offset.to_u64().unwrap_or(0));
        let [width, height] = [&self.area.width, &self.area.height].map(|side| side.to_u64().unwrap_or(0));
        let (mut row, mut visited) = (vec![0; width as usize], 0);
        let mut go_to = |y: u64, row: &mut [u8]| {
            (std::mem::replace(&mut visited, y)..y).try_for_each(|_| visit(row).map(|()| row.fill(0)))
        };
        let mut add_run = |x: u64, y: u64, length: u64, state: u8| {
            go_to(top + y, &mut row).map(|()| row[(left + x) as usize..][..length as usize].fill(state))
        };
        match self.cells.plane_count() {
            0 => self.cells.for_each_run(|x, y, length| add_run(x, y, length, 1))?,
            _ => self.cells.for_each_run_of_state(add_run)?,
        }
        go_to(height, &mut row)
    }
}
