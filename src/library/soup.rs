//! The soups of apgsearch and Catagolue, each made from its name and its symmetry alone.
//!
//! The SHA-256 of the name is a square of 16x16 cells, two bytes to a row, high bit first. A symmetric soup is copies
//! of that square, or of a part of it, mirrored into the other quarters round the origin.

use std::fmt;
use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::base::text::printable;
use crate::cells::{Cells, CellsBuilder, Leaf};
use crate::format::Document;
use crate::{Error, Result};
use Mirror::{Beside, Not, Through};
use SoupLayout::{Fourfold, Rows, Twofold};
use SquarePart::{Lower, Transposed, Upper, Whole};

/// One of apgsearch's ways of laying out a soup, such as `C1` or `D8_1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoupSymmetry(usize);

/// What is copied from the square of 16x16 cells.
#[derive(Clone, Copy)]
enum SquarePart {
    Whole,
    Transposed,
    /// The cells on and above the diagonal, with their image in it.
    Upper,
    /// The cells on and below the diagonal, with their image in it.
    Lower,
}

/// Where a mirror stands: through the first column or row of the square, or just beside it.
#[derive(Clone, Copy)]
enum Mirror {
    Not,
    Through,
    Beside,
}

/// How copies of the square make up a soup.
#[derive(Clone, Copy)]
enum SoupLayout {
    /// A part, laid out in rows of this many cells.
    Rows(i64, SquarePart),
    /// A part, and its image in the mirrors for x and y at once.
    Twofold(SquarePart, Mirror, Mirror),
    /// A part and its image as in `Twofold`, and the images of a second part in each mirror alone.
    Fourfold(SquarePart, SquarePart, Mirror, Mirror),
}

const LAYOUTS: [(&str, SoupLayout); 20] = [
    ("C1", Rows(16, Whole)),
    ("8x32", Rows(32, Whole)),
    ("4x64", Rows(64, Whole)),
    ("2x128", Rows(128, Whole)),
    ("1x256", Rows(256, Whole)),
    ("C2_1", Twofold(Whole, Through, Through)),
    ("C2_2", Twofold(Transposed, Beside, Through)),
    ("C2_4", Twofold(Whole, Beside, Beside)),
    ("C4_1", Fourfold(Whole, Transposed, Through, Through)),
    ("C4_4", Fourfold(Whole, Transposed, Beside, Beside)),
    ("D2_+1", Twofold(Whole, Not, Through)),
    ("D2_+2", Twofold(Whole, Not, Beside)),
    ("D2_x", Rows(16, Upper)),
    ("D4_+1", Fourfold(Whole, Whole, Through, Through)),
    ("D4_+2", Fourfold(Whole, Whole, Beside, Through)),
    ("D4_+4", Fourfold(Whole, Whole, Beside, Beside)),
    ("D4_x1", Fourfold(Upper, Lower, Through, Through)),
    ("D4_x4", Fourfold(Upper, Lower, Beside, Beside)),
    ("D8_1", Fourfold(Upper, Upper, Through, Through)),
    ("D8_4", Fourfold(Upper, Upper, Beside, Beside)),
];

impl SoupSymmetry {
    /// The plain soup of 16x16 cells.
    pub const C1: Self = Self(0);

    pub fn names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.iter().map(|(name, _)| *name)
    }

    pub fn cells(self, name: &str) -> Cells {
        let digest = Sha256::digest(name);
        let square: Leaf =
            std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
        let mut soup = CellsBuilder::default();
        let mut draw = |part: SquarePart, width: i64, across: Mirror, down: Mirror| {
            for (first, row) in (0..).step_by(16).zip(part.of(&square)) {
                let (x, row) = match across {
                    Not => (first % width, row),
                    _ => (across.image(15), row.reverse_bits()),
                };
                soup.add_bits(x, down.image(first / width), row.into()).expect("a soup is small");
            }
        };
        match LAYOUTS[self.0].1 {
            Rows(width, part) => draw(part, width, Not, Not),
            Twofold(part, across, down) => {
                // apgsearch keeps its first way of making C2_2 for the names that were in use then.
                let part = if name.starts_with("l_") { Whole } else { part };
                draw(part, 16, Not, Not);
                draw(part, 16, across, down);
            }
            Fourfold(first, second, across, down) => {
                draw(first, 16, Not, Not);
                draw(first, 16, across, down);
                draw(second, 16, across, Not);
                draw(second, 16, Not, down);
            }
        }
        soup.build()
    }

    /// Spells the soup of this name as a PATTERN: `soup:NAME` or `soup-D8_1:NAME`.
    pub fn spell(self, name: &str) -> String {
        if self == Self::C1 { format!("soup:{name}") } else { format!("soup-{self}:{name}") }
    }
}

impl SquarePart {
    fn of(self, square: &Leaf) -> Leaf {
        let transposed =
            |rows: &Leaf| std::array::from_fn(|y| (0..16).map(|x| (rows[x] >> y & 1) << x).sum());
        let half: Leaf = match self {
            Whole => return *square,
            Transposed => return transposed(square),
            Upper => std::array::from_fn(|y| square[y] & u16::MAX << y),
            Lower => std::array::from_fn(|y| square[y] & u16::MAX >> (15 - y)),
        };
        let image: Leaf = transposed(&half);
        std::array::from_fn(|y| half[y] | image[y])
    }
}

impl Mirror {
    fn image(self, at: i64) -> i64 {
        match self {
            Not => at,
            Through => -at,
            Beside => -1 - at,
        }
    }
}

impl FromStr for SoupSymmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::names().position(|name| name.eq_ignore_ascii_case(text.trim())).map(Self).ok_or_else(|| {
            let names = Vec::from_iter(Self::names()).join(", ");
            Error::invalid(format!("`{}` is not a symmetry of soups; choose {names}", Error::excerpt(text)))
        })
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(LAYOUTS[self.0].0)
    }
}

/// Returns the symmetry and the name, if the text has the form `soup:NAME` or `soup-D8_1:NAME`.
pub fn symmetry_and_name(text: &str) -> Option<(&str, &str)> {
    let (mark, name) = text.split_once(':')?;
    Some((if mark == "soup" { "C1" } else { mark.strip_prefix("soup-")? }, name))
}

/// Makes the soup that a text names, or gives `None` unless it has the form `soup:NAME` or `soup-D8_1:NAME`.
pub fn document(text: &str) -> Option<Result<Document>> {
    let (symmetry, name) = symmetry_and_name(text)?;
    Some(symmetry.parse().map(|symmetry: SoupSymmetry| Document {
        name: Some(printable(&symmetry.spell(name))),
        ..Document::untitled(symmetry.cells(name))
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn soup(symmetry: &str, name: &str) -> Cells {
        document(&format!("soup-{symmetry}:{name}")).unwrap().unwrap().moment.cells
    }

    #[test]
    fn soups_have_the_populations_of_apgsearchs() {
        let symmetries = ["C1", "1x256", "D2_x", "D2_+1", "D4_+1", "D4_+2", "C4_1", "D8_1", "D8_4"];
        let populations = symmetries.map(|symmetry| soup(symmetry, "demo0").root().population());
        assert_eq!(populations, [131, 131, 121, 255, 498, 510, 512, 456, 484]);
    }

    #[test]
    fn a_name_that_begins_with_l_is_not_transposed_in_c2_2() {
        for (name, is_plain) in [("l_a", true), ("k_a", false)] {
            assert_eq!(soup("C1", name).difference(&soup("C2_2", name)).is_empty(), is_plain);
        }
    }
}
