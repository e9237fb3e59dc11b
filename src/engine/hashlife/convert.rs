//! Between a pattern's tree and the store's.

use hashbrown::HashMap;

use super::store::{BIT_SQUARE, BIT_SQUARE_LEVEL, EMPTY, Id, Store};
use crate::kernel::BitSquare;
use crate::pattern::{Memo, Node};

/// Adds a tree to the store, unless that takes more than `memory`.
pub fn load(store: &mut Store, root: &Node, level: u32, memory: usize) -> Option<Id> {
    fn add(
        store: &mut Store,
        node: &Node,
        level: u32,
        memory: usize,
        memo: &mut Memo<Option<Id>>,
    ) -> Option<Id> {
        if node.is_empty() {
            return Some(EMPTY);
        }
        memo.recall(node, |memo| {
            if level == BIT_SQUARE_LEVEL {
                let leaves = node.children().each_ref().map(Node::rows);
                let row = |y: usize| {
                    u32::from(leaves[y / 16 * 2][y % 16]) | u32::from(leaves[y / 16 * 2 + 1][y % 16]) << 16
                };
                return Some(store.add_bit_square(&BitSquare::from_rows(row)));
            }
            let mut children = [EMPTY; 4];
            for (id, child) in children.iter_mut().zip(node.children()) {
                *id = add(store, child, level - 1, memory, memo)?;
            }
            (!store.is_full(memory)).then(|| store.join(children))
        })
    }
    add(store, root, level, memory, &mut Memo::default())
}

pub fn unload(store: &Store, root: Id) -> Node {
    fn copy(store: &Store, id: Id, copies: &mut HashMap<Id, Node>) -> Node {
        if id == EMPTY {
            return Node::EMPTY;
        }
        if let Some(known) = copies.get(&id) {
            return known.clone();
        }
        let node = Node::branch(if id & BIT_SQUARE == 0 {
            store.children(id).map(|child| copy(store, child, copies))
        } else {
            let square = store.bit_square(id);
            std::array::from_fn(|i| {
                Node::leaf(std::array::from_fn(|y| (square.row(i / 2 * 16 + y) >> (i % 2 * 16)) as u16))
            })
        });
        copies.insert(id, node.clone());
        node
    }
    copy(store, root, &mut HashMap::new())
}
