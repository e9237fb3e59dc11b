//! Writes macrocell that Golly opens with the same rule, grid, position and generation.

use std::io;

use hashbrown::HashMap;
use num_traits::Zero;

use super::{END, SIGNATURE, corner};
use crate::base::limits::{FILE_BYTES, FILE_LINES, TREE_DEPTH};
use crate::cells::{LEAF_LEVEL, Memo, Node, Rect, StateNode};
use crate::format::{Document, embedded_rule, note_lines, put};
use crate::rule::{Family, spell_with_grid};
use crate::{Error, Result};

/// The most drawings, and the most branches, that are remembered, which bounds the memory of a save. A square that is
/// not remembered is merely written again.
const MOST_REMEMBERED: usize = 200_000;

pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let level = document.moment.cells.bounds().map_or(LEAF_LEVEL, |bounds| root_level(&bounds));
    if level > TREE_DEPTH {
        return Err(Error::limit(format!(
            "the pattern reaches more than 2^{} cells from the origin, too far for macrocell",
            TREE_DEPTH - 1
        )));
    }
    let rule = spell_with_grid(&document.moment.rule, &document.moment.topology);
    let generation = &document.moment.generation;
    let generation = if generation.is_zero() { String::new() } else { format!("#G {generation}\n") };
    let notes = note_lines(document, "#N ", "#C ") + &embedded_rule::commented(&document.moment.rule, '#');
    put(out, format!("{SIGNATURE} (gol; ends at {END})\n#R {rule}\n{generation}{notes}").as_bytes())?;

    let (x, y) = corner(level);
    let mut writer =
        SquareWriter { out, drawings: HashMap::new(), branches: HashMap::new(), count: 0, bytes: 0 };
    let (trees, family) = (document.moment.cells.windows(&x, &y, level), document.moment.rule.family());
    // Golly takes drawings only in its own two-state notations.
    match family {
        Family::TwoStates(_) => writer.square(&trees[0], level, &mut Memo::default())?,
        _ => writer.square_of_states(StateNode::of(&trees), level, &mut HashMap::new())?,
    };
    put(writer.out, format!("{END}\n").as_bytes())?;
    let is_too_long = writer.bytes > FILE_BYTES || writer.count as usize > FILE_LINES;
    let warnings = [
        (is_too_long, "the file is larger than gol reads; Golly can open it"),
        (matches!(family, Family::Range(_)), "Golly opens Larger than Life from RLE, but not from macrocell"),
    ];
    Ok(warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.into()).collect())
}

/// Returns the level of the smallest root that holds these bounds.
fn root_level(bounds: &Rect) -> u32 {
    // The root's middle is at (0, 1), and a place n before the middle needs as many bits as n - 1.
    let reaches = [-&bounds.x - 1, bounds.right() - 1, -&bounds.y, bounds.bottom() - 2];
    let farthest: num_bigint::BigInt = reaches.into_iter().max().unwrap_or_default();
    u32::try_from(farthest.bits() + 1).unwrap_or(u32::MAX).max(LEAF_LEVEL)
}

/// Writes each square the first time that its cells are met, and remembers its number.
struct SquareWriter<'a> {
    out: &'a mut dyn io::Write,
    drawings: HashMap<u64, u32>,
    /// The number of each branch by the numbers of its quarters, which imply its level. At level 1 the quarters are
    /// states, which are kept inverted to tell them apart.
    branches: HashMap<[u32; 4], u32>,
    count: u32,
    bytes: u64,
}

impl SquareWriter<'_> {
    fn square(&mut self, node: &Node, level: u32, memo: &mut Memo<Result<u32>>) -> Result<u32> {
        if node.is_empty() {
            return Ok(0);
        }
        memo.recall(node, |memo| {
            let mut quarters = [0; 4];
            for (i, number) in quarters.iter_mut().enumerate() {
                *number = if level == LEAF_LEVEL {
                    self.drawing(std::array::from_fn(|y| node.rows()[i / 2 * 8 + y].to_le_bytes()[i % 2]))?
                } else {
                    self.square(&node.children()[i], level - 1, memo)?
                };
            }
            self.branch(level, quarters)
        })
    }

    fn square_of_states(
        &mut self,
        trees: StateNode,
        level: u32,
        memo: &mut HashMap<[usize; 9], u32>,
    ) -> Result<u32> {
        if trees.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = memo.get(&trees.ids()) {
            return Ok(number);
        }
        let number = if level == LEAF_LEVEL {
            self.part_of_leaf(&trees.leaf().states(), (0, 0), level)?
        } else {
            let mut quarters = [0; 4];
            for (i, number) in quarters.iter_mut().enumerate() {
                *number = self.square_of_states(trees.quarter(i), level - 1, memo)?;
            }
            self.branch(level, quarters)?
        };
        if trees.is_shared() {
            memo.insert(trees.ids(), number);
        }
        Ok(number)
    }

    /// Writes a square within a leaf, and returns its number. At level 0, that is the state of its one cell.
    fn part_of_leaf(&mut self, states: &[[u8; 16]; 16], (x, y): (usize, usize), level: u32) -> Result<u32> {
        let Some(lower) = level.checked_sub(1) else { return Ok(states[y][x].into()) };
        let mut quarters = [0; 4];
        for (i, number) in quarters.iter_mut().enumerate() {
            *number = self.part_of_leaf(states, (x + ((i % 2) << lower), y + ((i / 2) << lower)), lower)?;
        }
        if quarters == [0; 4] { Ok(0) } else { self.branch(level, quarters) }
    }

    fn branch(&mut self, level: u32, quarters: [u32; 4]) -> Result<u32> {
        let key = if level == 1 { quarters.map(|state| !state) } else { quarters };
        if let Some(&number) = self.branches.get(&key) {
            return Ok(number);
        }
        let [nw, ne, sw, se] = quarters;
        let number = self.add(format!("{level} {nw} {ne} {sw} {se}\n").as_bytes())?;
        if self.branches.len() < MOST_REMEMBERED {
            self.branches.insert(key, number);
        }
        Ok(number)
    }

    fn drawing(&mut self, rows: [u8; 8]) -> Result<u32> {
        let bits = u64::from_le_bytes(rows);
        let Some(last_cell) = bits.checked_ilog2() else { return Ok(0) };
        if let Some(&number) = self.drawings.get(&bits) {
            return Ok(number);
        }
        let mut line = Vec::with_capacity(73);
        for row in &rows[..=last_cell as usize / 8] {
            line.extend((0..8 - row.leading_zeros()).map(|x| b".*"[usize::from(row >> x & 1)]));
            line.push(b'$');
        }
        line.push(b'\n');
        let number = self.add(&line)?;
        if self.drawings.len() < MOST_REMEMBERED {
            self.drawings.insert(bits, number);
        }
        Ok(number)
    }

    fn add(&mut self, line: &[u8]) -> Result<u32> {
        put(self.out, line)?;
        self.bytes += line.len() as u64;
        let too_many = || Error::limit("the pattern has over 2^32 different squares");
        self.count = self.count.checked_add(1).ok_or_else(too_many)?;
        Ok(self.count)
    }
}
