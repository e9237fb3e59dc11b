//! Questions about where [`Cells`] lie. They are answered from the tree, so the cells may be of any number.

use hashbrown::HashMap;
use num_bigint::BigInt;

use super::{Cells, LEAF_LEVEL, Leaf, Memo, Node, Rect};

/// The number of squares after which a search along a path gives up.
const MOST_SQUARES: usize = 200_000;

/// What a square holds: a leaf's cells, or the numbers that its quarters were given.
#[derive(PartialEq, Eq, Hash)]
enum SquareKey {
    Leaf(Leaf),
    Branch([usize; 4]),
}

impl Cells {
    /// Returns the smallest boxes that hold all the cells and are more than `gap` apart, or `None` if that takes more
    /// than `most` boxes or too many cuts.
    pub fn clumps(&self, gap: u64, most: usize) -> Option<Vec<Rect>> {
        let mut cuts_left = 64 * most;
        self.clumps_within(gap, most, &mut cuts_left)
    }

    fn clumps_within(&self, gap: u64, most: usize, cuts_left: &mut usize) -> Option<Vec<Rect>> {
        let Some(bounds) = self.bounds() else { return Some(Vec::new()) };
        if (&bounds.width).max(&bounds.height) <= &gap.into() {
            return Some(vec![bounds]);
        }
        *cuts_left = cuts_left.checked_sub(1)?;
        let [first, second] = bounds.halves();
        let mut boxes = self.cropped(&first).clumps_within(gap, most, cuts_left)?;
        for mut next in self.cropped(&second).clumps_within(gap, most, cuts_left)? {
            loop {
                let reach = next.grown(&gap.into());
                let Some(near) = boxes.iter().position(|other| other.overlap(&reach).is_some()) else {
                    break;
                };
                next = next.hull(&boxes.swap_remove(near));
            }
            boxes.push(next);
        }
        (boxes.len() <= most).then_some(boxes)
    }

    /// Returns the number of steps after which a moving window first takes in a cell. That is infinity if it never
    /// does, and 0 if the search gives up.
    pub fn steps_until_in_window(&self, window: &Rect, step: [i64; 2]) -> f64 {
        let square = |x: &BigInt, y: &BigInt, level: u32| {
            let side = num_bigint::BigUint::from(1u8) << level;
            Rect::new(x.clone(), y.clone(), side.clone(), side)
        };
        let root = square(&self.x, &self.y, self.level);
        let mut pending = vec![(window.steps_until_overlap(&root, step), &self.root, root, self.level)];
        let mut first = f64::INFINITY;
        for _ in 0..MOST_SQUARES {
            let Some((entered, node, Rect { x, y, .. }, level)) = pending.pop() else { return first };
            if entered >= first {
                continue;
            }
            if level == LEAF_LEVEL {
                let cells = (0..256).filter(|i| node.rows()[i / 16] >> (i % 16) & 1 == 1);
                let seen = cells
                    .map(|i| window.steps_until_overlap(&square(&(&x + i % 16), &(&y + i / 16), 0), step));
                first = seen.fold(first, f64::min);
                continue;
            }
            let before = pending.len();
            for (i, child) in node.children().iter().enumerate().filter(|(_, child)| !child.is_empty()) {
                let [dx, dy] = [i % 2, i / 2].map(|half| BigInt::from(half) << (level - 1));
                let quarter = square(&(&x + dx), &(&y + dy), level - 1);
                pending.push((window.steps_until_overlap(&quarter, step), child, quarter, level - 1));
            }
            // The nearest quarter goes first, and then rules out most of the others.
            pending[before..].sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        0.0
    }

    /// Counts the different 16x16 squares that have live cells, on a grid that starts at the corner of the bounds.
    pub fn distinct_leaves(&self) -> usize {
        self.numbered_squares().keys().filter(|square| matches!(square, SquareKey::Leaf(_))).count()
    }

    /// Counts the different squares in a tree that starts at the corner of the bounds. Cells that mostly repeat have
    /// few.
    pub fn distinct_squares(&self) -> usize {
        self.numbered_squares().len()
    }

    /// Gives each different square that has live cells a number from 1 up.
    fn numbered_squares(&self) -> HashMap<SquareKey, usize> {
        fn number(
            node: &Node,
            level: u32,
            seen: &mut HashMap<SquareKey, usize>,
            memo: &mut Memo<usize>,
        ) -> usize {
            if node.is_empty() {
                return 0;
            }
            memo.recall(node, |memo| {
                let content = match level {
                    LEAF_LEVEL => SquareKey::Leaf(*node.rows()),
                    _ => SquareKey::Branch(
                        node.children().each_ref().map(|it| number(it, level - 1, seen, memo)),
                    ),
                };
                let next = seen.len() + 1;
                *seen.entry(content).or_insert(next)
            })
        }
        let Some(Rect { x, y, width, height }) = self.bounds() else { return HashMap::new() };
        let (level, mut seen) = ((width.max(height).bits() as u32).max(LEAF_LEVEL), HashMap::new());
        number(&self.window(&x, &y, level), level, &mut seen, &mut Memo::default());
        seen
    }
}
