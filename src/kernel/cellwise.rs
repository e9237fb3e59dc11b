//! The kernel for any rule of range 1, on cells that are a byte each.

use crate::rule::{DecisionTree, Rule, TableLookup, Transition};

/// A kernel that works out one cell after another.
#[derive(Clone)]
pub struct Cellwise(Transition);

impl Cellwise {
    pub fn new(rule: &Rule) -> Self {
        debug_assert!(rule.range() == 1);
        Self(Transition::of(rule))
    }

    fn tree(&self) -> Option<&DecisionTree> {
        let Transition::Table(rule) = &self.0 else { return None };
        if let TableLookup::Tree(tree) = &rule.lookup { Some(tree) } else { None }
    }

    /// Returns the time that a cell takes, in tenths of a nanosecond.
    pub fn cost(&self) -> u64 {
        match (self.tree(), &self.0) {
            (Some(tree), _) => 3 * tree.order.len() as u64,
            (None, Transition::Table(rule)) => {
                100 + (rule.lookup.memory() / rule.lookup.states().pow(2)) as u64
            }
            (None, _) => 60,
        }
    }

    /// Writes the next states of the cells within the outermost ring of `from`, which has rows of `STRIDE` cells.
    #[inline]
    pub fn step<const STRIDE: usize, const WIDTH: usize>(
        &self,
        from: &[u8],
        to: &mut [[u8; WIDTH]],
        odd: bool,
    ) {
        match self.tree() {
            Some(tree) => match tree.order.len() {
                3 => follow::<3, STRIDE, WIDTH>(tree, from, to),
                5 => follow::<5, STRIDE, WIDTH>(tree, from, to),
                7 => follow::<7, STRIDE, WIDTH>(tree, from, to),
                _ => follow::<9, STRIDE, WIDTH>(tree, from, to),
            },
            None => {
                for (y, row) in to.iter_mut().enumerate() {
                    let rows = [0, 1, 2].map(|dy| &from[(y + dy) * STRIDE..][..WIDTH + 2]);
                    if rows.iter().all(|row| row.iter().fold(0, |any, state| any | state) == 0) {
                        *row = [0; WIDTH];
                        continue;
                    }
                    for (x, state) in row.iter_mut().enumerate() {
                        *state = self.0.next(odd, |dx, dy| rows[(dy + 1) as usize][x + (dx + 1) as usize]);
                    }
                }
            }
        }
    }
}

/// Takes each cell down the tree. No cell waits for another, so their lookups overlap.
#[inline]
fn follow<const LEVELS: usize, const STRIDE: usize, const WIDTH: usize>(
    tree: &DecisionTree,
    from: &[u8],
    to: &mut [[u8; WIDTH]],
) {
    let offsets: [usize; LEVELS] =
        std::array::from_fn(|level| tree.order[level] / 3 * STRIDE + tree.order[level] % 3);
    let branches = tree.branches.as_slice();
    for (y, row) in to.iter_mut().enumerate() {
        let mut nodes = [tree.root; WIDTH];
        for offset in offsets {
            for (node, &state) in nodes.iter_mut().zip(&from[y * STRIDE + offset..][..WIDTH]) {
                *node = branches[*node as usize + usize::from(state)];
            }
        }
        row.iter_mut().zip(&nodes).for_each(|(state, &node)| *state = node as u8);
    }
}
