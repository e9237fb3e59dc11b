//! The numbered squares of a macrocell file, as it is read.

use super::corner;
use crate::base::limits::TREE_DEPTH;
use crate::cells::{Cells, LEAF_LEVEL, NODE_BYTES, Node};
use crate::format::states::StateNumbering;
use crate::format::text::symbol_at;
use crate::rule::Rule;
use crate::{Error, Result};

/// The level of a square drawn in `.` and `*`.
const DRAWN_LEVEL: u32 = 3;

/// The cells of a square in one of the pattern's trees.
#[derive(Clone, Default)]
struct SquareBits {
    /// The cells of a square smaller than a leaf: a byte a row, the lowest bit on the left.
    bits: u64,
    /// The cells of a square that is a leaf or larger.
    node: Node,
}

/// The level of a square, and whether a larger one has it as a quarter.
#[derive(Clone, Copy, Default)]
struct SquareRecord {
    level: u32,
    is_used: bool,
}

/// The squares that a file has defined so far, by their numbers.
pub struct NumberedSquares {
    /// A record of each square. Number 0 is the empty square of every size.
    all: Vec<SquareRecord>,
    /// The cells of each square: in the root, and then in each plane of the states.
    trees: Vec<Vec<SquareBits>>,
    states: StateNumbering,
}

impl NumberedSquares {
    pub fn new(rule: &Rule) -> Self {
        Self {
            all: vec![SquareRecord::default()],
            trees: vec![vec![SquareBits::default()]; rule.tree_count()],
            states: StateNumbering::of(rule),
        }
    }

    pub fn bytes_each(&self) -> usize {
        size_of::<SquareRecord>() + self.trees.len() * (size_of::<SquareBits>() + NODE_BYTES)
    }

    pub fn add(&mut self, line: &str) -> Result<()> {
        let level = if line.starts_with(['.', '*', '$']) {
            let mut bits = drawing(line)?;
            self.trees.iter_mut().for_each(|tree| {
                tree.push(SquareBits { bits: std::mem::take(&mut bits), node: Node::EMPTY })
            });
            DRAWN_LEVEL
        } else {
            let [level, quarters @ ..] = numbers(line).ok_or_else(|| {
                Error::invalid(format!(
                    "expected a macrocell node, as five numbers or in '.', '*' and '$': \"{}\"",
                    Error::excerpt(line)
                ))
            })?;
            self.join(level, quarters).map(|()| level)?
        };
        self.all.push(SquareRecord { level, is_used: false });
        Ok(())
    }

    fn join(&mut self, level: u32, mut quarters: [u32; 4]) -> Result<()> {
        if level == 0 {
            return Err(Error::invalid("a node's level must be at least 1"));
        }
        if level > TREE_DEPTH {
            return Err(Error::limit(format!(
                "a node has level {level}, and the most is {TREE_DEPTH}; save a smaller part of the pattern"
            )));
        }
        for number in &mut quarters {
            match level {
                // A state becomes a bit for each tree that has the cell.
                1 => *number = (u32::from(self.states.state(*number)?) * 2).saturating_sub(1),
                _ => self.use_child(*number, level)?,
            }
        }
        for (index, tree) in self.trees.iter_mut().enumerate() {
            let part = |number: u32| {
                if level == 1 { u64::from(number >> index & 1) } else { tree[number as usize].bits }
            };
            let (bits, mut cells) = (quarters.map(part), SquareBits::default());
            if level < LEAF_LEVEL {
                let half = 1 << (level - 1);
                cells.bits = bits[0] | bits[1] << half | (bits[2] | bits[3] << half) << (8 * half);
            } else if level == LEAF_LEVEL {
                cells.node = leaf(bits);
            } else {
                cells.node = Node::branch(quarters.map(|number| tree[number as usize].node.clone()));
            }
            tree.push(cells);
        }
        Ok(())
    }

    fn use_child(&mut self, number: u32, parent_level: u32) -> Result<()> {
        let Some(child) = self.all.get_mut(number as usize) else {
            return Err(Error::invalid(format!("uses node {number} before it is defined")));
        };
        if number != 0 && child.level + 1 != parent_level {
            return Err(Error::invalid(format!(
                "the node is level {parent_level} but its child is level {} (node {number})",
                child.level
            )));
        }
        child.is_used = true;
        Ok(())
    }

    /// Whether any square but the root is part of no other.
    pub fn has_unused(&self) -> bool {
        self.all.iter().skip(1).rev().skip(1).any(|square| !square.is_used)
    }

    /// Returns the cells of the last square. They stay on the file's own grid, because the repeats that HashLife needs
    /// line up with it.
    pub fn root(mut self) -> Cells {
        let Some(root) = self.all.pop().filter(|root| root.level > 0) else { return Cells::default() };
        let last = self.trees.into_iter().map(|mut tree| tree.pop().unwrap_or_default());
        let mut nodes =
            last.map(|cells| if root.level < LEAF_LEVEL { leaf([cells.bits, 0, 0, 0]) } else { cells.node });
        let (x, y) = corner(root.level);
        Cells::from_trees(nodes.next().unwrap_or_default(), nodes.collect(), root.level.max(LEAF_LEVEL), x, y)
    }
}

fn leaf(quarters: [u64; 4]) -> Node {
    let rows = quarters.map(u64::to_le_bytes);
    Node::leaf(std::array::from_fn(|y| {
        u16::from_le_bytes([rows[y / 8 * 2][y % 8], rows[y / 8 * 2 + 1][y % 8]])
    }))
}

fn drawing(line: &str) -> Result<u64> {
    let (mut bits, mut x, mut y) = (0, 0usize, 0usize);
    for (at, symbol) in line.bytes().enumerate() {
        match symbol {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x >= 8 || y >= 8 => return Err(Error::invalid("a leaf is larger than 8x8 cells")),
            b'.' | b'*' => {
                bits |= u64::from(symbol == b'*') << (8 * y + x);
                x += 1;
            }
            _ => return Err(Error::invalid(format!("unexpected {} in a leaf", symbol_at(line, at)))),
        }
    }
    Ok(bits)
}

fn numbers(line: &str) -> Option<[u32; 5]> {
    let mut words = line.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}
