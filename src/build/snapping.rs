//! Finding the places near a held part or signal at which it joins what is on the board.

use crate::Result;
use crate::analysis::circuit_map::{CircuitMap, CircuitPiece};
use crate::analysis::foresight::fitting::fit;
use crate::analysis::foresight::is_joined;
use crate::analysis::job::JobContext;
use crate::base::sorting;
use crate::cells::{Cells, Point};
use crate::circuit::{Clearance, Leg, Part, PlacedPart, Signal};
use crate::moment::Moment;
use crate::shape::{self, Extent, REACH};
use crate::universe::Settings;

/// A place that joins both ends of a part counts as this many cells nearer.
const CLOSING_BONUS: i64 = 6;
/// A place on top of a passing glider counts as this many cells further.
const OVERLAP_PENALTY: i64 = 3;
/// The cells by which a jump may slide a piece along a lane, to find room or to close a loop.
const JUMP_SLIDE: i64 = 48;
/// The most places that are run to see whether they work, for a series of jumps.
const MOST_JUMPS: usize = 16;
/// The reactions of two parts are taken not to meet if their corners are this many cells apart.
const FAR_APART: i64 = 256;
/// Only this many lanes are tried, the nearest first.
const MOST_LANES: usize = 24;

/// A place, an orientation and a phase in which a piece joins something.
#[derive(Clone)]
pub struct SnapPlace {
    pub cells: Vec<Point>,
    /// How far the piece's middle is from where it was held, in cells, after any bonus or penalty.
    pub distance: i64,
    /// Whether the piece has to be turned or flipped.
    pub is_turned: bool,
}

/// The search for the places of one piece.
struct SnapSearch<'a> {
    map: &'a CircuitMap,
    /// The middle of the piece as it is held.
    aim: Point,
    /// The most cells by which the piece slides along a lane from the point that is nearest to the aim.
    slide: i64,
}

fn middle(cells: &[Point]) -> Point {
    let Extent { first, last } = Extent::of(cells);
    Point { x: first.x + (last.x - first.x) / 2, y: first.y + (last.y - first.y) / 2 }
}

/// Lists the places at which a piece joins a signal or a free port, the nearest first. Each lane gives one place for
/// each way round.
pub fn places(map: &CircuitMap, piece: &CircuitPiece, slide: i64) -> Vec<SnapPlace> {
    let search = SnapSearch { map, aim: middle(&piece.points()), slide };
    let mut found = match piece {
        CircuitPiece::Part(part) => search.for_part(part),
        CircuitPiece::Signal(signal) => search.for_signal(signal),
    };
    sorting::sort_by_key(&mut found, |place| (place.distance, place.is_turned));
    let mut seen = hashbrown::HashSet::new();
    found.retain(|place| seen.insert(place.cells.clone()));
    found
}

/// Finds the next spot in a series of jumps, and adds it to them. `jumps` begins with the piece as it was held.
///
/// A part or a signal goes to each place where it joins something, and then round again. Anything else, and an eater,
/// goes where trials show that it takes part.
pub async fn next_spot(
    context: &JobContext,
    board: &Moment,
    jumps: &mut Vec<Cells>,
    own_parts: &[Part],
    settings: Settings,
) -> Result<Option<Cells>> {
    let (held, origin) = (jumps[0].clone(), jumps[0].corner());
    let is_eater =
        |piece: &CircuitPiece| matches!(piece, CircuitPiece::Part(part) if part.first_output().is_none());
    let mut joins = Vec::new();
    if let Some(piece) = CircuitPiece::of(&held, &origin, own_parts).filter(|piece| !is_eater(piece))
        && let Some(map) = CircuitMap::of(context, board, &origin, own_parts, settings).await?
    {
        let (grid, mut failing) = (board.topology, Vec::new());
        for place in places(&map, &piece, JUMP_SLIDE).into_iter().take(MOST_JUMPS) {
            // A torus shows each place several times over.
            let cells = map.to_cells(&place.cells);
            let (x, y) = cells.bounds().map(|area| area.centre()).unwrap_or_default();
            let (dx, dy) = grid.wrapping_shift(&x, &y);
            let cells = cells.translated(&dx, &dy);
            if grid.holds(&grid.wrapped(&cells))
                && !joins.iter().any(|known: &Cells| known.is_same_as(&cells))
            {
                let works = is_joined(context, &map, board, &cells, own_parts, settings).await?;
                if works { &mut joins } else { &mut failing }.push(cells);
            }
        }
        if joins.is_empty() {
            joins = failing;
        }
        // A piece that an edge cuts in two is hard to recognise.
        sorting::sort_by_key(&mut joins, |cells| !grid.holds(cells));
    }
    let is_new = |cells: &&Cells| !jumps.iter().any(|tried| tried.is_same_as(cells));
    let mut found = joins.iter().find(is_new).cloned();
    if joins.is_empty() {
        found = fit(context, board, &held, &jumps[1..], settings).await?;
    }
    if found.is_none() {
        found = joins.first().or(jumps.get(1)).cloned();
        jumps.truncate(1);
    }
    jumps.extend(found.clone());
    Ok(found)
}

impl SnapSearch<'_> {
    fn distance(&self, cells: &[Point]) -> i64 {
        let Point { x, y } = middle(cells) - self.aim;
        (i64::from(x).pow(2) + i64::from(y).pow(2)).isqrt()
    }

    /// Returns the cells by which something must slide along a heading to come nearest to the aim.
    fn cells_to_aim(&self, cells: &[Point], [x, y]: [i64; 2]) -> i64 {
        let to_go = self.aim - middle(cells);
        (i64::from(to_go.x) * x + i64::from(to_go.y) * y).div_euclid(2)
    }

    /// Keeps the signals whose ways pass nearest to the aim.
    fn nearest(&self, signals: &[Signal]) -> Vec<Signal> {
        let distance = |signal: &Signal| {
            let slide =
                if signal.is_glider() { self.cells_to_aim(&signal.points(), signal.heading()) } else { 0 };
            self.distance(&signal.points_at(signal.generation + 4 * slide))
        };
        let mut ranked = Vec::from_iter(signals.iter().map(|signal| (distance(signal), *signal)));
        sorting::sort_by_key(&mut ranked, |&(distance, _)| distance);
        ranked.into_iter().take(MOST_LANES).map(|(_, signal)| signal).collect()
    }

    fn is_open(&self, from: Signal, until: i64) -> bool {
        !from.is_glider() || self.map.is_open(&Leg { glider: from, until })
    }

    fn for_part(&self, held: &PlacedPart) -> Vec<SnapPlace> {
        let (own, map) = (held.part.unmoved(), self.map);
        let (sources, inputs) = (self.nearest(&map.sources), self.nearest(&map.free_inputs));
        let feeds = |part: &PlacedPart| {
            let leads_to = |input: &Signal, output: Signal| CircuitMap::flight_to(&output, input).is_some();
            part.outputs().into_iter().any(|output| inputs.iter().any(|input| leads_to(input, output)))
        };
        let mut found = Vec::new();
        for source in sources.iter().filter(|source| source.kind == own.input().kind) {
            for is_flipped in 0..=i64::from(source.is_glider()) {
                let at = |cells: i64| held.part.taking(source, is_flipped + 2 * cells);
                let is_open = |part: &PlacedPart| self.is_open(*source, part.input().generation);
                found.extend(self.best(held, source, 1, at, |part| is_open(part).then(|| feeds(part))));
            }
        }
        for (input, output) in
            inputs.iter().flat_map(|input| own.outputs().into_iter().map(move |it| (input, it)))
        {
            for is_flipped in (0..=i64::from(input.is_glider())).filter(|_| input.kind == output.kind) {
                let at = |cells: i64| held.part.at(input.pose_for(&output, -1 - is_flipped - 2 * cells));
                let is_open = |part: &PlacedPart| self.is_open(output.then(part.pose), input.generation);
                found.extend(self.best(held, input, -1, at, |part| is_open(part).then_some(false)));
            }
        }
        found
    }

    /// Picks the best place on one lane. `at` places the part some cells from the `signal`, along its heading times
    /// `sign`, and `closes` says whether a place joins both ends, or gives `None` if the way there is blocked.
    fn best(
        &self,
        held: &PlacedPart,
        signal: &Signal,
        sign: i64,
        at: impl Fn(i64) -> PlacedPart,
        closes: impl Fn(&PlacedPart) -> Option<bool>,
    ) -> Option<SnapPlace> {
        let nearest = (sign * self.cells_to_aim(&at(0).points_at(0), signal.heading())).max(0);
        let range =
            if signal.is_glider() { (nearest - self.slide).max(0)..=nearest + self.slide } else { 0..=0 };
        let ranked = range.map(at).filter_map(|part| {
            let cells = part.points_at(0);
            let bonus = CLOSING_BONUS * i64::from(closes(&part)?);
            let penalty =
                OVERLAP_PENALTY * i64::from(self.map.now.is_near_any(&cells, Default::default(), REACH));
            let (distance, is_turned) =
                (self.distance(&cells) - bonus + penalty, part.pose.turn != held.pose.turn);
            Some((SnapPlace { cells, distance, is_turned }, part))
        });
        let mut ranked = Vec::from_iter(ranked);
        sorting::sort_by_key(&mut ranked, |(place, _)| place.distance);
        ranked
            .into_iter()
            .find(|(place, part)| self.has_room(&place.cells, part, signal))
            .map(|(place, _)| place)
    }

    fn has_room(&self, cells: &[Point], part: &PlacedPart, signal: &Signal) -> bool {
        let is_close = |other: &PlacedPart| {
            (0..2).all(|axis| (other.pose.at[axis] - part.pose.at[axis]).abs() < FAR_APART)
        };
        let touches = |others: &Clearance| others.is_near_any(cells, Default::default(), 1);
        match signal.is_glider() {
            true => {
                !part.reaches(&self.map.others)
                    && !self.map.parts.iter().any(|other| is_close(other) && part.reaches_part(other))
            }
            // The reactions of two conduits that are joined always overlap.
            false => !touches(&self.map.now),
        }
    }

    fn for_signal(&self, held: &Signal) -> Vec<SnapPlace> {
        let shape = shape::at_origin(&held.points());
        let place = |cells: Vec<Point>, input: &Signal| {
            let is_turned = (input.heading(), input.is_mirrored()) != (held.heading(), held.is_mirrored());
            let is_clear =
                !self.map.now.is_near_any(&cells, Default::default(), 1 + i32::from(held.is_glider()));
            is_clear.then(|| SnapPlace { distance: self.distance(&cells), is_turned, cells })
        };
        let on_lane = |part: &PlacedPart| {
            let (input, beat) = (part.input(), part.part.period() as i64);
            let nearest = 4 * (-self.cells_to_aim(&input.points(), input.heading())).max(0);
            let flights = match input.is_glider() {
                true => (nearest - 4 * self.slide - beat).max(0)..nearest + 4 * self.slide + beat,
                false => 0..1,
            };
            let starts = flights.map(|flight| input.in_generation(input.generation - flight));
            let starts = starts.filter(|start| start.generation % beat == 0);
            let is_open = |&glider: &Signal| {
                !glider.is_glider() || !self.map.others.blocks(&Leg { glider, until: input.generation })
            };
            let starts = starts.filter(is_open);
            let places = starts.filter_map(|start| place(start.points(), &input));
            places.min_by_key(|place| {
                (place.distance + i64::from(shape::at_origin(&place.cells) != shape), place.is_turned)
            })
        };
        let inputs = self.map.parts.iter().map(PlacedPart::input).filter(|input| input.kind == held.kind);
        let inputs = self.nearest(&Vec::from_iter(inputs));
        self.map.parts.iter().filter(|part| inputs.contains(&part.input())).filter_map(on_lane).collect()
    }
}
