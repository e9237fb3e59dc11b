//! One frame of a picture, ready to be encoded.

use super::framing::FrameView;
use super::labels::PlacedLabel;
use crate::picture::Colour;

/// All that one frame shows.
pub struct DrawnFrame {
    pub view: FrameView,
    /// The shade of each square of the view, row by row.
    pub shades: Vec<u8>,
    pub colours: [Colour; 256],
    pub labels: Vec<PlacedLabel>,
}
