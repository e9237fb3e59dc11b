//! A table that is too wide to become a tree, matched by its rows.
//!
//! For each neighbour and each state that it can be in, a mask has a bit for each row that allows this. The first bit
//! that is in the masks of all the neighbours is the first row that matches. Each state of the cell itself has masks of
//! its own, which leave out the rows about other states and so stay short.

use super::{MIDDLE, StateSet, check_limit, has_state};
use crate::Result;
use crate::base::limits::TABLE_MASK_BYTES;
use crate::work::allowance::Allowance;

/// A row whose neighbours are in one fixed order.
pub struct OrderedRow<'a> {
    /// The states that the cell and then each neighbour may be in.
    pub inputs: Vec<&'a StateSet>,
    pub output: u8,
}

/// The rows that apply to a cell in one state.
struct RowsOfState {
    outputs: Vec<u8>,
    /// For each 64 rows, each neighbour and each state, the rows that allow the neighbour to be in that state.
    masks: Vec<u64>,
}

/// A rule of range 1 as masks of its table's rows.
pub struct RowMasks {
    /// The cell and then each neighbour, by its place among the nine in reading order.
    pub order: Vec<usize>,
    by_state: Vec<RowsOfState>,
}

impl RowMasks {
    pub fn new(states: usize, order: &[usize], rows: &[OrderedRow], memory: Allowance) -> Result<Self> {
        let (stride, mut bytes) = ((order.len() - 1) * states, 0);
        let rows_of = |state: usize| {
            let own = Vec::from_iter(rows.iter().filter(|row| has_state(row.inputs[0], state as u8)));
            let words = own.len().div_ceil(64) * stride;
            bytes += words * size_of::<u64>();
            check_limit(bytes, TABLE_MASK_BYTES, "the table is too large: its rows take", "bytes")?;
            memory.less(bytes)?;
            let mut masks = vec![0; words];
            for (number, row) in own.iter().enumerate() {
                for (masks, set) in masks[number / 64 * stride..].chunks_mut(states).zip(&row.inputs[1..]) {
                    for (state, mask) in masks.iter_mut().enumerate() {
                        *mask |= u64::from(has_state(set, state as u8)) << (number % 64);
                    }
                }
            }
            Ok(RowsOfState { outputs: own.iter().map(|row| row.output).collect(), masks })
        };
        Ok(Self { order: order.into(), by_state: (0..states).map(rows_of).collect::<Result<_>>()? })
    }

    pub fn states(&self) -> usize {
        self.by_state.len()
    }

    pub fn memory(&self) -> usize {
        self.by_state.iter().map(|rows| size_of_val(rows.masks.as_slice()) + rows.outputs.len()).sum()
    }

    /// The next state of the middle one of nine cells, in reading order.
    pub fn next(&self, square: [u8; 9]) -> u8 {
        let (states, neighbours) = (self.states(), &self.order[1..]);
        let RowsOfState { outputs, masks } = &self.by_state[usize::from(square[MIDDLE])];
        for (masks, outputs) in masks.chunks(neighbours.len() * states).zip(outputs.chunks(64)) {
            let mask = |(at, &place): (usize, &usize)| masks[at * states + usize::from(square[place])];
            let matching = neighbours.iter().enumerate().map(mask).fold(u64::MAX, |all, mask| all & mask);
            if matching != 0 {
                return outputs[matching.trailing_zeros() as usize];
            }
        }
        square[MIDDLE]
    }
}
