//! The document, which is what every format reads and writes.

use std::sync::Arc;

use num_bigint::BigInt;

use super::input_file::InputFile;
use super::script;
use super::text::split_tag;
use crate::base::text::printable;
use crate::cells::Rect;
use crate::moment::Moment;
use crate::topology::Topology;

/// A moment with a name and comments: all that a pattern file can hold.
#[derive(Clone, Default)]
pub struct Document {
    pub moment: Moment,
    pub name: Option<String>,
    pub comments: Vec<String>,
    /// The rectangle that a grid spelled out, if that had dead margins.
    pub frame: Option<Rect>,
    /// The files that the document was read from, so that a save over one of them can tell what it would lose.
    pub inputs: Vec<Arc<InputFile>>,
}

/// Returns a file's name without its extensions, unless that leaves nothing.
pub fn name_of_file(file: &std::path::Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    let unpacked = name.strip_suffix(".gz").unwrap_or(&name);
    let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
    Some(printable(stem.trim())).filter(|stem| !stem.is_empty())
}

impl Document {
    /// Makes a document with no name and no comments.
    pub fn untitled(moment: impl Into<Moment>) -> Self {
        Self { moment: moment.into(), ..Self::default() }
    }

    /// Moves the cells to the middle of a board, with their frame. If the board is smaller than the frame, their
    /// top-left corners meet, unless a cell would then lie outside.
    pub fn centre_on(&mut self, board: Topology) {
        let in_frame = self.frame.take().and_then(|frame| {
            let middle = Rect::centred(frame.width.clone(), frame.height.clone());
            let limits = board.area(middle.clone());
            let (x, y): (BigInt, BigInt) = (middle.x.max(limits.x), middle.y.max(limits.y));
            let moved = self.moment.cells.translated(&(&x - &frame.x), &(&y - &frame.y));
            board.holds(&moved).then_some((moved, Some(Rect { x, y, ..frame })))
        });
        let (cells, frame) = in_frame.unwrap_or_else(|| (self.moment.cells.centred(), None));
        self.move_cells_to(cells.corner());
        self.frame = frame;
    }

    /// Moves the cells so that their top-left corner is at a place. Labels and the like move with them.
    pub fn move_cells_to(&mut self, (x, y): (BigInt, BigInt)) {
        let (left, top) = self.moment.cells.corner();
        let (dx, dy) = (x - left, y - top);
        self.moment.cells = self.moment.cells.translated(&dx, &dy);
        script::shift(&mut self.comments, &dx, &dy);
    }

    /// Names the document after its file, unless it has a name.
    pub fn name_after(&mut self, file: &std::path::Path) {
        self.name = self.name.take().or_else(|| name_of_file(file));
    }

    /// Keeps a `#` line that is only for people, as the name or a comment. `remark` is what follows the `#`.
    pub(super) fn add_note(&mut self, remark: &str) {
        let (tag, text) = split_tag(remark);
        match tag {
            "N" if self.name.is_none() => {
                self.name = Some(printable(text.trim())).filter(|name| !name.is_empty())
            }
            "" | "C" | "c" | "D" | "N" | "O" => self.comments.push(printable(text)),
            _ => self.comments.push(printable(remark)),
        }
    }
}
