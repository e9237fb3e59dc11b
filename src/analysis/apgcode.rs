//! The name that apgsearch and Catagolue give an object: its shortest spelling over all phases and orientations.

use crate::shape::{Extent, Orbit, Point};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP_ROWS: i32 = 5;

/// Only an isotropic rule lets an object be turned, and a strobing one shows it only every other generation.
pub fn of(orbit: &Orbit, is_isotropic: bool, strobes: bool) -> String {
    let orientations = if is_isotropic { 0..8 } else { 0..1 };
    let phases = orbit.phases.iter().step_by(1 + usize::from(strobes));
    let spellings =
        phases.flat_map(|cells| orientations.clone().map(|orientation| spell(cells, orientation)));
    let shortest = spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match orbit.period() {
        period if orbit.shift != Point::ORIGIN => format!("xq{period}_{shortest}"),
        1 => format!("xs{}_{shortest}", orbit.phases[0].len()),
        period => format!("xp{period}_{shortest}"),
    }
}

fn spell(cells: &[Point], orientation: u8) -> String {
    let turn = |&Point { x, y }: &Point| {
        let (x, y) = if orientation & 4 == 0 { (x, y) } else { (y, x) };
        Point { x: if orientation & 1 == 0 { x } else { -x }, y: if orientation & 2 == 0 { y } else { -y } }
    };
    let mut cells: Vec<Point> = cells.iter().map(turn).collect();
    let corner = Extent::of(&cells).first;
    cells.iter_mut().for_each(|cell| *cell = *cell - corner);
    let column = |cell: &Point| (cell.y / STRIP_ROWS, cell.x);
    cells.sort_unstable_by_key(column);

    let (mut text, mut next) = (String::new(), (0, 0));
    for cells in cells.chunk_by(|a, b| column(a) == column(b)) {
        let (strip, x) = column(&cells[0]);
        text.extend((next.0..strip).map(|_| 'z'));
        push_gap(&mut text, (x - if strip == next.0 { next.1 } else { 0 }) as usize);
        text.push(DIGITS[cells.iter().map(|cell| 1 << (cell.y % STRIP_ROWS)).sum::<usize>()].into());
        next = (strip, x + 1);
    }
    text
}

fn push_gap(text: &mut String, mut columns: usize) {
    while columns >= 4 {
        let taken = columns.min(39);
        text.extend(['y', DIGITS[taken - 4].into()]);
        columns -= taken;
    }
    text.push_str(["", "0", "w", "x"][columns]);
}
