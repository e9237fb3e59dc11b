//! A board as a circuit builder sees it: its parts, its signals, and how they are joined.

use hashbrown::{HashMap, HashSet};
use num_bigint::{BigInt, BigUint};

use super::job::JobContext;
use crate::Result;
use crate::base::sorting;
use crate::cells::{Cells, Point};
use crate::circuit::{
    Clearance, IslandLog, Leg, Part, PlacedPart, Pose, Signal, SignalWay, points, whole_part,
};
use crate::moment::Moment;
use crate::rule::Rule;
use crate::shape;
use crate::universe::{Settings, Universe};

const MOST_CELLS: u64 = 200_000;
/// The most cells that are looked at in all the generations together.
const MOST_WORK: u64 = 2_000_000;
const NANOS_PER_CELL: u64 = 150;
/// The cells beyond each edge of a torus that the map shows again.
const WRAPPED_MARGIN: u8 = 200;
/// A shape counts as a glider only if it flies for this many generations, or is there from the start.
const LEAST_FLIGHT: u32 = 12;
/// The generations in which a glider may still be close to what it came from.
const BRUSHING: i64 = 40;
/// A glider is still taken by a port that it has passed by this many generations.
const PORT_DEPTH: i64 = 16;

/// What a board holds. Places count from an origin, and generations from the board's own.
#[derive(Default)]
pub struct CircuitMap {
    pub origin: (BigInt, BigInt),
    pub parts: Vec<PlacedPart>,
    /// The gliders, each in the generation in which it is first seen. A gun's next few are among them.
    pub gliders: Vec<Signal>,
    pub herschels: Vec<Signal>,
    /// The live cells in the first generation.
    pub now: Clearance,
    /// The cells that are alive in any of the first generations, except for gliders.
    pub others: Clearance,
    /// The outputs that no part takes.
    pub free_outputs: Vec<Signal>,
    /// The inputs that no part feeds.
    pub free_inputs: Vec<Signal>,
    /// What a new part could take: the free outputs, and the signals that go into no part. Of a stream, only the
    /// glider that is furthest back counts.
    pub sources: Vec<Signal>,
    /// The places among the parts of those whose inputs lie on each way.
    takers: HashMap<SignalWay, Vec<usize>>,
    /// For each part, the place of one whose output goes into it.
    feeders: Vec<Option<usize>>,
}

/// A piece that has ports, or that goes into one.
#[derive(Clone)]
pub enum CircuitPiece {
    Part(PlacedPart),
    Signal(Signal),
}

impl CircuitPiece {
    /// Returns what some cells are, measured from an origin, if they are one part or one signal.
    pub fn of(cells: &Cells, origin: &(BigInt, BigInt), own_parts: &[Part]) -> Option<Self> {
        let cells = shape::list_up_to(10_000, cells, origin).filter(|cells| !cells.is_empty())?;
        Signal::of(&cells, 0).map(Self::Signal).or_else(|| whole_part(&cells, own_parts).map(Self::Part))
    }

    pub fn points(&self) -> Vec<Point> {
        match self {
            Self::Part(part) => part.points_at(0),
            Self::Signal(signal) => signal.points(),
        }
    }
}

/// The cells of a board in one generation after another, split into islands.
pub struct IslandWatch {
    universe: Universe,
    origin: (BigInt, BigInt),
    /// The generations that can be looked at for the work allowed.
    pub length: u32,
}

impl IslandWatch {
    /// Starts to watch a board, unless it is not Life or has too many cells.
    pub fn new(board: &Moment, origin: &(BigInt, BigInt), settings: Settings) -> Result<Option<Self>> {
        let population = board.cells.root().population();
        if !CircuitMap::suits(board) || population > MOST_CELLS {
            return Ok(None);
        }
        let copies = if board.topology.is_plane() { 1 } else { 9 };
        let length = (MOST_WORK / (copies * population).max(1)).clamp(1, IslandLog::LENGTH.into()) as u32;
        let universe = Universe::new(board, Settings { engine: None, threads: 1, ..settings })?;
        Ok(Some(Self { universe, origin: origin.clone(), length }))
    }

    /// Returns the islands of this generation, unless its cells cannot be listed, and goes on to the next.
    pub async fn next(&mut self, context: &JobContext) -> Result<Option<Vec<Vec<Point>>>> {
        let now = self.universe.moment();
        let cells = now.topology.with_wrapped_margin(&now.live_cells(), &BigUint::from(WRAPPED_MARGIN));
        let Some(cells) = shape::list(&cells, &self.origin) else { return Ok(None) };
        context.spend(cells.len() as u64 * NANOS_PER_CELL).await;
        context.advance(&mut self.universe, 1u8).await?;
        Ok(Some(shape::clusters(&cells, 1)))
    }
}

impl CircuitMap {
    /// Whether a board runs the rule that the parts are made for.
    pub fn suits(board: &Moment) -> bool {
        board.rule.unmarked() == Rule::LIFE
    }

    /// Maps a board, unless it is not Life or is too large.
    pub async fn of(
        context: &JobContext,
        board: &Moment,
        origin: &(BigInt, BigInt),
        own_parts: &[Part],
        settings: Settings,
    ) -> Result<Option<Self>> {
        let Some(mut watch) = IslandWatch::new(board, origin, settings)? else { return Ok(None) };
        let (mut log, mut others, mut now) = (IslandLog::new(own_parts), HashSet::new(), Vec::new());
        let (mut gliders, mut herschels, mut flights) = (Vec::new(), Vec::new(), HashMap::<Pose, u32>::new());
        for generation in 0..watch.length {
            let Some(islands) = watch.next(context).await? else { return Ok(None) };
            if generation == 0 {
                now = islands.concat();
            }
            for island in islands {
                match Signal::of(&island, generation.into()) {
                    Some(glider) if glider.is_glider() => {
                        let flight = flights.entry(glider.pose_at_start()).or_default();
                        gliders.extend((*flight == 0).then_some(glider));
                        *flight += 1;
                    }
                    signal => {
                        herschels.extend(signal.filter(|_| generation == 0));
                        log.note(&island, generation);
                        others.extend(island);
                    }
                }
            }
        }
        gliders.retain(|glider| glider.generation == 0 || flights[&glider.pose_at_start()] >= LEAST_FLIGHT);
        let (now, others) = (Clearance::new(now), Clearance::new(others.into_iter().collect()));
        let (origin, parts) = (origin.clone(), log.parts());
        Ok(Some(Self { origin, parts, gliders, herschels, now, others, ..Self::default() }.linked()))
    }

    /// Works out which parts are joined, and which ports and signals are left free.
    fn linked(mut self) -> Self {
        for (place, part) in self.parts.iter().enumerate() {
            self.takers.entry(part.input().way_and_time().0).or_default().push(place);
        }
        self.feeders = vec![None; self.parts.len()];
        for (place, output) in self
            .parts
            .iter()
            .enumerate()
            .flat_map(|(place, it)| it.outputs().into_iter().map(move |it| (place, it)))
        {
            match self.taker_of(&output) {
                Some(taker) => self.feeders[taker] = Some(place),
                None => self.free_outputs.push(output),
            }
        }
        let unfed = self.parts.iter().zip(&self.feeders).filter(|(_, feeder)| feeder.is_none());
        self.free_inputs = unfed.map(|(part, _)| part.input()).collect();
        let (mut sources, mut places) = (Vec::<Signal>::new(), HashMap::new());
        let loose =
            self.gliders.iter().chain(&self.herschels).filter(|signal| self.taker_of(signal).is_none());
        for &signal in self.free_outputs.iter().chain(loose) {
            let place = *places.entry(signal.way_and_time().0).or_insert(sources.len());
            match sources.get_mut(place) {
                Some(other) if Self::flight_to(&signal, other) > Some(PORT_DEPTH) => *other = signal,
                Some(_) => {}
                None => sources.push(signal),
            }
        }
        Self { sources, ..self }
    }

    pub fn to_cells(&self, cells: &[Point]) -> Cells {
        shape::to_cells(cells, &self.origin)
    }

    /// Returns the cells that new parts and lanes must keep clear of.
    pub fn obstacles(&self) -> Clearance {
        let swept = points(self.parts.iter().flat_map(PlacedPart::swept_cells));
        Clearance::new([self.others.cells(), &swept].concat())
    }

    /// Whether nothing stands in a glider's way. At each end of a leg it may brush past a part or a gun.
    pub fn is_open(&self, &Leg { glider, until }: &Leg) -> bool {
        let middle =
            Leg { glider: glider.in_generation(glider.generation + BRUSHING), until: until - BRUSHING / 4 };
        middle.glider.generation >= middle.until || !self.others.blocks(&middle)
    }

    /// Returns the generations that a signal takes to reach an input, if it is on its way there.
    pub fn flight_to(signal: &Signal, input: &Signal) -> Option<i64> {
        let flight = input.generation - signal.lead_over(input)? - signal.generation;
        if signal.is_glider() { Some(flight).filter(|&flight| flight >= -PORT_DEPTH) } else { Some(0) }
    }

    /// Returns the place among the parts of the first one that a signal goes into.
    pub fn taker_of(&self, signal: &Signal) -> Option<usize> {
        let takers = self.takers.get(&signal.way_and_time().0)?.iter();
        let flights =
            takers.filter_map(|&place| Some((Self::flight_to(signal, &self.parts[place].input())?, place)));
        flights.min().map(|(_, place)| place)
    }

    /// Returns the place of a part whose output goes into the part at this place.
    pub fn feeder_of(&self, place: usize) -> Option<usize> {
        self.feeders[place]
    }

    /// Returns the fewest generations between two gliders of any stream that runs into a part.
    pub fn least_gap_at(&self, part: &PlacedPart) -> Option<i64> {
        let mut streams = HashMap::<SignalWay, Vec<i64>>::new();
        for glider in self.gliders.iter().filter(|&&glider| part.disturbs(&Leg::endless_from(glider))) {
            let (way, time) = glider.way_and_time();
            streams.entry(way).or_default().push(time);
        }
        streams.values_mut().for_each(sorting::sort);
        streams.values().flat_map(|times| times.windows(2).map(|pair| pair[1] - pair[0])).min()
    }
}
