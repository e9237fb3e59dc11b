//! The teaching view for rules of many states or of a wide range. Of a table it can tell the outcome, but not why.

use num_bigint::BigInt;

use crate::base::sorting;
use crate::base::text::grouped;
use crate::cells::{PixelGrid, Rect};
use crate::engine::EngineKind;
use crate::moment::Moment;
use crate::player::camera::{CellPosition, cell_area};
use crate::player::wire::{CellReport, ScreenArea};
use crate::rule::{Family, Rule, Transition, WALL};
use crate::topology::Topology;
use crate::universe::{Settings, Universe};

/// A generation of more leaves than this takes too long for a frame.
const MOST_LEAVES: u64 = 1 << 14;

/// Whether a cell in this state is alive in the sense of being born and of dying.
fn is_alive(rule: &Rule, state: u8) -> bool {
    if matches!(
        rule.family(),
        Family::Generations(..) | Family::Range(_) | Family::Alternating(..) | Family::Investigator(_)
    ) {
        state == 1
    } else {
        rule.is_live(state)
    }
}

/// Returns the next states of the cells of a view, or `None` if there are too many cells.
fn next_states(now: &Moment, grid: &PixelGrid) -> Option<Vec<u8>> {
    let seen =
        Rect::new(grid.x.clone(), grid.y.clone(), grid.width, grid.height).grown(&now.rule.range().into());
    // Unless an edge is in sight, only the cells near the view count.
    let part = match now.topology.area(seen.clone()).encloses(&seen) {
        true => Moment { cells: now.cells.cropped(&seen), topology: Topology::PLANE, ..now.clone() },
        false => now.clone(),
    };
    (part.cells.leaf_count() <= MOST_LEAVES).then_some(())?;
    let settings = Settings { engine: Some(EngineKind::Tiles), threads: 1, ..Settings::default() };
    Some(Universe::cells_at(&part, &(&now.generation + 1u8), settings).ok()?.state_raster(grid))
}

pub fn mark_changes(shades: &mut [u8], now: &Moment, grid: &PixelGrid) {
    let changes = now.cells.state_raster(grid).into_iter().zip(next_states(now, grid).unwrap_or_default());
    for (shade, (state, next)) in shades.iter_mut().zip(changes) {
        super::mark_change(shade, is_alive(&now.rule, state), is_alive(&now.rule, next));
    }
}

/// Returns the states within range of a cell, row by row, as the rule sees them across the board's edges.
fn surroundings(now: &Moment, (x, y): &CellPosition) -> Vec<u8> {
    let (range, topology) = (now.rule.range(), now.topology);
    let grid =
        PixelGrid { x: x - range, y: y - range, shrink: 0, width: 2 * range + 1, height: 2 * range + 1 };
    let mut states = now.cells.state_raster(&grid);
    // Along an endless axis a cell may lie beyond any machine word, but its place there plays no part.
    let split = |at: &BigInt, side: Option<u32>| {
        side.and(i64::try_from(at).ok()).map_or((at.clone(), 0), |at| (BigInt::ZERO, at))
    };
    let ((far_x, left), (far_y, top)) = (split(&grid.x, topology.width()), split(&grid.y, topology.height()));
    for (index, state) in states.iter_mut().enumerate() {
        let place = (left + (index % grid.width) as i64, top + (index / grid.width) as i64);
        if let Some((x, y)) = topology.resolve(place.0, place.1).filter(|&shown| shown != place) {
            *state = now.cells.state(&(&far_x + x), &(&far_y + y));
        }
    }
    states
}

/// Lists the neighbours that are not in state 0. Their states and places are all that a table has to go by.
fn describe_neighbours(rule: &Rule, states: impl Iterator<Item = u8>) -> String {
    let mut states: Vec<u8> = states.filter(|&state| state != 0).collect();
    sorting::sort(&mut states);
    let kind = |same: &[u8]| format!("{} \"{}\"", same.len(), rule.state_name(same[0]));
    let kinds: Vec<String> = states.chunk_by(u8::eq).map(kind).collect();
    if kinds.is_empty() { "nothing".into() } else { kinds.join(" and ") }
}

pub fn explain(now: &Moment, cell: &CellPosition, area: ScreenArea) -> Option<CellReport> {
    let (own, is_odd) = (cell_area(cell), now.generation.bit(0));
    let rule = &now.rule.for_step(is_odd);
    now.topology.area(own.clone()).encloses(&own).then_some(())?;
    let (states, range) = (surroundings(now, cell), rule.range() as i32);
    let state_at = |dx: i32, dy: i32| states[((dy + range) * (2 * range + 1) + dx + range) as usize];
    let (state, next) = (state_at(0, 0), Transition::of(rule).next(is_odd, state_at));
    let counted = match rule.family() {
        Family::Table(table) => {
            table.lookup.places().iter().filter(|&&place| place != 4).map(|place| 1 << (8 - place)).sum()
        }
        _ => rule.base().map_or(0, |base| base.neighbours()),
    };
    let around = || {
        (0..9)
            .filter(|place| counted >> (8 - place) & 1 == 1)
            .map(|place| state_at(place % 3 - 1, place / 3 - 1))
    };
    let live = around().filter(|&state| is_alive(rule, state)).count() as i64;
    let (count, given) = match rule.family() {
        // What is drawn is not what the rule counts.
        _ if rule.is_inverted(is_odd) => (0, String::new()),
        Family::Table(_) => (live, format!(", beside {}", describe_neighbours(rule, around()))),
        Family::Investigator(_) if state <= 1 && around().any(|state| state > 1) => {
            (live, format!(", beside {}", describe_neighbours(rule, around())))
        }
        Family::Generations(..) | Family::Range(_) | Family::Investigator(_) if state > 1 => {
            (live, ", whatever its neighbours".into())
        }
        Family::Range(rule) => {
            let count = rule.count(state_at) + rule.empty_count;
            (count, format!(", with a count of {} within {range} cells", grouped(count)))
        }
        Family::Marked(..) if state == WALL => (live, String::new()),
        _ if rule.is_live(state) && around().any(|state| state == WALL) && rule.is_marked() => {
            (live, ", beside a wall".into())
        }
        _ => {
            let is_by_place = rule.base().is_some_and(|base| base.counts_among(counted).is_none());
            let placed = if is_by_place { " in these places" } else { "" };
            (live, format!(", with {}{placed}", crate::base::text::counted(live, "live neighbour")))
        }
    };
    let outcome =
        match (is_alive(rule, state), is_alive(rule, next), matches!(rule.family(), Family::Table(_))) {
            (true, true, false) => "it survives".into(),
            _ if next == state => "it stays as it is".into(),
            (false, true, false) if next == 1 => "it is born".into(),
            (true, false, false) if next == 0 => "it dies".into(),
            (true, false, false) => format!("it dies, and becomes \"{}\"", rule.state_name(next)),
            _ => format!("it becomes \"{}\"", rule.state_name(next)),
        };
    Some(CellReport {
        area,
        alive: rule.is_live(state),
        neighbours: count.max(0) as u32,
        is_decided_by_count: match rule.family() {
            Family::Marked(..) => state != WALL,
            Family::TwoStates(_) | Family::Generations(..) => state <= 1,
            _ => false,
        },
        counted,
        reason: format!("{}{given}: {outcome}.{}", rule.state_name(state), super::note_on_drawing(now)),
    })
}
