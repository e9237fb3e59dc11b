//! Seeing a pattern from its source, where only the far ends of what it has made ever change.

use hashbrown::HashMap;
use num_traits::ToPrimitive;

use crate::base::sorting;
use crate::cells::{Cells, Rect};
use crate::shape::{self, Point, REACH};

/// A move by some cells to the right and some down.
pub type Displacement = [i64; 2];

const MOST_ENDS: usize = 200;
const MOST_CHANGED_CELLS: u64 = 1 << 19;
/// Larger patterns are not searched for shapes that have moved.
const MOST_LISTED_CELLS: u64 = 100_000;
const MOST_VOTED_SHIFTS: usize = 4;

pub fn minus([x, y]: Displacement, [dx, dy]: Displacement) -> Displacement {
    [x - dx, y - dy]
}

/// Cells that change in one period and lie together: the head of a stream, or an object that is left behind.
pub struct OutputEnd {
    pub changes: Cells,
    pub bounds: Rect,
    /// How much further from the source the end gets in each period.
    pub drift: Displacement,
}

/// Two generations a period apart, with the second moved back so that the source is in the same place in both.
pub struct SourceView {
    pub frames: [Cells; 2],
    pub ends: Vec<OutputEnd>,
}

impl SourceView {
    /// Takes three generations a period apart. Returns `None` unless each end comes back unchanged, further off.
    ///
    /// Changes within `gap` of each other are one end.
    pub fn new(generations: [&Cells; 3], shift: Displacement, gap: u64) -> Option<Self> {
        let [first, second, third] =
            [0, 1, 2].map(|i| generations[i].shifted(shift.map(|it| -it * i as i64)));
        let (before, after) = (first.exclusive_or(&second), second.exclusive_or(&third));
        if before.root().population() != after.root().population() {
            return None;
        }
        // Clumps of one shape keep their order, since they move alike.
        let clumps = |changes: &Cells| {
            let with_cells = |bounds: Rect| {
                let cells = changes.cropped(&bounds);
                (cells.translated(&-&bounds.x, &-&bounds.y).fingerprint(), bounds, cells)
            };
            let mut clumps: Vec<_> = changes.clumps(gap, MOST_ENDS)?.into_iter().map(with_cells).collect();
            sorting::sort_by(&mut clumps, |a, b| (a.0, &a.1.y, &a.1.x).cmp(&(b.0, &b.1.y, &b.1.x)));
            Some(clumps)
        };
        let mut ends = Vec::new();
        for ((_, bounds, changes), (_, later, cells)) in clumps(&before)?.into_iter().zip(clumps(&after)?) {
            let drift = [(later.x - &bounds.x).to_i64()?, (later.y - &bounds.y).to_i64()?];
            let has_moved = drift != [0, 0] && changes.shifted(drift).is_same_as(&cells);
            ends.push(has_moved.then_some(OutputEnd { changes, bounds, drift })?);
        }
        Some(Self { ends, frames: [first, second] })
    }

    /// The different drifts of the ends.
    pub fn drifts(&self) -> Vec<Displacement> {
        let mut drifts: Vec<Displacement> = self.ends.iter().map(|end| end.drift).collect();
        sorting::sort(&mut drifts);
        drifts.dedup();
        drifts
    }

    pub fn ends_with(&self, drift: Displacement) -> impl Iterator<Item = &OutputEnd> {
        self.ends.iter().filter(move |end| end.drift == drift)
    }
}

/// Lists the moves under which most cells stay the same from one generation to a later one, the smallest first.
pub fn likely_shifts(now: &Cells, later: &Cells) -> Vec<Displacement> {
    let (Some(before), Some(after)) = (now.bounds(), later.bounds()) else { return Vec::new() };
    // A source that leads the way moves the sides of the box with it.
    let moves =
        |sides: [num_bigint::BigInt; 2]| sides.map(|side| side.to_i64().unwrap_or(0)).into_iter().chain([0]);
    let across = moves([&after.x - &before.x, after.right() - before.right()]);
    let down = moves([&after.y - &before.y, after.bottom() - before.bottom()]);
    let mut shifts: Vec<Displacement> = across.flat_map(|x| down.clone().map(move |y| [x, y])).collect();
    shifts.extend(moves_of_shapes(now, later, &before).unwrap_or_default());
    sorting::sort_by_key(&mut shifts, |&[x, y]| (x.abs() + y.abs(), x, y));
    shifts.dedup();
    let most = now.root().population().min(MOST_CHANGED_CELLS);
    shifts.retain(|&shift| now.shifted(shift).exclusive_or(later).root().population() < most);
    shifts
}

/// Lists the commonest moves of the shapes whose number has not changed, which shows them to be no part of the output.
fn moves_of_shapes(now: &Cells, later: &Cells, bounds: &Rect) -> Option<Vec<Displacement>> {
    let shapes = |cells: &Cells| {
        let is_small = cells.root().population() <= MOST_LISTED_CELLS;
        let cells = is_small.then(|| shape::list(cells, &(bounds.x.clone(), bounds.y.clone())))??;
        let mut shapes = HashMap::<Vec<Point>, (Point, usize)>::new();
        for cluster in shape::clusters(&cells, REACH) {
            let shape = cluster.iter().map(|&cell| cell - cluster[0]).collect();
            shapes.entry(shape).or_insert((cluster[0], 0)).1 += 1;
        }
        Some(shapes)
    };
    let (before, after, mut votes) = (shapes(now)?, shapes(later)?, HashMap::<Point, usize>::new());
    for (shape, (from, count)) in before {
        if let Some(&(to, _)) = after.get(&shape).filter(|(_, later_count)| *later_count == count) {
            *votes.entry(to - from).or_default() += shape.len();
        }
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    sorting::sort_by_key(&mut votes, |&(shift, cells)| (std::cmp::Reverse(cells), shift));
    Some(votes.iter().take(MOST_VOTED_SHIFTS).map(|(shift, _)| [shift.x.into(), shift.y.into()]).collect())
}
