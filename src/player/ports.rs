//! The ports and the lanes that are shown while a part or a signal is held, and the map that they come from.

use std::time::Duration;

use super::Player;
use super::camera::{CellPosition, Projection};
use super::editor::BoardPiece;
use super::tasks::{MAPPING, Task};
use super::wire::{PortMark, PortRole};
use crate::analysis::circuit_map::{CircuitMap, CircuitPiece};
use crate::analysis::job::Job;
use crate::circuit::Signal;
use crate::shape::Extent;
use crate::universe::Settings;

/// While the board runs, it is mapped again after this long.
const REFRESH: Duration = Duration::from_millis(400);
/// More of the board's ports than this would hide it.
const MOST_BOARD_PORTS: usize = 24;

impl Player {
    /// Starts to map the board, if a part or a signal is held and there is no map of this generation.
    pub(super) fn map_board(&mut self) {
        let snapper = &self.editor.snapper;
        let is_current =
            snapper.map.as_ref().is_some_and(|(_, generation)| generation == self.bench.generation());
        let Some(held) = self.editor.held.as_ref().filter(|_| !is_current && !self.tasks.has(&MAPPING))
        else {
            return;
        };
        // The piece is looked at first, since asking for the board takes a snapshot of a run.
        if CircuitPiece::of(&held.piece.cells, &held.piece.centre(), &snapper.own_parts).is_none() {
            return;
        }
        let (board, mut piece) = (&self.bench.round().now, held.piece.clone());
        if !CircuitMap::suits(board) {
            return;
        }
        piece.wrap_onto(board.topology);
        let origin = piece.centre();
        let delay =
            if snapper.map.is_some() && self.playback.is_running() { REFRESH } else { Duration::ZERO };
        let (board, own_parts) = (board.clone(), snapper.own_parts.clone());
        let (generation, settings) = (
            board.generation.clone(),
            Settings { memory: self.bench.settings().memory / 4, ..self.bench.settings() },
        );
        let job = Job::new(async move |context| {
            CircuitMap::of(&context, &board, &origin, &own_parts, settings).await
        });
        let task = Task::new(&MAPPING, "", job, move |Player { editor, bench, .. }, map| {
            editor.snapper.map = Some((map.ok().flatten(), generation));
            editor.snap(&bench.round().now);
            Ok(Vec::new())
        });
        self.start_task(Task { starts_at: (self.clock)() + delay, ..task });
    }

    /// Lists the ports of the held piece, and the free ones on the board that it could join.
    pub(super) fn port_marks(&mut self, piece: &BoardPiece, projection: &Projection) -> Vec<PortMark> {
        let (snapper, origin, visible) = (&self.editor.snapper, piece.centre(), projection.visible());
        let mark = |signal: Signal, origin: &CellPosition, role: PortRole, is_held: bool| {
            // A glider wobbles, and only the box round two of its phases has its middle on the lane.
            let later = signal.points_at(signal.generation + 2 * i64::from(signal.is_glider()));
            let (extent, [dx, dy]) = (Extent::of(&[signal.points(), later].concat()), signal.heading());
            let area = extent.area_from(origin);
            let (heading, has_lane) = ((dx as i8, dy as i8), signal.is_glider());
            visible.encloses(&area).then(|| PortMark {
                area: projection.area_of(&area),
                role,
                heading,
                has_lane,
                is_held,
            })
        };
        let (own, takes, gives) = match snapper.recognise(piece, &self.bench.round().now, &origin) {
            None => return Vec::new(),
            Some(CircuitPiece::Signal(signal)) => (vec![(signal, PortRole::Signal)], None, vec![signal]),
            Some(CircuitPiece::Part(part)) => {
                let outputs = part.outputs().into_iter().map(|signal| (signal, PortRole::Out));
                let spare = part.spare_gliders().into_iter().map(|signal| (signal, PortRole::Spare));
                let ports = [(part.input(), PortRole::In)].into_iter().chain(outputs).chain(spare);
                (ports.collect(), Some(part.input().kind), part.outputs())
            }
        };
        let mut marks =
            Vec::from_iter(own.into_iter().filter_map(|(signal, role)| mark(signal, &origin, role, true)));
        if let Some(map) = snapper.current_map() {
            let inputs =
                map.free_inputs.iter().copied().filter(|input| gives.iter().any(|it| it.kind == input.kind));
            let outputs = map.free_outputs.iter().copied().filter(|output| takes == Some(output.kind));
            let free = inputs.map(|it| (it, PortRole::In)).chain(outputs.map(|it| (it, PortRole::Out)));
            // A torus shows each part several times over, and a stamp that was just placed lies under the held piece.
            let grid = self.bench.round().now.topology;
            let free = free.filter(|(signal, _)| grid.holds(&map.to_cells(&signal.points())));
            let held = Vec::from_iter(marks.iter().map(|it| (it.area.x, it.area.y)));
            let free = free.filter_map(|(signal, role)| mark(signal, &map.origin, role, false));
            marks.extend(free.filter(|it| !held.contains(&(it.area.x, it.area.y))).take(MOST_BOARD_PORTS));
        }
        marks
    }
}
