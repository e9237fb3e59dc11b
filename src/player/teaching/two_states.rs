//! The teaching view for rules of two states and range 1.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use crate::cells::PixelGrid;
use crate::moment::Moment;
use crate::player::camera::CellPosition;
use crate::player::wire::{CellReport, ScreenArea};
use crate::rule::BitRule;

const CENTRE: u16 = 1 << 4;
const SQUARE: u16 = (1 << 9) - 1;

/// The cells of a view and of one more ring around it, as the rule sees them across the board's edges.
struct Neighbourhoods {
    stride: usize,
    alive: Vec<u8>,
    /// Which columns and rows of the view are on the board.
    on_board: [Vec<bool>; 2],
    rule: BitRule,
}

impl Neighbourhoods {
    fn new(now: &Moment, rule: BitRule, pixel_grid: &PixelGrid) -> Self {
        let PixelGrid { x, y, width, height, .. } = pixel_grid;
        let wider = PixelGrid { x: x - 1, y: y - 1, shrink: 0, width: width + 2, height: height + 2 };
        let mut alive = now.cells.raster(&wider);
        let topology = now.topology;
        // This gives how far each column or row lies outside the board. Only the first ring outside shows anything.
        let outside = |first: &BigInt, count: usize, start: i64, size: Option<u32>| -> Vec<i64> {
            let first = first.to_i32().map_or(i64::MAX / 2, i64::from);
            let beyond =
                |at: i64| size.map_or(0, |size| (start - at).max(at - start - i64::from(size) + 1).max(0));
            (first..first + count as i64).map(beyond).collect()
        };
        let columns = outside(&wider.x, wider.width, topology.left(), topology.width());
        let rows = outside(&wider.y, wider.height, topology.top(), topology.height());
        for (y, row) in rows.iter().enumerate().filter(|(_, row)| **row <= 1) {
            for (x, _) in columns.iter().enumerate().filter(|(_, column)| (**column).max(*row) == 1) {
                let place = (&wider.x + x).to_i64().zip((&wider.y + y).to_i64());
                let shown = place.and_then(|(x, y)| topology.resolve(x, y));
                alive[y * wider.width + x] =
                    shown.is_some_and(|(x, y)| now.cells.contains(&x.into(), &y.into())).into();
            }
        }
        let on_board =
            [columns, rows].map(|distances| distances[1..].iter().map(|&distance| distance == 0).collect());
        Self { stride: wider.width, alive, on_board, rule: rule.phases()[usize::from(now.generation.bit(0))] }
    }

    /// Returns the 3x3 square around a cell of the view, if that is on the board.
    fn at(&self, x: usize, y: usize) -> Option<u16> {
        let square = (y..y + 3).flat_map(|y| &self.alive[y * self.stride + x..][..3]);
        (self.on_board[0][x] && self.on_board[1][y])
            .then(|| square.fold(0, |bits, &cell| bits << 1 | u16::from(cell != 0)))
    }
}

pub fn mark_changes(shades: &mut [u8], now: &Moment, rule: BitRule, pixel_grid: &PixelGrid) {
    let neighbourhoods = Neighbourhoods::new(now, rule, pixel_grid);
    for (y, row) in shades.chunks_mut(pixel_grid.width).enumerate() {
        for (x, shade) in row.iter_mut().enumerate() {
            if let Some(square) = neighbourhoods.at(x, y) {
                super::mark_change(shade, square & CENTRE != 0, neighbourhoods.rule.next(square));
            }
        }
    }
}

pub fn explain(now: &Moment, rule: BitRule, (x, y): &CellPosition, area: ScreenArea) -> Option<CellReport> {
    let cell = PixelGrid { x: x.clone(), y: y.clone(), shrink: 0, width: 1, height: 1 };
    let (drawn, is_odd) = (Neighbourhoods::new(now, rule, &cell).at(0, 0)?, now.generation.bit(0));
    // The sentence is about the rule as it is written, whichever way round the cells are drawn.
    let square = if rule.is_inverted(is_odd) { drawn ^ SQUARE } else { drawn };
    let counted = rule.neighbours();
    let (alive, count) = (square & CENTRE != 0, (square & counted).count_ones());
    let counts = rule.counts_among(counted);
    let survival = counts.map(|(_, survival)| survival).filter(|&survival| survival != 0);
    let outcome = match (alive, rule.next(square)) {
        (true, true) => "it survives",
        (true, false) if survival.is_some_and(|counts| count < counts.trailing_zeros()) => {
            "too few, so it dies"
        }
        (true, false) if survival.is_some_and(|counts| count > counts.ilog2()) => "too many, so it dies",
        (true, false) => "it dies",
        (false, true) => "it is born",
        (false, false) => "it stays dead",
    };
    let state = if alive { "Alive" } else { "Dead" };
    let live = crate::base::text::counted(count, "live neighbour");
    let among = match counted.count_ones() {
        8 => String::new(),
        all => format!(" out of {all}"),
    };
    let placed = if counts.is_some() { "" } else { " in these places" };
    let drawing = super::note_on_drawing(now);
    Some(CellReport {
        area,
        alive: drawn & CENTRE != 0,
        neighbours: count,
        is_decided_by_count: true,
        counted,
        reason: format!("{state} with {live}{among}{placed}: {outcome}.{drawing}"),
    })
}
