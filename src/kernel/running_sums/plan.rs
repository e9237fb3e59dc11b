//! The cheapest way to add up a neighbourhood out of running sums.
//!
//! A table of running sums in one direction gives the sum of any straight line that way as a difference of two entries.
//! So a shape is covered with lines of equal weight: down, or along either diagonal. A solid shape is first reduced to
//! the ends of its rows, by running sums along them. A square then takes four entries whatever its size, and a diamond
//! eight.

/// What a table of running sums along rows costs, in terms.
const ROW_SUMS_COST: usize = 14;
/// What a table of running sums in any other direction costs, in terms.
const TABLE_COST: usize = 3;

/// Table 0 holds the cells, or their sums along rows. The others run down over it, with this step to the right.
pub const SLANTS: [isize; 3] = [0, 1, -1];

/// An entry of a table, so far right of and below the cell, and what it is multiplied by.
pub struct SumTerm {
    pub table: usize,
    pub dx: isize,
    pub dy: isize,
    pub factor: i32,
}

/// The terms that add up to a cell's count.
pub struct SumPlan {
    /// Whether table 0 holds sums along rows, and not the cells themselves.
    pub sums_rows: bool,
    pub terms: Vec<SumTerm>,
}

impl SumPlan {
    /// Finds the cheapest plan. `weights` are those of the square within `range`, row by row.
    pub fn new(weights: &[i8], range: usize) -> Self {
        let side = 2 * range + 1;
        let plan = |sums_rows: bool| {
            // The factors have one column more on the left, where the first difference of a row is.
            let factors = weights.chunks(side).flat_map(|row| {
                let weight =
                    move |x: usize| x.checked_sub(1).and_then(|x| row.get(x)).map_or(0, |&it| i32::from(it));
                (0..=side).map(move |x| weight(x) - if sums_rows { weight(x + 1) } else { 0 })
            });
            Self { sums_rows, terms: cover(factors.collect(), range as isize) }
        };
        let (plain, summed) = (plan(false), plan(true));
        if plain.cost() <= summed.cost() { plain } else { summed }
    }

    pub fn uses(&self, table: usize) -> bool {
        self.terms.iter().any(|term| term.table == table)
    }

    /// Returns what each cell costs, in terms.
    pub fn cost(&self) -> usize {
        let tables = (1..=SLANTS.len()).filter(|&table| self.uses(table)).count();
        self.terms.len() + tables * TABLE_COST + usize::from(self.sums_rows) * ROW_SUMS_COST
    }
}

/// Covers the factors with terms, by taking the longest line from each place that is left, in reading order.
fn cover(mut factors: Vec<i32>, range: isize) -> Vec<SumTerm> {
    let (width, mut terms) = (2 * range + 2, Vec::new());
    for start in 0..factors.len() as isize {
        let (factor, x, y) = (factors[start as usize], start % width, start / width);
        if factor == 0 {
            continue;
        }
        let place = |slant: isize, done: isize| (start + done * (width + slant)) as usize;
        let goes_on = |slant: isize, done: isize| {
            (0..width).contains(&(x + slant * done)) && factors.get(place(slant, done)) == Some(&factor)
        };
        let lengths = SLANTS.map(|slant| (0..).take_while(|&done| goes_on(slant, done)).count() as isize);
        let longest = (0..SLANTS.len()).rev().max_by_key(|&way| lengths[way]).unwrap_or(0);
        let (slant, length) = (SLANTS[longest], lengths[longest]);
        let term = |table, done: isize, factor| SumTerm {
            table,
            dx: x - range - 1 + slant * done,
            dy: y - range + done,
            factor,
        };
        if length <= 2 {
            terms.push(term(0, 0, factor));
        } else {
            terms.extend([term(1 + longest, length - 1, factor), term(1 + longest, -1, -factor)]);
            (0..length).for_each(|done| factors[place(slant, done)] = 0);
        }
    }
    terms
}
