//! The shape of the board: its size, and what lies beyond each edge.
//!
//! Coordinates follow Golly: the top-left cell of a grid is at minus half its size, rounded down.

mod fit;
mod joins;
mod suffix;
mod turn;
mod wrap;

pub(crate) use crate::cells::Axis;
pub(crate) use joins::Join;

/// The size of a board and how its edges are joined: the infinite plane, or one of Golly's bounded grids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Topology {
    surface: Surface,
    /// The width in cells, or 0 if the board is endless that way. The height is kept likewise.
    width: u32,
    height: u32,
}

/// How a grid's edges are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    #[default]
    Walled,
    /// Opposite edges meet. Crossing the top or bottom moves a cell by `shift_x`, crossing a side by `shift_y`.
    Torus { shift_x: i64, shift_y: i64 },
    /// A Klein bottle: opposite edges meet, and crossing one pair reverses the `mirrored` coordinate.
    Klein { mirrored: Axis, shifted: bool },
    /// A cross-surface: opposite edges meet, and both pairs are reversed.
    Cross,
    /// A square board whose top edge meets its left, and whose bottom edge meets its right.
    Sphere,
}

const PLAIN_TORUS: Surface = Surface::Torus { shift_x: 0, shift_y: 0 };

/// How the edges are joined, as far as an engine needs to know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seams {
    /// Nothing lives outside. The infinite plane counts as this.
    Walls,
    /// Opposite edges meet with no shift, as on a plain torus or tube.
    Wrapped,
    /// The edges are joined in some other way, which [`Topology::resolve`] tells.
    Twisted,
}

impl Topology {
    pub(crate) const PLANE: Self = Self::walled(0, 0);

    /// A board whose opposite edges meet. A size of 0 is endless.
    pub(crate) const fn torus(width: u32, height: u32) -> Self {
        if width == 0 && height == 0 { Self::PLANE } else { Self { surface: PLAIN_TORUS, width, height } }
    }

    /// A board with dead cells all round. A size of 0 is endless.
    pub(crate) const fn walled(width: u32, height: u32) -> Self {
        Self { surface: Surface::Walled, width, height }
    }

    /// Makes any grid, in the one form that equal grids share. Only walls and a plain torus may have an endless side.
    pub(crate) fn new(surface: Surface, width: u32, height: u32) -> Self {
        debug_assert!(width.min(height) > 0 || matches!(surface, Surface::Walled | PLAIN_TORUS));
        let reduced = |shift: i64, size: u32| shift % i64::from(size.max(1));
        let surface = match surface {
            PLAIN_TORUS => return Self::torus(width, height),
            Surface::Torus { shift_x, shift_y } => {
                Surface::Torus { shift_x: reduced(shift_x, width), shift_y: reduced(shift_y, height) }
            }
            // Golly shifts a mirrored edge only if its length is even.
            Surface::Klein { mirrored, shifted } => {
                let length = if mirrored == Axis::X { width } else { height };
                Surface::Klein { mirrored, shifted: shifted && length.is_multiple_of(2) }
            }
            Surface::Walled | Surface::Cross | Surface::Sphere => surface,
        };
        Self { surface, width, height: if surface == Surface::Sphere { width } else { height } }
    }

    /// Returns a board with the same joins at another size. An endless side stays so, and a sphere goes by its width.
    pub(crate) fn resized(&self, width: u32, height: u32) -> Self {
        let side = |old: u32, new: u32| if old == 0 { 0 } else { new };
        Self::new(self.surface, side(self.width, width), side(self.height, height))
    }

    /// Returns the width, or `None` if it is endless.
    pub(crate) fn width(&self) -> Option<u32> {
        (self.width > 0).then_some(self.width)
    }

    /// Returns the height, or `None` if it is endless.
    pub(crate) fn height(&self) -> Option<u32> {
        (self.height > 0).then_some(self.height)
    }

    /// The first column, or 0 if the width is endless.
    pub(crate) fn left(&self) -> i64 {
        -i64::from(self.width / 2)
    }

    /// The first row, or 0 if the height is endless.
    pub(crate) fn top(&self) -> i64 {
        -i64::from(self.height / 2)
    }

    pub(crate) fn is_finite(&self) -> bool {
        self.width().is_some() && self.height().is_some()
    }

    pub(crate) fn is_plane(&self) -> bool {
        *self == Self::PLANE
    }

    /// Whether the board is too large for a screen or a picture to show its cells.
    pub(crate) fn is_vast(&self) -> bool {
        self.width.max(self.height) > 8192
    }

    pub(crate) fn seams(&self) -> Seams {
        match self.surface {
            Surface::Walled => Seams::Walls,
            PLAIN_TORUS => Seams::Wrapped,
            _ => Seams::Twisted,
        }
    }

    /// Returns the board's cell that shows at a place on the board or one cell outside it, or `None` if that place is
    /// always dead.
    pub(crate) fn resolve(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (w, h) = (i64::from(self.width), i64::from(self.height));
        let (u, v) = (x - self.left(), y - self.top());
        // A crossing is -1 before the board, 0 on it and 1 after it.
        let crossing = |at: i64, size: i64| i64::from(size > 0) * (i64::from(at >= size) - i64::from(at < 0));
        let (across, down) = (crossing(u, w), crossing(v, h));
        let (u, v) = match self.surface {
            _ if across == 0 && down == 0 => (u, v),
            Surface::Walled => return None,
            Surface::Torus { shift_x, shift_y } => (u + down * shift_x, v + across * shift_y),
            Surface::Klein { mirrored: Axis::X, shifted } if down != 0 => (w - 1 - i64::from(shifted) - u, v),
            Surface::Klein { mirrored: Axis::Y, shifted } if across != 0 => {
                (u, h - 1 - i64::from(shifted) - v)
            }
            Surface::Klein { .. } => (u, v),
            Surface::Cross | Surface::Sphere if across != 0 && down != 0 => (u - across, v - down),
            Surface::Cross if down != 0 => (w - 1 - u, v),
            Surface::Cross => (u, h - 1 - v),
            Surface::Sphere => (v - down, u - across),
        };
        let wrap = |at: i64, size: i64| if size > 0 { at.rem_euclid(size) } else { at };
        Some((wrap(u, w) + self.left(), wrap(v, h) + self.top()))
    }
}

#[cfg(test)]
mod tests;
