//! Blank and random rounds, and changes of rule and board.

use num_traits::ToPrimitive;

use super::camera::Camera;
use super::edges;
use super::randomizer::Randomizer;
use super::view::BOARD_SHARE;
use super::wire::Message;
use super::workbench::{Change, Origin, Round, Workbench};
use crate::base::limits;
use crate::base::text::grouped;
use crate::cells::Rect;
use crate::format::Document;
use crate::rule::{Markers, Rule, RuleString};
use crate::topology::Topology;
use crate::{Error, Result};

/// The size of a cell, in CSS pixels, on a board made to suit the screen.
const COMFORTABLE_CELL: f64 = 11.0;
/// The longest side of the area that Randomize fills on a borderless plane, or on a board too large to fill.
const LARGEST_UNASKED_SIDE: u32 = 4096;

pub fn clear(bench: &mut Workbench) -> Result<()> {
    let round = bench.round().refilled(Document::default());
    bench.commit(round, Change::Refill)
}

pub fn randomize(bench: &mut Workbench, camera: &Camera, randomizer: &mut Randomizer) -> Result<()> {
    let ((x, y), visible) = (camera.middle_cell(), camera.projection().visible());
    let [width, height] = [visible.width, visible.height]
        .map(|side| side.to_u32().unwrap_or(u32::MAX).min(LARGEST_UNASKED_SIDE));
    let round = bench.round();
    let in_view = Rect::new(x - width / 2, y - height / 2, width, height);
    let board = round.area(in_view.clone());
    let is_too_large = &board.width * &board.height > (limits::LEAVES * 256).into();
    let area = if is_too_large { round.now.topology.clipped(&in_view) } else { board };
    // A challenge goes on unless it is about cells of its own.
    let attempt = round.attempt.clone().filter(|attempt| attempt.challenge.given.cells.is_empty());
    let round =
        Round { origin: Origin::Random, attempt, ..round.refilled(randomizer.fill(&area, &round.now.rule)?) };
    bench.commit(round, Change::Refill)
}

/// Makes the first board when nobody chose a size: a random one that suits the screen.
pub fn fill_screen(bench: &mut Workbench, camera: &Camera, randomizer: &mut Randomizer) -> Result<()> {
    let viewport = camera.viewport();
    let cell = (COMFORTABLE_CELL * viewport.density).round();
    let [width, height] =
        [viewport.width, viewport.height].map(|side| ((f64::from(side) * BOARD_SHARE / cell) as u32).max(8));
    let mut board = bench.round().clone();
    (board.now.topology, board.window) = grid_and_window(&board, (width, height), board.edge())?;
    let cells = randomizer.fill(&board.area(Rect::centred(width, height)), &board.now.rule)?;
    bench.commit(Round { origin: Origin::Random, ..board.refilled(cells) }, Change::Open)?;
    bench.forget_history();
    Ok(())
}

pub fn set_rule_text(bench: &mut Workbench, text: &str) -> Result<Vec<Message>> {
    let chosen = RuleString::parse(text, bench.reading().rules)?;
    set_rule(bench, &chosen.rule, chosen.grid)?;
    Ok(chosen.warning().into_iter().map(Message::notice).collect())
}

/// Adds History to the rule, or takes History or Super off it.
pub fn toggle_history(bench: &mut Workbench) -> Result<()> {
    let rule = &bench.round().now.rule;
    let toggled = if rule.is_marked() { rule.unmarked() } else { rule.with_markers(Markers::History)? };
    set_rule(bench, &toggled, None)
}

pub fn set_rule_count(bench: &mut Workbench, is_birth: bool, count: u8, lives: bool) -> Result<()> {
    let rule = bench.round().now.rule.with_count(is_birth, count, lives)?;
    set_rule(bench, &rule, None)
}

pub fn set_rule(bench: &mut Workbench, rule: &Rule, grid: Option<Topology>) -> Result<()> {
    let Round { now, window, .. } = bench.round();
    let (topology, window) =
        grid.filter(|&grid| grid != now.topology).map_or((now.topology, window.clone()), |grid| (grid, None));
    set_up(bench, rule, topology, window)
}

pub fn set_board(bench: &mut Workbench, size: (u32, u32), edge: &str) -> Result<()> {
    if ![size.0, size.1].iter().all(|side| (1..=limits::GRID_SIDE).contains(side)) {
        return Err(Error::invalid(format!("a board's sides run from 1 to {}", grouped(limits::GRID_SIDE))));
    }
    let round = bench.round();
    let (rule, (topology, window)) = (round.now.rule.clone(), grid_and_window(round, size, edge)?);
    set_up(bench, &rule, topology, window)
}

/// Takes away the board's edges, so that a large piece has room.
pub fn make_infinite(bench: &mut Workbench) -> Result<()> {
    let rule = bench.round().now.rule.clone();
    set_up(bench, &rule, Topology::PLANE, None)
}

/// Returns the grid with this size and edge. Along an endless axis the size is that of the window, which it returns
/// too.
fn grid_and_window(round: &Round, size: (u32, u32), edge: &str) -> Result<(Topology, Option<Rect>)> {
    let topology = edges::grid(edge, size, round.now.topology)?;
    let is_endless = topology.width().is_none() || topology.height().is_none();
    Ok((topology, is_endless.then(|| Rect::centred(size.0, size.1))))
}

/// Changes the rule or the grid under the cells.
fn set_up(bench: &mut Workbench, rule: &Rule, topology: Topology, window: Option<Rect>) -> Result<()> {
    let mut round = bench.round().clone();
    if (&round.now.rule, round.now.topology, &round.window) == (rule, topology, &window) {
        return Ok(());
    }
    round.chosen.rule |= round.now.rule != *rule;
    round.chosen.grid |= (round.now.topology, &round.window) != (topology, &window);
    (round.now.rule, round.now.topology, round.window) = (rule.clone(), topology, window);
    bench.commit(round, Change::Setup)
}
