//! The joined edges as straight runs of cells, for engines that cannot afford to ask about one cell at a time.

use std::ops::Range;

use super::{Axis, Surface, Topology};
use crate::cells::{Cells, Rect, Transform};

/// The coordinate that stands for no end at all. Engines that count in machine words stay well within it.
const ENDLESS: i64 = 1 << 61;

/// The start of a run of cells along a row or a column.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RunStart {
    pub along: Axis,
    /// The number of the row or column.
    pub across: i64,
    /// The coordinate of the run's first cell, along the row or column.
    pub first: i64,
}

/// A run of places just outside the board, and the run of the board's cells that they show.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Join {
    pub outside: RunStart,
    pub inside: RunStart,
    pub length: i64,
    /// Whether the first place shows the last cell.
    pub is_reversed: bool,
}

impl RunStart {
    fn cell(self, index: i64) -> [i64; 2] {
        self.along.along_and_across([self.first + index, self.across])
    }

    pub(crate) fn moved(self, by: [i64; 2]) -> Self {
        let [along, across] = self.along.along_and_across(by);
        Self { across: self.across + across, first: self.first + along, ..self }
    }
}

impl Join {
    pub(crate) fn inside_area(&self) -> Rect {
        let ([x, y], [width, height]) =
            (self.inside.cell(0), self.inside.along.along_and_across([self.length as u64, 1]));
        Rect::new(x, y, width, height)
    }

    /// Takes cells of the inside run to the places that show them.
    pub(crate) fn shown(&self, cells: &Cells) -> Cells {
        let Self { outside, inside, .. } = *self;
        let swap = if outside.along == inside.along { Transform::Identity } else { Transform::Transpose };
        let mirror = if outside.along == Axis::X { Transform::FlipX } else { Transform::FlipY };
        let turn = if self.is_reversed { swap.then(mirror) } else { swap };
        // Turning is about a corner of cell (0, 0), so a mirrored run ends just before it.
        let [left, top] = inside.cell(0);
        let [x, y] = outside.cell(if self.is_reversed { self.length } else { 0 });
        cells.shifted([-left, -top]).transformed(turn).shifted([x, y])
    }
}

impl Topology {
    pub(crate) fn columns_and_rows(&self) -> [Range<i64>; 2] {
        [(self.left(), self.width()), (self.top(), self.height())]
            .map(|(first, size)| size.map_or(-ENDLESS..ENDLESS, |size| first..first + i64::from(size)))
    }

    /// Returns, for a torus or a tube, how far crossing the bottom moves a cell along x, and crossing the right side
    /// along y.
    pub(crate) fn wrap_shifts(&self) -> Option<[i64; 2]> {
        if let Surface::Torus { shift_x, shift_y } = self.surface { Some([shift_x, shift_y]) } else { None }
    }

    /// Returns all that [`Self::resolve`] says of the places just outside the board, as straight runs.
    pub(crate) fn joins(&self) -> Vec<Join> {
        let sizes = [self.width(), self.height()];
        let mut joins = Vec::new();
        for along in [Axis::X, Axis::Y].into_iter().filter(|along| along.along_and_across(sizes)[1].is_some())
        {
            let [cells, lines] = along.along_and_across(self.columns_and_rows());
            let has_corners = along == Axis::X && self.width().is_some();
            let corners = [cells.start - 1, cells.end].into_iter().filter(|_| has_corners);
            for across in [lines.start - 1, lines.end] {
                let start = |first| RunStart { along, across, first };
                joins.extend(corners.clone().filter_map(|first| self.join(start(first), 1)));
                let mut first = cells.start;
                while first < cells.end
                    && let Some(join) = self.join(start(first), cells.end - first)
                {
                    first += join.length;
                    joins.push(join);
                }
            }
        }
        joins
    }

    /// Returns the longest join of up to `most` places from the start of `outside`. The cells that a join shows go
    /// straight on to the end of the board, so the first two tell them all.
    fn join(&self, outside: RunStart, most: i64) -> Option<Join> {
        let shown = |index: i64| {
            let [x, y] = outside.cell(index);
            self.resolve(x, y).map(<[i64; 2]>::from)
        };
        let (start, next) = (shown(0)?, shown(1.min(most - 1))?);
        let along = if start[0] == next[0] && start[1] != next[1] { Axis::Y } else { Axis::X };
        let ([first, across], [cells, _]) =
            (along.along_and_across(start), along.along_and_across(self.columns_and_rows()));
        let step = along.along_and_across(next)[0] - first;
        let length = most.min(match step {
            1 => cells.end - first,
            -1 => first + 1 - cells.start,
            _ => 1,
        });
        let first = if step == -1 { first + 1 - length } else { first };
        Some(Join { outside, inside: RunStart { along, across, first }, length, is_reversed: step == -1 })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::cells::tests::cells_of;

    #[test]
    fn joins_say_what_resolve_says() {
        let shapes = ["Pw,h", "Tw,h", "Tw+1,h", "Tw,h-2", "Kw*,h", "Kw*+1,h", "Kw,h*+1", "Cw,h", "Sw"];
        for (shape, size) in shapes.into_iter().flat_map(|shape| (0..25).map(move |size| (shape, size))) {
            let suffix =
                shape.replace('w', &(1 + size % 5).to_string()).replace('h', &(1 + size / 5).to_string());
            let grid: Topology = suffix.parse().unwrap();
            let [columns, rows] = grid.columns_and_rows();
            let ring = (columns.start - 1..=columns.end)
                .flat_map(|x| (rows.start - 1..=rows.end).map(move |y| (x, y)))
                .filter(|(x, y)| !columns.contains(x) || !rows.contains(y));
            let expected: BTreeMap<_, _> =
                ring.filter_map(|(x, y)| Some(((x, y), grid.resolve(x, y)?))).collect();
            let mut found = BTreeMap::new();
            for join in grid.joins() {
                for cell in (0..join.length).map(|index| join.inside.cell(index).into()) {
                    let place = cells_of(&join.shown(&Cells::from_coordinates([cell]))).pop_first().unwrap();
                    assert_eq!(found.insert(place, cell), None, "{suffix}");
                }
            }
            assert_eq!(found, expected, "{suffix}");
        }
    }
}
