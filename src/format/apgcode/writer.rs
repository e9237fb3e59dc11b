//! The name that apgsearch and Catagolue give an object: its shortest spelling over all phases and orientations.

use std::io;

use super::STRIP_ROWS;
use crate::base::limits::{APGCODE_CELLS, APGCODE_SIDE};
use crate::base::text::grouped;
use crate::cells::Transform;
use crate::format::{Document, put};
use crate::moment::Moment;
use crate::shape::{self, Orbit, Point, TwoStateRule};
use crate::{Error, Result};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The cells times generations that are spent on seeking a period, which is about a second.
const MOST_WORK: usize = 1 << 19;

/// Writes the code of a pattern that comes back to its own shape on the infinite plane, and returns any warnings.
pub fn write(document: &Document, out: &mut dyn io::Write) -> Result<Vec<String>> {
    let moment @ Moment { cells, .. } = &document.moment;
    let Some(bounds) = cells.bounds() else { return put(out, b"xs0_0\n").map(|()| Vec::new()) };
    let is_small =
        cells.population() <= APGCODE_CELLS.into() && bounds.width.max(bounds.height) <= APGCODE_SIDE.into();
    let cells = is_small.then(|| shape::list(cells, &(bounds.x, bounds.y))).flatten().ok_or_else(|| {
        let (cells, side) = (grouped(APGCODE_CELLS), grouped(APGCODE_SIDE));
        Error::limit(format!(
            "an apgcode is written for at most {cells} cells, at most {side} across; try RLE"
        ))
    })?;
    let rule = TwoStateRule::of(moment, "an apgcode").map_err(|error| error.suffixed("; try RLE"))?;
    let (cells, rule) = (rule.to_even_phase(cells), rule.even());
    let longest = MOST_WORK / (cells.len() + 32);
    let orbit = (!cells.is_empty()).then(|| rule.orbit(&cells, longest)).flatten().ok_or_else(|| {
        Error::unsupported(format!(
            "only a still life, an oscillator or a spaceship has an apgcode, and this pattern does not repeat \
             within {} generations; try RLE",
            grouped(longest)
        ))
    })?;
    let code = of(&orbit, &rule);
    put(out, format!("{code}\n").as_bytes())?;
    let is_as_given = code.ends_with(&format!("_{}", spell(&cells, Transform::Identity)));
    let warning = "the apgcode shows the pattern in another phase or orientation";
    Ok(if is_as_given { Vec::new() } else { vec![warning.into()] })
}

/// Returns an object's apgcode. It is turned only as its rule allows, and only phases with a like background count.
pub fn of(orbit: &Orbit, rule: &TwoStateRule) -> String {
    let spellings = rule
        .phases_with_first_background(orbit)
        .flat_map(|cells| rule.symmetry().transforms().map(|turn| spell(cells, turn)));
    let shortest = spellings.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))).unwrap_or_default();
    match orbit.period() {
        period if orbit.shift != Point::ORIGIN => format!("xq{period}_{shortest}"),
        1 => format!("xs{}_{shortest}", orbit.phases[0].len()),
        period => format!("xp{period}_{shortest}"),
    }
}

/// Spells one phase in one orientation, as the part of a code after its `_`.
fn spell(cells: &[Point], turn: Transform) -> String {
    let mut cells = shape::at_origin(&turn.apply_to_all(cells));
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
