//! The search for a spaceship of a given width and any length, a row at a time.
//!
//! It follows David Eppstein's paper "Searching for Spaceships". The rows of all phases form one sequence, whose last
//! two periods decide which rows can follow. The search goes in rounds. It first *widens*: every branch is split by its
//! next row, again and again, and a branch is dropped if its last rows have been met before. That ends the endless
//! sequences. It then *deepens*: each branch is followed to some depth, which most of them do not reach.
//!
//! A branch keeps the rows by which it reached that depth, so no later round tries the lesser ones again. The answer is
//! the ship of the first branch that finds one in a round, so it does not depend on the threads.

mod diver;
mod lattice;
mod ship_rules;
mod tables;

use std::sync::{Arc, Mutex};

use hashbrown::HashSet;

use super::findings::{Findings, Solution};
use super::method::{Method, MethodStart, OpenParts, WorkSlice, damaged_parts};
use super::question::Question;
use super::speed::Motion;
use crate::Result;
use crate::work::allowance::Allowance;
use crate::work::ordered;
use diver::{Branch, BranchState, DiveBounds, Diver, RowTotals, keys_along};
use ship_rules::{LookaheadRoom, ShipRules};
use tables::{BYTES_FOR_A_CHUNK, RowBits};

/// Widening goes on until there are this many branches.
const BRANCHES: usize = 2048;
/// The number of branches that each of several shards is dealt, at the least.
const BRANCHES_FOR_A_SHARD: usize = 32;

fn knob(name: &str, default: usize) -> usize {
    std::env::var(name).ok().and_then(|it| it.parse().ok()).unwrap_or(default)
}

/// A search by rows.
pub struct RowSearch {
    rules: Arc<ShipRules>,
    /// The branches, in the order of their rows.
    branches: Vec<Branch>,
    breadth_rows: usize,
    depth_rows: usize,
    divers: Vec<Diver>,
    /// The memory for the branches, which is half of what the tables leave.
    memory: Allowance,
}

impl RowSearch {
    pub fn new(question: &Question, motion: Motion, width: u32, start: MethodStart) -> Result<Self> {
        let chunks =
            question.symmetry.free_columns(width + motion.shift.x.unsigned_abs()).div_ceil(4).min(4) as usize;
        let tables = chunks * question.rule.background_period() * BYTES_FOR_A_CHUNK;
        let memory = Allowance::of(start.memory).for_making("the search").less(tables)?.shared_among(2);
        let rules = Arc::new(ShipRules::new(question, motion, width));
        let branch = |rows| Branch { rows, state: BranchState::Open };
        let (branches, padding) = (vec![branch(vec![0; rules.padding])], rules.padding);
        let mut search =
            Self { rules, branches, breadth_rows: padding, depth_rows: padding, divers: Vec::new(), memory };
        if let Some(OpenParts { parts, breadth_rows, depth_rows }) = start.resumed {
            let fits = |rows: &Vec<RowBits>| {
                padding <= *breadth_rows
                    && rows.len() > padding
                    && rows.iter().all(|row| row >> search.rules.strip.columns == 0)
            };
            if !parts.iter().all(fits) {
                return Err(damaged_parts());
            }
            let branches = parts.iter().cloned().map(branch).collect();
            return Ok(Self { branches, breadth_rows: *breadth_rows, depth_rows: *depth_rows, ..search });
        }
        search.widen(knob("BR", BRANCHES).max(BRANCHES_FOR_A_SHARD * start.shard.of as usize))?;
        let own = (0..).zip(search.branches).filter(|(number, _)| start.shard.has(*number));
        Ok(Self { branches: own.map(|(_, branch)| branch).collect(), ..search })
    }

    /// Splits the branches until there are enough of them, and begins a round.
    fn widen(&mut self, wanted: usize) -> Result<()> {
        let (mut seen, mut room, rules) = (HashSet::new(), LookaheadRoom::default(), &*self.rules);
        // Another branch with the same last rows has the same ships beyond it. That helps only if any ship will do.
        if rules.goal.is_first() {
            let mut previous: &[RowBits] = &[];
            for Branch { rows, .. } in &self.branches {
                let rows = &rows[..self.breadth_rows.min(rows.len())];
                let shared = rows.iter().zip(previous).take_while(|(a, b)| a == b).count();
                seen.extend(keys_along(rules, rows).skip(shared.saturating_sub(rules.padding)));
                previous = rows;
            }
        }
        let (mut successors, mut key) = (Vec::new(), Vec::new());
        let last_row = self.breadth_rows + 4 * rules.lattice.window;
        loop {
            let (mut wider, mut bytes) = (Vec::new(), seen.len() * (64 + 8 * rules.key_words));
            for branch in self.branches.drain(..) {
                let fixed = &branch.rows[..self.breadth_rows.min(branch.rows.len())];
                if rules.has_ended(fixed) {
                    wider.push(branch);
                    continue;
                }
                if !rules.goal.is_first() {
                    seen = keys_along(rules, fixed).collect();
                }
                successors.clear();
                rules.push_successors(fixed, &mut successors, &mut room);
                let (tried, totals) = (branch.rows.get(fixed.len()), RowTotals::of(rules, fixed));
                for row in successors.iter().filter(|row| Some(*row) >= tried) {
                    let rows =
                        if Some(row) == tried { branch.rows.clone() } else { [fixed, &[*row]].concat() };
                    let longer = &rows[..=fixed.len()];
                    rules.write_key(longer, totals.with_last(rules, longer).ruled_out, &mut key);
                    if seen.insert(key.clone()) {
                        bytes += 64 + 8 * self.depth_rows.max(rows.len());
                        self.memory.less(bytes)?;
                        wider.push(Branch { rows, state: BranchState::Open });
                    }
                }
            }
            (self.branches, self.breadth_rows) = (wider, self.breadth_rows + 1);
            if self.branches.len() >= wanted || self.branches.is_empty() || self.breadth_rows >= last_row {
                break;
            }
        }
        self.depth_rows = self.depth_rows.max(self.breadth_rows + knob("AHEAD", 3)) + knob("INC", 3);
        self.branches.iter_mut().for_each(|branch| branch.state = BranchState::Open);
        Ok(())
    }
}

impl Method for RowSearch {
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()> {
        let memory = self.memory.left() / slice.threads;
        self.divers.resize_with(slice.threads, || Diver::new(Arc::clone(&self.rules), memory));
        let best = findings.best().filter(|_| self.rules.goal.ranking.is_some());
        let most_cells = best.map_or(u32::MAX, |best| best.cells.len() as u32);
        let (breadth_rows, depth_rows) = (self.breadth_rows, self.depth_rows);
        let before_ship = self.branches.iter_mut().take_while(|branch| branch.state != BranchState::Ship);
        let open = Mutex::new(before_ship.filter(|branch| branch.state == BranchState::Open));
        ordered::for_each(&mut self.divers, slice.threads, |diver| {
            let bounds =
                DiveBounds { breadth_rows, depth_rows, most_cells, until: diver.nanos() + slice.nanos };
            let next = || open.lock().ok()?.next();
            while let Some(branch) = (diver.nanos() < bounds.until).then(next).flatten() {
                diver.dive(branch, bounds);
            }
        })?;
        drop(open);
        for Diver { solutions, longest, .. } in &mut self.divers {
            findings.offer_partial(longest.len(), || self.rules.cells(longest));
            solutions.drain(..).try_for_each(|solution| findings.offer(solution))?;
        }
        self.branches.retain(|branch| branch.state != BranchState::Dead);
        match self.branches.iter().find(|branch| branch.state != BranchState::Deep) {
            Some(Branch { rows, state: BranchState::Ship }) => {
                findings.offer(Solution { order: Vec::new(), cells: self.rules.cells(rows) })?;
                self.branches.clear();
                Ok(())
            }
            None if !self.branches.is_empty() => self.widen(knob("BR", BRANCHES)),
            _ => Ok(()),
        }
    }

    fn is_done(&self) -> bool {
        self.branches.is_empty()
    }

    fn open_parts(&self) -> OpenParts {
        let parts = self.branches.iter().map(|branch| branch.rows.clone()).collect();
        OpenParts { parts, breadth_rows: self.breadth_rows, depth_rows: self.depth_rows }
    }
}
