//! The population and bounds of [`Cells`].

use num_bigint::{BigInt, BigUint};

use super::{Axis, Cells, LEAF_LEVEL, Memo, Node, Rect};

impl Cells {
    pub fn population(&self) -> BigUint {
        fn count(node: &Node, memo: &mut Memo<BigUint>) -> BigUint {
            match node.population() {
                u64::MAX => {
                    memo.recall(node, |memo| node.children().iter().map(|child| count(child, memo)).sum())
                }
                exact => exact.into(),
            }
        }
        count(&self.root, &mut Memo::default())
    }

    /// The smallest rectangle that holds every live cell.
    pub fn bounds(&self) -> Option<Rect> {
        if self.is_empty() {
            return None;
        }
        let span = |axis, origin: &BigInt| {
            let (first, last) = (self.outermost_line(axis, false), self.outermost_line(axis, true));
            (origin + BigInt::from(first.clone()), last - first + 1u8)
        };
        let ((x, width), (y, height)) = (span(Axis::X, &self.x), span(Axis::Y, &self.y));
        Some(Rect { x, y, width, height })
    }

    /// The top-left corner of the bounds, or (0, 0) if there are no cells.
    pub fn corner(&self) -> (BigInt, BigInt) {
        self.bounds().map(|bounds| (bounds.x, bounds.y)).unwrap_or_default()
    }

    /// The first or last occupied column or row of the root, found by descending along that edge.
    fn outermost_line(&self, axis: Axis, last: bool) -> BigUint {
        let mut offset = BigUint::ZERO;
        let mut edge = vec![&self.root];
        for level in (LEAF_LEVEL..self.level).rev() {
            let half = |far: bool| -> Vec<&Node> {
                let quarters = edge.iter().flat_map(|node| node.children().iter().enumerate());
                quarters
                    .filter(|(i, child)| axis.is_far(*i) == far && !child.is_empty())
                    .map(|(_, child)| child)
                    .collect()
            };
            let outer = half(last);
            offset.set_bit(level.into(), last != outer.is_empty());
            edge = if outer.is_empty() { half(!last) } else { outer };
            edge.sort_unstable_by_key(|node| node.id());
            edge.dedup_by_key(|node| node.id());
        }
        let rows = edge.iter().flat_map(|leaf| leaf.rows().iter().enumerate());
        let occupied = rows.fold(0u16, |occupied, (y, &row)| match axis {
            Axis::X => occupied | row,
            Axis::Y => occupied | u16::from(row != 0) << y,
        });
        offset + if last { occupied.ilog2() } else { occupied.trailing_zeros() }
    }

    /// Counts the occupied leaves, up to `u64::MAX`. A shared leaf counts once for each place where it appears.
    pub fn leaf_count(&self) -> u64 {
        fn count(node: &Node, level: u32, memo: &mut Memo<u64>) -> u64 {
            if node.is_empty() || level == LEAF_LEVEL {
                return u64::from(!node.is_empty());
            }
            memo.recall(node, |memo| {
                node.children().iter().map(|child| count(child, level - 1, memo)).fold(0, u64::saturating_add)
            })
        }
        count(&self.root, self.level, &mut Memo::default())
    }
}
