//! The search for a spaceship of a given width, with or without a limit to its length, a row at a time.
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
mod track;
mod widening;

use std::sync::{Arc, Mutex};

use super::findings::{Findings, Solution};
use super::method::{Method, MethodStart, OpenParts, WorkSlice, damaged_parts};
use super::question::Question;

use crate::Result;
use crate::work::allowance::Allowance;
use crate::work::ordered;
use crate::work::shard::Shard;
use diver::{Branch, BranchState, DiveBounds, Diver};
use ship_rules::ShipRules;
use tables::{BYTES_FOR_A_CHUNK, RowBits};
pub use track::ShipTrack;
use widening::Widening;

/// The first widening goes on until there are this many branches. Later ones, which only long searches reach, make more.
const FIRST_BRANCHES: usize = 256;
const MOST_BRANCHES: usize = 4096;
/// The number of branches that each of several shards is dealt, at the least.
const BRANCHES_FOR_A_SHARD: usize = 32;
/// The least number of rows by which a round goes deeper than the rows that tell its branches apart.
const LEAST_DIVE_ROWS: usize = 15;
/// The least number of rows by which a round goes deeper than the one before.
const ROWS_FOR_A_ROUND: usize = 5;

/// A search by rows.
pub struct RowSearch {
    rules: Arc<ShipRules>,
    shard: Shard,
    /// The branches, in the order of their rows.
    branches: Vec<Branch>,
    breadth_rows: usize,
    /// The number of rows that the branches are followed to. It is 0 until the first widening has ended.
    depth_rows: usize,
    widening: Option<Widening>,
    divers: Vec<Diver>,
    /// The memory for the branches, which is half of what the tables leave.
    memory: Allowance,
}

impl RowSearch {
    pub fn new(question: &Question, track: ShipTrack, start: MethodStart) -> Result<Self> {
        let ShipTrack { motion, width, .. } = track;
        let chunks =
            question.symmetry.free_columns(width + motion.shift.x.unsigned_abs()).div_ceil(4).min(4) as usize;
        let tables = chunks * question.rule.background_period() * BYTES_FOR_A_CHUNK;
        let memory = Allowance::of(start.memory).for_making("the search").less(tables)?.shared_among(2);
        let rules = Arc::new(ShipRules::new(question, track));
        let (breadth_rows, depth_rows, parts) = match start.resumed.filter(|resumed| resumed.depth_rows > 0) {
            Some(OpenParts { parts, breadth_rows, depth_rows }) => {
                (*breadth_rows, *depth_rows, parts.clone())
            }
            None => (rules.padding, 0, vec![vec![0; rules.padding]]),
        };
        let fits = |rows: &Vec<RowBits>| {
            rules.padding <= breadth_rows.min(rows.len())
                && rows.iter().all(|row| row >> rules.strip.columns == 0)
        };
        if !parts.iter().all(fits) {
            return Err(damaged_parts());
        }
        let branches =
            Vec::from_iter(parts.into_iter().map(|rows| Branch { rows, state: BranchState::Open }));
        let wanted = FIRST_BRANCHES.max(BRANCHES_FOR_A_SHARD * start.shard.of as usize);
        let widening = (depth_rows == 0).then(|| Widening::new(&rules, &branches, breadth_rows, wanted));
        Ok(Self {
            rules,
            shard: start.shard,
            branches,
            breadth_rows,
            depth_rows,
            widening,
            divers: Vec::new(),
            memory,
        })
    }

    /// Widens for one slice. If memory runs out, the next round only goes deeper, which leaves fewer branches to widen.
    fn widen(&mut self, mut widening: Widening, nanos: u64) -> Result<()> {
        match widening.advance(&self.rules, self.memory, nanos) {
            Ok(false) => self.widening = Some(widening),
            Ok(true) => self.begin_dives(widening),
            Err(error) if self.depth_rows == 0 => return Err(error),
            Err(_) => {
                self.depth_rows += ROWS_FOR_A_ROUND;
                self.memory.less(self.branches.len() * (64 + 8 * self.depth_rows))?;
                self.branches.iter_mut().for_each(|branch| branch.state = BranchState::Open);
            }
        }
        Ok(())
    }

    /// Takes the branches of a widening that has ended, and sets the depth to follow them to.
    fn begin_dives(&mut self, widening: Widening) {
        let is_own = |(number, _): &(u64, Branch)| self.depth_rows > 0 || self.shard.has(*number);
        self.branches = (0..).zip(widening.narrow).filter(is_own).map(|(_, branch)| branch).collect();
        self.breadth_rows = widening.breadth_rows;
        self.depth_rows = (self.depth_rows + ROWS_FOR_A_ROUND).max(self.breadth_rows + LEAST_DIVE_ROWS);
    }
}

impl Method for RowSearch {
    fn advance(&mut self, slice: WorkSlice, findings: &mut Findings) -> Result<()> {
        if let Some(widening) = self.widening.take() {
            return self.widen(widening, slice.nanos);
        }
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
            None => {
                let wanted = (8 * self.depth_rows).clamp(FIRST_BRANCHES, MOST_BRANCHES);
                self.widening = Some(Widening::new(&self.rules, &self.branches, self.breadth_rows, wanted));
                Ok(())
            }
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
