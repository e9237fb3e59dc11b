//! The numbered squares of a macrocell file, as it is read.

use super::corner;
use crate::format::states::States;
use crate::format::text::symbol_at;
use crate::limits::TREE_DEPTH;
use crate::pattern::{LEAF_LEVEL, NODE_BYTES, Node, Pattern};
use crate::{Error, Result};

/// The level of a square drawn in `.` and `*`.
const DRAWN_LEVEL: u32 = 3;

#[derive(Clone, Default)]
struct Square {
    level: u32,
    is_used: bool,
    /// The cells of a square smaller than a leaf: a byte a row, the lowest bit on the left.
    bits: u64,
    /// The cells of any other.
    node: Node,
}

pub struct Squares {
    /// Number 0 is the empty square of every size.
    all: Vec<Square>,
    pub states: States,
}

impl Squares {
    pub const BYTES_EACH: usize = size_of::<Square>() + NODE_BYTES;

    pub fn new(states: States) -> Self {
        Self { all: vec![Square::default()], states }
    }

    pub fn add(&mut self, line: &str) -> Result<()> {
        let square = if line.starts_with(['.', '*', '$']) {
            Square { level: DRAWN_LEVEL, bits: drawing(line)?, ..Square::default() }
        } else {
            let [level, quarters @ ..] = numbers(line).ok_or_else(|| {
                Error::invalid(format!(
                    "expected a macrocell node, as five numbers or in '.', '*' and '$': \"{}\"",
                    Error::excerpt(line)
                ))
            })?;
            self.join(level, quarters)?
        };
        self.all.push(square);
        Ok(())
    }

    fn join(&mut self, level: u32, quarters: [u32; 4]) -> Result<Square> {
        if level == 0 {
            return Err(Error::invalid("a node's level must be at least 1"));
        }
        if level > TREE_DEPTH {
            return Err(Error::limit(format!(
                "a node has level {level}, and the most is {TREE_DEPTH}; save a smaller part of the pattern"
            )));
        }
        let mut bits = [0; 4];
        for (bits, number) in bits.iter_mut().zip(quarters) {
            *bits = if level == 1 {
                self.states.is_live(number)?.into()
            } else {
                self.child(number, level)?.bits
            };
        }
        let mut square = Square { level, ..Square::default() };
        if level < LEAF_LEVEL {
            let half = 1 << (level - 1);
            square.bits = bits[0] | bits[1] << half | (bits[2] | bits[3] << half) << (8 * half);
        } else if level == LEAF_LEVEL {
            square.node = leaf(bits);
        } else {
            square.node = Node::branch(quarters.map(|number| self.all[number as usize].node.clone()));
        }
        Ok(square)
    }

    fn child(&mut self, number: u32, parent_level: u32) -> Result<&Square> {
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
        Ok(child)
    }

    /// Whether any square but the root is part of no other.
    pub fn has_strays(&self) -> bool {
        self.all.iter().skip(1).rev().skip(1).any(|square| !square.is_used)
    }

    /// The last square, on the file's own grid: the repeats that HashLife lives on line up with it.
    pub fn root(mut self) -> Pattern {
        let Some(root) = self.all.pop().filter(|root| root.level > 0) else { return Pattern::default() };
        let node = if root.level < LEAF_LEVEL { leaf([root.bits, 0, 0, 0]) } else { root.node };
        let (x, y) = corner(root.level);
        Pattern::from_root(node, root.level.max(LEAF_LEVEL), x, y)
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
