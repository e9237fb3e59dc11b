//! Splitting the branches of a search by their next rows, breadth first.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::diver::{Branch, BranchState, RowTotals, keys_along};
use super::ship_rules::{LookaheadRoom, NANOS_FOR_A_LOOKUP, ShipRules, next_run};
use super::tables::RowBits;
use crate::Result;
use crate::work::allowance::Allowance;

const NANOS_FOR_A_BRANCH: u64 = 400;

/// A widening that is under way.
pub struct Widening {
    /// The number of branches at which it ends.
    wanted: usize,
    /// The number of rows by which it ends, however few the branches are.
    last_row: usize,
    /// The number of rows that tell the branches of `narrow` apart.
    pub breadth_rows: usize,
    /// The branches that have yet to be split by their next row. Once the widening has ended, these are its result.
    pub narrow: VecDeque<Branch>,
    /// The next row to try, if the first of those is partly split.
    goes_on_from: Option<RowBits>,
    wider: Vec<Branch>,
    /// The keys of the rows that have been met before.
    seen: HashSet<Vec<u64>>,
    bytes: usize,
    room: LookaheadRoom,
}

impl Widening {
    pub fn new(rules: &ShipRules, branches: &[Branch], breadth_rows: usize, wanted: usize) -> Self {
        let (mut seen, mut previous): (HashSet<_>, &[RowBits]) = Default::default();
        // Another branch with the same last rows has the same ships beyond it. That helps only if any ship will do.
        for Branch { rows, .. } in branches.iter().filter(|_| rules.goal.is_first()) {
            let rows = &rows[..breadth_rows.min(rows.len())];
            let shared = rows.iter().zip(previous).take_while(|(a, b)| a == b).count();
            seen.extend(keys_along(rules, rows).skip(shared.saturating_sub(rules.padding)));
            previous = rows;
        }
        let (goes_on_from, wider, room) = Default::default();
        let (narrow, last_row) =
            (branches.iter().cloned().collect(), breadth_rows + 4 * rules.lattice.window);
        let bytes = seen.len() * (64 + 8 * rules.key_words);
        Self { wanted, last_row, breadth_rows, narrow, goes_on_from, wider, seen, bytes, room }
    }

    /// Works for about this long, and returns whether the widening has ended.
    pub fn advance(&mut self, rules: &ShipRules, memory: Allowance, nanos: u64) -> Result<bool> {
        let mut spent = 0;
        while spent < nanos {
            if let Some(branch) = self.narrow.pop_front() {
                let (lookups, count) = (self.room.lookups, self.wider.len());
                self.split(rules, branch);
                let made = &self.wider[count..];
                spent += NANOS_FOR_A_LOOKUP * (self.room.lookups - lookups)
                    + NANOS_FOR_A_BRANCH * made.len() as u64;
                self.bytes +=
                    made.iter().map(|it| 200 + 8 * (it.rows.len() + rules.key_words)).sum::<usize>();
                memory.less(self.bytes)?;
                continue;
            }
            (self.narrow, self.breadth_rows) =
                (std::mem::take(&mut self.wider).into(), self.breadth_rows + 1);
            if !(1..self.wanted).contains(&self.narrow.len()) || self.breadth_rows >= self.last_row {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Splits a branch by one run of its next rows, and puts it back if there are more.
    fn split(&mut self, rules: &ShipRules, branch: Branch) {
        let fixed = &branch.rows[..self.breadth_rows.min(branch.rows.len())];
        if rules.has_ended(fixed) {
            return self.wider.push(Branch { state: BranchState::Open, ..branch });
        }
        if !rules.goal.is_first() {
            self.seen = keys_along(rules, fixed).collect();
        }
        let (tried, totals) = (branch.rows.get(fixed.len()).copied(), RowTotals::of(rules, fixed));
        let (mut successors, mut key) = (Vec::new(), Vec::new());
        rules.push_successors(
            fixed,
            self.goes_on_from.or(tried).unwrap_or(0),
            &mut successors,
            &mut self.room,
        );
        for &row in &successors {
            let rows = if Some(row) == tried { branch.rows.clone() } else { [fixed, &[row]].concat() };
            let longer = &rows[..=fixed.len()];
            rules.write_key(longer, totals.with_last(rules, longer).ruled_out, &mut key);
            if self.seen.insert(key.clone()) {
                self.wider.push(Branch { rows, state: BranchState::Open });
            }
        }
        self.goes_on_from = successors.last().copied().and_then(next_run);
        if self.goes_on_from.is_some() {
            self.narrow.push_front(branch);
        }
    }
}
