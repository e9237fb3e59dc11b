//! Finds how many pixels make a cell, from the places at which an image changes.

use num_integer::Integer;

use super::Bitmap;

/// The widest cell that is sought between grid lines, in pixels.
const WIDEST_CELL_WITH_LINES: usize = 256;
/// The thickest grid line that is sought, in pixels.
const THICKEST_LINE: usize = 3;

/// What the columns of an image are like, or its rows.
struct AxisProfile {
    /// Whether each column or row differs from the one before.
    changes: Vec<bool>,
    /// Whether each column or row is of one tone throughout.
    is_even: Vec<bool>,
}

impl AxisProfile {
    fn both(bitmap: &Bitmap) -> [Self; 2] {
        let [mut columns, mut rows] = [bitmap.width, bitmap.height]
            .map(|length| Self { changes: vec![false; length], is_even: vec![true; length] });
        let mut above = &bitmap.tones[..0];
        for (y, row) in bitmap.rows().enumerate() {
            (rows.changes[y], rows.is_even[y]) =
                (y > 0 && row != above, row.iter().all(|&tone| tone == row[0]));
            if row != above {
                (1..row.len()).for_each(|x| columns.changes[x] |= row[x] != row[x - 1]);
                (0..row.len()).for_each(|x| columns.is_even[x] &= row[x] == bitmap.tones[x]);
            }
            above = row;
        }
        [columns, rows]
    }

    /// Returns the places at which the image changes along this axis, and then its end.
    fn borders(&self) -> impl Iterator<Item = usize> {
        (0..self.changes.len()).filter(|&at| self.changes[at]).chain([self.changes.len()])
    }

    /// Whether cells and lines take turns along this axis, meeting at 0 and at `seam` in every `pitch` pixels.
    fn has_grid_lines(&self, pitch: usize, seam: usize) -> bool {
        let is_line = |at: &usize| (at % pitch < seam) == (seam * 2 < pitch);
        self.changes.len() >= 2 * pitch - THICKEST_LINE.min(pitch / 4)
            && self.borders().all(|at| [0, seam].contains(&(at % pitch)))
            && (0..self.is_even.len()).filter(is_line).all(|at| self.is_even[at])
    }
}

/// Finds the pitch of an image: the pixels from one cell to the next, with any line between them.
pub fn pitch_of(bitmap: &Bitmap) -> usize {
    let axes = AxisProfile::both(bitmap);
    if axes.iter().all(|axis| !axis.changes.contains(&true)) {
        return 1;
    }
    let has_grid_lines = |&pitch: &usize| {
        let mut seams = (1..=THICKEST_LINE.min(pitch / 4)).flat_map(|line| [line, pitch - line]);
        seams.any(|seam| axes.iter().all(|axis| axis.has_grid_lines(pitch, seam)))
    };
    // No pitch exceeds the distance from a border to the next but one, which keeps the search short.
    let spans = axes.iter().flat_map(|axis| axis.borders().zip(axis.borders().skip(2)).map(|(a, b)| b - a));
    let with_lines = (4..=spans.fold(WIDEST_CELL_WITH_LINES, usize::min)).rev().find(has_grid_lines);
    let without_lines = || axes.iter().flat_map(AxisProfile::borders).fold(0, |pitch, at| pitch.gcd(&at));
    let pitch = with_lines.unwrap_or_else(without_lines);
    // Squares of 2x2 pixels that all stand alone are blocks, not cells that would die at once.
    if pitch == 2 && has_only_lone_cells(bitmap, pitch) { 1 } else { pitch }
}

fn has_only_lone_cells(bitmap: &Bitmap, pitch: usize) -> bool {
    let darkest = bitmap.tones.iter().copied().min().unwrap_or(0);
    let mut above = Vec::new();
    bitmap.sample(pitch).all(|row| {
        let row: Vec<bool> = row.map(|tone| tone == darkest).collect();
        let has_neighbour = |x: usize| {
            x > 0 && row[x - 1] || (x.saturating_sub(1)..=x + 1).any(|x| above.get(x) == Some(&true))
        };
        let are_alone = !(0..row.len()).any(|x| row[x] && has_neighbour(x));
        above = row;
        are_alone
    })
}
