//! Measuring the memory that [`Cells`] hold.

use hashbrown::HashSet;

use super::node::NODE_BYTES;
use super::{Cells, Node};

/// A count of the memory that several [`Cells`] hold together, in which a shared node counts once. The cells must
/// outlive the count.
#[derive(Default)]
pub struct Footprint(HashSet<usize>);

impl Footprint {
    /// Returns the bytes that `cells` hold beyond those already counted.
    pub fn add(&mut self, cells: &Cells) -> usize {
        cells.trees().0.into_iter().map(|tree| self.count(tree)).sum::<usize>() * NODE_BYTES
    }

    fn count(&mut self, node: &Node) -> usize {
        if node.is_empty() || node.is_shared() && !self.0.insert(node.id()) {
            return 0;
        }
        1 + node.children().iter().map(|child| self.count(child)).sum::<usize>()
    }
}
