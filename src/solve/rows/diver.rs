//! Following one branch of a search by rows, depth first.

use std::sync::Arc;

use hashbrown::HashSet;

use super::ship_rules::{LookaheadRoom, NANOS_FOR_A_LOOKUP, ShipRules, next_run};
use super::tables::RowBits;
use crate::solve::findings::Solution;
use crate::solve::memo::Memo;

const NANOS_FOR_A_ROW: u64 = 60;
/// A dead end that took fewer lookups than this is quicker to find again than to remember.
const LEAST_LOOKUPS_REMEMBERED: u64 = 200;

/// The sequences that begin with the same rows, and how far the search of them has got.
#[derive(Clone)]
pub struct Branch {
    /// The rows that all the sequences begin with, followed by the next rows to try. All lesser ones have been tried.
    pub rows: Vec<RowBits>,
    pub state: BranchState,
}

/// How a branch stands in the present round.
#[derive(Clone, Copy, PartialEq)]
pub enum BranchState {
    Open,
    /// Its rows reach the round's depth.
    Deep,
    /// Its rows are a whole ship, and no other is wanted.
    Ship,
    Dead,
}

/// What a sequence has added up to by one of its rows.
#[derive(Clone, Copy, Default)]
pub struct RowTotals {
    /// The bits of the shorter periods that are ruled out.
    pub ruled_out: u32,
    pub cells: u32,
}

impl RowTotals {
    /// Adds the last of some rows.
    #[inline]
    pub fn with_last(self, rules: &ShipRules, rows: &[RowBits]) -> Self {
        Self {
            ruled_out: self.ruled_out | rules.periods_ruled_out(rows),
            cells: self.cells + rules.cells_added(rows),
        }
    }

    pub fn of(rules: &ShipRules, rows: &[RowBits]) -> Self {
        (rules.padding + 1..=rows.len())
            .fold(Self::default(), |totals, length| totals.with_last(rules, &rows[..length]))
    }
}

/// The choice of one row in a dive.
struct RowChoice {
    /// Where the rows to choose from begin in the diver's list, and which is next.
    first: usize,
    next: usize,
    before: RowTotals,
    /// The lookups before the choice, or `None` if its failure would not prove a dead end.
    began_at: Option<u64>,
}

/// The bounds of one dive.
#[derive(Clone, Copy)]
pub struct DiveBounds {
    /// The number of a branch's rows that stay as they are.
    pub breadth_rows: usize,
    pub depth_rows: usize,
    pub most_cells: u32,
    /// The dive pauses once [`Diver::nanos`] reaches this.
    pub until: u64,
}

/// One thread's means to follow branches, with its memory of dead ends.
pub struct Diver {
    rules: Arc<ShipRules>,
    room: LookaheadRoom,
    /// The least number of rows from which each key is a dead end. In a box, fewer rows leave more room.
    dead_ends: Memo,
    choices: Vec<RowChoice>,
    successors: Vec<RowBits>,
    key: Vec<u64>,
    rows_tried: u64,
    pub solutions: Vec<Solution>,
    /// The longest sequence so far that did not end.
    pub longest: Vec<RowBits>,
}

impl Diver {
    pub fn new(rules: Arc<ShipRules>, memory: usize) -> Self {
        let (room, choices, successors, key, solutions, longest) = Default::default();
        let dead_ends = Memo::new(rules.key_words, memory);
        Self { rules, room, dead_ends, choices, successors, key, rows_tried: 0, solutions, longest }
    }

    /// The time that the diver has taken so far, going by a cost model.
    pub fn nanos(&self) -> u64 {
        NANOS_FOR_A_LOOKUP * self.room.lookups + NANOS_FOR_A_ROW * self.rows_tried
    }

    /// Follows a branch until it is no longer open, or the time is up.
    pub fn dive(&mut self, branch: &mut Branch, mut bounds: DiveBounds) {
        let (rules, rows) = (Arc::clone(&self.rules), &mut branch.rows);
        self.choices.clear();
        self.successors.clear();
        // The choices that led to the branch's rows are made again only if the dive returns to them.
        let mut totals = RowTotals::of(&rules, rows);
        branch.state = loop {
            self.rows_tried += 1;
            if totals.cells > bounds.most_cells {
                self.forget_proofs();
            } else if rules.has_ended(rows) {
                if totals.ruled_out == rules.shorter_periods {
                    if rules.goal.is_first() {
                        break BranchState::Ship;
                    }
                    self.note_ship(rows, totals, &mut bounds);
                }
            } else if rows.len() >= bounds.depth_rows {
                break BranchState::Deep;
            } else if self.nanos() >= bounds.until {
                break BranchState::Open;
            } else {
                rules.write_key(rows, totals.ruled_out, &mut self.key);
                if self.dead_ends.get(&self.key).is_none_or(|from| rows.len() < from as usize) {
                    self.begin_choice(rows, 0, totals, Some(self.room.lookups));
                    rows.push(0);
                }
            }
            match self.choose_next(rows, bounds.breadth_rows) {
                Some(before) => totals = before.with_last(&rules, rows),
                None => break BranchState::Dead,
            }
        };
    }

    fn begin_choice(&mut self, rows: &[RowBits], least: RowBits, before: RowTotals, began_at: Option<u64>) {
        if rows.len() > self.longest.len() && before.ruled_out == self.rules.shorter_periods {
            self.longest = rows.to_vec();
        }
        let first = self.successors.len();
        self.rules.push_successors(rows, least, &mut self.successors, &mut self.room);
        self.choices.push(RowChoice { first, next: first, before, began_at });
    }

    /// Replaces the last row by the next one to try, backing up as far as it must. Returns the totals before that row.
    #[inline]
    fn choose_next(&mut self, rows: &mut Vec<RowBits>, breadth_rows: usize) -> Option<RowTotals> {
        while rows.len() > breadth_rows {
            let tried = rows.pop()?;
            if self.choices.is_empty() {
                self.begin_choice(rows, tried + 1, RowTotals::of(&self.rules, rows), None);
            }
            let choice = self.choices.last_mut()?;
            if let Some(&row) = self.successors.get(choice.next) {
                choice.next += 1;
                rows.push(row);
                return Some(choice.before);
            }
            let RowChoice { first, before, began_at, .. } = self.choices.pop()?;
            let more = self.successors.drain(first..).next_back().and_then(next_run);
            if let Some(least) = more {
                self.begin_choice(rows, least, before, began_at);
                rows.push(tried);
                continue;
            }
            if began_at.is_some_and(|began_at| self.room.lookups - began_at >= LEAST_LOOKUPS_REMEMBERED) {
                self.rules.write_key(rows, before.ruled_out, &mut self.key);
                self.dead_ends.insert(&self.key, self.rules.height.map_or(0, |_| rows.len() as u32));
            }
        }
        None
    }

    /// Notes that the choices under way may have ships beyond them, whatever else they lead to.
    fn forget_proofs(&mut self) {
        self.choices.iter_mut().rev().map_while(|choice| choice.began_at.take()).for_each(drop);
    }

    /// Keeps a ship, unless it is another one with a section repeated.
    fn note_ship(&mut self, rows: &[RowBits], totals: RowTotals, bounds: &mut DiveBounds) {
        self.forget_proofs();
        self.rows_tried += 10 * rows.len() as u64;
        let mut seen = HashSet::new();
        if keys_along(&self.rules, rows).all(|key| seen.insert(key)) {
            self.solutions.push(Solution { order: Vec::new(), cells: self.rules.cells(rows) });
            if self.rules.goal.ranking.is_some() {
                bounds.most_cells = totals.cells;
            }
        }
    }
}

/// Lists the key of each beginning of a sequence that is longer than its padding.
pub fn keys_along<'a>(rules: &'a ShipRules, rows: &'a [RowBits]) -> impl Iterator<Item = Vec<u64>> + 'a {
    (rules.padding + 1..=rows.len()).scan(0, |ruled_out, length| {
        let mut key = Vec::new();
        *ruled_out |= rules.periods_ruled_out(&rows[..length]);
        rules.write_key(&rows[..length], *ruled_out, &mut key);
        Some(key)
    })
}
