//! What a sequence of rows must obey to be a ship, and the ship that it makes.

use super::lattice::RowLattice;
use super::tables::{RowBits, RowTables, Strip};
use super::track::ShipTrack;
use crate::rule::BitRule;
use crate::shape::{self, Point};
use crate::solve::question::{Goal, Question};

use crate::solve::symmetry::SolutionSymmetry;

/// The bits of a key before its rows.
const KEY_HEAD_BITS: usize = 20;

/// Looking ahead from one row gives up after this many lookups, and lets the row pass.
const MOST_LOOKAHEAD: u64 = 20_000;
pub const NANOS_FOR_A_LOOKUP: u64 = 5;

/// Returns where the next run of successors begins, if this row ends one.
///
/// A wide strip has too many successors for one slice, so they come in *runs*. One row in 509 ends a run, and is never
/// left out, which gives the search a place to pause at.
#[inline]
pub fn next_run(row: RowBits) -> Option<RowBits> {
    (row % 509 == 508).then_some(row + 1)
}

/// The facts of a search by rows, which all its threads share.
pub struct ShipRules {
    pub lattice: RowLattice,
    pub goal: Goal,
    pub strip: Strip,
    /// The tables for even phases and, if they differ, for odd ones.
    tables: Vec<RowTables>,
    width: u32,
    /// The number of rows in the box, if there is one.
    pub height: Option<u32>,
    /// The number of empty rows with which every sequence begins.
    pub padding: usize,
    /// The number of rows after those, of which at least one is not empty.
    first_rows: usize,
    /// The number of rows after the padding in which the start of the ship or the top of its box limits what can follow.
    young_rows: usize,
    /// Whether all phases are alike, so that the same rows mean the same at any index.
    is_uniform: bool,
    /// Whether the mirror image of a ship is another, so that only one of them need be sought.
    can_flip: bool,
    /// A bit for each shorter period that a ship must not have.
    pub shorter_periods: u32,
    pub key_words: usize,
}

/// Lists that looking ahead reuses.
#[derive(Default)]
pub struct LookaheadRoom {
    lists: [Vec<RowBits>; 3],
    /// The number of times that a table has been asked.
    pub lookups: u64,
}

impl ShipRules {
    pub fn new(question: &Question, track: ShipTrack) -> Self {
        let ShipTrack { motion, width, height } = track;
        let Question { rule, symmetry, goal, .. } = *question;
        let lattice = RowLattice::new(motion, rule.background_period());
        let dead_columns = motion.shift.x.unsigned_abs() as usize;
        let columns = symmetry.free_columns(width) as usize + dead_columns;
        let mirrored = columns as isize - 1 - width as isize % 2;
        let strip = Strip {
            columns,
            dead_columns,
            mirrored_column: (symmetry == SolutionSymmetry::MIRROR).then_some(mirrored),
        };
        let tables_of = |phase: usize| {
            let table = rule.table_after(phase as i64);
            let upside_down = BitRule::from_fn(|it| table.next(it >> 6 | it & 0o70 | (it & 7) << 6));
            RowTables::new(if lattice.is_reversed { &upside_down } else { table }, strip)
        };
        let is_phase_free = dead_columns == 0 && rule.background_period() == 1 && goal.ranking.is_none();
        // A ship can be moved to the top of its box, and then advanced until its first phase is about to leave it.
        let top_rows = lattice.places.iter().fold(1, |rows, place| rows.max(place.first_index + 1)) as usize;
        let first_rows = match height {
            Some(_) if is_phase_free => (motion.shift.y.unsigned_abs() as usize - 1) * lattice.period + 1,
            Some(_) => top_rows,
            None if is_phase_free => lattice.tied_rows,
            None => lattice.period,
        };
        Self {
            goal,
            strip,
            tables: (0..rule.background_period()).map(tables_of).collect(),
            width,
            height,
            padding: 4 * lattice.period,
            first_rows,
            young_rows: first_rows.max(height.map_or(0, |_| top_rows)),
            is_uniform: is_phase_free && lattice.tied_rows == 1 && height.is_none(),
            can_flip: dead_columns == 0
                && symmetry == SolutionSymmetry::NONE
                && SolutionSymmetry::MIRROR.suits(&rule),
            shorter_periods: (1 << motion.shorter(rule.background_period()).len()) - 1,
            key_words: (lattice.window * columns + KEY_HEAD_BITS).div_ceil(64),
            lattice,
        }
    }

    /// Returns the tables for the row at an index, and the shift of its next generation.
    #[inline]
    fn tables_at(&self, index: usize) -> (&RowTables, u32) {
        let place = self.lattice.place(index);
        (&self.tables[place.phase & (self.tables.len() - 1)], place.shift)
    }

    #[inline]
    fn is_outside_box(&self, index: usize) -> bool {
        self.height.is_some_and(|height| {
            let from_top = (index - self.padding) as isize - self.lattice.place(index).first_index;
            !(0..height as isize * self.lattice.period as isize).contains(&from_top)
        })
    }

    /// Appends a run of the rows that can come next, from `least` up. It leaves out those that soon lead to a dead end.
    pub fn push_successors(
        &self,
        rows: &[RowBits],
        least: RowBits,
        successors: &mut Vec<RowBits>,
        room: &mut LookaheadRoom,
    ) {
        let (start, period) = (successors.len(), self.lattice.period);
        let middle = rows.len() - period;
        let (tables, shift) = self.tables_at(middle);
        let next = middle.wrapping_add_signed(self.lattice.place(middle).to_next);
        room.lookups += 1;
        let Some(set) = tables.below(rows[middle - period], rows[middle], rows[next] >> shift) else {
            return;
        };
        let is_first = rows.len() < self.padding + self.first_rows && rows.iter().all(|&row| row == 0);
        let must_begin = is_first && rows.len() + 1 == self.padding + self.first_rows;
        let is_outside_box = self.is_outside_box(rows.len());
        tables.any_from(&set, least.max(must_begin.into()), |row| {
            let is_mirror_image = is_first && self.can_flip && row.reverse_bits() >> (32 - self.width) < row;
            successors.extend((!is_mirror_image && (row == 0 || !is_outside_box)).then_some(row));
            is_outside_box || !is_mirror_image && next_run(row).is_some()
        });
        room.lookups += (successors.len() - start) as u64;
        if !self.lattice.is_reversed {
            self.look_ahead(rows, successors, start, room);
        }
    }

    /// Keeps only those successors whose last three generations can have rows below them.
    ///
    /// `one`, `two` and `three` are the same row that many generations before. Each needs a row below it. Under the
    /// last two of those, a second row is needed, and under the last a third.
    fn look_ahead(
        &self,
        rows: &[RowBits],
        successors: &mut Vec<RowBits>,
        start: usize,
        room: &mut LookaheadRoom,
    ) {
        let (new, period) = (rows.len(), self.lattice.period);
        let earlier = |index: usize| index.wrapping_add_signed(self.lattice.place(index).to_earlier);
        let (one, two, three) = (earlier(new), earlier(earlier(new)), earlier(earlier(earlier(new))));
        let [(tables_1, shift_1), (tables_2, shift_2), (tables_3, shift_3)] =
            [one, two, three].map(|it| self.tables_at(it));
        let LookaheadRoom { lists: [below_2, below_3, seconds_2], lookups } = room;
        let mut are_listed = false;
        let mut has_future = |row: RowBits| {
            let Some(set) = tables_1.below(rows[one - period], rows[one], row >> shift_1) else {
                return false;
            };
            for (list, index, next) in [(&mut *below_2, two, one), (&mut *below_3, three, two)] {
                let (tables, shift) = self.tables_at(index);
                if index + period <= new {
                    list.clear();
                    list.push(rows.get(index + period).copied().unwrap_or(row));
                } else if !are_listed {
                    list.clear();
                    tables.list(rows[index - period], rows[index], rows[next] >> shift, list);
                }
            }
            are_listed = true;
            let gives_up_at = *lookups + MOST_LOOKAHEAD;
            tables_1.any(&set, |under_1| {
                below_2.iter().any(|&under_2| {
                    *lookups += 1;
                    if *lookups >= gives_up_at {
                        return true;
                    }
                    let Some(second_2) = tables_2.below(rows[two], under_2, under_1 >> shift_2) else {
                        return false;
                    };
                    seconds_2.clear();
                    below_3.iter().any(|&under_3| {
                        *lookups += 1;
                        let Some(set_3) = tables_3.below(rows[three], under_3, under_2 >> shift_3) else {
                            return false;
                        };
                        if seconds_2.is_empty() {
                            tables_2.any(&second_2, |it| {
                                seconds_2.push(it >> shift_3);
                                false
                            });
                        }

                        tables_3.any(&set_3, |second| {
                            *lookups += seconds_2.len() as u64;
                            *lookups >= gives_up_at
                                || seconds_2.iter().any(|&it| tables_3.below(under_3, second, it).is_some())
                        })
                    })
                })
            })
        };
        let mut kept = start;
        for index in start..successors.len() {
            successors[kept] = successors[index];
            kept += usize::from(next_run(successors[index]).is_some() || has_future(successors[index]));
        }
        successors.truncate(kept);
    }

    /// Returns the bits of the shorter periods that the last row rules out.
    #[inline]
    pub fn periods_ruled_out(&self, rows: &[RowBits]) -> u32 {
        let last = rows.len() - 1;
        let repeats = self.lattice.place(last).repeats.iter();
        repeats
            .filter(|it| rows[last] << it.columns_left != rows[last - it.rows_back])
            .map(|it| it.period_bit)
            .sum()
    }

    /// Returns the cells that the last row adds to the phase that is shown.
    #[inline]
    pub fn cells_added(&self, rows: &[RowBits]) -> u32 {
        let last = rows.len() - 1;
        let images = self.strip.mirrored_column.map_or(0, |column| rows[last] & ((1 << (column + 1)) - 1));
        if self.lattice.place(last).phase == 0 { rows[last].count_ones() + images.count_ones() } else { 0 }
    }

    /// Whether the rows have begun a ship, and then been empty for long enough to end it.
    #[inline]
    pub fn has_ended(&self, rows: &[RowBits]) -> bool {
        rows[rows.len() - self.lattice.window..].iter().rev().all(|&row| row == 0)
            && rows.iter().any(|&row| row != 0)
    }

    /// Sets `key` to all that the future of some rows depends on, given the shorter periods that they rule out.
    #[inline]
    pub fn write_key(&self, rows: &[RowBits], ruled_out: u32, key: &mut Vec<u64>) {
        let place = match rows.len() < self.padding + self.young_rows {
            // No ship that has ended gets a key like that of one which has yet to begin.
            true if !self.has_ended(rows) => self.lattice.period + rows.len() - self.padding,
            _ if self.is_uniform => 0,
            _ => rows.len() % self.lattice.period,
        };
        let (mut word, mut used) = (u128::from(ruled_out) << 16 | place as u128, KEY_HEAD_BITS);
        key.clear();
        for &row in &rows[rows.len() - self.lattice.window..] {
            word |= u128::from(row) << used;
            used += self.strip.columns;
            if used >= 64 {
                key.push(word as u64);
                (word, used) = (word >> 64, used - 64);
            }
        }
        key.extend((used > 0).then_some(word as u64));
    }

    /// Returns the live cells of the phase that is shown, in their box or else at the top of the strip.
    pub fn cells(&self, rows: &[RowBits]) -> Vec<Point> {
        let mut shown: Vec<RowBits> = rows.iter().copied().step_by(self.lattice.period).collect();
        if self.lattice.is_reversed {
            shown.reverse();
        }
        let empty = shown.iter().take_while(|&&row| row == 0).count();
        let above = if self.height.is_some() { self.padding / self.lattice.period } else { empty };
        let mut cells = Vec::new();
        for (y, row) in (0..).zip(shown.into_iter().skip(above)) {
            for x in (0..32).filter(|x| row >> self.strip.dead_columns >> x & 1 == 1) {
                cells.push(Point { x, y });
                cells.extend(self.strip.mirrored_column.map(|_| Point { x: self.width as i32 - 1 - x, y }));
            }
        }
        let mut cells = shape::joined(&[cells]);
        cells.dedup();
        cells
    }
}
