//! Stepping a bounded board as if it were the plane.
//!
//! - While the cells are further from every edge than the step is long, it *is* the plane.
//! - A torus or a tube is a plane that repeats. Copies are laid all round it, as far out as the step can look.
//! - At any other edge, the cells that show just beyond it are drawn there, which is good for one generation.
//!
//! In the last two cases only the part of the successor that covers the board is worked out, and the rest is cut off.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::convert;
use super::leaf::HashLeaf;
use super::square::{Cutter, PlacedNode};
use super::store::{EMPTY, Id};
use crate::cells::{Cells, Rect};
use crate::topology::{Axis, Join, Topology};

/// The most copies of a torus that a step may have to tell apart, since each is stepped on its own.
const MOST_COPIES: f64 = 4096.0;

/// Turning cells as a `Cells` costs about as much as visiting this many nodes.
const VISITS_PER_JOIN: u64 = 150;

/// A board with at least one bounded axis, which chooses HashLife's steps and draws what lies beyond its edges.
pub struct BoardEdges {
    topology: Topology,
    joins: Vec<Join>,
    /// The number of trees that cells in the rule's states take.
    trees: usize,
    /// The binary logarithm of the latest step.
    last_step: u32,
}

impl BoardEdges {
    pub fn new(topology: Topology, trees: usize) -> Option<Self> {
        (!topology.is_plane()).then(|| Self { topology, joins: topology.joins(), trees, last_step: 31 })
    }

    /// Returns the area of the board, which along an endless axis is that of the square.
    pub fn area(&self, square: &PlacedNode) -> Rect {
        self.topology.area(square.area())
    }

    fn sizes(&self) -> [Option<u32>; 2] {
        [self.topology.width(), self.topology.height()]
    }

    /// Whether no cell can get beyond an edge, or be seen across one, in 2^step generations.
    fn is_clear(&self, root: &PlacedNode, step: u32, cutter: &mut Cutter<impl HashLeaf>) -> bool {
        let mut inner = self.area(root);
        for (size, (first, length)) in self
            .sizes()
            .into_iter()
            .zip([(&mut inner.x, &mut inner.width), (&mut inner.y, &mut inner.height)])
        {
            match size.map(|size| (step < 31).then(|| size.checked_sub(2 << step)).flatten()) {
                Some(Some(rest)) => (*first, *length) = (&*first + (1 << step), rest.into()),
                Some(None) => return root.id == EMPTY,
                None => {}
            }
        }
        cutter.cropped(root, &inner) == root.id
    }

    /// Returns the binary logarithm of the best step up to `wanted`, and whether the cells stay clear of the edges in
    /// it.
    pub fn choose_step(
        &mut self,
        root: &PlacedNode,
        wanted: u32,
        may_wrap: bool,
        cutter: &mut Cutter<impl HashLeaf>,
    ) -> (u32, bool) {
        if root.id == EMPTY {
            return (wanted, true);
        }
        if let Some(shifts) = self.topology.wrap_shifts().filter(|_| may_wrap) {
            let step = self.cheapest_wrapped_step(wanted, shifts);
            return (step, self.is_clear(root, step, cutter));
        }
        let clear =
            (0..=wanted.min(self.last_step + 1)).rev().find(|&step| self.is_clear(root, step, cutter));
        self.last_step = clear.unwrap_or(0);
        (self.last_step, clear.is_some())
    }

    /// Returns the binary logarithm of the step round a torus that costs least for each generation. A longer step has
    /// more copies in view, until they begin to lie alike on the grid of squares.
    fn cheapest_wrapped_step(&self, wanted: u32, shifts: [i64; 2]) -> u32 {
        let odd_part = |size: u32| f64::from(size >> size.trailing_zeros());
        let copies = |step: u32| -> f64 {
            let laps = |size: u32| f64::from(step).exp2() / f64::from(size);
            // A ship is somewhere new in every lap, so each copy is new work in each.
            let in_view = |size: u32| (1.0 + 2.0 * laps(size)) * laps(size).max(1.0);
            let sizes = || self.sizes().into_iter().flatten();
            // With a shift, copies that lie alike still differ by how far along they have been moved.
            let shifted = self.sizes().into_iter().zip(shifts).find(|&(_, shift)| shift != 0);
            let turns =
                shifted.and_then(|(size, _)| size).map_or(1.0, |size| f64::from(size) / odd_part(size));
            let alike = sizes().map(|size| in_view(size).min(odd_part(size))).product::<f64>() * turns;
            alike.min(sizes().map(in_view).product())
        };
        let cost = |step: &u32| copies(*step).log2() - f64::from(*step);
        let steps = (0..=wanted).filter(|&step| copies(step) <= MOST_COPIES);
        steps.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0)
    }

    /// Whether the middle of a square, which is what a step leaves of it, covers the board.
    pub fn is_within_middle(&self, square: &PlacedNode) -> bool {
        let middle = square.part(EMPTY, 1, 1);
        middle.area().encloses(&self.area(&middle))
    }

    /// Returns the cells with all that a step of 2^step generations sees beyond the edges, or `None` if memory runs
    /// out.
    pub fn surrounded<L: HashLeaf>(
        &self,
        square: &PlacedNode,
        step: u32,
        cutter: &mut Cutter<L>,
        memory: usize,
    ) -> Option<Id> {
        let Some(shifts) = self.topology.wrap_shifts() else { return self.add_ring(square, cutter, memory) };
        // The squares that are stepped whole may jut out by their middle and their margin.
        let reach = BigInt::from(3) << step.max(L::LEVEL - 1);
        // A shift is along the other axis, which must still be one board long while it is applied.
        let axes = if shifts[0] != 0 { [Axis::Y, Axis::X] } else { [Axis::X, Axis::Y] };
        let (mut cells, mut covered) = (square.clone(), self.area(square));
        for axis in axes {
            let ([Some(size), _], [_, shift]) =
                (axis.along_and_across(self.sizes()), axis.along_and_across(shifts))
            else {
                continue;
            };
            let board = covered.clone();
            let span = |from: BigInt, to: BigInt| stretched(&board, axis, from, to);
            let (end, mut apart, mut aside) = (&reach + size, BigInt::from(size), BigInt::from(-shift));
            // Each round doubles the copies on either side. Only cells that land within reach are moved.
            while &apart - size < reach {
                let sources = [(1, span(0.into(), &end - &apart)), (-1, span(&apart - &reach, size.into()))];
                for (sign, source) in sources {
                    let part = square.holding(cutter.cropped(&cells, &source));
                    let copy = self.copied(&part, axis, [&apart * sign, &aside * sign], cutter);
                    cells.id = cutter.union(cells.id, copy, square.level);
                }
                if cutter.store.is_full(memory) {
                    return None;
                }
                (apart, aside) = (apart * 2, aside * 2);
            }
            covered = span(-&reach, end);
        }
        Some(cells.id)
    }

    /// Returns the cells moved along an axis, and aside round the board.
    fn copied(
        &self,
        cells: &PlacedNode,
        axis: Axis,
        [along, aside]: [BigInt; 2],
        cutter: &mut Cutter<impl HashLeaf>,
    ) -> Id {
        let mut moved = |aside: BigInt| {
            cutter.moved(cells.id, cells.level, axis.along_and_across([along.clone(), aside]))
        };
        let breadth = BigInt::from(axis.along_and_across(self.sizes())[1].unwrap_or(1));
        let aside = aside.mod_floor(&breadth);
        if aside == BigInt::ZERO {
            return moved(aside);
        }
        let (one, other) = (moved(&aside - breadth), moved(aside));
        let both = cells.holding(cutter.union(one, other, cells.level));
        let (board, far) = (self.area(cells), BigInt::from(1) << cells.level);
        cutter.cropped(&both, &stretched(&board, axis, -&far, far))
    }

    /// Returns the cells with the ring that shows just beyond the edges, or `None` if memory runs out.
    fn add_ring(&self, square: &PlacedNode, cutter: &mut Cutter<impl HashLeaf>, memory: usize) -> Option<Id> {
        let PlacedNode { level, x, y, .. } = square;
        let mut ring = Cells::default();
        for join in &self.joins {
            let cells = cutter.cropped(square, &join.inside_area());
            if cells != EMPTY {
                let cells = convert::unload(cutter.store, &square.holding(cells), self.trees);
                cutter.visits += VISITS_PER_JOIN;
                ring = ring.union(&join.shown(&cells));
            }
        }
        let ring = convert::load(cutter.store, &ring, [x, y], *level, memory)?;
        Some(cutter.union(square.id, ring, *level))
    }
}

/// Returns a rectangle that runs `from` and `to` these distances after the start of `rect` along an axis.
fn stretched(rect: &Rect, axis: Axis, from: BigInt, to: BigInt) -> Rect {
    let (length, mut rect) = (BigUint::try_from(to - &from).unwrap_or_default(), rect.clone());
    match axis {
        Axis::X => (rect.x, rect.width) = (rect.x + from, length),
        Axis::Y => (rect.y, rect.height) = (rect.y + from, length),
    }
    rect
}
