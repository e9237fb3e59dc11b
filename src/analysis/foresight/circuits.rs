//! What can be said of a held part or signal from its ports, where a plain forecast would call it destroyed or idle.

use super::{Forecast, Forecaster};
use crate::Result;
use crate::analysis::circuit_map::{CircuitMap, CircuitPiece};
use crate::analysis::cycle;
use crate::cells::Cells;
use crate::circuit::{Leg, Part, PlacedPart, Pose, Signal, SignalKind};
use crate::moment::Moment;
use crate::shape;
use crate::topology::Topology;

/// The generations after a glider is lost in which something that is no built-in part may give one back.
const LONGEST_REACTION: u64 = 600;

/// What a held piece does in a circuit. The names are those of parts.
#[derive(Debug, PartialEq)]
pub enum CircuitForecast {
    /// The held signal goes through something, which is not named unless it is a known part.
    Passes { part: Option<String>, input: Signal, outputs: Vec<Signal> },
    /// The gliders that reach the held part follow each other too closely.
    TooFast { gap: i64, repeat_time: i64 },
    /// The held part takes a signal of the board and gives its outputs, whatever becomes of it later.
    Takes { input: SignalKind, is_reflector: bool, is_stream: bool },
    /// The held part takes the output of one part, or feeds another, or both.
    Joins { after: Option<String>, before: Option<String> },
    /// The held part has a port in common with a conduit, but a Herschel would not get through both.
    Clashes { with: String },
}

/// Whether two parts that hand on a Herschel fail together, as they do if one needs an eater for its spare glider.
fn clash(first: &PlacedPart, second: &PlacedPart) -> bool {
    let lead = first.first_output().filter(|it| !it.is_glider()).and_then(|it| it.lead_over(&second.input()));
    lead.map(|lead| second.then(Pose::delaying(-lead))).is_some_and(|second| {
        let (input, outputs) = (first.input(), second.outputs());
        !Part::joining(vec![first.clone(), second], input, outputs).is_some_and(|both| both.feed().works())
    })
}

impl Forecaster<'_> {
    /// Says what a held piece does by its ports, if it has any and that tells more than the `plain` forecast.
    pub(super) async fn in_circuit(
        self,
        board: &Moment,
        piece: &Cells,
        own_parts: &[Part],
        plain: &Forecast,
    ) -> Result<Option<CircuitForecast>> {
        let origin = piece.corner();
        let Some(held) = CircuitPiece::of(piece, &origin, own_parts) else { return Ok(None) };
        let Some(map) = CircuitMap::of(self.context, board, &origin, own_parts, self.settings).await? else {
            return Ok(None);
        };
        self.on_map(&map, board, held, piece, plain).await
    }

    /// Does what [`Self::in_circuit`] does on a board that is mapped already. `held` is measured from the map's origin.
    pub(super) async fn on_map(
        self,
        map: &CircuitMap,
        board: &Moment,
        held: CircuitPiece,
        piece: &Cells,
        plain: &Forecast,
    ) -> Result<Option<CircuitForecast>> {
        let both = Moment { cells: board.cells.union(&board.topology.wrapped(piece)), ..board.clone() }
            .without_marks();
        match (held, plain) {
            (_, Forecast::Survives { .. }) | (CircuitPiece::Signal(_), Forecast::Overlaps) => Ok(None),
            (CircuitPiece::Part(part), _) => self.of_part(map, &both, &part, plain).await,
            (CircuitPiece::Signal(input), _) => match map.taker_of(&input).map(|place| &map.parts[place]) {
                Some(part) => {
                    let outputs = self.outputs_of(map, &both, part, &input).await?;
                    Ok(outputs.map(|outputs| CircuitForecast::Passes {
                        part: Some(part.part.name().into()),
                        input,
                        outputs,
                    }))
                }
                None => self.of_lost_glider(map, board, input, plain).await,
            },
        }
    }

    async fn of_part(
        self,
        map: &CircuitMap,
        both: &Moment,
        held: &PlacedPart,
        plain: &Forecast,
    ) -> Result<Option<CircuitForecast>> {
        if let Some((gap, repeat_time)) = map.least_gap_at(held).zip(held.part.stated_repeat_time())
            && gap < repeat_time
            && !held.part.takes_gap(gap)
        {
            return Ok(Some(CircuitForecast::TooFast { gap, repeat_time }));
        }
        if *plain == Forecast::Overlaps {
            return Ok(None);
        }
        let input = held.input();
        let is_open = |from: &Signal, to: &Signal| {
            let flight = CircuitMap::flight_to(from, to);
            flight.is_some_and(|flight| {
                !from.is_glider() || map.is_open(&Leg { glider: *from, until: from.generation + flight })
            })
        };
        let signals = map.gliders.iter().chain(&map.herschels).filter(|signal| is_open(signal, &input));
        if let Some(signal) = signals.min_by_key(|signal| CircuitMap::flight_to(signal, &input)) {
            let outputs = self.outputs_of(map, both, held, signal).await?;
            let is_reflector =
                |outputs: &[Signal]| input.is_glider() && matches!(outputs, [only] if only.is_glider());
            return Ok(outputs.map(|it| CircuitForecast::Takes {
                input: input.kind,
                is_reflector: is_reflector(&it),
                is_stream: map.least_gap_at(held).is_some(),
            }));
        }
        let feeds = |first: &PlacedPart, second: &PlacedPart| {
            first.outputs().iter().any(|it| is_open(it, &second.input()))
        };
        let (after, before) =
            (map.parts.iter().find(|it| feeds(it, held)), map.parts.iter().find(|it| feeds(held, it)));
        let name = |part: &PlacedPart| part.part.name().to_owned();
        if let Some(other) = after.filter(|it| clash(it, held)).or(before.filter(|it| clash(held, it))) {
            return Ok(Some(CircuitForecast::Clashes { with: name(other) }));
        }
        let is_joined = matches!(plain, Forecast::NeverMeets(_)) && (after.is_some() || before.is_some());
        Ok(is_joined.then(|| CircuitForecast::Joins { after: after.map(name), before: before.map(name) }))
    }

    /// Runs the board until a signal has been through a part. Returns the outputs if there are any, and all have come.
    async fn outputs_of(
        self,
        map: &CircuitMap,
        both: &Moment,
        part: &PlacedPart,
        signal: &Signal,
    ) -> Result<Option<Vec<Signal>>> {
        let Some(lead) = signal.lead_over(&part.input()) else { return Ok(None) };
        let outputs = part.then(Pose::delaying(-lead)).outputs();
        for output in &outputs {
            let then =
                cycle::after(self.context, both, output.generation.max(0) as u64, self.settings).await?;
            if !both.topology.wrapped(&map.to_cells(&output.points())).difference(&then.cells).is_empty() {
                return Ok(None);
            }
        }
        Ok((!outputs.is_empty()).then_some(outputs))
    }

    /// Sees whether a glider that is lost comes back from cells that are whole again, as from somebody's own reflector.
    async fn of_lost_glider(
        self,
        map: &CircuitMap,
        board: &Moment,
        input: Signal,
        plain: &Forecast,
    ) -> Result<Option<CircuitForecast>> {
        let Forecast::Destroyed { at } = plain else { return Ok(None) };
        let alone = Moment { topology: Topology::PLANE, ..board.clone() }.without_marks();
        let both = Moment { cells: alone.cells.union(&map.to_cells(&input.points())), ..alone.clone() };
        let generations = at - &board.generation + LONGEST_REACTION;
        let [alone, both] = cycle::all_after(self.context, [alone, both], generations, self.settings).await?;
        let gained = shape::list(&both.cells.difference(&alone.cells), &map.origin);
        let outputs =
            gained.and_then(|cells| Signal::gliders_of(&cells, 0)).filter(|gliders| !gliders.is_empty());
        let is_whole = input.is_glider() && alone.cells.difference(&both.cells).is_empty();
        Ok(outputs.filter(|_| is_whole).map(|outputs| CircuitForecast::Passes { part: None, input, outputs }))
    }
}
