//! The 16x16 soups of apgsearch and Catagolue, each made from its name alone.

use sha2::{Digest, Sha256};

use crate::format::Document;
use crate::pattern::{LEAF_LEVEL, Leaf, Node, Pattern};
use crate::text::printable;

/// What marks a pattern's name as that of a soup.
pub const MARK: &str = "soup:";

/// The soup's cells: the SHA-256 of its name, two bytes to a row, high bit first.
pub fn cells(name: &str) -> Pattern {
    let digest = Sha256::digest(name);
    let rows: Leaf =
        std::array::from_fn(|y| u16::from_be_bytes([digest[2 * y], digest[2 * y + 1]]).reverse_bits());
    Pattern::from_root(Node::leaf(rows), LEAF_LEVEL, 0.into(), 0.into())
}

pub fn document(name: &str) -> Document {
    Document { name: Some(printable(&format!("{MARK}{name}"))), ..Document::untitled(cells(name)) }
}
